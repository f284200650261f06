//! The scale of the strength dial.

/// How the points of the strength dial map to settings of the search, so that each ten points can
/// be worth the same. A game gives its own from [`Game::dial`](crate::Game::dial).
///
/// Setting 0 is `easy` and 100 is `master`. In between, six more double the nodes, and under 40
/// some moves are `easy`'s. `levels GAME --calibrate` measures a game and prints its dial.
///
/// ```
/// use bestreply::Dial;
///
/// let dial = Dial::new([8, 14, 19, 24, 28, 33, 40, 50, 65]);
/// assert_eq!([0, 10, 15, 100].map(|point| dial.setting(point)), [0, 8, 11, 100]);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Dial([u8; 9]);

impl Dial {
    /// Each point is its own setting.
    pub const PLAIN: Self = Self([10, 20, 30, 40, 50, 60, 70, 80, 90]);

    /// The dial with these settings at 10, 20 and so on to 90.
    ///
    /// # Panics
    /// If a setting is under the one before, or over 99. In a constant, that is a compile error.
    pub const fn new(settings: [u8; 9]) -> Self {
        let mut place = 1;
        while place < settings.len() {
            assert!(settings[place - 1] <= settings[place], "a dial's settings must not fall");
            place += 1;
        }
        assert!(settings[8] < 100, "a dial's settings must be under 100");
        Self(settings)
    }

    /// The setting for a point. Only 100 and more give 100.
    pub fn setting(self, point: u8) -> u8 {
        let at = |tens: usize| tens.checked_sub(1).map_or(0, |i| *self.0.get(i).unwrap_or(&100));
        let (low, high) = (at(usize::from(point / 10)), at(usize::from(point / 10) + 1));
        low + (u16::from(high - low) * u16::from(point % 10) / 10) as u8
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn settings_rise_from_easy_and_reach_master_only_at_the_top() {
        assert!((0..=100).all(|point| Dial::PLAIN.setting(point) == point));
        for dial in [Dial::new([0; 9]), Dial::new([99; 9])] {
            let settings: Vec<u8> = (0..=u8::MAX).map(|point| dial.setting(point)).collect();
            assert!(settings.is_sorted() && settings[0] == 0);
            assert_eq!(settings.iter().position(|&setting| setting == 100), Some(100));
        }
    }
}
