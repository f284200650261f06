//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::notation::{Fields, require, write_board};
use bestreply_gametree::{
    BoardStyle, Cell, Content, Diagram, Ending, Evaluator, Game, ParseError, Playable, Seat,
    Weights,
};

use crate::board::{CENTRE, GEOMETRY, Hole, MARBLES, contains, holes, opposite};
use crate::rules::ROUNDS;
use crate::{ChineseCheckers, Evaluation, Move, features, jumps};

const ROW_LENGTHS: [usize; 17] = [1, 2, 3, 4, 13, 12, 11, 10, 9, 10, 11, 12, 13, 4, 3, 2, 1];

fn name_of(hole: Hole) -> String {
    let (x, y) = GEOMETRY.place[usize::from(hole)];
    let leftmost = match y {
        ..-4 | 0..=4 => -4 - y,
        _ => -4,
    };
    format!("{}{}", char::from(b'a' + (x - leftmost) as u8), y + 9)
}

fn digit_of(seat: Seat) -> char {
    char::from(b'0' + seat as u8)
}

impl ChineseCheckers {
    fn owner(&self, hole: Hole) -> Option<Seat> {
        (0..self.seats()).find(|&seat| contains(&self.marbles[seat], hole))
    }
}

impl FromStr for ChineseCheckers {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        if let Some(players) = text.trim().to_ascii_lowercase().strip_prefix("start") {
            let players = if players.is_empty() { Ok(2) } else { players.parse() };
            return Self::new(
                players.map_err(|_| ParseError::expected("`start2` to `start6`", text))?,
            );
        }
        let mut fields = Fields::new(text, "");
        let points = fields.board(&ROW_LENGTHS, "012345.")?;
        let owners = || holes().zip(&points).filter(|(_, symbol)| symbol.is_ascii_digit());
        let owners = || owners().map(|(hole, digit)| (hole, usize::from(digit - b'0')));
        let mut game = Self::empty(owners().map(|(_, seat)| seat + 1).max().unwrap_or(0))?;
        for seat in 0..game.seats() {
            let count = owners().filter(|&(_, owner)| owner == seat).count();
            require(count == MARBLES.into(), format!("seat {seat} has {count} marbles, not 10"))?;
        }
        for (hole, seat) in owners() {
            let stray =
                format!("seat {seat} has a marble on {}, where it may not stop", name_of(hole));
            require(contains(&GEOMETRY.allowed[game.start(seat)], hole), stray)?;
            game.put(seat, hole);
        }
        let won = (0..CENTRE).filter(|&point| game.is_won(point)).count();
        require(won <= 1, "more than one seat has won")?;
        game.turn = fields.number("the seat to move", u32::from(game.seats) - 1)? as u8;
        game.plies = fields.number("the plies played", game.last_ply().into())? as u16;
        fields.finish()?;
        Ok(game)
    }
}

impl fmt::Display for ChineseCheckers {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let symbols = holes().map(|hole| self.owner(hole).map_or('.', digit_of));
        write!(f, "{} {} {}", write_board(&ROW_LENGTHS, symbols), self.turn, self.plies)
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            Self::PASS => f.write_str("pass"),
            Self { from, to } => write!(f, "{}-{}", name_of(from), name_of(to)),
        }
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let hole = |name: &str| holes().find(|&hole| name_of(hole).eq_ignore_ascii_case(name));
        let ends = text.split_once('-').and_then(|(from, to)| hole(from).zip(hole(to)));
        match ends {
            Some((from, to)) => Ok(Self { from, to }),
            None if text.eq_ignore_ascii_case("pass") => Ok(Self::PASS),
            None => Err(ParseError::expected("two holes, as in `a4-e5`, or `pass`", text)),
        }
    }
}

impl Playable for ChineseCheckers {
    const ID: &'static str = "chinese-checkers";
    const NAME: &'static str = "Chinese checkers";
    const PLAYERS: std::ops::RangeInclusive<usize> = 2..=6;
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned-2.bin")];
    const FEATURES: &'static [&'static str] = &features::NAMES;

    #[cfg(feature = "learned")]
    fn learned(&self) -> Option<impl Evaluator<Self> + use<>> {
        (self.seats > 2).then(crate::Race::default)
    }

    fn classic() -> impl Evaluator<Self> {
        Evaluation::classic()
    }

    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        features::relative(self, seat)
    }

    fn weighted(weights: Weights) -> impl Evaluator<Self> {
        Evaluation::from_weights(weights.values())
    }

    fn diagram(&self) -> Diagram {
        let draw = |hole: Hole| {
            let (x, y) = GEOMETRY.place[usize::from(hole)];
            let owner = self.owner(hole);
            let content = owner.map_or(Content::Empty, |seat| Content::Piece(seat, digit_of(seat)));
            let region = usize::from(GEOMETRY.region[usize::from(hole)]);
            Cell::new(name_of(hole), (2 * x + y + 12) as usize, (8 - y) as usize, content)
                .with_goal_of((0..self.seats()).find(|&seat| (self.start(seat) + 3) % 6 == region))
        };
        Diagram::new(BoardStyle::Holes, holes().map(draw))
    }

    /// The ends of a step, or every landing of a shortest chain of jumps.
    fn path(&self, mv: Move) -> Vec<String> {
        if mv == Move::PASS {
            return Vec::new();
        }
        let route = jumps::route(&self.occupied, mv.from, mv.to);
        route.unwrap_or_else(|| vec![mv.from, mv.to]).into_iter().map(name_of).collect()
    }

    fn ending(&self) -> Ending {
        let mut targets = (0..self.seats()).map(|seat| (seat, opposite(self.start(seat))));
        let Some((winner, target)) = targets.find(|&(_, target)| self.is_won(target)) else {
            let steps = (0..self.seats()).filter_map(|seat| self.steps_to_go(seat));
            return Ending::new(format!(
                "All {ROUNDS} rounds were played, so the fewest steps to go decided it"
            ))
            .with_scores("steps from the target's tip", steps.map(|steps| steps as i32));
        };
        let in_target = |&(_, hole): &(usize, Hole)| contains(&GEOMETRY.regions[target], hole);
        let reason = match self.arrived[target] {
            MARBLES => "brought all ten marbles into the target point",
            _ => "had a marble in the target point when it filled up",
        };
        Ending::by(winner, reason)
            .with_cells(holes().enumerate().filter(in_target).map(|(index, _)| index))
    }
}
