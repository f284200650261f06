//! Small endings, and their results by trying every card.

use std::collections::HashMap;

use bestreply::{Game, Rng};
use bestreply_bridge_dds::{Card, Deal, Hand, Play, Seat, Strain, Suit};

/// An ending dealt from two to four suits, since few suits make for blockages and squeezes.
pub fn ending(cards: usize, rng: &mut Rng) -> Play {
    let suits = &Suit::ALL[..(2 + rng.below(3)).max((4 * cards).div_ceil(13))];
    let mut deck: Vec<Card> =
        Hand::DECK.cards().filter(|card| suits.contains(&card.suit())).collect();
    rng.shuffle(&mut deck);
    let deal = Deal::new(std::array::from_fn(|seat| {
        deck[seat * cards..][..cards].iter().copied().collect()
    }))
    .unwrap();
    let mut play = Play::new(deal, Strain::ALL[[0, 1, 4][rng.below(3)]], Seat::ALL[rng.below(4)]);
    for _ in 0..rng.below(4) {
        play.play(rng.pick(&play.legal().cards().collect::<Vec<_>>()).unwrap()).unwrap();
    }
    play
}

/// The tricks that North and South end with.
fn brute_force(play: &Play, known: &mut HashMap<u64, u8>) -> u8 {
    if let Some(&tricks) = known.get(&play.key()) {
        return tricks;
    }
    let totals = play.legal().cards().map(|card| brute_force(&after(play, card), known));
    let best = if play.to_play().is_with(Seat::North) { totals.max() } else { totals.min() };
    *known.entry(play.key()).or_insert(best.unwrap_or(play.tricks_won(Seat::North)))
}

fn after(play: &Play, card: Card) -> Play {
    let mut next = *play;
    next.play(card).unwrap();
    next
}

pub fn brute_scores(play: &Play) -> Vec<(Card, u8)> {
    let mut known = HashMap::new();
    let score = |card| {
        let to_come = brute_force(&after(play, card), &mut known) - play.tricks_won(Seat::North);
        (
            card,
            if play.to_play().is_with(Seat::North) {
                to_come
            } else {
                play.tricks_left() - to_come
            },
        )
    };
    play.legal().cards().map(score).collect()
}
