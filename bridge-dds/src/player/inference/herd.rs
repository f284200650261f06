//! Ordering drawn deals so that the first few stand for them all (kernel herding).
//!
//! Drawing a deal costs far less than solving it. So many are drawn, and each next one to solve is
//! the one that keeps the suit breaks and the top cards nearest to their shares in the whole draw.

use crate::{Play, Seat, Suit, View};

/// The hidden cards of each suit whose place is tracked.
const TOP_CARDS: usize = 3;
const PATTERNS: usize = 1 << TOP_CARDS;
const LENGTHS: usize = 8;
/// For one seat and suit: its length, its top cards, both together, and each top card alone.
const QUESTIONS: usize = 3 + TOP_CARDS;
const ANSWERS: usize = LENGTHS * PATTERNS;

/// Yields each of its deals once.
pub(in crate::player) struct Herd {
    /// Each deal not yet yielded, with its answer to every question as an index of `shares`.
    deals: Vec<(Play, Vec<u16>)>,
    /// By answer: its share of all the deals, and how far those yielded fall short of that.
    shares: Vec<f32>,
    shortfalls: Vec<f32>,
}

impl Herd {
    pub(in crate::player) fn new(view: &View, deals: Vec<Play>) -> Self {
        // Of two hidden hands, one tells the other.
        let seats: Vec<Seat> =
            view.hidden_seats().skip(usize::from(view.hidden.len() == 2)).collect();
        let answers = |deal: &Play| {
            let holdings = seats.iter().flat_map(|&seat| Suit::ALL.map(|suit| (seat, suit)));
            let answers = holdings.flat_map(|(seat, suit)| {
                let holding = deal.hand(seat).suit(suit);
                let mut top = view.pool.suit(suit).cards().map(|card| holding.contains(card));
                let [a, b, c] = [(); TOP_CARDS].map(|()| usize::from(top.next() == Some(true)));
                let (length, pattern) = (holding.len().min(LENGTHS - 1), 4 * a + 2 * b + c);
                [length, pattern, length * PATTERNS + pattern, a, b, c]
            });
            answers
                .enumerate()
                .map(|(question, answer)| (question * ANSWERS + answer) as u16)
                .collect()
        };
        let deals: Vec<(Play, Vec<u16>)> =
            deals.iter().map(|deal| (*deal, answers(deal))).collect();
        let mut shares = vec![0.0; seats.len() * Suit::ALL.len() * QUESTIONS * ANSWERS];
        for &answer in deals.iter().flat_map(|deal| &deal.1) {
            shares[usize::from(answer)] += 1.0 / deals.len() as f32;
        }
        Self { deals, shortfalls: shares.clone(), shares }
    }
}

impl Iterator for Herd {
    type Item = Play;

    fn next(&mut self) -> Option<Play> {
        let need = |(_, answers): &(Play, Vec<u16>)| {
            answers.iter().map(|&answer| self.shortfalls[usize::from(answer)]).sum::<f32>()
        };
        let (index, _) =
            self.deals.iter().map(need).enumerate().max_by(|a, b| a.1.total_cmp(&b.1))?;
        let (deal, answers) = self.deals.swap_remove(index);
        answers.iter().for_each(|&answer| self.shortfalls[usize::from(answer)] -= 1.0);
        self.shortfalls.iter_mut().zip(&self.shares).for_each(|(short, share)| *short += share);
        Some(deal)
    }
}

#[cfg(test)]
mod tests {
    use bestreply_gametree::Rng;

    use super::*;
    use crate::player::holding::Holding;
    use crate::{Deal, Setting, Strain};

    #[test]
    fn the_first_deals_place_the_top_cards_more_truly_than_a_random_sample() {
        let (mut rng, mut errors) = (Rng::new(1), [0.0; 2]);
        for _ in 0..10 {
            let play = Play::new(Deal::random(13, &mut rng), Strain::NoTrump, Seat::South);
            let view = View::of(&play, &Setting::new("3NT".parse().unwrap(), Seat::South)).unwrap();
            let drawn = view.sample(200, &mut rng);
            let herded: Vec<Play> = Herd::new(&view, drawn.clone()).take(16).collect();
            for card in Suit::ALL.iter().filter_map(|&suit| view.pool.suit(suit).top()) {
                let share = |deals: &[Play]| {
                    let with_east =
                        deals.iter().filter(|deal| deal.hand(Seat::East).contains(card));
                    with_east.count() as f64 / deals.len() as f64
                };
                errors[0] += (share(&herded) - share(&drawn)).abs();
                errors[1] += (share(&drawn[..16]) - share(&drawn)).abs();
            }
        }
        assert!(errors[0] < errors[1] / 2.0, "{errors:?}");
    }
}
