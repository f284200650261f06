//! Checking the wins and losses of a one-reply tree against real play.
//!
//! That tree leaves out moves, so two opponents may stop a win that neither could stop alone, and
//! a loss may rest on a pass that the rules do not allow.

use std::cmp::Reverse;

use bestreply_gametree::engine::{Budget, Meter, Trail, unconfirmed};
use bestreply_gametree::{Game, Limits, Report, Root, Score, Seat};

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
pub(crate) struct Audit<G: Game> {
    game: G,
    trail: Trail,
    moves: Vec<G::Move>,
    /// Each claim examined, and its real score if it holds.
    findings: Vec<(Claim<G::Move>, Option<Score>)>,
    /// The proof in which the meter stopped, for a later slice to go on with.
    paused: Option<Proof<G>>,
    nodes_left: u32,
}

impl<G: Game> Audit<G> {
    pub(crate) fn new(root: Root<'_, G>, moves: &[G::Move]) -> Self {
        Self {
            game: root.position().clone(),
            trail: Trail::new(root, true),
            moves: moves.to_vec(),
            findings: Vec::new(),
            paused: None,
            nodes_left: NODES,
        }
    }

    /// Confirms those of the report's claims whose moves end the game.
    pub(crate) fn examine_without_searching(&mut self, report: &Report<G::Move>) {
        self.examine(report, &mut Meter::new(&Budget::start(&Limits::nodes(0))));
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
            _ = (0..self.moves.len())
                .all(|index| self.try_claim(Claim { mv: self.moves[index], win: false }, meter));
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
        report.lines.sort_by_cached_key(|line| Reverse(line.score));
    }

    fn finding(&self, claim: Claim<G::Move>) -> Option<Option<Score>> {
        self.findings.iter().find(|(examined, _)| *examined == claim).map(|&(_, score)| score)
    }

    fn try_claim(&mut self, claim: Claim<G::Move>, meter: &mut Meter<'_>) -> bool {
        if let Some(finding) = self.finding(claim) {
            return finding.is_some();
        }
        let allowance = self.nodes_left / 2;
        let paused = self.paused.take_if(|proof| proof.claim == claim);
        let mut proof = paused.unwrap_or_else(|| Proof {
            claim,
            seat: self.game.to_move(),
            trail: self.trail.clone(),
            plies: 0,
            lists: vec![Vec::new(); LONGEST_LINE as usize],
            places: [None; LONGEST_LINE as usize],
            nodes_left: allowance,
            reached_horizon: false,
        });
        let plies = self.game.with_move(claim.mv, |next| proof.fewest_plies(next, meter));
        if plies.is_none() && meter.stopped() {
            self.paused.get_or_insert(proof);
            return false;
        }
        self.nodes_left -= allowance - proof.nodes_left;
        let score = if claim.win { Score::win_in } else { Score::loss_in };
        self.findings.push((claim, plies.map(|plies| score(plies + 1))));
        plies.is_some()
    }
}

/// A yes-or-no search of the game's own tree. When its nodes run out, the answer is no.
struct Proof<G: Game> {
    claim: Claim<G::Move>,
    seat: Seat,
    trail: Trail,
    /// The length of the lines being tried.
    plies: u32,
    /// The moves, by the plies left.
    lists: Vec<Vec<G::Move>>,
    /// Where in each list the meter stopped.
    places: [Option<usize>; LONGEST_LINE as usize],
    nodes_left: u32,
    reached_horizon: bool,
}

impl<G: Game> Proof<G> {
    fn fewest_plies(&mut self, game: &mut G, meter: &mut Meter<'_>) -> Option<u32> {
        while !self.is_forced(game, self.plies, meter) {
            let goes_deeper = !meter.stopped() && std::mem::take(&mut self.reached_horizon);
            if !goes_deeper || self.plies + 1 == LONGEST_LINE {
                return None;
            }
            self.plies += 1;
        }
        Some(self.plies)
    }

    fn is_forced(&mut self, game: &mut G, plies: u32, meter: &mut Meter<'_>) -> bool {
        let repeated = self.trail.push(game, false);
        let forced = match game.outcome().or_else(|| repeated.then(|| game.repetition_outcome())) {
            Some(outcome) => {
                let score = outcome.score(game, self.seat, 0);
                if self.claim.win { score.is_win() } else { score.is_loss() }
            }
            None if plies == 0 => {
                self.reached_horizon = true;
                false
            }
            None => self.is_forced_by_moves(game, plies, meter),
        };
        self.trail.pop::<G>();
        forced
    }

    fn is_forced_by_moves(&mut self, game: &mut G, plies: u32, meter: &mut Meter<'_>) -> bool {
        let level = plies as usize;
        let first = self.places[level].take().unwrap_or_else(|| {
            let moves = &mut self.lists[level];
            moves.clear();
            game.moves(moves);
            moves.sort_unstable_by_key(|&mv| Reverse(game.priority(mv)));
            0
        });
        let mover_wants_it = (game.team(game.to_move()) == game.team(self.seat)) == self.claim.win;
        for place in first..self.lists[level].len() {
            let (mv, is_counted) = (self.lists[level][place], self.places[level - 1].is_some());
            let forces = (is_counted || self.admit(meter))
                && game.with_move(mv, |next| self.is_forced(next, plies - 1, meter));
            if meter.stopped() {
                self.places[level] = Some(place);
                return false;
            } else if forces == mover_wants_it {
                return forces;
            }
        }
        !mover_wants_it && !self.lists[level].is_empty()
    }

    fn admit(&mut self, meter: &mut Meter<'_>) -> bool {
        let admitted = self.nodes_left > 0 && meter.admit();
        self.nodes_left -= u32::from(admitted);
        admitted
    }
}
