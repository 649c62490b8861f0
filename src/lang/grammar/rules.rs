//! Parses the words that set Accordion's rules, as in `rules left 1 2 piles 3`.
//!
//! [`Rules`] and [`RuleWord`] are the game's rules. [`Rule`] is a grammar rule: its `rule` method is a parser.

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, opt};
use nom::multi::{many0, many1};
use nom::sequence::{preceded, terminated};

use super::argument::{Argument, parse_as_words, parse_words, phrase};
use super::combinators::{end_expecting, expect, keyword, named, notation, number, spanned};
use super::input::{Parsed, Rule, Tokens};
use crate::accordion::{DealSize, Distances, Match, NamedRules, Revenge, RuleWord, Rules};
use crate::lang::errors::Limit;
use crate::lang::{Expected, Phrase, Span, Spanned, SyntaxError, SyntaxErrorKind, Term, Value, is_separator};

/// Takes the words after `rules`, of which there must be at least one. They are parsed when the statement
/// runs.
pub(super) fn rules(input: Tokens<'_>) -> Parsed<'_, Spanned<Phrase>> {
    // The result is not needed yet, but parsing records which words may follow, for tab completion.
    match Rules::rule(input) {
        Err(error) if input.is_empty() => Err(error),
        _ => spanned(phrase).parse(input),
    }
}

/// Parses Accordion's rules from the words that would follow `rules`, as given on the command line.
pub fn parse_rules(text: &str) -> Result<Rules, Box<SyntaxError>> {
    let words: Vec<_> = text
        .split(is_separator)
        .filter(|word| !word.is_empty())
        .map(|word| Span::default().wrap(word.to_owned()))
        .collect();
    parse_words(&words, Rules::rule)
}

impl std::str::FromStr for Rules {
    type Err = Box<SyntaxError>;

    fn from_str(text: &str) -> Result<Rules, Box<SyntaxError>> {
        parse_rules(text)
    }
}

/// Parses a named game, rule words, or both: `relaxed`, `skidoo dealt 3`, `left 1 2 match rank red-black`.
impl Argument for Rules {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Rules> {
        let game = opt(named(Expected::NamedRules, &NamedRules::ALL, NamedRules::name));
        let (rest, (game, words)) =
            terminated((game, many0(rule_word)), end_expecting(Expected::RuleWord)).parse(input)?;
        // This is checked after parsing, so that completion learns what may come first.
        if input.is_empty() {
            return Err(input.mismatch(Expected::RuleWord));
        }

        let rules =
            Rules::new(game, words).map_err(|error| input.fail_with(SyntaxErrorKind::InvalidRules(error)))?;
        Ok((rest, rules))
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Term(Term::Rules(rules)), .. }] => Ok(*rules),
            _ => parse_as_words(items),
        }
    }
}

/// Parses one rule with its values: `left 1 3`, `match suit`, `discard`.
fn rule_word(input: Tokens<'_>) -> Parsed<'_, RuleWord> {
    let card =
        alt((notation(Expected::Card).map(Revenge::Card), notation(Expected::Label).map(Revenge::DealtTo)));
    alt((
        preceded(keyword("left"), cut(distances)).map(RuleWord::Left),
        preceded(keyword("right"), cut(distances)).map(RuleWord::Right),
        preceded(keyword("match"), cut(many1(named(Expected::Match, &Match::ALL, Match::name))))
            .map(RuleWord::Match),
        preceded(keyword("piles"), cut(number_in_range(Limit::Piles, 0..=52))).map(RuleWord::Piles),
        preceded(keyword("revenge"), cut(expect(Expected::CardOrLabel, card))).map(RuleWord::Revenge),
        keyword("discard").map(|()| RuleWord::Discard),
        preceded(keyword("dealt"), cut(DealSize::rule)).map(|cards| RuleWord::Dealt(cards.get() as u8)),
    ))
    .parse(input)
}

/// Parses how far a pile may move, after `left` or `right`: `1 3`.
fn distances(input: Tokens<'_>) -> Parsed<'_, Distances> {
    many1(number_in_range(Limit::Distance, 1..=9)).map(Distances::from_iter).parse(input)
}

fn number_in_range<'a>(limit: Limit, range: std::ops::RangeInclusive<u8>) -> impl Rule<'a, u8> {
    number(limit, move |number| u8::try_from(number).ok().filter(|number| range.contains(number)))
}
