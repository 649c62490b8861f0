//! What the page says under the game, in words that a child can follow, and what it marks.

use serde::Serialize;

use super::transcript::{explained, explained_failure};
use super::view::{PlacementView, PointView};
use super::words::{self, capitalised};
use crate::accordion::{self, Card, MoveError, Step};
use crate::dinosaurs::{Board, Cell, Hint, Placement, PlacementError, RemovalError, Tile};
use crate::interpreter::{
    Cause, Failure, Finding, LosingMove, Note, Nudge, Outcome, Output, Review, in_words,
};
use crate::lang::tree::{Action, StatementKind};
use crate::lang::{Diagnostic, Status, Suggestion, Term, Value, spaced};
use crate::scene::Scene;
use crate::text::plural;

const NEVER_WINNABLE: &str = "Nobody could win this deal, however they played.";
const NO_SOLUTION: &str = "This puzzle has no solution.";

#[derive(Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Mark {
    Cell(PointView),
    Point(PointView),
    Placement(PlacementView),
    Tile { tile: char },
    Card { card: String, is_wrong: bool },
    Stock,
}

/// A button, which does what the text beside it says.
#[derive(Serialize)]
struct Offer {
    label: &'static str,
    statement: String,
    /// What to say once it is done.
    then: Option<Box<Advice>>,
}

#[derive(Default, Serialize)]
pub(super) struct Advice {
    text: String,
    /// The error's code, if it is one.
    refusal: Option<&'static str>,
    marks: Vec<Mark>,
    offer: Option<Offer>,
}

impl Advice {
    pub(super) fn saying(text: impl AsRef<str>) -> Advice {
        Advice { text: capitalised(text.as_ref()), ..Advice::default() }
    }

    pub(super) fn refusing(self, code: &'static str) -> Advice {
        Advice { refusal: Some(code), ..self }
    }

    fn marking(mut self, marks: impl IntoIterator<Item = Mark>) -> Advice {
        self.marks.extend(marks);
        self
    }

    fn offering(self, label: &'static str, statement: String, then: Option<Advice>) -> Advice {
        Advice { offer: Some(Offer { label, statement, then: then.map(Box::new) }), ..self }
    }

    fn after(self, sentence: &str) -> Advice {
        Advice { text: format!("{} {}", capitalised(sentence), self.text), ..self }
    }

    pub(super) fn of_error(error: &Diagnostic) -> Advice {
        Advice::saying(explained(error)).refusing(error.code().name())
    }

    pub(super) fn of(outcome: &Outcome<'_>) -> Option<Advice> {
        if let Some(failure) = outcome.failure {
            return Some(refusal(failure).refusing(failure.diagnostic.code().name()));
        }
        let (scene, notes) = (outcome.games().scene(None), outcome.notes());
        match (outcome.output(), &outcome.statement.kind, scene) {
            (Some(Output::Review(review)), ..) => Some(reviewed(review)),
            (Some(&Output::Nudge(nudge)), _, Some(scene)) => Some(nudged(nudge, &scene)),
            (Some(Output::Value(Value::Term(Term::Hint(hint)))), _, Some(Scene::Accordion(game))) => {
                Some(hinted_at_cards(hint.as_ref(), notes, &game))
            }
            (Some(Output::Value(Value::Term(Term::Hint(_)))), _, Some(Scene::Dinosaurs(game))) => {
                Some(hinted_at_tiles(&game.board))
            }
            (Some(_), StatementKind::Action(Action::Solve(_)), Some(scene)) => stepped(&scene, notes),
            _ => notes.last().map(Advice::of_note),
        }
    }

    pub(super) fn of_note(note: &Note) -> Advice {
        match note {
            Note::LostBy(slip) => lost_by(slip),
            Note::LostFromTheStart => Advice::saying(NEVER_WINNABLE),
            Note::ObjectiveHasNoSolution => Advice::saying(NO_SOLUTION),
            Note::NotWon { score, .. } => Advice::saying(format!(
                "This game will not be won. It can get down to {}.",
                plural(*score, "pile")
            )),
            _ => Advice::saying(note.spelled(&words::card)),
        }
    }

