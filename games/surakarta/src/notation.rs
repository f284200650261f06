//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::lines::beside;
use bestreply_games_common::{Bits, Layout, OnBoard, Pieces, Turn, playable_on_board};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{BoardStyle, Diagram, Ending, ParseError};

use crate::circuits::TRACKS;
use crate::{Classic, Surakarta, eval};

const START: &str = "oooooo/oooooo/....../....../xxxxxx/xxxxxx 0 0";
const LOOPS: [&str; 8] = ["a2-b1", "e1-f2", "f5-e6", "b6-a5", "a3-c1", "d1-f3", "f4-d6", "c6-a4"];

impl FromStr for Surakarta {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let pieces: Pieces<u64> = Self::layout().read(&mut fields, [12; 2])?;
        let (turn, ()) = Turn::read(fields, Turn::QUIET_LIMIT, |_, _| Ok(()))?;
        require(pieces.of(turn.other()).any(), "the seat that has just moved has no pieces")?;
        Ok(Self {
            pieces,
            track: pieces.all().points().map(|point| TRACKS[usize::from(point)]).sum(),
            turn,
        })
    }
}

impl fmt::Display for Surakarta {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            Self::layout().write(&self.pieces, 0),
            self.turn.seat(),
            self.turn.quiet()
        )
    }
}

playable_on_board! {
    Surakarta on Layout::grid(BoardStyle::Points, 6, 6).with_lines(|a, b| beside(u64::point(a), 6).has(b));

    const ID: &'static str = "surakarta";
    const NAME: &'static str = "Surakarta";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];

    fn diagram(&self) -> Diagram {
        let diagram = Self::layout().diagram(&self.pieces, 0, 0);
        let index = |name: &str| diagram.cells.iter().position(|cell| cell.name == name);
        let ends = |name: &str| name.split_once('-').and_then(|(a, b)| index(a).zip(index(b)));
        let loops: Vec<_> = LOOPS.into_iter().filter_map(ends).collect();
        diagram.with_loops(loops)
    }

    fn ending(&self) -> Ending {
        let can_move = self.step_targets(self.turn.seat()).any()
            || (self.attacked() & self.pieces.of(self.turn.other())).any();
        Self::layout()
            .stuck_or_stalled(&self.pieces, self.turn, !can_move)
            .with_scores("pieces left", self.pieces.counts())
    }
}
