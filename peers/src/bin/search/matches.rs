//! Matches at equal time, against peers that have the classic evaluation.

use bestreply::{Limits, Playable};
use bestreply_anygame::{AnyGame, erase_agent};
use bestreply_arena::{Entrant, Match, Openings};
use bestreply_chinese_checkers::{ChineseCheckers, Evaluation};
use bestreply_connect_four::ConnectFour;
use minimax::IterativeOptions;

use crate::{minimax_peer, rubot_peer};

const MILLIS: u64 = 10;

fn play(game: AnyGame, position: &str, eval: &str, peer: Entrant, games: u64, random_plies: u32) {
    let ours = Entrant::parse(&format!("master:time={MILLIS}ms,eval={eval}")).unwrap();
    let openings = Openings::random(game.open(position).unwrap()).random_plies(random_plies);
    let contest =
        Match::new(openings, vec![ours, peer.clone()]).unwrap().games(games).concurrency(1);
    let ratings = contest.ratings(&contest.run().unwrap());
    let (ours, theirs) = (&ratings[0], &ratings[1]);
    println!(
        "{} {position}, {eval}, against {}: +{} ={} -{}, score {:.3} ({:.3} to {:.3}); {:.1} and {:.1} ms a move",
        game.id,
        peer.name(),
        ours.wins,
        ours.draws,
        ours.losses,
        ours.score,
        ours.score_low,
        ours.score_high,
        ours.seconds_per_move * 1e3,
        theirs.seconds_per_move * 1e3,
    );
}

fn minimax_entrant<G: Playable>(options: IterativeOptions) -> Entrant {
    Entrant::custom("minimax", move || {
        erase_agent(
            minimax_peer::Player(minimax_peer::engine(G::classic(), options)),
            Limits::millis(MILLIS),
        )
    })
}

pub fn against_minimax() {
    let options = IterativeOptions::new().with_mtdf().with_double_step_increment();
    for eval in ["classic", "tuned"] {
        let peer = minimax_entrant::<ConnectFour>(options);
        play(AnyGame::of::<ConnectFour>(), "start", eval, peer, 200, 2);
    }
    let options = options.with_countermoves().with_countermove_history();
    play(
        AnyGame::with_skipping::<ChineseCheckers>(),
        "start2",
        "classic",
        minimax_entrant::<ChineseCheckers>(options),
        60,
        6,
    );
}

pub fn against_rubot() {
    let rubot = || erase_agent(rubot_peer::Player(Evaluation::classic()), Limits::millis(MILLIS));
    play(
        AnyGame::with_skipping::<ChineseCheckers>(),
        "start3",
        "classic",
        Entrant::custom("rubot", rubot),
        42,
        8,
    );
}
