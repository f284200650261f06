//! Giving and reading count, and reading leads.

use bestreply::Rng;
use bestreply_bridge_dds::{Deal, Habits, Play, Player, Seat, Setting, Solver, Strain, Suit, View};

use crate::technique::assert_solves;
use crate::{card, position, share};

/// East has four spades.
const EVEN: &str = "N:AQJ.K72.8643.T62 7532.QJT.K92.J85 T4.A543.AQJ.AKQ4 K986.986.T75.973";

/// How much likelier East's high spade makes an even number than the lowest does, to declarer.
fn effect_of_count(contract: &str, habits: Habits) -> f64 {
    let [high, low] = ["SA S7", "SA S2"].map(|played| {
        let (play, setting) = position(EVEN, contract, "N", played);
        share(&View::of(&play, &setting.with_habits(habits)).unwrap(), |deal| {
            deal[Seat::East].suit(Suit::Spades).len().is_multiple_of(2)
        })
    });
    high - low
}

#[test]
fn count_is_true_in_every_seat_and_on_a_discard() {
    assert_solves(&["-22", "-23", "-24", "-25", "-26m"]);
}

#[test]
fn a_signal_never_costs_a_trick() {
    let (mut rng, mut signals) = (Rng::new(1), 0);
    let (player, mut solver) = (Player::new(5).unwrap(), Solver::new());
    let setting = Setting::new("3NT".parse().unwrap(), Seat::South);
    for _ in 0..40 {
        let mut play = Play::new(Deal::random(13, &mut rng), Strain::NoTrump, Seat::West);
        while play.played().len() < 28 {
            if play.played().len() >= 16 && !play.to_play().is_with(Seat::South) {
                let decision = player.cheat(&play, &setting).unwrap();
                let best = solver.tricks(&play);
                assert!(solver.cards_that_take(&play, best).contains(decision.card), "{play:?}");
                signals += u32::from(decision.reason.contains("an even number"));
            }
            play.play(rng.pick(&play.legal().cards().collect::<Vec<_>>()).unwrap()).unwrap();
        }
    }
    assert!(signals >= 5, "{signals}");
}

#[test]
fn declarer_believes_count_in_a_side_suit_but_not_in_trumps_or_in_a_slam() {
    let [side_suit, trumps, slam] =
        ["4H", "4S", "6H"].map(|contract| effect_of_count(contract, Habits::default()));
    assert!(side_suit > 0.25, "{side_suit}");
    assert!(trumps.abs() < 0.12 && slam.abs() < 0.12, "{trumps} and {slam}");
}

#[test]
fn a_seat_that_gives_no_count_is_found_out() {
    let (mut habits, mut rng) = (Habits::default(), Rng::new(1));
    for _ in 0..24 {
        let mut play = Play::new(Deal::random(13, &mut rng), Strain::NoTrump, Seat::West);
        while let Some(lowest) = play.legal().cards().last() {
            play.play(lowest).unwrap();
        }
        habits.observe(&play, Seat::South);
    }
    assert!(habits.reliability(Seat::East) < 0.3, "{habits:?}");
    assert_eq!(habits.reliability(Seat::North), Habits::default().reliability(Seat::North));
    assert!(effect_of_count("3NT", habits) < effect_of_count("3NT", Habits::default()) - 0.15);
}

#[test]
fn partners_lead_is_read_by_the_table() {
    let deal = "N:K93.Q5.KQJ74.J84 62.A963.AT863.T5 AQJT8.K74.95.AQ3 754.JT82.2.K9762";
    let (play, setting) = position(deal, "4S", "W", "D2 D4 DA D5");
    let view = View::of(&play, &setting).unwrap();
    assert!(share(&view, |deal| deal[Seat::West].contains(card("D9"))) < 0.2);

    let (play, setting) = position(EVEN, "3NT", "W", "D5 D3");
    let view = View::of(&play, &setting).unwrap();
    // The two, three and four are in sight, so no card is under the five.
    assert!(share(&view, |deal| deal[Seat::West].suit(Suit::Diamonds).len() == 2) < 0.1);
}
