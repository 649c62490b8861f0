//! Reads decks and lists of deals: cards as people write them, in a table, or as JSON.
//!
//! This module decides which form a file has. `json` reads JSON, and `plain` reads the words of lines or of a
//! table's cells. Both use `spelling` to recognise a card, and add it to a [`DealBuilder`].

mod deal_builder;
mod json;
mod plain;
mod spelling;

use deal_builder::DealBuilder;

use super::error_at;
use super::sheet::{Headings, Sheet, SheetCell, SheetError};
use crate::accordion::{Card, DealError, ParseCardError, Table};
use crate::lang::{Code, Diagnostic, Excerpt, Origin, Span, Spanned};
use crate::text::{SourceLine, lines};

/// The reason that a file is not a deck or a list of deals.
#[derive(Debug, thiserror::Error)]
enum DeckError {
    #[error("`{0}` is not a card")]
    NotACard(Excerpt),
    #[error("`{0}` is not a card, as it has only one of a rank and a suit")]
    HalfACard(Excerpt),
    #[error("{0} is dealt twice")]
    Duplicate(Card),
    #[error("{0} is dealt twice: the file seems to hold several deals")]
    DuplicateInSeveralDeals(Card),
    #[error("the file seems to hold several deals, one in each row")]
    SeveralDeals,
    #[error("this seems to hold piles of several cards, and a deal has one card in each pile")]
    Piles,
    #[error("{0}")]
    Deal(DealError),
    #[error("{0}")]
    Sheet(SheetError),
    #[error("the JSON is damaged: {0}")]
    Json(jsonc_parser::errors::ParseError),
    #[error("this JSON is far larger than any deck")]
    JsonTooLarge,
    #[error("this JSON has no list of cards under \"accordion\", \"cards\" or \"deal\"")]
    NoCardsInJson,
}

/// A [`DeckError`] with its place in the file.
type SpannedDeckError = Spanned<DeckError>;

impl SpannedDeckError {
    fn from_sheet(error: Spanned<SheetError>) -> SpannedDeckError {
        error.span.wrap(DeckError::Sheet(error.value))
    }

    /// Converts the error to a diagnostic, with its error code and any advice.
    fn into_diagnostic(self, origin: &Origin, text: &str) -> Box<Diagnostic> {
        let several_deals_help =
            "`deal from` takes one; `puz survey --deals FILE` takes one a line".to_owned();
        let (code, help) = match self.value {
            DeckError::Duplicate(_) => (Code::DuplicateCard, None),
            DeckError::DuplicateInSeveralDeals(_) => (Code::DuplicateCard, Some(several_deals_help)),
            DeckError::SeveralDeals => (Code::File, Some(several_deals_help)),
            DeckError::NotACard(_) | DeckError::HalfACard(_) => {
                (Code::File, Some(ParseCardError.to_string()))
            }
            DeckError::Piles => {
                (Code::File, Some("if they are single cards, separate them all in one way".to_owned()))
            }
            _ => (Code::File, None),
        };
        error_at(origin, text, self.span, code, self.value, help)
    }
}

/// Returns the columns that hold a deck's cards: one of ranks and one of suits, or else one of whole cards.
fn card_columns(headings: &Headings) -> Option<Vec<usize>> {
    let ranks = [
        "rank",
        "face",
        "value",
        "number",
        "cardrank",
        "cardface",
        "cardvalue",
        "cardnumber",
        "card",
        "name",
        "cardname",
    ];
    match (headings.column(&ranks), headings.column(&["suit", "suite", "cardsuit"])) {
        (Some(rank), Some(suit)) => Some(vec![rank, suit]),
        _ => Some(vec![headings.column(&["card", "code", "cardcode", "deck", "cardname", "name"])?]),
    }
}

