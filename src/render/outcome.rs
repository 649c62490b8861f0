//! Draws the outputs, hints and failures that the interpreter reports.

use std::fmt;

use super::stats;
use crate::accordion::Step;
use crate::interpreter::{Cause, Failure, Finding, Outcome, Output, Review};
use crate::lang::{Suggestion, Term, Value};
use crate::picture::{self, BoardMark, DrawOptions, Highlight, Ink, Picture, help};
use crate::scene::Scene;

impl Output {
    /// Draws the output as a picture. Returns `None` for a plain line, which `Display` formats.
    pub fn draw(&self, options: DrawOptions) -> Option<Picture> {
        Some(match self {
            Output::Value(_) | Output::Text(_) | Output::Nudge(_) => return None,
            Output::Lines(lines) => {
                let mut picture = Picture::default();
                for line in lines {
                    picture.add_paragraph(line, Ink::Plain, options);
                }
                picture
            }
            Output::Game(scene) => scene.draw(options),
            Output::Pieces(board) => picture::pieces(board, options),
            Output::Turns(game, tile) => {
                Scene::Dinosaurs(**game).draw_with(Some(Highlight::Orientations(*tile)), options)
            }
            Output::Review(review) => review.draw(options),
            Output::Stats(statistics) => stats::page(statistics, options),
            Output::Help(topic) => help::page(*topic, options),
        })
    }
}

/// Formats the output as a script prints it, without a last line end.
impl fmt::Display for Output {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Output::Value(value) => value.fmt(f),
            Output::Text(text) => f.write_str(text),
            Output::Nudge(nudge) => nudge.fmt(f),
            _ => self.draw(DrawOptions::default()).unwrap_or_default().fmt(f),
        }
    }
}

impl Review {
    /// Draws the position that the review is about, if there is one, above the review's sentences.
    fn draw(&self, options: DrawOptions) -> Picture {
        let mut picture = match &self.finding {
            Finding::LostBy(slip) => {
                let saving = slip.saving_step.and_then(Step::as_move).map(Highlight::Move);
                Scene::Accordion(slip.before).draw_with(saving, options)
            }
            _ if let Some((start, obstacle)) = self.blocked_deal() => {
                Scene::Accordion(start).draw_with(Some(Highlight::Cards(obstacle.cards())), options)
            }
            _ => Picture::default(),
        };
        for sentence in self.sentences(&|card| options.card_name(card)) {
            picture.add_paragraph(&sentence, Ink::Plain, options);
        }
        picture
    }
}

impl Outcome<'_> {
    /// Draws the game with this statement's hint marked on it. Returns `None` if the statement suggested no
    /// move or placement.
    pub fn draw_hint(&self, options: DrawOptions) -> Option<Picture> {
        let highlight = match self.output()? {
            Output::Value(Value::Term(Term::Hint(Some(Suggestion::Move(mv))))) => Highlight::Move(*mv),
            Output::Value(Value::Term(Term::Hint(Some(Suggestion::Place(placement))))) => {
                Highlight::Mark(BoardMark::Hint(*placement))
            }
            _ => return None,
        };
        Some(self.games().scene(None)?.draw_with(Some(highlight), options))
    }
}

impl Failure {
    /// Returns where on the board a refused placement went wrong, or `None` for any other failure.
    pub fn board_mark(&self) -> Option<BoardMark> {
        let Cause::Placement(placement, error) = self.cause? else { return None };
        Some(BoardMark::new(placement, error))
    }

    /// Draws the game at the moment of the failure, with any refused placement marked. Returns `None` if
    /// there was no game.
    pub fn draw(&self, options: DrawOptions) -> Option<Picture> {
        Some(self.scene?.draw_with(self.board_mark().map(Highlight::Mark), options))
    }
}
