//! A puzzle: six connections to make, and the tiles that it starts with.
//!
//! A [`Connection`] is a bridge between two islands, and a [`Shape`] is a set of connections.

use std::fmt;
use std::str::FromStr;

use super::{Board, Connection, ParseConnectionError, Placement, PlacementError, Shape};

/// Six different connections and some fixed starting tiles. It may have no solution.
///
/// It is printed and read as `CONNECTIONS [TILES]`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Objective(Board);

/// The reason that an objective is invalid.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
pub enum ObjectiveError {
    /// These digits are not a connection.
    #[error("`{0}` is not a connection: {1}")]
    Connection(String, ParseConnectionError),
    /// This connection comes twice.
    #[error("the connection between {} and {} is given twice", .0.ends()[0], .0.ends()[1])]
    Repeated(Connection),
    /// The objective has this many connections, rather than six.
    #[error("an objective has six connections of four digits each, and this has {0}")]
    NotSix(usize),
    /// This text is not a placement.
    #[error("`{0}` is not a placement, such as b00W")]
    NotAPlacement(String),
    /// This starting tile breaks a rule.
    #[error("the starting tile {0} does not fit: {1}")]
    Tile(Placement, PlacementError),
}

impl Objective {
    /// Creates the objective with these connections, in any order, and these starting tiles.
    pub fn new(connections: &[Connection], tiles: &[Placement]) -> Result<Objective, ObjectiveError> {
        let mut numbered = connections.iter().enumerate();
        if let Some((_, &repeated)) = numbered.find(|(i, one)| connections[..*i].contains(one)) {
            return Err(ObjectiveError::Repeated(repeated));
        }
        if connections.len() != 6 {
            return Err(ObjectiveError::NotSix(connections.len()));
        }

        let mut board = Board::with_goal(connections.iter().copied().collect());
        for &tile in tiles {
            board = board.place(tile).map_err(|error| ObjectiveError::Tile(tile, error))?;
        }
        Ok(Objective(board.with_tiles_fixed()))
    }

    /// Creates an objective as [`Objective::new`] does, from connections that are written as a run of digits.
    pub(crate) fn from_digits(digits: &str, tiles: &[Placement]) -> Result<Objective, ObjectiveError> {
        let connections = groups_of_four(digits)
            .map(|group| group.parse().map_err(|error| ObjectiveError::Connection(group, error)))
            .collect::<Result<Vec<Connection>, _>>()?;
        Objective::new(&connections, tiles)
    }

    /// Returns the starting board, with its starting tiles fixed.
    pub fn board(&self) -> Board {
        self.0
    }

    /// Returns the connections that the objective asks for.
    pub fn goal(&self) -> Shape {
        self.0.goal().unwrap_or_default()
    }

    /// Returns whether the objective has a solution and does not start out solved.
    pub(crate) fn is_playable(&self) -> bool {
        !self.0.is_solved() && self.0.solutions().next().is_some()
    }
}

/// Splits text into groups of four characters, ignoring whitespace. The last group may be shorter.
fn groups_of_four(text: &str) -> impl Iterator<Item = String> {
    let mut chars = text.chars().filter(|c| !c.is_whitespace());
    std::iter::repeat_with(move || chars.by_ref().take(4).collect::<String>())
        .take_while(|group| !group.is_empty())
}

impl FromStr for Objective {
    type Err = ObjectiveError;

    fn from_str(text: &str) -> Result<Objective, ObjectiveError> {
        let (digits, tiles) = text.split_at(text.find(char::is_alphabetic).unwrap_or(text.len()));
        let tiles = groups_of_four(tiles)
            .map(|group| group.parse().map_err(|_| ObjectiveError::NotAPlacement(group)))
            .collect::<Result<Vec<Placement>, _>>()?;
        Objective::from_digits(digits, &tiles)
    }
}

impl fmt::Display for Objective {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}", self.goal())?;
        for (index, tile) in self.0.tiles().enumerate() {
            write!(f, "{}{tile}", if index == 0 { " " } else { "" })?;
        }
        Ok(())
    }
}
