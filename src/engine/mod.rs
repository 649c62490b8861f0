//! The layer that every interactive front end uses to submit text, see the games, complete and preview.
//!
//! An [`Engine`] joins an [`Interpreter`] to an incremental parser, which holds back a block until its
//! `end` arrives. Its methods are spread over four files: this one runs and previews text, `completion`
//! completes it, `progress` keeps a player's [`Progress`] up to date, and `definitions` stores variables and
//! procedures there. [`MoveSplitter`] is a separate helper, for front ends that show one move at a time.

mod completion;
mod definitions;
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

/// An interpreter for text that arrives a few lines at a time. It can be sent to another thread.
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
    /// The parser, which remembers open blocks and known names between submissions.
    parser: IncrementalParser,
    mode: InputMode,
    /// The store in which the player's games are saved. Only the prompt and the browser page have one.
    progress: Option<Arc<Progress>>,
}

/// The way in which statements were submitted.
#[derive(Clone, Copy, PartialEq, Eq)]
pub enum Submission {
    /// They were typed or piped. Each keeps its effect, whatever becomes of those after it.
    Typed,
    /// They stand for one gesture in the browser page. All of them take effect, or none does. Each game is
    /// a place of its own: `undo` stops at its start, and choosing one that is in progress continues it.
    Gesture,
}

/// The refusal that a text would meet if it were submitted. See [`Engine::preview`].
#[derive(Clone, Debug)]
pub struct RefusalPreview {
    culprit: Range<usize>,
    failure: Box<Failure>,
}

impl RefusalPreview {
    /// Returns the byte range of the text that is at fault.
    pub fn culprit(&self) -> Range<usize> {
        self.culprit.clone()
    }

    /// Returns why the text would be refused, using `spell` to write each card.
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

    /// Tells the parser about every variable and procedure that now exists. The parser knows only the
    /// names in text that it has read itself, which leaves out those of a loaded file.
    fn declare_names(&mut self) {
        let state = self.interpreter.state();
        self.parser.declare(state.globals.keys(), state.procedures.keys());
    }

    /// Runs one line or several, and passes the outcome of each statement to `sink`. A block is held back
    /// until its `end` has been submitted.
    ///
    /// Returns `Ok(None)` if the engine is simply ready for more, and otherwise the reason why it
    /// stopped.
    ///
    /// # Errors
    ///
    /// Returns the syntax errors if any of the lines does not parse. None of them has then run.
    pub fn submit(
        &mut self,
        lines: &str,
        mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>,
    ) -> Result<Option<StopReason>, SyntaxErrors> {
        self.submit_as(Submission::Typed, lines, &mut sink)
    }

    /// Runs lines as [`Engine::submit`] does, or as a gesture.
    pub(crate) fn submit_as(
        &mut self,
        submission: Submission,
        lines: &str,
        sink: &mut Sink<'_>,
    ) -> Result<Option<StopReason>, SyntaxErrors> {
        match self.parser.push(lines) {
            Ok(Some(piece)) => Ok(self.run_piece(&piece, submission, sink)),
            Ok(None) => Ok(None),
            // Nothing after a `skip` above the first case can run, so it need not parse.
            Err(_) if self.interpreter.has_skipped_setup() => Ok(Some(StopReason::Finished)),
            Err(errors) => {
                self.interpreter.close_open_deal();
                Err(errors)
            }
        }
    }

