//! A page of boards to print: diagrams, makeable contracts and par.

use std::io::{self, Write};

use crate::{Board, Contract, Doubling, Par, Seat, Strain, Suit, TrickTable};

const STYLE: &str = include_str!("style.css");
/// The page loads nothing and runs nothing.
const POLICY: &str = "default-src 'none'; style-src 'unsafe-inline'";

/// A longer suit is set in smaller type, to stay within its board.
const LONGEST_AT_FULL_SIZE: usize = 8;

/// Writes a hand record: one HTML page that needs no other file, and prints 18 boards to a sheet.
///
/// ```
/// use bestreply_bridge_dds::{Board, HandRecord, Solver};
///
/// let board = Board::new("7", "N:A... K... Q... J...".parse()?);
/// let mut record = HandRecord::new(Vec::new(), "Tuesday pairs")?;
/// record.write(&board, &Solver::new().table(&board.deal))?;
/// assert!(String::from_utf8(record.finish()?)?.contains("<h2>7</h2>"));
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
#[derive(Debug)]
pub struct HandRecord<W> {
    output: W,
    boards: usize,
}

/// How every hand record begins, so that a program can tell one from other pages.
pub const HAND_RECORD_START: &str = "<!doctype html>\n<html lang=\"en\">\n<meta charset=\"utf-8\">\n<meta name=\"generator\" content=\"bestreply hand record\">\n";

impl<W: Write> HandRecord<W> {
    /// Writes the head of the page.
    ///
    /// # Errors
    /// If `output` fails.
    pub fn new(mut output: W, title: &str) -> io::Result<Self> {
        let title = escape(title);
        write!(
            output,
            "{HAND_RECORD_START}\
             <meta http-equiv=\"Content-Security-Policy\" content=\"{POLICY}\">\n\
             <meta name=\"viewport\" content=\"width=device-width, initial-scale=1\">\n\
             <title>{title}</title>\n<style>\n{STYLE}</style>\n\
             <header><h1>{title}</h1><p>Each table gives the highest level that makes with best \
             play on all sides. Par is North-South’s score.</p></header>\n<main>\n"
        )?;
        Ok(Self { output, boards: 0 })
    }

    /// Adds a board, with its double-dummy `table`. One that has no name gets its place on the page.
    /// An ending shows tricks instead of contracts, and no par.
    ///
    /// # Errors
    /// If the output fails.
    pub fn write(&mut self, board: &Board, table: &TrickTable) -> io::Result<()> {
        self.boards += 1;
        let name =
            if board.name.is_empty() { self.boards.to_string() } else { escape(&board.name) };
        let is_ending = board.deal.size() < 13;
        let footer = match is_ending {
            true => "An ending: the table gives declarer’s tricks.".into(),
            false => par(&table.par(board.dealer, board.vulnerability), table),
        };
        writeln!(
            self.output,
            "<article><header><h2>{name}</h2>Dealer {}<br>Vul {}</header>\n{}{}{}{}\
             <footer>{footer}</footer></article>",
            board.dealer,
            board.vulnerability,
            Seat::ALL.map(|seat| hand(board, seat)).concat(),
            compass(board),
            points(board),
            makeable(table, is_ending),
        )
    }

    /// Ends the page, and gives the output back, flushed.
    ///
    /// # Errors
    /// If the output fails.
    pub fn finish(mut self) -> io::Result<W> {
        self.output.write_all(b"</main>\n</html>\n")?;
        self.output.flush().map(|()| self.output)
    }
}

/// Any text, as the contents of an element.
fn escape(text: &str) -> String {
    text.replace('&', "&amp;")
        .replace('<', "&lt;")
        .replace('>', "&gt;")
        .replace(char::is_control, " ")
}

fn pip(suit: Suit) -> String {
    format!("<span class=\"{suit:#}\">{}</span>", suit.symbol())
}

fn strain(strain: Strain) -> String {
    strain.trumps().map_or("NT".into(), pip)
}

fn hand(board: &Board, seat: Seat) -> String {
    let line = |suit: Suit| {
        let ranks = board.deal[seat].ranks(suit);
        let class = if ranks.len() > LONGEST_AT_FULL_SIZE { " class=\"long\"" } else { "" };
        format!("<li{class}>{}{}", pip(suit), if ranks.is_empty() { "—" } else { &ranks })
    };
    let lines: String = Suit::ALL.into_iter().rev().map(line).collect();
    format!("<ul class=\"{seat}\" aria-label=\"{seat:#}\">{lines}</ul>\n")
}

/// The seats round the table, with the dealer and the vulnerable sides marked.
fn compass(board: &Board) -> String {
    let label = |seat: Seat| {
        let vulnerable = if board.vulnerability.covers(seat) { " vulnerable" } else { "" };
        let dealer = if seat == board.dealer { " dealer" } else { "" };
        format!("<span class=\"{seat}{vulnerable}{dealer}\">{seat}</span>")
    };
    format!("<div class=\"compass\" aria-hidden=\"true\">{}</div>\n", Seat::ALL.map(label).concat())
}

fn points(board: &Board) -> String {
    let label = |seat: Seat| {
        let points = board.deal[seat].points();
        format!("<span class=\"{seat}\" title=\"{seat:#}’s high-card points\">{points}</span>")
    };
    format!("<div class=\"points\"><small>HCP</small>{}</div>\n", Seat::ALL.map(label).concat())
}

fn makeable(table: &TrickTable, is_ending: bool) -> String {
    let cell = |tricks: u8| match tricks {
        _ if is_ending => format!("<td>{tricks}"),
        7.. => format!("<td>{}", tricks - 6),
        _ => "<td>–".into(),
    };
    let row = |seat: Seat| {
        let cells = Strain::ALL.map(|strain| cell(table.tricks(strain, seat)));
        format!("<tr><th scope=\"row\">{seat}{}", cells.concat())
    };
    let heads = Strain::ALL.map(|each| format!("<th scope=\"col\">{}", strain(each)));
    let rows = [Seat::North, Seat::South, Seat::East, Seat::West].map(row);
    format!("<table><tr><td>{}{}</table>\n", heads.concat(), rows.concat())
}

/// Such as "Par +450: 4♠+1 NS".
fn par(par: &Par, table: &TrickTable) -> String {
    if par.contracts.is_empty() {
        return "Par <b>0</b>: passed out".into();
    }
    let describe = |alike: &[(Contract, Seat)]| {
        let (Contract { bid, doubling }, declarer) = alike[0];
        let doubled = if doubling == Doubling::Undoubled { "" } else { "×" };
        let result = match i32::from(table.tricks(bid.strain(), declarer)) - i32::from(bid.tricks())
        {
            0 => String::new(),
            extra => signed(extra),
        };
        let seats: String = alike.iter().map(|(_, seat)| seat.to_string()).collect();
        format!("{}{}{doubled}{result}&nbsp;{seats}", bid.level(), strain(bid.strain()))
    };
    let contracts: Vec<_> = par.contracts.chunk_by(|a, b| a.0 == b.0).map(describe).collect();
    format!("Par <b>{}</b>: {}", signed(par.score_ns), contracts.join(", "))
}

fn signed(number: i32) -> String {
    format!("{number:+}").replace('-', "−")
}
