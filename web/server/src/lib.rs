//! Serves the bestreply page, and relays the messages of its online games.
//!
//! ```no_run
//! let listener = std::net::TcpListener::bind("127.0.0.1:8080")?;
//! bestreply_server::serve(listener, bestreply_server::RelayLimits::default())?;
//! # Ok::<(), std::io::Error>(())
//! ```

mod limits;
mod page;
mod relay;
mod rooms;

use std::io;
use std::net::TcpListener;

use axum::serve::ListenerExt;
pub use limits::RelayLimits;

/// Answers on `listener` until the process ends.
///
/// # Errors
/// If the threads cannot start, or the listener fails.
pub fn serve(listener: TcpListener, limits: RelayLimits) -> io::Result<()> {
    listener.set_nonblocking(true)?;
    tokio::runtime::Runtime::new()?.block_on(async {
        // A move is one small packet, which should not wait for another.
        let listener = tokio::net::TcpListener::from_std(listener)?
            .tap_io(|stream| _ = stream.set_nodelay(true));
        axum::serve(listener, page::routes().merge(relay::routes(limits))).await
    })
}
