//! `puz replay`: shows each statement, and the board after each single move.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use puz::Scene;
use puz::engine::MoveSplitter;
use puz::interpreter::{Interpreter, Outcome, Verdict};
use puz::picture::Ink;

use crate::error::CommandError;
use crate::system::{Interrupt, read_script};
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};
use crate::{CommandContext, random_seed};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The script to replay
    file: PathBuf,
    /// Wait for Enter after each board; `q` stops
    #[arg(long, conflicts_with = "delay")]
    step: bool,
    /// Wait this long after each board [default: 700 on a terminal, else 0]
    #[arg(long, value_name = "MS")]
    delay: Option<u32>,
}

const DEFAULT_TERMINAL_DELAY_MS: u32 = 700;

/// How the replay waits after each board.
enum Pace {
    WaitForEnter,
    Delay(Duration),
}

/// A printer of outcomes that shows every board, and waits after each.
struct Replayer<'a> {
    printer: OutcomePrinter<'a>,
    interrupt: &'a Interrupt,
    pace: Pace,
    /// The splitter that turns a statement of several moves into one board for each.
    splitter: MoveSplitter,
    /// Whether a board has just been shown. The wait comes before whatever is shown next, so that none
    /// follows the last board.
    is_wait_due: bool,
}

/// Replays a script, and returns its verdict.
pub(crate) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let script = read_script(&arguments.file)?;
    let mut interpreter =
        Interpreter::new(context.settings(random_seed)?, terminal_files(&context.interrupt))
            .with_monitor(terminal_monitor(&context.interrupt));

    let delay =
        arguments.delay.unwrap_or(if context.console.is_terminal { DEFAULT_TERMINAL_DELAY_MS } else { 0 });
    let mut replayer = Replayer {
        printer: OutcomePrinter::new(&mut context.console, &context.common),
        interrupt: &context.interrupt,
        pace: if arguments.step {
            Pace::WaitForEnter
        } else {
            Pace::Delay(Duration::from_millis(delay.into()))
        },
        splitter: MoveSplitter::default(),
        is_wait_due: false,
    };

    let verdict =
        context.interrupt.catch_during(|| interpreter.run(&script, |outcome| replayer.show(outcome)));
    replayer.printer.summarise_repeats();
    Ok(verdict)
}

impl Replayer<'_> {
    /// Shows a statement, its output, and the board after each of its moves. `Break` ends the replay.
    fn show(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        if self.printer.is_json {
            return self.printer.print(outcome);
        }

        self.show_heading(&format!("> {}", outcome.statement()), Ink::Accent)?;
        self.printer.print(outcome)?;
        for (caption, scene) in self.splitter.split(outcome) {
            if let Some(caption) = caption {
                self.show_heading(&caption, Ink::Faint)?;
            }
            self.show_board(&scene)?;
        }
        ControlFlow::Continue(())
    }

    /// Prints a line in an ink, after any wait that is due.
    fn show_heading(&mut self, text: &str, ink: Ink) -> ControlFlow<()> {
        if std::mem::take(&mut self.is_wait_due) {
            self.wait()?;
        }
        let console = &mut *self.printer.console;
        console.write(format!("{}\n", console.out_style.paint(text, ink)).as_bytes());
        console.break_if_closed()
    }

    fn show_board(&mut self, scene: &Scene) -> ControlFlow<()> {
        let console = &mut *self.printer.console;
        console.board(scene);
        console.line("");
        self.is_wait_due = true;
        console.break_if_closed()
    }

    /// Waits as the pace says, and returns `Break` if `q` is typed. Once stdin has ended, it waits no more.
    fn wait(&mut self) -> ControlFlow<()> {
        match self.pace {
            Pace::Delay(Duration::ZERO) => {}
            Pace::Delay(delay) => {
                self.printer.console.flush();
                self.interrupt.exit_during(|| std::thread::sleep(delay));
            }
            Pace::WaitForEnter => {
                self.printer.console.write_err("Enter goes on, q stops: ");
                let mut answer = String::new();
                match self.interrupt.exit_during(|| io::stdin().read_line(&mut answer)) {
                    Ok(0) | Err(_) => self.pace = Pace::Delay(Duration::ZERO),
                    Ok(_) if answer.trim().eq_ignore_ascii_case("q") => return ControlFlow::Break(()),
                    Ok(_) => {}
                }
            }
        }
        ControlFlow::Continue(())
    }
}
