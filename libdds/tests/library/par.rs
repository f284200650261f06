use dds::*;

use crate::text;

fn words(par: &ParResultsDealer) -> String {
    let contracts =
        par.contracts[..par.number as usize].iter().map(|word| format!(" {}", text(word)));
    par.score.to_string() + &contracts.collect::<String>()
}

/// What each par function gives, in the order of the columns of `par.tsv`.
fn in_every_form(table: Option<&TableResults>, dealer: i32, vulnerable: i32) -> [String; 5] {
    let (mut one, mut two) = (ParResultsDealer::default(), [ParResultsDealer::default(); 2]);
    let (mut binary, mut binaries) =
        (ParResultsMaster::default(), [ParResultsMaster::default(); 2]);
    let mut lines = ParResults { scores: [[0; 16]; 2], contracts: [[0; 128]; 2] };
    let (mut line, mut texts) = ([1; 80], ParTextResults { texts: [[0; 128]; 2], equal: 9 });
    let codes = [
        DealerPar(table, Some(&mut one), dealer, vulnerable),
        DealerParBin(table, Some(&mut binary), dealer, vulnerable),
        // SAFETY: the line has the 80 bytes asked for.
        #[allow(unsafe_code)]
        unsafe {
            ConvertToDealerTextFormat(Some(&binary), line.as_mut_ptr())
        },
        SidesPar(table, Some(&mut two), vulnerable),
        Par(table, Some(&mut lines), vulnerable),
        SidesParBin(table, Some(&mut binaries), vulnerable),
        ConvertToSidesTextFormat(Some(&binaries), Some(&mut texts)),
    ];
    assert_eq!(codes, [1; 7]);
    let ([north, east], [by_north, by_east]) = (&lines.scores, &lines.contracts);
    [
        words(&one),
        text(&line).into(),
        two.each_ref().map(words).join(" | "),
        [text(north), text(east), text(by_north), text(by_east)].join(" | "),
        format!("{} | {} | {}", text(&texts.texts[0]), text(&texts.texts[1]), texts.equal),
    ]
}

/// The rows were picked for variety, so most are odd: sacrifices, ties, and boards passed out.
#[test]
fn every_form_of_par_is_as_in_dds() {
    for row in include_str!("par.tsv").lines().skip(1) {
        let cells: Vec<&str> = row.split('\t').collect();
        let mut numbers =
            cells[..3].iter().flat_map(|cell| cell.split(' ')).map(|n| n.parse().unwrap());
        let mut next = || numbers.next().unwrap();
        let table = TableResults { tricks: [[(); 4]; 5].map(|row| row.map(|()| next())) };
        assert_eq!(in_every_form(Some(&table), next(), next()), cells[3..], "{row}");
    }
}

#[test]
fn a_grand_slam_bid_first_as_a_sacrifice_is_missed_as_in_dds() {
    // North makes 7NT. West speaks first, and would go only two down in it.
    let mut table = TableResults { tricks: [[0; 4]; 5] };
    table.tricks[4] = [13, 12, 0, 11];
    assert_eq!(in_every_form(Some(&table), 3, 0)[0], "1520 7N-N");
}

#[test]
fn bad_input_is_a_fault() {
    let code = |tricks, dealer, vulnerable| {
        let table = TableResults { tricks: [[tricks; 4]; 5] };
        DealerPar(Some(&table), Some(&mut ParResultsDealer::default()), dealer, vulnerable)
    };
    assert_eq!([code(14, 0, 0), code(-1, 0, 0), code(7, 4, 0), code(7, 0, -1)], [-1; 4]);
    let too_many = [ParResultsMaster { score: 90, number: 11, ..ParResultsMaster::default() }; 2];
    let mut texts = ParTextResults { texts: [[0; 128]; 2], equal: 0 };
    assert_eq!(ConvertToSidesTextFormat(Some(&too_many), Some(&mut texts)), -1);
}
