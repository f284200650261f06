//! Every pruning, the table and the threads leave the scores of plain expectimax as they are, and
//! slices leave the whole search as it is.

mod definition;
mod game;
mod slices;
mod trees;

use bestreply_expectimax::{DiceEngine, EveryTurn, ExpectimaxOptions, OneReply, Turns};
use bestreply_gametree::{Agent, Evaluator, Game, Limits, Root, Score, Seat, Tuning};
use proptest::prelude::*;
use proptest::test_runner::{Config, RngSeed};

use definition::{Definition, SURE};
use game::Graph;

/// The game's estimate on the scale of the definition, so that no score is rounded.
struct Exact;

impl<const R: bool> Evaluator<Graph<R>> for Exact {
    fn score(&self, game: &Graph<R>, seat: Seat) -> i32 {
        game.estimate(seat) * 1000
    }

    fn tuning(&self, _game: &Graph<R>) -> Tuning {
        let mut tuning = Tuning::default();
        tuning.win_value = SURE as i32;
        tuning
    }
}

#[derive(Clone, Debug)]
struct Case {
    seed: u64,
    seats: usize,
    places: u64,
    rarity_of_ends: u64,
    depth: u32,
    options: ExpectimaxOptions,
    lines: usize,
}

fn cases() -> impl Strategy<Value = Case> {
    let mostly = || prop::bool::weighted(0.8);
    let settings = (mostly(), mostly(), mostly(), mostly(), prop::sample::select(vec![1, 1, 2, 9]));
    (any::<u64>(), 2..=4usize, 6..60u64, 3..20u64, 1..=4u32, settings).prop_map(
        |(seed, seats, places, rarity_of_ends, depth, (table, star1, star2, alone, lines))| {
            let options = ExpectimaxOptions::default().table(table).star1(star1).star2(star2);
            let options = options.hash_mib(1).lines(lines).threads(if alone { 1 } else { 2 });
            Case { seed, seats, places, rarity_of_ends, depth, options, lines }
        },
    )
}

impl Case {
    /// A few positions of its graph, in which a seat is to choose.
    fn positions<const R: bool>(&self) -> impl Iterator<Item = Graph<R>> {
        let Case { seed, seats, places, rarity_of_ends, .. } = *self;
        let position = move |place: u64| Graph {
            seed,
            seats,
            has_teams: seed.is_multiple_of(2),
            places,
            rarity_of_ends,
            place,
            turn: place as usize / 2,
            has_rolled: false,
        };
        (0..4).map(position).filter(|game| Root::from(game).choices().is_ok())
    }
}

fn config(cases: u32) -> Config {
    Config { cases, rng_seed: RngSeed::Fixed(1), failure_persistence: None, ..Config::default() }
}

/// Searches several positions with one engine, so that each finds the others' entries.
fn check<const R: bool, T: Turns<Graph<R>>>(case: &Case) -> Result<(), TestCaseError> {
    let Case { seed, seats, depth, lines, .. } = *case;
    let mut engine = DiceEngine::<_, _, T>::with_options(Exact, case.options.clone()).unwrap();
    for game in case.positions::<R>() {
        let (moves, turn) = (Root::from(&game).choices().unwrap(), game.turn);
        let mut definition =
            Definition { seat: turn, one_reply: T::ONE_REPLY, path: vec![game.key()] };
        let mut truth = |mv: u64| {
            let mut value = |depth: u32| definition.after(&game, mv, (depth - 1, 0));
            let proof = (1..=depth).map(|depth| (depth, value(depth))).find(|p| p.1.abs() == SURE);
            match proof.filter(|_| !T::ONE_REPLY || seats == 2) {
                Some((depth, SURE)) => Score::win_in(depth),
                Some((depth, _)) => Score::loss_in(depth),
                None => Score::estimate(value(depth).clamp(1 - SURE, SURE - 1) as i32),
            }
        };
        let truths: Vec<Score> = moves.iter().map(|&mv| truth(mv)).collect();
        let mut ranked = truths.clone();
        ranked.sort_by(|a, b| b.cmp(a));
        ranked.truncate(if lines > 1 { lines } else { 0 });

        let report = engine.search(&game, Limits::depth(depth)).unwrap();
        prop_assert_eq!(Some(&report.score), truths.iter().max());
        prop_assert_eq!(report.score, truths[report.best_move as usize]);
        for (line, &score) in report.lines.iter().zip(&ranked) {
            prop_assert_eq!((line.score, truths[line.first_move as usize]), (score, score));
        }
        prop_assert_eq!(report.lines.len(), ranked.len());

        // A search that is cut short claims nothing false, and leaves nothing false in the table.
        let hurried = engine.search(&game, Limits::nodes(seed % 60).with_depth(depth)).unwrap();
        prop_assert!(!hurried.score.is_win() || truths[hurried.best_move as usize].is_win());
        prop_assert!(!hurried.score.is_loss() || report.score.is_loss());
    }
    Ok(())
}

proptest! {
    #![proptest_config(config(3000))]

    #[test]
    fn expectimax_equals_its_definition(case in cases()) {
        check::<false, EveryTurn>(&case)?;
    }

    #[test]
    fn expectimax_equals_its_definition_under_a_rule_on_repetition(case in cases()) {
        check::<true, EveryTurn>(&case)?;
    }

    #[test]
    fn best_reply_search_equals_its_definition(case in cases()) {
        check::<false, OneReply>(&case)?;
        check::<true, OneReply>(&case)?;
    }
}
