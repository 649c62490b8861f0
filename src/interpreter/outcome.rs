//! The [`Outcome`] of one statement, which is all that a front end learns about it.

use std::ops::ControlFlow;
use std::sync::Arc;

use super::errors::Stage;
use super::flow::{Scope, Stack};
use super::note::Note;
use super::state::State;
use super::{Failure, Games, Nudge, Review, Stats};
use crate::accordion::Rules;
use crate::dinosaurs::{self, Board, Tile};
use crate::lang::tree::{Action, Comparison, Condition, Relation, Statement, StatementKind, Topic};
use crate::lang::{Code, Diagnostic, Script, Span, Spanned, Value};
use crate::scene::Scene;
use crate::text::MAX_LINE_BYTES;

/// The receiver of each outcome. It returns [`ControlFlow::Break`] to stop the script.
pub(crate) type Sink<'a> = dyn FnMut(&Outcome<'_>) -> ControlFlow<()> + 'a;

/// The thing that a statement prints. `Display` gives its text, and [`Output::draw`] its picture if it
/// has one.
#[derive(Clone, Debug)]
pub enum Output {
    /// The value of a query or another expression.
    Value(Value),
    /// The text of an `echo` or a bare `check`, or the explicit statement that an action chose.
    Text(String),
    /// The list that `vars` prints, or the help for a procedure.
    Lines(Vec<String>),
    /// The current game, for `show`.
    Game(Box<Scene>),
    /// A board whose unplaced tiles are to be shown.
    Pieces(Box<Board>),
    /// A game, and the tile whose four rotations are to be shown with it.
    Turns(Box<dinosaurs::Game>, Tile),
    /// The advice that `nudge` gives.
    Nudge(Nudge),
    /// The findings of `review`.
    Review(Box<Review>),
    /// The player's record, for `stats`.
    Stats(Arc<Stats>),
    /// The help on a topic, or with `None` the list of commands.
    Help(Option<Topic>),
}

/// The output, notes and other results of a statement, gathered while it runs.
#[derive(Default)]
pub(crate) struct StatementReport {
    /// Whether the statement was passed over, as its case had ended.
    pub(crate) is_skipped: bool,
    pub(crate) output: Option<Output>,
    pub(crate) notes: Vec<Note>,
    /// Whether the current game now looks different, or another has become current.
    pub(crate) has_changed_scene: bool,
    /// The journal's step count when the statement first called a procedure. A different count afterwards
    /// means that the procedure has journal entries of its own.
    pub(crate) steps_before_call: Option<u64>,
    /// The text that a recording has in place of the statement, if the action has supplied one.
    pub(crate) recorded_as: Option<String>,
    /// The values of the statement's arguments that are in brackets.
    pub(crate) computed: Vec<Spanned<Value>>,
}

impl StatementReport {
    /// Empties the report for the next statement, keeping the allocation of its notes.
    pub(crate) fn clear(&mut self) {
        self.output = None;
        self.notes.clear();
        self.has_changed_scene = false;
        self.steps_before_call = None;
        self.recorded_as = None;
        self.computed.clear();
    }
}

/// A statement that has run, with what it printed, how it failed, and the state that it left.
///
/// A block has no outcome of its own unless its condition or its list is refused. A `load` has one, after
/// those of the statements that it ran.
pub struct Outcome<'a> {
    pub(crate) scope: &'a Scope<'a>,
    pub(crate) statement: &'a Statement,
    pub(crate) report: &'a StatementReport,
    pub(crate) state: &'a State,
    pub(crate) stack: &'a Stack,
    /// The refusal or the failed check, if there was one. See also [`Outcome::own_failure`].
    pub failure: Option<&'a Failure>,
}

