//! Moves and endings, with the tournament rules.

use bestreply_games_common::Bits;
use bestreply_gametree::{Dial, Game, Level, MoveId, Outcome, Plan};
use bestreply_mills::{Move, Position, Squares, mill_rules};

/// Ten moves each.
const ENDGAME_PLIES: u16 = 20;

/// A position of Morabaraba. The default is the opening position.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Morabaraba {
    pub(crate) position: Position<true>,
    pub(crate) tournament: bool,
    /// Under the tournament rules, by seat: its last move, if that broke a mill to make another.
    /// Otherwise a pass.
    pub(crate) swings: [Move; 2],
}

impl Morabaraba {
    /// The same position, under the tournament rules.
    #[must_use]
    pub fn with_tournament_rules(self) -> Self {
        Self { tournament: true, ..self }
    }

    #[inline(always)]
    fn list(&self, quiet_too: bool, moves: &mut Vec<Move>) {
        self.position.list(true, self.position.unprotected(), quiet_too, moves);
        if self.swings[self.to_move()] != Move::PASS {
            moves.retain(|&mv| !self.remakes_broken_mill(mv.origin(), mv.target()));
        }
    }

    fn bars_no_move(&self) -> bool {
        self.swings == [Move::PASS; 2]
    }

    fn remakes_broken_mill(&self, from: u8, to: u8) -> bool {
        let swing = self.swings[self.to_move()];
        let unmoved = self.position.pieces.of(self.to_move())
            & !u32::point(swing.target())
            & !u32::point(from);
        to == swing.origin() && Squares::<true>::completions(unmoved).has(to)
    }

    #[cold]
    fn has_unbarred_move(&self) -> bool {
        let (own, empty) = (self.position.pieces.of(self.to_move()), self.position.empty());
        let targets = |from: u8| {
            if own.count() == 3 { empty } else { Squares::<true>::neighbours(1 << from) & empty }
        };
        self.position.in_hand(self.to_move()) > 0
            || own
                .points()
                .any(|from| targets(from).points().any(|to| !self.remakes_broken_mill(from, to)))
    }
}

impl Game for Morabaraba {
    mill_rules!(symmetric_if: bars_no_move);

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Move>) {
        self.list(true, moves);
    }

    #[inline(always)]
    fn play(&mut self, mv: Move) {
        if self.tournament {
            let own = self.position.pieces.of(self.to_move());
            let swings = mv.removes() && (own & Squares::<true>::completions(own)).has(mv.origin());
            let step = Move::new(mv.origin(), mv.target(), Move::NOWHERE);
            self.swings[self.to_move()] = if swings { step } else { Move::PASS };
        }
        self.position.play(mv);
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        let position = &self.position;
        if let Some(win) = position.win_by_captures() {
            return Some(win);
        }
        if !position.empty().any() {
            return Some(Outcome::DRAW);
        }
        if !self.tournament {
            return position.turn.ending(position.can_move(true));
        }
        let can_move = position.can_move(true)
            && (self.swings[self.to_move()] == Move::PASS || self.has_unbarred_move());
        let drawn_out =
            position.turn.quiet() >= ENDGAME_PLIES && position.total(0).min(position.total(1)) == 3;
        position.turn.ending(can_move).or(drawn_out.then_some(Outcome::DRAW))
    }

    #[inline(always)]
    fn repetition_key(&self) -> u64 {
        let [first, second] = self.swings.map(|swing| u64::from(swing.id()));
        self.position.key_with(u64::from(self.tournament) << 32 | first << 16 | second)
    }

    #[inline(always)]
    fn legal_move(&self, id: MoveId) -> Option<Move> {
        let mv = Move::from_id(id).filter(|_| !self.tournament)?;
        self.position.allows(true, self.position.unprotected(), mv).then_some(mv)
    }

    #[inline(always)]
    fn captures(&self, moves: &mut Vec<Move>) {
        self.list(false, moves);
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [2, 3, 4]).with_pool(2, 6)
    }

    fn dial(&self) -> Dial {
        Dial::new([5, 9, 13, 17, 21, 27, 31, 37, 56])
    }
}
