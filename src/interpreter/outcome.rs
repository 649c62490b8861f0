//! What came of one statement.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::errors::Stage;
use super::flow::{Scope, Stack};
use super::note::Note;
use super::state::State;
use super::{Failure, Games};
use crate::accordion::Rules;
use crate::dinosaurs;
use crate::dinosaurs::{Board, Tile};
use crate::interpreter::{Nudge, Review, Stats};
use crate::lang::tree::{Action, Comparison, Condition, Relation, Statement, StatementKind, Topic};
use crate::lang::{Code, Diagnostic, Script, Span, Value};
use crate::scene::Scene;
use crate::text::MAX_LINE_BYTES;

/// Takes each outcome, and breaks to stop the script.
pub(crate) type Sink<'a> = dyn FnMut(&Outcome<'_>) -> ControlFlow<()> + 'a;

/// What a statement has to show. [`Output::draw`] makes a picture of it.
#[derive(Clone, Debug)]
pub enum Output {
    Value(Value),
    /// An `echo`, a bare `check`, or the explicit statement that an action chose.
    Text(String),
    /// What `vars` lists, or what `help` says of a procedure.
    Lines(Vec<String>),
    Game(Box<Scene>),
    /// The tiles that are not on this board.
    Pieces(Box<Board>),
    Turns(Box<dinosaurs::Game>, Tile),
    Nudge(Nudge),
    Review(Box<Review>),
    Stats(Arc<Stats>),
    Help(Option<Topic>),
}

/// What a statement has to say, gathered while it runs.
#[derive(Default)]
pub(crate) struct StatementReport {
    /// Whether it was passed over, as its case had ended.
    pub(crate) is_skipped: bool,
    pub(crate) output: Option<Output>,
    pub(crate) notes: Vec<Note>,
    pub(crate) has_changed_scene: bool,
    /// The journal's steps when it first called a procedure.
    pub(crate) steps_before_call: Option<u64>,
    /// What a recording has in its place.
    pub(crate) recorded_as: Option<String>,
}

impl StatementReport {
    /// Makes it ready for the next statement, and keeps the memory of its notes.
    pub(crate) fn clear(&mut self) {
        self.output = None;
        self.notes.clear();
        self.has_changed_scene = false;
        self.steps_before_call = None;
        self.recorded_as = None;
    }
}

/// One statement that has run. A block has no outcome of its own; a `load` has one, after those of
/// the statements that it ran.
pub struct Outcome<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) statement: &'a Statement,
    pub(crate) report: &'a StatementReport,
    pub(crate) state: &'a State,
    pub(crate) stack: &'a Stack,
    pub failure: Option<&'a Failure>,
}

impl Outcome<'_> {
    /// The name of the file that the statement is in.
    pub fn file(&self) -> &str {
        &self.script().origin().name
    }

    /// The statement's line, counted from 1.
    pub fn line(&self) -> u32 {
        self.statement.line
    }

    /// The statement as it is written, with the values of any variables in it.
    pub fn statement(&self) -> String {
        self.script().with_values(self.statement.span, self.scope.variables(self.stack))
    }

    /// Whether it did not run, because its case had ended. Only an [`Engine`](crate::Engine) on a
    /// pipe reports those, so that every statement has its answer.
    pub fn is_skipped(&self) -> bool {
        self.report.is_skipped
    }

    pub fn games(&self) -> &Games {
        &self.state.games
    }

    /// The rules of the deals that follow.
    pub fn next_rules(&self) -> Rules {
        self.state.rules
    }

    /// Whether a `todo` has come before it.
    pub fn is_expected_to_fail(&self) -> bool {
        self.state.case.todo.is_some() && !matches!(self.statement.kind, StatementKind::Todo(_))
    }

    /// What it prints on stdout.
    pub fn output(&self) -> Option<&Output> {
        self.report.output.as_ref()
    }

    /// What it remarks on stderr.
    pub fn notes(&self) -> &[Note] {
        &self.report.notes
    }

    /// Why it was refused, or why it failed as a check.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.failure.map(|failure| &failure.diagnostic)
    }

    /// Its failure, unless it is a `load` that only repeats the refusal of a statement inside it.
    pub fn own_failure(&self) -> Option<&Failure> {
        self.failure.filter(|failure| failure.stage != Stage::Reported)
    }

    pub fn script(&self) -> &Script {
        self.scope.script
    }

    /// Its action, if it is one that was carried out.
    pub fn action(&self) -> Option<&Action> {
        match &self.statement.kind {
            StatementKind::Action(action) if self.failure.is_none() => Some(action),
            _ => None,
        }
    }

    pub fn has_changed_scene(&self) -> bool {
        self.report.has_changed_scene
    }

    pub fn may_repeat(&self) -> bool {
        self.scope.may_repeat()
    }

    /// Whether it is part of a larger statement: a loop, a load, or a deal of several lines.
    pub fn is_nested(&self) -> bool {
        !self.scope.is_top() || matches!(self.statement.kind, StatementKind::Action(Action::DealMore(_)))
    }

    /// The span of its value, if it is a plain `=` check whose value is written out.
    pub fn updatable(&self) -> Option<Span> {
        let StatementKind::Check(Some(condition)) = &self.statement.kind else { return None };
        let Condition::Compare(Comparison { relation: Relation::Equal, right, .. }) = &**condition else {
            return None;
        };
        let was_refused = self.error().is_some_and(|error| error.code() != Code::CheckFailed);
        (right.value.is_written_out() && !was_refused).then_some(right.span)
    }

    /// Returns the text that would make a failed `=` check pass, to stand at [`Outcome::updatable`].
    /// There is none if the actual value is `unknown`, or is too long for a line.
    pub fn updated_value(&self) -> Option<String> {
        let actual = &self.own_failure()?.difference.as_ref()?.actual;
        let is_variable =
            |word: &str| self.scope.value_named(word, self.stack, &self.state.globals).is_some();
        let is_usable =
            self.updatable().is_some() && *actual != Value::Unknown && actual.items().len() < MAX_LINE_BYTES;
        is_usable.then(|| actual.written_among(is_variable)).filter(|text| text.len() < MAX_LINE_BYTES)
    }
}
