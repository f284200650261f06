//! `bridge card`, and the player's flags.

use std::path::{Path, PathBuf};
use std::time::Duration;

use anyhow::{Context, Result, ensure};
use bestreply::{Limits, Rng};
use bestreply_anygame::parse_duration;
use bestreply_bridge_dds::{
    Aim, Auction, Board, Contract, Deal, Decision, Habits, Mode, Play, Player, Seat, Setting, Suit,
    System, View, Vulnerability,
};
use bestreply_cli::Common;
use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::boards::Source;
use super::solve::for_each_card;

#[derive(Args)]
pub struct PlayerFlags {
    /// From 1, the quickest, to 5
    #[arg(long, default_value_t = 3, value_parser = value_parser!(u8).range(1..=5))]
    level: u8,
    /// Let it see all four hands
    #[arg(long)]
    cheat: bool,
    /// How the honest player handles the end of a deal
    #[arg(long, default_value = "realistic", value_parser = ["realistic", "open-cards"], ignore_case = true)]
    mode: String,
    /// Whether it plays for the contract or for every trick
    #[arg(long, visible_alias = "aim", default_value = "imps", value_parser = ["imps", "matchpoints"], ignore_case = true)]
    scoring: String,
    /// How to read the auction; `none` ignores it
    #[arg(long, default_value = "american", value_parser = ["american", "french", "none"], ignore_case = true)]
    system: String,
    /// Neither give nor read count signals
    #[arg(long)]
    no_signals: bool,
    /// The most time for a card, such as 2s
    #[arg(long, value_parser = parse_duration)]
    time: Option<Duration>,
    /// The number of threads [default: one for each processor]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=256))]
    threads: Option<u16>,
}

impl PlayerFlags {
    pub fn player(&self, seed: u64) -> Result<Player> {
        super::use_threads(self.threads)?;
        let mode = if self.mode.eq_ignore_ascii_case("realistic") {
            Mode::Realistic
        } else {
            Mode::OpenCards
        };
        let aim =
            if self.scoring.eq_ignore_ascii_case("imps") { Aim::Imps } else { Aim::Matchpoints };
        Ok(Player::new(self.level)?.mode(mode).aim(aim).signals(!self.no_signals).seed(seed))
    }

    fn with_auction(&self, setting: Setting, auction: &Auction) -> Result<Setting> {
        let system = if self.system.eq_ignore_ascii_case("french") {
            System::French
        } else {
            System::American
        };
        let read = setting.clone().with_auction(auction, system)?;
        Ok(if self.system.eq_ignore_ascii_case("none") { setting } else { read })
    }

    /// The setting of a board that has a contract. An auction that does not fit it is ignored.
    pub fn setting_of(&self, board: &Board) -> Option<Setting> {
        let plain =
            Setting::new(board.contract?, board.declarer?).with_vulnerability(board.vulnerability);
        Some(self.with_auction(plain.clone(), &board.auction).unwrap_or(plain))
    }

    pub fn limits(&self) -> Limits {
        self.time.map_or_else(Limits::default, Limits::time)
    }

    pub fn decide(&self, player: &Player, play: &Play, setting: &Setting) -> Result<Decision> {
        Ok(if self.cheat {
            player.cheat_within(play, setting, &self.limits())?
        } else {
            player.choose(&View::of(play, setting)?, &self.limits())
        })
    }
}

#[derive(Args)]
pub struct CardCommand {
    /// The hands before any card was played. In a full deal, hidden ones may be -
    #[arg(long)]
    deal: String,
    /// The contract, such as 4S or 3NTX
    #[arg(long)]
    contract: Contract,
    /// N, E, S or W
    #[arg(long, value_name = "SEAT")]
    declarer: Seat,
    /// Who leads first [default: the seat on declarer's left]
    #[arg(long, value_name = "SEAT")]
    leader: Option<Seat>,
    /// Who made the first call
    #[arg(long, value_name = "SEAT", default_value = "N")]
    dealer: Seat,
    /// The calls, as in "1S P 4S P P P"
    #[arg(long, value_name = "CALLS")]
    auction: Option<String>,
    /// None, NS, EW or All
    #[arg(long, default_value = "None")]
    vul: Vulnerability,
    /// The cards played so far, as in "SA H2"
    #[arg(long, value_name = "CARDS", default_value = "")]
    played: String,
    /// The tricks that declarer needs from the cards dealt
    #[arg(long, value_name = "TRICKS", value_parser = value_parser!(u8).range(..=13))]
    need: Option<u8>,
    /// A PBN or LIN file of earlier boards, from which to learn how each seat signals
    #[arg(long, value_name = "FILE")]
    earlier: Option<PathBuf>,
    /// Also show what the player knows of each hidden hand
    #[arg(long)]
    info: bool,
    #[command(flatten)]
    flags: PlayerFlags,
}

