//! What the page draws.

use bestreply_bridge_dds::{Card, Hand, Play, Seat};
use serde_json::{Map, Value, json};

use crate::Answer;
use crate::game::Game;

/// The table as the person sees it. Once the board is over, that is every hand as it was dealt.
pub(crate) fn of(game: &Game) -> Answer {
    // A stored game with a wrong level is refused here, when it is opened.
    drop(game.player()?);
    let (board, play, result) = (&game.board, game.position()?, game.result()?);
    let dummy_is_down = !play.played().is_empty() || board.is_ending();
    let in_sight =
        |seat: Seat| seat == game.own_seat() || (seat == board.declarer.partner() && dummy_is_down);
    let mut view = table(game, &play, |seat| match result {
        Some(_) => Some(board.deal[seat]),
        None => in_sight(seat).then(|| play.hand(seat)),
    });
    view["takeBackTo"] = json!(game.before_last_action(&play));
    if let Some(tricks) = result {
        view["toPlay"] = Value::Null;
        view["won"] = json!([tricks, play.size() - tricks]);
        view["result"] = json!({ "tricks": tricks, "score": board.score(game.own_seat(), tricks) });
    } else if game.person_plays(play.to_play()) {
        view["legal"] = cards(play.legal());
    }
    Ok(view)
}

/// The table after so many cards, with every hand face up.
pub(crate) fn replay(game: &Game, cards: usize) -> Answer {
    let play = game.after(cards)?;
    Ok(table(game, &play, |seat| Some(play.hand(seat))))
}

pub(crate) fn cards(hand: Hand) -> Value {
    json!(hand.cards().collect::<Vec<_>>())
}

fn table(game: &Game, play: &Play, face_up: impl Fn(Seat) -> Option<Hand>) -> Value {
    let hand = |seat: Seat| {
        let hand = json!({ "size": play.hand(seat).len(), "cards": face_up(seat).map(cards) });
        (seat.to_string(), hand)
    };
    let (history, declarer) = (play.history().collect::<Vec<_>>(), game.board.declarer);
    json!({
        "seat": game.own_seat(),
        "hands": Map::from_iter(Seat::ALL.map(hand)),
        "tricks": history.chunks(4).map(|cards| trick(play, cards)).collect::<Vec<_>>(),
        "tricksLeft": play.tricks_left(),
        "won": [play.tricks_won(declarer), play.tricks_won(declarer.after(1))],
        "target": game.board.target(),
        "toPlay": play.to_play(),
        "legal": [],
        "takeBackTo": null,
        "result": null,
    })
}

fn trick(play: &Play, cards: &[(Seat, Card)]) -> Value {
    let better = |best: (Seat, Card), next: (Seat, Card)| {
        if next.1.beats(best.1, play.strain()) { next } else { best }
    };
    let winner = cards.iter().copied().reduce(better).filter(|_| cards.len() == 4);
    json!({ "cards": cards, "winner": winner.map(|(seat, _)| seat) })
}
