//! The five levels and the dial, with dice.

use std::fmt;

use bestreply_alphabeta::task::{Ability, pick_leaning};
use bestreply_gametree::{
    Agent, Evaluator, Game, Level, Limits, Line, Plan, Report, Rng, Root, SearchError,
};

use crate::{DiceEngine, Turns};

/// How many runners-up an inaccuracy chooses among.
const INACCURACIES: usize = 3;

/// An engine held to a [`Level`]. [`DiceEngine::level`] and [`DiceEngine::strength`] make one.
///
/// Search it with `Limits::default()` to get the level as the game's [`Plan`] defines it, where
/// depths leave out the rolls. Other limits set the budget of `master`, and can only cut the lower
/// levels short.
pub struct DiceOpponent<G, E, T> {
    pub(crate) engine: DiceEngine<G, E, T>,
    pub(crate) ability: Ability,
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> DiceEngine<G, E, T> {
    /// Turns the engine into an opponent that plays at `level`, with its choices set by `seed`.
    pub fn level(mut self, level: Level, seed: u64) -> DiceOpponent<G, E, T> {
        self.rng = Rng::new(seed);
        DiceOpponent { engine: self, ability: Ability::Level(level) }
    }

    /// Turns the engine into an opponent on a dial from 0, which is `easy`, to 100 or more, which
    /// is `master`. Up to 99 it plays the same on any machine.
    pub fn strength(mut self, strength: u8, seed: u64) -> DiceOpponent<G, E, T> {
        self.rng = Rng::new(seed);
        DiceOpponent { engine: self, ability: Ability::Dial(strength) }
    }
}

impl<G: Game, E: Evaluator<G>, T: Turns<G>> Agent<G> for DiceOpponent<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (game, engine, mut moves) = (root.position(), &mut self.engine, root.choices()?);
        engine.rng.shuffle(&mut moves);
        let (level, nodes) = self.ability.next_move(&mut engine.rng);
        let plan = game.plan(level);
        let depth = match plan {
            Plan::Random { one_in, tempting } => {
                let tempted = engine.rng.below(one_in as usize) == 0;
                let choice = moves.iter().find(|&&mv| tempted && tempting(game, mv));
                return Ok(Report::unsearched(*choice.unwrap_or(&moves[0])));
            }
            Plan::Pool { depth, .. } | Plan::Best { depth } => depth,
            Plan::Fallible { depth, sensible, .. } => {
                moves.sort_by_key(|&mv| !sensible(game, mv));
                depth
            }
            _ => {
                let limits = nodes.map_or_else(Limits::default, Limits::nodes).and(limits);
                return engine.search_with_progress(root, &limits, progress);
            }
        };

        // With every move scored, the choice depends on nothing that a faster search could change.
        let limits = Limits::depth(depth).and(limits);
        let mut report = engine.run(root, (&moves, usize::MAX), &limits, progress)?;
        if let Some(line) = deviation(game, &plan, &report, &mut engine.rng).cloned() {
            (report.best_move, report.score, report.pv) = (line.first_move, line.score, line.pv);
        }
        let wanted = engine.options.lines;
        report.lines.truncate(if wanted > 1 { wanted } else { 0 });
        Ok(report)
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }
}

/// The line that the plan plays in place of the best, if any.
fn deviation<'a, G: Game>(
    game: &G,
    plan: &Plan<G>,
    report: &'a Report<G::Move>,
    rng: &mut Rng,
) -> Option<&'a Line<G::Move>> {
    let lines = &report.lines;
    match *plan {
        Plan::Pool { one_in, lean, .. } => {
            pick_leaning(&lines[..lines.len().div_ceil(one_in.max(1) as usize)], lean, rng)
        }
        Plan::Fallible { percent, sensible, .. } => {
            // Throwing away a forced win would be dawdling, not an inaccuracy.
            let slips = rng.below(100) < percent as usize && !report.score.is_win();
            let runners_up = lines.iter().skip(1).take(if slips { INACCURACIES } else { 0 });
            rng.pick(&runners_up.filter(|line| sensible(game, line.first_move)).collect::<Vec<_>>())
        }
        _ => None,
    }
}

impl<G, E, T> fmt::Debug for DiceOpponent<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DiceOpponent").field("ability", &self.ability).finish_non_exhaustive()
    }
}
