//! Whose turn it is, and the rules that end a game which makes no progress.

use bestreply_gametree::notation::Fields;
use bestreply_gametree::{Outcome, ParseError, Seat};

/// The seat to move, and the plies since the last capture or placement.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Turn {
    seat: u8,
    quiet: u16,
}

impl Turn {
    /// The quiet plies at which most games stall.
    pub const QUIET_LIMIT: u16 = 100;

    /// Reads the seat, then whatever `extra` reads, then the quiet plies, which end the position.
    ///
    /// # Errors
    /// If a field is missing, wrong or left over.
    pub fn read<T>(
        mut fields: Fields<'_>,
        quiet_limit: u16,
        extra: impl FnOnce(&mut Fields<'_>, Seat) -> Result<T, ParseError>,
    ) -> Result<(Self, T), ParseError> {
        let seat = fields.number("the seat to move", 1)? as u8;
        let extra = extra(&mut fields, seat.into())?;
        let quiet = fields.number("the quiet plies", quiet_limit.into())? as u16;
        fields.finish()?;
        Ok((Self { seat, quiet }, extra))
    }

    /// The seat to move.
    #[inline(always)]
    pub fn seat(self) -> Seat {
        usize::from(self.seat & 1)
    }

    /// The seat that waits.
    #[inline(always)]
    pub fn other(self) -> Seat {
        self.seat() ^ 1
    }

    /// The plies since the last capture or placement.
    #[inline(always)]
    pub fn quiet(self) -> u16 {
        self.quiet
    }

    /// Counts a ply, after which `seat` is to move.
    #[inline(always)]
    pub fn give(&mut self, seat: Seat, progress: bool) {
        *self = Self { seat: seat as u8, quiet: if progress { 0 } else { self.quiet + 1 } };
    }

    /// Counts a ply, after which the other seat is to move.
    #[inline(always)]
    pub fn pass(&mut self, progress: bool) {
        self.give(self.other(), progress);
    }

    /// Whether the quiet plies have reached the usual limit.
    #[inline(always)]
    pub fn is_stalled(self) -> bool {
        self.quiet >= Self::QUIET_LIMIT
    }

    /// Whether one more quiet ply would reach it.
    #[inline(always)]
    pub fn is_about_to_stall(self) -> bool {
        self.quiet + 1 >= Self::QUIET_LIMIT
    }

    /// The usual ending: a seat that cannot move loses, and otherwise a stall is a draw.
    #[inline(always)]
    pub fn ending(self, can_move: bool) -> Option<Outcome> {
        if can_move {
            self.is_stalled().then_some(Outcome::DRAW)
        } else {
            Some(Outcome::win(self.other()))
        }
    }

    /// A key for the seat to move and for `extra`, which is any other small state.
    #[inline(always)]
    pub fn key_with(self, extra: u64) -> u64 {
        bestreply_gametree::mix(extra << 1 | u64::from(self.seat))
    }

    /// A key for the quiet plies.
    #[inline(always)]
    pub fn quiet_key(self) -> u64 {
        u64::from(self.quiet).wrapping_mul(0x9e37_79b9_7f4a_7c15)
    }
}

/// A win for the seat with the greater count, or a draw.
#[inline]
pub fn more_wins([first, second]: [i32; 2]) -> Outcome {
    if first == second { Outcome::DRAW } else { Outcome::win(usize::from(second > first)) }
}

/// The items of `Game` that follow from a [`Turn`] field and the rule of three occurrences.
/// The game still writes `repetition_key`.
#[doc(hidden)]
#[macro_export]
macro_rules! stall_rules {
    ($($turn:ident).+, shortest_cycle: $plies:expr) => {
        const REPETITION: Option<$crate::gametree::Repetition> =
            Some($crate::gametree::Repetition::at_occurrence(3).shortest_cycle($plies));
        const HAS_CAPTURES: bool = true;

        #[inline(always)]
        fn to_move(&self) -> $crate::gametree::Seat {
            self.$($turn).+.seat()
        }

        #[inline(always)]
        fn key(&self) -> u64 {
            self.repetition_key() ^ self.$($turn).+.quiet_key()
        }

        #[inline(always)]
        fn reversible_plies(&self) -> usize {
            self.$($turn).+.quiet().into()
        }
    };
}
