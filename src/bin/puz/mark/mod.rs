//! `puz mark`: marks students' programs for the two assignments.
//!
//! A run goes through these steps, each of which is a module:
//!
//! 1. [`questions`] generates each [`task`]'s questions, with their right answers.
//! 2. [`intake`] finds one submission for each student.
//! 3. [`class`] sets up the [`sandbox`], and gives each submission to the [`marker`].
//! 4. The marker has it built ([`build`]), and the [`examiner`] puts the questions to the running
//!    [`process`]. A failed question is shrunk to a smallest example.
//! 5. [`report`] turns the results into marks, tables and feedback.
//!
//! A 0 is always the student's own doing. Whatever else goes wrong is an [`error`], which either leaves
//! one mark blank or stops the run before any file is written.

mod arguments;
mod build;
mod class;
mod error;
mod examiner;
mod intake;
mod lab_rules;
mod marker;
mod preflight;
mod process;
mod questions;
mod report;
mod sandbox;
mod starter;
mod task;

pub(crate) use arguments::Arguments;
use error::MarkError;
use puz::Verdict;
use questions::QuestionSet;
use report::gradebook::Gradebook;
use report::marks::{ClassResults, Weights};
use report::{feedback, summary, tables};
#[cfg(target_os = "linux")]
pub(crate) use sandbox::run_if_guard;
use task::Task;

use crate::error::CommandError;
use crate::{CommandContext, random_seed};

const DEFAULT_QUESTION_COUNT: u32 = 200;
/// How many seeds are drawn from: too many to try them all, and few enough that a spreadsheet shows
/// every digit.
const SEED_COUNT: u64 = 100_000_000_000;

/// Runs the subcommand.
pub(crate) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    dispatch(arguments, context).map_err(|error| error.into_diagnostic().into())
}

fn dispatch(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, MarkError> {
    let seed = context.common.seed.unwrap_or_else(|| random_seed() % SEED_COUNT);
    let tasks = chosen_tasks(arguments)?;
    if let Some(language) = arguments.driver {
        context.console.write(build::driver::built_in(language).as_bytes());
    } else if let Some(folder) = &arguments.starter {
        for path in starter::write(folder, arguments, &tasks, seed)? {
            context.console.line(&format!("wrote {}", path.display()));
        }
    } else if arguments.list {
        let is_listed = |task: &Task| !arguments.task.is_empty() || !task.is_java_only_by_default();
        for set in question_sets(arguments, tasks.into_iter().filter(is_listed), seed) {
            tables::question_list(&set).for_each(|row| context.console.json(&row));
        }
        context.console.note(&format!("--seed {seed} asks these questions"));
    } else {
        return mark(arguments, &question_sets(arguments, tasks.into_iter(), seed), seed, context);
    }
    Ok(Verdict::Passed)
}

/// Returns the tasks that `--task` names, or else all of the assignment's.
fn chosen_tasks(arguments: &Arguments) -> Result<Vec<Task>, MarkError> {
    let mut tasks: Vec<Task> = Task::all_of(arguments.game).collect();
    let junit = arguments.junit.as_ref().map(|_| Task::Junit);
    let mut named =
        arguments.task.iter().copied().chain(arguments.weight.iter().map(|weight| weight.task)).chain(junit);
    if let Some(foreign) = named.find(|task| !tasks.contains(task)) {
        return Err(MarkError::NoSuchTask(arguments.game, foreign));
    }
    tasks.retain(|task| arguments.task.is_empty() || arguments.task.contains(task));
    Ok(tasks)
}

fn question_sets(arguments: &Arguments, tasks: impl Iterator<Item = Task>, seed: u64) -> Vec<QuestionSet> {
    let count = arguments.count.unwrap_or(DEFAULT_QUESTION_COUNT) as usize;
    tasks.map(|task| QuestionSet::new(task, count, seed)).collect()
}

fn mark(
    arguments: &Arguments,
    sets: &[QuestionSet],
    seed: u64,
    context: &mut CommandContext,
) -> Result<Verdict, MarkError> {
    let weights = Weights(&arguments.weight);
    if arguments.junit.is_none() && weights.counts(Task::Junit) {
        return Err(MarkError::JUnitNeeded);
    }
    let intake = intake::find_submissions(&arguments.submissions)?;
    let submissions = &intake.submissions;
    let read_gradebook = |path| Gradebook::read(path, arguments, submissions);
    let gradebook = arguments.gradebook.as_deref().map(read_gradebook).transpose()?;
    arguments.check_outputs(submissions)?;
    for name in &intake.strays {
        context
            .console
            .warning(&format!("{name} is in the download but names no student, so it is not marked"));
    }

    context.interrupt.catch_termination_signals();
    let interrupt = &context.interrupt.is_requested;
    let results =
        context.interrupt.catch_during(|| class::mark_all(arguments, submissions, sets, interrupt))?;
    let class = ClassResults { submissions: results, weights, seed };
    print_results(&class, submissions.len(), context);
    if context.interrupt.is_requested() {
        context.console.note("marking was interrupted, so no file is written");
        return Ok(Verdict::Interrupted);
    }

    let filled = gradebook.map(|gradebook| gradebook.fill(&class));
    arguments.write_outputs(&class, filled.as_ref().map(|filled| &*filled.csv))?;
    for line in filled.iter().flat_map(|filled| &filled.mismatches) {
        if context.common.json { context.console.note(line) } else { context.console.line(line) }
    }
    let is_all_right = class.submissions.iter().all(|result| class.has_full_marks(result));
    Ok(if is_all_right { Verdict::Passed } else { Verdict::Failed })
}

/// Prints the summary, after the feedback page if there is just one submission.
fn print_results(class: &ClassResults<'_>, submission_count: usize, context: &mut CommandContext) {
    if context.common.json {
        context.console.json(&tables::json(class));
        return;
    }
    let style = context.console.out_style;
    let clean = |text: &str| style.escape(text).into_owned();
    let mut lines = Vec::new();
    if let ([only], 1) = (&class.submissions[..], submission_count) {
        lines.extend(feedback::page(only, class).lines().map(clean));
        lines.push(String::new());
    }
    lines.extend(summary::lines(class, clean));
    context.console.write((lines.join("\n") + "\n").as_bytes());
}
