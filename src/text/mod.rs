//! The one reader of scripts, decks and books: from bytes as people save them to lines of text.
//!
//! [`read()`] decodes a whole file and [`lines()`] splits it, while a [`LineReader`] does both for a pipe. A
//! [`Span`] says where something is written. The rest helps to print text: [`plural()`] counts, and the
//! escaping functions make a user's text safe to show.

mod escape;
mod line_reader;
mod lines;
mod plural;
mod read;
mod span;

pub use escape::{escape_chars, escape_csv_cell, is_unsafe_char};
pub use line_reader::LineReader;
pub(crate) use lines::{MAX_LINE_BYTES, line_end_of};
pub use lines::{SourceLine, check_line_lengths, lines};
pub use plural::plural;
pub use read::{DecodedText, MAX_FILE_BYTES, ReadError, read};
pub(crate) use read::{STRAY_BYTE, read_bytes};
pub use span::{Span, Spanned};
