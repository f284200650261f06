//! Monte-Carlo tree search that is guided by an evaluation, in place of playouts.

mod explorer;
mod priors;
mod reuse;
mod sliced;
mod tree;
mod worth;

use std::fmt;
use std::sync::{Mutex, MutexGuard, PoisonError};

use bestreply_gametree::engine::{Begun, Budget, Instant, Meter, run_with_helpers};
use bestreply_gametree::{
    Agent, Evaluator, Game, Level, Limits, Report, Rng, Root, SearchError, SearchTree,
};

use crate::{MctsOptions, MctsOptionsError, level, with_work_done};
use explorer::Explorer;
pub use priors::{FromEvaluation, Priors};
use tree::Tree;
use worth::Worth;

const LEVEL_EXPANSIONS: [u64; 3] = [8, 100, 2000];
/// The expansions before the first report of progress, which are all that a forced move gets.
const FIRST_EXPANSIONS: u64 = 64;

/// Monte-Carlo tree search guided by an evaluation and by move priors.
///
/// It selects by PUCT, and scores new positions with the evaluator in place of a playout. With two
/// sides it blends each move's mean with its minimax value in the tree. It proves wins, plays with
/// dice, and shares one tree among its threads. Keep one for a whole game: each search starts from
/// what the last one found.
///
/// `Limits::nodes` counts expansions, each of which scores every move of one position, and a depth
/// alone allows 1,000 for each ply. A score is on the evaluation's scale, or is a proved win or
/// loss, which may not be the quickest.
///
/// ```
/// use bestreply::Puct;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let report = Puct::new(Classic).search(&ConnectFour::after("4455")?, Limits::nodes(1000))?;
/// assert!(report.score.is_win());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub struct Puct<G: Game, E, P = FromEvaluation> {
    evaluator: E,
    priors: P,
    pub(crate) options: MctsOptions,
    pub(crate) level: Level,
    pub(crate) rng: Rng,
    last_tree: Option<Tree<G>>,
}

impl<G: Game, E: Evaluator<G>> Puct<G, E> {
    /// A player with the default settings.
    pub fn new(evaluator: E) -> Self {
        let (options, level, rng) = (MctsOptions::default(), Level::Master, Rng::new(0));
        Self { evaluator, priors: FromEvaluation, options, level, rng, last_tree: None }
    }

    /// A player with other settings.
    ///
    /// # Errors
    /// If one is out of range.
    pub fn with_options(evaluator: E, options: MctsOptions) -> Result<Self, MctsOptionsError> {
        Ok(Self { options: options.checked()?, ..Self::new(evaluator) })
    }
}

impl<G: Game, E: Evaluator<G>, P: Priors<G>> Puct<G, E, P> {
    /// The same player with move priors of your own. [`Priors`] has an example.
    pub fn with_priors<Q: Priors<G>>(self, priors: Q) -> Puct<G, E, Q> {
        let Self { evaluator, options, level, rng, .. } = self;
        Puct { evaluator, priors, options, level, rng, last_tree: None }
    }

    /// Holds the player to `level`, with its choices set by `seed`. `easy` plays at random;
    /// `medium`, `hard` and `expert` have 8, 100 and 2,000 expansions in a fresh tree; `master`
    /// has the limits.
    #[must_use]
    pub fn level(self, level: Level, seed: u64) -> Self {
        Self { level, rng: Rng::new(seed), last_tree: None, ..self }
    }

    /// The tree to grow and its limits, unless the level plays at random.
    fn prepare(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
    ) -> Result<Begun<G::Move, Tree<G>>, SearchError> {
        let mut moves = root.choices()?;
        self.rng.shuffle(&mut moves);
        if self.level == Level::Easy {
            return Ok(Begun::Decided(moves[0]));
        }
        let limits = level::limits(self.level, LEVEL_EXPANSIONS, limits);
        let limits =
            if moves.len() == 1 { level::hurried(limits, FIRST_EXPANSIONS) } else { limits };
        Ok(Begun::Searching(self.tree_for(root, &moves), limits))
    }

    /// What is left of the last tree under `root`, or else a new one that has the root's moves.
    fn tree_for(&mut self, root: Root<'_, G>, moves: &[G::Move]) -> Tree<G> {
        let reuses = self.options.reuse && self.level == Level::Master;
        let mut last = self.last_tree.take();
        if let Some(tree) = last.take_if(|tree| reuses && tree.advance_to(root, moves)) {
            return tree;
        }
        let tuning = self.evaluator.tuning(root.position());
        let worth = Worth::new(root.position(), &tuning, self.options.curve, &mut self.rng);
        let mut tree = Tree::new(root, moves[0], worth, &self.options, last);
        self.explorer(&tree).open(&mut tree, moves);
        tree
    }

    fn explorer(&self, tree: &Tree<G>) -> Explorer<'_, G, E, P> {
        Explorer::new(tree, &self.evaluator, &self.priors)
    }

    /// The results so far, without the counts of nodes and time.
    fn report(&self, tree: &Tree<G>) -> Report<G::Move> {
        let lines = tree.lines(self.options.lines);
        let mut report = Report::new(lines[0].clone());
        if self.options.lines > 1 {
            report.lines = lines;
        }
        report.depth = report.pv.len() as u32;
        report.statistics.clone_from(&tree.statistics);
        report
    }

    /// Also keeps the tree for the next search.
    fn final_report(&mut self, tree: Mutex<Tree<G>>) -> Report<G::Move> {
        let tree = tree.into_inner().unwrap_or_else(PoisonError::into_inner);
        let (mut report, plies) = (self.report(&tree), self.options.tree);
        report.tree = (plies > 0).then(|| SearchTree::new(report.depth, tree.top(plies)));
        self.last_tree = Some(tree);
        report
    }
}

impl<G: Game, E: Evaluator<G>, P: Priors<G>> Agent<G> for Puct<G, E, P> {
    fn search_with_progress(
        &mut self,
        root: Root<'_, G>,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<G::Move>),
    ) -> Result<Report<G::Move>, SearchError> {
        let start = Instant::now();
        let (tree, limits) = match self.prepare(root, limits)? {
            Begun::Decided(mv) => return Ok(Report::unsearched(mv)),
            Begun::Searching(tree, limits) => (Mutex::new(tree), limits),
        };
        let budget = &Budget::resume(&limits, 0, start.elapsed());
        let explorer = || self.explorer(&lock(&tree));
        let help = || _ = explorer().grow(&tree, &mut Meter::new(budget), u64::MAX);
        run_with_helpers(budget, (1..self.options.threads).map(|_| help), || {
            let (mut explorer, mut meter) = (explorer(), Meter::new(budget));
            let mut rounds = FIRST_EXPANSIONS;
            while explorer.grow(&tree, &mut meter, rounds) {
                let report = self.report(&lock(&tree));
                progress(&with_work_done(report, budget));
                rounds = (2 * rounds).min(1 << 18);
            }
        });
        Ok(with_work_done(self.final_report(tree), budget))
    }

    fn reset(&mut self, seed: u64) {
        (self.rng, self.last_tree) = (Rng::new(seed), None);
    }
}

/// A panic on another thread ends the whole search, so what it left does not matter.
fn lock<G: Game>(tree: &Mutex<Tree<G>>) -> MutexGuard<'_, Tree<G>> {
    tree.lock().unwrap_or_else(PoisonError::into_inner)
}

impl<G: Game, E, P> fmt::Debug for Puct<G, E, P> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Puct").field("options", &self.options).finish_non_exhaustive()
    }
}
