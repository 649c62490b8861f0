//! The [`Argument`] of each type that a statement takes: numbers, cards, moves, tiles, points and objectives.

use std::str::FromStr;

use nom::Parser;
use nom::branch::alt;
use nom::combinator::{cut, not, peek, verify};
use nom::multi::{many_m_n, many1};
use nom::sequence::{delimited, preceded};

use super::argument::{Argument, deferred_item, deferred_list, list_from_items, parse_as_words};
use super::combinators::{
    all_remaining, digits, expect, keyword, list, named, notation, number, spanned, token, unless_ended,
};
use super::input::{Parsed, Rule, Tokens};
use crate::accordion::{Card, DealSize, Label, Move, PysolNumber};
use crate::dinosaurs::{Level, Placement, Tile};
use crate::lang::errors::Limit;
use crate::lang::tree::{
    Coordinates, Guide, HelpWord, Items, NumberOrCards, ObjectiveChoice, OwnObjective, PileName, Topic,
};
use crate::lang::{Code, Expected, GameName, Name, Span, Spanned, SyntaxError, Token, Value};

/// Returns the number, if `items` is exactly one number.
fn only_number(items: &[Spanned<Value>]) -> Option<i128> {
    if let [Spanned { value: Value::Number(number), .. }] = items { Some(number.get()) } else { None }
}

/// Parses a count, such as the steps of `undo` or the positions of `budget`.
impl Argument for u64 {
    fn rule(input: Tokens<'_>) -> Parsed<'_, u64> {
        number(Limit::Integer, Some).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items).and_then(|number| number.try_into().ok()).map_or_else(|| parse_as_words(items), Ok)
    }
}

/// Parses a deal's number.
impl Argument for u32 {
    fn rule(input: Tokens<'_>) -> Parsed<'_, u32> {
        number(Limit::DealNumber, |number| number.try_into().ok()).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items).and_then(|number| number.try_into().ok()).map_or_else(|| parse_as_words(items), Ok)
    }
}

impl Argument for DealSize {
    fn rule(input: Tokens<'_>) -> Parsed<'_, DealSize> {
        number(Limit::DealSize, |cards| DealSize::new(cards.try_into().ok()?)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items)
            .and_then(|number| DealSize::new(number.try_into().ok()?))
            .map_or_else(|| parse_as_words(items), Ok)
    }
}

impl Argument for PysolNumber {
    fn rule(input: Tokens<'_>) -> Parsed<'_, PysolNumber> {
        notation(Expected::PysolNumber).parse(input)
    }
}

impl Argument for Label {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Label> {
        notation(Expected::Label).parse(input)
    }
}

/// Parses a pile's top card or its label: `7H`, `b`.
impl Argument for PileName {
    fn rule(input: Tokens<'_>) -> Parsed<'_, PileName> {
        alt((
            notation(Expected::CardOrLabel).map(PileName::Card),
            notation(Expected::CardOrLabel).map(PileName::Label),
        ))
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Card(card), .. }] => Ok(PileName::Card(*card)),
            [Spanned { value: mv @ Value::Move(_), span }] => {
                Err(SyntaxError::unexpected(mv, Expected::CardOrLabel, *span))
            }
            _ => parse_as_words(items),
        }
    }
}

impl Argument for Tile {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Tile> {
        notation(Expected::TileOrPieces).parse(input)
    }
}

impl Argument for GameName {
    fn rule(input: Tokens<'_>) -> Parsed<'_, GameName> {
        named(Expected::Game, &GameName::ALL, GameName::name).parse(input)
    }
}

/// Parses a topic or a procedure's name: `accordion`, `move`, `no-match`, `greedy`.
impl Argument for HelpWord {
    fn rule(input: Tokens<'_>) -> Parsed<'_, HelpWord> {
        let command = token(Expected::Topic, |word| word.command());
        let guide = named(Expected::Topic, Guide::ALL, Guide::name);
        let code = named(Expected::Topic, Code::ALL, Code::name);
        let topic = alt((
            GameName::rule.map(Topic::Game),
            command.map(Topic::Command),
            code.map(Topic::Code),
            guide.map(Topic::Guide),
        ));
        let word = alt((topic.map(Some), Name::rule.map(|_| None)));
        expect(Expected::Topic, word)
            .map(|topic| HelpWord { name: (*input.tokens()[0].text).into(), topic })
            .parse(input)
    }
}

/// Parses cards, to the end of the statement: `HK 7h Q♠`.
impl Argument for Items<Card> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        list(Expected::Card).parse(input)
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Card, |input| notation::<Card>(Expected::Card).parse(input)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(items, Expected::Card, |item| {
            if let Value::Card(card) = item { Some([*card]) } else { None }
        })
    }
}

