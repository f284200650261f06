//! The shared tree: selecting a leaf, and backing up what was found there.

use std::ops::Range;

use bestreply_gametree::engine::Trail;
use bestreply_gametree::{Branch, Game, Line, MAX_SEATS, Root, Score, Statistics};

use super::explorer::{Leaf, by_seat, has_two_sides};
use super::worth::Worth;
use crate::MctsOptions;
use crate::export::{self, Child};
use crate::proof::{Endings, Proof};

const MAX_TREE_PLIES: usize = 1000;
/// A visit counts as this until its result is in, which sends other threads elsewhere.
const VIRTUAL_LOSS: f64 = -1.0;

#[derive(Clone)]
pub(super) struct Node<M> {
    pub(super) mv: M,
    /// The seat that played or rolled `mv`, for which `value` and `total` are counted.
    mover: u8,
    is_roll: bool,
    proof: Option<Proof>,
    pub(super) visits: u32,
    /// For a roll, its chance.
    prior: f32,
    /// With two sides, the minimax of the evaluations below it. With more, its own evaluation.
    value: f32,
    /// The sum of its own evaluation and those that its visits found.
    total: f64,
    pub(super) children: Range<u32>,
}

/// The way from the root to a leaf.
pub(super) struct Path<M> {
    nodes: Vec<usize>,
    pub(super) moves: Vec<M>,
    /// Where a proved move was the best: the place of its parent in `nodes`, and the proof. The
    /// path goes on by an open move, but the nodes above count the proved one.
    detours: Vec<(usize, Proof)>,
    generation: u64,
}

impl<M> Default for Path<M> {
    fn default() -> Self {
        Self { nodes: Vec::new(), moves: Vec::new(), detours: Vec::new(), generation: 0 }
    }
}

pub(super) struct Tree<G: Game> {
    pub(super) root: G,
    /// The root's history, as far as the rule on repetition cares.
    pub(super) trail: Trail,
    /// Node 0 is the root, whose `mv` means nothing. Children come after their parent.
    pub(super) nodes: Vec<Node<G::Move>>,
    pub(super) max_nodes: usize,
    /// Whether it drops branches when it is full. If not, it stops growing.
    pub(super) prunes: bool,
    pub(super) statistics: Statistics,
    /// It changes whenever nodes move, which voids the paths that threads hold.
    pub(super) generation: u64,
    pub(super) worth: Worth,
    exploration: f32,
    minimax_weight: f32,
    proofs: bool,
    endings: Endings,
}

impl<G: Game> Tree<G> {
    /// A tree of just the root. It takes over the memory of the `last` one.
    pub(super) fn new(
        root: Root<'_, G>,
        any_move: G::Move,
        worth: Worth,
        options: &MctsOptions,
        last: Option<Self>,
    ) -> Self {
        // Pruning needs a further word for each node.
        let node_bytes = (size_of::<Node<G::Move>>() + size_of::<u32>()) as u64;
        let wanted = (((options.memory_mib as u64) << 20) / node_bytes).min(1 << 31) as usize;
        let mut nodes = last.map(|tree| tree.nodes).unwrap_or_default();
        nodes.clear();
        let max_nodes = if nodes.try_reserve_exact(wanted).is_ok() { wanted } else { 1 << 16 };
        let (trail, root) = (Trail::new(root, true), root.position().clone());
        nodes.push(Node::new(any_move, root.to_move()));
        Self {
            minimax_weight: if has_two_sides(&root) { options.minimax_weight } else { 0.0 },
            root,
            trail,
            nodes,
            max_nodes,
            prunes: true,
            statistics: Statistics::default(),
            generation: 0,
            worth,
            exploration: options.exploration,
            proofs: options.proofs,
            endings: Endings::default(),
        }
    }

    pub(super) fn can_grow(&self) -> bool {
        self.nodes[0].proof.is_none() && self.nodes[0].visits < u32::MAX - 1
    }

    /// Selects a path, and answers whether its leaf needs [`expand`](Self::expand). A proved one
    /// does not.
    pub(super) fn descend(&mut self, path: &mut Path<G::Move>) -> bool {
        path.nodes.clear();
        path.moves.clear();
        path.detours.clear();
        path.generation = self.generation;
        let mut index = 0;
        loop {
            path.nodes.push(index);
            let node = &mut self.nodes[index];
            (node.visits, node.total) = (node.visits + 1, node.total + VIRTUAL_LOSS);
            if let Some(proof) = node.proof {
                self.back_up(path, self.values_of(proof));
                return false;
            }
            if node.children.is_empty() {
                return true;
            }
            let first = node.children.start as usize;
            index = if G::HAS_CHANCE && self.nodes[first].is_roll {
                self.next_roll(index)
            } else {
                let (child, better) = self.select(index);
                path.detours.extend(better.map(|proof| (path.nodes.len() - 1, proof)));
                child
            };
            path.moves.push(self.nodes[index].mv);
        }
    }

