//! Turns a file's bytes into text, and back.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

/// The size of the largest file that is read.
pub const MAX_FILE_BYTES: usize = 64 << 20;

/// The character that stands for bytes that could not be decoded. Unlike U+FFFD, nobody writes it.
pub(crate) const STRAY_BYTE: char = '\u{FDD0}';

/// The reason that a file cannot be read as text. Each message completes "cannot read FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    /// The file does not exist.
    #[error("there is no such file")]
    Missing,
    /// The path names a folder.
    #[error("it is a folder, not a file")]
    Folder,
    /// The file is larger than [`MAX_FILE_BYTES`].
    #[error("it is larger than the limit of 64 MiB a file")]
    TooLarge,
    /// The line with this number is longer than the limit.
    #[error("line {0} is longer than the limit of 64 KiB a line")]
    LineTooLong(u32),
    /// The text contains a NUL character.
    #[error(
        "it is binary, like the Across Lite crosswords that also end in .puz; if it is text, save it as UTF-8"
    )]
    Binary,
    /// Any other error of the operating system.
    #[error("{0}")]
    Io(io::Error),
}

impl ReadError {
    /// Returns whether the error is that one of the language's size limits was exceeded.
    pub(crate) fn is_over_limit(&self) -> bool {
        matches!(self, ReadError::TooLarge | ReadError::LineTooLong(_))
    }
}

impl From<io::Error> for ReadError {
    fn from(error: io::Error) -> ReadError {
        match error.kind() {
            ErrorKind::NotFound => ReadError::Missing,
            ErrorKind::IsADirectory => ReadError::Folder,
            ErrorKind::FileTooLarge => ReadError::TooLarge,
            _ => ReadError::Io(error),
        }
    }
}

/// A file's text, with its line ends as they were.
#[derive(Debug, Default)]
pub struct DecodedText {
    /// The text, without its byte order mark. Bytes that could not be decoded appear as U+FDD0.
    pub content: String,
    /// The encoding that the file's byte order mark announces, if it has one.
    bom: Option<&'static Encoding>,
}

impl DecodedText {
    /// Decodes bytes as UTF-8, or as UTF-16 if a byte order mark says so. Fails only if they are binary.
    pub(crate) fn decode(bytes: &[u8]) -> Result<DecodedText, ReadError> {
        let (content, _, has_stray_bytes) = UTF_8.decode(bytes);
        let content = if has_stray_bytes {
            content.chars().map(|c| if c == '\u{FFFD}' { STRAY_BYTE } else { c }).collect()
        } else {
            content.into_owned()
        };
        if content.contains('\0') {
            return Err(ReadError::Binary);
        }
        Ok(DecodedText { content, bom: Encoding::for_bom(bytes).map(|(encoding, _)| encoding) })
    }

    /// Returns whether the file begins with the byte order mark of UTF-8.
    pub fn has_utf8_bom(&self) -> bool {
        self.bom == Some(UTF_8)
    }

    /// Encodes `text` as this file is encoded, without a byte order mark.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        match self.bom {
            Some(bom) if bom == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(bom) if bom == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// Returns the bytes of a file that holds `text`, with this file's encoding and byte order mark. Fails if
    /// this file has bytes that could not be decoded, as they would be lost.
    pub fn encode_replacement(&self, text: &str) -> io::Result<Vec<u8>> {
        if let Some(line) = super::lines(&self.content).find(|line| line.text.contains(STRAY_BYTE)) {
            let message =
                format!("line {} has bytes that would be lost; save the file as UTF-8 first", line.number);
            return Err(io::Error::new(ErrorKind::InvalidData, message));
        }

        let bom = if self.bom.is_some() { "\u{FEFF}" } else { "" };
        Ok([self.encode(bom), self.encode(text)].concat())
    }
}

/// Reads and decodes all of `input`, which may be at most [`MAX_FILE_BYTES`] long.
pub fn read(input: impl Read) -> Result<DecodedText, ReadError> {
    DecodedText::decode(&read_bytes(input)?)
}

/// Reads all of `input` without decoding it, and fails if it is longer than [`MAX_FILE_BYTES`].
pub(crate) fn read_bytes(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let len = input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if len > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}
