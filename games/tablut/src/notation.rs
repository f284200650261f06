//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::endings::winner;
use bestreply_games_common::{Layout, OnBoard, Pieces, Turn, playable_on_board, rook};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, ParseError};

use crate::rules::{ATTACKERS, TAKEN};
use crate::{Classic, Tablut, eval};

const START: &str =
    "...xxx.../....x..../....o..../x...o...x/xxooKooxx/x...o...x/....o..../....x..../...xxx... 0 0";
const EDGE_ESCAPE: &str = "edge-escape";
const STRONG_KING: &str = "strong-king";

impl FromStr for Tablut {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let (edge_escape, strong_king) = (fields.option(EDGE_ESCAPE), fields.option(STRONG_KING));
        let (mut pieces, mut king) = (Pieces::default(), TAKEN);
        for (square, symbol) in Self::layout().read_symbols(&mut fields, "xoK.")? {
            pieces.toggle_if(symbol != b'.', usize::from(symbol != b'x'), square);
            if symbol == b'K' {
                require(
                    std::mem::replace(&mut king, square) == TAKEN,
                    "there is more than one king",
                )?;
            }
        }
        let (turn, ()) = Turn::read(fields, Turn::QUIET_LIMIT, |_, _| Ok(()))?;
        let (game, [attackers, with_king]) =
            (Self { pieces, turn, king, edge_escape, strong_king }, pieces.counts());
        Layout::check_counts([attackers, with_king - i32::from(king != TAKEN)], [16, 8])?;
        let trespassers = pieces.all() & game.royal_squares() & !game.king_set();
        require(trespassers == 0, "only the king may stand on the throne or a corner")?;
        Ok(game)
    }
}

impl fmt::Display for Tablut {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            Self::layout().write(&self.pieces, self.king_set()),
            self.turn.seat(),
            self.turn.quiet()
        )?;
        let options = [(self.edge_escape, EDGE_ESCAPE), (self.strong_king, STRONG_KING)];
        options.iter().filter(|option| option.0).try_for_each(|(_, name)| write!(f, " +{name}"))
    }
}

playable_on_board! {
    Tablut on rook::layout();

    const ID: &'static str = "tablut";
    const NAME: &'static str = "Tablut";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const OPTIONS: &'static [(&'static str, &'static str)] = &[
        (EDGE_ESCAPE, "The king escapes at any edge, and corners are ordinary squares."),
        (STRONG_KING, "The king is taken only when enclosed on four sides."),
    ];

    fn diagram(&self) -> Diagram {
        Self::layout().diagram(&self.pieces, self.king_set(), self.royal_squares())
            .with_sides(["Attackers", "Defenders"])
    }

    fn ending(&self) -> Ending {
        if self.king == TAKEN {
            Ending::by(ATTACKERS, "captured the king")
        } else if (self.exits() & self.king_set()) != 0 {
            let exit = if self.edge_escape { "the edge" } else { "a corner" };
            Ending::new(format!("The king escaped to {exit}"))
                .with_cells(Self::layout().cells(self.king_set()))
        } else {
            Self::layout().stuck_or_stalled(&self.pieces, self.turn, winner(self).is_some())
        }
    }
}
