//! The five levels: carrying out a game's [`Plan`].

use std::fmt;

use bestreply_gametree::{
    Agent, Evaluator, Game, Level, Limits, Line, Plan, Report, Rng, Root, SearchError,
};

use crate::deepening::Request;
use crate::{Engine, Tree};

/// How many runners-up an inaccuracy chooses among.
const INACCURACIES: usize = 3;

/// An engine held to a [`Level`]. [`Engine::level`] and [`Engine::strength`] make one.
///
/// Search it with `Limits::default()` to get the level as the game defines it. Other limits set
/// the budget of `master`, and can only cut the lower levels short.
///
/// ```
/// use bestreply_alphabeta::AlphaBeta;
/// use bestreply_connect_four::{Classic, ConnectFour};
/// use bestreply_gametree::{Agent, Level, Limits};
///
/// let mut opponent = AlphaBeta::new(Classic).level(Level::Hard, 7);
/// let report = opponent.search(&ConnectFour::default(), Limits::default())?;
/// println!("{} scores {}", report.best_move, report.score);
/// # Ok::<(), bestreply_gametree::SearchError>(())
/// ```
pub struct Opponent<G, E, T> {
    engine: Engine<G, E, T>,
    ability: Ability,
}

#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub enum Ability {
    Level(Level),
    Dial(u8),
}

/// Under this the dial mixes in `easy`'s moves, and from it on it buys more nodes.
const DIAL_WITHOUT_SLIPS: u8 = 40;
const DIAL_FEWEST_NODES: u64 = 64;

impl Ability {
    /// The level for one move, and any limit on its nodes.
    pub fn next_move(self, rng: &mut Rng) -> (Level, Option<u64>) {
        match self {
            Self::Level(level) => (level, None),
            Self::Dial(100..) => (Level::Master, None),
            Self::Dial(dial) => {
                // Strength falls fastest with the first few slips, so they come in slowly.
                let shortfall = usize::from(DIAL_WITHOUT_SLIPS.saturating_sub(dial));
                let slips = rng.below(usize::from(DIAL_WITHOUT_SLIPS).pow(2)) < shortfall.pow(2);
                // Six points double the nodes, in whole numbers so that every machine agrees.
                let nodes = (DIAL_FEWEST_NODES << (dial / 6)) * u64::from(6 + dial % 6) / 6;
                if slips { (Level::Easy, None) } else { (Level::Master, Some(nodes)) }
            }
        }
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Opponent<G, E, T> {
    pub(crate) fn new(engine: Engine<G, E, T>, ability: Ability) -> Self {
        Self { engine, ability }
    }
}

impl<G: Game, E: Evaluator<G>, T: Tree<G>> Agent<G> for Opponent<G, E, T> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let (game, engine) = (root.position(), &mut self.engine);
        let mut moves = Engine::<G, E, T>::root_moves(root)?;
        // Every choice below depends only on this order, on exact scores and on the generator.
        // That is what lets a seed repeat when the search changes.
        engine.rng.shuffle(&mut moves);
        let (level, nodes) = self.ability.next_move(&mut engine.rng);
        let (plan, wanted) = (game.plan(level), engine.options.lines);
        let mut slip = None;
        let (depth, lines) = match plan {
            Plan::Random { one_in, tempting } => {
                let tempted = engine.rng.below(one_in as usize) == 0;
                let choice = moves.iter().find(|&&mv| tempted && tempting(game, mv));
                return Ok(Report::unsearched(*choice.unwrap_or(&moves[0])));
            }
            Plan::Pool { depth, one_in, .. } => {
                (depth, moves.len().div_ceil(one_in.max(1) as usize))
            }
            Plan::Best { depth } => (depth, 1),
            Plan::Fallible { depth, percent, sensible } => {
                moves.sort_by_key(|&mv| !sensible(game, mv));
                slip = (engine.rng.below(100) < percent as usize).then_some(sensible);
                (depth, if slip.is_some() { 1 + INACCURACIES } else { 1 })
            }
            _ => {
                let limits = nodes.map_or_else(Limits::default, Limits::nodes).and(limits);
                return engine.search_with_progress(root, &limits, progress);
            }
        };

        let features = engine.options.features.exact();
        let request =
            Request { moves, earlier_wins_ties: true, lines: lines.max(wanted), features };
        let limits = Limits::depth(depth).and(limits);
        let mut report = engine.run(root, &limits, &request, progress, |report, rng| {
            let best = &report.lines[..lines.min(report.lines.len())];
            let choice = match (plan, slip) {
                (Plan::Pool { lean, .. }, _) => pick_leaning(best, lean, rng),
                // Throwing away a forced win would be dawdling, not an inaccuracy.
                (_, Some(sensible)) if !report.score.is_win() => {
                    let runners_up =
                        best.iter().skip(1).filter(|line| sensible(game, line.first_move));
                    rng.pick(&runners_up.collect::<Vec<_>>())
                }
                _ => None,
            };
            if let Some(Line { first_move, score, pv, .. }) = choice.cloned() {
                (report.best_move, report.score, report.pv) = (first_move, score, pv);
            }
        });
        report.lines.truncate(if wanted > 1 { wanted } else { 0 });
        Ok(report)
    }

    fn reset(&mut self, seed: u64) {
        self.engine.reset(seed);
    }
}

/// Picks from `pool`, best first, with weights of `(lean / (lean + shortfall))²`.
pub fn pick_leaning<'a, M>(pool: &'a [Line<M>], lean: u32, rng: &mut Rng) -> Option<&'a Line<M>> {
    let (best, lean) = (pool.first().filter(|_| pool.len() > 1)?.score.value(), lean.max(1));
    // Whole numbers give the same picks on every machine.
    let weight = |line: &Line<M>| {
        let shortfall = u64::from(best.abs_diff(line.score.value()));
        let root = 100 * u64::from(lean) / (u64::from(lean) + shortfall);
        (root * root).max(1) as usize
    };
    let mut ticket = rng.below(pool.iter().map(weight).sum());
    pool.iter().find(|line| {
        let found = ticket < weight(line);
        ticket = ticket.saturating_sub(weight(line));
        found
    })
}

impl<G, E, T> fmt::Debug for Opponent<G, E, T> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Opponent").field("ability", &self.ability).finish_non_exhaustive()
    }
}
