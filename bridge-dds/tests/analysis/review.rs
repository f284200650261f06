use bestreply::Rng;
use bestreply_bridge_dds::{Card, Hand, Play, Seat, Solver, Strain};

use crate::brute_force::{brute_scores, ending};

/// The cost of `card`, and the cards that cost nothing, by trying every line.
fn judge(play: &Play, card: Card) -> (u8, Hand) {
    let scores = brute_scores(play);
    let best = scores.iter().map(|score| score.1).max().unwrap();
    let played = scores.iter().find(|score| score.0 == card).unwrap().1;
    (best - played, scores.iter().filter(|score| score.1 == best).map(|score| score.0).collect())
}

#[test]
fn random_play_is_marked_as_brute_force_marks_it() {
    let (mut solver, mut rng) = (Solver::with_memory(1).unwrap(), Rng::new(1));
    let mut costs_seen = Vec::new();
    for _ in 0..100 {
        let start = ending(4, &mut rng);
        let mut play = Play::new(start.deal(), start.strain(), start.first_leader());
        let (leader, mut expected) = (play.to_play(), Vec::new());
        let at_start = brute_scores(&play).iter().map(|score| score.1).max().unwrap();
        let mut at_end = at_start;
        for place in 0..rng.below(17) {
            let card = rng.pick(&play.legal().cards().collect::<Vec<_>>()).unwrap();
            let (seat, (cost, better)) = (play.to_play(), judge(&play, card));
            if cost > 0 {
                expected.push((place as u8 / 4 + 1, seat, card, cost, better));
                at_end = if seat.is_with(leader) { at_end - cost } else { at_end + cost };
                costs_seen.push(cost);
            }
            play.play(card).unwrap();
        }
        let review = solver.review(&play);
        let found = review.mistakes().iter().map(|m| (m.trick, m.seat, m.card, m.cost, m.better));
        assert_eq!(found.collect::<Vec<_>>(), expected, "{play:?}");
        assert_eq!(review.tricks_at_start(leader), at_start, "{play:?}");
        assert_eq!(review.tricks_at_end(leader.after(1)), 4 - at_end, "{play:?}");
    }
    assert!(costs_seen.contains(&1) && costs_seen.contains(&2));
}

#[test]
fn a_mistake_is_found_by_its_card() {
    let deal = "N:AQ... 43... 52... K6...".parse().unwrap();
    let mut play = Play::new(deal, Strain::NoTrump, Seat::South);
    let [low, king, queen] = ["S2", "SK", "SQ"].map(|card| card.parse().unwrap());
    [low, king, queen].into_iter().for_each(|card| play.play(card).unwrap());
    let review = Solver::new().review(&play);
    assert_eq!(review.mistake(king), None);
    assert_eq!(review.mistake(queen).unwrap().better.to_string(), "A...");
}
