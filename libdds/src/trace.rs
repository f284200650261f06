//! `AnalysePlay`: declarer's tricks after each card, for one board or many.

use bestreply_bridge_dds::{Deadline, Play, Solver};

use crate::fault::{Fault, Result, require};
use crate::pbn::{self, Form};
use crate::solve::ends_with;
use crate::workers::Workers;
use crate::{Boards, Holdings, List, PlayTraceBin, Position, SolvedPlay, encoding};

#[derive(PartialEq)]
pub(crate) struct Trace {
    /// The position given, and the one after each card.
    positions: Vec<Play>,
    /// The number of results to report.
    number: i32,
}

impl Trace {
    pub(crate) fn new(position: &Position, trace: &PlayTraceBin) -> Result<Self> {
        let mut play = position.play(-1)?;
        // DDS leaves out the last trick, and counts the cards on the table as part of `number`.
        let before_last_trick = 4 * i32::from(play.tricks_left() - 1);
        let cards = trace.number.min(before_last_trick).saturating_sub(play.played().len() as i32);
        let mut positions = vec![play];
        for place in 0..cards.max(0) as usize {
            let card = encoding::card(trace.suits[place], trace.ranks[place]).ok_or(Fault::Play)?;
            play.play_or_revoke(card).or(Err(Fault::Play))?;
            positions.push(play);
        }
        Ok(Self { positions, number: cards + 1 })
    }

    pub(crate) fn analyse(&self, solver: &mut Solver) -> SolvedPlay {
        let (start, no_deadline) = (&self.positions[0], Deadline::default());
        let declarer = start.first_leader().after(3);
        // Turns declarer's tricks into those of the side to play, and back.
        let for_side = |play: &Play, tricks: u8| {
            if play.to_play().is_with(declarer) { tricks } else { start.size() - tricks }
        };
        let mut solved = SolvedPlay { number: self.number, tricks: [0; 53] };
        let mut tricks = for_side(start, solver.tricks(start));
        solved.tricks[0] = tricks.into();
        for ([before, after], result) in self.positions.array_windows().zip(&mut solved.tricks[1..])
        {
            // A card can only cost its side.
            let mut kept = for_side(before, tricks);
            while ends_with(solver, after, before.to_play(), kept, &no_deadline) == Some(false) {
                kept -= 1;
            }
            tricks = for_side(before, kept);
            *result = tricks.into();
        }
        solved
    }
}

/// A board that is wrong is left as it was, and the others are still analysed.
pub(crate) fn many(
    boards: &Boards<impl Form<Holdings>>,
    traces: &List<impl Form<PlayTraceBin>>,
    solved: &mut List<SolvedPlay>,
) -> Result {
    let positions = pbn::positions(boards)?;
    let traces = traces.used(Fault::Unknown)?.iter().map(Form::binary);
    let traces: Vec<_> = traces.collect::<Result<_>>()?;
    require(positions.len() == traces.len(), Fault::Unknown)?;
    let traces: Vec<_> =
        positions.iter().zip(&traces).map(|(start, cards)| Trace::new(start, cards)).collect();
    solved.fill(Workers::current().map(&traces, Trace::analyse))
}
