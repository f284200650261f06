//! `play`: a game in the terminal.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bestreply::{BoardStyle, Dice, Limits, Rng, Seat, mix};
use bestreply_anygame::{AnyAgent, AnyGame, AnyRecord, SavedGame};
use clap::Args;
use serde_json::json;

use crate::Common;
use crate::analyse::{AGENT_HELP, describe};
use crate::output::{result_json, status, wrap};
use crate::saves::{Saves, read_save};
use crate::setup::{Place, find};

const HUMAN: &str = "human";
const HINT_AGENT: &str = "master:time=500ms";
const MAX_LINE_BYTES: u64 = 1 << 20;
const COMMANDS: &str = "Type a move, or: moves, hint, undo, board, save FILE, help, quit.";

#[derive(Debug, Args)]
#[command(after_help = AGENT_HELP)]
pub struct Play {
    /// The game's id; `games` lists them
    #[arg(required_unless_present = "resume")]
    game: Option<String>,
    #[command(flatten)]
    place: Place,
    /// The AI. Give it once for all its seats, or once for each [default: master]
    #[arg(long = "agent", visible_alias = "level", value_name = "AGENT")]
    agents: Vec<String>,
    /// The seats that people play, such as 0,3 [default: 0]
    #[arg(long = "seat", visible_alias = "human", value_name = "SEATS", value_delimiter = ',')]
    humans: Vec<Seat>,
    /// Let the AI play every seat
    #[arg(long, conflicts_with = "humans")]
    watch: bool,
    /// Keep the game in this new file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Let --save replace a file that exists
    #[arg(long, requires = "save")]
    force: bool,
    /// Go on with a saved game, and keep saving to it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "rules"])]
    resume: Option<PathBuf>,
}

impl Play {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let seed = common.seed_or_random();
        let (record, saved_players) = match &self.resume {
            Some(path) => {
                let saved = read_save(path)?;
                let record =
                    self.replay(&saved, games).with_context(|| path.display().to_string())?;
                (record, saved.players)
            }
            None => {
                let game = find(games, self.game.as_deref().unwrap_or_default())?;
                let start = self.place.open(game)?;
                let dealt = start.deal(&mut Rng::new(mix(!seed)));
                (dealt.filter(|_| self.place.is_a_start()).unwrap_or(start), vec![])
            }
        };
        ensure!(
            record.outcome().is_none() || self.resume.is_some(),
            "the game is over in this position. {}",
            status(&record)
        );
        if let Some(path) = self.save.as_ref().filter(|_| self.resume.is_none() && !self.force) {
            ensure!(
                !path.is_file() || read_save(path).is_err(),
                "{} exists; use --resume to go on with it, or --force to replace it",
                path.display()
            );
        }
        self.agents.iter().try_for_each(|agent| record.parse_agent(agent).map(drop))?;
        let players = self.seat_players(record.seats(), &saved_players)?;
        let mut agents = HashMap::new();
        for (seat, player) in players.iter().enumerate() {
            if player != HUMAN && !agents.contains_key(player) {
                agents.insert(
                    player.clone(),
                    record.agent(&record.parse_agent(player)?, seed ^ mix(seat as u64))?,
                );
            }
        }
        let (file, saves) = (self.save.or(self.resume), Saves::new(find(games, record.game_id())?));
        let mut table =
            Table { record, dice: Dice::new(seed), players, agents, file, saves, common };
        table.file.clone().map_or(Ok(()), |path| table.write(&path, self.force))?;
        table.play()
    }

    fn replay(&self, saved: &SavedGame, games: &[AnyGame]) -> Result<AnyRecord> {
        Ok(saved.replay(find(games, self.game.as_ref().unwrap_or(&saved.game))?)?)
    }

    /// Who sits in each seat: as the flags say, or else as was saved, or else by default.
    fn seat_players(&self, seats: usize, saved: &[String]) -> Result<Vec<String>> {
        if let Some(seat) = self.humans.iter().find(|&&seat| seat >= seats) {
            bail!("there is no seat {seat}; this game has seats 0 to {}", seats - 1);
        }
        let was_human =
            |seat: Seat| saved.get(seat).map_or(seat == 0, |name| name.eq_ignore_ascii_case(HUMAN));
        let is_human = |seat: Seat| match self.humans.is_empty() {
            true => !self.watch && was_human(seat),
            false => self.humans.contains(&seat),
        };
        let (given, wanted) =
            (self.agents.len(), (0..seats).filter(|&seat| !is_human(seat)).count());
        ensure!(
            given <= 1 || given == wanted,
            "{given} agents were given for the AI's {wanted} seats"
        );
        let mut agents = self.agents.iter().map(|agent| agent.trim().to_owned()).cycle();
        let player = |seat: Seat| {
            let before = saved.get(seat).filter(|_| !was_human(seat)).cloned();
            if is_human(seat) {
                HUMAN.into()
            } else {
                agents.next().or(before).unwrap_or("master".into())
            }
        };
        Ok((0..seats).map(player).collect())
    }
}

