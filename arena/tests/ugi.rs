//! Both ends of the Universal Game Interface.

use std::io::{self, Write};
use std::sync::mpsc::{self, Receiver, Sender};
use std::time::Duration;

use bestreply_anygame::AnyGame;
use bestreply_arena::serve_ugi;
use bestreply_connect_four::ConnectFour;

const PATIENCE: Duration = Duration::from_secs(60);

struct Pipe(Sender<u8>);

impl Write for Pipe {
    fn write(&mut self, bytes: &[u8]) -> io::Result<usize> {
        bytes.iter().try_for_each(|&byte| self.0.send(byte)).map_err(io::Error::other)?;
        Ok(bytes.len())
    }

    fn flush(&mut self) -> io::Result<()> {
        Ok(())
    }
}

/// Starts our engine. Gives its output, and a channel that is told when it has ended.
fn serve(
    input: impl Iterator<Item = &'static str> + Send + 'static,
) -> (Receiver<u8>, Receiver<()>) {
    let ((output, replies), (end, ended)) = (mpsc::channel(), mpsc::channel());
    std::thread::spawn(move || {
        let (game, agent) = (AnyGame::of::<ConnectFour>(), "master:hash=1".parse().unwrap());
        let (start, input) = (game.open("start").unwrap(), input.map(|line| Ok(line.into())));
        serve_ugi((&game, start), agent, 0, input, Pipe(output)).unwrap();
        _ = end.send(());
    });
    (replies, ended)
}

fn read_until(replies: &Receiver<u8>, word: &str) -> String {
    let mut text = String::new();
    while !text.ends_with(word) {
        text.push(replies.recv_timeout(PATIENCE).unwrap().into());
    }
    text
}

#[test]
fn go_infinite_keeps_a_proved_win_until_stop() {
    let (commands, input) = mpsc::channel();
    let (replies, _) = serve(input.into_iter());
    commands.send("position startpos moves 1 2 1 2 1 2").unwrap();
    commands.send("go infinite").unwrap();
    read_until(&replies, "mate 1");
    std::thread::sleep(Duration::from_millis(200));
    commands.send("isready").unwrap();
    assert!(!read_until(&replies, "readyok").contains("bestmove"));
    commands.send("stop").unwrap();
    read_until(&replies, "bestmove 1");
}

#[test]
fn the_engine_answers_and_ends_when_its_input_closes() {
    let (replies, ended) = serve(["go movetime 3600000", "go depth 90", "go infinite"].into_iter());
    ended.recv_timeout(PATIENCE).unwrap();
    let output = String::from_utf8(replies.try_iter().collect()).unwrap();
    assert_eq!(output.matches("bestmove").count(), 3);
}

#[test]
fn the_engine_ends_when_its_output_closes() {
    let pause = |_: &&str| std::thread::sleep(Duration::from_millis(1));
    let (replies, ended) = serve(std::iter::repeat("isready").inspect(pause));
    drop(replies);
    ended.recv_timeout(PATIENCE).unwrap();
}

#[cfg(unix)]
mod refereed {
    use bestreply_arena::{ArenaError, Entrant, GameResult, Match, Openings};

    /// A game of six steps, which the last to step wins. A `pass` ends the turn, and `again` does
    /// not. The arguments are the moves to play in turn, and what to do about an unknown move.
    const ENGINE: &str = r#"
        play=$1 unknown=$2
        while read command first rest; do case "$command $first" in
            "ugi ") echo ugiok;;
            "isready ") echo readyok;;
            position*)
                steps=0 turn=0
                for move in ${rest#moves}; do
                    case $move in pass|again) ;; *) eval "$unknown";; esac
                    steps=$((steps + 1)) last=$turn
                    [ $move = again ] || turn=$((1 - turn))
                done;;
            "query p1turn") [ $turn = 0 ] && echo response true || echo response false;;
            "query result") [ $steps -lt 6 ] && echo response none || echo response p$((last + 1))win;;
            go*) set -- $play; shift $((steps % $#)); echo bestmove $1;;
        esac; done"#;
    const COMPLAINS: &str = "'echo info string Illegal move; break'";

    fn play(
        script: &str,
        engines: [&str; 2],
        opening: &str,
    ) -> Result<Vec<GameResult>, ArenaError> {
        let file = tempfile::Builder::new().prefix("an engine").tempfile().unwrap();
        std::fs::write(&file, script).unwrap();
        let enter =
            |arguments| Entrant::parse(&format!("ugi:sh '{}' {arguments}", file.path().display()));
        let entrants = engines.map(|arguments| enter(arguments).unwrap()).into();
        Match::new(Openings::for_engines("steps", opening)?, entrants)?
            .games(2)
            .concurrency(1)
            .run()
    }

    fn assert_second_forfeits(games: Vec<GameResult>) {
        assert_eq!(games.len(), 2);
        for game in games {
            let forfeit = game.forfeit.as_ref().unwrap_or_else(|| panic!("{game:?}"));
            assert!(forfeit.reason.starts_with("illegal move `99`"), "{game:?}");
            assert_eq!(game.points_of(1), Some(0.0));
        }
    }

    #[test]
    fn an_illegal_move_forfeits_however_it_is_refused() {
        for honest in [COMPLAINS, "break", "continue"] {
            // The cheat takes its own move, ignores it, or claims that it wins.
            for cheat in [":", "break", "steps=6"] {
                let engines = [format!("pass {honest}"), format!("99 {cheat}")];
                assert_second_forfeits(
                    play(ENGINE, [&engines[0], &engines[1]], "startpos").unwrap(),
                );
            }
        }
    }

    #[test]
    fn an_engine_that_never_sees_the_turn_pass_cannot_blame_the_other() {
        let script =
            ENGINE.replace("\"query p1turn\")", "\"query p1turn\") [ $play = 99 ] && turn=0;");
        assert_second_forfeits(play(&script, ["pass break", "99 :"], "startpos").unwrap());
    }

    #[test]
    fn an_extra_move_is_no_forfeit() {
        let engine = "'again again pass' break";
        for game in play(ENGINE, [engine, engine], "startpos").unwrap() {
            assert_eq!(game.moves, "again again pass again again pass");
            assert_eq!((game.forfeit, game.points), (None, vec![0.0, 1.0]));
        }
    }

    #[test]
    fn an_opening_that_both_engines_refuse_is_an_error() {
        let engine = format!("pass {COMPLAINS}");
        let error = play(ENGINE, [&engine, &engine], "startpos moves 99").unwrap_err();
        assert!(error.to_string().contains("both engines refuse `position startpos moves 99`"));
    }
}
