//! A real position, in mid-trick too, translated for the search.

use super::estimate;
use super::node::{Node, Trick, better_than, suit_of};
use super::search::{Search, sequence_from};
use crate::{Card, Hand, Play};

pub(super) struct Root {
    /// The position before the current trick.
    pub(super) node: Node,
    /// The real cards of that position.
    cards: u64,
    on_table: [u64; 3],
    place: usize,
}

impl Root {
    pub(super) fn new(play: &Play) -> Self {
        let trick = play.current_trick();
        let held = |place: usize| {
            trick
                .get(place)
                .into_iter()
                .fold(play.hand(play.leader().after(place)), |hand, &card| hand | card)
        };
        let node = Node {
            hands: [0; 4],
            lengths: 0,
            left: play.tricks_left().into(),
            leader: play.leader() as u32,
        };
        let mut root = Self {
            node,
            cards: (held(0) | held(1) | held(2) | held(3)).0,
            on_table: [0; 3],
            place: trick.len(),
        };
        for place in 0..4 {
            for card in held(place).cards() {
                root.node.hands[place] |= root.relative(card);
                root.node.lengths += 1 << (16 * place + 4 * card.suit() as usize);
            }
        }
        for (place, &card) in trick.iter().enumerate() {
            root.on_table[place] = root.relative(card);
        }
        root
    }

    fn relative(&self, card: Card) -> u64 {
        1 << (u32::from(card.0 & 48) + (self.cards & better_than(1 << card.0)).count_ones())
    }

    fn trick(&self, trumps: u64) -> Trick {
        (0..self.place)
            .fold(Trick::default(), |trick, place| trick.with(place, self.on_table[place], trumps))
    }

    /// The need of the leading side that the side to play meets by taking `tricks`, or stops.
    fn leaders_need(&self, tricks: i32) -> i32 {
        if self.place.is_multiple_of(2) { tricks } else { self.node.left - tricks + 1 }
    }

    pub(super) fn guess(&self, search: &Search) -> i32 {
        let leaders = estimate::tricks(&self.node, search.live_trumps(&self.node));
        if self.place.is_multiple_of(2) { leaders } else { self.node.left - leaders }
    }

    pub(super) fn takes(&self, search: &mut Search, tricks: i32) -> bool {
        if tricks <= 0 || tricks > self.node.left {
            return tricks <= 0;
        }
        let (trumps, need) = (search.live_trumps(&self.node), self.leaders_need(tricks));
        let answer = match self.place {
            0 => search.lead(&self.node, need),
            place => search.go_on(place, &self.node, &self.trick(trumps), trumps, need),
        };
        answer.makes == self.place.is_multiple_of(2)
    }

    /// Those of `candidates`, which are legal, that take `tricks`.
    pub(super) fn cards_that_take(
        &self,
        search: &mut Search,
        candidates: Hand,
        tricks: i32,
    ) -> Hand {
        if tricks <= 0 || tricks > self.node.left {
            return if tricks <= 0 { candidates } else { Hand::default() };
        }
        let (trumps, need) = (search.live_trumps(&self.node), self.leaders_need(tricks));
        let (hand, trick) = (self.node.hands[self.place], self.trick(trumps));
        let (mut known, mut taking) = (0, 0);
        for card in candidates.cards().map(|card| self.relative(card)) {
            if card & known == 0 {
                let answer = search.go_on(
                    self.place + 1,
                    &self.node,
                    &trick.with(self.place, card, trumps),
                    trumps,
                    need,
                );
                let small_cards =
                    if card & answer.ranks == 0 { suit_of(card) & !answer.ranks } else { 0 };
                let alike = (sequence_from(card, hand) | small_cards) & !known;
                known |= alike;
                taking |= if answer.makes == self.place.is_multiple_of(2) { alike } else { 0 };
            }
        }
        candidates.cards().filter(|&card| self.relative(card) & taking != 0).collect()
    }
}
