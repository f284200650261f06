//! The turns of the opponents who were not chosen to reply, and taking them back.

use bestreply_gametree::{Evaluator, Game, MAX_SEATS, Seat};

use super::Worker;
use crate::Tree;

/// A greedy turn is cut short here, in case a seat's best-ordered moves never end it.
const LONGEST_TURN: usize = 64;
/// Each `with_move` takes stack, so a longer turn goes on in a copy.
const NESTED_MOVES: usize = 4;

/// The seats whose turns were skipped, in order.
#[derive(Default)]
pub(super) struct Skips {
    seats: [u8; MAX_SEATS],
    count: usize,
}

impl Skips {
    #[inline(always)]
    pub(super) fn skip<G: Game, T: Tree<G>>(&mut self, game: &mut G) {
        self.seats[self.count % MAX_SEATS] = game.to_move() as u8;
        self.count += 1;
        T::skip_turn(game);
    }

    /// Does nothing if the game cannot undo a skip. Its turns must then be skipped on a copy.
    #[inline(always)]
    pub(super) fn undo<G: Game, T: Tree<G>>(self, game: &mut G) {
        if let Some(undo) = T::UNDO_SKIP {
            self.seats[..self.count].iter().rev().for_each(|&seat| undo(game, Seat::from(seat)));
        }
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Worker<'_, G, E, T> {
    /// Lets up to `most` opponents pass, calls `visit`, and leaves `game` as it was.
    #[inline(always)]
    pub(super) fn with_passes<R>(
        &mut self,
        game: &mut G,
        most: usize,
        visit: impl FnOnce(&mut Self, &mut G) -> R,
    ) -> R {
        if T::PLAYS_GREEDILY {
            return self.with_chosen_turns(game, most, 0, &mut Self::greedy_move, visit);
        }
        let mut copy;
        let mut position = game;
        if T::UNDO_SKIP.is_none() && most > 0 && self.opponent_is_to_move(position) {
            copy = position.clone();
            position = &mut copy;
        }
        let skips = self.skip_opponents(position, most);
        let result = visit(self, position);
        skips.undo::<G, T>(position);
        result
    }

    #[inline(always)]
    pub(super) fn skip_opponents(&self, game: &mut G, most: usize) -> Skips {
        let mut skips = Skips::default();
        while skips.count < most && self.opponent_is_to_move(game) {
            skips.skip::<G, T>(game);
        }
        skips
    }

    /// Plays up to `turns` of the opponents, with the moves that `choose` gives. `played` counts
    /// the moves that the seat to move has made in the first.
    pub(super) fn with_chosen_turns<R>(
        &mut self,
        game: &mut G,
        turns: usize,
        played: usize,
        choose: &mut impl FnMut(&mut Self, &mut G) -> Option<G::Move>,
        visit: impl FnOnce(&mut Self, &mut G) -> R,
    ) -> R {
        let passes = turns > 0 && self.opponent_is_to_move(game);
        let Some(mv) = passes.then(|| choose(self, game)).flatten() else {
            return visit(self, game);
        };
        if played == NESTED_MOVES {
            let mut next = self.after_long_turn(game, mv, choose);
            return self.with_chosen_turns(&mut next, turns - 1, 0, choose, visit);
        }
        let seat = game.to_move();
        game.with_move(mv, |next| {
            let (turns, played) =
                if next.to_move() == seat { (turns, played + 1) } else { (turns - 1, 0) };
            self.with_chosen_turns(next, turns, played, choose, visit)
        })
    }

    #[cold]
    fn after_long_turn(
        &mut self,
        game: &G,
        first: G::Move,
        choose: &mut impl FnMut(&mut Self, &mut G) -> Option<G::Move>,
    ) -> G {
        let mut next = game.clone();
        next.play(first);
        for _ in NESTED_MOVES + 1..LONGEST_TURN {
            let goes_on = next.outcome().is_none() && next.to_move() == game.to_move();
            let Some(mv) = goes_on.then(|| choose(self, &mut next)).flatten() else { break };
            next.play(mv);
        }
        next
    }

    /// The move with the most gain for its player plus priority, or the first of those that tie.
    fn greedy_move(&mut self, game: &mut G) -> Option<G::Move> {
        self.pass_scratch.clear();
        game.moves(&mut self.pass_scratch);
        let gain = |mv| self.evaluator.gain(game, mv, game.to_move()).unwrap_or(0);
        let moves = self.pass_scratch.iter().copied();
        moves.rev().max_by_key(|&mv| gain(mv).saturating_add(game.priority(mv)))
    }

    #[inline(always)]
    pub(super) fn opponent_is_to_move(&self, game: &G) -> bool {
        game.outcome().is_none() && !self.is_ours(game)
    }
}
