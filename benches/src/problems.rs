//! Textbook bridge problems, composed and labelled by a model.

use std::error::Error;

use bestreply_bridge_dds::{Auction, Card, Deal, Hand, Seat, Setting, System, View};

/// One problem on each of 30 themes.
pub const FIRST: &str = include_str!("../../bridge-dds/tests/player/problems.tsv");
/// Another on each theme.
pub const SECOND: &str = include_str!("../../bridge-dds/tests/player/more-problems.tsv");

/// A position, and its right answers.
#[derive(Debug)]
pub struct Problem {
    /// Its name, such as `lead-27a`.
    pub id: &'static str,
    /// What the seat to play sees.
    pub view: View,
    /// The cards that solve it.
    pub accepted: Hand,
}

/// The problems of [`FIRST`] or [`SECOND`].
pub fn read(table: &'static str) -> impl Iterator<Item = Problem> {
    table.lines().skip(1).map(|line| parse(line).expect("the problem is well formed"))
}

fn parse(line: &'static str) -> Result<Problem, Box<dyn Error>> {
    let [id, _, deal, contract, declarer, dealer, auction, played, accepted, _] =
        line.split('\t').collect::<Vec<_>>()[..]
    else {
        return Err("a problem has ten columns".into());
    };
    let cards =
        |text: &str| text.split_whitespace().map(str::parse).collect::<Result<Vec<Card>, _>>();
    let (declarer, auction): (Seat, _) =
        (declarer.parse()?, Auction::parse(dealer.parse()?, auction)?);
    let setting =
        Setting::new(contract.parse()?, declarer).with_auction(&auction, System::American)?;
    let hands = Deal::parse_partial(deal)?;
    let view = View::from_partial(hands, &setting, declarer.after(1), &cards(played)?)?;
    Ok(Problem { id, view, accepted: cards(accepted)?.into_iter().collect() })
}
