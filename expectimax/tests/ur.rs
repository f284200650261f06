//! The engine, its levels and the shared dice, in the Royal Game of Ur.

use bestreply_alphabeta::AlphaBeta;
use bestreply_expectimax::{Dice, Expectimax, ExpectimaxOptions};
use bestreply_gametree::{
    Agent, Evaluator, Game, Level, Limits, RandomAgent, Record, Score, SearchError,
};
use bestreply_ur::{Classic, Move, Ur};

const MIDDLE_GAME: &str = "0,0,0,1,3,4,8/0,0,0,0,0,1,6 1 4";

fn engine(options: ExpectimaxOptions) -> Expectimax<Ur, Classic> {
    Expectimax::with_options(Classic, options.hash_mib(1)).unwrap()
}

fn level(level: Level) -> impl Agent<Ur> {
    engine(ExpectimaxOptions::default()).level(level, 1)
}

/// The value of `mv` to `seat` by plain expectimax, in floating point.
fn value(game: &Ur, mv: Move, seat: usize, depth: u32) -> f64 {
    let mut next = *game;
    next.play(mv);
    let depth = depth - u32::from(!game.is_chance());
    let values = Record::new(next)
        .legal_moves()
        .into_iter()
        .map(|mv| (mv, move || value(&next, mv, seat, depth)));
    match next.outcome() {
        Some(outcome) => 105.0 * f64::from(outcome.score(&next, seat, 0).value().signum()),
        None if depth == 0 => Classic.score(&next, seat).into(),
        None if next.is_chance() => {
            values.map(|(roll, value)| f64::from(next.chance_weight(roll)) * value() / 16.0).sum()
        }
        None if next.to_move() == seat => values.map(|(_, value)| value()).fold(f64::MIN, f64::max),
        None => values.map(|(_, value)| value()).fold(f64::MAX, f64::min),
    }
}

fn play(mut agents: [&mut dyn Agent<Ur>; 2], seed: u64) -> Record<Ur> {
    let (mut record, dice) = (Record::new(Ur::default()), Dice::new(seed));
    while record.outcome().is_none() {
        if dice.roll(&mut record).is_none() {
            let agent = &mut agents[record.position().to_move()];
            let report =
                agent.search_with_progress((&record).into(), &Limits::default(), &mut |_| {});
            record.play(report.unwrap().best_move).unwrap();
        }
    }
    record
}

#[test]
fn levels_look_one_two_and_three_moves_ahead() {
    let record = play([&mut RandomAgent::new(1), &mut RandomAgent::new(2)], 3);
    let positions = bestreply_gametree::Root::from(&record).earlier();
    for (name, depth, one_in) in
        [(Level::Medium, 1, 2), (Level::Hard, 2, 99), (Level::Expert, 3, 99)]
    {
        let mut agent = level(name);
        for game in positions.iter().filter(|game| !game.is_chance()) {
            let value = |mv| value(game, mv, game.to_move(), depth);
            let mut values: Vec<_> =
                Record::new(*game).legal_moves().into_iter().map(value).collect();
            values.sort_by(|a, b| b.total_cmp(a));
            let report = agent.search(game, Limits::default()).unwrap();
            let (chosen, worst_allowed) =
                (value(report.best_move), values[values.len().div_ceil(one_in) - 1]);
            assert!(report.depth == depth && chosen > worst_allowed - 1e-3, "{name} in {game}");
            let is_end = report.score.plies_to_end().is_some();
            assert!(is_end || (f64::from(report.score.value()) - chosen).abs() < 0.501, "{game}");
        }
    }
}

#[test]
fn the_dial_gets_stronger() {
    let dial = |strength| engine(ExpectimaxOptions::default()).strength(strength, 1);
    let (mut weak, mut strong) = (dial(0), dial(90));
    let winner = |seed| play([&mut weak, &mut strong], seed).outcome().unwrap().winner();
    assert!((0..40).map(winner).filter(|&winner| winner == Some(1)).count() >= 30);
}

#[test]
fn each_kind_of_pruning_and_the_table_save_nodes() {
    let game: Ur = MIDDLE_GAME.parse().unwrap();
    let plain = ExpectimaxOptions::default().star1(false).star2(false).table(false);
    let (star1, star2) = (plain.clone().star1(true), plain.clone().star1(true).star2(true));
    let reports = [plain, star1, star2.clone(), star2.table(true)]
        .map(|options| engine(options).search(&game, Limits::depth(5)).unwrap());
    for pair in reports.windows(2) {
        assert!(pair[1].nodes < pair[0].nodes && pair[1].score == pair[0].score, "{reports:?}");
    }
}

