//! `puz mark`. Puts questions to each student's program, judges the answers, and cuts each failed task
//! down to a smallest example.

mod build;
mod error;
mod examiner;
mod marker;
mod process;
mod questions;
mod report;
mod sandbox;

use crate::error::CommandError;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::time::Duration;

use build::command::CommandLine;
use build::recipe::{Language, Recipe, main_source};
use clap::builder::{PossibleValuesParser, TypedValueParser};
use error::MarkError;
use marker::Marker;
use puz::{GameName, Verdict};
use questions::Paper;
use questions::question::Task;
use report::marks::{Class, Marks, Weight};
use sandbox::Sandbox;
#[cfg(target_os = "linux")]
pub(crate) use sandbox::stand_guard;

use crate::arguments::{ArgumentError, parse_seconds};
use crate::system::{canonical_path, run_in_parallel};
use crate::terminal::progress_bar;
use crate::{CommandContext, random_seed};

/// Too many to try them all, and short enough that a spreadsheet shows every digit.
const DRAWN_SEEDS: u64 = 100_000_000_000;

#[derive(clap::Args)]
pub(super) struct Arguments {
    /// The assignment
    #[arg(value_parser = game())]
    game: GameName,
    /// Each student's file or folder
    #[arg(value_name = "SUBMISSION", required_unless_present_any = ["list", "driver"])]
    submissions: Vec<PathBuf>,
    /// How to start a program that is not Java or Python; `{}` is the submission's copy. It runs with no shell
    #[arg(long, value_name = "COMMAND", value_parser = command)]
    run: Option<CommandLine>,
    /// How to build a program first
    #[arg(long, value_name = "COMMAND", value_parser = command, requires = "run")]
    build: Option<CommandLine>,
    /// The questions for each task
    #[arg(long, value_name = "N", default_value = "200", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    count: u32,
    /// Mark only this task; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    task: Vec<Task>,
    /// What a task earns when all of its answers are right; may be repeated [default: 1]
    #[arg(long, value_name = "TASK=N")]
    weight: Vec<Weight>,

    /// The time for each answer; a program's start gets more
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    timeout: Duration,
    /// Mark this many submissions at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write each submission's mark, for a gradebook
    #[arg(long, value_name = "FILE")]
    grades: Option<PathBuf>,

    /// Write a row for each submission and task
    #[arg(long, value_name = "FILE")]
    csv: Option<PathBuf>,
    /// Write a page of text for each student
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Replace output files that are already there
    #[arg(long)]
    force: bool,

    /// Let the programs read this too; may be repeated
    #[arg(long, value_name = "PATH")]
    allow: Vec<PathBuf>,

    /// Run the programs with your own rights
    #[arg(long)]
    no_sandbox: bool,

    /// Print the questions and their right answers, and run nothing
    #[arg(long)]
    list: bool,
    /// Print a program that joins the questions to the assignment's methods
    #[arg(long, value_name = "LANGUAGE")]
    driver: Option<Language>,
}

fn game() -> impl TypedValueParser<Value = GameName> {
    let named = |name: String| {
        GameName::ALL.into_iter().find(|game| game.name() == name).ok_or(ArgumentError::UnknownGame)
    };
    PossibleValuesParser::new(GameName::ALL.map(GameName::name)).try_map(named)
}

fn command(text: &str) -> Result<CommandLine, ArgumentError> {
    CommandLine::parse(text).ok_or(ArgumentError::InvalidCommand)
}

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    if let Some(language) = arguments.driver {
        context.console.write(language.driver(arguments.game).as_bytes());
        return Ok(Verdict::Passed);
    }
    mark(arguments, context).map_err(|error| error.diagnostic().into())
}

