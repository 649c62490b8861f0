//! The value that a check compares with, read as the kind of value that it is compared to.

use std::str::FromStr;

use nom::branch::alt;
use nom::combinator::{cut, value, verify};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::Argument;
use super::combinators::{end, end_of, expect, keyword, named, notation, token};
use super::expression::{self, has_bracket, is_worked_out, plain_words};
use super::input::{Parsed, Rule, TokenList, Tokens, failure};
use super::notation::fours;
use super::unspaced_operator::no_cramped_sum;
use crate::accordion::{Card, Move, Rules, Suit};
use crate::dinosaurs::{Colour, Fault, Placement, Solution, Terrain, Tile};
use crate::lang::grammar::combinators::all;
use crate::lang::grammar::notation::digit_words;
use crate::lang::lexer::{Token, tokens};
use crate::lang::tree::{Expression, Items, Relation};
use crate::lang::{
    Excerpt, Expected, Kind, List, ListStyle, Number, Phrase, Spanned, Status, Suggestion, SyntaxError,
    SyntaxErrorKind, Term, TokenKind, Value,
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
    let literal_of = |value| Expression::Literal(input.span().holds(value));
    let written = |input: Tokens<'a>| match (input.tokens(), left.kind()) {
        ([], _) => expression::value(input),
        (words, _) if words.iter().any(|word| word.is_quoted()) => Ok((
            input.take_from(words.len()),
            Expression::Quoted(if left.kind().is_some() {
                Phrase::of(words)
            } else {
                Phrase::of_any_values(words)
            }),
        )),
        ([first, ..], _) if first.is("?") && relation == Relation::Equal => {
            Ok((input.take_from(1), Expression::Blank))
        }
        ([first, ..], _) if first.is("unknown") && may_be_unknown() && relation.is_equality() => {
            Ok((input.take_from(1), literal_of(Value::Unknown)))
        }
        (_, Some(kind)) if !input.has_dollar() => {
            cut(|input| literal(input, kind, relation)).map(literal_of).parse(input)
        }
        (words @ [_, _, ..], Some(_)) => {
            plain_words(input).map(|(rest, _)| (rest, Expression::Words(Phrase::of(words))))
        }
        _ => plain_words(input),
    };
    no_cramped_sum(input)?;
    if is_worked_out(input) || has_bracket(input) { expression::value(input) } else { written(input) }
}

