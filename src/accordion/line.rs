//! What is done in one game, in order.

use std::fmt;

use super::{Distance, Label, Move, Shift};

/// One thing that a player does.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Step {
    Move(Shift),
    /// One card of the stock is laid out.
    Flip,
}

impl Step {
    pub(crate) fn shift(self) -> Option<Shift> {
        match self {
            Step::Move(shift) => Some(shift),
            Step::Flip => None,
        }
    }

    /// The fewest statements that make these steps, such as `flip 2` and `move b1 c1`.
    pub(crate) fn statements(steps: &[Step]) -> Vec<String> {
        let statement = |run: &[Step]| match run {
            [Step::Flip] => "flip".to_owned(),
            [Step::Flip, ..] => format!("flip {}", run.len()),
            _ => run
                .iter()
                .filter_map(|step| step.shift())
                .fold("move".to_owned(), |text, shift| format!("{text} {shift}")),
        };
        steps.chunk_by(|one, next| (*one == Step::Flip) == (*next == Step::Flip)).map(statement).collect()
    }
}

impl fmt::Display for Step {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Step::Move(shift) => shift.fmt(f),
            Step::Flip => f.write_str("flip"),
        }
    }
}

/// What stands in a line's unused places.
pub(crate) trait Filler: Copy {
    const FILLER: Self;
}

impl Filler for Step {
    const FILLER: Step = Step::Flip;
}

impl Filler for Shift {
    const FILLER: Shift = Shift::left(Label(0), 1);
}

impl Filler for Move {
    const FILLER: Move = Move { from: Label(0), distance: Distance::One };
}

/// A list that is `Copy`. No game has more than 51 moves, or more than 51 flips.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) struct Line<T, const MOST: usize = 51> {
    items: [T; MOST],
    len: u8,
}

impl<T: Filler, const MOST: usize> Line<T, MOST> {
    pub(crate) const EMPTY: Self = Line { items: [T::FILLER; MOST], len: 0 };

    /// The line whose items these are, from its last to its first.
    pub(crate) fn from_backwards(items: impl IntoIterator<Item = T>) -> Self {
        let mut line: Self = items.into_iter().collect();
        line.items[..usize::from(line.len)].reverse();
        line
    }

    pub(crate) fn push(&mut self, item: T) {
        if let Some(slot) = self.items.get_mut(usize::from(self.len)) {
            *slot = item;
            self.len += 1;
        }
    }
}

impl<T, const MOST: usize> std::ops::Deref for Line<T, MOST> {
    type Target = [T];

    fn deref(&self) -> &[T] {
        &self.items[..usize::from(self.len)]
    }
}

impl<T: Filler, const MOST: usize> FromIterator<T> for Line<T, MOST> {
    fn from_iter<I: IntoIterator<Item = T>>(items: I) -> Self {
        let mut line = Line::EMPTY;
        items.into_iter().for_each(|item| line.push(item));
        line
    }
}

impl<T: fmt::Debug, const MOST: usize> fmt::Debug for Line<T, MOST> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_list().entries(self.iter()).finish()
    }
}
