//! Random game graphs with transpositions, cycles, extra turns, partners and payoffs.

use std::hash::{Hash, Hasher};
use std::sync::Arc;

use bestreply::prelude::*;
use bestreply::{MoveId, Outlook, Rng, Tuning, mix};

#[derive(Clone, Copy, Debug)]
pub struct Shape {
    pub seed: u64,
    pub seats: usize,
    pub partners: bool,
    /// Whether edges may lead back, so that a game can go on for ever.
    pub cycles: bool,
}

#[derive(Debug)]
struct Graph {
    shape: Shape,
    vertices: Vec<Vertex>,
    payoffs: bool,
}

#[derive(Debug)]
struct Vertex {
    outcome: Option<Outcome>,
    /// By seat: the next vertex, and how many seats on the turn goes.
    edges: Vec<Vec<(usize, usize)>>,
    values: Vec<i32>,
}

/// A token on a graph. A position recurring `REPEATS` times ends the game, unless that is 0.
#[derive(Clone, Debug)]
pub struct Walk<const REPEATS: u32> {
    graph: Arc<Graph>,
    vertex: usize,
    turn: Seat,
}

impl<const REPEATS: u32> Walk<REPEATS> {
    pub fn new(shape: Shape) -> Self {
        let mut rng = Rng::new(shape.seed);
        let size = 4 + rng.below(if shape.cycles { 10 } else { 24 });
        let (payoffs, spread) = (rng.below(4) == 0, [2, 9, 200][rng.below(3)]);
        let team = |seat: Seat| if shape.partners { seat % 2 } else { seat };
        let zero_sum = |rng: &mut Rng| -> Vec<i32> {
            let raw: Vec<i32> = (0..shape.seats).map(|_| rng.below(spread) as i32).collect();
            let best_rival = |seat| {
                (0..shape.seats).filter(|&s| team(s) != team(seat)).map(|s| raw[team(s)]).max()
            };
            (0..shape.seats).map(|seat| raw[team(seat)] - best_rival(seat).unwrap()).collect()
        };
        let vertex = |index: usize| {
            let ends = index + 1 == size || (index > 0 && rng.below(7) == 0);
            let outcome = ends.then(|| match rng.below(4) {
                0 | 1 if payoffs => {
                    Outcome::payoffs(zero_sum(&mut rng).into_iter().map(|v| v as i16))
                }
                0 => Outcome::DRAW,
                _ => Outcome::win(rng.below(shape.seats)),
            });
            let edge = |rng: &mut Rng| {
                let ahead = index + 1 + rng.below((size - index - 1).min(5));
                (
                    if shape.cycles { rng.below(size) } else { ahead },
                    [0, 1, 1, 1, 1, 2][rng.below(6)],
                )
            };
            let edges =
                (0..shape.seats).map(|_| (0..=rng.below(4)).map(|_| edge(&mut rng)).collect());
            Vertex { outcome, edges: edges.collect(), values: zero_sum(&mut rng) }
        };
        let vertices = (0..size).map(vertex).collect();
        Self { graph: Arc::new(Graph { shape, vertices, payoffs }), vertex: 0, turn: 0 }
    }

    pub fn after(&self, mv: u8) -> Self {
        let mut next = self.clone();
        next.play(mv);
        next
    }

    pub fn legal(&self) -> std::ops::Range<u8> {
        0..self.here().edges[self.turn].len() as u8
    }

    fn here(&self) -> &Vertex {
        &self.graph.vertices[self.vertex]
    }

    fn wins(&self, mv: u8) -> bool {
        self.after(mv).outcome() == Some(Outcome::win(self.turn))
    }

    fn hands_over_a_win(&self, mv: u8) -> bool {
        let next = self.after(mv);
        next.outcome().is_none() && next.turn != self.turn && next.legal().any(|mv| next.wins(mv))
    }

    /// Hooks answer only now and then, so that both their paths are taken.
    fn obliges(&self, salt: u64) -> bool {
        !mix(self.key() ^ salt).is_multiple_of(4)
    }
}

impl<const REPEATS: u32> Hash for Walk<REPEATS> {
    fn hash<H: Hasher>(&self, state: &mut H) {
        (self.vertex, self.turn).hash(state);
    }
}

impl<const REPEATS: u32> Game for Walk<REPEATS> {
    type Move = u8;
    const HAS_CAPTURES: bool = true;
    const HAS_THREATS: bool = true;
    const REPETITION: Option<Repetition> =
        if REPEATS == 0 { None } else { Some(Repetition::at_occurrence(REPEATS)) };

