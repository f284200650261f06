//! How an entrant did in a game that is played for points.

use serde::Serialize;

use crate::GameResult;

/// An entrant's payoffs, for one seat in one game.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct Payoff {
    /// The mean of its own.
    pub mean: f64,
    /// How far that is above the mean of the other seats at its tables.
    pub lead: f64,
    /// Half the width of the lead's 95% interval. It takes two trials to have one.
    pub margin: Option<f64>,
}

impl Payoff {
    /// From the games of each trial, which share their luck. Games without payoffs are left out.
    pub(crate) fn of<'a>(
        entrant: usize,
        trials: impl Iterator<Item = &'a Vec<&'a GameResult>>,
    ) -> Option<Self> {
        let means = |games: &Vec<&GameResult>| {
            let seats = games.iter().flat_map(|game| game.seating.iter().zip(&game.payoffs));
            let of = |own: bool| {
                let chosen = seats.clone().filter(|(holder, _)| (**holder == entrant) == own);
                mean(&chosen.map(|(_, &payoff)| payoff.into()).collect::<Vec<_>>())
            };
            Some((of(true)?, of(true)? - of(false)?))
        };
        let (own, leads): (Vec<f64>, Vec<f64>) = trials.filter_map(means).unzip();
        let (lead, count) = (mean(&leads)?, leads.len() as f64);
        let squares: f64 = leads.iter().map(|each| (each - lead).powi(2)).sum();
        let margin = (leads.len() > 1)
            .then(|| student_95(leads.len() - 1) * (squares / (count - 1.0) / count).sqrt());
        Some(Self { mean: mean(&own)?, lead, margin })
    }
}

fn mean(values: &[f64]) -> Option<f64> {
    (!values.is_empty()).then(|| values.iter().sum::<f64>() / values.len() as f64)
}

/// The two-sided 95% point of Student's t, to within 1%.
fn student_95(freedom: usize) -> f64 {
    match freedom {
        1 => 12.71,
        2 => 4.30,
        3 => 3.18,
        _ => 1.96 + 2.37 / freedom as f64 + 3.4 / (freedom as f64).powi(2),
    }
}

#[cfg(test)]
mod tests {
    use bestreply::Rng;

    use super::*;
    use crate::schedule::Fixture;

    #[test]
    fn the_margin_covers_the_true_lead_however_lucky_the_deals() {
        let mut rng = Rng::new(1);
        for deals in [3, 10, 40] {
            let covers = |_: &u32| {
                let pair = |_| {
                    let luck = rng.below(200) as i32;
                    [0, 1].map(|first| {
                        let seating = vec![first, 1 - first];
                        let mut game =
                            GameResult::unplayed(0, Fixture { round: 0, opening: 0, seating });
                        let payoff = luck + [3, -3][first] + rng.below(41) as i32 - 20;
                        game.payoffs = vec![payoff, -payoff];
                        game
                    })
                };
                let pairs: Vec<_> = (0..deals).map(pair).collect();
                let trials: Vec<Vec<_>> = pairs.iter().map(|pair| pair.iter().collect()).collect();
                let Payoff { lead, margin, .. } = Payoff::of(0, trials.iter()).unwrap();
                (lead - 6.0).abs() <= margin.unwrap()
            };
            let covered = (0..1000).filter(covers).count();
            assert!((925..975).contains(&covered), "{covered} of 1000 with {deals} deals");
        }
    }
}
