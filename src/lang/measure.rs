//! A value that a survey takes of each deal: a query, a call, a variable or a sum.

use super::tree::{Statement, StatementKind};
use crate::lang::parser::{Purpose, ScriptParser};
use crate::lang::tree::Expression;
use crate::lang::{
    Code, Diagnostic, Excerpt, Expected, Kind, NameKind, Origin, Query, Script, SyntaxErrors, closest,
};

/// A script whose one statement is the value.
#[derive(Clone, Debug)]
pub struct Measure(pub(crate) Script);

impl Measure {
    pub fn parse(text: &str) -> Result<Measure, SyntaxErrors> {
        let mut reader =
            ScriptParser::new(Origin::named("<--measure>"), Purpose::Measure).allowing_any_variable();
        let script = Script::read(&mut reader, text.to_owned())?;
        match script.statements() {
            [Statement { kind: StatementKind::Value(value), .. }]
                if !value.is_written_out() && !matches!(**value, Expression::Words(_)) =>
            {
                Ok(Measure(script))
            }
            _ => {
                let help = closest(text, Expected::Query.vocabulary())
                    .map(|query| format!("did you mean `{query}`?"));
                let message = format!("`{}` is not a query, a variable or a sum", Excerpt::new(text));
                Err(Diagnostic::new(Code::Syntax, message).with_help(help).into())
            }
        }
    }

    pub fn name(&self) -> &str {
        self.0.text()
    }

    fn value(&self) -> Option<&Expression> {
        let StatementKind::Value(value) = &self.0.statements().first()?.kind else { return None };
        Some(value)
    }

    /// Whether every value of it is a number, or `unknown`.
    pub fn is_number(&self) -> bool {
        self.value().and_then(Expression::kind) == Some(Kind::Number)
    }

    /// Whether it is a number that cannot be negative.
    pub fn is_count(&self) -> bool {
        self.is_number()
            && matches!(self.value(), Some(Expression::Query(query)) if !matches!(query, Query::Min(_) | Query::Max(_) | Query::Sum(_)))
    }

    /// Whether a smaller budget may give it another value, and not only `unknown`.
    pub fn depends_on_budget(&self) -> bool {
        self.value().is_some_and(|value| {
            value.contains(|part| matches!(part, Expression::Query(query) if query.is_best_effort()))
        })
    }

    /// Refuses a variable that the survey's script cannot set.
    pub fn check_variables(&self, script: Option<&Script>) -> Result<(), SyntaxErrors> {
        let mentions = script.map(Script::mentions).unwrap_or_default();
        let top_level = mentions
            .iter()
            .filter(|mention| mention.is_definition && mention.meaning == NameKind::Variable(None));
        let mut reader = ScriptParser::new(self.0.origin().clone(), Purpose::Measure);
        reader.declare(top_level.map(|mention| &mention.name), std::iter::empty());
        Script::read(&mut reader, self.name().to_owned()).map(drop)
    }
}
