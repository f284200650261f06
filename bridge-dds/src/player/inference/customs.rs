//! Reading a defender's card by convention, as far as that defender can be believed.
//!
//! The network says how likely a kind of card was: an honour or a spot card of some suit.
//! Partnerships differ on which card of the kind, so that is read here.

use super::cards::Turn;
use crate::player::conventions::{Leads, Occasion, idle_spots};
use crate::player::holding::{Holding, is_spot};
use crate::{Card, Hand, Seat, Setting};

/// Each pair is for declarer as the reader, and then for the defender's partner.
type Credence = [f32; 2];

/// The chance that a defender who could give count does so, in the manner of that seat.
const COUNT: Credence = [0.5, 0.95];
const COUNT_IN_A_SLAM: Credence = [0.0, 0.7];
const COUNT_IN_TRUMPS: Credence = [0.0, 0.2];
/// The factor for a discard, which often carries another message.
const COUNT_ON_A_DISCARD: f32 = 0.7;
/// With no message to send, the chance of the lowest spot card rather than any at random.
const THRIFT: Credence = [0.75, 0.8];
/// The same in trumps and in slams, where defenders vary their cards to hide what they hold.
const THRIFT_WHEN_WARY: Credence = [0.3, 0.6];
const OPENING_LEAD: Credence = [0.7, 0.92];
const LATER_LEAD: Credence = [0.5, 0.75];
const LOWEST_OF_EQUALS: Credence = [0.6, 0.9];
/// Outside third seat, the chance that a defender picks among equals at random.
const RANDOM_EQUALS: Credence = [1.0, 0.0];

/// A set of cards among which convention chooses.
pub(super) struct Custom {
    among: Hand,
    /// The chance that it chooses the card that was played.
    share: f32,
    /// The chance that it was followed.
    credence: f32,
}

impl Custom {
    /// The chance that the card was played, when the network favours `card`. With no convention
    /// that would be `otherwise`.
    pub(super) fn blend(&self, card: Card, otherwise: f32) -> f32 {
        let by_custom = if self.among.contains(card) { self.share } else { 0.0 };
        self.credence * by_custom + (1.0 - self.credence) * otherwise
    }
}

/// A seat, as a reader of one hidden hand's cards.
#[derive(Clone, Copy)]
pub(super) struct Reader {
    pub(super) is_partner: bool,
    pub(super) is_slam: bool,
    /// By parity, even first: how often that hand's seat signals with its lowest spot card.
    /// It is `None` if signals are not read.
    pub(super) lowest: Option<[f32; 2]>,
}

impl Reader {
    pub(super) fn new(setting: &Setting, reader: Seat, seat: Seat, signals: bool) -> Self {
        Self {
            is_partner: seat.is_with(reader),
            is_slam: setting.contract.bid.level() >= 6,
            lowest: signals.then(|| setting.habits.lowest(seat)),
        }
    }

    fn credits(&self, credence: Credence) -> f32 {
        credence[usize::from(self.is_partner)]
    }

    /// The convention, if any, that bears on the card of `turn` from the hand `dealt`.
    pub(super) fn custom(&self, turn: &Turn, dealt: Hand) -> Option<Custom> {
        let dealt = Some(dealt.suit(turn.card.suit())).filter(|_| turn.defends)?;
        let holding = dealt & turn.unplayed;
        let idle = idle_spots(holding, &turn.trick, turn.strain);
        if turn.trick.is_empty() {
            self.lead(turn, holding, dealt)
        } else if idle.contains(turn.card) {
            Some(self.spot_card(turn, holding, idle))
        } else {
            turn.followed.map(|_| self.one_of_equals(turn, holding, idle))
        }
    }

    fn lead(&self, turn: &Turn, holding: Hand, dealt: Hand) -> Option<Custom> {
        let leads = Leads::from(holding, dealt, turn.occasion, turn.strain);
        let (among, standard) = match (holding.len(), is_spot(turn.card)) {
            (2, _) => (holding, holding.top()),
            (_, true) => (holding.spots(), leads.spot),
            (_, false) => (holding - holding.spots(), leads.honour),
        };
        let is_opening = turn.unplayed == Hand::DECK;
        (turn.occasion != Occasion::Later).then(|| Custom {
            among,
            share: f32::from(standard == Some(turn.card)),
            credence: self.credits(if is_opening { OPENING_LEAD } else { LATER_LEAD }),
        })
    }

    fn spot_card(&self, turn: &Turn, holding: Hand, idle: Hand) -> Custom {
        let is_trump = turn.strain.trumps() == Some(turn.card.suit());
        // A suit's first card may be a signal of another kind, so it too is often not the lowest.
        let is_varied = is_trump || self.is_slam || turn.is_count_due;
        let thrift = self.credits(if is_varied { THRIFT_WHEN_WARY } else { THRIFT });
        let choices = idle.len() as f32;
        let mut lowest = thrift + (1.0 - thrift) / choices;
        if let Some(by_parity) = self.lowest.filter(|_| turn.is_count_due && idle.len() > 1) {
            let credence = match turn.followed {
                _ if is_trump => self.credits(COUNT_IN_TRUMPS),
                _ if self.is_slam => self.credits(COUNT_IN_A_SLAM),
                Some(_) => self.credits(COUNT),
                None => self.credits(COUNT) * COUNT_ON_A_DISCARD,
            };
            lowest += credence * (by_parity[holding.len() % 2] - lowest);
        }
        let is_lowest = idle.bottom() == Some(turn.card);
        let share = if is_lowest { lowest } else { (1.0 - lowest) / (choices - 1.0) };
        Custom { among: idle, share, credence: 1.0 }
    }

    /// Third hand plays the lowest of equals. Other seats vary, which is restricted choice.
    fn one_of_equals(&self, turn: &Turn, holding: Hand, idle: Hand) -> Custom {
        let among = holding.equals(turn.card, (turn.unplayed | turn.table) - holding) - idle;
        let (share, credence) = match turn.trick.len() {
            2 => (f32::from(among.bottom() == Some(turn.card)), LOWEST_OF_EQUALS),
            _ => (1.0 / among.len() as f32, RANDOM_EQUALS),
        };
        Custom { among, share, credence: self.credits(credence) }
    }
}
