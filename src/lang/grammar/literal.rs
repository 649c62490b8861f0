//! Parses the right side of a comparison, as the kind of value that is on its left.
//!
//! The same word can mean different things: `H1` is a card in `table = H1`, and a move in `moves = H1`.

use std::str::FromStr;

use nom::branch::alt;
use nom::combinator::{cut, value, verify};
use nom::multi::many1;
use nom::sequence::{preceded, terminated};
use nom::{Input, Parser};

use super::argument::Argument;
use super::combinators::{all_remaining, end, end_expecting, expect, keyword, named, notation, token};
use super::expression::{self, contains_bracket, is_computed, plain_words};
use super::input::{Parsed, Rule, TokenList, Tokens, failure};
use super::notation::{digit_words, group_in_fours};
use super::unspaced_operator::reject_unspaced_operator;
use crate::accordion::{Card, Move, Rules, Suit};
use crate::dinosaurs::{Colour, Fault, Placement, Solution, Terrain, Tile};
use crate::lang::lexer::{Token, tokens};
use crate::lang::tree::{Expression, Items, Relation};
use crate::lang::{
    Excerpt, Expected, Kind, List, ListStyle, Number, Phrase, Spanned, Status, Suggestion, SyntaxError,
    SyntaxErrorKind, Term, TokenKind, Value,
};

/// The answers of `island`, with their names.
const ISLANDS: [(Terrain, &str); 4] = [
    (Terrain::Home(Colour::Red), "red"),
    (Terrain::Home(Colour::Green), "green"),
    (Terrain::Empty, "empty"),
    (Terrain::Water, "water"),
];

/// Parses the right side of a comparison: `b1 d3`, `"d3, b1"`, `$n`, `best - 1`, `?` or `unknown`.
pub(super) fn right_side<'a>(
    input: Tokens<'a>,
    left: &Expression,
    relation: Relation,
) -> Parsed<'a, Expression> {
    reject_unspaced_operator(input)?;
    if is_computed(input) || contains_bracket(input) || input.is_empty() {
        return expression::value(input);
    }

    let words = input.tokens();
    let left_kind = left.kind();
    if words.iter().any(Token::is_quoted) {
        let phrase =
            if left_kind.is_some() { Phrase::from_tokens(words) } else { Phrase::with_bare_words(words) };
        return Ok((input.take_from(words.len()), Expression::Quoted(phrase)));
    }
    if words[0].is("?") && relation == Relation::Equal {
        return Ok((input.take_from(1), Expression::Blank));
    }

    let may_be_unknown = || !matches!(left, Expression::Query(query) if !query.may_be_unknown());
    let literal_of = |value| Expression::Literal(input.span().wrap(value));
    if words[0].is("unknown") && may_be_unknown() && relation.is_equality() {
        return Ok((input.take_from(1), literal_of(Value::Unknown)));
    }
    match left_kind {
        Some(kind) if !input.has_dollar() => {
            cut(|input| literal(input, kind, relation)).map(literal_of).parse(input)
        }
        // The kind is known, so `a` is a label or a tile even if a variable has that name.
        Some(_) if words.len() > 1 => {
            let (rest, _) = plain_words(input)?;
            Ok((rest, Expression::Words(Phrase::from_tokens(words))))
        }
        _ => plain_words(input),
    }
}

/// Parses plain words, or someone's answer that stood in quotes, as a value of this kind.
pub(crate) fn parse_as(text: &str, kind: Kind, relation: Relation) -> Result<Value, Box<SyntaxError>> {
    let without_marks = if kind.is_listed() { without_list_marks(text) } else { None };
    let text = without_marks.as_deref().unwrap_or(text);
    let words: Vec<_> = tokens(text, 0).collect();

    let ends_statement = |token: &&Token<'_>| {
        matches!(token.kind, TokenKind::Semicolon | TokenKind::Comment | TokenKind::UnclosedQuote)
    };
    if let Some(token) = words.iter().find(ends_statement) {
        let extra = Excerpt::new(&text[token.span.range().start..]);
        return Err(Box::new(SyntaxError::new(SyntaxErrorKind::ExtraWord(extra), token.span)));
    }
    TokenList::from_values(&words).parse_all(|input| literal_or_unknown(input, kind, relation))
}

