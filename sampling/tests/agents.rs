//! The agents, in a game where knowing later is no use now.

use bestreply::Rng;
use bestreply::prelude::*;
use bestreply_sampling::{Hidden, Honest, IsMcts, Sampler, View, ViewAgent};

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Step {
    Settle,
    Gamble,
    Hide(u8),
    Guess(u8),
}

/// Seat 0 settles for 20, or gambles 100 on finding which of three cups seat 1, or a die, picks.
#[derive(Clone, Hash)]
struct Cups {
    steps: Vec<Step>,
    by_die: bool,
    in_the_open: bool,
}

impl Game for Cups {
    type Move = Step;
    const HAS_CHANCE: bool = true;

    fn to_move(&self) -> Seat {
        self.steps.len() % 2
    }

    fn is_chance(&self) -> bool {
        self.by_die && self.steps.len() == 1
    }

    fn moves(&self, moves: &mut Vec<Step>) {
        match self.steps.len() {
            0 => moves.extend([Step::Gamble, Step::Settle]),
            1 => moves.extend((0..3).map(Step::Hide)),
            _ => moves.extend((0..3).map(Step::Guess)),
        }
    }

    fn play(&mut self, step: Step) {
        self.steps.push(step);
    }

    fn outcome(&self) -> Option<Outcome> {
        let payoff = match self.steps[..] {
            [Step::Settle] => 20,
            [_, Step::Hide(cup), Step::Guess(guess)] if cup == guess => 100,
            [_, _, _] => -100,
            _ => return None,
        };
        Some(Outcome::payoffs([payoff, -payoff]))
    }
}

/// The game with any hidden cup forgotten.
struct Sight(Cups);

impl View for Sight {
    type World = Cups;

    fn draw(&self, rng: &mut Rng) -> Cups {
        let mut world = self.0.clone();
        if let Some(step) = world.steps.get_mut(1).filter(|_| !world.in_the_open) {
            *step = Step::Hide(rng.below(3) as u8);
        }
        world
    }
}

impl Hidden for Cups {
    type View = Sight;

    fn view(&self, _seat: Seat) -> Sight {
        Sight(Sight(self.clone()).draw(&mut Rng::new(0)))
    }

    fn deal(&self, _rng: &mut Rng) -> Self {
        Self { steps: Vec::new(), ..*self }
    }

    fn is_seen(&self, step: Step, _seat: Seat) -> bool {
        self.in_the_open || !matches!(step, Step::Hide(_))
    }
}

fn cups(by_die: bool, in_the_open: bool) -> Cups {
    Cups { steps: Vec::new(), by_die, in_the_open }
}

fn sampler() -> Sampler<Mcts> {
    let options = bestreply::MctsOptions::default().lines(usize::MAX).memory_mib(1);
    Sampler::new(Mcts::with_options(0, options).unwrap(), 0)
}

#[test]
fn information_set_search_plans_only_on_what_it_will_see() {
    for by_die in [false, true] {
        for (in_the_open, best) in [(false, Step::Settle), (true, Step::Gamble)] {
            for seed in 0..10 {
                let mut agent = Honest(IsMcts::new(seed).exploration(8.0));
                let report = agent.search(&cups(by_die, in_the_open), Limits::nodes(30_000));
                assert_eq!(report.unwrap().best_move, best, "{by_die} {in_the_open}");
            }
        }
    }
}

#[test]
fn the_sampler_reports_every_move_and_expects_to_see_the_cup() {
    let report = Honest(sampler()).search(&cups(false, false), Limits::nodes(32_000)).unwrap();
    let lines: Vec<_> = report.lines.iter().map(|line| (line.pv[0], line.score.value())).collect();
    assert_eq!(lines, [(Step::Gamble, 100), (Step::Settle, 20)]);
}

#[test]
fn each_level_does_more_work_and_repeats_after_a_reset() {
    let view = cups(true, false).view(0);
    let agents: [&dyn Fn(Level) -> Box<dyn ViewAgent<Sight>>; 2] =
        [&|level| Box::new(IsMcts::new(0).level(level, 5)), &|level| {
            Box::new(sampler().worlds(16).level(level, 5))
        }];
    for agent in agents {
        let work = |&level: &Level| {
            let mut agent = agent(level);
            let first = agent.choose(&view, &Limits::default()).unwrap();
            agent.reset(5);
            let again = agent.choose(&view, &Limits::default()).unwrap();
            assert_eq!((first.pv, first.score, first.nodes), (again.pv, again.score, again.nodes));
            first.nodes
        };
        let nodes: Vec<u64> = Level::ALL[..4].iter().map(work).collect();
        assert!(nodes[0] == 0 && nodes.is_sorted_by(|a, b| a < b), "{nodes:?}");
    }
}

#[test]
fn a_view_whose_worlds_differ_in_their_moves_is_an_error() {
    struct Muddled;
    impl View for Muddled {
        type World = Cups;
        fn draw(&self, rng: &mut Rng) -> Cups {
            Cups { steps: vec![Step::Gamble; rng.below(2)], ..cups(false, false) }
        }
    }
    let error = IsMcts::new(0).choose(&Muddled, &Limits::nodes(100)).unwrap_err();
    assert!(error.to_string().contains("different moves"), "{error}");
}

#[test]
fn threads_pool_their_playouts() {
    let mut agent = Honest(IsMcts::new(1).threads(3).exploration(8.0).lines(2));
    let report = agent.search(&cups(true, false), Limits::nodes(60_000)).unwrap();
    assert!(report.nodes >= 60_000 && report.best_move == Step::Settle);
    assert!((-45..-20).contains(&report.lines[1].score.value()), "{report:?}");
}

#[test]
fn slices_do_the_work_of_one_search_and_count_its_tree() {
    let (game, agent) = (cups(true, true), || Honest(IsMcts::new(3).exploration(8.0).lines(2)));
    let whole = agent().search(&game, Limits::nodes(2000)).unwrap();
    let mut computer = agent().sliced();
    computer.start(&game, Limits::nodes(2000)).unwrap();
    (0..19).for_each(|_| assert_eq!(computer.step_nodes(100), Ok(None)));
    let mut report = computer.step_nodes(100).unwrap().unwrap();
    report.elapsed = whole.elapsed;
    assert_eq!(report, whole);

    // Two choices, three cups after the gamble, and three guesses after each.
    let statistics = report.statistics;
    assert_eq!((statistics.tree_nodes, statistics.tree_parents), (2 + 3 + 9, 1 + 1 + 3));
    assert_eq!(statistics.iterations.last().unwrap().depth, 3);
}
