//! Where a script defines and uses its procedures and its variables.

use super::tree::{Block, Expression, Head, Print, Statement, StatementKind};
use super::{Arg, Name, Script, Span, Token, WordKind, tokens};

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Meaning {
    Procedure,
    /// With the first line of the procedure or the loop that it belongs to, unless it is the file's.
    Variable(Option<Span>),
}

#[derive(Clone, Debug)]
pub struct Mention {
    pub name: Name,
    pub meaning: Meaning,
    /// Of the name alone, with no `$`.
    pub span: Span,
    pub is_definition: bool,
}

impl Mention {
    /// Whether a name of this kind may be spelled so.
    pub fn may_be_called(&self, name: &str) -> bool {
        match self.meaning {
            Meaning::Procedure => super::grammar::is_procedure_name(name),
            Meaning::Variable(_) => super::lexer::is_name(name),
        }
    }
}

struct Finder<'a> {
    script: &'a Script,
    mentions: Vec<Mention>,
    procedure: Option<Span>,
    loops: Vec<(&'a Name, Span)>,
}

impl Script {
    pub fn mentions(&self) -> Vec<Mention> {
        let mut finder = Finder { script: self, mentions: Vec::new(), procedure: None, loops: Vec::new() };
        self.statements().iter().for_each(|statement| finder.statement(statement));
        finder.mentions
    }
}

impl<'a> Finder<'a> {
    fn add(&mut self, name: &str, meaning: Meaning, span: Span, is_definition: bool) {
        let start = span.range().start + span.of(self.script.text()).find(name).unwrap_or(0);
        self.mentions.push(Mention {
            name: name.into(),
            meaning,
            span: Span::new(start..start + name.len()),
            is_definition,
        });
    }

    fn variable(&self, name: &str) -> Meaning {
        Meaning::Variable(
            self.loops.iter().rfind(|(own, _)| ***own == *name).map(|&(_, span)| span).or(self.procedure),
        )
    }

    fn uses(&mut self, span: Span) {
        for variable in self.script.variables_in(span) {
            self.add(&variable.value, self.variable(&variable.value), variable.span, false);
        }
    }

    fn words(&self, span: Span) -> Vec<Token<'a>> {
        tokens(span.of(self.script.text()), span.range().start).collect()
    }

    fn statement(&mut self, statement: &'a Statement) {
        self.uses(statement.span);
        // A block's inner statements are visited in their own scope.
        let mut kinds = Vec::new();
        statement.kind.for_self_and_tried(&mut |kind| kinds.push(kind));
        for kind in kinds {
            kind.walk_expressions(&mut |part| self.procedures_in(part));
            match kind {
                StatementKind::Let(assignment) => {
                    let words = self.words(statement.span);
                    if let Some([_, name]) = words.array_windows().find(|[first, _]| first.is("let")) {
                        self.add(&assignment.name, self.variable(&assignment.name), name.span, true);
                    }
                }
                StatementKind::Print(Print::Help(Some(word))) if let Arg::Written(word) = &**word => {
                    self.add(&word.value.name, Meaning::Procedure, word.span, false);
                }
                StatementKind::Block(block) => self.block(block, statement.span),
                _ => {}
            }
        }
    }

    fn procedures_in(&mut self, value: &Expression) {
        match value {
            Expression::Call(call) if let Arg::Written(name) = &call.procedure => {
                self.add(&name.value, Meaning::Procedure, name.span, false)
            }
            Expression::Words(phrase) | Expression::Quoted(phrase) => {
                for word in &phrase.0 {
                    if let WordKind::StrangeName(name) = &word.kind {
                        self.add(name, Meaning::Procedure, word.span, false);
                    }
                }
            }
            _ => {}
        }
    }

    fn block(&mut self, block: &'a Block, head: Span) {
        let (words, own) = (self.words(head), Meaning::Variable(Some(head)));
        let (procedure, loops) = (self.procedure, self.loops.len());
        match &block.head {
            Head::For { variable, .. } => {
                self.add(variable, own, words[1].span, true);
                self.loops.push((variable, head));
            }
            Head::Def { name, parameters, .. } => {
                self.add(name, Meaning::Procedure, words[1].span, true);
                parameters
                    .iter()
                    .zip(&words[2..])
                    .for_each(|(parameter, word)| self.add(parameter, own, word.span, true));
                self.procedure = Some(head);
            }
            Head::If(_) | Head::While(_) => block.branches.iter().for_each(|branch| self.uses(branch.span)),
        }
        block.bodies().flatten().for_each(|statement| self.statement(statement));
        self.procedure = procedure;
        self.loops.truncate(loops);
    }
}
