//! Keeps a user's text as text, wherever it is shown.

use std::borrow::Cow;

/// Whether a character could steer a terminal, reorder a line, or break an XML file.
pub fn is_unsafe(c: char) -> bool {
    c.is_control() && c != '\t'
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// The text with each unwanted character spelled out, as in `\u{1b}`.
pub fn spelled_out(text: &str, is_unwanted: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unwanted) {
        return text.into();
    }
    text.chars().map(|c| if is_unwanted(c) { c.escape_unicode().to_string() } else { c.into() }).collect()
}

/// A cell that no spreadsheet runs as a formula, and that cannot steer a terminal.
pub fn as_csv_text(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
    format!("{guard}{}", spelled_out(text, is_unsafe))
}
