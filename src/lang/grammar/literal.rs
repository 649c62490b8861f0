//! The value that a check compares with, read as the kind of value that it is compared to.

use std::str::FromStr;

use nom::branch::alt;
use nom::combinator::{cut, value, verify};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::Argument;
use super::combinators::{end, end_of, expect, keyword, named, notation, token};
use super::cramped::no_cramped_sum;
use super::expression::{self, has_bracket, is_worked_out, plain_words};
use super::input::{Parsed, Rule, TokenList, Tokens, failure};
use super::notation::fours;
use crate::accordion::{Rules, Suit};
use crate::dinosaurs::{Colour, Connection, Fault, Placement, Solution, Terrain, Tile};
use crate::lang::grammar::combinators::all;
use crate::lang::grammar::notation::digit_words;
use crate::lang::lexer::{Token, tokens};
use crate::lang::tree::{Expression, List, Relation};
use crate::lang::{
    Excerpt, Expected, Phrase, Spanned, Status, Suggestion, SyntaxError, SyntaxErrorKind, TokenKind, Value,
    ValueKind,
};

const ISLANDS: [(Terrain, &str); 4] = [
    (Terrain::Home(Colour::Red), "red"),
    (Terrain::Home(Colour::Green), "green"),
    (Terrain::Empty, "empty"),
    (Terrain::Water, "water"),
];

/// `b1 d3`, `"d3, b1"`, `$n`, `best - 1`, `?`, `unknown`
pub(super) fn right_side<'a>(
    input: Tokens<'a>,
    left: &Expression,
    relation: Relation,
) -> Parsed<'a, Expression> {
    let may_be_unknown = || !matches!(left, Expression::Query(query) if !query.may_be_unknown());
    let literal_of =
        |value| Expression::Literal(value, input.tokens().iter().map(|token| token.span).collect());
    let written = |input: Tokens<'a>| match (input.tokens(), left.kind()) {
        ([], _) => expression::value(input),
        (words, _) if words.iter().any(|word| word.is_quoted()) => {
            Ok((input.take_from(words.len()), Expression::Quoted(Phrase::of(words))))
        }
        ([first, ..], _) if first.is("?") && relation == Relation::Equal => {
            Ok((input.take_from(1), Expression::Blank))
        }
        ([first, ..], _) if first.is("unknown") && may_be_unknown() && relation.is_equality() => {
            Ok((input.take_from(1), literal_of(Value::Unknown)))
        }
        (_, Some(kind)) if !input.has_dollar() => {
            cut(|input| literal(input, kind, relation)).map(literal_of).parse(input)
        }
        _ => plain_words(input),
    };
    no_cramped_sum(input)?;
    if is_worked_out(input) || has_bracket(input) { expression::value(input) } else { written(input) }
}

/// Reads the items of variables and plain words, or someone's answer that stood in quotes.
pub(crate) fn read_items(
    items: &[String],
    kind: ValueKind,
    relation: Relation,
) -> Result<Value, Box<SyntaxError>> {
    let text = items.join(" ");
    let text = &if kind.is_list() { without_list_marks(&text).unwrap_or(text) } else { text };
    let word = |token: &Token<'_>| match token.kind {
        TokenKind::Semicolon | TokenKind::Comment | TokenKind::UnclosedQuote => {
            Err(Box::new(SyntaxError::new(
                SyntaxErrorKind::Extra(Excerpt::new(&text[token.span.range().start..])),
                token.span,
            )))
        }
        _ => Ok(()),
    };
    let words: Vec<_> = tokens(text, 0).collect();
    words.iter().try_for_each(word)?;
    TokenList::of_values(&words).read(|input| literal_or_unknown(input, kind, relation))
}

/// The items of a list as Java or Python prints it: `[b1, d1]`, `{'b1'}`, `set()`. `None` if its
/// brackets or its quotes do not pair up.
fn without_list_marks(text: &str) -> Option<String> {
    let text = text.trim();
    let is_call = |rest: &&str| rest.starts_with('(');
    let text =
        ["set", "frozenset"].iter().find_map(|name| text.strip_prefix(name).filter(is_call)).unwrap_or(text);
    let (mut open, mut items) = (Vec::new(), String::new());
    for c in text.chars() {
        match c {
            '[' => open.push(']'),
            '{' => open.push('}'),
            '(' => open.push(')'),
            ']' | '}' | ')' => drop(open.pop().filter(|&closing| closing == c)?),
            '\'' | '‘' | '’' | '"' | '“' | '”' if open.pop_if(|closing| *closing == '"').is_some() => {
            }
            '\'' | '‘' | '’' | '"' | '“' | '”' => open.push('"'),
            _ => {
                items.push(c);
                continue;
            }
        }
        items.push(' ');
    }
    open.is_empty().then_some(items)
}

