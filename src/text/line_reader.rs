//! Reads a pipe line by line, never waiting for more than the line itself.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{DecodedText, MAX_LINE_BYTES, ReadError};

pub struct LineReader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    is_after_cr: bool,
    lines_read: u32,
    has_met_end: bool,
}

impl<R: Read> LineReader<R> {
    pub fn new(input: R) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(1 << 16, utf8);
        LineReader { input, is_after_cr: false, lines_read: 0, has_met_end: false }
    }

    /// Whether the next line may have to be waited for.
    pub fn may_block(&self) -> bool {
        // The first byte may be the LF of the last line's CRLF.
        memchr::memchr2(b'\n', b'\r', self.input.buffer().get(1..).unwrap_or_default()).is_none()
    }

    /// The number of the line that was read last.
    pub fn line_number(&self) -> u32 {
        self.lines_read
    }

    /// Whether the input ran out while the last line was read.
    pub fn has_met_end(&self) -> bool {
        self.has_met_end
    }

    /// The next line without its end, or `None` when the input is over.
    pub fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        self.lines_read = self.lines_read.saturating_add(1);
        let mut line = Vec::new();
        loop {
            let waiting = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                waiting => waiting?,
            };
            if std::mem::take(&mut self.is_after_cr) && waiting.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }
            let end = memchr::memchr2(b'\n', b'\r', waiting);
            let len = end.unwrap_or(waiting.len());
            line.extend_from_slice(&waiting[..len]);
            self.has_met_end = waiting.is_empty();
            self.is_after_cr = waiting.get(len) == Some(&b'\r');
            self.input.consume(len + usize::from(end.is_some()));
            if line.len() > 2 * MAX_LINE_BYTES {
                return Err(ReadError::LineTooLong(self.lines_read));
            } else if self.has_met_end && line.is_empty() {
                return Ok(None);
            } else if self.has_met_end || end.is_some() {
                return Ok(Some(DecodedText::decode(&line)?.content));
            }
        }
    }
}
