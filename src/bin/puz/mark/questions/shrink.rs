//! The questions that are a step smaller than one.

use puz::accordion::{Label, Table};

use crate::mark::questions::answer::{after_word, valid_move};
use crate::mark::questions::question::Question;

/// The boldest cuts come first. Each is still a question that the assignment defines.
pub(in crate::mark) fn smaller(question: &Question) -> Vec<Question> {
    match question {
        Question::Moves(table) => {
            cuts(table.score()).filter_map(|cut| without(table, cut)).map(Question::Moves).collect()
        }
        Question::Play(table, words) => {
            let fewer_words = cuts(words.len())
                .map(|cut| Question::Play(*table, [&words[..cut.start], &words[cut.end..]].concat()));
            let first_played = words.split_first().filter(|(first, _)| valid_move(table, first).is_some());
            let first_played =
                first_played.map(|(first, rest)| Question::Play(after_word(*table, first), rest.to_vec()));
            let fewer_cards = cuts(table.score()).flat_map(|cut| {
                let moved_up = words.iter().map(|word| relabelled(word, &cut)).collect();
                let mut sequences = vec![moved_up, words.clone()];
                sequences.dedup();
                let shorter = without(table, cut);
                sequences.into_iter().filter_map(move |words| Some(Question::Play(shorter?, words)))
            });
            fewer_words.chain(first_played).chain(fewer_cards).collect()
        }
        Question::Dinosaurs(board, about) => {
            let fewer_tiles = board.tiles().filter_map(|placement| board.remove(placement.tile()).ok());
            fewer_tiles.map(|board| Question::Dinosaurs(board, *about)).collect()
        }
    }
}

type Cut = std::ops::Range<usize>;

/// Stretches of a list, from long ones down to every two and every one of its items.
fn cuts(len: usize) -> impl Iterator<Item = Cut> {
    [32, 16, 8, 4, 2, 1].into_iter().filter(move |&size| size <= len).flat_map(move |size| {
        (0..=len - size)
            .rev()
            .step_by(if size > 2 { size / 2 } else { 1 })
            .map(move |start| start..start + size)
    })
}

fn without(table: &Table, cut: Cut) -> Option<Table> {
    Table::new(&[&table.tops()[..cut.start], &table.tops()[cut.end..]].concat()).ok()
}

/// The word with each label naming the same pile after the cut.
fn relabelled(word: &str, cut: &Cut) -> String {
    let moved_up = |letter: char| {
        let index = letter.to_string().parse::<Label>().ok()?.index();
        Label::new(index.checked_sub(cut.len()).filter(|_| index >= cut.end)?)
    };
    word.chars()
        .map(|letter| moved_up(letter).map_or(letter.to_string(), |label| label.to_string()))
        .collect()
}
