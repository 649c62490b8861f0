//! The command line: the subcommands, the options that they share, and errors in the values of options.
//!
//! Each subcommand's own arguments are in its module. Doc comments on clap's items are the text of `--help`.

use std::num::NonZeroU32;
use std::path::PathBuf;
use std::time::Duration;

use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{Args, ColorChoice, CommandFactory, FromArgMatches, Parser, Subcommand};
use puz::lang::SyntaxError;

use crate::book::BookCommand;

const AFTER_HELP: &str = "\
With no script, puz opens its prompt on a terminal, and otherwise runs stdin line by line.
`puz -e help` lists the language's commands, and `puz book print` makes puzzles to print.

Exit status: 0 all is well; 1 a check failed or a statement was refused; 2 bad usage, a syntax \
error or a script that cannot be read; 130 interrupted.";

/// Play, replay and test Accordion solitaire and Dinosaurs: Mystic Islands
#[derive(Parser)]
#[command(name = "puz", bin_name = "puz", version, after_help = AFTER_HELP)]
#[command(color = ColorChoice::Never, max_term_width = 100)]
pub(crate) struct Cli {
    #[command(subcommand)]
    pub(crate) command: Option<Command>,
    #[command(flatten)]
    pub(crate) run: crate::run::Arguments,
    #[command(flatten)]
    pub(crate) common: CommonOptions,
}

/// The common options that only some subcommands use, by their ids. `--color` and `--ascii` apply to every
/// error message.
const SELECTIVE_OPTIONS: [&str; 6] = ["seed", "book", "budget", "memory", "keep_going", "json"];

/// Returns those of [`SELECTIVE_OPTIONS`] that a subcommand has no use for.
fn unused_options(subcommand: &str) -> impl Iterator<Item = &'static str> + use<> {
    let used: &[&str] = match subcommand {
        "serve" | "debug" | "lsp" => &["seed", "book", "budget", "memory", "keep_going"],
        "mark" => &["seed", "json"],
        "book" => &["seed", "book", "json"],
        "list" => &["book", "json"],
        "new" => &["seed"],
        "print" => &["book"],
        "fmt" | "completions" | "man" => &[],
        _ => &SELECTIVE_OPTIONS,
    };
    SELECTIVE_OPTIONS.into_iter().filter(|option| !used.contains(option))
}

/// Hides from a subcommand's help, and from those of its own subcommands, each option that it does not use.
fn hide_unused_options(subcommand: clap::Command, root: &clap::Command) -> clap::Command {
    let unused = unused_options(subcommand.get_name());
    let options = unused.filter_map(|id| root.get_arguments().find(|option| option.get_id() == id));
    // A subcommand's own copy of an option takes the place of the global one.
    let hidden: Vec<clap::Arg> = options.map(|option| option.clone().hide(true)).collect();
    subcommand.args(hidden).mut_subcommands(|inner| hide_unused_options(inner, root))
}

impl Cli {
    /// Returns the whole grammar, in which each subcommand offers only the options that it uses.
    pub(crate) fn grammar() -> clap::Command {
        let root = Cli::command();
        Cli::command().mut_subcommands(|subcommand| hide_unused_options(subcommand, &root))
    }

    /// Parses the process's arguments. On Windows, whose shells do not, it first expands wildcards.
    pub(crate) fn from_environment() -> Result<Cli, clap::Error> {
        let matches = Cli::grammar().try_get_matches_from(wild::args_os())?;
        let mut level = &matches;
        while let Some((name, inner)) = level.subcommand() {
            let is_given = |id: &&str| matches.value_source(id) == Some(ValueSource::CommandLine);
            if let Some(id) = unused_options(name).find(is_given) {
                let message = format!("`{name}` does not use --{}, so leave it out", id.replace('_', "-"));
                return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
            }
            level = inner;
        }
        Cli::from_arg_matches(&matches)?.validate()
    }

