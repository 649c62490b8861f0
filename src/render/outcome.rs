//! Draws what the interpreter reports.

use std::fmt;

use super::stats;
use crate::accordion::Step;
use crate::interpreter::{Cause, Failure, Finding, Outcome, Output, Review};
use crate::lang::{Suggestion, Term, Value};
use crate::picture::{self, DrawOptions, Highlight, Ink, Picture, Spot, help};
use crate::scene::Scene;

impl Output {
    /// `None` if it is a plain line.
    pub fn draw(&self, look: DrawOptions) -> Option<Picture> {
        Some(match self {
            Output::Value(_) | Output::Text(_) | Output::Nudge(_) => return None,
            Output::Lines(lines) => {
                let mut picture = Picture::default();
                lines.iter().for_each(|line| picture.add_paragraph(line, Ink::Plain, look));
                picture
            }
            Output::Game(scene) => scene.draw(look),
            Output::Pieces(board) => picture::pieces(board, look),
            Output::Turns(game, tile) => {
                Scene::Dinosaurs(**game).draw_with(Some(Highlight::Turns(*tile)), look)
            }
            Output::Review(review) => review.draw(look),
            Output::Stats(found) => stats::page(found, look),
            Output::Help(topic) => help::page(*topic, look),
        })
    }
}

/// As a script prints it, without a last line end.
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
    fn draw(&self, look: DrawOptions) -> Picture {
        let mut picture = match &self.finding {
            Finding::Slip(slip) => {
                let saving = slip.saving.and_then(Step::as_move).map(Highlight::Move);
                Scene::Accordion(slip.before).draw_with(saving, look)
            }
            _ if let Some((start, obstacle)) = self.blocked() => {
                Scene::Accordion(start).draw_with(Some(Highlight::Cards(obstacle.cards())), look)
            }
            _ => Picture::default(),
        };
        for sentence in self.sentences(&|card| look.card(card)) {
            picture.add_paragraph(&sentence, Ink::Plain, look);
        }
        picture
    }
}

impl Outcome<'_> {
    /// The game with this statement's hint marked on it.
    pub fn draw_hint(&self, look: DrawOptions) -> Option<Picture> {
        let highlight = match self.output()? {
            Output::Value(Value::Term(Term::Hint(Some(Suggestion::Move(mv))))) => Highlight::Move(*mv),
            Output::Value(Value::Term(Term::Hint(Some(Suggestion::Place(placement))))) => {
                Highlight::Spot(Spot::Hinted(*placement))
            }
            _ => return None,
        };
        Some(self.games().scene(None)?.draw_with(Some(highlight), look))
    }
}

impl Failure {
    /// Where on the board a refused placement went wrong.
    pub fn spot(&self) -> Option<Spot> {
        let Cause::Placement(placement, why) = self.cause? else { return None };
        Some(Spot::new(placement, why))
    }

    pub fn draw(&self, look: DrawOptions) -> Option<Picture> {
        Some(self.scene?.draw_with(self.spot().map(Highlight::Spot), look))
    }
}
