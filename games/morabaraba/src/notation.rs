//! Reading and writing positions.

use std::fmt;
use std::str::FromStr;

use bestreply_gametree::ParseError;
use bestreply_gametree::notation::Fields;
use bestreply_mills::{Move, Position, playable_mills};

use crate::Morabaraba;

const START: &str = ".../.../.../....../.../.../... 0 12 12 0";
const TOURNAMENT: &str = "tournament";
const NO_SWINGS: [Move; 2] = [Move::PASS; 2];

impl FromStr for Morabaraba {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let mut fields = Fields::new(text, START);
        let swings = fields.option_value(TOURNAMENT).map(read_swings).transpose()?;
        let tournament = fields.option(TOURNAMENT) || swings.is_some();
        let (position, ()) = Position::read(fields, 12, |_| Ok(()))?;
        Ok(Self { position, tournament, swings: swings.unwrap_or(NO_SWINGS) })
    }
}

fn read_swings(text: &str) -> Result<[Move; 2], ParseError> {
    let wrong = || ParseError::expected("each seat's last step or `-`, as in `a1-b2,-`", text);
    let swing = |part: &str| match part {
        "-" => Ok(Move::PASS),
        _ => part
            .parse()
            .ok()
            .filter(|mv: &Move| mv.origin() != Move::NOWHERE && !mv.removes())
            .ok_or_else(wrong),
    };
    let (first, second) = text.split_once(',').ok_or_else(wrong)?;
    Ok([swing(first)?, swing(second)?])
}

impl fmt::Display for Morabaraba {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.position.write(""))?;
        let [first, second] = self
            .swings
            .map(|swing| if swing == Move::PASS { "-".into() } else { swing.to_string() });
        match (self.tournament, self.swings) {
            (false, _) => Ok(()),
            (true, NO_SWINGS) => write!(f, " +{TOURNAMENT}"),
            (true, _) => write!(f, " +{TOURNAMENT}={first},{second}"),
        }
    }
}

/// The tournament rules have other ways to end.
#[inline(always)]
fn gain_limit(game: &Morabaraba) -> Option<i32> {
    game.position.classic_gain_limit().filter(|_| !game.tournament)
}

playable_mills!(Morabaraba with gain_limit {
    const ID: &'static str = "morabaraba";
    const NAME: &'static str = "Morabaraba";
    const RULES: &'static str = include_str!("../RULES.md");
    const TUNED: Option<&'static str> = Some(include_str!("../tuned.weights"));
    #[cfg(feature = "learned")]
    const NETWORKS: &'static [&'static [u8]] = &[include_bytes!("../learned.bin")];
    const OPTIONS: &'static [(&'static str, &'static str)] = &[(
        TOURNAMENT,
        "A mill broken to make another may not be remade at once, and ten moves each with no \
         capture draw once a player has three pieces.",
    )];
});
