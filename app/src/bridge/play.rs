//! `bridge play`: boards in the terminal.

use std::collections::HashMap;
use std::io::{self, Write};
use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bestreply::{Limits, Rng};
use bestreply_bridge_dds::{
    Bid, Board, Card, Deadline, Deal, Habits, Mistake, Play, Player, Review, Seat, Setting, Solver,
    Strain, View,
};
use bestreply_cli::{Common, read_line};
use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::boards::Source;
use super::card::{PlayerFlags, describe, info};
use super::display;
use super::review::{marked_tricks, mistake_json};
use super::typed::{self, HELP, Typed};

const REVIEW_TIME: Duration = Duration::from_secs(10);

#[derive(Args)]
pub struct PlayCommand {
    /// A PBN or LIN file [default: a random deal]
    file: Option<PathBuf>,
    /// The board's number in that file [default: the first]
    #[arg(long, value_name = "N", requires = "file")]
    board: Option<String>,
    /// Play this many boards in a row. The others learn how you signal
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = value_parser!(u16).range(1..))]
    boards: u16,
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
        let (boards, player) = (self.deal(seed)?, self.flags.player(seed)?);
        let mut habits = Habits::default();
        for board in boards {
            let mut table = Table::new(&self, board, habits, &player, common)?;
            let Some(tricks) = table.play_out()? else { break };
            table.report(tricks)?;
            habits.observe(&table.play, table.declarer);
        }
        Ok(())
    }

    fn deal(&self, seed: u64) -> Result<Vec<Board>> {
        let Some(path) = &self.file else {
            let mut rng = Rng::new(seed);
            let random = |number: u16| Board::new(&number.to_string(), Deal::random(13, &mut rng));
            return Ok((1..=self.boards).map(random).collect());
        };
        let is_earlier =
            |board: &Board| self.board.as_ref().is_some_and(|name| *name != board.name);
        let boards = Source::open(path)?.flatten().skip_while(is_earlier);
        let boards: Vec<Board> = boards.take(self.boards.into()).collect();
        ensure!(!boards.is_empty(), "{} has no such board", path.display());
        Ok(boards)
    }
}

/// One board, being played.
struct Table<'a> {
    board: Board,
    setting: Setting,
    declarer: Seat,
    /// The hand that the person holds, which is declarer's if they sit opposite.
    human: Seat,
    play: Play,
    /// The position before each of the person's cards.
    earlier_turns: Vec<Play>,
    /// Why the card player chose each of its cards.
    reasons: HashMap<Card, String>,
    player: &'a Player,
    flags: &'a PlayerFlags,
    common: &'a Common,
}

/// What comes of one typed line.
enum Reply {
    Ends(Turn),
    Says(String),
}

/// How the person's turn ends.
enum Turn {
    Card(Card),
    Undo,
    /// An accepted claim, of so many of the tricks left.
    Claim(u8),
    Quit,
}

impl<'a> Table<'a> {
    fn new(
        command: &'a PlayCommand,
        mut board: Board,
        habits: Habits,
        player: &'a Player,
        common: &'a Common,
    ) -> Result<Self> {
        if board.contract.zip(board.declarer).is_none() {
            give_contract(&mut board);
        }
        let (setting, (contract, declarer)) = command
            .flags
            .setting_of(&board)
            .zip(board.contract.zip(board.declarer))
            .context("there is no contract")?;
        let ending =
            board.play.filter(|play| play.size() < 13 && play.strain() == contract.bid.strain());
        let leader = ending.map_or(declarer.after(1), |play| play.first_leader());
        (board.play, board.result) = (None, None);
        Ok(Self {
            play: Play::new(board.deal, contract.bid.strain(), leader),
            board,
            setting: setting.with_habits(habits),
            declarer,
            human: if command.seat.is_with(declarer) { declarer } else { command.seat },
            earlier_turns: Vec::new(),
            reasons: HashMap::new(),
            player,
            flags: &command.flags,
            common,
        })
    }

    /// Declarer's tricks, unless the person quits.
    fn play_out(&mut self) -> Result<Option<u8>> {
        self.common.say(format!("{}{HELP}", display::record(&self.board)))?;
        while self.play.tricks_left() > 0 {
            let seat = self.play.to_play();
            let is_dummy = seat == self.declarer.partner();
            if seat != self.human && !(is_dummy && self.human == self.declarer) {
                let decision = self.flags.decide(self.player, &self.play, &self.setting)?;
                self.reasons.insert(decision.card, decision.reason);
                self.lay(decision.card)?;
                continue;
            }
            match self.ask()? {
                Turn::Card(card) => {
                    self.earlier_turns.push(self.play);
                    self.lay(card)?;
                }
                Turn::Undo => self.take_back()?,
                Turn::Claim(tricks) => {
                    let conceded = self.play.tricks_left() - tricks;
                    let more = if self.human == self.declarer { tricks } else { conceded };
                    return Ok(Some(self.play.tricks_won(self.declarer) + more));
                }
                Turn::Quit => return Ok(None),
            }
        }
        Ok(Some(self.play.tricks_won(self.declarer)))
    }

