//! LIN, the format of Bridge Base Online: a stream of `key|value|` pairs.

use super::lines::MAX_BYTES;
use super::{Board, Format, ReadError, Ready};
use crate::game::add_ranks;
use crate::{Auction, BridgeError, Deal, Hand, Seat, Suit};

const KEYS_READ: [&str; 7] = ["qx", "md", "sv", "ah", "mb", "pc", "mc"];

pub(super) fn is_lin(line: &str) -> bool {
    let pairs = from_link(line);
    matches!(pairs.trim_start().as_bytes(), [a, b, b'|', ..] if a.is_ascii_alphabetic() && b.is_ascii_alphabetic())
}

/// The pairs of a hand-viewer link, or the line itself if it is none.
fn from_link(line: &str) -> String {
    let Some((_, query)) =
        line.split_once("lin=").filter(|_| line.trim_start().starts_with("http"))
    else {
        return line.into();
    };
    let mut parts = query.split('%');
    let first = parts.next().unwrap_or_default().to_owned();
    parts.fold(first, |text, part| {
        match part.split_at_checked(2).map(|(hex, rest)| (u8::from_str_radix(hex, 16), rest)) {
            Some((Ok(byte), rest)) => format!("{text}{}{rest}", char::from(byte)),
            _ => format!("{text}%{part}"),
        }
    })
}

#[derive(Debug)]
struct Pair {
    line: usize,
    key: String,
    value: String,
}

#[derive(Debug, Default)]
pub(super) struct Reader {
    pairs: Vec<Pair>,
    bytes: usize,
    /// A key whose value is still being read, and the text since the last bar.
    key: Option<String>,
    pending: String,
}

impl Format for Reader {
    fn read_line(
        &mut self,
        number: usize,
        line: &str,
        ready: &mut Ready,
    ) -> Result<(), BridgeError> {
        for piece in from_link(line).split_inclusive('|') {
            self.pending += piece;
            self.bytes += piece.len();
            if self.bytes > MAX_BYTES {
                self.pairs.clear();
                return Err(BridgeError::invalid("the record is over the limit of 1 MiB"));
            }
            if piece.ends_with('|') {
                self.end_field(number, ready);
            }
        }
        Ok(())
    }

    fn finish(&mut self, ready: &mut Ready) {
        let line = self.pairs.last().map_or(1, |pair| pair.line);
        if !self.pending.trim().is_empty() {
            self.end_field(line, ready);
        }
        self.close_board(ready);
    }
}

impl Reader {
    fn end_field(&mut self, line: usize, ready: &mut Ready) {
        let field = std::mem::take(&mut self.pending).trim_end_matches('|').trim().to_owned();
        let Some(key) = self.key.take() else {
            // A stray bar in chat would swap keys and values for good, but keys have two letters.
            self.key = (field.len() == 2).then(|| field.to_ascii_lowercase());
            return;
        };
        let has_deal = self.pairs.iter().any(|pair| pair.key == "md");
        if has_deal
            && ["qx", "md", "pn"].contains(&key.as_str())
            && (key != "pn" || self.pairs.len() > 1)
        {
            self.close_board(ready);
        }
        if KEYS_READ.contains(&key.as_str()) {
            self.pairs.push(Pair { line, key, value: field });
        }
    }

    fn close_board(&mut self, ready: &mut Ready) {
        let pairs = std::mem::take(&mut self.pairs);
        self.bytes = 0;
        ready.extend(
            pairs
                .iter()
                .find(|pair| pair.key == "md")
                .map(|deal| read_board(&pairs, deal))
                .or_else(|| {
                    let played = pairs.iter().find(|pair| pair.key == "mb" || pair.key == "pc")?;
                    Some(Err(ReadError::at(
                        played.line,
                        BridgeError::invalid("the board has no deal (`md`)"),
                    )))
                }),
        );
    }
}

fn read_board(pairs: &[Pair], deal: &Pair) -> Result<Board, ReadError> {
    let with_key = |key: &'static str| {
        pairs.iter().filter(move |pair| pair.key == key && !pair.value.is_empty())
    };
    let at = |pair: &Pair| {
        let line = pair.line;
        move |cause| ReadError::at(line, cause)
    };
    let number = |pair: &Pair| {
        pair.value
            .split(|symbol: char| !symbol.is_ascii_digit())
            .find(|digits| !digits.is_empty())
            .map(String::from)
    };
    let name = with_key("ah").chain(with_key("qx").rev()).find_map(number).unwrap_or_default();
    let (dealer, hands) = read_deal(&deal.value).map_err(at(deal))?;
    let mut board = Board::new(&name, hands);
    (board.line, board.dealer) = (pairs[0].line, dealer.unwrap_or(board.dealer));
    if let Some(pair) = with_key("sv").next() {
        board.vulnerability = pair.value.parse().map_err(at(pair))?;
    }
    board.auction = Auction::new(board.dealer);
    for pair in with_key("mb") {
        read_calls(&pair.value, &mut board.auction).map_err(at(pair))?;
    }
    board.settle_contract();
    for pair in with_key("pc") {
        let play = board
            .play
            .as_mut()
            .ok_or_else(|| BridgeError::invalid("a card is played before there is a contract"));
        play.and_then(|play| play.play(pair.value.parse()?)).map_err(at(pair))?;
    }
    let played_out = board.play.filter(|play| play.tricks_left() == 0).zip(board.declarer);
    let claimed =
        with_key("mc").find_map(|pair| pair.value.parse().ok()).filter(|&tricks| tricks <= 13);
    board.result = claimed.or(played_out.map(|(play, declarer)| play.tricks_won(declarer)));
    Ok(board)
}

/// Older files run several calls together, as in `1Sp2Sppp`.
fn read_calls(text: &str, auction: &mut Auction) -> Result<(), BridgeError> {
    let plain = text.replace(['!', '-', ' '], "").to_ascii_uppercase().replace("NT", "N");
    if plain == "AP" || plain.parse::<crate::Call>().is_ok() {
        return auction.push_word(&plain);
    }
    let mut rest = plain.as_str();
    while let Some(first) = rest.chars().next() {
        let length = if first.is_ascii_digit() { 2 } else { 1 };
        let (call, after) = rest.split_at_checked(length).unwrap_or((rest, ""));
        auction.push(call.parse().map_err(|_| BridgeError::expected("a call", text))?)?;
        rest = after;
    }
    Ok(())
}

/// A digit for the dealer, from South clockwise, then the hands from South. The last may be left out.
fn read_deal(text: &str) -> Result<(Option<Seat>, Deal), BridgeError> {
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
    Ok((dealer, Deal::complete(hands)?))
}
