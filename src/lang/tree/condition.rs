//! The conditions that follow `check`, `if` and `while`.

use std::cmp::Ordering;

use super::{Expression, StatementKind};
use crate::lang::{Code, Kind, Span, Spanned, Status};

/// The condition of a `check`, an `if` or a `while`.
#[derive(Clone, Debug)]
pub enum Condition {
    /// `solved`, `stuck` or `playing`, which holds if the current game has that status.
    Status(Spanned<Status>),
    /// A comparison, such as `score < 5`.
    Compare(Comparison),
    /// An expression by itself, whose value must be `yes` or `no`.
    Answer(Spanned<Expression>),
    /// `fails [CODE] STATEMENT`.
    Fails(Fails),
    /// One or more `not`s before a condition. They share one node, so that no line can nest deeply.
    Not {
        /// The number of `not`s.
        times: usize,
        /// The condition that follows them.
        inner: Box<Spanned<Condition>>,
    },
    /// Two or more conditions joined by `and`.
    All(Vec<Condition>),
    /// Two or more conditions joined by `or`.
    Any(Vec<Condition>),
}

impl Condition {
    /// Returns whether `is_wanted` holds for any simple condition under the `not`s, `and`s and `or`s.
    pub(crate) fn any_leaf(&self, is_wanted: fn(&Condition) -> bool) -> bool {
        match self {
            Condition::Not { inner, .. } => inner.value.any_leaf(is_wanted),
            Condition::All(parts) | Condition::Any(parts) => {
                parts.iter().any(|part| part.any_leaf(is_wanted))
            }
            _ => is_wanted(self),
        }
    }

    /// Returns whether this is `VALUE = ?`, which `puz test --update` fills in.
    pub(crate) fn is_blank(&self) -> bool {
        matches!(self, Condition::Compare(Comparison { right, .. }) if matches!(right.value, Expression::Blank))
    }
}

/// Two expressions and the relation that must hold between them.
#[derive(Clone, Debug)]
pub struct Comparison {
    /// The expression under test.
    pub left: Spanned<Expression>,
    /// The comparison operator.
    pub relation: Relation,
    /// The expected value.
    pub right: Spanned<Expression>,
}

/// A comparison operator.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Relation {
    /// `=`.
    Equal,
    /// `!=`.
    NotEqual,
    /// `<`.
    Less,
    /// `<=`.
    LessOrEqual,
    /// `>`.
    Greater,
    /// `>=`.
    GreaterOrEqual,
    /// `has`: the list on the left contains every item on the right.
    Has,
}

impl Relation {
    /// Every relation.
    pub const ALL: [Relation; 7] = [
        Relation::Equal,
        Relation::NotEqual,
        Relation::Less,
        Relation::LessOrEqual,
        Relation::Greater,
        Relation::GreaterOrEqual,
        Relation::Has,
    ];

    /// Returns the relation as a script writes it.
    pub fn sign(self) -> &'static str {
        match self {
            Relation::Equal => "=",
            Relation::NotEqual => "!=",
            Relation::Less => "<",
            Relation::LessOrEqual => "<=",
            Relation::Greater => ">",
            Relation::GreaterOrEqual => ">=",
            Relation::Has => "has",
        }
    }

    /// Returns whether the relation holds between two numbers that are in this order.
    pub(crate) fn holds_for(self, order: Ordering) -> bool {
        match self {
            Relation::Equal | Relation::Has => order.is_eq(),
            Relation::NotEqual => order.is_ne(),
            Relation::Less => order.is_lt(),
            Relation::LessOrEqual => order.is_le(),
            Relation::Greater => order.is_gt(),
            Relation::GreaterOrEqual => order.is_ge(),
        }
    }

    /// Returns whether this is `=` or `!=`.
    pub(crate) fn is_equality(self) -> bool {
        matches!(self, Relation::Equal | Relation::NotEqual)
    }

    /// Returns whether this relation can have a value of this kind on its left.
    pub(crate) fn applies_to(self, kind: Kind) -> bool {
        match self {
            Relation::Equal | Relation::NotEqual => true,
            Relation::Has => kind.is_listed(),
            Relation::Less | Relation::LessOrEqual | Relation::Greater | Relation::GreaterOrEqual => {
                kind == Kind::Number
            }
        }
    }
}

/// The condition `fails [CODE] STATEMENT`, which holds if the statement would be refused.
#[derive(Clone, Debug)]
pub struct Fails {
    /// The error code that the refusal must have. With `None`, any code will do.
    pub code: Option<Code>,
    /// The statement to try, or `None` if it does not parse, which only `fails malformed` allows.
    pub statement: Option<StatementKind>,
    /// The span of the statement's command, if it begins with one.
    pub command: Option<Span>,
    /// The span of the whole statement, without `fails` and the code.
    pub span: Span,
}
