//! Hands, auctions and tables for people.

use bestreply_bridge_dds::{Board, Card, Contract, Hand, Par, Seat, Strain, Suit, TrickTable};

const COLUMN: usize = 16;

pub fn strain(strain: Strain) -> String {
    strain.trumps().map_or("NT".into(), |suit| suit.symbol().into())
}

pub fn contract(contract: Contract) -> String {
    format!(
        "{}{}{}",
        contract.bid.level(),
        strain(contract.bid.strain()),
        "X".repeat(contract.doubling as usize)
    )
}

/// The four hands round a table. One that is `None` is hidden.
pub fn hands(hand: impl Fn(Seat) -> Option<Hand>) -> String {
    let line = |seat: Seat, suit: Suit| match hand(seat).map(|hand| hand.ranks(suit)) {
        Some(ranks) => format!("{} {}", suit.symbol(), if ranks.is_empty() { "—" } else { &ranks }),
        None if suit == Suit::Hearts => format!("({seat:#})"),
        None => String::new(),
    };
    let suits = || Suit::ALL.into_iter().rev();
    let alone = |seat: Seat| suits().map(move |suit| format!("{:COLUMN$}{}", "", line(seat, suit)));
    let sides = suits().map(|suit| {
        format!("{:width$}{}", line(Seat::West, suit), line(Seat::East, suit), width = 2 * COLUMN)
    });
    alone(Seat::North)
        .chain(sides)
        .chain(alone(Seat::South))
        .map(|row| row.trim_end().to_owned() + "\n")
        .collect()
}

pub fn board(board: &Board) -> String {
    let name = if board.name.is_empty() {
        String::new()
    } else {
        format!("Board {}. ", board.name.escape_debug())
    };
    format!(
        "{name}Dealer {:#}, vulnerable: {}\n{}",
        board.dealer,
        board.vulnerability,
        hands(|seat| Some(board.deal[seat]))
    )
}

/// The auction, the contract and the play.
pub fn record(board: &Board) -> String {
    let calls: Vec<String> = board.auction.calls().map(|(_, call)| call.to_string()).collect();
    let mut text =
        if calls.is_empty() { String::new() } else { format!("Auction: {}\n", calls.join(" ")) };
    if let (Some(bid), Some(declarer)) = (board.contract, board.declarer) {
        let result = board.result.map_or(String::new(), |tricks| format!(", {tricks} tricks"));
        text += &format!("Contract: {} by {declarer:#}{result}\n", contract(bid));
    } else if let Some(trumps) = board.strain {
        text += &format!("Strain: {}\n", strain(trumps));
    }
    text + &tricks(board.cards())
}

pub fn tricks(history: impl Iterator<Item = (Seat, Card)>) -> String {
    let history: Vec<_> = history.collect();
    let line = |(index, trick): (usize, &[_])| format!("{:2}. {}\n", index + 1, cards(trick));
    history.chunks(4).enumerate().map(line).collect()
}

pub fn cards(played: &[(Seat, Card)]) -> String {
    played.iter().map(|(seat, card)| format!("{seat}:{card:#}")).collect::<Vec<_>>().join(" ")
}

pub fn table(table: &TrickTable, par: Option<&Par>) -> String {
    let mut text =
        format!(" {}\n", Strain::ALL.map(|each| format!("{:>4}", strain(each))).concat());
    for seat in [Seat::North, Seat::South, Seat::East, Seat::West] {
        text += &format!(
            "{seat}{}\n",
            Strain::ALL.map(|strain| format!("{:4}", table.tricks(strain, seat))).concat()
        );
    }
    let Some(par) = par else { return text };
    let contracts: String =
        par.contracts.iter().map(|&(bid, seat)| format!(", {} by {seat}", contract(bid))).collect();
    text + &format!("Par: {:+} for North-South{contracts}\n", par.score_ns)
}
