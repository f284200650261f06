//! The evaluation, with the gains that let a search update it and skip its last layer.

use std::fmt;
use std::hint::select_unpredictable;

use bestreply_gametree::{Evaluator, Game, Seat, Tuning, with_cpu_features};

use crate::board::{
    CENTRE, GEOMETRY, Hole, Holes, MARBLES, bit_of, contains, first_hole, holes_of, lattice_of,
    opposite,
};
use crate::features::{self, LAST_HOLE, NAMES, RUNGS};
use crate::lanes::{Job, Lanes, dispatch};
use crate::{ChineseCheckers, Move};

/// Grades into which the costs of holes are divided, to pass over poor landings a set at a time.
const GRADES: usize = 64;

/// A weighted sum of each marble's distance, its place across the board, and its ladders.
#[derive(Clone)]
pub struct Evaluation {
    /// By start point.
    routes: Box<[Route; 6]>,
    rung: i32,
    last_hole: i32,
}

/// The tables for a seat that starts in one point.
#[derive(Clone)]
struct Route {
    cost: [i32; 256],
    /// The holes of its own lattice with which a hole makes a rung.
    rung_partners: [u64; 256],
    /// By lattice and grade: every hole that, with the most rungs it could make, costs less than
    /// the top of that grade.
    cheaper: [[u64; GRADES]; 4],
    least_cost: i32,
    grade_shift: u32,
    /// By direction: the most that a step can save.
    step_limit: [i32; 6],
}

impl Evaluation {
    /// The evaluation of the first four levels.
    pub fn classic() -> Self {
        let mut weights = [0; NAMES.len()];
        for (distance, weight) in (1..=16).zip(&mut weights) {
            *weight = 16 * distance + distance * distance / 4;
        }
        weights[16..].copy_from_slice(&[2, 4, 8, 14, 2, 0, -2, -8]);
        Self::from_weights(&weights)
    }

    pub(crate) fn from_weights(weights: &[i32]) -> Self {
        let weight = |feature: usize| weights.get(feature).copied().unwrap_or(0);
        let routes = Box::new(std::array::from_fn(|start| Route::new(start, &weight)));
        Self { routes, rung: weight(RUNGS), last_hole: weight(LAST_HOLE) }
    }

    #[inline(always)]
    pub(crate) fn cost(&self, game: &ChineseCheckers, seat: Seat) -> i32 {
        let start = game.start(seat);
        let holes = game.holes_of_seat(seat).map(|hole| self.routes[start].cost[usize::from(hole)]);
        holes.into_iter().sum::<i32>()
            + self.rung * features::rungs(start, &game.marbles[seat])
            + self.last_hole * features::nearness_to_last_hole(game, seat)
    }

    /// What a marble in `hole` costs, given the seat's other marbles on that lattice.
    #[inline(always)]
    fn cost_among(&self, route: &Route, hole: Hole, others: u64) -> i32 {
        let rungs = (route.rung_partners[usize::from(hole)] & others).count_ones() as i32;
        route.cost[usize::from(hole)] + self.rung * rungs
    }

    /// How much a move lowers the mover's cost.
    #[inline(always)]
    pub(crate) fn saving(&self, game: &ChineseCheckers, Move { from, to }: Move) -> i32 {
        let (route, own) = (&self.routes[game.own_start()], &game.marbles[game.to_move()]);
        let left_behind = if lattice_of(from) == lattice_of(to) { bit_of(from) } else { 0 };
        self.cost_among(route, from, own[lattice_of(from)])
            - self.cost_among(route, to, own[lattice_of(to)] ^ left_behind)
    }

    /// The move of a marble in `movable` that saves most, and what it saves.
    #[inline(always)]
    fn best_move<L: Lanes>(&self, game: &ChineseCheckers, movable: &Holes) -> Option<(Move, i32)> {
        const NONE: i32 = i32::MIN / 2;
        let (route, own) = (&self.routes[game.own_start()], &game.marbles[game.to_move()]);
        let (mut best, mut best_move) = (NONE, Move::PASS);
        game.for_each_jumper::<L>(
            movable,
            #[inline(always)]
            |from, lattice, landings| {
                let others = own[lattice] ^ bit_of(from);
                let before = self.cost_among(route, from, others);
                let mut promising = landings & route.cheaper[lattice][route.grade(before - best)];
                while promising != 0 {
                    let to = first_hole(lattice, promising);
                    let saving = before - self.cost_among(route, to, others);
                    best_move = select_unpredictable(saving > best, Move { from, to }, best_move);
                    best = best.max(saving);
                    promising &= promising - 1;
                }
            },
        );
        if route.step_limit.iter().any(|&limit| limit > best) {
            for (direction, steppers) in game.steppers::<L>().into_iter().enumerate() {
                if route.step_limit[direction] > best {
                    for from in holes_of(steppers.and(L::load(movable)).store()) {
                        let to = GEOMETRY.neighbours[usize::from(from)][direction];
                        let saving = self.saving(game, Move { from, to });
                        best_move =
                            select_unpredictable(saving > best, Move { from, to }, best_move);
                        best = best.max(saving);
                    }
                }
            }
        }
        (best != NONE).then_some((best_move, best))
    }
}

struct BestSaving<'a>(&'a Evaluation, &'a ChineseCheckers);

impl Job for BestSaving<'_> {
    type Output = i32;

    #[inline(always)]
    fn run<L: Lanes>(self) -> i32 {
        self.0.best_move::<L>(self.1, self.1.own_marbles()).map_or(0, |(_, saving)| saving)
    }
}

struct BestMove<'a>(&'a Evaluation, &'a ChineseCheckers, Holes);

