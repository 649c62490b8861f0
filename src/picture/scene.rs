//! The drawing methods of [`Scene`], which choose the picture for its game.

use super::{svg, terminal};
use crate::accordion::{Card, Move};
use crate::dinosaurs::Tile;
use crate::picture::{BoardMark, Caption, DrawOptions, Picture};
use crate::scene::Scene;

/// Something that a picture draws attention to. A highlight for the other game is ignored.
#[derive(Clone, Copy)]
pub(crate) enum Highlight<'a> {
    /// The two cards of an Accordion move.
    Move(Move),
    /// Some Accordion cards.
    Cards(&'a [Card]),
    /// A part of the Dinosaurs board.
    Mark(BoardMark),
    /// A tile, which is drawn below the board in all four orientations.
    Orientations(Tile),
}

impl Scene {
    /// Returns the words around the scene's picture, with cards spelled as on their faces.
    pub(crate) fn caption(&self) -> Caption {
        match self {
            Scene::Accordion(game) => {
                Caption::for_table(&self.title(), &game.table, |card| card.face_text(false))
            }
            Scene::Dinosaurs(game) => Caption::for_board(&self.title(), &game.board),
        }
    }

    /// Draws the scene as text, as `show` does.
    pub fn draw(&self, options: DrawOptions) -> Picture {
        self.draw_with(None, options)
    }

    /// Draws the scene as text, with an optional highlight.
    pub(crate) fn draw_with(&self, highlight: Option<Highlight<'_>>, options: DrawOptions) -> Picture {
        match self {
            Scene::Accordion(game) => {
                let marked = match highlight {
                    Some(Highlight::Move(mv)) => [mv.from]
                        .into_iter()
                        .chain(mv.target())
                        .filter_map(|pile| game.table.top(pile))
                        .collect(),
                    Some(Highlight::Cards(cards)) => cards.to_vec(),
                    _ => Vec::new(),
                };
                terminal::table(game, &self.title(), &marked, options)
            }
            Scene::Dinosaurs(game) => {
                let mark = if let Some(Highlight::Mark(mark)) = highlight { Some(mark) } else { None };
                let rotated_tile =
                    if let Some(Highlight::Orientations(tile)) = highlight { Some(tile) } else { None };
                terminal::board(&game.board, mark, rotated_tile, &self.caption(), options)
            }
        }
    }

    /// Returns the scene as a whole SVG file, which is what the `draw` statement writes.
    pub fn svg(&self) -> String {
        match self {
            Scene::Accordion(game) => svg::table(game, &self.caption()),
            Scene::Dinosaurs(game) => svg::board(&game.board, &self.caption()),
        }
    }
}
