//! Duplicate matches between bridge card players, arranged to leave little to luck.
//!
//! Each deal is played at two tables, with the teams in opposite seats. Both teams have one seed,
//! so they draw the same deals from the same view. The tables share one line of play until the
//! teams first choose differently, and a deal on which they never do is a push.

use bestreply::{Limits, Rng};
use bestreply_bridge_dds::{
    Board, Boards, Card, Habits, Mode, Play, Player, Seat, Setting, System, View, imps,
};

const EXPERT_BOARDS: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/bridge/expert.pbn");
/// A match can take hours, so it tells its score as it goes.
const BOARDS_A_REPORT: usize = 20;

/// Plays every match, or the one that `MATCH` names, over `BOARDS` boards in `ROUNDS` rounds.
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

/// A board's contract, with and without its auction.
struct Conditions {
    declarer: Seat,
    plain: Setting,
    informed: Setting,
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
        let Ok(file) = std::fs::read(EXPERT_BOARDS) else {
            return println!("skipped: {EXPERT_BOARDS} is absent");
        };
        let (boards, rounds) = (count_from("BOARDS", 300), count_from("ROUNDS", 1));
        let boards = Boards::new(file.as_slice()).flatten().take(boards);
        let mut swings = Vec::new();
        for board in boards {
            swings.extend(self.swings(&board, rounds));
            if swings.len().is_multiple_of(BOARDS_A_REPORT) {
                eprintln!("so far, {}", self.summary(&swings, rounds));
            }
        }
        println!("{}", self.summary(&swings, rounds));
    }

    fn summary(&self, swings: &[Vec<i32>], rounds: usize) -> String {
        // The rounds of one board are not independent, so the error is taken between boards.
        let means: Vec<f64> =
            swings.iter().map(|all| f64::from(all.iter().sum::<i32>()) / rounds as f64).collect();
        let count = means.len() as f64;
        let mean = means.iter().sum::<f64>() / count;
        let squares: f64 = means.iter().map(|swing| (swing - mean).powi(2)).sum();
        let [won, lost] = [1, -1]
            .map(|sign| swings.iter().flatten().filter(|swing| swing.signum() == sign).count());
        format!(
            "{}: {mean:+.3} ± {:.3} IMPs a deal (95%), {won} won and {lost} lost, \
             over {count} boards in {rounds} rounds",
            self.name,
            1.96 * (squares / (count * (count - 1.0))).sqrt()
        )
    }

    /// The first team's IMPs in each round. The first has the true deal, and each later one has
    /// the hands that are hidden at the start drawn afresh, to fit the auction and the play.
    fn swings(&mut self, board: &Board, rounds: usize) -> Option<Vec<i32>> {
        let (contract, declarer) = board.contract.zip(board.declarer)?;
        let plain = Setting::new(contract, declarer).with_vulnerability(board.vulnerability);
        let informed = plain.clone().with_auction(&board.auction, System::American).ok()?;
        let conditions = Conditions { declarer, plain, informed };

        let mut start = Play::new(board.deal, contract.bid.strain(), declarer.after(1));
        if self.is_of_endgames {
            let record = board.play.filter(|play| play.first_leader() == start.first_leader())?;
            let tricks = usize::from(self.teams[0].player.endgame_trick(contract.bid)) - 1;
            for index in 0..4 * tricks {
                let recorded = record.played().get(index).copied();
                start.play(recorded.unwrap_or_else(|| self.card(0, &start, &conditions))).ok()?;
            }
        }
        let view = View::of(&start, &conditions.informed).ok()?;
        let redealt = view.sample(rounds - 1, &mut Rng::new(board.line as u64));
        Some([start].into_iter().chain(redealt).map(|deal| self.swing(deal, &conditions)).collect())
    }

    fn swing(&mut self, start: Play, conditions: &Conditions) -> i32 {
        let mut tables = [start; 2];
        while tables[0].tricks_left() > 0 {
            for (table, play) in tables.iter_mut().enumerate() {
                play.play(self.card(table, play, conditions)).expect("the card is legal");
            }
        }
        for (habits, play) in self.habits.iter_mut().zip(&tables) {
            habits.observe(play, conditions.declarer);
        }
        let [first, second] =
            tables.map(|play| conditions.plain.score(play.tricks_won(conditions.declarer)));
        imps(if conditions.declarer.is_with(Seat::North) { first - second } else { second - first })
    }

    fn card(&self, table: usize, play: &Play, conditions: &Conditions) -> Card {
        let team = &self.teams[(table + play.to_play() as usize) % 2];
        let setting = if team.reads_auction { &conditions.informed } else { &conditions.plain };
        let view = View::of(play, &setting.clone().with_habits(self.habits[table]));
        team.player.choose(&view.expect("the play goes on"), &Limits::default()).card
    }
}
