//! A reported win or loss is a real one: it can be forced, in real play, within the plies given.

use std::collections::HashMap;

use bestreply::prelude::*;
use bestreply::{Feature, MctsOptions, Rng, Root, mix};
use proptest::prelude::*;

use crate::game::{Shape, Values, Walk};
use crate::{config, for_each_rule, shapes};

/// Plays out the rules, with every other team against `seat`.
struct Referee {
    seat: Seat,
    /// Whether the result in question is a win for `seat`, or a loss.
    win: bool,
    seen: Vec<u64>,
    /// Answers by position, plies left and, where they count, the earlier positions.
    known: HashMap<(u64, u32, u64), bool>,
}

impl Referee {
    fn is_forced<const R: u32>(&mut self, game: &Walk<R>, plies: u32) -> bool {
        let occurrences = 1 + self.seen.iter().filter(|&&key| key == game.key()).count() as u32;
        let repeated = (R != 0 && occurrences >= R).then(|| game.repetition_outcome());
        if let Some(outcome) = game.outcome().or(repeated) {
            let score = outcome.score(game, self.seat, 0);
            return if self.win { score.is_win() } else { score.is_loss() };
        }
        if plies == 0 {
            return false;
        }
        let past = self.seen.iter().fold(0, |sum: u64, &key| sum.wrapping_add(mix(key)));
        let question = (game.key(), plies, if R == 0 { 0 } else { past });
        if let Some(&answer) = self.known.get(&question) {
            return answer;
        }
        let wants_it = (game.team(game.to_move()) == game.team(self.seat)) == self.win;
        self.seen.push(game.key());
        let forced = |mv| self.is_forced(&game.after(mv), plies - 1);
        let answer = if wants_it { game.legal().any(forced) } else { game.legal().all(forced) };
        self.seen.pop();
        self.known.insert(question, answer);
        answer
    }
}

fn assert_claims_are_real<const R: u32>(record: &Record<Walk<R>>, report: &Report<u8>) {
    let (root, game) = (Root::from(record), record.position());
    let check = |mv, score: Score| {
        let Some(plies) = score.plies_to_end() else { return };
        let seen = root.earlier().iter().chain([game]).map(Game::key).collect();
        let mut referee =
            Referee { seat: game.to_move(), win: score.is_win(), seen, known: HashMap::new() };
        assert!(
            (0..plies).any(|plies| referee.is_forced(&game.after(mv), plies)),
            "move {mv} is no {score} after {:?}, with repetition at {R}",
            record.moves()
        );
    };
    if report.score.is_loss() {
        game.legal().for_each(|mv| check(mv, report.score));
    }
    check(report.best_move, report.score);
    report.lines.iter().for_each(|line| check(line.first_move, line.score));
}

/// Checks every report along a game that mixes the engine's moves with random ones.
fn claims_are_real<const R: u32>(shape: Shape, mut engine: impl Agent<Walk<R>>) {
    let (mut record, mut rng) = (Record::new(Walk::<R>::new(shape)), Rng::new(shape.seed));
    for _ in 0..16 {
        let Some(random) = rng.pick(&record.legal_moves()) else { break };
        let limits = Limits::depth(1 + rng.below(9) as u32);
        let limits =
            limits.with_nodes(if rng.below(3) == 0 { rng.below(200) as u64 } else { 2000 });
        let mut check = |report: &Report<u8>| assert_claims_are_real(&record, report);
        let report = engine.search_with_progress((&record).into(), &limits, &mut check).unwrap();
        check(&report);
        record.play(if rng.below(4) == 0 { report.best_move } else { random }).unwrap();
    }
}

/// Settings with a selective feature on, and most often all of them.
fn selective_options() -> impl Strategy<Value = Options> {
    let switches = prop::collection::vec(prop::bool::weighted(0.9), Feature::ALL.len());
    let lines = prop::sample::select(vec![1, 1, 1, 2, usize::MAX]);
    let threads = prop::sample::select(vec![1, 1, 1, 1, 1, 1, 1, 1, 1, 2]);
    (switches, lines, threads).prop_map(|(switches, lines, threads)| {
        let options = Options::default().hash_mib(1).lines(lines).threads(threads);
        let switches = Feature::ALL.iter().zip(switches);
        let options = switches.fold(options, |all, (&feature, on)| all.feature(feature, on));
        options.feature(Feature::Reductions, true)
    })
}

proptest! {
    #![proptest_config(config(600))]

    #[test]
    fn alpha_beta_claims_only_real_results(shape in shapes(2..=2), options in selective_options()) {
        for_each_rule!(claims_are_real(
            shape, AlphaBeta::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn paranoid_claims_only_real_results(shape in shapes(3..=6), options in selective_options()) {
        for_each_rule!(claims_are_real(
            shape, Paranoid::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn best_reply_claims_only_real_results(shape in shapes(2..=6), options in selective_options()) {
        for_each_rule!(claims_are_real(
            shape, BestReply::with_options(Values, options.clone()).unwrap()
        ));
    }

    #[test]
    fn best_reply_plus_claims_only_real_results(
        shape in shapes(2..=6),
        options in selective_options(),
    ) {
        for_each_rule!(claims_are_real(
            shape, BestReplyPlus::with_options(Values, options.clone()).unwrap()
        ));
    }
}

proptest! {
    #![proptest_config(config(200))]

    #[test]
    fn a_level_of_best_reply_claims_only_real_results(shape in shapes(3..=6)) {
        let options = Options::default().hash_mib(1);
        for_each_rule!(claims_are_real(
            shape, BestReply::with_options(Values, options.clone()).unwrap().level(Level::Hard, 1)
        ));
    }

    #[test]
    fn monte_carlo_claims_only_real_results(shape in shapes(2..=6)) {
        // Playouts pay no heed to repetition, so only those that must end are quick.
        let (shape, options) = (Shape { cycles: false, ..shape }, MctsOptions::default());
        claims_are_real::<0>(shape, Mcts::with_options(1, options.memory_mib(1).lines(9)).unwrap());
    }

    /// The other half: the checks above are not met by claiming nothing.
    #[test]
    fn a_short_real_win_is_reported(shape in shapes(2..=6)) {
        let game = Walk::<3>::new(shape);
        let mut referee = Referee { seat: 0, win: true, seen: Vec::new(), known: HashMap::new() };
        let options = Options::default().hash_mib(1).feature(Feature::Pruning, false);
        let limits = Limits::depth(7);
        if referee.is_forced(&game, 3) {
            let mut paranoid = Paranoid::with_options(Values, options.clone()).unwrap();
            prop_assert!(paranoid.search(&game, limits.clone()).unwrap().score.is_win());
        }
        if game.legal().any(|mv| game.after(mv).outcome() == Some(Outcome::win(0))) {
            let mut best_reply = BestReply::with_options(Values, options).unwrap();
            prop_assert_eq!(best_reply.search(&game, limits).unwrap().score, Score::win_in(1));
        }
    }
}