/// Reads plain words, or someone's answer that stood in quotes, as a value of this kind.
pub(crate) fn read_as(text: &str, kind: Kind, relation: Relation) -> Result<Value, Box<SyntaxError>> {
    let without_marks = kind.is_listed().then(|| without_list_marks(text)).flatten();
    let text = without_marks.as_deref().unwrap_or(text);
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
pub(crate) fn without_list_marks(text: &str) -> Option<String> {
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

fn literal_or_unknown(input: Tokens<'_>, kind: Kind, relation: Relation) -> Parsed<'_, Value> {
    let unknown = verify(keyword("unknown"), |()| relation.is_equality()).map(|()| Value::Unknown);
    alt((unknown, |input| literal(input, kind, relation))).parse(input)
}

fn literal(input: Tokens<'_>, kind: Kind, relation: Relation) -> Parsed<'_, Value> {
    fn list_of<T: Into<Value>>(kind: Kind) -> impl Fn(Vec<T>) -> Value {
        move |items| {
            List::written(Some(kind), ListStyle::Spaced, items.into_iter().map(T::into).collect()).into()
        }
    }
    fn term<'a>(input: Tokens<'a>, rule: impl Rule<'a, Term>) -> Parsed<'a, Value> {
        rule.map(Value::Term).parse(input)
    }

    if kind.is_listed() && (input.is_empty() || relation != Relation::Has && input.tokens()[0].is("none")) {
        return Ok((input.take_from(1), List::none().into()));
    }
    match kind {
        Kind::Card => unspanned::<Card>(Expected::Card).map(list_of(kind)).parse(input),
        Kind::Move if !looks_like_placement(&input.tokens()[0].text) => {
            unspanned::<Move>(Expected::Move).map(list_of(kind)).parse(input)
        }
        Kind::Move | Kind::Placement => placements.map(list_of(Kind::Placement)).parse(input),
        Kind::Connection => connections.map(list_of(kind)).parse(input),
        Kind::Solution => solutions.map(list_of(kind)).parse(input),
        Kind::Fault => {
            let fault = named(Expected::Fault, &Fault::ALL, Fault::name).map(Term::Fault);
            terminated(many1(fault), end_of(Expected::Fault)).map(list_of(kind)).parse(input)
        }
        Kind::Number => {
            let negative = token(Expected::Number, |word| Number::parse(word.bare()?));
            alt((u64::rule.map(Number::from), negative)).map(Value::Number).parse(input)
        }
        Kind::Suit => term(
            input,
            token(Expected::Suit, |word| Suit::from_char(word.bare()?.parse().ok()?)).map(Term::Suit),
        ),
        Kind::Answer => {
            let answer = alt((value(true, keyword("yes")), value(false, keyword("no"))));
            term(input, expect(Expected::YesOrNo, answer).map(Term::Answer))
        }
        Kind::Status => term(input, named(Expected::Status, &Status::ALL, Status::name).map(Term::Status)),
        Kind::Island => term(
            input,
            named(Expected::Island, &ISLANDS, |(_, name)| name).map(|(island, _)| Term::Island(island)),
        ),
        Kind::Rules => term(input, Rules::rule.map(Term::Rules)),
        Kind::Hint => term(input, hint.map(Term::Hint)),
    }
}

fn looks_like_placement(word: &str) -> bool {
    matches!(word.as_bytes(), [_, b'0'..=b'9', b'0'..=b'9', _, ..])
}

fn unspanned<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, Vec<T>> {
    all(expected, move |input| notation(expected).map(Some).parse(input))
}

fn placements(input: Tokens<'_>) -> Parsed<'_, Vec<Placement>> {
    Items::rule.map(|list: Items<Placement>| list.iter().map(|item| item.value).collect()).parse(input)
}

fn solutions(input: Tokens<'_>) -> Parsed<'_, Vec<Solution>> {
    let (rest, placements) = placements(input)?;
    match placements.as_chunks() {
        (sixes, []) => Ok((rest, sixes.iter().copied().map(Solution::new).collect())),
        (_, left_over) => Err(input.are(SyntaxErrorKind::PartSolution(left_over.len()))),
    }
}

fn connections(input: Tokens<'_>) -> Parsed<'_, Vec<Term>> {
    let connection = |four: Spanned<String>| {
        let bad = |why| failure(SyntaxErrorKind::Connection(Excerpt::new(&four.value), why), four.span);
        four.value.parse().map(Term::Connection).map_err(bad)
    };
    let (rest, words) =
        expect(Expected::Connection, terminated(digit_words, end_of(Expected::Connection))).parse(input)?;
    Ok((rest, fours(&words).into_iter().map(connection).collect::<Result<_, _>>()?))
}

/// `none`, `move b1`, `b1`, `place a20W`, `a20W`, `remove a c`
fn hint(input: Tokens<'_>) -> Parsed<'_, Option<Suggestion>> {
    let removing =
        |tiles: Items<Tile>| Suggestion::removing(&tiles.iter().map(|tile| tile.value).collect::<Vec<_>>());
    let suggestion = alt((
        value(Suggestion::Flip, keyword("flip")),
        preceded(keyword("remove"), cut(Items::rule)).map(removing),
        preceded(keyword("place"), cut(notation(Expected::Placement))).map(Suggestion::Place),
        preceded(keyword("move"), cut(notation(Expected::Move))).map(Suggestion::Move),
        notation(Expected::Placement).map(Suggestion::Place),
        notation(Expected::Move).map(Suggestion::Move),
    ));
    expect(Expected::Hint, alt((value(None, alt((end, keyword("none")))), suggestion.map(Some)))).parse(input)
}
