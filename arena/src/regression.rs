//! Logistic regression by Newton's method.

const ITERATIONS: usize = 12;
/// Pulls weights toward zero, which settles features that are rare or that repeat others.
const RIDGE: f64 = 3.0;

#[derive(Clone)]
pub(crate) struct Sample {
    pub(crate) features: Vec<i32>,
    /// The log of the odds when every feature is zero.
    pub(crate) offset: f64,
    /// The chance to predict, from 0 to 1.
    pub(crate) target: f64,
}

pub(crate) fn sigmoid(logit: f64) -> f64 {
    1.0 / (1.0 + (-logit).exp())
}

pub(crate) fn fit<'a>(samples: impl Iterator<Item = &'a Sample> + Clone, size: usize) -> Vec<f64> {
    let mut weights = vec![0.0; size];
    for _ in 0..ITERATIONS {
        let mut gradient: Vec<f64> = weights.iter().map(|weight| RIDGE * weight).collect();
        let mut curvature: Vec<Vec<f64>> = (0..size)
            .map(|i| (0..size).map(|j| if i == j { RIDGE } else { 0.0 }).collect())
            .collect();
        for sample in samples.clone() {
            let features = || sample.features.iter().map(|&feature| f64::from(feature));
            let predicted =
                sigmoid(sample.offset + features().zip(&weights).map(|(f, w)| f * w).sum::<f64>());
            // The floor keeps a step short where predictions are nearly certain.
            let spread = (predicted * (1.0 - predicted)).max(0.01);
            for ((feature, slope), row) in features().zip(&mut gradient).zip(&mut curvature) {
                *slope += (predicted - sample.target) * feature;
                row.iter_mut()
                    .zip(features())
                    .for_each(|(cell, other)| *cell += spread * feature * other);
            }
        }
        weights
            .iter_mut()
            .zip(solve(curvature, gradient))
            .for_each(|(weight, step)| *weight -= step);
    }
    weights
}

/// Solves `matrix · x = right` by elimination. The matrix is positive definite, so needs no pivots.
pub(crate) fn solve(mut matrix: Vec<Vec<f64>>, mut right: Vec<f64>) -> Vec<f64> {
    for column in 0..right.len() {
        let pivot = matrix[column].clone();
        for row in (0..right.len()).filter(|&row| row != column) {
            let factor = matrix[row][column] / pivot[column];
            matrix[row].iter_mut().zip(&pivot).for_each(|(cell, above)| *cell -= factor * above);
            right[row] -= factor * right[column];
        }
    }
    right.iter().enumerate().map(|(index, value)| value / matrix[index][index]).collect()
}

#[cfg(test)]
mod tests {
    use bestreply::Rng;

    use super::*;

    #[test]
    fn recovers_the_weights_behind_noisy_results() {
        let (mut rng, truth) = (Rng::new(1), [0.8, -0.3, 0.0]);
        let sample = |_| {
            let features: Vec<i32> = (0..3).map(|_| rng.below(7) as i32 - 3).collect();
            let chance = sigmoid(features.iter().zip(truth).map(|(&f, w)| f64::from(f) * w).sum());
            Sample { features, offset: 0.0, target: f64::from(rng.fraction() < chance) }
        };
        let samples: Vec<Sample> = (0..20_000).map(sample).collect();
        let fitted = fit(samples.iter(), 3);
        assert!(
            fitted.iter().zip(truth).all(|(found, wanted)| (found - wanted).abs() < 0.04),
            "{fitted:?}"
        );
    }
}
