//! No one client keeps the others out.

use std::io::{ErrorKind, Read, Write};
use std::net::{Ipv4Addr, SocketAddr, TcpStream};
use std::time::Duration;

use tungstenite::client::IntoClientRequest;

use crate::{Socket, backlog, connect, enter, leave, post, relay};

const BRIEF: Duration = Duration::from_millis(300);
const NEVER: Duration = Duration::from_secs(3600);
const PROXY: Ipv4Addr = Ipv4Addr::LOCALHOST;
const GET_ICON: &[u8] = b"GET /icon.svg HTTP/1.1\r\nHost: test\r\n\r\n";
const GET_ENGINE: &[u8] = b"GET /engine.wasm HTTP/1.1\r\nHost: test\r\n\r\n";
/// Enough copies of the engine to fill the system's buffers.
const DOWNLOADS: usize = 40;

fn with_patience(stream: TcpStream) -> TcpStream {
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    stream
}

fn open(address: SocketAddr) -> TcpStream {
    with_patience(TcpStream::connect(address).unwrap())
}

/// What the server sends before it closes the connection, which it must.
fn until_closed(stream: &mut TcpStream) -> Vec<u8> {
    let mut received = Vec::new();
    if let Err(error) = stream.read_to_end(&mut received) {
        assert_eq!(error.kind(), ErrorKind::ConnectionReset);
    }
    received
}

fn responses(received: &[u8]) -> usize {
    String::from_utf8_lossy(received).matches("HTTP/1.1 200 OK").count()
}

fn is_served(stream: &mut TcpStream) -> bool {
    _ = stream.write_all(b"GET / HTTP/1.1\r\nHost: test\r\nConnection: close\r\n\r\n");
    responses(&until_closed(stream)) == 1
}

/// Enters a room, saying that the request is forwarded for `client`.
fn enter_for(client: &str, address: SocketAddr, room: u32) -> Result<Socket, String> {
    let mut request = format!("ws://{address}/relay/{room:032x}").into_client_request().unwrap();
    request.headers_mut().insert("x-forwarded-for", client.parse().unwrap());
    let mut socket = tungstenite::client(request, open(address)).unwrap().0;
    backlog(&mut socket).map(|_| socket)
}

#[test]
fn a_connection_that_is_silent_or_idle_is_closed() {
    let address = relay(|limits| (limits.request_wait, limits.response_wait) = (BRIEF, NEVER));
    let (mut silent, mut idle) = (open(address), open(address));
    idle.write_all(GET_ICON).unwrap();
    assert_eq!(responses(&until_closed(&mut silent)), 0);
    assert_eq!(responses(&until_closed(&mut idle)), 1);
}

#[test]
fn headers_that_trickle_in_gain_no_time() {
    let address = relay(|limits| (limits.request_wait, limits.response_wait) = (BRIEF, NEVER));
    let mut stream = open(address);
    stream.write_all(b"GET / HTTP/1.1\r\nSlow: ").unwrap();
    assert!((0..1000).any(|_| {
        std::thread::sleep(BRIEF / 10);
        stream.write_all(b"z").is_err()
    }));
}

#[test]
fn a_body_that_never_comes_does_not_hold_the_connection() {
    let address = relay(|limits| (limits.request_wait, limits.response_wait) = (NEVER, BRIEF));
    let mut stream = open(address);
    stream.write_all(b"GET / HTTP/1.1\r\nHost: test\r\nContent-Length: 9\r\n\r\n").unwrap();
    until_closed(&mut stream);
}

#[test]
fn a_response_may_be_read_slowly_but_not_left_unread() {
    let downloads_after_a_pause = |request_wait, response_wait| {
        let mut stream = open(relay(|limits| {
            (limits.request_wait, limits.response_wait) = (request_wait, response_wait);
        }));
        stream.write_all(&GET_ENGINE.repeat(DOWNLOADS)).unwrap();
        stream.peek(&mut [0]).unwrap();
        std::thread::sleep(5 * BRIEF);
        responses(&until_closed(&mut stream))
    };
    assert_eq!(downloads_after_a_pause(BRIEF, NEVER), DOWNLOADS);
    assert!(downloads_after_a_pause(NEVER, BRIEF) < DOWNLOADS);
}

#[test]
fn a_websocket_outlives_the_waits_for_http() {
    let address = relay(|limits| (limits.request_wait, limits.response_wait) = (BRIEF, BRIEF));
    let mut socket = enter(address, 1);
    until_closed(&mut open(address));
    std::thread::sleep(BRIEF);
    assert_eq!(post(&mut socket, &["a"]).unwrap(), ["a"]);
}

