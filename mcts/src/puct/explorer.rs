//! One thread's work: it scores the moves of a leaf while other threads use the tree.

use std::sync::Mutex;

use bestreply_gametree::engine::{Meter, Trail};
use bestreply_gametree::{Evaluator, Game, MAX_SEATS, Outcome, Outlook, Seat, with_cpu_features};

use super::lock;
use super::priors::{Priors, normalise, weight_of};
use super::tree::{Path, Tree};
use super::worth::Worth;

/// What was found at the end of a path.
pub(super) struct Leaf<M> {
    pub(super) mover: Seat,
    pub(super) is_chance: bool,
    /// Empty if the game is over.
    pub(super) moves: Vec<M>,
    pub(super) verdicts: Vec<Verdict>,
    pub(super) priors: Vec<f32>,
    /// Its value to each seat.
    pub(super) values: [f32; MAX_SEATS],
}

/// What a position is worth to a seat, and its ending with the plies to it, if that is certain.
#[derive(Clone, Copy)]
pub(super) struct Verdict {
    pub(super) value: f32,
    pub(super) ending: Option<(Outcome, u8)>,
}

pub(super) struct Explorer<'a, G: Game, E, P> {
    root: G,
    evaluator: &'a E,
    priors: &'a P,
    worth: Worth,
    has_two_sides: bool,
    trail: Trail,
    path: Path<G::Move>,
    leaf: Leaf<G::Move>,
}

impl<'a, G: Game, E: Evaluator<G>, P: Priors<G>> Explorer<'a, G, E, P> {
    pub(super) fn new(tree: &Tree<G>, evaluator: &'a E, priors: &'a P) -> Self {
        let leaf = Leaf {
            mover: 0,
            is_chance: false,
            moves: Vec::new(),
            verdicts: Vec::new(),
            priors: Vec::new(),
            values: [0.0; MAX_SEATS],
        };
        let (root, trail, worth) = (tree.root.clone(), tree.trail.clone(), tree.worth);
        let (path, has_two_sides) = (Path::default(), has_two_sides(&root));
        Self { root, evaluator, priors, worth, has_two_sides, trail, path, leaf }
    }

    /// Gives a new tree's root its `moves`, whose order breaks ties.
    pub(super) fn open(&mut self, tree: &mut Tree<G>, moves: &[G::Move]) {
        tree.descend(&mut self.path);
        self.leaf.moves.extend(moves);
        self.visit_leaf();
        tree.expand(&self.path, &self.leaf);
    }

    /// Runs up to `rounds` rounds, and answers whether more would be worth running.
    pub(super) fn grow(
        &mut self,
        shared: &Mutex<Tree<G>>,
        meter: &mut Meter<'_>,
        rounds: u64,
    ) -> bool {
        let mut tree = lock(shared);
        for _ in 0..rounds {
            if !(tree.can_grow() && meter.admit()) {
                return false;
            }
            let is_open = tree.descend(&mut self.path);
            meter.note_line(self.path.moves.len(), &mut tree.statistics);
            if is_open {
                drop(tree);
                self.leaf.moves.clear();
                self.visit_leaf();
                tree = lock(shared);
                tree.expand(&self.path, &self.leaf);
            }
        }
        true
    }

    /// Fills in the leaf at the end of the path. It lists the moves, unless they are given.
    #[inline(never)]
    fn visit_leaf(&mut self) {
        with_cpu_features(
            #[inline(always)]
            || self.replay_and_score(),
        );
    }

    #[inline(always)]
    fn replay_and_score(&mut self) {
        let (mut game, mut repeated) = (self.root.clone(), false);
        for &mv in &self.path.moves {
            game.play(mv);
            repeated = self.trail.push(&game, false);
        }
        let outcome = game.outcome().or(repeated.then(|| game.repetition_outcome()));
        if outcome.is_none() && self.leaf.moves.is_empty() {
            game.moves(&mut self.leaf.moves);
        }
        if self.leaf.moves.is_empty() {
            let outcome = outcome.unwrap_or(Outcome::DRAW);
            self.leaf.values =
                by_seat(game.seats(), |seat| self.worth.of_ending(outcome, &game, seat));
        } else {
            self.score_moves(&mut game);
        }
        self.path.moves.iter().for_each(|_| self.trail.pop::<G>());
    }

