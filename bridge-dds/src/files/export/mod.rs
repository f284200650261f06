//! Writing PBN 2.1 in export format.
//!
//! Many programs give up on a whole file at a comment or glyph inside a section, a `^`, a contract
//! with no level, or a board that is not a number. So the standard tags hold only what is plain,
//! the sections' comments stand before the auction, and tags of our own hold the rest.

mod sections;

use std::io::{self, Write};

use super::extras::{self, Tag, is_table};
use super::{Board, ReadError};
use crate::{Seat, Strain, TrickTable};

const HEADER: &str = "% PBN 2.1\n% EXPORT\n%Content-type: text/x-pbn; charset=UTF-8\n";
/// Export format requires these fifteen, in this order.
const MANDATORY: &str = "Event Site Date Board West North East South Dealer Vulnerable Deal Scoring Declarer Contract Result";
/// A line may have 255 characters with its end.
const MAX_LINE: usize = 253;

/// Writes a PBN file in export format, with its header and CRLF line ends.
///
/// ```
/// use bestreply_bridge_dds::{Board, PbnWriter};
///
/// let mut file = Vec::new();
/// let board = Board::new("7", "N:A... K... Q... J...".parse()?);
/// PbnWriter::new(&mut file)?.write(&board, None)?;
/// assert!(String::from_utf8(file)?.contains("[Deal \"S:Q... J... A... K...\"]"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct PbnWriter<W> {
    output: W,
    boards: usize,
}

impl<W: Write> PbnWriter<W> {
    /// Writes the header.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn new(output: W) -> io::Result<Self> {
        let mut writer = Self { output, boards: 0 };
        writer.put(HEADER)?;
        Ok(writer)
    }

    /// Writes a board, with `table` as its `OptimumResultTable`. One that has no number gets its
    /// place in the file.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&mut self, board: &Board, table: Option<&TrickTable>) -> io::Result<()> {
        self.boards += 1;
        self.put(&record(board, self.boards, table))
    }

    /// Copies a record that could not be read.
    ///
    /// # Errors
    /// If the output fails.
    pub fn copy(&mut self, unread: &ReadError) -> io::Result<()> {
        let lines = unread.text.lines().filter(|line| !is_header(line));
        self.put(&(lines.flat_map(|line| [line, "\n"]).collect::<String>() + "\n"))
    }

    fn put(&mut self, text: &str) -> io::Result<()> {
        self.output.write_all(text.replace('\n', "\r\n").as_bytes())
    }
}

impl Board {
    /// The board as a PBN record with `table` as its `OptimumResultTable`, and an empty line after.
    ///
    /// A board that was read keeps its other tags, notes and comments. One that has no number is
    /// written as board 1. [`PbnWriter`] writes a whole file.
    pub fn to_pbn(&self, table: &TrickTable) -> String {
        record(self, 1, Some(table))
    }
}

/// Whether the line says what our own header says.
fn is_header(line: &str) -> bool {
    let words = line.strip_prefix('%').unwrap_or_default().to_ascii_lowercase();
    match words.split_whitespace().collect::<Vec<_>>()[..] {
        ["export" | "import"] | ["content-type:", ..] => true,
        ["pbn", version] => version.parse::<f32>().is_ok(),
        _ => false,
    }
}

fn record(board: &Board, place: usize, table: Option<&TrickTable>) -> String {
    let (auction, play) = (sections::auction(board), sections::play(board));
    let mut tags = board.extras.tags.clone();
    let own = own_tags(board, place).into_iter().chain(auction.full).chain(play.full);
    for tag in own.chain(table.map(result_table)) {
        match tags.iter_mut().find(|kept| kept.is(&tag.name)) {
            Some(kept) => *kept = Tag { comments: std::mem::take(&mut kept.comments), ..tag },
            None => tags.push(tag),
        }
    }
    tags.sort_by_cached_key(|tag| (is_table(&tag.name), tag.name.to_ascii_lowercase()));

    let mut text = String::new();
    put_comments(&mut text, board.extras.opening.iter().filter(|line| !is_header(line)));
    for name in MANDATORY.split(' ') {
        let kept = tags.iter().position(|tag| tag.is(name)).map(|at| tags.remove(at));
        put_tag(&mut text, &Tag { name: name.into(), ..kept.unwrap_or(Tag::new(name, "?")) });
    }
    let (plain, tables) = tags.split_at(tags.partition_point(|tag| !is_table(&tag.name)));
    plain.iter().for_each(|tag| put_tag(&mut text, tag));
    put_comments(&mut text, &board.extras.comments);
    let sections = (auction.plain.iter().chain(&board.extras.auction.notes))
        .chain(play.plain.iter().chain(&board.extras.play.notes));
    sections.chain(tables).for_each(|tag| put_tag(&mut text, tag));
    text + "\n"
}

