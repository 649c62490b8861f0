//! Generates Accordion's questions.
//!
//! A question's `index` picks its kind by several short cycles, whose lengths share no factor. So even
//! a small set has every size of row together with every kind of edge case.

use std::ops::Range;

use fastrand::Rng;
use puz::accordion::{DealSize, Label, Table};
use puz::random::PortableRng;

use super::answer::play_word;
use super::question::Question;

/// How many deals are tried in search of one that has a wanted move.
const MAX_ATTEMPTS: usize = 30;

/// Generates a question for `findValidMoves`.
pub(super) fn moves_question(index: usize, random: &mut Rng) -> Question {
    Question::Moves(deal_with_edge_case(index, random))
}

/// Generates a question for `play`. Each word is chosen for the row that the words before it leave.
pub(super) fn play_question(index: usize, random: &mut Rng) -> Question {
    let start = deal_with_edge_case(index, random);
    let (word_count, invalid_in_ten) = match index % 7 {
        // A game that is played to its end, and a little beyond.
        0 => (start.score() + 2, 0),
        // No word, one or two.
        1 => (index / 7 % 3, 3),
        _ => (random.index(2..=14), random.u8(2..=6)),
    };

    let mut table = start;
    let mut words = Vec::new();
    for _ in 0..word_count {
        let moves: Vec<String> = table.moves().map(|mv| mv.to_string()).collect();
        let valid = match random.u8(..4) {
            0 => moves.last(),
            1 => moves.first(),
            _ => random.choose(&moves),
        };
        let word = match valid {
            Some(valid) if random.u8(..10) >= invalid_in_ten => valid.clone(),
            _ => near_miss(&table, valid.map_or("b1", String::as_str), random),
        };
        table = play_word(table, &word);
        words.push(word);
    }
    Question::Play(start, words)
}

/// Deals a row of a size at which mistakes show: very short, full, or with labels on both sides of `z`.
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

/// Deals a row with a move that an off-by-one error would miss, if one is soon found.
fn deal_with_edge_case(index: usize, random: &mut Rng) -> Table {
    let has_edge_case = |table: &Table| {
        let sources: Vec<usize> = table.moves().map(|mv| mv.from.index()).collect();
        match index % 5 {
            0 => sources.contains(&(table.score() - 1)),
            1 => sources.contains(&1),
            2 => table.moves().any(|mv| mv.to_string() == "d3"),
            // One pile has both of its moves.
            3 => sources.windows(2).any(|pair| pair[0] == pair[1]),
            _ => true,
        }
    };
    (0..MAX_ATTEMPTS).map(|_| deal(index, random)).find(has_edge_case).unwrap_or_else(|| deal(index, random))
}

/// Returns a word that a careless program would take for a move, often by spoiling the move `valid`.
fn near_miss(table: &Table, valid: &str, random: &mut Rng) -> String {
    let (pile, distance) = valid.split_at(1);
    let pile_count = table.score();
    let one_or_three = if random.bool() { 1 } else { 3 };
    match random.u8(..14) {
        // The cards match, but the distance is not allowed, or leads off the left end.
        0 => matching_at(table, 2, 2..52, random),
        1 => matching_at(table, [0, 4, 5, 9][pile_count % 4], 4..52, random),
        2 => matching_at(table, one_or_three, 0..one_or_three, random),
        // The pile is past the end of the row.
        3 => format!("{}{one_or_three}", label(pile_count)),
        4 => format!("{}{one_or_three}", label(random.index(pile_count..=52))),
        // The word is too short, too long or reversed.
        5 => (if random.bool() { pile } else { distance }).to_owned(),
        6 => format!("{valid}{}", ["1", "3", "x", "0", valid][random.index(..5)]),
        7 => format!("{}{valid}", ["x", "1", pile][random.index(..3)]),
        8 => format!("{distance}{pile}"),
        // The label lies next to the letters in ASCII, or the distance is one that `parseInt` may take.
        9 => format!("{}{one_or_three}", ["@", "[", "`", "{", "?", "1"][random.index(..6)]),
        10 => format!("{pile}{}", ["x", "-", "-1", "+1", "01", pile][random.index(..6)]),
        // The label has the other letter case.
        11 => format!("{}{distance}", if pile < "a" { pile.to_lowercase() } else { pile.to_uppercase() }),
        // The form is right, and the cards probably do not match.
        _ => format!("{}{one_or_three}", label(random.index(..pile_count))),
    }
}

/// Returns a "move" by one of the piles `sources` whose card matches the one `distance` to its left,
/// counting round the end of the row. If none does, it takes the first pile.
fn matching_at(table: &Table, distance: usize, sources: Range<usize>, random: &mut Rng) -> String {
    let cards = table.tops();
    // No distance is over 9, so the subtraction cannot go below zero.
    let target_of = |source: usize| cards[(source + 9 * cards.len() - distance) % cards.len()];
    let matches = |&source: &usize| cards.get(source).is_some_and(|card| card.matches(target_of(source)));
    let sources: Vec<usize> = sources.filter(matches).collect();
    format!("{}{distance}", label(random.choose(sources).unwrap_or(0)))
}

/// Returns a pile's label. The 53rd is `[`, which follows `Z` in ASCII.
fn label(index: usize) -> String {
    Label::new(index).map_or("[".to_owned(), |label| label.to_string())
}
