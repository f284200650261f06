//! Writing PBN.

use std::fmt::Write;

use super::Board;
use crate::{Play, Seat, Strain, TrickTable};

impl Board {
    /// The board as a PBN record with `table` as its `OptimumResultTable`, and an empty line after.
    ///
    /// A board that was read from PBN keeps every other tag and comment as it was written. That
    /// includes a `#`, which repeats the record before, so write a file's records in their order.
    pub fn to_pbn(&self, table: &TrickTable) -> String {
        let mut text = if self.text.is_empty() {
            self.export()
        } else {
            self.text.trim_end().to_owned() + "\n"
        };
        text += "[OptimumResultTable \"Declarer;Denomination\\2R;Result\\2R\"]\n";
        for declarer in [Seat::North, Seat::South, Seat::East, Seat::West] {
            for strain in Strain::ALL.into_iter().rev() {
                _ = writeln!(text, "{declarer} {strain:>2} {:2}", table.tricks(strain, declarer));
            }
        }
        text + "\n"
    }

    fn export(&self) -> String {
        let or_unknown = |value: Option<String>| value.unwrap_or("?".into());
        let contract = if self.passed_out {
            Some("Pass".into())
        } else {
            self.contract.map(|contract| contract.to_string())
        };
        let known = [
            (
                "Board",
                Some(
                    self.name.replace('\\', "\\\\").replace('"', "\\\"").replace(['\r', '\n'], " "),
                )
                .filter(|name| !name.is_empty()),
            ),
            ("Dealer", Some(self.dealer.to_string())),
            ("Vulnerable", Some(self.vulnerability.to_string())),
            ("Deal", Some(self.deal.to_string())),
            ("Declarer", self.declarer.map(|seat| seat.to_string())),
            ("Contract", contract),
            ("Result", self.result.map(|tricks| tricks.to_string())),
        ];
        // The export format requires these fifteen, in this order.
        let names = "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract Result";
        let value = |name: &str| {
            or_unknown(known.iter().find(|tag| tag.0 == name).and_then(|tag| tag.1.clone()))
        };
        let mut text: String =
            names.split(' ').map(|name| format!("[{name} \"{}\"]\n", value(name))).collect();
        let calls: Vec<String> = self.auction.calls().map(|(_, call)| call.to_string()).collect();
        if !calls.is_empty() {
            let rounds: Vec<String> = calls.chunks(4).map(|round| round.join(" ")).collect();
            let end = if self.auction.is_over() { "" } else { "*\n" };
            _ = write!(
                text,
                "[Auction \"{}\"]\n{}\n{end}",
                self.auction.dealer(),
                rounds.join("\n")
            );
        }
        text + &self
            .play
            .filter(|play| !play.played().is_empty())
            .map(|play| export_play(&play))
            .unwrap_or_default()
    }
}

fn export_play(play: &Play) -> String {
    let (first, history) = (play.first_leader(), play.history().collect::<Vec<_>>());
    let mut text = format!("[Play \"{first}\"]\n");
    for trick in history.chunks(4) {
        let card = |column: usize| {
            trick
                .iter()
                .find(|entry| entry.0 == first.after(column))
                .map_or("-".into(), |entry| entry.1.to_string())
        };
        _ = writeln!(text, "{}", [0, 1, 2, 3].map(card).join(" "));
    }
    text + if play.tricks_left() == 0 { "" } else { "*\n" }
}
