//! The star's geometry.
//!
//! Holes have axial coordinates, with `y` up the rows and the centre at the origin. A jump moves
//! by two, so it keeps the parity of both: the holes form four lattices that no chain leaves.
//! Each lattice fits one word, at eight bits a row, and a hole's number is `64 × lattice + bit`.

pub(crate) type Hole = u8;
/// A set of holes: one word for each lattice.
pub(crate) type Holes = [u64; 4];

pub(crate) const MARBLES: u8 = 10;
/// The region that is none of the points, which are 0 to 5 clockwise from the bottom.
pub(crate) const CENTRE: usize = 6;
/// The difference in bits between the ends of a jump, along each axis.
pub(crate) const JUMP_SHIFTS: [i32; 3] = [1, 8, 7];
/// The three axes, then their opposites.
const DIRECTIONS: [(i32, i32); 6] = [(1, 0), (0, 1), (-1, 1), (-1, 0), (0, -1), (1, -1)];

/// `for` in a constant.
macro_rules! repeat {
    ($index:ident < $count:expr => $body:block) => {
        let mut $index = 0;
        while $index < $count {
            $body
            $index += 1;
        }
    };
}

const fn is_hole(x: i32, y: i32) -> bool {
    let z = -x - y;
    (x >= -4 && y >= -4 && z >= -4) || (x <= 4 && y <= 4 && z <= 4)
}

const fn number(x: i32, y: i32) -> usize {
    (64 * ((x & 1) + 2 * (y & 1)) + 32 + (x >> 1) + 8 * (y >> 1)) as usize
}

/// The coordinates of every hole, in reading order.
pub(crate) const PLACES: [(i32, i32); 121] = {
    let (mut places, mut count) = ([(0, 0); 121], 0);
    repeat!(index < 17 * 17 => {
        let (x, y) = (index % 17 - 8, 8 - index / 17);
        if is_hole(x, y) {
            places[count] = (x, y);
            count += 1;
        }
    });
    places
};

pub(crate) fn holes() -> impl Iterator<Item = Hole> {
    PLACES.into_iter().map(|(x, y)| number(x, y) as Hole)
}

/// How far toward the opposite point a place lies, from -8 to 8, and how far to its side.
const fn forward_and_aside(start: usize, x: i32, y: i32) -> (i32, i32) {
    let z = -x - y;
    let (along, aside) = [(y, x - z), (-z, x - y), (x, y - z)][start % 3];
    (if start < 3 { along } else { -along }, aside.abs())
}

/// Facts about each hole, by its number.
pub(crate) struct Geometry {
    pub(crate) place: [(i8, i8); 256],
    pub(crate) region: [u8; 256],
    /// By start point: the steps to the tip of the opposite one.
    pub(crate) distance: [[u8; 256]; 6],
    /// By start point: the half holes from the middle line.
    pub(crate) aside: [[u8; 256]; 6],
    /// By direction; 0, which is no hole, beyond the edge.
    pub(crate) neighbours: [[Hole; 6]; 256],
    /// The set of just that hole.
    pub(crate) only: [Holes; 256],
    pub(crate) all: Holes,
    pub(crate) regions: [Holes; 7],
    /// By start point: where a move may end.
    pub(crate) allowed: [Holes; 6],
    /// By direction: the holes that have a neighbour there.
    pub(crate) can_step: [Holes; 6],
    /// By axis: the holes from which a jump stays on the board.
    pub(crate) can_jump: [Holes; 3],
}

pub(crate) static GEOMETRY: Geometry = build_geometry();

