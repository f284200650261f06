//! The search tree, and one round of selection, expansion, playout and backing up.

use std::ops::Range;

use bestreply_gametree::engine::{Meter, Trail};
use bestreply_gametree::{
    Branch, Game, MAX_SEATS, Outcome, Rng, Root, Score, Seat, Statistics, random_playout,
};

use crate::MctsOptions;
use crate::export;
use crate::proof::{Endings, Proof};
use crate::scale::{PointRange, Scale, has_payoffs, shares_as_points};
use crate::summary::Summary;

/// A playout that has not ended by now counts as a draw.
const MAX_PLAYOUT_PLIES: u32 = 2000;
const MAX_TREE_PLIES: usize = 1000;

struct Node<M> {
    mv: M,
    /// The seat that played `mv`, whose results `reward` adds up on the tree's [`Scale`].
    mover: u8,
    is_roll: bool,
    proof: Option<Proof>,
    visits: u32,
    reward: f64,
    children: Range<u32>,
}

/// Each thread has one, which must not share a cache line with another's.
#[repr(align(128))]
pub(crate) struct Tree<G: Game> {
    root: G,
    /// Node 0 is the root, whose `mv` means nothing.
    nodes: Vec<Node<G::Move>>,
    max_nodes: usize,
    exploration: f32,
    proofs: bool,
    /// How many of the root's moves need a score.
    lines: usize,
    endings: Endings,
    scale: Scale,
    rng: Rng,
    trail: Trail,
    path: Vec<usize>,
    scratch: Vec<G::Move>,
    pub(crate) statistics: Statistics,
}

