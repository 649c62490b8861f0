//! The summary that the teacher sees: a table of students by task, and then what went wrong for each.

use super::marks::{ClassResults, SubmissionResult, TaskResult};
use crate::mark::error::CannotMarkError;
use crate::mark::examiner::Mistake;
use crate::mark::task::Task;

/// The most that one long name may widen the first column.
const MAX_LABEL_WIDTH: usize = 200;

/// Returns the summary's lines. `clean` makes a student's text safe for the terminal.
pub(crate) fn lines(class: &ClassResults<'_>, clean: impl Fn(&str) -> String) -> Vec<String> {
    let mut problems = Vec::new();
    let mut to_look_at = Vec::new();
    for result in &class.submissions {
        problems.extend(
            problems_of(result, class).iter().map(|problem| clean(&format!("{}: {problem}", result.label))),
        );
        to_look_at.extend(
            class.needs_a_look(result).map(|why| clean(&format!("{} needs a look: {why}", result.label))),
        );
    }

    let full = class.submissions.iter().filter(|result| class.has_full_marks(result)).count();
    let blank =
        if to_look_at.is_empty() { String::new() } else { format!(", and {} left blank", to_look_at.len()) };
    let count = class.submissions.len();
    let last =
        format!("{full} of {count} with full marks{blank}; --seed {} asks these questions again", class.seed);

    let mut paragraphs = vec![table(class, &clean), problems, to_look_at, vec![last]];
    paragraphs.retain(|paragraph| !paragraph.is_empty());
    paragraphs.join(&String::new())
}

fn table(class: &ClassResults<'_>, clean: impl Fn(&str) -> String) -> Vec<String> {
    let mut tasks = class.tasks();
    tasks.sort_by_key(|task| task.course_number());
    let heading_of = |task: &Task| match task.course_number() {
        Some(number) => format!("{number} {}", task.name()),
        None => task.name().to_owned(),
    };
    let mut heading = vec!["submission".to_owned()];
    heading.extend(tasks.iter().map(heading_of));
    heading.extend(["total", "mark"].map(str::to_owned));

    let mut rows = vec![heading];
    for result in &class.submissions {
        let is_late = result.student.as_ref().is_some_and(|student| student.is_late == Some(true));
        let mut row = vec![clean(&result.label) + if is_late { " (late)" } else { "" }];
        row.extend(tasks.iter().map(|&task| result.task(task).map_or("-".to_owned(), cell)));
        let (passed, asked) = result.totals();
        row.push(format!("{passed}/{asked}"));
        row.push(
            class
                .mark(result)
                .map_or("blank".to_owned(), |mark| format!("{mark} of {}", class.out_of(result))),
        );
        rows.push(row);
    }
    align(&rows)
}

fn cell(result: &TaskResult) -> String {
    match &result.failure {
        _ if result.obstacle().is_some() => "not checked".to_owned(),
        None if result.task.is_lab_rule() => "yes".to_owned(),
        Some(_) if result.task.is_lab_rule() => "no".to_owned(),
        _ => format!("{}/{}", result.passed, result.asked),
    }
}

/// Pads the first column on the right, and the others on the left.
fn align(rows: &[Vec<String>]) -> Vec<String> {
    let width_of = |column: usize| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0);
    let widths: Vec<usize> = (0..rows[0].len()).map(width_of).collect();
    let line = |row: &Vec<String>| {
        let scores: String =
            row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}")).collect();
        format!("{:<width$}{scores}", row[0], width = widths[0].min(MAX_LABEL_WIDTH))
    };
    rows.iter().map(line).collect()
}

/// Returns a line for each different way in which a submission failed.
fn problems_of(result: &SubmissionResult, class: &ClassResults<'_>) -> Vec<String> {
    let mut lines = Vec::new();
    for task in result.in_course_order() {
        let Some(failure) = &task.failure else { continue };
        let mistake = &failure.mistake;
        let first_line = mistake.detail().trim().lines().next().unwrap_or_default();
        let question = failure.case.as_ref().map(|case| case.display()).unwrap_or_default();
        lines.push(match mistake {
            Mistake::CannotMark(why) if *why != CannotMarkError::NoJUnit && class.mark(result).is_some() => {
                format!("{} was not checked, as {why}", task.task.name())
            }
            Mistake::CannotMark(_) => continue,
            Mistake::BuildFailed(_) => format!("{mistake}: {first_line}"),
            Mistake::Fault(_) => format!("{}: {first_line}", task.task.name()),
            _ if task.unasked > 0 => {
                format!("{mistake} on {question}; the last {} questions were not asked", task.unasked)
            }
            _ => format!("{mistake} on {question}"),
        });
    }
    lines.dedup();
    lines
}
