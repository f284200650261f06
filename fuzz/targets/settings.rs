//! Agents, clocks, weights, openings, and the bridge words of the command line.
#![no_main]

use std::sync::LazyLock;

use bestreply::Weights;
use bestreply_anygame::{AgentSpec, AnyGame};
use bestreply_arena::{Entrant, Openings, Sprt, TimeControl};
use bestreply_bridge_dds::{Auction, Card, Contract, Deal, Seat};

static AWALE: LazyLock<AnyGame> = LazyLock::new(|| bestreply_catalog::find("awale").unwrap());

libfuzzer_sys::fuzz_target!(|text: &str| {
    if let Ok(spec) = text.parse::<AgentSpec>() {
        spec.to_string().parse::<AgentSpec>().unwrap();
    }
    if let Ok(weights) = Weights::parse(text, AWALE.id, AWALE.features) {
        assert_eq!(Weights::parse(&weights.to_string(), AWALE.id, AWALE.features), Ok(weights));
    }
    if let Ok(deal) = text.parse::<Deal>() {
        assert_eq!(deal.to_string().parse(), Ok(deal));
    }
    // Parsing an entrant starts no program.
    _ = (Entrant::parse(text), text.parse::<TimeControl>(), text.parse::<Sprt>());
    _ = (
        Openings::parse(text, &AWALE, &AWALE.open("start").unwrap()),
        Openings::for_engines("any", text),
    );
    _ = (text.parse::<Card>(), text.parse::<Contract>(), Deal::parse_partial(text));
    _ = Auction::parse(Seat::North, text).map(|auction| auction.contract());
});
