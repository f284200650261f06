//! The card player, with a test for each fault that users report of other robots.

mod answers;
mod signals;
mod technique;

use bestreply::{Limits, Rng, StopHandle};
use bestreply_bridge_dds::{
    Auction, Card, Deal, Decision, Method, Mode, Play, Player, Seat, Setting, Suit, System, View,
};

const DEAL: &str = "N:AQJ.K72.8643.T62 752.QJT4.K92.J85 T43.A53.AQJ.AKQ4 K986.986.T75.973";

fn card(text: &str) -> Card {
    text.parse().unwrap()
}

/// South declares.
fn position(deal: &str, contract: &str, leader: &str, played: &str) -> (Play, Setting) {
    let contract: bestreply_bridge_dds::Contract = contract.parse().unwrap();
    let mut play = Play::new(deal.parse().unwrap(), contract.bid.strain(), leader.parse().unwrap());
    played.split_whitespace().for_each(|text| play.play(card(text)).unwrap());
    (play, Setting::new(contract, Seat::South))
}

fn decide(player: &Player, play: &Play, setting: &Setting) -> Decision {
    player.choose(&View::of(play, setting).unwrap(), &Limits::default())
}

fn ending(deal: &str, contract: &str, leader: &str, played: &str, need: u8) -> String {
    let (play, setting) = position(deal, contract, leader, played);
    decide(&Player::new(3).unwrap(), &play, &setting.with_need(need)).card.to_string()
}

fn share(view: &View, holds: impl Fn(&Deal) -> bool) -> f64 {
    view.sample(1000, &mut Rng::new(1)).iter().filter(|world| holds(&world.deal())).count() as f64
        / 1000.0
}

#[test]
fn real_play_solves_the_endings_that_open_cards_get_wrong() {
    let mut open_cards_wrong = 0;
    for row in
        include_str!("endings.tsv").lines().skip(1).map(|line| line.split('\t').collect::<Vec<_>>())
    {
        let (play, setting) = position(row[0], &format!("3{}", row[1]), row[2], "");
        let setting = setting.with_need(row[3].parse().unwrap());
        let chance = |card: Card| {
            row[4].split(' ').find_map(|entry| entry.strip_prefix(&format!("{card}="))).unwrap()
        };
        let best = play.legal().cards().map(chance).max().unwrap();
        let decision = decide(&Player::new(1).unwrap(), &play, &setting);
        assert_eq!(
            (chance(decision.card), decision.method),
            (best, Method::RealPlay),
            "{row:?} {decision:?}"
        );
        open_cards_wrong += u32::from(
            chance(decide(&Player::new(5).unwrap().mode(Mode::OpenCards), &play, &setting).card)
                != best,
        );
    }
    assert!(open_cards_wrong >= 11);
}

#[test]
fn depths_and_endgame_tricks_follow_the_tables() {
    let players = [1, 2, 3, 4, 5].map(|level| Player::new(level).unwrap());
    let to_the_end = |cheating| {
        players.each_ref().map(|player| {
            (1..=13).rfind(|&left| player.lookahead(left, cheating).is_none()).unwrap()
        })
    };
    assert_eq!(
        players.each_ref().map(|player| player.lookahead(13, false)),
        [Some(5), Some(6), Some(7), Some(8), None]
    );
    assert_eq!(
        players.each_ref().map(|player| player.lookahead(13, true)),
        [Some(6), Some(7), Some(8), None, None]
    );
    assert_eq!([to_the_end(false), to_the_end(true)], [[9, 10, 11, 12, 13], [10, 11, 12, 13, 13]]);
    let from =
        |bid: &str| players.each_ref().map(|player| player.endgame_trick(bid.parse().unwrap()));
    assert_eq!(
        [from("6C"), from("4C"), from("3NT")],
        [[7, 6, 5, 4, 3], [8, 7, 6, 5, 4], [9, 8, 7, 6, 5]]
    );
}

#[test]
fn the_hidden_cards_and_the_threads_change_nothing() {
    let swapped = "N:AQJ.K72.8643.T62 K52.QJT4.T92.J85 T43.A53.AQJ.AKQ4 9876.986.K75.973";
    let on_threads = |deal: &str, threads| {
        let (play, setting) = position(deal, "3NT", "W", "H9 H2 H4 HA");
        let pool = rayon::ThreadPoolBuilder::new().num_threads(threads).build().unwrap();
        pool.install(|| decide(&Player::new(1).unwrap().seed(3), &play, &setting))
    };
    assert_eq!(on_threads(DEAL, 1), on_threads(swapped, 3));
}

#[test]
fn a_stopped_player_still_gives_a_legal_card() {
    let ((play, setting), stop) = (position(DEAL, "3NT", "W", ""), StopHandle::new());
    stop.stop();
    let decision = Player::new(5)
        .unwrap()
        .choose(&View::of(&play, &setting).unwrap(), &Limits::default().with_stop(&stop));
    assert!(play.legal().contains(decision.card) && decision.method == Method::OutOfTime);
}

#[test]
fn a_finesse_that_wins_is_repeated() {
    assert_eq!(
        ending("N:AQJ.2.. 75.43.. T43.A.. K98.5..", "3NT", "S", "S3 S8 SJ S5 H2 H3 HA H5 S4 S9", 4),
        "SQ"
    );
}

