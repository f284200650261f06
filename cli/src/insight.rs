//! What `best` can show of the search itself: its statistics, and the top of its tree.

use std::io::Read;
use std::path::Path;

use anyhow::{Result, bail};
use bestreply::{Iteration, SearchTree, Statistics};
use bestreply_anygame::files::Output;
use serde_json::{Value, json};

pub(crate) fn statistics_json(statistics: &Statistics) -> Value {
    let iteration = |&Iteration { depth, nodes, elapsed, .. }: &Iteration| json!({ "depth": depth, "nodes": nodes, "seconds": elapsed.as_secs_f64() });
    json!({
        "iterations": statistics.iterations.iter().map(iteration).collect::<Value>(),
        "table_probes": statistics.table_probes,
        "table_hits": statistics.table_hits,
        "cutoffs": statistics.cutoffs,
        "first_move_cutoffs": statistics.first_move_cutoffs,
        "tree_nodes": statistics.tree_nodes,
        "reused_nodes": statistics.reused_nodes,
        "branching_factor": statistics.branching_factor(),
    })
}

pub(crate) fn statistics_text(statistics: &Statistics) -> String {
    let share = |label: &str, rate: Option<f64>, whole: u64| {
        rate.map(|rate| format!("{label}: {:.1}% of {whole}", 100.0 * rate))
    };
    let depths = statistics.iterations.iter().map(|Iteration { depth, nodes, elapsed, .. }| {
        format!("Depth {depth:3}: {nodes:10} nodes, {:.3} s", elapsed.as_secs_f64())
    });
    let totals = [
        share("Table hits", statistics.table_hit_rate(), statistics.table_probes),
        share("First-move cutoffs", statistics.first_move_cutoff_rate(), statistics.cutoffs),
        (statistics.tree_nodes > 0).then(|| format!("Tree: {} nodes", statistics.tree_nodes)),
        statistics.branching_factor().map(|factor| format!("Branching factor: {factor:.2}")),
    ];
    let lines: Vec<_> = depths.chain(totals.into_iter().flatten()).collect();
    if lines.is_empty() { "The search has no statistics.".into() } else { lines.join("\n") }
}

/// A file for a search tree, in the format that its name asks for.
pub(crate) struct TreeFile {
    output: Output<'static>,
    export: fn(&SearchTree<String>) -> String,
}

impl TreeFile {
    /// Checks that the file can be written, before the search begins.
    pub(crate) fn open(path: &Path, inputs: Option<&Path>, force: bool) -> Result<Self> {
        let extension = path.extension().unwrap_or_default().to_ascii_lowercase();
        let export = match extension.to_str() {
            Some("json") => SearchTree::to_json,
            Some("dot" | "gv") => SearchTree::to_graphviz,
            _ => bail!(
                "{}: the name of a tree's file must end in .json, .dot or .gv",
                path.display()
            ),
        };
        let output = Output::new(path, "a search tree", holds_a_tree);
        let output = output.inputs(inputs).force(force);
        output.check()?;
        Ok(Self { output, export })
    }

    pub(crate) fn write(&self, tree: Option<&SearchTree<String>>) -> Result<()> {
        let Some(tree) = tree else {
            bail!(
                "the search left no tree; it takes a game without hidden hands, an agent that \
                 searches, other than maxn, and one finished depth"
            );
        };
        Ok(self.output.write((self.export)(tree))?)
    }
}

fn holds_a_tree(path: &Path) -> bool {
    let mut start = Vec::new();
    let read = std::fs::File::open(path).and_then(|file| file.take(32).read_to_end(&mut start));
    let openings = [r#"{"format":"search-tree""#, "digraph search_tree {"];
    read.is_ok() && openings.iter().any(|opening| start.starts_with(opening.as_bytes()))
}
