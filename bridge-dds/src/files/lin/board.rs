//! What the pairs of a LIN board mean.

use super::header::{Header, Outcome};
use super::{NO_KEY, Pair, link, moves};
use crate::files::extras::{Tag, comment};
use crate::files::rooms::Rooms;
use crate::files::{Board, ReadError};
use crate::game::add_ranks;
use crate::{Auction, BridgeError, Deal, Hand, Seat, Suit};

/// Only a missing or unsound deal is an error. Any other fault is a warning.
pub(super) fn read(
    pairs: &[Pair],
    header: &mut Header,
    rooms: &mut Rooms,
) -> Result<Board, ReadError> {
    let find = |key: &str| pairs.iter().find(|pair| pair.key == key && !pair.value.is_empty());
    let number = |key: &str| {
        find(key)?.value.split(|symbol: char| !symbol.is_ascii_digit()).find(|run| !run.is_empty())
    };
    let name = number("ah").or(number("qx")).unwrap_or_default();
    let room =
        find("qx").and_then(|pair| pair.value.chars().next()).map(|c| c.to_ascii_lowercase());
    let is_closed = room == Some('c');
    let place = number("qx").or(number("ah")).and_then(|number| number.parse().ok());
    let listed =
        header.next_result(place, is_closed).map(|(line, text)| (line, Outcome::parse(text)));

    let mut board = match find("md") {
        Some(pair) => read_deal(name, &pair.value).map_err(|cause| {
            rooms.forget(name);
            ReadError::at(pair.line, cause)
        })?,
        None => {
            rooms.replay(name, pairs[0].line).filter(|_| !name.is_empty()).ok_or_else(|| {
                ReadError::at(pairs[0].line, BridgeError::invalid("the board has no deal (`md`)"))
            })?
        }
    };
    board.line = pairs[0].line;
    if let Some(pair) = find(link::DEALER) {
        board.dealer = board.accept(pair.line, pair.value.parse()).unwrap_or(board.dealer);
    }
    if let Some(pair) = find("sv") {
        board.vulnerability =
            board.accept(pair.line, pair.value.parse()).unwrap_or(board.vulnerability);
    }
    board.auction = Auction::new(board.dealer);
    moves::read_auction(pairs, &mut board);
    board.settle_contract();
    let listed = listed.and_then(|(line, outcome)| {
        let outcome = board.accept(line, outcome)?;
        Some((line, take_outcome(outcome, line, &mut board)?))
    });
    moves::read_play(pairs, &mut board);
    read_result(find("mc").filter(|_| !board.passed_out), listed, &mut board);
    for pair in pairs.iter().filter(|pair| pair.key == NO_KEY) {
        board.warn(pair.line, BridgeError::expected("a key of two letters", &pair.value));
        board.extras.comments.push(comment(&format!("As written: {}", pair.value)));
    }

    moves::keep_commentary(pairs, &mut board);
    let players: Vec<_> =
        find("pn").map_or(&header.players, |pair| &pair.value).split(',').collect();
    let is_both_rooms = players.len() > 4 || find("pn").is_none();
    let players = players.into_iter().skip(if is_closed && is_both_rooms { 4 } else { 0 });
    let room =
        room.filter(|room| "oc".contains(*room)).map(|_| if is_closed { "Closed" } else { "Open" });
    let tags = ["South", "West", "North", "East"].into_iter().zip(players).chain(header.tags());
    let tags = tags.chain(room.map(|room| ("Room", room))).filter(|tag| !tag.1.trim().is_empty());
    board.extras.tags = tags.map(|(name, value)| Tag::new(name, value.trim())).collect();
    board.warnings.sort_by_key(|warning| warning.line);
    rooms.remember(&board);
    Ok(board)
}

/// Takes the contract from the list of results if the auction gives none. Returns the listed
/// tricks, unless they are for another contract.
fn take_outcome(outcome: Outcome, line: usize, board: &mut Board) -> Option<u8> {
    let (listed, tricks) = match outcome {
        Outcome::PassedOut => (None, None),
        Outcome::Played(contract, declarer, tricks) => (Some((contract, declarer)), tricks),
    };
    if !board.passed_out && board.contract.is_none() {
        (board.passed_out, (board.contract, board.declarer)) = (listed.is_none(), listed.unzip());
        board.settle_contract();
    }
    let bid = board.contract.zip(board.declarer);
    if bid != listed {
        let [bid, listed] = [bid, listed].map(|outcome| {
            outcome
                .map_or("no contract".into(), |(contract, seat)| format!("{contract} by {seat:#}"))
        });
        let message =
            format!("`rs` gives {listed} for line {}, but the auction gives {bid}", board.line);
        board.warn(line, BridgeError::invalid(message));
        return None;
    }
    tricks
}

/// The claim counts first, then the play, and then the `listed` tricks with their line.
fn read_result(claim: Option<&Pair>, listed: Option<(usize, u8)>, board: &mut Board) {
    let claimed = claim.and_then(|pair| {
        let tricks = pair.value.parse().ok().filter(|&tricks| tricks <= 13);
        board.accept(
            pair.line,
            tricks.ok_or_else(|| BridgeError::expected("0 to 13 tricks", &pair.value)),
        )
    });
    board.result = claimed.or(board.tricks_played_out()).or(listed.map(|listed| listed.1));
    if let Some((tricks, (line, listed))) = board.result.zip(listed)
        && tricks != listed
    {
        let message = format!(
            "`rs` gives {listed} tricks for line {}, but the play gives {tricks}",
            board.line
        );
        board.warn(line, BridgeError::invalid(message));
    }
}

/// A digit for the dealer, from South clockwise, then the hands from South. One may be left out.
fn read_deal(name: &str, text: &str) -> Result<Board, BridgeError> {
    let digit = text.chars().next().and_then(|first| first.to_digit(10));
    let dealer =
        digit.filter(|digit| (1..=4).contains(digit)).map(|digit| Seat::East.after(digit as usize));
    let mut hands = [None; 4];
    for (place, written) in text[usize::from(digit.is_some())..]
        .split(',')
        .enumerate()
        .filter(|(_, hand)| !hand.trim().is_empty())
    {
        let (seat, mut hand, mut suit) = (Seat::South.after(place), Hand::default(), None);
        for symbol in written.replace("10", "T").chars().filter(|symbol| !symbol.is_whitespace()) {
            match (Suit::from_letter(symbol), suit) {
                (Some(next), _) => suit = Some(next),
                (None, Some(suit)) if place < 4 => {
                    hand = add_ranks(hand, seat, suit, &symbol.to_string())?
                }
                _ => {
                    return Err(BridgeError::expected(
                        "four hands such as SAKQH432DT98C7654",
                        written,
                    ));
                }
            }
        }
        hands[seat as usize] = Some(hand).filter(|hand| !hand.is_empty()).or(hands[seat as usize]);
    }
    let board = Board::new(name, Deal::complete(hands)?);
    Ok(Board { dealer: dealer.unwrap_or(board.dealer), ..board })
}