/// Parses a deal's number or its cards: `7`, `HK H7`.
impl Argument for NumberOrCards {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        expect(
            Expected::Deal,
            alt((u32::rule.map(NumberOrCards::Number), Items::rule.map(NumberOrCards::Cards))),
        )
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Number(_), .. }] => u32::from_items(items).map(NumberOrCards::Number),
            _ if items.iter().all(|item| matches!(item.value, Value::Text(_))) => parse_as_words(items),
            _ => Items::from_items(items).map(NumberOrCards::Cards),
        }
    }
}

/// Parses moves, to the end of the statement: `b1 d3`.
impl Argument for Items<Move> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        list(Expected::Move).parse(input)
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Move, |input| notation::<Move>(Expected::Move).parse(input)).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(
            items,
            Expected::Move,
            |item| if let Value::Move(mv) = item { Some([*mv]) } else { None },
        )
    }
}

/// The values that are written together in one word, as two placements are in `b00We01S`.
type JoinedValues<T> = Vec<Spanned<T>>;

/// Splits a word into values that are each `width` bytes long. Returns `None` unless all of them parse.
fn split_joined<T: FromStr>(word: &Token<'_>, width: usize) -> Option<JoinedValues<T>> {
    let text = word.bare().filter(|text| !text.is_empty())?;
    let value_at = |start| {
        let span = word.span_of(start..start + width);
        let value = text.get(start..start + width)?.parse().ok()?;
        Some(span.wrap(value))
    };
    (0..text.len()).step_by(width).map(value_at).collect()
}

/// Parses one word of one or more placements: `b00W`, `b00We01S`.
pub(super) fn joined_placements(input: Tokens<'_>) -> Parsed<'_, JoinedValues<Placement>> {
    token(Expected::Placement, |word| split_joined(word, 4)).parse(input)
}

/// Parses one word of one or more tiles: `b`, `be`.
fn joined_tiles(input: Tokens<'_>) -> Parsed<'_, JoinedValues<Tile>> {
    token(Expected::Tile, |word| split_joined(word, 1)).parse(input)
}

/// Parses exactly one placement: `b00W`.
impl Argument for Placement {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        token(Expected::Placement, |word| word.bare()?.parse().ok()).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        match items {
            [Spanned { value: Value::Placement(placement), .. }] => Ok(*placement),
            _ => parse_as_words(items),
        }
    }
}

/// Parses placements, apart or joined, to the end of the statement: `b00W e01S`, `b00We01S`.
impl Argument for Items<Placement> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        all_remaining(Expected::Placement, joined_placements).map(Vec::into_boxed_slice).parse(input)
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Placement, joined_placements).parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        list_from_items(items, Expected::Placement, |item| match item {
            Value::Placement(placement) => Some(vec![*placement]),
            Value::Solution(solution) => Some(solution.placements().into()),
            _ => None,
        })
    }
}

/// Parses tiles, apart or joined, to the end of the statement: `b e`, `be`.
impl Argument for Items<Tile> {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        all_remaining(Expected::Tile, joined_tiles).map(Vec::into_boxed_slice).parse(input)
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Tile, joined_tiles).parse(input)
    }
}

/// Parses `rule`, with or without brackets around it.
fn optionally_bracketed<'a, T>(rule: fn(Tokens<'a>) -> Parsed<'a, T>) -> impl Rule<'a, T> {
    let closing = expect(Expected::ClosingBracket, keyword(")"));
    let opening = token(Expected::Point, |word| word.is("(").then_some(()));
    alt((delimited(opening, rule, cut(closing)), rule))
}