    /// Rejects scripts, `-e` and `-i` before a subcommand. The common options may come there, so clap cannot
    /// rule this out by itself.
    fn validate(self) -> Result<Cli, clap::Error> {
        let crate::run::Arguments { files, statements, interactive } = &self.run;
        if self.command.is_some() && (*interactive || !files.is_empty() || !statements.is_empty()) {
            let message = "-e, -i and scripts cannot come before a subcommand";
            return Err(Cli::command().error(ErrorKind::ArgumentConflict, message));
        }
        Ok(self)
    }
}

#[derive(Args)]
#[command(next_help_heading = "Common options")]
pub(crate) struct CommonOptions {
    /// Fix the random choices (`puz test` uses 0 unless told)
    #[arg(long, global = true, value_name = "N")]
    pub(crate) seed: Option<u64>,
    /// Take Dinosaurs puzzles from this book file
    #[arg(long, global = true, value_name = "FILE")]
    pub(crate) book: Option<PathBuf>,
    /// Stop each search after N positions, and answer `unknown` [default: 100000000]
    #[arg(long, global = true, value_name = "N")]
    pub(crate) budget: Option<u64>,
    /// Cap the memory of each search [default: 256]
    #[arg(long, global = true, value_name = "MIB")]
    pub(crate) memory: Option<NonZeroU32>,
    /// When to use colour
    #[arg(long, global = true, value_name = "WHEN", default_value_t)]
    pub(crate) color: ColorChoice,
    /// Print only ASCII
    #[arg(long, global = true)]
    pub(crate) ascii: bool,
    /// Carry on after an illegal move or other refused statement; on a pipe, after a syntax error too
    #[arg(long, global = true)]
    pub(crate) keep_going: bool,
    /// Print one JSON object for each statement
    #[arg(long, global = true)]
    pub(crate) json: bool,
}

#[derive(Subcommand)]
pub(crate) enum Command {
    /// Play both games in the browser
    Serve(crate::serve::Arguments),
    /// Run scripts, each with a fresh state
    Run(crate::run::Arguments),
    /// Play a script back, with the board after each move
    Replay(crate::run::replay::Arguments),
    /// Run scripts as tests
    Test(crate::test::Arguments),
    /// Run a script one statement at a time, and look inside it
    Debug(crate::debug::Arguments),

    /// Run the language server, which an editor starts
    Lsp {
        /// Some editors give this.
        #[arg(long, hide = true)]
        stdio: bool,
    },

    /// Format scripts in the standard style
    Fmt(crate::fmt::Arguments),
    /// Measure many Accordion deals
    Survey(crate::survey::Arguments),
    /// Mark students' programs
    Mark(crate::mark::Arguments),
    /// Grade, make and print books of Dinosaurs objectives
    #[command(subcommand)]
    Book(BookCommand),
    /// Print a completion script for a shell
    Completions {
        /// The shell to complete in
        shell: clap_complete::Shell,
    },
    /// Print the man page
    Man,
}

/// Why the value of an option is invalid. clap prints it after the option's name and value.
#[derive(Debug, thiserror::Error)]
pub(crate) enum ArgumentError {
    #[error("that is not a game")]
    UnknownGame,
    #[error("a command needs a program, and its quotes closed")]
    InvalidCommand,
    #[error("write FROM..TO, with deal numbers from 0 to 4294967295")]
    InvalidRange,
    #[error("the range runs backwards")]
    BackwardsRange,
    #[error("a deal has 1 to 52 cards")]
    InvalidCardCount,
    #[error("write a number of seconds above 0, such as 2 or 0.5")]
    InvalidSeconds,
    #[error("{}", .0.kind)]
    InvalidRules(Box<SyntaxError>),
    #[error("write a task and a number from 0 up, such as solutions=2.5")]
    InvalidWeight,
    #[error("that is not a level")]
    UnknownLevel,
}

/// Parses a number of seconds above zero, such as `2` or `0.5`.
pub(crate) fn parse_seconds(text: &str) -> Result<Duration, ArgumentError> {
    let time = text.parse().ok().and_then(|seconds| Duration::try_from_secs_f64(seconds).ok());
    time.filter(|time| !time.is_zero()).ok_or(ArgumentError::InvalidSeconds)
}
