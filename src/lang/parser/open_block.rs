//! A block that is waiting for its `end`.

use super::{Keyword, Span, SyntaxErrorKind};
use crate::lang::tree::{Block, BlockHead, Branch, Condition, Statement, StatementKind};

#[derive(Clone, Debug)]
pub(crate) struct OpenBlock {
    pub(crate) keyword: Keyword,
    /// `None` if its first line is faulty. It still takes an `end`, so that one slip is one error.
    pub(crate) head: Option<BlockHead>,
    pub(crate) span: Span,
    pub(crate) line: u32,
    pub(crate) body: Vec<Statement>,
    pub(crate) branches: Vec<Branch>,
}

impl OpenBlock {
    /// Where the next statement goes.
    pub(crate) fn last_body(&mut self) -> &mut Vec<Statement> {
        self.branches.last_mut().map_or(&mut self.body, |branch| &mut branch.body)
    }

    pub(crate) fn is_loop(&self) -> bool {
        matches!(self.keyword, Keyword::For | Keyword::While)
    }

    pub(crate) fn add_branch(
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

    pub(crate) fn close(self, end_line: u32) -> Option<Statement> {
        let OpenBlock { head, span, line, body, branches, .. } = self;
        Some(Statement {
            kind: StatementKind::Block(Block { head: head?, body, branches, end_line }.into()),
            span,
            line,
        })
    }
}