/// The tags that come from the board's own fields.
fn own_tags(board: &Board, place: usize) -> Vec<Tag> {
    let mut tags = Vec::new();
    let mut add = |name: &str, text: &str| tags.push(Tag::new(name, text));
    let number = board.name.parse::<u32>().ok().filter(|&number| number > 0);
    let number = number.map_or(place.to_string(), |number| number.to_string());
    add("Board", &number);
    if board.name != number && !board.name.is_empty() {
        add(extras::BOARD_NAME, &board.name);
    }
    add("Dealer", &board.dealer.to_string());
    add("Vulnerable", &board.vulnerability.to_string());
    let hands = [0, 1, 2, 3].map(|place| board.deal[board.dealer.after(place)].to_string());
    add("Deal", &format!("{}:{}", board.dealer, hands.join(" ")));
    if board.passed_out {
        add("Declarer", "");
        add("Contract", "Pass");
        add("Result", "");
        return tags;
    }
    let extras = &board.extras;
    let declarer = board.declarer.map(|seat| seat.to_string());
    let result = board.result.or(extras.partial_result).map(|tricks| tricks.to_string());
    for (name, full, value, is_irregular) in [
        ("Declarer", extras::FULL_DECLARER, declarer, extras.declarer_swapped),
        ("Result", extras::FULL_RESULT, result, extras.result_agreed),
    ] {
        add(name, value.as_deref().unwrap_or("?"));
        value
            .filter(|_| is_irregular)
            .into_iter()
            .for_each(|value| add(full, &format!("^{value}")));
    }
    match (board.contract, board.play.map(|play| play.strain()).or(board.strain)) {
        (Some(contract), _) => add("Contract", &contract.to_string()),
        (None, Some(strain)) if board.is_ending() => {
            add("Contract", &format!("1{strain}"));
            add(extras::FULL_CONTRACT, &strain.to_string());
        }
        _ => add("Contract", "?"),
    }
    tags
}

fn result_table(table: &TrickTable) -> Tag {
    let rows = [Seat::North, Seat::South, Seat::East, Seat::West].into_iter().flat_map(|seat| {
        Strain::ALL.into_iter().rev().map(move |strain| {
            vec![seat.to_string(), strain.to_string(), table.tricks(strain, seat).to_string()]
        })
    });
    Tag {
        name: "OptimumResultTable".into(),
        value: r"Declarer;Denomination\2R;Result\2R".into(),
        comments: Vec::new(),
        rows: rows.collect(),
    }
}

fn put_tag(text: &mut String, tag: &Tag) {
    let (initial, rest) = tag.name.split_at(1);
    *text += &format!("[{}{rest} \"{}\"]\n", initial.to_ascii_uppercase(), tag.value);
    put_comments(text, &tag.comments);
    let columns: Vec<_> = tag.value.split(';').collect();
    for row in &tag.rows {
        let columns = columns.iter().copied().chain(std::iter::repeat(""));
        let cells: Vec<_> = row.iter().zip(columns).map(|(cell, name)| align(cell, name)).collect();
        let line = cells.join(" ");
        // In the first column, a `%` would hide the row.
        *text += &format!("{}{}\n", if line.starts_with('%') { " " } else { "" }, line.trim_end());
    }
}

/// Pads a cell as its column's name asks: `Score\5R` is five wide, and aligned to the right.
fn align(cell: &str, column: &str) -> String {
    let format = column.split_once('\\').map_or("", |(_, format)| format);
    let width = usize::from(format.trim_end_matches(['L', 'R']).parse::<u8>().unwrap_or(0));
    if format.ends_with('R') { format!("{cell:>width$}") } else { format!("{cell:width$}") }
}

/// Each begins a line. Those in braces are wrapped at spaces to fit the limit.
fn put_comments<'a>(text: &mut String, comments: impl IntoIterator<Item = &'a String>) {
    for comment in comments {
        for mut line in comment.replace(['\t', '\u{b}'], " ").split('\n') {
            while comment.starts_with('{')
                && line.len() > MAX_LINE
                && let Some(space) = line[..line.floor_char_boundary(MAX_LINE)].rfind(' ')
            {
                text.extend([&line[..space], "\n"]);
                line = &line[space + 1..];
            }
            text.extend([line, "\n"]);
        }
    }
}
