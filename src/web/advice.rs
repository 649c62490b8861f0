//! Turns the outcome of a statement into the message under the game, in words that a child can follow.
//!
//! Besides its text, a message may highlight cards, tiles or squares, and may offer a button.

use serde::Serialize;

use super::game_view::{PlacementView, PointView};
use super::plain_english::{capitalise, card_name, describe_distances, describe_matching, tile_name};
use super::transcript::{describe_error, describe_failure};
use crate::accordion::{self, Card, MoveError, Step};
use crate::dinosaurs::{Board, Cell, Hint, Placement, PlacementError, RemovalError, Tile};
use crate::interpreter::{
    Cause, Failure, Finding, LosingMove, Note, Nudge, Outcome, Output, Review, describe_obstacle,
};
use crate::lang::tree::{Action, StatementKind};
use crate::lang::{Diagnostic, Status, Suggestion, Term, Value, spaced};
use crate::scene::Scene;
use crate::text::plural;

const NEVER_WINNABLE: &str = "Nobody could win this deal, however they played.";
const NO_SOLUTION: &str = "This puzzle has no solution.";
const NOTHING_LEFT: &str = "There is nothing left to do.";

/// A part of the game for the page to highlight.
#[derive(Clone, Serialize)]
#[serde(tag = "kind", rename_all = "camelCase", rename_all_fields = "camelCase")]
enum Mark {
    /// A square of the board, given by its top left corner.
    Cell(PointView),
    /// A corner of the board's squares, where there is an island or water.
    Point(PointView),
    /// The place where a tile should go.
    Placement(PlacementView),
    /// A tile, by its letter, wherever it is.
    Tile { tile: char },
    /// A card, which is shown either as a mistake or as one to look at.
    Card { card: String, is_wrong: bool },
    /// The cards that have not been turned yet.
    Stock,
}

impl Mark {
    fn cell(cell: Cell) -> Mark {
        Mark::Cell(cell.corner().into())
    }

    fn tile(tile: Tile) -> Mark {
        Mark::Tile { tile: tile.letter() }
    }

    fn card(card: Card) -> Mark {
        Mark::Card { card: card.to_string(), is_wrong: false }
    }

    fn wrong_card(card: Card) -> Mark {
        Mark::Card { card: card.to_string(), is_wrong: true }
    }
}

/// A button beside the message, which does what the message suggests.
#[derive(Clone, Serialize)]
struct Offer {
    label: &'static str,
    /// The statements that the button runs.
    statement: String,
    /// The message to show once they have run.
    then: Option<Box<Advice>>,
}

/// A message to the player, with what to highlight and an optional button.
#[derive(Clone, Default, Serialize)]
pub(super) struct Advice {
    text: String,
    /// The error's code, if the message says why something was not done.
    refusal: Option<&'static str>,
    marks: Vec<Mark>,
    offer: Option<Offer>,
}

impl Advice {
    /// Creates a plain message. Its first letter is made a capital.
    pub(super) fn new(text: impl AsRef<str>) -> Advice {
        Advice { text: capitalise(text.as_ref()), ..Advice::default() }
    }

    /// Marks the message as a refusal with this error code.
    pub(super) fn with_refusal(self, code: &'static str) -> Advice {
        Advice { refusal: Some(code), ..self }
    }

    fn with_marks(mut self, marks: impl IntoIterator<Item = Mark>) -> Advice {
        self.marks.extend(marks);
        self
    }

    /// Adds a button that runs `statement`, and then shows the message `then`.
    fn with_offer(self, label: &'static str, statement: String, then: Option<Advice>) -> Advice {
        Advice { offer: Some(Offer { label, statement, then: then.map(Box::new) }), ..self }
    }

    /// Puts `sentence` in front of the message's text.
    fn with_prefix(self, sentence: &str) -> Advice {
        Advice { text: format!("{} {}", capitalise(sentence), self.text), ..self }
    }

    /// Explains an error that no statement's outcome carries, such as a syntax error.
    pub(super) fn from_error(error: &Diagnostic) -> Advice {
        Advice::new(describe_error(error)).with_refusal(error.code().name())
    }

