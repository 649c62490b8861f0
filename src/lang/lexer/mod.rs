//! Cuts a line into tokens.
//!
//! This file finds where each token ends. `words` classifies an unquoted word and finds the variables in it,
//! `characters` defines the separators and quotes, and `token` defines the result.

mod characters;
mod token;
mod words;

use std::borrow::Cow;

pub(crate) use characters::{is_ignored, is_invisible, is_quote, is_separator, strip_chars};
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

/// The result of a nom parser over characters, whose errors carry no information.
type Lexed<'a, T> = IResult<&'a str, T, ()>;

/// Returns the tokens of a line. Their spans are relative to a text in which the line starts at byte
/// `offset`.
///
/// This never fails: an unclosed quote is a token too.
pub fn tokens(line: &str, offset: usize) -> impl Iterator<Item = Token<'_>> {
    let mut rest = line;
    std::iter::from_fn(move || {
        let (start, _) = separators(rest).ok()?;
        let Lexeme { kind, text, rest: after } = lexeme(start)?;
        rest = after;

        let raw = &start[..start.len() - after.len()];
        let end = offset + line.len() - after.len();
        let mut token =
            Token { kind, text, raw, span: Span::new(end - raw.len()..end), parts: Box::default() };
        if matches!(token.kind, TokenKind::Word | TokenKind::UnspacedArithmetic | TokenKind::Range)
            && raw.contains('$')
        {
            token.parts = words::split_at_variables(&token);
        }
        Some(token)
    })
}

/// The first token of some input, before it is given a span.
struct Lexeme<'a> {
    kind: TokenKind,
    /// The token's text, without its quotes and invisible characters.
    text: Cow<'a, str>,
    /// The input after the token.
    rest: &'a str,
}

/// Reads the token at the very start of `input`, or returns `None` if there is no input left.
fn lexeme(input: &str) -> Option<Lexeme<'_>> {
    Some(match input.chars().next()? {
        '#' => Lexeme { kind: TokenKind::Comment, text: input.into(), rest: "" },
        ';' => Lexeme { kind: TokenKind::Semicolon, text: ";".into(), rest: &input[1..] },
        first if is_quote(first) => match quoted(input) {
            Ok((rest, text)) => Lexeme { kind: TokenKind::Quoted, text, rest },
            Err(_) => Lexeme { kind: TokenKind::UnclosedQuote, text: input.into(), rest: "" },
        },
        _ => match bare_word(input) {
            ("", _) => {
                let (rest, sign) = sign(input).ok()?;
                Lexeme { kind: TokenKind::Sign, text: sign.into(), rest }
            }
            (word, rest) => {
                let text = strip_chars(word, is_invisible);
                Lexeme { kind: words::classify(&text), text, rest }
            }
        },
    })
}

/// Splits `input` into its first unquoted word and the rest. The word is empty if a sign comes first.
fn bare_word(input: &str) -> (&str, &str) {
    let ends_word = |&(at, c): &(usize, char)| {
        is_separator(c)
            || matches!(c, '#' | ';' | '=' | '<' | '>' | '(' | ')' | '→')
            || matches!(c, '!' | '-') && ["!=", "->"].iter().any(|sign| input[at..].starts_with(sign))
    };
    input.split_at(input.char_indices().find(ends_word).map_or(input.len(), |(at, _)| at))
}

/// Skips any separators and invisible characters.
fn separators(input: &str) -> Lexed<'_, &str> {
    take_while(|c| is_separator(c) || is_invisible(c))(input)
}

/// Parses a comparison sign, a bracket or an arrow. These are tokens even with no space around them, as in
/// `score=3` and `(2,0)`.
fn sign(input: &str) -> Lexed<'_, &str> {
    alt((tag("!="), tag("->"), recognize((one_of("<>="), opt(char('=')))), recognize(one_of("()→"))))
        .parse(input)
}

/// Parses the text between two quotes of the kind that `is_mark` accepts. A doubled quote stands for one `"`.
fn quoted_by<'a>(is_mark: fn(char) -> bool) -> impl Parser<&'a str, Output = Cow<'a, str>, Error = ()> {
    let doubled = recognize((satisfy(is_mark), satisfy(is_mark)));
    let inside = recognize(many0_count(alt((take_till1(is_mark), doubled))));
    delimited(satisfy(is_mark), inside, satisfy(is_mark)).map(move |inside: &'a str| {
        if !inside.contains(is_mark) {
            return strip_chars(inside, is_ignored);
        }
        let pieces: Vec<&str> = inside.split(is_mark).step_by(2).collect();
        strip_chars(&pieces.join("\""), is_ignored).into_owned().into()
    })
}

/// Parses a quoted text. A straight quote may enclose curly ones, and pairs with a curly one only if no
/// straight one follows.
fn quoted(input: &str) -> Lexed<'_, Cow<'_, str>> {
    alt((quoted_by(|c| c == '"'), quoted_by(is_quote))).parse(input)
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
