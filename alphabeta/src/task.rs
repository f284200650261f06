//! What one search is asked for, and how a move is chosen from its scores.
//!
//! A level's choice depends only on the order of the legal moves, on exact scores and on the
//! generator. That is what lets a seed repeat when the search changes.
#![allow(missing_docs)]

use bestreply_gametree::{Dial, Game, Level, Limits, Line, Plan, Report, Rng};

/// How many runners-up an inaccuracy chooses among.
const INACCURACIES: usize = 3;
/// Under this setting the dial mixes in `easy`'s moves, and from it on it buys more nodes.
const SETTING_WITHOUT_SLIPS: u8 = 40;
const DIAL_FEWEST_NODES: u64 = 64;

#[derive(Clone, Copy, Debug)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum Ability {
    Level(Level),
    Dial(u8),
}

/// How a level finds one move.
#[derive(Debug)]
pub enum Approach<G: Game> {
    Unsearched(G::Move),
    Exact(Task<G>),
    /// The engine's own search, within these limits.
    Strongest(Limits),
}

#[derive(Debug)]
pub struct Task<G: Game> {
    pub moves: Vec<G::Move>,
    pub limits: Limits,
    /// How many of the best moves need a true score.
    pub lines: usize,
    /// Whether the earliest in `moves` must win a tie, whatever order they are searched in.
    pub(crate) earlier_wins_ties: bool,
    /// A level's way to pick from exact scores. Without one, the engine's own settings apply.
    pub(crate) pick: Option<Pick<G>>,
}

#[derive(Debug)]
pub(crate) enum Pick<G: Game> {
    Best,
    Pool { size: usize, lean: u32 },
    Inaccuracy { sensible: fn(&G, G::Move) -> bool },
}

impl Ability {
    /// `moves` are the legal ones, as listed. The report is to have `lines` of them.
    pub fn approach<G: Game>(
        self,
        game: &G,
        mut moves: Vec<G::Move>,
        limits: &Limits,
        lines: usize,
        rng: &mut Rng,
    ) -> Approach<G> {
        rng.shuffle(&mut moves);
        let (level, nodes) = self.next_move(game.dial(), rng);
        let (depth, needed_lines, pick) = match game.plan(level) {
            Plan::Random { one_in, tempting } => {
                let tempted = rng.below(one_in as usize) == 0;
                let choice = moves.iter().find(|&&mv| tempted && tempting(game, mv));
                return Approach::Unsearched(*choice.unwrap_or(&moves[0]));
            }
            Plan::Pool { depth, one_in, lean } => {
                let size = moves.len().div_ceil(one_in.max(1) as usize);
                (depth, size, Pick::Pool { size, lean })
            }
            Plan::Best { depth } => (depth, 1, Pick::Best),
            Plan::Fallible { depth, percent, sensible } => {
                moves.sort_by_cached_key(|&mv| !sensible(game, mv));
                match rng.below(100) < percent as usize {
                    true => (depth, 1 + INACCURACIES, Pick::Inaccuracy { sensible }),
                    false => (depth, 1, Pick::Best),
                }
            }
            _ => {
                let own = nodes.map_or_else(Limits::default, Limits::nodes);
                return Approach::Strongest(own.and(limits));
            }
        };
        Approach::Exact(Task {
            moves,
            limits: Limits::depth(depth).and(limits),
            lines: lines.max(needed_lines),
            earlier_wins_ties: true,
            pick: Some(pick),
        })
    }

    /// The level for one move, and any limit on its nodes.
    fn next_move(self, dial: Dial, rng: &mut Rng) -> (Level, Option<u64>) {
        let setting = match self {
            Self::Level(level) => return (level, None),
            Self::Dial(100..) => return (Level::Master, None),
            Self::Dial(point) => dial.setting(point),
        };
        // Strength falls fastest with the first few slips, so they come in slowly.
        let shortfall = usize::from(SETTING_WITHOUT_SLIPS.saturating_sub(setting));
        let slips = rng.below(usize::from(SETTING_WITHOUT_SLIPS).pow(2)) < shortfall.pow(2);
        // Six more double the nodes, in whole numbers so that every machine agrees.
        let nodes = (DIAL_FEWEST_NODES << (setting / 6)) * u64::from(6 + setting % 6) / 6;
        if slips { (Level::Easy, None) } else { (Level::Master, Some(nodes)) }
    }
}

impl<G: Game> Task<G> {
    /// Makes the level's pick the report's move, and leaves the report `lines` lines.
    pub fn choose(&self, game: &G, report: &mut Report<G::Move>, lines: usize, rng: &mut Rng) {
        let best = |count: usize| &report.lines[..count.min(report.lines.len())];
        let choice = match self.pick {
            Some(Pick::Pool { size, lean }) => pick_leaning(best(size), lean, rng),
            // Throwing away a forced win would be dawdling, not an inaccuracy.
            Some(Pick::Inaccuracy { sensible }) if !report.score.is_win() => {
                let runners_up = best(1 + INACCURACIES).iter().skip(1);
                let runners_up = runners_up.filter(|line| sensible(game, line.first_move));
                rng.pick(&runners_up.collect::<Vec<_>>())
            }
            _ => None,
        };
        if let Some(Line { first_move, score, pv, .. }) = choice.cloned() {
            (report.best_move, report.score, report.pv) = (first_move, score, pv);
        }
        report.lines.truncate(if lines > 1 { lines } else { 0 });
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
