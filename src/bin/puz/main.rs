//! The `puz` command, which is built on the library's public items.
//!
//! `main` parses the command line (`arguments`), and hands over to one module for each front end. The front
//! ends share `terminal`, for stdout and stderr, and `system`, for files, threads and signals. Each returns a
//! verdict, which becomes the exit status, or an `error` if it cannot use its input.

mod arguments;
mod book;
mod debug;
mod error;
mod fmt;
mod lsp;
mod manuals;
mod mark;
mod prompt;
mod run;
mod serve;
mod survey;
mod system;
mod terminal;
mod test;

use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Cli, Command, CommonOptions};
use puz::accordion::Limits;
use puz::interpreter::{Settings, Verdict};

use crate::error::CommandError;
use crate::system::Interrupt;
use crate::terminal::{Charset, Console};

/// The options, streams and Ctrl-C handler that every subcommand works with.
struct CommandContext {
    common: CommonOptions,
    console: Console,
    interrupt: Interrupt,
}

impl CommandContext {
    /// Returns the limits of each search, from `--budget` and `--memory`.
    fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            budget: self.common.budget.unwrap_or(default.budget),
            memory_mib: self.common.memory.unwrap_or(default.memory_mib),
        }
    }

    /// Returns the interpreter's settings, reading the book that `--book` names. `default_seed` is called
    /// only if there is no `--seed`.
    fn settings(&self, default_seed: impl FnOnce() -> u64) -> Result<Settings, CommandError> {
        Ok(Settings {
            seed: self.common.seed.unwrap_or_else(default_seed),
            book: self.common.book.as_deref().map(book::read).transpose()?.map(Arc::new),
            limits: self.limits(),
            keep_going: self.common.keep_going,
            ..Settings::default()
        })
    }
}

/// Returns a seed that differs from run to run. The fallback generator of `fastrand` will not do: it is
/// seeded from the clock, which parallel runs may share.
fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

fn main() -> ExitCode {
    // `puz mark` starts this same program to supervise each sandbox.
    #[cfg(target_os = "linux")]
    if let Some(status) = mark::run_if_guard() {
        return status;
    }

    let cli = match Cli::from_environment() {
        Ok(cli) => cli,
        Err(error) => return ExitCode::from(print_clap_message(&error).exit_status()),
    };
    let console = Console::new(cli.common.color, Charset::from_flag(cli.common.ascii));
    let mut context = CommandContext { common: cli.common, console, interrupt: Interrupt::install() };

    let command = cli.command.unwrap_or(Command::Run(cli.run));
    let verdict = run_command(command, &mut context).unwrap_or_else(|error| {
        context.console.command_error(&error);
        Verdict::BadInput
    });

    let verdict = context.console.finish(verdict);
    if verdict == Verdict::Interrupted {
        context.interrupt.reraise();
    }
    ExitCode::from(verdict.exit_status())
}

fn run_command(command: Command, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    match command {
        Command::Run(arguments) => run::run(&arguments, context),
        Command::Replay(arguments) => run::replay::run(&arguments, context),
        Command::Serve(arguments) => serve::run(&arguments, context),
        Command::Test(arguments) => test::run(&arguments, context),
        Command::Debug(arguments) => debug::run(&arguments, context),
        Command::Lsp { .. } => lsp::run(context),
        Command::Fmt(arguments) => Ok(fmt::run(&arguments, &mut context.console)),
        Command::Survey(arguments) => survey::run(&arguments, context),
        Command::Mark(arguments) => mark::run(&arguments, context),
        Command::Book(command) => book::run(&command, context),
        Command::Completions { shell } => {
            context.console.write(&manuals::completions(shell));
            Ok(Verdict::Passed)
        }
        Command::Man => {
            context.console.write(&manuals::man_page());
            Ok(Verdict::Passed)
        }
    }
}

/// Prints what clap has to say in place of arguments: help or the version on stdout, or bad usage on stderr.
fn print_clap_message(error: &clap::Error) -> Verdict {
    let mut console = Console::new(clap::ColorChoice::Never, Charset::FromLocale);
    let text = error.to_string();
    if error.use_stderr() {
        text.lines().for_each(|line| console.remark(line));
        return Verdict::BadInput;
    }

    console.write(text.as_bytes());
    console.finish(Verdict::Passed)
}
