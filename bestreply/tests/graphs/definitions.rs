//! Each search as its definition says, with no pruning, ordering or table.

use std::cmp::Reverse;

use bestreply::prelude::*;

use crate::game::{Values, Walk};

#[derive(Clone, Copy, PartialEq)]
pub enum View {
    EverySeat,
    OthersSkip,
    OthersPlayGreedily,
}

pub struct Definition {
    view: View,
    seat: Seat,
    /// The keys of the positions so far.
    seen: Vec<u64>,
}

fn in_order<const R: u32>(game: &Walk<R>) -> Vec<u8> {
    let mut moves: Vec<u8> = game.legal().collect();
    let gain = |mv| Values.gain(game, mv, game.to_move()).unwrap_or(0);
    moves.sort_by_key(|&mv| Reverse(gain(mv) + game.priority(mv)));
    moves
}

impl Definition {
    pub fn new<const R: u32>(view: View, record: &Record<Walk<R>>) -> Self {
        let root = bestreply::Root::from(record);
        let seen = root.earlier().iter().chain([root.position()]).map(Game::key).collect();
        Self { view, seat: root.position().to_move(), seen }
    }

    pub fn root_move<const R: u32>(&mut self, game: &Walk<R>, mv: u8, depth: u32) -> Score {
        self.two_sided(&game.after(mv), depth - 1, 1, false)
    }

    fn ending<const R: u32>(&self, game: &Walk<R>) -> Option<Outcome> {
        let occurrences = 1 + self.seen.iter().filter(|&&key| key == game.key()).count() as u32;
        game.outcome().or((R != 0 && occurrences >= R).then(|| game.repetition_outcome()))
    }

    fn is_opponents_turn<const R: u32>(&self, game: &Walk<R>) -> bool {
        game.outcome().is_none() && game.team(game.to_move()) != game.team(self.seat)
    }

    fn pass<const R: u32>(&self, game: &mut Walk<R>) {
        if self.view == View::OthersSkip {
            return game.skip_turn();
        }
        let seat = game.to_move();
        for _ in 0..64 {
            game.play(in_order(game)[0]);
            if game.outcome().is_some() || game.to_move() != seat {
                break;
            }
        }
    }

    /// The opponents' options when one of them replies: each position, and if it is in mid-turn.
    fn replies<const R: u32>(&self, game: &Walk<R>, mid_turn: bool) -> Vec<(Walk<R>, bool)> {
        let (mut replies, mut mover) = (Vec::new(), game.clone());
        for _ in 0..if mid_turn || game.seats() == 2 { 1 } else { game.seats() } {
            for mut next in mover.legal().map(|mv| mover.after(mv)) {
                let goes_on = next.outcome().is_none() && next.to_move() == mover.to_move();
                for _ in 0..game.seats() {
                    if !goes_on && self.is_opponents_turn(&next) {
                        self.pass(&mut next);
                    }
                }
                replies.push((next, goes_on));
            }
            self.pass(&mut mover);
            if !self.is_opponents_turn(&mover) {
                break;
            }
        }
        replies
    }

    pub fn two_sided<const R: u32>(
        &mut self,
        game: &Walk<R>,
        depth: u32,
        ply: u32,
        mid_turn: bool,
    ) -> Score {
        if let Some(outcome) = self.ending(game) {
            return outcome.score(game, self.seat, ply);
        }
        if depth == 0 {
            return Score::estimate(Values.score(game, self.seat));
        }
        let theirs = self.is_opponents_turn(game);
        let children = match theirs && self.view != View::EverySeat {
            true => self.replies(game, mid_turn),
            false => game.legal().map(|mv| (game.after(mv), false)).collect(),
        };
        self.seen.push(game.key());
        let scores =
            children.iter().map(|(next, mid)| self.two_sided(next, depth - 1, ply + 1, *mid));
        let best = if theirs { scores.min() } else { scores.max() };
        self.seen.pop();
        best.unwrap()
    }

    pub fn max_n<const R: u32>(&mut self, game: &Walk<R>, depth: u32, ply: u32) -> Vec<Score> {
        let seats = 0..game.seats();
        match self.ending(game).filter(|_| ply > 0) {
            Some(outcome) => seats.map(|seat| outcome.score(game, seat, ply)).collect(),
            None if depth == 0 => {
                seats.map(|seat| Score::estimate(Values.score(game, seat))).collect()
            }
            None => {
                let before = self.seen.len();
                self.seen.extend((ply > 0).then(|| game.key()));
                let children = in_order(game).into_iter().rev().map(|mv| game.after(mv));
                let scores = children.map(|next| self.max_n(&next, depth - 1, ply + 1));
                let best = scores.max_by_key(|scores| scores[game.to_move()]);
                self.seen.truncate(before);
                best.unwrap()
            }
        }
    }
}
