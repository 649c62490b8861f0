//! The right answer to a question, and whether a line of text means it.

use puz::accordion::{Card, Move, Table};
use puz::dinosaurs::{Fault, Placement};

use crate::mark::questions::question::{About, Question, joined};

/// A question, with what is worked out once for all the submissions.
#[derive(Clone, Debug)]
pub(in crate::mark) struct Item {
    pub(in crate::mark) question: Question,
    /// As it is sent, with its line end.
    pub(in crate::mark) line: String,
    pub(in crate::mark) answer: String,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub(in crate::mark) enum Judgement {
    Right,
    Wrong,
    /// It is no answer to any question of this task, so it may be a line of debugging.
    Shapeless,
}

/// The move that a word is, if it is valid here.
pub(in crate::mark) fn valid_move(table: &Table, word: &str) -> Option<Move> {
    let mv = word.parse::<Move>().ok().filter(|mv| mv.to_string() == word)?;
    table.apply(mv).is_ok().then_some(mv)
}

pub(in crate::mark) fn after_word(table: Table, word: &str) -> Table {
    valid_move(&table, word).and_then(|mv| table.apply(mv).ok()).unwrap_or(table)
}

impl Item {
    pub(in crate::mark) fn new(question: Question) -> Item {
        let answer = match &question {
            Question::Moves(table) => joined(table.moves(), " "),
            Question::Play(table, words) => {
                words.iter().fold(*table, |table, word| after_word(table, word)).to_string()
            }
            Question::Dinosaurs(board, About::Placement(rule, placement)) => {
                (board.placement_errors(*placement).any(|objection| Fault::from(objection) == rule.fault)
                    == rule.if_broken)
                    .to_string()
            }
            Question::Dinosaurs(board, About::Island(point)) => board.terrain_at(*point).to_string(),
            Question::Dinosaurs(board, About::Candidates(cell)) => joined(board.candidates_at(*cell), " "),
            Question::Dinosaurs(board, About::Solutions) => joined(board.solutions(), " "),
        };
        Item { line: question.fields().join("\t") + "\n", question, answer }
    }

    /// On one line, for a gradebook.
    pub(in crate::mark) fn example(&self) -> String {
        self.question.fields().join(" / ")
    }

    pub(in crate::mark) fn judge(&self, given: &str) -> Judgement {
        if given == self.answer {
            return Judgement::Right;
        }
        match self.meaning(given) {
            // The lab is strict about the blanks between moves.
            Some(_) if matches!(self.question, Question::Moves(_)) && has_stray_blanks(given) => {
                Judgement::Wrong
            }
            Some(meaning) if self.meaning(&self.answer).as_ref() == Some(&meaning) => Judgement::Right,
            // An empty line may be an answer, or come before one.
            Some(_) if given.trim().is_empty() => Judgement::Shapeless,
            None if !given.starts_with('!') => Judgement::Shapeless,
            _ => Judgement::Wrong,
        }
    }

    /// The items of an answer as puz spells them, sorted unless their order counts.
    pub(in crate::mark) fn meaning(&self, given: &str) -> Option<Vec<String>> {
        let one_of = |words: &[&str]| {
            words
                .iter()
                .find(|word| word.eq_ignore_ascii_case(given.trim()))
                .map(|word| vec![word.to_string()])
        };
        let sorted = |read: fn(&str) -> Option<String>| {
            let mut items: Vec<String> = given.split_whitespace().map(read).collect::<Option<_>>()?;
            items.sort();
            Some(items)
        };
        match &self.question {
            Question::Moves(_) => sorted(|word| {
                (word.len() == 2 && word.ends_with(|last: char| last.is_ascii_digit()))
                    .then(|| word.to_owned())
            }),
            Question::Play(..) => {
                let words = given
                    .split(|c: char| c.is_whitespace() || "[],".contains(c))
                    .filter(|word| !word.is_empty());
                words.map(|word| Some(word.parse::<Card>().ok()?.to_string())).collect()
            }
            Question::Dinosaurs(_, About::Placement(..)) => one_of(&["true", "false"]),
            Question::Dinosaurs(_, About::Island(_)) => one_of(&["red", "green", "empty", "water"]),
            Question::Dinosaurs(_, About::Candidates(_) | About::Solutions) => {
                sorted(|word| placements(word).map(|tiles| joined(tiles, "")))
            }
        }
    }
}

pub(in crate::mark) fn has_stray_blanks(given: &str) -> bool {
    joined(given.split_whitespace(), " ") != given
}

/// Those of a word in which they are joined, in tile order.
pub(in crate::mark) fn placements(word: &str) -> Option<Vec<Placement>> {
    let mut tiles: Vec<Placement> = word
        .as_bytes()
        .chunks(4)
        .map(|four| str::from_utf8(four).ok()?.parse().ok())
        .collect::<Option<_>>()?;
    tiles.sort();
    Some(tiles)
}
