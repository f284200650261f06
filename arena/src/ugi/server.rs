//! Our agents as a UGI engine.

use std::io::{self, Write};
use std::sync::atomic::{AtomicBool, Ordering::Relaxed};
use std::sync::{Mutex, PoisonError, mpsc};
use std::thread::{Scope, ScopedJoinHandle};
use std::time::Duration;

use bestreply::{Limits, ParseError, Report, StopHandle};
use bestreply_anygame::{AgentSpec, AnyAgent, AnyGame, AnyRecord};

use crate::ArenaError;
use crate::clock::allowance;
use crate::openings::open_under_rules;

/// How long `quit` waits for a search, and `stop` for searches before the latest. It lets a script
/// that pipes in all its commands at once get its answers.
const GRACE: Duration = Duration::from_secs(2);
/// How often a finished `go infinite` looks for its `stop`.
const POLL: Duration = Duration::from_millis(2);

/// Answers the UGI commands in `input`, until it ends or says `quit`, or `output` is closed.
/// A search that is under way then has two seconds to finish.
///
/// A command that cannot be obeyed gets an `info string` with the reason, and changes nothing.
///
/// ```
/// use bestreply_anygame::AnyGame;
/// use bestreply_arena::serve_ugi;
/// use bestreply_connect_four::ConnectFour;
///
/// let game = AnyGame::of::<ConnectFour>();
/// let input = "position startpos moves 1 2 1 2 1\ngo depth 2".lines().map(|line| Ok(line.into()));
/// let mut output = Vec::new();
/// serve_ugi((&game, game.open("start")?), "alphabeta".parse()?, 0, input, &mut output)?;
/// assert!(String::from_utf8(output)?.ends_with("bestmove 1\n"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// # Errors
/// If the game has more than two seats, the agent cannot play it, or `input` fails.
pub fn serve_ugi(
    (game, start): (&AnyGame, AnyRecord),
    spec: AgentSpec,
    seed: u64,
    input: impl Iterator<Item = io::Result<String>>,
    output: impl Write + Send,
) -> Result<(), ArenaError> {
    if start.seats() != 2 {
        return Err(ArenaError::invalid("UGI is for games of two players"));
    }
    let (agent, output) = (Mutex::new(start.agent(&spec, seed)?), Mutex::new(output));
    let is_heard = AtomicBool::new(true);
    let input = input.take_while(|_| is_heard.load(Relaxed)).chain([Ok("quit".into())]);
    let say = |line: &str| {
        let mut output = output.lock().unwrap_or_else(PoisonError::into_inner);
        if writeln!(output, "{line}").and_then(|()| output.flush()).is_err() {
            is_heard.store(false, Relaxed);
        }
    };
    std::thread::scope(|scope| {
        let mut server = Server {
            game,
            record: start.clone(),
            start,
            spec,
            seed,
            agent: &agent,
            say: &say,
            search: None,
        };
        // Commands are obeyed in order, and some wait for a search. So they run on their own
        // thread, and this one stays free to hear `stop`.
        let (commands, queue) = mpsc::channel::<Command>();
        scope.spawn(move || {
            for Command { line, stop, obeyed } in queue {
                let words: Vec<&str> = line.split_whitespace().collect();
                if let Err(error) = server.obey(&words, stop, scope) {
                    (server.say)(&format!("info string error: {error}"));
                }
                _ = obeyed.send(());
            }
            server.end_search(false);
        });
        listen(input, commands)
    })
}

struct Command {
    line: String,
    /// Ends the search that it starts, if any.
    stop: StopHandle,
    obeyed: mpsc::Sender<()>,
}

fn listen(
    input: impl Iterator<Item = io::Result<String>>,
    commands: mpsc::Sender<Command>,
) -> Result<(), ArenaError> {
    let mut searches: Vec<StopHandle> = Vec::new();
    let stop_all = |searches: &mut Vec<StopHandle>| searches.drain(..).for_each(|stop| stop.stop());
    for line in input {
        let (line, stop) = (line.inspect_err(|_| stop_all(&mut searches))?, StopHandle::new());
        let (obeyed, reply) = mpsc::channel();
        _ = commands.send(Command { line: line.clone(), stop: stop.clone(), obeyed });
        match line.split_whitespace().collect::<Vec<_>>()[..] {
            ["go", ..] => searches.push(stop),
            [word @ ("stop" | "quit")] => {
                _ = reply.recv_timeout(GRACE);
                stop_all(&mut searches);
                if word == "quit" {
                    break;
                }
            }
            _ => {}
        }
    }
    Ok(())
}

