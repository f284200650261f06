//! The search tree, and one round of selection, expansion, playout and backing up.

use std::ops::Range;

use bestreply_gametree::engine::{Meter, Trail};
use bestreply_gametree::{Game, MAX_SEATS, Outcome, Rng, Root, Score, Seat, random_playout};

use crate::MctsOptions;

/// A playout that has not ended by now counts as a draw.
const MAX_PLAYOUT_PLIES: u32 = 2000;
const MAX_TREE_PLIES: usize = 1000;

/// An ending that best play reaches. Only wins and draws are proved, not payoffs.
#[derive(Clone, Copy)]
struct Proof {
    winner: Option<u8>,
    plies: u16,
}

impl Proof {
    fn outcome(self) -> Outcome {
        self.winner.map_or(Outcome::DRAW, |seat| Outcome::win(seat.into()))
    }

    fn score<G: Game>(self, game: &G, seat: Seat) -> Score {
        self.outcome().score(game, seat, u32::from(self.plies) + 1)
    }
}

struct Node<M> {
    mv: M,
    /// The seat that played `mv`, whose results `reward` adds up.
    mover: u8,
    proof: Option<Proof>,
    visits: u32,
    reward: f64,
    children: Range<u32>,
}

pub(crate) struct Tree<'a, G: Game> {
    root: &'a G,
    /// Node 0 is the root, whose `mv` means nothing.
    nodes: Vec<Node<G::Move>>,
    max_nodes: usize,
    exploration: f32,
    proofs: bool,
    rng: Rng,
    trail: Trail,
    path: Vec<usize>,
    scratch: Vec<G::Move>,
}

impl<'a, G: Game> Tree<'a, G> {
    pub(crate) fn new(
        root: Root<'a, G>,
        moves: &[G::Move],
        options: &MctsOptions,
        rng: Rng,
    ) -> Self {
        let bytes = ((options.memory_mib as u64) << 20) / options.threads as u64;
        let wanted = (bytes / size_of::<Node<G::Move>>() as u64).min(u32::MAX.into()) as usize;
        // Reserved pages cost nothing until they are used, and the tree then never moves.
        let mut nodes = Vec::new();
        let max_nodes = if nodes.try_reserve_exact(wanted).is_ok() { wanted } else { 1 << 16 };
        let mut tree = Self {
            root: root.position(),
            nodes,
            max_nodes,
            exploration: options.exploration,
            proofs: options.proofs,
            rng,
            trail: Trail::new(root, true),
            path: Vec::new(),
            scratch: moves.to_vec(),
        };
        tree.nodes.push(Node::new(moves[0], 0));
        tree.add_children(0, root.position().to_move());
        tree
    }

    /// Runs up to `playouts` rounds, and answers whether more would be worth running.
    pub(crate) fn grow(&mut self, meter: &mut Meter<'_>, playouts: u64) -> bool {
        (0..playouts).all(|_| {
            let root = &self.nodes[0];
            let open = root.proof.is_none() && root.visits < u32::MAX && meter.admit();
            if open {
                self.run_round();
            }
            open
        })
    }

