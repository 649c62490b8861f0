//! The debugger's prompt: decides where a script stops, and then reads and obeys commands until one resumes.

use std::cell::RefCell;
use std::io::Stdin;
use std::ops::ControlFlow;

use puz::interpreter::{Debugger, PauseReason, Paused};
use puz::picture::Ink;
use puz::text::LineReader;
use puz::{Engine, Scene};

use super::breakpoint::{Breakpoint, BreakpointError};
use crate::prompt::LineEditor;
use crate::system::Interrupt;
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

/// The debugger's own commands, which Tab offers along with the language's.
const COMMANDS: &[&str] = &["step", "over", "out", "go", "stop at", "stops", "unstop", "where"];

const HELP: [&str; 5] = [
    "step, over, out    run one statement: into a call, past it, or to the end of this one. Enter repeats",
    "go                 run to the next stop, refusal or failed check. Ctrl-C stops too",
    "stop at LINE       or FILE:LINE, and perhaps `if CONDITION`. `stops` lists them, and `unstop [LINE]` clears",
    "where, quit        show the calls that led here; leave",
    "Anything else is a statement, which runs here: $n, vars, moves, show, let n = 3, help move",
];

/// The source of the debugger's commands.
pub(super) enum DebugInput {
    Terminal(Box<LineEditor>),
    Pipe(Box<LineReader<Stdin>>),
}

/// How far the script runs before it stops again. Each variant is parsed from the command of its name.
#[derive(Clone, Copy, strum::EnumString)]
#[strum(ascii_case_insensitive)]
enum StepMode {
    /// Stop at the next statement, even inside a call or a `load`.
    Step,
    /// Stop at the next statement that is no deeper than this one.
    Over,
    /// Stop once the current call or `load` has ended.
    Out,
    /// Stop only at a breakpoint, a failure or Ctrl-C.
    Go,
}

/// The state of the debugger, which lasts from one case to the next.
pub(super) struct DebugSession<'a, 'c> {
    printer: &'a RefCell<OutcomePrinter<'c>>,
    interrupt: &'a Interrupt,
    input: DebugInput,
    breakpoints: Vec<Breakpoint>,
    /// The mode that was last asked for, which an empty line repeats.
    step_mode: StepMode,
    /// How many calls and loads the script was inside when it was last resumed.
    resume_depth: usize,
    /// The game at the last stop, so that an unchanged board is not drawn again.
    last_scene: Option<Scene>,
    /// Whether `quit` was typed, or the input has ended.
    pub(super) has_quit: bool,
}

impl Debugger for DebugSession<'_, '_> {
    fn pause(&mut self, reason: PauseReason, paused: &mut Paused<'_, '_>) -> ControlFlow<()> {
        let Some(label) = self.stop_label(reason, paused) else { return ControlFlow::Continue(()) };
        self.interrupt.clear();
        self.show_board_if_changed(paused);
        self.show_statement(label, paused);

        self.obey_until_resumed(paused);
        if self.has_quit { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
    }
}

impl<'a, 'c> DebugSession<'a, 'c> {
    /// Creates a session that stops at the first statement.
    pub(super) fn new(
        printer: &'a RefCell<OutcomePrinter<'c>>,
        interrupt: &'a Interrupt,
        input: DebugInput,
    ) -> Self {
        DebugSession {
            printer,
            interrupt,
            input,
            breakpoints: Vec::new(),
            step_mode: StepMode::Step,
            resume_depth: 0,
            last_scene: None,
            has_quit: false,
        }
    }

    /// Decides whether to stop here. If so, returns the words to print before the location, which are empty
    /// after an ordinary step.
    fn stop_label(&self, reason: PauseReason, paused: &mut Paused<'_, '_>) -> Option<&'static str> {
        let is_step_finished = match self.step_mode {
            StepMode::Step => true,
            StepMode::Over => paused.depth() <= self.resume_depth,
            StepMode::Out => paused.depth() < self.resume_depth,
            StepMode::Go => false,
        };
        match reason {
            PauseReason::Failed => Some("failed at "),
            PauseReason::Before if self.interrupt.is_requested() => Some("interrupted at "),
            PauseReason::Before if is_step_finished => Some(""),
            PauseReason::Before => self.is_at_breakpoint(paused).then_some("stopped at "),
        }
    }

    /// Returns whether a breakpoint is hit. One whose condition is refused is reported, and counts as hit.
    fn is_at_breakpoint(&self, paused: &mut Paused<'_, '_>) -> bool {
        self.breakpoints.iter().any(|breakpoint| match breakpoint.is_hit(paused) {
            Ok(is_hit) => is_hit,
            Err(failure) => {
                let message = &failure.diagnostic.message;
                self.printer.borrow_mut().console.error(format_args!("{breakpoint}: {message}"));
                true
            }
        })
    }

