//! The encodings that files may have.

use std::borrow::Cow;

use encoding_rs::{UTF_16BE, UTF_16LE, WINDOWS_1252};

use super::ReadError;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Encoding {
    Utf8,
    Utf8WithBom,
    Utf16Le,
    Utf16Be,
    Windows1252,
}

impl Encoding {
    pub(super) fn bom(self) -> &'static [u8] {
        match self {
            Encoding::Utf8WithBom => b"\xEF\xBB\xBF",
            Encoding::Utf16Le => b"\xFF\xFE",
            Encoding::Utf16Be => b"\xFE\xFF",
            Encoding::Utf8 | Encoding::Windows1252 => b"",
        }
    }

    /// The encoding that a file's byte order mark announces; UTF-8 if it has none.
    pub(super) fn announced_by(start: &[u8]) -> Encoding {
        let marked = [Encoding::Utf8WithBom, Encoding::Utf16Le, Encoding::Utf16Be];
        marked.into_iter().find(|encoding| start.starts_with(encoding.bom())).unwrap_or(Encoding::Utf8)
    }

    pub(crate) fn is_utf16(self) -> bool {
        matches!(self, Encoding::Utf16Le | Encoding::Utf16Be)
    }

    /// Decodes bytes that follow the mark. Unmarked bytes that are not UTF-8 are Windows-1252.
    pub(super) fn decode(self, bytes: Vec<u8>) -> Result<(String, Encoding), ReadError> {
        let utf16 = |encoding: &'static encoding_rs::Encoding| {
            let text = encoding.decode_without_bom_handling_and_without_replacement(&bytes);
            text.map(|text| (text.into_owned(), self)).ok_or(ReadError::BrokenUtf16)
        };
        match self {
            Encoding::Utf16Le => utf16(UTF_16LE),
            Encoding::Utf16Be => utf16(UTF_16BE),
            _ => match String::from_utf8(bytes) {
                Ok(text) => Ok((text, self)),
                Err(_) if self == Encoding::Utf8WithBom => Err(ReadError::BrokenUtf8),
                Err(error) => {
                    let (text, _) = WINDOWS_1252.decode_without_bom_handling(error.as_bytes());
                    Ok((text.into_owned(), Encoding::Windows1252))
                }
            },
        }
    }

    /// The bytes of a whole file, mark included. Decoding and then encoding changes no byte.
    pub(crate) fn encode(self, text: &str) -> Vec<u8> {
        let body: Cow<'_, [u8]> = match self {
            Encoding::Utf8 | Encoding::Utf8WithBom => text.as_bytes().into(),
            Encoding::Utf16Le => text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
            Encoding::Utf16Be => text.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            Encoding::Windows1252 => WINDOWS_1252.encode(text).0,
        };
        [self.bom(), &body].concat()
    }
}

/// Whether text that was read as Windows-1252 holds what UTF-8 turns into that way, such as `â™¥`.
pub(crate) fn is_garbled_utf8(text: &str) -> bool {
    let (bytes, _, is_of_another_encoding) = WINDOWS_1252.encode(text);
    !is_of_another_encoding && bytes.utf8_chunks().any(|chunk| !chunk.valid().is_ascii())
}

#[cfg(test)]
mod tests {
    use super::Encoding;

    #[test]
    fn every_windows_1252_byte_survives_a_round_trip() {
        let bytes: Vec<u8> = (1..=255).collect();
        let (text, encoding) = Encoding::Utf8.decode(bytes.clone()).unwrap();
        assert_eq!(encoding, Encoding::Windows1252);
        assert_eq!(encoding.encode(&text), bytes);
    }
}