    /// The open move with the best upper bound, and any proved move that is better still.
    fn select(&self, parent: usize) -> (usize, Option<Proof>) {
        let urge = self.exploration * (self.nodes[parent].visits as f32).sqrt();
        let [mut open, mut proved] = [(f32::NEG_INFINITY, None); 2];
        for (index, child) in self.children(parent).zip(&self.nodes[self.children(parent)]) {
            let (best, bound) = match child.proof {
                Some(_) => (&mut proved, child.value),
                None => {
                    let bonus = urge * child.prior / (child.visits as f32 + 1.0);
                    (&mut open, self.quality(child) + bonus)
                }
            };
            if bound > best.0 {
                *best = (bound, Some(index));
            }
        }
        let better =
            proved.1.filter(|_| proved.0 > open.0).and_then(|index| self.nodes[index].proof);
        (open.1.or(proved.1).unwrap_or(self.children(parent).start), better)
    }

    /// The roll that is furthest behind its share of the visits.
    fn next_roll(&self, parent: usize) -> usize {
        let claim =
            |&index: &usize| self.nodes[index].prior / (self.nodes[index].visits as f32 + 0.5);
        let behind = self.children(parent).max_by(|a, b| claim(a).total_cmp(&claim(b)));
        behind.unwrap_or(self.children(parent).start)
    }

    #[inline]
    fn quality(&self, node: &Node<G::Move>) -> f32 {
        let mean = node.total as f32 / (node.visits as f32 + 1.0);
        if node.proof.is_some() {
            node.value
        } else {
            mean + self.minimax_weight * (node.value - mean)
        }
    }

    /// Gives the end of `path` the moves of `leaf`, and backs up its values.
    pub(super) fn expand(&mut self, path: &Path<G::Move>, leaf: &Leaf<G::Move>) {
        let Some(&index) = path.nodes.last().filter(|_| path.generation == self.generation) else {
            return;
        };
        let fits = index == 0 || self.nodes.len() + leaf.moves.len() <= self.max_nodes;
        // Another thread may have been first.
        if fits && self.nodes[index].children.is_empty() && path.nodes.len() <= MAX_TREE_PLIES {
            self.add_children(index, leaf);
            self.revise(path);
        }
        self.back_up(path, leaf.values);
        if !fits && self.prunes {
            self.make_room();
        }
    }

    fn add_children(&mut self, index: usize, leaf: &Leaf<G::Move>) {
        let first = self.nodes.len() as u32;
        for ((&mv, verdict), &prior) in leaf.moves.iter().zip(&leaf.verdicts).zip(&leaf.priors) {
            let ending = verdict.ending.filter(|_| self.proofs);
            let proof = ending.and_then(|(outcome, plies)| {
                Some(self.endings.proof_of(outcome)?.plies_back(plies.into()))
            });
            let (is_roll, value, total) = (leaf.is_chance, verdict.value, verdict.value.into());
            self.nodes.push(Node {
                is_roll,
                proof,
                prior,
                value,
                total,
                ..Node::new(mv, leaf.mover)
            });
        }
        self.nodes[index].children = first..self.nodes.len() as u32;
        self.statistics.tree_nodes += leaf.moves.len() as u64;
        self.statistics.tree_parents += u64::from(!leaf.moves.is_empty());
    }

    /// Brings proofs and minimax values up to date, from the end of `path` for as long as they change.
    fn revise(&mut self, path: &Path<G::Move>) {
        let mut may_prove = true;
        for &index in path.nodes.iter().rev() {
            let (node, children) = (&self.nodes[index], &self.nodes[self.children(index)]);
            let Some(first) = children.first() else { return };
            let (seat, mover) = (usize::from(node.mover), usize::from(first.mover));
            let proofs = children.iter().map(|child| child.proof);
            let proof = match first.is_roll {
                _ if node.proof.is_some() => return,
                _ if !may_prove => None,
                true => self.endings.proof_by_chance(&self.root, proofs),
                false => self.endings.proof_by_choice(&self.root, mover, proofs, index == 0),
            };
            let value = match proof {
                Some(proof) => self.worth.of_ending(self.endings.outcome(proof), &self.root, seat),
                None if self.minimax_weight == 0.0 => return,
                None if self.root.team(seat) == self.root.team(mover) => minimax(children),
                None => -minimax(children),
            };
            may_prove = proof.is_some();
            if !may_prove && value == node.value {
                return;
            }
            (self.nodes[index].proof, self.nodes[index].value) = (proof, value);
        }
    }

