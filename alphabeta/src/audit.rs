//! Checking the wins and losses of a one-reply tree against real play.
//!
//! That tree leaves out moves, so two opponents may stop a win that neither could stop alone, and
//! a loss may rest on a pass that the rules do not allow.

use std::cmp::Reverse;

use bestreply_gametree::engine::{Meter, Trail, unconfirmed};
use bestreply_gametree::{Game, Report, Root, Score, Seat};

/// The most nodes that one search spends on its audit. Each claim may use half of what is left.
const NODES: u32 = 20_000;
const LONGEST_LINE: u32 = 64;

/// That a root move wins, or that it loses.
#[derive(Clone, Copy, PartialEq)]
struct Claim<M> {
    mv: M,
    win: bool,
}

/// What real play, with every other team against the searcher, makes of a search's claims.
pub(crate) struct Audit<'a, G: Game> {
    root: Root<'a, G>,
    moves: &'a [G::Move],
    /// Each claim examined, and its real score if it holds.
    findings: Vec<(Claim<G::Move>, Option<Score>)>,
    nodes_left: u32,
}

impl<'a, G: Game> Audit<'a, G> {
    pub(crate) fn new(root: Root<'a, G>, moves: &'a [G::Move]) -> Self {
        Self { root, moves, findings: Vec::new(), nodes_left: NODES }
    }

    /// Looks into those of the report's claims that are new.
    pub(crate) fn examine(&mut self, report: &Report<G::Move>, meter: &mut Meter<'_>) {
        let lines = report.lines.iter().map(|line| (line.first_move, line.score));
        for (mv, score) in std::iter::once((report.best_move, report.score)).chain(lines) {
            if score.plies_to_end().is_some() {
                self.try_claim(Claim { mv, win: score.is_win() }, meter);
            }
        }
        if report.score.is_loss() {
            _ = self.moves.iter().all(|&mv| self.try_claim(Claim { mv, win: false }, meter));
        }
    }

    /// Gives each win or loss its distance in real play, or makes it an estimate.
    pub(crate) fn correct(&self, report: &mut Report<G::Move>) {
        let confirmed = |mv, win| self.finding(Claim { mv, win }).flatten();
        let corrected = |mv, score: Score| match score.plies_to_end() {
            Some(_) => confirmed(mv, score.is_win()).unwrap_or(unconfirmed(score)),
            None => score,
        };
        report.score = if report.score.is_loss() {
            let slowest = |so_far: Score, &mv| Some(so_far.max(confirmed(mv, false)?));
            let loss = self.moves.iter().try_fold(Score::loss_in(0), slowest);
            loss.unwrap_or(unconfirmed(report.score))
        } else {
            corrected(report.best_move, report.score)
        };
        for line in &mut report.lines {
            line.score = corrected(line.first_move, line.score);
        }
        report.lines.sort_by_key(|line| Reverse(line.score));
    }

    fn finding(&self, claim: Claim<G::Move>) -> Option<Option<Score>> {
        self.findings.iter().find(|(examined, _)| *examined == claim).map(|&(_, score)| score)
    }

    fn try_claim(&mut self, claim: Claim<G::Move>, meter: &mut Meter<'_>) -> bool {
        if let Some(finding) = self.finding(claim) {
            return finding.is_some();
        }
        let allowance = self.nodes_left / 2;
        let mut game = self.root.position().clone();
        let mut prover = Prover {
            seat: game.to_move(),
            win: claim.win,
            trail: Trail::new(self.root, true),
            lists: vec![Vec::new(); LONGEST_LINE as usize],
            meter,
            nodes_left: allowance,
            reached_horizon: false,
        };
        let plies = game.with_move(claim.mv, |next| prover.fewest_plies(next));
        self.nodes_left -= allowance - prover.nodes_left;
        let score = if claim.win { Score::win_in } else { Score::loss_in };
        self.findings.push((claim, plies.map(|plies| score(plies + 1))));
        plies.is_some()
    }
}

/// A yes-or-no search of the game's own tree. When its nodes run out, the answer is no.
struct Prover<'a, 'b, G: Game> {
    seat: Seat,
    win: bool,
    trail: Trail,
    /// The moves, by the plies left.
    lists: Vec<Vec<G::Move>>,
    meter: &'a mut Meter<'b>,
    nodes_left: u32,
    reached_horizon: bool,
}

impl<G: Game> Prover<'_, '_, G> {
    fn fewest_plies(&mut self, game: &mut G) -> Option<u32> {
        for plies in 0..LONGEST_LINE {
            self.reached_horizon = false;
            if self.is_forced(game, plies) {
                return Some(plies);
            } else if !self.reached_horizon {
                break;
            }
        }
        None
    }

    fn is_forced(&mut self, game: &mut G, plies: u32) -> bool {
        let repeated = self.trail.push(game, false);
        let forced = match game.outcome().or_else(|| repeated.then(|| game.repetition_outcome())) {
            Some(outcome) => {
                let score = outcome.score(game, self.seat, 0);
                if self.win { score.is_win() } else { score.is_loss() }
            }
            None if plies == 0 => {
                self.reached_horizon = true;
                false
            }
            None => self.is_forced_by_moves(game, plies),
        };
        self.trail.pop::<G>();
        forced
    }

    fn is_forced_by_moves(&mut self, game: &mut G, plies: u32) -> bool {
        let mut moves = std::mem::take(&mut self.lists[plies as usize]);
        moves.clear();
        game.moves(&mut moves);
        moves.sort_unstable_by_key(|&mv| Reverse(game.priority(mv)));
        let mover_wants_it = (game.team(game.to_move()) == game.team(self.seat)) == self.win;
        let forces =
            |&mv| self.admit() && game.with_move(mv, |next| self.is_forced(next, plies - 1));
        let forced = match mover_wants_it {
            true => moves.iter().any(forces),
            false => !moves.is_empty() && moves.iter().all(forces),
        };
        self.lists[plies as usize] = moves;
        forced
    }

    fn admit(&mut self) -> bool {
        let admitted = self.nodes_left > 0 && self.meter.admit();
        self.nodes_left -= u32::from(admitted);
        admitted
    }
}
