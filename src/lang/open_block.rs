//! A block that is waiting for its `end`.

use super::names::Names;
use super::tree::{Block, Branch, Condition, Head, Kind, Statement};
use super::{Keyword, Name, Span, SyntaxErrorKind};

#[derive(Clone, Debug)]
pub(super) struct OpenBlock {
    pub(super) keyword: Keyword,
    /// `None` if its first line is faulty. It still takes an `end`, so that one slip is one error.
    pub(super) head: Option<Head>,
    /// A `for`'s own.
    pub(super) variable: Option<Name>,
    /// Around a `def`: the names of the file, which are put aside until it ends.
    pub(super) outer_names: Option<Names>,
    pub(super) span: Span,
    pub(super) line: u32,
    pub(super) body: Vec<Statement>,
    pub(super) branches: Vec<Branch>,
}

impl OpenBlock {
    /// Where the next statement goes.
    pub(super) fn last_body(&mut self) -> &mut Vec<Statement> {
        self.branches.last_mut().map_or(&mut self.body, |branch| &mut branch.body)
    }

    pub(super) fn is_loop(&self) -> bool {
        matches!(self.keyword, Keyword::For | Keyword::While)
    }

    pub(super) fn add_branch(
        &mut self,
        condition: Option<Condition>,
        span: Span,
        line: u32,
    ) -> Result<(), SyntaxErrorKind> {
        if self.keyword != Keyword::If || self.branches.last().is_some_and(|last| last.condition.is_none()) {
            return Err(SyntaxErrorKind::StrayElse);
        }
        self.branches.push(Branch { condition, span, line, body: Vec::new() });
        Ok(())
    }

    pub(super) fn close(self, end_line: u32) -> Option<Statement> {
        let OpenBlock { head, span, line, body, branches, .. } = self;
        Some(Statement {
            kind: Kind::Block(Block { head: head?, body, branches, end_line }.into()),
            span,
            line,
        })
    }
}