/// Returns the items of a list as Java or Python prints it, such as `[b1, d1]`, `{'b1'}` or `set()`, with a
/// space in place of each bracket and quote. Returns `None` if the brackets or the quotes do not pair up.
pub(crate) fn without_list_marks(text: &str) -> Option<String> {
    let text = text.trim();
    let is_call = |rest: &&str| rest.starts_with('(');
    let text =
        ["set", "frozenset"].iter().find_map(|name| text.strip_prefix(name).filter(is_call)).unwrap_or(text);

    // The closing marks that are still awaited, the innermost last. `"` stands for any kind of quote.
    let mut awaited = Vec::new();
    let mut items = String::new();
    for c in text.chars() {
        match c {
            '[' => awaited.push(']'),
            '{' => awaited.push('}'),
            '(' => awaited.push(')'),
            ']' | '}' | ')' => {
                let closing = awaited.pop()?;
                if closing != c {
                    return None;
                }
            }
            '\'' | '‘' | '’' | '"' | '“' | '”' => {
                if awaited.last() == Some(&'"') {
                    awaited.pop();
                } else {
                    awaited.push('"');
                }
            }
            _ => {
                items.push(c);
                continue;
            }
        }
        items.push(' ');
    }
    awaited.is_empty().then_some(items)
}

/// Parses a constant of this kind, or `unknown` if the relation is `=` or `!=`.
fn literal_or_unknown(input: Tokens<'_>, kind: Kind, relation: Relation) -> Parsed<'_, Value> {
    let unknown = verify(keyword("unknown"), |()| relation.is_equality()).map(|()| Value::Unknown);
    alt((unknown, |input| literal(input, kind, relation))).parse(input)
}

/// Parses a constant of this kind. A list may be empty, or be written `none` except after `has`.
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
            terminated(many1(fault), end_expecting(Expected::Fault)).map(list_of(kind)).parse(input)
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

/// Returns whether a word has the shape of `a20W`. `moves` gives either game's moves, and this tells them
/// apart.
fn looks_like_placement(word: &str) -> bool {
    matches!(word.as_bytes(), [_, b'0'..=b'9', b'0'..=b'9', _, ..])
}

/// Parses every remaining token in its game's notation, without keeping the spans.
fn unspanned<'a, T: FromStr>(expected: Expected) -> impl Rule<'a, Vec<T>> {
    all_remaining(expected, move |input| notation(expected).map(Some).parse(input))
}

fn placements(input: Tokens<'_>) -> Parsed<'_, Vec<Placement>> {
    Items::rule.map(|list: Items<Placement>| list.iter().map(|item| item.value).collect()).parse(input)
}

/// Parses placements, and groups each six of them into a solution.
fn solutions(input: Tokens<'_>) -> Parsed<'_, Vec<Solution>> {
    let (rest, placements) = placements(input)?;
    match placements.as_chunks() {
        (sixes, []) => Ok((rest, sixes.iter().copied().map(Solution::new).collect())),
        (_, left_over) => Err(input.fail_with(SyntaxErrorKind::IncompleteSolution(left_over.len()))),
    }
}

/// Parses digits, and groups each four of them into a connection.
fn connections(input: Tokens<'_>) -> Parsed<'_, Vec<Term>> {
    let connection = |four: Spanned<String>| {
        let bad = |why| failure(SyntaxErrorKind::BadConnection(Excerpt::new(&four.value), why), four.span);
        four.value.parse().map(Term::Connection).map_err(bad)
    };
    let (rest, words) =
        expect(Expected::Connection, terminated(digit_words, end_expecting(Expected::Connection)))
            .parse(input)?;
    Ok((rest, group_in_fours(&words).into_iter().map(connection).collect::<Result<_, _>>()?))
}

/// Parses an answer of `hint`: `none`, `flip`, `move b1`, `b1`, `place a20W`, `a20W` or `remove a c`.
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
