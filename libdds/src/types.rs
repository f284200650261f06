//! The structures of `include/dll.h`, which describes their fields. Any bytes are a valid value.

#![allow(missing_docs)]

/// The most boards in one call.
pub const MAX_BOARDS: usize = 200;
/// The most deals in one call, if all five strains are wanted.
pub const MAX_TABLES: usize = 40;

/// By hand and suit, a bit for each rank from 2 to 14.
pub type Holdings = [[u32; 4]; 4];
pub type PbnText = [u8; 80];

/// `deal` and `dealPBN`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct Position<Cards = Holdings> {
    pub trump: i32,
    pub first: i32,
    pub trick_suits: [i32; 3],
    pub trick_ranks: [i32; 3],
    pub cards: Cards,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct FutureTricks {
    pub nodes: i32,
    pub cards: i32,
    pub suits: [i32; 13],
    pub ranks: [i32; 13],
    pub equals: [i32; 13],
    pub scores: [i32; 13],
}

/// `boards` and `boardsPBN`.
#[repr(C)]
#[derive(Clone, Debug)]
pub struct Boards<Cards = Holdings> {
    pub positions: List<Position<Cards>>,
    pub targets: [i32; MAX_BOARDS],
    pub solutions: [i32; MAX_BOARDS],
    pub modes: [i32; MAX_BOARDS],
}

/// `solvedBoards`, `ddTableDeals`, `ddTablesRes`, `playTracesBin`, `solvedPlays` and their like.
#[repr(C)]
#[derive(Clone, Debug)]
pub struct List<T> {
    pub count: i32,
    pub items: [T; MAX_BOARDS],
}

/// `ddTableDeal` and `ddTableDealPBN`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct TableDeal<Cards = Holdings> {
    pub cards: Cards,
}

pub type TableDealPbn = TableDeal<PbnText>;

/// `ddTableResults`.
#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct TableResults {
    pub tricks: [[i32; 4]; 5],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ParResults {
    pub scores: [[u8; 16]; 2],
    pub contracts: [[u8; 128]; 2],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ParResultsDealer {
    pub number: i32,
    pub score: i32,
    pub contracts: [[u8; 10]; 10],
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub struct ContractType {
    pub undertricks: i32,
    pub overtricks: i32,
    pub level: i32,
    pub denomination: i32,
    pub seats: i32,
}

#[repr(C)]
#[derive(Clone, Copy, Debug, Default)]
pub struct ParResultsMaster {
    pub score: i32,
    pub number: i32,
    pub contracts: [ContractType; 10],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct ParTextResults {
    pub texts: [[u8; 128]; 2],
    /// C's `bool`, which the caller may have left unset.
    pub equal: u8,
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PlayTraceBin {
    pub number: i32,
    pub suits: [i32; 52],
    pub ranks: [i32; 52],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct PlayTracePbn {
    pub number: i32,
    pub cards: [u8; 106],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct SolvedPlay {
    pub number: i32,
    pub tricks: [i32; 53],
}

#[repr(C)]
#[derive(Clone, Copy, Debug)]
pub struct DdsInfo {
    pub version: [i32; 3],
    pub version_text: [u8; 10],
    pub system: i32,
    pub bits: i32,
    pub compiler: i32,
    pub constructor: i32,
    pub cores: i32,
    pub threading: i32,
    pub threads: i32,
    pub thread_sizes: [u8; 128],
    pub system_text: [u8; 1024],
}
