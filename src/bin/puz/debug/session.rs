//! The debugger's prompt: decides where a script stops, and then reads and obeys commands until one resumes.

use std::cell::RefCell;
use std::io::Stdin;
use std::ops::ControlFlow;

use puz::interpreter::{Debugger, PauseReason, Paused};
use puz::picture::Ink;
use puz::text::LineReader;
use puz::{Engine, Scene};

use super::breakpoint::{Breakpoint, BreakpointError};
use super::command::{COMPLETIONS, DebugCommand, HELP, StepMode, Steps, UsageError};
use super::listing::{lines_to_list, numbered_lines};
use super::print::{parse_if_condition, with_dollars};
use crate::prompt::LineEditor;
use crate::system::Interrupt;
use crate::terminal::{OutcomePrinter, terminal_files, terminal_monitor};

/// The source of the debugger's commands.
pub(super) enum DebugInput {
    Terminal(Box<LineEditor>),
    Pipe(Box<LineReader<Stdin>>),
}

/// The state of the debugger, which lasts from one case to the next.
pub(super) struct DebugSession<'a, 'c> {
    printer: &'a RefCell<OutcomePrinter<'c>>,
    interrupt: &'a Interrupt,
    input: DebugInput,
    breakpoints: Vec<Breakpoint>,
    /// The steps that were last asked for, which an empty line repeats.
    steps: Steps,
    /// How many of those steps are still to finish.
    steps_left: u32,
    /// How many calls and loads the script was inside when the present step began.
    resume_depth: usize,
    /// The number of the last line that was listed, if the previous command was `list`.
    last_listed: Option<u32>,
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
            steps: Steps { mode: StepMode::Into, count: 1 },
            steps_left: 1,
            resume_depth: 0,
            last_listed: None,
            last_scene: None,
            has_quit: false,
        }
    }

    /// Decides whether to stop here. If so, returns the words to print before the location, which are empty
    /// after an ordinary step.
    fn stop_label(&mut self, reason: PauseReason, paused: &mut Paused<'_, '_>) -> Option<&'static str> {
        if reason == PauseReason::Failed {
            Some("failed at ")
        } else if self.interrupt.is_requested() {
            Some("interrupted at ")
        } else if self.finishes_last_step(paused.depth()) {
            Some("")
        } else {
            self.is_at_breakpoint(paused).then_some("stopped at ")
        }
    }

    /// Counts a step as finished if reaching a statement at this depth ends it, and returns whether that was
    /// the last of those asked for.
    fn finishes_last_step(&mut self, depth: usize) -> bool {
        let is_finished = match self.steps.mode {
            StepMode::Into => true,
            StepMode::Over => depth <= self.resume_depth,
            StepMode::Out => depth < self.resume_depth,
            StepMode::Continue => false,
        };
        if is_finished {
            self.steps_left = self.steps_left.saturating_sub(1);
            self.resume_depth = depth;
        }
        self.steps_left == 0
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
            match DebugCommand::parse(&typed).and_then(|command| self.obey(command, paused)) {
                Ok(ControlFlow::Continue(())) => {}
                Ok(ControlFlow::Break(())) => break,
                Err(error) => self.printer.borrow_mut().console.error(error),
            }
        }
        self.steps_left = self.steps.count;
        self.resume_depth = paused.depth();
    }

    /// Carries out one command, and breaks if it resumes the script or quits.
    fn obey(
        &mut self,
        command: DebugCommand<'_>,
        paused: &mut Paused<'_, '_>,
    ) -> Result<ControlFlow<()>, UsageError> {
        let last_listed = self.last_listed.take();
        match command {
            DebugCommand::Repeat if last_listed.is_some() => self.list("", last_listed, paused)?,
            DebugCommand::Repeat => return Ok(ControlFlow::Break(())),
            DebugCommand::Resume(steps) => {
                self.steps = steps;
                return Ok(ControlFlow::Break(()));
            }
            DebugCommand::Quit => {
                self.has_quit = true;
                return Ok(ControlFlow::Break(()));
            }
            DebugCommand::SetBreakpoint(location) => {
                self.set_breakpoint(location, paused).unwrap_or_else(|error| self.report(error));
            }
            DebugCommand::ClearBreakpoint(location) => {
                self.remove_breakpoint(location, paused).unwrap_or_else(|error| self.report(error));
            }
            DebugCommand::ClearAllBreakpoints => self.breakpoints.clear(),
            DebugCommand::ListBreakpoints => self.list_breakpoints(),
            DebugCommand::Backtrace => self.show_backtrace(paused),
            DebugCommand::Print(text) => self.print_value(text, paused),
            DebugCommand::List(argument) => self.list(argument, last_listed, paused)?,
            DebugCommand::Help => HELP.iter().for_each(|line| self.print_line(line)),
            DebugCommand::Run(statements) => self.run_statements(statements, paused),
        }
        Ok(ControlFlow::Continue(()))
    }

    /// Prints a value, or `yes` or `no` for a condition.
    fn print_value(&mut self, text: &str, paused: &mut Paused<'_, '_>) {
        let text = with_dollars(text, |name| paused.variable(name).is_some());
        let Some(condition) = parse_if_condition(&text) else {
            // The brackets keep a command, such as `undo`, from being carried out.
            return self.run_statements(&format!("({text})"), paused);
        };

        let result = paused.holds(&condition);
        match result {
            _ if self.interrupt.is_requested() => self.interrupt.clear(),
            Ok(is_true) => self.print_line(if is_true { "yes" } else { "no" }),
            Err(failure) => self.printer.borrow_mut().console.diagnostic(&failure.diagnostic),
        }
    }

    /// Prints the lines of the paused script that `argument` asks for.
    fn list(
        &mut self,
        argument: &str,
        last_listed: Option<u32>,
        paused: &Paused<'_, '_>,
    ) -> Result<(), UsageError> {
        let current = paused.statement().line;
        let numbers = lines_to_list(argument, current, last_listed)?;
        let lines = numbered_lines(paused.script().text(), &numbers, current);
        if lines.is_empty() {
            self.print_line("there are no more lines; `list .` goes back to this statement");
        }

        // The lines are not wrapped, which would spoil their indents.
        let console = &mut self.printer.borrow_mut().console;
        for line in lines {
            console.write(format!("{}\n", console.out_style.escape(&line)).as_bytes());
        }
        self.last_listed = Some(*numbers.end());
        Ok(())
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
        let breakpoint = Breakpoint::parse(location, paused)?;
        self.breakpoints.retain(|other| !other.is_on_same_line(&breakpoint));
        self.print_line(&breakpoint.to_string());
        self.breakpoints.push(breakpoint);
        Ok(())
    }

    fn remove_breakpoint(&mut self, location: &str, paused: &Paused<'_, '_>) -> Result<(), BreakpointError> {
        let unwanted = Breakpoint::parse(location, paused)?;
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
                editor.set_engine(engine, COMPLETIONS, console);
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
                // A leading `!` marks a statement of the language, and is not a part of it.
                while engine.depth_after(typed.trim_start().trim_start_matches('!')) > 0
                    && let Some(line) = next_line()
                {
                    typed.extend(["\n", &line]);
                }
                Some(typed)
            }
        }
    }
}