#[test]
fn the_statistics_account_for_the_work() {
    let game: Ur = MIDDLE_GAME.parse().unwrap();
    let report = engine(ExpectimaxOptions::default()).search(&game, Limits::depth(5)).unwrap();
    let (counts, iterations) = (&report.statistics, &report.statistics.iterations);
    assert_eq!((iterations.len(), iterations.iter().map(|it| it.nodes).sum()), (5, report.nodes));
    assert!((1..counts.table_probes).contains(&counts.table_hits), "{counts:?}");
    assert!((0.5..1.0).contains(&counts.first_move_cutoff_rate().unwrap()), "{counts:?}");
}

#[test]
fn each_level_plays_the_same_game_in_slices() {
    let limits = Limits::nodes(3000);
    for name in Level::ALL {
        let opponent = || engine(ExpectimaxOptions::default().lines(2)).level(name, 1);
        let (mut one, mut computer) = (opponent(), opponent().sliced());
        let (mut record, dice) = (Record::new(Ur::default()), Dice::new(1));
        while record.moves().len() < 80 {
            if dice.roll(&mut record).is_none() {
                computer.start(&record, limits.clone()).unwrap();
                let mut report = (0..).find_map(|_| computer.step_nodes(37).unwrap()).unwrap();
                let whole = one.search(&record, limits.clone()).unwrap();
                report.elapsed = whole.elapsed;
                assert_eq!(report, whole);
                record.play(report.best_move).unwrap();
            }
        }
        assert_eq!(computer.start(&Ur::default(), Limits::depth(1)), Err(SearchError::RollDue));
    }
}

#[test]
fn a_tree_shows_the_rolls_with_their_weights() {
    let game: Ur = MIDDLE_GAME.parse().unwrap();
    let options = ExpectimaxOptions::default().tree(2);
    let tree = engine(options.clone()).search(&game, Limits::depth(2)).unwrap().tree.unwrap();
    let weights: Vec<_> = tree.branches[0].branches.iter().map(|roll| roll.weight).collect();
    assert_eq!(weights, [6, 4, 4, 1, 1].map(Some));
    assert!(tree.to_json().contains(r#""weight":6,"#) && tree.to_graphviz().contains("hexagon"));
    assert!(Expectimax::<Ur, _>::with_options(Classic, options.tree(7)).is_err());
}

#[test]
fn a_win_is_forced_only_if_no_roll_stops_it() {
    let search = |text: &str| {
        let game: Ur = text.parse().unwrap();
        engine(ExpectimaxOptions::default()).search(&game, Limits::depth(9)).unwrap().score
    };
    assert_eq!(search("13,15,15,15,15,15,15/0,0,0,0,0,0,0 0 2"), Score::win_in(1));
    let likely = search("12,15,15,15,15,15,15/0,0,0,0,0,0,0 0 2");
    assert!(!likely.is_win() && likely.value() >= 100, "{likely}");
}

#[test]
fn nobody_chooses_a_roll() {
    let (start, rolled) = (Ur::default(), MIDDLE_GAME.parse::<Ur>().unwrap());
    for name in Level::ALL {
        assert_eq!(level(name).search(&start, Limits::depth(1)), Err(SearchError::RollDue));
    }
    let mut blind = AlphaBeta::new(Classic);
    assert_eq!(blind.search(&rolled, Limits::depth(1)), Err(SearchError::HasChance));
    assert_eq!(blind.solve(&rolled, Limits::depth(1)), Err(SearchError::HasChance));
}

/// The first roll of each of a seat's turns.
fn first_rolls(record: &Record<Ur>, seat: usize) -> Vec<Move> {
    let plies: Vec<_> =
        bestreply_gametree::Root::from(record).earlier().iter().zip(record.moves()).collect();
    let turns = plies.chunk_by(|a, b| a.0.to_move() == b.0.to_move());
    turns.filter(|turn| turn[0].0.to_move() == seat).map(|turn| *turn[0].1).collect()
}

#[test]
fn games_with_one_seed_share_their_luck_and_the_dice_are_fair() {
    let mut counts = [0.0; 5];
    for seed in 0..60 {
        let [a, b] =
            [1, 2].map(|n| play([&mut RandomAgent::new(n), &mut RandomAgent::new(n)], seed));
        assert_ne!(a.moves(), b.moves());
        for seat in 0..2 {
            assert_eq!(first_rolls(&a, seat)[..30], first_rolls(&b, seat)[..30]);
        }
        assert_ne!(first_rolls(&a, 0)[..30], first_rolls(&a, 1)[..30]);
        for mv in a.moves() {
            if let Move::Roll(sum) = *mv {
                counts[usize::from(sum)] += 1.0;
            }
        }
    }
    let total: f64 = counts.iter().sum();
    let expected = [1.0, 4.0, 6.0, 4.0, 1.0].map(|ways| total * ways / 16.0);
    let chi_squared: f64 = counts.iter().zip(expected).map(|(n, e)| (n - e) * (n - e) / e).sum();
    assert!(chi_squared < 18.5, "{counts:?}");
}
