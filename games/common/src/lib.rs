//! What the traditional two-player games share. It serves those crates; use them, not this one.
//! Only [`Move`], which several of them export, is public API.

mod bits;
#[doc(hidden)]
pub mod endings;
mod layout;
#[doc(hidden)]
pub mod learning;
#[doc(hidden)]
pub mod lines;
mod moves;
mod pieces;
#[doc(hidden)]
pub mod rook;
mod turn;

#[doc(hidden)]
pub use bits::{Bits, nth_bit};
#[doc(hidden)]
pub use layout::{Layout, OnBoard, Point};
pub use moves::Move;
#[doc(hidden)]
pub use pieces::Pieces;
#[doc(hidden)]
pub use turn::{Turn, more_wins};

use bestreply_gametree::{Seat, Tuning};

/// What a piece is worth in the classic evaluations.
#[doc(hidden)]
pub const PIECE: i32 = 100;

/// The terms of `seat` less those of its opponent.
#[inline(always)]
#[doc(hidden)]
pub fn own_minus_other<const N: usize>(seat: Seat, terms: impl Fn(Seat) -> [i32; N]) -> [i32; N] {
    let (own, other) = (terms(seat), terms(1 - seat));
    std::array::from_fn(|index| own[index] - other[index])
}

/// Turns a score for seat 0 into one for `seat`.
#[inline(always)]
#[doc(hidden)]
pub fn for_seat(seat: Seat, score: i32) -> i32 {
    if seat == 0 { score } else { -score }
}

/// The tuning of a zero-sum evaluation whose score usually moves by `window` between depths.
#[doc(hidden)]
pub fn zero_sum(window: i32) -> Tuning {
    let mut tuning = Tuning::default();
    (tuning.window, tuning.max_pair_sum) = (window, Some(0));
    tuning
}

#[doc(hidden)]
pub use bestreply_gametree as gametree;

/// Declares a game's `Default`, `OnBoard` and `Playable`. It expects `Classic`, `eval::FEATURES`
/// and `eval::features` to be in scope, and takes the layout and the other items of `Playable`.
#[doc(hidden)]
#[macro_export]
macro_rules! playable_on_board {
    ($game:ident on $layout:expr; $($items:tt)*) => {
        impl Default for $game {
            fn default() -> Self {
                "start".parse().expect("the opening position is valid")
            }
        }

        impl $crate::OnBoard for $game {
            fn layout() -> &'static $crate::Layout {
                static LAYOUT: std::sync::LazyLock<$crate::Layout> = std::sync::LazyLock::new(|| $layout);
                &LAYOUT
            }
        }

        impl $crate::gametree::Playable for $game {
            const FEATURES: &'static [&'static str] = &eval::FEATURES;
            $($items)*

            fn classic() -> impl $crate::gametree::Evaluator<Self> {
                Classic
            }

            #[inline(always)]
            fn features(&self, seat: $crate::gametree::Seat) -> impl AsRef<[i32]> {
                eval::features(self, seat)
            }
        }

        #[cfg(feature = "serde")]
        $crate::gametree::serde_as_notation!($game);
    };
}
