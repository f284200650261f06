//! A ladder of ratings, built from matches between neighbours, and its CSV and plot.

use std::fmt::Write;

use serde::Serialize;

use crate::Rating;

/// One step of a [`Ladder`].
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rung {
    /// The agent's name.
    pub level: String,
    /// Its Elo above the lowest rung.
    pub elo: f64,
    /// The low end of the 95% interval.
    pub elo_low: f64,
    /// The high end.
    pub elo_high: f64,
    /// Its mean time for a move.
    pub seconds_per_move: f64,
    /// Its score against the rung below, if there is one.
    pub score_against_previous: Option<f64>,
}

/// Agents from weakest to strongest. Each is rated against the one below, where the match is
/// closest and so says most; the errors add in quadrature.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Ladder, Match, Openings};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("random")?, Entrant::parse("random")?];
/// let contest = Match::new(Openings::random(start), entrants)?.games(10);
/// let ratings = contest.ratings(&contest.run()?);
/// let mut ladder = Ladder::default();
/// ladder.climb(("new", &ratings[0]), ("old", &ratings[1]));
/// assert_eq!([ladder.rungs()[0].elo, ladder.rungs()[1].elo], [0.0, ratings[0].elo]);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Ladder(Vec<Rung>);

impl Ladder {
    /// Adds the rung `name`, from the ratings of a match between it and the one below, `below`.
    pub fn climb(&mut self, (name, upper): (&str, &Rating), (below, lower): (&str, &Rating)) {
        let ground = Rung {
            level: below.into(),
            elo: 0.0,
            elo_low: 0.0,
            elo_high: 0.0,
            seconds_per_move: lower.seconds_per_move,
            score_against_previous: None,
        };
        self.0.extend(self.0.is_empty().then_some(ground));
        let last = &self.0[self.0.len() - 1];
        let elo = last.elo + upper.elo;
        self.0.push(Rung {
            level: name.into(),
            elo,
            elo_low: elo - (last.elo - last.elo_low).hypot(upper.elo - upper.elo_low),
            elo_high: elo + (last.elo_high - last.elo).hypot(upper.elo_high - upper.elo),
            seconds_per_move: upper.seconds_per_move,
            score_against_previous: Some(upper.score),
        });
    }

    /// The rungs, lowest first.
    pub fn rungs(&self) -> &[Rung] {
        &self.0
    }

    /// The ladder as CSV. A name that a spreadsheet would run as a formula gets a quote before it.
    pub fn to_csv(&self) -> String {
        let row = |Rung { level, elo, elo_low, elo_high, seconds_per_move, .. }: &Rung| {
            let guard = if level.starts_with(['=', '+', '-', '@', '\t', '\r']) { "'" } else { "" };
            format!(
                "\"{guard}{}\",{elo:.0},{elo_low:.0},{elo_high:.0},{seconds_per_move:.6}\n",
                level.replace('"', "\"\"")
            )
        };
        std::iter::once("level,elo,elo_low,elo_high,seconds_per_move\n".into())
            .chain(self.0.iter().map(row))
            .collect()
    }

    /// The ladder as an SVG plot: a row for each rung, with its interval and its time.
    pub fn to_svg(&self, title: &str) -> String {
        const LEFT: f64 = 130.0;
        const WIDTH: f64 = 400.0;
        const ROW: usize = 28;
        let escape =
            |text: &str| text.replace('&', "&amp;").replace('<', "&lt;").replace('>', "&gt;");
        let low = self.0.iter().map(|rung| rung.elo_low).fold(0.0, f64::min);
        let high = self.0.iter().map(|rung| rung.elo_high).fold(100.0, f64::max);
        let (x, height) =
            (|elo: f64| LEFT + WIDTH * (elo - low) / (high - low), 60 + ROW * self.0.len());
        let mut svg = format!(
            "<svg xmlns=\"http://www.w3.org/2000/svg\" width=\"720\" height=\"{height}\" font-family=\"sans-serif\" font-size=\"13\">\n\
             <rect width=\"100%\" height=\"100%\" fill=\"white\"/>\n\
             <text x=\"16\" y=\"24\" font-weight=\"bold\">{}: Elo with 95% intervals, and time per move</text>\n",
            escape(title)
        );
        for (row, rung) in self.0.iter().rev().enumerate() {
            let (y, name, millis) =
                (56 + ROW * row, escape(&rung.level), rung.seconds_per_move * 1e3);
            let ([from, at, to], elo) = ([rung.elo_low, rung.elo, rung.elo_high].map(x), rung.elo);
            _ = writeln!(
                svg,
                "<text x=\"16\" y=\"{y}\" dy=\"4\">{name}</text>\
                 <path d=\"M{LEFT} {y}h{WIDTH}\" stroke=\"#ddd\"/>\
                 <path d=\"M{from:.1} {y}H{to:.1}\" stroke=\"#7aa6d6\" stroke-width=\"6\"/>\
                 <circle cx=\"{at:.1}\" cy=\"{y}\" r=\"5\" fill=\"#14477d\"/>\
                 <text x=\"600\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{elo:+.0}</text>\
                 <text x=\"704\" y=\"{y}\" dy=\"4\" text-anchor=\"end\">{millis:.2} ms</text>"
            );
        }
        svg + "</svg>\n"
    }
}
