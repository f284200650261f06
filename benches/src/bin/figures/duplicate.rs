//! Duplicate matches between bridge card players, arranged to leave little to luck.
//!
//! Each deal is played at two tables, with the teams in opposite seats. Both teams have one seed,
//! so they draw the same deals from the same view. The tables share one line of play until the
//! teams first choose differently, and a deal on which they never do is a push.

use std::path::Path;

use bestreply::{Game, Limits, Rng, mix};
use bestreply_bridge_dds::{
    Board, Boards, Card, Habits, Mode, Play, Player, Seat, Setting, System, View, imps,
};

use crate::swings::{Swing, Swings};

pub const EXPERT_BOARDS: &str =
    concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/bridge/expert.pbn");

/// Plays every match, or the one that `MATCH` names, over `BOARDS` boards in `ROUNDS` rounds.
/// `DEALS` names another file of boards, and `RESULTS` a folder in which to keep and resume them.
/// With `REPLAYS`, a deal on which the teams part is finished that many times.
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

/// The board's setting without its auction, and with it.
pub fn settings(board: &Board) -> Option<[Setting; 2]> {
    let plain =
        Setting::new(board.contract?, board.declarer?).with_vulnerability(board.vulnerability);
    let informed = plain.clone().with_auction(&board.auction, System::American).ok()?;
    Some([plain, informed])
}

pub fn level(level: u8) -> Player {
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
        let replays = count_from("REPLAYS", 1);
        let mut swings = std::env::var("RESULTS").map_or_else(
            |_| Swings::default(),
            |folder| {
                let sum = file.iter().fold(0, |sum, &byte| mix(sum ^ u64::from(byte)));
                let terms = format!("{}, boards {sum:016x}, {replays} replays", self.name);
                let path = Path::new(&folder).join(self.name).with_extension("tsv");
                Swings::open(&path, &terms).unwrap_or_else(|error| refuse(&error))
            },
        );
        for round in 0..count_from("ROUNDS", 1) {
            for (board, conditions) in boards.iter().enumerate() {
                if !swings.has(board, round) {
                    let swing = self.swing(conditions.deal(board, round), conditions, replays);
                    swings.add(board, round, swing).unwrap_or_else(|error| refuse(&error));
                }
            }
        }
        println!("{}: {swings}", self.name);
    }

    fn conditions(&self, board: &Board) -> Option<Conditions> {
        let (contract, declarer) = board.contract.zip(board.declarer)?;
        let [plain, informed] = settings(board)?;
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

    /// The true deal is one of the `replays`. The others have the hidden hands drawn afresh, as
    /// the seat at which the teams part would expect them. That takes out most of the luck.
    fn swing(&mut self, mut shared: Play, conditions: &Conditions, replays: usize) -> Swing {
        while shared.tricks_left() > 0 {
            let cards = [0, 1].map(|table| self.card(table, &shared, conditions));
            if cards[0] != cards[1] {
                return self.replay(shared, cards, conditions, replays);
            }
            shared.play(cards[0]).expect("the card is legal");
        }
        self.observe(&[shared; 2], conditions);
        Swing { imps: 0.0, tricks: 0.0 }
    }

    fn replay(
        &mut self,
        parting: Play,
        cards: [Card; 2],
        conditions: &Conditions,
        replays: usize,
    ) -> Swing {
        let view = View::of(&parting, &conditions.informed).expect("the play goes on");
        let drawn = view.sample(replays - 1, &mut Rng::new(parting.key()));
        let finish =
            |deal: Play| [0, 1].map(|table| self.finish(table, deal, cards[table], conditions));
        let ends: Vec<_> = [parting].into_iter().chain(drawn).map(finish).collect();
        self.observe(&ends[0], conditions);

        let sign = if conditions.declarer.is_with(Seat::North) { 1 } else { -1 };
        let mean = |gain: &dyn Fn([u8; 2]) -> i32| {
            let tricks =
                ends.iter().map(|end| end.map(|play| play.tricks_won(conditions.declarer)));
            f64::from(sign * tricks.map(gain).sum::<i32>()) / replays as f64
        };
        let score = |tricks: u8| conditions.plain.score(tricks);
        Swing {
            imps: mean(&|[first, second]| imps(score(first) - score(second))),
            tricks: mean(&|[first, second]| i32::from(first) - i32::from(second)),
        }
    }

    fn finish(&self, table: usize, mut play: Play, first: Card, conditions: &Conditions) -> Play {
        play.play(first).expect("the card is legal");
        while play.tricks_left() > 0 {
            play.play(self.card(table, &play, conditions)).expect("the card is legal");
        }
        play
    }

    fn observe(&mut self, tables: &[Play; 2], conditions: &Conditions) {
        for (habits, play) in self.habits.iter_mut().zip(tables) {
            habits.observe(play, conditions.declarer);
        }
    }

    fn card(&self, table: usize, play: &Play, conditions: &Conditions) -> Card {
        let team = &self.teams[(table + play.to_play() as usize) % 2];
        let setting = if team.reads_auction { &conditions.informed } else { &conditions.plain };
        team.card(play, &setting.clone().with_habits(self.habits[table]))
    }
}
