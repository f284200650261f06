//! Ruling on a claim.

use bestreply_gametree::Limits;

use super::open_cards::Clock;
use super::{Player, Setting, View};
use crate::{BridgeError, Play};

/// The deals on which a claim is tried, besides the true one.
const DEALS: usize = 40;
/// The share of them in which it must hold. The rest allows for breaks that nobody guards against.
const SURE_ENOUGH: f64 = 0.9;

impl Player {
    /// Rules on a claim by the seat to play, of `tricks` of those left, the current one included.
    ///
    /// It stands if best play by the opponents cannot stop it, in the true deal and in nine of
    /// ten deals that the claimer could be facing. So a claim on a lucky finesse is refused. So is
    /// one that the time or the stop handle of `limits` leaves unproved. To concede, claim 0.
    ///
    /// ```
    /// use bestreply_bridge_dds::{Play, Player, Seat, Setting, Strain};
    ///
    /// let play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
    /// let (player, setting) = (Player::new(1)?, Setting::new("3NT".parse()?, Seat::South));
    /// assert!(player.accepts_claim(&play, &setting, 1, &Default::default())?);
    /// assert!(!player.accepts_claim(&play, &setting, 2, &Default::default())?);
    /// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
    /// ```
    ///
    /// # Errors
    /// If fewer tricks are left, or the play is over or in another strain than the contract.
    pub fn accepts_claim(
        &self,
        play: &Play,
        setting: &Setting,
        tricks: u8,
        limits: &Limits,
    ) -> Result<bool, BridgeError> {
        let (view, left) = (View::of(play, setting)?, play.tricks_left());
        if tricks > left {
            let wanted = format!("a claim of 0 to {left} tricks");
            return Err(BridgeError::expected(&wanted, &tricks.to_string()));
        }
        let deadline = Clock::start(limits).deadline;
        let holds_in = |deals: &[(Play, f64)]| {
            let held = self.pool.map(deals, |solver, (deal, weight)| {
                weight * f64::from(solver.can_take_until(deal, tricks, &deadline) == Some(true))
            });
            held.iter().sum::<f64>() >= SURE_ENOUGH * deals.iter().map(|deal| deal.1).sum::<f64>()
        };
        let possible = || {
            let sampler = self.sampler(&view);
            sampler.enumerate(DEALS).unwrap_or_else(|| {
                let drawn = sampler.draw_many(DEALS, &deadline, &mut self.rng_for(&view));
                drawn.into_iter().map(|deal| (deal, 1.0)).collect()
            })
        };
        Ok(tricks == 0 || (holds_in(&[(*play, 1.0)]) && holds_in(&possible())))
    }
}
