//! Draws a game.

use super::{svg, terminal};
use crate::accordion::{Card, Move};
use crate::dinosaurs::Tile;
use crate::picture::{Caption, DrawOptions, Picture, Spot};
use crate::scene::Scene;

/// What a picture draws the eye to.
#[derive(Clone, Copy)]
pub(crate) enum Highlight<'a> {
    Move(Move),
    Cards(&'a [Card]),
    Spot(Spot),
    /// The four turns of a tile, below the board.
    Turns(Tile),
}

impl Scene {
    /// The words around it, for a player.
    pub(crate) fn caption(&self) -> Caption {
        match self {
            Scene::Accordion(game) => {
                Caption::of_table(&self.title(), &game.table, |card| card.spoken(false))
            }
            Scene::Dinosaurs(game) => Caption::of_board(&self.title(), &game.board),
        }
    }

    /// What `show` draws.
    pub fn draw(&self, look: DrawOptions) -> Picture {
        self.draw_with(None, look)
    }

    pub(crate) fn draw_with(&self, highlight: Option<Highlight<'_>>, look: DrawOptions) -> Picture {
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
                terminal::table(game, &self.title(), &marked, look)
            }
            Scene::Dinosaurs(game) => {
                let spot = if let Some(Highlight::Spot(spot)) = highlight { Some(spot) } else { None };
                let turned = if let Some(Highlight::Turns(tile)) = highlight { Some(tile) } else { None };
                terminal::board(&game.board, spot, turned, &self.caption(), look)
            }
        }
    }

    /// What `draw` writes.
    pub fn svg(&self) -> String {
        match self {
            Scene::Accordion(game) => svg::table(game, &self.caption()),
            Scene::Dinosaurs(game) => svg::board(&game.board, &self.caption()),
        }
    }
}
