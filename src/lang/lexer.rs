//! Cuts a line into words, semicolons and a comment.

use std::borrow::Cow;

use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{not, opt, recognize, rest};
use nom::multi::{many0_count, many1_count};
use nom::sequence::{delimited, terminated};
use nom::{IResult, Offset, Parser};

use super::Span;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

#[derive(Clone, Debug)]
pub(crate) struct Word<'a> {
    /// What the word says, without its quotes and invisible characters.
    pub(crate) text: Cow<'a, str>,
    /// The word as it is written.
    pub(crate) raw: &'a str,
    pub(crate) span: Span,
    pub(crate) is_quoted: bool,
}

impl Word<'_> {
    /// Whether it is this word of the language, in any letter case.
    #[inline]
    pub(crate) fn is(&self, keyword: &str) -> bool {
        !self.is_quoted && self.text.eq_ignore_ascii_case(keyword)
    }

    /// The name after a `$`.
    pub(crate) fn variable(&self) -> Option<&str> {
        self.text.strip_prefix('$').filter(|_| !self.is_quoted)
    }
}

#[derive(Clone, Debug)]
pub(crate) enum Token<'a> {
    Word(Word<'a>),
    Semicolon(Span),
    Comment(Span),
    /// A quote that nothing closes, up to the end of the line.
    Unclosed(Span),
}

/// Zero-width spaces and variation selectors, which are ignored everywhere.
pub(crate) fn is_ignored(c: char) -> bool {
    matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}' | '\u{180E}' | '\u{FE0E}' | '\u{FE0F}')
}

/// Also joiners, direction marks and soft hyphens, which mean something only in text.
pub(crate) fn is_invisible(c: char) -> bool {
    is_ignored(c) || matches!(c, '\u{200C}'..='\u{200F}' | '\u{AD}')
}

/// Ctrl-Z is how DOS editors end a file.
pub(crate) fn is_separator(c: char) -> bool {
    c.is_whitespace() || c == ',' || c == '\u{1A}'
}

pub(crate) fn is_quote(c: char) -> bool {
    matches!(c, '"' | '“' | '”' | '„' | '‟')
}

pub(crate) fn without(text: &str, unwanted: fn(char) -> bool) -> Cow<'_, str> {
    if text.is_ascii() || !text.contains(unwanted) { text.into() } else { text.replace(unwanted, "").into() }
}

/// A short cut for nearly every word of a real script: letters and digits, or `=`, before a space.
#[inline(always)]
fn plain_word(input: &str) -> Option<(&str, &str)> {
    let start = input.strip_prefix(' ').unwrap_or(input);
    let letters = start.bytes().position(|byte| !byte.is_ascii_alphanumeric()).unwrap_or(start.len());
    let (word, after) = start.split_at(if start.starts_with('=') { 1 } else { letters });
    (!word.is_empty() && (after.is_empty() || after.starts_with(' '))).then_some((after, word))
}

fn gap(input: &str) -> Lexed<'_, &str> {
    take_while(|c| is_separator(c) || is_invisible(c))(input)
}

/// Signs are words even with no space around them, as in `score=3` and `(2,0)`.
fn sign(input: &str) -> Lexed<'_, &str> {
    alt((tag("!="), recognize((one_of("<>="), opt(char('=')))), recognize(one_of("()")))).parse(input)
}

fn bare_word(input: &str) -> Lexed<'_, &str> {
    let ends_word = |c| is_separator(c) || matches!(c, '#' | ';' | '=' | '<' | '>' | '!' | '(' | ')');
    let bang = terminated(tag("!"), not(char('=')));
    recognize(many1_count(alt((take_till1(ends_word), bang)))).parse(input)
}

/// Text between two quotes, in which a doubled quote is a quote.
fn between<'a>(is_mark: fn(char) -> bool) -> impl Parser<&'a str, Output = Cow<'a, str>, Error = ()> {
    let doubled = recognize((satisfy(is_mark), satisfy(is_mark)));
    let inside = recognize(many0_count(alt((take_till1(is_mark), doubled))));
    delimited(satisfy(is_mark), inside, satisfy(is_mark)).map(move |inside: &'a str| {
        if !inside.contains(is_mark) {
            return without(inside, is_ignored);
        }
        let pieces: Vec<&str> = inside.split(is_mark).step_by(2).collect();
        without(&pieces.join("\""), is_ignored).into_owned().into()
    })
}

/// Straight quotes may hold curly ones, and pair with them only if no straight one follows.
fn quoted(input: &str) -> Lexed<'_, Cow<'_, str>> {
    alt((between(|c| c == '"'), between(is_quote))).parse(input)
}

/// The tokens of a line that starts `offset` bytes into its text.
pub(crate) fn tokens(line: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    let mut input = line;
    std::iter::from_fn(move || {
        if input.is_empty() {
            return None;
        }
        if let Some((after, raw)) = plain_word(input) {
            let start = offset + line.offset(raw);
            let span = Span::new(start..start + raw.len());
            input = after;
            return Some(Token::Word(Word { text: raw.into(), raw, span, is_quoted: false }));
        }
        let (start, _) = gap(input).ok()?;
        let span = |after: &str| Span::new(offset + line.offset(start)..offset + line.len() - after.len());
        let word = |after: &str, text, is_quoted| {
            let raw = &start[..start.len() - after.len()];
            Token::Word(Word { text, raw, span: span(after), is_quoted })
        };
        let to_line_end = |token: fn(Span) -> Token<'static>| {
            rest::<_, ()>(start).ok().map(|(after, _)| (after, token(span(after))))
        };
        let (after, token) = match start.chars().next()? {
            '#' => to_line_end(Token::Comment)?,
            ';' => (&start[1..], Token::Semicolon(span(&start[1..]))),
            first if is_quote(first) => match quoted(start) {
                Ok((after, text)) => (after, word(after, text, true)),
                Err(_) => to_line_end(Token::Unclosed)?,
            },
            _ => {
                let (after, raw) = alt((bare_word, sign)).parse(start).ok()?;
                (after, word(after, without(raw, is_invisible), false))
            }
        };
        input = after;
        Some(token)
    })
}

#[cfg(test)]
mod tests {
    use super::{Token, tokens};

    fn words(line: &str) -> Vec<String> {
        let text = |token| match token {
            Token::Word(word) => word.text.into_owned(),
            Token::Semicolon(_) => "<;>".to_owned(),
            Token::Comment(_) => "<#>".to_owned(),
            Token::Unclosed(_) => "<unclosed>".to_owned(),
        };
        tokens(line, 0).map(text).collect()
    }

    #[test]
    fn signs_need_no_spaces() {
        assert_eq!(
            words("score!=3;save! a>=(1,2)#x"),
            ["score", "!=", "3", "<;>", "save!", "a", ">=", "(", "1", "2", ")", "<#>"]
        );
    }

    #[test]
    fn quotes_hold_everything_and_double() {
        assert_eq!(words(r#""a;#\" "say ""hi""" """#), ["a;#\\", "say \"hi\"", ""]);
        assert_eq!(words("“a b” \"the “best” line\" \"mixed”"), ["a b", "the “best” line", "mixed"]);
        assert_eq!(words("echo \"open; end"), ["echo", "<unclosed>"]);
    }

    #[test]
    fn invisible_characters_are_ignored_inside_words() {
        assert_eq!(words("\u{FEFF}de\u{200B}al\u{A0}K♥\u{FE0F}"), ["deal", "K♥"]);
    }
}