    /// Reads and obeys commands, until one resumes the script or quits.
    fn obey_until_resumed(&mut self, paused: &mut Paused<'_, '_>) {
        loop {
            let typed = self.read_command(paused).unwrap_or_else(|| "quit".to_owned());
            let (command, rest) = typed.trim().split_once(char::is_whitespace).unwrap_or((typed.trim(), ""));
            match (&*command.to_ascii_lowercase(), rest.trim()) {
                (word, "") if let Ok(mode) = word.parse() => {
                    self.step_mode = mode;
                    break;
                }
                ("", _) => break,
                ("quit" | "exit", "") => {
                    self.has_quit = true;
                    return;
                }
                ("help", "") => HELP.iter().for_each(|line| self.print_line(line)),
                ("where", "") => self.show_backtrace(paused),
                ("stops", "") => self.list_breakpoints(),
                ("unstop", "") => self.breakpoints.clear(),
                ("stop", location) => {
                    self.set_breakpoint(location, paused).unwrap_or_else(|error| self.report(error));
                }
                ("unstop", location) => {
                    self.remove_breakpoint(location, paused).unwrap_or_else(|error| self.report(error));
                }
                _ => self.run_statements(&typed, paused),
            }
        }
        self.resume_depth = paused.depth();
    }

    /// Runs what was typed in the paused scope.
    fn run_statements(&mut self, typed: &str, paused: &mut Paused<'_, '_>) {
        if let Err(errors) = paused.run(typed) {
            self.printer.borrow_mut().command_error(&errors.into());
        }
        self.interrupt.clear();
        self.show_board_if_changed(paused);
    }

    fn print_line(&self, line: &str) {
        self.printer.borrow_mut().console.line(line);
    }

    fn report(&self, error: BreakpointError) {
        let mut printer = self.printer.borrow_mut();
        match error {
            BreakpointError::Script(error) => printer.command_error(&error),
            error => printer.console.error(error),
        }
    }

    fn show_board_if_changed(&mut self, paused: &Paused<'_, '_>) {
        let scene = paused.games().scene(None);
        let has_changed = self.last_scene != scene;
        self.last_scene = scene;

        if has_changed && let Some(scene) = scene {
            self.printer.borrow_mut().console.board(&scene);
        }
    }

    /// Prints `label`, the file and line of the paused statement, and its text.
    fn show_statement(&self, label: &str, paused: &Paused<'_, '_>) {
        let mut printer = self.printer.borrow_mut();
        printer.summarise_repeats();

        let script = paused.script();
        let statement = paused.statement();
        let style = printer.console.out_style;
        let location =
            style.paint(&format!("{label}{}:{}", script.origin().name, statement.line), Ink::Accent);
        let text = style.escape(statement.span.slice(script.text()));
        printer.console.write(format!("{location}: {text}\n").as_bytes());
    }

    fn show_backtrace(&self, paused: &Paused<'_, '_>) {
        self.show_statement("", paused);
        for caller in paused.callers() {
            self.print_line(&format!("  {caller}"));
        }
    }

    fn list_breakpoints(&self) {
        if self.breakpoints.is_empty() {
            self.print_line("no stops");
        }
        for breakpoint in &self.breakpoints {
            self.print_line(&breakpoint.to_string());
        }
    }

    /// Sets a breakpoint, in place of any that is on the same line.
    fn set_breakpoint(&mut self, location: &str, paused: &Paused<'_, '_>) -> Result<(), BreakpointError> {
        let breakpoint = Breakpoint::parse(without_at(location), paused.script())?;
        self.breakpoints.retain(|other| !other.is_on_same_line(&breakpoint));
        self.print_line(&breakpoint.to_string());
        self.breakpoints.push(breakpoint);
        Ok(())
    }

    fn remove_breakpoint(&mut self, location: &str, paused: &Paused<'_, '_>) -> Result<(), BreakpointError> {
        let unwanted = Breakpoint::parse(without_at(location), paused.script())?;
        let index = self.breakpoints.iter().position(|breakpoint| breakpoint.is_on_same_line(&unwanted));
        self.breakpoints.remove(index.ok_or(BreakpointError::NotSet)?);
        Ok(())
    }

    /// Reads one line, or all the lines of a block. Returns `None` at the end of the input, and after
    /// reporting that it cannot be read.
    fn read_command(&mut self, paused: &Paused<'_, '_>) -> Option<String> {
        // A copy of the paused state serves to complete, and to tell whether a block is still open.
        let engine = Engine::from(paused.fork(terminal_files(self.interrupt)))
            .with_monitor(terminal_monitor(self.interrupt));
        let console = &mut self.printer.borrow_mut().console;

        match &mut self.input {
            DebugInput::Terminal(editor) => {
                editor.set_engine(engine, COMMANDS, console);
                editor.read("debug> ", console, self.interrupt).unwrap_or_else(|error| {
                    console.error(error);
                    None
                })
            }
            DebugInput::Pipe(lines) => {
                console.flush();
                let mut next_line = || match self.interrupt.exit_during(|| lines.next_line()) {
                    Ok(line) => line,
                    Err(error) => {
                        console.error(error);
                        None
                    }
                };

                let mut typed = next_line()?;
                while engine.depth_after(&typed) > 0
                    && let Some(line) = next_line()
                {
                    typed.extend(["\n", &line]);
                }
                Some(typed)
            }
        }
    }
}

/// Strips the optional `at` of `stop at LINE`.
fn without_at(location: &str) -> &str {
    match location.split_once(' ') {
        Some((first, rest)) if first.eq_ignore_ascii_case("at") => rest,
        _ => location,
    }
}
