//! Chinese checkers and its classic evaluation behind the trait of the `rubot` crate.

use bestreply::{Agent, Evaluator, Game, Limits, Report, Root, SearchError, Seat};
use bestreply_chinese_checkers::{ChineseCheckers, Evaluation, Move};

#[derive(Clone)]
struct Rules<'a>(ChineseCheckers, &'a Evaluation);

impl rubot::Game for Rules<'_> {
    type Player = Seat;
    type Action = Move;
    type Fitness = i32;
    type Actions = Vec<Move>;

    fn actions(&self, seat: Seat) -> (bool, Vec<Move>) {
        let mut moves = Vec::with_capacity(128);
        if self.0.outcome().is_none() {
            self.0.moves(&mut moves);
        }
        (self.0.to_move() == seat, moves)
    }

    fn execute(&mut self, mv: &Move, seat: Seat) -> i32 {
        self.0.play(*mv);
        self.0
            .outcome()
            .map_or_else(|| self.1.score(&self.0, seat), |end| end.score(&self.0, seat, 0).value())
    }
}

pub struct Player(pub Evaluation);

impl Agent<ChineseCheckers> for Player {
    fn search_with_progress(
        &mut self,
        root: Root<'_, ChineseCheckers>,
        limits: &Limits,
        _progress: &mut dyn FnMut(&Report<Move>),
    ) -> Result<Report<Move>, SearchError> {
        let rules = Rules(root.position().clone(), &self.0);
        let choice =
            rubot::Bot::new(rules.0.to_move()).select(&rules, limits.time.unwrap_or_default());
        Ok(Report::unsearched(choice.unwrap_or(root.moves()?[0])))
    }

    fn reset(&mut self, _seed: u64) {}
}
