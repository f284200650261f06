//! The replay buffer: recent positions, each with the value that the network should give it.

use std::collections::VecDeque;

use bestreply::{Game, Rng, mix};
use bestreply_gametree::engine::symmetries;
use bestreply_network::parts::{Layout, outputs};

use crate::played::PlayedGame;
use crate::trainer::Batch;
use crate::value::Values;

/// How much of a position's target comes from what followed it.
const LAMBDA: f32 = 0.8;
/// What a ply's delay leaves of an advantage, so that a quick win is worth more.
const DISCOUNT: f32 = 0.997;

/// Whether a position, by its key, is among the one in 64 to which no network is ever fitted.
/// A test that opens from these is a fair one.
///
/// ```
/// use bestreply_learn::is_held_out;
///
/// let held_out = (0..6400).filter(|&key| is_held_out(key)).count();
/// assert!((70..130).contains(&held_out));
/// ```
pub fn is_held_out(key: u64) -> bool {
    mix(key).is_multiple_of(64)
}

/// With dice, the share that a position's own score has in its target begins at this, and gains
/// the rest over so many games. Such games are long, and a new network must hear of their ends.
const FIRST_TRUST: f32 = 0.005;
const GAMES_TO_FULL_TRUST: f32 = 100_000.0;

/// What stands behind the scores of a game.
#[derive(Clone, Copy)]
pub(crate) struct Footing {
    /// The output that stands for one unit of the teacher's score.
    pub(crate) teacher_unit: f32,
    /// The games before it, in a run that began with no evaluation.
    pub(crate) games_from_nothing: Option<u64>,
}

pub(crate) struct Replay<G> {
    positions: VecDeque<G>,
    /// For each position, one for each output.
    targets: VecDeque<f32>,
    /// How many positions each game gave.
    lengths: VecDeque<usize>,
    /// The most that a position was seen to list.
    pub(crate) symmetries: usize,
}

impl<G: Game> Replay<G> {
    pub(crate) fn new() -> Self {
        let (positions, targets, lengths) = Default::default();
        Self { positions, targets, lengths, symmetries: 0 }
    }

    /// Adds a game's positions, or answers `None` if it cannot be played from `start`.
    pub(crate) fn add(
        &mut self,
        start: &G,
        played: &PlayedGame,
        values: Values,
        footing: Footing,
    ) -> Option<()> {
        let (mut game, mut moves, mut line) = (start.clone(), Vec::new(), Vec::new());
        for &choice in played.opening.iter().chain(played.plies.iter().map(|ply| &ply.choice)) {
            moves.clear();
            game.outcome().is_none().then(|| game.moves(&mut moves))?;
            line.push(game.clone());
            game.play(*moves.get(choice as usize)?);
        }
        let line = line.split_off(played.opening.len());
        let (seats, outputs) = (start.seats(), outputs(start.seats()));
        let is_whole =
            played.scores.len() == line.len() * outputs && [0, seats].contains(&played.end.len());
        (is_whole && game.key() == played.key).then_some(())?;

        if let Some(middle) = line.get(line.len() / 2) {
            self.symmetries = self.symmetries.max(symmetries(middle).count());
        }
        let targets = targets::<G>(played, seats, values, footing);
        let before = self.positions.len();
        for ((game, ply), targets) in
            line.into_iter().zip(&played.plies).zip(targets.chunks(outputs))
        {
            if !ply.tactical {
                self.positions.push_back(game);
                self.targets.extend(targets);
            }
        }
        self.lengths.push_back(self.positions.len() - before);
        Some(())
    }

    pub(crate) fn drop_oldest_game(&mut self) {
        let count = self.lengths.pop_front().unwrap_or(0);
        self.targets.drain(..count * self.targets.len() / self.positions.len().max(1));
        self.positions.drain(..count);
    }

    /// Fills `batch` with up to `count` positions, each under a random symmetry.
    pub(crate) fn draw(&self, layout: &Layout, count: usize, rng: &mut Rng, batch: &mut Batch) {
        let outputs = self.targets.len() / self.positions.len().max(1);
        // Copying first lets the processor wait for many positions' memory at once.
        let drawn: Vec<_> = (0..count.min(self.positions.len()))
            .map(|_| rng.below(self.positions.len()))
            .map(|index| (self.positions[index].clone(), index, self.targets[index * outputs]))
            .collect();
        batch.clear();
        for (game, index, first_target) in drawn {
            let image = rng.below(self.symmetries + 1).checked_sub(1);
            let game = image.and_then(|image| game.symmetry(image)).unwrap_or(game);
            if !is_held_out(game.key()) {
                layout.list(&game, &mut batch.active);
                batch.ends.push(batch.active.len());
                batch.movers.push(game.to_move());
                batch.targets.push(first_target);
                batch
                    .targets
                    .extend(self.targets.range(index * outputs + 1..(index + 1) * outputs));
            }
        }
    }
}

/// Each position's scores, blended backwards with those after it and with the game's end: TD(λ).
fn targets<G: Game>(
    played: &PlayedGame,
    seats: usize,
    values: Values,
    footing: Footing,
) -> Vec<f32> {
    // A round of many seats should count as much as a round of two.
    let (lambda, discount) =
        (1.0 - (1.0 - LAMBDA) * 2.0 / seats as f32, 1.0 - (1.0 - DISCOUNT) * 2.0 / seats as f32);
    let lambda = match footing.games_from_nothing.filter(|_| G::HAS_CHANCE) {
        Some(games) => lambda.max(1.0 - FIRST_TRUST - games as f32 / GAMES_TO_FULL_TRUST),
        None => lambda,
    };
    // A discount would bend the chances that a search with dice averages.
    let discount = if G::HAS_CHANCE { 1.0 } else { discount };
    let (outputs, even) = (outputs(seats), values.of_score(0));
    let mut by_seat: Vec<f32> = played.end.iter().map(|&score| values.of_score(score)).collect();
    let mut targets = vec![0.0; played.scores.len()];
    for (number, ply) in played.plies.iter().enumerate().rev() {
        let mover = usize::from(ply.mover) % seats;
        let weight = if ply.explored || by_seat.is_empty() { 0.0 } else { lambda };
        by_seat.resize(seats, 0.0);
        for output in 0..outputs {
            let (place, seat) = (number * outputs + output, (mover + output) % seats);
            let own = match ply.taught {
                true => values.of_foreign_score(played.scores[place], footing.teacher_unit),
                false => values.of_score(played.scores[place]),
            };
            by_seat[seat] = even + discount * (own + weight * (by_seat[seat] - own) - even);
            targets[place] = by_seat[seat];
        }
        if outputs == 1 {
            by_seat[1 - mover] = -by_seat[mover];
        }
    }
    targets
}
