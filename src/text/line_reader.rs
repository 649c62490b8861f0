//! Reads a pipe line by line, never waiting for more than the line itself.

use std::io::{BufRead, BufReader, ErrorKind, Read};

use super::read::check_is_text;
use super::{Encoding, MAX_LINE_BYTES, ReadError};

pub(crate) struct LineReader<R> {
    input: BufReader<R>,
    /// Known once the first line has begun.
    encoding: Option<Encoding>,
    /// The last line ended in CR, so an LF that comes next belongs to it.
    after_cr: bool,
    lines_read: u32,
    has_met_end: bool,
}

impl<R: Read> LineReader<R> {
    pub(crate) fn new(input: R) -> Self {
        LineReader {
            input: BufReader::with_capacity(1 << 16, input),
            encoding: None,
            after_cr: false,
            lines_read: 0,
            has_met_end: false,
        }
    }

    /// Whether the next line may have to be waited for.
    pub(crate) fn may_block(&self) -> bool {
        // The first byte may be the LF of the last line's CRLF.
        let ahead = self.input.buffer().get(1..).unwrap_or_default();
        self.encoding.is_some_and(Encoding::is_utf16) || memchr::memchr2(b'\n', b'\r', ahead).is_none()
    }

    /// The number of the line that was read last.
    pub(crate) fn line_number(&self) -> u32 {
        self.lines_read
    }

    /// Whether the input ran out while the last line was read.
    pub(crate) fn has_met_end(&self) -> bool {
        self.has_met_end
    }

    /// The next line without its end, or `None` when the input is over.
    pub(crate) fn next_line(&mut self) -> Result<Option<String>, ReadError> {
        let mut bytes = Vec::with_capacity(64);
        let mut is_ended = false;
        self.lines_read = self.lines_read.saturating_add(1);
        while !is_ended && let Some(byte) = self.next_byte()? {
            bytes.push(byte);
            if self.encoding.is_none() && Encoding::announced_by(&bytes) != Encoding::Utf8 {
                self.encoding = Some(Encoding::announced_by(&bytes));
                bytes.clear();
            }
            is_ended = self.strip_line_end(&mut bytes);
            if !is_ended && !bytes.is_empty() && self.encoding.is_some_and(|known| !known.is_utf16()) {
                let waiting = self.input.buffer();
                let plain = memchr::memchr2(b'\n', b'\r', waiting).unwrap_or(waiting.len());
                bytes.extend_from_slice(&waiting[..plain]);
                self.input.consume(plain);
            }
            if bytes.len() > 2 * MAX_LINE_BYTES + 2 {
                return Err(ReadError::LineTooLong(self.lines_read));
            }
        }
        let encoding = *self.encoding.get_or_insert(Encoding::Utf8);
        self.has_met_end = !is_ended;
        if !is_ended && bytes.is_empty() {
            return Ok(None);
        }
        check_is_text(&bytes, encoding)?;
        Ok(Some(encoding.decode(bytes)?.0))
    }

    /// Takes a line end off `bytes`, and says whether that ends a line.
    fn strip_line_end(&mut self, bytes: &mut Vec<u8>) -> bool {
        let (last, width) = match (self.encoding, bytes.as_slice()) {
            (Some(Encoding::Utf16Le), [.., last, 0]) | (Some(Encoding::Utf16Be), [.., 0, last]) => (*last, 2),
            (Some(Encoding::Utf16Le | Encoding::Utf16Be), _) | (_, []) => return false,
            (_, [.., last]) => (*last, 1),
        };
        if !matches!(last, b'\n' | b'\r') || !bytes.len().is_multiple_of(width) {
            return false;
        }
        bytes.truncate(bytes.len() - width);
        let completes_crlf = self.after_cr && last == b'\n' && bytes.is_empty();
        self.after_cr = last == b'\r';
        !completes_crlf
    }

    fn next_byte(&mut self) -> Result<Option<u8>, ReadError> {
        loop {
            match self.input.fill_buf().map(|buffer| buffer.first().copied()) {
                Ok(byte) => {
                    self.input.consume(1);
                    return Ok(byte);
                }
                Err(error) if error.kind() == ErrorKind::Interrupted => {}
                Err(error) => return Err(error.into()),
            }
        }
    }
}