/// Parses an x and a y: `2 0`, `(2,0)`, `20`.
impl Argument for Coordinates {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Coordinates> {
        fn bare(input: Tokens<'_>) -> Parsed<'_, Coordinates> {
            let place = || number(Limit::Integer, |number| u32::try_from(number).ok());
            let apart = preceded(peek((digits, digits)), (place(), place())).map(|(x, y)| Coordinates(x, y));
            let joined = token(Expected::Point, |word| match *word.bare()?.as_bytes() {
                [x @ b'0'..=b'9', y @ b'0'..=b'9'] => Some(Coordinates((x - b'0').into(), (y - b'0').into())),
                _ => None,
            });
            alt((apart, joined)).parse(input)
        }
        optionally_bracketed(bare).parse(input).map_err(|error| match error {
            nom::Err::Error(_) => input.mismatch(Expected::Point),
            failure => failure,
        })
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        // Brackets hold either the whole point, as in `($x, $y)`, or one value, as in `($x + 1) $y`.
        many_m_n(1, 2, alt((deferred_item, digits.map(drop)))).map(drop).parse(input)
    }
}

/// Parses one or more words of digits: `00112011`, `0011 2011`.
pub(super) fn digit_words(input: Tokens<'_>) -> Parsed<'_, Vec<Spanned<String>>> {
    many1(digits.map(|token| token.span.wrap(token.text.to_string()))).parse(input)
}

/// Regroups words of digits into fours, one for each connection, whatever the words' own lengths. The last
/// group may be short: `001 120 1` gives `0011` and `201`.
pub(crate) fn group_in_fours(words: &[Spanned<String>]) -> Vec<Spanned<String>> {
    let mut groups: Vec<Spanned<String>> = Vec::new();
    for word in words {
        // A word that a variable supplied has the variable's span, in which its digits cannot be located.
        let is_as_written = word.span.range().len() == word.value.len();
        for (offset, digit) in word.value.char_indices() {
            let start = word.span.range().start + offset;
            let span = if is_as_written { Span::new(start..start + 1) } else { word.span };
            match groups.last_mut().filter(|group| group.value.len() < 4) {
                Some(group) => *group = group.span.through(span).wrap(format!("{}{digit}", group.value)),
                None => groups.push(span.wrap(digit.into())),
            }
        }
    }
    groups
}

/// Parses an objective that is spelled out: `CONNECTIONS [TILES]`.
fn own_objective(input: Tokens<'_>) -> Parsed<'_, OwnObjective> {
    (expect(Expected::Objective, digit_words), unless_ended(Items::rule))
        .map(|(digits, tiles)| OwnObjective { digits, tiles: tiles.unwrap_or_default() })
        .parse(input)
}

impl Argument for Level {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Level> {
        named(Expected::Level, &Level::ALL, Level::name).parse(input)
    }
}

/// Parses a level, a number or a spelled-out objective: `expert`, `12`, `CONNECTIONS [TILES]`.
///
/// Digits are a number in the book if they are one word of at most nine digits with no leading zero. Any
/// other digits are connections.
impl Argument for ObjectiveChoice {
    fn rule(input: Tokens<'_>) -> Parsed<'_, Self> {
        let short = verify(digits, |word: &Token<'_>| !word.text.starts_with('0') && word.text.len() <= 9);
        let in_book = preceded(peek((short, not(digits))), u32::rule);
        alt((
            Level::rule.map(ObjectiveChoice::Level),
            in_book.map(ObjectiveChoice::Number),
            own_objective.map(ObjectiveChoice::Own),
        ))
        .parse(input)
    }

    fn skip_deferred(input: Tokens<'_>) -> Parsed<'_, ()> {
        deferred_list(Expected::Placement, |input| {
            alt((digits.map(drop), joined_placements.map(drop))).parse(input)
        })
        .parse(input)
    }

    fn from_items(items: &[Spanned<Value>]) -> Result<Self, Box<SyntaxError>> {
        only_number(items)
            .and_then(|number| book_number(number).map(ObjectiveChoice::Number))
            .map_or_else(|| parse_as_words(items), Ok)
    }
}

/// Returns the number if a book's objective may have it. `objective` would read any other as connections.
fn book_number(number: impl TryInto<u32>) -> Option<u32> {
    number.try_into().ok().filter(|number| (1..=999_999_999).contains(number))
}

/// Parses one line of a book: `NUMBER LEVEL CONNECTIONS [TILES]`.
pub(crate) fn book_entry(input: Tokens<'_>) -> Parsed<'_, (Spanned<u32>, Level, Spanned<OwnObjective>)> {
    (spanned(number(Limit::BookNumber, book_number)), Level::rule, spanned(own_objective)).parse(input)
}
