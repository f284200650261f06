//! A stream's lines as text: UTF-8, UTF-16 or Latin-1, ended by LF, CRLF or CR.

use std::io::{self, BufRead, Bytes};

use crate::BridgeError;

pub(super) const MAX_BYTES: usize = 1 << 20;
const END_OF_FILE_MARK: char = '\u{1a}';

#[derive(Debug)]
pub(super) struct Lines<R> {
    bytes: Bytes<R>,
    /// Set by a UTF-16 byte-order mark.
    join_bytes: Option<fn([u8; 2]) -> u16>,
    number: usize,
    after_return: bool,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(mut input: R) -> Self {
        let join_bytes: Option<fn([u8; 2]) -> u16> = match input.fill_buf() {
            Ok([0xff, 0xfe, ..]) => Some(u16::from_le_bytes),
            Ok([0xfe, 0xff, ..]) => Some(u16::from_be_bytes),
            _ => None,
        };
        Self { bytes: input.bytes(), join_bytes, number: 0, after_return: false }
    }

    /// The number of the last line read.
    pub(super) fn number(&self) -> usize {
        self.number
    }

    fn unit(&mut self) -> io::Result<Option<u16>> {
        let first = self.bytes.next().transpose()?;
        Ok(match self.join_bytes {
            Some(join) => first
                .zip(self.bytes.next().transpose()?)
                .map(|(first, second)| join([first, second])),
            None => first.map(u16::from),
        })
    }

    fn read(&mut self) -> io::Result<Option<Vec<u16>>> {
        let mut units = Vec::new();
        while let Some(unit) = self.unit()? {
            match (unit, std::mem::replace(&mut self.after_return, unit == 13)) {
                (10, true) => {}
                (10 | 13, _) => return Ok(Some(units)),
                _ if units.len() == MAX_BYTES => {
                    return Err(io::Error::other("the line is over the limit of 1 MiB"));
                }
                _ => units.push(unit),
            }
        }
        Ok(Some(units).filter(|units| !units.is_empty()))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Result<String, BridgeError>;

    fn next(&mut self) -> Option<Self::Item> {
        self.number += 1;
        let units =
            self.read().map_err(|error| BridgeError::invalid(error.to_string())).transpose()?;
        Some(units.map(|units| {
            let utf8 = self
                .join_bytes
                .is_none()
                .then(|| String::from_utf8(units.iter().map(|&unit| unit as u8).collect()));
            // Latin-1 is the first 256 units of UTF-16.
            let text =
                utf8.and_then(Result::ok).unwrap_or_else(|| String::from_utf16_lossy(&units));
            text.trim_start_matches('\u{feff}')
                .trim_start_matches("ï»¿")
                .trim_end_matches(END_OF_FILE_MARK)
                .into()
        }))
    }
}
