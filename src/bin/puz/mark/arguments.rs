//! The options of `puz mark`.

use std::ffi::OsString;
use std::num::NonZeroUsize;
use std::path::PathBuf;
use std::time::Duration;

use clap::builder::{PossibleValuesParser, TypedValueParser};
use puz::GameName;

use super::build::command::CommandLine;
use super::build::sources::Language;
use super::report::marks::Weight;
use super::task::Task;
use crate::arguments::{ArgumentError, parse_seconds};

#[derive(clap::Args)]
#[command(group = clap::ArgGroup::new("no_marking").args(["list", "driver", "starter"])
    .conflicts_with_all(["grades", "csv", "feedback"]))]
pub(crate) struct Arguments {
    /// The assignment
    #[arg(value_parser = game_parser())]
    pub(super) game: GameName,
    /// A class's download from Canvas or Moodle, or each student's file, folder or zip
    #[arg(value_name = "SUBMISSION", required_unless_present = "no_marking")]
    pub(super) submissions: Vec<PathBuf>,

    /// Write each student's mark to this CSV file
    #[arg(long, value_name = "FILE")]
    pub(super) grades: Option<PathBuf>,
    /// Write --grades as this Canvas gradebook or Moodle worksheet, with the marks filled in
    #[arg(long, value_name = "EXPORT.csv", requires = "grades")]
    pub(super) gradebook: Option<PathBuf>,
    /// The assignment's title or number in a Canvas gradebook that has several
    #[arg(long, value_name = "TITLE", requires = "gradebook")]
    pub(super) column: Option<String>,
    /// Write a page of feedback for each student into this folder
    #[arg(long, value_name = "FOLDER")]
    pub(super) feedback: Option<PathBuf>,
    /// Write a CSV row for each submission and task
    #[arg(long, value_name = "FILE")]
    pub(super) csv: Option<PathBuf>,
    /// Replace output files that are already there
    #[arg(long)]
    pub(super) force: bool,

    /// Mark only this task, given by its name or course number; may be repeated
    #[arg(long, value_name = "NAME", value_delimiter = ',')]
    pub(super) task: Vec<Task>,
    /// What a task earns when all of its answers are right; may be repeated [default: 1, and 0 for no-lists and junit]
    #[arg(long, value_name = "TASK=N")]
    pub(super) weight: Vec<Weight>,
    /// The number of questions for each task [default: 200, and 25 in a handout]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=100_000))]
    pub(super) count: Option<u32>,
    /// The time for each answer; a program's start gets more
    #[arg(long, value_name = "SECONDS", default_value = "2", value_parser = parse_seconds)]
    pub(super) timeout: Duration,
    /// Mark this many submissions at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    pub(super) jobs: Option<NonZeroUsize>,

    /// Supply this file to each submission that lacks it; Driver.java or driver.py replaces the driver; may be repeated
    #[arg(long, value_name = "FILE")]
    pub(super) with: Vec<PathBuf>,
    /// The jars of JUnit 4 or 5, with which to run each student's own tests
    #[arg(long, value_name = "CLASSPATH", conflicts_with = "run")]
    pub(super) junit: Option<OsString>,
    /// How to start a program that is not Java or Python; `{}` is the submission's copy. It runs with no shell
    #[arg(long, value_name = "COMMAND", value_parser = parse_command)]
    pub(super) run: Option<CommandLine>,
    /// How to build such a program first
    #[arg(long, value_name = "COMMAND", value_parser = parse_command, requires = "run")]
    pub(super) build: Option<CommandLine>,
    /// Let the programs read this file or folder too; may be repeated
    #[arg(long, value_name = "PATH")]
    pub(super) allow: Vec<PathBuf>,
    /// Run the programs with your own rights
    #[arg(long)]
    pub(super) no_sandbox: bool,

    /// Write a handout for students, with JUnit tests that need no puz, and mark nothing
    #[arg(long, value_name = "FOLDER", conflicts_with = "submissions")]
    pub(super) starter: Option<PathBuf>,
    /// Print the questions and their right answers, and mark nothing
    #[arg(long)]
    pub(super) list: bool,
    /// Print the program that passes the questions to a student's methods, for you to edit
    #[arg(long, value_name = "LANGUAGE")]
    pub(super) driver: Option<Language>,
}

fn game_parser() -> impl TypedValueParser<Value = GameName> {
    let by_name = |name: String| {
        GameName::ALL.into_iter().find(|game| game.name() == name).ok_or(ArgumentError::UnknownGame)
    };
    PossibleValuesParser::new(GameName::ALL.map(GameName::name)).try_map(by_name)
}

fn parse_command(text: &str) -> Result<CommandLine, ArgumentError> {
    CommandLine::parse(text).ok_or(ArgumentError::InvalidCommand)
}
