//! The words of `rules`.

use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::{Argument, read_as_words, read_values};
use super::combinators::{end_of, expect, keyword, named, notation, number};
use super::input::{Parsed, Rule, Tokens};
use crate::accordion::{DealSize, Distances, Match, NamedRules, Revenge, RuleWord, Rules};
use crate::lang::errors::Limit;
use crate::lang::{Expected, Phrase, Span, Spanned, SyntaxError, SyntaxErrorKind, Term, Value, is_separator};

/// `rules WORDS`, whose words are read when it runs.
pub(super) fn rules(input: Tokens<'_>) -> Parsed<'_, Spanned<Phrase>> {
    // Trying them tells completion what may follow.
    match Rules::rule(input) {
        Err(error) if input.is_empty() => Err(error),
        _ => Ok((input.take_from(input.input_len()), input.span().holds(Phrase::of(input.tokens())))),
    }
}

/// The same words by themselves, as on the command line.
pub fn parse_rules(text: &str) -> Result<Rules, Box<SyntaxError>> {
    let words = text.split(is_separator).filter(|word| !word.is_empty());
    read_values(&words.map(|word| Span::default().holds(word.to_owned())).collect::<Vec<_>>(), Rules::rule)
}

impl std::str::FromStr for Rules {
    type Err = Box<SyntaxError>;

    fn from_str(text: &str) -> Result<Rules, Box<SyntaxError>> {
        parse_rules(text)
    }
}

/// `relaxed`, `skidoo dealt 3`, `left 1 2 match rank red-black`
impl Argument for Rules {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Rules> {
        let game = opt(named(Expected::NamedRules, &NamedRules::ALL, NamedRules::name));
        match terminated((game, many0(word)), end_of(Expected::RuleWord)).parse(input)? {
            _ if input.is_empty() => Err(input.lacks(Expected::RuleWord)),
            (rest, (game, words)) => {
                Ok((rest, Rules::new(game, words).map_err(|why| input.are(SyntaxErrorKind::NoGame(why)))?))
            }
        }
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Term(Term::Rules(rules)), .. }] => Ok(*rules),
            _ => read_as_words(items),
        }
    }
}

fn word(input: Tokens<'_>) -> Parsed<'_, RuleWord> {
    let card =
        alt((notation(Expected::Card).map(Revenge::Card), notation(Expected::Label).map(Revenge::DealtTo)));
    alt((
        preceded(keyword("left"), cut(distances)).map(RuleWord::Left),
        preceded(keyword("right"), cut(distances)).map(RuleWord::Right),
        preceded(keyword("match"), cut(many1(named(Expected::Match, &Match::ALL, Match::name))))
            .map(RuleWord::Match),
        preceded(keyword("piles"), cut(within(Limit::Piles, 0..=52))).map(RuleWord::Piles),
        preceded(keyword("revenge"), cut(expect(Expected::CardOrLabel, card))).map(RuleWord::Revenge),
        keyword("discard").map(|()| RuleWord::Discard),
        preceded(keyword("dealt"), cut(DealSize::rule)).map(|cards| RuleWord::Dealt(cards.get() as u8)),
    ))
    .parse(input)
}

fn distances(input: Tokens<'_>) -> Parsed<'_, Distances> {
    many1(within(Limit::Distance, 1..=9)).map(Distances::from_iter).parse(input)
}

fn within<'a>(limit: Limit, range: std::ops::RangeInclusive<u8>) -> impl Rule<'a, u8> {
    number(limit, move |number| u8::try_from(number).ok().filter(|number| range.contains(number)))
}
