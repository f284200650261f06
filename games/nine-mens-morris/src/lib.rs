#![doc = include_str!("../RULES.md")]
//!
//! # Use
//!
//! ```
//! use bestreply_nine_mens_morris::NineMensMorris;
//! use bestreply_gametree::{Playable, Record};
//!
//! let mut record = Record::new(NineMensMorris::default());
//! record.play(record.position().parse_move("d2")?)?;
//! println!("{}", record.position().diagram());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::notation::Fields;
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, ParseError, Plan, Rng};
pub use bestreply_mills::Move;
use bestreply_mills::{Position, mill_rules, playable_mills};

const START: &str = ".../.../.../....../.../.../... 0 9 9 0";
const NO_FLYING: &str = "no-flying";

/// A position of Nine Men's Morris. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct NineMensMorris {
    position: Position<false>,
    flying: bool,
}

impl NineMensMorris {
    /// The same position, under the rule that three pieces still move only along lines.
    #[must_use]
    pub fn without_flying(self) -> Self {
        Self { flying: false, ..self }
    }
}

impl Game for NineMensMorris {
    mill_rules!();

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.position.list(self.flying, self.position.unprotected(), true, moves);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        self.position.play(mv);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        position.win_by_captures().or_else(
            #[inline(always)]
            || position.turn.ending(position.can_move(self.flying)),
        )
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        self.position.key_with(self.flying.into())
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        Move::from_id(id).filter(
            #[inline(always)]
            |&mv| self.position.allows(self.flying, self.position.unprotected(), mv),
        )
    }

    #[inline(always)]
    fn random_move(&self, rng: &mut Rng, _scratch: &mut Vec<Move>) -> Option<Move> {
        Some(self.position.draw(self.flying, rng))
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        self.position.list(self.flying, self.position.unprotected(), false, moves);
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 3, 4]).with_pool(2, 6)
    }

    fn dial(&self) -> Dial {
        Dial::new([4, 8, 12, 18, 22, 26, 32, 42, 61])
    }
}

impl FromStr for NineMensMorris {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let flying = !fields.option(NO_FLYING);
        Ok(Self { position: Position::read(fields, 9, |_| Ok(()))?.0, flying })
    }
}

impl fmt::Display for NineMensMorris {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.write(""))?;
        if self.flying { Ok(()) } else { write!(f, " +{NO_FLYING}") }
    }
}

#[inline(always)]
fn gain_limit(game: &NineMensMorris) -> Option<i32> {
    game.position.classic_gain_limit()
}

playable_mills!(NineMensMorris with gain_limit {
    const ID: &'static str = "nine-mens-morris";
    const NAME: &'static str = "Nine Men's Morris";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const OPTIONS: &'static [(&'static str, &'static str)] =
        &[(NO_FLYING, "Three pieces still move only along lines.")];
});