    fn seats(&self) -> usize {
        self.graph.shape.seats
    }
    fn team(&self, seat: Seat) -> usize {
        if self.graph.shape.partners { seat % 2 } else { seat }
    }
    fn to_move(&self) -> Seat {
        self.turn
    }
    fn moves(&self, moves: &mut Vec<u8>) {
        moves.extend(self.legal());
    }
    fn play(&mut self, mv: u8) {
        let (vertex, seats_on) = self.here().edges[self.turn][usize::from(mv)];
        (self.vertex, self.turn) = (vertex, (self.turn + seats_on) % self.seats());
    }
    fn outcome(&self) -> Option<Outcome> {
        self.here().outcome
    }
    fn repetition_outcome(&self) -> Outcome {
        if self.vertex.is_multiple_of(3) { Outcome::win(self.turn) } else { Outcome::DRAW }
    }
    /// Ids collide on purpose.
    fn move_id(mv: u8) -> MoveId {
        (mv % 3).into()
    }
    fn legal_move(&self, id: MoveId) -> Option<u8> {
        self.legal().rfind(|&mv| Self::move_id(mv) == id).filter(|_| self.obliges(1))
    }
    fn priority(&self, mv: u8) -> i32 {
        (mix(self.key() ^ u64::from(mv)) % 3) as i32
    }
    fn is_capture(&self, mv: u8) -> bool {
        let next = self.after(mv).vertex;
        next > self.vertex && next.is_multiple_of(4)
    }
    fn is_threatened(&self) -> bool {
        !self.obliges(20) && self.obliges(21)
    }
    fn null_move(&self) -> Option<Self> {
        let mut passed = self.clone();
        passed.skip_turn();
        self.obliges(22).then_some(passed)
    }
    fn outlook(&self) -> Outlook {
        if self.graph.payoffs || !self.obliges(2) {
            Outlook::UNKNOWN
        } else if self.legal().any(|mv| self.wins(mv)) {
            Outlook::WinsIn(1)
        } else if self.legal().all(|mv| self.hands_over_a_win(mv)) {
            Outlook::LosesIn(2)
        } else {
            Outlook::Open { earliest_win: Some(2), earliest_loss: Some(1) }
        }
    }
    fn viable_moves(&self, moves: &mut Vec<u8>) {
        let survives = |mv| !self.hands_over_a_win(mv);
        let loses_now = |mv| self.after(mv).outcome() == Some(Outcome::win(1 - self.turn));
        let may_trim = self.legal().any(|mv| survives(mv) && !loses_now(mv));
        moves.extend(self.legal().filter(|&mv| !may_trim || survives(mv)));
    }
}

impl<const REPEATS: u32> SkipTurn for Walk<REPEATS> {
    /// One rule on repetition skips in place, and the others on copies.
    const UNDO_SKIP: Option<fn(&mut Self, Seat)> =
        if REPEATS == 2 { Some(|game, seat| game.turn = seat) } else { None };

    fn skip_turn(&mut self) {
        self.turn = (self.turn + 1) % self.seats();
    }
}

/// Reads the values written on the graph, through every hook.
#[derive(Clone, Copy)]
pub struct Values;

impl<const REPEATS: u32> Evaluator<Walk<REPEATS>> for Values {
    fn score(&self, game: &Walk<REPEATS>, seat: Seat) -> i32 {
        game.here().values[seat]
    }
    fn gain(&self, game: &Walk<REPEATS>, mv: u8, seat: Seat) -> Option<i32> {
        let next = game.after(mv);
        (next.outcome().is_none() && game.obliges(3 + u64::from(mv)))
            .then(|| self.score(&next, seat) - self.score(game, seat))
    }
    fn best_gain(&self, game: &Walk<REPEATS>, seat: Seat) -> Option<i32> {
        let gains: Vec<i32> =
            game.legal().map(|mv| self.gain(game, mv, seat)).collect::<Option<_>>()?;
        let allied = game.team(game.turn) == game.team(seat);
        if allied { gains.into_iter().max() } else { gains.into_iter().min() }
    }
    /// Tight in some positions, loose in others.
    fn gain_limit(&self, game: &Walk<REPEATS>, seat: Seat) -> Option<i32> {
        let toward_mover = if game.team(game.turn) == game.team(seat) { 1 } else { -1 };
        let gain = |next: Walk<REPEATS>| {
            next.outcome().is_none().then(|| self.score(&next, seat) - self.score(game, seat))
        };
        let quiet = game.legal().filter(|&mv| !game.is_capture(mv));
        let gains: Vec<i32> = quiet.map(|mv| gain(game.after(mv))).collect::<Option<_>>()?;
        Some(
            gains.iter().map(|gain| gain * toward_mover).max().unwrap_or(0)
                + (game.key() % 3) as i32,
        )
    }
    fn tuning(&self, game: &Walk<REPEATS>) -> Tuning {
        let mut tuning = Tuning::default();
        (tuning.window, tuning.breadth, tuning.futility) = (2, Some([2, 2]), Some(5));
        tuning.max_pair_sum = Some(0);
        tuning.forecast = game.graph.shape.seed.is_multiple_of(3).then_some(5);
        tuning
    }
}
