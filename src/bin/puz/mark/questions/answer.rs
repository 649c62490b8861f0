//! Works out the right answer to a question, and judges a program's line against it.

use std::ops::RangeInclusive;

use puz::accordion::{Card, Move, Table};
use puz::dinosaurs::{Fault, Level, Orientation, Placement};

use super::question::{BoardQuery, Question, constant_name, join};

/// How many of the booklet's objectives each level has.
const OBJECTIVES_PER_LEVEL: u8 = 20;

/// A question with its right answer, worked out once for the whole class.
#[derive(Clone, Debug)]
pub(crate) struct TestCase {
    pub(crate) question: Question,
    /// The question as it is sent: its fields with tabs between them, and a line end.
    pub(crate) line: String,
    pub(crate) answer: String,
}

/// What a line of a program's output is worth.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Judgement {
    Right,
    Wrong,
    /// The line does not have the form of an answer, so it may be debugging output that comes before one.
    Malformed,
}

impl TestCase {
    pub(crate) fn new(question: Question) -> TestCase {
        TestCase { line: question.fields().join("\t") + "\n", answer: right_answer(&question), question }
    }

    /// Returns the question as people are shown it: `play / HK H7 / b1`.
    pub(crate) fn display(&self) -> String {
        self.question.fields().join(" / ")
    }

    /// Judges a line that a program has given as its answer.
    pub(crate) fn judge(&self, given: &str) -> Judgement {
        if given == self.answer {
            return Judgement::Right;
        }
        match self.parse_answer(given) {
            // The lab is strict about the blanks between moves.
            Some(_) if matches!(self.question, Question::Moves(_)) && has_stray_blanks(given) => {
                Judgement::Wrong
            }
            Some(items) if self.parse_answer(&self.answer).as_ref() == Some(&items) => Judgement::Right,
            // An empty line may be an answer, or may come before one.
            Some(_) if given.trim().is_empty() => Judgement::Malformed,
            None if !given.starts_with('!') => Judgement::Malformed,
            _ => Judgement::Wrong,
        }
    }

    /// Splits an answer into items that can be compared: each spelled as puz spells it, and sorted unless
    /// their order counts. Returns `None` if the line could not answer any question of this task.
    pub(crate) fn parse_answer(&self, given: &str) -> Option<Vec<String>> {
        let one_of = |words: &[&str]| {
            let word = words.iter().find(|word| word.eq_ignore_ascii_case(given.trim()))?;
            Some(vec![word.to_string()])
        };
        let set_of = |parse_item: fn(&str) -> Option<String>| {
            let mut items: Vec<String> = given.split_whitespace().map(parse_item).collect::<Option<_>>()?;
            items.sort();
            Some(items)
        };
        let number = |word: &str| Some(word.parse::<i64>().ok()?.to_string());

        match &self.question {
            Question::Moves(_) => set_of(|word| looks_like_move(word).then(|| word.to_owned())),
            Question::Play(..) => {
                let words = given.split(|c: char| c.is_whitespace() || "[],".contains(c));
                let cards = words.filter(|word| !word.is_empty()).map(str::parse::<Card>);
                cards.map(|card| Some(card.ok()?.to_string())).collect()
            }
            Question::ToChar(_) => (given.chars().count() == 1).then(|| vec![given.to_owned()]),
            Question::ToOrientation(_) => one_of(&Orientation::ALL.map(constant_name)),
            Question::ToLocation(_) => given.split_whitespace().map(number).collect(),
            Question::NewObjective(_) => set_of(number),
            Question::Board(_, BoardQuery::Placement(..)) => one_of(&["true", "false"]),
            Question::Board(_, BoardQuery::Island(_)) => one_of(&["red", "green", "empty", "water"]),
            Question::Board(_, BoardQuery::Candidates(_) | BoardQuery::Solutions) => {
                set_of(|word| Some(join(parse_placements(word)?, "")))
            }
        }
    }
}

fn right_answer(question: &Question) -> String {
    match question {
        Question::Moves(table) => join(table.moves(), " "),
        Question::Play(table, words) => {
            words.iter().fold(*table, |table, word| play_word(table, word)).to_string()
        }
        Question::ToChar(orientation) => orientation.letter().to_string(),
        Question::ToOrientation(placement) => constant_name(placement.orientation()).to_owned(),
        Question::ToLocation(placement) => {
            let (x, y) = placement.position();
            format!("{x} {y}")
        }
        Question::NewObjective(level) => join(problem_numbers(*level), " "),
        Question::Board(board, BoardQuery::Placement(rule, placement)) => {
            let is_broken =
                board.placement_errors(*placement).any(|objection| Fault::from(objection) == rule.fault);
            (is_broken == rule.answer_if_broken).to_string()
        }
        Question::Board(board, BoardQuery::Island(point)) => board.terrain_at(*point).to_string(),
        Question::Board(board, BoardQuery::Candidates(cell)) => join(board.candidates_at(*cell), " "),
        Question::Board(board, BoardQuery::Solutions) => join(board.solutions(), " "),
    }
}

/// Returns the numbers of the booklet's objectives at a level.
pub(crate) fn problem_numbers(level: Level) -> RangeInclusive<u8> {
    let before = level as u8 * OBJECTIVES_PER_LEVEL;
    before + 1..=before + OBJECTIVES_PER_LEVEL
}

/// Parses a move only as the lab writes it, without the other spellings that puz allows.
pub(crate) fn parse_lab_move(word: &str) -> Option<Move> {
    word.parse::<Move>().ok().filter(|mv| mv.to_string() == word)
}

/// Returns the move that a word names, if it can be played on this table.
pub(crate) fn valid_move(table: &Table, word: &str) -> Option<Move> {
    parse_lab_move(word).filter(|&mv| table.apply(mv).is_ok())
}

/// Plays one word of a sequence. The lab ignores a word that is not a valid move.
pub(crate) fn play_word(table: Table, word: &str) -> Table {
    parse_lab_move(word).and_then(|mv| table.apply(mv).ok()).unwrap_or(table)
}

fn looks_like_move(word: &str) -> bool {
    word.len() == 2 && word.ends_with(|last: char| last.is_ascii_digit())
}

/// Returns whether a line has a blank at either end, or two in a row.
pub(crate) fn has_stray_blanks(given: &str) -> bool {
    join(given.split_whitespace(), " ") != given
}

/// Parses placements that are joined in one word, as in `b00We01S`, and sorts them by tile.
pub(crate) fn parse_placements(word: &str) -> Option<Vec<Placement>> {
    let parse = |four: &[u8]| str::from_utf8(four).ok()?.parse::<Placement>().ok();
    let mut placements: Vec<Placement> = word.as_bytes().chunks(4).map(parse).collect::<Option<_>>()?;
    placements.sort();
    Some(placements)
}
