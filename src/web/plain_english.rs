//! Describes cards, tiles, rules and games in English that a child can read, with none of the
//! language's notation.

use crate::accordion::{Card, Distances, Match, NamedRules, Revenge, Rules, Table};
use crate::dinosaurs::{Board, Cell, Colour, Orientation, Placement, Tile};
use crate::scene::Scene;
use crate::text::plural;

/// Returns a name such as `the seven of hearts`.
pub(super) fn card_name(card: Card) -> String {
    format!("the {} of {}", card.rank().name(), card.suit().name())
}

/// Returns a name such as `the red tile with one bridge`. Two tiles may share a name, so a message that
/// names one should also highlight it.
pub(super) fn tile_name(tile: Tile) -> String {
    let colour = if tile.colour() == Colour::Red { "red" } else { "green" };
    let bridges = match Placement::new(tile, Cell::TOP_LEFT, Orientation::North).bridges().count() {
        0 => "no bridge",
        1 => "one bridge",
        _ => "two bridges",
    };
    format!("the {colour} tile with {bridges}")
}

/// Returns `text` with its first letter in upper case.
pub(super) fn capitalise(text: &str) -> String {
    let mut letters = text.chars();
    letters.next().into_iter().flat_map(char::to_uppercase).chain(letters).collect()
}

/// Describes how far a card may move, such as `1 or 3 places to the left`.
pub(super) fn describe_distances(rules: Rules) -> String {
    let places = |distances: Distances| {
        let numbers: Vec<String> = distances.iter().map(|distance| distance.to_string()).collect();
        format!("{} {}", numbers.join(" or "), if numbers == ["1"] { "place" } else { "places" })
    };
    match (rules.left, rules.right) {
        (left, right) if left == right => format!("{} to the left or right", places(left)),
        (left, right) if right.is_empty() => format!("{} to the left", places(left)),
        (left, right) if left.is_empty() => format!("{} to the right", places(right)),
        (left, right) => format!("{} to the left or {} to the right", places(left), places(right)),
    }
}

/// Describes what a card may move onto, such as `the same suit or number`.
pub(super) fn describe_matching(rules: Rules) -> String {
    let phrase = |way| match way {
        Match::Suit => "the same suit",
        Match::Rank => "the same number",
        Match::RedBlack => "the other colour",
        Match::Any => "any card",
    };
    let phrases: Vec<&str> = rules.ways_to_match().map(phrase).collect();
    phrases.join(" or ").replace("or the same", "or")
}

/// Returns a name for a set of rules, such as `Classic` or `Skidoo, one card at a time`.
pub(super) fn rules_name(rules: Rules) -> String {
    let base = rules.base();
    let mut parts = match base.name() {
        // A variant of the classic game is named only by what differs.
        Some(name) if name == NamedRules::Classic.name() && base != rules => Vec::new(),
        Some(name) => vec![name.to_owned()],
        None => {
            vec![format!(
                "{}, onto {}, down to {}",
                describe_distances(base),
                describe_matching(base),
                plural(base.piles, "pile")
            )]
        }
    };

    if rules.discards && base.name().is_none() {
        parts.push("pairs leave".to_owned());
    }
    match rules.revenge {
        Some(Revenge::Card(needed)) => parts.push(format!("revenge of {}", card_name(needed))),
        Some(Revenge::DealtTo(label)) => parts.push(format!("revenge of card {}", label.index() + 1)),
        None => {}
    }
    if rules.dealt == 1 {
        parts.push("one card at a time".to_owned());
    } else if rules.dealt != base.dealt {
        parts.push(format!("{} cards to begin with", rules.dealt));
    }

    capitalise(&parts.join(", "))
}

/// Returns two sentences: what wins this deal, and how its cards move.
pub(super) fn describe_goal(table: &Table) -> String {
    let rules = table.rules();
    let piles = match rules.piles {
        0 => "Clear all the cards away".to_owned(),
        1 if rules.discards => "Leave one card or none".to_owned(),
        1 => "Make one pile".to_owned(),
        most => format!("Get down to {most} piles"),
    };

    // A card that the rules name by its place in the deal is not given away until it has been turned.
    let needed_and_turned = table.revenge_card().filter(|&needed| !table.is_in_stock(needed));
    let on_top = match (rules.revenge, needed_and_turned) {
        (None, _) => String::new(),
        (Some(Revenge::Card(needed)), _) | (_, Some(needed)) => {
            format!(", with {} on top", card_name(needed))
        }
        (Some(Revenge::DealtTo(label)), None) => {
            format!(", with card {} of the deal on top", label.index() + 1)
        }
    };

    let leave = if rules.discards { ", and both leave" } else { "" };
    format!(
        "{piles}{on_top}. A card goes {}, onto {}{leave}.",
        describe_distances(rules),
        describe_matching(rules)
    )
}

/// Says what the player should do now, or how the game has ended.
pub(super) fn describe_task(scene: &Scene) -> String {
    match scene {
        Scene::Accordion(game) => accordion_task(&game.table),
        Scene::Dinosaurs(game) => dinosaurs_task(&game.board, scene).to_owned(),
    }
}

fn accordion_task(table: &Table) -> String {
    let piles = plural(table.score(), "pile");
    match (table.moves().next(), table.stock(), table.revenge_card()) {
        _ if table.is_won() => "You won!".to_owned(),
        (None, 0, _) => format!("Game over, with {piles} left. No card can move."),
        (_, _, Some(needed)) if table.has_lost_revenge_card() => {
            format!("You needed {} on top, and it is covered. Undo takes that back.", card_name(needed))
        }
        (None, _, _) => "No card can move. Turn the next card from the blue pile.".to_owned(),
        (Some(_), 0, _) => "Pick a card with a dot, and then one that lights up.".to_owned(),
        (Some(_), _, _) => "Move a card with a dot, or turn the next card from the blue pile.".to_owned(),
    }
}

fn dinosaurs_task(board: &Board, scene: &Scene) -> &'static str {
    match (board.is_solved(), board.goal()) {
        (true, None) => "The board is full, and every dinosaur is safe.",
        (true, Some(_)) if scene.has_played_moves() => "You solved it! Every dinosaur is safe.",
        (true, Some(_)) => "Every tile is down from the start, so there is nothing to solve.",
        _ if board.moves().next().is_none() => "None of the tiles that are left fits. Take one back.",
        (false, None) => "Lay the six tiles as you like, and keep red and green apart.",
        (false, Some(_)) => "Cover the picture with the tiles, and keep red and green apart.",
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn rules_have_names_with_no_notation_in_them() {
        for (notation, name) in [
            ("classic", "Classic"),
            ("revenge c", "Revenge of card 3"),
            ("dealt 1", "One card at a time"),
            ("skidoo dealt 4 revenge HK", "Skidoo, revenge of the king of hearts, 4 cards to begin with"),
            (
                "right 1 match red-black piles 3",
                "1 place to the right, onto the other colour, down to 3 piles",
            ),
        ] {
            assert_eq!(rules_name(notation.parse().unwrap()), name);
        }
    }
}
