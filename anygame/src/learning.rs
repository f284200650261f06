//! A learner for a game that is chosen at run time, on the searches that its agents have.

use bestreply::prelude::*;
use bestreply::{ParseError, Playable};
use bestreply_learn::{Learner, Teacher, search_with};
use bestreply_network::parts::Label;

use crate::evaluation::{EvalChoice, Source};

pub(crate) fn learner<G: Playable>(
    start: &G,
    from: Option<&str>,
) -> Result<Learner<()>, ParseError> {
    let source = from.map(|name| Source::find(&EvalChoice::named(name), start)).transpose()?;
    let seats = start.seats();
    let (network, teacher) = match source {
        None => (None, None),
        Some(Source::Network(network)) => (Some(network), None),
        Some(written) => {
            let evaluator = written.clone().build();
            let evaluate = Box::new(move |game: &G, seat| evaluator.score(game, seat));
            (
                None,
                Some(Teacher { agent: Box::new(move || search(written.clone(), seats)), evaluate }),
            )
        }
    };
    let make_agent = Box::new(move |network| search(Source::Network(network), seats));
    let learner = Learner::with_searches(Label::of(start), start.clone(), make_agent, teacher)
        .map_err(|error| ParseError::new(error.to_string()))?
        .ordering(&G::classic().tuning(start));
    Ok(network.iter().fold(learner, Learner::network).erase())
}

fn search<G: Playable>(source: Source<G>, seats: usize) -> Box<dyn Agent<G>> {
    if const { *G::PLAYERS.end() > 2 } {
        search_with::<G, true>(source.build(), seats)
    } else {
        search_with::<G, false>(source.build(), seats)
    }
}
