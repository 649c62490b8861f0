//! Sets up the sandbox and the marker for a class, and marks its submissions in parallel.

use std::ffi::OsStr;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::atomic::AtomicBool;
use std::{env, io};

use super::build::command::CommandLine;
use super::build::sources::Language;
use super::build::supplied::SuppliedFile;
use super::build::workspace::Workspace;
use super::build::{Builder, Commands, PYTHON, SelfTests};
use super::error::{CannotMarkError, SetupError};
use super::intake::Submission;
use super::lab_rules::JUnit;
use super::marker::Marker;
use super::process::Launcher;
use super::questions::QuestionSet;
use super::report::marks::SubmissionResult;
use super::sandbox::{Policy, Sandbox};
use super::{Arguments, MarkError};
use crate::system::{canonical_path, run_in_parallel};
use crate::terminal::progress_bar;

/// Marks the submissions, and returns their results in order. After Ctrl-C, only the first few have one.
pub(super) fn mark_all(
    arguments: &Arguments,
    submissions: &[Submission],
    question_sets: &[QuestionSet],
    interrupt: &AtomicBool,
) -> Result<Vec<SubmissionResult>, MarkError> {
    let commands = checked_commands(arguments)?;
    let supplied = arguments.with.iter().map(|path| SuppliedFile::read(path).map_err(cannot_read(path)));
    let supplied = supplied.collect::<Result<_, _>>()?;
    let class_path = junit_class_path(arguments)?;

    let scratch = private_temp_dir().map_err(|error| MarkError::Write(env::temp_dir(), error))?;
    let scratch = scratch.path();
    let launcher = Launcher { sandbox: sandbox(arguments, &class_path, scratch)?, interrupt };
    let junit = arguments.junit.is_some().then(|| JUnit::new(class_path, &launcher, scratch)).transpose()?;

    let self_tests = SelfTests::default();
    let builder =
        Builder { game: arguments.game, launcher: &launcher, scratch, commands, supplied, junit, self_tests };
    let has_chosen_tasks = !arguments.task.is_empty();
    let marker = Marker { builder, question_sets, has_chosen_tasks, timeout: arguments.timeout };

    let mut results = Vec::new();
    match marker
        .preflight(submissions)
        .and_then(|()| mark_each(&marker, submissions, arguments, &mut results))
    {
        Ok(()) | Err(MarkError::Interrupted(_)) => {}
        Err(error) => return Err(error),
    }

    // A submission with no sources was given Java's tasks, which a class without Java should not show.
    if !has_chosen_tasks && !results.iter().any(|result| result.findings.language == Some(Language::Java)) {
        for result in &mut results {
            result.tasks.retain(|result| !result.task.is_java_only_by_default());
        }
    }
    Ok(results)
}

/// Adds each submission's result to `results`, until one ends all marking.
fn mark_each(
    marker: &Marker<'_>,
    submissions: &[Submission],
    arguments: &Arguments,
    results: &mut Vec<SubmissionResult>,
) -> Result<(), MarkError> {
    let progress = progress_bar(submissions.len() as u64, "[{bar:30}] {pos}/{len} submissions");
    let mark = |index: usize, _: &AtomicBool| {
        let result = marker.mark(&submissions[index]);
        progress.inc(1);
        result
    };
    let mut outcome = Ok(());
    run_in_parallel(arguments.jobs, submissions.len(), mark, |result| {
        outcome = result.map(|result| results.push(result));
        if outcome.is_ok() { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    progress.finish_and_clear();
    outcome?;

    // A small disk may have been filled by a classmate's program, which is gone now.
    for (submission, result) in submissions.iter().zip(results) {
        if result.tasks.iter().any(|task| task.obstacle() == Some(&CannotMarkError::DiskFull)) {
            *result = marker.mark(submission)?;
        }
    }
    Ok(())
}

fn cannot_read(path: &Path) -> impl FnOnce(io::Error) -> MarkError {
    move |error| MarkError::Read(path.to_owned(), error)
}

/// Returns the teacher's commands, if there are any, after checking that they could work.
fn checked_commands(arguments: &Arguments) -> Result<Option<Commands>, MarkError> {
    let Some(run) = &arguments.run else { return Ok(None) };
    let both = || arguments.build.iter().chain([run]);
    if !both().any(CommandLine::has_placeholder) {
        return Err(MarkError::NoPlaceholder);
    }
    match both().filter_map(CommandLine::installed_program).find(|program| which::which(program).is_err()) {
        Some(missing) => Err(SetupError::NoProgram(missing.to_owned()).into()),
        None => Ok(Some(Commands { build: arguments.build.clone(), run: run.clone() })),
    }
}

/// Returns the absolute path of each entry of `--junit`, with each `FOLDER/*` replaced by its jars.
fn junit_class_path(arguments: &Arguments) -> Result<Vec<PathBuf>, MarkError> {
    let mut class_path = Vec::new();
    for entry in arguments.junit.iter().flat_map(env::split_paths).filter(|entry| entry.file_name().is_some())
    {
        let path = std::path::absolute(&entry).map_err(cannot_read(&entry))?;
        if let Some(folder) = path.parent().filter(|_| path.ends_with("*")) {
            let children =
                folder.read_dir().map_err(cannot_read(&entry))?.flatten().map(|child| child.path());
            class_path.extend(children.filter(|path| path.extension() == Some(OsStr::new("jar"))));
        } else {
            path.metadata().map_err(cannot_read(&entry))?;
            class_path.push(path);
        }
    }
    Ok(class_path)
}

/// Creates the folder that holds the workspaces, which no other user may look into.
fn private_temp_dir() -> io::Result<tempfile::TempDir> {
    let mut builder = tempfile::Builder::new();
    #[cfg(unix)]
    builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    builder.prefix("puz-").tempdir()
}

fn sandbox(arguments: &Arguments, class_path: &[PathBuf], scratch: &Path) -> Result<Sandbox, MarkError> {
    for path in &arguments.allow {
        path.metadata().map_err(cannot_read(path))?;
    }
    let commands = arguments.build.iter().chain(&arguments.run);
    let private = arguments.submissions.iter().chain(arguments.outputs()).chain(&arguments.gradebook);
    let policy = Policy {
        // A teacher's own script may start either language too.
        programs: commands
            .flat_map(CommandLine::possible_programs)
            .chain([PYTHON, "java", "javac"])
            .collect(),
        allowed: [&arguments.allow, class_path].concat(),
        hidden: private.map(PathBuf::as_path).chain([scratch]).map(canonical_path).collect(),
        is_enforced: !arguments.no_sandbox,
    };
    let trial = Workspace::for_folder(scratch, OsStr::new("trial"));
    Sandbox::new(policy, &trial.map_err(|error| MarkError::Write(scratch.to_owned(), error))?)
}
