//! A game's present state, with the ones before and after it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::identity::{Identity, Mover};

const MAX_UNDO_STEPS: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Debug)]
struct HistoryEntry<T> {
    state: T,
    identity: Identity,
    /// How many a recording takes for the step to it: `solve` with a stock takes several.
    statements: usize,
}

#[derive(Clone, Debug)]
pub(crate) struct UndoHistory<T> {
    /// Oldest first, and never empty. A clone shares them until either history changes.
    entries: Arc<VecDeque<HistoryEntry<T>>>,
    position: usize,
}

impl<T: Clone> UndoHistory<T> {
    /// Makes a step into another game, or into the first.
    pub(super) fn begin(history: &mut Option<UndoHistory<T>>, state: T, identity: Identity) {
        let entry = HistoryEntry { state, identity, statements: 1 };
        match history {
            Some(history) => history.push(entry),
            None => *history = Some(UndoHistory { entries: Arc::new([entry].into()), position: 0 }),
        }
    }

    /// Makes a step within the present game.
    pub(super) fn step(&mut self, state: T, statements: usize, mover: Mover) {
        let mut identity = self.identity().clone();
        identity.is_players |= mover == Mover::Player;
        self.push(HistoryEntry { state, identity, statements });
        if mover == Mover::Script {
            self.mark_helped();
        }
    }

    /// Forgets the steps that had been undone.
    fn push(&mut self, entry: HistoryEntry<T>) {
        let entries = Arc::make_mut(&mut self.entries);
        entries.truncate(self.position + 1);
        if self.position == MAX_UNDO_STEPS {
            entries.pop_front();
        }
        entries.push_back(entry);
        self.position = entries.len() - 1;
    }

    pub(super) fn current(&self) -> &T {
        &self.entries[self.position].state
    }

    pub(super) fn identity(&self) -> &Identity {
        &self.entries[self.position].identity
    }

    /// Marks the present game as helped, at each of its moments.
    pub(super) fn mark_helped(&mut self) {
        let id = self.identity().id;
        let entries = Arc::make_mut(&mut self.entries);
        let is_unmarked = |entry: &&mut HistoryEntry<T>| entry.identity.id == id && !entry.identity.is_helped;
        let mark = |entry: &mut HistoryEntry<T>| entry.identity.is_helped = true;
        entries.range_mut(..self.position).rev().take_while(is_unmarked).for_each(mark);
        entries.range_mut(self.position..).take_while(is_unmarked).for_each(mark);
    }

    /// Makes every game one that a script has played.
    pub(super) fn mark_as_scripted(&mut self, has_moves: impl Fn(&T) -> bool) {
        for HistoryEntry { state, identity, .. } in Arc::make_mut(&mut self.entries) {
            (identity.is_players, identity.is_helped) = (false, identity.is_helped || has_moves(state));
        }
    }

    /// Changes the present without making a step.
    pub(super) fn amend(&mut self, state: T) {
        Arc::make_mut(&mut self.entries)[self.position].state = state;
    }

    /// The present and the states before it, latest first.
    pub(super) fn backwards(&self) -> impl Iterator<Item = &T> {
        self.entries.range(..=self.position).rev().map(|entry| &entry.state)
    }

    /// How many statements a recording took for the steps that have just been travelled.
    pub(super) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let first = if direction == Direction::Back {
            self.position + 1
        } else {
            (self.position + 1).saturating_sub(steps)
        };
        self.entries.iter().skip(first).take(steps).map(|entry| entry.statements).sum()
    }

    pub(super) fn steps(&self, direction: Direction) -> usize {
        match direction {
            Direction::Back => self.position,
            Direction::Forward => self.entries.len() - 1 - self.position,
        }
    }

    /// Goes as many of the steps as there are.
    pub(super) fn travel(&mut self, direction: Direction, steps: usize) {
        let steps = steps.min(self.steps(direction));
        self.position =
            if direction == Direction::Back { self.position - steps } else { self.position + steps };
    }
}
