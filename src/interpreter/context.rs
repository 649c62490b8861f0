//! The [`Context`], through which a running statement reaches everything that it needs.

use std::borrow::Cow;
use std::sync::Arc;

use super::errors::StatementError;
use super::flow::{Frame, Scope, ScopeKind, Stack};
use super::outcome::StatementReport;
use super::{Debugger, FileSystem, Monitor, NoHistory, Output, PlayerHistory, Settings, Sink, State};
use crate::accordion::Solver;
use crate::lang::tree::{Statement, StatementKind};
use crate::lang::{
    Arg, Argument, Caller, Diagnostic, FrameLayout, GameName, Kind, List, ListStyle, Number, Script, Span,
    Value, Variable, Variables,
};

/// The initial capacity of a query's answer, which is enough for a whole deck.
const QUERY_LIST_CAPACITY: usize = 52;

/// The borrowed parts of an interpreter, together with the statement that is running and its scope.
///
/// Entering a loop, a procedure or a file makes a new context that reborrows this one's parts.
pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) state: &'a mut State,
    /// The variables of every open frame.
    pub(crate) stack: &'a mut Stack,
    pub(crate) solver: &'a mut Solver,
    pub(crate) files: &'a mut dyn FileSystem,
    pub(crate) monitor: &'a mut dyn Monitor,
    /// The player's earlier games. Read them through [`Context::history`], which hides them from a test.
    pub(crate) history: &'a dyn PlayerHistory,
    /// The receiver of each statement's outcome.
    pub(crate) sink: &'a mut Sink<'a>,
    pub(crate) debugger: Option<&'a mut dyn Debugger>,
    /// Whether this is inside [`Context::dry_run`].
    pub(crate) is_dry_run: bool,
    pub(crate) scope: Scope<'a>,
    /// The statement that is running.
    pub(crate) statement: &'a Statement,
    /// The output and notes that the running statement has produced so far.
    pub(crate) report: StatementReport,
}

/// A placeholder for [`Context::statement`] while no statement is running.
pub(super) static NO_STATEMENT: Statement =
    Statement { kind: StatementKind::Comment { is_in_deal: false }, span: Span::EMPTY, line: 0 };

