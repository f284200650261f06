//! The learning curve, for the terminal and as a drawing.

use std::path::Path;

use bestreply_learn::Candidate;

/// How every drawing begins.
pub(crate) const OPENING: &str = r#"<svg class="bestreply-learning-curve""#;
const COLUMNS: usize = 40;

/// The games so far and the best network's Elo over the first, after each candidate. It adds up
/// the margins of those that were kept, which flatters them.
fn ratings(curve: &[Candidate]) -> Vec<(f64, f64)> {
    let mut elo = 0.0;
    let point = |candidate: &Candidate| {
        let score = candidate.score.clamp(0.01, 0.99);
        elo += if candidate.accepted { 400.0 * (score / (1.0 - score)).log10() } else { 0.0 };
        (candidate.games as f64, elo)
    };
    std::iter::once((0.0, 0.0)).chain(curve.iter().map(point)).collect()
}

fn extent(points: &[(f64, f64)]) -> (f64, f64) {
    points.iter().fold((1.0, 1.0), |(games, elo), point| (point.0.max(games), point.1.max(elo)))
}

pub(crate) fn summary(curve: &[Candidate], output: &Path) -> String {
    let points = ratings(curve);
    let (games, top) = extent(&points);
    let bar = |column: usize| {
        let until = games * (column + 1) as f64 / COLUMNS as f64;
        let elo = points.iter().rfind(|point| point.0 <= until).map_or(0.0, |point| point.1);
        ['▁', '▂', '▃', '▄', '▅', '▆', '▇', '█'][(7.0 * elo / top).round() as usize]
    };
    let against_teacher =
        curve.iter().rfind(|candidate| candidate.accepted).and_then(|best| best.teacher_score);
    let caution = match against_teacher {
        Some(score) if score < 0.5 => {
            "\nIt does not beat the written evaluation yet. Run the command again to go on."
        }
        _ => "",
    };
    format!(
        "{} the kept margins add up to +{top:.0} Elo in {games} games; a match may show less\n\
         Use it as eval={}{caution}",
        (0..COLUMNS).map(bar).collect::<String>(),
        output.display(),
    )
}

pub(crate) fn svg(game: &str, curve: &[Candidate]) -> String {
    let points = ratings(curve);
    let (games, top) = extent(&points);
    let place = |&(x, y): &(f64, f64)| {
        format!("{:.1},{:.1}", 60.0 + 520.0 * x / games, 260.0 - 220.0 * y / top)
    };
    let line = points.iter().map(place).collect::<Vec<_>>().join(" ");
    let title = game.replace('&', "&amp;").replace('<', "&lt;");
    format!(
        r##"{OPENING} xmlns="http://www.w3.org/2000/svg" viewBox="0 0 600 300" font-family="sans-serif" font-size="13">
<rect width="600" height="300" fill="#fff"/>
<text x="60" y="24" font-weight="bold">{title}: the kept candidates' margins, added up, in Elo</text>
<path d="M60 40V260H580" fill="none" stroke="#888"/>
<text x="54" y="45" text-anchor="end">{top:.0}</text><text x="54" y="264" text-anchor="end">0</text>
<text x="580" y="280" text-anchor="end">{games} games</text>
<polyline points="{line}" fill="none" stroke="#1f6feb" stroke-width="2"/>
</svg>
"##
    )
}