    fn run_round(&mut self) {
        let mut game = self.root.clone();
        let mut index = 0;
        self.path.clear();
        self.path.push(0);
        let outcome = loop {
            index = self.select(index, &game);
            self.path.push(index);
            game.play(self.nodes[index].mv);
            let repeated = self.trail.push(&game, false);
            if let Some(proof) = self.nodes[index].proof {
                break proof.outcome();
            }
            if let Some(outcome) = game.outcome().or(repeated.then(|| game.repetition_outcome())) {
                self.prove(outcome);
                break outcome;
            }
            if self.nodes[index].children.is_empty() && !self.expand(index, &game) {
                random_playout(&mut game, MAX_PLAYOUT_PLIES, &mut self.rng, &mut self.scratch);
                break game.outcome().unwrap_or(Outcome::DRAW);
            }
        };
        let mut shares = [0.0; MAX_SEATS];
        (0..game.seats()).for_each(|seat| shares[seat] = outcome.share(&game, seat));
        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.reward += shares[usize::from(node.mover) % MAX_SEATS];
        }
        self.path[1..].iter().for_each(|_| self.trail.pop::<G>());
    }

    /// The child with the best upper confidence bound. Proved losses are never chosen while
    /// another child is left.
    fn select(&self, parent: usize, game: &G) -> usize {
        // The base-2 logarithm's bit pattern: unlike `ln`, it is the same on every machine.
        let log2 =
            (self.nodes[parent].visits.max(1) as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0;
        let urge = self.exploration * (log2 * std::f32::consts::LN_2).sqrt();
        let mut best = (f32::NEG_INFINITY, self.children(parent).start);
        for index in self.children(parent) {
            let child = &self.nodes[index];
            if child.visits == 0 {
                return index;
            }
            if child.proof.is_some_and(|proof| proof.score(game, child.mover.into()).is_loss()) {
                continue;
            }
            let visits = child.visits as f32;
            let bound = child.reward as f32 / visits + urge / visits.sqrt();
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }

    /// Gives a node its children on its second visit, if there is room for them.
    fn expand(&mut self, index: usize, game: &G) -> bool {
        if self.nodes[index].visits == 0 || self.path.len() > MAX_TREE_PLIES {
            return false;
        }
        self.scratch.clear();
        game.moves(&mut self.scratch);
        let fits =
            !self.scratch.is_empty() && self.nodes.len() + self.scratch.len() <= self.max_nodes;
        if fits {
            self.rng.shuffle(&mut self.scratch);
            self.add_children(index, game.to_move());
        }
        fits
    }

    fn add_children(&mut self, index: usize, mover: Seat) {
        let first = self.nodes.len() as u32;
        self.nodes.extend(self.scratch.iter().map(|&mv| Node::new(mv, mover)));
        self.nodes[index].children = first..self.nodes.len() as u32;
    }

    fn children(&self, index: usize) -> Range<usize> {
        let children = &self.nodes[index].children;
        children.start as usize..children.end as usize
    }

    /// Marks the end of the path as final, and each node above it that this decides: one whose
    /// mover has a proved win, or only proved moves.
    fn prove(&mut self, outcome: Outcome) {
        if !self.proofs || (outcome.winner().is_none() && outcome != Outcome::DRAW) {
            return;
        }
        let mut proof = Proof { winner: outcome.winner().map(|seat| seat as u8), plies: 0 };
        for place in (0..self.path.len()).rev() {
            self.nodes[self.path[place]].proof = Some(proof);
            let Some(above) = place.checked_sub(1) else { return };
            let siblings = &self.nodes[self.children(self.path[above])];
            let score = |proof: &Proof| proof.score(self.root, siblings[0].mover.into());
            let proofs = siblings.iter().filter_map(|sibling| sibling.proof);
            let Some(best) = proofs.clone().max_by_key(score) else { return };
            if !score(&best).is_win() && proofs.clone().count() < siblings.len() {
                return;
            }
            // A seat that must lose may still choose who wins, which proves nothing for them.
            let team = |proof: Proof| proof.winner.map(|seat| self.root.team(seat.into()));
            if score(&best).is_loss() && proofs.clone().any(|other| team(other) != team(best)) {
                return;
            }
            proof = Proof { plies: best.plies + 1, ..best };
        }
    }

    /// What is known of each root move, in the order given.
    pub(crate) fn summaries(&self) -> Vec<Summary<G::Move>> {
        let favourite = |&index: &usize| {
            let visited = self.children(index).filter(|&child| self.nodes[child].visits > 0);
            visited.max_by_key(|&child| self.summary(child).preference())
        };
        let summarise = |index: usize| {
            let line = std::iter::successors(favourite(&index), favourite);
            Summary {
                replies: line.map(|node| self.nodes[node].mv).collect(),
                ..self.summary(index)
            }
        };
        self.children(0).map(summarise).collect()
    }

    fn summary(&self, index: usize) -> Summary<G::Move> {
        let Node { mv, mover, proof, visits, reward, .. } = self.nodes[index];
        let proved = proof.map(|proof| proof.score(self.root, mover.into()));
        Summary { mv, replies: Vec::new(), proved, visits: visits.into(), reward }
    }
}

impl<M> Node<M> {
    fn new(mv: M, mover: Seat) -> Self {
        Self { mv, mover: mover as u8, proof: None, visits: 0, reward: 0.0, children: 0..0 }
    }
}

/// A move's results, which may be pooled from several trees.
pub(crate) struct Summary<M> {
    pub(crate) mv: M,
    pub(crate) replies: Vec<M>,
    proved: Option<Score>,
    visits: u64,
    reward: f64,
}

impl<M> Summary<M> {
    pub(crate) fn absorb(&mut self, other: Self) {
        self.proved = self.proved.or(other.proved);
        self.visits += other.visits;
        self.reward += other.reward;
    }

    /// Proved wins come first and proved losses last; the rest go by their visits.
    pub(crate) fn preference(&self) -> (Score, u64) {
        (self.proved.unwrap_or(Score::DRAW), self.visits)
    }

    pub(crate) fn score(&self) -> Score {
        let mean = if self.visits == 0 { 0.5 } else { self.reward / self.visits as f64 };
        self.proved.unwrap_or(Score::estimate((2000.0 * mean - 1000.0).round() as i32))
    }
}
