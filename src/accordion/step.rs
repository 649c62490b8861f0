//! The steps that a game is made of: moves, and flips of the stock.

use std::fmt;

use super::Move;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    /// A move of one pile onto another.
    Move(Move),
    /// A flip, which lays out the next card of the stock.
    #[default]
    Flip,
}

impl Step {
    /// Returns the move, or `None` for a flip.
    pub(crate) fn as_move(self) -> Option<Move> {
        match self {
            Step::Move(mv) => Some(mv),
            Step::Flip => None,
        }
    }

    /// Returns the fewest statements that take these steps, such as `flip 2` and `move b1 c1`.
    pub fn statements(steps: &[Step]) -> Vec<String> {
        let is_same_kind = |one: &Step, next: &Step| (*one == Step::Flip) == (*next == Step::Flip);
        steps.chunk_by(is_same_kind).map(statement_for_run).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Move(mv) => mv.fmt(f),
            Step::Flip => f.write_str("flip"),
        }
    }
}

/// Returns the one statement that takes a run of steps, which are all flips or all moves.
fn statement_for_run(run: &[Step]) -> String {
    match run {
        [Step::Flip] => "flip".to_owned(),
        [Step::Flip, ..] => format!("flip {}", run.len()),
        _ => {
            let moves = run.iter().filter_map(|step| step.as_move());
            moves.fold("move".to_owned(), |text, mv| format!("{text} {mv}"))
        }
    }
}