    #[inline(always)]
    fn score_moves(&mut self, game: &mut G) {
        let (mover, is_chance) = (game.to_move(), G::HAS_CHANCE && game.is_chance());
        (self.leaf.mover, self.leaf.is_chance) = (mover, is_chance);
        self.leaf.verdicts.clear();
        let mut best = (f32::NEG_INFINITY, self.leaf.moves[0]);
        for place in 0..self.leaf.moves.len() {
            let mv = self.leaf.moves[place];
            let verdict = self.judge(game, mv, mover);
            self.leaf.verdicts.push(verdict);
            if verdict.value > best.0 {
                best = (verdict.value, mv);
            }
        }
        let Leaf { moves, verdicts, priors, .. } = &mut self.leaf;
        priors.clear();
        let value = if is_chance {
            let total: f32 = moves.iter().map(|&roll| game.chance_weight(roll) as f32).sum();
            priors.extend(moves.iter().map(|&roll| game.chance_weight(roll) as f32 / total));
            priors.iter().zip(verdicts).map(|(chance, verdict)| chance * verdict.value).sum()
        } else {
            priors.extend(verdicts.iter().map(|verdict| weight_of(best.0 - verdict.value)));
            self.priors.weigh(game, moves, priors);
            normalise(priors);
            best.0
        };
        self.leaf.values = by_seat(game.seats(), |seat| match self.has_two_sides {
            _ if game.team(seat) == game.team(mover) => value,
            true => -value,
            false => self.value_to_bystander(game, (!is_chance).then_some(best.1), seat),
        });
    }

    /// With three sides or more, what a position is worth to a seat that is not to move in it.
    #[inline(never)]
    fn value_to_bystander(&mut self, game: &mut G, best: Option<G::Move>, seat: Seat) -> f32 {
        match best {
            Some(mv) => self.judge(game, mv, seat).value,
            None => self.worth.of_estimate(self.evaluator.score(game, seat)),
        }
    }

    #[inline(always)]
    fn judge(&mut self, game: &mut G, mv: G::Move, seat: Seat) -> Verdict {
        game.with_move(
            mv,
            #[inline(always)]
            |next| {
                let repeated = self.trail.push(next, false);
                self.trail.pop::<G>();
                let outcome = next.outcome().or(repeated.then(|| next.repetition_outcome()));
                let ending = outcome.map(|outcome| (outcome, 0)).or_else(|| foreseen(next));
                let value = match ending {
                    Some((outcome, _)) => self.worth.of_ending(outcome, next, seat),
                    None => self.worth.of_estimate(self.evaluator.score(next, seat)),
                };
                Verdict { value, ending }
            },
        )
    }
}

/// The ending that the game's own outlook is sure of.
#[inline(always)]
fn foreseen<G: Game>(game: &G) -> Option<(Outcome, u8)> {
    if G::HAS_CHANCE || game.seats() != 2 {
        return None;
    }
    match game.outlook() {
        Outlook::WinsIn(plies) => Some((Outcome::win(game.to_move()), plies)),
        Outlook::LosesIn(plies) => Some((Outcome::win(game.to_move() ^ 1), plies)),
        _ => None,
    }
}

pub(super) fn by_seat(seats: usize, mut value: impl FnMut(Seat) -> f32) -> [f32; MAX_SEATS] {
    std::array::from_fn(|seat| if seat < seats { value(seat) } else { 0.0 })
}

pub(super) fn has_two_sides<G: Game>(game: &G) -> bool {
    let mut rivals =
        (0..game.seats()).map(|seat| game.team(seat)).filter(|&team| team != game.team(0));
    rivals.next().is_some_and(|first| rivals.all(|team| team == first))
}
