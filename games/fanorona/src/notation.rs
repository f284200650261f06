//! Reading, writing and drawing positions and moves.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::endings::winner;
use bestreply_games_common::lines::alquerque_layout;
use bestreply_games_common::{Bits, OnBoard, Pieces, Turn, playable_on_board};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, ParseError};

use crate::rules::{Chain, Kind, OFFSETS, STRONG};
use crate::{Classic, Fanorona, Move, eval};

const START: &str = "ooooooooo/ooooooooo/oxox.oxox/xxxxxxxxx/xxxxxxxxx 0 - 0";
const PIECES: i32 = 22;

/// The origin and direction of a step between two named points.
fn step_between(from: &str, to: &str) -> Result<(u8, u8), ParseError> {
    let (origin, target) = (Fanorona::layout().bit(from)?, Fanorona::layout().bit(to)?);
    let lines = &OFFSETS[..if STRONG.has(origin) { 8 } else { 4 }];
    let direction =
        lines.iter().position(|&offset| offset == i32::from(target) - i32::from(origin));
    Ok((
        origin,
        direction.ok_or_else(|| ParseError::new(format!("no line joins {from} to {to}")))? as u8,
    ))
}

fn read_chain(text: &str) -> Result<Chain, ParseError> {
    let (names, mut chain) = (text.split('-').collect::<Vec<_>>(), Chain::default());
    if text == "-" {
        return Ok(chain);
    }
    for leg in names.windows(2) {
        let (from, direction) = step_between(leg[0], leg[1])?;
        chain = chain.extended(from, direction);
    }
    let valid = names.len() >= 2 && chain.held.count() as usize == names.len();
    valid
        .then_some(chain)
        .ok_or_else(|| ParseError::expected("`-`, or a chain that visits no point twice", text))
}

fn write_chain(chain: Chain) -> String {
    let (mut at, mut names) = (chain.at, Vec::new());
    for leg in 0..chain.held.count() {
        names.insert(0, Fanorona::layout().name(at));
        at = at.wrapping_add_signed(
            -OFFSETS[chain.directions.unbounded_shr(3 * leg as u32) as usize % 8] as i8,
        );
    }
    if names.is_empty() { "-".into() } else { names.join("-") }
}

impl FromStr for Fanorona {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let pieces: Pieces<u64> = Self::layout().read(&mut fields, [PIECES; 2])?;
        let (turn, chain) = Turn::read(fields, Turn::QUIET_LIMIT, |fields, _| {
            read_chain(fields.word("the chain")?)
        })?;
        let game = Self { pieces, turn, chain };
        require(pieces.of(turn.other()).any(), "the seat that is not to move has no pieces")?;
        if chain.held.any() {
            let on_its_end = pieces.all() & chain.held == u64::point(chain.at)
                && pieces.of(turn.seat()).has(chain.at);
            require(
                on_its_end,
                "a chain ends on a piece of the mover, and its other points are empty",
            )?;
            require(
                chain.held.count() - 1 + pieces.of(turn.other()).count() <= PIECES,
                "the chain has more captures than were made",
            )?;
            require(
                game.all_capturers(turn.seat(), &chain).any(),
                "the chain cannot go on, so the turn has passed",
            )?;
        }
        Ok(game)
    }
}

impl fmt::Display for Fanorona {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = Self::layout().write(&self.pieces, 0);
        write!(f, "{board} {} {} {}", self.turn.seat(), write_chain(self.chain), self.turn.quiet())
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = match self.kind {
            Kind::Stop => return f.write_str("stop"),
            Kind::Paika => "",
            Kind::Approach => "A",
            Kind::Withdrawal => "W",
        };
        write!(
            f,
            "{}-{}{letter}",
            Fanorona::layout().name(self.from),
            Fanorona::layout().name(self.to())
        )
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
        let (step, kind) = match (text.strip_suffix(['A', 'a']), text.strip_suffix(['W', 'w'])) {
            _ if text.eq_ignore_ascii_case("stop") => return Ok(Self::STOP),
            (Some(step), _) => (step, Kind::Approach),
            (_, Some(step)) => (step, Kind::Withdrawal),
            _ => (text, Kind::Paika),
        };
        let (from, to) = step
            .split_once('-')
            .ok_or_else(|| ParseError::expected("a move such as d3-e3A", text))?;
        step_between(from, to).map(|(from, direction)| Self { from, direction, kind })
    }
}

playable_on_board! {
    Fanorona on alquerque_layout(9, 5);

    const ID: &'static str = "fanorona";
    const NAME: &'static str = "Fanorona";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];

    fn diagram(&self) -> Diagram {
        let diagram = Self::layout().diagram(&self.pieces, 0, self.chain.held);
        match self.chain.held {
            0 => diagram,
            _ => diagram.with_note(format!(
                "Capture again with {}, or stop.",
                Self::layout().name(self.chain.at)
            )),
        }
    }

    fn caption(&self, mv: Move) -> String {
        match mv.kind {
            Kind::Approach => "Take the row ahead (approach)".into(),
            Kind::Withdrawal => "Take the row behind (withdrawal)".into(),
            Kind::Paika | Kind::Stop => mv.to_string(),
        }
    }

    fn path(&self, mv: Move) -> Vec<String> {
        let ends = [mv.from, mv.to()].map(|point| Self::layout().name(point).to_owned());
        if mv == Move::STOP { Vec::new() } else { ends.into() }
    }

    fn ending(&self) -> Ending {
        Self::layout()
            .stuck_or_stalled(&self.pieces, self.turn, winner(self).is_some())
            .with_scores("pieces left", self.pieces.counts())
    }
}
