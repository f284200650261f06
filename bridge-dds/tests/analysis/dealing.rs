use std::collections::HashMap;
use std::hash::Hash;

use bestreply::Rng;
use bestreply_bridge_dds::{BridgeError, Card, Constraint, Deal, Dealer, Hand, Seat, Suit};

fn constraints(seats: [&str; 4]) -> [Constraint; 4] {
    seats.map(|text| text.parse().unwrap())
}

fn fits(constraints: &[Constraint; 4], deal: &Deal) -> bool {
    Seat::ALL.into_iter().zip(constraints).all(|(seat, constraint)| constraint.allows(deal[seat]))
}

fn deals(constraints: &[Constraint; 4], count: usize) -> Result<Vec<Deal>, BridgeError> {
    let (dealer, mut rng) = (Dealer::new(constraints.clone())?, Rng::new(1));
    Ok((0..count).map(|_| dealer.deal(&mut rng)).collect())
}

fn tally<K: Hash + Eq>(keys: impl Iterator<Item = K>) -> HashMap<K, f64> {
    keys.fold(HashMap::new(), |mut counts, key| {
        *counts.entry(key).or_default() += 1.0;
        counts
    })
}

/// Fails if a chi-squared statistic is over four standard deviations above its mean.
fn assert_chance(terms: impl ExactSizeIterator<Item = f64>) {
    let cells = terms.len() as f64;
    let statistic: f64 = terms.sum();
    assert!(statistic < cells + 4.0 * (2.0 * cells).sqrt(), "{statistic} over {cells} cells");
}

/// Every way to give `free` to the hands, two cards each.
fn completions(hands: [Hand; 4], free: &[Card]) -> Vec<Deal> {
    let Some((&card, rest)) = free.split_first() else { return vec![Deal::new(hands).unwrap()] };
    let with_card = |seat: usize| {
        let mut hands = hands;
        hands[seat] = hands[seat] | card;
        completions(hands, rest)
    };
    (0..4).filter(|&seat| hands[seat].len() < 13).flat_map(with_card).collect()
}

/// Random constraints with all but eight cards given, and the deals that fit them.
fn small_problem(rng: &mut Rng) -> ([Constraint; 4], Vec<Deal>) {
    let deal = Deal::random(13, rng);
    let given = Seat::ALL.map(|seat| {
        let mut cards: Vec<_> = deal[seat].cards().collect();
        rng.shuffle(&mut cards);
        cards.sort_by_key(|card| card.rank() > 10 && card.suit() != Suit::Clubs);
        cards.swap(1, 11);
        cards[..11].iter().copied().collect::<Hand>()
    });
    let constraints = given.map(|cards| {
        let (low, suit) = (cards.points() as u8 + rng.below(4) as u8, Suit::ALL[rng.below(4)]);
        let shortest = (cards.suit(suit).len() + rng.below(5) / 4) as u8;
        let points = low..=low + [0, 2, 4, 6, 30][rng.below(5)];
        Constraint::default().with_cards(cards).with_points(points).with_length(suit, shortest..=13)
    });
    let free: Vec<_> = given.iter().fold(Hand::DECK, |free, &hand| free - hand).cards().collect();
    let mut fitting = completions(given, &free);
    fitting.retain(|deal| fits(&constraints, deal));
    (constraints, fitting)
}

#[test]
fn every_deal_that_fits_is_equally_likely_and_only_the_impossible_is_refused() {
    let (mut rng, mut terms, mut refused) = (Rng::new(1), Vec::new(), 0);
    for _ in 0..20 {
        let (constraints, fitting) = small_problem(&mut rng);
        let dealt = deals(&constraints, 30 * fitting.len());
        assert_eq!(dealt.is_err(), fitting.is_empty(), "{constraints:?}");
        refused += usize::from(dealt.is_err());
        let counts = tally(dealt.into_iter().flatten());
        assert_eq!(counts.len(), fitting.len());
        terms.extend(fitting.iter().map(|deal| (counts[deal] - 30.0).powi(2) / 30.0));
    }
    assert!(refused >= 3 && terms.len() >= 500, "{refused} refused, {} deals", terms.len());
    assert_chance(terms.into_iter());
}

