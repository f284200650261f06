//! Textbook play. The problems are model-labelled; `figures bridge-problems` runs them all.

use bestreply::Limits;
use bestreply_bridge_dds::{Auction, Card, Deal, Mode, Player, Seat, Setting, System, View};

use crate::{card, decide, position};

/// Asserts that level 1 solves each problem whose id has one of the `parts`.
pub fn assert_solves(parts: &[&str]) {
    let lines =
        include_str!("problems.tsv").lines().chain(include_str!("more-problems.tsv").lines());
    let rows: Vec<Vec<&str>> = lines.map(|line| line.split('\t').collect()).collect();
    for part in parts {
        let problems: Vec<_> = rows.iter().filter(|row| row[0].contains(part)).collect();
        assert!(!problems.is_empty(), "no problem is named {part}");
        for row in problems {
            let declarer: Seat = row[4].parse().unwrap();
            let auction = Auction::parse(row[5].parse().unwrap(), row[6]).unwrap();
            let setting = Setting::new(row[3].parse().unwrap(), declarer);
            let setting = setting.with_auction(&auction, System::American).unwrap();
            let played: Vec<Card> = row[7].split_whitespace().map(card).collect();
            let hands = Deal::parse_partial(row[2]).unwrap();
            let view = View::from_partial(hands, &setting, declarer.after(1), &played).unwrap();
            let decision = Player::new(1).unwrap().choose(&view, &Limits::default());
            assert!(row[8].contains(&decision.card.to_string()), "{}: {decision:?}", row[0]);
        }
    }
}

#[test]
fn declarer_finesses_with_eight_and_takes_a_safety_play() {
    assert_solves(&["-01", "-02"]);
}

#[test]
fn declarer_draws_trumps_first() {
    assert_solves(&["-05"]);
}

#[test]
fn a_defender_gives_a_ruff_returns_a_suit_and_takes_the_setting_trick() {
    assert_solves(&["-17a", "-18", "-20"]);
}

#[test]
fn a_defender_leads_partners_suit_from_the_top_of_a_doubleton() {
    assert_solves(&["-28a"]);
}

#[test]
fn a_guess_that_ties_with_open_cards_is_left_until_later() {
    // With open cards the queen is always found, so a low spade looks as good as the heart ace.
    let (play, setting) = position("N:AJ2.2.. Q54.K.. KT3.A.. 98.43..", "3NT", "S", "");
    let player = Player::new(1).unwrap().mode(Mode::OpenCards);
    let decision = decide(&player, &play, &setting.with_need(4));
    assert_eq!(decision.card, card("HA"), "{decision:?}");
    assert!(decision.reason.contains("leaving a guess until later"), "{decision:?}");
}