impl<G: Game> Tree<G> {
    pub(crate) fn new(
        root: Root<'_, G>,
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
            root: root.position().clone(),
            nodes,
            max_nodes,
            exploration: options.exploration,
            proofs: options.proofs,
            lines: options.lines,
            endings: Endings::default(),
            scale: Scale::Shares,
            rng,
            trail: Trail::new(root, true),
            path: Vec::new(),
            scratch: moves.to_vec(),
            statistics: Statistics::default(),
        };
        tree.nodes.push(Node::new(moves[0], 0));
        tree.add_children(0, root.position());
        tree
    }

    pub(crate) fn can_grow(&self) -> bool {
        self.nodes[0].proof.is_none() && self.nodes[0].visits < u32::MAX
    }

    /// Runs up to `playouts` rounds, and answers whether more would be worth running.
    pub(crate) fn grow(&mut self, meter: &mut Meter<'_>, playouts: u64) -> bool {
        (0..playouts).all(|_| {
            let open = self.can_grow() && meter.admit();
            if open {
                self.run_round();
                meter.note_line(self.path.len() - 1, &mut self.statistics);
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
            let is_chance = G::HAS_CHANCE && game.is_chance();
            index = if is_chance { self.next_roll(index, &game) } else { self.select(index) };
            self.path.push(index);
            game.play(self.nodes[index].mv);
            let repeated = self.trail.push(&game, false);
            if let Some(proof) = self.nodes[index].proof {
                break self.endings.outcome(proof);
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
        if matches!(self.scale, Scale::Shares) && has_payoffs(outcome) {
            let range = PointRange::reaching(&game, outcome);
            let win_worth = range.win_worth();
            self.scale = Scale::Points(range);
            for node in &mut self.nodes {
                node.reward = shares_as_points(node.reward, node.visits.into(), win_worth);
            }
        }
        let rewards = self.scale.rewards(&game, outcome);
        for &index in &self.path {
            let node = &mut self.nodes[index];
            node.visits += 1;
            node.reward += rewards[usize::from(node.mover) % MAX_SEATS];
        }
        self.path[1..].iter().for_each(|_| self.trail.pop::<G>());
    }

    /// The child with the best upper confidence bound. Proved losses, and the root's proved wins,
    /// are never chosen while another child is left.
    fn select(&self, parent: usize) -> usize {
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
            let (mover, visits) = (usize::from(child.mover), child.visits as f32);
            let proved = child.proof.map(|proof| self.score(proof, mover));
            let mean = match (&self.scale, proved) {
                (_, Some(score)) if score.is_loss() || (parent == 0 && score.is_win()) => continue,
                (Scale::Shares, _) => child.reward as f32 / visits,
                // The root compares its moves by value, so a proved one needs no more visits.
                (Scale::Points(_), Some(_)) if parent == 0 => continue,
                (Scale::Points(range), Some(score)) => range.fraction(mover, range.worth(score)),
                (Scale::Points(range), None) => {
                    range.fraction(mover, child.reward / f64::from(child.visits))
                }
            };
            let bound = mean + urge / visits.sqrt();
            if bound > best.0 {
                best = (bound, index);
            }
        }
        best.1
    }

    /// The roll that is furthest behind its share of the visits. That has the mean of rolling at
    /// random, with less noise.
    fn next_roll(&self, parent: usize, game: &G) -> usize {
        let claim = |&index: &usize| {
            let roll = &self.nodes[index];
            f64::from(game.chance_weight(roll.mv)) / (f64::from(roll.visits) + 0.5)
        };
        let behind = self.children(parent).max_by(|a, b| claim(a).total_cmp(&claim(b)));
        behind.unwrap_or(self.children(parent).start)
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
            self.add_children(index, game);
        }
        fits
    }

    fn add_children(&mut self, index: usize, game: &G) {
        let (mover, is_roll) = (game.to_move(), G::HAS_CHANCE && game.is_chance());
        let first = self.nodes.len() as u32;
        self.nodes.extend(self.scratch.iter().map(|&mv| Node { is_roll, ..Node::new(mv, mover) }));
        self.nodes[index].children = first..self.nodes.len() as u32;
        self.statistics.tree_nodes += self.scratch.len() as u64;
        self.statistics.tree_parents += 1;
    }

    fn children(&self, index: usize) -> Range<usize> {
        let children = &self.nodes[index].children;
        children.start as usize..children.end as usize
    }

    /// Marks the end of the path as final, and each node above it that this decides: one whose
    /// mover has a proved win, or only proved moves.
    fn prove(&mut self, outcome: Outcome) {
        let mut proof = if self.proofs { self.endings.proof_of(outcome) } else { None };
        for place in (0..self.path.len()).rev() {
            let Some(found) = proof else { return };
            self.nodes[self.path[place]].proof = Some(found);
            proof = place.checked_sub(1).and_then(|above| self.proof_by_children(self.path[above]));
        }
    }

    fn proof_by_children(&self, index: usize) -> Option<Proof> {
        let children = &self.nodes[self.children(index)];
        let proofs = children.iter().map(|child| child.proof);
        if children[0].is_roll {
            return self.endings.proof_by_chance(&self.root, proofs);
        }
        let mover = children[0].mover.into();
        let wins = proofs.clone().flatten().filter(|&proof| self.score(proof, mover).is_win());
        if index == 0 && proofs.clone().any(|proof| proof.is_none()) && wins.count() < self.lines {
            return None;
        }
        self.endings.proof_by_choice(&self.root, mover, proofs, index == 0)
    }

    fn score(&self, proof: Proof, seat: Seat) -> Score {
        self.endings.score(&self.root, proof, seat)
    }

    /// What is known of each root move, in the order given.
    pub(crate) fn summaries(&self) -> Vec<Summary<G::Move>> {
        let favourite = |&index: &usize| {
            let visited = self.children(index).filter(|&child| self.nodes[child].visits > 0);
            if visited.clone().any(|child| self.nodes[child].is_roll) {
                return visited.max_by_key(|&child| self.nodes[child].visits);
            }
            let open = Summary::open_score(visited.clone().map(|child| self.summary(child)));
            visited.max_by_key(|&child| self.summary(child).preference(open))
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

    /// The visited moves in the first `plies` of several trees of one position, pooled.
    pub(crate) fn top(trees: &[&Self], plies: usize) -> Vec<Branch<G::Move>> {
        // A node of the pooled tree is a list: each tree that has it, by number, and its index there.
        let children = |parents: &Vec<(usize, usize)>| {
            let mut pooled: Vec<(Summary<G::Move>, Vec<_>)> = Vec::new();
            for &(number, parent) in parents {
                let tree = trees[number];
                for index in tree.children(parent).filter(|&index| tree.nodes[index].visits > 0) {
                    let summary = tree.summary(index);
                    match pooled.iter_mut().find(|(sum, _)| sum.mv == summary.mv) {
                        Some((sum, nodes)) => {
                            sum.absorb(summary);
                            nodes.push((number, index));
                        }
                        None => pooled.push((summary, vec![(number, index)])),
                    }
                }
            }
            pooled.into_iter().map(|(sum, node)| sum.into_child(node)).collect()
        };
        let (root, roots) = (&trees[0].root, (0..trees.len()).map(|number| (number, 0)).collect());
        export::branches(root, &roots, root.team(root.to_move()), plies, &children)
    }

    fn summary(&self, index: usize) -> Summary<G::Move> {
        let Node { mv, mover, proof, visits, reward, .. } = self.nodes[index];
        let proved = proof.map(|proof| self.score(proof, mover.into()));
        Summary {
            mv,
            replies: Vec::new(),
            proved,
            visits: visits.into(),
            reward,
            win_worth: self.scale.win_worth(),
        }
    }
}

impl<M> Node<M> {
    fn new(mv: M, mover: Seat) -> Self {
        Self {
            mv,
            mover: mover as u8,
            is_roll: false,
            proof: None,
            visits: 0,
            reward: 0.0,
            children: 0..0,
        }
    }
}
