//! Duplicate matches between bridge card players, arranged to leave little to luck.
//!
//! Each deal is played at two tables, with the teams in opposite seats. Both teams have one seed,
//! so they draw the same deals from the same view. The tables share one line of play until the
//! teams first choose differently, and a deal on which they never do is a push.

use bestreply::{Limits, Rng};
use bestreply_bridge_dds::{
    Board, Boards, Card, Habits, Mode, Play, Player, Seat, Setting, System, View, imps,
};

use crate::swings::{Swing, Swings};

const EXPERT_BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/bridge/expert.pbn");

/// Plays every match, or the one that `MATCH` names, over `BOARDS` boards in `ROUNDS` rounds.
/// `DEALS` names another file of boards, and `RESULTS` a folder in which to keep and resume them.
pub fn matches() {
    let deaf = Team { reads_auction: false, ..Team::from(open_cards()) };
    let mut matches = vec![
        Match { is_of_endgames: true, ..Match::new("realistic", level(1), open_cards()) },
        Match::new("signals", open_cards(), open_cards().signals(false)),
        Match::new("auction", open_cards(), deaf),
        Match::new("3-against-1", level(3), level(1)),
        Match::new("5-against-3", level(5), level(3)),
    ];
    if let Ok(wanted) = std::env::var("MATCH") {
        let names: Vec<_> = matches.iter().map(|each| each.name).collect();
        if !names.contains(&wanted.as_str()) {
            refuse(&format!("MATCH must be one of {}, not `{wanted}`", names.join(", ")));
        }
        matches.retain(|each| each.name == wanted);
    }
    matches.into_iter().for_each(Match::run);
}

fn refuse(message: &str) -> ! {
    eprintln!("{message}");
    std::process::exit(2)
}

fn level(level: u8) -> Player {
    Player::new(level).expect("the level is from 1 to 5")
}

fn open_cards() -> Player {
    level(1).mode(Mode::OpenCards)
}

/// The whole number in an environment variable, or `default` if it is not set.
fn count_from(variable: &str, default: usize) -> usize {
    let Ok(text) = std::env::var(variable) else { return default };
    let count = text.parse().ok().filter(|&count| count > 0);
    count.unwrap_or_else(|| refuse(&format!("{variable} must be 1 or more, not `{text}`")))
}

struct Team {
    player: Player,
    reads_auction: bool,
}

impl From<Player> for Team {
    fn from(player: Player) -> Self {
        Self { player, reads_auction: true }
    }
}

impl Team {
    fn card(&self, play: &Play, setting: &Setting) -> Card {
        let view = View::of(play, setting).expect("the play goes on");
        self.player.choose(&view, &Limits::default()).card
    }
}

/// A board's contract, with and without its auction, and the position from which it is played.
struct Conditions {
    declarer: Seat,
    plain: Setting,
    informed: Setting,
    start: Play,
    view: View,
}

impl Conditions {
    /// Round 0 has the true deal. Each later one has the hands that are hidden at the start
    /// drawn afresh, to fit the auction and the play.
    fn deal(&self, board: usize, round: usize) -> Play {
        if round == 0 {
            return self.start;
        }
        self.view.sample(1, &mut Rng::new((board as u64) << 32 | round as u64))[0]
    }
}

struct Match {
    name: &'static str,
    /// At table `t`, team `t` sits North and South.
    teams: [Team; 2],
    /// By table.
    habits: [Habits; 2],
    /// Whether the teams are alike until real play takes over. The tricks before that are then
    /// taken from the record, as far as it goes, and cost nothing.
    is_of_endgames: bool,
}

impl Match {
    fn new(name: &'static str, first: impl Into<Team>, second: impl Into<Team>) -> Self {
        let teams = [first.into(), second.into()];
        Self { name, teams, habits: Default::default(), is_of_endgames: false }
    }

    fn run(mut self) {
        let path = std::env::var("DEALS").unwrap_or_else(|_| EXPERT_BOARDS.to_owned());
        let Ok(file) = std::fs::read(&path) else {
            return println!("skipped: {path} is absent");
        };
        let boards = Boards::new(file.as_slice()).flatten().take(count_from("BOARDS", 300));
        let boards: Vec<_> = boards.filter_map(|board| self.conditions(&board)).collect();
        let kept =
            std::env::var("RESULTS").ok().map(|folder| format!("{folder}/{}.tsv", self.name));
        let mut swings = Swings::open(kept).unwrap_or_else(|error| refuse(&error));
        for round in 0..count_from("ROUNDS", 1) {
            for (board, conditions) in boards.iter().enumerate() {
                if !swings.has(board, round) {
                    let swing = self.swing(conditions.deal(board, round), conditions);
                    swings.add(board, round, swing).unwrap_or_else(|error| refuse(&error));
                }
            }
        }
        println!("{}: {swings}", self.name);
    }

    fn conditions(&self, board: &Board) -> Option<Conditions> {
        let (contract, declarer) = board.contract.zip(board.declarer)?;
        let plain = Setting::new(contract, declarer).with_vulnerability(board.vulnerability);
        let informed = plain.clone().with_auction(&board.auction, System::American).ok()?;
        let mut start = Play::new(board.deal, contract.bid.strain(), declarer.after(1));
        if self.is_of_endgames {
            let record = board.play.filter(|play| play.first_leader() == start.first_leader())?;
            let tricks = usize::from(self.teams[0].player.endgame_trick(contract.bid)) - 1;
            for index in 0..4 * tricks {
                let own_card = || self.teams[1].card(&start, &informed);
                start.play(record.played().get(index).copied().unwrap_or_else(own_card)).ok()?;
            }
        }
        let view = View::of(&start, &informed).ok()?;
        Some(Conditions { declarer, plain, informed, start, view })
    }

    fn swing(&mut self, start: Play, conditions: &Conditions) -> Swing {
        let mut tables = [start; 2];
        while tables[0].tricks_left() > 0 {
            for (table, play) in tables.iter_mut().enumerate() {
                play.play(self.card(table, play, conditions)).expect("the card is legal");
            }
        }
        for (habits, play) in self.habits.iter_mut().zip(&tables) {
            habits.observe(play, conditions.declarer);
        }
        let tricks = tables.map(|play| play.tricks_won(conditions.declarer));
        let [first, second] = tricks.map(|tricks| conditions.plain.score(tricks));
        let sign = if conditions.declarer.is_with(Seat::North) { 1 } else { -1 };
        Swing {
            imps: imps(sign * (first - second)),
            tricks: sign * (i32::from(tricks[0]) - i32::from(tricks[1])),
        }
    }

    fn card(&self, table: usize, play: &Play, conditions: &Conditions) -> Card {
        let team = &self.teams[(table + play.to_play() as usize) % 2];
        let setting = if team.reads_auction { &conditions.informed } else { &conditions.plain };
        team.card(play, &setting.clone().with_habits(self.habits[table]))
    }
}
