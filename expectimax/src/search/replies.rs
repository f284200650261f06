//! Best-Reply Search: of the opponents between two turns of the searcher's team, only one plays.
//!
//! It is chosen before it rolls, and plays its whole turn, dice and all.

use bestreply_gametree::{Evaluator, Game};

use super::pause::Paused;
use super::{Node, Search, Window};
use crate::Turns;
use crate::worth::SURE;

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Search<'_, G, E, T> {
    #[inline(always)]
    pub(super) fn needs_replier(&self, game: &G, node: Node) -> bool {
        T::ONE_REPLY && node.replier.is_none() && !self.is_ours(game)
    }

    /// The worth of the most harmful opponent's turn.
    pub(super) fn worst_reply(&mut self, game: &G, node: Node, mut window: Window) -> i32 {
        let (skipped, mut worst) = match self.unpause() {
            Some(Paused::Replying { skips, worst }) => (skips, worst),
            _ => (0, SURE),
        };
        let mut game = game.clone();
        (0..skipped).for_each(|_| T::skip(&mut game));
        for skips in skipped..game.seats() {
            let node = Node { replier: Some(game.to_move() as u8), ..node };
            window.beta = window.beta.min(worst);
            let worth = self.expand(&mut game, node, window);
            if self.meter.stopped() {
                return self.pause(Paused::Replying { skips, worst });
            }
            worst = worst.min(worth);
            T::skip(&mut game);
            if worst <= window.alpha || !self.is_opponents_turn(&game) {
                break;
            }
        }
        worst
    }

    /// If the replier's turn has just ended, forgets it and skips the opponents after it.
    #[inline]
    pub(super) fn end_reply(&self, game: &G, node: Node) -> (Node, Option<G>) {
        if node.replier.is_none_or(|seat| usize::from(seat) == game.to_move()) {
            return (node, None);
        }
        let mut skipped = None;
        if self.is_opponents_turn(game) {
            let game = skipped.insert(game.clone());
            // The count ends the loop when the searcher's whole team has dropped out.
            for _ in 0..game.seats() {
                T::skip(game);
                if !self.is_opponents_turn(game) {
                    break;
                }
            }
        }
        (Node { replier: None, ..node }, skipped)
    }

    fn is_opponents_turn(&self, game: &G) -> bool {
        game.outcome().is_none() && !self.is_ours(game)
    }
}
