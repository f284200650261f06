//! Refits one of the crate's four tables of weights, and overwrites it.
//!
//! `cargo run --release -p bestreply-bridge-dds --features fitting --example fit -- ordering`
//!
//! `ordering`, and after it `estimate`, learn from random deals. `calls` and `cards` learn from
//! recorded boards: name a file of deals to leave out, and then any number of PBN or LIN files.

use std::collections::HashSet;
use std::io;

use bestreply_bridge_dds::{
    Board, Boards, Deadline, Deal, Hand, Play, Seat, Solver, Strain, Suit, fit_calls, fit_cards,
};
use bestreply_gametree::{Limits, Rng};

const FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/solver");
const PLAYER_FOLDER: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/player/inference");

/// Each table's record once, from the files on the command line.
fn records() -> io::Result<Vec<Board>> {
    let read = |path| Ok(Boards::new(std::fs::read(path)?.as_slice()).flatten().collect());
    let files: Vec<Vec<Board>> = std::env::args().skip(2).map(read).collect::<io::Result<_>>()?;
    let mut files = files.into_iter();
    // Other tables may have the same deal turned round.
    let left_out = files.next().into_iter().flatten();
    let left_out: HashSet<_> =
        left_out.flat_map(|board| Seat::ALL.map(|s| board.deal[s])).collect();
    let mut seen = HashSet::new();
    let is_wanted = |board: &Board| {
        let (north, calls) = (board.deal[Seat::North], board.auction.calls().collect::<Vec<_>>());
        let agrees = board.auction.contract() == board.contract.zip(board.declarer);
        agrees
            && board.contract.is_some()
            && board.deal.size() == 13
            && !left_out.contains(&north)
            && seen.insert((north, calls, board.play.map(|play| play.played().to_vec())))
    };
    let boards: Vec<_> = files.flatten().filter(is_wanted).collect();
    eprintln!("{} boards", boards.len());
    Ok(boards)
}

/// A deal in which each hand has a void, and few cards touch.
fn freak(rng: &mut Rng) -> Deal {
    let (mut hands, mut voids) = ([Hand::default(); 4], [0, 1, 2, 3]);
    loop {
        hands.fill(Hand::default());
        rng.shuffle(&mut voids);
        for (suit, void) in Suit::ALL.into_iter().zip(voids) {
            let mut seats: Vec<usize> = (0..4).filter(|&seat| seat != void).collect();
            rng.shuffle(&mut seats);
            let mut owners: Vec<usize> = seats.into_iter().cycle().take(13).collect();
            (0..rng.below(4)).for_each(|_| owners.swap(rng.below(13), rng.below(13)));
            for (card, seat) in Hand::DECK.suit(suit).cards().zip(owners) {
                hands[seat] = hands[seat] | card;
            }
        }
        if let Ok(deal) = Deal::new(hands) {
            return deal;
        }
    }
}

/// Lets the solver study the start of many searches, which teaches more than the whole of a few.
fn study(solver: &mut Solver, deal: Deal, tricks_played: usize, nodes: u64, rng: &mut Rng) {
    let play = position(deal, tricks_played, rng);
    solver.tricks_until(&play, &Deadline::start(&Limits::nodes(nodes)));
}

fn fit_ordering(solver: &mut Solver, rng: &mut Rng) -> Vec<u8> {
    solver.begin_study();
    // Small endings teach enough to make whole deals affordable.
    for tricks_played in [7, 5, 3, 1] {
        (0..2000).for_each(|_| study(solver, Deal::random(13, rng), tricks_played, 15_000, rng));
        solver.fit_ordering();
    }
    (0..5500).for_each(|index| study(solver, Deal::random(13, rng), index % 3, 15_000, rng));
    (0..1500).for_each(|index| study(solver, freak(rng), index % 3, 15_000, rng));
    (0..1000).for_each(|index| study(solver, freak(rng), 1 + index % 3, 60_000, rng));
    solver.end_study()
}

/// A deal after some tricks of random cards.
fn position(deal: Deal, tricks_played: usize, rng: &mut Rng) -> Play {
    let mut play = Play::new(deal, Strain::ALL[rng.below(5)], Seat::ALL[rng.below(4)]);
    for _ in 0..4 * tricks_played {
        let legal: Vec<_> = play.legal().cards().collect();
        play.play(legal[rng.below(legal.len())]).expect("the card is legal");
    }
    play
}

fn main() -> io::Result<()> {
    let (mut solver, mut rng) = (Solver::new(), Rng::new(0xf17));
    match std::env::args().nth(1).as_deref() {
        Some("ordering") => std::fs::write(
            format!("{FOLDER}/ordering/weights.bin"),
            fit_ordering(&mut solver, &mut rng),
        ),
        Some("estimate") => {
            let sample = |index: usize| {
                let play = position(
                    Deal::random(13, &mut rng),
                    if index.is_multiple_of(200) { index / 200 % 5 } else { 5 + index % 5 },
                    &mut rng,
                );
                (play, solver.tricks(&play))
            };
            let samples: Vec<_> = (0..200_000).map(sample).collect();
            std::fs::write(format!("{FOLDER}/estimate.bin"), solver.fit_estimate(&samples))
        }
        Some("calls") => {
            std::fs::write(format!("{PLAYER_FOLDER}/calls.bin"), fit_calls(&records()?))
        }
        Some("cards") => {
            std::fs::write(format!("{PLAYER_FOLDER}/cards.bin"), fit_cards(&records()?))
        }
        _ => Err(io::Error::other("name the table to fit: ordering, estimate, calls or cards")),
    }
}
