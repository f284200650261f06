//! The network's sums for a board as one seat sees it, updated from those of the last board.

use std::cell::RefCell;

use bestreply_gametree::{Seat, with_cpu_features};

use super::NETWORK;
use super::network::{Network, Sums};
use crate::board::{Holes, contains, holes_of_lattice};
use crate::lanes::Lanes;
use crate::{ChineseCheckers, Move};

#[derive(Clone)]
pub(super) struct View {
    network: &'static Network,
    start: usize,
    /// The seat's marbles, then the others'.
    marbles: [Holes; 2],
    sums: Sums,
    pub(super) moves_to_go: i32,
}

thread_local! {
    /// By start point.
    static LAST_VIEWS: RefCell<[Option<View>; 6]> = const { RefCell::new([const { None }; 6]) };
}

/// Shows `visit` the board as `seat` sees it. It must not ask for another view meanwhile.
#[inline(always)]
pub(super) fn with_view<R>(
    game: &ChineseCheckers,
    seat: Seat,
    visit: impl FnOnce(&View) -> R,
) -> R {
    let (start, own) = (game.start(seat), game.marbles[seat]);
    let marbles = [own, game.occupied.without(own)];
    LAST_VIEWS.with_borrow_mut(
        #[inline(always)]
        |views| {
            with_cpu_features(
                #[inline(always)]
                || {
                    let view = views[start].get_or_insert_with(|| View::empty(start));
                    if view.marbles != marbles {
                        view.update(marbles);
                    }
                    visit(view)
                },
            )
        },
    )
}

impl View {
    fn empty(start: usize) -> Self {
        let network = &*NETWORK;
        Self { network, start, marbles: [[0; 4]; 2], sums: network.empty_board(), moves_to_go: 0 }
    }

    #[inline(always)]
    fn update(&mut self, marbles: [Holes; 2]) {
        let mut sums = self.sums;
        for (owner, (old, new)) in self.marbles.iter().zip(&marbles).enumerate() {
            for lattice in 0..4 {
                for hole in holes_of_lattice(lattice, old[lattice] ^ new[lattice]) {
                    let sign = 2 * i16::from(contains(new, hole)) - 1;
                    self.network.add(&mut sums, self.start, hole, owner == 0, sign);
                }
            }
        }
        (self.marbles, self.sums) = (marbles, sums);
        self.moves_to_go = self.network.moves_to_go(&sums);
    }

    /// How much nearer to its end a move, by anyone, brings the seat that has the view.
    #[inline(always)]
    pub(super) fn saving(&self, Move { from, to }: Move, is_own: bool) -> i32 {
        let mut sums = self.sums;
        self.network.add(&mut sums, self.start, from, is_own, -1);
        self.network.add(&mut sums, self.start, to, is_own, 1);
        self.moves_to_go - self.network.moves_to_go(&sums)
    }
}
