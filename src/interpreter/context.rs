//! What a statement works with while it runs.

use std::borrow::Cow;

use super::flow::{Opening, Scope};
use crate::accordion::Solver;
use crate::interpreter::errors::Stop;
use crate::interpreter::outcome::Reply;
use crate::interpreter::{
    Debugger, FileSystem, Monitor, NoHistory, Output, PlayerHistory, Settings, Sink, State,
};
use crate::lang::tree::{Statement, StatementKind};
use crate::lang::{Arg, Argument, GameName, Kind, List, ListStyle, Script, Span, Value};

pub(crate) struct Context<'a> {
    pub(crate) settings: &'a Settings,
    pub(crate) state: &'a mut State,
    pub(crate) solver: &'a mut Solver,
    pub(crate) files: &'a mut dyn FileSystem,
    pub(crate) monitor: &'a mut dyn Monitor,
    pub(crate) history: &'a dyn PlayerHistory,
    pub(crate) sink: &'a mut Sink<'a>,
    pub(crate) debugger: Option<&'a mut dyn Debugger>,
    /// Whether this is inside [`Context::dry_run`].
    pub(crate) is_dry_run: bool,
    pub(crate) scope: Scope<'a>,
    pub(crate) statement: &'a Statement,
    pub(crate) reply: Reply,
}

/// Stands in before a script's first statement.
pub(super) static NO_STATEMENT: Statement =
    Statement { kind: StatementKind::Comment { is_in_deal: false }, span: Span::EMPTY, line: 0 };

impl<'a> Context<'a> {
    fn nested<'b>(
        &'b mut self,
        statement: &'b Statement,
        scope: impl FnOnce(&'b Scope<'a>) -> Scope<'b>,
    ) -> Context<'b> {
        Context {
            settings: self.settings,
            state: self.state,
            solver: self.solver,
            files: self.files,
            monitor: self.monitor,
            history: self.history,
            sink: self.sink,
            debugger: self.debugger.as_deref_mut().map(|debugger| debugger as _),
            is_dry_run: self.is_dry_run,
            scope: scope(&self.scope),
            statement,
            reply: Reply::default(),
        }
    }

    /// That of another statement in the same scope.
    pub(super) fn at<'b>(&'b mut self, statement: &'b Statement) -> Context<'b> {
        self.nested(statement, |scope| *scope)
    }

    /// That of the loop, the procedure or the file which this statement opens.
    pub(super) fn inside<'b>(&'b mut self, opening: Opening<'b>, script: &'b Script) -> Context<'b> {
        self.nested(self.statement, |scope| scope.inner(opening, script))
    }

    /// That of another script's top level.
    pub(super) fn at_top_of<'b>(&'b mut self, script: &'b Script) -> Context<'b> {
        self.nested(&NO_STATEMENT, |_| Scope::top(script))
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

    pub(super) fn value<'v, T: Argument>(&self, argument: &'v Arg<T>) -> Result<Cow<'v, T>, Stop> {
        Ok(argument.value(&self.state.variables, &self.state.memory)?)
    }

    pub(super) fn value_or<T: Argument>(&self, argument: Option<&Arg<T>>, default: T) -> Result<T, Stop> {
        argument.map_or(Ok(default), |argument| Ok(self.value(argument)?.into_owned()))
    }

    /// Makes the list that a query answers with. Each item must be of `kind`.
    pub(super) fn list(
        &self,
        kind: Kind,
        style: ListStyle,
        items: impl IntoIterator<Item: Into<Value>>,
    ) -> Result<Value, Stop> {
        let items = items.into_iter().map(Into::into).collect();
        Ok(List::counted(kind, style, items, &self.state.memory)?.into())
    }

    /// Returns what is known of the player. A test case has no player, even at the prompt.
    pub(super) fn history(&self) -> &'a dyn PlayerHistory {
        if self.state.is_test_at_prompt { &NoHistory } else { self.history }
    }

    /// The player is told something of this game's solution.
    pub(super) fn help(&mut self, game: GameName) {
        self.state.games.help(game);
    }

    /// Prints the explicit statement that an action has chosen.
    pub(super) fn chose(&mut self, statement: String) {
        self.reply.output = Some(Output::Text(statement));
    }
}
