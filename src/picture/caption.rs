//! The words above and below a game's picture, which are the same in text and in SVG.

use crate::accordion::{Card, Revenge, Rules, Table};
use crate::dinosaurs::Board;
use crate::text::plural;

/// The words around a game's picture.
pub(crate) struct Caption {
    /// The line above the picture, such as `Accordion, deal 7: 52 piles`.
    pub(crate) heading: String,
    /// The rules in force, the goal and the stock, where they are not the usual ones.
    pub(crate) remarks: Vec<String>,
    /// The line below the picture, if the game is over.
    pub(crate) ending: Option<GameOver>,
}

/// The way that a game ended, with the sentence that says so.
pub(crate) enum GameOver {
    Won(String),
    Stuck(String),
}

impl Caption {
    /// Returns the caption of an Accordion table. `card_name` spells any card that it mentions.
    pub(crate) fn for_table(title: &str, table: &Table, card_name: impl Fn(Card) -> String) -> Caption {
        let mut remarks = Vec::new();
        if table.rules() != Rules::CLASSIC {
            remarks.push(describe_rules(table.rules()));
            remarks.push(describe_goal(table, card_name));
        }
        if table.stock() > 0 {
            remarks.push(format!("Stock: {}. `flip` lays out the next.", plural(table.stock(), "card")));
        }
        Caption {
            heading: format!("Accordion, {title}: {}", plural(table.tops().len(), "pile")),
            remarks,
            ending: table_ending(table),
        }
    }

    /// Returns the caption of a Dinosaurs board.
    pub(crate) fn for_board(title: &str, board: &Board) -> Caption {
        Caption {
            heading: format!("Dinosaurs, {title}: {} of 6 tiles", board.tiles().count()),
            remarks: Vec::new(),
            ending: board_ending(board),
        }
    }
}

fn table_ending(table: &Table) -> Option<GameOver> {
    let score = table.score();
    if table.is_won() {
        Some(GameOver::Won(match score {
            1 => "You won! One pile is left: score 1.".to_owned(),
            _ => format!("You won! {score} piles are left: score {score}."),
        }))
    } else if table.has_legal_step() {
        None
    } else {
        Some(GameOver::Stuck(format!("Game over: no move is left. Score {score}.")))
    }
}

fn board_ending(board: &Board) -> Option<GameOver> {
    if board.is_solved() {
        Some(GameOver::Won(describe_full_board(board)))
    } else if board.moves().next().is_some() {
        None
    } else {
        Some(GameOver::Stuck("Stuck: none of the tiles that are left fits.".to_owned()))
    }
}

/// Returns the praise for a solved objective or, on a free board, how its shape would rate as a puzzle.
fn describe_full_board(board: &Board) -> String {
    let Some(objective) = board.shape_as_objective(&[]).filter(|_| board.goal().is_none()) else {
        return "You solved it! Every dinosaur is safe.".to_owned();
    };
    let solutions = plural(objective.board().solutions().count(), "solution");
    let difficulty = objective.board().difficulty().map_or(0, |difficulty| difficulty.rounded());
    format!("The board is full. Its shape has {solutions}, and difficulty {difficulty}.")
}

fn describe_rules(rules: Rules) -> String {
    let matches: Vec<&str> = rules.ways_to_match().map(|way| way.name()).collect();
    let discards = if rules.discards { "; both leave" } else { "" };
    format!(
        "Rules: {}. Go {}; match {}{discards}.",
        rules.brief(),
        rules.describe_distances(),
        matches.join(" or ")
    )
}

/// Returns what it takes to win, and a warning if the card that must end on top is lost.
fn describe_goal(table: &Table, card_name: impl Fn(Card) -> String) -> String {
    let rules = table.rules();
    let piles = match rules.piles {
        0 | 1 => plural(rules.piles, "pile"),
        most => format!("{most} piles or fewer"),
    };
    let Some(revenge) = rules.revenge else { return format!("Goal: {piles}.") };

    // A card that is still in the stock is not given away.
    let card = match (revenge, table.revenge_card().filter(|&card| !table.is_in_stock(card))) {
        (Revenge::Card(card), _) | (_, Some(card)) => card_name(card),
        (Revenge::DealtTo(label), None) => format!("the card that is dealt to {label}"),
    };
    let warning = match table.revenge_card() {
        None => " This deal does not have it, so it cannot be won.",
        Some(_) if table.has_lost_revenge_card() => " It is covered, so the game cannot be won.",
        Some(_) => "",
    };
    format!("Goal: {piles}, with {card} showing.{warning}")
}
