use bestreply_bridge_dds::{Card, Constraint, Hand, Suit};

fn read(text: &str) -> Constraint {
    text.parse().unwrap_or_else(|error| panic!("{text}: {error}"))
}

fn any() -> Constraint {
    Constraint::default()
}

fn with_patterns(patterns: &[[u8; 4]]) -> Constraint {
    any().with_shape(|mut shape| {
        shape.sort_by(|a, b| b.cmp(a));
        patterns.contains(&shape)
    })
}

#[test]
fn a_range_may_be_open_at_either_end() {
    for (text, points) in
        [("15-17", 15..=17), ("12-", 12..=40), ("12+", 12..=40), ("-7", 0..=7), ("10", 10..=10)]
    {
        assert_eq!(read(&format!("hcp={text}")), any().with_points(points));
    }
    assert_eq!(read("H=5-"), any().with_shape(|[_, hearts, ..]| hearts >= 5));
    assert_eq!(read("C=-1"), any().with_shape(|[.., clubs]| clubs <= 1));
}

#[test]
fn terms_all_hold_however_they_are_spaced_or_cased() {
    let expected = any().with_points(15..=17).with_length(Suit::Spades, 5..=6);
    assert_eq!(read(" HCP = 15 - 20 , s=5-, ♠=-6,hcp=-17,"), expected);
    assert_eq!(read(""), any());
}

#[test]
fn cards_are_read_in_every_usual_form() {
    let cards: Hand = ["SA", "SK", "HT"].iter().map(|card| card.parse::<Card>().unwrap()).collect();
    for text in ["SASKHT", "SAK+HT", "sa sk h10", "SA,SK,HT", "SAK,cards=♥T", "AK.T..", "AK.T.-.-"]
    {
        assert_eq!(read(&format!("cards={text}")), any().with_cards(cards), "{text}");
    }
}

#[test]
fn shapes_are_named_or_spelled_out() {
    let balanced = [[4, 3, 3, 3], [4, 4, 3, 2], [5, 3, 3, 2]];
    assert_eq!(read("balanced"), with_patterns(&balanced));
    assert_eq!(read("shape=(4333)+(4432)|(5332)"), with_patterns(&balanced));
    let semibalanced = [&balanced[..], &[[5, 4, 2, 2], [6, 3, 2, 2]]].concat();
    assert_eq!(read("semibalanced"), with_patterns(&semibalanced));
    assert_eq!(read("shape=balanced+unbalanced"), any());
    assert_eq!(read("shape=4441"), any().with_shape(|shape| shape == [4, 4, 4, 1]));
    assert_eq!(read("shape=5(332)"), read("S=5,balanced"));
    assert_eq!(read("shape=(54)xx"), any().with_shape(|[s, h, ..]| s * h == 20 && s + h == 9));
    let two_fives = |shape: [u8; 4]| shape.iter().filter(|&&length| length == 5).count() == 2;
    assert_eq!(read("shape=(55xx)"), any().with_shape(two_fives));
}

#[test]
fn a_bad_term_is_named() {
    let terms = "hcp= hcp=- hcp=17-15 hcp=41 hcp=x S=14 S=1-2-3 N=3 points=3 SA cards= cards=AK \
        cards=SASA cards=S1 cards=A.K.Q shape= shape=4444 shape=433 shape=(43)(33) shape=(é333) flat";
    for term in terms.split_whitespace() {
        let error = format!("hcp=3-,{term}").parse::<Constraint>().unwrap_err().to_string();
        assert!(error.contains("expected") && error.contains(term), "{term}: {error}");
    }
    assert!("S=1,".repeat(2000).parse::<Constraint>().unwrap_err().to_string().contains("4096"));
}
