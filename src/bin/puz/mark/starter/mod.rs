//! Writes a handout: JUnit tests whose expected values come from puz, and Accordion's skeleton and `Card`.
//!
//! Each test class is a template with a helper method for each task. This adds one `@Test` for each task,
//! which calls that helper once for each question, as in `moves("HK H7", "b1");`.

use std::fs;
use std::path::{Path, PathBuf};

use puz::{Disk, FileSystem, GameName};

use super::questions::QuestionSet;
use super::questions::question::join;
use super::task::Task;
use super::{Arguments, MarkError};
use crate::system::{check_output, overwrite_policy};

const DEFAULT_QUESTION_COUNT: u32 = 25;
/// The most questions for each task. Java limits a method to 64 KB.
const MAX_QUESTION_COUNT: u32 = 1000;
/// The line of a template that the tests replace.
const PLACEHOLDER: &str = "    // The tests go here.\n";

/// Writes the handout's files into a folder, and returns their paths. If any cannot be written, none is.
pub(super) fn write(
    folder: &Path,
    arguments: &Arguments,
    tasks: &[Task],
    seed: u64,
) -> Result<Vec<PathBuf>, MarkError> {
    let count = arguments.count.unwrap_or(DEFAULT_QUESTION_COUNT);
    if count > MAX_QUESTION_COUNT {
        return Err(MarkError::HandoutTooLarge(MAX_QUESTION_COUNT));
    }
    let mut tasks: Vec<Task> = tasks.iter().copied().filter(|task| !task.is_lab_rule()).collect();
    tasks.sort_by_key(|task| task.course_number());
    let tests =
        join(tasks.iter().map(|&task| test_method(QuestionSet::new(task, count as usize, seed))), "\n");

    let files = match arguments.game {
        GameName::Accordion => vec![
            ("Accordion.java", include_str!("Accordion.java")),
            ("Card.java", include_str!("Card.java")),
            ("AccordionTest.java", include_str!("AccordionTest.java")),
        ],
        GameName::Dinosaurs => vec![("DinosaursTest.java", include_str!("DinosaursTest.java"))],
    };
    let paths: Vec<PathBuf> = files.iter().map(|(name, _)| folder.join(name)).collect();
    fs::create_dir_all(folder).map_err(|error| MarkError::Write(folder.to_owned(), error))?;
    for path in &paths {
        check_output(path, overwrite_policy(arguments.force), &[])?;
    }
    for (path, (_, template)) in paths.iter().zip(files) {
        Disk.write(path, template.replace(PLACEHOLDER, &tests).as_bytes(), overwrite_policy(arguments.force))
            .map_err(|error| MarkError::Write(path.clone(), error))?;
    }
    Ok(paths)
}

/// Returns the source of one task's test. The shortest questions come first, so that the first failure
/// is the easiest to follow.
fn test_method(mut set: QuestionSet) -> String {
    set.cases.sort_by(|one, other| (one.line.len(), &one.line).cmp(&(other.line.len(), &other.line)));
    set.cases.dedup_by(|one, other| one.line == other.line);

    let helper = camel_case(set.task.name());
    let mut calls = String::new();
    for case in &set.cases {
        // No question or answer has a quote or a backslash in it.
        let arguments = case.question.fields().into_iter().skip(1).chain([case.answer.clone()]);
        calls += &format!("        {helper}(\"{}\");\n", join(arguments, "\", \""));
    }
    let name = match set.task.course_number() {
        Some(number) => format!("task{number:02}-{}", set.task.method()),
        None => format!("test-{}", set.task.method()),
    };
    format!("    @Test(timeout = 60000)\n    public void {}() {{\n{calls}    }}\n", camel_case(&name))
}

/// Turns `on-board` into `onBoard`.
fn camel_case(name: &str) -> String {
    match name.split_once('-') {
        Some((first, rest)) => format!("{first}{}{}", rest[..1].to_uppercase(), camel_case(&rest[1..])),
        None => name.to_owned(),
    }
}