    pub(super) fn of_placement(why: PlacementError) -> Advice {
        let (text, mark) = match why {
            PlacementError::TileInUse(lying) => {
                ("This tile is on the board already.", Some(tile(lying.tile())))
            }
            PlacementError::OffBoard => ("The whole tile must lie on the board.", None),
            PlacementError::Overlap(cell, _) => ("Another tile is already here.", Some(square(cell))),
            PlacementError::LandOnWater(point) => {
                ("Its land would lie on the water here. Try turning it.", Some(Mark::Point(point.into())))
            }
            PlacementError::Dangerous(point) => {
                ("Red and green dinosaurs would meet on this island!", Some(Mark::Point(point.into())))
            }
            PlacementError::ExtraConnection(bridge) => {
                ("The tile has a bridge here, and the picture does not.", Some(square(bridge.cell())))
            }
            PlacementError::MissingConnection(bridge) => {
                ("The picture has a bridge here, and the tile does not.", Some(square(bridge.cell())))
            }
        };
        Advice::saying(text).marking(mark)
    }
}

fn square(cell: Cell) -> Mark {
    Mark::Cell(cell.corner().into())
}

fn tile(tile: Tile) -> Mark {
    Mark::Tile { tile: tile.letter() }
}

fn cards(cards: impl IntoIterator<Item = Card>, is_wrong: bool) -> impl Iterator<Item = Mark> {
    cards.into_iter().map(move |card| Mark::Card { card: card.to_string(), is_wrong })
}

fn refusal(failure: &Failure) -> Advice {
    match (failure.cause, failure.scene) {
        (Some(Cause::Placement(_, why)), _) => Advice::of_placement(why),
        (Some(Cause::Removal(RemovalError::Fixed(fixed))), _) => {
            Advice::saying("This tile is part of the puzzle, and stays.").marking([tile(fixed)])
        }
        (Some(Cause::DeadEnd), Some(Scene::Dinosaurs(game))) => hinted_at_tiles(&game.board),
        (Some(Cause::Move(MoveError::NoMatch { card, onto, rules })), _) => {
            let text = format!(
                "{} cannot go on {}. It needs {}.",
                words::card(card),
                words::card(onto),
                words::matching(rules)
            );
            Advice::saying(text).marking(cards([card, onto], true))
        }
        (Some(Cause::Apart(from, onto)), Some(Scene::Accordion(game)))
            if let Some((card, onto)) = game.table.top(from).zip(game.table.top(onto)) =>
        {
            let text = format!(
                "{} cannot reach {}. A card goes {}.",
                words::card(card),
                words::card(onto),
                words::ways(game.rules())
            );
            Advice::saying(text).marking(cards([card, onto], true))
        }
        _ => Advice::saying(explained_failure(failure)),
    }
}

/// Says to take a step, marks it, and offers to.
fn suggested(game: &accordion::Game, step: Step) -> Advice {
    let advice = match game.after(&[step]).last_move() {
        Some(last) => {
            Advice::saying(format!("Put {} on {}.", words::card(last.card), words::card(last.onto)))
                .marking(cards([last.card, last.onto], false))
        }
        None => Advice::saying("Turn the next card.").marking([Mark::Stock]),
    };
    advice.offering("Do it", Step::statements(&[step]).concat(), None)
}

fn hinted_at_cards(hint: Option<&Suggestion>, notes: &[Note], game: &accordion::Game) -> Advice {
    let step = match hint {
        Some(&Suggestion::Move(mv)) => Some(Step::Move(mv)),
        Some(Suggestion::Flip) => Some(Step::Flip),
        _ => None,
    };
    match (notes.last(), step) {
        (Some(Note::LostBy(slip)), _) => lost_by(slip),
        (Some(Note::LostFromTheStart), Some(step)) => {
            suggested(game, step).after("This deal cannot be won, but you can still make fewer piles.")
        }
        (Some(Note::LostFromTheStart), None) => Advice::saying(NEVER_WINNABLE),
        (Some(Note::OutOfBudget(_)), Some(step)) => suggested(game, step).after("No sure win was found."),
        (_, Some(step)) => suggested(game, step),
        (_, None) => Advice::saying("There is nothing left to do."),
    }
}

/// Offers the way back, at the end of which the losing and the saving move are marked.
fn lost_by(slip: &LosingMove) -> Advice {
    let Some(last) = slip.before.after(&[Step::Move(slip.mv)]).last_move() else { return Advice::default() };
    let (card, onto) = (words::card(last.card), words::card(last.onto));
    let when = if slip.is_certain { "when" } else { "by the time that" };
    let advice = Advice::saying(format!("The game was lost {when} {card} went on {onto}."));
    let Some((undos, steps)) = slip.undos else { return advice };
    let way_back = [format!("undo {undos}")].into_iter().chain(Step::statements(&slip.before.line[steps..]));
    let there = slip.saving.map(|step| suggested(&slip.before, step)).unwrap_or_default();
    let there =
        there.after(&format!("Do not put {card} on {onto}.")).marking(cards([last.card, last.onto], true));
    advice.offering("Go back to it", way_back.collect::<Vec<_>>().join("; "), Some(there))
}

