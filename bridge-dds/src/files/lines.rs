//! A stream's lines as text, ended by LF, CRLF or CR.

use std::collections::VecDeque;
use std::io::{self, BufRead, BufReader};

use encoding_rs::WINDOWS_1252;
use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::ReadError;
use crate::BridgeError;

pub(super) const MAX_BYTES: usize = 1 << 20;
/// How far a reader looks to settle what a line means.
pub(super) const MAX_LINES_AHEAD: usize = 100;
const END_OF_FILE_MARK: char = '\u{1a}';

/// PBN prescribes Latin-1, today's programs write UTF-8, and neither marks which it is.
pub(super) fn decode(bytes: Vec<u8>) -> String {
    String::from_utf8(bytes).unwrap_or_else(|latin| WINDOWS_1252.decode(latin.as_bytes()).0.into())
}

#[derive(Clone, Debug, Default)]
pub(super) struct Line {
    pub(super) number: usize,
    pub(super) text: String,
}

#[derive(Debug)]
pub(super) struct Lines<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    ahead: VecDeque<Line>,
    count: usize,
    after_return: bool,
    ended: bool,
    fault: Option<ReadError>,
}

impl<R: BufRead> Lines<R> {
    pub(super) fn new(input: R) -> Self {
        let input =
            DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        Self {
            input: BufReader::new(input),
            ahead: VecDeque::new(),
            count: 0,
            after_return: false,
            ended: false,
            fault: None,
        }
    }

    /// The line that `next` will give after `index` others.
    pub(super) fn peek(&mut self, index: usize) -> Option<&Line> {
        while self.ahead.len() <= index && !self.ended {
            self.count += 1;
            match self.read() {
                Ok(Some(bytes)) => {
                    // Files that were joined together have these marks in the middle.
                    let text =
                        decode(bytes).trim_matches(['\u{feff}', END_OF_FILE_MARK, '\0']).into();
                    self.ahead.push_back(Line { number: self.count, text });
                }
                Ok(None) => self.ended = true,
                Err(error) => self.fail(self.count, &error.to_string()),
            }
        }
        self.ahead.get(index)
    }

    /// Ends the reading, at a record that is too long.
    pub(super) fn refuse_record(&mut self, line: usize) {
        self.ahead.clear();
        self.fail(line, "the record is over the limit of 1 MiB");
    }

    /// What ended the reading early, if anything did.
    pub(super) fn take_fault(&mut self) -> Option<ReadError> {
        self.fault.take()
    }

    fn fail(&mut self, line: usize, message: &str) {
        (self.ended, self.fault) = (true, Some(ReadError::at(line, BridgeError::invalid(message))));
    }

    fn read(&mut self) -> io::Result<Option<Vec<u8>>> {
        let mut line = Vec::new();
        for byte in io::Read::bytes(&mut self.input) {
            let byte = byte?;
            match (byte, std::mem::replace(&mut self.after_return, byte == b'\r')) {
                (b'\n', true) => {}
                (b'\n' | b'\r', _) => return Ok(Some(line)),
                _ if line.len() == MAX_BYTES => {
                    return Err(io::Error::other("the line is over the limit of 1 MiB"));
                }
                _ => line.push(byte),
            }
        }
        Ok(Some(line).filter(|line| !line.is_empty()))
    }
}

impl<R: BufRead> Iterator for Lines<R> {
    type Item = Line;

    fn next(&mut self) -> Option<Line> {
        self.peek(0)?;
        self.ahead.pop_front()
    }
}