    fn back_up(&mut self, path: &Path<G::Move>, mut values: [f32; MAX_SEATS]) {
        let mut detours = path.detours.iter().rev().peekable();
        for (place, &index) in path.nodes.iter().enumerate().rev() {
            if let Some(&(_, proof)) = detours.next_if(|detour| detour.0 == place) {
                values = self.values_of(proof);
            }
            let node = &mut self.nodes[index];
            node.total += f64::from(values[usize::from(node.mover) % MAX_SEATS]) - VIRTUAL_LOSS;
        }
    }

    fn values_of(&self, proof: Proof) -> [f32; MAX_SEATS] {
        let outcome = self.endings.outcome(proof);
        by_seat(self.root.seats(), |seat| self.worth.of_ending(outcome, &self.root, seat))
    }

    pub(super) fn children(&self, index: usize) -> Range<usize> {
        let children = &self.nodes[index].children;
        children.start as usize..children.end as usize
    }

    fn proved(&self, node: &Node<G::Move>) -> Option<Score> {
        node.proof.map(|proof| self.endings.score(&self.root, proof, node.mover.into()))
    }

    fn score(&self, node: &Node<G::Move>) -> Score {
        self.proved(node).unwrap_or(self.worth.to_score(self.quality(node)))
    }

    /// A node's children, best first. Open ones go by their visits, and proved ones by how their
    /// value compares with that of the first of those.
    fn ranked(&self, parent: usize) -> Vec<usize> {
        let node = |index: usize| &self.nodes[index];
        let mut children: Vec<usize> = self.children(parent).collect();
        children.sort_by(|&a, &b| {
            let by_quality = self.quality(node(b)).total_cmp(&self.quality(node(a)));
            node(b).visits.cmp(&node(a).visits).then(by_quality)
        });
        let leader = children.iter().map(|&index| node(index)).find(|node| node.proof.is_none());
        let bar = leader.map_or(Score::DRAW, |leader| self.worth.to_score(self.quality(leader)));
        children.sort_by_cached_key(|&index| {
            std::cmp::Reverse(self.proved(node(index)).unwrap_or(bar))
        });
        children
    }

    /// The best `count` root moves.
    pub(super) fn lines(&self, count: usize) -> Vec<Line<G::Move>> {
        let favourite = |&index: &usize| self.ranked(index).first().copied();
        let line = |index: usize| {
            let node = &self.nodes[index];
            let replies = std::iter::successors(favourite(&index), favourite);
            Line::new(node.mv, self.score(node), replies.map(|reply| self.nodes[reply].mv))
        };
        self.ranked(0).into_iter().take(count).map(line).collect()
    }

    /// The moves in the first `plies`. One that has had no visit has its evaluation.
    pub(super) fn top(&self, plies: usize) -> Vec<Branch<G::Move>> {
        let child = |index: usize| {
            let node = &self.nodes[index];
            let (score, is_proved) = (self.score(node), node.proof.is_some());
            Child { mv: node.mv, score, is_proved, visits: node.visits.into(), node: index }
        };
        let children = |&parent: &usize| self.ranked(parent).into_iter().map(child).collect();
        export::branches(&self.root, &0, self.root.team(self.root.to_move()), plies, &children)
    }
}

/// The value of a position to the seat that moves or rolls in it.
fn minimax<M>(children: &[Node<M>]) -> f32 {
    if children[0].is_roll {
        children.iter().map(|roll| roll.prior * roll.value).sum()
    } else {
        children.iter().fold(f32::NEG_INFINITY, |best, child| best.max(child.value))
    }
}

impl<M> Node<M> {
    fn new(mv: M, mover: usize) -> Self {
        let (mover, is_roll, proof, children) = (mover as u8, false, None, 0..0);
        Self { mv, mover, is_roll, proof, visits: 0, prior: 1.0, value: 0.0, total: 0.0, children }
    }
}
