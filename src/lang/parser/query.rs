//! Queries.

use super::values::coordinates;
use super::{Parse, Words};
use crate::lang::mistake::{Mistake, Wanted};
use crate::lang::{Command, Keyword, List, Query, SyntaxError};

/// A query, from its first word. `wanted` is what that word is not, if it is none.
pub(super) fn query(words: &mut Words<'_>, wanted: Wanted) -> Parse<Query> {
    let command = words.peek().and_then(Command::named).filter(|command| command.is_query());
    let command = command.ok_or_else(|| words.wanted(wanted))?;
    words.take(1, command.name);
    arguments(command.keyword, words)
}

pub(super) fn arguments(keyword: Keyword, words: &mut Words<'_>) -> Parse<Query> {
    Ok(match keyword {
        Keyword::Table => Query::List(List::Table),
        Keyword::Pile => Query::List(List::Pile(words.value(Wanted::Label)?)),
        Keyword::Tiles => Query::List(List::Tiles),
        Keyword::Goal => Query::List(List::Goal),
        Keyword::Shape => Query::List(List::Shape),
        Keyword::Candidates => Query::List(List::Candidates(coordinates(words)?)),
        Keyword::Solutions => Query::List(List::Solutions),
        Keyword::Moves => Query::List(List::Moves),
        Keyword::Score => Query::Score,
        Keyword::Best => Query::Best,
        Keyword::Island => Query::Island(coordinates(words)?),
        Keyword::Status => Query::Status,
        Keyword::Solvable => Query::Solvable,
        Keyword::Hint => Query::Hint,
        Keyword::Count => {
            let no_list = SyntaxError::new(Mistake::CountOfNoList, words.next_span());
            // Looking first keeps `count count count ...` from recursing.
            if words.rest().first().is_some_and(|word| word.is("count")) {
                return Err(no_list);
            }
            match query(words, Wanted::Query)? {
                Query::List(list) => Query::Count(list),
                _ => return Err(no_list),
            }
        }
        _ => return Err(words.wanted(Wanted::Query)),
    })
}
