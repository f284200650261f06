//! The card player.

mod endgame;
mod habits;
mod inference;
mod setting;
#[cfg(feature = "serde")]
mod stored;
mod tally;
mod view;

use std::fmt;

use bestreply_gametree::engine::Budget;
use bestreply_gametree::{Game, Limits, Rng, mix};

#[cfg(feature = "fitting")]
pub use inference::fitting::{fit_calls, fit_cards};
pub use setting::{Setting, Shown, System};
pub use view::View;

use crate::{Bid, BridgeError, Card, Play, SolverPool, Strain};
use endgame::Endgame;
use inference::{Reading, Sampler};
use tally::{Purpose, distinct_cards};

/// By level, the deals drawn with 12 or 13 tricks left, with 10 or 11, and with fewer. Later ones
/// cost much less to solve.
const DEALS: [[usize; 3]; 5] =
    [[32, 32, 96], [32, 32, 96], [40, 40, 120], [48, 96, 192], [80, 192, 384]];
const PLAYOUT_DEALS: [usize; 5] = [24, 24, 32, 40, 48];

/// How the honest player handles the end of a deal.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Mode {
    /// Every drawn deal is played with open cards, to the end. It is the quickest.
    OpenCards,
    /// From a trick that depends on the level and the contract, real play is simulated too.
    #[default]
    Realistic,
}

/// What the player is after.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Aim {
    /// Making or beating the contract, before any other trick.
    #[default]
    Imps,
    /// Every trick alike.
    Matchpoints,
}

/// How a card was chosen.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
#[cfg_attr(
    feature = "serde",
    derive(serde::Serialize, serde::Deserialize),
    serde(rename_all = "kebab-case")
)]
pub enum Method {
    /// All its legal cards were the same in effect.
    Forced,
    /// A search of the true deal.
    Cheating,
    /// Open-card searches of drawn deals.
    OpenCards,
    /// A simulation of real play.
    RealPlay,
    /// The time ran out before any deal was searched.
    OutOfTime,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["forced", "cheating", "open-cards", "real-play", "out-of-time"][*self as usize])
    }
}

/// The prospects of the side to play after one card.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardValue {
    /// The card.
    pub card: Card,
    /// The tricks that it expects to end with, those already won included.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "stored::up_to::<13, _>"))]
    pub tricks: f64,
    /// Its chance of making, or of beating, the contract.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "stored::up_to::<1, _>"))]
    pub chance: f64,
}

/// A card, and why.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decision {
    /// The card to play. It is always legal.
    pub card: Card,
    /// How it was chosen.
    pub method: Method,
    /// Every legal card, from spades down, unless none was searched. Cards that real play tried
    /// have its figures, and the rest have those of open-card play.
    pub cards: Vec<CardValue>,
    /// The deals searched with open cards.
    pub deals: usize,
}

/// A card player of level 1 to 5. It plays any seat's cards, and does not bid.
///
/// Without a time limit, a seed gives the same card on any number of threads.
///
/// ```
/// use bestreply_bridge_dds::{Play, Player, Seat, Setting, Strain, View};
///
/// let play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// let setting = Setting::new("3NT".parse()?, Seat::South).with_need(2);
/// let decision = Player::new(3)?.choose(&View::of(&play, &setting)?, &Default::default());
/// assert!(decision.cards.iter().all(|value| value.chance > 0.4));
/// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
/// ```
#[derive(Debug)]
#[must_use]
pub struct Player {
    level: u8,
    mode: Mode,
    aim: Aim,
    signals: bool,
    values_forced_cards: bool,
    seed: u64,
    pool: SolverPool,
}

impl Player {
    /// A realistic player, at IMPs, that gives and reads count, with seed 0.
    ///
    /// # Errors
    /// Unless the level is from 1 to 5.
    pub fn new(level: u8) -> Result<Self, BridgeError> {
        if !(1..=5).contains(&level) {
            return Err(BridgeError::expected("a level from 1 to 5", &level.to_string()));
        }
        Ok(Self {
            level,
            mode: Mode::default(),
            aim: Aim::default(),
            signals: true,
            values_forced_cards: false,
            seed: 0,
            pool: SolverPool::default(),
        })
    }

    /// Sets the mode.
    pub fn mode(self, mode: Mode) -> Self {
        Self { mode, ..self }
    }

    /// Sets the aim.
    pub fn aim(self, aim: Aim) -> Self {
        Self { aim, ..self }
    }

    /// Whether it gives and reads count signals.
    pub fn signals(self, signals: bool) -> Self {
        Self { signals, ..self }
    }

    /// Whether it searches even when its cards are all the same in effect, to report their value.
    pub fn value_forced_cards(self, values_forced_cards: bool) -> Self {
        Self { values_forced_cards, ..self }
    }

