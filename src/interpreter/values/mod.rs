//! Evaluates expressions, and compares their values.
//!
//! - `expression` gives the value of anything that can follow `let NAME =`, and `arithmetic` of a sum.
//! - `lists` answers the queries that take a list or a card apart.
//! - `comparison` judges `=`, `<` and `has`, after `coercion` has read any text as the other side's kind.

mod arithmetic;
mod coercion;
mod comparison;
mod expression;
mod lists;

pub(crate) use arithmetic::small_number;
pub(crate) use comparison::{Sides, Truth, compare, truth_of};
pub(crate) use expression::{
    LoopItems, appended_tail, check_names, compute_arguments, evaluate, loop_items, text,
};
pub(crate) use lists::{a_move, card, count, end_item, extreme, item, total};
