//! The results of a duplicate match. It can take hours, so each is kept as soon as it is known.

use std::collections::BTreeMap;
use std::fmt;
use std::fs::File;
use std::io::Write;
use std::path::Path;

use bestreply_anygame::files::read_text;
use bestreply_benches::mean_with_interval;

const HEADER: &str = "# duplicate 2: board, round, IMPs, tricks; of";
const MAX_BYTES: u64 = 64 << 20;

/// What the first team gained on one deal.
#[derive(Clone, Copy)]
pub struct Swing {
    pub imps: f64,
    pub tricks: f64,
}

#[derive(Default)]
pub struct Swings {
    /// By board, then by round.
    boards: BTreeMap<usize, BTreeMap<usize, Swing>>,
    file: Option<File>,
}

impl Swings {
    /// Those in the file at `path`, to which later ones are added. `terms` tells this match from
    /// any other, since a result names its board only by number.
    pub fn open(path: &Path, terms: &str) -> Result<Self, String> {
        let (mut swings, header, name) =
            (Self::default(), format!("{HEADER} {terms}"), path.display());
        let failure = |error: std::io::Error| format!("{name}: {error}");
        let mut file = File::options().create(true).append(true).open(path).map_err(failure)?;
        let text = read_text(path, MAX_BYTES).map_err(|error| error.to_string())?;
        let mut lines = (1..).zip(text.lines().map(str::trim)).filter(|line| !line.1.is_empty());
        match lines.next() {
            None => writeln!(file, "{header}").map_err(failure)?,
            Some((_, first)) if first.eq_ignore_ascii_case(&header) => {}
            Some(_) => return Err(format!("{name} is of another match: it must begin `{header}`")),
        }
        for (number, line) in lines {
            let (board, round, swing) = parse(line)
                .ok_or_else(|| format!("{name}, line {number}: expected four numbers"))?;
            swings.add(board, round, swing)?;
        }
        if !text.is_empty() && !text.ends_with('\n') {
            writeln!(file).map_err(failure)?;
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
    fn mean(&self, measure: fn(&Swing) -> f64) -> String {
        let board_mean = |rounds: &BTreeMap<usize, Swing>| {
            rounds.values().map(measure).sum::<f64>() / rounds.len() as f64
        };
        let means: Vec<f64> = self.boards.values().map(board_mean).collect();
        mean_with_interval(&means)
    }
}

fn parse(line: &str) -> Option<(usize, usize, Swing)> {
    let [board, round, imps, tricks] = line.split_whitespace().collect::<Vec<_>>()[..] else {
        return None;
    };
    let number = |text: &str| text.parse().ok().filter(|number: &f64| number.is_finite());
    let swing = Swing { imps: number(imps)?, tricks: number(tricks)? };
    Some((board.parse().ok()?, round.parse().ok()?, swing))
}

impl fmt::Display for Swings {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let all = || self.boards.values().flat_map(BTreeMap::values);
        let [won, lost] =
            [1.0, -1.0].map(|sign| all().filter(|swing| swing.imps * sign > 0.0).count());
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

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn results_resume_in_their_own_match_and_in_no_other() {
        let folder = tempfile::tempdir().unwrap();
        let path = folder.path().join("kept");
        let swing = Swing { imps: 1.5, tricks: -1.0 };
        Swings::open(&path, "ours").unwrap().add(3, 0, swing).unwrap();
        let saved = std::fs::read_to_string(&path).unwrap().trim().replace('\n', "\r\n\r\n");
        std::fs::write(&path, format!("\u{feff}{saved}")).unwrap();
        Swings::open(&path, "ours").unwrap().add(4, 0, swing).unwrap();

        let swings = Swings::open(&path, "ours").unwrap();
        assert!(swings.has(3, 0) && swings.has(4, 0) && !swings.has(3, 1));
        assert!(swings.to_string().starts_with("+1.500 ± 0.000 IMPs and -1.000"));
        assert!(Swings::open(&path, "theirs").err().unwrap().contains("another match"));
    }
}
