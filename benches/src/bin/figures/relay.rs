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

pub fn delay() {
    let listener = TcpListener::bind("127.0.0.1:0").unwrap();
    let address = listener.local_addr().unwrap();
    thread::spawn(move || serve(listener, RelayLimits::default()));
    let members = |room| (0..=LISTENERS).map(move |index| (room, index, enter(address, room)));
    let members: Vec<_> = (0..ROOMS).flat_map(members).collect();
    let start = Instant::now() + Duration::from_secs(1);
    let converse = |(room, index, mut socket): (u32, usize, WebSocket<TcpStream>)| {
        thread::spawn(move || {
            // Delays count from when a move was due, so a sender that falls behind hides nothing.
            let delay = |ply: u32| {
                let due = start + PERIOD * ply + PERIOD * room / ROOMS;
                if index == 0 {
                    thread::sleep(due.saturating_duration_since(Instant::now()));
                    socket.send(Message::text(format!("{ply:700}"))).unwrap();
                }
                assert_eq!(socket.read().unwrap().to_text().unwrap().trim(), ply.to_string());
                due.elapsed().as_secs_f64() * 1e3
            };
            (0..MOVES).map(delay).collect::<Vec<f64>>()
        })
    };
    let threads: Vec<_> = members.into_iter().map(converse).collect();
    let delays: Vec<f64> = threads.into_iter().flat_map(|thread| thread.join().unwrap()).collect();
    let [median, p99] = [0.5, 0.99].map(|share| quantile(delays.clone(), share));
    println!(
        "{ROOMS} rooms, {} deliveries: median {median:.2} ms, 99% within {p99:.2} ms",
        delays.len()
    );
}
