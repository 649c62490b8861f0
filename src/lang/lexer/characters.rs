//! Classifies the special characters: separators, quotes, and those that cannot be seen.

use std::borrow::Cow;

/// Returns whether a character is ignored everywhere, even in text: a zero-width space or a variation
/// selector.
pub(crate) fn is_ignored(c: char) -> bool {
    matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{180E}' | '\u{FE0E}' | '\u{FE0F}')
}

/// Returns whether a character is ignored outside text. Beyond those of [`is_ignored`], these are the
/// joiners, the direction marks and the soft hyphen, which mean something only in text.
pub(crate) fn is_invisible(c: char) -> bool {
    is_ignored(c) || matches!(c, '\u{200C}'..='\u{200F}' | '\u{AD}')
}

/// Returns whether a character separates words: white space, a comma, or the Ctrl-Z with which DOS editors
/// end a file.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\u{1A}'
}

/// Returns whether a character is a double quote, straight or curly.
pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟')
}

/// Returns `text` without its `unwanted` characters, copying it only if it has any. ASCII text is returned as
/// it is, so `unwanted` must pick only other characters.
pub(crate) fn strip_chars(text: &str, unwanted: fn(char) -> bool) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(unwanted) { text.into() } else { text.replace(unwanted, "").into() }
}