#[test]
fn silent_connections_give_way_even_to_a_player_at_the_same_address() {
    let address = relay(|limits| {
        (limits.http_connections_per_client, limits.request_wait) = (4, NEVER);
    });
    let mut player = enter(address, 1);
    let mut silent: Vec<_> = (0..20).map(|_| open(address)).collect();
    assert!(silent[..16].iter_mut().all(|stream| until_closed(stream).is_empty()));
    assert!(is_served(&mut open(address)));
    assert_eq!(post(&mut player, &["a"]).unwrap(), ["a"]);
    assert_eq!(backlog(&mut connect(address, 1)).unwrap(), ["a"]);
}

/// Only Linux answers on all of 127.0.0.0/8 without being set up to.
#[cfg(target_os = "linux")]
#[test]
fn a_full_server_closes_the_connections_of_the_client_with_the_most() {
    use socket2::{Domain, Type};

    let address = relay(|limits| (limits.http_connections, limits.request_wait) = (4, NEVER));
    let socket = socket2::Socket::new(Domain::IPV4, Type::STREAM, None).unwrap();
    socket.bind(&SocketAddr::from(([127, 0, 0, 2], 0)).into()).unwrap();
    socket.connect(&address.into()).unwrap();
    let mut crowd: Vec<_> = (0..20).map(|_| open(address)).collect();
    assert!(crowd[..17].iter_mut().all(|stream| until_closed(stream).is_empty()));
    assert!(is_served(&mut with_patience(socket.into())));
}

#[test]
fn one_client_cannot_take_every_room() {
    let address = relay(|limits| limits.proxy = Some(PROXY.into()));
    let attempts: Vec<_> = (0..256).map(|room| enter_for("192.0.2.1", address, room)).collect();
    assert_eq!(attempts.iter().flatten().count(), 16);
    assert!(attempts[16].as_ref().unwrap_err().contains("too many rooms"));
    assert!(enter_for("192.0.2.1", address, 0).is_ok(), "a second player in one of its rooms");
    assert!(enter_for("192.0.2.2", address, 1000).is_ok());
}

#[test]
fn ten_full_tables_fit_behind_one_address_and_a_leaver_frees_a_place() {
    let address = relay(|_| {});
    let mut players: Vec<_> = (0..64).map(|player| enter(address, player / 6)).collect();
    let refusal = backlog(&mut connect(address, 10)).unwrap_err();
    assert!(refusal.contains("your address has too many connections"));
    leave(players.remove(0));
    assert!((0..1000).any(|_| backlog(&mut connect(address, 10)).is_ok()));
}

#[test]
fn the_websockets_of_all_clients_are_limited() {
    let address = relay(|limits| (limits.proxy, limits.sockets) = (Some(PROXY.into()), 1));
    let _first = enter_for("192.0.2.1", address, 1).unwrap();
    assert!(enter_for("192.0.2.2", address, 2).unwrap_err().contains("relay has too many"));
}

#[test]
fn a_client_that_opens_room_after_room_pushes_out_only_its_own() {
    let address = relay(|limits| {
        (limits.proxy, limits.rooms, limits.rooms_per_client) = (Some(PROXY.into()), 5, 3);
    });
    let mut player = enter(address, 0);
    post(&mut player, &["kept"]).unwrap();
    leave(player);
    (1..20).for_each(|room| leave(enter_for("192.0.2.1", address, room).unwrap()));
    assert_eq!(backlog(&mut connect(address, 0)).unwrap(), ["kept"]);
}

#[test]
fn a_client_cannot_pass_for_another() {
    let is_one_client = |proxy: Option<[u8; 4]>, first, second| {
        let address =
            relay(|limits| (limits.proxy, limits.rooms_per_client) = (proxy.map(Into::into), 1));
        let _first = enter_for(first, address, 1).unwrap();
        enter_for(second, address, 2).is_err()
    };
    let proxy = Some(PROXY.octets());
    assert!(is_one_client(None, "192.0.2.1", "192.0.2.2"));
    assert!(is_one_client(Some([127, 0, 0, 9]), "192.0.2.1", "192.0.2.2"));
    assert!(is_one_client(proxy, "192.0.2.7, 192.0.2.1", "192.0.2.8, 192.0.2.1:4000"));
    assert!(is_one_client(proxy, "192.0.2.1", "::ffff:192.0.2.1"));
    assert!(is_one_client(proxy, "2001:db8::1", "2001:db8::2"));
    assert!(is_one_client(proxy, "nobody", "somebody"));
    assert!(!is_one_client(proxy, "2001:db8::1", "2001:db8:0:1::1"));
}
