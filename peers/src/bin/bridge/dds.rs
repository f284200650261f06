//! DDS on one thread, from whichever `libdds.so.0` the loader finds (2.9 in Debian's `libdds-dev`).

use bestreply_bridge_dds::{Card, Deal, Hand, Play, Seat, Strain, Suit, TrickTable};

#[repr(C)]
struct Position {
    trump: i32,
    first: i32,
    trick_suits: [i32; 3],
    trick_ranks: [i32; 3],
    hands: [[u32; 4]; 4],
}

#[repr(C)]
#[derive(Default)]
struct Future {
    nodes: i32,
    cards: i32,
    suits: [i32; 13],
    ranks: [i32; 13],
    equals: [i32; 13],
    scores: [i32; 13],
}

#[repr(C)]
struct TableDeal([[u32; 4]; 4]);

#[link(name = "dds")]
unsafe extern "C" {
    fn SetMaxThreads(threads: i32);
    fn SetThreading(kind: i32) -> i32;
    fn SolveBoard(
        position: Position,
        target: i32,
        solutions: i32,
        mode: i32,
        future: *mut Future,
        thread: i32,
    ) -> i32;
    fn CalcDDtable(deal: TableDeal, table: *mut [[i32; 4]; 5]) -> i32;
}

pub fn use_one_thread() {
    // SAFETY: both take plain numbers; threading system 0 is none.
    unsafe {
        SetThreading(0);
        SetMaxThreads(1);
    }
}

/// DDS counts strains from spades down, then no trump.
fn strain_number(strain: Strain) -> usize {
    strain.trumps().map_or(4, |suit| 3 - suit as usize)
}

fn holdings(hand: Hand) -> [u32; 4] {
    std::array::from_fn(|suit| {
        hand.suit(Suit::ALL[3 - suit]).cards().map(|card| 1 << card.rank()).sum()
    })
}

pub fn table(deal: &Deal) -> TrickTable {
    let mut table = [[0; 4]; 5];
    // SAFETY: the arguments have the layouts that dll.h declares.
    assert_eq!(
        unsafe { CalcDDtable(TableDeal(Seat::ALL.map(|seat| holdings(deal[seat]))), &mut table) },
        1
    );
    TrickTable::new(std::array::from_fn(|index| {
        table[strain_number(Strain::ALL[index / 4])][index % 4] as u8
    }))
    .unwrap()
}

fn solve(play: &Play, solutions: i32) -> Future {
    let on_table = |field: fn(Card) -> i32| {
        std::array::from_fn(|place| play.current_trick().get(place).copied().map_or(0, field))
    };
    let position = Position {
        trump: strain_number(play.strain()) as i32,
        first: play.leader() as i32,
        trick_suits: on_table(|card| 3 - card.suit() as i32),
        trick_ranks: on_table(|card| card.rank().into()),
        hands: Seat::ALL.map(|seat| holdings(play.hand(seat))),
    };
    let mut future = Future::default();
    // SAFETY: the arguments have the layouts that dll.h declares. Mode 1 scores a forced card too.
    assert_eq!(unsafe { SolveBoard(position, -1, solutions, 1, &mut future, 0) }, 1);
    future
}

pub fn tricks(play: &Play) -> u8 {
    solve(play, 1).scores[0] as u8
}

pub fn scores(play: &Play) -> Vec<(Card, u8)> {
    let future = solve(play, 3);
    let score = |card: Card| {
        let lists = |&index: &usize| {
            future.suits[index] == 3 - card.suit() as i32
                && (future.equals[index] | 1 << future.ranks[index]) >> card.rank() & 1 != 0
        };
        (card, future.scores[(0..future.cards as usize).find(lists).unwrap()] as u8)
    };
    play.legal().cards().map(score).collect()
}
