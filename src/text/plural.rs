//! Writes a count with its noun.

use std::fmt::Display;

/// Returns a count and a noun that agrees with it, such as `1 pile` or `2 piles`. The plural always adds `s`.
pub fn plural<N: Display + PartialEq + From<u8>>(count: N, noun: &str) -> String {
    format!("{count} {noun}{}", if count == N::from(1) { "" } else { "s" })
}