fn literal_or_unknown(input: Tokens<'_>, kind: ValueKind, relation: Relation) -> Parsed<'_, Value> {
    let unknown = verify(keyword("unknown"), |()| relation.is_equality()).map(|()| Value::Unknown);
    alt((unknown, |input| literal(input, kind, relation))).parse(input)
}

fn literal(input: Tokens<'_>, kind: ValueKind, relation: Relation) -> Parsed<'_, Value> {
    if kind.is_list() && (input.is_empty() || relation != Relation::Has && input.tokens()[0].is("none")) {
        return Ok((input.take_from(1), Value::EMPTY));
    }
    match kind {
        ValueKind::Cards => unspanned(Expected::Card).map(Value::Cards).parse(input),
        ValueKind::Moves if !looks_like_placement(&input.tokens()[0].text) => {
            unspanned(Expected::Move).map(Value::Moves).parse(input)
        }
        ValueKind::Moves | ValueKind::Placements => placements.map(Value::Placements).parse(input),
        ValueKind::Played => literal(input, ValueKind::Moves, relation)
            .map(|(rest, moves)| (rest, Value::Played(moves.items().unwrap_or_default()))),
        ValueKind::Suit => token(Expected::Suit, |word| Suit::from_char(word.bare()?.parse().ok()?))
            .map(Value::Suit)
            .parse(input),
        ValueKind::Tiles => placements.map(Value::Tiles).parse(input),
        ValueKind::Connections => connections.map(Value::Connections).parse(input),
        ValueKind::Solutions => solutions.map(Value::Solutions).parse(input),
        ValueKind::Faults => {
            terminated(many1(named(Expected::Fault, &Fault::ALL, Fault::name)), end_of(Expected::Fault))
                .map(Value::Faults)
                .parse(input)
        }
        ValueKind::Number => {
            let negative =
                token(Expected::Number, |word| word.bare()?.strip_prefix('-')?.parse::<u64>().ok());
            alt((u64::rule.map(i128::from), negative.map(|number| -i128::from(number))))
                .map(Value::Number)
                .parse(input)
        }
        ValueKind::Solvable => expect(
            Expected::YesOrNo,
            alt((value(Value::Yes, keyword("yes")), value(Value::No, keyword("no")))),
        )
        .parse(input),
        ValueKind::Status => {
            named(Expected::Status, &Status::ALL, Status::name).map(Value::Status).parse(input)
        }
        ValueKind::Island => named(Expected::Island, &ISLANDS, |(_, name)| name)
            .map(|(island, _)| Value::Island(island))
            .parse(input),
        ValueKind::Rules => Rules::rule.map(Value::Rules).parse(input),
        ValueKind::Hint => hint.map(Value::Hint).parse(input),
    }
}

fn looks_like_placement(word: &str) -> bool {
    matches!(word.as_bytes(), [_, b'0'..=b'9', b'0'..=b'9', _, ..])
}

fn unspanned<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, Vec<T>> {
    all(expected, move |input| notation(expected).map(Some).parse(input))
}

fn placements(input: Tokens<'_>) -> Parsed<'_, Vec<Placement>> {
    List::rule.map(|list: List<Placement>| list.iter().map(|item| item.value).collect()).parse(input)
}

fn solutions(input: Tokens<'_>) -> Parsed<'_, Vec<Solution>> {
    let (rest, placements) = placements(input)?;
    match placements.as_chunks() {
        (sixes, []) => Ok((rest, sixes.iter().copied().map(Solution::new).collect())),
        (_, left_over) => Err(input.are(SyntaxErrorKind::PartSolution(left_over.len()))),
    }
}

fn connections(input: Tokens<'_>) -> Parsed<'_, Vec<Connection>> {
    let connection = |four: Spanned<String>| {
        let bad = |why| failure(SyntaxErrorKind::Connection(Excerpt::new(&four.value), why), four.span);
        four.value.parse().map_err(bad)
    };
    let (rest, words) =
        expect(Expected::Connection, terminated(digit_words, end_of(Expected::Connection))).parse(input)?;
    Ok((rest, fours(&words).into_iter().map(connection).collect::<Result<_, _>>()?))
}

/// `none`, `move b1`, `b1`, `place a20W`, `a20W`, `remove a c`
fn hint(input: Tokens<'_>) -> Parsed<'_, Option<Suggestion>> {
    let in_order = |tiles: List<Tile>| {
        let mut tiles: Box<[Tile]> = tiles.iter().map(|tile| tile.value).collect();
        tiles.sort_unstable();
        Suggestion::Remove(tiles)
    };
    let suggestion = alt((
        value(Suggestion::Flip, keyword("flip")),
        preceded(keyword("remove"), cut(List::rule)).map(in_order),
        preceded(keyword("place"), cut(notation(Expected::Placement))).map(Suggestion::Place),
        preceded(keyword("move"), cut(notation(Expected::Move))).map(Suggestion::Move),
        notation(Expected::Placement).map(Suggestion::Place),
        notation(Expected::Move).map(Suggestion::Move),
    ));
    expect(Expected::Hint, alt((value(None, alt((end, keyword("none")))), suggestion.map(Some)))).parse(input)
}
