//! Runs checks.

use std::ops::ControlFlow;

use super::outcome::Report;
use super::refusal::Refusal;
use super::run::{Halt, Trouble, Turn};
use super::{Failure, Interpreter, Mismatch, Output};
use crate::lang::{
    Check, Code, Comparison, Data, Diagnostic, Expected, Fails, GameName, Kind, Relation, Span, Status,
    SyntaxError, parse_quoted,
};

/// Why a check fails. The texts are parts of the statement.
#[derive(Debug, thiserror::Error)]
enum Disappointment<'a> {
    #[error("the game is {actual}, not {expected}")]
    Status { expected: Status, actual: Status },
    #[error("`{query}` is {actual}, {} {expected}", negation(*.relation))]
    Value { query: &'a str, actual: Brief<'a>, relation: Relation, expected: Brief<'a> },
    #[error("`{query}` is {actual}, which it should not be")]
    Same { query: &'a str, actual: Brief<'a> },
    #[error("`{query}` is {actual}, and no value is given to compare it with")]
    Blank { query: &'a str, actual: Brief<'a> },
    #[error("the value in quotes cannot be read: {}", .0.mistake)]
    Junk(&'a SyntaxError),
    #[error("`{0}` was expected to be refused, but it succeeds")]
    NotRefused(&'a str),
    #[error("`{statement}` is refused with {}, not {expected}: {actual}", .actual.code())]
    OtherCode { statement: &'a str, expected: Code, actual: &'a Refusal },
}

fn negation(relation: Relation) -> &'static str {
    match relation {
        Relation::Equal => "not",
        Relation::Different => "so it is not known to differ from",
        Relation::Less => "not less than",
        Relation::AtMost => "not at most",
        Relation::Greater => "not more than",
        Relation::AtLeast => "not at least",
        Relation::Has => "which does not hold all of",
    }
}

/// A value, cut short if it would swamp a message.
#[derive(Debug)]
struct Brief<'a>(&'a Data);

impl std::fmt::Display for Brief<'_> {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let text = self.0.to_string();
        match text.get(..40).and_then(|start| start.rsplit_once(' ')) {
            Some((start, _)) => write!(f, "{start} ..."),
            None => f.write_str(&text),
        }
    }
}

fn holds(actual: &Data, relation: Relation, expected: &Data) -> bool {
    match (actual, relation, expected) {
        (_, Relation::Equal, _) => actual.means_the_same_as(expected),
        (Data::Unknown, _, _) => false,
        (_, Relation::Different, _) => !actual.means_the_same_as(expected),
        (Data::Number(actual), Relation::Less, Data::Number(bound)) => actual < bound,
        (Data::Number(actual), Relation::AtMost, Data::Number(bound)) => actual <= bound,
        (Data::Number(actual), Relation::Greater, Data::Number(bound)) => actual > bound,
        (Data::Number(actual), Relation::AtLeast, Data::Number(bound)) => actual >= bound,
        _ => actual
            .items()
            .zip(expected.items())
            .is_some_and(|(all, wanted)| wanted.iter().all(|item| all.contains(item))),
    }
}

