//! The defenders' agreements: standard leads and count signals.
//!
//! The player follows them and the sampler reads them, both from here.

use super::holding::{Holding, is_spot};
use crate::game::winning_place;
use crate::{Card, Hand, Seat, Strain, Suit};

const SIGNALLING_TRICKS: usize = 7;
/// A signal from three or more spot cards uses none above this, if it has the choice.
const HIGHEST_SPARE_RANK: u8 = 7;

/// A seat's standing in a suit that it may lead.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum Occasion {
    /// It has played no card of the suit.
    Fresh,
    /// Partner led the suit first, and it has not yet led it back.
    Return,
    Later,
}

impl Occasion {
    /// The occasion for `seat` and `suit`, after the turns `before`.
    pub(super) fn of(before: &[(Seat, Card)], seat: Seat, suit: Suit) -> Self {
        let leads = before.iter().step_by(4).filter(|turn| turn.1.suit() == suit);
        let mut leaders = leads.map(|turn| turn.0);
        if is_first_of_suit(before, seat, suit) {
            Self::Fresh
        } else if leaders.next() == Some(seat.partner()) && leaders.all(|leader| leader != seat) {
            Self::Return
        } else {
            Self::Later
        }
    }
}

fn is_first_of_suit(before: &[(Seat, Card)], seat: Seat, suit: Suit) -> bool {
    before.iter().all(|&(by, card)| by != seat || card.suit() != suit)
}

/// The standard leads from a holding: which honour if an honour, and which spot card if not.
pub(super) struct Leads {
    pub(super) honour: Option<Card>,
    pub(super) spot: Option<Card>,
    /// The one of the two that the table of leads gives, and its name.
    pub(super) usual: Option<(Card, &'static str)>,
}

impl Leads {
    /// The leads from what is left, `holding`, of the cards `dealt` in one suit.
    pub(super) fn from(holding: Hand, dealt: Hand, occasion: Occasion, strain: Strain) -> Self {
        let (spots, nth) = (holding.spots(), |place: usize| holding.cards().nth(place));
        let named = |card: Option<Card>, name| card.map(|card| (card, name));
        let by_length = match (occasion, holding.len()) {
            (Occasion::Later, _) => None,
            (Occasion::Fresh, 1) => named(nth(0), "a singleton"),
            (Occasion::Fresh, 2) => named(nth(0), "top of a doubleton"),
            (Occasion::Fresh, _) if spots == holding => named(nth(1), "second from small cards"),
            (Occasion::Fresh, 3) => named(nth(2), "low from an honour"),
            (Occasion::Fresh, _) => named(nth(3), "fourth best"),
            (Occasion::Return, 1) => named(nth(0), "the last card"),
            (Occasion::Return, 2) => named(nth(0), "the higher of two left"),
            (Occasion::Return, _) => {
                let fourth = dealt.cards().nth(3).filter(|&card| holding.contains(card));
                named(fourth, "the original fourth best")
            }
        };
        // Against a suit, an inner sequence is not led from under the ace.
        let keeps_ace = strain != Strain::NoTrump && nth(0).is_some_and(|top| top.rank() == 14);
        let sequence = top_of_sequence(holding).filter(|&top| !keeps_ace || Some(top) == nth(0));
        let sequence_name =
            if sequence == nth(0) { "top of touching honours" } else { "top of an inner sequence" };
        Self {
            honour: sequence.or((holding - spots).top()),
            spot: match by_length {
                Some((card, _)) if is_spot(card) => Some(card),
                Some(_) => spots.top(),
                None => spots.bottom(),
            },
            usual: named(sequence, sequence_name).or(by_length),
        }
    }

    /// Whether `card` is the standard honour or the standard spot card.
    pub(super) fn allow(&self, card: Card) -> bool {
        [self.honour, self.spot, self.usual.map(|usual| usual.0)].contains(&Some(card))
    }
}

/// The highest honour that is held with the card below it.
fn top_of_sequence(holding: Hand) -> Option<Card> {
    let touches = |card: &Card| {
        !is_spot(*card)
            && holding.under(*card).top().is_some_and(|next| next.rank() + 1 == card.rank())
    };
    holding.cards().find(touches)
}

/// The spot cards of `holding` that make no attempt to win `trick`, and so are free to signal.
pub(super) fn idle_spots(holding: Hand, trick: &[Card], strain: Strain) -> Hand {
    let Some(led) = trick.first() else { return Hand::default() };
    let winning = trick[winning_place(trick, strain)];
    let is_idle = |card: &Card| match card.suit() == led.suit() {
        // Second hand's spot card is a low card, even if it tops the one led.
        true => trick.len() == 1 || !card.beats(winning, strain),
        false => strain.trumps() != Some(card.suit()),
    };
    holding.spots().cards().filter(is_idle).collect()
}

/// Whether a defender's card of `suit`, after the turns `before` of a full deal, shows count.
pub(super) fn is_count_due(before: &[(Seat, Card)], seat: Seat, suit: Suit) -> bool {
    before.len() < 4 * SIGNALLING_TRICKS && is_first_of_suit(before, seat, suit)
}

/// The `idle` cards that show the true count of `holding`, the most suitable first.
pub(super) fn count_cards(holding: Hand, idle: Hand) -> Vec<Card> {
    let Some(lowest) = idle.bottom() else { return Vec::new() };
    if !holding.len().is_multiple_of(2) {
        return vec![lowest];
    }
    let mut high: Vec<Card> = (idle - lowest).cards().collect();
    high.sort_by_key(|card| card.rank().max(HIGHEST_SPARE_RANK));
    high
}

#[cfg(test)]
mod tests {
    use super::*;

    fn spades(ranks: &str) -> Hand {
        ranks.chars().map(|rank| Card::with_symbol(Suit::Spades, rank).unwrap()).collect()
    }

    fn lead(holding: &str, dealt: &str, occasion: Occasion, strain: Strain) -> char {
        let leads = Leads::from(spades(holding), spades(dealt), occasion, strain);
        leads.usual.unwrap().0.rank_symbol()
    }

    #[test]
    fn first_leads_follow_the_table() {
        let table = "AK72:A KQJ4:K QJ9:Q T964:T KJT5:J AJT63:J QT942:T Q4:Q 83:8 KJ752:5 \
                     Q8643:4 T753:3 K83:3 J62:2 852:5 97532:7";
        for (holding, card) in table.split(' ').filter_map(|entry| entry.split_once(':')) {
            let led = lead(holding, holding, Occasion::Fresh, Strain::NoTrump);
            assert_eq!(led.to_string(), card, "from {holding}");
        }
    }

    #[test]
    fn partners_suit_is_returned_with_the_higher_of_two_or_the_original_fourth() {
        let returns = [("93", "A93"), ("973", "A973"), ("9742", "A9742")];
        let returned =
            returns.map(|(left, dealt)| lead(left, dealt, Occasion::Return, Strain::NoTrump));
        assert_eq!(returned, ['9', '3', '4']);
    }
}
