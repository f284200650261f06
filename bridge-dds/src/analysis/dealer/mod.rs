//! Dealing to constraints, with every deal that fits equally likely.
//!
//! Shapes and given cards are met by counting: each split of a suit is drawn in proportion to the
//! deals that it leads to. Points are met by trying again. So that few tries are needed, honours
//! are drawn with a [`Tilt`] towards the points wanted, which the chance of keeping a try undoes.

mod conflicts;
mod layouts;
mod tilt;
mod urn;

use std::fmt;

use bestreply_gametree::Rng;

use super::constraint::{Constraint, SUITS};
use crate::{BridgeError, Deal, Hand, Seat, Suit};
use layouts::{Honours, Layouts, SplitPair};
use tilt::Tilt;
use urn::Urn;

/// A deal takes most tries, a few thousand, when every seat must have an exact number of points.
const MAX_TRIES: usize = 500_000;

/// Deals hands that fit a [`Constraint`] for each seat. Every such deal is equally likely.
///
/// Making one takes about a tenth of a second, so keep it for as many deals as you need.
///
/// ```
/// use bestreply::Rng;
/// use bestreply_bridge_dds::{Constraint, Dealer, Seat};
///
/// let any = Constraint::default;
/// let dealer = Dealer::new(["hcp=30-,S=7".parse()?, any(), "balanced".parse()?, any()])?;
/// assert!(dealer.deal(&mut Rng::new(1))[Seat::North].points() >= 30);
/// # Ok::<(), bestreply_bridge_dds::BridgeError>(())
/// ```
#[derive(Clone)]
pub struct Dealer {
    constraints: [Constraint; 4],
    tilt: Tilt,
    /// For each family of shapes, the splits of the majors and those of the minors.
    families: Urn<[Urn<SplitPair>; 2]>,
    /// By suit, from spades down, and then by split.
    honours: [Vec<Urn<Honours>>; 4],
    splits: Vec<[u8; 4]>,
}

/// A deal but for its spot cards: by suit, each seat's length and honours.
type Outline = [([u8; 4], Honours); 4];

impl Dealer {
    /// The dealer for these constraints, from North clockwise.
    ///
    /// # Errors
    /// If no deal fits them. The message says which of them conflict.
    pub fn new(constraints: [Constraint; 4]) -> Result<Self, BridgeError> {
        conflicts::check_cards_and_lengths(&constraints)?;
        let layouts = Layouts::new(&constraints);
        conflicts::check_shapes_and_points(&constraints, &layouts)?;
        conflicts::check_honours(&constraints)?;
        let tilt = Tilt::best(&constraints, &layouts);

        let honours = layouts.suits.each_ref().map(|by_split| {
            let weigh = |&(honours, ways): &(Honours, f64)| (honours, ways * tilt.of(honours));
            by_split
                .iter()
                .map(|layouts| layouts.iter().map(weigh).collect())
                .collect::<Vec<Urn<_>>>()
        });
        let families = layouts.families.iter().map(|family| {
            let urns = [0, 1].map(|half| {
                let weight = |pair: SplitPair, suit: usize| {
                    honours[2 * half + suit][usize::from(pair[suit])].total()
                };
                let weigh = |&pair: &SplitPair| (pair, weight(pair, 0) * weight(pair, 1));
                family[half].iter().map(weigh).collect::<Urn<_>>()
            });
            let weight = urns[0].total() * urns[1].total();
            (urns, weight)
        });
        let families = families.collect();
        let dealer = Self { constraints, tilt, families, honours, splits: layouts.splits };

        // No check weighs shapes against several seats' points at once, so a conflict may be left.
        let mut rng = Rng::new(0);
        match (0..MAX_TRIES).find_map(|_| dealer.try_outline(&mut rng)) {
            Some(_) => Ok(dealer),
            None => Err(conflicts::none_found(&dealer.constraints)),
        }
    }

    /// A random deal that fits.
    pub fn deal(&self, rng: &mut Rng) -> Deal {
        let outline = loop {
            if let Some(outline) = self.try_outline(rng) {
                break outline;
            }
        };
        let mut hands = self.constraints.each_ref().map(Constraint::cards);
        for (suit, (split, honours)) in SUITS.into_iter().zip(outline) {
            for (seat, card) in honours.owners().into_iter().zip(Hand::DECK.suit(suit).cards()) {
                hands[seat] = hands[seat] | card;
            }
            fill_with_spots(&mut hands, suit, split, rng);
        }
        Deal(hands)
    }

    fn try_outline(&self, rng: &mut Rng) -> Option<Outline> {
        let [majors, minors] = self.families.draw(rng).each_ref().map(|urn| *urn.draw(rng));
        let outline: Outline = std::array::from_fn(|suit| {
            let split = usize::from([majors, minors][suit / 2][suit % 2]);
            (self.splits[split], *self.honours[suit][split].draw(rng))
        });
        let by_suit = outline.map(|(_, honours)| honours.points());
        let points = [0, 1, 2, 3].map(|seat| by_suit.iter().map(|points| points[seat]).sum());
        let fits = self.constraints.iter().zip(&points).all(|(seat, n)| seat.points.contains(n));
        (fits && rng.fraction() < self.tilt.chance_of_keeping(points)).then_some(outline)
    }
}

/// Shares out at random the cards of `suit` that no one holds, to make up the lengths in `split`.
fn fill_with_spots(hands: &mut [Hand; 4], suit: Suit, split: [u8; 4], rng: &mut Rng) {
    let rest = hands.iter().fold(Hand::DECK.suit(suit), |rest, &hand| rest - hand);
    let mut spots: Vec<_> = rest.cards().collect();
    rng.shuffle(&mut spots);
    let mut spots = spots.into_iter();
    for (hand, length) in hands.iter_mut().zip(split) {
        let missing = usize::from(length) - hand.suit(suit).len();
        *hand = *hand | spots.by_ref().take(missing).collect::<Hand>();
    }
}

/// Each set of the seats whose points are limited, smallest first.
fn limited_groups(constraints: &[Constraint; 4]) -> Vec<Vec<Seat>> {
    let members =
        |set: usize| Seat::ALL.into_iter().filter(move |&seat| set >> seat as usize & 1 != 0);
    let mut groups: Vec<Vec<_>> = (1..16).map(|set| members(set).collect()).collect();
    groups.retain(|group| group.iter().all(|&seat| constraints[seat as usize].limits_points()));
    groups.sort_by_key(Vec::len);
    groups
}

impl fmt::Debug for Dealer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Dealer").field("constraints", &self.constraints).finish_non_exhaustive()
    }
}
