//! What a record holds beyond a board's public fields, kept so that it can be written again.

use crate::{Card, Seat};

/// The tags that carry what many programs refuse in the standard ones; see `export`.
pub(super) const BOARD_NAME: &str = "BoardName";
pub(super) const FULL_DECLARER: &str = "FullDeclarer";
pub(super) const FULL_CONTRACT: &str = "FullContract";
pub(super) const FULL_RESULT: &str = "FullResult";
pub(super) const FULL_AUCTION: &str = "FullAuctionTable";
pub(super) const FULL_PLAY: &str = "FullPlayTable";

#[derive(Clone, Debug, Default)]
pub(super) struct Extras {
    /// The `%` lines, and the comments before the first tag.
    pub(super) opening: Vec<String>,
    /// The tags and tables outside the auction and the play.
    pub(super) tags: Vec<Tag>,
    /// The comments of the sections, and whatever could not be read, as comments.
    pub(super) comments: Vec<String>,
    /// Calls are known by their place in the auction.
    pub(super) auction: Annotations<usize>,
    pub(super) play: Annotations<Card>,
    /// The cards from the first revoke or later lead out of turn, which a `Play` cannot hold.
    pub(super) irregular_play: Vec<(Seat, Card)>,
    /// The `^R` and `^L` marks among those.
    pub(super) irregular_marks: Vec<(Card, &'static str)>,
    /// The cards given after a missing one, each with its trick and seat.
    pub(super) cards_after_gap: Vec<(usize, Seat, Card)>,
    /// Whether declarer and dummy changed places.
    pub(super) declarer_swapped: bool,
    /// Whether the players agreed on another result than the play gives.
    pub(super) result_agreed: bool,
    /// Declarer's tricks so far, in a play that is to be continued.
    pub(super) partial_result: Option<u8>,
}

#[derive(Clone, Debug)]
pub(super) struct Annotations<Key> {
    /// Each as it is written: `=1=`.
    pub(super) references: Vec<(Key, String)>,
    pub(super) notes: Vec<Tag>,
    /// Whether a `+` says that the section is to be continued.
    pub(super) continues: bool,
}

impl<Key> Default for Annotations<Key> {
    fn default() -> Self {
        Self { references: Vec::new(), notes: Vec::new(), continues: false }
    }
}

#[derive(Clone, Debug, Default)]
pub(super) struct Tag {
    pub(super) name: String,
    /// As it stands between the quotes, with its escapes.
    pub(super) value: String,
    /// Each with its braces or semicolon.
    pub(super) comments: Vec<String>,
    /// The cells, if it is a table.
    pub(super) rows: Vec<Vec<String>>,
}

impl Tag {
    pub(super) fn new(name: &str, text: &str) -> Self {
        Self { name: name.into(), value: escape(text), ..Self::default() }
    }

    pub(super) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }
}

/// Whether a tag of this name heads a table. `Table` itself is a place in the room.
pub(super) fn is_table(name: &str) -> bool {
    name.to_ascii_lowercase().strip_suffix("table").is_some_and(|start| !start.is_empty())
}

/// Any text, as it must stand between quotes.
pub(super) fn escape(text: &str) -> String {
    text.replace('\\', "\\\\").replace('"', "\\\"").replace(char::is_control, " ")
}

pub(super) fn unescape(value: &str) -> String {
    let parts: Vec<_> = value.split("\\\\").map(|part| part.replace("\\\"", "\"")).collect();
    parts.join("\\")
}

/// Any text, as a comment.
pub(super) fn comment(text: &str) -> String {
    format!("{{{}}}", text.replace('{', "(").replace('}', ")"))
}
