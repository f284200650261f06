//! Reading, writing and drawing positions.

use std::fmt;
use std::marker::PhantomData;
use std::str::FromStr;

use bestreply_games_common::endings::winner;
use bestreply_games_common::{Layout, OnBoard, Pieces, Turn};
use bestreply_gametree::notation::{Fields, require};
use bestreply_gametree::{Diagram, Ending, Evaluator, ParseError, Playable, Seat};

use crate::eval::FEATURES;
use crate::rules::{GOATS, TIGERS};
use crate::{Classic, Hunt, Variant};

const USUAL_CAPTURES: u8 = 5;

impl<V: Variant> OnBoard for Hunt<V> {
    fn layout() -> &'static Layout {
        V::layout()
    }
}

impl<V: Variant> Default for Hunt<V> {
    fn default() -> Self {
        V::START.parse().expect("the opening position is valid")
    }
}

impl<V: Variant> FromStr for Hunt<V> {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let [goats, tigers] = V::PIECES;
        let mut fields = Fields::new(text, V::START);
        let option = if V::OFFERS_CAPTURE_COUNT { fields.option_value("captures") } else { None };
        let captures_to_win = option.map_or(Ok(USUAL_CAPTURES), |value| {
            let count =
                value.parse::<u8>().ok().filter(|&count| (1..=goats).contains(&count.into()));
            count.ok_or_else(|| ParseError::expected(format!("1 to {goats} captures"), value))
        })?;
        let pieces: Pieces<u32> = V::layout().read(&mut fields, V::PIECES)?;
        let (turn, in_hand) = Turn::read(fields, Turn::QUIET_LIMIT, |fields, _| {
            fields.number("the goats in hand", goats as u32)
        })?;
        let counts = pieces.counts();
        require(
            counts[TIGERS] == tigers,
            format!("there must be {tigers} tigers, not {}", counts[TIGERS]),
        )?;
        let alive = counts[GOATS] + in_hand as i32;
        Layout::check_counts([alive, tigers], V::PIECES)?;
        let (in_hand, captured) = (in_hand as u8, (goats - alive) as u8);
        require(
            captured <= captures_to_win,
            format!("{captured} goats are missing, but {captures_to_win} captures end the game"),
        )?;
        Ok(Self { pieces, turn, in_hand, captured, captures_to_win, variant: PhantomData })
    }
}

impl<V: Variant> fmt::Display for Hunt<V> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let board = V::layout().write(&self.pieces, 0);
        write!(f, "{board} {} {} {}", self.turn.seat(), self.in_hand, self.turn.quiet())?;
        match self.captures_to_win {
            USUAL_CAPTURES => Ok(()),
            count => write!(f, " +captures={count}"),
        }
    }
}

impl<V: Variant> Playable for Hunt<V> {
    const ID: &'static str = V::ID;
    const NAME: &'static str = V::NAME;
    const RULES: &'static str = V::RULES;
    const OPTIONS: &'static [(&'static str, &'static str)] = if V::OFFERS_CAPTURE_COUNT {
        &[("captures=N", "The tigers need N captures, not five.")]
    } else {
        &[]
    };
    const FEATURES: &'static [&'static str] = &FEATURES;
    const TUNED: Option<&'static str> = V::TUNED;
    const NETWORKS: &'static [&'static [u8]] = V::NETWORKS;

    fn classic() -> impl Evaluator<Self> {
        Classic
    }

    #[inline(always)]
    fn features(&self, seat: Seat) -> impl AsRef<[i32]> {
        self.measure(seat)
    }

    fn diagram(&self) -> Diagram {
        let captured = format!("of {} captured", self.captures_to_win);
        let diagram = V::layout().diagram(&self.pieces, 0, 0).with_sides(["Goats", "Tigers"]);
        diagram
            .with_tallies("in hand", [(0, self.in_hand.into())])
            .with_tallies(&captured, [(1, self.captured.into())])
    }

    fn ending(&self) -> Ending {
        let ending = if self.captured >= self.captures_to_win {
            let goats = if self.captured == 1 { "goat" } else { "goats" };
            Ending::by(TIGERS, format!("captured {} {goats}", self.captured))
        } else {
            V::layout().stuck_or_stalled(&self.pieces, self.turn, winner(self).is_some())
        };
        let captured = i32::from(self.captured);
        ending.with_scores("goats kept or captured", [V::PIECES[GOATS] - captured, captured])
    }
}
