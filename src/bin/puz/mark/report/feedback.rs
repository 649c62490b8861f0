//! The page that a student gets. For each failed task it shows one small question, and why the right
//! answer is right.

use puz::Scene;
use puz::accordion::{Deal, Game};
use puz::picture::{DrawOptions, question_board};
use puz::text::{escape_chars, is_unsafe_char};

use super::explanation::{explain, given_line, words_with_tables};
use super::marks::{ClassResults, Failure, SubmissionResult, TaskResult};
use crate::mark::examiner::Mistake;
use crate::mark::questions::answer::{TestCase, valid_move};
use crate::mark::questions::question::{BoardQuery, Question, connections, join};

const MAX_FILES_NAMED: usize = 20;

/// Returns a submission's page, as plain text.
pub(crate) fn page(result: &SubmissionResult, class: &ClassResults<'_>) -> String {
    let label = &result.label;
    let (passed, asked) = result.totals();
    let mut text = match (class.mark(result), class.needs_a_look(result)) {
        (Some(mark), _) => format!(
            "{label}: a mark of {mark} out of {}\n\
             {passed} of {asked} answers are right. A task earns its marks when all of its answers are. \
             The seed is {}.\n",
            class.out_of(result),
            class.seed
        ),
        (None, why) => format!("{label}: no mark yet\nIt needs a look, as {}.\n", join(why, "")),
    };
    text += &files_marked(&result.findings.files);
    if result.student.as_ref().is_some_and(|student| student.is_late == Some(true)) {
        text += "It was handed in late. The mark does not take that into account.\n";
    }

    match result.tasks.first().and_then(|task| task.failure.as_ref()) {
        Some(failure @ Failure { mistake: Mistake::BuildFailed(_), .. }) => {
            text += &format!("\n{}", explain(failure))
        }
        _ if result.tasks.iter().all(|task| task.obstacle().is_some()) && class.mark(result).is_none() => {}
        _ => text.extend(result.in_course_order().into_iter().map(|task| section(task, class))),
    }
    text.lines()
        .map(|line| escape_chars(&line.replace('\t', "    "), is_unsafe_char).into_owned() + "\n")
        .collect()
}

fn files_marked(files: &[String]) -> String {
    let named = join(files.iter().take(MAX_FILES_NAMED), ", ");
    match files.len().saturating_sub(MAX_FILES_NAMED) {
        _ if files.is_empty() => String::new(),
        0 => format!("Files marked: {named}\n"),
        others => format!("Files marked: {named}, and {others} more\n"),
    }
}

/// Returns a task's heading, and under it the reason for any failure.
fn section(result: &TaskResult, class: &ClassResults<'_>) -> String {
    let task = result.task;
    let number = task.course_number().map(|number| format!("Task {number}, ")).unwrap_or_default();
    let score = match &result.failure {
        _ if !task.is_lab_rule() => format!("{} of {} right", result.passed, result.asked),
        None => "the rule is kept".to_owned(),
        Some(_) => "the rule is broken".to_owned(),
    };
    let outcome = match class.earned(result) {
        None => format!("not checked, as {}", join(result.obstacle(), "")),
        Some(_) if !class.weights.counts(task) => score,
        Some(earned) => format!("{score}, {earned} of {} marks", class.weights.of(task)),
    };
    let heading = format!("\n{number}{}: {outcome}\n", task.method());

    let body = match &result.failure {
        Some(failure) if result.obstacle().is_none() => match &failure.case {
            // A method that is missing is missing for every question.
            Some(case) if result.passed > 0 || !matches!(failure.mistake, Mistake::Fault(_)) => {
                worked_example(case, failure, result.unasked)
            }
            _ => explain(failure),
        },
        _ => String::new(),
    };
    heading + &body.lines().map(|line| format!("  {line}").trim_end().to_owned() + "\n").collect::<String>()
}

/// Shows a failed question, its picture, both answers and the reason.
fn worked_example(case: &TestCase, failure: &Failure, unasked: usize) -> String {
    let mut text = format!("\nthe question:      {}\n\n", case.display());
    if let Some(picture) = picture(&case.question) {
        text += &format!("{picture}\n\n");
    }
    match (&failure.mistake, given_line(&failure.mistake)) {
        (Mistake::Fault(_), _) => {}
        (_, Some(line)) => text += &format!("your answer:       {}\n", quote_if_unclear(&line)),
        (mistake, None) => text += &format!("your answer:       (none: your program {mistake})\n"),
    }
    text += &format!("the right answer:  {}\n\n{}\n", quote_if_unclear(&case.answer), explain(failure));
    if unasked > 0 {
        text += &format!("The last {unasked} questions were not asked after that.\n");
    }
    if let Some(statements) = statements_to_try(&case.question) {
        text += &format!("\nTry it in puz:     {statements}\n");
    }
    text
}

/// Puts quotes round an answer that is empty, or has a blank at an end.
fn quote_if_unclear(answer: &str) -> String {
    if answer.trim() == answer && !answer.is_empty() { answer.to_owned() } else { format!("\"{answer}\"") }
}

/// Returns a line of puz that sets a question up and answers it, if the question is about a position.
fn statements_to_try(question: &Question) -> Option<String> {
    match question {
        Question::Moves(table) => Some(format!("deal {table}; moves")),
        Question::Play(table, words) => {
            let moves = words_with_tables(*table, words).filter_map(|(word, table)| valid_move(&table, word));
            Some(format!("deal {table}; {}table", join(moves.map(|mv| format!("move {mv}; ")), "")))
        }
        Question::Board(board, query) => {
            let tiles = join(board.tiles(), " ");
            let placing = if tiles.is_empty() { tiles } else { format!("; place {tiles}") };
            let asking = match query {
                BoardQuery::Placement(_, placement) => format!("faults {placement}"),
                BoardQuery::Island(point) => format!("island {} {}", point.x(), point.y()),
                BoardQuery::Candidates(cell) => {
                    format!("candidates at {} {}", cell.corner().x(), cell.corner().y())
                }
                BoardQuery::Solutions => "solutions".to_owned(),
            };
            Some(format!("objective {}{placing}; {asking}", connections(board)))
        }
        _ => None,
    }
}

/// Draws the position that a question is about, with any tile that it asks about.
fn picture(question: &Question) -> Option<String> {
    let options = DrawOptions::default();
    match question {
        Question::Moves(table) | Question::Play(table, _) => {
            let drawn =
                Scene::Accordion(Game::new(Deal::Cards, *table, table.rules())).draw(options).to_string();
            // The sentences under the cards, such as "You won!", are for a player.
            Some(join(drawn.lines().take_while(|line| !line.ends_with('.')), "\n"))
        }
        Question::Board(board, BoardQuery::Placement(_, placement)) => {
            Some(question_board(board, Some(*placement), options).to_string())
        }
        Question::Board(board, _) => Some(question_board(board, None, options).to_string()),
        _ => None,
    }
}
