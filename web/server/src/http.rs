//! Connections that speak HTTP. One that becomes a WebSocket passes to the relay's limits.

use std::collections::HashMap;
use std::net::IpAddr;
use std::time::Duration;

use axum::Router;
use hyper::server::conn::http1;
use hyper::service::{Service, service_fn};
use hyper_util::rt::{TokioIo, TokioTimer};
use hyper_util::service::TowerToHyperService;
use tokio::net::{TcpListener, TcpStream};
use tokio::sync::watch;
use tokio::task::JoinHandle;
use tokio::time::{Instant, sleep, timeout};

use crate::RelayLimits;
use crate::client::Client;

const MAX_HEADER_BYTES: usize = 64 << 10;
/// The wait after the system refuses a connection, as it does when it is out of files.
const ACCEPT_PAUSE: Duration = Duration::from_millis(50);

struct Connection {
    client: Client,
    /// When it opened, or last made a request.
    last_active: watch::Receiver<Instant>,
    task: JoinHandle<()>,
}

pub(crate) async fn accept_forever(
    listener: TcpListener,
    routes: Router,
    limits: RelayLimits,
) -> ! {
    let mut open: Vec<Connection> = Vec::new();
    loop {
        let Ok((stream, peer)) = listener.accept().await else {
            sleep(ACCEPT_PAUSE).await;
            continue;
        };
        let (activity, last_active) = watch::channel(Instant::now());
        let task = tokio::spawn(answer(stream, peer.ip(), routes.clone(), activity, limits));
        open.retain(|connection| !connection.task.is_finished());
        open.push(Connection { client: Client::at(peer.ip()), last_active, task });
        if let Some(index) = one_too_many(&open, peer.ip(), &limits) {
            let task = open.remove(index).task;
            task.abort();
            // Its file is closed before another is opened.
            _ = task.await;
        }
    }
}

/// The connection that gives way to the newest, which is from `peer`. Turning the newest away
/// instead would let silent connections keep out everyone who shares their address.
fn one_too_many(open: &[Connection], peer: IpAddr, limits: &RelayLimits) -> Option<usize> {
    let mut held = HashMap::<Client, usize>::new();
    open.iter().for_each(|connection| *held.entry(connection.client).or_default() += 1);
    let client = Client::at(peer);
    let crowding = if held[&client] > limits.http_connections_per_client && !limits.is_proxy(peer) {
        client
    } else if open.len() > limits.http_connections {
        *held.iter().max_by_key(|&(&other, &count)| (count, other != client))?.0
    } else {
        return None;
    };
    let theirs = (0..open.len()).filter(|&index| open[index].client == crowding);
    theirs.min_by_key(|&index| *open[index].last_active.borrow())
}

async fn answer(
    stream: TcpStream,
    peer: IpAddr,
    routes: Router,
    activity: watch::Sender<Instant>,
    limits: RelayLimits,
) {
    // A move is one small packet, which should not wait for another.
    _ = stream.set_nodelay(true);
    let (routes, mut requests) = (TowerToHyperService::new(routes), activity.subscribe());
    let service = service_fn(|mut request: hyper::Request<_>| {
        activity.send_replace(Instant::now());
        let client = Client::of_request(peer, request.headers(), &limits);
        request.extensions_mut().insert(client);
        routes.call(request)
    });
    let connection = http1::Builder::new()
        .timer(TokioTimer::new())
        .header_read_timeout(limits.request_wait)
        .max_buf_size(MAX_HEADER_BYTES)
        .serve_connection(TokioIo::new(stream), service)
        .with_upgrades();
    // The wait for headers does not cover a request's body, or a response that nobody reads.
    let stalled =
        async { while let Ok(Ok(())) = timeout(limits.response_wait, requests.changed()).await {} };
    tokio::select! {
        _ = connection => {}
        () = stalled => {}
    }
}
