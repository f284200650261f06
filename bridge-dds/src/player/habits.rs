//! Learning, over a run of boards, how each seat signals.

use super::conventions::{idle_spots, is_count_due};
use super::holding::Holding;
use crate::{Play, Seat};

/// By parity, even first: how often a stranger is expected to play the lowest spot card.
const EXPECTED_LOWEST: [f32; 2] = [0.15, 0.92];
/// The occasions that this expectation counts for.
const PRIOR_OCCASIONS: f32 = 3.0;
/// Past this many occasions the counts are halved, so that a change of habit shows.
const MOST_OCCASIONS: u16 = 120;

/// What past boards have shown of each seat's count signals.
///
/// A seat is expected to give standard count until its cards show that it does not, or that it
/// signals upside down. Give the habits to each new board with
/// [`Setting::with_habits`](crate::Setting::with_habits).
///
/// ```
/// use bestreply_bridge_dds::{Habits, Play, Seat, Strain};
///
/// let deal = "N:AQJ.K72.8643.T62 7532.QJT.K92.J85 T4.A543.AQJ.AKQ4 K986.986.T75.973".parse()?;
/// let mut play = Play::new(deal, Strain::NoTrump, Seat::North);
/// play.play("SA".parse()?)?;
/// play.play("S2".parse()?)?; // East's lowest, from four.
/// let mut habits = Habits::default();
/// habits.observe(&play, Seat::South);
/// assert!(habits.reliability(Seat::East) < habits.reliability(Seat::West));
/// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
/// ```
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Habits {
    /// By seat, then by the parity of its holding: the times that it played high, and lowest.
    signals: [[[u16; 2]; 2]; 4],
}

impl Habits {
    /// Learns from the cards played on a board, once all its hands may be seen.
    ///
    /// Only a defender's chances to give count in a side suit are counted, in a full deal.
    pub fn observe(&mut self, play: &Play, declarer: Seat) {
        let (history, deal) = (play.history().collect::<Vec<_>>(), play.deal());
        for (index, &(seat, card)) in history.iter().enumerate().filter(|_| play.size() == 13) {
            let holding = deal[seat].suit(card.suit());
            let idle = idle_spots(holding, &play.played()[index / 4 * 4..index], play.strain());
            let is_telling = !seat.is_with(declarer)
                && play.strain().trumps() != Some(card.suit())
                && is_count_due(&history[..index], seat, card.suit());
            if is_telling && idle.contains(card) && idle.len() > 1 {
                let counts = &mut self.signals[seat as usize][holding.len() % 2];
                if counts[0].saturating_add(counts[1]) >= MOST_OCCASIONS {
                    *counts = counts.map(|count| count / 2);
                }
                counts[usize::from(idle.bottom() == Some(card))] += 1;
            }
        }
    }

    /// How much a seat's spot cards tell: 1 if it always gives standard count, 0 if it gives
    /// none, and −1 if it always gives it upside down.
    pub fn reliability(&self, seat: Seat) -> f64 {
        let [even, odd] = self.lowest(seat);
        (odd - even).into()
    }

    /// By parity, even first: the chance that `seat` plays its lowest spot card.
    pub(super) fn lowest(&self, seat: Seat) -> [f32; 2] {
        [0, 1].map(|parity| {
            let [high, lowest] = self.signals[seat as usize][parity].map(f32::from);
            (lowest + PRIOR_OCCASIONS * EXPECTED_LOWEST[parity]) / (high + lowest + PRIOR_OCCASIONS)
        })
    }
}