#[test]
fn whole_deals_have_the_odds_of_shuffling_until_one_fits() {
    let constraints = constraints(["hcp=13-,S=4-", "hcp=-9", "balanced", ""]);
    let mut rng = Rng::new(2);
    let shuffled = std::iter::repeat_with(|| Deal::random(13, &mut rng));
    let shuffled: Vec<_> = shuffled.filter(|deal| fits(&constraints, deal)).take(10_000).collect();
    let dealt = deals(&constraints, shuffled.len()).unwrap();
    let features = |deal: &Deal| {
        let deal = *deal;
        Seat::ALL.into_iter().flat_map(move |seat| {
            let lengths = Suit::ALL.map(|suit| (seat, Some(suit), deal[seat].suit(suit).len()));
            lengths.into_iter().chain([(seat, None, deal[seat].points() as usize)])
        })
    };
    let [ours, plain] = [dealt, shuffled].map(|deals| tally(deals.iter().flat_map(features)));
    assert_chance(plain.iter().map(|(feature, expected)| {
        let found = ours.get(feature).unwrap_or(&0.0);
        (found - expected).powi(2) / (found + expected)
    }));
}

#[test]
fn the_strongest_hands_come_in_proportion_to_their_number() {
    // There are 624 hands of 35 points, 60 of 36 and 4 of 37.
    let dealt = deals(&constraints(["hcp=35-", "", "", ""]), 20 * 688).unwrap();
    let counts = tally(dealt.iter().map(|deal| deal[Seat::North].points()));
    let term =
        |(points, hands): (u32, f64)| (counts[&points] - 20.0 * hands).powi(2) / (20.0 * hands);
    assert_chance([(35, 624.0), (36, 60.0), (37, 4.0)].into_iter().map(term));
}

#[test]
fn tight_constraints_are_met() {
    for seats in [
        ["hcp=37", "S=10", "hcp=0", "C=-0"],
        ["hcp=10,shape=4333", "hcp=10,shape=3433", "hcp=10,shape=3343", "hcp=10"],
        ["hcp=20,S=7,H=6", "hcp=0,balanced", "hcp=20,D=8-", "hcp=0"],
        ["S=13", "H=13", "D=13", ""],
        ["hcp=0,S=9", "hcp=1,H=10", "hcp=30,cards=C2", "shape=(55xx)"],
    ] {
        let constraints = constraints(seats);
        let dealt = deals(&constraints, 20).unwrap_or_else(|error| panic!("{seats:?}: {error}"));
        for deal in dealt {
            assert!(fits(&constraints, &deal) && deal.cards() == Hand::DECK, "{seats:?}: {deal}");
        }
    }
}

#[test]
fn a_refusal_gives_the_cause() {
    for (seats, cause) in [
        (["cards=SA", "", "cards=SA", ""], "SA is given to North and to South"),
        (["", "cards=AKQJT98.AKQJT98..", "", ""], "East is given 14 cards"),
        (["hcp=12-,hcp=-9", "", "", ""], "no number of points is in range for North"),
        (["", "", "", "S=7,H=7"], "no hand of 13 has the lengths, shape and cards asked of West"),
        (["S=8-", "S=6-", "", ""], "the hands need 14 spades, and there are 13"),
        (["H=-3"; 4], "the hands have room for 12 of the 13 hearts"),
        (["shape=(76)00", "shape=(76)00", "shape=(1x)66", ""], "the four shapes cannot make up"),
        (["hcp=38-", "", "", ""], "North must be 38 or more, but can only be 0 to 37"),
        (["hcp=21-", "", "hcp=20-", ""], "North and South together must be 41 or more"),
        (["hcp=-9"; 4], "North, East, South and West together must be 0 to 36, but can only be 40"),
        (["S=12,hcp=-5", "", "", ""], "North must be 0 to 5, but can only be 6 to 14"),
        (["hcp=1", "cards=J.J.J.J", "", ""], "North must be 1, but can only be 0, 2 to 34 or 36"),
        (["hcp=1", "hcp=1", "cards=J.J.J.", ""], "shared out to give North and East their points"),
    ] {
        let error = Dealer::new(constraints(seats)).unwrap_err().to_string();
        assert!(error.starts_with("no deal fits: ") && error.contains(cause), "{seats:?}: {error}");
    }
}

#[test]
fn a_conflict_that_no_check_sees_is_refused_too() {
    // Each needs a jack, and the only one that either can hold is in spades.
    let seats = ["hcp=1,H=0", "hcp=1,H=0", "cards=..J.J", "cards=.AKQT98765432.."];
    let error = Dealer::new(constraints(seats)).unwrap_err().to_string();
    assert!(error.contains("give North and East their points with these shapes"), "{error}");
}

#[test]
fn a_hand_is_allowed_only_if_it_meets_every_term() {
    let deal: Deal = "N:AKQ32.K2.432.432 JT9.AQJ.AKQ.AKQJ 87.T98.JT98.T987 -".parse().unwrap();
    let allows = |text: &str| text.parse::<Constraint>().unwrap().allows(deal[Seat::North]);
    assert!(allows("hcp=12,S=5,balanced,cards=HK"));
    assert!(!["hcp=13-", "S=-4", "unbalanced", "cards=HA"].into_iter().any(allows));
}
