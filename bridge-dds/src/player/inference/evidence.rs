//! How likely a hidden hand is, given its seat's calls and cards.
//!
//! No clue ever rules a hand out, so a psyche or a false card cannot stall the draw.

use super::calls::Odds;
use super::cards::Record;
use super::customs::Reader;
use super::past::Past;
use crate::game::winning_place;
use crate::player::holding::is_spot;
use crate::{Card, Deal, Hand, Play, Seat, Suit, View};

const DUCK: f64 = 0.15;
const RESTRICTED_CHOICE: f64 = 0.5;

/// How the cards played are read. An ending, whose earlier tricks are unknown, has only the rules.
#[derive(Clone, Copy)]
pub(in crate::player) enum Reading<'a> {
    /// For a seat inside a simulation: the past in full, and later cards by two cheap rules.
    After(&'a Past<'a>),
    Full {
        signals: bool,
    },
}

/// The cards that the network reads.
enum Fitted<'a> {
    None,
    Own(Record),
    Shared(&'a Record),
}

pub(super) struct Evidence<'a> {
    played: Hand,
    odds: Odds,
    fitted: Fitted<'a>,
    /// For the other cards: sets, each with the factor if the original hand has one of the set.
    rules: Vec<(Hand, f64)>,
}

/// Restricted choice, and that the last to play seldom lets an opponent's card hold.
fn rules(play: &Play, seat: Seat, first: usize) -> Vec<(Hand, f64)> {
    let mut rules = Vec::new();
    let turns = play.history().enumerate().skip(first);
    for (index, (_, card)) in turns.filter(|(_, played)| played.0 == seat) {
        let (suit, before) = (card.suit(), &play.played()[index / 4 * 4..index]);
        if before.first().is_none_or(|led| led.suit() != suit) {
            continue;
        }
        let winning = before[winning_place(before, play.strain())];
        let unplayed = Hand::DECK - Hand::from_iter(play.played()[..index].iter().copied());
        let cards = unplayed.suit(suit).cards();
        if !is_spot(card) {
            let touches = |other: &Card| other.rank().abs_diff(card.rank()) == 1;
            rules.push((cards.clone().filter(touches).collect(), RESTRICTED_CHOICE));
        }
        let ducks =
            before.len() == 3 && winning != before[1] && !card.beats(winning, play.strain());
        if ducks && winning.suit() == suit {
            rules.push((cards.filter(|other| other.rank() > winning.rank()).collect(), DUCK));
        }
    }
    rules
}

/// The odds of `seat`, which include those of both sides' totals if its hand settles them.
fn odds(view: &View, seat: Seat, dealt: &Deal) -> Odds {
    let all = &view.setting.odds;
    let mut odds = all[seat as usize].clone();
    let settles =
        view.hidden_seats().find(|s| view.hidden_seats().all(|other| other != s.partner()));
    if settles != Some(seat) || view.play.size() < 13 {
        return odds;
    }
    let partners = dealt[seat.partner()];
    for (other, theirs) in Seat::ALL.into_iter().zip(all.iter()) {
        let weigh = |factors: &mut [f64], by_total: &[f64], known: usize| {
            for (factor, total) in factors.iter_mut().zip(known..by_total.len()) {
                let last = by_total.len() - 1;
                *factor *= by_total[if other.is_with(seat) { total } else { last - total }];
            }
        };
        weigh(&mut odds.points, &theirs.side_points, partners.points() as usize);
        for (suit, (lengths, fits)) in
            Suit::ALL.into_iter().zip(odds.lengths.iter_mut().zip(&theirs.fits))
        {
            weigh(lengths, fits, partners.suit(suit).len());
        }
    }
    odds
}

impl<'a> Evidence<'a> {
    /// `dealt` has every card that `view` places.
    pub(super) fn gather(view: &View, seat: Seat, dealt: &Deal, reading: Reading<'a>) -> Self {
        let (View { play, setting, .. }, reader) = (view, view.to_play());
        let (fitted, rules) = match reading {
            _ if play.size() < 13 => (Fitted::None, rules(play, seat, 0)),
            Reading::After(past) => {
                (Fitted::Shared(past.record(seat, reader)), rules(play, seat, past.len()))
            }
            Reading::Full { signals } => {
                let reader = Reader::new(setting, reader, seat, signals);
                (Fitted::Own(Record::new(play, setting, seat, reader)), Vec::new())
            }
        };
        Self { played: dealt[seat], odds: odds(view, seat, dealt), fitted, rules }
    }

    pub(super) fn is_blank(&self) -> bool {
        let mut factors = self.odds.points[..38].iter().chain(self.odds.lengths.as_flattened());
        matches!(self.fitted, Fitted::None)
            && self.rules.is_empty()
            && factors.all(|&factor| factor == 1.0)
    }

    /// The likelihood, above zero, that the seat still holds just `cards`.
    pub(super) fn likelihood(&self, cards: Hand) -> f64 {
        let dealt = cards | self.played;
        let (mut chance, mut points) = (1.0, 0);
        for suit in Suit::ALL {
            let (length, held) = (dealt.suit(suit).len(), dealt.points_in(suit) as usize);
            chance *= self.odds.lengths[suit as usize][length]
                * self.odds.suit_points[suit as usize][held];
            points += held;
        }
        chance *= self.odds.points[points];
        chance *= match &self.fitted {
            Fitted::None => 1.0,
            Fitted::Own(record) => record.likelihood(dealt),
            Fitted::Shared(record) => record.likelihood(dealt),
        };
        let met = self.rules.iter().filter(|rule| !(dealt & rule.0).is_empty());
        met.fold(chance, |chance, rule| chance * rule.1)
    }
}
