//! Scores, and Elo with an interval that respects the pairing of games.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::schedule::{OpeningSpan, Schedule};
use crate::{GameResult, Payoff};

/// Ratings are cut off here, since a perfect score would be infinite.
const MAX_ELO: f64 = 1600.0;
const Z_95: f64 = 1.959_964;

/// How one entrant did against the rest.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::{Entrant, Match, Openings};
/// use bestreply_connect_four::ConnectFour;
///
/// let start = AnyGame::of::<ConnectFour>().open("start")?;
/// let entrants = vec![Entrant::parse("random")?, Entrant::parse("random")?];
/// let contest = Match::new(Openings::random(start), entrants)?.games(10);
/// let rating = &contest.ratings(&contest.run()?)[0];
/// assert_eq!(rating.wins + rating.draws + rating.losses, rating.games);
/// // Both entrants play at random, so the interval should hold zero.
/// assert!(rating.elo_low < 0.0 && 0.0 < rating.elo_high);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Rating {
    /// Its name.
    pub agent: String,
    /// The games that it played.
    pub games: u64,
    /// Those in which it took the whole point.
    pub wins: u64,
    /// Those in which it took part of the point.
    pub draws: u64,
    /// Those in which it took none.
    pub losses: u64,
    /// Its score from 0 to 1, on which equal agents get 0.5 however many share a table.
    pub score: f64,
    /// The low end of the score's 95% interval.
    pub score_low: f64,
    /// The high end of that interval.
    pub score_high: f64,
    /// The score as an Elo difference. A perfect one counts as half a game short of perfect.
    pub elo: f64,
    /// The low end of its 95% interval, and at least -1,600.
    pub elo_low: f64,
    /// The high end, and at most 1,600.
    pub elo_high: f64,
    /// The games that it forfeited.
    pub forfeits: u64,
    /// Its mean depth of search.
    pub mean_depth: f64,
    /// Its mean time for a move.
    pub seconds_per_move: f64,
    /// In a game that is played for points, the size of its payoffs.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub payoff: Option<Payoff>,
}

impl Rating {
    pub(crate) fn of(
        agent: &str,
        entrant: usize,
        (schedule, span): (&Schedule, OpeningSpan),
        results: &[GameResult],
    ) -> Self {
        let mut rounds = BTreeMap::<u64, (f64, f64)>::new();
        let mut trials = BTreeMap::<u64, Vec<&GameResult>>::new();
        let (mut outcomes, mut forfeits) = ([0; 3], 0);
        let (mut turns, mut depths, mut seconds) = (0.0, 0.0, 0.0);
        for result in results {
            let Some(points) = result.points_of(entrant) else { continue };
            trials.entry(schedule.trial(result, span)).or_default().push(result);
            let round = rounds.entry(schedule.trial(result, span)).or_default();
            *round = (round.0 + points, round.1 + 1.0);
            outcomes[usize::from(points > 1e-9) + usize::from(points > 1.0 - 1e-9)] += 1;
            for seat in result.seats_of(entrant) {
                forfeits +=
                    u64::from(result.forfeit.as_ref().is_some_and(|lost| lost.seat == seat));
                turns += f64::from(result.turns[seat]);
                depths += result.depths[seat] as f64;
                seconds += result.seconds[seat];
            }
        }
        let games: u64 = outcomes.iter().sum();
        // Turns a share of the table's points into a score against one average rival.
        let rivals = (schedule.table_size() - 1) as f64;
        let head_to_head = |share: f64| share * rivals / (share * rivals + 1.0 - share);
        let [score_low, score, score_high] = match games {
            0 => [0.0, 0.5, 1.0],
            _ => interval(&rounds.into_values().collect::<Vec<_>>()).map(head_to_head),
        };
        let margin = 0.5 / (games + 1) as f64;
        let (elo_low, elo_high) = (elo_of(score_low), elo_of(score_high));
        Self {
            agent: agent.into(),
            games,
            wins: outcomes[2],
            draws: outcomes[1],
            losses: outcomes[0],
            score,
            score_low,
            score_high,
            elo: elo_of(score.clamp(margin, 1.0 - margin)).clamp(elo_low, elo_high),
            elo_low,
            elo_high,
            forfeits,
            mean_depth: depths / turns.max(1.0),
            seconds_per_move: seconds / turns.max(1.0),
            payoff: Payoff::of(entrant, trials.values()),
        }
    }
}

pub(crate) fn elo_of(score: f64) -> f64 {
    (400.0 * (score / (1.0 - score)).log10()).clamp(-MAX_ELO, MAX_ELO)
}

