//! The two circuits along which pieces capture.
//!
//! A circuit is 24 places: four lines of six, with a loop after each. A track is a word with a
//! bit for each place, the first circuit in its low half. A crossing has two places.

use bestreply_games_common::each_direction;

const PLACES: u32 = 24;
const LINE: u32 = 6;

/// The point at each place of a track.
const POINTS: [u8; 64] = {
    let (mut points, mut index) = ([0; 64], 0);
    while index < 48 {
        let (circuit, line, along) = (index / 24, index % 24 / 6, index % 6);
        let (near, far) = (circuit + 1, 4 - circuit);
        let (file, rank) = [(along, near), (far, along), (5 - along, far), (near, 5 - along)][line];
        points[32 * circuit + index % 24] = (7 * rank + file) as u8;
        index += 1;
    }
    points
};

/// The places of each point.
pub(crate) static TRACKS: [u64; 64] = {
    let (mut tracks, mut index) = ([0; 64], 0);
    while index < 48 {
        let place = index / 24 * 32 + index % 24;
        tracks[POINTS[place] as usize] |= 1 << place;
        index += 1;
    }
    tracks
};

/// Shows `visit` the two points of each run that rounds a loop and meets a piece, whoever owns
/// the two. Only the piece nearest to a loop can go round it, so there are sixteen to try.
/// A run that does not exist has a point 0 in it, which is on no circuit.
#[inline(always)]
pub(crate) fn for_each_run(occupied: u64, mut visit: impl FnMut(u8, u8)) {
    each_direction!(index < 8 => {
        let (base, first) = (32 * (index as u32 / 4), LINE * (index as u32 % 4));
        let line = occupied >> (base + first) & 0b11_1111;
        let point = |place: u32| POINTS[(base + place % PLACES) as usize];
        // The circuit without the runner, from the place after `start`.
        let ahead_of = |runner: u8, start: u32| {
            let others = (occupied & !TRACKS[usize::from(runner % 64)]) >> base & 0xff_ffff;
            (others | others << PLACES) >> start & 0xff_ffff
        };
        let exists = |others: u64| u8::from((line != 0) & (others != 0));

        let (runner, start) = (point(first + (line | 1).ilog2()), (first + LINE) % PLACES);
        let others = ahead_of(runner, start);
        visit(runner, point(start + others.trailing_zeros()) * exists(others));

        let runner = point(first + line.trailing_zeros());
        let others = ahead_of(runner, first);
        visit(runner, point(first + (others | 1).ilog2()) * exists(others));
    });
}
