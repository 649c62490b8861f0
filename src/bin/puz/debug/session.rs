//! What happens each time that a debugged script pauses.

use std::cell::RefCell;
use std::io::Stdin;
use std::ops::ControlFlow;

use puz::interpreter::{Debugger, PauseReason, Paused};
use puz::picture::Ink;
use puz::text::LineReader;
use puz::{Engine, Scene};

use super::breakpoint::{Breakpoint, BreakpointError};
use crate::prompt::Input;
use crate::system::Interrupt;
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

const WORDS: &[&str] = &["step", "over", "out", "go", "stop at", "stops", "unstop", "where"];
const HELP: [&str; 5] = [
    "step, over, out    run one statement: into a call, past it, or to the end of this one. Enter repeats",
    "go                 run to the next stop, refusal or failed check. Ctrl-C stops too",
    "stop at LINE       or FILE:LINE, and perhaps `if CONDITION`. `stops` lists them, and `unstop [LINE]` clears",
    "where, quit        show the calls that led here; leave",
    "Anything else is a statement, which runs here: $n, vars, moves, show, let n = 3, help move",
];

pub(super) enum DebugInput {
    Terminal(Box<Input>),
    Pipe(Box<LineReader<Stdin>>),
}

#[derive(Clone, Copy, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum Pace {
    Step,
    Over,
    Out,
    Go,
}

pub(super) struct DebugSession<'a, 'c> {
    printer: &'a RefCell<OutcomePrinter<'c>>,
    interrupt: &'a Interrupt,
    source: DebugInput,
    stops: Vec<Breakpoint>,
    /// The last one that was asked for, and the depth that it was asked at.
    pace: (Pace, usize),
    shown: Option<Scene>,
    pub(super) has_left: bool,
}

