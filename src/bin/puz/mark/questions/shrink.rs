//! Offers smaller versions of a question, so that a student is shown the simplest one that fails.

use std::ops::Range;

use puz::accordion::{Label, Table};

use super::answer::{play_word, valid_move};
use super::question::Question;

/// Returns the questions that are one step smaller, with the largest cuts first. Each is still a
/// question that the assignment defines.
pub(crate) fn smaller_questions(question: &Question) -> Vec<Question> {
    match question {
        Question::Moves(table) => {
            cuts(table.score()).filter_map(|cut| without_piles(table, cut)).map(Question::Moves).collect()
        }
        Question::Play(table, words) => smaller_plays(table, words),
        Question::Board(board, query) => {
            let with_one_tile_less =
                board.tiles().filter_map(|placement| board.remove(placement.tile()).ok());
            with_one_tile_less.map(|board| Question::Board(board, *query)).collect()
        }
        Question::ToChar(_)
        | Question::ToOrientation(_)
        | Question::ToLocation(_)
        | Question::NewObjective(_) => Vec::new(),
    }
}

/// Returns the plays with fewer words, then the one with its first move already made, and then those
/// with fewer cards.
fn smaller_plays(table: &Table, words: &[String]) -> Vec<Question> {
    let mut smaller = Vec::new();
    for cut in cuts(words.len()) {
        smaller.push(Question::Play(*table, [&words[..cut.start], &words[cut.end..]].concat()));
    }
    if let Some((first, rest)) = words.split_first()
        && valid_move(table, first).is_some()
    {
        smaller.push(Question::Play(play_word(*table, first), rest.to_vec()));
    }
    for cut in cuts(table.score()) {
        let Some(shorter) = without_piles(table, cut.clone()) else { continue };
        let relabelled: Vec<String> = words.iter().map(|word| relabel(word, &cut)).collect();
        if relabelled != words {
            smaller.push(Question::Play(shorter, relabelled));
        }
        smaller.push(Question::Play(shorter, words.to_vec()));
    }
    smaller
}

/// Returns ranges to cut from a list of `len` items: long ones first, and last every pair and every item.
fn cuts(len: usize) -> impl Iterator<Item = Range<usize>> {
    let cuts_of_size = move |size: usize| {
        let step = if size > 2 { size / 2 } else { 1 };
        (0..=len - size).rev().step_by(step).map(move |start| start..start + size)
    };
    [32, 16, 8, 4, 2, 1].into_iter().filter(move |&size| size <= len).flat_map(cuts_of_size)
}

/// Returns the table without some piles, or `None` if no pile would be left.
fn without_piles(table: &Table, cut: Range<usize>) -> Option<Table> {
    Table::new(&[&table.tops()[..cut.start], &table.tops()[cut.end..]].concat()).ok()
}

/// Changes a word's labels so that they name the same piles after a cut: without `a` and `b`, `e1` is `c1`.
fn relabel(word: &str, cut: &Range<usize>) -> String {
    let new_label = |letter: char| {
        let index = letter.to_string().parse::<Label>().ok()?.index();
        if index >= cut.end { Label::new(index - cut.len()) } else { None }
    };
    word.chars()
        .map(|letter| new_label(letter).map_or(letter.to_string(), |label| label.to_string()))
        .collect()
}
