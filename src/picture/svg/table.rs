//! Draws Accordion's cards on green felt, as SVG.

use super::{Theme, document};
use crate::accordion::{Card, Game, Label, Move, Suit, Table};
use crate::picture::caption::Caption;

const FELT_THEME: Theme = Theme { background: "#17593d", foreground: "#f4f1e4" };
const CARDS_PER_ROW: usize = 13;
/// The room that a pile takes, with its label.
const PILE_WIDTH: usize = 68;
const PILE_HEIGHT: usize = 128;
/// The room of a badge that shows how far a pile can go.
const BADGE_SIZE: usize = 20;
const BADGES_PER_ROW: usize = 2;

/// Returns the path data of a suit's symbol, in a box of 100 by 100.
fn suit_path(suit: Suit) -> &'static str {
    match suit {
        Suit::Clubs => {
            "M50 2a23 23 0 0 1 20 35a23 23 0 1 1-15 35q2 18 12 26H33q10-8 12-26a23 23 0 1 1-15-35A23 23 0 0 1 50 2z"
        }
        Suit::Diamonds => "M50 0Q68 28 90 50Q68 72 50 100Q32 72 10 50Q32 28 50 0z",
        Suit::Hearts => "M50 97C36 72 3 54 3 29C3 2 42-3 50 26C58-3 97 2 97 29C97 54 64 72 50 97z",
        Suit::Spades => {
            "M50 0C62 24 95 38 95 61C95 82 66 87 54 70Q56 90 67 98H33Q44 90 46 70C34 87 5 82 5 61C5 38 38 24 50 0z"
        }
    }
}

/// Returns a whole SVG file of a game's piles, followed by its stock if it has one.
pub(in crate::picture) fn table(game: &Game, caption: &Caption) -> String {
    let table = &game.table;
    let moved_pile = game.last_move().and_then(|last| last.pile);

    // Every row of piles is high enough for the pile with the most badges.
    let badge_rows = table.labels().map(|label| moves_of(table, label).count().div_ceil(BADGES_PER_ROW));
    let row_height = PILE_HEIGHT + (badge_rows.fold(1, usize::max) - 1) * BADGE_SIZE;
    let transform = |slot: usize| {
        format!("translate({} {})", slot % CARDS_PER_ROW * PILE_WIDTH, slot / CARDS_PER_ROW * row_height)
    };

    let mut body = String::new();
    for (label, &card) in table.labels().zip(table.tops()) {
        body += &format!("<g transform=\"{}\" text-anchor=\"middle\">", transform(label.index()));
        body += &covered_cards(table, label);
        body += &card_face(card, moved_pile == Some(label));
        body += &label_and_badges(table, label);
        body += "</g>\n";
    }

    let mut slots = table.tops().len();
    if table.stock() > 0 {
        body += &format!(
            r##"<g transform="{}"><rect width="58" height="82" rx="7" fill="#2f5fa8" stroke="#fffdf6" stroke-width="3"/><text x="29" y="48" font-size="20" text-anchor="middle">{}</text></g>"##,
            transform(slots),
            table.stock()
        );
        slots += 1;
    }

    let width = slots.clamp(1, CARDS_PER_ROW) * PILE_WIDTH - 10;
    let height = slots.max(1).div_ceil(CARDS_PER_ROW) * row_height - 14;
    document(caption, &FELT_THEME, (width, height), &body)
}

fn moves_of(table: &Table, label: Label) -> impl Iterator<Item = Move> {
    table.moves().filter(move |mv| mv.from == label)
}

/// Draws the edges of up to two cards that lie under a pile's top card.
fn covered_cards(table: &Table, label: Label) -> String {
    let mut svg = String::new();
    for depth in (1..table.pile(label).count().min(3)).rev() {
        let offset = 3 * depth;
        svg += &format!(
            r##"<rect x="{offset}" y="{offset}" width="58" height="82" rx="7" fill="#ddd9c8" stroke="#0e3a27"/>"##
        );
    }
    svg
}

/// Draws a pile's label, and beside it a badge with the distance of each of the pile's moves.
fn label_and_badges(table: &Table, label: Label) -> String {
    let left = 29 - BADGE_SIZE / 2 * moves_of(table, label).count().min(BADGES_PER_ROW);
    let mut svg = format!(r#"<text x="{left}" y="109" font-size="16">{label}</text>"#);
    for (index, mv) in moves_of(table, label).enumerate() {
        let x = left + 19 + index % BADGES_PER_ROW * BADGE_SIZE;
        let y = 104 + index / BADGES_PER_ROW * BADGE_SIZE;
        let (sign, colour, size) = if mv.goes_right() { ("+", "#9fe0ff", 10) } else { ("", "#ffd95e", 12) };
        svg += &format!(
            r##"<circle cx="{x}" cy="{y}" r="9" fill="{colour}"/><text x="{x}" y="{}" font-size="{size}" font-weight="bold" fill="#0e3a27">{sign}{}</text>"##,
            y + 4,
            mv.distance()
        );
    }
    svg
}

/// Draws a card's face, 58 by 82, at the origin. A card that has just moved gets a yellow edge.
pub(crate) fn card_face(card: Card, just_moved: bool) -> String {
    let colour = if card.suit().is_red() { "#c4262e" } else { "#1c1c24" };
    let (edge, edge_width) = if just_moved { ("#ffd95e", 4) } else { ("#0e3a27", 1) };
    let rank = card.rank().face_text();
    format!(
        r##"<title>{card}</title><rect width="58" height="82" rx="7" fill="#fffdf6" stroke="{edge}" stroke-width="{edge_width}"/><g fill="{colour}"><text x="7" y="24" font-size="20" font-weight="bold" text-anchor="start">{rank}</text><path transform="translate(14 36) scale(.36)" d="{}"/></g>"##,
        suit_path(card.suit())
    )
}