const fn build_geometry() -> Geometry {
    let mut star = Geometry {
        place: [(0, 0); 256],
        region: [CENTRE as u8; 256],
        distance: [[0; 256]; 6],
        aside: [[0; 256]; 6],
        neighbours: [[0; 6]; 256],
        only: [[0; 4]; 256],
        all: [0; 4],
        regions: [[0; 4]; 7],
        allowed: [[0; 4]; 6],
        can_step: [[0; 4]; 6],
        can_jump: [[0; 4]; 3],
    };
    repeat!(index < PLACES.len() => {
        let (x, y) = PLACES[index];
        let hole = number(x, y);
        let (lattice, bit) = (hole / 64, 1 << (hole % 64));
        assert!(star.all[lattice] & bit == 0 && hole != 0, "every hole has its own number");
        star.all[lattice] |= bit;
        star.only[hole][lattice] = bit;
        star.place[hole] = (x as i8, y as i8);
        repeat!(point < 6 => {
            let (forward, aside) = forward_and_aside(point, x, y);
            (star.distance[point][hole], star.aside[point][hole]) = ((8 - forward) as u8, aside as u8);
            if forward < -4 {
                star.region[hole] = point as u8;
            }
        });
        let region = star.region[hole] as usize;
        star.regions[region][lattice] |= bit;
        repeat!(point < 6 => {
            if region == CENTRE || region % 3 == point % 3 {
                star.allowed[point][lattice] |= bit;
            }
        });
        repeat!(direction < 6 => {
            let (dx, dy) = DIRECTIONS[direction];
            if is_hole(x + dx, y + dy) {
                star.neighbours[hole][direction] = number(x + dx, y + dy) as Hole;
                star.can_step[direction][lattice] |= bit;
                if direction < 3 && is_hole(x + 2 * dx, y + 2 * dy) {
                    star.can_jump[direction][lattice] |= bit;
                }
            }
        });
    });
    star
}

/// By lattice: the lattice of the neighbours in `direction`, and how many bits higher they lie.
pub(crate) const fn neighbour_bits(direction: usize) -> ([usize; 4], [u64; 4]) {
    let (dx, dy) = DIRECTIONS[direction];
    let (mut lattices, mut turns) = ([0; 4], [0; 4]);
    repeat!(lattice < 4 => {
        let (x, y) = (lattice as i32 & 1, lattice as i32 >> 1);
        let (neighbour, own) = (number(x + dx, y + dy), number(x, y));
        (lattices[lattice], turns[lattice]) = (neighbour / 64, neighbour.wrapping_sub(own) as u64 % 64);
    });
    (lattices, turns)
}

#[inline(always)]
pub(crate) fn lattice_of(hole: Hole) -> usize {
    usize::from(hole / 64)
}

#[inline(always)]
pub(crate) fn bit_of(hole: Hole) -> u64 {
    1 << (hole % 64)
}

#[inline(always)]
pub(crate) fn contains(set: &Holes, hole: Hole) -> bool {
    set[lattice_of(hole)] & bit_of(hole) != 0
}

/// The lowest hole of a lattice's nonzero word.
#[inline(always)]
pub(crate) fn first_hole(lattice: usize, word: u64) -> Hole {
    (64 * lattice as u32 + word.trailing_zeros()) as Hole
}

#[inline(always)]
pub(crate) fn holes_of_lattice(lattice: usize, mut word: u64) -> impl Iterator<Item = Hole> {
    (0..word.count_ones()).map(move |_| {
        let hole = first_hole(lattice, word);
        word &= word - 1;
        hole
    })
}

#[inline(always)]
pub(crate) fn holes_of(set: Holes) -> impl Iterator<Item = Hole> {
    (0..4).flat_map(move |lattice| holes_of_lattice(lattice, set[lattice]))
}

#[inline(always)]
pub(crate) fn opposite(point: usize) -> usize {
    if point < 3 { point + 3 } else { point - 3 }
}

/// Where a hole lies once the board is turned so that `start` is at the bottom.
pub(crate) fn upright(start: usize, hole: Hole) -> (i32, i32) {
    let (x, y) = GEOMETRY.place[usize::from(hole)];
    (0..start).fold((x.into(), y.into()), |(x, y): (i32, i32), _| (-y, x + y))
}

/// The steps between two holes of an empty board.
pub(crate) fn steps_between(a: Hole, b: Hole) -> i32 {
    let ((ax, ay), (bx, by)) = (GEOMETRY.place[usize::from(a)], GEOMETRY.place[usize::from(b)]);
    let (dx, dy) = (i32::from(ax - bx), i32::from(ay - by));
    dx.abs().max(dy.abs()).max((dx + dy).abs())
}
