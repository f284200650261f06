//! What the card player is asked: its own card, a hint, what it knows, and whether a claim stands.

use std::ops::RangeInclusive;

use bestreply_bridge_dds::{Card, Hand, Play, Seat, Shown, Suit, View};
use bestreply_gametree::Rng;
use serde_json::{Value, json};

use crate::game::Game;
use crate::view::cards;
use crate::{Answer, patience};

/// The deals drawn for the info view.
const INFO_DEALS: usize = 300;
const JACK: u8 = 11;

pub(crate) fn choose(game: &Game) -> Answer {
    let (play, setting, player) = (game.turn(false)?, game.board.setting(), game.player()?);
    Ok(json!(if game.player.cheating {
        player.cheat_within(&play, &setting, &patience())?
    } else {
        player.choose(&View::of(&play, &setting)?, &patience())
    }))
}

/// A hint is always honest, since one that had seen the hidden hands would give them away.
pub(crate) fn hint(game: &Game) -> Answer {
    let view = View::of(&game.turn(true)?, &game.board.setting())?;
    Ok(json!(game.player()?.value_forced_cards(true).choose(&view, &patience())))
}

/// Declarer's tricks in all, if the person's claim to `tricks` of those left stands.
pub(crate) fn claim(game: &Game, tricks: u8) -> Answer {
    let (play, declarer) = (game.turn(true)?, game.board.declarer);
    let stands = game.player()?.accepts_claim(&play, &game.board.setting(), tricks, &patience())?;
    let to_declarer =
        if play.to_play().is_with(declarer) { tricks } else { play.tricks_left() - tricks };
    Ok(json!(stands.then(|| play.tricks_won(declarer) + to_declarer)))
}

/// What the card player would know of each hidden hand, in the person's seat.
pub(crate) fn info(game: &Game) -> Answer {
    let setting = game.board.setting();
    let view = View::of(&game.turn(true)?, &setting)?;
    let deals = view.sample(INFO_DEALS, &mut Rng::new(game.seed.into()));
    let describe = |seat| hidden_hand(seat, setting.shown(seat), view.marked(seat), &deals);
    Ok(view.hidden_seats().map(describe).collect())
}

fn hidden_hand(seat: Seat, shown: Shown, marked: Hand, deals: &[Play]) -> Value {
    let mean = |measure: &dyn Fn(Hand) -> usize| {
        deals.iter().map(|deal| measure(deal.hand(seat))).sum::<usize>() as f64 / deals.len() as f64
    };
    let ends = |range: RangeInclusive<u8>| range.into_inner();
    let describe = |suit: Suit| {
        let honours: Vec<(Card, f64)> = (Hand::DECK.suit(suit) - marked)
            .cards()
            .filter(|card| card.rank() >= JACK)
            .map(|card| (card, mean(&|hand| hand.contains(card).into())))
            .filter(|&(_, chance)| chance > 0.0)
            .collect();
        json!({
            "suit": suit,
            "shown": ends(shown.length(suit)),
            "left": mean(&|hand| hand.suit(suit).len()),
            "marked": cards(marked.suit(suit)),
            "honours": honours,
        })
    };
    json!({
        "seat": seat,
        "points": { "shown": ends(shown.points()), "left": mean(&|hand| hand.points() as usize) },
        "suits": Suit::ALL.into_iter().rev().map(describe).collect::<Vec<_>>(),
    })
}
