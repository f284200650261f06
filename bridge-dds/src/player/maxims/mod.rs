//! What a bridge teacher would say of each legal card.
//!
//! Open-card search cannot tell many cards apart, since with every hand in sight it always
//! guesses right later. Maxims rank those cards by how they fare when the hands are not seen.

mod declarer;
mod defender;
mod follow;

use super::View;
use super::holding::Holding;
use super::sheet::Sheet;
use super::view::voids;
use crate::{Card, Hand, Play, Seat, Suit};

/// A merit, and the words for the play.
type Maxim = (f64, &'static str);

const SETTING_TRICK: Maxim = (2.0, "Takes the setting trick");

/// A legal card, as the maxims see it.
#[derive(Clone, Copy)]
pub(super) struct Advice {
    pub(super) card: Card,
    /// How strongly they favour it, in the standard errors of search that it outweighs.
    pub(super) merit: f64,
    /// What it does, such as "Draws trumps".
    pub(super) action: &'static str,
    /// Why it is that card of the suit, such as "fourth best".
    pub(super) manner: Option<&'static str>,
}

impl Advice {
    fn new(card: Card, (merit, action): Maxim) -> Self {
        Self { card, merit, action, manner: None }
    }
}

/// Every legal card, the most favoured first. `sheet` supplies deals that the seat may be facing.
pub(super) fn rank(view: &View, sheet: &Sheet) -> Vec<Advice> {
    let situation = Situation::new(view, sheet);
    let advise = |card| match (view.play.current_trick().is_empty(), situation.defends) {
        (true, true) => defender::lead(&situation, card),
        (true, false) => Advice::new(card, declarer::lead(&situation, card)),
        (false, _) => Advice::new(card, follow::play(&situation, card)),
    };
    let mut ranked: Vec<Advice> = view.legal().cards().map(advise).collect();
    // Cheapest first; then from the longest suit, where a card is least missed.
    ranked.sort_by_key(|&Advice { card, .. }| {
        (situation.is_trump(card), card.rank(), 13 - situation.hand.suit(card.suit()).len())
    });
    sort_by_merit(&mut ranked);
    ranked
}

pub(super) fn sort_by_merit(ranked: &mut [Advice]) {
    ranked.sort_by(|a, b| b.merit.total_cmp(&a.merit));
}

/// The facts that maxims turn on, all from the view of the seat to play.
struct Situation<'a> {
    view: &'a View,
    sheet: &'a Sheet,
    play: &'a Play,
    history: Vec<(Seat, Card)>,
    seat: Seat,
    defends: bool,
    hand: Hand,
    /// Empty at the opening lead.
    dummy: Hand,
    /// The unplayed cards that the seat knows to be its side's, and the rest.
    ours: Hand,
    others: Hand,
    /// The cards that an opponent who has yet to play to this trick could play to a suit led.
    threats: [Hand; 4],
}

impl<'a> Situation<'a> {
    fn new(view: &'a View, sheet: &'a Sheet) -> Self {
        let (play, seat, declarer) = (&view.play, view.to_play(), view.setting.declarer);
        let ours = play.hand(seat) | play.hand(seat.partner());
        let mut threats = [Hand::default(); 4];
        for place in (play.current_trick().len() + 1..4).step_by(2) {
            let opponent = play.leader().after(place);
            let cards = match view.hidden_seats().any(|hidden| hidden == opponent) {
                true => view.pool - voids(play, opponent),
                false => play.hand(opponent),
            };
            for (threats, led) in threats.iter_mut().zip(Suit::ALL) {
                *threats =
                    *threats | if cards.suit(led).is_empty() { cards } else { cards.suit(led) };
            }
        }
        Self {
            view,
            sheet,
            play,
            history: play.history().collect(),
            seat,
            defends: !seat.is_with(declarer),
            hand: play.hand(seat),
            dummy: play.hand(declarer.partner()),
            ours,
            others: play.hands.iter().fold(view.pool, |cards, &hand| cards | hand) - ours,
            threats,
        }
    }

    fn is_trump(&self, card: Card) -> bool {
        self.play.strain().trumps() == Some(card.suit())
    }

    fn trumps_in(&self, cards: Hand) -> Hand {
        self.play.strain().trumps().map_or(Hand::default(), |trumps| cards.suit(trumps))
    }

    /// Whether no higher card of its suit is out.
    fn is_master(&self, card: Card) -> bool {
        self.others.over(card).is_empty()
    }

    /// The cards that opponents may yet play to this trick, if `card` is played to it.
    fn threats_to(&self, card: Card) -> Hand {
        self.threats[self.play.current_trick().first().unwrap_or(&card).suit() as usize]
    }

    /// Whether `card`, once it heads the trick, will win it, bar a ruff that nothing foretells.
    fn holds(&self, card: Card) -> bool {
        self.threats_to(card).cards().all(|threat| !threat.beats(card, self.play.strain()))
    }

    /// Whether this trick would beat the contract.
    fn is_setting_trick(&self) -> bool {
        self.defends && self.play.tricks_won(self.seat) + 1 == self.sheet.purpose.goal
    }

    /// Whether `is_so` holds in most of the deals that the seat may be facing.
    fn is_likely(&self, is_so: impl Fn(&Play) -> bool) -> bool {
        self.sheet.mean(|row| f64::from(is_so(&row.deal))) > 0.5
    }

    /// Whether a hand of `cards` can ruff `suit`.
    fn ruffs(&self, cards: Hand, suit: Suit) -> bool {
        cards.suit(suit).is_empty() && !self.trumps_in(cards).is_empty()
    }

    /// The seat that first led `suit`.
    fn first_to_lead(&self, suit: Suit) -> Option<Seat> {
        self.history.iter().step_by(4).find(|lead| lead.1.suit() == suit).map(|lead| lead.0)
    }
}
