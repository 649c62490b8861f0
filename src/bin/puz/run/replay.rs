//! `puz replay`: shows each statement, and the board after each single move.

use crate::error::CommandError;
use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use puz::Scene;
use puz::engine::MoveSplitter;
use puz::interpreter::{Interpreter, Outcome, Verdict};
use puz::picture::Ink;

use super::{CommandContext, random_seed};
use crate::Interrupt;
use crate::system::read_script;
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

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

const DELAY_ON_A_TERMINAL_MS: u32 = 700;

enum Pace {
    Enter,
    Delay(Duration),
}

struct Player<'a> {
    printer: OutcomePrinter<'a>,
    interrupt: &'a Interrupt,
    pace: Pace,
    steps: MoveSplitter,
    /// The wait after a board comes before whatever is shown next, so none follows the last.
    is_wait_due: bool,
}

pub(crate) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let script = read_script(&arguments.file)?;
    let mut interpreter =
        Interpreter::new(context.settings(random_seed)?, terminal_files(&context.interrupt))
            .with_monitor(terminal_monitor(&context.interrupt));
    let delay =
        arguments.delay.unwrap_or(if context.console.is_terminal { DELAY_ON_A_TERMINAL_MS } else { 0 });
    let mut player = Player {
        printer: OutcomePrinter::new(&mut context.console, context.common.json),
        interrupt: &context.interrupt,
        pace: if arguments.step { Pace::Enter } else { Pace::Delay(Duration::from_millis(delay.into())) },
        steps: MoveSplitter::default(),
        is_wait_due: false,
    };
    let verdict = context.interrupt.watched(|| interpreter.run(&script, |outcome| player.show(outcome)));
    player.printer.sum_up_repeats();
    Ok(verdict)
}

impl Player<'_> {
    fn show(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        if self.printer.is_json {
            return self.printer.print(outcome);
        }
        self.heading(&format!("> {}", outcome.statement()), Ink::Accent)?;
        self.printer.print(outcome)?;
        for (caption, scene) in self.steps.of(outcome) {
            if let Some(caption) = caption {
                self.heading(&caption, Ink::Faint)?;
            }
            self.board(&scene)?;
        }
        ControlFlow::Continue(())
    }

    fn heading(&mut self, text: &str, ink: Ink) -> ControlFlow<()> {
        if std::mem::take(&mut self.is_wait_due) {
            self.wait()?;
        }
        let console = &mut *self.printer.console;
        console.write(format!("{}\n", console.out_style.paint(text, ink)).as_bytes());
        console.flow()
    }

    fn board(&mut self, scene: &Scene) -> ControlFlow<()> {
        let console = &mut *self.printer.console;
        console.picture(&scene.draw(console.out_style.look()));
        console.line("");
        self.is_wait_due = true;
        console.flow()
    }

    fn wait(&mut self) -> ControlFlow<()> {
        match self.pace {
            Pace::Delay(Duration::ZERO) => {}
            Pace::Delay(delay) => {
                self.printer.console.flush();
                self.interrupt.unwatched(|| std::thread::sleep(delay));
            }
            Pace::Enter => {
                self.printer.console.write_err("Enter goes on, q stops: ");
                let mut answer = String::new();
                match self.interrupt.unwatched(|| io::stdin().read_line(&mut answer)) {
                    Ok(0) | Err(_) => self.pace = Pace::Delay(Duration::ZERO),
                    Ok(_) if answer.trim().eq_ignore_ascii_case("q") => return ControlFlow::Break(()),
                    Ok(_) => {}
                }
            }
        }
        ControlFlow::Continue(())
    }
}
