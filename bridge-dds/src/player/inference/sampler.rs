//! Drawing the hidden hands.
//!
//! Cards that a show-out has located are placed, and the rest are shuffled, which is exact if
//! there is no other evidence. If there is, a Metropolis chain of swaps follows. Its limit is the
//! true distribution, it needs no weights, and unlike rejection it cannot stall.

use bestreply_gametree::Rng;

use super::evidence::{Evidence, Reading};
use crate::{Card, Deadline, Hand, Play, View};

/// The swaps tried for each free card: from a shuffle, from one deal of a chain to the next, and
/// for a seat inside a simulation.
const SWAPS_PER_CARD: usize = 30;
const SWAPS_BETWEEN_DEALS: usize = 8;
const ROUGH_SWAPS: usize = 4;
/// Weighing this many deals takes about as long as drawing a few roughly.
const MOST_WEIGHED: usize = 256;
const DEALS_PER_CHAIN: usize = 6;

pub(in crate::player) struct Sampler<'a> {
    view: &'a View,
    /// By hidden seat: the cards that it must hold, and the evidence about it.
    seats: Vec<(Hand, Evidence<'a>)>,
    free: Vec<Card>,
    /// For each free card's place in a shuffle, the hidden seat that gets it.
    owners: Vec<usize>,
}

impl<'a> Sampler<'a> {
    pub(in crate::player) fn new(view: &'a View, reading: Reading<'a>) -> Self {
        let dealt = view.play.deal();
        let seats: Vec<_> = view
            .hidden_seats()
            .map(|seat| (view.marked(seat), Evidence::gather(view, seat, &dealt, reading)))
            .collect();
        let free = seats.iter().fold(view.pool, |free, seat| free - seat.0).cards().collect();
        let places =
            |owner: usize| std::iter::repeat_n(owner, view.hidden[owner].1 - seats[owner].0.len());
        let owners = (0..seats.len()).flat_map(places).collect();
        Self { view, seats, free, owners }
    }

    fn world(&self, hands: &[Hand]) -> Play {
        let mut play = self.view.play;
        self.view
            .hidden_seats()
            .zip(hands)
            .for_each(|(seat, &hand)| play.hands[seat as usize] = hand);
        play
    }

    fn deal(&self, cards: &[Card], owners: &[usize]) -> [Hand; 3] {
        let mut hands = std::array::from_fn(|owner| {
            self.seats.get(owner).map(|seat| seat.0).unwrap_or_default()
        });
        cards.iter().zip(owners).for_each(|(&card, &owner)| hands[owner] = hands[owner] | card);
        hands
    }

    pub(in crate::player) fn draw(&self, rng: &mut Rng) -> Play {
        self.stir(&mut self.shuffled(rng), SWAPS_PER_CARD, rng)
    }

    /// `count` deals, or at least one if the deadline passes. Several come from each chain, which
    /// is much quicker than drawing each afresh.
    pub(in crate::player) fn draw_many(
        &self,
        count: usize,
        deadline: &Deadline,
        rng: &mut Rng,
    ) -> Vec<Play> {
        let (mut deals, mut cards) = (Vec::with_capacity(count), Vec::new());
        while deals.len() < count && (deals.is_empty() || !deadline.has_passed()) {
            let is_new_chain = deals.len().is_multiple_of(DEALS_PER_CHAIN);
            if is_new_chain {
                cards = self.shuffled(rng);
            }
            let swaps = if is_new_chain { SWAPS_PER_CARD } else { SWAPS_BETWEEN_DEALS };
            deals.push(self.stir(&mut cards, swaps, rng));
        }
        deals
    }

    fn shuffled(&self, rng: &mut Rng) -> Vec<Card> {
        let mut cards = self.free.clone();
        rng.shuffle(&mut cards);
        cards
    }

    /// Runs the chain on from the shuffle `cards`, and gives the deal at which it ends.
    fn stir(&self, cards: &mut [Card], swaps_per_card: usize, rng: &mut Rng) -> Play {
        if self.seats.iter().all(|seat| seat.1.is_blank()) {
            rng.shuffle(cards);
            return self.world(&self.deal(cards, &self.owners));
        }
        let mut hands = self.deal(cards, &self.owners);
        let likelihood = |owner: usize, hand: Hand| {
            self.seats.get(owner).map_or(1.0, |seat| seat.1.likelihood(hand))
        };
        let mut chances = [0, 1, 2].map(|owner| likelihood(owner, hands[owner]));
        for _ in 0..swaps_per_card * cards.len() {
            let (i, j) = (rng.below(cards.len()), rng.below(cards.len()));
            let (a, b) = (self.owners[i], self.owners[j]);
            if a != b {
                let swapped = [(hands[a] - cards[i]) | cards[j], (hands[b] - cards[j]) | cards[i]];
                let new = [likelihood(a, swapped[0]), likelihood(b, swapped[1])];
                if rng.fraction() * chances[a] * chances[b] < new[0] * new[1] {
                    ([hands[a], hands[b]], [chances[a], chances[b]]) = (swapped, new);
                    cards.swap(i, j);
                }
            }
        }
        self.world(&hands)
    }

