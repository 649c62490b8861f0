//! The debugger's own commands, under puz's names and those of gdb and pdb.

use std::num::NonZeroU32;

/// The commands that Tab offers along with the language's.
pub(super) const COMPLETIONS: &[&str] = &[
    "step",
    "over",
    "finish",
    "out",
    "go",
    "stop at",
    "stops",
    "clear",
    "unstop",
    "backtrace",
    "where",
    "print",
    "list",
];

pub(super) const HELP: [&str; 11] = [
    "s, step            run one statement, into a call. Enter repeats",
    "n, next, over      run one statement, past a call. `next 3` runs three",
    "f, finish, out     run to the end of this call",
    "c, continue, go    run to the next stop, refusal or failed check, or Ctrl-C",
    "b, break, stop at  stop at LINE, FILE:LINE or a procedure; add `if CONDITION`",
    "stops, clear       list the stops; clear them all, or one with `clear LINE`",
    "bt, where          show the calls that led here",
    "p, print VALUE     show a variable, a sum or a condition",
    "l, list [LINE]     show the script around this statement, or around LINE",
    "q, quit            leave",
    "Anything else runs here: vars, show, let n = 3. `!next` runs the game's `next`",
];

/// How far the script runs before it stops again.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum StepMode {
    /// Stop at the next statement, even inside a call or a `load`.
    Into,
    /// Stop at the next statement that is no deeper than this one.
    Over,
    /// Stop once the current call or `load` has ended.
    Out,
    /// Stop only at a breakpoint, a failure or Ctrl-C.
    Continue,
}

/// An order to run on: `count` steps of one kind.
#[derive(Clone, Copy)]
pub(super) struct Steps {
    pub(super) mode: StepMode,
    pub(super) count: u32,
}

/// One entry at the debugger's prompt. Arguments are left as text, for the module that understands them.
#[derive(Clone, Copy)]
pub(super) enum DebugCommand<'a> {
    Resume(Steps),
    /// An empty line, which lists on after `list`, and otherwise takes the last steps again.
    Repeat,
    SetBreakpoint(&'a str),
    ListBreakpoints,
    ClearBreakpoint(&'a str),
    ClearAllBreakpoints,
    Backtrace,
    Print(&'a str),
    List(&'a str),
    Help,
    Quit,
    /// Statements of the language.
    Run(&'a str),
}

/// The error for a command of the debugger that has the wrong words after it.
#[derive(Debug, thiserror::Error)]
#[error("write {0}")]
pub(super) struct UsageError(pub(super) &'static str);

impl DebugCommand<'_> {
    /// Parses what was typed. Whatever begins with `!`, or with no word of the debugger's, is for the
    /// language.
    pub(super) fn parse(typed: &str) -> Result<DebugCommand<'_>, UsageError> {
        if let Some(statements) = typed.trim_start().strip_prefix('!') {
            return Ok(DebugCommand::Run(statements));
        }
        let (word, rest) = split_word(typed);
        let steps = |mode| {
            let count = if rest.is_empty() { 1 } else { rest.parse::<NonZeroU32>().ok()?.get() };
            Some(DebugCommand::Resume(Steps { mode, count }))
        };
        let alone =
            |command| if rest.is_empty() { Ok(command) } else { Err(UsageError("that command by itself")) };
        let once = |mode| alone(DebugCommand::Resume(Steps { mode, count: 1 }));

        match &*word.to_ascii_lowercase() {
            "" => Ok(DebugCommand::Repeat),
            "s" | "step" => steps(StepMode::Into).ok_or(UsageError("`step`, or a count as in `step 3`")),
            // `next winnable` is the language's.
            "next" if rest.starts_with(char::is_alphabetic) => Ok(DebugCommand::Run(typed)),
            "n" | "next" | "over" => {
                steps(StepMode::Over).ok_or(UsageError("`next`, or a count as in `next 3`"))
            }
            "f" | "fin" | "finish" | "r" | "return" | "out" => once(StepMode::Out),
            "c" | "cont" | "continue" | "go" => once(StepMode::Continue),

            "b" | "break" if rest.is_empty() => Ok(DebugCommand::ListBreakpoints),
            "b" | "break" | "stop" => Ok(DebugCommand::SetBreakpoint(without_at(rest))),
            "stops" => alone(DebugCommand::ListBreakpoints),
            "cl" | "clear" | "d" | "delete" | "unstop" => Ok(match without_at(rest) {
                "" => DebugCommand::ClearAllBreakpoints,
                place => DebugCommand::ClearBreakpoint(place),
            }),

            "bt" | "backtrace" | "w" | "where" => alone(DebugCommand::Backtrace),
            "p" | "print" if rest.is_empty() => Err(UsageError("`print VALUE`, as in `print score + 1`")),
            "p" | "print" => Ok(DebugCommand::Print(rest)),
            "l" | "list" => Ok(DebugCommand::List(rest)),
            "i" | "info" => info(rest),
            "h" | "help" if rest.is_empty() || is_debugger_command(rest) => Ok(DebugCommand::Help),
            "q" | "quit" | "exit" => alone(DebugCommand::Quit),
            _ => Ok(DebugCommand::Run(typed)),
        }
    }
}

/// Parses what follows gdb's `info`, which may be cut short.
fn info(topic: &str) -> Result<DebugCommand<'static>, UsageError> {
    let is_short_for = |word: &str| !topic.is_empty() && word.starts_with(&topic.to_ascii_lowercase());
    if is_short_for("breakpoints") {
        Ok(DebugCommand::ListBreakpoints)
    } else if is_short_for("locals") {
        Ok(DebugCommand::Run("vars"))
    } else {
        Err(UsageError("`info breakpoints` or `info locals`"))
    }
}

/// Returns whether `text` is one word that names a command of the debugger.
fn is_debugger_command(text: &str) -> bool {
    !text.contains(char::is_whitespace) && !matches!(DebugCommand::parse(text), Ok(DebugCommand::Run(_)))
}

/// Splits text into its first word and the rest, without the spaces around either.
fn split_word(text: &str) -> (&str, &str) {
    let (word, rest) = text.trim().split_once(char::is_whitespace).unwrap_or((text.trim(), ""));
    (word, rest.trim_start())
}

/// Strips the optional `at` of `stop at LINE`.
fn without_at(place: &str) -> &str {
    match split_word(place) {
        (first, rest) if first.eq_ignore_ascii_case("at") && !rest.is_empty() => rest,
        _ => place,
    }
}
