//! The choices of the seat to play, where equal cards are one choice.

use bestreply_bridge_dds::{Card, Hand, Play, Seat};

/// Cards of a suit that no other card in a hand or on the table comes between.
#[derive(Clone, Copy)]
pub(crate) struct Sequence {
    pub(crate) top: Card,
    pub(crate) rest: Hand,
}

/// Leads come from spades down. Other cards come as a player would think of them: those sure to
/// win, then the cheapest cover, then the rest, each from the lowest up.
pub(crate) fn sequences(play: &Play) -> Vec<Sequence> {
    let on_table: Hand = play.current_trick().iter().copied().collect();
    let in_play = Seat::ALL.into_iter().fold(on_table, |cards, seat| cards | play.hand(seat));
    let (in_play, legal): (Vec<Card>, _) = (in_play.cards().collect(), play.legal());
    let runs =
        in_play.chunk_by(|&a, &b| a.suit() == b.suit() && legal.contains(a) == legal.contains(b));
    let mut sequences: Vec<_> = runs
        .filter(|run| legal.contains(run[0]))
        .map(|run| Sequence { top: run[0], rest: run[1..].iter().copied().collect() })
        .collect();

    let takes_over = |best: (Seat, Card), next: (Seat, Card)| {
        if next.1.beats(best.1, play.strain()) { next } else { best }
    };
    let trick = play.history().skip(play.played().len() - on_table.len());
    if let Some((winner, winning)) = trick.reduce(takes_over) {
        sequences.sort_by_key(|sequence| sequence.top.rank());
        let covers =
            |card: Card| !winner.is_with(play.to_play()) && card.beats(winning, play.strain());
        let next =
            if on_table.len() < 3 { play.hand(play.to_play().after(1)) } else { Hand::default() };
        let is_sure = |card: Card| {
            covers(card) && next.suit(card.suit()).cards().all(|other| other.rank() < card.rank())
        };
        let cover = sequences.iter().map(|sequence| sequence.top).find(|&card| covers(card));
        sequences.sort_by_key(|sequence| (!is_sure(sequence.top), Some(sequence.top) != cover));
    }
    sequences
}
