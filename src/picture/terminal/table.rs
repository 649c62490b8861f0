//! Accordion's row: each card over its label, and under that how far it can go.

use super::captioned;
use crate::accordion::{Card, Game, Label, Table};
use crate::picture::caption::Caption;
use crate::picture::{DrawOptions, Ink, Picture};

pub(in crate::picture) fn table(game: &Game, title: &str, marked: &[Card], look: DrawOptions) -> Picture {
    let table = &game.table;
    let directions: Vec<bool> = [(false, table.rules().left), (true, table.rules().right)]
        .into_iter()
        .filter_map(|(goes_right, distances)| (!distances.is_empty()).then_some(goes_right))
        .collect();
    let marks = |label| directions.iter().map(move |&goes_right| distances(table, label, goes_right));
    let columns = table
        .labels()
        .flat_map(marks)
        .map(|mark| mark.len() + 1)
        .fold(5 + usize::from(look.shows_faces), usize::max);
    let per_row = ((look.width + 1) / columns).max(1);
    let last = game.last_move();
    let mut body = Picture::default();
    for (label, &card) in table.labels().zip(table.tops()) {
        let (column, row) =
            (label.index() % per_row * columns, label.index() / per_row * (2 + directions.len()));
        let just_moved = last.as_ref().is_some_and(|last| last.pile == Some(label));
        let is_marked = marked.contains(&card);
        let (left, right) = if is_marked {
            ('*', '*')
        } else if just_moved {
            ('<', '>')
        } else {
            ('[', ']')
        };
        let ink = if is_marked { Ink::Alarm } else { Ink::Card { is_red: card.suit().is_red(), just_moved } };
        body.write(column, row, &format!("{left}{}{right}", face(card, look)), ink);
        let label_ink = if marks(label).all(|mark| mark.is_empty()) { Ink::Faint } else { Ink::Strong };
        body.write(column + 1, row + 1, &label.to_string(), label_ink);
        for (row, mark) in (row + 2..).zip(marks(label)) {
            body.write(column + usize::from(mark.len() < columns - 1), row, &mark, Ink::Good);
        }
    }
    let legend = match (last, table.moves().next()) {
        _ if !marked.is_empty() => String::new(),
        (Some(last), _) => {
            format!("Last move: {}, {} onto {}.", last.mv, face(last.card, look), face(last.onto, look))
        }
        (None, Some(first)) if directions == [false] => {
            format!("A number shows how far left a pile can go, as in {first}.")
        }
        (None, Some(first)) => {
            format!("A number shows how far a pile can go, with + to the right, as in {first}.")
        }
        (None, None) => String::new(),
    };
    body.add_paragraph(&legend, Ink::Faint, look);
    captioned(&body, &Caption::of_table(title, table, |card| face(card, look)), look)
}

/// Such as `1,3` or `+1`.
fn distances(table: &Table, label: Label, goes_right: bool) -> String {
    let moves = table.moves().filter(|mv| mv.from == label && mv.goes_right() == goes_right);
    let distances: Vec<String> = moves.map(|mv| mv.distance().to_string()).collect();
    format!("{}{}", if goes_right && !distances.is_empty() { "+" } else { "" }, distances.join(","))
}

fn face(card: Card, look: DrawOptions) -> String {
    if look.shows_faces {
        return look.card(card);
    }
    format!("{}{}", look.glyph(card.suit().symbol(), card.suit().letter()), card.rank().letter())
}