#[test]
fn a_discard_does_not_lure_declarer_from_a_sure_line() {
    assert_eq!(
        ending("N:AQ.2..3 K.3.K4. 32.A..A 65.4.5.", "3NT", "S", "CA D5 C3 D4 HA H4 H2 H3 S2 S5", 3),
        "SA"
    );
}

#[test]
fn a_sure_endplay_beats_a_guess() {
    // Whoever wins the heart must lead a spade, which finds the queen.
    assert_eq!(ending("N:AJ2.2.. Q54.A.. KT3.3.. 9876...", "3NT", "S", "", 3), "H3");
}

#[test]
fn a_side_winner_is_cashed_before_a_guess() {
    let row = "N:.4.A.K7 .63..Q2 .9.J3.J ..KT7.6";
    assert_eq!(ending(row, "3NT", "N", "", 4), "DA");
}

#[test]
fn trumps_are_drawn_before_a_winner_is_ruffed() {
    assert_eq!(ending("N:..432. .5.65. A.AK.. 2..87.", "4S", "S", "", 3), "SA");
}

#[test]
fn an_honour_is_placed_by_the_lead() {
    let (play, setting) = position(DEAL, "3NT", "E", "HQ");
    let view = View::of(&play, &setting).unwrap();
    assert!(share(&view, |deal| deal[Seat::East].contains(card("HJ"))) > 0.8);
}

#[test]
fn drawn_hands_fit_the_bidding_and_survive_a_psyche() {
    let (play, setting) = position(DEAL, "3NT", "W", "");
    let auction = Auction::parse(Seat::South, "1NT P 2D P 2H P 3NT AP").unwrap();
    let view = View::of(&play, &setting.clone().with_auction(&auction, System::American).unwrap())
        .unwrap();
    assert!(share(&view, |deal| (14..=18).contains(&deal[Seat::South].points())) > 0.85);
    assert!(share(&view, |deal| deal[Seat::North].suit(Suit::Hearts).len() >= 5) > 0.7);

    let psyche = Auction::parse(Seat::East, "2C 3NT AP").unwrap();
    let view = View::of(
        &position(DEAL, "3NT", "W", "H9").0,
        &setting.with_auction(&psyche, System::French).unwrap(),
    )
    .unwrap();
    assert_eq!(share(&view, |deal| Deal::new(Seat::ALL.map(|seat| deal[seat])).is_ok()), 1.0);
}

#[test]
fn natural_calls_show_their_ranges() {
    let shown = |calls: &str, system, seat| {
        let auction = Auction::parse(Seat::North, calls).unwrap();
        let (contract, declarer) = auction.contract().unwrap();
        let shown =
            Setting::new(contract, declarer).with_auction(&auction, system).unwrap().shown(seat);
        (shown.points(), Suit::ALL.map(|suit| *shown.length(suit).start()))
    };
    assert_eq!(shown("1S P 2S AP", System::American, Seat::South), (5..=10, [0, 0, 0, 3]));
    assert_eq!(shown("1NT P 2C P 2S AP", System::American, Seat::North), (15..=17, [2, 2, 2, 4]));
    assert_eq!(shown("1H X AP", System::American, Seat::East), (10..=37, [3, 3, 0, 3]));
    assert_eq!(shown("1D 1S AP", System::American, Seat::East), (7..=17, [0, 0, 0, 5]));
    assert_eq!(shown("1D P 1H P 1NT AP", System::American, Seat::North), (11..=14, [2, 3, 2, 2]));
    assert_eq!(
        shown("1S P 4NT P 5D P 6S AP", System::American, Seat::North),
        (11..=21, [0, 0, 0, 5])
    );
    assert_eq!(shown("2D AP", System::American, Seat::North), (5..=10, [0, 6, 0, 0]));
    assert_eq!(shown("2D AP", System::French, Seat::North), (20..=37, [0; 4]));
}

#[test]
fn a_trick_is_won_as_cheaply_as_will_do() {
    assert_eq!(ending("N:AQ2... 543... 876... KJ9...", "3NT", "E", "S3 S6 SJ", 2), "SQ");
}

#[test]
fn count_is_given_and_read() {
    let even = "N:AQJ.K72.8643.T62 7532.QJT.K92.J85 T4.A543.AQJ.AKQ4 K986.986.T75.973";
    let follows = |deal: &str| {
        let (play, setting) = position(deal, "3NT", "N", "SA");
        Player::new(5).unwrap().cheat(&play, &setting).unwrap().card
    };
    assert_eq!(follows(DEAL), card("S2"));
    assert_ne!(follows(even), card("S2"));
    let has_even = |played: &str| {
        let (play, setting) = position(even, "3NT", "N", played);
        share(&View::of(&play, &setting).unwrap(), |deal| {
            deal[Seat::East].suit(Suit::Spades).len().is_multiple_of(2)
        })
    };
    assert!(has_even("SA S7") > has_even("SA S2") + 0.2);
}

#[test]
fn a_defender_returns_partners_suit() {
    assert_eq!(ending("N:4.4.4. A2.2.. 5.A.A. 3.3.3.", "3NT", "W", "S3 S4 SA S5", 3), "S2");
}
