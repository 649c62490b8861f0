//! A deck as JSON: a list or a string of cards, alone or under a name, as in Solvitaire's
//! `{"accordion": ["KH", ["7H"]]}`.

use serde_json::Value as Json;

use super::{Dealt, DeckError, Placed, plain, spelling};
use crate::formats::sheet::SheetCell;
use crate::lang::lexer::{is_invisible, is_quote, without};
use crate::lang::{Excerpt, Span, is_separator};
use crate::text::lines;

/// A deck as JSON is under 2 KiB, and a tree of JSON takes many times its text's memory.
const MAX_JSON_BYTES: usize = 1 << 20;

pub(super) fn is_json(text: &str) -> bool {
    let is_comment = |line: &&str| line.trim_start().starts_with(['#', '/', '*']);
    let code = lines(text)
        .map(|line| line.text)
        .filter(|line| !is_comment(line))
        .filter_map(|line| line.split('#').next());
    let mut visible = code.flat_map(str::chars).filter(|&c| !is_separator(c) && !is_invisible(c) && c != '[');
    // Any other list or string reads as plain words, whose errors are more exact.
    match visible.next() {
        Some('{') => visible.any(|c| c == ':'),
        Some('"') => ["\\", "//", "/*"].iter().any(|sign| text.contains(sign)),
        _ => false,
    }
}

/// The JSON is this part of the file.
pub(super) fn read(file: &str, part: Span, dealt: &mut Dealt<'_>) -> Result<(), Placed> {
    let text = part.of(file);
    if text.len() > MAX_JSON_BYTES {
        return Err(part.holds(DeckError::HugeJson));
    }
    let json = parse(text).map_err(|error| part.holds(DeckError::Json(error)))?;
    let places: [&[&str]; 6] = [&[], &["accordion"], &["cards"], &["deck"], &["deal", "cards"], &["deal"]];
    let mut found =
        places.iter().filter_map(|path| path.iter().try_fold(&json, |json, name| field(json, name)));
    let cards = found.find(|json| json.is_array() || json.is_string());

    // The JSON parser keeps no positions, so each card is looked for after the one before it.
    let mut searched = part.range().start;
    let mut locate = |word: &str| {
        let start = file[searched..part.range().end].find(&format!("\"{word}\"")).map(|at| searched + at + 1);
        searched = start.map_or(searched, |start| start + word.len());
        Span::new(start.unwrap_or(searched)..searched)
    };
    let piles = match cards.ok_or(part.holds(DeckError::NoCardsInJson))? {
        Json::String(words) => {
            return plain::read(
                [SheetCell { text: words.clone(), start: locate(words).range().start }],
                dealt,
            );
        }
        list => list.as_array().into_iter().flatten(),
    };
    for pile in piles {
        let card = match pile.as_array().map(Vec::as_slice) {
            Some([only]) => only,
            Some([top, ..]) => return Err(locate(&word_of(top)).holds(DeckError::Piles)),
            _ => pile,
        };
        let (word, before) = (word_of(card), dealt.len());
        let span = locate(&word);
        match spelling::card(&without(word.trim(), is_invisible)) {
            Some(card) => dealt.add(card, span)?,
            None => {
                let words = SheetCell { text: word.clone(), start: span.range().start };
                let is_pile = plain::read([words], dealt).is_ok() && dealt.len() > before + 1;
                return Err(span.holds(if is_pile {
                    DeckError::Piles
                } else {
                    DeckError::NotACard(Excerpt::new(&word))
                }));
            }
        }
    }
    Ok(())
}

fn parse(text: &str) -> Result<Json, jsonc_parser::errors::ParseError> {
    let parse = |text: &str| jsonc_parser::parse_to_serde_value(text, &Default::default());
    // What holds for every file: curly quotes are quotes, and `#` begins a comment.
    let as_in_any_file = || {
        without(text, is_invisible)
            .replace(is_quote, "\"")
            .replace('#', "//")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    };
    parse(text).or_else(|_| parse(&as_in_any_file()))
}

fn field<'a>(json: &'a Json, name: &str) -> Option<&'a Json> {
    Some(json.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1)
}

/// `"KH"`, or `{"rank": "K", "suit": "Hearts"}`.
fn word_of(card: &Json) -> String {
    let text = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
    let rank = ["rank", "face", "value"].into_iter().find_map(|name| field(card, name));
    match (rank, field(card, "suit")) {
        (Some(rank), Some(suit)) => format!("{} {}", text(rank), text(suit)),
        _ => text(card),
    }
}
