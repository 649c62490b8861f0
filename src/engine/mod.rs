//! What every interactive front end needs: submit text, see the games, complete and preview.

mod completion;
mod move_splitter;
mod progress;

use std::ops::{ControlFlow, Range};
use std::sync::Arc;

pub use completion::Completions;
pub use move_splitter::MoveSplitter;

use crate::accordion::{Card, Rules};
use crate::dinosaurs::Book;
use crate::interpreter::{
    BookFile, Failure, FileSystem, Games, InputMode, Interpreter, Monitor, Note, Outcome, Preview, Settings,
    Sink, State, StopReason, Unmonitored, Verdict,
};
use crate::lang::tree::{Action, Statement, StatementKind};
use crate::lang::{GameName, IncrementalParser, Origin, Script, SyntaxErrors, is_separator};
use crate::progress::Progress;
use crate::scene::Scene;

/// The interpreter for text that comes bit by bit. It can be sent to another thread.
///
/// ```
/// use std::ops::ControlFlow;
/// use puz::{Disk, Engine, GameName, Settings};
///
/// let mut engine = Engine::new(Settings::default(), Disk);
/// engine.submit("deal HK H7 SQ SK", |_| ControlFlow::Continue(()))?;
/// assert_eq!(engine.complete("move d").words(), ["d1 ", "d3 "]);
/// assert_eq!(engine.preview("move c1").unwrap().culprit(), 5..7);
///
/// let engine = std::thread::spawn(|| engine).join().unwrap();
/// assert_eq!(engine.view(GameName::Accordion).unwrap().moves(), ["b1", "d1", "d3"]);
/// # Ok::<(), puz::SyntaxErrors>(())
/// ```
pub struct Engine<F, M = Unmonitored> {
    interpreter: Interpreter<F, M>,
    parser: IncrementalParser,
    mode: InputMode,
    /// Where the games are remembered. Only the prompt and the page have a player.
    progress: Option<Arc<Progress>>,
}

/// What becomes of the earlier statements of a submission when a later one fails.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Submission {
    /// Each stands, whatever becomes of those after it.
    Statements,
    /// All of its statements take effect, or none.
    Gesture,
}

/// A refusal that is foreseen.
#[derive(Clone, Debug)]
pub struct RefusalPreview {
    culprit: Range<usize>,
    failure: Box<Failure>,
}

impl RefusalPreview {
    /// The bytes of the text that are at fault.
    pub fn culprit(&self) -> Range<usize> {
        self.culprit.clone()
    }

    /// Why it would be refused, with cards spelled this way.
    pub fn reason(&self, spell: &dyn Fn(Card) -> String) -> String {
        self.failure.spelled(spell).message
    }
}

/// Makes an engine for a person, which carries on from the interpreter's games and names.
impl<F: FileSystem, M: Monitor> From<Interpreter<F, M>> for Engine<F, M> {
    fn from(interpreter: Interpreter<F, M>) -> Engine<F, M> {
        let parser = IncrementalParser::new(Origin::named("<prompt>"));
        let mut engine = Engine { interpreter, parser, mode: InputMode::Prompt, progress: None };
        engine.declare_names();
        engine
    }
}

impl<F: FileSystem> Engine<F> {
    /// Creates an engine for a person: a refusal drops only the rest of what was submitted with it.
    pub fn new(settings: Settings, files: F) -> Engine<F> {
        Engine::from(Interpreter::new(settings, files))
    }

    /// Creates an engine for a program: the text is one script, in which a refusal ends the case.
    pub fn piped(settings: Settings, files: F) -> Engine<F> {
        Engine {
            parser: IncrementalParser::new(Origin::stdin()),
            mode: InputMode::Pipe,
            ..Engine::new(settings, files)
        }
    }
}

impl<F: FileSystem, M: Monitor> Engine<F, M> {
    /// Runs a whole script, as [`Interpreter::run`](crate::Interpreter::run) does.
    pub fn run(&mut self, script: &Script, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        let verdict = self.interpreter.run(script, &mut sink);
        self.declare_names();
        verdict
    }

    /// Tells the parser of what has been set by text that it has not read.
    fn declare_names(&mut self) {
        let state = self.interpreter.state();
        self.parser.declare(state.globals.keys(), state.procedures.keys());
    }

