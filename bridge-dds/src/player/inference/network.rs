//! A small network: categories in, one layer of rectified units, scores out.

pub(super) const UNITS: usize = 48;
/// A stored weight is a byte, in these parts of one.
pub(super) const SCALE: f32 = 64.0;
const MOST_INPUTS: usize = 64;

pub(super) type Row = [f32; UNITS];

/// The rows that are switched on, one for each question answered.
#[derive(Clone, Copy)]
pub(super) struct Inputs {
    rows: [u16; MOST_INPUTS],
    count: usize,
    pub(super) next_row: usize,
}

impl Inputs {
    /// The network's first rows are those of its outputs.
    pub(super) fn after(outputs: usize) -> Self {
        Self { rows: [0; MOST_INPUTS], count: 0, next_row: outputs }
    }

    /// Answers the next question. Values past `most` count as `most`.
    pub(super) fn push(&mut self, value: impl Into<usize>, most: usize) {
        self.rows[self.count] = (self.next_row + value.into().min(most)) as u16;
        (self.count, self.next_row) = (self.count + 1, self.next_row + most + 1);
    }

    pub(super) fn rows(&self) -> impl Iterator<Item = usize> {
        self.rows[..self.count].iter().map(|&row| row.into())
    }
}

pub(super) struct Network {
    pub(super) rows: Vec<Row>,
}

impl Network {
    pub(super) fn from_bytes(bytes: &[u8]) -> Self {
        let row = |bytes: &[u8; UNITS]| bytes.map(|byte| f32::from(byte as i8) / SCALE);
        Self { rows: bytes.as_chunks().0.iter().map(row).collect() }
    }

    pub(super) fn units(&self, inputs: &Inputs) -> Row {
        let mut units = [0.0f32; UNITS];
        for row in inputs.rows() {
            units.iter_mut().zip(&self.rows[row]).for_each(|(unit, weight)| *unit += weight);
        }
        units.map(|unit| unit.max(0.0))
    }

    pub(super) fn output(&self, units: &Row, output: usize) -> f32 {
        units.iter().zip(&self.rows[output]).map(|(unit, weight)| unit * weight).sum()
    }
}
