//! The one reader of delimited text, as a spreadsheet, pandas or R saves it, or a person types it.
//!
//! It takes one line at a time, so that it serves both a deck that is read whole and a survey file of
//! any length. A caller looks for its header with [`find_header`] in the first [`MAX_LEADING_LINES`],
//! and then gives each line to a [`RecordReader`] of that delimiter.

use csv_core::{ReadRecordResult, ReaderBuilder};

use crate::lang::lexer::{is_invisible, is_quote, is_separator};

/// How many lines may hold titles and the header.
pub const MAX_LEADING_LINES: usize = 10;

/// The delimiters besides a space, in the order in which they are tried. A comma is last, because it
/// may also be a decimal mark or part of a title.
pub(super) const DELIMITERS: [char; 4] = [';', '\t', '|', ','];

/// Keeps a quote that is never closed from taking all memory.
const MAX_RECORD_BYTES: usize = 1 << 20;

/// The error for a quoted cell that has no end.
#[derive(Debug, thiserror::Error)]
#[error("a quote in this row is never closed")]
pub struct UnclosedQuoteError;

/// Splits lines into records, whose quoted cells may go on over several lines.
pub struct RecordReader {
    parser: csv_core::Reader,
    /// The cells of the unfinished record, end to end and without their quotes.
    bytes: Vec<u8>,
    /// Where each finished cell of that record ends in `bytes`.
    ends: Vec<usize>,
    is_in_record: bool,
}

impl RecordReader {
    /// Creates a reader for an ASCII delimiter, such as [`find_header`] gives.
    pub fn new(delimiter: char) -> RecordReader {
        let parser = ReaderBuilder::new().delimiter(delimiter as u8).build();
        RecordReader { parser, bytes: Vec::new(), ends: Vec::new(), is_in_record: false }
    }

    /// Takes the next line, without its end, and returns the cells of the record that it finishes.
    /// Returns `None` for a blank row, and for a line that leaves a quote open.
    pub fn read_line(&mut self, line: &str) -> Result<Option<Vec<String>>, UnclosedQuoteError> {
        if !self.is_in_record && is_blank(line) {
            return Ok(None);
        }
        if self.bytes.len() > MAX_RECORD_BYTES {
            return Err(UnclosedQuoteError);
        }
        Ok(self.parse(&[line.as_bytes(), b"\n"].concat()))
    }

    /// Returns whether the last line left a quote open.
    pub(crate) fn is_in_record(&self) -> bool {
        self.is_in_record
    }

    /// Ends the input, and returns whatever there is of a record whose quote was left open.
    pub fn finish(&mut self) -> Option<Vec<String>> {
        self.parse(b"")
    }

    fn parse(&mut self, input: &[u8]) -> Option<Vec<String>> {
        // No input gives more bytes, or more cells, than its own length and one.
        let (bytes_before, ends_before) = (self.bytes.len(), self.ends.len());
        self.bytes.resize(bytes_before + input.len() + 1, 0);
        self.ends.resize(ends_before + input.len() + 1, 0);
        let (result, _, new_bytes, new_ends) =
            self.parser.read_record(input, &mut self.bytes[bytes_before..], &mut self.ends[ends_before..]);
        self.bytes.truncate(bytes_before + new_bytes);
        self.ends.truncate(ends_before + new_ends);

        self.is_in_record = result == ReadRecordResult::InputEmpty;
        if result != ReadRecordResult::Record {
            return None;
        }
        let starts = std::iter::once(&0).chain(&self.ends);
        let cells = starts
            .zip(&self.ends)
            .map(|(&start, &end)| String::from_utf8_lossy(&self.bytes[start..end]).into())
            .collect();
        self.bytes.clear();
        self.ends.clear();
        Some(cells)
    }
}

/// Returns the cells of one line by itself.
pub(super) fn cells_of(line: &str, delimiter: char) -> Vec<String> {
    let mut reader = RecordReader::new(delimiter);
    reader.read_line(line).ok().flatten().or_else(|| reader.finish()).unwrap_or_default()
}

/// Tries each delimiter that `line` could have, and returns the first result that `recognise` gives for
/// the line's cells. A space counts as the delimiter only if the line has no other.
pub fn find_header<T>(line: &str, recognise: impl Fn(Vec<String>, char) -> Option<T>) -> Option<T> {
    let present = DELIMITERS.into_iter().filter(|&delimiter| line.contains(delimiter));
    let space = (!line.contains(DELIMITERS)).then_some(' ');
    present.chain(space).find_map(|delimiter| recognise(cells_of(line, delimiter), delimiter))
}

/// Returns whether a line is an empty row, or the rule under a Markdown header.
pub(super) fn is_blank(line: &str) -> bool {
    line.chars().all(|c| is_separator(c) || is_invisible(c) || is_quote(c) || ";|-:".contains(c))
}