impl Interpreter<'_> {
    pub(super) fn check(&mut self, check: &Check, turn: &mut Turn<'_>) -> Result<(), Trouble> {
        self.state.tally.assertions += u64::from(*check != Check::Describe);
        match check {
            Check::Describe => turn.report.output = Some(Output::Text(self.describe()?)),
            Check::Status(expected) => {
                let (expected, actual) = (*expected, self.status()?);
                if actual != expected {
                    let mut failure = self.failure(
                        &Disappointment::Status { expected, actual },
                        turn,
                        turn.statement.span,
                        None,
                    );
                    failure.diagnostic.help = self.describe().ok();
                    return Err(Trouble::CheckFailed(failure));
                }
            }
            Check::Compare(comparison) => self.compare(comparison, turn)?,
            Check::Fails(fails) => self.check_fails(fails, turn)?,
        }
        Ok(())
    }

    fn compare(&mut self, comparison: &Comparison, turn: &mut Turn<'_>) -> Result<(), Trouble> {
        let &Comparison { query, query_span, relation, expected_span, .. } = comparison;
        // A check that passes is silent, whatever its query would have remarked.
        let mut remarks = Report::default();
        let actual = self.answer(query, &mut remarks)?;
        let quoted;
        let expected = match &comparison.expected {
            Expected::Value(value) => Ok(value),
            Expected::Blank => Err(None),
            Expected::Quoted(text) => {
                quoted = parse_quoted(text, query, relation);
                quoted.as_ref().map_err(Some)
            }
        };
        if expected.is_ok_and(|expected| holds(&actual, relation, expected)) {
            turn.report.confirmed = (relation == Relation::Equal).then_some(expected_span);
            return Ok(());
        }

        turn.report.notes = remarks.notes;
        let asked = turn.scope.text_of(turn.statement, query_span);
        let (asked, brief) = (&*asked, Brief(&actual));
        let (why, help) = match expected {
            Ok(_) if relation == Relation::Different && actual != Data::Unknown => {
                (Disappointment::Same { query: asked, actual: brief }, None)
            }
            Ok(expected) => (
                Disappointment::Value { query: asked, actual: brief, relation, expected: Brief(expected) },
                None,
            ),
            Err(None) => (
                Disappointment::Blank { query: asked, actual: brief },
                Some("`puz test --update` fills it in".to_owned()),
            ),
            Err(Some(error)) => (Disappointment::Junk(error), error.help()),
        };
        let mut failure = self.failure(&why, turn, expected_span, query.game());
        failure.diagnostic.help = help;
        failure.mismatch =
            Some(Mismatch { relation, expected: expected.ok().cloned(), expected_span, actual });
        Err(Trouble::CheckFailed(failure))
    }

    fn check_fails(&mut self, fails: &Fails, turn: &Turn<'_>) -> Result<(), Trouble> {
        let Ok(kind) = &fails.statement else { return Ok(()) };
        let statement = || turn.scope.text_of(turn.statement, fails.span);
        let failure = match (self.rehearse(kind, turn), fails.code) {
            (Err(Trouble::Halt(Halt::Interrupted)), _) => return Err(Trouble::Halt(Halt::Interrupted)),
            (Err(Trouble::Refused(actual)), Some(expected)) if actual.code() != expected => {
                let why = Disappointment::OtherCode { statement: &statement(), expected, actual: &actual };
                self.failure(&why, turn, fails.span, None)
            }
            (Err(Trouble::Refused(_)), _) => return Ok(()),
            _ => self.failure(&Disappointment::NotRefused(&statement()), turn, fails.span, None),
        };
        Err(Trouble::CheckFailed(failure))
    }

    /// Runs a statement in silence, and leaves everything as it was.
    fn rehearse(&mut self, kind: &Kind, turn: &Turn<'_>) -> Result<(), Trouble> {
        let mut turn = Turn { report: Report::default(), ..*turn };
        let was_rehearsing = std::mem::replace(&mut self.is_rehearsing, true);
        // Only a load makes changes as it goes; an action's one change is simply not applied.
        let before = matches!(kind, Kind::Load(_)).then(|| Box::new(self.state.clone()));
        let result = match kind {
            Kind::Action(action) => self.plan(action, &mut turn).map(drop),
            _ => self.execute(kind, &mut turn, &mut |_| ControlFlow::Continue(())),
        };
        if let Some(before) = before {
            self.state = *before;
        }
        self.is_rehearsing = was_rehearsing;
        result
    }

    #[cold]
    fn failure(
        &self,
        why: &Disappointment<'_>,
        turn: &Turn<'_>,
        culprit: Span,
        game: Option<GameName>,
    ) -> Box<Failure> {
        let diagnostic = turn.scope.place(Diagnostic::new(Code::CheckFailed, why), turn.statement, culprit);
        Box::new(Failure { scene: self.state.games.scene(game), ..Failure::new(diagnostic) })
    }
}
