//! The tree of the moves that one seat sees, shared by all the worlds that it draws.

use bestreply_gametree::engine::Meter;
use bestreply_gametree::{
    Game, Line, MAX_SEATS, Outcome, Rng, Score, SearchError, Seat, Statistics, draw_roll,
};

use crate::{Hidden, View};

/// A playout that has not ended by now counts as a draw.
const MAX_PLIES: usize = 2000;
/// Past this, over all threads, a tree stops growing, and the playouts go on.
const MAX_NODES: usize = 1 << 20;
const VISITS_TO_EXPAND: u32 = 4;
/// Trying each move in turn is worse play than a rule of thumb. So a young node follows
/// `playout_move`, and after this many visits does so only half the time.
const VISITS_TO_TRUST: usize = 50;
const WIN_WORTH: f64 = 1000.0;
/// The root is no one's child, so its index can stand for no node.
const NONE: u32 = 0;

struct Node<M> {
    mv: M,
    /// The seat that played `mv`, whose rewards `reward` adds up.
    mover: u8,
    visits: u32,
    /// How often `mv` was legal when its parent was reached.
    availability: u32,
    reward: f64,
    /// Children form a ring through `next_sibling`, and this is the one last looked up.
    child: u32,
    next_sibling: u32,
}

impl<M> Node<M> {
    fn mean(&self) -> f64 {
        self.reward / f64::from(self.visits.max(1))
    }
}

/// Each thread has one, which must not share a cache line with another's.
#[repr(align(128))]
pub(super) struct Tree<G: Game> {
    observer: Seat,
    /// Node 0 is the root, whose `mv` means nothing. Its children come next.
    nodes: Vec<Node<G::Move>>,
    root_moves: usize,
    max_nodes: usize,
    exploration: f32,
    /// The sum of the squares of the observer's rewards.
    squares: f64,
    /// The largest that their standard deviation has been. The latest would shrink while a move
    /// with a certain result is in favour, and starve the rest.
    spread: f64,
    path: Vec<u32>,
    scratch: Vec<G::Move>,
    pub(super) statistics: Statistics,
}

impl<G: Hidden> Tree<G> {
    pub(super) fn new(observer: Seat, moves: &[G::Move], exploration: f32, threads: usize) -> Self {
        let mut tree = Self {
            observer,
            nodes: Vec::new(),
            root_moves: moves.len(),
            max_nodes: MAX_NODES / threads,
            exploration,
            squares: 0.0,
            spread: 0.0,
            path: Vec::new(),
            scratch: Vec::new(),
            statistics: Statistics::default(),
        };
        tree.push(moves[0], observer);
        moves.iter().for_each(|&mv| _ = tree.add_child(0, mv, observer));
        tree
    }

    pub(super) fn playouts(&self) -> u32 {
        self.nodes[0].visits
    }

    /// A forced move gets one playout, for its score.
    pub(super) fn can_grow(&self) -> bool {
        self.playouts() < if self.root_moves == 1 { 1 } else { u32::MAX }
    }

    /// Plays out worlds of `view` for as long as the meter allows.
    pub(super) fn grow(
        &mut self,
        view: &impl View<World = G>,
        meter: &mut Meter<'_>,
        rng: &mut Rng,
    ) -> Result<(), SearchError> {
        while self.can_grow() && meter.admit() {
            self.play_out(view.draw(rng), rng)?;
            meter.note_line(self.path.len() - 1, &mut self.statistics);
        }
        Ok(())
    }

    /// Plays one world to its end, down the tree and then beyond it, and learns from the result.
    fn play_out(&mut self, mut world: G, rng: &mut Rng) -> Result<(), SearchError> {
        let mut node = Some(self.select_at_root(&world)?);
        self.path.clear();
        self.path.push(0);
        self.path.extend(node);
        world.play(self.nodes[self.path[1] as usize].mv);
        for _ in 0..MAX_PLIES {
            if world.outcome().is_some() {
                break;
            }
            node = node.filter(|&node| self.nodes[node as usize].visits >= VISITS_TO_EXPAND);
            let mv = match node {
                Some(parent) => self.descend(parent, &world, rng).map(|(mv, reached)| {
                    self.path.extend(reached.filter(|&reached| reached != parent));
                    node = reached;
                    mv
                }),
                None => self.quick_move(&world, rng),
            };
            world.play(mv.ok_or(SearchError::NoMoves)?);
        }
        self.back_up(&world, world.outcome().unwrap_or(Outcome::DRAW));
        Ok(())
    }

