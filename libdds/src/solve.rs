//! `SolveBoard`, for one position or many.

use std::cmp::Reverse;

use bestreply_bridge_dds::{Deadline, Play, Seat, Solver};
use bestreply_gametree::Limits;

use crate::fault::{Fault, Result, require};
use crate::pbn::{self, Form};
use crate::sequences::{Sequence, sequences};
use crate::workers::Workers;
use crate::{Boards, FutureTricks, Holdings, List, Position, encoding};

/// The score of a forced card in mode 0.
const NOT_SEARCHED: i32 = -2;
/// The first score when no card reaches a target of two tricks or more.
const NOT_REACHED: i32 = -1;
/// Enough nodes to retrace a proof that the solver has just made.
const RETRACING: u64 = 256;

#[derive(Clone, Copy, PartialEq)]
enum Solutions {
    One,
    AllBest,
    AllLegal,
}

#[derive(PartialEq)]
pub(crate) struct Question {
    play: Play,
    /// `None` asks for as many tricks as can be had.
    target: Option<u8>,
    solutions: Solutions,
    scores_forced_card: bool,
}

impl Question {
    pub(crate) fn new(position: &Position, target: i32, solutions: i32, mode: i32) -> Result<Self> {
        require(target >= -1, Fault::TargetLow)?;
        require(target <= 13, Fault::TargetHigh)?;
        let solutions = match solutions {
            ..=0 => return Err(Fault::SolutionsLow),
            1 => Solutions::One,
            2 => Solutions::AllBest,
            3 => Solutions::AllLegal,
            4.. => return Err(Fault::SolutionsHigh),
        };
        require(mode >= 0, Fault::ModeLow)?;
        require(mode <= 2, Fault::ModeHigh)?;
        let (play, target) = (position.play(target)?, target.try_into().ok());
        // Mode 2 lets DDS keep its table. Ours is always kept, since it holds in any deal.
        Ok(Self { play, target, solutions, scores_forced_card: mode != 0 })
    }

    pub(crate) fn answer(&self, solver: &mut Solver) -> FutureTricks {
        let nodes_before = solver.nodes();
        let cards = self.scored_cards(solver);
        let mut answer = FutureTricks {
            nodes: (solver.nodes() - nodes_before).try_into().unwrap_or(i32::MAX),
            cards: cards.len() as i32,
            ..FutureTricks::default()
        };
        if cards.is_empty() && self.target > Some(1) {
            answer.scores[0] = NOT_REACHED;
        }
        for (place, (Sequence { top, rest }, score)) in cards.into_iter().enumerate() {
            answer.suits[place] = encoding::strain_number(top.suit().into()) as i32;
            answer.ranks[place] = top.rank().into();
            answer.equals[place] = encoding::holding(rest);
            answer.scores[place] = score;
        }
        answer
    }

    fn scored_cards(&self, solver: &mut Solver) -> Vec<(Sequence, i32)> {
        let (play, mut choices) = (&self.play, sequences(&self.play));
        let is_last_trick = play.tricks_left() == 1;
        if choices.len() == 1 && !self.scores_forced_card && !is_last_trick {
            return vec![(choices[0], NOT_SEARCHED)];
        } else if self.solutions == Solutions::AllLegal {
            return every_score(solver, play, &choices);
        }
        let tricks = match self.target {
            // In the last trick, DDS gives the card even if it loses.
            Some(1) if is_last_trick => solver.tricks(play),
            Some(target) if !solver.can_take(play, target) => return Vec::new(),
            Some(target) => target,
            None => solver.tricks(play),
        };
        if self.solutions == Solutions::One {
            choices = one_that_takes(solver, play, &choices, tricks).into_iter().collect();
        } else {
            let taking = solver.cards_that_take(play, tricks);
            choices.retain(|choice| taking.contains(choice.top));
        }
        choices.into_iter().map(|choice| (choice, tricks.into())).collect()
    }
}

/// Best first.
fn every_score(solver: &mut Solver, play: &Play, choices: &[Sequence]) -> Vec<(Sequence, i32)> {
    let scores = solver.scores(play);
    let scored = |&choice: &Sequence| {
        scores.iter().find(|score| score.0 == choice.top).map(|score| (choice, score.1.into()))
    };
    let mut cards: Vec<_> = choices.iter().filter_map(scored).collect();
    cards.sort_by_key(|&(_, score)| Reverse(score));
    cards
}

/// One of the `choices` that take `tricks`, which the solver has just shown can be taken.
fn one_that_takes(
    solver: &mut Solver,
    play: &Play,
    choices: &[Sequence],
    tricks: u8,
) -> Option<Sequence> {
    let mut first_proved = |limits: Limits| {
        choices.iter().copied().find(|choice| {
            let (mut after, deadline) = (*play, Deadline::start(&limits));
            after.play(choice.top).is_ok()
                && ends_with(solver, &after, play.to_play(), tricks, &deadline) == Some(true)
        })
    };
    // There are many leads, and a proof for any but the solver's own would be a new search.
    let is_lead = play.current_trick().is_empty();
    let retraced = is_lead.then(|| first_proved(Limits::nodes(RETRACING))).flatten();
    retraced.or_else(|| first_proved(Limits::default()))
}

/// Whether the side of `seat` can end with `total` tricks, if that is known by the deadline.
pub(crate) fn ends_with(
    solver: &mut Solver,
    play: &Play,
    seat: Seat,
    total: u8,
    deadline: &Deadline,
) -> Option<bool> {
    let needed = total.saturating_sub(play.tricks_won(seat));
    if play.to_play().is_with(seat) {
        solver.can_take_until(play, needed, deadline)
    } else {
        let to_stop_it = (play.tricks_left() + 1).saturating_sub(needed);
        solver.can_take_until(play, to_stop_it, deadline).map(|is_stopped| !is_stopped)
    }
}

/// A board that is wrong gets no cards, and the others are still solved.
pub(crate) fn many(
    boards: &Boards<impl Form<Holdings>>,
    solved: &mut List<FutureTricks>,
) -> Result {
    let question = |(at, position): (usize, &Position)| {
        Question::new(position, boards.targets[at], boards.solutions[at], boards.modes[at])
    };
    let questions: Vec<_> = pbn::positions(boards)?.iter().enumerate().map(question).collect();
    solved.items.iter_mut().for_each(|answer| answer.cards = 0);
    solved.fill(Workers::current().map(&questions, Question::answer))
}
