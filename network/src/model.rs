//! A network's numbers, apart from the type of its game.
#![allow(missing_docs)]

use std::sync::atomic::{AtomicU64, Ordering::Relaxed};

use bestreply_gametree::Tuning;
use bestreply_gametree::notation::excerpt;

use crate::layout::Layout;

/// The hidden units of a block, which fit in the vector registers.
pub const WIDTH: usize = 64;
/// A network's output is the sum of those of its blocks.
pub const MAX_BLOCKS: usize = 4;

/// The blocks that make `width` hidden units, if a network may have that many.
pub fn blocks_in(width: usize) -> Option<usize> {
    (1..=MAX_BLOCKS).find(|blocks| blocks * WIDTH == width)
}

/// One number for each hidden unit of a block.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[repr(align(64))]
pub struct Row(pub [i16; WIDTH]);

impl Row {
    pub const ZERO: Self = Self([0; WIDTH]);
    /// What stands for 1.0, in the rows of inputs and of heads alike.
    pub const ONE: i16 = 256;
    /// A hidden unit is clipped to this, and squared.
    pub const CEILING: i16 = 255;
}

/// The weights of one output.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Head {
    pub weights: Row,
    pub bias: i32,
}

impl Head {
    /// An output of 1.0 is two to this power: a halved square has 15 bits, and a weight 8.
    pub const FRACTION_BITS: u32 = 23;
    /// With weights within this, no sum of products overflows.
    pub const MAX_WEIGHT: i16 = 900;
    /// Nor with a bias within this.
    pub const MAX_BIAS: i32 = 16 << Self::FRACTION_BITS;
}

/// The outputs for each mover. Two seats share one, since their scores are opposites.
pub fn outputs(seats: usize) -> usize {
    if seats == 2 { 1 } else { seats }
}

#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Block {
    /// By input.
    pub rows: Vec<Row>,
    /// By the seat to move.
    pub biases: Vec<Row>,
    /// By the seat to move, then by how many places after it the scored seat sits.
    pub heads: Vec<Head>,
}

/// What a network is for.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Label {
    pub game: String,
    /// The optional rules, each after a `+`, in alphabetical order.
    pub rules: String,
    pub seats: usize,
}

impl Label {
    /// From a name such as `tablut +edge-escape`.
    pub fn new(name: &str, seats: usize) -> Self {
        let name = name.to_lowercase();
        let (mut rules, game): (Vec<_>, Vec<_>) =
            name.split_whitespace().partition(|word| word.starts_with('+'));
        rules.sort_unstable();
        Self { game: game.join(" "), rules: rules.join(" "), seats }
    }

    /// For a position of a playable game, whose notation ends with its optional rules.
    pub fn of<G: bestreply_gametree::Playable>(game: &G) -> Self {
        let position = game.to_string();
        let is_rule = |word: &&str| {
            let name = word.strip_prefix('+').and_then(|rule| rule.split('=').next());
            G::OPTIONS.iter().any(|(known, _)| known.split('=').next() == name)
        };
        let words: Vec<_> =
            std::iter::once(G::ID).chain(position.split_whitespace().filter(is_rule)).collect();
        Self::new(&words.join(" "), game.seats())
    }
}

impl std::fmt::Display for Label {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let name = format!("{} {}", self.game, self.rules);
        write!(f, "{} with {} seats", excerpt(name.trim()), self.seats)
    }
}

#[derive(Debug)]
pub struct Model {
    /// Tells a thread whether the sums that it keeps are this model's.
    pub(crate) id: u64,
    pub label: Label,
    pub layout: Layout,
    pub blocks: Vec<Block>,
    /// The score of an output of 1.0.
    pub scale: i32,
    pub tuning: Tuning,
    /// A line for people, such as the command that made it.
    pub note: String,
}

impl Model {
    /// With no scale above this, a block's score is within `Score::MAX_ESTIMATE`.
    pub const MAX_SCALE: i32 = 3900;

    pub fn new(
        label: Label,
        layout: Layout,
        blocks: Vec<Block>,
        scale: i32,
        mut tuning: Tuning,
        note: &str,
    ) -> Self {
        static NEXT_ID: AtomicU64 = AtomicU64::new(1);
        tuning.max_pair_sum = (label.seats == 2).then_some(0);
        let note = note.replace(char::is_control, " ");
        Self { id: NEXT_ID.fetch_add(1, Relaxed), label, layout, blocks, scale, tuning, note }
    }
}
