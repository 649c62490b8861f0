//! Dinosaurs: Mystic Islands: its tiles, its rules, its solver and its books.
//!
//! Six tiles fill a board of 4 by 3 cells so that the land takes a given shape and no island holds
//! both red and green dinosaurs. The puzzle is published by SmartGames.

mod board;
mod book;
mod design;
mod difficulty;
mod fault;
mod game;
mod generator;
mod grid;
mod objective;
mod placement;
mod solver;
mod tile;

pub use board::{Board, PlacementError, RemovalError};
pub use book::{Book, Entry, Level};
pub use difficulty::Difficulty;
pub use fault::Fault;
pub use game::Game;
pub use generator::BookRequest;
pub use grid::{COLUMNS, Cell, Connection, ParseConnectionError, Point, ROWS, Shape};
pub use objective::{Objective, ObjectiveError};
pub use placement::{ParsePlacementError, Placement};
pub use solver::{Constraint, Hint, Solution};
pub use tile::{Colour, Orientation, ParseTileError, Terrain, Tile};
