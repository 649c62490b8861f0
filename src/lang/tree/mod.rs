//! The syntax tree. Blocks nest, every argument has its span, and comments are kept.
//!
//! A script is a list of [`Statement`]s. Most are an [`Action`], which changes something, or a [`Print`].
//! Others hold an [`Expression`], which gives a value, or a [`Condition`], which holds or does not. An
//! argument that may contain a [`Variable`] is an [`Arg`](crate::lang::Arg).
//!
//! [`Traits`] says what each statement depends on and touches, and the `walk` module visits its parts.

mod action;
mod condition;
mod expression;
pub(crate) mod phrase;
mod print;
mod statement;
mod traits;
mod variable;
mod walk;

pub use action::{
    Action, Deal, Document, Existing, FileName, Keep, NumberOrCards, Objective, ObjectiveChoice,
    OwnObjective, PileName,
};
pub use condition::{Comparison, Condition, Fails, Relation};
pub use expression::{Anchor, Call, Coordinates, Expression, Operands, Operator, QueryArgument};
pub use print::{Guide, HelpWord, Print, Topic};
pub use statement::{Block, BlockHead, Bound, Branch, Definition, Let, Sequence, Statement, StatementKind};
pub use traits::{FileAccess, InputFile, Traits};
pub(crate) use variable::{Binding, Variables};
pub use variable::{Name, Variable};

use super::Spanned;

/// A list of one or more values, each with its own span.
pub type Items<T> = Box<[Spanned<T>]>;
