//! Accordion's cards on green felt.

use super::{Theme, document};
use crate::accordion::{Card, Game, Move, Suit};
use crate::picture::caption::Caption;

const FELT: Theme = Theme { ground: "#17593d", ink: "#f4f1e4" };
const CARDS_PER_ROW: usize = 13;
/// The room that a pile takes, with its label.
const WIDTH: usize = 68;
const HEIGHT: usize = 128;

/// Each suit in a box of 100 by 100.
fn pip(suit: Suit) -> &'static str {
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

pub(in crate::picture) fn table(game: &Game, caption: &Caption) -> String {
    let table = &game.table;
    let mut body = String::new();
    for (label, &card) in table.labels().zip(table.tops()) {
        let (x, y) = (label.index() % CARDS_PER_ROW * WIDTH, label.index() / CARDS_PER_ROW * HEIGHT);
        body += &format!("<g transform=\"translate({x} {y})\" text-anchor=\"middle\">");
        for depth in (1..table.pile(label).count().min(3)).rev() {
            let offset = 3 * depth;
            body += &format!(
                r##"<rect x="{offset}" y="{offset}" width="58" height="82" rx="7" fill="#ddd9c8" stroke="#0e3a27"/>"##
            );
        }
        body += &face(card, game.line.last().copied().and_then(Move::target) == Some(label));
        let distances: Vec<usize> =
            table.moves().filter(|mv| mv.from == label).map(|mv| mv.distance.places()).collect();
        let left = 29 - 10 * distances.len();
        body += &format!(r#"<text x="{left}" y="109" font-size="16">{label}</text>"#);
        for (x, distance) in (left + 19..).step_by(20).zip(distances) {
            body += &format!(
                r##"<circle cx="{x}" cy="104" r="9" fill="#ffd95e"/><text x="{x}" y="108.5" font-size="12" font-weight="bold" fill="#0e3a27">{distance}</text>"##
            );
        }
        body += "</g>\n";
    }
    let size =
        (table.score().min(CARDS_PER_ROW) * WIDTH - 10, table.score().div_ceil(CARDS_PER_ROW) * HEIGHT - 14);
    document(caption, &FELT, size, &body)
}

fn face(card: Card, just_moved: bool) -> String {
    let colour = if card.suit().is_red() { "#c4262e" } else { "#1c1c24" };
    let (edge, edge_width) = if just_moved { ("#ffd95e", 4) } else { ("#0e3a27", 1) };
    let rank = match card.rank().letter() {
        '1' => "A".to_owned(),
        'T' => "10".to_owned(),
        letter => letter.to_string(),
    };
    format!(
        r##"<title>{card}</title><rect width="58" height="82" rx="7" fill="#fffdf6" stroke="{edge}" stroke-width="{edge_width}"/><g fill="{colour}"><text x="7" y="24" font-size="20" font-weight="bold" text-anchor="start">{rank}</text><path transform="translate(14 36) scale(.36)" d="{}"/></g>"##,
        pip(card.suit())
    )
}