/// Adds the cards of a table's rows to `deal`. A table of several columns must have one card in each row, or
/// all its cards in one row; otherwise it is taken for a list of deals.
fn read_rows(sheet: &Sheet<'_>, deal: &mut DealBuilder<'_>) -> Result<(), SpannedDeckError> {
    let mut max_cards_in_row = 0;
    for row in sheet.rows() {
        let row = row.map_err(SpannedDeckError::from_sheet)?;
        let len_before = deal.len();

        // The suit's column is not needed if the first column already holds a whole card.
        let is_whole_card = |cell: &SheetCell| spelling::card(&cell.text).is_some();
        let columns = if row.wanted[0].first().is_some_and(is_whole_card) { 1 } else { row.wanted.len() };
        plain::read(row.wanted.into_iter().take(columns).flatten(), deal)?;

        let cards_in_row = deal.len() - len_before;
        max_cards_in_row = max_cards_in_row.max(cards_in_row);
        if sheet.width() > 1 && max_cards_in_row > 1 && len_before > 0 && cards_in_row > 0 {
            return Err(row.span.wrap(DeckError::SeveralDeals));
        }
    }
    Ok(())
}

/// Reads a whole text as one deal, in whichever form it has.
fn read_deck(text: &str) -> Result<Table, SpannedDeckError> {
    let whole = Span::new(0..text.len());
    DealBuilder::build(text, whole, |deal| {
        if json::is_json(text) {
            json::read(text, whole, deal)
        } else if let Some(sheet) = Sheet::find(text, card_columns, plain::mentions_card) {
            read_rows(&sheet, deal)
        } else {
            plain::read(lines(text).map(SheetCell::from_line), deal)
        }
    })
}

/// Reads a deal from each row of a table, or else from each line, and pairs it with its line number.
fn read_deals(text: &str) -> Result<Vec<(u32, Table)>, SpannedDeckError> {
    let columns =
        |headings: &Headings| Some(vec![headings.column(&["card", "deck", "deal", "table", "layout"])?]);
    if let Some(sheet) = Sheet::find(text, columns, plain::mentions_card) {
        let deals = sheet.rows().map(|row| {
            let row = row.map_err(SpannedDeckError::from_sheet)?;
            let cells = row.wanted.into_iter().flatten();
            Ok((row.line, DealBuilder::build(text, row.span, |deal| plain::read(cells, deal))?))
        });
        return deals.collect();
    }

    lines(text)
        .filter(|&line| plain::has_words(&SheetCell::from_line(line)))
        .map(|line| Ok((line.number, read_deal_on_line(text, line)?)))
        .collect()
}

fn read_deal_on_line(text: &str, line: SourceLine<'_>) -> Result<Table, SpannedDeckError> {
    DealBuilder::build(text, line.span(), |deal| {
        if json::is_json(line.text) {
            json::read(text, line.span(), deal)
        } else {
            plain::read([SheetCell::from_line(line)], deal)
        }
    })
}

/// Returns whether a text that does not parse as a script seems to be meant as a deck, even a faulty one.
pub(crate) fn is_deck(text: &str) -> bool {
    match read_deck(text).map_err(|error| error.value) {
        Ok(table) => table.score() > 2 || json::is_json(text),
        Err(
            DeckError::NotACard(_)
            | DeckError::HalfACard(_)
            | DeckError::Deal(_)
            | DeckError::Sheet(_)
            | DeckError::Json(_),
        ) => false,
        Err(_) => true,
    }
}

/// Parses a file that holds one deal, as `deal from` does. The cards may be plain words, a table or JSON.
pub(crate) fn parse_deck(origin: &Origin, text: &str) -> Result<Table, Box<Diagnostic>> {
    read_deck(text).map_err(|error| error.into_diagnostic(origin, text))
}

/// Parses a file with a deal on each line, or in each row's `cards` column. Returns each deal with the number
/// of its line.
pub fn parse_deals(origin: &Origin, text: &str) -> Result<Vec<(u32, Table)>, Box<Diagnostic>> {
    read_deals(text).map_err(|error| error.into_diagnostic(origin, text))
}
