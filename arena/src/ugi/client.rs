//! An outside engine as a player.

use std::io::{BufRead, BufReader, Read, Write};
use std::process::{Child, Command, Stdio};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::time::{Duration, Instant};

use bestreply::SearchError;
use bestreply_anygame::AnyRecord;

use super::ProgramSpec;
use crate::entrant::{Clocks, Player};

const MAX_LINE_BYTES: u64 = 1 << 16;

/// What an engine answered.
pub(crate) struct Reply {
    /// The word after the keyword.
    pub(crate) word: String,
    /// The last depth that it told.
    pub(crate) depth: u32,
    /// The first line before the answer that speaks of an error.
    pub(crate) complaint: Option<String>,
}

/// A running engine. Threads carry its input and output, so that neither can block the match.
struct Process {
    child: Child,
    commands: Sender<String>,
    replies: Receiver<String>,
}

impl Drop for Process {
    fn drop(&mut self) {
        _ = self.commands.send("quit".into());
        let deadline = Instant::now() + Duration::from_millis(100);
        while matches!(self.child.try_wait(), Ok(None)) && Instant::now() < deadline {
            std::thread::sleep(Duration::from_millis(2));
        }
        _ = self.child.kill();
        _ = self.child.wait();
    }
}

/// An engine that is started again for the next game if it fails in one.
pub(crate) struct Program {
    spec: ProgramSpec,
    process: Option<Process>,
}

impl Program {
    pub(crate) fn start(spec: &ProgramSpec) -> std::io::Result<Self> {
        let mut program = Self { spec: spec.clone(), process: Some(spawn(spec)?) };
        // One that cannot even greet forfeits each game, with the reason, as it is tried again.
        _ = program.greet();
        Ok(program)
    }

    fn greet(&mut self) -> Result<(), SearchError> {
        self.ask("ugi", "ugiok", Duration::ZERO)?;
        self.spec
            .options
            .iter()
            .for_each(|(name, value)| self.tell(&format!("setoption name {name} value {value}")));
        self.ask("isready", "readyok", Duration::ZERO).map(drop)
    }

    pub(crate) fn tell(&self, command: &str) {
        self.process.iter().for_each(|process| _ = process.commands.send(command.into()));
    }

    /// Sends a command, and waits for the line that begins with `keyword`.
    pub(crate) fn ask(
        &mut self,
        command: &str,
        keyword: &str,
        thinking: Duration,
    ) -> Result<Reply, SearchError> {
        self.tell(command);
        let (deadline, mut depth) = (Instant::now() + thinking + self.spec.timeout, 0);
        let mut complaint = None;
        let failure = loop {
            let (Some(process), Some(left)) =
                (&self.process, deadline.checked_duration_since(Instant::now()))
            else {
                break "hung";
            };
            let line = match process.replies.recv_timeout(left) {
                Ok(line) => line,
                Err(RecvTimeoutError::Timeout) => break "hung",
                Err(RecvTimeoutError::Disconnected) => break "crashed",
            };
            let words: Vec<&str> = line.split_whitespace().collect();
            if words.first() == Some(&keyword) {
                let word = words.get(1).copied().unwrap_or_default().into();
                return Ok(Reply { word, depth, complaint });
            }
            complaint = complaint.or_else(|| is_complaint(&line).then(|| line.trim().into()));
            depth = words
                .windows(2)
                .find(|pair| pair[0] == "depth")
                .and_then(|pair| pair[1].parse().ok())
                .unwrap_or(depth);
        };
        self.process = None;
        Err(SearchError::Failed(format!(
            "the engine {failure}: no `{keyword}` came after `{command}`"
        )))
    }

    /// Asks for a move in the position last sent.
    pub(crate) fn go(
        &mut self,
        seat: usize,
        clocks: Option<&Clocks>,
    ) -> Result<(String, u32), SearchError> {
        let unlimited = clocks.is_none() && self.spec.limits.is_empty();
        let move_time = self.spec.move_time.or(unlimited.then_some(Duration::from_secs(1)));
        let mut command = format!("go{}", self.spec.limits);
        command.extend(move_time.map(|time| format!(" movetime {}", time.as_millis().max(1))));
        command.extend(clocks.map(|Clocks { left, increment }| {
            let [first, second, increment] =
                [left[0], left[1], *increment].map(|time| time.as_millis());
            format!(" p1time {first} p2time {second} p1inc {increment} p2inc {increment}")
        }));
        self.ask(
            &command,
            "bestmove",
            move_time.or(clocks.map(|clocks| clocks.left[seat])).unwrap_or_default(),
        )
        .map(|reply| (reply.word, reply.depth))
    }
}

/// UGI has no reply for a refused command, so engines say it in their own words.
fn is_complaint(line: &str) -> bool {
    let line = line.to_ascii_lowercase();
    let mut words = line.split(|letter: char| !letter.is_ascii_alphabetic());
    words.any(|word| ["error", "illegal", "invalid"].contains(&word))
        || ["not legal", "not a legal"].iter().any(|phrase| line.contains(phrase))
}

fn spawn(spec: &ProgramSpec) -> std::io::Result<Process> {
    let mut command = Command::new(&spec.command[0]);
    let started = command
        .args(&spec.command[1..])
        .stdin(Stdio::piped())
        .stdout(Stdio::piped())
        .stderr(Stdio::null())
        .spawn();
    let mut child = started.map_err(|error| {
        std::io::Error::other(format!("cannot start `{}`: {error}", spec.command[0]))
    })?;
    let (mut input, output) = child.stdin.take().zip(child.stdout.take()).expect("both are piped");
    let ((commands, outgoing), (incoming, replies)) =
        (mpsc::channel::<String>(), mpsc::sync_channel(64));
    std::thread::spawn(move || {
        outgoing.iter().try_for_each(|line| input.write_all((line + "\n").as_bytes()))
    });
    std::thread::spawn(move || {
        let (mut output, mut line) = (BufReader::new(output), Vec::new());
        while output
            .by_ref()
            .take(MAX_LINE_BYTES)
            .read_until(b'\n', &mut line)
            .is_ok_and(|length| length > 0)
            && incoming
                .send(String::from_utf8_lossy(&std::mem::take(&mut line)).into_owned())
                .is_ok()
        {}
    });
    Ok(Process { child, commands, replies })
}

impl Player for Program {
    fn begin_game(&mut self, _seed: u64) -> Result<(), SearchError> {
        if self.process.is_none() {
            self.process =
                Some(spawn(&self.spec).map_err(|error| SearchError::Failed(error.to_string()))?);
            self.greet()?;
        }
        self.tell("uginewgame");
        self.ask("isready", "readyok", Duration::ZERO).map(drop)
    }

    fn choose(
        &mut self,
        record: &AnyRecord,
        clocks: Option<&Clocks>,
    ) -> Result<(String, u32), SearchError> {
        let start = if record.has_usual_start() {
            "startpos".into()
        } else {
            format!("fen {}", record.start())
        };
        self.tell(&position_command(&start, &record.moves().join(" ")));
        self.go(record.to_move(), clocks)
    }

    fn as_program(&mut self) -> Option<&mut Program> {
        Some(self)
    }
}

pub(super) fn position_command(start: &str, moves: &str) -> String {
    if moves.is_empty() {
        format!("position {start}")
    } else {
        format!("position {start} moves {moves}")
    }
}