    /// Sets the seed.
    pub fn seed(self, seed: u64) -> Self {
        Self { seed, ..self }
    }

    /// The tricks that it searches before it estimates, or `None` if it searches to the end.
    pub fn lookahead(&self, tricks_left: u8, cheating: bool) -> Option<u8> {
        let reach = self.level + u8::from(cheating);
        (tricks_left > 8 + reach).then_some(4 + reach)
    }

    /// The trick, from 1, at which the real-play endgame takes over.
    pub fn endgame_trick(&self, bid: Bid) -> u8 {
        let above_three_no_trump = Some(bid) > Bid::new(3, Strain::NoTrump);
        10 - self.level - u8::from(above_three_no_trump) - u8::from(bid.level() >= 6)
    }

    /// Chooses a card with all four hands in sight.
    ///
    /// # Errors
    /// If the play is over, or is in another strain than the contract.
    pub fn cheat(&self, play: &Play, setting: &Setting) -> Result<Decision, BridgeError> {
        let (view, purpose) = (View::of(play, setting)?, Purpose::new(setting, play, self.aim));
        let cards = purpose
            .average(play, &self.score(&[(*play, 1.0)], true, &Budget::start(&Limits::infinite())));
        Ok(Decision {
            card: habits::pick(&view, purpose.best(&cards), self.signals),
            method: Method::Cheating,
            cards,
            deals: 1,
        })
    }

    /// Chooses a card honestly. Of `limits`, the time and the stop handle apply; they are checked
    /// between solves.
    pub fn choose(&self, view: &View, limits: &Limits) -> Decision {
        let unsearched = |method| Decision {
            card: habits::pick(view, view.legal(), self.signals && method == Method::Forced),
            method,
            cards: Vec::new(),
            deals: 0,
        };
        if distinct_cards(&view.play, view.pool).len() == 1 && !self.values_forced_cards {
            return unsearched(Method::Forced);
        }
        let budget = Budget::start(&limits.clone().with_nodes(u64::MAX));
        let (play, level) = (&view.play, usize::from(self.level) - 1);
        let (sampler, purpose) = (
            Sampler::new(view, Reading::Full { signals: self.signals }),
            Purpose::new(&view.setting, play, self.aim),
        );
        let mut rng = Rng::new(mix(self.seed) ^ play.key());
        let deals = DEALS[level][usize::from(13 - play.tricks_left().max(9)) / 2];
        let worlds = sampler.worlds(deals, None, &mut rng);
        let scored = self.score(&worlds, false, &budget);
        if scored.is_empty() {
            return unsearched(Method::OutOfTime);
        }
        let cards = purpose.average(play, &scored);
        let card = habits::pick(view, purpose.best(&cards), self.signals);
        let mut decision = Decision { card, method: Method::OpenCards, cards, deals: scored.len() };

        if self.mode == Mode::Realistic
            && 14 - play.tricks_left() >= self.endgame_trick(view.setting.contract.bid)
        {
            let endgame = Endgame {
                view,
                aim: self.aim,
                pool: &self.pool,
                budget: &budget,
                seed: rng.word(),
            };
            if let Some(cards) = endgame.search_all(&sampler, &decision.cards) {
                // The tree weighs only the goal, so its tricks are open-card ones and only break ties.
                let purpose = if self.aim == Aim::Imps {
                    Purpose { stake: 5.0 * purpose.stake.max(10.0), ..purpose }
                } else {
                    purpose
                };
                decision = Decision {
                    card: habits::pick(view, purpose.best(&cards), self.signals),
                    method: Method::RealPlay,
                    cards,
                    ..decision
                };
            } else if let Some((card, tried)) = endgame.play_out(
                &sampler.worlds(PLAYOUT_DEALS[level], None, &mut rng),
                &decision.cards,
                card,
            ) {
                let updated = |open: &CardValue| {
                    *tried.iter().find(|value| value.card == open.card).unwrap_or(open)
                };
                decision = Decision {
                    card,
                    method: Method::RealPlay,
                    cards: decision.cards.iter().map(updated).collect(),
                    ..decision
                };
            }
        }
        decision
    }

    /// The solver's scores in as many of `worlds` as the budget allows, with their weights.
    fn score(
        &self,
        worlds: &[(Play, f64)],
        cheating: bool,
        budget: &Budget,
    ) -> Vec<(Vec<(Card, u8)>, f64)> {
        let scored = self.pool.map(worlds, |solver, (world, weight)| {
            solver.set_lookahead(self.lookahead(world.tricks_left(), cheating));
            (!budget.is_spent()).then(|| (solver.scores(world), *weight))
        });
        scored.into_iter().flatten().collect()
    }
}
