//! A class's marks as a table, as CSV and as JSON.

use puz::text::escape_csv_cell;
use serde_json::{Value, json};

use crate::mark::examiner::Mistake;
use crate::mark::questions::question::Task;
use crate::mark::report::feedback::{given, reason};
use crate::mark::report::marks::{Class, Mark, Marks};
use crate::system::encode_csv;

/// Students by task, and then what went wrong for each. `clean` makes a name fit to be shown.
pub(in crate::mark) fn table(class: &Class<'_>, clean: impl Fn(&str) -> String) -> Vec<String> {
    let row = |marks: &Marks| {
        let scores = marks.tasks.iter().map(|mark| (mark.passed, mark.asked)).chain([marks.total()]);
        [clean(&marks.name())]
            .into_iter()
            .chain(scores.map(|(passed, asked)| format!("{passed}/{asked}")))
            .chain([format!("{} of {}", class.mark(marks), class.out_of())])
            .collect()
    };
    let tasks = class.tasks().map(Task::name);
    let heading =
        ["submission"].into_iter().chain(tasks).chain(["total", "mark"]).map(str::to_owned).collect();
    let rows: Vec<Vec<String>> = [heading].into_iter().chain(class.marks.iter().map(row)).collect();
    let widths: Vec<usize> = (0..rows[0].len())
        .map(|column| rows.iter().map(|row| row[column].chars().count()).max().unwrap_or(0))
        .collect();
    let line = |row: &Vec<String>| {
        let scores = row.iter().zip(&widths).skip(1).map(|(cell, &width)| format!("  {cell:>width$}"));
        format!("{:<width$}{}", row[0], scores.collect::<String>(), width = widths[0].min(200))
    };
    let mut lines: Vec<String> = rows.iter().map(line).collect();
    lines.extend((!class.marks.iter().all(Marks::is_full)).then(String::new));
    lines.extend(class.marks.iter().flat_map(|marks| {
        troubles(marks).into_iter().map(|trouble| clean(&format!("{}: {trouble}", marks.name())))
    }));
    let full = class.marks.iter().filter(|marks| marks.is_full()).count();
    [
        lines,
        vec![
            String::new(),
            format!(
                "{full} of {} with full marks; --seed {} asks these questions again",
                class.marks.len(),
                class.seed
            ),
        ],
    ]
    .concat()
}

fn troubles(marks: &Marks) -> Vec<String> {
    let examples = marks.tasks.iter().filter_map(|mark| Some((mark, mark.example.as_ref()?)));
    let mut lines: Vec<String> = examples
        .map(|(mark, (item, mistake))| match mistake {
            Mistake::NoBuild(why) | Mistake::NoStart(why) => {
                format!("{mistake}: {}", why.trim().lines().next().unwrap_or_default())
            }
            _ if mark.unasked > 0 => {
                format!("{mistake} on {}; the last {} questions were not asked", item.example(), mark.unasked)
            }
            _ => format!("{mistake} on {}", item.example()),
        })
        .collect();
    lines.dedup();
    lines
}

fn table_of<'a>(heading: impl Iterator<Item = &'a str>, rows: impl Iterator<Item = Vec<String>>) -> Vec<u8> {
    let rows = rows.map(|row| row.iter().map(|cell| escape_csv_cell(cell)).collect::<Vec<_>>());
    encode_csv([heading.map(str::to_owned).collect()].into_iter().chain(rows))
}

pub(in crate::mark) fn csv(class: &Class<'_>) -> Vec<u8> {
    let row = |(marks, mark): (&Marks, &Mark)| {
        let example = mark.example.as_ref().map_or(String::new(), |(item, _)| item.example());
        vec![
            marks.name(),
            mark.task.name().to_owned(),
            mark.passed.to_string(),
            mark.asked.to_string(),
            example,
        ]
    };
    let rows =
        class.marks.iter().flat_map(|marks| marks.tasks.iter().map(move |mark| (marks, mark))).map(row);
    table_of(["submission", "task", "passed", "asked", "example"].into_iter(), rows)
}

/// Excel takes a file for UTF-8 only if it has a byte order mark.
pub(in crate::mark) fn grades(class: &Class<'_>) -> Vec<u8> {
    let row = |marks: &Marks| {
        let own =
            [marks.name(), class.mark(marks).to_string(), class.out_of().to_string(), class.seed.to_string()];
        own.into_iter().chain(marks.tasks.iter().map(|mark| class.earned(mark).to_string())).collect()
    };
    let heading = ["submission", "mark", "out_of", "seed"].into_iter().chain(class.tasks().map(Task::name));
    ["\u{FEFF}".into(), table_of(heading, class.marks.iter().map(row))].concat()
}

pub(in crate::mark) fn json(class: &Class<'_>) -> Value {
    let task = |mark: &Mark| {
        let example = mark.example.as_ref().map(|(item, mistake)| {
            json!({
                "question": item.example(),
                "problem": mistake.to_string(),
                "given": given(mistake),
                "right": item.answer,
                "reason": reason(item, mistake),
            })
        });
        json!({"task": mark.task.name(), "passed": mark.passed, "asked": mark.asked, "unasked": mark.unasked, "mark": class.earned(mark).number(), "example": example})
    };
    let submission = |marks: &Marks| {
        let ((passed, asked), tasks) = (marks.total(), marks.tasks.iter().map(task).collect::<Vec<_>>());
        json!({"submission": marks.name(), "mark": class.mark(marks).number(), "passed": passed, "asked": asked, "tasks": tasks})
    };
    json!({"seed": class.seed, "out_of": class.out_of().number(), "submissions": class.marks.iter().map(submission).collect::<Vec<_>>()})
}
