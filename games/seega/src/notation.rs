//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::endings::stalled;
use bestreply_games_common::lines::beside;
use bestreply_games_common::{Bits, Layout, OnBoard, Pieces, Turn, playable_on_board};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{BoardStyle, Diagram, Ending, ParseError};

use crate::rules::CENTRE;
use crate::{Classic, Seega, eval};

const START: &str = "...../...../...../...../..... 0 12 12 - 0";
const PIECES: i32 = 12;

impl FromStr for Seega {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let pieces: Pieces<u32> = Self::layout().read(&mut fields, [PIECES; 2])?;
        let (turn, (hands, chain)) = Turn::read(fields, Turn::QUIET_LIMIT, |fields, _| {
            let first = fields.number("seat 0's pieces in hand", PIECES as u32)? as u8;
            let second = fields.number("seat 1's pieces in hand", PIECES as u32)? as u8;
            let word = fields.word("the point in mid-chain")?;
            Ok((
                [first, second],
                if word == "-" { 0 } else { u32::point(Self::layout().bit(word)?) },
            ))
        })?;
        let (game, seat) = (Self { pieces, turn, hands, chain }, turn.seat());
        Layout::check_counts([game.total(0), game.total(1)], [PIECES; 2])?;
        require(game.total(0).max(game.total(1)) >= 2, "both seats have fewer than two pieces")?;
        if game.is_placing() {
            require(
                game.total(0) + game.total(1) == 2 * PIECES,
                "no piece is captured while placing",
            )?;
            require(pieces.all() & CENTRE == 0, "no piece is placed on the centre")?;
            let [own, other] = [hands[seat], hands[1 - seat]].map(usize::from);
            require(
                own.next_multiple_of(2) == other + 2 * seat,
                "the pieces in hand do not fit the seat to move",
            )?;
        }
        let can_go_on = !game.is_placing()
            && (beside(chain & pieces.of(seat), 5) & game.capture_points(seat)).any();
        require(
            !chain.any() || can_go_on,
            "the point in mid-chain must hold a piece of the mover that can capture",
        )?;
        Ok(game)
    }
}

impl fmt::Display for Seega {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (board, chain) =
            (Self::layout().write(&self.pieces, 0), Self::layout().name(self.chain.first()));
        write!(
            f,
            "{board} {} {} {} {chain} {}",
            self.turn.seat(),
            self.hands[0],
            self.hands[1],
            self.turn.quiet()
        )
    }
}

playable_on_board! {
    Seega on Layout::grid(BoardStyle::Squares, 5, 5);

    const ID: &'static str = "seega";
    const NAME: &'static str = "Seega";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];

    fn diagram(&self) -> Diagram {
        let diagram = Self::layout().diagram(&self.pieces, 0, CENTRE);
        let ([first, second], chain) = (self.hands, Self::layout().name(self.chain.first()));
        match (self.is_placing(), self.chain.any()) {
            (true, _) => diagram.with_tallies("in hand", [(0, first.into()), (1, second.into())]),
            (_, true) => diagram.with_note(format!("Capture again with {chain}, or stop.")),
            _ => diagram,
        }
    }

    fn ending(&self) -> Ending {
        let ending = match (0..2).find(|&seat| self.total(seat) < 2) {
            Some(loser) => Ending::by(loser, "had fewer than two pieces left"),
            None => stalled(self.turn),
        };
        ending.with_scores("pieces left", [self.total(0), self.total(1)])
    }
}
