//! `puz replay`: shows each statement, and the board after each single move.

use std::io;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::time::Duration;

use puz::engine::MoveSplitter;
use puz::interpreter::{Interpreter, Outcome, Verdict};
use puz::lang::Case;
use puz::lang::tree::{Action, Deal};
use puz::picture::Ink;
use puz::{Scene, Script, Settings};

use super::cases::select_cases;
use crate::error::CommandError;
use crate::system::{Interrupt, read_script};
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};
use crate::{CommandContext, random_seed};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The script to replay
    file: PathBuf,
    /// Replay only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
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
    /// The table of a deal of cards, which is held back while more lines of the deal may follow.
    open_deal: Option<Scene>,
    /// Whether `q` was typed, or stdout has closed.
    has_stopped: bool,
}

/// Replays a script, and returns its verdict.
pub(crate) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    let script = read_script(&arguments.file)?;
    let cases = select_cases(&script, arguments.filter.as_deref(), None)?;
    let settings = context.settings(random_seed)?;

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
        open_deal: None,
        has_stopped: false,
    };

    let mut worst = Verdict::Skipped;
    for case in &cases {
        worst = worst.or_worse(replayer.replay_case(&script, case, &settings));
        if replayer.has_stopped || worst == Verdict::Interrupted {
            break;
        }
    }
    replayer.printer.summarise_repeats();
    Ok(worst)
}

impl Replayer<'_> {
    /// Replays one case, with the statements above the first `test`, in a fresh interpreter.
    fn replay_case(&mut self, script: &Script, case: &Case, settings: &Settings) -> Verdict {
        let interrupt = self.interrupt;
        let mut interpreter = Interpreter::new(settings.clone(), terminal_files(interrupt))
            .with_monitor(terminal_monitor(interrupt));
        let mut sink = |outcome: &Outcome<'_>| {
            let flow = self.show(outcome);
            self.has_stopped |= flow.is_break();
            flow
        };

        let verdict = interrupt.catch_during(|| interpreter.run_case(script, case, &mut sink, None));
        self.has_stopped |= self.show_open_deal().is_break();
        verdict
    }

    /// Shows a statement, its output, and the board after each of its moves. `Break` ends the replay.
    fn show(&mut self, outcome: &Outcome<'_>) -> ControlFlow<()> {
        if self.printer.is_json {
            return self.printer.print(outcome);
        }

        let continues_deal = matches!(outcome.action(), Some(Action::DealContinuation(_)));
        if continues_deal {
            self.show_heading(&format!("       {}", outcome.statement()), Ink::Accent)?;
        } else {
            self.show_open_deal()?;
            self.show_heading(&format!("> {}", outcome.statement()), Ink::Accent)?;
        }
        self.printer.print(outcome)?;

        let mut scenes = self.splitter.split(outcome);
        if continues_deal || deals_cards(outcome) {
            self.open_deal = scenes.pop().map(|(_, scene)| scene);
            return ControlFlow::Continue(());
        }
        for (caption, scene) in scenes {
            if let Some(caption) = caption {
                self.show_heading(&caption, Ink::Faint)?;
            }
            self.show_board(&scene)?;
        }
        ControlFlow::Continue(())
    }

    /// Shows the table that has been held back, if there is one, now that its deal is complete.
    fn show_open_deal(&mut self) -> ControlFlow<()> {
        self.open_deal.take().map_or(ControlFlow::Continue(()), |scene| self.show_board(&scene))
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

/// Returns whether a statement has dealt cards that are written out, which indented lines may add to.
fn deals_cards(outcome: &Outcome<'_>) -> bool {
    matches!(outcome.action(), Some(Action::Deal(deal)) if matches!(**deal, Deal::Cards(_)))
}
