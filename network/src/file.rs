//! The network file: lines of text that say what it is for, an empty line, then the numbers.
//!
//! The numbers are little-endian. Each block has a bit for each input whose row is stored (the rest
//! are zero), those rows, the movers' biases and the heads. Last is a checksum of all before it.

use std::str::FromStr;

use bestreply_gametree::notation::excerpt;
use bestreply_gametree::{MAX_SEATS, Tuning, mix};

use crate::NetworkError;
use crate::layout::Layout;
use crate::model::{Block, Head, Label, Model, Row, WIDTH, blocks_in, outputs};

const MAGIC: &str = "bestreply-network";
pub(crate) const VERSION: &str = "1";
/// The most that a file may hold.
pub const MAX_BYTES: usize = 8 << 20;
const ROW_BYTES: usize = 2 * WIDTH;
const CHECKSUM_BYTES: usize = 8;

/// Whether a file begins as a network does.
pub fn is_network(bytes: &[u8]) -> bool {
    bytes.starts_with(MAGIC.as_bytes())
}

/// What a file's header says that it is for.
pub fn describe(bytes: &[u8]) -> Result<Label, NetworkError> {
    Header::split(bytes)?.0.label()
}

fn damaged(reason: impl Into<String>) -> NetworkError {
    NetworkError::Damaged(reason.into())
}

/// Eight bytes that any damage to `bytes` would change.
pub fn checksum(bytes: &[u8]) -> [u8; CHECKSUM_BYTES] {
    bytes.iter().fold(1, |sum, &byte| mix(sum ^ u64::from(byte))).to_le_bytes()
}

struct Header<'a>(&'a str);

impl<'a> Header<'a> {
    /// The header, and the bytes after it.
    fn split(bytes: &'a [u8]) -> Result<(Self, &'a [u8]), NetworkError> {
        if !is_network(bytes) {
            return Err(NetworkError::NotANetwork);
        }
        if bytes.len() > MAX_BYTES {
            return Err(NetworkError::TooLarge);
        }
        let first_line = bytes.split(|&byte| byte == b'\n').next().unwrap_or_default();
        if first_line.ends_with(b"\r") {
            return Err(damaged("its line endings were converted; copy it as a binary file"));
        }
        let end = bytes.windows(2).position(|pair| pair == b"\n\n");
        let end = end.ok_or_else(|| damaged("it is cut short, within its header"))?;
        let text = str::from_utf8(&bytes[..end]).map_err(|_| damaged("its header is not text"))?;
        let header = Self(text);
        match header.text(MAGIC)? {
            VERSION => Ok((header, &bytes[end + 2..])),
            other => Err(NetworkError::Version(excerpt(other))),
        }
    }

    fn text(&self, key: &str) -> Result<&'a str, NetworkError> {
        let entries = self.0.lines().map(|line| line.split_once(' ').unwrap_or((line, "")));
        let found = entries.into_iter().find(|entry| entry.0 == key);
        found.map(|entry| entry.1).ok_or_else(|| damaged(format!("its header has no `{key}`")))
    }

    fn value<T: FromStr>(&self, key: &str, valid: impl Fn(&T) -> bool) -> Result<T, NetworkError> {
        let text = self.text(key)?;
        let value = text.parse().ok().filter(valid);
        value.ok_or_else(|| damaged(format!("`{key}` cannot be {}", excerpt(text))))
    }

    fn label(&self) -> Result<Label, NetworkError> {
        let seats = self.value("seats", |seats| (2..=MAX_SEATS).contains(seats))?;
        Ok(Label::new(&format!("{} {}", self.text("game")?, self.text("rules")?), seats))
    }

    fn tuning(&self) -> Result<Tuning, NetworkError> {
        let mut tuning = Tuning::default();
        tuning.window = self.value("window", |&window| window > 0)?;
        tuning.futility = Some(self.value("futility", |&margin| margin >= 0)?).filter(|&m| m > 0);
        tuning.killers = self.value("killers", |_| true)?;
        tuning.history = self.value("history", |_| true)?;
        if self.text("win-value").is_ok() {
            tuning.win_value = self.value("win-value", |&value| value > 0)?;
            tuning.curve = Some(self.value("curve", |&curve| curve >= 0)?).filter(|&c| c > 0);
        }
        Ok(tuning)
    }
}

