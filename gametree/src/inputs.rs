//! How a game describes a position to a network.

/// Where [`Game::inputs`](crate::Game::inputs) describes a position to a network.
///
/// A network's inputs are switches, each on or off. They come in fields: a [`set`](Self::set) for
/// the squares that hold one kind of piece, or [`one_of`](Self::one_of) several for a count. Write
/// the same fields, with the same sizes and in the same order, in every position.
///
/// ```
/// use bestreply::Inputs;
/// use bestreply::prelude::*;
#[doc = include_str!("doc/sticks.txt")]
///
/// impl Game for Sticks {
///     // The four required methods, and:
/// #     required_methods!();
///     fn inputs(&self, inputs: &mut impl Inputs) {
///         inputs.one_of(self.left.into(), 22); // A count from 0 to 21.
///         inputs.set(self.left.into(), 5); // Five bits, as of a bitboard.
///     }
/// }
/// assert_eq!(check_game(&Sticks { left: 21, turn: 0 }, &|_: &Sticks, _| 0), Ok(()));
/// ```
pub trait Inputs {
    /// A field of `size` inputs, at most 64, of which those in the bits of `members` are on.
    ///
    /// A network pays only for the members that differ from the last position that it scored.
    fn set(&mut self, members: u64, size: usize);

    /// A field of `size` inputs, of which just number `value` is on. Greater values count as the
    /// last. Use it for counts and phases.
    fn one_of(&mut self, value: usize, size: usize);

    /// As [`set`](Self::set), for 65 to 128 inputs.
    #[inline(always)]
    fn wide_set(&mut self, members: u128, size: usize) {
        self.set(members as u64, 64);
        self.set((members >> 64) as u64, size.saturating_sub(64));
    }

    /// As [`set`](Self::set), for any number of inputs: one for each of `cells`, on if it is true.
    #[inline(always)]
    fn cells(&mut self, cells: impl IntoIterator<Item = bool>) {
        let (mut members, mut size) = (0, 0);
        for cell in cells {
            (members, size) = (members | u64::from(cell) << size, size + 1);
            if size == 64 {
                self.set(members, size);
                (members, size) = (0, 0);
            }
        }
        if size > 0 {
            self.set(members, size);
        }
    }
}
