//! What one seat sees of a hand of Hearts, and dealing the rest to fit it.

use std::fmt;

use bestreply::{Game, Rng, Seat};
use bestreply_sampling::{Hidden, View};

use crate::cards::*;
use crate::notation::DIRECTIONS;
use crate::rules::Hearts;
use crate::thumb::rule_of_thumb;

/// A playout follows the rule of thumb, but for one random move in this many.
const ONE_RANDOM_MOVE_IN: usize = 10;

impl Hidden for Hearts {
    type View = Sight;

    fn view(&self, seat: Seat) -> Sight {
        let mut known = self.clone();
        let has_passed = self.passes_left == 0;
        for other in (0..4).filter(|&other| other != seat) {
            known.held[other] &= self.played | if has_passed { self.passed[seat] } else { 0 };
            if !(has_passed && other == self.giver(seat)) {
                known.passed[other] = 0;
            }
        }
        Sight::new(seat, known)
    }

    fn deal(&self, rng: &mut Rng) -> Self {
        Self::shuffled(rng)
    }

    fn is_seen(&self, _card: Card, _seat: Seat) -> bool {
        self.passes_left == 0
    }

    fn playout_move(&self, rng: &mut Rng, scratch: &mut Vec<Card>) -> Option<Card> {
        match rng.below(ONE_RANDOM_MOVE_IN) {
            0 => self.random_move(rng, scratch),
            _ => rule_of_thumb(self),
        }
    }
}

#[derive(Clone, Debug, PartialEq)]
pub struct Sight {
    seat: Seat,
    /// The game without the cards that the seat cannot place.
    pub known: Hearts,
    others: [Seat; 3],
    unseen: Vec<Card>,
    /// `deals[n][a][b]` counts the ways to deal the first `n` unseen cards so that the first two
    /// of the others get `a` and `b`, and no one gets a card that it is known to lack.
    deals: Vec<[[f64; 14]; 14]>,
}

impl Sight {
    fn new(seat: Seat, known: Hearts) -> Self {
        let unseen = each(known.held.iter().fold(DECK, |unseen, held| unseen & !held)).collect();
        let others = [1, 2, 3].map(|step| (seat + step) % 4);
        let mut sight = Self { seat, known, others, unseen, deals: vec![[[0.0; 14]; 14]] };
        sight.deals[0][0][0] = 1.0;
        for last in 0..sight.unseen.len() {
            let count = |a, b| sight.deals_by_holder(last, [a, b]).iter().sum();
            let counts = std::array::from_fn(|a| std::array::from_fn(|b| count(a, b)));
            sight.deals.push(counts);
        }
        sight
    }

    /// How many deals of the unseen cards up to `last` give that one to each of the others.
    fn deals_by_holder(&self, last: usize, [a, b]: [usize; 2]) -> [f64; 3] {
        let rest = &self.deals[last];
        let may_hold =
            self.others.map(|other| self.known.lacks[other] & self.unseen[last].bit() == 0);
        [
            if may_hold[0] && a > 0 { rest[a - 1][b] } else { 0.0 },
            if may_hold[1] && b > 0 { rest[a][b - 1] } else { 0.0 },
            if may_hold[2] { rest[a][b] } else { 0.0 },
        ]
    }

    /// Makes up the passes that the seat did not see.
    fn draw_passes(&self, world: &mut Hearts, rng: &mut Rng) {
        for giver in self.others {
            let (count, mut source) = match world.passes_left {
                0 if world.direction == 0 || world.passed[giver] != 0 => continue,
                0 => (3, world.held[world.receiver(giver)]),
                left => ((12 - left).saturating_sub(3 * giver).min(3), world.held[giver]),
            };
            for _ in 0..count {
                let card = match world.passes_left {
                    0 => each(source).nth(rng.below(source.count_ones() as usize)),
                    _ => crate::thumb::most_dangerous(source),
                };
                let card = card.map_or(0, Card::bit);
                (world.passed[giver], source) = (world.passed[giver] | card, source & !card);
            }
        }
    }
}

impl View for Sight {
    type World = Hearts;

    /// Every placing of the unseen cards that fits the play so far is equally likely.
    fn draw(&self, rng: &mut Rng) -> Hearts {
        let mut world = self.known.clone();
        let mut room = [0, 1].map(|n| 13 - world.held[self.others[n]].count_ones() as usize);
        for (last, card) in self.unseen.iter().enumerate().rev() {
            let [first, second, third] = self.deals_by_holder(last, room);
            let ticket = rng.fraction() * (first + second + third);
            let holder = usize::from(ticket >= first) + usize::from(ticket >= first + second);
            world.held[self.others[holder]] |= card.bit();
            room.get_mut(holder).into_iter().for_each(|room| *room -= 1);
        }
        self.draw_passes(&mut world, rng);
        world
    }
}

impl fmt::Display for Sight {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let game = &self.known;
        if game.passes_left > 0 {
            writeln!(f, "Pass three cards {}, one at a time.", DIRECTIONS[game.direction])?;
        } else {
            writeln!(f, "Points by seat: {:?}", game.points)?;
            writeln!(f, "On the table: {}", spell(game.trick().iter().copied(), " "))?;
        }
        write!(f, "Seat {} holds: {}", self.seat, spell(each(game.hand(self.seat)), " "))
    }
}
