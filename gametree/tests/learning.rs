//! The conformance check finds wrong inputs and wrong symmetries.

use bestreply_gametree::{Game, Inputs, MistakeKind, Outcome, Seat, check_game};

#[derive(Clone, Copy, Debug, PartialEq, Hash)]
enum Fault {
    None,
    FieldComesAndGoes,
    SetTooSmall,
    TooManyInputs,
    MirrorSwapsSeats,
    MirrorLeavesOneSide,
    ShiftForMirror,
}

/// Fill a row of eight. Whoever first has two side by side loses.
#[derive(Clone, Copy, Hash)]
struct Row {
    cells: [u8; 2],
    turn: Seat,
    fault: Fault,
}

impl Game for Row {
    type Move = u8;

    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend((0..8).filter(|cell| (self.cells[0] | self.cells[1]) >> cell & 1 == 0));
    }
    fn play(&mut self, cell: u8) {
        self.cells[self.turn] |= 1 << cell;
        self.turn ^= 1;
    }
    fn outcome(&self) -> Option<Outcome> {
        let loser = self.cells.iter().position(|cells| cells & cells >> 1 != 0);
        let is_full = self.cells[0] | self.cells[1] == u8::MAX;
        loser.map(|seat| Outcome::win(1 - seat)).or(is_full.then_some(Outcome::DRAW))
    }
    fn inputs(&self, inputs: &mut impl Inputs) {
        inputs.set(
            self.cells[self.turn].into(),
            if self.fault == Fault::SetTooSmall { 7 } else { 8 },
        );
        inputs.cells((0..8).map(|cell| self.cells[1 - self.turn] >> cell & 1 != 0));
        match self.fault {
            Fault::FieldComesAndGoes if self.turn == 1 => inputs.one_of(0, 2),
            Fault::TooManyInputs => inputs.one_of(0, 10_000),
            _ => {}
        }
    }
    fn symmetry(&self, index: usize) -> Option<Self> {
        let mut image = Self { cells: self.cells.map(u8::reverse_bits), ..*self };
        match self.fault {
            Fault::MirrorSwapsSeats => image.turn ^= 1,
            Fault::MirrorLeavesOneSide => image.cells[1] = self.cells[1],
            Fault::ShiftForMirror => image.cells = self.cells.map(|cells| cells.rotate_left(1)),
            _ => {}
        }
        (index == 0).then_some(image)
    }
}

#[test]
fn each_fault_is_found() {
    for (fault, kind) in [
        (Fault::None, None),
        (Fault::FieldComesAndGoes, Some(MistakeKind::Inputs)),
        (Fault::SetTooSmall, Some(MistakeKind::Inputs)),
        (Fault::TooManyInputs, Some(MistakeKind::Inputs)),
        (Fault::MirrorSwapsSeats, Some(MistakeKind::Symmetry)),
        (Fault::MirrorLeavesOneSide, Some(MistakeKind::Symmetry)),
        (Fault::ShiftForMirror, Some(MistakeKind::Symmetry)),
    ] {
        let found = check_game(&Row { cells: [0; 2], turn: 0, fault }, &|_: &Row, _| 0);
        assert_eq!(found.err().map(|mistake| mistake.kind), kind, "{fault:?}");
    }
}