    /// Takes one line or several, and hands the outcome of each statement to `sink`. A block waits
    /// for its `end`. If any of the lines does not parse, none runs.
    pub fn submit(
        &mut self,
        lines: &str,
        mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<Option<StopReason>, SyntaxErrors> {
        self.submit_as(Submission::Statements, lines, &mut sink)
    }

    /// Does what [`Engine::submit`] does, with a choice of what a failure leaves standing.
    pub fn submit_as(
        &mut self,
        submission: Submission,
        lines: &str,
        sink: &mut Sink<'_>,
    ) -> Result<Option<StopReason>, SyntaxErrors> {
        match self.parser.push(lines) {
            Ok(Some(piece)) => Ok(self.run_piece(&piece, submission, sink)),
            Ok(None) => Ok(None),
            // Nothing after a `skip` above the first case can run, so it need not parse.
            Err(_) if self.interpreter.has_skipped_setup() => Ok(Some(StopReason::Over)),
            Err(errors) => {
                self.interpreter.close_open_deal();
                Err(errors)
            }
        }
    }

    fn run_piece(
        &mut self,
        piece: &Script,
        submission: Submission,
        sink: &mut Sink<'_>,
    ) -> Option<StopReason> {
        let was_in_test = self.is_in_test();
        if was_in_test
            && let [Statement { kind: StatementKind::Action(Action::Resume(None)), .. }] = piece.statements()
        {
            self.finish(sink);
            return None;
        }
        let is_whole = submission == Submission::Gesture && piece.statements().len() > 1;
        let (before, mut has_failed) = (is_whole.then(|| self.state().clone()), false);
        let flow = self.interpreter.run_piece(piece, self.mode, &mut |outcome| {
            has_failed |= outcome.failure.is_some();
            if let Some(progress) = self.progress.as_ref().filter(|_| !is_whole && !outcome.is_nested()) {
                progress.follow(outcome.state);
            }
            sink(outcome)
        });
        if let Some(before) = before.filter(|_| has_failed || flow.is_break()) {
            *self.interpreter.state_mut() = before;
        }
        // Cases that come whole end with what was entered. A `test` by itself waits for its lines.
        let awaits_lines =
            piece.statements().last().is_some_and(|last| matches!(last.kind, StatementKind::Test(_)));
        if self.is_in_test() && !was_in_test && !awaits_lines {
            self.finish(sink);
        }
        self.save_progress();
        if piece.statements().iter().any(|statement| matches!(statement.kind, StatementKind::Load(_))) {
            self.declare_names();
        }
        flow.break_value()
    }

    /// Whether the player's games are put aside for a test that is being typed, until a `resume`.
    pub fn is_in_test(&self) -> bool {
        self.state().is_test_at_prompt
    }

    /// Drops a block that is waiting for its `end`, and gives that as its error.
    pub fn close_blocks(&mut self) -> Result<(), SyntaxErrors> {
        self.parser.close().map(drop)
    }

    /// Ends the text, and gives the worst verdict of its cases.
    pub fn finish(&mut self, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        self.interpreter.finish(&Script::default(), &mut sink)
    }

    /// How many blocks would be waiting for their `end` after these lines. None if they do not parse.
    pub fn depth_after(&self, lines: &str) -> usize {
        let mut parser = self.parser.clone();
        parser.push(lines).map_or(0, |_| parser.depth())
    }

    /// A game as it stands, if it has begun.
    pub fn view(&self, game: GameName) -> Option<Scene> {
        self.games().scene(Some(game))
    }

    /// What there is to say to a player whose game has just ended.
    pub fn remark_on_ending(&mut self) -> Option<Note> {
        self.interpreter.remark_on_ending()
    }

    /// Returns this engine with a monitor, which may interrupt it.
    pub fn with_monitor<Other>(self, monitor: Other) -> Engine<F, Other> {
        Engine {
            interpreter: self.interpreter.with_monitor(monitor),
            parser: self.parser,
            mode: self.mode,
            progress: self.progress,
        }
    }

    /// Returns this engine with another file system.
    pub fn with_files<Other>(self, files: Other) -> Engine<Other, M> {
        Engine {
            interpreter: self.interpreter.with_files(files),
            parser: self.parser,
            mode: self.mode,
            progress: self.progress,
        }
    }

    fn state(&self) -> &State {
        self.interpreter.state()
    }

    /// Returns whether `record` still can write all that has run, which it cannot past its limit.
    pub fn can_record(&self) -> bool {
        self.interpreter.can_record()
    }

    /// Returns the book that objectives come from.
    pub fn book(&self) -> &Book {
        self.state().book()
    }

    /// The rules of the deals that follow.
    pub fn next_rules(&self) -> Rules {
        self.state().rules
    }

    /// The name of the book that a `book` statement has chosen.
    pub fn book_title(&self) -> Option<&str> {
        self.state().book_file.as_deref().map(BookFile::title)
    }

    /// What would be refused in text that is being typed. A last word that is not finished is left out.
    pub fn preview(&self, text: &str) -> Option<RefusalPreview> {
        match self.dry_run(text).or_else(|| self.dry_run(text.trim_end_matches(|c| !is_separator(c))))? {
            Preview::Refused(culprit, failure) => Some(RefusalPreview { culprit: culprit.range(), failure }),
            Preview::Games(_) | Preview::Unknown => None,
        }
    }

    /// What the text would do, if it parses.
    fn dry_run(&self, text: &str) -> Option<Preview> {
        self.parser.clone().push(text).ok()?.map(|script| self.interpreter.preview(&script))
    }

    /// Returns the settings that the engine was made with.
    pub fn settings(&self) -> &Settings {
        &self.interpreter.settings
    }

    pub fn games(&self) -> &Games {
        &self.state().games
    }
}
