//! `bridge play`: a board in the terminal.

use std::io::{self, Write};
use std::path::PathBuf;

use anyhow::{Context, Result};
use bestreply::Rng;
use bestreply_bridge_dds::{
    Bid, Board, Card, Deal, Play, Player, Seat, Setting, Solver, Strain, View,
};
use bestreply_cli::{Common, read_line};
use clap::Args;
use serde_json::json;

use super::boards::Source;
use super::card::{PlayerFlags, describe, info};
use super::display;

const COMMANDS: &str = "Type a card such as SA or HT, or: hint, info, undo, help, quit.";

#[derive(Args)]
pub struct PlayCommand {
    /// A PBN or LIN file [default: a random deal]
    file: Option<PathBuf>,
    /// The board's number in that file [default: the first]
    #[arg(long, value_name = "N", requires = "file")]
    board: Option<String>,
    /// Your seat. As declarer or dummy you play both hands
    #[arg(long, default_value = "S")]
    seat: Seat,
    #[command(flatten)]
    flags: PlayerFlags,
}

/// With no auction to go by: the par contract, or 1NT by the dealer if the deal is passed out.
/// An ending that names its strain is played at the one level, by default with the leader defending.
fn give_contract(board: &mut Board) {
    if let Some(bid) =
        board.strain.filter(|_| board.contract.is_none()).and_then(|strain| Bid::new(1, strain))
    {
        let on_right = board.play.map(|play| play.first_leader().after(3));
        board.contract = Some(bid.into());
        board.declarer = board.declarer.or(on_right).or(Some(board.dealer));
        return;
    }
    let par = Solver::new().table(&board.deal).par(board.dealer, board.vulnerability);
    let fallback = Bid::new(1, Strain::NoTrump).map(|bid| (bid.into(), board.dealer));
    (board.contract, board.declarer) = par.contracts.first().copied().or(fallback).unzip();
}

impl PlayCommand {
    pub fn run(self, common: &Common) -> Result<()> {
        let seed = common.seed_or_random();
        let mut board = match &self.file {
            None => Board::new("1", Deal::random(13, &mut Rng::new(seed))),
            Some(path) => {
                let wanted =
                    |board: &Board| self.board.as_ref().is_none_or(|name| *name == board.name);
                Source::open(path)?
                    .flatten()
                    .find(wanted)
                    .with_context(|| format!("{} has no such board", path.display()))?
            }
        };
        if board.contract.zip(board.declarer).is_none() {
            give_contract(&mut board);
        }
        let (setting, (contract, declarer)) = self
            .flags
            .setting_of(&board)
            .zip(board.contract.zip(board.declarer))
            .context("there is no contract")?;
        let ending =
            board.play.filter(|play| play.size() < 13 && play.strain() == contract.bid.strain());
        let leader = ending.map_or(declarer.after(1), |play| play.first_leader());
        (board.play, board.result) = (None, None);
        common.say(format!("{}{COMMANDS}", display::record(&board)))?;

        let human = if self.seat.is_with(declarer) { declarer } else { self.seat };
        let is_yours =
            |seat: Seat| seat == human || (human == declarer && seat == declarer.partner());
        let (player, mut play) =
            (self.flags.player(seed)?, Play::new(board.deal, contract.bid.strain(), leader));
        let mut earlier_turns = Vec::new();
        while play.tricks_left() > 0 {
            let seat = play.to_play();
            let card = if is_yours(seat) {
                let in_sight = |other: Seat| {
                    let is_down = !play.played().is_empty() || play.size() < 13;
                    other == human || (other == declarer.partner() && is_down)
                };
                let trick: Vec<_> = play.history().skip(play.played().len() / 4 * 4).collect();
                let tricks = format!(
                    "Tricks: {} to you, {} against.",
                    play.tricks_won(human),
                    play.tricks_won(human.after(1))
                );
                common.say(format!(
                    "\n{}{tricks}  {}",
                    display::hands(|other| in_sight(other).then(|| play.hand(other))),
                    display::cards(&trick)
                ))?;
                match self.ask(&player, &play, &setting, common)? {
                    Reply::Card(card) => {
                        earlier_turns.push(play);
                        card
                    }
                    Reply::Undo => {
                        play = earlier_turns.pop().unwrap_or(play);
                        continue;
                    }
                    Reply::Quit => return Ok(()),
                }
            } else {
                self.flags.decide(&player, &play, &setting)?.card
            };
            play.play(card)?;
            common.emit(
                json!({ "seat": seat.to_string(), "card": card.to_string() }),
                format!("{seat:#} plays {card:#}"),
            )?;
        }
        let tricks = play.tricks_won(declarer);
        let score = (play.size() == 13).then(|| setting.score(tricks));
        let text = format!(
            "\n{}Declarer takes {tricks} tricks{}.",
            display::board(&board),
            score.map_or(String::new(), |score| format!(", and scores {score}"))
        );
        common.emit(json!({ "tricks": tricks, "score": score }), text)
    }

    fn ask(
        &self,
        player: &Player,
        play: &Play,
        setting: &Setting,
        common: &Common,
    ) -> Result<Reply> {
        loop {
            write!(io::stderr(), "{:#}> ", play.to_play())?;
            let Some(line) = read_line()? else { return Ok(Reply::Quit) };
            common.say(match line.to_ascii_lowercase().as_str() {
                "quit" | "exit" => return Ok(Reply::Quit),
                "undo" => return Ok(Reply::Undo),
                "" | "help" | "?" => COMMANDS.into(),
                "hint" => describe(play.to_play(), &self.flags.decide(player, play, setting)?),
                "info" => info(&View::of(play, setting)?, setting).1,
                _ => match line.parse().and_then(|card| { *play }.play(card).map(|()| card)) {
                    Ok(card) => return Ok(Reply::Card(card)),
                    Err(error) => error.to_string(),
                },
            })?;
        }
    }
}

enum Reply {
    Card(Card),
    Undo,
    Quit,
}
