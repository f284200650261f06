use dds::*;

use crate::{c_string, list, text};

/// Each hand has a whole suit.
const SUITS: &str = "N:AKQJT98765432... .AKQJT98765432.. ..AKQJT98765432. ...AKQJT98765432";
const TRICKS: [[i32; 4]; 5] =
    [[13, 0, 13, 0], [0, 13, 0, 13], [13, 0, 13, 0], [0, 13, 0, 13], [0, 0, 0, 0]];
const UNSET: TableResults = TableResults { tricks: [[-1; 4]; 5] };

fn deal(hands: &str) -> TableDealPbn {
    TableDeal { cards: c_string(hands) }
}

#[test]
fn a_table_is_the_same_from_holdings_and_from_pbn() {
    let cards =
        std::array::from_fn(|hand| std::array::from_fn(|suit| 0x7ffc * u32::from(hand == suit)));
    let (mut binary, mut pbn) = (UNSET, UNSET);
    assert_eq!(CalcDDtable(TableDeal { cards }, Some(&mut binary)), 1);
    assert_eq!(CalcDDtablePBN(deal(SUITS), Some(&mut pbn)), 1);
    assert_eq!([binary.tricks, pbn.tricks], [TRICKS; 2]);
}

#[test]
fn in_an_ending_declarer_has_all_but_the_defenders_tricks() {
    let mut table = UNSET;
    assert_eq!(CalcDDtablePBN(deal("e:32... AK... 54... QJ..."), Some(&mut table)), 1);
    assert_eq!(table.tricks, [[13, 11, 13, 11]; 5]);
}

#[test]
fn a_batch_skips_filtered_strains_and_adds_par_only_to_whole_tables() {
    let (deals, mut tables) = (list(&[deal(SUITS); 2]), list(&[UNSET]));
    assert_eq!(
        CalcAllTablesPBN(Some(&deals), 0, Some(&[1, 0, 1, 1, 1]), Some(&mut tables), None),
        1
    );
    assert_eq!((tables.count, &tables.items[1].tricks[..2]), (8, &[[-1; 4], TRICKS[1]][..]));

    let mut pars = [ParResults { scores: [[0; 16]; 2], contracts: [[0; 128]; 2] }; MAX_TABLES];
    assert_eq!(
        CalcAllTablesPBN(Some(&deals), 1, Some(&[0; 5]), Some(&mut tables), Some(&mut pars)),
        1
    );
    assert_eq!([text(&pars[1].scores[1]), text(&pars[1].contracts[1])], ["EW -2210", "EW:NS 7S"]);
}

#[test]
fn a_bad_batch_gets_its_code() {
    let code = |deals: &[TableDealPbn], left_out: i32| {
        CalcAllTablesPBN(
            Some(&list(deals)),
            -1,
            Some(&[left_out; 5]),
            Some(&mut list(&[UNSET])),
            None,
        )
    };
    assert_eq!(code(&[deal(SUITS)], 1), -201);
    assert_eq!(code(&[deal(SUITS); 41], 0), -202);
    assert_eq!(code(&[deal(SUITS), deal("N:A... A... 2... 3...")], 0), -4);
    assert_eq!(code(&[deal("")], 0), -99);
}
