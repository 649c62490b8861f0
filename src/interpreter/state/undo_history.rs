//! A game's present state, with the ones before and after it.

use std::collections::VecDeque;
use std::sync::Arc;

use super::identity::{Identity, Mover};

const STEPS_KEPT: usize = 10_000;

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
pub(crate) struct History<T> {
    /// Oldest first, and never empty. A clone shares them until either history changes.
    moments: Arc<VecDeque<HistoryEntry<T>>>,
    now: usize,
}

impl<T: Clone> History<T> {
    /// Makes a step into another game, or into the first.
    pub(super) fn begin(history: &mut Option<History<T>>, state: T, identity: Identity) {
        let moment = HistoryEntry { state, identity, statements: 1 };
        match history {
            Some(history) => history.push(moment),
            None => *history = Some(History { moments: Arc::new([moment].into()), now: 0 }),
        }
    }

    /// Makes a step within the present game.
    pub(super) fn step(&mut self, state: T, statements: usize, mover: Mover) {
        let mut identity = self.identity().clone();
        identity.is_players |= mover == Mover::Player;
        self.push(HistoryEntry { state, identity, statements });
        if mover == Mover::Script {
            self.help();
        }
    }

    /// Forgets the steps that had been undone.
    fn push(&mut self, moment: HistoryEntry<T>) {
        let moments = Arc::make_mut(&mut self.moments);
        moments.truncate(self.now + 1);
        if self.now == STEPS_KEPT {
            moments.pop_front();
        }
        moments.push_back(moment);
        self.now = moments.len() - 1;
    }

    pub(super) fn now(&self) -> &T {
        &self.moments[self.now].state
    }

    pub(super) fn identity(&self) -> &Identity {
        &self.moments[self.now].identity
    }

    /// Marks the present game as helped, at each of its moments.
    pub(super) fn help(&mut self) {
        let id = self.identity().id;
        let moments = Arc::make_mut(&mut self.moments);
        let is_unmarked =
            |moment: &&mut HistoryEntry<T>| moment.identity.id == id && !moment.identity.is_helped;
        let mark = |moment: &mut HistoryEntry<T>| moment.identity.is_helped = true;
        moments.range_mut(..self.now).rev().take_while(is_unmarked).for_each(mark);
        moments.range_mut(self.now..).take_while(is_unmarked).for_each(mark);
    }

    /// Makes every game one that a script has played.
    pub(super) fn disown(&mut self, has_moves: impl Fn(&T) -> bool) {
        for HistoryEntry { state, identity, .. } in Arc::make_mut(&mut self.moments) {
            (identity.is_players, identity.is_helped) = (false, identity.is_helped || has_moves(state));
        }
    }

    /// Changes the present without making a step.
    pub(super) fn amend(&mut self, state: T) {
        Arc::make_mut(&mut self.moments)[self.now].state = state;
    }

    /// The present and the states before it, latest first.
    pub(super) fn backwards(&self) -> impl Iterator<Item = &T> {
        self.moments.range(..=self.now).rev().map(|moment| &moment.state)
    }

    /// How many statements a recording took for the steps that have just been travelled.
    pub(super) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let first =
            if direction == Direction::Back { self.now + 1 } else { (self.now + 1).saturating_sub(steps) };
        self.moments.iter().skip(first).take(steps).map(|moment| moment.statements).sum()
    }

    pub(super) fn steps(&self, direction: Direction) -> usize {
        match direction {
            Direction::Back => self.now,
            Direction::Forward => self.moments.len() - 1 - self.now,
        }
    }

    /// Goes as many of the steps as there are.
    pub(super) fn travel(&mut self, direction: Direction, steps: usize) {
        let steps = steps.min(self.steps(direction));
        self.now = if direction == Direction::Back { self.now - steps } else { self.now + steps };
    }
}
