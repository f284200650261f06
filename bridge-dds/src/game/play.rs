//! The play of the cards, with all four hands known.

use std::hash::{Hash, Hasher};

use bestreply_gametree::{Game, MoveId, Outcome};

use crate::{BridgeError, Card, Deal, Hand, Seat, Strain};

/// A deal being played: the hands, the cards played so far, and the tricks won.
///
/// It is also a [`Game`] of two teams, whose payoff is a side's tricks less the other's.
///
/// ```
/// use bestreply_bridge_dds::{Play, Seat, Strain};
///
/// let mut play = Play::new("N:AQ... 43... 52... K6...".parse()?, Strain::NoTrump, Seat::South);
/// for card in ["S2", "S6", "SQ", "S3"] {
///     play.play(card.parse()?)?;
/// }
/// assert_eq!((play.tricks_won(Seat::South), play.to_play()), (1, Seat::North));
/// assert_eq!(play.legal().to_string(), "A...");
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Play {
    pub(crate) hands: [Hand; 4],
    size: u8,
    strain: Strain,
    first_leader: Seat,
    leader: Seat,
    /// By side, North's first.
    tricks: [u8; 2],
    played: [Card; 52],
    count: u8,
}

/// The place in a trick of the card that is winning it.
pub(crate) fn winning_place(trick: &[Card], strain: Strain) -> usize {
    (0..trick.len())
        .fold(0, |best, place| if trick[place].beats(trick[best], strain) { place } else { best })
}

impl Play {
    /// The position before `leader` leads to the first trick.
    pub fn new(deal: Deal, strain: Strain, leader: Seat) -> Self {
        Self::with_hands(deal.0, deal.size() as u8, strain, leader)
    }

    /// As `new`, for hands of which some may be empty because they are hidden.
    pub(crate) fn with_hands(hands: [Hand; 4], size: u8, strain: Strain, leader: Seat) -> Self {
        Self {
            hands,
            size,
            strain,
            first_leader: leader,
            leader,
            tricks: [0; 2],
            played: [Card(0); 52],
            count: 0,
        }
    }

    /// The cards that each hand was dealt.
    pub fn size(&self) -> u8 {
        self.size
    }

    /// The strain.
    pub fn strain(&self) -> Strain {
        self.strain
    }

    /// The seat that led to the first trick.
    pub fn first_leader(&self) -> Seat {
        self.first_leader
    }

    /// The seat that leads, or has led, to the current trick.
    pub fn leader(&self) -> Seat {
        self.leader
    }

    /// The seat whose card comes next.
    pub fn to_play(&self) -> Seat {
        self.leader.after(self.count.into())
    }

    /// The cards that `seat` still holds.
    pub fn hand(&self, seat: Seat) -> Hand {
        self.hands[seat as usize]
    }

    /// Every card played, in order.
    pub fn played(&self) -> &[Card] {
        &self.played[..self.count.into()]
    }

    /// Every card played, in order, with the seat that played it.
    pub fn history(&self) -> impl Iterator<Item = (Seat, Card)> {
        let mut leader = self.first_leader;
        self.played().chunks(4).flat_map(move |trick| {
            let first = leader;
            leader = first.after(winning_place(trick, self.strain));
            trick.iter().enumerate().map(move |(place, &card)| (first.after(place), card))
        })
    }

    /// The cards of the unfinished trick.
    pub fn current_trick(&self) -> &[Card] {
        &self.played()[usize::from(self.count) / 4 * 4..]
    }

    /// The finished tricks that the side of `seat` has won.
    pub fn tricks_won(&self, seat: Seat) -> u8 {
        self.tricks[seat as usize % 2]
    }

    /// The tricks not yet finished.
    pub fn tricks_left(&self) -> u8 {
        self.size - self.count / 4
    }

    /// The cards that may be played; none once the play is over.
    pub fn legal(&self) -> Hand {
        let hand = self.hand(self.to_play());
        self.current_trick()
            .first()
            .map(|led| hand.suit(led.suit()))
            .filter(|suit| !suit.is_empty())
            .unwrap_or(hand)
    }

    /// Plays a card for the seat whose turn it is.
    ///
    /// # Errors
    /// If that seat lacks the card, or would revoke. The position is then unchanged.
    pub fn play(&mut self, card: Card) -> Result<(), BridgeError> {
        let seat = self.to_play();
        match self.current_trick().first() {
            _ if self.legal().contains(card) => {
                self.play_legal(card);
                Ok(())
            }
            _ if self.tricks_left() == 0 => Err(BridgeError::PlayIsOver),
            Some(led) if self.hand(seat).contains(card) => {
                Err(BridgeError::Revoke(seat, card, led.suit()))
            }
            _ => Err(BridgeError::NotHeld(seat, card)),
        }
    }

    /// As [`play`](Self::play), but a revoke stands, as it does in DDS.
    #[doc(hidden)]
    pub fn play_or_revoke(&mut self, card: Card) -> Result<(), BridgeError> {
        match self.play(card) {
            Err(BridgeError::Revoke(..)) => self.play_legal(card),
            other => other?,
        }
        Ok(())
    }

    pub(crate) fn play_legal(&mut self, card: Card) {
        let seat = self.to_play() as usize;
        self.hands[seat] = self.hands[seat] - card;
        self.played[usize::from(self.count)] = card;
        self.count += 1;
        if self.count.is_multiple_of(4) {
            let trick = &self.played()[usize::from(self.count) - 4..];
            self.leader = self.leader.after(winning_place(trick, self.strain));
            self.tricks[self.leader as usize % 2] += 1;
        }
    }

    /// The hands as they were dealt.
    pub fn deal(&self) -> Deal {
        let mut hands = self.hands;
        self.history().for_each(|(seat, card)| hands[seat as usize] = hands[seat as usize] | card);
        Deal(hands)
    }
}

/// The order of the cards in finished tricks does not affect the rest of the play.
impl Hash for Play {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.hands, self.strain, self.leader, self.tricks, self.current_trick()).hash(state);
    }
}

impl Game for Play {
    type Move = Card;

    fn seats(&self) -> usize {
        4
    }

    fn team(&self, seat: usize) -> usize {
        seat % 2
    }

    fn to_move(&self) -> usize {
        self.to_play() as usize
    }

    fn moves(&self, moves: &mut Vec<Card>) {
        moves.extend(self.legal().cards());
    }

    fn play(&mut self, card: Card) {
        self.play_legal(card);
    }

    fn outcome(&self) -> Option<Outcome> {
        let lead = i16::from(self.tricks[0]) - i16::from(self.tricks[1]);
        (self.tricks_left() == 0).then(|| Outcome::payoffs([lead, -lead, lead, -lead]))
    }

    fn move_id(card: Card) -> MoveId {
        card.0.into()
    }
}