    /// Every deal with its chance, if two hands are hidden and there are at most `limit`.
    pub(in crate::player) fn enumerate(&self, limit: usize) -> Option<Vec<(Play, f64)>> {
        let divisions = self.divisions(limit)?;
        Some(divisions.into_iter().map(|(hands, chance)| (self.world(&hands), chance)).collect())
    }

    fn divisions(&self, limit: usize) -> Option<Vec<([Hand; 2], f64)>> {
        let (total, second) = (self.free.len(), self.owners.iter().sum::<usize>());
        if self.seats.len() != 2
            || (0..second).fold(1, |ways, taken| ways * (total - taken) / (taken + 1)) > limit
        {
            return None;
        }
        let free: Hand = self.free.iter().copied().collect();
        let (mut worlds, mut chosen) = (Vec::new(), (1u32 << second) - 1);
        while chosen < 1 << total {
            let places = self.free.iter().enumerate().filter(|(place, _)| chosen >> place & 1 == 1);
            let taken: Hand = places.map(|(_, &card)| card).collect();
            let hands = [self.seats[0].0 | (free - taken), self.seats[1].0 | taken];
            worlds.push((
                hands,
                self.seats[0].1.likelihood(hands[0]) * self.seats[1].1.likelihood(hands[1]),
            ));
            // The next number with as many bits set.
            let Some(carried) =
                chosen.checked_add(chosen & chosen.wrapping_neg()).filter(|_| chosen != 0)
            else {
                break;
            };
            chosen = carried | (carried ^ chosen) >> (chosen.trailing_zeros() + 2);
        }
        let sum: f64 = worlds.iter().map(|world| world.1).sum();
        Some(worlds.into_iter().map(|(hands, chance)| (hands, chance / sum)).collect())
    }

    /// Up to `count` deals that stand for them all, each with its share.
    pub(in crate::player) fn draw_roughly(&self, count: usize, rng: &mut Rng) -> Vec<(Play, f64)> {
        let share = 1.0 / count as f64;
        let Some(divisions) = self.divisions(MOST_WEIGHED) else {
            let draw = |_| (self.stir(&mut self.shuffled(rng), ROUGH_SWAPS, rng), share);
            return (0..count).map(draw).collect();
        };
        if divisions.len() <= count {
            return divisions.iter().map(|(hands, chance)| (self.world(hands), *chance)).collect();
        }
        // Systematic sampling: one deal at each even step through the summed chances.
        let mut steps = rng.fraction();
        let pick = |(hands, chance): ([Hand; 2], f64)| {
            steps += chance * count as f64;
            let passed = steps.floor();
            steps -= passed;
            (passed > 0.0).then(|| (self.world(&hands), passed * share))
        };
        divisions.into_iter().filter_map(pick).collect()
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::player::inference::Past;
    use crate::{Deal, Seat, Setting, Shown, Strain, Suit};

    #[test]
    fn frequencies_match_exact_enumeration() {
        let mut rng = Rng::new(1);
        for played in [29, 29, 29, 29, 29, 29, 33, 33, 33] {
            let mut play = Play::new(Deal::random(13, &mut rng), Strain::NoTrump, Seat::West);
            for _ in 0..played {
                play.play_legal(rng.pick(&play.legal().cards().collect::<Vec<_>>()).unwrap());
            }
            let shown = Shown::default().with_points(12..=14).with_length(Suit::Hearts, 5..=13);
            let setting = Seat::ALL
                .into_iter()
                .fold(Setting::new("3NT".parse().unwrap(), Seat::South), |all, seat| {
                    all.with_shown(seat, shown)
                });
            let view = View::of(&play, &setting).unwrap();
            let (sampler, seat) =
                (Sampler::new(&view, Reading::Full { signals: true }), view.hidden[0].0);
            let (exact, drawn) = (
                sampler.enumerate(1000).unwrap(),
                sampler.draw_many(4000, &Deadline::default(), &mut rng),
            );
            let past = Past::of(&view, true);
            let simulated = Sampler::new(&view, Reading::After(&past));
            let rough: Vec<_> =
                (0..400).flat_map(|_| simulated.draw_roughly(8, &mut rng)).collect();
            assert!(exact.iter().any(|world| world.0.hand(seat) == play.hand(seat)));
            for card in view.pool.cards() {
                let expected: f64 = exact
                    .iter()
                    .filter(|world| world.0.hand(seat).contains(card))
                    .map(|world| world.1)
                    .sum();
                let seen = drawn.iter().filter(|world| world.hand(seat).contains(card)).count()
                    as f64
                    / 4000.0;
                assert!((seen - expected).abs() < 0.03, "{card}: {seen} against {expected}");
                let holders = rough.iter().filter(|world| world.0.hand(seat).contains(card));
                let roughly = holders.map(|world| world.1).sum::<f64>() / 400.0;
                let is_weighed = exact.len() <= MOST_WEIGHED;
                assert!(!is_weighed || (roughly - expected).abs() < 0.04, "{card}: {roughly}");
            }
        }
    }
}
