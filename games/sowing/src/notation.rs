//! Reading, writing and drawing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::Turn;
use bestreply_games_common::endings::{blocked, stalled};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{
    BoardStyle, Cell, Content, Diagram, Ending, Evaluator, Game, ParseError, Playable, Seat,
};

use crate::{Pit, Pits, Sowing};

/// Seat 0 sits at the bottom of a diagram.
pub const SIDES: [&str; 2] = ["South", "North"];

/// Writes rows of counts, as in `4,4,4/4,4,4`.
pub fn write_rows(rows: impl IntoIterator<Item = impl IntoIterator<Item = u8>>) -> String {
    let row = |counts: Vec<String>| counts.join(",");
    let rows = rows
        .into_iter()
        .map(|counts| row(counts.into_iter().map(|count| count.to_string()).collect()));
    rows.collect::<Vec<_>>().join("/")
}

/// The cells of row number `row` from the top, from each pit's name, seeds and specialness in its
/// owner's order. Seat 1 sits at the top, so its rows run from the right.
pub fn draw_row(
    seat: Seat,
    row: usize,
    pits: Vec<(String, u8, bool)>,
) -> impl Iterator<Item = Cell> {
    let last = pits.len().saturating_sub(1);
    pits.into_iter().enumerate().map(move |(index, (name, seeds, special))| {
        let column = if seat == 0 { index } else { last - index };
        Cell::new(name, 5 * column, 2 * row, Content::Seeds(seat, seeds)).special_if(special)
    })
}

impl<P: Pits> Default for Sowing<P> {
    fn default() -> Self {
        P::START.parse().expect("the opening position is valid")
    }
}

impl<P: Pits> FromStr for Sowing<P> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, P::START);
        let counts = fields.counts(2, P::PITS)?;
        let (turn, (pits, stores)) = Turn::read(fields, P::QUIET_LIMIT, |fields, seat| {
            let mut stores = [0; 2];
            for owner in 0..2 {
                stores[owner ^ seat] =
                    fields.number(&format!("the store of seat {owner}"), P::SEEDS.into())? as u8;
            }
            let total: u32 = counts.iter().chain(&stores).copied().map(u32::from).sum();
            require(
                total == P::SEEDS.into(),
                format!("the seeds add up to {total}, not {}", P::SEEDS),
            )?;
            let row = |owner: Seat| &counts[owner * P::PITS..][..P::PITS];
            Ok((P::read([row(seat), row(1 - seat)], seat, fields)?, stores))
        })?;
        Ok(Self { pits, stores, turn })
    }
}

impl<P: Pits> fmt::Display for Sowing<P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let row = |seat| (0..P::PITS).map(move |pit| self.pits.seeds(self.side(seat), pit));
        let (seat, extra) = (self.to_move(), self.pits.write_extra(self.to_move()));
        write!(
            f,
            "{} {seat} {} {}{extra} {}",
            write_rows([0, 1].map(row)),
            self.store(0),
            self.store(1),
            self.turn.quiet()
        )
    }
}

impl fmt::Display for Pit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.0 + 1)
    }
}

impl FromStr for Pit {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let number = text.parse::<u8>().ok().filter(|number| (1..=16).contains(number));
        number
            .map(|number| Self(number - 1))
            .ok_or_else(|| ParseError::expected("a pit's number", text))
    }
}

impl<P: Pits> Playable for Sowing<P> {
    const ID: &'static str = P::ID;
    const NAME: &'static str = P::NAME;
    const RULES: &'static str = P::RULES;
    const FEATURES: &'static [&'static str] = P::FEATURES;
    const TUNED: Option<&'static str> = P::TUNED;
    const NETWORKS: &'static [&'static [u8]] = P::NETWORKS;

    fn classic() -> impl Evaluator<Self> {
        P::classic()
    }

    #[inline(always)]
    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        P::features(self, seat)
    }

    fn diagram(&self) -> Diagram {
        let row = |seat: Seat| {
            let side = self.side(seat);
            let pit = |pit: usize| {
                ((pit + 1).to_string(), self.pits.seeds(side, pit), self.pits.is_special(side, pit))
            };
            draw_row(seat, 1 - seat, (0..P::PITS).map(pit).collect())
        };
        let stores = [0, 1].map(|seat| (seat, self.store(seat) as u32));
        Diagram::new(BoardStyle::Pits, row(1).chain(row(0)))
            .with_sides(SIDES)
            .with_tallies("captured", stores)
    }

    fn ending(&self) -> Ending {
        let stores = [0, 1].map(|seat| self.store(seat));
        if let Some(winner) = stores.iter().position(|&store| store > i32::from(P::SEEDS / 2)) {
            return Ending::by(
                winner,
                format!("captured more than half of the {} seeds", P::SEEDS),
            )
            .with_scores("seeds captured", stores);
        }
        let ending =
            if self.pits.playable() == 0 { blocked(self.turn) } else { stalled(self.turn) };
        let totals = [0, 1].map(|seat| stores[seat] + self.pits.total(self.side(seat)));
        let is_counted = |cell: &Cell| matches!(cell.content, Content::Seeds(_, 1..));
        let pits = self.diagram().cells.into_iter().enumerate();
        ending
            .with_scores("seeds captured or left in one's own row", totals)
            .with_cells(pits.filter(|(_, cell)| is_counted(cell)).map(|(index, _)| index))
    }
}
