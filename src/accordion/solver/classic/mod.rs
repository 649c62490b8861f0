//! The searches for the classic moves: 1 or 3 to the left, by suit or rank, onto a pile that stays.
//! Their bounds and their order of moves hold under no other rules.

pub(super) mod beam;
mod promise;
pub(super) mod proof;
