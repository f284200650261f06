//! The relay's delay under load, on a loopback port of its own.

use std::net::{SocketAddr, TcpListener, TcpStream};
use std::thread;
use std::time::{Duration, Instant};

use bestreply_benches::quantile;
use bestreply_server::{RelayLimits, serve};
use tungstenite::protocol::WebSocketConfig;
use tungstenite::{Message, WebSocket};

const ROOMS: u32 = 200;
const LISTENERS: usize = 5;
const MOVES: u32 = 100;
const PERIOD: Duration = Duration::from_millis(100);

fn enter(address: SocketAddr, room: u32) -> WebSocket<TcpStream> {
    let stream = TcpStream::connect(address).expect("`ulimit -n` allows 2,500 sockets");
    stream.set_nodelay(true).unwrap();
    let config = Some(WebSocketConfig::default().read_buffer_size(4096));
    let url = format!("ws://{address}/relay/{room:032x}");
    let (mut socket, _) = tungstenite::client::client_with_config(url, stream, config).unwrap();
    assert!(socket.read().unwrap().is_empty());
    socket
}

/// The milliseconds that each move takes to reach each member of its room.
fn delays(rooms: u32, moves: u32) -> Vec<f64> {
    // Everyone here is one client.
    let (mut limits, sockets) = (RelayLimits::default(), rooms as usize * (LISTENERS + 1));
    (limits.sockets, limits.sockets_per_client) = (sockets, sockets);
    limits.rooms_per_client = rooms as usize;
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || serve(listener, limits));
    let members = |room| (0..=LISTENERS).map(move |index| (room, index, enter(address, room)));
    let members: Vec<_> = (0..rooms).flat_map(members).collect();
    let start = Instant::now() + Duration::from_secs(1);
    let converse = |(room, index, mut socket): (u32, usize, WebSocket<TcpStream>)| {
        thread::spawn(move || {
            // Delays count from when a move was due, so a sender that falls behind hides nothing.
            let delay = |ply: u32| {
                let due = start + PERIOD * ply + PERIOD * room / rooms;
                if index == 0 {
                    thread::sleep(due.saturating_duration_since(Instant::now()));
                    socket.send(Message::text(format!("{ply:700}"))).unwrap();
                }
                assert_eq!(socket.read().unwrap().to_text().unwrap().trim(), ply.to_string());
                due.elapsed().as_secs_f64() * 1e3
            };
            (0..moves).map(delay).collect::<Vec<f64>>()
        })
    };
    let threads: Vec<_> = members.into_iter().map(converse).collect();
    threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect()
}

pub fn delay() {
    let delays = delays(ROOMS, MOVES);
    let [median, p99] = [0.5, 0.99].map(|share| quantile(delays.clone(), share));
    println!(
        "{ROOMS} rooms, {} deliveries: median {median:.2} ms, 99% within {p99:.2} ms",
        delays.len()
    );
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_move_arrives_in_more_rooms_than_one_client_is_usually_allowed() {
        let rooms = RelayLimits::default().rooms_per_client + 1;
        assert_eq!(delays(rooms as u32, 2).len(), rooms * (LISTENERS + 1) * 2);
    }
}
