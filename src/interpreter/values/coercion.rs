//! Reads plain text as the kind of value that it is compared with.
//!
//! In `check $seen has KH`, `KH` is only a word until it meets a list of cards. Items that have a kind
//! of their own are never read again.

use crate::dinosaurs::{Placement, Solution};
use crate::lang::grammar::without_list_marks;
use crate::lang::tree::Relation;
use crate::lang::{Kind, List, ListStyle, SyntaxError, Text, Value, parse_as, spaced, tokens};

/// Returns `value` with its text read as the kind of `other`, or `None` if it is to stay as it is.
/// `query_kind` is the kind that the other side is known to have before it runs, if it is.
///
/// An error means that the text is junk, as `b9x` is beside a list of moves.
pub(super) fn coerce(
    value: &Value,
    other: &Value,
    query_kind: Option<Kind>,
    relation: Relation,
) -> Option<Result<Value, Box<SyntaxError>>> {
    let kind = query_kind.or(other.kind());
    if kind == Some(Kind::Solution) && value.kind() == Some(Kind::Placement) {
        return as_solutions(value).map(Ok);
    }
    // A query of one number or one word cannot be compared with a plain list, even an empty one.
    if let Some(kind) = query_kind.filter(|kind| !kind.is_listed())
        && matches!((value, value.kind()), (Value::List(_), None | Some(Kind::Number)))
    {
        return Some(parse_as(&value.to_string(), kind, relation));
    }
    let has_plain_item = matches!(value, Value::Text(_)) || value.items().iter().any(is_plain);
    if !has_plain_item || kind.is_some() && value.kind() == kind {
        return None;
    }
    match kind {
        Some(kind) if kind.is_listed() => Some(read_list(value, kind, relation)),
        Some(kind) if query_kind.is_some() => Some(parse_as(&value.to_string(), kind, relation)),
        _ if let (Value::Text(text), Value::List(_)) = (value, other) => {
            split_into_items(text, other).map(Ok)
        }
        // A number in a variable may be one of several plain words, so another word only differs from it.
        None | Some(Kind::Number) => None,
        Some(kind) => match parse_as(&value.to_string(), kind, relation) {
            // Several words may be several items, which are compared one by one.
            Err(_) if value.items().len() > 1 => None,
            read => Some(read),
        },
    }
}

/// Returns whether an item could have been written as anything: the connection `1120` is a number.
fn is_plain(item: &Value) -> bool {
    matches!(item, Value::Text(_) | Value::Number(_))
}

/// Takes a list of placements six at a time, as a script that collects `tiles` builds its solutions.
fn as_solutions(placements: &Value) -> Option<Value> {
    let placement =
        |item: &Value| if let Value::Placement(placement) = item { Some(*placement) } else { None };
    let placements: Vec<Placement> = placements.items().iter().filter_map(placement).collect();
    let (sixes, []) = placements.as_chunks() else { return None };
    let solutions = sixes.iter().map(|&six| Solution::new(six).into()).collect();
    Some(List::written(Some(Kind::Solution), ListStyle::Spaced, solutions).into())
}

/// Reads each run of plain items together, as a solution or a quoted list may span several.
fn read_list(value: &Value, kind: Kind, relation: Relation) -> Result<Value, Box<SyntaxError>> {
    if value.items().iter().all(is_plain) {
        return parse_as(&value.to_string(), kind, relation);
    }
    let mut items = Vec::with_capacity(value.items().len());
    for run in value.items().chunk_by(|one, next| is_plain(one) == is_plain(next)) {
        if is_plain(&run[0]) {
            items.extend_from_slice(parse_as(&spaced(run).to_string(), kind, relation)?.items());
        } else {
            items.extend_from_slice(run);
        }
    }
    let shared_kind = items
        .first()
        .and_then(Value::kind)
        .filter(|&kind| items.iter().all(|item| item.kind() == Some(kind)));
    Ok(List::written(shared_kind, ListStyle::Spaced, items).into())
}

/// Splits a text such as `"[1, 2]"` into words, unless `list` has texts that it could be one of.
fn split_into_items(text: &Text, list: &Value) -> Option<Value> {
    let is_whole_item = |item: &Value| {
        matches!(item, Value::Text(_)) || matches!(item.kind(), Some(Kind::Hint | Kind::Rules))
    };
    if list.items().iter().any(is_whole_item) {
        return None;
    }
    let words = without_list_marks(text)?;
    let items = tokens(&words, 0).map(|word| Value::from_text(Text::from_token(&word))).collect();
    Some(List::written(None, ListStyle::Spaced, items).into())
}

/// Returns whether two items are the same, where one may be text that spells the other.
pub(super) fn is_same_item(one: &Value, other: &Value) -> bool {
    let spells = |text: &Value, typed: &Value| match (text, typed.kind()) {
        (Value::Text(_) | Value::Number(_), Some(kind)) if kind != Kind::Number => {
            parse_as(&text.to_string(), kind, Relation::Equal).is_ok_and(|read| read.items() == typed.items())
        }
        _ => false,
    };
    one == other || spells(one, other) || spells(other, one)
}