    /// Runs the complete statements that one submission has produced.
    fn run_piece(
        &mut self,
        piece: &Script,
        submission: Submission,
        sink: &mut Sink<'_>,
    ) -> Option<StopReason> {
        // In a test, a plain `resume` ends the test, which brings the player's own games back.
        let was_in_test = self.is_in_test();
        if was_in_test
            && let [Statement { kind: StatementKind::Action(Action::Resume(None)), .. }] = piece.statements()
        {
            self.finish(sink);
            return None;
        }

        let flow = match submission {
            Submission::Typed => self.run_typed(piece, sink),
            Submission::Gesture => self.run_gesture(piece, sink),
        };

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

    /// Runs a piece, and saves the player's progress after each top-level statement.
    fn run_typed(&mut self, piece: &Script, sink: &mut Sink<'_>) -> ControlFlow<StopReason> {
        self.interpreter.run_piece(piece, self.mode, &mut |outcome| {
            if let Some(progress) = &self.progress
                && !outcome.is_nested()
            {
                progress.save_changes(outcome.state);
            }
            sink(outcome)
        })
    }

    /// Runs a gesture. Nothing is saved on the way, as it is rolled back if it fails or is stopped.
    fn run_gesture(&mut self, piece: &Script, sink: &mut Sink<'_>) -> ControlFlow<StopReason> {
        let before = self.state().clone();

        let mut has_failed = false;
        self.interpreter.state_mut().is_gesture = true;
        let flow = self.interpreter.run_piece(piece, self.mode, &mut |outcome| {
            has_failed |= outcome.failure.is_some();
            sink(outcome)
        });
        self.interpreter.state_mut().is_gesture = false;

        // A single statement that is refused has changed nothing, and its refusal is worth recording.
        if !has_failed && flow.is_continue() {
            self.continue_chosen_game(&before.games);
        } else if piece.statements().len() > 1 {
            *self.interpreter.state_mut() = before;
        }
        flow
    }

    /// Returns whether a test is being typed at the prompt. The player's own games are set aside
    /// meanwhile, until a `resume`.
    pub fn is_in_test(&self) -> bool {
        self.state().is_test_at_prompt
    }

    /// Discards any block that is still waiting for its `end`, and returns that as a syntax error.
    pub fn close_blocks(&mut self) -> Result<(), SyntaxErrors> {
        self.parser.close()?;
        Ok(())
    }

    /// Ends the input and its last test case, and returns the worst verdict of its cases.
    pub fn finish(&mut self, mut sink: impl FnMut(&Outcome<'_>) -> ControlFlow<()>) -> Verdict {
        self.interpreter.finish(&Script::default(), &mut sink)
    }

    /// Returns how many blocks would be waiting for their `end` after `lines`, or 0 if they do not parse.
    pub fn depth_after(&self, lines: &str) -> usize {
        let mut parser = self.parser.clone();
        parser.push(lines).map_or(0, |_| parser.depth())
    }

    /// Returns a game as it stands, or `None` if it has not begun.
    pub fn view(&self, game: GameName) -> Option<Scene> {
        self.games().scene(Some(game))
    }

    /// Returns a note for a player whose game has just ended: what to do next after a win, or which move
    /// lost a deal. Finding that move takes a short search, and being told it counts as help.
    pub fn game_over_note(&mut self) -> Option<Note> {
        let note = self.interpreter.game_over_note();
        self.save_progress();
        note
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
    pub(crate) fn with_files<Other>(self, files: Other) -> Engine<Other, M> {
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

    /// Returns whether `record` can still write all that has run, which it cannot past its size limit.
    pub(crate) fn can_record(&self) -> bool {
        self.interpreter.can_record()
    }

    /// Returns the book that objectives come from.
    pub fn book(&self) -> &Book {
        self.state().book()
    }

    /// Returns the rules that the next deal will be played by.
    pub fn next_rules(&self) -> Rules {
        self.state().rules
    }

    /// Returns the title of the book that a `book` statement has chosen, if one has.
    pub fn book_title(&self) -> Option<&str> {
        self.state().book_file.as_deref().map(BookFile::title)
    }

    /// Returns the refusal that half-typed text would meet, if one can be foreseen. Nothing is changed.
    /// If the text does not parse, it is tried again without its last word, which may be unfinished.
    pub fn preview(&self, text: &str) -> Option<RefusalPreview> {
        match self.dry_run(text).or_else(|| self.dry_run(text.trim_end_matches(|c| !is_separator(c))))? {
            Preview::Refused(culprit, failure) => Some(RefusalPreview { culprit: culprit.range(), failure }),
            Preview::Games(_) | Preview::Unknown => None,
        }
    }

    /// Tries `text` on a copy of the state. Returns `None` if it does not parse, or leaves a block open.
    fn dry_run(&self, text: &str) -> Option<Preview> {
        self.parser.clone().push(text).ok()?.map(|script| self.interpreter.preview(&script))
    }

    /// Returns the settings that the engine was made with.
    pub fn settings(&self) -> &Settings {
        &self.interpreter.settings
    }

    /// Returns both games as they stand.
    pub fn games(&self) -> &Games {
        &self.state().games
    }
}
