//! Dinosaurs: Mystic Islands: its tiles, its rules, its solver and its books.
//!
//! Six tiles fill a board of 4 by 3 cells so that the land takes a given shape and no island holds both red
//! and green dinosaurs. The puzzle is published by SmartGames.
//!
//! - The corners of the [`Cell`]s are [`Point`]s, which alternate between water and island centres. A
//!   [`Connection`] joins two centres across a cell, and a [`Shape`] is a set of connections.
//! - A [`Placement`] puts a [`Tile`] on a [`Board`], which enforces the rules. The board also finds its
//!   [`Solution`]s, a [`Hint`] and its [`Difficulty`].
//! - An [`Objective`] is one puzzle, and a [`Book`] is a numbered list of them.
//! - A [`Game`] is a board together with its objective and the order of play.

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
