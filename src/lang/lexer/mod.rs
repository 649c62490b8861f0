//! Cuts a line into tokens.

mod characters;
mod token;
mod words;

use std::borrow::Cow;

pub(crate) use characters::{is_ignored, is_invisible, is_quote, is_separator, without};
use nom::branch::alt;
use nom::bytes::complete::{tag, take_till1, take_while};
use nom::character::complete::{char, one_of, satisfy};
use nom::combinator::{opt, recognize};
use nom::multi::many0_count;
use nom::sequence::delimited;
use nom::{IResult, Parser};
pub use token::{Token, TokenKind};
pub(crate) use words::{OPERATORS, is_name, is_variable};

use super::Span;

type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// The tokens of a line that starts `offset` bytes into its text.
pub fn tokens(line: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (start, _) = gap(rest).ok()?;
        let (after, kind, text) = lexeme(start)?;
        rest = after;
        let raw = &start[..start.len() - after.len()];
        let end = offset + line.len() - after.len();
        let mut token =
            Token { kind, text, raw, span: Span::new(end - raw.len()..end), parts: Box::default() };
        if matches!(token.kind, TokenKind::Word | TokenKind::CrampedSum | TokenKind::Range)
            && raw.contains('$')
        {
            token.parts = words::parts_of(&token);
        }
        Some(token)
    })
}

/// What is left after the first token, its kind, and what it says.
fn lexeme(input: &str) -> Option<(&str, TokenKind, Cow<'_, str>)> {
    Some(match input.chars().next()? {
        '#' => ("", TokenKind::Comment, input.into()),
        ';' => (&input[1..], TokenKind::Semicolon, ";".into()),
        first if is_quote(first) => match quoted(input) {
            Ok((rest, text)) => (rest, TokenKind::Quoted, text),
            Err(_) => ("", TokenKind::UnclosedQuote, input.into()),
        },
        _ => match bare_word(input) {
            ("", _) => sign(input).map(|(rest, sign)| (rest, TokenKind::Sign, sign.into())).ok()?,
            (word, rest) => {
                let text = without(word, is_invisible);
                (rest, words::kind_of(&text), text)
            }
        },
    })
}

/// The word, which may be empty, and what follows it.
fn bare_word(input: &str) -> (&str, &str) {
    let ends_word = |&(at, c): &(usize, char)| {
        is_separator(c)
            || matches!(c, '#' | ';' | '=' | '<' | '>' | '(' | ')' | '→')
            || matches!(c, '!' | '-') && ["!=", "->"].iter().any(|sign| input[at..].starts_with(sign))
    };
    input.split_at(input.char_indices().find(ends_word).map_or(input.len(), |(at, _)| at))
}

fn gap(input: &str) -> Lexed<'_, &str> {
    take_while(|c| is_separator(c) || is_invisible(c))(input)
}

/// Signs are words even with no space around them, as in `score=3` and `(2,0)`.
fn sign(input: &str) -> Lexed<'_, &str> {
    alt((tag("!="), tag("->"), recognize((one_of("<>="), opt(char('=')))), recognize(one_of("()→"))))
        .parse(input)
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

#[cfg(test)]
mod tests {
    use super::{Token, tokens};
    use crate::lang::TokenKind;

    fn words(line: &str) -> Vec<String> {
        let text = |token: Token<'_>| match token.kind {
            TokenKind::Semicolon => "<;>".to_owned(),
            TokenKind::Comment => "<#>".to_owned(),
            TokenKind::UnclosedQuote => "<unclosed>".to_owned(),
            _ => token.text.into_owned(),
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
