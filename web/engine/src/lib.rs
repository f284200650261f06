//! All that the page knows of games, as JSON requests and answers. It is built for WebAssembly, and
//! natively for tests.

mod board;
mod fingerprint;
mod games;
mod room;
mod view;
#[cfg(target_family = "wasm")]
mod wasm;

use bestreply::{Dice, Level};
use serde::Deserialize;
use serde_json::{Value, json};

type Answer = Result<Value, Box<dyn std::error::Error>>;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Catalog {},
    View(games::Line),
    Think { line: games::Line, agent: String, seed: u32 },
    Roll { line: games::Line, seed: u32 },
    Fingerprint { game: String },
    Room(room::Request),
}

/// What lasts between requests: the game last seen, its agents' tables, and the online room.
#[derive(Debug, Default)]
pub struct Engine {
    games: games::Games,
    room: room::Room,
}

impl Engine {
    /// Answers with `{"ok": …}` or `{"error": "…"}`. A search gives `progress` each iteration.
    pub fn answer(&mut self, request: &str, progress: &mut dyn FnMut(String)) -> String {
        match self.dispatch(request, progress) {
            Ok(value) => json!({ "ok": value }),
            Err(error) => json!({ "error": error.to_string() }),
        }
        .to_string()
    }

    fn dispatch(&mut self, request: &str, progress: &mut dyn FnMut(String)) -> Answer {
        match serde_json::from_str(request)? {
            Request::Catalog {} => Ok(catalog()),
            Request::View(line) => view::of(self.games.replay(&line)?),
            Request::Think { line, agent, seed } => {
                self.games.think(&line, &agent, seed.into(), progress)
            }
            Request::Roll { line, seed } => {
                let roll = self.games.replay(&line)?.clone().roll(Dice::new(seed.into()));
                Ok(roll.ok_or("no dice are due")?.into())
            }
            Request::Fingerprint { game } => fingerprint::of(&games::find(&game)?),
            Request::Room(request) => self.room.answer(request),
        }
    }
}

fn catalog() -> Value {
    let describe = |game: bestreply_anygame::AnyGame| {
        let players: Vec<usize> = game.players.collect();
        json!({ "id": game.id, "name": game.name, "players": players, "options": game.options })
    };
    let games: Vec<Value> = bestreply_catalog::games().into_iter().map(describe).collect();
    json!({ "games": games, "levels": Level::ALL.map(Level::name) })
}
