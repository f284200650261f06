//! Our double-dummy solver beside DDS, as a baseline and as an oracle.
//!
//! Each argument names a part, and `PART=N` runs it on N deals. With none, all parts run.

mod dds;

use std::process::ExitCode;
use std::time::Duration;

use bestreply_bridge_dds::{Card, Deal, Play, Seat, Solver, Strain};
use bestreply_gametree::Rng;

/// A name, what to run, and on how many deals by default.
type Part = (&'static str, fn(usize), usize);

const PARTS: [Part; 6] = [
    ("tables", tables, 60),
    ("single", single_solves, 60),
    ("samples", sampled_deals, 20),
    ("freaks", freak_tables, 12),
    ("check-positions", check_positions, 20_000),
    ("check-tables", check_tables, 1000),
];

fn main() -> ExitCode {
    let asked: Option<Vec<Part>> = std::env::args().skip(1).map(|text| part(&text)).collect();
    let Some(asked) = asked else {
        let names = PARTS.map(|part| part.0).join(", ");
        eprintln!("usage: bridge [PART[=DEALS]]...; the parts are {names}");
        return ExitCode::from(2);
    };
    dds::use_one_thread();
    for (name, run, deals) in if asked.is_empty() { PARTS.to_vec() } else { asked } {
        println!("## {name}");
        run(deals);
    }
    ExitCode::SUCCESS
}

fn part(text: &str) -> Option<Part> {
    let named = |name: &str| PARTS.into_iter().find(|part| part.0 == name);
    let Some((name, deals)) = text.split_once('=') else { return named(text) };
    let (name, run, _) = named(name)?;
    Some((name, run, deals.parse().ok().filter(|&deals| deals > 0)?))
}

fn bench_deals(count: usize) -> Vec<Deal> {
    let rows = include_str!("../../../../bridge-dds/tests/bench.tsv").lines().skip(1).take(count);
    rows.map(|row| row.split('\t').next().unwrap().parse().unwrap()).collect()
}

/// The CPU time that the process has used outside the kernel, which other work disturbs little.
fn user_time() -> Duration {
    // SAFETY: `rusage` is plain numbers, and `getrusage` only fills it in.
    let time = unsafe {
        let mut usage: libc::rusage = std::mem::zeroed();
        libc::getrusage(libc::RUSAGE_SELF, &mut usage);
        usage.ru_utime
    };
    Duration::from_secs(time.tv_sec as u64) + Duration::from_micros(time.tv_usec as u64)
}

/// Times both on each case in turn, so that both meet the same machine, and checks that they agree.
fn race<T: std::fmt::Debug, R: PartialEq + std::fmt::Debug>(
    name: &str,
    cases: &[T],
    ours: impl Fn(&mut Solver, &T) -> R,
    theirs: impl Fn(&T) -> R,
) {
    let (mut solver, mut total, mut worst) = (Solver::new(), [0.0; 2], [0.0f64; 2]);
    for case in cases {
        let started = user_time();
        let our_answer = ours(&mut solver, case);
        let between = user_time();
        assert_eq!(our_answer, theirs(case), "{case:?}");
        for (side, time) in [between - started, user_time() - between].into_iter().enumerate() {
            total[side] += time.as_secs_f64() * 1e3;
            worst[side] = worst[side].max(time.as_secs_f64() * 1e3);
        }
    }
    let [ours, theirs] = total.map(|total| total / cases.len() as f64);
    let ratio = theirs / ours;
    println!(
        "{name}, {} equal: {ours:.3} ms against {theirs:.3}, {ratio:.2}x; worst {:.1} ms against {:.1}",
        cases.len(),
        worst[0],
        worst[1]
    );
}

fn tables(deals: usize) {
    race("tables", &bench_deals(deals), Solver::table, dds::table);
}

/// DDS is left out, since it is not the solver to beat on these.
fn freak_tables(deals: usize) {
    for row in include_str!("../../../../bridge-dds/tests/freaks.tsv").lines().skip(1).take(deals) {
        let row: Vec<&str> = row.split('\t').collect();
        let (mut solver, started) = (Solver::new(), user_time());
        let table = solver.table(&row[0].parse().unwrap());
        let seconds = (user_time() - started).as_secs_f64();
        let tricks = table.tricks(row[1].parse().unwrap(), row[2].parse().unwrap());
        assert_eq!(tricks.to_string(), row[3], "{row:?}");
        println!("{}: {seconds:.2} s, {} nodes, {:?}", row[0], solver.nodes(), table.entries());
    }
}

/// The opening lead against the strain and declarer with the most high cards and trumps.
fn likely_contract(deal: Deal) -> Play {
    let declarer = Seat::ALL
        .into_iter()
        .max_by_key(|&seat| (deal[seat] | deal[seat.partner()]).points() * 40 + deal[seat].points())
        .unwrap();
    let fit = |strain: Strain| {
        strain
            .trumps()
            .map_or(15, |suit| 2 * (deal[declarer] | deal[declarer.partner()]).suit(suit).len())
    };
    Play::new(
        deal,
        Strain::ALL.into_iter().max_by_key(|&strain| fit(strain)).unwrap(),
        declarer.after(1),
    )
}

fn single_solves(deals: usize) {
    let plays: Vec<Play> = bench_deals(deals).into_iter().map(likely_contract).collect();
    race("one solve", &plays, Solver::tricks, dds::tricks);
}

/// The same cards played, with the two hands that the seat to play cannot see dealt again.
fn redealt(play: &Play, rng: &mut Rng) -> Play {
    let (seat, dummy) = (play.to_play(), play.first_leader().after(1));
    let seen = if seat.is_with(dummy) { seat.partner() } else { dummy };
    let hidden: Vec<Seat> =
        Seat::ALL.into_iter().filter(|&other| other != seat && other != seen).collect();
    let mut pool: Vec<Card> = (play.hand(hidden[0]) | play.hand(hidden[1])).cards().collect();
    loop {
        rng.shuffle(&mut pool);
        let mut hands = Seat::ALL.map(|seat| play.deal()[seat]);
        for (&seat, cards) in hidden.iter().zip(pool.chunks(pool.len() / 2)) {
            hands[seat as usize] = cards
                .iter()
                .fold(hands[seat as usize] - play.hand(seat), |hand, &card| hand | card);
        }
        let mut other = Play::new(Deal::new(hands).unwrap(), play.strain(), play.first_leader());
        if play.played().iter().all(|&card| other.play(card).is_ok()) {
            return other;
        }
    }
}

fn sampled_deals(deals: usize) {
    let (mut rng, mut solver) = (Rng::new(1), Solver::new());
    let mut plays: Vec<Play> = bench_deals(deals).into_iter().map(likely_contract).collect();
    for trick in [1, 4, 7] {
        let each = if trick == 1 { 2 } else { 16 };
        let copies = plays.iter().flat_map(|play| vec![play; each]);
        let samples: Vec<Play> = copies.map(|play| redealt(play, &mut rng)).collect();
        race(&format!("every card at trick {trick}"), &samples, Solver::scores, dds::scores);
        for play in plays.iter_mut() {
            for _ in 0..12 {
                play.play(solver.scores(play).into_iter().max_by_key(|score| score.1).unwrap().0)
                    .unwrap();
            }
        }
    }
}

fn check_positions(deals: usize) {
    let mut rng = Rng::new(2);
    let position = |_| {
        let mut play = Play::new(
            Deal::random(13, &mut rng),
            Strain::ALL[rng.below(5)],
            Seat::ALL[rng.below(4)],
        );
        for _ in 0..8 + rng.below(40) {
            play.play(rng.pick(&play.legal().cards().collect::<Vec<_>>()).unwrap()).unwrap();
        }
        play
    };
    race(
        "positions in mid-play",
        &(0..deals).map(position).collect::<Vec<_>>(),
        Solver::scores,
        dds::scores,
    );
}

fn check_tables(deals: usize) {
    let mut rng = Rng::new(3);
    race(
        "random tables",
        &(0..deals).map(|_| Deal::random(13, &mut rng)).collect::<Vec<_>>(),
        Solver::table,
        dds::table,
    );
}
