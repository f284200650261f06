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
        AnyGame::of::<bestreply_fanorona::Fanorona>(),
        AnyGame::of::<bestreply_awale::Awale>(),
        AnyGame::of::<bestreply_togyz_kumalak::TogyzKumalak>(),
        AnyGame::of::<bestreply_alquerque::Alquerque>(),
        AnyGame::of::<bestreply_seega::Seega>(),
        AnyGame::of::<bestreply_bagh_chal::BaghChal>(),
        AnyGame::of::<bestreply_aadu_puli::AaduPuli>(),
        AnyGame::of::<bestreply_nine_mens_morris::NineMensMorris>(),
        AnyGame::of::<bestreply_morabaraba::Morabaraba>(),
        AnyGame::of::<bestreply_shax::Shax>(),
        AnyGame::of::<bestreply_surakarta::Surakarta>(),
        AnyGame::of::<bestreply_tablut::Tablut>(),
        AnyGame::of::<bestreply_hasami_shogi::HasamiShogi>(),
        AnyGame::of::<bestreply_bao::Bao>(),
        AnyGame::with_skipping::<bestreply_rolit::Rolit>(),
        AnyGame::of::<bestreply_ur::Ur>(),
    ]
}

/// The game with this id.
pub fn find(id: &str) -> Option<AnyGame> {
    games().into_iter().find(|game| game.id == id)
}
