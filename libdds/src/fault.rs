//! DDS's return codes, and the guard that turns every ending of a call into one.

use std::panic::{AssertUnwindSafe, catch_unwind};

const SUCCESS: i32 = 1;

pub(crate) type Result<T = ()> = std::result::Result<T, Fault>;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Fault {
    Unknown = -1,
    ZeroCards = -2,
    TargetOverTricksLeft = -3,
    DuplicateCards = -4,
    TargetLow = -5,
    TargetHigh = -7,
    SolutionsLow = -8,
    SolutionsHigh = -9,
    TooManyCards = -10,
    SuitOrRank = -12,
    PlayedCard = -13,
    CardCount = -14,
    ThreadIndex = -15,
    ModeLow = -16,
    ModeHigh = -17,
    Trump = -18,
    First = -19,
    Play = -98,
    Pbn = -99,
    TooManyBoards = -101,
    ThreadingMissing = -104,
    NoSuit = -201,
    TooManyTables = -202,
    ChunkSize = -301,
}

pub(crate) fn require(holds: bool, otherwise: Fault) -> Result {
    holds.then_some(()).ok_or(otherwise)
}

/// What a pointer leads to, unless it is null.
pub(crate) fn present<T>(pointer: Option<T>) -> Result<T> {
    pointer.ok_or(Fault::Unknown)
}

/// The return code of `call`. A panic stops here, and the solver that it struck is dropped.
pub(crate) fn guarded(call: impl FnOnce() -> Result) -> i32 {
    let result = catch_unwind(AssertUnwindSafe(call)).unwrap_or(Err(Fault::Unknown));
    result.map_or_else(|fault| fault as i32, |()| SUCCESS)
}

/// DDS's own wording, since programs show it and match on it.
pub(crate) fn message(code: i32) -> &'static str {
    match code {
        SUCCESS => "Success",
        -1 => "General error",
        -2 => "Zero cards",
        -3 => "Target exceeds number of tricks",
        -4 => "Cards duplicated",
        -5 => "Target is less than -1",
        -7 => "Target is higher than 13",
        -8 => "Solutions parameter is less than 1",
        -9 => "Solutions parameter is higher than 3",
        -10 => "Too many cards",
        -12 => "currentTrickSuit or currentTrickRank has wrong data",
        -13 => "Played card also remains in a hand",
        -14 => "Wrong number of remaining cards in a hand",
        -15 => "Thread index is not 0 .. maximum",
        -16 => "Mode parameter is less than 0",
        -17 => "Mode parameter is higher than 2",
        -18 => "Trump is not in 0 .. 4",
        -19 => "First is not in 0 .. 2",
        -98 => "AnalysePlay input error",
        -99 => "PBN string error",
        -101 => "Too many boards requested",
        -102 => "Could not create threads",
        -103 => "Something failed waiting for thread to end",
        -104 => "Multi-threading system not present",
        -201 => "Denomination filter vector has no entries",
        -202 => "Too many DD tables requested",
        -301 => "Chunk size is less than 1",
        _ => "Not a DDS error code",
    }
}
