//! A random deal that is worth playing.

use bestreply_bridge_dds::{Deadline, Deal, Seat, Solver, Suit, Vulnerability};
use bestreply_gametree::{Limits, Rng};
use serde::Deserialize;

use crate::bidding::natural_auction;
use crate::board::Board;

/// Dealers and vulnerabilities repeat after this many boards.
const BOARDS_IN_CYCLE: usize = 16;
/// A deal that takes more nodes than this to solve would keep the person waiting at every card.
const MAX_NODES: u64 = 1_000_000;

/// The part that the person wants.
#[derive(Clone, Copy, Deserialize)]
#[serde(rename_all = "camelCase")]
pub(crate) enum Role {
    Either,
    Declarer,
    Defender,
}

impl Role {
    fn suits(self, seat: Seat, declarer: Seat) -> bool {
        match self {
            Self::Either => seat != declarer.partner(),
            Self::Declarer => seat == declarer,
            Self::Defender => !seat.is_with(declarer),
        }
    }
}

/// Deals until a plain auction reaches a sound contract, with `seat` in its `role`.
pub(crate) fn deal(seed: u64, seat: Seat, role: Role) -> Board {
    let (mut rng, mut solver) = (Rng::new(seed), Solver::new());
    loop {
        if let Some(board) = bid_a_deal(&mut rng)
            && role.suits(seat, board.declarer)
            && calls_are_true(&board)
            && is_sound(&board, &mut solver)
        {
            return board;
        }
    }
}

fn bid_a_deal(rng: &mut Rng) -> Option<Board> {
    let (number, deal) = (1 + rng.below(BOARDS_IN_CYCLE) as u32, Deal::random(13, rng));
    let auction = natural_auction(&deal, Seat::dealer_of(number))?;
    let (contract, declarer) = auction.contract()?;
    let (name, vulnerability) = (String::new(), Vulnerability::of_board(number));
    Some(Board {
        name,
        vulnerability,
        deal,
        auction,
        contract,
        declarer,
        leader: declarer.after(1),
    })
}

/// Whether each hand holds what the card player will read from its calls.
fn calls_are_true(board: &Board) -> bool {
    let setting = board.setting();
    Seat::ALL.into_iter().all(|seat| {
        let (hand, shown) = (board.deal[seat], setting.shown(seat));
        let has_length = |suit| shown.length(suit).contains(&(hand.suit(suit).len() as u8));
        shown.points().contains(&(hand.points() as u8)) && Suit::ALL.into_iter().all(has_length)
    })
}

/// Whether best play ends from one down to two over.
fn is_sound(board: &Board, solver: &mut Solver) -> bool {
    let defence = solver.tricks_until(&board.start(), &Deadline::start(&Limits::nodes(MAX_NODES)));
    let fitting = board.target() - 1..=board.target() + 2;
    defence.exact().is_some_and(|tricks| fitting.contains(&(13 - tricks)))
}
