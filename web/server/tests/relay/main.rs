//! The relay, on a loopback port of its own in each test.

mod crowding;

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::time::Duration;

use bestreply_server::{RelayLimits, serve};
use tungstenite::client::IntoClientRequest;
use tungstenite::{Message, WebSocket};

type Socket = WebSocket<TcpStream>;

fn relay(adjust: impl FnOnce(&mut RelayLimits)) -> SocketAddr {
    let (listener, mut limits) =
        (TcpListener::bind("127.0.0.1:0").unwrap(), RelayLimits::default());
    let address = listener.local_addr().unwrap();
    adjust(&mut limits);
    std::thread::spawn(move || serve(listener, limits));
    address
}

fn dial(address: SocketAddr, room: &str, origin: &str) -> Option<Socket> {
    let mut request = format!("ws://{address}/relay/{room}").into_client_request().unwrap();
    request.headers_mut().insert("origin", origin.parse().unwrap());
    let stream = TcpStream::connect(address).unwrap();
    stream.set_read_timeout(Some(Duration::from_secs(30))).unwrap();
    tungstenite::client(request, stream).ok().map(|(socket, _)| socket)
}

fn connect(address: SocketAddr, room: u32) -> Socket {
    dial(address, &format!("{room:032x}"), &format!("http://{address}")).unwrap()
}

/// The messages up to the next empty one, or the reason for closing.
fn backlog(socket: &mut Socket) -> Result<Vec<String>, String> {
    let mut messages = Vec::new();
    loop {
        match socket.read().unwrap() {
            Message::Close(frame) => return Err(frame.unwrap().reason.to_string()),
            message if message.is_empty() => return Ok(messages),
            message => messages.push(message.to_string()),
        }
    }
}

fn enter(address: SocketAddr, room: u32) -> Socket {
    let mut socket = connect(address, room);
    backlog(&mut socket).unwrap();
    socket
}

fn post(socket: &mut Socket, messages: &[&str]) -> Result<Vec<String>, String> {
    messages.iter().chain(&[""]).for_each(|&text| socket.write(Message::text(text)).unwrap());
    socket.flush().unwrap();
    backlog(socket)
}

fn leave(mut socket: Socket) {
    socket.close(None).unwrap();
    while socket.read().is_ok() {}
}

#[test]
fn a_room_gets_each_message_once_in_order_and_other_rooms_get_none() {
    let address = relay(|_| {});
    let (mut sender, mut listener, mut stranger) =
        (enter(address, 1), enter(address, 1), enter(address, 2));
    assert_eq!(post(&mut sender, &["a", "b", "a", "c"]).unwrap(), ["a", "b", "c"]);
    assert_eq!(post(&mut listener, &[]).unwrap(), ["a", "b", "c"]);
    assert_eq!(backlog(&mut connect(address, 1)).unwrap(), ["a", "b", "c"]);
    assert_eq!(post(&mut stranger, &[]).unwrap(), [""; 0]);
}

#[test]
fn a_long_message_a_flood_and_a_full_log_close_the_connection() {
    let refusal = |address, messages| post(&mut enter(address, 1), messages).unwrap_err();
    assert!(refusal(relay(|limits| limits.message_bytes = 4), &["12345"]).contains("too long"));
    let strict = relay(|limits| (limits.burst, limits.messages_per_second) = (2, 0));
    assert!(refusal(strict, &["a", "b", "c"]).contains("too fast"));
    assert!(
        refusal(relay(|limits| limits.room_bytes = 300), &["a", "b", "c"])
            .contains("too many messages")
    );
}

#[test]
fn rooms_and_members_are_limited_and_an_empty_room_gives_way() {
    let address = relay(|limits| (limits.rooms, limits.members) = (1, 1));
    let first = enter(address, 1);
    assert!(backlog(&mut connect(address, 1)).unwrap_err().contains("too many connections"));
    assert!(backlog(&mut connect(address, 2)).unwrap_err().contains("no room free"));
    leave(first);
    assert!((0..1000).any(|_| backlog(&mut connect(address, 2)).is_ok()));
}

#[test]
fn a_silent_connection_is_closed_and_its_empty_room_forgotten() {
    let address =
        relay(|limits| (limits.silence, limits.vacancy) = (Duration::from_secs(1), Duration::ZERO));
    let mut socket = enter(address, 1);
    post(&mut socket, &["a"]).unwrap();
    assert!(backlog(&mut socket).unwrap_err().contains("silent"));
    assert_eq!(backlog(&mut connect(address, 1)).unwrap(), [""; 0]);
}

#[test]
fn short_room_names_and_other_sites_are_refused() {
    let address = relay(|_| {});
    assert!(dial(address, "lobby", &format!("http://{address}")).is_none());
    assert!(dial(address, &"0".repeat(32), "http://elsewhere.invalid").is_none());
}

/// A connection whose badge is a tag of sixteen `tag` digits, and sixteen `private` ones.
fn attend(address: SocketAddr, tag: &str, private: &str) -> Socket {
    let path = format!("{:032x}/{}{}", 1, tag.repeat(16), private.repeat(16));
    dial(address, &path, &format!("http://{address}")).unwrap()
}

/// The first digit of each tag in the next list of those present.
fn present(socket: &mut Socket) -> String {
    loop {
        if let Message::Binary(tags) = socket.read().unwrap() {
            let tags = tags.split(|&byte| byte == b' ').inspect(|tag| assert_eq!(tag.len(), 16));
            return tags.map(|tag| char::from(tag[0])).collect();
        }
    }
}

#[test]
fn those_with_badges_are_told_who_comes_and_goes_and_the_others_are_not() {
    let address = relay(|_| {});
    let (mut plain, mut host) = (enter(address, 1), attend(address, "a", "1"));
    assert_eq!(present(&mut host), "a");
    let guest = attend(address, "b", "2");
    assert_eq!(present(&mut host), "ab");
    leave(guest);
    assert_eq!(present(&mut host), "a");
    assert_eq!(post(&mut plain, &["move"]).unwrap(), ["move"]);
}

#[test]
fn only_the_whole_badge_takes_the_place_of_an_earlier_connection() {
    let address = relay(|_| {});
    let mut first = attend(address, "a", "1");
    backlog(&mut first).unwrap();
    let _same_tag = attend(address, "a", "2");
    assert_eq!(present(&mut first), "aa");
    let mut second = attend(address, "a", "1");
    assert_eq!(backlog(&mut first).unwrap_err(), "the seat was opened elsewhere");
    assert_eq!(present(&mut second), "aa");
}
