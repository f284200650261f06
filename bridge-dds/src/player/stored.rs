//! The card player, and what it is told, under serde.

use bestreply_gametree::Rng;
use serde::de::Error;
use serde::{Deserialize, Deserializer, Serialize};

use super::{Aim, Habits, Mode, Player, Setting, Shown, System, View};
use crate::game::serde_by_way_of;
use crate::{Auction, Contract, Play, Seat, Vulnerability};

#[derive(Serialize, Deserialize)]
struct StoredPlayer {
    level: u8,
    mode: Mode,
    aim: Aim,
    signals: bool,
    value_forced_cards: bool,
    seed: u64,
}

serde_by_way_of!(
    Player,
    StoredPlayer,
    |&Player { level, mode, aim, signals, values_forced_cards, seed, .. }| StoredPlayer {
        level,
        mode,
        aim,
        signals,
        value_forced_cards: values_forced_cards,
        seed,
    },
    |StoredPlayer { level, mode, aim, signals, value_forced_cards, seed }| {
        let player = Player::new(level)?.mode(mode).aim(aim).signals(signals);
        Ok(player.value_forced_cards(value_forced_cards).seed(seed))
    }
);

/// What a setting was made from. The auction is read again, so its odds are not stored.
#[derive(Serialize, Deserialize)]
struct StoredSetting {
    contract: Contract,
    declarer: Seat,
    vulnerability: Vulnerability,
    need: Option<u8>,
    auction: Option<(Auction, System)>,
    /// By seat, a constraint that replaces what the auction showed.
    shown: [Option<Shown>; 4],
    #[serde(default)]
    habits: Habits,
}

serde_by_way_of!(
    Setting,
    StoredSetting,
    |setting| StoredSetting {
        contract: setting.contract,
        declarer: setting.declarer,
        vulnerability: setting.vulnerability,
        need: setting.need,
        auction: setting.auction.as_deref().cloned(),
        shown: Seat::ALL.map(|seat| setting.replaced[seat as usize].then(|| setting.shown(seat))),
        habits: setting.habits,
    },
    |StoredSetting { contract, declarer, vulnerability, need, auction, shown, habits }| {
        let mut setting = Setting::new(contract, declarer).with_vulnerability(vulnerability);
        (setting.need, setting.habits) = (need, habits);
        if let Some((auction, system)) = auction {
            setting = setting.with_auction(&auction, system)?;
        }
        let replaced = Seat::ALL.into_iter().filter_map(|seat| Some((seat, shown[seat as usize]?)));
        Ok(replaced.fold(setting, |setting, (seat, shown)| setting.with_shown(seat, shown)))
    }
);

/// The hidden cards of `play` are made up from the view, so they give nothing away.
#[derive(Serialize, Deserialize)]
struct StoredView {
    setting: Setting,
    play: Play,
}

serde_by_way_of!(
    View,
    StoredView,
    |view| StoredView {
        setting: view.setting.clone(),
        play: bestreply_sampling::View::draw(view, &mut Rng::new(0)),
    },
    |StoredView { setting, play }| View::of(&play, &setting)
);

/// Reads a mean that lies from 0 to `MOST`, but for rounding.
pub(super) fn up_to<'de, const MOST: u8, D: Deserializer<'de>>(input: D) -> Result<f64, D::Error> {
    match f64::deserialize(input)? {
        mean if (-1e-6..=f64::from(MOST) + 1e-6).contains(&mean) => Ok(mean),
        mean => Err(D::Error::custom(format!("{mean} is not from 0 to {MOST}"))),
    }
}
