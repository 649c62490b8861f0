//! Reads decks and lists of deals: cards as people write them, in a table, or as JSON.

mod deal_builder;
mod json;
mod plain;
mod spelling;

use deal_builder::Dealt;

use super::error_at;
use super::sheet::{Headings, Sheet, SheetCell, SheetError};
use crate::accordion::{Card, DealError, ParseCardError, Table};
use crate::lang::{Code, Diagnostic, Excerpt, Origin, Span, Spanned};
use crate::text::lines;

#[derive(Debug, thiserror::Error)]
enum DeckError {
    #[error("`{0}` is not a card")]
    NotACard(Excerpt),
    #[error("`{0}` is not a card, as it has only one of a rank and a suit")]
    HalfACard(Excerpt),
    #[error("{0} is dealt twice")]
    Twice(Card),
    #[error("{0} is dealt twice: the file seems to hold several deals")]
    TwiceInSeveralDeals(Card),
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
    HugeJson,
    #[error("this JSON has no list of cards under \"accordion\", \"cards\" or \"deal\"")]
    NoCardsInJson,
}

/// A mistake, and where it is.
type Placed = Spanned<DeckError>;

impl Placed {
    fn of_sheet(error: Spanned<SheetError>) -> Placed {
        error.span.holds(DeckError::Sheet(error.value))
    }

    fn explain(self, origin: &Origin, text: &str) -> Box<Diagnostic> {
        let for_several = "`deal from` takes one; `puz survey --deals FILE` takes one a line".to_owned();
        let (code, help) = match self.value {
            DeckError::Twice(_) => (Code::DuplicateCard, None),
            DeckError::TwiceInSeveralDeals(_) => (Code::DuplicateCard, Some(for_several)),
            DeckError::SeveralDeals => (Code::File, Some(for_several)),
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

/// A rank's column and a suit's, or else one of whole cards.
fn columns_of_card(headings: &Headings) -> Option<Vec<usize>> {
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

fn read_rows(sheet: &Sheet<'_>, dealt: &mut Dealt<'_>) -> Result<(), Placed> {
    let mut most_in_a_row = 0;
    for row in sheet.rows() {
        let (row, before) = (row.map_err(Placed::of_sheet)?, dealt.len());
        let is_whole_card = |cell: &SheetCell| spelling::card(&cell.text).is_some();
        let columns = if row.used[0].first().is_some_and(is_whole_card) { 1 } else { row.used.len() };
        plain::read(row.used.into_iter().take(columns).flatten(), dealt)?;
        most_in_a_row = most_in_a_row.max(dealt.len() - before);
        if sheet.width() > 1 && most_in_a_row > 1 && before > 0 && dealt.len() > before {
            return Err(row.span.holds(DeckError::SeveralDeals));
        }
    }
    Ok(())
}

fn read_deck(text: &str) -> Result<Table, Placed> {
    let whole = Span::new(0..text.len());
    Dealt::read(text, whole, |dealt| {
        if json::is_json(text) {
            json::read(text, whole, dealt)
        } else if let Some(sheet) = Sheet::find(text, columns_of_card, plain::names_a_card) {
            read_rows(&sheet, dealt)
        } else {
            plain::read(lines(text).map(SheetCell::of_line), dealt)
        }
    })
}

fn read_deals(text: &str) -> Result<Vec<(u32, Table)>, Placed> {
    let columns =
        |headings: &Headings| Some(vec![headings.column(&["card", "deck", "deal", "table", "layout"])?]);
    if let Some(sheet) = Sheet::find(text, columns, plain::names_a_card) {
        let deals = sheet.rows().map(|row| {
            let row = row.map_err(Placed::of_sheet)?;
            let cells = row.used.into_iter().flatten();
            Ok((row.line, Dealt::read(text, row.span, |dealt| plain::read(cells, dealt))?))
        });
        return deals.collect();
    }
    let deals = lines(text).filter(|&line| plain::has_words(&SheetCell::of_line(line))).map(|line| {
        let table = Dealt::read(text, line.span(), |dealt| match json::is_json(line.text) {
            true => json::read(text, line.span(), dealt),
            false => plain::read([SheetCell::of_line(line)], dealt),
        });
        Ok((line.number, table?))
    });
    deals.collect()
}

/// Whether a text that is no script is meant as a deck.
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

/// The file of `deal from`.
pub fn parse_deck(origin: &Origin, text: &str) -> Result<Table, Box<Diagnostic>> {
    read_deck(text).map_err(|error| error.explain(origin, text))
}

/// A deal on each line, or in each row's `cards` column. With each comes the number of its line.
pub fn parse_deals(origin: &Origin, text: &str) -> Result<Vec<(u32, Table)>, Box<Diagnostic>> {
    read_deals(text).map_err(|error| error.explain(origin, text))
}
