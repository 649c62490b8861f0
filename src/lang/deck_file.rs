//! Reads the file of `deal from`: cards as text, or Solvitaire's JSON.

use serde_json::Value as Json;

use super::Excerpt;
use super::lexer::{is_invisible, is_quote, without};
use super::{Code, Diagnostic, Location, Origin, Span, is_separator};
use crate::accordion::{Card, DealError, ParseCardError, Table};
use crate::text::lines;

/// A deck as JSON is under 2 KiB, and a tree of JSON takes many times its text's memory.
const MAX_JSON_BYTES: usize = 1 << 20;

#[derive(Debug, thiserror::Error)]
enum DeckError {
    #[error("`{0}` is not a card")]
    NotACard(Excerpt),
    #[error("{0}")]
    Deal(DealError),
    #[error("the JSON is damaged: {0}")]
    Json(serde_json::Error),
    #[error("this JSON is far larger than any deck")]
    HugeJson,
    #[error("this JSON has no list of cards under \"accordion\"")]
    NotAccordion,
    #[error("`{0}` is not a card or a pile of one card")]
    NotAPile(Excerpt),
}

/// A mistake, and where it is if it has a place.
type Placed = (DeckError, Option<Span>);

pub(crate) fn parse_deck(origin: &Origin, text: &str) -> Result<Table, Box<Diagnostic>> {
    let mut visible =
        uncommented(text).flat_map(str::chars).filter(|&c| !is_separator(c) && !is_invisible(c));
    let is_json = visible.next() == Some('{') && visible.any(|c| c == ':');
    let table = if is_json { json_deck(text) } else { deal(plain_words(text)) };
    table.map_err(|(error, span)| {
        let code = match error {
            DeckError::Deal(DealError::DuplicateCard { .. }) => Code::DuplicateCard,
            _ => Code::File,
        };
        let help = matches!(error, DeckError::NotACard(_)).then(|| ParseCardError.to_string());
        let line_of = |span: Span| lines(text).take_while(|line| line.offset <= span.range().start).last();
        let diagnostic = match span.and_then(|span| Some((span, line_of(span)?.number))) {
            Some((span, line)) => {
                Diagnostic::new(code, format_args!("line {line} of {}: {error}", origin.name))
                    .at(Location::new(origin, text, line, span))
            }
            None => Diagnostic::new(code, format_args!("{}: {error}", origin.name)),
        };
        Box::new(diagnostic.with_help(help))
    })
}

fn deal<'a>(words: impl Iterator<Item = (&'a str, Option<Span>)>) -> Result<Table, Placed> {
    let mut cards: Vec<Card> = Vec::new();
    for (word, span) in words {
        let card = without(word, is_invisible).parse();
        let card = card.map_err(|_| (DeckError::NotACard(Excerpt::new(word)), span))?;
        cards.push(card);
        Table::new(&cards).map_err(|error| (DeckError::Deal(error), span))?;
    }
    Table::new(&cards).map_err(|error| (DeckError::Deal(error), None))
}

/// Each line without its comment.
fn uncommented(text: &str) -> impl Iterator<Item = &str> {
    lines(text).filter_map(|line| line.text.split('#').next())
}

fn plain_words(text: &str) -> impl Iterator<Item = (&str, Option<Span>)> {
    let separates = |c| is_separator(c) || is_quote(c) || ";'‘’()[]{}".contains(c);
    let words = uncommented(text).flat_map(move |line| line.split(separates));
    words.filter(|word| !word.chars().all(is_invisible)).map(move |word| {
        let start = nom::Offset::offset(text, word);
        (word, Some(Span::new(start..start + word.len())))
    })
}

fn json_deck(text: &str) -> Result<Table, Placed> {
    if text.len() > MAX_JSON_BYTES {
        return Err((DeckError::HugeJson, None));
    }
    // People add comments to JSON, and web pages and word processors their spaces and quotes.
    let plain = |c: char| match c {
        _ if is_invisible(c) => None,
        _ if is_quote(c) => Some('"'),
        _ if c != ',' && is_separator(c) => Some(' '),
        _ => Some(c),
    };
    let mended = || {
        serde_json::from_str(
            &uncommented(text)
                .flat_map(|line| line.chars().filter_map(plain).chain(['\n']))
                .collect::<String>(),
        )
    };
    let json: Json =
        serde_json::from_str(text).or_else(|_| mended()).map_err(|error| (DeckError::Json(error), None))?;
    let is_ours = |(key, _): &(&String, &Json)| key.eq_ignore_ascii_case("accordion");
    let piles = json.as_object().and_then(|object| object.iter().find(is_ours)?.1.as_array());

    let mut words = Vec::new();
    let mut searched = 0;
    for pile in piles.ok_or((DeckError::NotAccordion, None))? {
        let card = match pile.as_array().map(Vec::as_slice) {
            Some([only]) => only.as_str(),
            _ => pile.as_str(),
        };
        let card = card.ok_or_else(|| (DeckError::NotAPile(Excerpt::new(&pile.to_string())), None))?;
        // The JSON parser keeps no positions, so the card is looked for after the one before it.
        let found = text[searched..].find(&format!("\"{card}\"")).map(|start| searched + start + 1);
        searched = found.map_or(searched, |start| start + card.len());
        words.push((card.trim(), found.map(|start| Span::new(start..searched))));
        if words.len() > 52 {
            break;
        }
    }
    deal(words.into_iter())
}
