//! `bridge simulate`: leads or contracts, compared on deals that fit constraints.

use anyhow::{Result, bail, ensure};
use bestreply_bridge_dds::{
    Bid, BridgeError, Card, Contract, Deal, Estimate, Prospect, Seat, Strain, Vulnerability,
};
use bestreply_cli::Common;
use clap::{Args, value_parser};
use serde_json::{Value, json};

use super::deal::{CONSTRAINT_HELP, Hands};
use super::{SolverFlags, display};

#[derive(Args)]
#[command(after_help = CONSTRAINT_HELP)]
pub struct Simulate {
    /// How many deals to try, up to a million
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = value_parser!(u32).range(2..=1_000_000))]
    boards: u32,
    #[command(flatten)]
    hands: Hands,
    /// The contracts to compare, as in 3NT,4S,4S-N [default: each partscore, game and slam]
    #[arg(long, visible_alias = "contracts", value_name = "LIST", value_delimiter = ',', value_parser = contract_and_declarer)]
    contract: Vec<(Contract, Option<Seat>)>,
    /// The declarer of a contract that names none
    #[arg(long, value_name = "SEAT", default_value = "S")]
    declarer: Seat,
    /// Compare the opening leads against one contract instead: the leader's given cards
    #[arg(long, visible_alias = "lead", requires = "contract")]
    leads: bool,
    /// None, NS, EW or All
    #[arg(long, allow_hyphen_values = true, default_value = "None")]
    vul: Vulnerability,
    #[command(flatten)]
    solvers: SolverFlags,
}

fn contract_and_declarer(text: &str) -> Result<(Contract, Option<Seat>), BridgeError> {
    match text.split_once('-') {
        Some((contract, declarer)) => Ok((contract.parse()?, Some(declarer.parse()?))),
        None => Ok((text.parse()?, None)),
    }
}

/// One line of the report.
struct Row {
    /// The fields that name the lead or contract.
    json: Value,
    label: String,
    /// Its chance, chance gap, tricks, score and IMPs.
    estimates: [Estimate; 5],
}

impl Row {
    fn new<Choice>(prospect: &Prospect<Choice>, json: Value, label: String) -> Self {
        let Prospect { chance, chance_gap, tricks, score, imps, .. } = *prospect;
        Self { json, label, estimates: [chance, chance_gap, tricks, score, imps] }
    }
}

impl Simulate {
    pub fn run(self, common: &Common) -> Result<()> {
        let (pool, seed, contracts) =
            (self.solvers.pool()?, common.seed_or_random(), self.contracts());
        let led_against = self.leads.then(|| self.led_against(&contracts)).transpose()?;
        let deals: Vec<Deal> = self.hands.deals(seed)?.take(self.boards as usize).collect();
        let bar = common.progress(Some(self.boards.into()));
        let (title, rows) = if let Some(target @ (contract, declarer)) = led_against {
            let leads = pool.simulate_leads(&deals, target, self.vul, || bar.inc(1))?;
            let title = format!("Leads against {} by {declarer:#}", display::contract(contract));
            (title, leads.iter().map(lead_row).collect())
        } else {
            let ranked = pool.simulate_contracts(&deals, &contracts, self.vul, || bar.inc(1))?;
            ("Contracts".into(), ranked.iter().map(contract_row).collect())
        };
        bar.finish_and_clear();
        self.report(&title, rows, seed, common)
    }

    /// The one contract that `--leads` needs, if its leader is given cards to try.
    fn led_against(&self, contracts: &[(Contract, Seat)]) -> Result<(Contract, Seat)> {
        let [(contract, declarer)] = *contracts else { bail!("--leads takes one contract") };
        let leader = declarer.after(1);
        let given = self.hands.constraints()[leader as usize].cards();
        let flag = format!("--{leader:#}").to_lowercase();
        ensure!(!given.is_empty(), "{leader:#} is on lead: give that hand with {flag} cards=…");
        Ok((contract, declarer))
    }

    fn contracts(&self) -> Vec<(Contract, Seat)> {
        if !self.contract.is_empty() {
            return self
                .contract
                .iter()
                .map(|&(bid, by)| (bid, by.unwrap_or(self.declarer)))
                .collect();
        }
        // Any other level scores no more than the one below it, and fails more often.
        let is_threshold = |bid: &Bid| {
            let game = match bid.strain() {
                Strain::NoTrump => 3,
                Strain::Hearts | Strain::Spades => 4,
                Strain::Clubs | Strain::Diamonds => 5,
            };
            [1, game, 6, 7].contains(&bid.level())
        };
        Bid::all().filter(is_threshold).map(|bid| (bid.into(), self.declarer)).collect()
    }

    fn report(&self, title: &str, rows: Vec<Row>, seed: u64, common: &Common) -> Result<()> {
        let success = if self.leads { "beats" } else { "makes" };
        // Each has a JSON field, a heading, a scale, and decimal places.
        let columns = [
            (success, format!("% {success}"), 100.0, 1),
            (&format!("{success}_gap"), "v. first".into(), 100.0, 1),
            ("tricks", "tricks".into(), 1.0, 2),
            ("score", "score".into(), 1.0, 0),
            ("imps", "IMPs v. first".into(), 1.0, 2),
        ];
        if !common.json {
            let headings: String =
                columns.iter().map(|column| format!("{:>15}", column.1)).collect();
            common.say(format!(
                "{title}, on {} deals (seed {seed}), ± one standard error\n{:8}{headings}",
                self.boards, ""
            ))?;
        }
        for Row { mut json, label, estimates } in rows {
            let mut text = format!("{label:8}");
            for (&(field, _, scale, places), Estimate { mean, error, .. }) in
                columns.iter().zip(estimates)
            {
                (json[field], json[format!("{field}_error")]) = (json!(mean), json!(error));
                let cell = format!("{:.places$} ± {:.places$}", scale * mean, scale * error);
                text += &format!("{cell:>15}");
            }
            (json["boards"], json["seed"]) = (json!(self.boards), json!(seed));
            common.emit(json, text)?;
        }
        Ok(())
    }
}

fn lead_row(prospect: &Prospect<Card>) -> Row {
    let card = prospect.choice;
    Row::new(prospect, json!({ "lead": card.to_string() }), format!("{card:#}"))
}

fn contract_row(prospect: &Prospect<(Contract, Seat)>) -> Row {
    let (contract, declarer) = prospect.choice;
    let json = json!({ "contract": contract.to_string(), "declarer": declarer.to_string() });
    Row::new(prospect, json, format!("{} {declarer}", display::contract(contract)))
}
