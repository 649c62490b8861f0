//! Classic Accordion on plain strings, for callers that do not want the typed interface.

use super::{DealError, Table};

/// Returns the legal moves of a row of cards, from the leftmost pile on, separated by spaces.
///
/// ```
/// use puz::accordion::valid_moves;
///
/// assert_eq!(valid_moves("HK H7 SQ SK")?, "b1 d1 d3");
/// assert_eq!(valid_moves("SK H7 SQ")?, "");
/// # Ok::<(), puz::accordion::DealError>(())
/// ```
pub fn valid_moves(table: &str) -> Result<String, DealError> {
    let table: Table = table.parse()?;
    let spaced: String = table.moves().map(|mv| format!(" {mv}")).collect();
    Ok(spaced.trim_start().to_owned())
}

/// Returns the cards left showing after `moves` are played. Illegal and badly formed moves are ignored.
///
/// ```
/// use puz::accordion::play_sequence;
///
/// assert_eq!(play_sequence("HK H7 SQ SK", "1d c1 d3")?, "SK H7 SQ");
/// # Ok::<(), puz::accordion::DealError>(())
/// ```
pub fn play_sequence(table: &str, moves: &str) -> Result<String, DealError> {
    let moves = moves.split_whitespace().filter_map(|word| word.parse().ok());
    let end = moves.fold(table.parse::<Table>()?, |table, mv| table.apply(mv).unwrap_or(table));
    Ok(end.to_string())
}
