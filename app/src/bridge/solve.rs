//! `bridge solve`.

use anyhow::{Context, Result, ensure};
use bestreply_bridge_dds::{BridgeError, Card, Deal, Play, Seat, Solver, Strain};
use bestreply_cli::Common;
use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::display;

#[derive(Args)]
pub struct Solve {
    /// The hands before any of the cards played, as in "N:AKQ.432.T98.7654 ..."
    #[arg(long)]
    deal: Deal,
    /// C, D, H, S or NT
    #[arg(long)]
    strain: Strain,
    /// N, E, S or W
    #[arg(long, value_name = "SEAT", required_unless_present = "leader")]
    declarer: Option<Seat>,
    /// Who leads first [default: the seat on declarer's left]
    #[arg(long, value_name = "SEAT")]
    leader: Option<Seat>,
    /// The cards played so far, as in "SA H2"
    #[arg(long, value_name = "CARDS", default_value = "")]
    played: String,
    /// Search only this many tricks, and estimate the rest
    #[arg(long, value_name = "TRICKS", value_parser = value_parser!(u8).range(1..=13))]
    lookahead: Option<u8>,
    /// Also give the tricks that each card played has cost
    #[arg(long)]
    costs: bool,
}

/// Calls `play` on each card of `--played`, and numbers the one that it refuses.
pub fn for_each_card(
    played: &str,
    mut play: impl FnMut(Card) -> Result<(), BridgeError>,
) -> Result<()> {
    let mut words = (1..).zip(played.split([' ', ',', '\t', '\n']).filter(|word| !word.is_empty()));
    words.try_for_each(|(number, word): (u32, _)| {
        word.parse().and_then(&mut play).with_context(|| format!("card {number} of --played"))
    })
}

impl Solve {
    pub fn run(self, common: &Common) -> Result<()> {
        let leader =
            self.leader.or(self.declarer.map(|seat| seat.after(1))).context("name the declarer")?;
        let (mut play, mut solver) = (Play::new(self.deal, self.strain, leader), Solver::new());
        for_each_card(&self.played, |card| play.play(card))?;
        ensure!(self.costs || play.tricks_left() > 0, BridgeError::PlayIsOver);
        solver.set_lookahead(self.lookahead);
        let scores = solver.scores(&play);

        let named: Value =
            scores.iter().map(|(card, tricks)| (card.to_string(), *tricks)).collect();
        let mut json = json!({ "scores": named, "to_play": play.to_play().to_string() });
        let mut text =
            display::hands(|seat| Some(play.hand(seat))) + &display::tricks(play.history());
        text += &format!(
            "{:#} to play, in {}. Tricks for that side:",
            play.to_play(),
            display::strain(self.strain)
        );
        for tricks in (0..=13).rev().filter(|&tricks| scores.iter().any(|score| score.1 == tricks))
        {
            let cards: String = scores
                .iter()
                .filter(|score| score.1 == tricks)
                .map(|score| format!(" {:#}", score.0))
                .collect();
            text += &format!("\n{tricks:3}:{cards}");
        }
        if self.costs {
            let costs = solver.costs(&play);
            let errors = play.history().zip(&costs).filter(|&(_, &cost)| cost > 0);
            text.extend(
                errors.map(|((seat, card), cost)| format!("\n{card:#} by {seat:#} cost {cost}.")),
            );
            json["costs"] = json!(costs);
        }
        common.emit(json, text)
    }
}