impl CardCommand {
    pub fn run(self, common: &Common) -> Result<()> {
        let mut setting = Setting::new(self.contract, self.declarer).with_vulnerability(self.vul);
        if let Some(calls) = self.auction.as_ref().filter(|calls| !calls.trim().is_empty()) {
            setting = self.flags.with_auction(
                setting,
                &Auction::parse(self.dealer, calls).context("in --auction")?,
            )?;
        }
        let (hands, leader) = (
            Deal::parse_partial(&self.deal).context("in --deal")?,
            self.leader.unwrap_or(self.declarer.after(1)),
        );
        if let Some(need) = self.need {
            ensure!(
                hands.iter().flatten().all(|hand| usize::from(need) <= hand.len()),
                "--need {need} is more than the tricks dealt"
            );
            setting = setting.with_need(need);
        }
        if let Some(path) = &self.earlier {
            setting = setting.with_habits(habits_in(path)?);
        }
        let player = self.flags.player(common.seed.unwrap_or(0))?.value_forced_cards(true);
        let (view, decision) = if self.flags.cheat || hands.iter().all(Option::is_some) {
            let mut play = Play::new(self.deal.parse()?, self.contract.bid.strain(), leader);
            for_each_card(&self.played, |card| play.play(card))?;
            (View::of(&play, &setting)?, self.flags.decide(&player, &play, &setting)?)
        } else {
            let mut played = Vec::new();
            for_each_card(&self.played, |card| {
                played.push(card);
                Ok(())
            })?;
            let view = View::from_partial(hands, &setting, leader, &played)?;
            let decision = player.choose(&view, &self.flags.limits());
            (view, decision)
        };

        let values = decision.cards.iter().map(|value| {
            (value.card.to_string(), json!({ "tricks": value.tricks, "chance": value.chance }))
        });
        let cards: Value = values.collect();
        let mut json = json!({ "card": decision.card.to_string(), "method": decision.method.to_string(), "cards": cards, "deals": decision.deals });
        json["reason"] = json!(decision.reason);
        let mut text = describe(view.to_play(), &decision);
        if self.info {
            let (seats, lines) = info(&view, &setting);
            (json["info"], text) = (seats, format!("{text}\n{lines}"));
        }
        common.emit(json, text)
    }
}

fn habits_in(path: &Path) -> Result<Habits> {
    let (mut source, mut habits) = (Source::open(path)?, Habits::default());
    for (play, declarer) in source.by_ref().flatten().filter_map(|it| it.play.zip(it.declarer)) {
        habits.observe(&play, declarer);
    }
    source.finish().map(|_| habits)
}

pub fn describe(seat: Seat, decision: &Decision) -> String {
    let Decision { card, method, deals, reason, .. } = decision;
    let plural = if *deals == 1 { "" } else { "s" };
    let mut text = format!("{seat:#}: {card:#}  ({method}, {deals} deal{plural})\n{reason}");
    text.extend(decision.cards.iter().map(|value| {
        format!(
            "\n  {:#}  {:5.2} tricks  {:3.0}% for the goal",
            value.card,
            value.tricks,
            100.0 * value.chance
        )
    }));
    text
}

/// What is known of each hidden hand: what the auction showed, and what the drawn deals hold.
pub fn info(view: &View, setting: &Setting) -> (Value, String) {
    const DEALS: usize = 400;
    let deals = view.sample(DEALS, &mut Rng::new(0));
    let (mut json, mut lines) = (json!({}), Vec::new());
    for seat in view.hidden_seats() {
        let mean = |measure: &dyn Fn(&Play) -> usize| {
            deals.iter().map(measure).sum::<usize>() as f64 / DEALS as f64
        };
        let (shown, points) =
            (setting.shown(seat), mean(&|play| play.hand(seat).points() as usize));
        let (low, high) = shown.points().into_inner();
        let mut entry = json!({ "points_shown": [low, high], "points_left": points, "marked": view.marked(seat).to_string() });
        lines.push(format!("{seat:#} showed {low}-{high} points, and has about {points:.1} left."));
        for suit in Suit::ALL.into_iter().rev() {
            let ((low, high), left) =
                (shown.length(suit).into_inner(), mean(&|play| play.hand(seat).suit(suit).len()));
            let marked = Some(view.marked(seat).ranks(suit)).filter(|ranks| !ranks.is_empty());
            entry[suit.to_string()] = json!({ "shown": [low, high], "left": left });
            lines.push(format!(
                "  {} showed {low}-{high}, about {left:.1} left{}",
                suit.symbol(),
                marked.map_or(String::new(), |ranks| format!(", marked with {ranks}"))
            ));
        }
        json[seat.to_string()] = entry;
    }
    (json, lines.join("\n"))
}
