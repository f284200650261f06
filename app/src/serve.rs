//! `serve`: the web page and its relay.

use std::net::{IpAddr, TcpListener};

use anyhow::{Context, Result};
use bestreply_cli::Common;
use bestreply_server::RelayLimits;
use clap::Args;
use serde_json::json;

#[derive(Args)]
pub struct Serve {
    /// The port; 0 takes any that is free
    #[arg(long, default_value_t = 8080)]
    port: u16,
    /// The address to listen on; 0.0.0.0 lets other devices on your network play
    #[arg(long, visible_alias = "bind", default_value = "127.0.0.1")]
    host: IpAddr,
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
        Ok(bestreply_server::serve(listener, RelayLimits::default())?)
    }
}
