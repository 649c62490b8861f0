//! Runs statements in order, through loops and loads, and reports each.

use super::outcome::Report;
use super::refusal::Refusal;
use super::scope::Scope;
use super::{Failure, Interpreter, Outcome, Sink};
use crate::accordion::Interrupted;
use crate::lang::{
    Action, Bound, Kind, Loop, Mistake, Script, Statement, SyntaxError, Variables, parse_template,
};

const MOST_NESTED_LOADS: usize = 32;

/// Why the statements that follow do not run.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Halt {
    Refused,
    Quit,
    Skipped,
    Interrupted,
    SinkClosed,
}

impl Halt {
    pub(super) fn ends_every_case(self) -> bool {
        matches!(self, Halt::Interrupted | Halt::SinkClosed)
    }
}

/// Why one statement does not simply succeed.
pub(super) enum Trouble {
    Refused(Box<Refusal>),
    CheckFailed(Box<Failure>),
    Halt(Halt),
}

impl From<Refusal> for Trouble {
    fn from(refusal: Refusal) -> Trouble {
        Trouble::Refused(Box::new(refusal))
    }
}

impl From<Interrupted> for Trouble {
    fn from(_: Interrupted) -> Trouble {
        Trouble::Halt(Halt::Interrupted)
    }
}

/// The statement that is running, where it stands, and what it has to say so far.
pub(super) struct Turn<'a> {
    pub(super) scope: &'a Scope<'a>,
    pub(super) statement: &'a Statement,
    pub(super) report: Report,
}

