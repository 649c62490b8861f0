//! A block that is still being parsed.

use crate::lang::tree::{Block, BlockHead, Branch, Condition, Statement, StatementKind};
use crate::lang::{Keyword, Span, SyntaxErrorKind};

/// A block whose first line has been read, and whose `end` has not.
#[derive(Clone, Debug)]
pub(crate) struct OpenBlock {
    /// The command that began the block, which is known even if the rest of its line did not parse.
    pub(crate) keyword: Keyword,
    /// The parsed first line, or `None` if that line has an error. Such a block still takes an `end`, so that
    /// one mistake gives one error.
    pub(crate) head: Option<BlockHead>,
    /// The span of the first line.
    pub(crate) span: Span,
    pub(crate) line: u32,
    pub(crate) body: Vec<Statement>,
    pub(crate) branches: Vec<Branch>,
}

impl OpenBlock {
    /// Returns the body that the next statement belongs in: that of the last `else`, or the block's own.
    pub(crate) fn last_body(&mut self) -> &mut Vec<Statement> {
        self.branches.last_mut().map_or(&mut self.body, |branch| &mut branch.body)
    }

    pub(crate) fn is_loop(&self) -> bool {
        matches!(self.keyword, Keyword::For | Keyword::While)
    }

    /// Starts an `else` branch. Fails unless the block is an `if` that has no plain `else` yet.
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

    /// Returns the finished block as a statement, or `None` if its first line did not parse.
    pub(crate) fn close(self, end_line: u32) -> Option<Statement> {
        let block = Block { head: self.head?, body: self.body, branches: self.branches, end_line };
        Some(Statement { kind: StatementKind::Block(block.into()), span: self.span, line: self.line })
    }
}
