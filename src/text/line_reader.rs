//! Reads a pipe line by line, never waiting for more than the line itself.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use encoding_rs_io::{DecodeReaderBytes, DecodeReaderBytesBuilder};

use super::{DecodedText, MAX_LINE_BYTES, ReadError};

/// A reader that decodes a stream and splits it at LF, CRLF and CR. The stream is UTF-8, unless a byte order
/// mark says that it is UTF-16.
pub struct LineReader<R> {
    input: BufReader<DecodeReaderBytes<R, Vec<u8>>>,
    /// Whether the last line ended in CR, so that an LF that comes next belongs to it.
    is_after_cr: bool,
    lines_read: u32,
    is_at_eof: bool,
}

impl<R: Read> LineReader<R> {
    /// Creates a reader at the start of `input`.
    pub fn new(input: R) -> Self {
        let utf8 = DecodeReaderBytesBuilder::new().utf8_passthru(true).strip_bom(true).build(input);
        let input = BufReader::with_capacity(1 << 16, utf8);
        LineReader { input, is_after_cr: false, lines_read: 0, is_at_eof: false }
    }

    /// Returns whether reading the next line may have to wait, because its end is not buffered yet.
    pub fn may_block(&self) -> bool {
        // The first byte may be the LF of the last line's CRLF.
        memchr::memchr2(b'\n', b'\r', self.input.buffer().get(1..).unwrap_or_default()).is_none()
    }

    /// Returns the number of the line that was read last, counted from 1.
    pub fn line_number(&self) -> u32 {
        self.lines_read
    }

    /// Returns whether the input ran out while the last line was read.
    pub fn is_at_eof(&self) -> bool {
        self.is_at_eof
    }

    /// Reads the next line, without its end. Returns `None` when the input is over.
    pub fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        self.lines_read = self.lines_read.saturating_add(1);
        let mut line = Vec::new();
        loop {
            let buffered = match self.input.fill_buf() {
                Err(error) if error.kind() == ErrorKind::Interrupted => continue,
                buffered => buffered?,
            };
            if std::mem::take(&mut self.is_after_cr) && buffered.starts_with(b"\n") {
                self.input.consume(1);
                continue;
            }

            let end = memchr::memchr2(b'\n', b'\r', buffered);
            let len = end.unwrap_or(buffered.len());
            line.extend_from_slice(&buffered[..len]);
            self.is_at_eof = buffered.is_empty();
            self.is_after_cr = buffered.get(len) == Some(&b'\r');
            self.input.consume(len + usize::from(end.is_some()));

            if line.len() > 2 * MAX_LINE_BYTES {
                return Err(ReadError::LineTooLong(self.lines_read));
            } else if self.is_at_eof && line.is_empty() {
                return Ok(None);
            } else if self.is_at_eof || end.is_some() {
                return Ok(Some(DecodedText::decode(&line)?.content));
            }
        }
    }
}
