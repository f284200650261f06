//! A game that plays and undoes in place is not copied at each node, by any engine.

use std::cell::Cell;

use bestreply::prelude::*;
use bestreply::{Conformance, MistakeKind, mix};

thread_local! {
    static CLONES: Cell<u64> = const { Cell::new(0) };
}

/// How the game takes back a skipped turn.
const NO_UNDO: u8 = 0;
const UNDO: u8 = 1;
const WRONG_UNDO: u8 = 2;

/// Take a counter from one of five heaps, and move again if that empties it. The last one wins.
#[derive(Hash)]
struct Heaps<const SKIPS: u8> {
    heaps: Vec<u8>,
    seats: usize,
    turn: Seat,
    takings: u64,
}

impl<const SKIPS: u8> Heaps<SKIPS> {
    fn new(seats: usize) -> Self {
        Self { heaps: vec![1, 2, 2, 3, 3], seats, turn: 0, takings: 0 }
    }

    fn stake(&self, heap: usize) -> u64 {
        1 << (8 * self.turn + heap)
    }
}

impl<const SKIPS: u8> Clone for Heaps<SKIPS> {
    fn clone(&self) -> Self {
        CLONES.set(CLONES.get() + 1);
        Self { heaps: self.heaps.clone(), ..*self }
    }
}

impl<const SKIPS: u8> Game for Heaps<SKIPS> {
    type Move = usize;

    fn seats(&self) -> usize {
        self.seats
    }
    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<usize>) {
        moves.extend((0..self.heaps.len()).filter(|&heap| self.heaps[heap] > 0));
    }
    fn play(&mut self, heap: usize) {
        self.takings += self.stake(heap);
        self.heaps[heap] -= 1;
        self.turn = (self.turn + usize::from(self.heaps[heap] > 0)) % self.seats;
    }
    fn outcome(&self) -> Option<Outcome> {
        self.heaps.iter().all(|&heap| heap == 0).then(|| Outcome::win(self.turn))
    }
    fn with_move<R>(&mut self, heap: usize, visit: impl FnOnce(&mut Self) -> R) -> R {
        let (turn, takings) = (self.turn, self.takings);
        self.play(heap);
        let turn_after = self.turn;
        let result = visit(self);
        assert_eq!(self.turn, turn_after, "the engine should hand back the position that it got");
        self.heaps[heap] += 1;
        (self.turn, self.takings) = (turn, takings);
        result
    }
}

impl<const SKIPS: u8> SkipTurn for Heaps<SKIPS> {
    const UNDO_SKIP: Option<fn(&mut Self, Seat)> = match SKIPS {
        NO_UNDO => None,
        UNDO => Some(|game, seat| game.turn = seat),
        _ => Some(|_, _| {}),
    };

    fn skip_turn(&mut self) {
        self.turn = (self.turn + 1) % self.seats;
    }
}

fn luck<const SKIPS: u8>(game: &Heaps<SKIPS>, seat: Seat) -> i32 {
    (mix(game.key() ^ seat as u64) % 100) as i32
}

/// The nodes that `search` reports, and the copies that it makes.
fn cost(search: impl FnOnce() -> u64) -> (u64, u64) {
    let before = CLONES.get();
    (search(), CLONES.get() - before)
}

#[test]
fn no_engine_copies_the_position_at_each_node() {
    for seats in [2, 3, 6] {
        let agents: [(&str, Box<dyn Agent<Heaps<UNDO>>>); 4] = [
            ("brs", Box::new(BestReply::new(luck))),
            ("brs+", Box::new(BestReplyPlus::new(luck))),
            ("paranoid", Box::new(Paranoid::new(luck))),
            ("max-n", Box::new(MaxN::new(luck))),
        ];
        for (name, mut agent) in agents {
            let (nodes, clones) =
                cost(|| agent.search(&Heaps::new(seats), Limits::depth(7)).unwrap().nodes);
            assert!(nodes > 100 && clones <= 2, "{name}, {seats} seats: {clones} in {nodes} nodes");
        }
    }
}

#[test]
fn the_solver_copies_only_the_root() {
    let (game, mut solver) = (Heaps::<NO_UNDO>::new(2), AlphaBeta::new(luck));
    let (nodes, clones) = cost(|| solver.solve(&game, Limits::default()).unwrap().nodes);
    assert!(nodes > 100 && clones == 1, "{clones} in {nodes} nodes");
}

#[test]
fn without_an_undo_for_skips_best_reply_searches_the_same_tree_on_some_copies() {
    for seats in [2, 3, 6] {
        let limits = Limits::depth(7);
        let undone =
            BestReply::new(luck).search(&Heaps::<UNDO>::new(seats), limits.clone()).unwrap();
        let (nodes, clones) = cost(|| {
            let copied =
                BestReply::new(luck).search(&Heaps::<NO_UNDO>::new(seats), limits).unwrap();
            assert_eq!((copied.score, copied.pv), (undone.score, undone.pv));
            copied.nodes
        });
        assert_eq!(nodes, undone.nodes);
        assert!(clones <= if seats == 2 { 1 } else { nodes }, "{clones} in {nodes} nodes");
    }
}

#[test]
fn a_wrong_undo_for_skips_is_found() {
    let conformance = Conformance::default();
    assert_eq!(conformance.check_skipping(&Heaps::<UNDO>::new(3), &luck), Ok(()));
    let mistake = conformance.check_skipping(&Heaps::<WRONG_UNDO>::new(3), &luck).unwrap_err();
    assert!(mistake.kind == MistakeKind::Hook && mistake.detail.contains("`UNDO_SKIP`"));
}
