//! Playing one game between two evaluations.

use bestreply::{Agent, Dice, Game, Limits, Record, Rng, Root, SearchError, Seat};
use bestreply_network::parts::outputs;

use crate::played::{PlayedGame, Ply};
use crate::value::Values;

const LONGEST_GAME: usize = 1200;
/// Most openings are up to this many random moves for each seat, and one in eight is longer.
const OPENING_ROUNDS: usize = 5;
const LONG_OPENING_ROUNDS: usize = 20;
/// With two seats. A game has as many random moves to a round with more.
const PLIES_PER_RANDOM_MOVE: usize = 25;

pub(crate) type Evaluate<'a, G> = Box<dyn Fn(&G, Seat) -> i32 + Send + Sync + 'a>;

/// A search, and its evaluation by itself.
pub(crate) struct Contestant<'a, G> {
    pub(crate) agent: Box<dyn Agent<G>>,
    pub(crate) evaluate: Evaluate<'a, G>,
    pub(crate) is_teacher: bool,
}

impl<G: Game> Contestant<'_, G> {
    /// Its evaluation, for each of a network's outputs.
    fn outputs(&self, game: &G) -> impl Iterator<Item = i32> {
        let seat_after = |places| (game.to_move() + places) % game.seats();
        (0..outputs(game.seats())).map(move |places| (self.evaluate)(game, seat_after(places)))
    }
}

/// What is the same in both games of a pair.
pub(crate) struct Terms<'a> {
    pub(crate) seed: u64,
    pub(crate) nodes: u64,
    pub(crate) values: Values,
    pub(crate) is_late: &'a dyn Fn() -> bool,
}

/// The game and the first contestant's part of its point, or `None` if time ran out. `exchanged`
/// gives each contestant the other's seats.
pub(crate) fn play<G: Game>(
    start: &G,
    contestants: [&mut Contestant<'_, G>; 2],
    terms: &Terms<'_>,
    exchanged: bool,
) -> Result<Option<(PlayedGame, f64)>, SearchError> {
    let (mut rng, limits, seats) =
        (Rng::new(terms.seed), Limits::nodes(terms.nodes), start.seats());
    let second_seats = divide_seats(start, &mut rng) ^ if exchanged { u32::MAX } else { 0 };
    let side = |seat: Seat| (second_seats >> seat & 1) as usize;
    let dice = Dice::new(terms.seed);
    let (mut record, opening) = open(start, dice, &mut rng);
    let (mut plies, mut scores) = (Vec::new(), Vec::new());
    contestants[0].agent.reset(terms.seed);
    contestants[1].agent.reset(terms.seed);

    while record.outcome().is_none() && plies.len() < LONGEST_GAME {
        if (terms.is_late)() {
            return Ok(None);
        }
        let (game, moves) = (record.position(), record.legal_moves());
        let contestant = &mut *contestants[side(game.to_move())];
        if G::HAS_CHANCE && game.is_chance() {
            let mut ply = score_before_roll(&record, contestant, plies.last(), &mut scores);
            let roll = dice.roll(&mut record).ok_or(SearchError::NoMoves)?;
            ply.choice = place_of(roll, &moves);
            plies.push(ply);
            continue;
        }
        let report =
            contestant.agent.search_with_progress((&record).into(), &limits, &mut |_| {})?;
        if outputs(seats) == 1 {
            scores.push(report.score.value());
        } else {
            // A search of many seats assumes the worst, and scores only one of them.
            scores.extend(contestant.outputs(game));
        }
        let best = place_of(report.best_move, &moves) as usize;
        let (explores, random) =
            (rng.below(PLIES_PER_RANDOM_MOVE * seats / 2) == 0, rng.below(moves.len()));
        let choice = if explores { random } else { best };
        plies.push(Ply {
            choice: choice as u32,
            mover: game.to_move() as u8,
            taught: contestant.is_teacher,
            explored: choice != best,
            tactical: if G::HAS_CHANCE {
                follows_roll(&record)
            } else {
                game.is_capture(moves[best]) && !moves.iter().all(|&mv| game.is_capture(mv))
            },
        });
        record.play(moves[choice]).map_err(|error| SearchError::Failed(error.to_string()))?;
    }

    let (last, outcome) = (record.position(), record.outcome());
    let end: Vec<_> =
        (0..seats).filter_map(|seat| Some(outcome?.score(last, seat, 0).value())).collect();
    let mut points = [0.0; 2];
    for seat in 0..seats {
        // A larger payoff counts for more, as it does in the network's targets.
        let value = end.get(seat).map_or(0.0, |&score| terms.values.of_score(score));
        points[side(seat)] += f64::from(1.0 + value);
    }
    let game = PlayedGame { opening, plies, scores, end, key: last.key() };
    Ok(Some((game, points[0] / (points[0] + points[1]))))
}

/// Scores a position in which dice are due, and returns its ply, which has yet to get its roll.
///
/// The search that chose the move before has already averaged over this position's rolls.
fn score_before_roll<G: Game>(
    record: &Record<G>,
    contestant: &Contestant<'_, G>,
    last: Option<&Ply>,
    scores: &mut Vec<i32>,
) -> Ply {
    let (game, tactical) = (record.position(), follows_roll(record));
    let searched = last.filter(|last| !last.explored && !tactical && outputs(game.seats()) == 1);
    let mover = game.to_move() as u8;
    match searched.zip(scores.last().copied()) {
        Some((last, score)) => scores.push(if last.mover == mover { score } else { -score }),
        None => scores.extend(contestant.outputs(game)),
    }
    let taught = searched.map_or(contestant.is_teacher, |last| last.taught);
    Ply { choice: 0, mover, taught, explored: false, tactical }
}

fn follows_roll<G: Game>(record: &Record<G>) -> bool {
    Root::from(record).earlier().last().is_some_and(G::is_chance)
}

fn place_of<M: PartialEq>(mv: M, moves: &[M]) -> u32 {
    moves.iter().position(|other| *other == mv).unwrap_or(0) as u32
}

/// A bit for each seat of the second contestant. Each gets at least one team, and whole teams.
fn divide_seats<G: Game>(game: &G, rng: &mut Rng) -> u32 {
    let leader =
        |seat| (0..seat).find(|&other| game.team(other) == game.team(seat)).unwrap_or(seat);
    let leaders: Vec<Seat> = (0..game.seats()).filter(|&seat| leader(seat) == seat).collect();
    let teams = 1 + rng.below((1 << leaders.len()) - 2) as u32;
    let place = |seat| leaders.iter().position(|&other| other == leader(seat)).unwrap_or(0);
    (0..game.seats()).map(|seat| (teams >> place(seat) & 1) << seat).sum()
}

/// Random moves that leave the game open.
fn open<G: Game>(start: &G, dice: Dice, rng: &mut Rng) -> (Record<G>, Vec<u32>) {
    let rounds = if rng.below(8) == 0 { LONG_OPENING_ROUNDS } else { OPENING_ROUNDS };
    let (mut record, mut choices) = (Record::new(start.clone()), Vec::new());
    for _ in 0..rng.below(rounds * start.seats() + 1) {
        let moves = record.legal_moves();
        if let Some(roll) = dice.roll(&mut record) {
            choices.push(place_of(roll, &moves));
            continue;
        }
        let choice = rng.below(moves.len());
        if moves.get(choice).is_none_or(|&mv| record.play(mv).is_err()) {
            break;
        }
        choices.push(choice as u32);
    }
    if record.outcome().is_some() {
        choices.truncate(choices.len() / 2);
        while record.moves().len() > choices.len() {
            record.undo();
        }
    }
    (record, choices)
}