/// The mean points of a game, between the ends of its 95% interval, from each round's points and
/// number of games.
///
/// It is Wilson's interval for as many independent coin tosses as would have the spread seen
/// between rounds. A lopsided opening cancels within its round, so it does not widen this.
pub(crate) fn interval(rounds: &[(f64, f64)]) -> [f64; 3] {
    // A little spread is assumed beforehand, so that a few equal rounds do not claim certainty.
    const PRIOR: f64 = 1.0;
    let games: f64 = rounds.iter().map(|round| round.1).sum();
    let mean = (rounds.iter().map(|round| round.0).sum::<f64>() / games).clamp(0.0, 1.0);
    let seen: f64 = rounds.iter().map(|(points, count)| (points - mean * count).powi(2)).sum();
    let tosses = games * (games * mean * (1.0 - mean) + PRIOR) / (seen + PRIOR);
    let weight = Z_95 * Z_95 / tosses;
    let centre = (mean + weight / 2.0) / (1.0 + weight);
    let half = (weight * mean * (1.0 - mean) + weight * weight / 4.0).sqrt() / (1.0 + weight);
    [(centre - half).clamp(0.0, mean), mean, (centre + half).clamp(mean, 1.0)]
}

#[cfg(test)]
mod tests {
    use bestreply::{Rng, mix};

    use super::*;

    /// How much an opening can favour a seat or an entrant, as the log of a factor on its odds.
    #[derive(Clone, Copy, Debug)]
    struct Luck {
        seat: f64,
        entrant: f64,
    }

    /// A match in which entrant 0 has twice the odds of each other, but for the opening's luck.
    fn simulate(
        schedule: &Schedule,
        games: u64,
        luck: Luck,
        span: OpeningSpan,
        seed: u64,
    ) -> Rating {
        let play = |index: u64| {
            let fixture = schedule.fixture(index, seed, span);
            let lean = |key: usize| {
                2.0 * Rng::new(mix(mix(mix(seed) ^ fixture.opening) ^ key as u64)).fraction() - 1.0
            };
            let odds = |(seat, &entrant): (usize, &usize)| {
                let favour = luck.seat * lean(seat) + luck.entrant * lean(100 + entrant);
                favour.exp() * if entrant == 0 { 2.0 } else { 1.0 }
            };
            let odds: Vec<f64> = fixture.seating.iter().enumerate().map(odds).collect();
            let mut roll = Rng::new(mix(!seed) ^ mix(index)).fraction() * odds.iter().sum::<f64>();
            let winner = odds.iter().position(|odds| {
                roll -= odds;
                roll <= 0.0
            });
            let mut game = GameResult::unplayed(index, fixture);
            game.points = (0..odds.len()).map(|seat| f64::from(Some(seat) == winner)).collect();
            game
        };
        Rating::of("", 0, (schedule, span), &(0..games).map(play).collect::<Vec<_>>())
    }

    fn coverage(
        (entrants, seats): (usize, usize),
        games: u64,
        luck: Luck,
        span: OpeningSpan,
    ) -> f64 {
        const MATCHES: u64 = 1000;
        let schedule = Schedule::new(entrants, seats);
        let truth = simulate(&schedule, 30_000, luck, OpeningSpan::Short, MATCHES).score;
        let ratings = (0..MATCHES).map(|seed| simulate(&schedule, games, luck, span, seed));
        let covering =
            ratings.filter(|rating| (rating.score_low..=rating.score_high).contains(&truth));
        covering.count() as f64 / MATCHES as f64
    }

    #[test]
    fn intervals_cover_the_true_score_whatever_the_openings_favour() {
        for table in [(2, 2), (2, 3), (3, 3), (2, 4), (4, 4), (2, 6), (3, 6), (6, 6)] {
            for (seat, entrant, games) in
                [(0.0, 0.0, 30), (3.0, 0.0, 30), (2.0, 2.0, 30), (0.0, 4.0, 30), (2.0, 2.0, 96)]
            {
                let luck = Luck { seat, entrant };
                let coverage = coverage(table, games, luck, OpeningSpan::Short);
                println!("{coverage} for {table:?}, {luck:?}, {games} games");
                assert!((0.925..0.98).contains(&coverage));
            }
        }
    }

    #[test]
    fn one_opening_for_every_seating_would_not_cover_it() {
        let luck = Luck { seat: 2.0, entrant: 2.0 };
        let coverage = coverage((2, 6), 30, luck, OpeningSpan::EverySeating);
        assert!(coverage < 0.5, "{coverage}");
    }
}
