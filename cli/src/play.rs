//! `play`: a game in the terminal.

use std::collections::HashMap;
use std::io::{self, BufRead, Read, Write};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};
use bestreply::{Limits, Seat, mix};
use bestreply_anygame::files::{read_text, write_atomically};
use bestreply_anygame::{AgentSpec, AnyAgent, AnyGame, AnyRecord, SavedGame};
use clap::Args;
use serde_json::json;

use crate::Common;
use crate::analyse::{AGENT_HELP, describe};
use crate::output::{result_json, status, wrap};
use crate::setup::{Place, find};

const HUMAN: &str = "human";
const HINT_AGENT: &str = "master:time=500ms";
const MAX_SAVE_BYTES: u64 = 4 << 20;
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
    agents: Vec<AgentSpec>,
    /// The seats that people play, such as 0,3 [default: 0]
    #[arg(long = "seat", visible_alias = "human", value_name = "SEATS", value_delimiter = ',')]
    humans: Vec<Seat>,
    /// Let the AI play every seat
    #[arg(long, conflicts_with = "humans")]
    watch: bool,
    /// Keep the game in this new file, after every move
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Go on with a saved game, and keep saving to it
    #[arg(long, value_name = "FILE", conflicts_with_all = ["position", "moves", "rules"])]
    resume: Option<PathBuf>,
}

impl Play {
    pub(crate) fn run(self, games: &[AnyGame], common: &Common) -> Result<()> {
        let (record, saved_players) = match &self.resume {
            Some(path) => {
                let text = read_text(path, MAX_SAVE_BYTES)?;
                self.load(&text, games).with_context(|| path.display().to_string())?
            }
            None => {
                (self.place.open(find(games, self.game.as_deref().unwrap_or_default())?)?, vec![])
            }
        };
        ensure!(
            record.outcome().is_none() || self.resume.is_some(),
            "the game is over in this position. {}",
            status(&record)
        );
        if let Some(path) = self.save.as_ref().filter(|&path| Some(path) != self.resume.as_ref()) {
            ensure!(!path.exists(), "{} exists; use --resume to go on with it", path.display());
        }
        let players = self.seat_players(record.seats(), &saved_players)?;
        let (mut agents, seed) = (HashMap::new(), common.seed_or_random());
        for (seat, player) in players.iter().enumerate() {
            if player != HUMAN && !agents.contains_key(player) {
                agents.insert(
                    player.clone(),
                    record.agent(&player.parse()?, seed ^ mix(seat as u64))?,
                );
            }
        }
        Table { record, players, agents, file: self.save.or(self.resume), common }.play()
    }

    fn load(&self, text: &str, games: &[AnyGame]) -> Result<(AnyRecord, Vec<String>)> {
        let saved: SavedGame = text.parse()?;
        let record = saved.replay(find(games, self.game.as_ref().unwrap_or(&saved.game))?)?;
        Ok((record, saved.players))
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
        let mut agents = self.agents.iter().map(ToString::to_string).cycle();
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
    players: Vec<String>,
    /// By name, so that seats with the same agent share its memory.
    agents: HashMap<String, Box<dyn AnyAgent>>,
    file: Option<PathBuf>,
    common: &'a Common,
}

impl Table<'_> {
    fn play(mut self) -> Result<()> {
        let watching = !self.players.iter().any(|player| player == HUMAN);
        self.autosave()?;
        if !watching {
            self.common.say(COMMANDS)?;
        }
        while self.record.outcome().is_none() {
            let Some(agent) = self.agents.get_mut(&self.players[self.record.to_move()]) else {
                if self.take_human_turn()? {
                    continue;
                }
                break;
            };
            let report = agent.search(&self.record, &Limits::default(), &mut |_| {})?;
            self.make_move(&report.best_move, &format!("  ({})", describe(&report)))?;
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
        self.common.emit(
            json!({ "result": result_json(record), "position": position, "moves": moves }),
            text,
        )
    }

    fn make_move(&mut self, mv: &str, remark: &str) -> Result<()> {
        let (seat, path) = (self.record.to_move(), self.record.path(mv)?);
        let mv = self.record.play(mv)?;
        self.autosave()?;
        let shown = path.iter().all(|cell| mv.contains(cell));
        let route = if shown { String::new() } else { format!(" by way of {}", path.join(" ")) };
        let json = json!({ "seat": seat, "move": mv, "path": path });
        self.common.emit(json, format!("Seat {seat} plays {mv}{route}{remark}"))
    }

    /// Reads commands until the position changes. Answers false if the person leaves.
    fn take_human_turn(&mut self) -> Result<bool> {
        let legal = wrap("Legal:", &self.record.legal_moves());
        let board = format!("\n{}\n{legal}", self.common.board(&self.record));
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
            if self.players[earlier.to_move()] == HUMAN {
                self.record = earlier;
                return true;
            }
        }
        false
    }

    fn save_as(&mut self, name: &str) -> Result<String> {
        let named = Some(PathBuf::from(name)).filter(|_| !name.is_empty());
        let path = named.or(self.file.clone()).context("Name a file: save FILE")?;
        let is_save = |path: &Path| {
            read_text(path, MAX_SAVE_BYTES).is_ok_and(|text| text.parse::<SavedGame>().is_ok())
        };
        ensure!(
            !path.exists() || is_save(&path),
            "{} exists and is not a saved game",
            path.display()
        );
        self.write(&path)?;
        Ok(format!("Saved to {}.", path.display()))
    }

    fn autosave(&self) -> Result<()> {
        self.file.as_deref().map_or(Ok(()), |path| self.write(path))
    }

    fn write(&self, path: &Path) -> Result<()> {
        Ok(write_atomically(path, &SavedGame::new(&self.record, self.players.clone()).to_string())?)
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