impl Debugger for DebugSession<'_, '_> {
    fn pause(&mut self, moment: PauseReason, paused: &mut Paused<'_, '_>) -> ControlFlow<()> {
        let Some(why) = self.reason_to_stop(moment, paused) else { return ControlFlow::Continue(()) };
        self.interrupt.clear();
        self.show_board(paused);
        self.show_place(why, paused);
        loop {
            let typed = self.read(paused).unwrap_or_else(|| "quit".to_owned());
            let (first, rest) = typed.trim().split_once(char::is_whitespace).unwrap_or((typed.trim(), ""));
            match (&*first.to_ascii_lowercase(), rest.trim()) {
                (word, "") if let Ok(pace) = word.parse() => break self.pace = (pace, paused.depth()),
                ("", _) => break self.pace.1 = paused.depth(),
                ("quit" | "exit", "") => break self.has_left = true,
                ("help", "") => HELP.iter().for_each(|line| self.say(line)),
                ("where", "") => {
                    self.show_place("", paused);
                    paused.callers().iter().for_each(|caller| self.say(&format!("  {caller}")));
                }
                ("stops", "") if self.stops.is_empty() => self.say("no stops"),
                ("stops", "") => self.stops.iter().for_each(|stop| self.say(&stop.to_string())),
                ("unstop", "") => self.stops.clear(),
                (word @ ("stop" | "unstop"), place) => {
                    match self.change_stop(word == "stop", place, paused) {
                        Ok(()) => {}
                        Err(BreakpointError::Syntax(errors)) => {
                            self.printer.borrow_mut().command_error(&errors)
                        }
                        Err(error) => self.printer.borrow_mut().console.error(error),
                    }
                }
                _ => {
                    paused
                        .run(&typed)
                        .unwrap_or_else(|errors| self.printer.borrow_mut().command_error(&errors.into()));
                    self.interrupt.clear();
                    self.show_board(paused);
                }
            }
        }
        if self.has_left { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'a, 'c> DebugSession<'a, 'c> {
    pub(super) fn new(
        printer: &'a RefCell<OutcomePrinter<'c>>,
        interrupt: &'a Interrupt,
        source: DebugInput,
    ) -> Self {
        DebugSession {
            printer,
            interrupt,
            source,
            stops: Vec::new(),
            pace: (Pace::Step, 0),
            shown: None,
            has_left: false,
        }
    }

    /// The words that go before the place.
    fn reason_to_stop(&self, moment: PauseReason, paused: &mut Paused<'_, '_>) -> Option<&'static str> {
        let has_arrived = match self.pace {
            (Pace::Step, _) => true,
            (Pace::Over, depth) => paused.depth() <= depth,
            (Pace::Out, depth) => paused.depth() < depth,
            (Pace::Go, _) => false,
        };
        let mut is_hit = |stop: &Breakpoint| {
            stop.is_hit(paused).unwrap_or_else(|failure| {
                self.printer
                    .borrow_mut()
                    .console
                    .error(format_args!("{stop}: {}", failure.diagnostic.message));
                true
            })
        };
        match moment {
            PauseReason::Failed => Some("failed at "),
            PauseReason::Before if self.interrupt.is_requested() => Some("interrupted at "),
            PauseReason::Before if has_arrived => Some(""),
            PauseReason::Before => self.stops.iter().any(&mut is_hit).then_some("stopped at "),
        }
    }

    fn say(&self, line: &str) {
        self.printer.borrow_mut().console.line(line);
    }

    fn show_board(&mut self, paused: &Paused<'_, '_>) {
        let now = paused.games().scene(None);
        if std::mem::replace(&mut self.shown, now) != now
            && let Some(scene) = now
        {
            let console = &mut self.printer.borrow_mut().console;
            console.picture(&scene.draw(console.out_style.look()));
        }
    }

    fn show_place(&self, why: &str, paused: &Paused<'_, '_>) {
        let (script, statement, mut printer) =
            (paused.script(), paused.statement(), self.printer.borrow_mut());
        printer.sum_up_repeats();
        let style = printer.console.out_style;
        let place = style.paint(&format!("{why}{}:{}", script.origin().name, statement.line), Ink::Accent);
        printer
            .console
            .write(format!("{place}: {}\n", style.clean(statement.span.of(script.text()))).as_bytes());
    }

    fn change_stop(
        &mut self,
        sets: bool,
        place: &str,
        paused: &Paused<'_, '_>,
    ) -> Result<(), BreakpointError> {
        let place = place
            .split_once(' ')
            .filter(|(first, _)| first.eq_ignore_ascii_case("at"))
            .map_or(place, |(_, rest)| rest);
        let stop = Breakpoint::parse(place, paused.script())?;
        let replaced = self.stops.extract_if(.., |known| known.is_where(&stop)).count();
        if sets {
            self.say(&stop.to_string());
            self.stops.push(stop);
        }
        if sets || replaced > 0 { Ok(()) } else { Err(BreakpointError::NotSet) }
    }

    /// One line, or all the lines of a block. `None` when there are no more.
    fn read(&mut self, paused: &Paused<'_, '_>) -> Option<String> {
        let (engine, console) = (
            Engine::from(paused.fork(terminal_files(self.interrupt)))
                .with_monitor(terminal_monitor(self.interrupt)),
            &mut self.printer.borrow_mut().console,
        );
        match &mut self.source {
            DebugInput::Terminal(input) => {
                input.help_with(engine, WORDS, console);
                input.read("debug> ", console, self.interrupt).map_err(|error| console.error(error)).ok()?
            }
            DebugInput::Pipe(lines) => {
                console.flush();
                let mut next = || {
                    self.interrupt
                        .unwatched(|| lines.next_line())
                        .map_err(|error| console.error(error))
                        .ok()?
                };
                let mut typed = next()?;
                while engine.depth_after(&typed) > 0
                    && let Some(line) = next()
                {
                    typed.extend(["\n", &line]);
                }
                Some(typed)
            }
        }
    }
}
