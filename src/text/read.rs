//! Turns a file's bytes into text, and back.

use std::io::{self, ErrorKind, Read};

use encoding_rs::{Encoding, UTF_8, UTF_16BE, UTF_16LE};

pub const MAX_FILE_BYTES: usize = 64 << 20;

/// Stands for bytes that are not text. Unlike U+FFFD, nobody writes it.
pub(crate) const STRAY_BYTE: char = '\u{FDD0}';

/// Why a file cannot be read as text. Each message completes "cannot read FILE: ".
#[derive(Debug, thiserror::Error)]
pub enum ReadError {
    #[error("there is no such file")]
    Missing,
    #[error("it is a folder, not a file")]
    Folder,
    #[error("it is larger than the limit of 64 MiB a file")]
    TooLarge,
    #[error("line {0} is longer than the limit of 64 KiB a line")]
    LineTooLong(u32),
    #[error(
        "it is binary, like the Across Lite crosswords that also end in .puz; if it is text, save it as UTF-8"
    )]
    Binary,
    #[error("{0}")]
    Io(io::Error),
}

impl ReadError {
    /// Whether one of the language's limits was passed.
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
    pub content: String,
    /// What its byte order mark announces, if it has one.
    bom: Option<&'static Encoding>,
}

impl DecodedText {
    pub(crate) fn decode(bytes: &[u8]) -> Result<DecodedText, ReadError> {
        let (content, _, has_stray_bytes) = UTF_8.decode(bytes);
        let content = match has_stray_bytes {
            true => content.chars().map(|c| if c == '\u{FFFD}' { STRAY_BYTE } else { c }).collect(),
            false => content.into_owned(),
        };
        if content.contains('\0') {
            return Err(ReadError::Binary);
        }
        Ok(DecodedText { content, bom: Encoding::for_bom(bytes).map(|(encoding, _)| encoding) })
    }

    pub fn has_utf8_bom(&self) -> bool {
        self.bom == Some(UTF_8)
    }

    /// Some text in this file's encoding.
    pub(crate) fn encode(&self, text: &str) -> Vec<u8> {
        match self.bom {
            Some(bom) if bom == UTF_16LE => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Some(bom) if bom == UTF_16BE => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            _ => text.into(),
        }
    }

    /// The whole file, with this text in the place of its own.
    pub fn rewritten(&self, text: &str) -> io::Result<Vec<u8>> {
        if let Some(line) = super::lines(&self.content).find(|line| line.text.contains(STRAY_BYTE)) {
            let why =
                format!("line {} has bytes that would be lost; save the file as UTF-8 first", line.number);
            return Err(io::Error::new(ErrorKind::InvalidData, why));
        }
        Ok([self.encode(self.bom.map_or("", |_| "\u{FEFF}")), self.encode(text)].concat())
    }
}

pub fn read(input: impl Read) -> Result<DecodedText, ReadError> {
    DecodedText::decode(&read_bytes(input)?)
}

pub(crate) fn read_bytes(input: impl Read) -> Result<Vec<u8>, ReadError> {
    let mut bytes = Vec::new();
    let len = input.take(MAX_FILE_BYTES as u64 + 1).read_to_end(&mut bytes)?;
    if len > MAX_FILE_BYTES { Err(ReadError::TooLarge) } else { Ok(bytes) }
}
