//! Which starts are legal, in namua and in mtaji, and takasia.

use std::ops::ControlFlow;

use bestreply_games_common::Bits;

use crate::ring::{FRONT, HOUSE, KICHWA, KIMBI, Ring, Way};
use crate::rules::NO_BAR;
use crate::turn::{End, FULL_HOUSE};
use crate::{Bao, Move};

/// The pit at which an mtaji start captures first, if it is a capturing start.
#[inline(always)]
fn mtaji_capture(own: Ring, other: Ring, pit: u8, way: Way) -> Option<u8> {
    let seeds = own.seeds(pit);
    let last = way.advance(pit, seeds);
    ((2..=15).contains(&seeds) && last < 8 && own.seeds(last) > 0 && other.seeds(7 - last) > 0)
        .then_some(last)
}

/// By way: the pits that are capturing starts in mtaji. Then the front pits at which they capture.
#[inline(always)]
pub(crate) fn mtaji_captures(own: Ring, other: Ring) -> ([u32; 2], u32) {
    let (targets, mut starts, mut reached) = (own.at_least(1) & other.faced(), [0; 2], 0);
    if targets.any() {
        for pit in (own.at_least(2) & !own.at_least(16)).points() {
            for (starts, way) in starts.iter_mut().zip(Way::BOTH) {
                let hit = targets & u32::point(way.advance(pit, own.seeds(pit)));
                *starts |= u32::from(hit.any()) << pit;
                reached |= hit;
            }
        }
    }
    (starts, reached)
}

impl Bao {
    #[inline(always)]
    pub(crate) fn is_namua(&self) -> bool {
        self.sides[0].hand > 0
    }

    /// The mover's front pit at which a legal move first captures, unless it is a takasa.
    #[inline(always)]
    pub(crate) fn first_capture(&self, mv: Move) -> Option<u8> {
        let [own, other] = self.sides.map(|side| side.ring);
        if self.is_namua() {
            (other.seeds(7 - mv.pit % 8) > 0).then_some(mv.pit % 8)
        } else {
            mtaji_capture(own, other, mv.pit, mv.way?)
        }
    }

    /// By way: the pits from which a turn may start, endless or not. Then whether they capture.
    #[inline(always)]
    fn starts(&self) -> ([u32; 2], bool) {
        let [own, other] = self.sides.map(|side| side.ring);
        let occupied = own.at_least(1) & FRONT;
        let capturing = if self.is_namua() {
            [occupied & other.faced(); 2]
        } else {
            mtaji_captures(own, other).0
        };
        if capturing != [0; 2] {
            return (capturing, true);
        }
        let (several, or_else) =
            (own.at_least(2), |first: u32, second: u32| if first.any() { first } else { second });
        let pits = if !self.is_namua() {
            or_else(several & FRONT, several) & !u32::point(self.barred)
        } else if !self.sides[0].has_house {
            or_else(several & FRONT, occupied)
        } else {
            or_else(occupied & !(own.at_least(FULL_HOUSE) & u32::point(HOUSE)), occupied)
        };
        // A lone kichwa may not turn its back on the front row.
        let lone_kichwa = if occupied.rest().any() { 0 } else { occupied & KICHWA };
        ([pits & !(lone_kichwa & 0x80), pits & !(lone_kichwa & 0x01)], false)
    }

    /// Shows `visit` each legal move. Only sowing a start tells if it ends, or reaches the house.
    #[inline(always)]
    pub(crate) fn for_each_move(
        &self,
        mut visit: impl FnMut(Move) -> ControlFlow<()>,
    ) -> ControlFlow<()> {
        let (starts, captures) = self.starts();
        let unlettered = if captures && self.is_namua() { KIMBI } else { 0 };
        for (way, pits) in Way::BOTH.into_iter().zip([starts[0], starts[1] & !unlettered]) {
            for pit in pits.points() {
                let way = Some(way).filter(|_| !unlettered.has(pit));
                let mut mv = Move { seat: self.turn.seat() as u8, pit, way, safari: false };
                loop {
                    let end = self.clone().sow_turn(mv, captures);
                    if end != End::Endless {
                        visit(mv)?;
                    }
                    if end != End::MayGoOnSafari {
                        break;
                    }
                    mv.safari = true;
                }
            }
        }
        ControlFlow::Continue(())
    }

    /// The legal move with this pit, way and no safari, if there is one.
    #[inline(always)]
    pub(crate) fn plain_move(&self, pit: u8, way: Way) -> Option<Move> {
        let (starts, captures) = self.starts();
        let unlettered = captures && self.is_namua() && KIMBI.has(pit);
        let mv = Move {
            seat: self.turn.seat() as u8,
            pit,
            way: (!unlettered).then_some(way),
            safari: false,
        };
        let may_start = starts[way as usize].has(pit) && !(unlettered && way == Way::Up);
        (may_start && self.clone().sow_turn(mv, captures) != End::Endless).then_some(mv)
    }

    /// The pit that is barred to the seat to move, after a takasa with both hands empty.
    pub(crate) fn takasia(&self) -> u8 {
        let [own, other] = self.sides.map(|side| side.ring);
        let threats = mtaji_captures(other, own).1;
        if threats.count() != 1 || mtaji_captures(own, other).1.any() {
            return NO_BAR;
        }
        let pit = 7 - threats.first();
        let is_only = |least: u8| own.at_least(least) & FRONT == u32::point(pit);
        if (pit == HOUSE && self.sides[0].has_house) || is_only(1) || is_only(2) {
            NO_BAR
        } else {
            pit
        }
    }
}
