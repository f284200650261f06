//! What an opponent may well play.
//!
//! Opponents differ, so each round of a forecast gives each a style. A plan that suits only one
//! style loses to the others.

use bestreply_gametree::{Evaluator, Game, Seat};

use super::Race;
use super::view::{View, with_view};
use crate::board::{Holes, contains};
use crate::eval::{has_room, movable};
use crate::lanes::{Job, Lanes, dispatch};
use crate::{ChineseCheckers, Move};

/// What a spoiler would give of its own progress to hold the searcher back.
const SPITE_PERCENT: i32 = 60;

#[derive(Clone, Copy, PartialEq)]
enum Style {
    /// Plays the move that the network likes best.
    Racer,
    /// The same, but it also gets in the searcher's way.
    Spoiler,
    /// Plays the longest move, as the tuned evaluation measures it.
    Greedy,
}

/// A noise of 0 picks the first, which is the likeliest of a strong opponent.
const STYLES: [Style; 4] = [Style::Racer, Style::Spoiler, Style::Greedy, Style::Greedy];

impl Race {
    pub(super) fn predict(
        &self,
        game: &ChineseCheckers,
        searcher: Seat,
        noise: u64,
    ) -> Option<(Move, i32)> {
        let style = STYLES[(noise % STYLES.len() as u64) as usize];
        // The network might pass over a move that wins.
        if style == Style::Greedy || !has_room(game, 2) {
            return self.opponents.likely_move(game, searcher, noise);
        }
        let victim = (style == Style::Spoiler).then(|| with_view(game, searcher, View::clone));
        let mv = with_view(game, game.to_move(), |mover| {
            let (movable, victim) = (movable(game, noise), victim.as_ref());
            dispatch(BestForwardMove { game, movable, mover, victim })
        })?;
        Some((mv, self.opponents.saving(game, mv)))
    }
}

struct BestForwardMove<'a> {
    game: &'a ChineseCheckers,
    movable: Holes,
    mover: &'a View,
    victim: Option<&'a View>,
}

impl Job for BestForwardMove<'_> {
    type Output = Option<Move>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Option<Move> {
        let (mut best, mut best_move) = (i32::MIN, None);
        self.game.for_each_move::<L>(
            #[inline(always)]
            |mv| {
                if !contains(&self.movable, mv.from) || self.game.advance(mv) <= 0 {
                    return;
                }
                let mut worth = self.mover.saving(mv, true);
                if let Some(victim) = self.victim {
                    worth -= victim.saving(mv, false) * SPITE_PERCENT / 100;
                }
                if worth > best {
                    (best, best_move) = (worth, Some(mv));
                }
            },
        );
        best_move
    }
}

#[cfg(test)]
mod tests {
    use bestreply_gametree::Rng;

    use super::*;

    #[test]
    fn a_spoiler_gives_up_progress_to_hold_the_searcher_back() {
        let (race, mut rng) = (Race::default(), Rng::new(1));
        let (mut game, mut spoiled) = (ChineseCheckers::new(3).unwrap(), 0);
        while has_room(&game, 2) {
            let (mover, searcher) = (game.to_move(), (game.to_move() + 1) % 3);
            // These two noises hold back none of the marbles.
            let [racer, spoiler] =
                [0, 1].map(|noise| race.predict(&game, searcher, noise).unwrap().0);
            let saving = |seat, mv| with_view(&game, seat, |view| view.saving(mv, seat == mover));
            assert!(saving(mover, spoiler) <= saving(mover, racer));
            assert!(saving(searcher, spoiler) <= saving(searcher, racer));
            spoiled += usize::from(saving(searcher, spoiler) < saving(searcher, racer));
            game.play(race.predict(&game, searcher, rng.word()).map_or(racer, |(mv, _)| mv));
        }
        assert!(spoiled > 5, "it differed only {spoiled} times");
    }
}
