//! A digest of how a game behaves, which tells whether two builds have the same rules, the
//! same networks and the same search.

use bestreply::{Limits, Rng};
use bestreply_anygame::AnyGame;

use crate::{Answer, view};

const GAMES: usize = 3;
const MAX_PLIES: usize = 300;
/// One position of each game is searched, about this far in.
const SEARCHED_PLY: usize = 6;
const AGENT: &str = "master:nodes=300,hash=1";

/// Plays seeded random games from each kind of start, and hashes everything that they show.
pub(crate) fn of(game: &AnyGame) -> Answer {
    let mut digest = 0xcbf2_9ce4_8422_2325_u64;
    let mut absorb = |text: &str| {
        digest = text
            .bytes()
            .fold(digest, |digest, byte| (digest ^ u64::from(byte)).wrapping_mul(0x100_0000_01b3));
    };
    let options =
        game.options.iter().map(|(name, _)| format!("start +{}", name.replace("=N", "=3")));
    let tables = game.players.clone().skip(1).map(|players| format!("start{players}"));
    let mut rng = Rng::new(1);
    for start in std::iter::repeat_n("start".to_owned(), GAMES).chain(options).chain(tables) {
        let mut record = game.open(&start)?;
        let mut is_searched = false;
        for ply in 0..MAX_PLIES {
            let moves = record.legal_moves();
            if moves.is_empty() {
                break;
            }
            moves.iter().for_each(|mv| absorb(mv));
            if ply >= SEARCHED_PLY && !is_searched && !record.is_chance() {
                let mut agent = record.agent(&AGENT.parse()?, 0)?;
                let report = agent.search(&record, &Limits::default(), &mut |_| {})?;
                absorb(&format!("{:?}", (report.score, report.depth, report.pv)));
                is_searched = true;
            }
            record.play(&moves[rng.below(moves.len())])?;
        }
        absorb(&record.position());
        absorb(&view::of(&record)?.to_string());
    }
    Ok(format!("{digest:016x}").into())
}
