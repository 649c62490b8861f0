//! The `puz` command: a module for each front end, on the library's public items.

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

use crate::error::CommandError;
use std::process::ExitCode;
use std::sync::Arc;

use arguments::{Cli, Command, CommonOptions};
use clap::Parser;
use puz::accordion::Limits;
use puz::interpreter::{Settings, Verdict};

use crate::system::Interrupt;
use crate::terminal::Console;

/// What every subcommand works with.
struct CommandContext {
    common: CommonOptions,
    console: Console,
    interrupt: Interrupt,
}

impl CommandContext {
    fn limits(&self) -> Limits {
        let default = Limits::default();
        Limits {
            budget: self.common.budget.unwrap_or(default.budget),
            memory_mib: self.common.memory.unwrap_or(default.memory_mib),
        }
    }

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

/// The fallback generator of `fastrand` is seeded from the clock, which parallel runs may share.
fn random_seed() -> u64 {
    std::hash::BuildHasher::hash_one(&std::hash::RandomState::new(), ())
}

fn main() -> ExitCode {
    #[cfg(target_os = "linux")]
    if let Some(status) = mark::stand_guard() {
        return status;
    }
    let arguments = match Cli::try_parse().and_then(Cli::checked) {
        Ok(arguments) => arguments,
        Err(error) => return ExitCode::from(usage(&error).exit_status()),
    };
    let console = Console::new(arguments.common.color, arguments.common.ascii);
    let mut context = CommandContext { common: arguments.common, console, interrupt: Interrupt::install() };
    let ran = match arguments.command.unwrap_or(Command::Run(arguments.run)) {
        Command::Run(arguments) => run::run(&arguments, &mut context),
        Command::Replay(arguments) => run::replay::run(&arguments, &mut context),
        Command::Serve(arguments) => serve::run(&arguments, &mut context),
        Command::Test(arguments) => test::run(&arguments, &mut context),
        Command::Debug(arguments) => debug::run(&arguments, &mut context),
        Command::Lsp { .. } => lsp::run(&mut context),
        Command::Fmt(arguments) => Ok(fmt::run(&arguments, &mut context.console)),
        Command::Survey(arguments) => survey::run(&arguments, &mut context),
        Command::Mark(arguments) => mark::run(&arguments, &mut context),
        Command::Book(command) => book::run(&command, &mut context),
        Command::Completions { shell } => {
            context.console.write(&manuals::completions(shell));
            Ok(Verdict::Passed)
        }
        Command::Man => {
            context.console.write(&manuals::man_page());
            Ok(Verdict::Passed)
        }
    };
    let verdict = ran.unwrap_or_else(|errors| {
        context.console.command_error(&errors);
        Verdict::BadInput
    });
    let verdict = context.console.finish(verdict);
    if verdict == Verdict::Interrupted {
        context.interrupt.pass_on();
    }
    ExitCode::from(verdict.exit_status())
}

/// Help, the version, or bad usage.
fn usage(error: &clap::Error) -> Verdict {
    let mut console = Console::new(clap::ColorChoice::Never, false);
    let text = error.to_string();
    if error.use_stderr() {
        text.lines().for_each(|line| console.remark(line));
        return Verdict::BadInput;
    }
    console.write(text.as_bytes());
    console.finish(Verdict::Passed)
}
