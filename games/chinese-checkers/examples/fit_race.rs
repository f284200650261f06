//! Learns the network of `Race` again from nothing, and overwrites its file.

use std::error::Error;

const COMMAND: &str =
    "cargo run --release -p bestreply-chinese-checkers --features fitting --example fit_race --";

fn main() -> Result<(), Box<dyn Error>> {
    let games = std::env::args().nth(1).ok_or("give the number of games")?.parse()?;
    let file = bestreply_chinese_checkers::fit_race(games, &format!("{COMMAND} {games}"));
    Ok(std::fs::write(concat!(env!("CARGO_MANIFEST_DIR"), "/learned-race.bin"), file)?)
}
