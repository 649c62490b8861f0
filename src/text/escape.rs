//! Escapes a user's text, so that a terminal, a spreadsheet or an XML reader cannot take it for a command.

use std::borrow::Cow;

/// Returns whether a character could steer a terminal, reorder a line, or break an XML file.
pub fn is_unsafe_char(c: char) -> bool {
    c.is_control() && c != '\t'
        || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}' | '\u{FFFE}' | '\u{FFFF}')
}

/// Returns the text with each unwanted character replaced by its escape, as in `\u{1b}`.
pub fn escape_chars(text: &str, is_unwanted: impl Fn(char) -> bool) -> Cow<'_, str> {
    if !text.contains(&is_unwanted) {
        return text.into();
    }
    text.chars().map(|c| if is_unwanted(c) { c.escape_unicode().to_string() } else { c.into() }).collect()
}

/// Returns the text as a cell that no spreadsheet runs as a formula, and that cannot steer a terminal.
/// Delimiters and quotes are left for the CSV writer to deal with.
pub fn escape_csv_cell(text: &str) -> String {
    let guard = if text.starts_with(['=', '+', '-', '@', '\t']) { "'" } else { "" };
    format!("{guard}{}", escape_chars(text, is_unsafe_char))
}
