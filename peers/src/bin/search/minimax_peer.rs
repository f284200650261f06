//! Our games and evaluations behind the traits of the `minimax` crate.

use std::marker::PhantomData;

use bestreply::{Agent, Evaluator, Game, Limits, Report, Root, SearchError};
use minimax::{IterativeOptions, IterativeSearch, Strategy, Winner};

pub struct Rules<G>(PhantomData<G>);

impl<G: Game> minimax::Game for Rules<G> {
    type S = G;
    type M = G::Move;

    #[inline]
    fn generate_moves(game: &G, moves: &mut Vec<G::Move>) -> Option<Winner> {
        let winner = Self::get_winner(game);
        if winner.is_none() {
            game.moves(moves);
        }
        winner
    }

    #[inline]
    fn apply(game: &mut G, mv: G::Move) -> Option<G> {
        let mut next = game.clone();
        next.play(mv);
        Some(next)
    }

    #[inline]
    fn get_winner(game: &G) -> Option<Winner> {
        game.outcome().map(|outcome| match outcome.winner() {
            None => Winner::Draw,
            Some(seat) if seat == game.to_move() => Winner::PlayerToMove,
            Some(_) => Winner::PlayerJustMoved,
        })
    }

    #[inline]
    fn zobrist_hash(game: &G) -> u64 {
        game.key()
    }

    #[inline]
    fn table_index(mv: G::Move) -> u16 {
        G::move_id(mv).min(u16::MAX - 1)
    }

    fn max_table_index() -> u16 {
        u16::MAX - 1
    }
}

pub struct Evaluation<G, E>(E, PhantomData<G>);

impl<G: Game, E: Evaluator<G>> minimax::Evaluator for Evaluation<G, E> {
    type G = Rules<G>;

    #[inline]
    fn evaluate(&self, game: &G) -> i16 {
        self.0.score(game, game.to_move()) as i16
    }
}

pub fn engine<G: Game, E: Evaluator<G>>(
    evaluator: E,
    options: IterativeOptions,
) -> IterativeSearch<Evaluation<G, E>> {
    IterativeSearch::new(Evaluation(evaluator, PhantomData), options.with_table_byte_size(16 << 20))
}

/// Every combination of the options that leave its scores exact.
pub fn settings() -> Vec<(String, IterativeOptions)> {
    let plain = IterativeOptions::new();
    let drivers = [
        ("pvs", plain),
        ("mtdf", plain.with_mtdf()),
        ("aspiration", plain.with_aspiration_window(20)),
    ];
    let steps = drivers.into_iter().flat_map(|(name, options)| {
        [
            (name.to_owned(), options),
            (format!("{name} double-step"), options.with_double_step_increment()),
        ]
    });
    let orderings = steps.flat_map(|(name, options)| {
        let counters = options.with_countermoves();
        [
            (format!("{name} countermoves"), counters),
            (format!("{name} countermoves history"), counters.with_countermove_history()),
            (name, options),
        ]
    });
    orderings.collect()
}

/// The peer as a player in our arena.
pub struct Player<G: Game, E: Evaluator<G>>(pub IterativeSearch<Evaluation<G, E>>);

impl<G: Game, E: Evaluator<G>> Agent<G> for Player<G, E> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        _progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        self.0.set_timeout(limits.time.unwrap_or_default());
        // Being charged a game for finding no move in time would say nothing of its strength.
        Ok(Report::unsearched(self.0.choose_move(root.position()).unwrap_or(root.moves()?[0])))
    }

    fn reset(&mut self, _seed: u64) {}
}