impl Outcome<'_> {
    /// Returns the name of the file that the statement is in.
    pub fn file(&self) -> &str {
        &self.script().origin().name
    }

    /// Returns the statement's line number, counted from 1.
    pub fn line(&self) -> u32 {
        self.statement.line
    }

    /// Returns the statement as it is written, with values in place of its variables.
    pub fn statement(&self) -> String {
        self.script().text_with_values(self.statement.span, self.scope.variables(self.stack))
    }

    /// Returns whether the statement did not run, because its case had ended. Only an
    /// [`Engine`](crate::Engine) on a pipe reports such statements, so that every statement gets an
    /// answer.
    pub fn is_skipped(&self) -> bool {
        self.report.is_skipped
    }

    /// Returns both games as the statement left them.
    pub fn games(&self) -> &Games {
        &self.state.games
    }

    /// Returns the rules that the next deal will be played by.
    pub fn next_rules(&self) -> Rules {
        self.state.rules
    }

    /// Returns whether a `todo` has come before the statement in its case.
    pub fn is_expected_to_fail(&self) -> bool {
        self.state.case.todo.is_some() && !matches!(self.statement.kind, StatementKind::Todo(_))
    }

    /// Returns what the statement prints on standard output.
    pub fn output(&self) -> Option<&Output> {
        self.report.output.as_ref()
    }

    /// Returns the statement's remarks, which belong on standard error.
    pub fn notes(&self) -> &[Note] {
        &self.report.notes
    }

    /// Returns why the statement was refused, or why it failed as a check.
    pub fn error(&self) -> Option<&Diagnostic> {
        self.failure.map(|failure| &failure.diagnostic)
    }

    /// Returns the statement's failure, unless it is a `load` or a `do` that only passes on the refusal
    /// of a statement inside it.
    pub fn own_failure(&self) -> Option<&Failure> {
        self.failure.filter(|failure| failure.stage != Stage::Reported)
    }

    /// Returns the script that the statement is in, which may be a loaded file.
    pub fn script(&self) -> &Script {
        self.scope.script
    }

    /// Returns the statement's action, if it is an action and was carried out.
    pub fn action(&self) -> Option<&Action> {
        match &self.statement.kind {
            StatementKind::Action(action) if self.failure.is_none() => Some(action),
            _ => None,
        }
    }

    /// Returns whether the statement changed a game, or made another one current.
    pub fn has_changed_scene(&self) -> bool {
        self.report.has_changed_scene
    }

    /// Returns whether the statement is in a loop or a procedure, and so may run more than once.
    pub fn may_repeat(&self) -> bool {
        self.scope.may_repeat()
    }

    /// Returns whether the statement is part of a larger one: a loop, a call, a load, or a deal of
    /// several lines.
    pub fn is_nested(&self) -> bool {
        !self.scope.is_top()
            || matches!(self.statement.kind, StatementKind::Action(Action::DealContinuation(_)))
    }

    /// Returns the span of the expected value that `puz test --update` may rewrite. Only a plain `=`
    /// check has one, if its value is written out and it was not refused.
    pub fn updatable_span(&self) -> Option<Span> {
        let StatementKind::Check(Some(condition)) = &self.statement.kind else { return None };
        let Condition::Compare(Comparison { relation: Relation::Equal, right, .. }) = &**condition else {
            return None;
        };
        let was_refused = self.error().is_some_and(|error| error.code() != Code::CheckFailed);
        (right.value.is_constant() && !was_refused).then_some(right.span)
    }

    /// Returns the text that would make a failed `=` check pass, to be put at `updatable_span`. There is
    /// none if the actual value is `unknown`, or is too long for a line.
    pub fn updated_value(&self) -> Option<String> {
        let actual = &self.own_failure()?.difference.as_ref()?.actual;
        let is_variable =
            |word: &str| self.scope.value_named(word, self.stack, &self.state.globals).is_some();
        let is_usable = self.updatable_span().is_some()
            && *actual != Value::Unknown
            && actual.items().len() < MAX_LINE_BYTES;
        is_usable.then(|| actual.written_among(is_variable)).filter(|text| text.len() < MAX_LINE_BYTES)
    }
}