    /// Returns the message for a statement that has run, or `None` if there is nothing to say.
    pub(super) fn from_outcome(outcome: &Outcome<'_>) -> Option<Advice> {
        if let Some(failure) = outcome.failure {
            return Some(explain_failure(failure).with_refusal(failure.diagnostic.code().name()));
        }

        let scene = outcome.games().scene(None);
        let notes = outcome.notes();
        match (outcome.output(), &outcome.statement.kind, scene) {
            (Some(Output::Review(review)), ..) => Some(explain_review(review)),
            (Some(&Output::Nudge(nudge)), _, Some(scene)) => Some(explain_nudge(nudge, &scene)),
            (Some(Output::Value(Value::Term(Term::Hint(hint)))), _, Some(Scene::Accordion(game))) => {
                Some(accordion_hint(hint.as_ref(), notes, &game))
            }
            (Some(Output::Value(Value::Term(Term::Hint(_)))), _, Some(Scene::Dinosaurs(game))) => {
                Some(dinosaurs_hint(&game.board))
            }
            (Some(_), StatementKind::Action(Action::Solve(_)), Some(scene)) => {
                describe_last_solver_step(&scene, notes)
            }
            _ => notes.last().map(Advice::from_note),
        }
    }

    /// Rewords one of the interpreter's notes for a child.
    pub(super) fn from_note(note: &Note) -> Advice {
        match note {
            Note::LostBy(losing_move) => explain_losing_move(losing_move),
            Note::LostFromTheStart => Advice::new(NEVER_WINNABLE),
            Note::BookFinished => Advice::new("You have finished this book!"),
            Note::ObjectiveHasNoSolution => Advice::new(NO_SOLUTION),
            Note::NotWon { score, .. } => Advice::new(format!(
                "This game will not be won. It can get down to {}.",
                plural(*score, "pile")
            )),
            _ => Advice::new(note.spelled(&card_name)),
        }
    }

    /// Explains why a tile cannot be placed, and highlights the spot that is at fault.
    pub(super) fn from_placement_error(error: PlacementError) -> Advice {
        let (text, mark) = match error {
            PlacementError::TileInUse(placed) => {
                ("This tile is on the board already.", Some(Mark::tile(placed.tile())))
            }
            PlacementError::OffBoard => ("The whole tile must lie on the board.", None),
            PlacementError::Overlap(cell, _) => ("Another tile is already here.", Some(Mark::cell(cell))),
            PlacementError::LandOnWater(point) => {
                ("Its land would lie on the water here. Try turning it.", Some(Mark::Point(point.into())))
            }
            PlacementError::Dangerous(point) => {
                ("Red and green dinosaurs would meet on this island!", Some(Mark::Point(point.into())))
            }
            PlacementError::ExtraConnection(bridge) => {
                ("The tile has a bridge here, and the picture does not.", Some(Mark::cell(bridge.cell())))
            }
            PlacementError::MissingConnection(bridge) => {
                ("The picture has a bridge here, and the tile does not.", Some(Mark::cell(bridge.cell())))
            }
        };
        Advice::new(text).with_marks(mark)
    }
}

/// Explains why a statement failed. The failures that a gesture can cause get wording of their own, and
/// the others keep the interpreter's.
fn explain_failure(failure: &Failure) -> Advice {
    match (failure.cause, failure.scene) {
        (Some(Cause::Placement(_, error)), _) => Advice::from_placement_error(error),
        (Some(Cause::Removal(RemovalError::Fixed(tile))), _) => {
            Advice::new("This tile is part of the puzzle, and stays.").with_marks([Mark::tile(tile)])
        }
        (Some(Cause::DeadEnd), Some(Scene::Dinosaurs(game))) => dinosaurs_hint(&game.board),
        (Some(Cause::Move(MoveError::NoMatch { card, onto, rules })), _) => {
            let text = format!(
                "{} cannot go on {}. It needs {}.",
                card_name(card),
                card_name(onto),
                describe_matching(rules)
            );
            Advice::new(text).with_marks([card, onto].map(Mark::wrong_card))
        }
        (Some(Cause::NoMoveBetween(from, onto)), Some(Scene::Accordion(game)))
            if let Some((card, onto)) = game.table.top(from).zip(game.table.top(onto)) =>
        {
            let text = format!(
                "{} cannot reach {}. A card goes {}.",
                card_name(card),
                card_name(onto),
                describe_distances(game.rules())
            );
            Advice::new(text).with_marks([card, onto].map(Mark::wrong_card))
        }
        _ => Advice::new(describe_failure(failure)),
    }
}

