//! Draws Accordion's row as text: each card over its label, and under that how far it can go.
//!
//! ```text
//! [♥K] [♥7] [♠Q] [♠K]
//!  a    b    c    d
//!       1         1,3
//! ```

use super::with_caption;
use crate::accordion::{Card, Game, Label, LastMove, Table};
use crate::picture::{Caption, DrawOptions, Ink, Picture};

/// The way that a pile moves along the row.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Direction {
    Left,
    Right,
}

/// Draws a game with its caption. The `marked` cards stand between stars, and the card that has just moved
/// between angle brackets.
pub(in crate::picture) fn table(game: &Game, title: &str, marked: &[Card], options: DrawOptions) -> Picture {
    let table = &game.table;
    let last_move = game.last_move();
    let moved_pile = last_move.as_ref().and_then(|last| last.pile);

    // Under each label is a line of distances for each direction that the rules allow.
    let directions = allowed_directions(table);
    let distance_lines = |label| directions.iter().map(move |&direction| distances(table, label, direction));
    let min_pile_width = 5 + usize::from(options.shows_faces);
    let pile_width =
        table.labels().flat_map(distance_lines).map(|line| line.len() + 1).fold(min_pile_width, usize::max);
    let pile_height = 2 + directions.len();
    let piles_per_row = ((options.width + 1) / pile_width).max(1);

    let mut body = Picture::default();
    for (label, &card) in table.labels().zip(table.tops()) {
        let column = label.index() % piles_per_row * pile_width;
        let row = label.index() / piles_per_row * pile_height;

        let just_moved = moved_pile == Some(label);
        let card_ink = Ink::Card { is_red: card.suit().is_red(), just_moved };
        let (open, close, ink) = if marked.contains(&card) {
            ('*', '*', Ink::Alarm)
        } else if just_moved {
            ('<', '>', card_ink)
        } else {
            ('[', ']', card_ink)
        };
        body.write(column, row, &format!("{open}{}{close}", card_text(card, options)), ink);

        let can_move = distance_lines(label).any(|line| !line.is_empty());
        body.write(column + 1, row + 1, &label.to_string(), if can_move { Ink::Strong } else { Ink::Faint });
        for (row, line) in (row + 2..).zip(distance_lines(label)) {
            let indent = usize::from(line.len() < pile_width - 1);
            body.write(column + indent, row, &line, Ink::Good);
        }
    }

    if marked.is_empty() {
        body.add_paragraph(&legend(table, last_move, &directions, options), Ink::Faint, options);
    }
    with_caption(&body, &Caption::for_table(title, table, |card| card_text(card, options)), options)
}

fn allowed_directions(table: &Table) -> Vec<Direction> {
    [(Direction::Left, table.rules().left), (Direction::Right, table.rules().right)]
        .into_iter()
        .filter(|(_, distances)| !distances.is_empty())
        .map(|(direction, _)| direction)
        .collect()
}

/// Returns the line under the cards, which tells the last move or else explains the distances.
fn legend(
    table: &Table,
    last_move: Option<LastMove>,
    directions: &[Direction],
    options: DrawOptions,
) -> String {
    if let Some(LastMove { mv, card, onto, .. }) = last_move {
        return format!("Last move: {mv}, {} onto {}.", card_text(card, options), card_text(onto, options));
    }
    match table.moves().next() {
        Some(first) if directions == [Direction::Left] => {
            format!("A number shows how far left a pile can go, as in {first}.")
        }
        Some(first) => format!("A number shows how far a pile can go, with + to the right, as in {first}."),
        None => String::new(),
    }
}

/// Returns how far a pile can go in one direction, such as `1,3` to the left or `+1` to the right.
fn distances(table: &Table, label: Label, direction: Direction) -> String {
    let goes_right = direction == Direction::Right;
    let moves = table.moves().filter(|mv| mv.from == label && mv.goes_right() == goes_right);
    let distances: Vec<String> = moves.map(|mv| mv.distance().to_string()).collect();
    let sign = if goes_right && !distances.is_empty() { "+" } else { "" };
    format!("{sign}{}", distances.join(","))
}

/// Returns a card as the row shows it: `♥T`, or `10♥` if the options ask for faces.
fn card_text(card: Card, options: DrawOptions) -> String {
    if options.shows_faces {
        return options.card_name(card);
    }
    format!("{}{}", options.glyph(card.suit().symbol(), card.suit().letter()), card.rank().letter())
}
