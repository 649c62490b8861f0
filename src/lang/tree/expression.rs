//! Expressions, and the arguments of queries. The table of commands declares [`Query`] itself.

use super::{Name, Variable};
use crate::accordion::Label;
use crate::dinosaurs::Placement;
use crate::lang::{Arg, Kind, Number, Phrase, Query, Spanned, Value};

/// Anything that evaluates to a [`Value`].
#[derive(Clone, Debug)]
pub enum Expression {
    /// A query, such as `score` or `count moves`.
    Query(Query),
    /// A call of a procedure, which stands for the value that it returns.
    Call(Box<Call>),
    /// A number that is written out.
    Number(Number),
    /// `$name`.
    Variable(Variable),
    /// A constant that is already parsed: `none`, or the right side of a comparison, read as the kind of
    /// value on its left.
    Literal(Spanned<Value>),
    /// Plain words and variables, whose kind is known only at run time.
    Words(Phrase),
    /// The right side of a comparison that has quotes in it. This is often someone's answer, and may be junk,
    /// so it is parsed only at run time.
    Quoted(Phrase),
    /// The `?` that `puz test --update` fills in.
    Blank,
    /// A first operand, and further operators and operands to apply from left to right. All the operators
    /// have the same precedence: `1 + 2 * 3` has `2 * 3` as its second operand.
    Arithmetic(Box<Spanned<Expression>>, Box<[(Operator, Spanned<Expression>)]>),
    /// An expression in brackets.
    Bracketed(Box<Spanned<Expression>>),
    /// Several expressions side by side, whose items make one list: `$all (best)`.
    List(Box<[Spanned<Expression>]>),
}

/// An arithmetic operator on whole numbers. It is displayed and parsed as its symbol.
#[derive(Clone, Copy, Debug, PartialEq, Eq, strum::Display, strum::EnumString)]
pub enum Operator {
    /// `+`.
    #[strum(serialize = "+")]
    Add,
    /// `-`.
    #[strum(serialize = "-")]
    Subtract,
    /// `*`.
    #[strum(serialize = "*")]
    Multiply,
    /// `/`.
    #[strum(serialize = "/")]
    Divide,
    /// `%`.
    #[strum(serialize = "%")]
    Remainder,
}

impl Expression {
    /// Returns the variable that is the whole of this expression, in brackets or not.
    pub(crate) fn as_variable(&self) -> Option<&Variable> {
        match self {
            Expression::Variable(variable) => Some(variable),
            Expression::Bracketed(inner) => inner.value.as_variable(),
            _ => None,
        }
    }

    /// Returns whether the expression is only written-out words, with no variable, query, call, operator or
    /// bracket.
    pub(crate) fn is_constant(&self) -> bool {
        match self {
            Expression::Number(_) | Expression::Literal(..) | Expression::Blank => true,
            Expression::Words(phrase) | Expression::Quoted(phrase) => phrase.variables().next().is_none(),
            _ => false,
        }
    }

    /// Returns the kind of the expression's value, if a query or an operator fixes it before the script runs.
    pub(crate) fn kind(&self) -> Option<Kind> {
        match self {
            Expression::Query(query) => query.kind(),
            Expression::Arithmetic(..) => Some(Kind::Number),
            Expression::Bracketed(inner) => inner.value.kind(),
            _ => None,
        }
    }
}

/// A call of a procedure: `do NAME ARGUMENT...`.
#[derive(Clone, Debug)]
pub struct Call {
    /// The procedure's name, which a variable may supply.
    pub procedure: Arg<Name>,
    /// The arguments, one for each parameter.
    pub arguments: Vec<Spanned<Expression>>,
}

/// The x and the y of a point or a cell, which may lie off the board.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Coordinates(pub u32, pub u32);

/// A borrowed view of the argument that follows a query's name, whichever query that is.
#[derive(Clone, Copy, derive_more::From)]
#[expect(
    clippy::borrowed_box,
    reason = "it converts from a query's field, which is boxed to keep checks small"
)]
pub enum QueryArgument<'a> {
    /// The pile's label in `pile a`.
    Label(&'a Arg<Label>),
    /// The point in `island 1 1`.
    Point(&'a Box<Arg<Coordinates>>),
    /// The cell in `candidates 3 0`.
    Anchor(&'a Box<Anchor>),
    /// The placement in `faults a00S`.
    Placement(&'a Arg<Placement>),
    /// The expressions that a query such as `count` or `item` takes.
    Values(&'a Operands),
}

/// The argument of `candidates`: a cell that each placement must cover, or have its corner in.
#[derive(Clone, Debug)]
pub struct Anchor {
    /// Whether `at` was written, so that the cell must hold the placement's top-left corner.
    pub is_corner: bool,
    /// The cell's coordinates.
    pub cell: Arg<Coordinates>,
}

/// The expressions that a query such as `count` or `item` takes. The list or the card comes last.
#[derive(Clone, Debug)]
pub struct Operands(pub Box<[Spanned<Expression>]>);