impl Interpreter<'_> {
    pub(super) fn run_block(
        &mut self,
        scope: &Scope<'_>,
        mut statements: &[Statement],
        sink: &mut Sink<'_>,
    ) -> Result<(), Halt> {
        while let Some((statement, rest)) = statements.split_first() {
            self.check_interrupt()?;
            let body_len = if let Kind::For(head) = &statement.kind { head.body_len } else { 0 };
            let body;
            (body, statements) = rest.split_at(body_len);
            match &statement.kind {
                Kind::For(head) => self.run_loop(scope, statement, head, body, sink)?,
                _ => self.run_statement(scope, statement, sink)?,
            }
        }
        Ok(())
    }

    fn check_interrupt(&self) -> Result<(), Halt> {
        if self.host.is_interrupted() { Err(Halt::Interrupted) } else { Ok(()) }
    }

    fn run_loop(
        &mut self,
        scope: &Scope<'_>,
        statement: &Statement,
        head: &Loop,
        body: &[Statement],
        sink: &mut Sink<'_>,
    ) -> Result<(), Halt> {
        let [from, to] = [head.range.start(), head.range.end()].map(|bound| match bound {
            Bound::Number(number) => *number,
            Bound::Variable(name) => scope.value_of(name).unwrap_or_default(),
        });
        if from > to {
            let error = SyntaxError::new(Mistake::BackwardRange(from, to), head.range_span);
            let turn = Turn { scope, statement, report: Report::default() };
            return self.finish(&turn, Err(Refusal::Malformed(Box::new(error)).into()), sink);
        }
        for value in from..=to {
            self.check_interrupt()?;
            self.run_block(&scope.looping(&head.variable, value), body, sink)?;
        }
        Ok(())
    }

    // Not inlined, so that the frames of nested loops stay small.
    #[inline(never)]
    fn run_statement(
        &mut self,
        scope: &Scope<'_>,
        statement: &Statement,
        sink: &mut Sink<'_>,
    ) -> Result<(), Halt> {
        let mut turn = Turn { scope, statement, report: Report::default() };
        let result = match &statement.kind {
            Kind::Template => match parse_template(&scope.script.text, statement.span, scope) {
                Ok(kind) => self.execute_and_record(&kind, &mut turn, sink),
                Err(error) => {
                    let result = Err(Refusal::Malformed(Box::new(error)).into());
                    self.record(&Kind::Template, &turn, &result);
                    result
                }
            },
            kind => self.execute_and_record(kind, &mut turn, sink),
        };
        self.finish(&turn, result, sink)
    }

    fn execute_and_record(
        &mut self,
        kind: &Kind,
        turn: &mut Turn<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Trouble> {
        let result = self.execute(kind, turn, sink);
        if !matches!(kind, Kind::Action(Action::DealMore(_))) {
            self.state.is_deal_open = result.is_ok() && matches!(kind, Kind::Action(Action::DealCards(_)));
        }
        self.record(kind, turn, &result);
        result
    }

    pub(super) fn execute(
        &mut self,
        kind: &Kind,
        turn: &mut Turn<'_>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Trouble> {
        match kind {
            Kind::Action(action) => {
                let effect = self.plan(action, turn)?;
                turn.report.has_changed_scene = self.apply(effect);
            }
            Kind::Query(query) => self.print_answer(*query, &mut turn.report)?,
            Kind::Tell(tell) => turn.report.output = Some(self.tell(tell)?),
            Kind::Check(check) => self.check(check, turn)?,
            Kind::Load(name) => self.load(name, turn, sink)?,
            Kind::Quit => return Err(Trouble::Halt(Halt::Quit)),
            Kind::Skip(reason) => {
                self.state.tally.skip = Some(reason.clone());
                return Err(Trouble::Halt(Halt::Skipped));
            }
            Kind::Todo(reason) => self.state.tally.expect_failure(reason, turn.scope, turn.statement),
            // Cases, loops and templates have been dealt with on the way here.
            Kind::Test(_) | Kind::For(_) | Kind::End | Kind::Template => {}
        }
        Ok(())
    }

    /// Reports a statement, and says whether the next one runs.
    fn finish(
        &mut self,
        turn: &Turn<'_>,
        result: Result<(), Trouble>,
        sink: &mut Sink<'_>,
    ) -> Result<(), Halt> {
        let Turn { scope, statement, report } = turn;
        let (failure, halt) = match result {
            Ok(()) => (None, None),
            Err(Trouble::Halt(halt)) if halt.ends_every_case() => return Err(halt),
            Err(Trouble::Halt(halt)) => (None, Some(halt)),
            Err(Trouble::CheckFailed(failure)) => (Some(failure), None),
            Err(Trouble::Refused(refusal)) => {
                let goes_on = self.settings.keep_going && scope.loads() == 0;
                (Some(self.explain(*refusal, turn)), (!goes_on).then_some(Halt::Refused))
            }
        };
        let is_expected_to_fail = self.state.tally.todo.is_some();
        failure.iter().for_each(|failure| self.state.tally.count(failure));
        let (failure, games) = (failure.as_deref(), &self.state.games);
        if sink(&Outcome { scope, statement, report, failure, games, is_expected_to_fail }).is_break() {
            return Err(Halt::SinkClosed);
        }
        halt.map_or(Ok(()), Err)
    }

    #[cold]
    fn explain(&self, refusal: Refusal, turn: &Turn<'_>) -> Box<Failure> {
        let span = turn.statement.span;
        let culprit = refusal.culprit(span.of(&turn.scope.script.text), span);
        let mut failure = refusal.into_failure(&self.state.games);
        if !failure.is_relayed {
            failure.diagnostic = turn.scope.place(failure.diagnostic, turn.statement, culprit);
        }
        Box::new(failure)
    }

    fn load(&mut self, name: &str, turn: &Turn<'_>, sink: &mut Sink<'_>) -> Result<(), Trouble> {
        if turn.scope.loads() == MOST_NESTED_LOADS {
            return Err(Refusal::TooDeep.into());
        }
        let (origin, text) = self.read(name, turn.scope)?;
        let unparsable = |errors| Refusal::Unparsable(turn.scope.script.origin.resolve(name), errors);
        let script = Script::loaded(origin, text).map_err(unparsable)?;
        let mut last_failure = None;
        let result = self.run_block(
            &turn.scope.loading(turn.statement, &script),
            &script.statements,
            &mut |outcome| {
                last_failure = outcome.failure.cloned().map(Box::new);
                sink(outcome)
            },
        );
        match (result, last_failure) {
            (Err(Halt::Refused), Some(refusal)) => Err(Refusal::Relayed(refusal).into()),
            (result, _) => result.map_err(Trouble::Halt),
        }
    }
}
