//! Pieces, hands, and the moves that the mill games have in common.

use std::hint::select_unpredictable as select;

use bestreply_games_common::{Bits, Pieces, Turn, nth_bit};
use bestreply_gametree::{Outcome, Rng, Seat};

use crate::{Move, POINTS, Squares};

/// The part of a position that every mill game has.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Position<const DIAGONALS: bool> {
    /// The pieces on the board.
    pub pieces: Pieces<u32>,
    /// Whose turn it is.
    pub turn: Turn,
    /// Each seat's pieces in hand, at a byte each.
    pub(crate) hands: u16,
}

/// The mover's placements, flights or steps, in up to four groups that each share an origin or a
/// direction.
struct Options {
    targets: [u32; 4],
    /// The targets that close a mill.
    closing: [u32; 4],
    /// Each group's origin, unless they are steps.
    origins: Option<[u8; 4]>,
}

impl<const DIAGONALS: bool> Position<DIAGONALS> {
    /// The pieces that `seat` has yet to place.
    #[inline(always)]
    pub fn in_hand(&self, seat: Seat) -> i32 {
        i32::from((self.hands >> (8 * seat)) as u8)
    }

    /// The pieces of `seat`, on the board and in hand.
    #[inline(always)]
    pub fn total(&self, seat: Seat) -> i32 {
        self.pieces.of(seat).count() + self.in_hand(seat)
    }

    /// The free points.
    #[inline(always)]
    pub fn empty(&self) -> u32 {
        POINTS & !self.pieces.all()
    }

    /// Whether a piece of `seat` has a free neighbour.
    #[inline(always)]
    pub fn can_step(&self, seat: Seat) -> bool {
        (Squares::<DIAGONALS>::neighbours(self.pieces.of(seat)) & self.empty()).any()
    }

    /// The win of the seat whose opponent has fewer than three pieces.
    #[inline(always)]
    pub fn win_by_captures(&self) -> Option<Outcome> {
        let beaten = [self.total(0) < 3, self.total(1) < 3];
        (beaten[0] | beaten[1]).then(|| Outcome::win(beaten[0].into()))
    }

    /// Whether the mover can place, fly or step.
    #[inline(always)]
    pub fn can_move(&self, flying: bool) -> bool {
        let seat = self.turn.seat();
        self.can_step(seat)
            || (self.empty().any() && (self.in_hand(seat) > 0 || self.flies(flying)))
    }

    #[inline(always)]
    fn flies(&self, flying: bool) -> bool {
        flying && self.pieces.of(self.turn.seat()).count() == 3
    }

    /// The enemy pieces that are not in a mill, or all of them if every one is.
    #[inline(always)]
    pub fn unprotected(&self) -> u32 {
        let enemies = self.pieces.of(self.turn.other());
        let loose = enemies & !Squares::<DIAGONALS>::completions(enemies);
        select(loose.any(), loose, enemies)
    }

    #[inline(always)]
    fn options(&self, flying: bool) -> Options {
        let (own, empty) = (self.pieces.of(self.turn.seat()), self.empty());
        let closing_without = |gone: u32| Squares::<DIAGONALS>::completions(own & !gone) & empty;
        if self.in_hand(self.turn.seat()) > 0 {
            let closing = [closing_without(0), 0, 0, 0];
            Options { targets: [empty, 0, 0, 0], closing, origins: Some([Move::NOWHERE; 4]) }
        } else if self.flies(flying) {
            let [a, b, c] = [own.first(), own.rest().first(), own.rest().rest().first()];
            let closing =
                [closing_without(1 << a), closing_without(1 << b), closing_without(1 << c), 0];
            Options { targets: [empty, empty, empty, 0], closing, origins: Some([a, b, c, 0]) }
        } else {
            let (steps, closed) = (
                Squares::<DIAGONALS>::steps(own),
                Squares::<DIAGONALS>::pairs(own).closed_by_steps(),
            );
            let targets = [steps[0] & empty, steps[1] & empty, steps[2] & empty, steps[3] & empty];
            let closing = [
                targets[0] & closed[0],
                targets[1] & closed[1],
                targets[2] & closed[2],
                targets[3] & closed[3],
            ];
            Options { targets, closing, origins: None }
        }
    }

