//! Serves the bestreply page, and relays the messages of its online games.
//!
//! ```no_run
//! let listener = std::net::TcpListener::bind("127.0.0.1:8080")?;
//! bestreply_server::serve(listener, bestreply_server::RelayLimits::default())?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod client;
mod http;
mod limits;
mod page;
mod presence;
mod relay;
mod rooms;

use std::io;
use std::net::TcpListener;

pub use limits::RelayLimits;

/// Answers on `listener` until the process ends.
///
/// # Errors
/// If the threads cannot start, or the listener fails.
pub fn serve(listener: TcpListener, limits: RelayLimits) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        let listener = tokio::net::TcpListener::from_std(listener)?;
        http::accept_forever(listener, page::routes().merge(relay::routes(limits)), limits).await
    })
}
