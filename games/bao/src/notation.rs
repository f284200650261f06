//! Reading, writing and drawing positions and moves.

use std::fmt;
use std::str::FromStr;

use bestreply_games_common::Turn;
use bestreply_games_common::endings::{blocked, stalled, winner};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{
    BoardStyle, Diagram, Ending, Evaluator, Game, ParseError, Playable, Seat,
};
use bestreply_sowing::{SIDES, draw_row, write_rows};

use crate::ring::{HOUSE, Ring, Way};
use crate::rules::{NO_BAR, Side};
use crate::turn::End;
use crate::{Bao, Classic, Move, eval};

const START: &str =
    "0,0,0,0,0,0,0,0/0,2,2,6,0,0,0,0/0,0,0,0,6,2,2,0/0,0,0,0,0,0,0,0 0 22 22 Aa - 0";
const SEEDS: u32 = 64;
const HOUSES: [&str; 4] = ["-", "A", "a", "Aa"];

/// The seat and ring pit of each place on the board, in the order in which a position lists them.
fn places() -> impl Iterator<Item = (Seat, u8)> {
    let rows = [(1, 8, true), (1, 0, false), (0, 0, true), (0, 8, false)];
    rows.into_iter().flat_map(|(seat, first, rising)| {
        (0..8).map(move |at| (seat, first + if rising { at } else { 7 - at }))
    })
}

fn pit_name(seat: Seat, pit: u8) -> String {
    let (row, number) = if pit < 8 { (['A', 'a'], pit + 1) } else { (['B', 'b'], 16 - pit) };
    format!("{}{number}", row[seat])
}

fn pit_named(name: &str) -> Option<(Seat, u8)> {
    places().find(|&(seat, pit)| pit_name(seat, pit) == name)
}

/// Along the back row, the ring runs leftward.
fn letter(pit: u8, way: Way) -> &'static str {
    if (way == Way::Up) == (pit < 8) { "R" } else { "L" }
}

impl Bao {
    fn side_of(&self, seat: Seat) -> &Side {
        &self.sides[seat ^ self.to_move()]
    }

    fn bar(&self) -> Option<String> {
        (self.barred != NO_BAR).then(|| pit_name(self.to_move(), self.barred))
    }
}

impl Default for Bao {
    fn default() -> Self {
        START.parse().expect("the opening position is valid")
    }
}

impl FromStr for Bao {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let counts = fields.counts(4, 8)?;
        let (turn, (sides, barred)) = Turn::read(fields, Turn::QUIET_LIMIT, |fields, seat| {
            let hands = [
                fields.number("seat 0's seeds in hand", 22)?,
                fields.number("seat 1's seeds in hand", 22)?,
            ];
            let total = counts.iter().copied().map(u32::from).chain(hands).sum::<u32>();
            require(total == SEEDS, format!("the seeds add up to {total}, not {SEEDS}"))?;
            let word = fields.word("the houses")?;
            let houses = HOUSES.iter().position(|&houses| houses == word);
            let houses =
                houses.ok_or_else(|| ParseError::expected("the houses: Aa, A, a or -", word))?;
            let side = |owner: Seat| {
                let pits = places().zip(&counts).filter(|&((seat, _), _)| seat == owner);
                let ring =
                    Ring(pits.map(|((_, pit), &seeds)| u128::from(seeds) << (8 * pit)).sum());
                Side { ring, hand: hands[owner] as u8, has_house: houses >> owner & 1 != 0 }
            };
            let word = fields.word("the barred pit")?;
            let barred = match pit_named(word) {
                Some((owner, pit @ ..8)) if owner == seat && hands == [0; 2] => pit,
                None if word == "-" => NO_BAR,
                _ => {
                    return Err(ParseError::expected(
                        "`-`, or in mtaji a barred front pit of the mover",
                        word,
                    ));
                }
            };
            Ok(([side(seat), side(1 - seat)], barred))
        })?;
        Ok(Self { sides, barred, turn })
    }
}

impl fmt::Display for Bao {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let counts: Vec<u8> =
            places().map(|(seat, pit)| self.side_of(seat).ring.seeds(pit)).collect();
        let [first, second] = [0, 1].map(|seat| self.side_of(seat));
        let houses = HOUSES[usize::from(first.has_house) + 2 * usize::from(second.has_house)];
        let (board, bar) =
            (write_rows(counts.chunks(8).map(<[u8]>::to_vec)), self.bar().unwrap_or("-".into()));
        write!(
            f,
            "{board} {} {} {} {houses} {bar} {}",
            self.to_move(),
            first.hand,
            second.hand,
            self.turn.quiet()
        )
    }
}