    /// Adds the placements, flights or steps. One that closes a mill removes any of `victims`.
    /// Unless `quiet_too`, only those that remove a piece are added.
    #[inline(always)]
    pub fn list(&self, flying: bool, victims: u32, quiet_too: bool, moves: &mut Vec<Move>) {
        let options = self.options(flying);
        let closing = if victims.any() { options.closing } else { [0; 4] };
        if closing != [0; 4] {
            for (group, closing) in closing.into_iter().enumerate() {
                for to in closing.points() {
                    let from = Self::origin(&options, group, to);
                    moves.extend(victims.points().map(|victim| Move::new(from, to, victim)));
                }
            }
        }
        if quiet_too {
            // Two groups to a word make fewer loops of unpredictable length.
            for first in [0, 2] {
                let quiet = |group: usize| u64::from(options.targets[group] & !closing[group]);
                let mut both = quiet(first) | quiet(first + 1) << 32;
                while both.any() {
                    let (group, to) = (first + usize::from(both.first() / 32), both.first() % 32);
                    moves.push(Move::new(Self::origin(&options, group, to), to, Move::NOWHERE));
                    both = both.rest();
                }
            }
        }
    }

    #[inline(always)]
    fn origin(options: &Options, group: usize, to: u8) -> u8 {
        options
            .origins
            .map_or_else(|| Squares::<DIAGONALS>::origin(group, to), |origins| origins[group % 4])
    }

    /// One of the moves that [`list`](Self::list) gives for the [`unprotected`](Self::unprotected)
    /// victims, each as likely as any other. There must be one.
    #[inline(always)]
    pub fn draw(&self, flying: bool, rng: &mut Rng) -> Move {
        let (options, victims) = (self.options(flying), self.unprotected());
        let count =
            |sets: &[u32; 4]| sets[0].count() + sets[1].count() + sets[2].count() + sets[3].count();
        // Each closing move has a ticket among the targets, and more for its other victims.
        let (plain, closing) = (count(&options.targets), count(&options.closing));
        let mut ticket =
            rng.below((plain + closing * (victims.count() - 1).max(0)) as usize) as i32;
        let mut sets = options.targets;
        if ticket >= plain {
            (sets, ticket) = (options.closing, (ticket - plain) % closing);
        }
        let (mut group, mut set, mut skip, mut passed) = (0, sets[0], ticket, 0);
        for next in 1..4 {
            passed += sets[next - 1].count();
            let beyond = passed <= ticket;
            (group, set, skip) = (
                group + usize::from(beyond),
                select(beyond, sets[next], set),
                select(beyond, ticket - passed, skip),
            );
        }
        let to = nth_bit(set, skip as u32);
        let removes = options.closing[group].has(to) && victims.any();
        let victim = if removes {
            nth_bit(victims, rng.below(victims.count() as usize) as u32)
        } else {
            Move::NOWHERE
        };
        Move::new(Self::origin(&options, group, to), to, victim)
    }

    /// Whether [`list`](Self::list) would give `mv`, which may name any points, with these `victims`.
    #[inline(always)]
    pub fn allows(&self, flying: bool, victims: u32, mv: Move) -> bool {
        let (own, from, to) =
            (self.pieces.of(self.turn.seat()), u32::point(mv.origin()), mv.target());
        let arrives = if self.in_hand(self.turn.seat()) > 0 {
            mv.origin() == Move::NOWHERE
        } else {
            (own & from).any()
                && (self.flies(flying) || Squares::<DIAGONALS>::neighbours(from).has(to))
        };
        let closes = Squares::<DIAGONALS>::completions(own & !from).has(to) && victims.any();
        arrives
            && self.empty().has(to)
            && if closes { victims.has(mv.victim()) } else { !mv.removes() }
    }

    /// Plays any kind of move, and passes the turn.
    #[inline(always)]
    pub fn play(&mut self, mv: Move) {
        let seat = self.turn.seat();
        let (leaves, arrives) = (mv.origin() != Move::NOWHERE, mv.target() != Move::NOWHERE);
        self.pieces.toggle_if(leaves, seat, mv.origin());
        self.pieces.toggle_if(arrives, seat, mv.target());
        self.pieces.toggle_if(mv.removes(), 1 - seat, mv.victim());
        self.hands -= u16::from(arrives && !leaves) << (8 * seat);
        self.turn.pass((arrives && !leaves) || mv.removes());
    }

    /// A key for all but the quiet plies, and for up to 40 bits of `extra` state.
    #[inline(always)]
    pub fn key_with(&self, extra: u64) -> u64 {
        self.pieces.key() ^ self.turn.key_with(extra << 16 | u64::from(self.hands))
    }

    /// Favours moves that block a line of two, or take a piece out of one.
    #[inline(always)]
    pub fn priority(&self, mv: Move) -> i32 {
        let enemies = self.pieces.of(self.turn.other());
        let threats = Squares::<DIAGONALS>::completions(enemies) & self.empty();
        let disarms = mv.removes()
            && threats & !Squares::<DIAGONALS>::completions(enemies & !u32::point(mv.victim()))
                != 0;
        i32::from(threats.has(mv.target())) + i32::from(disarms)
    }
}