struct Table<'a> {
    record: AnyRecord,
    dice: Dice,
    players: Vec<String>,
    /// By name, so that seats with the same agent share its memory.
    agents: HashMap<String, Box<dyn AnyAgent>>,
    file: Option<PathBuf>,
    saves: Saves<'a>,
    common: &'a Common,
}

impl Table<'_> {
    fn play(mut self) -> Result<()> {
        let watching = !self.players.iter().any(|player| player == HUMAN);
        if !watching {
            self.common.say(COMMANDS)?;
        }
        while self.record.outcome().is_none() {
            if self.roll()? {
                continue;
            }
            let Some(agent) = self.agents.get_mut(&self.players[self.record.to_move()]) else {
                if self.take_human_turn()? {
                    continue;
                }
                break;
            };
            let report = agent.search(&self.record, &Limits::default(), &mut |_| {})?;
            // A score would tell of the cards that the agent holds.
            let is_secret = self.record.has_hidden_hands() && !watching;
            let remark = format!("  ({})", describe(&report));
            self.make_move(&report.best_move, if is_secret { "" } else { &remark })?;
            if watching && !self.common.json && self.record.outcome().is_none() {
                self.common.say(self.common.board(&self.record))?;
            }
        }
        let (record, kept) = (&self.record, self.file.as_ref());
        let text = match (record.outcome(), kept) {
            (Some(_), _) => format!("\n{}\n{}", self.common.board(record), status(record)),
            (None, Some(path)) => {
                format!("The game is saved. Go on with: play --resume {}", path.display())
            }
            (None, None) => format!("The game was left at: {}", record.position()),
        };
        let (position, moves) = (record.position(), record.moves());
        let json = json!({ "result": result_json(record), "position": position, "moves": moves });
        self.common.emit(json, text)
    }

    /// Rolls the dice if they are due, and answers whether they were.
    fn roll(&mut self) -> Result<bool> {
        let before = self.record.is_chance().then(|| self.record.clone());
        let Some((before, roll)) = before.zip(self.record.roll(self.dice)) else {
            return Ok(false);
        };
        self.autosave()?;
        let seat = before.to_move();
        let roll = self.is_seen_by_all(&before, &roll).then_some(roll);
        let text = format!("Seat {seat} rolls {}", roll.as_deref().unwrap_or("unseen"));
        self.common.emit(json!({ "seat": seat, "move": roll, "path": [] }), text).map(|()| true)
    }

    /// Whether every person at the table may know of a move.
    fn is_seen_by_all(&self, record: &AnyRecord, mv: &str) -> bool {
        let mut people = (0..self.players.len()).filter(|&other| self.players[other] == HUMAN);
        people.all(|person| person == record.to_move() || record.is_seen(mv, person))
    }

    fn make_move(&mut self, mv: &str, remark: &str) -> Result<()> {
        let (seat, path) = (self.record.to_move(), self.record.path(mv)?);
        let is_seen = self.is_seen_by_all(&self.record, mv);
        let mv = self.record.play(mv)?;
        self.autosave()?;
        if !is_seen {
            let json = json!({ "seat": seat, "move": null, "path": [] });
            return self.common.emit(json, format!("Seat {seat} moves unseen"));
        }
        let route = match path.last() {
            Some(end) if self.record.diagram().style == BoardStyle::Track => format!(" to {end}"),
            _ if path.iter().all(|cell| mv.contains(cell)) => String::new(),
            _ => format!(" by way of {}", path.join(" ")),
        };
        let json = json!({ "seat": seat, "move": mv, "path": path });
        self.common.emit(json, format!("Seat {seat} plays {mv}{route}{remark}"))
    }

    /// Reads commands until the position changes. Answers false if the person leaves.
    fn take_human_turn(&mut self) -> Result<bool> {
        let legal = wrap("Legal:", &self.record.legal_moves());
        let view = self.record.view(self.record.to_move());
        let board =
            format!("\n{}\n{legal}", view.unwrap_or_else(|| self.common.board(&self.record)));
        self.common.say(&board)?;
        loop {
            write!(io::stderr(), "seat {}> ", self.record.to_move())?;
            let Some(line) = read_line()? else { return Ok(false) };
            let (command, argument) = line.split_once(' ').unwrap_or((&line, ""));
            let reply = match command.to_ascii_lowercase().as_str() {
                _ if self.record.path(&line).is_ok() => {
                    return self.make_move(&line, "").map(|()| true);
                }
                "" => continue,
                "quit" | "exit" | "q" => return Ok(false),
                "help" | "?" => COMMANDS.into(),
                "moves" | "legal" => legal.clone(),
                "board" | "show" => board.clone(),
                "hint" => self.hint()?,
                "undo" if self.undo() => return self.autosave().map(|()| true),
                "undo" => "You have no move to take back.".into(),
                "save" => {
                    self.save_as(argument.trim()).unwrap_or_else(|error| format!("{error:#}"))
                }
                _ => {
                    self.record.path(&line).err().map(|error| error.to_string()).unwrap_or_default()
                }
            };
            self.common.say(reply)?;
        }
    }

    fn hint(&self) -> Result<String> {
        let mut adviser = self.record.agent(&HINT_AGENT.parse()?, 0)?;
        let report = adviser.search(&self.record, &Limits::default(), &mut |_| {})?;
        Ok(format!("Try {}  ({})", report.best_move, describe(&report)))
    }

    /// Goes back to a person's last turn, if there was one.
    fn undo(&mut self) -> bool {
        let mut earlier = self.record.clone();
        while earlier.undo() {
            if self.players[earlier.to_move()] == HUMAN && !earlier.is_chance() {
                self.record = earlier;
                return true;
            }
        }
        false
    }

    fn save_as(&mut self, argument: &str) -> Result<String> {
        let forced = argument.strip_prefix("--force").or(argument.strip_suffix(" --force"));
        let name = forced.unwrap_or(argument).trim();
        let named = Some(PathBuf::from(name)).filter(|_| !name.is_empty());
        let path = named.or(self.file.clone()).context("Name a file: save FILE")?;
        self.write(&path, forced.is_some())?;
        Ok(format!("Saved to {}.", path.display()))
    }

    fn autosave(&mut self) -> Result<()> {
        self.file.clone().map_or(Ok(()), |path| self.write(&path, false)).with_context(|| {
            let (start, moves) = (self.record.start(), self.record.moves().join(" "));
            format!("the game stops unsaved, at --position \"{start}\" --moves \"{moves}\"")
        })
    }

    fn write(&mut self, path: &Path, force: bool) -> Result<()> {
        self.saves.write(path, SavedGame::new(&self.record, self.players.clone()), force)
    }
}

/// A trimmed line of standard input, or `None` at its end.
#[doc(hidden)]
pub fn read_line() -> io::Result<Option<String>> {
    let mut bytes = Vec::new();
    let length = io::stdin().lock().take(MAX_LINE_BYTES).read_until(b'\n', &mut bytes)?;
    let line = String::from_utf8_lossy(&bytes);
    Ok((length > 0).then(|| line.trim_start_matches('\u{feff}').trim().to_owned()))
}
