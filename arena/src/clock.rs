//! A game clock with an increment.

use std::fmt;
use std::str::FromStr;
use std::time::Duration;

use bestreply::ParseError;
use bestreply_anygame::parse_duration;

/// Each seat's time for a game, and what it gains after each move. It is written `10s+100ms`, or
/// in seconds as `10+0.1`.
///
/// ```
/// use bestreply_arena::TimeControl;
///
/// let clock: TimeControl = "10+0.1".parse()?;
/// assert_eq!((clock.base.as_secs(), clock.increment.as_millis()), (10, 100));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct TimeControl {
    /// The time at the start.
    pub base: Duration,
    /// The time added after each move.
    pub increment: Duration,
}

/// How long to think, with `left` on the clock.
pub(crate) fn allowance(left: Duration, increment: Duration) -> Duration {
    const MOVES_AHEAD: u32 = 25;
    (left / MOVES_AHEAD + increment * 3 / 4).min(left / 2)
}

impl FromStr for TimeControl {
    type Err = ParseError;

    fn from_str(text: &str) -> Result<Self, ParseError> {
        let (base, increment) = text.split_once('+').unwrap_or((text, "0"));
        let time =
            |part: &str| parse_duration(part).or_else(|_| parse_duration(&format!("{part}s")));
        match (time(base), time(increment)) {
            (Ok(base), Ok(increment)) if !base.is_zero() => Ok(Self { base, increment }),
            _ => Err(ParseError::expected("a clock such as 10s+100ms", text)),
        }
    }
}

impl fmt::Display for TimeControl {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}+{}", self.base.as_secs_f64(), self.increment.as_secs_f64())
    }
}
