//! What comes with a card: its figures, method and reason; and time limits and claims.

use bestreply::{Limits, Rng};
use bestreply_bridge_dds::{Deal, Method, Mode, Play, Player, Seat, Setting, Strain, View};

use crate::{DEAL, decide, position};

const FINESSE: &str = "N:AQ... 43... 52... K6...";

#[test]
fn no_card_has_clearly_better_figures_than_the_one_chosen() {
    let (mut rng, player, mut methods) = (Rng::new(2), Player::new(1).unwrap(), Vec::new());
    let setting = Setting::new("4S".parse().unwrap(), Seat::South).with_need(3);
    for _ in 0..2 {
        let mut play = Play::new(Deal::random(6, &mut rng), Strain::Spades, Seat::West);
        while play.tricks_left() > 1 {
            let decision = decide(&player, &play, &setting);
            let own = decision.cards.iter().find(|value| value.card == decision.card);
            for (own, other) in own.into_iter().cycle().zip(&decision.cards) {
                let is_better = other.chance > own.chance + 0.05 && other.tricks > own.tricks;
                assert!(!is_better, "{decision:?}");
            }
            methods.push(decision.method);
            play.play(decision.card).unwrap();
        }
    }
    assert!(methods.contains(&Method::RealPlay));
}

#[test]
fn the_reason_names_the_play_and_the_figures_that_decided() {
    let (play, setting) = position(FINESSE, "3NT", "S", "S2 S6");
    let (player, setting) = (Player::new(1).unwrap(), setting.with_need(2));
    assert_eq!(
        decide(&player, &play, &setting).reason,
        "Finesses: makes the contract 33% of the time, against 0% for ♠A."
    );
    assert_eq!(
        player.cheat(&play, &setting).unwrap().reason,
        "Finesses: makes the contract, which ♠A does not."
    );
}

#[test]
fn the_method_is_the_one_that_decided() {
    let method = |player: Player, deal: &str| {
        let (play, setting) = position(deal, "3NT", "S", "");
        decide(&player.value_forced_cards(true), &play, &setting.with_need(2)).method
    };
    let level = || Player::new(1).unwrap();
    assert_eq!(method(level(), "N:AQ... 43... 52... K6..."), Method::RealPlay);
    assert_eq!(method(level().mode(Mode::OpenCards), FINESSE), Method::OpenCards);
    assert_eq!(method(level(), "N:AQ... 54... 32... K6..."), Method::Forced);
}

#[test]
fn a_deal_that_takes_minutes_to_solve_is_answered_under_a_time_limit() {
    let freak = "N:AJ962.KT74..Q853 Q853.AJ962.KT74. .Q853.AJ962.KT74 KT74..Q853.AJ962";
    let ((play, setting), player) = (position(freak, "3NT", "W", ""), Player::new(5).unwrap());
    let limits = Limits::millis(30);
    assert!(play.legal().contains(player.cheat_within(&play, &setting, &limits).unwrap().card));
    assert!(
        play.legal().contains(player.choose(&View::of(&play, &setting).unwrap(), &limits).card)
    );
    assert!(!player.accepts_claim(&play, &setting, 13, &limits).unwrap());
}

#[test]
fn an_ample_time_limit_changes_nothing() {
    let (play, setting) = position(DEAL, "3NT", "W", "H9 H2");
    let (view, player) = (View::of(&play, &setting).unwrap(), Player::new(1).unwrap());
    assert_eq!(player.choose(&view, &Limits::millis(3_600_000)), decide(&player, &play, &setting));
}

#[test]
fn a_claim_must_be_sure_and_not_merely_lucky() {
    let claim = |deal: &str, tricks| {
        let (play, setting) = position(deal, "3NT", "S", "");
        Player::new(1).unwrap().accepts_claim(&play, &setting, tricks, &Limits::default())
    };
    assert_eq!(claim("N:AK... 43... 52... Q6...", 2), Ok(true));
    assert_eq!(claim(FINESSE, 2), Ok(false));
    assert_eq!(claim("N:32... AK... 54... Q6...", 1), Ok(false));
    assert_eq!(claim("N:32... AK... 54... Q6...", 0), Ok(true));
    assert!(claim(FINESSE, 3).unwrap_err().to_string().contains("0 to 2 tricks"));
}
