//! The games that the race network learns from.
//!
//! A seat plays the move after which the network says that it needs the fewest more. Such seats never
//! block, and a network that has met only them walks into jams. So some seats are blockers.
//! A game goes on until every seat is home, and the losers teach as much as the winner.

use bestreply_gametree::{Evaluator, Game, Rng, Seat, SkipTurn};

use crate::board::{holes_of, opposite};
use crate::race::network::{HOLES, INPUTS, MOVE, Network};
use crate::{ChineseCheckers, Evaluation, Move};

const TABLES: [usize; 7] = [3, 3, 4, 4, 5, 6, 6];
const MOST_ROUNDS: usize = 70;
const LAMBDA: f32 = 0.6;
/// One move in this many is picked with up to so many moves of noise on each value.
const EXPLORING: (usize, f64) = (12, 1.5);
const BLOCKERS_PERCENT: usize = 50;
/// A blocker chooses among this many of its longest moves.
const BLOCKING_MOVES: usize = 10;

/// The inputs that are on just after a seat's move, and the moves that it then still needed.
type Sample = (Vec<u8>, f32);

/// One move of one seat.
struct Turn {
    inputs: Vec<u8>,
    /// The moves to go after the best move, which was not played if the seat `explored`.
    best: f32,
    explored: bool,
}

#[inline(always)]
pub(super) fn play(
    network: &Network,
    written: &Evaluation,
    rng: &mut Rng,
    samples: &mut Vec<Sample>,
) {
    let seats = TABLES[rng.below(TABLES.len())];
    let mut game = ChineseCheckers::new(seats).expect("the table is allowed");
    let (mut turns, mut moves) = (Vec::new(), Vec::new());
    turns.resize_with(seats, Vec::<Turn>::new);
    let blocks: Vec<_> = (0..seats).map(|_| rng.below(100) < BLOCKERS_PERCENT).collect();
    for ply in 0..MOST_ROUNDS * seats {
        let seat = game.to_move();
        if game.is_won(opposite(game.start(seat))) {
            game.skip_turn();
            continue;
        }
        value_moves(network, &game, &mut moves);
        let least = |a: &&(Move, f32), b: &&(Move, f32)| a.1.total_cmp(&b.1);
        let (best_move, best) = *moves.iter().min_by(least).expect("there is a move");
        if best > 0.0 && (ply < seats || rng.below(EXPLORING.0) == 0) {
            moves.iter_mut().for_each(|(_, value)| *value += (rng.fraction() * EXPLORING.1) as f32);
        }
        let mv = match blocks[seat] && ply >= seats && best > 0.0 && game.outcome().is_none() {
            true => blocking_move(written, &game, &mut moves),
            false => moves.iter().min_by(least).expect("there is a move").0,
        };
        game.play(mv);
        turns[seat].push(Turn { inputs: inputs(&game, seat), best, explored: mv != best_move });
    }
    for turns in turns {
        let mut target = None;
        for Turn { inputs, best, explored } in turns.into_iter().rev() {
            samples.extend(target.map(|target| (inputs, target)));
            let later = target.filter(|_| !explored && best > 0.0).unwrap_or(best);
            target = Some(1.0 + best + LAMBDA * (later - best));
        }
    }
}

/// The move that two layers of Best-Reply Search would choose: it weighs the seat's own progress
/// against the longest move that it leaves to any other.
fn blocking_move(written: &Evaluation, game: &ChineseCheckers, moves: &mut [(Move, f32)]) -> Move {
    moves.sort_by_cached_key(|&(mv, _)| -written.saving(game, mv));
    let worth = |&mv: &Move| {
        let (mut next, others) = (game.clone(), game.seats() as i32 - 1);
        next.play(mv);
        let reply = |_| {
            let progress =
                written.likely_move(&next, game.to_move(), 0).map_or(0, |(_, progress)| progress);
            next.skip_turn();
            progress
        };
        others * written.saving(game, mv) - (0..others).map(reply).max().unwrap_or(0)
    };
    let longest = moves.iter().take(BLOCKING_MOVES).map(|&(mv, _)| mv);
    longest.max_by_key(worth).expect("there is a move")
}

/// Lists each move with the moves that would be left after it: 0 only if it wins.
#[inline(always)]
fn value_moves(network: &Network, game: &ChineseCheckers, valued: &mut Vec<(Move, f32)>) {
    let (start, mut before, mut moves) =
        (game.own_start(), network.empty_board(), Vec::with_capacity(128));
    for seat in 0..game.seats() {
        for hole in game.holes_of_seat(seat) {
            network.add(&mut before, start, hole, seat == game.to_move(), 1);
        }
    }
    game.moves(&mut moves);
    valued.clear();
    for mv in moves {
        let mut sums = before;
        network.add(&mut sums, start, mv.from, true, -1);
        network.add(&mut sums, start, mv.to, true, 1);
        let to_go = (network.moves_to_go(&sums) as f32 / MOVE as f32).clamp(0.5, 60.0);
        valued.push((mv, if game.fills_target(mv) { 0.0 } else { to_go }));
    }
}

#[inline(always)]
fn inputs(game: &ChineseCheckers, viewer: Seat) -> Vec<u8> {
    let (own_inputs, mut inputs) = (&INPUTS[game.start(viewer)], Vec::with_capacity(60));
    for seat in 0..game.seats() {
        let first = if seat == viewer { 0 } else { HOLES as u8 };
        inputs
            .extend(holes_of(game.marbles[seat]).map(|hole| first + own_inputs[usize::from(hole)]));
    }
    inputs
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_shipped_network_knows_how_long_a_race_against_a_blocker_takes() {
        const GAMES: usize = 60;
        let (written, mut rng) = (crate::race::opponents_evaluation(), Rng::new(2));
        let (mut moves, mut excess) = (Vec::new(), 0.0);
        for _ in 0..GAMES {
            let mut game = ChineseCheckers::new(3).unwrap();
            for _ in 0..6 {
                game.play(game.random_move(&mut rng, &mut Vec::new()).unwrap());
            }
            let mut estimates = Vec::new();
            while game.outcome().is_none() {
                value_moves(&crate::race::NETWORK, &game, &mut moves);
                let (mv, to_go) = *moves.iter().min_by(|a, b| a.1.total_cmp(&b.1)).unwrap();
                estimates.extend((game.to_move() == 0).then_some(to_go));
                let blocks = game.to_move() == 1;
                game.play(if blocks { blocking_move(&written, &game, &mut moves) } else { mv });
            }
            let later_moves = estimates.len() - 1;
            excess += later_moves as f32 + estimates[later_moves] - estimates[0];
        }
        let mean = excess / GAMES as f32;
        // A network that has never met a blocker is out by about eight moves.
        assert!(mean.abs() < 4.0, "it takes {mean} more moves than it expects");
    }
}
