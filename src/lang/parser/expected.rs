//! The value that a check compares with, read as its query's kind of value.

use super::lines::only_words;
use super::values::{connections, is_placements, placements, tiles};
use super::{Parse, Words};
use crate::dinosaurs::{Colour, Solution, Terrain};
use crate::lang::mistake::{Mistake, Wanted};
use crate::lang::{Data, Expected, List, Query, Relation, Status, Suggestion, SyntaxError};
use crate::text::Line;

const ISLANDS: [(Terrain, &str); 4] = [
    (Terrain::Home(Colour::Red), "red"),
    (Terrain::Home(Colour::Green), "green"),
    (Terrain::Empty, "empty"),
    (Terrain::Water, "water"),
];

pub(super) fn expected(words: &mut Words<'_>, query: Query, relation: Relation) -> Parse<Expected> {
    if words.is_done() {
        return Err(words.wanted(Wanted::Value));
    }
    if words.rest().iter().any(|word| word.is_quoted) {
        let texts: Vec<&str> = words.rest().iter().map(|word| &*word.text).collect();
        words.take_verbatim();
        return Ok(Expected::Quoted(texts.join(" ").into()));
    }
    if relation == Relation::Equal && words.keyword("?") {
        return Ok(Expected::Blank);
    }
    value(words, query, relation).map(Expected::Value)
}

/// Reads a value that stood in quotes.
pub(crate) fn parse_quoted(text: &str, query: Query, relation: Relation) -> Parse<Data> {
    let line = Line { text, number: 1, offset: 0 };
    let lexed = only_words(line)?;
    let words = &mut Words::new(&lexed, line, None);
    let value = value(words, query, relation)?;
    words.finish().map(|()| value)
}

fn value(words: &mut Words<'_>, query: Query, relation: Relation) -> Parse<Data> {
    let may_be_unknown = matches!(relation, Relation::Equal | Relation::Different);
    Ok(match query {
        Query::List(list) => items(words, list, relation)?,
        Query::Best | Query::Solvable if may_be_unknown && words.keyword("unknown") => Data::Unknown,
        Query::Count(_) | Query::Score | Query::Best => Data::Number(words.number()?),
        Query::Solvable if words.keyword("yes") => Data::Yes,
        Query::Solvable if words.keyword("no") => Data::No,
        Query::Solvable => return Err(words.wanted(Wanted::Verdict)),
        Query::Status => {
            Data::Status(words.one_of(Status::ALL, Status::name).ok_or_else(|| words.wanted(Wanted::Status))?)
        }
        Query::Island(_) => {
            let island = words.one_of(ISLANDS, |(_, name)| name);
            Data::Island(island.ok_or_else(|| words.wanted(Wanted::Island))?.0)
        }
        Query::Hint => Data::Hint(hint(words)?),
    })
}

fn items(words: &mut Words<'_>, list: List, relation: Relation) -> Parse<Data> {
    if words.is_done() || (relation != Relation::Has && words.keyword("none")) {
        // Every empty list means the same.
        return Ok(Data::Moves(Vec::new()));
    }
    Ok(match list {
        List::Table | List::Pile(_) => Data::Cards(words.values(Wanted::Card)?),
        List::Moves if words.peek().is_none_or(|word| word.len() < 4) => {
            Data::Moves(words.values(Wanted::Move)?)
        }
        List::Moves | List::Candidates(_) => Data::Placements(placements(words)?),
        List::Tiles => Data::Tiles(placements(words)?),
        List::Goal | List::Shape => Data::Connections(connections(words)?),
        List::Solutions => {
            let span = words.rest_span();
            match placements(words)?.as_chunks() {
                (sixes, []) => Data::Solutions(sixes.iter().copied().map(Solution::new).collect()),
                (_, rest) => return Err(SyntaxError::new(Mistake::PartSolution(rest.len()), span)),
            }
        }
    })
}

fn hint(words: &mut Words<'_>) -> Parse<Option<Suggestion>> {
    Ok(if words.is_done() || words.keyword("none") {
        None
    } else if words.keyword("remove") {
        let mut tiles = tiles(words)?;
        tiles.sort_unstable();
        Some(Suggestion::Remove(tiles.into()))
    } else if words.keyword("place") || words.peek().is_some_and(is_placements) {
        Some(Suggestion::Place(words.value(Wanted::Placement)?))
    } else {
        let wanted = if words.keyword("move") { Wanted::Move } else { Wanted::Hint };
        Some(Suggestion::Move(words.value(wanted)?))
    })
}
