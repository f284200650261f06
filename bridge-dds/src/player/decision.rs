//! What the player answers: a card, its figures and its reason.

use std::fmt;

use super::View;
use super::maxims::Advice;
use super::sheet::Purpose;
use crate::Card;

/// Figures that differ by less than this are not worth a mention.
const NOTABLE: f64 = 0.01;

/// How a card was chosen.
///
/// ```
/// use bestreply::Limits;
/// use bestreply_bridge_dds::{Method, Play, Player, Seat, Setting, Strain, View};
///
/// let play = Play::new("N:A... K... Q... J...".parse()?, Strain::NoTrump, Seat::West);
/// let view = View::of(&play, &Setting::new("3NT".parse()?, Seat::South))?;
/// assert_eq!(Player::new(3)?.choose(&view, &Limits::default()).method, Method::Forced);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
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
    /// Open-card searches of drawn deals. Real play, if it was tried, settled nothing.
    OpenCards,
    /// A simulation of real play.
    RealPlay,
    /// The time ran out before any deal was searched, so maxims alone chose.
    OutOfTime,
}

impl fmt::Display for Method {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(["forced", "cheating", "open-cards", "real-play", "out-of-time"][*self as usize])
    }
}

/// The prospects of the side to play after one card.
///
/// ```
/// use bestreply_bridge_dds::{Play, Player, Seat, Setting, Strain};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// play.play("S2".parse()?)?;
/// play.play("S6".parse()?)?; // North must choose between the ace and the queen.
/// let setting = Setting::new("3NT".parse()?, Seat::South).with_need(2);
/// let values = Player::new(3)?.cheat(&play, &setting)?.cards;
/// assert_eq!((values[0].card, values[0].chance), ("SA".parse()?, 0.0));
/// assert_eq!((values[1].card, values[1].chance), ("SQ".parse()?, 1.0));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct CardValue {
    /// The card.
    pub card: Card,
    /// The tricks that it expects to end with, those already won included.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::stored::up_to::<13, _>"))]
    pub tricks: f64,
    /// Its chance of making, or of beating, the contract.
    #[cfg_attr(feature = "serde", serde(deserialize_with = "super::stored::up_to::<1, _>"))]
    pub chance: f64,
}

/// A card, and why.
///
/// ```
/// use bestreply::Limits;
/// use bestreply_bridge_dds::{Play, Player, Seat, Setting, Strain, View};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// play.play("S2".parse()?)?;
/// play.play("S6".parse()?)?; // North must choose between the ace and the queen.
/// let setting = Setting::new("3NT".parse()?, Seat::South).with_need(2);
/// let decision = Player::new(3)?.choose(&View::of(&play, &setting)?, &Limits::default());
/// assert_eq!(decision.card, "SQ".parse()?);
/// assert!(!decision.reason.is_empty());
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
#[cfg_attr(feature = "serde", derive(serde::Serialize, serde::Deserialize))]
pub struct Decision {
    /// The card to play. It is always legal.
    pub card: Card,
    /// How it was chosen.
    pub method: Method,
    /// Every legal card, from spades down, with the figures by which `method` decided; none if
    /// there was no search. Another card is ahead only by less than the search can tell.
    pub cards: Vec<CardValue>,
    /// The deals searched with open cards.
    pub deals: usize,
    /// One line in a bridge player's words, such as "Draws trumps: 0.4 tricks better than ♦4."
    #[cfg_attr(feature = "serde", serde(default))]
    pub reason: String,
}

/// A card that a method has chosen, and the figures that it went by.
pub(super) struct Verdict {
    pub(super) advice: Advice,
    pub(super) method: Method,
    pub(super) cards: Vec<CardValue>,
}

impl Verdict {
    pub(super) fn explain(self, view: &View, purpose: Purpose, deals: usize) -> Decision {
        let Advice { card, action, manner, .. } = self.advice;
        let action = manner.map_or(action.into(), |manner| format!("{action}, {manner}"));
        let reason = match self.method {
            Method::Forced if view.legal().len() == 1 => "The only card that may be played.".into(),
            Method::Forced => format!("{action}: the cards are equals."),
            Method::OutOfTime => format!("{action}: there was no time to search."),
            _ => format!("{action}: {}.", self.comparison(view, purpose)),
        };
        Decision { card, method: self.method, cards: self.cards, deals, reason }
    }

    /// The chosen card against the best of those whose figures differ from its own.
    fn comparison(&self, view: &View, purpose: Purpose) -> String {
        let own = self.cards.iter().find(|value| value.card == self.advice.card);
        let own = own.expect("a search values every legal card");
        let differs = |other: &&CardValue| {
            (own.tricks - other.tricks).abs().max((own.chance - other.chance).abs()) >= NOTABLE
        };
        let by_worth =
            |a: &&CardValue, b: &&CardValue| purpose.worth(a).total_cmp(&purpose.worth(b));
        let Some(rival) = self.cards.iter().filter(differs).max_by(by_worth) else {
            return "no card does better".into();
        };
        let (name, [chance, rivals_chance]) =
            (rival.card, [own, rival].map(|value| 100.0 * value.chance));
        let verb = if view.to_play().is_with(view.setting.declarer) { "makes" } else { "beats" };
        let (tricks, by_chance) = (own.tricks - rival.tricks, own.chance - rival.chance);
        if purpose.worth(rival) > purpose.worth(own) {
            format!("the search puts {name:#} ahead, but by too little to trust")
        } else if tricks >= NOTABLE && (by_chance < NOTABLE || purpose.stake * by_chance < tricks) {
            format!("{tricks:.2} tricks better than {name:#}")
        } else if by_chance < NOTABLE {
            format!("{verb} the contract a little more often than {name:#}")
        } else if self.method == Method::Cheating {
            format!("{verb} the contract, which {name:#} does not")
        } else {
            format!(
                "{verb} the contract {chance:.0}% of the time, against {rivals_chance:.0}% for {name:#}"
            )
        }
    }
}
