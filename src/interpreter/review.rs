//! What `nudge` and `review` find, and their words.

use crate::accordion::{self, Analysis, Card, Move, Obstacle, Rank, Step};
use crate::dinosaurs::{Cell, Placement, Tile};
use crate::lang::{GameName, spaced};
use crate::scene::Scene;
use crate::text::plural;

const NEVER_WINNABLE: &str = "This deal could not be won from the start.";

/// Something to think about, which does not give the hint away.
#[derive(Clone, Copy, Debug, thiserror::Error)]
pub enum Nudge {
    #[error("Think about cell {0}: only one tile fits there.")]
    OnlyOneFits(Cell),
    #[error("Think about cell {0}: it can be covered in only {1} ways.")]
    FewFit(Cell, usize),
    #[error("Think about tile {0}: it fits in only {ways}.", ways = plural(*.1, "way"))]
    Tile(Tile, usize),
    #[error("This is a dead end: {} must come off again.", plural(*.0, "tile"))]
    DeadEnd(usize),
    #[error("It is solved already.")]
    Solved,
    #[error("This objective has no solution.")]
    NoSolution,
    #[error("It is won already.")]
    Won,
    #[error("This game cannot be won from here; `review` says why.")]
    Lost,
    #[error("No win is known from here, so keep many moves open.")]
    NoKnownWin,
    #[error("Look after the {}: one of them can sweep up the rest.", .0.plural_name())]
    Sweepers(Rank),
    #[error("Look at the {} half of the row.", if *.is_left { "left" } else { "right" })]
    Half { is_left: bool },
    #[error("There is no hurry to move what lies out.")]
    NoHurry,
}

/// How a game has gone.
#[derive(Clone, Debug)]
pub struct Review {
    pub scene: Scene,
    /// The search for the lowest score that the deal allowed.
    pub best: Option<Analysis>,
    pub finding: Finding,
}

#[derive(Clone, Debug)]
pub enum Finding {
    Won,
    Winnable,
    Undecided,
    /// The deal could never be won, for this reason.
    Blocked(Obstacle),
    /// The same with no short reason, but the number of its positions unless they are too many.
    Exhausted(Option<u64>),
    NoSolution,
    Slip(Box<LosingMove>),
    /// The placement that lost the puzzle and those after it, and where its tile belonged.
    Misplaced {
        number: usize,
        since: Vec<Placement>,
        right: Option<Placement>,
    },
}

/// The move that lost a game.
#[derive(Clone, Copy, Debug)]
pub struct LosingMove {
    pub before: accordion::Game,
    pub mv: Move,
    /// Among the game's moves, from 1.
    pub number: usize,
    /// Whether the game is known to have been winnable before it.
    pub is_certain: bool,
    /// A step that would have kept the win.
    pub saving: Option<Step>,
    /// How many `undo`s lead to before it, and the steps that the game then has: fewer than
    /// `before` has, if one statement made several moves.
    pub undos: Option<(usize, usize)>,
}

impl Review {
    /// The deal as it began, with all of its cards out, if the finding is about those.
    pub fn blocked(&self) -> Option<(accordion::Game, &Obstacle)> {
        let (Scene::Accordion(game), Finding::Blocked(obstacle)) = (self.scene, &self.finding) else {
            return None;
        };
        let start = game.rewound(0);
        Some((start.after(&vec![Step::Flip; start.table.stock()]), obstacle))
    }

    /// The statement that goes back to before the game was lost.
    pub fn way_back(&self) -> Option<String> {
        match &self.finding {
            Finding::Slip(losing_move) => Some(format!("undo {}", losing_move.undos?.0)),
            Finding::Misplaced { since, .. } => Some(format!(
                "remove {}",
                spaced(&since.iter().map(|placed| placed.tile()).collect::<Vec<_>>())
            )),
            _ => None,
        }
    }

    pub fn sentences(&self, spell: &dyn Fn(Card) -> String) -> Vec<String> {
        let either = |of_cards: &str, of_tiles: &str| {
            vec![if self.scene.game() == GameName::Accordion { of_cards } else { of_tiles }.to_owned()]
        };
        let found = match &self.finding {
            Finding::Won => either("The game is won.", "The puzzle is solved."),
            Finding::Winnable => either("The game can still be won.", "The puzzle can still be solved."),
            Finding::Undecided => vec!["The game is not known to be lost.".to_owned()],
            Finding::NoSolution => vec!["This objective has no solution.".to_owned()],
            Finding::Blocked(obstacle) => vec![NEVER_WINNABLE.to_owned(), in_words(obstacle, spell)],
            Finding::Exhausted(rows) => {
                let rows =
                    rows.map_or("too many positions to count".to_owned(), |rows| plural(rows, "position"));
                vec![NEVER_WINNABLE.to_owned(), format!("It has {rows}, and none of them is a win.")]
            }
            Finding::Slip(losing_move) => losing_move.sentences(spell),
            Finding::Misplaced { number, since, right } => {
                let lost = since.first().map(|wrong| format!("It was lost by {wrong}, placement {number}."));
                lost.into_iter()
                    .chain(right.map(|right| format!("There, {right} would have kept the win.")))
                    .collect()
            }
        };
        let way_back = self.way_back().map(|statement| format!("`{statement}` goes back to before it."));
        [self.score_sentence()].into_iter().chain(found).chain(way_back).collect()
    }

    fn score_sentence(&self) -> String {
        match self.scene {
            Scene::Accordion(game) => {
                let moves = plural(game.line.iter().filter_map(|step| step.as_move()).count(), "move");
                let at_most = if self.best.and_then(|best| best.best()).is_some() { "" } else { "at most " };
                let best = self.best.map_or(game.table.score(), |best| best.at_most);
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
            .chain(self.saving.map(|step| format!("There, {} would have kept the win.", named(step))))
            .collect()
    }
}

pub(crate) fn in_words(obstacle: &Obstacle, spell: &dyn Fn(Card) -> String) -> String {
    let listed = |cards: &[Card]| cards.iter().map(|&card| spell(card)).collect::<Vec<_>>().join(", ");
    match obstacle {
        Obstacle::NoNeededCard => "The card that must be left at the end is not in it.".to_owned(),
        Obstacle::Apart(cards) => {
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
