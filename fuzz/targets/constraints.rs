//! Constraints on the four hands, one a line: whatever is accepted must be met.
#![no_main]

use bestreply::Rng;
use bestreply_bridge_dds::{Constraint, Dealer, Hand, Seat};

libfuzzer_sys::fuzz_target!(|text: &str| {
    let mut lines = text.lines().map(str::parse::<Constraint>);
    let seats = [(); 4].map(|()| lines.next().unwrap_or(Ok(Constraint::default())));
    let [Ok(north), Ok(east), Ok(south), Ok(west)] = seats else { return };
    let constraints = [north, east, south, west];
    if let Ok(dealer) = Dealer::new(constraints.clone()) {
        let deal = dealer.deal(&mut Rng::new(1));
        assert_eq!(deal.cards(), Hand::DECK);
        assert!(Seat::ALL.iter().all(|&seat| constraints[seat as usize].allows(deal[seat])));
    }
});
