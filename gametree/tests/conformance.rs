//! The conformance check names each kind of mistake.

use bestreply_gametree::{
    Evaluator, Game, MistakeKind, MoveId, Outcome, Outlook, Repetition, Seat, check_game,
};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Fault {
    None,
    KeyOmitsTurn,
    NoEnding,
    MoveListedTwice,
    ThirdSeat,
    HugeScore,
    WrongGain,
    LowLimit,
    WrongUndo,
    IllegalHint,
    FalseOutlook,
    UndeclaredCapture,
    UndeclaredThreat,
    IdleNullMove,
    ShortMemory,
}

/// Take one or two sticks, or none. Whoever takes the last wins.
#[derive(Clone, Hash)]
struct Sticks {
    left: u8,
    turn: Seat,
    fault: Fault,
}

impl Game for Sticks {
    type Move = u8;
    const REPETITION: Option<Repetition> = Some(Repetition::at_occurrence(3));

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..=self.left.min(2)).filter(|_| self.left > 0));
        moves.extend((self.fault == Fault::MoveListedTwice).then_some(1));
    }
    fn play(&mut self, take: u8) {
        self.left -= take;
        self.turn = (self.turn + 1) % if self.fault == Fault::ThirdSeat { 3 } else { 2 };
    }
    fn outcome(&self) -> Option<Outcome> {
        (self.left == 0 && self.fault != Fault::NoEnding).then(|| Outcome::win(self.turn ^ 1))
    }
    fn key(&self) -> u64 {
        u64::from(self.left) * 4
            + if self.fault == Fault::KeyOmitsTurn { 0 } else { self.turn as u64 }
    }
    fn reversible_plies(&self) -> usize {
        if self.fault == Fault::ShortMemory { 1 } else { usize::MAX }
    }
    fn with_move<R>(&mut self, take: u8, visit: impl FnOnce(&mut Self) -> R) -> R {
        let turn = self.turn;
        self.play(take);
        let result = visit(self);
        self.turn = turn;
        self.left += if self.fault == Fault::WrongUndo { 0 } else { take };
        result
    }
    fn move_id(take: u8) -> MoveId {
        take.into()
    }
    fn legal_move(&self, id: MoveId) -> Option<u8> {
        (self.fault == Fault::IllegalHint && id == 2).then_some(2)
    }
    fn is_capture(&self, take: u8) -> bool {
        self.fault == Fault::UndeclaredCapture && take == 2
    }
    fn is_threatened(&self) -> bool {
        self.fault == Fault::UndeclaredThreat
    }
    fn null_move(&self) -> Option<Self> {
        (self.fault == Fault::IdleNullMove).then(|| self.clone())
    }
    fn outlook(&self) -> Outlook {
        let reach = if self.fault == Fault::FalseOutlook { 3 } else { 2 };
        if self.left <= reach && self.fault != Fault::NoEnding {
            Outlook::WinsIn(1)
        } else {
            Outlook::UNKNOWN
        }
    }
}

struct SticksLeft;

impl Evaluator<Sticks> for SticksLeft {
    fn score(&self, game: &Sticks, _seat: Seat) -> i32 {
        if game.fault == Fault::HugeScore { i32::MIN } else { game.left.into() }
    }
    fn gain(&self, game: &Sticks, take: u8, _seat: Seat) -> Option<i32> {
        (take < game.left || game.fault == Fault::WrongGain).then_some(-i32::from(take))
    }
    fn gain_limit(&self, game: &Sticks, _seat: Seat) -> Option<i32> {
        (game.fault == Fault::LowLimit && game.left > 6).then_some(0)
    }
}

#[test]
fn each_fault_is_found_and_named() {
    let expectations = [
        (Fault::KeyOmitsTurn, MistakeKind::StaleKey, "`key`"),
        (Fault::NoEnding, MistakeKind::MoveList, "no move and no outcome"),
        (Fault::MoveListedTwice, MistakeKind::MoveList, "twice"),
        (Fault::ThirdSeat, MistakeKind::Seats, "seat 2"),
        (Fault::HugeScore, MistakeKind::ScoreRange, "beyond"),
        (Fault::WrongGain, MistakeKind::Hook, "`gain`"),
        (Fault::LowLimit, MistakeKind::Hook, "`gain_limit`"),
        (Fault::WrongUndo, MistakeKind::Hook, "`with_move`"),
        (Fault::IllegalHint, MistakeKind::Hook, "`legal_move"),
        (Fault::FalseOutlook, MistakeKind::Hook, "`outlook`"),
        (Fault::UndeclaredCapture, MistakeKind::Hook, "`HAS_CAPTURES`"),
        (Fault::UndeclaredThreat, MistakeKind::Hook, "`HAS_THREATS`"),
        (Fault::IdleNullMove, MistakeKind::Hook, "`null_move`"),
        (Fault::ShortMemory, MistakeKind::Repetition, "`reversible_plies`"),
    ];
    let check = |fault| check_game(&Sticks { left: 12, turn: 0, fault }, &SticksLeft);
    assert_eq!(check(Fault::None), Ok(()));
    for (fault, kind, words) in expectations {
        let mistake = check(fault).unwrap_err();
        assert!(mistake.kind == kind && mistake.detail.contains(words), "{fault:?}: {mistake}");
    }
}
