//! Accordion's row: each card over its label, and under that how far it can go.

use super::captioned;
use crate::accordion::{Card, Game, Move};
use crate::picture::caption::Caption;
use crate::picture::{Ink, Look, Picture};

const COLUMNS_PER_CARD: usize = 5;
const ROWS_PER_CARD: usize = 3;

pub(in crate::picture) fn table(game: &Game, caption: &Caption, look: Look) -> Picture {
    let table = &game.table;
    let per_row = ((look.width + 1) / COLUMNS_PER_CARD).max(1);
    let last_move = game.line.last().copied();
    let mut body = Picture::default();
    for (label, &card) in table.labels().zip(table.tops()) {
        let column = label.index() % per_row * COLUMNS_PER_CARD;
        let row = label.index() / per_row * ROWS_PER_CARD;
        let just_moved = last_move.and_then(Move::target) == Some(label);
        let (left, right) = if just_moved { ('<', '>') } else { ('[', ']') };
        let ink = Ink::Card { is_red: card.suit().is_red(), just_moved };
        body.write(column, row, &format!("{left}{}{right}", face(card, look)), ink);

        let distances: Vec<String> =
            table.moves().filter(|mv| mv.from == label).map(|mv| mv.distance.places().to_string()).collect();
        let label_ink = if distances.is_empty() { Ink::Faint } else { Ink::Strong };
        body.write(column + 1, row + 1, &label.to_string(), label_ink);
        body.write(column + 1, row + 2, &distances.join(","), Ink::Good);
    }
    let before = game.rewound(game.line.len().saturating_sub(1)).table;
    if let Some(mv) = last_move
        && let (Some(card), Some(onto)) = (before.top(mv.from), mv.target().and_then(|onto| before.top(onto)))
    {
        let said = format!("Last move: {mv}, {} onto {}.", face(card, look), face(onto, look));
        body.add_paragraph(&said, Ink::Faint, look);
    } else if let Some(first) = table.moves().next() {
        body.add_paragraph(
            &format!("A number shows how far left a pile can go, as in {first}."),
            Ink::Faint,
            look,
        );
    }
    captioned(&body, caption, look)
}

fn face(card: Card, look: Look) -> String {
    format!("{}{}", look.glyph(card.suit().symbol(), card.suit().letter()), card.rank().letter())
}
