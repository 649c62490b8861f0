//! Statements, and the blocks that nest them.

use std::sync::{Arc, OnceLock};

use super::{Action, Condition, Expression, FileName, Name, Print, Variable};
use crate::lang::{FrameLayout, Keyword, Span, Spanned, TextArg};

/// One statement of a script, and where it is written.
#[derive(Clone, Debug)]
pub struct Statement {
    /// What the statement does.
    pub kind: StatementKind,
    /// The statement's text. For a block, this covers only the first line.
    pub span: Span,
    /// The number of the line that the statement starts on, counted from 1.
    pub line: u32,
}

impl Statement {
    /// Returns the procedure that this statement defines, and its body, if it is a `def`.
    pub fn as_definition(&self) -> Option<(&Definition, &[Statement])> {
        match &self.kind {
            StatementKind::Block(block) if let BlockHead::Def(definition) = &block.head => {
                Some((definition, &block.body))
            }
            _ => None,
        }
    }
}

/// The kinds of statement, each with its arguments.
#[derive(Clone, Debug)]
pub enum StatementKind {
    /// A statement that changes a game, a setting or a file.
    Action(Action),
    /// An expression by itself, whose value is printed. A call by itself need not return a value.
    Value(Box<Expression>),
    /// A statement that only prints.
    Print(Print),
    /// `check CONDITION`. With no condition, the statement reports how the game stands.
    Check(Option<Box<Condition>>),
    /// `load FILE`, which runs another script.
    Load(Box<FileName>),
    /// `quit` or `exit`. The keyword is kept so that the formatter prints the same one.
    Quit(Keyword),
    /// `test NAME`, which begins a test case.
    Test(Spanned<Box<str>>),
    /// `skip REASON`, which ends the test case as skipped.
    Skip(TextArg),
    /// `todo REASON`, which expects the rest of the test case to fail.
    Todo(TextArg),
    /// `let NAME = VALUE`.
    Let(Box<Let>),
    /// `break`, which leaves the innermost loop.
    Break,
    /// `continue`, which starts the next iteration of the innermost loop.
    Continue,
    /// `return`, with the procedure's result if it has one.
    Return(Option<Box<Expression>>),
    /// An `if`, a loop or a `def`. The block is shared, as a procedure outlives the statement that defines
    /// it.
    Block(Arc<Block>),
    /// A `#` comment, which is kept for the formatter. The statement's span holds its text.
    Comment {
        /// Whether the comment is on one of the indented lines that continue a deal of cards.
        is_in_deal: bool,
    },
}

/// An assignment: `let NAME = VALUE`.
#[derive(Clone, Debug)]
pub struct Let {
    /// The variable to set.
    pub variable: Variable,
    /// The expression whose value the variable takes.
    pub value: Spanned<Expression>,
}

/// An `if`, a loop or a procedure, from its first line to its `end`.
#[derive(Clone, Debug)]
pub struct Block {
    /// The first line, which says what kind of block this is.
    pub head: BlockHead,
    /// The statements under the first line, up to the first `else` or the `end`.
    pub body: Vec<Statement>,
    /// The `else` branches of an `if`, in order. Other blocks have none.
    pub branches: Vec<Branch>,
    /// The number of the line that holds the `end`, or `u32::MAX` if the block was never closed.
    pub end_line: u32,
}

impl Block {
    /// Returns the block's own body, followed by the body of each `else` branch.
    pub(crate) fn bodies(&self) -> impl Iterator<Item = &[Statement]> {
        std::iter::once(&self.body[..]).chain(self.branches.iter().map(|branch| &branch.body[..]))
    }
}

/// An `else` or `else if CONDITION` line, and the statements under it.
#[derive(Clone, Debug)]
pub struct Branch {
    /// The condition of an `else if`. A plain `else` has none.
    pub condition: Option<Condition>,
    /// The text of the `else`, with its condition.
    pub span: Span,
    /// The number of the line that holds the `else`.
    pub line: u32,
    /// The statements up to the next `else` or the `end`.
    pub body: Vec<Statement>,
}

/// The first line of a block.
#[derive(Clone, Debug)]
pub enum BlockHead {
    /// `for NAME in SEQUENCE`.
    For {
        /// The loop's own variable.
        variable: Variable,
        /// The values that the variable takes in turn.
        over: Spanned<Sequence>,
    },
    /// `while CONDITION`.
    While(Condition),
    /// `if CONDITION`.
    If(Condition),
    /// `def NAME PARAMETER...`.
    Def(Definition),
}

/// The first line of a procedure: `def NAME PARAMETER...`.
#[derive(Clone)]
pub struct Definition {
    /// The procedure's name.
    pub name: Spanned<Name>,
    /// The parameters, in order.
    pub parameters: Vec<Variable>,
    /// The comment right above the `def`, without its `#`s.
    pub comment: String,
    /// The slots that a call needs, once the resolver has run.
    pub(crate) layout: OnceLock<FrameLayout>,
}

impl std::fmt::Debug for Definition {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:?} {:?}", self.name, self.parameters)
    }
}

/// The values that a `for` loop iterates over.
#[derive(Clone, Debug)]
pub enum Sequence {
    /// `FROM..TO`: the whole numbers from the first bound to the second, both included.
    Range(Bound, Bound),
    /// The items of an expression's value.
    Items(Expression),
}

/// One end of a range.
#[derive(Clone, Debug)]
pub enum Bound {
    /// A number that is written out.
    Number(i128),
    /// A variable, which is read when the loop starts.
    Variable(Variable),
    /// A value in brackets, which is worked out when the loop starts.
    Computed(Box<Expression>),
}
