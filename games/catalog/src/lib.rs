//! Every game that ships with bestreply. The command line and the web page offer this list.
//!
//! ```
//! let game = bestreply_catalog::find("connect-four").expect("it is listed");
//! assert_eq!(game.open("start")?.legal_moves().len(), 7);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use bestreply_anygame::AnyGame;

/// All the games.
pub fn games() -> Vec<AnyGame> {
    vec![
        AnyGame::with_skipping::<bestreply_chinese_checkers::ChineseCheckers>(),
        AnyGame::of::<bestreply_connect_four::ConnectFour>(),
    ]
}

/// The game with this id.
pub fn find(id: &str) -> Option<AnyGame> {
    games().into_iter().find(|game| game.id == id)
}
