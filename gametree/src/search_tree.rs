//! The top of a searched tree, and its export.

use std::fmt::Display;

use crate::Score;

/// The moves that a search tried near the root, in the last depth that it finished.
///
/// Ask for one with `tree` in the engine's options. Alpha-beta leaves out the moves of the last
/// layer and the captures beyond, which are scored in bulk, and a move that it searched again
/// shows its last search. Monte-Carlo search gives its tree as it stood at the end.
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::with_options(Classic, Options::default().tree(2))?;
/// let report = engine.search(&ConnectFour::default(), Limits::depth(4))?;
/// let tree = report.tree.expect("it was asked for");
/// assert_eq!(tree.branches.len(), 7);
/// assert!(tree.to_graphviz().starts_with("digraph"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct SearchTree<M> {
    /// The depth of the search.
    pub depth: u32,
    /// The root's moves, in the order searched; in Monte-Carlo search, the most visited first.
    pub branches: Vec<Branch<M>>,
}

/// A move or a roll in a [`SearchTree`].
///
/// ```
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::with_options(Classic, Options::default().tree(2))?;
/// let report = engine.search(&ConnectFour::default(), Limits::depth(4))?;
/// let first = &report.tree.expect("it was asked for").branches[0];
/// assert!(first.ours && first.branches.iter().all(|reply| !reply.ours));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Eq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Branch<M> {
    /// The move.
    pub mv: M,
    /// Whether the team of the seat at the root plays it.
    pub ours: bool,
    /// For a roll, its [`chance_weight`](crate::Game::chance_weight).
    pub weight: Option<u32>,
    /// Its value to the seat at the root; in Monte-Carlo search, to the seat that plays it.
    pub score: Score,
    /// Whether the search found that value, or only a bound on it.
    pub bound: ScoreBound,
    /// The positions visited for it, in all of its searches; in Monte-Carlo search, its visits.
    pub nodes: u64,
    /// The moves tried after it, in order. They end at a refutation, and there are none if the
    /// table or a pruning rule settled the position.
    pub branches: Vec<Branch<M>>,
}

/// How the score of a [`Branch`] relates to the true one.
///
/// Alpha-beta stops looking at a move once it is shown to be no better than another, so most moves
/// get only a bound.
///
/// ```
/// use bestreply::ScoreBound;
/// use bestreply::prelude::*;
/// use bestreply_connect_four::{Classic, ConnectFour};
///
/// let mut engine = AlphaBeta::with_options(Classic, Options::default().tree(1))?;
/// let report = engine.search(&ConnectFour::default(), Limits::depth(4))?;
/// for branch in report.tree.expect("it was asked for").branches {
///     assert!(branch.mv != report.best_move || branch.bound == ScoreBound::Exact);
/// }
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "lowercase")
)]
pub enum ScoreBound {
    /// The true score is at least this.
    Lower,
    /// This is the true score.
    Exact,
    /// The true score is at most this.
    Upper,
    /// It is a Monte-Carlo mean, and the true score may lie on either side.
    Mean,
}

impl<M> Branch<M> {
    #[doc(hidden)]
    pub fn new(mv: M, ours: bool, score: Score, bound: ScoreBound, nodes: u64) -> Self {
        Self { mv, ours, weight: None, score, bound, nodes, branches: Vec::new() }
    }

    fn map<T>(&self, convert: &impl Fn(&M) -> T) -> Branch<T> {
        let Self { ours, weight, score, bound, nodes, .. } = *self;
        let branches = self.branches.iter().map(|branch| branch.map(convert)).collect();
        Branch { mv: convert(&self.mv), ours, weight, score, bound, nodes, branches }
    }
}

impl<M> SearchTree<M> {
    #[doc(hidden)]
    pub fn new(depth: u32, branches: Vec<Branch<M>>) -> Self {
        Self { depth, branches }
    }

    /// The same tree with every move converted, for instance to text.
    pub fn map<T>(&self, convert: impl Fn(&M) -> T) -> SearchTree<T> {
        let branches = self.branches.iter().map(|branch| branch.map(&convert)).collect();
        SearchTree { depth: self.depth, branches }
    }
}

impl<M: Display> SearchTree<M> {
    /// The tree as a JSON object with `format`, `version`, `depth` and `branches`. Each branch has
    /// `move`, `ours`, `score`, `bound` (`lower`, `exact`, `upper` or `mean`), `nodes` and
    /// `branches`, and a roll has `weight`.
    pub fn to_json(&self) -> String {
        let (depth, branches) = (self.depth, json_list(&self.branches));
        format!(r#"{{"format":"search-tree","version":1,"depth":{depth},"branches":{branches}}}"#)
    }

    /// The tree in Graphviz's language, to draw with `dot -Tsvg`. Our moves are boxes, the
    /// others' ovals, and rolls hexagons. A move with an exact score is bold.
    pub fn to_graphviz(&self) -> String {
        let mut text = String::from("digraph search_tree {\n  rankdir=LR;\n");
        text += &format!("  n [label=\"depth {}\", shape=plaintext];\n", self.depth);
        add_graphviz_branches(&mut text, "n", &self.branches);
        text + "}\n"
    }
}

fn json_list<M: Display>(branches: &[Branch<M>]) -> String {
    let object = |Branch { mv, ours, weight, score, bound, nodes, branches }: &Branch<M>| {
        let mv = escaped(mv, |control| format!("\\u{:04x}", u32::from(control)));
        let (score, bound) = (score.value(), ["lower", "exact", "upper", "mean"][*bound as usize]);
        let own = format!(r#""move":"{mv}","ours":{ours},"score":{score},"bound":"{bound}""#);
        let weight = weight.map_or(String::new(), |weight| format!(r#","weight":{weight}"#));
        format!(r#"{{{own}{weight},"nodes":{nodes},"branches":{}}}"#, json_list(branches))
    };
    format!("[{}]", branches.iter().map(object).collect::<Vec<_>>().join(","))
}

fn add_graphviz_branches<M: Display>(text: &mut String, parent: &str, branches: &[Branch<M>]) {
    for (index, branch) in branches.iter().enumerate() {
        let Branch { mv, ours, weight, score, bound, nodes, branches } = branch;
        let name = format!("{parent}_{index}");
        let mv = escaped(mv, |_| " ".into()).replace('&', "&amp;");
        let sign = ["≥ ", "", "≤ ", "≈ "][*bound as usize];
        let label = format!("{mv}\\n{sign}{score}\\n{nodes} nodes");
        let shape = match (weight, ours) {
            (Some(_), _) => "hexagon",
            (None, true) => "box",
            (None, false) => "oval",
        };
        let style = if *bound == ScoreBound::Exact { "bold" } else { "solid" };
        *text += &format!("  {name} [label=\"{label}\", shape={shape}, style={style}];\n");
        *text += &format!("  {parent} -> {name} [style={style}];\n");
        add_graphviz_branches(text, &name, branches);
    }
}

/// A move's text as it may stand between double quotes.
fn escaped(mv: impl Display, escape_control: impl Fn(char) -> String) -> String {
    let escape = |letter: char| match letter {
        '"' | '\\' => format!("\\{letter}"),
        _ if letter.is_control() => escape_control(letter),
        _ => letter.into(),
    };
    mv.to_string().chars().map(escape).collect()
}
