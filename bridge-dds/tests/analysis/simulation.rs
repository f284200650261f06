use std::sync::atomic::{AtomicUsize, Ordering};

use bestreply_bridge_dds::{Contract, Deal, Estimate, Seat, SolverPool, Vulnerability};

/// West's spades run in the first deal. In the second, North's ace stops them and the diamonds run.
fn deals() -> [Deal; 2] {
    [
        "W:KQJT987654..32.2 .AKQJT98765432.. A32..AKQJT98765. ..4.AKQJT9876543",
        "W:KQJT987654..32.2 A32..AKQJT98765. .AKQJT98765432.. ..4.AKQJT9876543",
    ]
    .map(|deal| deal.parse().unwrap())
}

fn by(contract: &str, declarer: Seat) -> (Contract, Seat) {
    (contract.parse().unwrap(), declarer)
}

fn parts(estimate: Estimate) -> [f64; 2] {
    [estimate.mean, estimate.error]
}

#[test]
fn the_lead_that_beats_the_contract_most_often_comes_first() {
    let (contract, calls) = (by("3NT", Seat::South), AtomicUsize::new(0));
    let count = || _ = calls.fetch_add(1, Ordering::Relaxed);
    let leads = SolverPool::default()
        .simulate_leads(&deals(), contract, Vulnerability::All, count)
        .unwrap();
    assert_eq!((leads.len(), calls.into_inner()), (13, 2));
    // A spade takes every trick or two: +900 or -660.
    let (first, last) = (leads[0], leads[12]);
    assert_eq!(first.choice.to_string(), "SK");
    assert_eq!(
        [first.chance, first.tricks, first.score].map(parts),
        [[0.5, 0.5], [7.5, 5.5], [120.0, 780.0]]
    );
    // A club gives South twelve tricks or thirteen.
    assert_eq!(last.choice.to_string(), "C2");
    assert_eq!([last.chance, last.chance_gap].map(parts), [[0.0, 0.0], [-0.5, 0.5]]);
    assert_eq!([first.imps, last.imps].map(parts), [[0.0, 0.0], [-9.5, 7.5]]);
}

#[test]
fn the_contract_that_scores_best_comes_first() {
    let contracts = [by("7NT", Seat::South), by("3NT", Seat::South), by("1C", Seat::South)];
    let pool = SolverPool::default();
    let ranked =
        pool.simulate_contracts(&deals(), &contracts, Vulnerability::EastWest, || {}).unwrap();
    let tables = pool.tables(&deals(), || {});
    for prospect in &ranked {
        let (contract, declarer) = prospect.choice;
        let score = |deal: usize| {
            f64::from(contract.score(tables[deal].tricks(contract.bid.strain(), declarer), false))
        };
        assert_eq!(
            parts(prospect.score),
            [(score(0) + score(1)) / 2.0, (score(0) - score(1)).abs() / 2.0]
        );
    }
    assert!(ranked.is_sorted_by(|a, b| a.score.mean > b.score.mean) && ranked.len() == 3);
}

#[test]
fn what_cannot_be_compared_is_refused() {
    let (pool, [deal, other], none) = (SolverPool::default(), deals(), Vulnerability::None);
    let leads = |deals: &[Deal], declarer| {
        pool.simulate_leads(deals, by("3NT", declarer), none, || {}).unwrap_err().to_string()
    };
    assert!(leads(&[deal], Seat::South).contains("two deals"));
    assert!(
        leads(&[deal, "N:A... K... Q... J...".parse().unwrap()], Seat::South).contains("13 cards")
    );
    assert!(leads(&[deal, other], Seat::West).contains("North is on lead"));
    let both_sides = [by("3NT", Seat::South), by("4S", Seat::West)];
    let error = pool.simulate_contracts(&[deal, other], &both_sides, none, || {}).unwrap_err();
    assert!(error.to_string().contains("one side"));
}