    fn quick_move(&mut self, world: &G, rng: &mut Rng) -> Option<G::Move> {
        let roll = draw_roll(world, rng, &mut self.scratch);
        roll.or_else(|| world.playout_move(rng, &mut self.scratch))
    }

    fn select_at_root(&mut self, world: &G) -> Result<u32, SearchError> {
        let choices = 1..=self.root_moves as u32;
        let urge = self.urge();
        let mut best = (f32::NEG_INFINITY, 1);
        for index in choices {
            let bound = self.offer(index, urge);
            if bound > best.0 {
                best = (bound, index);
            }
        }
        self.scratch.clear();
        if world.outcome().is_none() && world.to_move() == self.observer {
            world.moves(&mut self.scratch);
        }
        let chosen = &self.nodes[best.1 as usize].mv;
        if self.scratch.len() == self.root_moves && self.scratch.contains(chosen) {
            return Ok(best.1);
        }
        Err(SearchError::Failed(
            "the view drew worlds in which the seat to move has different moves".into(),
        ))
    }

    /// The next move, and the node that it leads to. A move that the observer does not see leaves
    /// it at `parent`, so that its later choices cannot depend on that move.
    fn descend(&mut self, parent: u32, world: &G, rng: &mut Rng) -> Option<(G::Move, Option<u32>)> {
        let (mover, observer) = (world.to_move(), self.observer);
        let is_roll = G::HAS_CHANCE && world.is_chance();
        let is_seen = |mv| (mover == observer && !is_roll) || world.is_seen(mv, observer);
        let quick = self.quick_move(world, rng)?;
        self.scratch.clear();
        world.moves(&mut self.scratch);
        let has_room = self.nodes.len() + self.scratch.len() <= self.max_nodes;
        if is_roll || !self.scratch.iter().all(|&mv| is_seen(mv)) {
            let reached = match is_seen(quick) {
                true => self.child(parent, quick, mover, has_room),
                false => Some(parent),
            };
            return Some((quick, reached));
        }
        let (urge, visits) = (self.urge(), self.nodes[parent as usize].visits as usize);
        let is_trusted = rng.below(visits + VISITS_TO_TRUST) < visits;
        let mut best = (f32::NEG_INFINITY, quick, None);
        for place in 0..self.scratch.len() {
            let mv = self.scratch[place];
            let Some(child) = self.child(parent, mv, mover, has_room) else { continue };
            let bound = self.offer(child, urge);
            let is_chosen = if is_trusted { bound > best.0 } else { mv == quick };
            if is_chosen {
                best = (bound, mv, Some(child));
            }
        }
        Some((best.1, best.2))
    }

    /// The weight of exploration, in the unit of the rewards.
    fn urge(&self) -> f32 {
        // Until the rewards differ, any weight above zero takes the moves in turn.
        self.exploration * self.spread.max(1e-3) as f32
    }

    /// Counts a node's move as available, and returns its upper confidence bound.
    fn offer(&mut self, index: u32, urge: f32) -> f32 {
        let node = &mut self.nodes[index as usize];
        node.availability = node.availability.saturating_add(1);
        if node.visits == 0 {
            return f32::INFINITY;
        }
        // The base-2 logarithm's bit pattern: unlike `ln`, it is the same on every machine.
        let log2 = (node.availability as f32).to_bits() as f32 / (1 << 23) as f32 - 127.0;
        node.mean() as f32 + urge * (log2 * std::f32::consts::LN_2 / node.visits as f32).sqrt()
    }

