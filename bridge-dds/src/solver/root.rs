//! A real position, in mid-trick too, translated for the search.

use super::estimate;
use super::node::{Node, Trick, better_than, suit_of};
use super::search::{Search, sequence_from};
use crate::{Card, Hand, Play};

/// For each suit, whether it is trumps, and the cards of each seat from the leader.
pub(super) type Canonical = [(bool, [u16; 4]); 4];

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
                root.node.lengths += 1 << (16 * card.suit() as usize + 4 * place);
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

    /// The position between tricks, without the names of the suits and the seats.
    pub(super) fn canonical(&self, trumps: u64) -> Canonical {
        let suit = |shift: u32| {
            (trumps >> shift & 1 != 0, self.node.hands.map(|hand| (hand >> shift) as u16))
        };
        let mut suits = [0, 16, 32, 48].map(suit);
        suits.sort_unstable();
        suits
    }

    /// Whether the side to play led to this trick.
    fn leads(&self) -> bool {
        self.place.is_multiple_of(2)
    }

    /// The need of the leading side that the side to play meets by taking `tricks`, or stops.
    fn leaders_need(&self, tricks: u8) -> i32 {
        if self.leads() { tricks.into() } else { self.node.left - i32::from(tricks) + 1 }
    }

    /// Whether the side to play takes `tricks`, if that needs no search.
    fn trivially_takes(&self, tricks: u8) -> Option<bool> {
        (tricks == 0 || i32::from(tricks) > self.node.left).then_some(tricks == 0)
    }

    pub(super) fn guess(&self, search: &Search) -> u8 {
        let leaders = estimate::tricks(&self.node, search.live_trumps(&self.node));
        (if self.leads() { leaders } else { self.node.left - leaders }) as u8
    }

    /// Whether the side to play takes `tricks`, unless the search is halted.
    pub(super) fn takes(&self, search: &mut Search, tricks: u8) -> Option<bool> {
        self.trivially_takes(tricks).or_else(|| {
            let trick = self.trick(search.live_trumps(&self.node));
            let answer =
                search.search_root(self.place, &self.node, &trick, self.leaders_need(tricks))?;
            Some(answer.makes == self.leads())
        })
    }

    /// Splits `candidates`, which are legal, by whether they take `tricks`.
    pub(super) fn partition(&self, search: &mut Search, candidates: Hand, tricks: u8) -> Partition {
        let (mut known, mut taking) =
            self.trivially_takes(tricks).map_or((0, 0), |takes| (!0, if takes { !0 } else { 0 }));
        let (trumps, need) = (search.live_trumps(&self.node), self.leaders_need(tricks));
        let (hand, trick) = (self.node.hands[self.place], self.trick(trumps));
        for card in candidates.cards().map(|card| self.relative(card)) {
            if card & known != 0 {
                continue;
            }
            let trick = trick.with(self.place, card, trumps);
            let Some(answer) = search.search_root(self.place + 1, &self.node, &trick, need) else {
                break;
            };
            let small_cards =
                if card & answer.ranks == 0 { suit_of(card) & !answer.ranks } else { 0 };
            let alike = (sequence_from(card, hand) | small_cards) & !known;
            known |= alike;
            taking |= if answer.makes == self.leads() { alike } else { 0 };
        }
        let among = |set: u64| candidates.cards().filter(move |&c| self.relative(c) & set != 0);
        Partition { taking: among(taking).collect(), failing: among(known & !taking).collect() }
    }
}

/// Cards that take some number of tricks, and cards that do not. A halted search leaves some out.
pub(super) struct Partition {
    pub(super) taking: Hand,
    pub(super) failing: Hand,
}
