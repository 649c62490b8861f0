//! The list of positions that `undo` and `redo` move through.

use std::collections::VecDeque;
use std::sync::Arc;

use super::identity::{Identity, Mover};

/// The number of steps that can be undone. Older ones are forgotten.
const MAX_UNDO_STEPS: usize = 10_000;

/// A direction through the history: back for `undo`, and forward for `redo`.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

/// One position in a history, and the game that it belongs to.
#[derive(Clone, Debug)]
struct HistoryEntry<T> {
    state: T,
    identity: Identity,
    /// The number of statements that a recording needs for the step to this entry. `solve` with a stock
    /// needs several.
    statements: usize,
    /// Whether the game was put on the table at this entry.
    is_start: bool,
}

/// The present position of one kind of game, with those before and after it. Beginning another game is a
/// step like any other, so one history may span several games.
#[derive(Clone, Debug)]
pub(crate) struct UndoHistory<T> {
    /// The entries, oldest first. There is always at least one. A clone shares them until either history
    /// changes.
    entries: Arc<VecDeque<HistoryEntry<T>>>,
    /// The index of the present entry.
    position: usize,
}

impl<T: Clone> UndoHistory<T> {
    /// Adds a step into another game, creating the history if this is the first.
    pub(super) fn begin(history: &mut Option<UndoHistory<T>>, state: T, identity: Identity) {
        let entry = HistoryEntry { state, identity, statements: 1, is_start: true };
        match history {
            Some(history) => history.push(entry),
            None => *history = Some(UndoHistory { entries: Arc::new([entry].into()), position: 0 }),
        }
    }

    /// Adds a step within the present game. A script's step counts as help.
    pub(super) fn step(&mut self, state: T, statements: usize, mover: Mover) {
        let mut identity = self.identity().clone();
        identity.is_players |= mover == Mover::Player;
        self.push(HistoryEntry { state, identity, statements, is_start: false });
        if mover == Mover::Script {
            self.mark_helped();
        }
    }

    /// Begins a game that was left, with a step to each of `states` but the first.
    pub(super) fn resume(history: &mut Option<UndoHistory<T>>, states: Vec<T>, identity: &Identity) {
        for (index, state) in states.into_iter().enumerate() {
            match history {
                Some(history) if index > 0 => history.push(HistoryEntry {
                    state,
                    identity: identity.clone(),
                    statements: 1,
                    is_start: false,
                }),
                _ => UndoHistory::begin(history, state, identity.clone()),
            }
        }
    }

    /// Makes `entry` the present one, and forgets the steps that had been undone.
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

    /// Marks the present game as helped in each of its entries, so that no `undo` or `redo` loses the
    /// mark.
    pub(super) fn mark_helped(&mut self) {
        let id = self.identity().id;
        let entries = Arc::make_mut(&mut self.entries);
        let is_unmarked = |entry: &&mut HistoryEntry<T>| entry.identity.id == id && !entry.identity.is_helped;
        let mark = |entry: &mut HistoryEntry<T>| entry.identity.is_helped = true;
        entries.range_mut(..self.position).rev().take_while(is_unmarked).for_each(mark);
        entries.range_mut(self.position..).take_while(is_unmarked).for_each(mark);
    }

    /// Marks every game as a script's rather than the player's, and as helped wherever it has moves.
    pub(super) fn mark_as_scripted(&mut self, has_moves: impl Fn(&T) -> bool) {
        for HistoryEntry { state, identity, .. } in Arc::make_mut(&mut self.entries) {
            identity.is_players = false;
            identity.is_helped = identity.is_helped || has_moves(state);
        }
    }

    /// Replaces the present position without adding a step.
    pub(super) fn amend(&mut self, state: T) {
        Arc::make_mut(&mut self.entries)[self.position].state = state;
    }

    /// Returns the present position and those before it, the latest first.
    pub(super) fn backwards(&self) -> impl Iterator<Item = &T> {
        self.entries.range(..=self.position).rev().map(|entry| &entry.state)
    }

    /// Returns how many recorded statements stand for the `steps` that have just been undone or redone.
    pub(super) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let first = if direction == Direction::Back {
            self.position + 1
        } else {
            (self.position + 1).saturating_sub(steps)
        };
        self.entries.iter().skip(first).take(steps).map(|entry| entry.statements).sum()
    }

    /// Returns how many steps can be taken in `direction`.
    pub(super) fn steps(&self, direction: Direction) -> usize {
        match direction {
            Direction::Back => self.position,
            Direction::Forward => self.entries.len() - 1 - self.position,
        }
    }

    /// Returns how many steps can be taken in `direction` without leaving the present game.
    pub(super) fn steps_within_game(&self, direction: Direction) -> usize {
        let is_move = |entry: &&HistoryEntry<T>| !entry.is_start;
        match direction {
            Direction::Back => self.entries.range(..=self.position).skip(1).rev().take_while(is_move).count(),
            Direction::Forward => self.entries.range(self.position + 1..).take_while(is_move).count(),
        }
    }

    /// Undoes or redoes `steps` steps, or as many as there are.
    pub(super) fn travel(&mut self, direction: Direction, steps: usize) {
        let steps = steps.min(self.steps(direction));
        self.position =
            if direction == Direction::Back { self.position - steps } else { self.position + steps };
    }
}