fn goes_here(placement: Placement) -> Advice {
    Advice::saying(format!("{} goes here.", words::tile(placement.tile())))
        .marking([Mark::Placement(placement.into())])
}

fn hinted_at_tiles(board: &Board) -> Advice {
    match board.hint() {
        Some(Hint::Place(placement, _)) => {
            goes_here(placement).offering("Do it", format!("place {placement}"), None)
        }
        Some(Hint::Remove(tiles)) => Advice::saying("This is a dead end. Take back what is marked.")
            .marking(tiles.iter().copied().map(tile))
            .offering("Do it", format!("remove {}", spaced(&tiles)), None),
        None if board.is_solved() => Advice::saying("There is nothing left to do."),
        None => Advice::saying(NO_SOLUTION),
    }
}

/// The last step of a `solve`, unless the ending says it all.
fn stepped(scene: &Scene, notes: &[Note]) -> Option<Advice> {
    let advice = match scene {
        _ if scene.status() != Status::Playing => return None,
        Scene::Accordion(game) => {
            game.last_move().map_or(Advice::saying("The next card is turned."), |last| {
                Advice::saying(format!("{} went on {}.", words::card(last.card), words::card(last.onto)))
                    .marking(cards([last.card], false))
            })
        }
        Scene::Dinosaurs(game) => {
            let placed = game.played().pop()?.tile();
            Advice::saying(format!("{} goes here.", words::tile(placed))).marking([tile(placed)])
        }
    };
    let is_lost = notes.iter().any(|note| matches!(note, Note::NotWon { .. }));
    Some(if is_lost {
        advice.after("This game will not be won, but it can have fewer piles.")
    } else {
        advice
    })
}

fn nudged(nudge: Nudge, scene: &Scene) -> Advice {
    let showing = if let Scene::Accordion(game) = scene { game.table.tops() } else { &[] };
    match nudge {
        Nudge::OnlyOneFits(cell) => {
            Advice::saying("Look at this square. Only one tile fits it.").marking([square(cell)])
        }
        Nudge::FewFit(cell, ways) => {
            Advice::saying(format!("Look at this square. It can be covered in only {ways} ways."))
                .marking([square(cell)])
        }
        Nudge::Tile(which, ways) => Advice::saying(format!(
            "Look at {}. It fits in only {}.",
            words::tile(which),
            plural(ways, "way")
        ))
        .marking([tile(which)]),
        Nudge::Sweepers(rank) => Advice::saying(nudge.to_string())
            .marking(cards(showing.iter().copied().filter(|card| card.rank() == rank), false)),
        Nudge::Half { is_left } => {
            let (left, right) = showing.split_at(showing.len().div_ceil(2));
            Advice::saying("Look at these cards.")
                .marking(cards(if is_left { left } else { right }.iter().copied(), false))
        }
        Nudge::Lost => Advice::saying("This game cannot be won from here.").offering(
            "Find out why",
            "review".to_owned(),
            None,
        ),
        Nudge::NoSolution => Advice::saying(NO_SOLUTION),
        Nudge::DeadEnd(_) | Nudge::Solved | Nudge::Won | Nudge::NoKnownWin | Nudge::NoHurry => {
            Advice::saying(nudge.to_string())
        }
    }
}

fn reviewed(review: &Review) -> Advice {
    let never_winnable = || match review.best.and_then(|best| best.best()) {
        Some(best) => format!("{NEVER_WINNABLE} The best is {}.", plural(best, "pile")),
        None => NEVER_WINNABLE.to_owned(),
    };
    match &review.finding {
        Finding::Won => Advice::saying("Nothing went wrong."),
        Finding::Winnable => Advice::saying("So far, so good. You can still win."),
        Finding::Undecided => Advice::saying("This one is too hard to tell. You may still win."),
        Finding::NoSolution => Advice::saying(NO_SOLUTION),
        Finding::Exhausted(_) => Advice::saying(never_winnable()),
        Finding::Blocked(obstacle) => Advice::saying(in_words(obstacle, &words::card))
            .after(&never_winnable())
            .marking(cards(obstacle.cards().iter().copied(), true)),
        Finding::Slip(slip) => lost_by(slip),
        Finding::Misplaced { since, right, .. } => {
            let wrong = since.iter().map(|placement| placement.tile()).take(1);
            let named: String = wrong.clone().map(words::tile).collect();
            let there = right.map(|right| goes_here(right).offering("Do it", format!("place {right}"), None));
            Advice::saying(format!("It went wrong when {named} was put here."))
                .marking(wrong.map(tile))
                .offering("Go back to it", review.way_back().unwrap_or_default(), there)
        }
    }
}
