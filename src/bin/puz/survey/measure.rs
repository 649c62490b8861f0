//! What a `--measure` takes from each deal: a value such as `score`, or a condition such as `score < 3`.

use std::ops::ControlFlow;

use puz::interpreter::{FileSystem, Monitor};
use puz::lang::tree::{Comparison, Condition, StatementKind};
use puz::lang::{Diagnostic, Location, Measure, Origin, Span, Value};
use puz::{Interpreter, Outcome, Script, SyntaxErrors};

/// One column of a survey's results.
pub(super) enum SurveyMeasure {
    Value(Measure),
    /// A condition, whose value is `yes`, `no` or `unknown`.
    Condition(Script, ConditionParts),
}

/// The parts of a condition that may vary from deal to deal.
#[derive(Default)]
pub(super) struct ConditionParts {
    /// The operands that would each be a measure by themselves.
    operands: Vec<Measure>,
    /// Whether the statement after some `fails` searches.
    tries_search: bool,
}

impl SurveyMeasure {
    /// Parses a value or a condition. Plain words are neither, even if they are joined as in `not sure`, so
    /// that the heading of a column that a person has added is not taken for a measure.
    pub(super) fn parse(text: &str) -> Result<SurveyMeasure, SyntaxErrors> {
        let value_errors = match Measure::parse(text) {
            Ok(measure) => return Ok(SurveyMeasure::Value(measure)),
            Err(errors) => errors,
        };

        let script = match Script::parse_condition(Origin::named("<--measure>"), text) {
            Ok(script) => script,
            // The reading that gets further is likelier to be the one that was meant.
            Err(errors) if error_column(&value_errors).is_some_and(|at| error_column(&errors) > Some(at)) => {
                return Err(errors);
            }
            Err(_) => return Err(value_errors),
        };

        let mut parts = ConditionParts::default();
        if let [statement] = script.statements()
            && let StatementKind::Check(Some(condition)) = &statement.kind
            && parts.add(condition, text)
        {
            return Ok(SurveyMeasure::Condition(script, parts));
        }
        Err(value_errors)
    }

    /// Returns the measure as it was written, which also serves as its name.
    pub(super) fn name(&self) -> &str {
        match self {
            SurveyMeasure::Value(measure) => measure.name(),
            SurveyMeasure::Condition(script, _) => script.text(),
        }
    }

    /// Returns the value itself, or the operands of the condition.
    fn operands(&self) -> &[Measure] {
        match self {
            SurveyMeasure::Value(measure) => std::slice::from_ref(measure),
            SurveyMeasure::Condition(_, parts) => &parts.operands,
        }
    }

    /// Returns whether a smaller budget may give another value, and not only `unknown`.
    pub(super) fn depends_on_budget(&self) -> bool {
        self.operands().iter().any(Measure::depends_on_budget)
            || matches!(self, SurveyMeasure::Condition(_, parts) if parts.tries_search)
    }

    /// Fails if the measure uses a variable that the top level of the survey's `script` never sets.
    pub(super) fn check_variables(&self, script: Option<&Script>) -> Result<(), SyntaxErrors> {
        self.operands().iter().try_for_each(|operand| operand.check_variables(script))
    }

    /// Evaluates the measure. Returns `None` if it is interrupted or refused. A refusal goes to `sink`.
    pub(super) fn evaluate(
        &self,
        interpreter: &mut Interpreter<impl FileSystem, impl Monitor>,
        sink: &mut dyn FnMut(&Outcome<'_>) -> ControlFlow<()>,
    ) -> Option<Value> {
        match self {
            SurveyMeasure::Value(measure) => interpreter.measure(measure, sink),
            SurveyMeasure::Condition(script, _) => interpreter.decide(script, sink),
        }
    }
}

impl ConditionParts {
    /// Adds the parts of a condition that was parsed from `text`. Returns whether every simple condition in
    /// it may vary from deal to deal.
    fn add(&mut self, condition: &Condition, text: &str) -> bool {
        match condition {
            Condition::Status(_) => true,
            Condition::Answer(answer) => self.add_operand(answer.span, text),
            Condition::Compare(Comparison { left, right, .. }) => {
                let vary = [left, right].map(|side| self.add_operand(side.span, text));
                vary.contains(&true)
            }
            Condition::Fails(fails) => {
                self.tries_search |= fails.statement.as_ref().is_some_and(|tried| tried.traits().searches);
                true
            }
            Condition::Not { inner, .. } => self.add(&inner.value, text),
            Condition::All(parts) | Condition::Any(parts) => parts.iter().all(|part| self.add(part, text)),
        }
    }

    /// Adds the operand at `span`, and returns `true`, unless it is a constant or plain words.
    fn add_operand(&mut self, span: Span, text: &str) -> bool {
        let Ok(operand) = Measure::parse(span.slice(text)) else { return false };
        self.operands.push(operand);
        true
    }
}

/// Returns the column of the first of `errors`, if that has a place in the text.
fn error_column(errors: &SyntaxErrors) -> Option<usize> {
    errors.diagnostics().first().and_then(Diagnostic::location).map(Location::column)
}
