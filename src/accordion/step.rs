//! What is done in one game, in order.

use std::fmt;

use super::Move;

/// One thing that a player does.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Step {
    Move(Move),
    /// One card of the stock is laid out.
    #[default]
    Flip,
}

impl Step {
    pub fn as_move(self) -> Option<Move> {
        match self {
            Step::Move(mv) => Some(mv),
            Step::Flip => None,
        }
    }

    /// The fewest statements that make these steps, such as `flip 2` and `move b1 c1`.
    pub fn statements(steps: &[Step]) -> Vec<String> {
        let statement = |run: &[Step]| match run {
            [Step::Flip] => "flip".to_owned(),
            [Step::Flip, ..] => format!("flip {}", run.len()),
            _ => run
                .iter()
                .filter_map(|step| step.as_move())
                .fold("move".to_owned(), |text, mv| format!("{text} {mv}")),
        };
        steps.chunk_by(|one, next| (*one == Step::Flip) == (*next == Step::Flip)).map(statement).collect()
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

/// Moves in order. No game has more than 51.
pub type Line = tinyvec::ArrayVec<[Move; 51]>;

/// The line whose moves these are, from its last to its first.
pub(super) fn line_from_end(moves: impl IntoIterator<Item = Move>) -> Line {
    let mut line: Line = moves.into_iter().collect();
    line.reverse();
    line
}
