//! The forms in which DDS reports par.

use bestreply_bridge_dds::Strain;

use super::{Par, ParContract};
use crate::encoding::{c_string, nth};
use crate::fault::{Fault, Result};
use crate::{ContractType, ParResults, ParResultsDealer, ParResultsMaster, ParTextResults};

const SEATS: [&str; 6] = ["N", "E", "S", "W", "NS", "EW"];
const DENOMINATIONS: [&str; 5] = ["N", "S", "H", "D", "C"];
const SIDES: [&str; 2] = ["NS", "EW"];
/// What DDS gets by reading the end of a string as a digit.
const MISREAD_UNDERTRICKS: i32 = -(b'0' as i32);

impl ParContract {
    fn seats(&self) -> usize {
        if self.either_seat { 4 + self.declarer as usize % 2 } else { self.declarer as usize }
    }

    fn denomination(&self) -> usize {
        Strain::NoTrump as usize - self.bid.strain() as usize
    }

    fn binary(&self) -> ContractType {
        ContractType {
            undertricks: (-self.result).max(0),
            overtricks: self.result.max(0),
            level: self.bid.level().into(),
            denomination: self.denomination() as i32,
            seats: self.seats() as i32,
        }
    }

    /// `4S*-EW-1`, `3N-S+1`.
    fn word(&self) -> String {
        let (level, strain) = (self.bid.level(), DENOMINATIONS[self.denomination()]);
        let result = if self.result == 0 { String::new() } else { format!("{:+}", self.result) };
        let star = if self.starred { "*" } else { "" };
        format!("{level}{strain}{star}-{}{result}", SEATS[self.seats()])
    }

    /// `EW 4Sx`, or with each level that scores the same, `S 34N`.
    fn with_levels(&self) -> String {
        let levels = self.bid.level()..=self.highest_bid().level();
        let levels: String = levels.map(|level| level.to_string()).collect();
        let doubled = if self.starred { "x" } else { "" };
        format!("{} {levels}{}{doubled}", SEATS[self.seats()], DENOMINATIONS[self.denomination()])
    }
}

impl Par {
    /// A board passed out counts as one contract.
    fn number(&self) -> i32 {
        if self.score == 0 { 1 } else { self.contracts.len() as i32 }
    }

    pub(crate) fn words(&self, passed_out: &str) -> ParResultsDealer {
        let mut contracts = [[0; 10]; 10];
        if self.score == 0 {
            contracts[0] = c_string(passed_out);
        }
        for (text, contract) in contracts.iter_mut().zip(&self.contracts) {
            *text = c_string(&contract.word());
        }
        ParResultsDealer { number: self.number(), score: self.score, contracts }
    }

    pub(crate) fn binary(&self) -> ParResultsMaster {
        let contract = |at: usize| self.contracts.get(at).map(ParContract::binary);
        let contracts = std::array::from_fn(|at| contract(at).unwrap_or_default());
        ParResultsMaster { score: self.score, number: self.number(), contracts }
    }

    /// DDS makes this by reading its own words, and trips over a sacrifice that has no star.
    pub(crate) fn binary_from_words(&self) -> ParResultsMaster {
        let mut binary = self.binary();
        for (read, contract) in binary.contracts.iter_mut().zip(&self.contracts) {
            if !self.contracts[0].starred {
                read.undertricks = 0;
            } else if !contract.starred {
                read.undertricks = MISREAD_UNDERTRICKS;
            }
        }
        binary.contracts[..self.contracts.len()].sort_by_key(|contract| contract.denomination);
        binary
    }
}

/// `NS 130` and `NS:NS 234D,N 234C`, for each side.
pub(crate) fn lines(pars: &[Par; 2]) -> ParResults {
    let contracts = |view: usize| {
        let contracts: Vec<_> = pars[view].contracts.iter().map(ParContract::with_levels).collect();
        c_string(&format!("{}:{}", SIDES[view], contracts.join(",")))
    };
    ParResults {
        scores: [0, 1].map(|view| c_string(&format!("{} {}", SIDES[view], pars[view].score))),
        contracts: [0, 1].map(contracts),
    }
}

impl ParResultsMaster {
    fn used(&self) -> Result<&[ContractType]> {
        let number = usize::try_from(self.number).ok();
        number.and_then(|number| self.contracts.get(..number)).ok_or(Fault::Unknown)
    }

    /// `Par 110: NS 2S N 2D+1`.
    fn sentence(&self, no_trump: &str) -> Result<String> {
        let describe = |contract: &ContractType| {
            let strain = nth(&[no_trump, "S", "H", "D", "C"], contract.denomination)?;
            let result = match (contract.undertricks, contract.overtricks) {
                (down @ 1.., _) => format!("x-{down}"),
                (_, over @ 1..) => format!("+{over}"),
                _ => String::new(),
            };
            Some(format!("{} {}{strain}{result}", nth(&SEATS, contract.seats)?, contract.level))
        };
        let contracts: Option<Vec<_>> = self.used()?.iter().map(describe).collect();
        Ok(format!("Par {}: {}", self.score, contracts.ok_or(Fault::Unknown)?.join(" ")))
    }
}

pub(crate) fn dealer_text(par: &ParResultsMaster) -> Result<String> {
    par.sentence("N")
}

pub(crate) fn sides_text([north, east]: &[ParResultsMaster; 2]) -> Result<ParTextResults> {
    if north.score == 0 {
        return Ok(ParTextResults { texts: ["Par 0", ""].map(c_string), equal: true.into() });
    }
    let equal = Some(north.score) == east.score.checked_neg() && north.used()? == east.used()?;
    let texts = [c_string(&north.sentence("NT")?), c_string(&east.sentence("NT")?)];
    Ok(ParTextResults { texts, equal: equal.into() })
}
