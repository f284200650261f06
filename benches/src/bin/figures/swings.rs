//! The results of a duplicate match. It can take hours, so each is kept as soon as it is known.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::{Read, Write};

const HEADER: &str = "# duplicate 1: board, round, IMPs, tricks\n";

/// What the first team gained on one deal.
#[derive(Clone, Copy)]
pub struct Swing {
    pub imps: i32,
    pub tricks: i32,
}

#[derive(Default)]
pub struct Swings {
    /// By board, then by round.
    boards: BTreeMap<usize, BTreeMap<usize, Swing>>,
    file: Option<File>,
}

impl Swings {
    /// Those in the file at `path`, to which later ones are added.
    pub fn open(path: Option<String>) -> Result<Self, String> {
        let (mut swings, mut text) = (Self::default(), String::new());
        let Some(path) = path else { return Ok(swings) };
        let failure = |error: std::io::Error| format!("{path}: {error}");
        let mut file =
            File::options().create(true).read(true).append(true).open(&path).map_err(failure)?;
        if file.read_to_string(&mut text).map_err(failure)? == 0 {
            file.write_all(HEADER.as_bytes()).map_err(failure)?;
        }
        for (number, line) in (1..).zip(text.lines()).skip(1) {
            if !line.trim().is_empty() {
                let (board, round, swing) = parse(line)
                    .ok_or_else(|| format!("{path}, line {number}: expected four numbers"))?;
                swings.add(board, round, swing)?;
            }
        }
        Ok(Self { file: Some(file), ..swings })
    }

    pub fn has(&self, board: usize, round: usize) -> bool {
        self.boards.get(&board).is_some_and(|rounds| rounds.contains_key(&round))
    }

    pub fn add(&mut self, board: usize, round: usize, swing: Swing) -> Result<(), String> {
        self.boards.entry(board).or_default().insert(round, swing);
        let Some(file) = &mut self.file else { return Ok(()) };
        let line = format!("{board}\t{round}\t{}\t{}\n", swing.imps, swing.tricks);
        file.write_all(line.as_bytes()).map_err(|error| format!("cannot keep a result: {error}"))
    }

    /// The mean and its 95% interval. The rounds of one board are not independent, so the
    /// interval is taken between boards.
    fn mean(&self, measure: fn(&Swing) -> i32) -> String {
        let board_mean = |rounds: &BTreeMap<usize, Swing>| {
            f64::from(rounds.values().map(measure).sum::<i32>()) / rounds.len() as f64
        };
        let means: Vec<f64> = self.boards.values().map(board_mean).collect();
        let count = means.len() as f64;
        let mean = means.iter().sum::<f64>() / count;
        let squares: f64 = means.iter().map(|each| (each - mean).powi(2)).sum();
        format!("{mean:+.3} ± {:.3}", 1.96 * (squares / (count * (count - 1.0))).sqrt())
    }
}

fn parse(line: &str) -> Option<(usize, usize, Swing)> {
    let [board, round, imps, tricks] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let swing = Swing { imps: imps.parse().ok()?, tricks: tricks.parse().ok()? };
    Some((board.parse().ok()?, round.parse().ok()?, swing))
}

impl fmt::Display for Swings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = || self.boards.values().flat_map(BTreeMap::values);
        let [won, lost] =
            [1, -1].map(|sign| all().filter(|swing| swing.imps.signum() == sign).count());
        write!(
            f,
            "{} IMPs and {} tricks a deal (95%), {won} won and {lost} lost, in {} deals of {} boards",
            self.mean(|swing| swing.imps),
            self.mean(|swing| swing.tricks),
            all().count(),
            self.boards.len(),
        )
    }
}
