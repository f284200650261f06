//! Parts that the engine crates share. They are not public API, and change without notice.
#![allow(missing_docs)]

mod budget;
mod inputs;
mod resumable;
mod trail;
mod vectors;

#[cfg(not(target_family = "wasm"))]
pub use std::time::Instant;
// The standard clock panics in a browser.
#[cfg(target_family = "wasm")]
pub use web_time::Instant;

pub use budget::{Budget, Meter};
pub use inputs::{Field, MAX_INPUTS, MAX_SETS, MAX_SYMMETRIES, Written, symmetries};
pub use resumable::{Begun, Resumable};
pub use trail::Trail;
pub use vectors::{add_scaled, dot};

use crate::Score;

pub const WIN: i32 = crate::score::WIN;
pub const MAX_DEPTH: u32 = 120;
pub const MAX_THREADS: usize = 256;
/// The most plies of a tree that a report can hold.
pub const MAX_RECORDED_PLIES: usize = 6;

/// The score whose [`Score::value`] is `value`.
pub fn score_of(value: i32) -> Score {
    Score(value)
}

/// An estimate this near the end of the scale stands for a win or a loss that is not confirmed.
const UNCONFIRMED_PLIES: i32 = 1000;

/// The estimate that stands for a win or a loss which may not hold. Their order is kept.
pub fn unconfirmed(score: Score) -> Score {
    let plies = (WIN - score.0.abs()).min(UNCONFIRMED_PLIES);
    Score(score.0.signum() * (Score::MAX_ESTIMATE - plies))
}

/// Whether a score is a win or a loss, confirmed or not.
pub fn is_win_or_loss(score: Score) -> bool {
    score.0.abs() >= Score::MAX_ESTIMATE - UNCONFIRMED_PLIES
}

/// A thread with room for a deep search of large positions. Untouched stack costs no memory.
pub fn search_thread() -> std::thread::Builder {
    std::thread::Builder::new().name("bestreply-search".into()).stack_size(32 << 20)
}

/// Runs `lead` here while `helpers` run on threads of their own, then halts and joins them.
///
/// A helper whose thread cannot start, as in a browser, is left out.
pub fn run_with_helpers<R>(
    budget: &Budget,
    helpers: impl IntoIterator<Item = impl FnOnce() + Send>,
    lead: impl FnOnce() -> R,
) -> R {
    let mut helpers = helpers.into_iter().map(|helper| Box::new(helper) as Helper<'_>);
    let (mut lead, mut result) = (Some(lead), None);
    run_scoped(budget, &mut helpers, &mut || result = lead.take().map(|lead| lead()));
    result.expect("the leader has run")
}

type Helper<'a> = Box<dyn FnOnce() + Send + 'a>;

/// Not generic, so that the code for threads is compiled once and not for each game and engine.
fn run_scoped<'a>(
    budget: &Budget,
    helpers: &mut dyn Iterator<Item = Helper<'a>>,
    lead: &mut dyn FnMut(),
) {
    /// Also halts the helpers if the game's code panics on the leading thread.
    struct HaltOnDrop<'a>(&'a Budget);
    impl Drop for HaltOnDrop<'_> {
        fn drop(&mut self) {
            self.0.halt();
        }
    }

    std::thread::scope(|scope| {
        let _halt = HaltOnDrop(budget);
        for helper in helpers {
            if budget.is_spent() || search_thread().spawn_scoped(scope, helper).is_err() {
                break;
            }
        }
        lead();
    });
}
