//! The findings of the `review` statement, and their wording. `commands::review` does the searching.

use crate::accordion::{self, Analysis, Card, Move, Obstacle, Step};
use crate::dinosaurs::Placement;
use crate::lang::{GameName, spaced};
use crate::scene::Scene;
use crate::text::plural;

const NEVER_WINNABLE: &str = "This deal could not be won from the start.";

/// An account of how a game has gone so far.
#[derive(Clone, Debug)]
pub struct Review {
    /// The game that was reviewed.
    pub scene: Scene,
    /// The result of searching for the lowest score that the deal allowed. Dinosaurs has none.
    pub best: Option<Analysis>,
    /// Whether the game can still be won, and if not, why.
    pub finding: Finding,
}

/// The conclusion of a [`Review`].
#[derive(Clone, Debug)]
pub enum Finding {
    /// The game has been won.
    Won,
    /// The game can still be won.
    Winnable,
    /// The search ran out of budget before it could tell.
    Undecided,
    /// The deal could never be won, for this reason.
    Blocked(Obstacle),
    /// The deal could never be won, and there is no short reason. This holds the number of its positions,
    /// unless they are too many to count.
    Exhausted(Option<u64>),
    /// The objective never had a solution.
    NoSolution,
    /// The deal was lost by one of the player's moves.
    LostBy(Box<LosingMove>),
    /// The puzzle was lost by one of the player's placements.
    Misplaced {
        /// The number of the losing placement, counted from 1.
        number: usize,
        /// The losing placement, and all those after it.
        since: Vec<Placement>,
        /// A placement of the same tile that would have kept the puzzle solvable.
        right: Option<Placement>,
    },
}

/// The move that lost a game of Accordion.
#[derive(Clone, Copy, Debug)]
pub struct LosingMove {
    /// The game just before the move.
    pub before: accordion::Game,
    /// The move itself.
    pub mv: Move,
    /// The move's number in the game, counted from 1. Flips are not counted.
    pub number: usize,
    /// Whether the game is proved to have been winnable before the move. If not, an earlier move may be
    /// to blame.
    pub is_certain: bool,
    /// A step that would have kept the game winnable.
    pub saving_step: Option<Step>,
    /// The number of `undo`s that lead back to before the move, and the number of steps that the game
    /// then has. That is fewer than `before` has, if one statement made several moves. This is `None` if
    /// the undo history does not go back so far.
    pub undos: Option<(usize, usize)>,
}

impl Review {
    /// Returns the deal as it began, with its whole stock laid out, and its obstacle, if the finding is
    /// [`Finding::Blocked`].
    pub(crate) fn blocked_deal(&self) -> Option<(accordion::Game, &Obstacle)> {
        let (Scene::Accordion(game), Finding::Blocked(obstacle)) = (self.scene, &self.finding) else {
            return None;
        };
        let start = game.rewound(0);
        Some((start.after(&vec![Step::Flip; start.table.stock()]), obstacle))
    }

    /// Returns the statement that goes back to before the game was lost.
    pub(crate) fn undo_statement(&self) -> Option<String> {
        match &self.finding {
            Finding::LostBy(losing_move) => Some(format!("undo {}", losing_move.undos?.0)),
            Finding::Misplaced { since, .. } => {
                let tiles: Vec<_> = since.iter().map(|placed| placed.tile()).collect();
                Some(format!("remove {}", spaced(&tiles)))
            }
            _ => None,
        }
    }

    /// Returns the review as sentences, using `spell` to write each card.
    pub fn sentences(&self, spell: &dyn Fn(Card) -> String) -> Vec<String> {
        let either = |accordion: &str, dinosaurs: &str| {
            let sentence = if self.scene.game() == GameName::Accordion { accordion } else { dinosaurs };
            vec![sentence.to_owned()]
        };
        let found = match &self.finding {
            Finding::Won => either("The game is won.", "The puzzle is solved."),
            Finding::Winnable => either("The game can still be won.", "The puzzle can still be solved."),
            Finding::Undecided => vec!["The game is not known to be lost.".to_owned()],
            Finding::NoSolution => vec!["This objective has no solution.".to_owned()],
            Finding::Blocked(obstacle) => vec![NEVER_WINNABLE.to_owned(), describe_obstacle(obstacle, spell)],
            Finding::Exhausted(rows) => {
                let rows =
                    rows.map_or("too many positions to count".to_owned(), |rows| plural(rows, "position"));
                vec![NEVER_WINNABLE.to_owned(), format!("It has {rows}, and none of them is a win.")]
            }
            Finding::LostBy(losing_move) => losing_move.sentences(spell),
            Finding::Misplaced { number, since, right } => {
                let lost = since.first().map(|wrong| format!("It was lost by {wrong}, placement {number}."));
                lost.into_iter()
                    .chain(right.map(|right| format!("There, {right} would have kept the win.")))
                    .collect()
            }
        };
        let way_back =
            self.undo_statement().map(|statement| format!("`{statement}` goes back to before it."));
        [self.score_sentence()].into_iter().chain(found).chain(way_back).collect()
    }

    /// Returns the review's first sentence, which says how far the game has got.
    fn score_sentence(&self) -> String {
        match self.scene {
            Scene::Accordion(game) => {
                let moves = plural(game.line.iter().filter_map(|step| step.as_move()).count(), "move");
                let at_most = if self.best.and_then(|best| best.best()).is_some() { "" } else { "at most " };
                let best = self.best.map_or(game.table.score(), |best| best.upper_bound);
                format!(
                    "After {moves} the score is {}. The best that was possible is {at_most}{best}.",
                    game.table.score()
                )
            }
            Scene::Dinosaurs(game) => format!("{} of 6 tiles are down.", game.board.tiles().count()),
        }
    }
}

impl LosingMove {
    /// Returns a sentence that names the move, and another for the saving step if there is one.
    fn sentences(&self, spell: &dyn Fn(Card) -> String) -> Vec<String> {
        let named = |step| match self.before.after(&[step]).last_move() {
            Some(last) => format!("{} ({} onto {})", last.mv, spell(last.card), spell(last.onto)),
            None => "flip".to_owned(),
        };
        let or_earlier = if self.is_certain { "" } else { ", or by one before it" };
        let lost =
            format!("It was lost by move {}, {}{or_earlier}.", self.number, named(Step::Move(self.mv)));
        [lost]
            .into_iter()
            .chain(self.saving_step.map(|step| format!("There, {} would have kept the win.", named(step))))
            .collect()
    }
}

/// Returns a sentence that says why `obstacle` makes a deal unwinnable, using `spell` to write each card.
pub(crate) fn describe_obstacle(obstacle: &Obstacle, spell: &dyn Fn(Card) -> String) -> String {
    let listed = |cards: &[Card]| cards.iter().map(|&card| spell(card)).collect::<Vec<_>>().join(", ");
    match obstacle {
        Obstacle::NoRevengeCard => "The card that must be left at the end is not in it.".to_owned(),
        Obstacle::Disconnected(cards) => {
            format!("{} can never meet the other cards: none of those matches.", listed(cards))
        }
        Obstacle::Frozen(cards) => match cards[..] {
            [first, .., last] => {
                format!("No move can ever reach the cards from {} to {}.", spell(first), spell(last))
            }
            _ => format!("No move can ever reach {}.", listed(cards)),
        },
        Obstacle::Walls(pairs) => {
            let gaps: Vec<String> = pairs
                .iter()
                .map(|&[left, right]| format!("between {} and {}", spell(left), spell(right)))
                .collect();
            format!("No pile can ever cross the gap {}.", gaps.join(", or "))
        }
    }
}
