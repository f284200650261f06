//! The card player.

mod choice;
mod claim;
mod conventions;
mod decision;
mod habits;
mod holding;
mod inference;
mod level;
mod maxims;
mod open_cards;
mod real_play;
mod setting;
mod sheet;
#[cfg(feature = "serde")]
mod stored;
mod view;

use bestreply_gametree::{Game, Limits, Rng, mix};

pub use decision::{CardValue, Decision, Method};
pub use habits::Habits;
#[cfg(feature = "fitting")]
pub use inference::fitting::{fit_calls, fit_cards};
pub use setting::{Setting, Shown, System};
pub use view::View;

use crate::{Bid, BridgeError, Card, Play, SolverPool, Strain};
use decision::Verdict;
use holding::distinct_cards;
use inference::{Past, Reading, Sampler};
use level::Effort;
use open_cards::{Clock, OpenCards};
use real_play::RealPlay;
use sheet::{Purpose, Sheet};

/// How the honest player handles the end of a deal.
///
/// A search with open cards assumes that everyone will guess right from then on. A simulation of
/// *real play* takes longer, but lets each seat see only what it would at the table.
///
/// ```
/// use bestreply::Limits;
/// use bestreply_bridge_dds::{Method, Mode, Play, Player, Seat, Setting, Strain, View};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// play.play("S2".parse()?)?;
/// play.play("S6".parse()?)?; // North must choose between the ace and the queen.
/// let setting = Setting::new("3NT".parse()?, Seat::South).with_need(2);
/// let player = Player::new(3)?.mode(Mode::OpenCards);
/// let decision = player.choose(&View::of(&play, &setting)?, &Limits::default());
/// assert_eq!(decision.method, Method::OpenCards);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
///
/// ```
/// use bestreply_bridge_dds::{Aim, Play, Player, Seat, Setting, Strain};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// play.play("S2".parse()?)?;
/// play.play("S6".parse()?)?; // North must choose between the ace and the queen.
/// let setting = Setting::new("3NT".parse()?, Seat::South).with_need(2);
/// // One trick would make the contract, but at matchpoints the overtrick counts too.
/// let decision = Player::new(3)?.aim(Aim::Matchpoints).cheat(&play, &setting.with_need(1))?;
/// assert_eq!(decision.card, "SQ".parse()?);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
/// println!("{:#}. {}", decision.card, decision.reason);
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
        self.cheat_within(play, setting, &Limits::default())
    }

    /// As [`cheat`](Self::cheat), but if the time or the stop handle of `limits` ends the search,
    /// a shallower one decides.
    ///
    /// # Errors
    /// If the play is over, or is in another strain than the contract.
    pub fn cheat_within(
        &self,
        play: &Play,
        setting: &Setting,
        limits: &Limits,
    ) -> Result<Decision, BridgeError> {
        let (view, clock) = (View::of(play, setting)?, Clock::start(limits));
        let search = self.open_cards(&view, true, &clock);
        let sheet = search.search_deal(play);
        let advice = choice::settle(&search.rank(&sheet), &sheet);
        let method = if sheet.rows.is_empty() { Method::OutOfTime } else { Method::Cheating };
        Ok(self.announce(&view, &sheet, Verdict { advice, method, cards: sheet.values() }))
    }

    /// Chooses a card honestly. Of `limits`, the time and the stop handle apply.
    pub fn choose(&self, view: &View, limits: &Limits) -> Decision {
        let (play, clock) = (&view.play, Clock::start(limits));
        let search = self.open_cards(view, false, &clock);
        let is_forced = distinct_cards(play, view.pool).len() == 1;
        if is_forced && !self.values_forced_cards {
            let sheet = Sheet::new(play, search.purpose, None);
            let (advice, cards) = (search.rank(&sheet)[0], Vec::new());
            return self.announce(view, &sheet, Verdict { advice, method: Method::Forced, cards });
        }

        let (sampler, effort) = (self.sampler(view), Effort::of(self.level, play));
        let mut rng = self.rng_for(view);
        let sheet = search.search_sample(&sampler, effort, &mut rng);
        let ranked = search.rank(&sheet);
        let method = match (is_forced, sheet.rows.is_empty()) {
            (true, _) => Method::Forced,
            (false, true) => Method::OutOfTime,
            (false, false) => Method::OpenCards,
        };
        let open =
            Verdict { advice: choice::settle(&ranked, &sheet), method, cards: sheet.values() };

        let is_endgame = 14 - play.tricks_left() >= self.endgame_trick(view.setting.contract.bid);
        if self.mode == Mode::OpenCards || !is_endgame || method != Method::OpenCards {
            return self.announce(view, &sheet, open);
        }
        let real_play = RealPlay {
            view,
            past: Past::of(view, self.signals),
            aim: self.aim,
            sheet: &sheet,
            ranked: &ranked,
            pool: &self.pool,
            deadline: &clock.deadline,
            seed: rng.word(),
        };
        self.announce(view, &sheet, real_play.review(open, &sampler, effort))
    }

    fn open_cards<'a>(&'a self, view: &'a View, cheating: bool, clock: &'a Clock) -> OpenCards<'a> {
        OpenCards {
            view,
            purpose: Purpose::new(&view.setting, &view.play, self.aim),
            lookahead: self.lookahead(view.play.tricks_left(), cheating),
            pool: &self.pool,
            clock,
        }
    }

    fn sampler<'a>(&self, view: &'a View) -> Sampler<'a> {
        Sampler::new(view, Reading::Full { signals: self.signals })
    }

    /// Seeded by what the seat sees, so that players of one seed draw the same deals.
    fn rng_for(&self, view: &View) -> Rng {
        Rng::new(mix(self.seed) ^ view.play.key())
    }

    /// Adds the count signal and the reason.
    fn announce(&self, view: &View, sheet: &Sheet, mut verdict: Verdict) -> Decision {
        // With no search, nothing shows that a signal is free.
        if self.signals && verdict.method != Method::OutOfTime {
            verdict.advice = choice::with_count(view, sheet, verdict.advice);
        }
        verdict.explain(view, sheet.purpose, sheet.rows.len())
    }
}

/// The position after a legal card.
fn after(mut play: Play, card: Card) -> Play {
    play.play_legal(card);
    play
}