impl fmt::Display for Move {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let letter = self.way.map_or("", |way| letter(self.pit, way));
        write!(
            f,
            "{}{letter}{}",
            pit_name(self.seat.into(), self.pit),
            if self.safari { "+" } else { "" }
        )
    }
}

impl FromStr for Move {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let wrong = || ParseError::expected("a move such as A6L, a5R+ or A7", text);
        let plain = text.trim_end_matches('*');
        let (plain, safari) =
            plain.strip_suffix(['+', '>']).map_or((plain, false), |plain| (plain, true));
        let (name, written) = plain.split_at_checked(2).ok_or_else(wrong)?;
        let (seat, pit) = pit_named(name).ok_or_else(wrong)?;
        let way = Way::BOTH.into_iter().find(|&way| letter(pit, way).eq_ignore_ascii_case(written));
        if way.is_none() && !written.is_empty() {
            return Err(wrong());
        }
        Ok(Self { seat: seat as u8, pit, way, safari })
    }
}

impl Playable for Bao {
    const ID: &'static str = "bao";
    const NAME: &'static str = "Bao";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const FEATURES: &'static [&'static str] = &eval::FEATURES;

    fn classic() -> impl Evaluator<Self> {
        Classic
    }

    #[inline(always)]
    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        eval::features(self, seat)
    }

    fn diagram(&self) -> Diagram {
        let row = |(row, (seat, is_back)): (usize, (Seat, bool))| {
            let side = self.side_of(seat);
            let pit = |pit: u8| {
                (pit_name(seat, pit), side.ring.seeds(pit), pit == HOUSE && side.has_house)
            };
            draw_row(
                seat,
                row,
                (0..8).map(|number| pit(if is_back { 15 - number } else { number })).collect(),
            )
        };
        let rows =
            [(1, true), (1, false), (0, false), (0, true)].into_iter().enumerate().flat_map(row);
        let hands = [0, 1].map(|seat| (seat, self.side_of(seat).hand.into()));
        let mut diagram =
            Diagram::new(BoardStyle::Pits, rows).with_sides(SIDES).with_tallies("in hand", hands);
        diagram.notes.extend(
            self.bar().map(|pit| format!("{pit} is barred: this turn may not start there.")),
        );
        diagram
    }

    /// Names the pit where the first seed falls, since the seats see left and right differently.
    fn caption(&self, mv: Move) -> String {
        let name = |pit| pit_name(mv.seat.into(), pit);
        let sowing = match mv.way {
            None => "Capture".into(),
            Some(way) => {
                let side = if letter(mv.pit, way) == "L" { "left" } else { "right" };
                if self.is_namua() && self.is_capture(mv) {
                    let kichwa = if way == Way::Up { 7 } else { 0 };
                    format!("Capture, and sow from your {side} end, {}", name(kichwa))
                } else {
                    format!("Sow to your {side}, into {}", name(way.advance(mv.pit, 1)))
                }
            }
        };
        let may_stop = || self.clone().sow_turn(mv, self.is_capture(mv)) == End::MayGoOnSafari;
        match mv.safari {
            true => format!("{sowing}, then lift the house (safari)"),
            false if may_stop() => format!("{sowing}, then stop in the house"),
            false => sowing,
        }
    }

    fn path(&self, mv: Move) -> Vec<String> {
        vec![pit_name(mv.seat.into(), mv.pit)]
    }

    /// Also reads published records, which write `>` for a safari, mark a takasa with `*`, and
    /// leave out the row in namua.
    fn parse_move(&self, text: &str) -> Result<Move, ParseError> {
        let mut plain = text.trim().trim_end_matches('*').replace('>', "+");
        if plain.starts_with(|symbol: char| symbol.is_ascii_digit()) {
            plain.insert(0, 'a');
        }
        bestreply_gametree::notation::legal_move(self, &plain)
    }

    fn ending(&self) -> Ending {
        if self.sides[0].ring.front_is_empty() {
            let front_row = if self.to_move() == 0 { 16..24 } else { 8..16 };
            Ending::by(self.turn.other(), "emptied the other side's front row")
                .with_cells(front_row)
        } else if winner(self).is_some() {
            blocked(self.turn)
        } else {
            stalled(self.turn)
        }
    }
}
