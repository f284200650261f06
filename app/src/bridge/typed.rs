//! What a person types at the terminal table.

use anyhow::{Result, anyhow};
use bestreply_bridge_dds::{Card, Suit};

pub const HELP: &str = "Type a card such as SA, 6s or 10h, or: \
                        hint, info, undo, claim [TRICKS], concede, help, quit.";

#[derive(Debug, PartialEq)]
pub enum Typed {
    Card(Card),
    Hint,
    Info,
    Undo,
    /// So many of the tricks left, or all of them.
    Claim(Option<u8>),
    Help,
    Quit,
}

/// Reads one line. `led` is the suit that must be followed, if any: a rank alone then names a card.
pub fn read(line: &str, led: Option<Suit>) -> Result<Typed> {
    let line = line.to_lowercase();
    Ok(match line.split_whitespace().collect::<Vec<_>>()[..] {
        [] | ["help" | "?"] => Typed::Help,
        ["quit" | "exit"] => Typed::Quit,
        ["hint"] => Typed::Hint,
        ["info"] => Typed::Info,
        ["undo" | "back" | "takeback"] | ["take", "back"] => Typed::Undo,
        ["concede"] => Typed::Claim(Some(0)),
        ["claim"] | ["claim", "all" | "rest"] => Typed::Claim(None),
        ["claim", tricks] => {
            let wrong =
                |_| anyhow!("expected a number of tricks, found `{}`", tricks.escape_debug());
            Typed::Claim(Some(tricks.parse().map_err(wrong)?))
        }
        ref words => Typed::Card(card(&words.concat(), led).ok_or_else(|| {
            anyhow!("`{}` is neither a card nor a command. {HELP}", line.escape_debug())
        })?),
    })
}

/// A suit and a rank in either order. The suit is a letter, or a pip in any of its forms.
fn card(text: &str, led: Option<Suit>) -> Option<Card> {
    let plain = |symbol| match symbol {
        '♤' => Some('♠'),
        '♡' => Some('♥'),
        '♢' => Some('♦'),
        '♧' => Some('♣'),
        // These follow a pip that is typed as an emoji.
        '\u{fe0e}' | '\u{fe0f}' => None,
        _ => Some(symbol),
    };
    let text: String = text.replace("10", "t").chars().filter_map(plain).collect();
    let (reversed, following) =
        (text.chars().rev().collect(), led.map(|suit| format!("{suit}{text}")));
    [text, reversed].into_iter().chain(following).find_map(|text| text.parse().ok())
}
