//! An agent that panics forfeits its game, and the match goes on.

use std::sync::Arc;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};

use bestreply::{Limits, Report, SearchError};
use bestreply_anygame::{AnyAgent, AnyGame, AnyRecord};
use bestreply_arena::{Entrant, GameResult, Match, Openings};
use bestreply_connect_four::ConnectFour;

/// Panics the first few times that any of its copies is asked for one thing.
#[derive(Clone)]
struct Fault(&'static str, Arc<AtomicUsize>);

impl Fault {
    fn strike(&self, step: &str) {
        let count_down = || self.1.fetch_update(Relaxed, Relaxed, |left| left.checked_sub(1));
        assert!(step != self.0 || count_down().is_err(), "a bug in {step}");
    }
}

struct Faulty {
    inner: Box<dyn AnyAgent>,
    fault: Fault,
    is_midway: bool,
}

impl AnyAgent for Faulty {
    fn search(
        &mut self,
        record: &AnyRecord,
        limits: &Limits,
        progress: &mut dyn FnMut(&Report<String>),
    ) -> Result<Report<String>, SearchError> {
        assert!(!std::mem::replace(&mut self.is_midway, true), "used again after a panic");
        self.fault.strike("search");
        self.is_midway = false;
        self.inner.search(record, limits, progress)
    }

    fn reset(&mut self, seed: u64) {
        self.fault.strike("reset");
        self.inner.reset(seed);
    }
}

impl Drop for Faulty {
    fn drop(&mut self) {
        self.fault.strike("drop");
    }
}

fn play(step: &'static str, panics: usize, concurrency: usize) -> Vec<GameResult> {
    let start = AnyGame::of::<ConnectFour>().open("start").unwrap();
    let (fault, model) = (Fault(step, Arc::new(panics.into())), start.clone());
    let faulty = Entrant::custom("faulty", move || {
        fault.strike("construction");
        let inner = model.agent(&"random".parse().unwrap(), 0).unwrap();
        Box::new(Faulty { inner, fault: fault.clone(), is_midway: false })
    });
    let entrants = vec![Entrant::parse("random").unwrap(), faulty];
    let contest = Match::new(Openings::random(start), entrants).unwrap();
    contest.games(6).concurrency(concurrency).run().unwrap()
}

#[test]
fn each_panic_costs_one_game() {
    for step in ["construction", "reset", "search"] {
        for (panics, concurrency, lost) in [(2, 1, 2), (usize::MAX, 3, 6)] {
            let games = play(step, panics, concurrency);
            assert_eq!(games.len(), 6);
            for game in &games[..lost] {
                let forfeit = game.forfeit.as_ref().unwrap();
                assert_eq!(forfeit.reason, format!("it panicked: a bug in {step}"));
                assert_eq!((game.seating[forfeit.seat], game.points_of(0)), (1, Some(1.0)));
            }
            assert!(games[lost..].iter().all(|game| game.forfeit.is_none()), "{step}");
        }
    }
}

#[test]
fn a_panic_as_the_agent_is_dropped_loses_no_results() {
    assert_eq!(play("drop", usize::MAX, 2).len(), 6);
}
