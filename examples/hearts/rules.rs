//! One hand of Hearts, with nothing hidden.

use bestreply::{Game, Outcome, Rng, Seat};

use crate::cards::*;

pub const RULES: &str = "\
Four players get 13 cards each, and pass three face down: left, across, right, or not at all.
The two of clubs leads. Follow suit if you can; the highest card of the suit led takes the trick
and leads next. No one may play a penalty card to the first trick, or lead a heart before one has
been played, unless they hold nothing else. Each heart taken costs 1 point, and the queen of
spades 13. A player who takes all 26 pays nothing, and the others pay 26 each.
";

#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Hearts {
    /// How many seats to the left the cards are passed; 0 for no passing.
    pub direction: usize,
    /// Each seat's cards, played or not: as dealt until the passes arrive, and then with those.
    pub held: [Cards; 4],
    pub passed: [Cards; 4],
    /// The passes are made one card at a time, three by each seat in turn.
    pub passes_left: usize,
    /// The cards played, in order and as a set.
    pub log: [Card; 52],
    pub played: Cards,
    /// The cards that each seat's play has shown it not to hold.
    pub lacks: [Cards; 4],
    pub points: [i16; 4],
    pub turn: Seat,
}

impl Hearts {
    pub fn new(direction: usize, hands: [Cards; 4]) -> Self {
        let mut game = Self {
            direction,
            held: hands,
            passed: [0; 4],
            passes_left: if direction == 0 { 0 } else { 12 },
            log: [Card::default(); 52],
            played: 0,
            lacks: [0; 4],
            points: [0; 4],
            turn: 0,
        };
        if direction == 0 {
            game.begin_play();
        }
        game
    }

    pub fn shuffled(rng: &mut Rng) -> Self {
        let mut deck: Vec<Card> = each(DECK).collect();
        rng.shuffle(&mut deck);
        Self::new(rng.below(4), std::array::from_fn(|seat| set_of(&deck[13 * seat..][..13])))
    }

    pub fn hand(&self, seat: Seat) -> Cards {
        self.held[seat] & !self.played & !self.passed[seat]
    }

    pub fn receiver(&self, giver: Seat) -> Seat {
        (giver + self.direction) % 4
    }

    pub fn giver(&self, receiver: Seat) -> Seat {
        (receiver + 4 - self.direction) % 4
    }

    pub fn history(&self) -> &[Card] {
        &self.log[..self.played.count_ones() as usize]
    }

    /// The cards on the table, the lead first.
    pub fn trick(&self) -> &[Card] {
        let history = self.history();
        &history[history.len() / 4 * 4..]
    }

    /// What the seat to move must play if it can: the first set, or failing that the second.
    fn duties(&self) -> [Cards; 2] {
        match (self.trick().first(), self.history().len()) {
            _ if self.passes_left > 0 => [DECK, DECK],
            (None, 0) => [TWO_OF_CLUBS, DECK],
            (None, _) if self.played & HEARTS == 0 => [DECK & !HEARTS, DECK],
            (None, _) => [DECK, DECK],
            (Some(led), ..4) => [led.suit(), DECK & !PENALTIES],
            (Some(led), _) => [led.suit(), DECK],
        }
    }

    pub fn legal(&self) -> Cards {
        let hand = self.hand(self.turn);
        self.duties().into_iter().map(|duty| hand & duty).find(|&cards| cards != 0).unwrap_or(hand)
    }

    fn pass(&mut self, card: Card) {
        self.passed[self.turn] |= card.bit();
        self.passes_left -= 1;
        self.turn = (12 - self.passes_left) / 3;
        if self.passes_left == 0 {
            self.held = std::array::from_fn(|seat| self.hand(seat) | self.passed[self.giver(seat)]);
            self.begin_play();
        }
    }

    fn begin_play(&mut self) {
        self.turn = self.held.iter().position(|held| held & TWO_OF_CLUBS != 0).unwrap_or(0);
        self.lacks = std::array::from_fn(|seat| !self.held[seat] & TWO_OF_CLUBS);
    }
}

/// The place in `trick` of the card that is winning it.
pub fn winning_place(trick: &[Card]) -> usize {
    let beats = |place: usize, best: usize| trick[place].below() & trick[best].bit() != 0;
    (1..trick.len()).fold(0, |best, place| if beats(place, best) { place } else { best })
}

impl Game for Hearts {
    type Move = Card;

    fn seats(&self) -> usize {
        4
    }

    fn to_move(&self) -> Seat {
        self.turn
    }

    fn moves(&self, moves: &mut Vec<Card>) {
        moves.extend(each(self.legal()));
    }

    fn play(&mut self, card: Card) {
        if self.passes_left > 0 {
            return self.pass(card);
        }
        for duty in self.duties().into_iter().take_while(|duty| duty & card.bit() == 0) {
            self.lacks[self.turn] |= duty;
        }
        let count = self.history().len();
        self.log[count] = card;
        self.played |= card.bit();
        self.turn = (self.turn + 1) % 4;
        if count % 4 == 3 {
            let trick = &self.log[count - 3..=count];
            let taken = set_of(trick);
            self.turn = (self.turn + winning_place(trick)) % 4;
            self.points[self.turn] +=
                (taken & HEARTS).count_ones() as i16 + 13 * i16::from(taken & QUEEN_OF_SPADES != 0);
        }
    }

    /// A seat's payoff is the negative of the points that it pays.
    fn outcome(&self) -> Option<Outcome> {
        (self.played == DECK).then(|| {
            let shot_the_moon = self.points.contains(&26);
            Outcome::payoffs(self.points.map(|own| if shot_the_moon { own - 26 } else { -own }))
        })
    }
}
