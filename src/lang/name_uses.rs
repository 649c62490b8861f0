//! Where a script defines and uses its procedures and its variables.

use super::tree::{BlockHead, Definition, Expression, Print, StatementKind};
use super::{Arg, Name, Script, Span, Variable, WordKind};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    Procedure,
    /// With the first line of the procedure or the loop that it belongs to, unless it is the file's.
    Variable(Option<Span>),
}

#[derive(Clone, Debug)]
pub struct NameUse {
    pub name: Name,
    pub meaning: NameKind,
    /// Of the name alone, with no `$`.
    pub span: Span,
    pub is_definition: bool,
}

impl NameUse {
    /// Whether a name of this kind may be spelled so.
    pub fn may_be_called(&self, name: &str) -> bool {
        match self.meaning {
            NameKind::Procedure => super::grammar::is_procedure_name(name),
            NameKind::Variable(_) => super::lexer::is_name(name),
        }
    }
}

impl Script {
    /// Returns every place where the script defines or uses a name, as the resolver has bound them.
    pub fn mentions(&self) -> Vec<NameUse> {
        let mut mentions = Mentions { text: self.text(), all: Vec::new() };
        for statement in self.all_statements() {
            statement.kind.for_self_and_tried(&mut |kind| mentions.add_statement(kind));
        }
        for variable in self.variables_in(Span::new(0..self.text().len())) {
            mentions.add_variable(variable, false);
        }
        mentions.all
    }
}

struct Mentions<'a> {
    text: &'a str,
    all: Vec<NameUse>,
}

impl Mentions<'_> {
    fn add(&mut self, name: &Name, meaning: NameKind, written: Span, is_definition: bool) {
        let start = written.range().start + written.of(self.text).find(&**name).unwrap_or(0);
        self.all.push(NameUse {
            name: name.clone(),
            meaning,
            span: Span::new(start..start + name.len()),
            is_definition,
        });
    }

    fn add_variable(&mut self, variable: &Variable, is_definition: bool) {
        if let Some(binding) = variable.binding() {
            self.add(variable.name(), NameKind::Variable(binding.owner), variable.span(), is_definition);
        }
    }

    fn add_statement(&mut self, kind: &StatementKind) {
        kind.walk_expressions(&mut |expression| self.add_procedures_in(expression));
        match kind {
            StatementKind::Let(assignment) => self.add_variable(&assignment.variable, true),
            StatementKind::Print(Print::Help(Some(word))) if let Arg::Written(word) = &**word => {
                self.add(&word.value.name, NameKind::Procedure, word.span, false);
            }
            StatementKind::Block(block) => match &block.head {
                BlockHead::For { variable, .. } => self.add_variable(variable, true),
                BlockHead::Def(Definition { name, parameters, .. }) => {
                    self.add(&name.value, NameKind::Procedure, name.span, true);
                    parameters.iter().for_each(|parameter| self.add_variable(parameter, true));
                }
                BlockHead::If(_) | BlockHead::While(_) => {}
            },
            _ => {}
        }
    }

    fn add_procedures_in(&mut self, expression: &Expression) {
        match expression {
            Expression::Call(call) if let Arg::Written(name) = &call.procedure => {
                self.add(&name.value, NameKind::Procedure, name.span, false)
            }
            Expression::Words(phrase) | Expression::Quoted(phrase) => {
                for word in &phrase.0 {
                    if let WordKind::Bare(bare) = &word.kind
                        && bare.is_strange
                    {
                        self.add(bare.namesake.name(), NameKind::Procedure, word.span, false);
                    }
                }
            }
            _ => {}
        }
    }
}