impl Job for BestMove<'_> {
    type Output = Option<(Move, i32)>;

    #[inline(always)]
    fn run<L: Lanes>(self) -> Self::Output {
        self.0.best_move::<L>(self.1, &self.2)
    }
}

impl Route {
    fn new(start: usize, weight: &impl Fn(usize) -> i32) -> Self {
        let holes = || holes_of(GEOMETRY.allowed[start]);
        let neighbour =
            |hole: Hole, direction: usize| GEOMETRY.neighbours[usize::from(hole)][direction];
        let inside = |hole: Hole| contains(&GEOMETRY.regions[CENTRE], hole);
        let (mut cost, mut rung_partners) = ([0; 256], [0u64; 256]);
        for hole in holes() {
            cost[usize::from(hole)] = features::of_hole(start, hole).map(weight).sum();
            for direction in
                features::forward_axes(start).into_iter().flat_map(|axis| [axis, axis + 3])
            {
                let partner = neighbour(neighbour(hole, direction), direction);
                if inside(hole) && inside(partner) {
                    rung_partners[usize::from(hole)] |= bit_of(partner);
                }
            }
        }
        let all_rungs =
            |hole: Hole| weight(RUNGS) * rung_partners[usize::from(hole)].count_ones() as i32;
        let least = |hole: Hole| cost[usize::from(hole)] + all_rungs(hole).min(0);
        let most = |hole: Hole| cost[usize::from(hole)] + all_rungs(hole).max(0);
        let least_cost = holes().map(least).min().unwrap_or(0);
        let spread = holes().map(least).max().unwrap_or(0) - least_cost;
        let grade_shift = (spread as u32 / GRADES as u32).checked_ilog2().map_or(0, |log| log + 1);
        let step_limit = std::array::from_fn(|direction| {
            let steps = holes().map(|from| (from, neighbour(from, direction)));
            let steps = steps.filter(|&(_, to)| contains(&GEOMETRY.allowed[start], to));
            steps.map(|(from, to)| most(from) - least(to)).max().unwrap_or(0)
        });
        let cheaper = [[0; GRADES]; 4];
        let mut route = Self { cost, rung_partners, cheaper, least_cost, grade_shift, step_limit };
        for hole in holes() {
            let grade = route.grade(least(hole));
            route.cheaper[lattice_of(hole)][grade..]
                .iter_mut()
                .for_each(|set| *set |= bit_of(hole));
        }
        route
    }

    #[inline(always)]
    fn grade(&self, cost: i32) -> usize {
        ((cost - self.least_cost) >> self.grade_shift).clamp(0, GRADES as i32 - 1) as usize
    }
}

/// Whether each target that the mover can stop in has at least `holes` empty, and the round limit
/// is over a round away. With 2, no move ends the game.
#[inline(always)]
pub(crate) fn has_room(game: &ChineseCheckers, holes: u8) -> bool {
    let (start, most) = (game.own_start(), MARBLES - holes);
    game.filled[opposite(start)] <= most
        && (game.filled[start] <= most || game.arrived[start] == 0)
        && game.plies + u16::from(game.seats) < game.last_ply()
}

/// The mover's marbles, less the quarter that `noise` holds back. A seat that may win keeps all.
#[inline(always)]
pub(crate) fn movable(game: &ChineseCheckers, noise: u64) -> Holes {
    let held = if has_room(game, 2) { noise & noise.rotate_left(29) } else { 0 };
    game.own_marbles().without([0, 13, 26, 39].map(|turn| held.rotate_left(turn)))
}

/// Whether a move changes nothing but its own marble's cost: it cannot leave one hole in a target.
#[inline(always)]
fn is_plain(game: &ChineseCheckers) -> bool {
    has_room(game, 3)
}

/// Turns what the mover saves into the gain of `seat`.
#[inline(always)]
fn gain_for(game: &ChineseCheckers, seat: Seat, saving: i32) -> i32 {
    if seat == game.to_move() { saving * (game.seats() as i32 - 1) } else { -saving }
}

impl Evaluator<ChineseCheckers> for Evaluation {
    fn score(&self, game: &ChineseCheckers, seat: Seat) -> i32 {
        with_cpu_features(
            #[inline(always)]
            || {
                let mut score = 0;
                for owner in 0..game.seats() {
                    let sign = if owner == seat { 1 - game.seats() as i32 } else { 1 };
                    score += sign * self.cost(game, owner);
                }
                score
            },
        )
    }

    #[inline(always)]
    fn gain(&self, game: &ChineseCheckers, mv: Move, seat: Seat) -> Option<i32> {
        is_plain(game).then(|| gain_for(game, seat, self.saving(game, mv)))
    }

    #[inline]
    fn best_gain(&self, game: &ChineseCheckers, seat: Seat) -> Option<i32> {
        is_plain(game).then(|| gain_for(game, seat, dispatch(BestSaving(self, game))))
    }

    #[inline]
    fn likely_move(&self, game: &ChineseCheckers, _: Seat, noise: u64) -> Option<(Move, i32)> {
        dispatch(BestMove(self, game, movable(game, noise)))
    }

    fn tuning(&self, game: &ChineseCheckers) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.window = 8 * (game.seats() as i32 - 1);
        if game.seats() > 2 {
            // Moves that build a ladder gain little at once, so none of the searcher's is left out.
            // Nor do the replies that block one, which only their history brings forward.
            tuning.breadth = Some([u16::MAX, 20]);
            tuning.history_worth = 2000;
            tuning.full_width_plies = 2;
        }
        tuning
    }
}

impl fmt::Debug for Evaluation {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Evaluation").finish_non_exhaustive()
    }
}