fn mark(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, MarkError> {
    let seed = context.common.seed.unwrap_or_else(|| random_seed() % DRAWN_SEEDS);
    let papers = papers(arguments, seed)?;
    if arguments.list {
        papers.iter().flat_map(Paper::listing).for_each(|item| context.console.json(&item));
        context.console.note(&format!("--seed {seed} asks these questions"));
        return Ok(Verdict::Passed);
    }
    let commands = commands(arguments)?;
    arguments.check_outputs()?;
    context.interrupt.catch_termination_signals();
    let marks = context.interrupt.catch_during(|| mark_class(arguments, &commands, &papers, context))?;
    let class = Class { marks, weights: &arguments.weight, seed };

    if context.common.json {
        context.console.json(&report::tables::json(&class));
    } else {
        let style = context.console.out_style;
        let table = report::tables::table(&class, |text| style.escape(text).into_owned());
        table.iter().for_each(|line| context.console.write(format!("{line}\n").as_bytes()));
    }
    if class.marks.len() < arguments.submissions.len() {
        context.console.note("marking was interrupted, so no file is written");
        return Ok(Verdict::Interrupted);
    }
    arguments.write_outputs(&class)?;
    Ok(if class.marks.iter().all(Marks::is_full) { Verdict::Passed } else { Verdict::Failed })
}

fn papers(arguments: &Arguments, seed: u64) -> Result<Vec<Paper>, MarkError> {
    let tasks = Task::of(arguments.game);
    let mut named = arguments.task.iter().chain(arguments.weight.iter().map(|weight| &weight.0));
    if let Some(&other) = named.find(|task| !tasks.contains(task)) {
        return Err(MarkError::NoSuchTask(arguments.game, other));
    }
    let chosen = tasks.iter().filter(|task| arguments.task.is_empty() || arguments.task.contains(task));
    Ok(chosen.map(|&task| Paper::new(task, arguments.count as usize, seed)).collect())
}

/// The commands that the submissions need, once all of those and all of their programs are found.
fn commands(arguments: &Arguments) -> Result<Vec<CommandLine>, MarkError> {
    for path in arguments.submissions.iter().chain(&arguments.allow) {
        let opened =
            if path.is_file() { std::fs::File::open(path).map(drop) } else { path.read_dir().map(drop) };
        opened.map_err(|error| MarkError::Read(path.clone(), error))?;
    }
    let mut commands: Vec<CommandLine> = arguments.build.iter().chain(&arguments.run).cloned().collect();
    if commands.is_empty() {
        let languages: Vec<Language> = arguments
            .submissions
            .iter()
            .filter_map(|path| Some(main_source(path, arguments.game).ok()?.0))
            .collect();
        let used =
            [Language::Java, Language::Python].into_iter().filter(|language| languages.contains(language));
        commands.extend(used.flat_map(Language::programs).map(|&program| CommandLine::new([program])));
    } else if !commands.iter().any(CommandLine::takes_submission) {
        return Err(MarkError::SameForAll);
    }
    match commands.iter().enumerate().find_map(|(place, command)| command.missing_program(place > 0)) {
        Some(program) => Err(MarkError::NoProgram(program.to_owned())),
        None => Ok(commands),
    }
}

/// In the order given, as far as it gets.
fn mark_class(
    arguments: &Arguments,
    commands: &[CommandLine],
    papers: &[Paper],
    context: &CommandContext,
) -> Result<Vec<Marks>, MarkError> {
    let Arguments { submissions, .. } = arguments;
    let mut scratch = tempfile::Builder::new();
    #[cfg(unix)]
    scratch.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o700));
    let scratch =
        scratch.prefix("puz-").tempdir().map_err(|error| MarkError::Write(std::env::temp_dir(), error))?;
    let private = submissions.iter().chain(arguments.outputs()).map(PathBuf::as_path).chain([scratch.path()]);
    let hidden: Vec<PathBuf> = private.map(canonical_path).collect();
    let mut marker = Marker {
        game: arguments.game,
        papers,
        recipe: arguments.run.clone().map(|run| Recipe { build: arguments.build.clone(), run }),
        sandbox: Sandbox::new(commands, &arguments.allow, &hidden, !arguments.no_sandbox),
        scratch: scratch.path(),
        timeout: arguments.timeout,
        interrupt: &context.interrupt.is_requested,
    };
    marker.sandbox.try_out(&marker.workspace(Path::new("trial"))?)?;
    marker.check_commands(submissions)?;

    let (bar, mut class) =
        (progress_bar(submissions.len() as u64, "[{bar:30}] {pos}/{len} submissions"), Vec::new());
    let mark = |index: usize, _: &_| marker.mark(&submissions[index]).inspect(|_| bar.inc(1));
    run_in_parallel(arguments.jobs, submissions.len(), mark, |marked| {
        let goes_on = matches!(marked, Ok(Some(_)));
        class.extend(marked.transpose());
        if goes_on { ControlFlow::Continue(()) } else { ControlFlow::Break(()) }
    });
    bar.finish_and_clear();
    class.into_iter().collect()
}