impl Model {
    /// The contents of its file.
    pub fn to_bytes(&self) -> Vec<u8> {
        let Self { label: Label { game, rules, seats }, scale, tuning, note, .. } = self;
        let Tuning { window, killers, history, .. } = tuning;
        let (inputs, futility) = (self.layout.to_text(), tuning.futility.unwrap_or(0));
        let width = self.blocks.len() * WIDTH;
        // Only a game with dice takes averages.
        let averages = match (tuning.win_value, tuning.curve) {
            (value, None) if value == Tuning::default().win_value => String::new(),
            (value, curve) => format!("win-value {value}\ncurve {}\n", curve.unwrap_or(0)),
        };
        let mut bytes = format!(
            "{MAGIC} {VERSION}\ngame {game}\nrules {rules}\nseats {seats}\ninputs {inputs}\n\
             width {width}\nscale {scale}\nwindow {window}\nfutility {futility}\n\
             killers {killers}\nhistory {history}\n{averages}note {note}\n\n"
        )
        .into_bytes();

        self.blocks.iter().for_each(|block| write_block(block, &mut bytes));
        bytes.extend(checksum(&bytes));
        bytes
    }

    /// Reads a file, whatever game it is for.
    pub fn from_bytes(bytes: &[u8]) -> Result<Self, NetworkError> {
        let (header, body) = Header::split(bytes)?;
        let (label, tuning) = (header.label()?, header.tuning()?);
        let width = header.value("width", |&width| blocks_in(width).is_some())?;
        let scale = header.value("scale", |scale| (1..=Self::MAX_SCALE).contains(scale))?;
        let layout = Layout::from_text(header.text("inputs")?)
            .ok_or_else(|| damaged("its `inputs` cannot be read"))?;
        let blocks = read_blocks(body, width / WIDTH, layout.size(), label.seats)?;
        let (content, sum) = bytes.split_at(bytes.len() - CHECKSUM_BYTES);
        if checksum(content) != sum {
            return Err(damaged("its checksum is wrong"));
        }
        Ok(Self::new(label, layout, blocks, scale, tuning, header.text("note")?))
    }
}

fn write_block(Block { rows, biases, heads }: &Block, bytes: &mut Vec<u8>) {
    let is_stored = |row: &&Row| **row != Row::ZERO;
    bytes.extend(
        rows.chunks(8)
            .map(|eight| eight.iter().rfold(0, |bits, row| bits << 1 | u8::from(is_stored(&row)))),
    );
    let head_rows = heads.iter().map(|head| &head.weights);
    for row in rows.iter().filter(is_stored).chain(biases).chain(head_rows) {
        bytes.extend(row.0.iter().flat_map(|weight| weight.to_le_bytes()));
    }
    bytes.extend(heads.iter().flat_map(|head| head.bias.to_le_bytes()));
}

fn read_blocks(
    body: &[u8],
    count: usize,
    inputs: usize,
    seats: usize,
) -> Result<Vec<Block>, NetworkError> {
    let mut rest = &body[..body.len().saturating_sub(CHECKSUM_BYTES)];
    let blocks =
        (0..count).map(|_| read_block(&mut rest, inputs, seats)).collect::<Result<_, _>>()?;
    match rest.len() {
        0 => Ok(blocks),
        extra => Err(damaged(format!("it has {extra} bytes too many"))),
    }
}

fn take<'a>(rest: &mut &'a [u8], count: usize) -> Result<&'a [u8], NetworkError> {
    let missing = count.saturating_sub(rest.len());
    rest.split_off(..count)
        .ok_or_else(|| damaged(format!("it is cut short by {missing} bytes or more")))
}

fn read_block(rest: &mut &[u8], inputs: usize, seats: usize) -> Result<Block, NetworkError> {
    let stored = take(rest, inputs.div_ceil(8))?;
    let is_stored = |input: &usize| stored[input / 8] >> (input % 8) & 1 != 0;
    let heads = seats * outputs(seats);
    let row_bytes = ((0..inputs).filter(is_stored).count() + seats + heads) * ROW_BYTES;
    let (rows, head_biases) = take(rest, row_bytes + 4 * heads)?.split_at(row_bytes);
    let mut rows = rows.as_chunks::<ROW_BYTES>().0.iter().map(|bytes| {
        Row(std::array::from_fn(|unit| i16::from_le_bytes(bytes.as_chunks().0[unit])))
    });
    let input_row = |input| is_stored(&input).then(|| rows.next()).flatten().unwrap_or(Row::ZERO);
    let input_rows = (0..inputs).map(input_row).collect();
    let biases = rows.by_ref().take(seats).collect();
    let head = |(weights, &bias)| Head { weights, bias: i32::from_le_bytes(bias) };
    let heads: Vec<_> = rows.zip(head_biases.as_chunks().0).map(head).collect();
    let in_range = |head: &Head| {
        head.weights.0.iter().all(|weight| (-Head::MAX_WEIGHT..=Head::MAX_WEIGHT).contains(weight))
            && (-Head::MAX_BIAS..=Head::MAX_BIAS).contains(&head.bias)
    };
    if !heads.iter().all(in_range) {
        return Err(damaged("an output's weight is out of range"));
    }
    Ok(Block { rows: input_rows, biases, heads })
}
