//! Reads a deck that is written as JSON: a list or a string of cards, alone or under a name, as in
//! Solvitaire's `{"accordion": ["KH", ["7H"]]}`.

use serde_json::Value as Json;

use super::{DealBuilder, DeckError, SpannedDeckError, plain, spelling};
use crate::formats::sheet::SheetCell;
use crate::lang::lexer::{is_invisible, is_quote, strip_chars};
use crate::lang::{Excerpt, Span, is_separator};
use crate::text::lines;

/// The size of the largest JSON that is parsed. A deck as JSON is under 2 KiB, and a tree of JSON takes many
/// times its text's memory.
const MAX_JSON_BYTES: usize = 1 << 20;

/// The paths of keys under which the cards are looked for, in order. The empty path is the whole value.
const CARD_PATHS: [&[&str]; 6] = [&[], &["accordion"], &["cards"], &["deck"], &["deal", "cards"], &["deal"]];

/// Returns whether a text needs the JSON parser: it has an object, or strings with escapes or comments.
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

/// Adds the cards of the JSON in `part` of the file to `deal`.
pub(super) fn read(file: &str, part: Span, deal: &mut DealBuilder<'_>) -> Result<(), SpannedDeckError> {
    let text = part.slice(file);
    if text.len() > MAX_JSON_BYTES {
        return Err(part.wrap(DeckError::JsonTooLarge));
    }
    let json = parse(text).map_err(|error| part.wrap(DeckError::Json(error)))?;
    let cards = find_cards(&json).ok_or(part.wrap(DeckError::NoCardsInJson))?;

    // The JSON parser keeps no positions, so each card is looked for after the one before it.
    let mut searched = part.range().start;
    let mut locate = |word: &str| {
        let start = file[searched..part.range().end].find(&format!("\"{word}\"")).map(|at| searched + at + 1);
        searched = start.map_or(searched, |start| start + word.len());
        Span::new(start.unwrap_or(searched)..searched)
    };

    if let Json::String(words) = cards {
        let cell = SheetCell { text: words.clone(), start: locate(words).range().start };
        return plain::read([cell], deal);
    }
    for pile in cards.as_array().into_iter().flatten() {
        let card = match pile.as_array().map(Vec::as_slice) {
            Some([only]) => only,
            Some([top, ..]) => return Err(locate(&card_text(top)).wrap(DeckError::Piles)),
            _ => pile,
        };
        let word = card_text(card);
        add_card(&word, locate(&word), deal)?;
    }
    Ok(())
}

/// Returns the first list or string that is at one of the [`CARD_PATHS`].
fn find_cards(json: &Json) -> Option<&Json> {
    let follow = |path: &[&str]| path.iter().copied().try_fold(json, field);
    CARD_PATHS.into_iter().filter_map(follow).find(|json| json.is_array() || json.is_string())
}

/// Adds the card that one item of the list names. An item that names several cards is reported as a pile.
fn add_card(word: &str, span: Span, deal: &mut DealBuilder<'_>) -> Result<(), SpannedDeckError> {
    if let Some(card) = spelling::card(&strip_chars(word.trim(), is_invisible)) {
        return deal.add(card, span);
    }

    let len_before = deal.len();
    let cell = SheetCell { text: word.to_owned(), start: span.range().start };
    let is_pile = plain::read([cell], deal).is_ok() && deal.len() > len_before + 1;
    let error = if is_pile { DeckError::Piles } else { DeckError::NotACard(Excerpt::new(word)) };
    Err(span.wrap(error))
}

/// Parses JSON that may have comments. If that fails, tries again with the conventions of every other file:
/// curly quotes are quotes, `#` begins a comment, and invisible characters are ignored.
fn parse(text: &str) -> Result<Json, jsonc_parser::errors::ParseError> {
    let parse = |text: &str| jsonc_parser::parse_to_serde_value(text, &Default::default());
    let normalised = || {
        strip_chars(text, is_invisible)
            .replace(is_quote, "\"")
            .replace('#', "//")
            .replace("\r\n", "\n")
            .replace('\r', "\n")
    };
    parse(text).or_else(|_| parse(&normalised()))
}

/// Returns the value of an object's key, in any letter case.
fn field<'a>(json: &'a Json, name: &str) -> Option<&'a Json> {
    Some(json.as_object()?.iter().find(|(key, _)| key.eq_ignore_ascii_case(name))?.1)
}

/// Returns a card's text: `KH` for `"KH"`, and `K Hearts` for `{"rank": "K", "suit": "Hearts"}`.
fn card_text(card: &Json) -> String {
    let text = |json: &Json| json.as_str().map_or_else(|| json.to_string(), str::to_owned);
    let rank = ["rank", "face", "value"].into_iter().find_map(|name| field(card, name));
    match (rank, field(card, "suit")) {
        (Some(rank), Some(suit)) => format!("{} {}", text(rank), text(suit)),
        _ => text(card),
    }
}
