//! `serve`: the web page and its relay.

use std::net::{IpAddr, TcpListener};

use anyhow::{Context, Result};
use bestreply_cli::Common;
use bestreply_server::RelayLimits;
use clap::Args;
use clap::builder::RangedU64ValueParser;
use serde_json::json;

#[derive(Args)]
pub struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other devices on your network play
    #[arg(long, visible_alias = "bind", default_value = "127.0.0.1")]
    host: IpAddr,
    /// The address of your reverse proxy, whose X-Forwarded-For header then tells clients apart
    #[arg(long, value_name = "ADDRESS")]
    proxy: Option<IpAddr>,
    /// The rooms that one address may be in at once
    #[arg(long, value_name = "N", default_value_t = RelayLimits::default().rooms_per_client, value_parser = at_least_one())]
    rooms_per_client: usize,
    /// The players and onlookers that one address may have online at once
    #[arg(long, value_name = "N", default_value_t = RelayLimits::default().sockets_per_client, value_parser = at_least_one())]
    sockets_per_client: usize,
}

fn at_least_one() -> RangedU64ValueParser<usize> {
    RangedU64ValueParser::new().range(1..)
}

impl Serve {
    pub fn run(self, common: &Common) -> Result<()> {
        let listener = TcpListener::bind((self.host, self.port))
            .with_context(|| format!("cannot listen on port {} of {}", self.port, self.host))?;
        let address = listener.local_addr()?;
        let url = format!("http://{address}/");
        let place = match self.host.is_unspecified() {
            true => format!("port {} of this computer's network address", address.port()),
            false => url.clone(),
        };
        common.emit(
            json!({ "url": url }),
            format!("Open {place} in a browser. Ctrl-C stops the server."),
        )?;
        let mut limits = RelayLimits::default();
        limits.proxy = self.proxy;
        limits.rooms_per_client = self.rooms_per_client;
        limits.sockets_per_client = self.sockets_per_client;
        Ok(bestreply_server::serve(listener, limits)?)
    }
}