impl<'a> Context<'a> {
    /// Reborrows this context for `statement`, with an empty report and a scope made from the present
    /// one.
    fn nested<'b>(
        &'b mut self,
        statement: &'b Statement,
        scope: impl FnOnce(&'b Scope<'a>) -> Scope<'b>,
    ) -> Context<'b> {
        Context {
            settings: self.settings,
            state: self.state,
            stack: self.stack,
            solver: self.solver,
            files: self.files,
            monitor: self.monitor,
            history: self.history,
            sink: self.sink,
            debugger: self.debugger.as_deref_mut().map(|debugger| debugger as _),
            is_dry_run: self.is_dry_run,
            scope: scope(&self.scope),
            statement,
            report: StatementReport::default(),
        }
    }

    /// Returns a context for another statement in the same scope.
    pub(super) fn at<'b>(&'b mut self, statement: &'b Statement) -> Context<'b> {
        self.nested(statement, |scope| *scope)
    }

    /// Returns a context for the body of the loop, the procedure or the file that this statement opens.
    pub(super) fn inside<'b>(
        &'b mut self,
        kind: ScopeKind<'b>,
        script: &'b Script,
        frame: Frame<'b>,
    ) -> Context<'b> {
        self.nested(self.statement, |scope| scope.inner(kind, script, frame))
    }

    /// Calls `work` at the top level of `script`, in the frame of the section that holds the statement at
    /// `index`.
    ///
    /// Each script is resolved by itself, yet a line at the prompt must see the variables of the lines
    /// before it. So the top level's values are kept by name, and moved into the slots for the work.
    pub(super) fn at_top_level<'b, T>(
        &'b mut self,
        script: &'b Script,
        index: usize,
        work: impl FnOnce(&mut Context<'b>) -> T,
    ) -> T {
        let frame = Frame { base: self.stack.len(), layout: script.layout_at(index) };
        let slots = frame.layout.map(FrameLayout::slots).unwrap_or_default();
        for slot in slots {
            let value = if slot.is_loop_variable {
                None
            } else {
                Arc::make_mut(&mut self.state.globals).remove(&slot.name)
            };
            self.stack.push(value);
        }

        let mut context = self.nested(&NO_STATEMENT, |_| Scope::top(script, frame));
        let result = work(&mut context);

        for (slot, value) in slots.iter().zip(context.stack.drain(frame.base..)) {
            if let Some(value) = value {
                Arc::make_mut(&mut context.state.globals).insert(slot.name.clone(), value);
            }
        }
        result
    }

    /// Returns the variables of the running frame.
    pub(super) fn variables(&self) -> Variables<'_> {
        self.scope.variables(self.stack)
    }

    /// Returns a variable's slot in the running frame.
    pub(super) fn slot_mut(&mut self, variable: &Variable) -> Option<&mut Option<Value>> {
        self.stack.get_mut(self.scope.frame.base + variable.slot()?)
    }

    /// Gives a variable of the running frame a value, or with `None` takes it away.
    pub(super) fn set(&mut self, variable: &Variable, value: Option<Value>) {
        if let Some(slot) = self.slot_mut(variable) {
            *slot = value;
        }
    }

    /// Sets a variable to a number. One that is a number already, as a counter is, is changed in place.
    pub(super) fn set_number(&mut self, variable: &Variable, number: Number) {
        match self.slot_mut(variable) {
            Some(Some(Value::Number(old))) => *old = number,
            _ => self.set(variable, Some(Value::Number(number))),
        }
    }

    /// Adds to a diagnostic where it is, how the script got there, and the values of the variables. A
    /// diagnostic that already has a location, in a deck or a book, gets the statement as its first
    /// caller.
    pub(super) fn locate(&self, diagnostic: &mut Diagnostic, culprit: Span) {
        let here = self.scope.script.locate(self.statement.line, culprit);
        match diagnostic.location {
            Some(_) => diagnostic.callers.push(Caller::Load(here)),
            None => diagnostic.location = Some(here),
        }
        diagnostic.callers.extend(self.scope.callers());
        let uses = self.scope.script.variables_in(self.statement.span);
        diagnostic.values = self.scope.describe_variables(uses, self.stack, &self.state.globals);
    }

    /// Tries `work` out: no file is written, no outcome is reported, and afterwards the state is as it
    /// was. The first refusal or failed check ends the work.
    ///
    /// `fails`, `record`, the debugger and the editor's hover all try statements this way.
    pub(super) fn dry_run<T>(&mut self, work: impl FnOnce(&mut Context<'_>) -> T) -> T {
        let snapshot = self.state.clone();
        let result = work(&mut Context { is_dry_run: true, ..self.at(self.statement) });
        *self.state = snapshot;
        result
    }

    /// Returns an argument's value. One that contains variables is read now, and may be refused.
    pub(super) fn value<'v, T: Argument>(&self, argument: &'v Arg<T>) -> Result<Cow<'v, T>, StatementError> {
        Ok(argument.value(self.variables(), &self.report.computed, &self.state.memory)?)
    }

    /// Returns an optional argument's value, or `default` if it was left out.
    pub(super) fn value_or<T: Argument>(
        &self,
        argument: Option<&Arg<T>>,
        default: T,
    ) -> Result<T, StatementError> {
        argument.map_or(Ok(default), |argument| Ok(self.value(argument)?.into_owned()))
    }

    /// Makes the list that a query answers with. Each item must be of `kind`.
    pub(super) fn list(
        &self,
        kind: Kind,
        style: ListStyle,
        items: impl IntoIterator<Item: Into<Value>>,
    ) -> Result<Value, StatementError> {
        // Most answers are short, and growing a vector item by item would cost more than finding them.
        let mut list = Vec::with_capacity(QUERY_LIST_CAPACITY);
        list.extend(items.into_iter().map(Into::into));
        Ok(List::counted(kind, style, list, &self.state.memory)?.into())
    }

    /// Returns what is known of the player. A test case has no player, even at the prompt.
    pub(super) fn history(&self) -> &'a dyn PlayerHistory {
        if self.state.is_test_at_prompt { &NoHistory } else { self.history }
    }

    /// Notes that the player has been told something about the solution of `game`. That holds even in a
    /// test case, whose games are thrown away.
    pub(super) fn mark_helped(&mut self, game: GameName) {
        self.state.games.mark_helped(game);
        if !self.is_dry_run
            && let Some(scene) = self.state.games.scene(Some(game))
        {
            self.history.note_help(&scene);
        }
    }

    /// Prints the explicit statement that an action has chosen, such as `deal 7` for a random deal.
    pub(super) fn print_choice(&mut self, statement: String) {
        self.report.output = Some(Output::Text(statement));
    }
}
