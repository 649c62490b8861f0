//! Finds where a script defines and uses its procedures and variables, as an editor needs to for renaming.

use super::tree::{BlockHead, Definition, Expression, Print, StatementKind};
use super::{Arg, Name, Script, Span, Variable, WordKind};

/// The kind of thing that a name refers to. Two uses refer to the same thing if name and kind are equal.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum NameKind {
    /// A procedure.
    Procedure,
    /// A variable, with the first line of the procedure or loop that owns it. A top-level one has `None`.
    Variable(Option<Span>),
}

/// One place where a script defines or uses a procedure or a variable.
#[derive(Clone, Debug)]
pub struct NameUse {
    /// The name, without a `$`.
    pub name: Name,
    /// The thing that the name refers to here.
    pub kind: NameKind,
    /// The span of the name alone, without a `$` or braces.
    pub span: Span,
    /// Whether a `def`, a `let` or a `for` defines the name here.
    pub is_definition: bool,
}

impl NameUse {
    /// Returns whether `name` is a valid name for this kind of thing.
    pub fn can_be_renamed_to(&self, name: &str) -> bool {
        match self.kind {
            NameKind::Procedure => super::grammar::is_procedure_name(name),
            NameKind::Variable(_) => super::lexer::is_name(name),
        }
    }
}

impl Script {
    /// Returns every place where the script defines or uses a name, as the resolver has bound them.
    pub fn name_uses(&self) -> Vec<NameUse> {
        let mut collector = NameCollector { text: self.text(), all: Vec::new() };
        for statement in self.all_statements() {
            statement.kind.walk_statements(&mut |kind| collector.add_statement(kind));
        }
        for variable in self.variables_in(Span::new(0..self.text().len())) {
            collector.add_variable(variable, Role::Reference);
        }
        collector.all
    }
}

/// The part that a name plays where it is written.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Role {
    Definition,
    Reference,
}

/// The uses of names that have been found so far in a script's text.
struct NameCollector<'a> {
    text: &'a str,
    all: Vec<NameUse>,
}

impl NameCollector<'_> {
    /// Records a use. `written` may include a `$` and braces, and is narrowed to the name itself.
    fn add(&mut self, name: &Name, name_kind: NameKind, written: Span, role: Role) {
        let start = written.range().start + written.slice(self.text).find(&**name).unwrap_or(0);
        self.all.push(NameUse {
            name: name.clone(),
            kind: name_kind,
            span: Span::new(start..start + name.len()),
            is_definition: role == Role::Definition,
        });
    }

    fn add_variable(&mut self, variable: &Variable, role: Role) {
        if let Some(binding) = variable.binding() {
            self.add(variable.name(), NameKind::Variable(binding.owner), variable.span(), role);
        }
    }

    /// Records the names that a statement defines, and the procedures that it refers to.
    fn add_statement(&mut self, kind: &StatementKind) {
        kind.walk_expressions(&mut |expression| self.add_procedures_in(expression));
        match kind {
            StatementKind::Let(assignment) => self.add_variable(&assignment.variable, Role::Definition),
            StatementKind::Print(Print::Help(Some(word))) if let Arg::Written(word) = &**word => {
                self.add(&word.value.name, NameKind::Procedure, word.span, Role::Reference);
            }
            StatementKind::Block(block) => match &block.head {
                BlockHead::For { variable, .. } => self.add_variable(variable, Role::Definition),
                BlockHead::Def(Definition { name, parameters, .. }) => {
                    self.add(&name.value, NameKind::Procedure, name.span, Role::Definition);
                    parameters.iter().for_each(|parameter| self.add_variable(parameter, Role::Definition));
                }
                BlockHead::If(_) | BlockHead::While(_) => {}
            },
            _ => {}
        }
    }

    /// Records the procedure that an expression calls, or those that its unknown bare words must name.
    fn add_procedures_in(&mut self, expression: &Expression) {
        match expression {
            Expression::Call(call) if let Arg::Written(name) = &call.procedure => {
                self.add(&name.value, NameKind::Procedure, name.span, Role::Reference)
            }
            Expression::Words(phrase) | Expression::Quoted(phrase) => {
                for word in &phrase.0 {
                    if let WordKind::Bare(bare) = &word.kind
                        && bare.is_unknown_name
                    {
                        self.add(bare.namesake.name(), NameKind::Procedure, word.span, Role::Reference);
                    }
                }
            }
            _ => {}
        }
    }
}
