//! Reading, writing and drawing positions and moves.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::endings::winner;
use bestreply_games_common::lines::alquerque_layout;
use bestreply_games_common::{OnBoard, Pieces, Turn, playable_on_board};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, ParseError};

use crate::rules::{MAX_JUMPS, OFFSETS};
use crate::{Alquerque, Classic, Move, eval};

const START: &str = "ooooo/ooooo/oo.xx/xxxxx/xxxxx 0 0";
const FORWARD_ONLY: &str = "no-backward-steps";

impl FromStr for Alquerque {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let backward_steps = !fields.option(FORWARD_ONLY);
        let pieces: Pieces<u32> = Self::layout().read(&mut fields, [12; 2])?;
        let (turn, ()) = Turn::read(fields, Turn::QUIET_LIMIT, |_, _| Ok(()))?;
        require(pieces.of(turn.other()) != 0, "the seat that has just moved has no pieces")?;
        Ok(Self { pieces, turn, backward_steps })
    }
}

impl fmt::Display for Alquerque {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(
            f,
            "{} {} {}",
            Self::layout().write(&self.pieces, 0),
            self.turn.seat(),
            self.turn.quiet()
        )?;
        if self.backward_steps { Ok(()) } else { write!(f, " +{FORWARD_ONLY}") }
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let (mut at, stride) = (self.origin(), if self.jumps() == 0 { 1 } else { 2 });
        f.write_str(Alquerque::layout().name(at))?;
        (0..self.jumps().max(1)).try_for_each(|leg| {
            at = at.wrapping_add_signed(stride * self.offset(leg));
            write!(f, "-{}", Alquerque::layout().name(at))
        })
    }
}

impl fmt::Debug for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let points: Vec<u8> =
            text.split('-').map(|name| Alquerque::layout().bit(name)).collect::<Result<_, _>>()?;
        let direction = |leg: &[u8], stride: i32| {
            OFFSETS
                .iter()
                .position(|offset| offset * stride == i32::from(leg[1]) - i32::from(leg[0]))
        };
        let route = || {
            points.windows(2).try_fold(Self::starting_at(points[0]), |route, leg| {
                Some(route.then_jump(direction(leg, 2)?))
            })
        };
        let parsed = match points.len() as u32 - 1 {
            1 => direction(&points, 1)
                .map(|direction| Self::step(points[0], direction))
                .or_else(route),
            2..=MAX_JUMPS => route(),
            _ => None,
        };
        parsed.ok_or_else(|| {
            ParseError::expected("a step, or a route of jumps such as a1-c3-e3", text)
        })
    }
}

playable_on_board! {
    Alquerque on alquerque_layout(5, 5);

    const ID: &'static str = "alquerque";
    const NAME: &'static str = "Alquerque";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const OPTIONS: &'static [(&'static str, &'static str)] =
        &[(FORWARD_ONLY, "A step goes forward or sideways. Jumps still go any way.")];

    fn diagram(&self) -> Diagram {
        Self::layout().diagram(&self.pieces, 0, 0)
    }

    fn ending(&self) -> Ending {
        Self::layout()
            .stuck_or_stalled(&self.pieces, self.turn, winner(self).is_some())
            .with_scores("pieces left", self.pieces.counts())
    }
}
