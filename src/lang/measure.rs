//! The expression of a survey's `--measure`, which is evaluated for each deal.

use crate::lang::parser::{Purpose, ScriptParser};
use crate::lang::tree::{Expression, Statement, StatementKind};
use crate::lang::{
    Code, Diagnostic, Excerpt, Expected, Kind, NameKind, Origin, Query, Script, SyntaxErrors, closest,
};

/// A query, a call, a variable or arithmetic to evaluate for each deal of a survey.
///
/// The expression is held as a script of one statement.
#[derive(Clone, Debug)]
pub struct Measure(pub(crate) Script);

impl Measure {
    /// Parses a measure, and rejects a constant or plain words. Any variable is accepted here, and is checked
    /// later by [`Measure::check_variables`].
    pub fn parse(text: &str) -> Result<Measure, SyntaxErrors> {
        let mut parser =
            ScriptParser::new(Origin::named("<--measure>"), Purpose::Measure).allowing_any_variable();
        let script = Script::parse_with(&mut parser, text.to_owned())?;
        match script.statements() {
            [Statement { kind: StatementKind::Value(value), .. }]
                if !value.is_constant() && !matches!(**value, Expression::Words(_)) =>
            {
                Ok(Measure(script))
            }
            _ => {
                let help = closest(text, Expected::Query.vocabulary())
                    .map(|query| format!("did you mean `{query}`?"));
                let message =
                    format!("`{}` is not a query, a variable, a sum or a condition", Excerpt::new(text));
                Err(Diagnostic::new(Code::Syntax, message).with_help(help).into())
            }
        }
    }

    /// Returns the measure as it was written, which also serves as its name.
    pub fn name(&self) -> &str {
        self.0.text()
    }

    fn value(&self) -> Option<&Expression> {
        let StatementKind::Value(value) = &self.0.statements().first()?.kind else { return None };
        Some(value)
    }

    /// Returns whether the measure is sure to give a number or `unknown`.
    pub fn is_number(&self) -> bool {
        self.value().and_then(Expression::kind) == Some(Kind::Number)
    }

    /// Returns whether the measure is a query whose number cannot be negative.
    pub fn is_count(&self) -> bool {
        let Some(Expression::Query(query)) = self.value() else { return false };
        self.is_number() && !matches!(query, Query::Min(_) | Query::Max(_) | Query::Sum(_))
    }

    /// Returns whether a smaller budget may give another value, and not only `unknown`.
    pub fn depends_on_budget(&self) -> bool {
        let is_best_effort =
            |part: &Expression| matches!(part, Expression::Query(query) if query.is_best_effort());
        self.value().is_some_and(|value| value.contains(is_best_effort))
    }

    /// Fails if the measure uses a variable that the top level of the survey's `script` never sets.
    pub fn check_variables(&self, script: Option<&Script>) -> Result<(), SyntaxErrors> {
        let uses = script.map(Script::name_uses).unwrap_or_default();
        let top_level_names = uses
            .iter()
            .filter(|name_use| name_use.is_definition && name_use.kind == NameKind::Variable(None))
            .map(|name_use| &name_use.name);

        let mut parser = ScriptParser::new(self.0.origin().clone(), Purpose::Measure);
        parser.declare(top_level_names, std::iter::empty());
        Script::parse_with(&mut parser, self.name().to_owned())?;
        Ok(())
    }
}