/// Tells the player to take `step`, highlights its cards, and offers a button that takes it.
fn suggest_step(game: &accordion::Game, step: Step) -> Advice {
    let advice = match game.after(&[step]).last_move() {
        Some(last) => Advice::new(format!("Put {} on {}.", card_name(last.card), card_name(last.onto)))
            .with_marks([last.card, last.onto].map(Mark::card)),
        None => Advice::new("Turn the next card.").with_marks([Mark::Stock]),
    };
    advice.with_offer("Do it", Step::statements(&[step]).concat(), None)
}

/// Words the result of `hint` in Accordion. The last of `notes` says if the hint does not lead to a win.
fn accordion_hint(hint: Option<&Suggestion>, notes: &[Note], game: &accordion::Game) -> Advice {
    let step = match hint {
        Some(&Suggestion::Move(mv)) => Some(Step::Move(mv)),
        Some(Suggestion::Flip) => Some(Step::Flip),
        _ => None,
    };
    match (notes.last(), step) {
        (Some(Note::LostBy(losing_move)), _) => explain_losing_move(losing_move),
        (Some(Note::LostFromTheStart), Some(step)) => suggest_step(game, step)
            .with_prefix("This deal cannot be won, but you can still make fewer piles."),
        (Some(Note::LostFromTheStart), None) => Advice::new(NEVER_WINNABLE),
        (Some(Note::OutOfBudget(_)), Some(step)) => {
            suggest_step(game, step).with_prefix("No sure win was found.")
        }
        (_, Some(step)) => suggest_step(game, step),
        (_, None) => Advice::new(NOTHING_LEFT),
    }
}

/// Names the move that lost the game, and offers to go back to just before it. Once the player is there,
/// a second message highlights both the losing move and one that keeps the win.
fn explain_losing_move(losing: &LosingMove) -> Advice {
    let Some(played) = losing.before.after(&[Step::Move(losing.mv)]).last_move() else {
        return Advice::default();
    };
    let card = card_name(played.card);
    let onto = card_name(played.onto);
    let when = if losing.is_certain { "when" } else { "by the time that" };
    let advice = Advice::new(format!("The game was lost {when} {card} went on {onto}."));

    // `undo` takes back whole statements, so it may go too far. The steps that it overshoots are replayed.
    let Some((undo_count, steps_kept)) = losing.undos else { return advice };
    let mut way_back = vec![format!("undo {undo_count}")];
    way_back.extend(Step::statements(&losing.before.line[steps_kept..]));

    let better_step = losing.saving_step.map(|step| suggest_step(&losing.before, step)).unwrap_or_default();
    let follow_up = better_step
        .with_prefix(&format!("Do not put {card} on {onto}."))
        .with_marks([played.card, played.onto].map(Mark::wrong_card));
    advice.with_offer("Go back to it", way_back.join("; "), Some(follow_up))
}

/// Shows where a tile goes, and offers a button that places it.
fn suggest_placement(placement: Placement) -> Advice {
    Advice::new(format!("{} goes here.", tile_name(placement.tile())))
        .with_marks([Mark::Placement(placement.into())])
        .with_offer("Do it", format!("place {placement}"), None)
}

/// Suggests a tile to place in Dinosaurs, or the tiles to take back from a dead end.
fn dinosaurs_hint(board: &Board) -> Advice {
    match board.hint() {
        Some(Hint::Place(placement, _)) => suggest_placement(placement),
        Some(Hint::Remove(tiles)) => Advice::new("This is a dead end. Take back what is marked.")
            .with_marks(tiles.iter().copied().map(Mark::tile))
            .with_offer("Do it", format!("remove {}", spaced(&tiles)), None),
        None if board.is_solved() => Advice::new(NOTHING_LEFT),
        None => Advice::new(NO_SOLUTION),
    }
}

