//! The solver on Pascal Pons's Connect Four test sets, which are read in place.

use bestreply::prelude::*;
use bestreply_connect_four::{Classic, ConnectFour};

const POSITIONS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/connect-four/positions.tsv");

pub fn easier_sets() {
    solve_sets(&["end-easy", "middle-easy", "middle-medium", "begin-easy", "begin-medium"]);
}

pub fn hardest_set() {
    solve_sets(&["begin-hard"]);
}

fn solve_sets(sets: &[&str]) {
    let Ok(text) = std::fs::read_to_string(POSITIONS) else {
        return println!("skipped: {POSITIONS} is absent");
    };
    let mut solver = AlphaBeta::with_options(Classic, Options::default().hash_mib(128)).unwrap();
    for set in sets {
        let (mut count, mut right, mut nodes, mut seconds) = (0.0, 0, 0.0, 0.0);
        for row in text
            .lines()
            .map(|line| line.split('\t').collect::<Vec<_>>())
            .filter(|row| row[0] == *set)
        {
            solver.reset(0);
            let solution =
                solver.solve(&ConnectFour::after(row[1]).unwrap(), Limits::default()).unwrap();
            let plies = solution.score.plies_to_end();
            right +=
                u32::from(solution.verdict.to_string() == row[2] && plies == row[3].parse().ok());
            count += 1.0;
            nodes += solution.nodes as f64;
            seconds += solution.elapsed.as_secs_f64();
        }
        println!(
            "{set}: {right} of {count} right, {:.3} ms and {:.0} nodes each",
            seconds / count * 1e3,
            nodes / count
        );
    }
}
