//! Spacing the strength dial evenly in Elo.

use bestreply::Dial;

/// A dial on which each ten points are worth the same.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Calibration {
    /// What the game should give from `Game::dial`.
    pub dial: Dial,
    /// The Elo that ten of its points are worth.
    pub step: f64,
}

impl Calibration {
    /// From the Elo measured at some [settings](Dial::setting), lowest first and beginning at 0.
    /// It is `None` if they show no gain.
    ///
    /// The top settings take long to measure, so they may be left out. The gain over the last two
    /// steps is then taken to fade evenly to nothing at 100.
    ///
    /// ```
    /// use bestreply_arena::Calibration;
    ///
    /// let calibration = Calibration::of(&[(0, 0.0), (20, 800.0), (100, 1000.0)]).unwrap();
    /// assert_eq!((calibration.step, calibration.dial.setting(80)), (100.0, 20));
    /// ```
    pub fn of(measured: &[(u8, f64)]) -> Option<Self> {
        let mut curve: Vec<(f64, f64)> = Vec::new();
        for &(setting, elo) in measured {
            // A fall is noise, since a higher setting only searches more.
            let floor = curve.last().map_or(elo, |&(_, below)| below);
            curve.push((setting.into(), elo.max(floor)));
        }
        extend_to_the_top(&mut curve);
        let (bottom, top) = (curve.first()?.1, curve.last()?.1);
        let step = Some((top - bottom) / 10.0).filter(|&step| step > 0.0 && step.is_finite())?;
        let mut settings = std::array::from_fn(|tens| {
            setting_at(&curve, bottom + step * (tens + 1) as f64).round().min(99.0) as u8
        });
        settings.sort_unstable();
        Some(Self { dial: Dial::new(settings), step })
    }
}

fn extend_to_the_top(curve: &mut Vec<(f64, f64)>) {
    let Some(&(last, mut elo)) = curve.last() else { return };
    let (earlier, earlier_elo) = curve[curve.len().saturating_sub(3)];
    let slope = (elo - earlier_elo) / (last - earlier).max(1.0);
    for setting in (last as u8..100).map(f64::from) {
        elo += slope * (100.0 - setting) / (100.0 - last);
        curve.push((setting + 1.0, elo));
    }
}

fn setting_at(curve: &[(f64, f64)], elo: f64) -> f64 {
    let crossing = curve.array_windows().find(|[_, (_, high)]| *high >= elo);
    crossing
        .map_or(100.0, |[(from, low), (to, high)]| from + (to - from) * (elo - low) / (high - low))
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_curve_that_flattens_gets_even_steps_from_its_lower_part() {
        let elo = |setting: u8| 2000.0 * (1.0 - (1.0 - f64::from(setting) / 100.0).powi(2));
        let measured: Vec<_> = (0..=12).map(|step| (5 * step, elo(5 * step))).collect();
        let Calibration { dial, step } = Calibration::of(&measured).unwrap();
        assert!((step - 200.0).abs() < 10.0, "{step}");
        for point in (10..=100).step_by(10) {
            let gain = elo(dial.setting(point)) - elo(dial.setting(point - 10));
            assert!((gain - 200.0).abs() < 50.0, "{gain} up to {point}");
        }
    }

    #[test]
    fn ratings_that_never_rise_give_no_dial() {
        for measured in [&[][..], &[(0, 0.0)], &[(0, 0.0), (10, -30.0), (20, f64::NAN)]] {
            assert_eq!(Calibration::of(measured), None);
        }
    }
}
