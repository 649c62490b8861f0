//! Accordion's questions.

use fastrand::Rng;
use puz::accordion::{DealSize, Label, Table};
use puz::random::PortableRng;

use crate::mark::questions::answer::after_word;
use crate::mark::questions::question::Question;

/// The sizes at which mistakes show: none or few moves, and labels on either side of `z`.
fn deal(index: usize, random: &mut Rng) -> Table {
    let size = match index % 8 {
        0 | 4 => 52,
        1 => 1 + index / 8 % 4,
        2 => random.index(2..=4),
        3 => random.index(26..=30),
        5 | 6 => random.index(5..=12),
        _ => random.index(13..=51),
    };
    Table::numbered(random.u32(..), DealSize::new(size).unwrap_or(DealSize::FULL))
}

/// A deal in which some moves are wanted, if one is soon found.
fn deal_with(index: usize, random: &mut Rng) -> Table {
    let is_wanted = |table: &Table| {
        let (last, moves) = (table.score() - 1, || table.moves().map(|mv| mv.from.index()));
        match index % 5 {
            0 => moves().any(|from| from == last),
            1 => moves().any(|from| from == 1),
            2 => table.moves().any(|mv| mv.to_string() == "d3"),
            3 => moves().zip(moves().skip(1)).any(|(one, next)| one == next),
            _ => true,
        }
    };
    (0..30).map(|_| deal(index, random)).find(is_wanted).unwrap_or_else(|| deal(index, random))
}

pub(super) fn moves(index: usize, random: &mut Rng) -> Question {
    Question::Moves(deal_with(index, random))
}

/// Each word is chosen for the row as the words before it leave it.
pub(super) fn play(index: usize, random: &mut Rng) -> Question {
    let start = deal_with(index, random);
    let (length, junk_in_ten) = match index % 7 {
        0 => (start.score() + 2, 0),
        1 => (index / 7 % 3, 3),
        _ => (random.index(2..=14), random.u8(2..=6)),
    };
    let (mut table, mut words) = (start, Vec::new());
    for _ in 0..length {
        let moves: Vec<String> = table.moves().map(|mv| mv.to_string()).collect();
        let valid = match random.u8(..4) {
            0 => moves.last(),
            1 => moves.first(),
            _ => random.choose(&moves),
        };
        let word = match valid {
            Some(valid) if random.u8(..10) >= junk_in_ten => valid.clone(),
            _ => junk(&table, valid.map_or("b1", String::as_str), random),
        };
        table = after_word(table, &word);
        words.push(word);
    }
    Question::Play(start, words)
}

/// A word that a careless program would take for a move. `near` is a valid one to spoil.
fn junk(table: &Table, near: &str, random: &mut Rng) -> String {
    let ((pile, distance), cards) = (near.split_at(1), table.tops());
    let label = |index: usize| Label::new(index).map_or("[".to_owned(), |label| label.to_string());
    let (either, shape) = (if random.bool() { 1 } else { 3 }, random.u8(..14));
    // A pile that matches the one this far to its left, which may lie around the end of the row.
    let mut matching_at = |far: usize, froms: std::ops::Range<usize>| {
        let onto = |from: usize| cards[(from + 9 * cards.len() - far) % cards.len()];
        let froms: Vec<usize> =
            froms.filter(|&from| cards.get(from).is_some_and(|card| card.matches(onto(from)))).collect();
        format!("{}{far}", label(random.choose(froms).unwrap_or(0)))
    };
    match shape {
        0 => matching_at(2, 2..52),
        1 => matching_at([0, 4, 5, 9][cards.len() % 4], 4..52),
        2 => matching_at(either, 0..either),
        3 => format!("{}{either}", label(cards.len())),
        4 => format!("{}{either}", label(random.index(cards.len()..=52))),
        5 => (if random.bool() { pile } else { distance }).to_owned(),
        6 => format!("{near}{}", ["1", "3", "x", "0", near][random.index(..5)]),
        7 => format!("{}{near}", ["x", "1", pile][random.index(..3)]),
        8 => format!("{distance}{pile}"),
        9 => format!("{}{either}", ["@", "[", "`", "{", "?", "1"][random.index(..6)]),
        10 => format!("{pile}{}", ["x", "-", "-1", "+1", "01", pile][random.index(..6)]),
        11 => format!("{}{distance}", if pile < "a" { pile.to_lowercase() } else { pile.to_uppercase() }),
        _ => format!("{}{either}", label(random.index(..cards.len()))),
    }
}
