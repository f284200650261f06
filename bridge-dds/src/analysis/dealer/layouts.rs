//! All the deals that have the right shapes and cards, in a form small enough to sum over.

use std::collections::HashMap;

use crate::analysis::constraint::{Constraint, SUITS, partitions};
use crate::{Hand, Suit};

/// Who holds the ace, king, queen and jack of a suit, in two bits each.
#[derive(Clone, Copy)]
pub(super) struct Honours(u8);

impl Honours {
    fn all() -> impl Iterator<Item = Self> {
        (0..=u8::MAX).map(Self)
    }

    /// From the ace down.
    pub(super) fn owners(self) -> [usize; 4] {
        [0, 2, 4, 6].map(|shift| usize::from(self.0 >> shift & 3))
    }

    /// By seat.
    pub(super) fn points(self) -> [u8; 4] {
        let mut points = [0; 4];
        self.owners().into_iter().zip([4, 3, 2, 1]).for_each(|(seat, worth)| points[seat] += worth);
        points
    }
}

/// The splits of spades and hearts, or of diamonds and clubs, by their places in the list of all.
pub(super) type SplitPair = [u16; 2];

/// Splits of the majors and splits of the minors, any two of which give every seat a right shape.
type Family = [Vec<SplitPair>; 2];

/// What the majors leave open to a seat: its cards in the minors, and a bit for each diamond length.
type Room = (u8, u16);

pub(super) struct Layouts {
    /// The ways in which a suit can split between the seats.
    pub(super) splits: Vec<[u8; 4]>,
    /// Each right way to split all four suits is in exactly one.
    pub(super) families: Vec<Family>,
    /// By suit and split: where the honours can be, each with the ways to place the spot cards.
    pub(super) suits: [Vec<Vec<(Honours, f64)>>; 4],
}

impl Layouts {
    pub(super) fn new(constraints: &[Constraint; 4]) -> Self {
        let splits: Vec<_> = partitions().collect();
        let given = constraints.each_ref().map(Constraint::cards);
        let suits = SUITS.map(|suit| suit_layouts(suit, given, &splits));
        Self { families: families(constraints, &splits), suits, splits }
    }

    /// Combines a value over all the deals. One layout of a suit has the `value` of its honours,
    /// `repeated` for its ways. `either` joins alternatives, and `both` joins different suits.
    pub(super) fn fold<T: Copy + Default>(
        &self,
        value: impl Fn(Honours) -> T,
        repeated: impl Fn(T, f64) -> T,
        either: impl Fn(T, T) -> T + Copy,
        both: impl Fn(T, T) -> T,
    ) -> T {
        let values: Vec<T> = Honours::all().map(value).collect();
        let of_split = |layouts: &Vec<(Honours, f64)>| {
            let each = layouts.iter().map(|&(at, ways)| repeated(values[usize::from(at.0)], ways));
            each.fold(T::default(), either)
        };
        let suits = self.suits.each_ref().map(|suit| suit.iter().map(of_split).collect::<Vec<_>>());
        let of_half = |pairs: &[SplitPair], upper: &[T], lower: &[T]| {
            let each =
                pairs.iter().map(|&[a, b]| both(upper[usize::from(a)], lower[usize::from(b)]));
            each.fold(T::default(), either)
        };
        let [spades, hearts, diamonds, clubs] = &suits;
        let of_family = |[majors, minors]: &Family| {
            both(of_half(majors, spades, hearts), of_half(minors, diamonds, clubs))
        };
        self.families.iter().map(of_family).fold(T::default(), either)
    }
}

fn suit_layouts(suit: Suit, given: [Hand; 4], splits: &[[u8; 4]]) -> Vec<Vec<(Honours, f64)>> {
    // Each placing of the honours that agrees with the given cards, and the lengths held so far.
    let placings = Honours::all().filter_map(|honours| {
        let mut hands = given.map(|hand| hand.suit(suit));
        for (seat, card) in honours.owners().into_iter().zip(Hand::DECK.suit(suit).cards()) {
            if (0..4).any(|other| other != seat && given[other].contains(card)) {
                return None;
            }
            hands[seat] = hands[seat] | card;
        }
        Some((honours, hands.map(|hand| hand.len() as u8)))
    });
    let placings: Vec<_> = placings.collect();
    let of_split = |split: &[u8; 4]| {
        let has_room = |(_, held): &&(_, [u8; 4])| (0..4).all(|seat| held[seat] <= split[seat]);
        let with_ways = |&(honours, held): &(_, [u8; 4])| {
            (honours, ways_to_share([0, 1, 2, 3].map(|seat| split[seat] - held[seat])))
        };
        placings.iter().filter(has_room).map(with_ways).collect()
    };
    splits.iter().map(of_split).collect()
}

/// The ways to give so many different cards to each seat. There are nine at most.
fn ways_to_share(cards: [u8; 4]) -> f64 {
    const FACTORIALS: [u32; 10] = [1, 1, 2, 6, 24, 120, 720, 5040, 40_320, 362_880];
    let factorial = |number: u8| FACTORIALS[usize::from(number)];
    (factorial(cards.iter().sum()) / cards.map(factorial).iter().product::<u32>()).into()
}

/// Groups the splits of the majors by the room that they leave, which decides the minors.
fn families(constraints: &[Constraint; 4], splits: &[[u8; 4]]) -> Vec<Family> {
    let numbered = || (0u16..).zip(splits);
    let minors = |rooms: [Room; 4]| {
        let with_clubs = |(first, diamonds): (u16, &[u8; 4])| {
            (0..4).all(|seat| rooms[seat].1 >> diamonds[seat] & 1 != 0).then_some(())?;
            let clubs = [0, 1, 2, 3].map(|seat| rooms[seat].0 - diamonds[seat]);
            Some([first, splits.binary_search(&clubs).ok()? as u16])
        };
        numbered().filter_map(with_clubs).collect()
    };
    let (mut families, mut places) = (Vec::<Family>::new(), HashMap::new());
    for (first, spades) in numbered() {
        for (second, hearts) in numbered() {
            let rooms: [Room; 4] = std::array::from_fn(|seat| {
                let left = 13u8.saturating_sub(spades[seat] + hearts[seat]);
                (left, constraints[seat].diamonds_with(spades[seat], hearts[seat]))
            });
            if rooms.iter().all(|room| room.1 != 0) {
                let place = *places.entry(rooms).or_insert_with(|| {
                    families.push([Vec::new(), minors(rooms)]);
                    families.len() - 1
                });
                families[place][0].push([first, second]);
            }
        }
    }
    families.retain(|[_, minors]| !minors.is_empty());
    families
}