struct Server<'scope, 'env> {
    game: &'env AnyGame,
    start: AnyRecord,
    record: AnyRecord,
    spec: AgentSpec,
    seed: u64,
    agent: &'env Mutex<Box<dyn AnyAgent>>,
    say: &'env (dyn Fn(&str) + Sync),
    /// The search under way, its stop handle, and whether only that can end it.
    search: Option<(ScopedJoinHandle<'scope, ()>, StopHandle, bool)>,
}

impl<'scope, 'env> Server<'scope, 'env> {
    fn obey(
        &mut self,
        words: &[&str],
        stop: StopHandle,
        scope: &'scope Scope<'scope, 'env>,
    ) -> Result<(), ParseError> {
        let say = self.say;
        match *words {
            [] => {}
            ["ugi"] => {
                say(&format!(
                    "id name bestreply {}\nid author the bestreply project",
                    self.game.id
                ));
                say("option name hash type spin default 16 min 1 max 65536");
                say("option name threads type spin default 1 min 1 max 256");
                say(&format!("option name agent type string default {}\nugiok", self.spec));
            }
            ["isready"] => say("readyok"),
            ["stop"] => self.end_search(true),
            ["quit"] => self.end_search(false),
            ["uginewgame"] => {
                self.idle_agent().reset(self.seed);
                self.record = self.start.clone();
            }
            ["setoption", "name", name, "value", value] => {
                let name = name.to_ascii_lowercase();
                let spec = if name == "agent" {
                    self.start.parse_agent(value)?
                } else {
                    self.spec.clone().with(&name, value)?
                };
                *self.idle_agent() = self.start.agent(&spec, self.seed)?;
                self.spec = spec;
            }
            ["position", ref rest @ ..] => self.record = self.read_position(rest)?,
            ["query", "p1turn"] => say(&format!("response {}", self.record.to_move() == 0)),
            ["query", "gameover"] => say(&format!("response {}", self.record.outcome().is_some())),
            ["query", "result"] => say(match self.record.points().as_deref() {
                None => "response none",
                Some([1.0, _]) => "response p1win",
                Some([_, 1.0]) => "response p2win",
                Some(_) => "response draw",
            }),
            ["go", ref rest @ ..] => self.go(rest, stop, scope)?,
            _ => return Err(ParseError::expected("a UGI command", &words.join(" "))),
        }
        Ok(())
    }

    fn idle_agent(&mut self) -> std::sync::MutexGuard<'env, Box<dyn AnyAgent>> {
        self.end_search(false);
        self.agent.lock().unwrap_or_else(PoisonError::into_inner)
    }

    /// Waits for the search. It is stopped first if told to be, or if it would never end.
    fn end_search(&mut self, now: bool) {
        if let Some((thread, stop, is_infinite)) = self.search.take() {
            if now || is_infinite {
                stop.stop();
            }
            thread.join().unwrap_or_else(|panic| std::panic::resume_unwind(panic));
        }
    }

    fn read_position(&self, words: &[&str]) -> Result<AnyRecord, ParseError> {
        let (place, moves) =
            words.split_at(words.iter().position(|&word| word == "moves").unwrap_or(words.len()));
        let mut record = match place {
            ["startpos"] => self.start.clone(),
            ["fen", fields @ ..] => open_under_rules(&fields.join(" "), self.game, &self.start)?,
            _ => return Err(ParseError::expected("`startpos` or `fen`", &place.join(" "))),
        };
        bestreply::notation::require(record.seats() == 2, "UGI is for games of two players")?;
        record.play_all(&moves.get(1..).unwrap_or_default().join(" "))?;
        Ok(record)
    }

    fn go(
        &mut self,
        words: &[&str],
        stop: StopHandle,
        scope: &'scope Scope<'scope, 'env>,
    ) -> Result<(), ParseError> {
        let number = |name: &str| {
            let value = words.windows(2).find(|pair| pair[0] == name).map(|pair| pair[1]);
            // A clock that has run out may be sent as a negative number.
            value
                .map(|value| {
                    value
                        .parse::<i64>()
                        .map(|n| n.max(0) as u64)
                        .map_err(|_| ParseError::expected(format!("a number after {name}"), value))
                })
                .transpose()
        };
        let (is_infinite, player) = (words.contains(&"infinite"), self.record.to_move() + 1);
        let increment = Duration::from_millis(number(&format!("p{player}inc"))?.unwrap_or(0));
        let on_clock = number(&format!("p{player}time"))?
            .map(|left| allowance(Duration::from_millis(left), increment));
        let mut limits =
            if is_infinite { Limits::infinite() } else { Limits::default() }.with_stop(&stop);
        limits.depth = number("depth")?.map(|depth| depth.min(120) as u32);
        limits.nodes = number("nodes")?.or(limits.nodes);
        limits.time =
            number("movetime")?.map(Duration::from_millis).into_iter().chain(on_clock).min();

        self.end_search(false);
        let (record, agent, say) = (self.record.clone(), self.agent, self.say);
        let release = stop.clone();
        let search = move || {
            let result = agent.lock().unwrap_or_else(PoisonError::into_inner).search(
                &record,
                &limits,
                &mut |report| say(&info(report)),
            );
            while is_infinite && !release.is_stopped() {
                std::thread::sleep(POLL);
            }
            say(&result.map_or_else(
                |error| format!("info string error: {error}\nbestmove none"),
                |report| format!("bestmove {}", report.best_move),
            ));
        };
        let thread = bestreply_gametree::engine::search_thread().spawn_scoped(scope, search);
        self.search =
            Some((thread.map_err(|error| ParseError::new(error.to_string()))?, stop, is_infinite));
        Ok(())
    }
}

fn info(Report { depth, score, nodes, elapsed, pv, .. }: &Report<String>) -> String {
    let score = match score.plies_to_end() {
        Some(plies) => format!("mate {}", score.value().signum() * plies.div_ceil(2) as i32),
        None => format!("cp {}", score.value()),
    };
    format!(
        "info depth {depth} score {score} time {} nodes {nodes} pv {}",
        elapsed.as_millis(),
        pv.join(" ")
    )
}
