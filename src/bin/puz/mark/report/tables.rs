//! A class's results as CSV and as JSON.

use puz::text::escape_csv_cell;
use serde_json::{Value, json};

use super::explanation::{explain, given_line};
use super::marks::{ClassResults, Failure, Points, SubmissionResult, TaskResult};
use crate::mark::questions::QuestionSet;
use crate::system::encode_csv;

/// Without this at its start, Excel does not take a CSV file for UTF-8.
pub(super) const BYTE_ORDER_MARK: &[u8] = "\u{FEFF}".as_bytes();

/// Returns the file for `--csv`, which has a row for each submission and task.
pub(super) fn task_rows(class: &ClassResults<'_>) -> Vec<u8> {
    let mut rows = vec![Vec::from(["submission", "task", "passed", "asked", "example"].map(str::to_owned))];
    for result in &class.submissions {
        for task in &result.tasks {
            let case = task.failure.as_ref().and_then(|failure| failure.case.as_ref());
            rows.push(vec![
                result.label.clone(),
                task.task.name().to_owned(),
                task.passed.to_string(),
                task.asked.to_string(),
                case.map(|case| case.display()).unwrap_or_default(),
            ]);
        }
    }
    to_csv(&rows)
}

/// Returns the file for `--grades`, which has a row for each submission.
pub(super) fn grades(class: &ClassResults<'_>) -> Vec<u8> {
    let tasks = class.tasks();
    let task_names = tasks.iter().map(|task| task.name());
    let heading =
        ["submission", "mark", "out_of", "seed"].into_iter().chain(task_names).chain(["name", "id", "late"]);
    let cell = |points: Option<Points>| points.map(|points| points.to_string()).unwrap_or_default();

    let mut rows = vec![heading.map(str::to_owned).collect()];
    for result in &class.submissions {
        let mut row = vec![
            result.label.clone(),
            cell(class.mark(result)),
            class.out_of(result).to_string(),
            class.seed.to_string(),
        ];
        row.extend(tasks.iter().map(|&task| cell(result.task(task).and_then(|task| class.earned(task)))));
        row.extend(result.student.as_ref().map_or_else(Default::default, |student| {
            let lateness = student.is_late.map_or("", |is_late| if is_late { "yes" } else { "no" });
            [student.name.clone(), student.id.clone(), lateness.to_owned()]
        }));
        rows.push(row);
    }
    [BYTE_ORDER_MARK, &to_csv(&rows)].concat()
}

/// Writes rows so that a spreadsheet runs none of their cells as a formula.
fn to_csv(rows: &[Vec<String>]) -> Vec<u8> {
    encode_csv(rows.iter().map(|row| row.iter().map(|cell| escape_csv_cell(cell))))
}

/// Returns the object for `--json`.
pub(crate) fn json(class: &ClassResults<'_>) -> Value {
    let out_of = class.submissions.iter().map(|result| class.out_of(result)).max().unwrap_or_default();
    let submissions: Vec<Value> =
        class.submissions.iter().map(|result| submission_json(result, class)).collect();
    json!({"seed": class.seed, "out_of": out_of.to_f64(), "submissions": submissions})
}

fn submission_json(result: &SubmissionResult, class: &ClassResults<'_>) -> Value {
    let (passed, asked) = result.totals();
    let student = result.student.as_ref();
    json!({
        "submission": result.label,
        "name": student.map(|student| &student.name),
        "id": student.map(|student| &student.id),
        "late": student.and_then(|student| student.is_late),
        "files": result.findings.files,
        "mark": class.mark(result).map(Points::to_f64),
        "out_of": class.out_of(result).to_f64(),
        "needs_a_look": class.needs_a_look(result).map(ToString::to_string),
        "passed": passed,
        "asked": asked,
        "tasks": result.tasks.iter().map(|task| task_json(task, class)).collect::<Vec<_>>(),
    })
}

fn task_json(result: &TaskResult, class: &ClassResults<'_>) -> Value {
    let example = |failure: &Failure| {
        json!({
            "question": failure.case.as_ref().map(|case| case.display()),
            "problem": failure.mistake.to_string(),
            "given": given_line(&failure.mistake),
            "right": failure.case.as_ref().map(|case| &case.answer),
            "reason": explain(failure),
        })
    };
    json!({
        "task": result.task.name(),
        "number": result.task.course_number(),
        "passed": result.passed,
        "asked": result.asked,
        "unasked": result.unasked,
        "mark": class.earned(result).map(Points::to_f64),
        "not_checked": result.obstacle().map(ToString::to_string),
        "example": result.failure.as_ref().filter(|_| result.obstacle().is_none()).map(example),
    })
}

/// Returns the objects for `--list`: each question of a task, with its right answer.
pub(crate) fn question_list(set: &QuestionSet) -> impl Iterator<Item = Value> {
    set.cases.iter().map(|case| {
        json!({"task": set.task.name(), "question": case.line.trim_end_matches('\n'), "answer": case.answer})
    })
}