    /// Moves come in much the same order in every world, so the next in the ring is often it.
    fn child(&mut self, parent: u32, mv: G::Move, mover: Seat, has_room: bool) -> Option<u32> {
        let is_it = |node: &Node<G::Move>| node.mv == mv && usize::from(node.mover) == mover;
        let found = self.children(parent).find(|&index| is_it(&self.nodes[index as usize]));
        let child = found.or_else(|| has_room.then(|| self.add_child(parent, mv, mover)))?;
        self.nodes[parent as usize].child = child;
        Some(child)
    }

    fn children(&self, parent: u32) -> impl Iterator<Item = u32> {
        let last = self.nodes[parent as usize].child;
        let next = |index: u32| self.nodes[index as usize].next_sibling;
        let first = (last != NONE).then(|| next(last));
        std::iter::successors(first, move |&index| (index != last).then(|| next(index)))
    }

    fn add_child(&mut self, parent: u32, mv: G::Move, mover: Seat) -> u32 {
        let index = self.push(mv, mover);
        let last = std::mem::replace(&mut self.nodes[parent as usize].child, index);
        self.statistics.tree_nodes += 1;
        self.statistics.tree_parents += u64::from(last == NONE);
        if last != NONE {
            let next = std::mem::replace(&mut self.nodes[last as usize].next_sibling, index);
            self.nodes[index as usize].next_sibling = next;
        }
        index
    }

    fn push(&mut self, mv: G::Move, mover: Seat) -> u32 {
        let index = self.nodes.len() as u32;
        self.nodes.push(Node {
            mv,
            mover: mover as u8,
            visits: 0,
            availability: 0,
            reward: 0.0,
            child: NONE,
            next_sibling: index,
        });
        index
    }

    fn back_up(&mut self, world: &G, outcome: Outcome) {
        let mut rewards = [0.0; MAX_SEATS];
        for (seat, reward) in rewards.iter_mut().enumerate().take(world.seats()) {
            *reward = if outcome.winner().is_some() || outcome == Outcome::DRAW {
                (2.0 * outcome.share(world, seat) - 1.0) * WIN_WORTH
            } else {
                outcome.score(world, seat, 0).value().into()
            };
        }
        self.squares += rewards[self.observer] * rewards[self.observer];
        for &index in &self.path {
            let node = &mut self.nodes[index as usize];
            node.visits += 1;
            node.reward += rewards[usize::from(node.mover) % MAX_SEATS];
        }
        let root = &self.nodes[0];
        let variance = self.squares / f64::from(root.visits) - root.mean() * root.mean();
        self.spread = self.spread.max(variance.max(0.0).sqrt());
    }

    /// Adds the results of the root moves in another thread's tree.
    pub(super) fn absorb(&mut self, other: &Self) {
        for (own, theirs) in self.nodes[..=self.root_moves].iter_mut().zip(&other.nodes) {
            if let Some(visits) = own.visits.checked_add(theirs.visits) {
                (own.visits, own.reward) = (visits, own.reward + theirs.reward);
            }
        }
        self.spread = self.spread.max(other.spread);
        self.statistics.tree_nodes += other.statistics.tree_nodes;
        self.statistics.tree_parents += other.statistics.tree_parents;
    }

    /// Every root move, best first by a cautious estimate of its mean.
    pub(super) fn lines(&self) -> Vec<Line<G::Move>> {
        let node = |index: u32| &self.nodes[index as usize];
        let cautious = |index: u32| match node(index).visits {
            0 => f64::NEG_INFINITY,
            visits => node(index).mean() - self.spread / f64::from(visits).sqrt(),
        };
        let best_first = |&a: &u32, &b: &u32| cautious(b).total_cmp(&cautious(a));
        let favourite = |&parent: &u32| {
            self.children(parent).filter(|&child| node(child).visits > 0).min_by(best_first)
        };
        let line = |index: u32| {
            let replies = std::iter::successors(favourite(&index), favourite);
            let score = Score::estimate(node(index).mean().round() as i32);
            Line::new(node(index).mv, score, replies.map(|reply| node(reply).mv))
        };
        let mut choices: Vec<u32> = (1..=self.root_moves as u32).collect();
        choices.sort_by(best_first);
        choices.into_iter().map(line).collect()
    }
}
