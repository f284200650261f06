//! What each bridge level gives up against level 5, with the luck of the deal taken out.
//!
//! At each recorded decision, a judge with deals of its own values both levels' cards. That shows a
//! gap far too small for a match, but only as a player with open cards would see it.

use bestreply::Limits;
use bestreply_benches::mean_with_interval;
use bestreply_bridge_dds::{Board, Boards, Card, Mode, Play, Player, View};

use crate::duplicate::{EXPERT_BOARDS, level, settings};

const BOARDS: usize = 80;

pub fn by_level() {
    let Ok(file) = std::fs::read(EXPERT_BOARDS) else {
        return println!("skipped: {EXPERT_BOARDS} is absent");
    };
    let players = [1, 2, 3, 4, 5].map(|number| level(number).mode(Mode::OpenCards));
    let judge = level(5).mode(Mode::OpenCards).seed(1);
    let boards = Boards::new(file.as_slice()).flatten().take(BOARDS);
    let rows: Vec<_> = boards.filter_map(|board| shortfalls(&board, &players, &judge)).collect();
    for index in 0..4 {
        let tricks: Vec<f64> = rows.iter().map(|row| row[index]).collect();
        let (number, mean, count) = (index + 1, mean_with_interval(&tricks), rows.len());
        println!("level {number}: {mean} tricks a board behind level 5 (95%), in {count} boards");
    }
}

/// By player, the tricks that its cards are expected to take less than the last player's.
fn shortfalls(board: &Board, players: &[Player; 5], judge: &Player) -> Option<[f64; 5]> {
    let (contract, record, [_, setting]) = (board.contract?, board.play?, settings(board)?);
    let mut play = Play::new(board.deal, contract.bid.strain(), record.first_leader());
    let mut shortfalls = [0.0; 5];
    for &recorded in record.played() {
        let view = View::of(&play, &setting).ok()?;
        let cards = players.each_ref().map(|player| player.choose(&view, &Limits::default()).card);
        if cards.iter().any(|&card| card != cards[0]) {
            let values = judge.choose(&view, &Limits::default()).cards;
            let tricks = |card: Card| {
                values.iter().find(|value| value.card == card).map_or(0.0, |value| value.tricks)
            };
            for (shortfall, card) in shortfalls.iter_mut().zip(cards) {
                *shortfall += tricks(cards[4]) - tricks(card);
            }
        }
        play.play(recorded).ok()?;
    }
    Some(shortfalls)
}
