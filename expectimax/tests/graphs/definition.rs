//! Plain expectimax, and plain Best-Reply Search with dice, on a scale where a win is a million.

use bestreply_gametree::{Game, Outcome, Seat, SkipTurn};

use crate::game::Graph;

pub const SURE: i64 = 1_000_000;

pub struct Definition {
    pub seat: Seat,
    pub one_reply: bool,
    /// The keys of the positions on the way here.
    pub path: Vec<u64>,
}

fn linear(score: i32) -> i64 {
    (i64::from(score) * 1000).clamp(1 - SURE, SURE - 1)
}

impl Definition {
    fn is_rivals_turn<G: Game>(&self, game: &G) -> bool {
        game.outcome().is_none() && game.team(game.to_move()) != game.team(self.seat)
    }

    /// The value after `mv`, with `depth` moves left once it is played and `rolls` just rolled.
    pub fn after<const R: bool>(
        &mut self,
        game: &Graph<R>,
        mv: u64,
        (depth, rolls): (u32, u32),
    ) -> i64 {
        let mut next = game.clone();
        next.play(mv);
        let replying = self.one_reply && self.is_rivals_turn(game);
        let goes_on = replying && next.to_move() == game.to_move();
        while replying && !goes_on && self.is_rivals_turn(&next) {
            next.skip_turn();
        }
        let repeated = (R && self.path.contains(&next.key())).then_some(Outcome::DRAW);
        if let Some(score) = next.outcome().or(repeated).map(|end| end.score(&next, self.seat, 0)) {
            let sign = i64::from(score.value().signum());
            return score.plies_to_end().map_or(score.value().into(), |_| SURE * sign);
        }
        if depth == 0 || rolls > 8 {
            return linear(next.estimate(self.seat));
        }
        self.path.push(next.key());
        let mut value = self.turn(&next, depth, rolls);
        if self.one_reply && !goes_on && self.is_rivals_turn(&next) {
            next.skip_turn();
            while self.is_rivals_turn(&next) {
                value = value.min(self.turn(&next, depth, rolls));
                next.skip_turn();
            }
        }
        self.path.pop();
        value
    }

    fn turn<const R: bool>(&mut self, game: &Graph<R>, depth: u32, rolls: u32) -> i64 {
        let mut moves = Vec::new();
        game.moves(&mut moves);
        if game.is_chance() {
            let weight = |&roll: &u64| i64::from(game.chance_weight(roll));
            let values =
                moves.iter().map(|roll| weight(roll) * self.after(game, *roll, (depth, rolls + 1)));
            return values.sum::<i64>() / moves.iter().map(weight).sum::<i64>();
        }
        let is_rivals = self.is_rivals_turn(game);
        let values = moves.iter().map(|&mv| self.after(game, mv, (depth - 1, 0)));
        if is_rivals { values.min() } else { values.max() }.unwrap()
    }
}