/// Describes the last step that `solve` took. Returns `None` if the game has ended, as the page then
/// shows the ending instead.
fn describe_last_solver_step(scene: &Scene, notes: &[Note]) -> Option<Advice> {
    if scene.status() != Status::Playing {
        return None;
    }

    let advice = match scene {
        Scene::Accordion(game) => match game.last_move() {
            Some(last) => Advice::new(format!("{} went on {}.", card_name(last.card), card_name(last.onto)))
                .with_marks([Mark::card(last.card)]),
            None => Advice::new("The next card is turned."),
        },
        Scene::Dinosaurs(game) => {
            let tile = game.played().pop()?.tile();
            Advice::new(format!("{} goes here.", tile_name(tile))).with_marks([Mark::tile(tile)])
        }
    };

    if notes.iter().any(|note| matches!(note, Note::NotWon { .. })) {
        return Some(advice.with_prefix("This game will not be won, but it can have fewer piles."));
    }
    Some(advice)
}

/// Words the result of `nudge`, which says where to look without giving the move away.
fn explain_nudge(nudge: Nudge, scene: &Scene) -> Advice {
    let top_cards = if let Scene::Accordion(game) = scene { game.table.tops() } else { &[] };
    match nudge {
        Nudge::OnlyOneFits(cell) => {
            Advice::new("Look at this square. Only one tile fits it.").with_marks([Mark::cell(cell)])
        }
        Nudge::FewFit(cell, ways) => {
            Advice::new(format!("Look at this square. It can be covered in only {ways} ways."))
                .with_marks([Mark::cell(cell)])
        }
        Nudge::Tile(tile, ways) => {
            Advice::new(format!("Look at {}. It fits in only {}.", tile_name(tile), plural(ways, "way")))
                .with_marks([Mark::tile(tile)])
        }
        Nudge::Sweepers(rank) => {
            let cards = top_cards.iter().copied().filter(|card| card.rank() == rank);
            Advice::new(nudge.to_string()).with_marks(cards.map(Mark::card))
        }
        Nudge::Half { is_left } => {
            let (left, right) = top_cards.split_at(top_cards.len().div_ceil(2));
            let half = if is_left { left } else { right };
            Advice::new("Look at these cards.").with_marks(half.iter().copied().map(Mark::card))
        }
        Nudge::Lost => {
            let advice = Advice::new("This game cannot be won from here.");
            advice.with_offer("Find out why", "review".to_owned(), None)
        }
        Nudge::NoSolution => Advice::new(NO_SOLUTION),
        Nudge::DeadEnd(_) | Nudge::Solved | Nudge::Won | Nudge::NoKnownWin | Nudge::NoHurry => {
            Advice::new(nudge.to_string())
        }
    }
}

/// Words the result of `review`, which says whether and where the game went wrong.
fn explain_review(review: &Review) -> Advice {
    let never_winnable = || match review.best.and_then(|best| best.best()) {
        Some(best) => format!("{NEVER_WINNABLE} The best is {}.", plural(best, "pile")),
        None => NEVER_WINNABLE.to_owned(),
    };
    match &review.finding {
        Finding::Won => Advice::new("Nothing went wrong."),
        Finding::Winnable => Advice::new("So far, so good. You can still win."),
        Finding::Undecided => Advice::new("This one is too hard to tell. You may still win."),
        Finding::NoSolution => Advice::new(NO_SOLUTION),
        Finding::Exhausted(_) => Advice::new(never_winnable()),
        Finding::Blocked(obstacle) => Advice::new(describe_obstacle(obstacle, &card_name))
            .with_prefix(&never_winnable())
            .with_marks(obstacle.cards().iter().copied().map(Mark::wrong_card)),
        Finding::LostBy(losing_move) => explain_losing_move(losing_move),
        Finding::Misplaced { since, right, .. } => {
            let wrong_tile = since.first().map(|placement| placement.tile());
            let name = wrong_tile.map(tile_name).unwrap_or_default();
            let follow_up = right.map(suggest_placement);
            Advice::new(format!("It went wrong when {name} was put here."))
                .with_marks(wrong_tile.map(Mark::tile))
                .with_offer("Go back to it", review.undo_statement().unwrap_or_default(), follow_up)
        }
    }
}
