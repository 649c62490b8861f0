//! Explains a failure to the student, in the game's own terms.

use puz::accordion::Table;
use puz::dinosaurs::{Board, Fault, Placement, Point, Terrain};

use super::marks::Failure;
use crate::mark::examiner::Mistake;
use crate::mark::questions::answer::{
    TestCase, has_stray_blanks, parse_lab_move, parse_placements, play_word, problem_numbers,
};
use crate::mark::questions::question::{BoardQuery, PlacementRule, Question, join};

/// The most characters of a program's line that are shown.
const MAX_SHOWN: usize = 400;

/// Returns the line that the program gave, if it gave one, cut short if it is long.
pub(super) fn given_line(mistake: &Mistake) -> Option<String> {
    let (Mistake::WrongAnswer(line) | Mistake::Exception(line) | Mistake::ExtraLine(line)) = mistake else {
        return None;
    };
    let ellipsis = line.chars().nth(MAX_SHOWN).map(|_| '…');
    Some(line.chars().take(MAX_SHOWN).chain(ellipsis).collect())
}

/// Returns a few sentences on what the program did, and what it should have done.
pub(super) fn explain(failure: &Failure) -> String {
    let Failure { case, mistake } = failure;
    let why_right = || join(case.iter().map(|case| explain_answer(case, &case.answer)), "");
    match mistake {
        Mistake::WrongAnswer(given) => {
            match case.as_ref().filter(|case| case.parse_answer(given).is_some()) {
                Some(case) => explain_answer(case, given),
                None => format!("That is not in the form of an answer. {}", why_right()),
            }
        }
        Mistake::Exception(_) => format!("Your program threw an exception. {}", why_right()),
        Mistake::Fault(sentence) => sentence.clone(),
        Mistake::ExtraLine(line) => {
            let quoted = format!("\"{}\"", given_line(mistake).unwrap_or_default());
            let extra = if line.trim().is_empty() { "an empty line" } else { &quoted };
            format!(
                "Your program printed an extra line before its answer: {extra}. \
                 Print only answers, and send anything else to stderr."
            )
        }
        Mistake::Flood => "Your program flooded its output, and was stopped.".to_owned(),
        Mistake::Timeout => {
            "Your program gave no answer in time. Look for an endless loop, or output that is not flushed."
                .to_owned()
        }
        Mistake::Crash(Some(status), stderr) => {
            format!("Your program ended with {status} before it answered.\n{stderr}")
        }
        Mistake::Crash(None, stderr) => {
            format!("Your program closed its output before it answered.\n{stderr}")
        }
        Mistake::BuildFailed(output) => format!("Your program did not build.\n{output}"),
        Mistake::CannotMark(why) => format!("It was not checked, as {why}."),
    }
}

/// Explains the right answer. If that is a list, it explains the first item in which `given` differs.
fn explain_answer(case: &TestCase, given: &str) -> String {
    let given_items = case.parse_answer(given).unwrap_or_default();
    let right_items = case.parse_answer(&case.answer).unwrap_or_default();
    let extra = given_items.iter().find(|item| !right_items.contains(item));
    let missing = right_items.iter().find(|item| !given_items.contains(item));

    match (&case.question, extra.or(missing)) {
        (Question::Play(_, words), _) if words.is_empty() => "With no moves, every card stays.".to_owned(),
        (Question::Play(table, words), _) => {
            join(words_with_tables(*table, words).map(|(word, table)| explain_move(&table, word)), "\n")
        }
        (Question::ToChar(_), _) => {
            "An orientation's character is the capital that its name begins with.".to_owned()
        }
        (Question::ToOrientation(_), _) => {
            "A placement's fourth character is its orientation: N, E, S or W.".to_owned()
        }
        (Question::ToLocation(_), _) => {
            "A placement's second character is its x, and its third is its y.".to_owned()
        }
        (Question::NewObjective(level), _) => {
            let (first, last) = problem_numbers(*level).into_inner();
            format!(
                "The answer lists the problem numbers that came up in 2,000 calls. \
                 At this level, each of {first} to {last} should come up, and no other."
            )
        }
        (Question::Board(board, BoardQuery::Placement(rule, placement)), _) => {
            explain_rule(board, rule, *placement)
        }
        (Question::Board(board, BoardQuery::Island(point)), _) => explain_island(board, *point),
        (Question::Moves(table), Some(word)) => explain_move(table, word),
        (Question::Moves(_), None) if has_stray_blanks(given) => {
            "Put one blank between moves, and none at either end.".to_owned()
        }
        (Question::Board(board, query), Some(word)) if extra.is_some() => {
            explain_extra_tiles(board, query, word)
        }
        (Question::Board(..), Some(word)) => format!("{word} is missing, and it breaks no rule."),
        (_, None) if given_items.len() > right_items.len() => "Each must be listed only once.".to_owned(),
        (_, None) => "The answer lists every legal choice, and is empty if there is none.".to_owned(),
    }
}

/// Returns each word of a sequence, with the table on which it is played.
pub(super) fn words_with_tables(start: Table, words: &[String]) -> impl Iterator<Item = (&str, Table)> {
    words.iter().scan(start, |table, word| {
        let before = *table;
        *table = play_word(before, word);
        Some((word.as_str(), before))
    })
}

fn explain_move(table: &Table, word: &str) -> String {
    let Some(mv) = parse_lab_move(word) else {
        return format!("{word} is not a move, which is a pile's label and then 1 or 3.");
    };
    match table.apply(mv) {
        Ok(after) => {
            let moved = join(table.top(mv.from), "");
            let covered = join(table.tops().iter().filter(|card| !after.tops().contains(card)), "");
            format!("{word} is valid: {moved} goes on {covered}, as they share a suit or a rank.")
        }
        Err(why) => format!("{word} is not valid: {why}."),
    }
}

fn explain_rule(board: &Board, rule: &PlacementRule, placement: Placement) -> String {
    if let Some(why) =
        board.placement_errors(placement).find(|&objection| Fault::from(objection) == rule.fault)
    {
        return format!("{placement} breaks this rule: {why}.");
    }
    let keeps_it = match rule.fault {
        Fault::TileInUse => "uses a tile that is free",
        Fault::OffBoard => "has both of its cells on the board",
        Fault::Overlap => "covers only cells that are free",
        Fault::LandOnWater => "has its land on the board's land, and its water on water",
        Fault::Dangerous => "brings its dinosaur to no island of the other colour",
        Fault::AgainstObjective => "makes just the connections that the objective has in its two cells",
    };
    format!("{placement} {keeps_it}.")
}

fn explain_island(board: &Board, point: Point) -> String {
    match board.terrain_at(point) {
        Terrain::Water => format!("{point} is water, as its x + y is odd."),
        Terrain::Empty => format!("{point} is an island that no dinosaur can walk to."),
        colour => format!("A {colour} dinosaur can walk to {point}."),
    }
}

/// Explains why a placement or a solution, which the program listed, is not one.
fn explain_extra_tiles(board: &Board, query: &BoardQuery, word: &str) -> String {
    let mut board = *board;
    for placement in parse_placements(word).unwrap_or_default() {
        match board.place(placement) {
            Ok(after) => board = after,
            Err(why) => return format!("{word} does not belong. {placement} is not legal: {why}."),
        }
    }
    match query {
        BoardQuery::Candidates(cell) => {
            format!("{word} is not a new placement with its top-left corner at {cell}.")
        }
        _ => format!("{word} is not a solution, which names each of the six tiles once."),
    }
}
