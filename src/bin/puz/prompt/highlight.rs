//! Colours a line while it is being typed.

use std::ops::Range;

use puz::lang::{Command, Token, TokenKind, tokens};
use puz::picture::Ink;
use puz::text::{is_unsafe_char, lines};

use crate::terminal::Style;

/// The keywords after which a word may be a command's name.
const WORDS_BEFORE_A_COMMAND: [&str; 11] =
    ["check", "fails", "help", "if", "else", "while", "not", "and", "or", "in", "return"];

/// Returns `text` in colour, with its unsafe characters replaced. `culprit` is the bytes to mark as wrong.
pub(super) fn highlight(text: &str, culprit: Option<Range<usize>>, style: Style) -> String {
    let mut inks = syntax_inks(text);
    if let Some(culprit) = culprit {
        fill(&mut inks, culprit, Ink::Bad);
    }

    let glyphs: Vec<(char, Ink)> =
        text.char_indices().map(|(index, c)| (printable(c, style), inks[index])).collect();
    let mut coloured = String::new();
    for run in glyphs.chunk_by(|(_, ink), (_, next_ink)| ink == next_ink) {
        let (_, ink) = run[0];
        let characters: String = run.iter().map(|(c, _)| c).collect();
        coloured += &style.paint_escaped(&characters, ink);
    }
    coloured
}

/// Returns the ink for each byte of `text`.
fn syntax_inks(text: &str) -> Vec<Ink> {
    let mut inks = vec![Ink::Plain; text.len()];
    for line in lines(text) {
        let mut expects_command = true;
        for token in tokens(line.text, line.offset) {
            let ink = match token.kind {
                TokenKind::Comment => Ink::Faint,
                TokenKind::UnclosedQuote => Ink::Warning,
                _ if token.is_quoted() || token.has_dollar() => Ink::Good,
                _ if expects_command && (token.is("fails") || token.command().is_some()) => Ink::Accent,
                _ => Ink::Plain,
            };
            fill(&mut inks, token.span.range(), ink);
            expects_command = may_precede_command(&token);
        }
    }
    inks
}

fn may_precede_command(token: &Token<'_>) -> bool {
    matches!(token.kind, TokenKind::Semicolon | TokenKind::Sign | TokenKind::Operator(_))
        || token.command().is_some_and(Command::is_query)
        || WORDS_BEFORE_A_COMMAND.iter().any(|word| token.is(word))
}

/// Sets the ink of some bytes, unless they are out of range.
fn fill(inks: &mut [Ink], bytes: Range<usize>, ink: Ink) {
    if let Some(inks) = inks.get_mut(bytes) {
        inks.fill(ink);
    }
}

/// Returns the character to show for a typed one. An unsafe one becomes its Unicode control picture, such as
/// `␛`, or else `?`. It cannot be spelled out, as the editor counts on one character for each that was typed.
fn printable(c: char, style: Style) -> char {
    const FIRST_CONTROL_PICTURE: u32 = 0x2400;

    if c == '\n' || !is_unsafe_char(c) {
        c
    } else if c < ' ' && !style.ascii {
        char::from_u32(FIRST_CONTROL_PICTURE + u32::from(c)).unwrap_or('?')
    } else {
        '?'
    }
}
