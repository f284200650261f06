//! A board's lines, compiled into shifts that move every piece at once.

const MAX_SHIFTS: usize = 16;

/// The points from which a step, or a jump, changes the bit number by one amount.
#[derive(Clone, Copy, Debug)]
pub(crate) struct Shift {
    /// The rotation to the neighbouring point.
    pub(crate) near: u32,
    /// The rotation to the point beyond it.
    pub(crate) far: u32,
    pub(crate) steps: u32,
    pub(crate) jumps: u32,
}

/// Up to 32 points, and the straight lines through them.
#[derive(Clone, Copy, Debug)]
pub struct Board {
    pub(crate) points: u32,
    shifts: [Shift; MAX_SHIFTS],
    shift_count: usize,
    neighbours: [u32; 32],
    pub(crate) most_neighbours: i32,
    /// By a jump's two ends: the point leapt, or 32.
    pub(crate) leapt: [[u8; 32]; 32],
}

pub(crate) const NO_POINT: u8 = 32;

impl Board {
    /// The board whose lines run through these bits, in order.
    ///
    /// # Panics
    /// If the lines need more than 16 different shifts. In a constant, that is a compile error.
    pub const fn new(lines: &[&[u8]]) -> Self {
        let unused = Shift { near: 0, far: 0, steps: 0, jumps: 0 };
        let mut board = Self {
            points: 0,
            shifts: [unused; MAX_SHIFTS],
            shift_count: 0,
            neighbours: [0; 32],
            most_neighbours: 0,
            leapt: [[NO_POINT; 32]; 32],
        };
        let mut line = 0;
        while line < lines.len() {
            let (points, mut at) = (lines[line], 1);
            while at < points.len() {
                let beyond = if at + 1 < points.len() { points[at + 1] } else { NO_POINT };
                board.join(points[at - 1], points[at], beyond);
                board.join(
                    points[at],
                    points[at - 1],
                    if at >= 2 { points[at - 2] } else { NO_POINT },
                );
                at += 1;
            }
            line += 1;
        }
        board
    }

    const fn join(&mut self, from: u8, to: u8, beyond: u8) {
        let (near, far) =
            (to.wrapping_sub(from) as u32 % 32, beyond.wrapping_sub(from) as u32 % 32);
        let mut index = 0;
        while index < self.shift_count {
            let shift = self.shifts[index];
            if shift.near == near && (beyond == NO_POINT || shift.jumps == 0 || shift.far == far) {
                break;
            }
            index += 1;
        }
        if index == self.shift_count {
            self.shift_count += 1;
        }
        self.points |= 1 << from;
        self.neighbours[from as usize] |= 1 << to;
        let count = self.neighbours[from as usize].count_ones() as i32;
        if count > self.most_neighbours {
            self.most_neighbours = count;
        }
        self.shifts[index].near = near;
        self.shifts[index].steps |= 1 << from;
        if beyond != NO_POINT {
            self.shifts[index].far = far;
            self.shifts[index].jumps |= 1 << from;
            self.leapt[from as usize][beyond as usize] = to;
        }
    }

    /// Whether a line joins two points directly.
    #[inline(always)]
    pub fn joins(&self, a: u8, b: u8) -> bool {
        self.neighbours[usize::from(a % 32)] >> (b % 32) & 1 != 0
    }

    /// Written out, so that on a constant board every shift and mask is a constant too.
    #[inline(always)]
    pub(crate) fn for_each_shift(&self, mut visit: impl FnMut(Shift)) {
        bestreply_games_common::each_direction!(
            index in [0, 1, 2, 3, 4, 5, 6, 7, 8, 9, 10, 11, 12, 13, 14, 15] => if index < self.shift_count {
                visit(self.shifts[index]);
            }
        );
    }
}

impl Shift {
    /// The `pieces` that can step this way.
    #[inline(always)]
    pub(crate) fn steppers(self, pieces: u32, empty: u32) -> u32 {
        pieces & self.steps & empty.rotate_right(self.near)
    }

    /// The `tigers` that can jump this way.
    #[inline(always)]
    pub(crate) fn jumpers(self, tigers: u32, goats: u32, empty: u32) -> u32 {
        tigers & self.jumps & goats.rotate_right(self.near) & empty.rotate_right(self.far)
    }
}
