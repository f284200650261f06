//! The position, playing a move, and the end of the game.

use bestreply_gametree::{
    Dial, Game, Inputs, Level, MoveId, Outcome, ParseError, Plan, Seat, SkipTurn,
};

use crate::board::{CORNERS, EDGE, around, enclosed, turning_squares};

pub(crate) const MOST_SEATS: usize = 4;
/// The middle squares clockwise from `d5`.
const MIDDLE: [u64; MOST_SEATS] = [1 << 35, 1 << 36, 1 << 28, 1 << 27];

/// A position of Rolit.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct Rolit {
    pub(crate) balls: [u64; MOST_SEATS],
    /// The seats' balls, and those that are nobody's.
    pub(crate) occupied: u64,
    pub(crate) seats: u8,
    pub(crate) turn: u8,
}

/// A move: the square on which the new ball goes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Square(pub(crate) u8);

impl Rolit {
    /// The opening position.
    ///
    /// # Errors
    /// Unless there are 2 to 4 players.
    pub fn new(players: usize) -> Result<Self, ParseError> {
        let balls = match players {
            2 => [MIDDLE[0], MIDDLE[2], 0, 0],
            3 => [MIDDLE[0], MIDDLE[1], MIDDLE[2], 0],
            4 => MIDDLE,
            _ => return Err(ParseError::new(format!("Rolit has 2 to 4 players, not {players}"))),
        };
        Ok(Self { balls, occupied: MIDDLE.iter().sum(), seats: players as u8, turn: 0 })
    }

    /// How many balls `seat` has.
    #[inline(always)]
    pub fn count(&self, seat: Seat) -> u32 {
        self.balls.get(seat).map_or(0, |balls| balls.count_ones())
    }

    /// Where the seat to move may put its ball.
    #[inline(always)]
    pub(crate) fn playable(&self) -> u64 {
        match turning_squares(self.balls[self.to_move()], self.occupied) {
            0 => around(self.occupied) & !self.occupied,
            turning => turning,
        }
    }

    fn final_outcome(&self) -> Outcome {
        let most = (0..self.seats()).map(|seat| self.count(seat)).max();
        let mut leaders = (0..self.seats()).filter(|&seat| Some(self.count(seat)) == most);
        match (leaders.next(), leaders.next()) {
            (Some(seat), None) => Outcome::win(seat),
            _ => Outcome::DRAW,
        }
    }
}

impl Game for Rolit {
    type Move = Square;

    #[inline(always)]
    fn seats(&self) -> usize {
        self.seats.into()
    }

    #[inline(always)]
    fn to_move(&self) -> Seat {
        usize::from(self.turn) % MOST_SEATS
    }

    #[inline(always)]
    fn moves(&self, moves: &mut Vec<Square>) {
        let mut squares = self.playable();
        while squares != 0 {
            moves.push(Square(squares.trailing_zeros() as u8));
            squares &= squares - 1;
        }
    }

    #[inline(always)]
    fn play(&mut self, Square(square): Square) {
        let (mover, ball) = (self.to_move(), 1 << square);
        let gained = ball | enclosed(ball, self.balls[mover], self.occupied);
        self.balls = self.balls.map(|balls| balls & !gained);
        self.balls[mover] |= gained;
        self.occupied |= ball;
        self.skip_turn();
    }

    #[inline(always)]
    fn outcome(&self) -> Option<Outcome> {
        (self.occupied == u64::MAX).then(|| self.final_outcome())
    }

    #[inline(always)]
    fn move_id(Square(square): Square) -> MoveId {
        square.into()
    }

    /// Corners come first, and last the squares that open one.
    #[inline(always)]
    fn priority(&self, Square(square): Square) -> i32 {
        let is_in = |squares: u64| i32::from(squares >> square & 1 != 0);
        4 * is_in(CORNERS) + is_in(EDGE) - 2 * is_in(around(CORNERS & !self.occupied))
    }

    #[inline(always)]
    fn inputs(&self, inputs: &mut impl Inputs) {
        crate::inputs::write(self, inputs);
    }

    fn symmetry(&self, index: usize) -> Option<Self> {
        crate::inputs::symmetry(self, index)
    }

    fn plan(&self, level: Level) -> Plan<Self> {
        Plan::standard(level, [1, 3, 5])
    }

    fn dial(&self) -> Dial {
        Dial::new([8, 16, 21, 28, 33, 39, 48, 59, 71])
    }
}

impl SkipTurn for Rolit {
    const UNDO_SKIP: Option<fn(&mut Self, Seat)> = Some(|game, seat| game.turn = seat as u8);

    #[inline(always)]
    fn skip_turn(&mut self) {
        self.turn = if self.turn + 1 == self.seats { 0 } else { self.turn + 1 };
    }
}
