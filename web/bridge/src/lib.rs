//! All that the page's bridge table knows of bridge, as JSON requests and answers. It is built for
//! WebAssembly, and natively for tests.

mod advice;
mod analysis;
mod bidding;
mod board;
mod dealing;
mod files;
mod game;
mod view;

use bestreply_bridge_dds::Seat;
use bestreply_gametree::Limits;
use serde::Deserialize;
use serde_json::{Value, json};

use game::Game;

type Fallible<T> = Result<T, Box<dyn std::error::Error>>;
type Answer = Fallible<Value>;

/// The longest that a search may take. It is there for freak deals and slow devices.
const PATIENCE_SECONDS: u64 = 30;

fn patience() -> Limits {
    Limits::millis(1000 * PATIENCE_SECONDS)
}

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
enum Request {
    Deal { seed: u32, seat: Seat, role: dealing::Role },
    List {},
    Open { index: usize },
    View(Game),
    Replay { game: Game, cards: usize },
    Choose(Game),
    Hint(Game),
    Info(Game),
    Claim { game: Game, tricks: u8 },
    Review(Game),
    Table(board::Board),
}

/// Answers with `{"ok": …}` or `{"error": "…"}`. `file` is the PBN, LIN or link that the requests
/// `list` and `open` read.
///
/// ```
/// let list = bestreply_web_bridge::answer(r#"{"list": {}}"#, b"[Deal \"N:A... K... Q... J...\"]");
/// assert!(list.starts_with(r#"{"ok":{"boards":[{"#));
/// ```
#[cfg_attr(target_family = "wasm", wasm_bindgen::prelude::wasm_bindgen)]
pub fn answer(request: &str, file: &[u8]) -> String {
    match dispatch(request, file) {
        Ok(value) => json!({ "ok": value }),
        Err(error) => json!({ "error": error.to_string() }),
    }
    .to_string()
}

fn dispatch(request: &str, file: &[u8]) -> Answer {
    match serde_json::from_str(request)? {
        Request::Deal { seed, seat, role } => Ok(json!(dealing::deal(seed.into(), seat, role))),
        Request::List {} => files::list(file),
        Request::Open { index } => Ok(json!(files::open(file, index)?)),
        Request::View(game) => view::of(&game),
        Request::Replay { game, cards } => view::replay(&game, cards),
        Request::Choose(game) => advice::choose(&game),
        Request::Hint(game) => advice::hint(&game),
        Request::Info(game) => advice::info(&game),
        Request::Claim { game, tricks } => advice::claim(&game, tricks),
        Request::Review(game) => analysis::review(&game),
        Request::Table(board) => Ok(analysis::table(&board)),
    }
}
