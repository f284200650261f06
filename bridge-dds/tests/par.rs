//! Par, against DDS 2.9's `DealerPar` and the order of bidding.

use bestreply::Rng;
use bestreply_bridge_dds::{Par, Seat, Solver, TrickTable, Vulnerability};

fn contracts(par: &Par) -> Vec<String> {
    par.contracts.iter().map(|(contract, seat)| format!("{contract}-{seat}")).collect()
}

/// Nobody makes anything, except in no trump.
fn no_trump_table(tricks: [u8; 4]) -> TrickTable {
    let mut entries = [3; 20];
    entries[16..].copy_from_slice(&tricks);
    TrickTable::new(entries).unwrap()
}

#[test]
fn a_freak_deal_has_the_par_of_dds_for_every_dealer_and_vulnerability() {
    let lines = include_str!("cases/par.tsv").lines().skip(1);
    let rows: Vec<Vec<_>> = lines.map(|line| line.split('\t').collect()).collect();
    assert_eq!(rows.len(), 16);
    let table = Solver::new().table(&rows[0][0].parse().unwrap());
    for row in &rows {
        let par = table.par(row[1].parse().unwrap(), row[2].parse().unwrap());
        assert_eq!((row[0], par.score_ns.to_string().as_str()), (rows[0][0], row[3]), "{row:?}");
    }
}

#[test]
fn a_contract_that_both_sides_make_goes_to_the_first_seat_that_makes_it() {
    let table = no_trump_table([0, 7, 7, 0]);
    let pars = Seat::ALL.map(|dealer| table.par(dealer, Vulnerability::None));
    assert_eq!(pars.each_ref().map(|par| par.score_ns), [-90, -90, 90, -90]);
    assert_eq!([contracts(&pars[0]), contracts(&pars[2])], [["1NT-E"], ["1NT-S"]]);
}

#[test]
fn a_seat_that_bids_first_can_sacrifice_in_the_makers_own_contract() {
    let table = no_trump_table([0, 8, 9, 0]);
    let [early, late] =
        [Seat::East, Seat::South].map(|dealer| table.par(dealer, Vulnerability::None));
    assert_eq!((early.score_ns, contracts(&early)), (100, vec!["3NTX-E".into()]));
    assert_eq!((late.score_ns, contracts(&late)), (300, vec!["4NTX-E".into()]));
    // DDS gives 2220 here, though East loses less by taking the last bid there is.
    let grand_slam = no_trump_table([0, 8, 13, 0]).par(Seat::East, Vulnerability::NorthSouth);
    assert_eq!((grand_slam.score_ns, contracts(&grand_slam)), (1100, vec!["7NTX-E".into()]));
}

#[test]
fn the_contracts_of_any_table_score_its_par() {
    let mut rng = Rng::new(11);
    for board in 1..3000 {
        let most = 7 + board as usize % 8;
        let table = TrickTable::new(std::array::from_fn(|_| rng.below(most) as u8)).unwrap();
        let vulnerability = Vulnerability::of_board(board);
        let par = table.par(Seat::dealer_of(board), vulnerability);
        assert_eq!(par.contracts.is_empty(), par.score_ns == 0, "{table:?}");
        for &(contract, seat) in &par.contracts {
            let score = contract
                .score(table.tricks(contract.bid.strain(), seat), vulnerability.covers(seat));
            assert_eq!(if seat.is_with(Seat::North) { score } else { -score }, par.score_ns);
        }
    }
}