    fn lay(&mut self, card: Card) -> Result<()> {
        let seat = self.play.to_play();
        self.play.play(card)?;
        let json = json!({ "seat": seat.to_string(), "card": card.to_string() });
        self.common.emit(json, format!("{seat:#} plays {card:#}"))
    }

    /// Takes back the person's last card, and those played after it.
    fn take_back(&mut self) -> Result<()> {
        let Some(earlier) = self.earlier_turns.pop() else {
            return self.common.say("You have no card to take back.");
        };
        let cards: Vec<_> = self.play.history().skip(earlier.played().len()).collect();
        self.play = earlier;
        self.common.say(format!("Taken back: {}", display::cards(&cards)))
    }

    fn ask(&self) -> Result<Turn> {
        let (play, human) = (&self.play, self.human);
        let is_down = !play.played().is_empty() || play.size() < 13;
        let in_sight = |seat: Seat| seat == human || (seat == self.declarer.partner() && is_down);
        let trick: Vec<_> = play.history().skip(play.played().len() / 4 * 4).collect();
        self.common.say(format!(
            "\n{}Tricks: {} to you, {} against.  {}",
            display::hands(|seat| in_sight(seat).then(|| play.hand(seat))),
            play.tricks_won(human),
            play.tricks_won(human.after(1)),
            display::cards(&trick)
        ))?;
        loop {
            write!(io::stderr(), "{:#}> ", play.to_play())?;
            let Some(line) = read_line()? else { return Ok(Turn::Quit) };
            match self.answer(&line) {
                Ok(Reply::Ends(turn)) => return Ok(turn),
                Ok(Reply::Says(text)) => self.common.say(text)?,
                Err(mistake) => self.common.say(mistake.to_string())?,
            }
        }
    }

    fn answer(&self, line: &str) -> Result<Reply> {
        let (mut play, setting) = (self.play, &self.setting);
        let led = play.current_trick().first().map(|card| card.suit());
        let followed = led.filter(|&suit| !play.legal().suit(suit).is_empty());
        Ok(match typed::read(line, followed)? {
            Typed::Card(card) => play.play(card).map(|()| Reply::Ends(Turn::Card(card)))?,
            Typed::Undo => Reply::Ends(Turn::Undo),
            Typed::Quit => Reply::Ends(Turn::Quit),
            Typed::Help => Reply::Says(HELP.into()),
            Typed::Info => Reply::Says(info(&View::of(&play, setting)?, setting).1),
            Typed::Hint => Reply::Says(describe(
                play.to_play(),
                &self.flags.decide(self.player, &play, setting)?,
            )),
            Typed::Claim(tricks) => {
                let (left, limits) = (play.tricks_left(), self.flags.limits());
                let tricks = tricks.unwrap_or(left);
                match self.player.accepts_claim(&play, setting, tricks, &limits)? {
                    true => Reply::Ends(Turn::Claim(tricks)),
                    false => {
                        Reply::Says(format!("{tricks} of the last {left} is not sure. Play on."))
                    }
                }
            }
        })
    }

    /// Shows the four hands, the play, the cards that cost, and the result.
    fn report(&self, tricks: u8) -> Result<()> {
        let (play, review) = (&self.play, self.review());
        let score = (play.size() == 13).then(|| self.setting.score(tricks));
        let is_claimed = play.tricks_left() > 0;
        let unreviewed = || display::tricks(play.history()) + "The deal is too hard to review.\n";
        let text = format!(
            "\n{}{}Declarer takes {tricks} tricks{}{}.",
            display::board(&self.board),
            review.as_ref().map_or_else(unreviewed, |review| self.describe(review)),
            if is_claimed { " after the claim" } else { "" },
            score.map_or(String::new(), |score| format!(", and scores {score}"))
        );
        let errors: Option<Value> =
            review.map(|review| review.mistakes().iter().map(mistake_json).collect());
        let json =
            json!({ "tricks": tricks, "score": score, "claimed": is_claimed, "errors": errors });
        self.common.emit(json, text)
    }

    /// It is `None` for a freak deal that would keep the person waiting.
    fn review(&self) -> Option<Review> {
        let (mut solver, deadline) = (Solver::new(), Deadline::start(&Limits::time(REVIEW_TIME)));
        solver.costs_until(&self.play, &deadline);
        (!deadline.has_passed()).then(|| solver.review(&self.play))
    }

    /// The tricks with their errors marked, and the card player's reasons for its own.
    fn describe(&self, review: &Review) -> String {
        let best = review.tricks_at_start(self.declarer);
        let mut text = format!("Best play gives declarer {best} tricks.\n");
        text += &marked_tricks(&self.play, review);
        for Mistake { seat, card, .. } in review.mistakes() {
            let reason = self.reasons.get(card);
            text.extend(reason.map(|reason| format!("Why {seat:#} played {card:#}. {reason}\n")));
        }
        if review.mistakes().is_empty() { text + "No card cost a trick.\n" } else { text }
    }
}
