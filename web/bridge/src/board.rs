//! A deal that is ready to play.

use bestreply_bridge_dds::{Auction, Contract, Deal, Play, Seat, Setting, System, Vulnerability};
use serde::{Deserialize, Serialize};

/// It is part of the page's stored game, so a change to its fields needs a new version.
#[derive(Deserialize, Serialize)]
pub(crate) struct Board {
    pub(crate) name: String,
    pub(crate) vulnerability: Vulnerability,
    pub(crate) deal: Deal,
    /// It names the dealer, and may have no calls.
    pub(crate) auction: Auction,
    pub(crate) contract: Contract,
    pub(crate) declarer: Seat,
    pub(crate) leader: Seat,
}

impl Board {
    pub(crate) fn start(&self) -> Play {
        Play::new(self.deal, self.contract.bid.strain(), self.leader)
    }

    /// A file's auction may be cut short or end in another contract. Then it tells nothing.
    pub(crate) fn setting(&self) -> Setting {
        let bare =
            Setting::new(self.contract, self.declarer).with_vulnerability(self.vulnerability);
        bare.clone().with_auction(&self.auction, System::American).unwrap_or(bare)
    }

    pub(crate) fn is_ending(&self) -> bool {
        self.deal.size() < 13
    }

    /// The tricks that declarer needs. An ending allows as many losers as its contract does.
    pub(crate) fn target(&self) -> u8 {
        (self.contract.bid.tricks() + self.deal.size() as u8).saturating_sub(13)
    }

    /// The duplicate score of the side of `seat`, if declarer takes `tricks`. An ending has none.
    pub(crate) fn score(&self, seat: Seat, tricks: u8) -> Option<i32> {
        let score = self.contract.score(tricks, self.vulnerability.covers(self.declarer));
        (!self.is_ending()).then_some(if seat.is_with(self.declarer) { score } else { -score })
    }
}
