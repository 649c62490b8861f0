//! A game's present state, with the ones before and after it.

use std::collections::VecDeque;

const STEPS_KEPT: usize = 10_000;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Direction {
    Back,
    Forward,
}

#[derive(Clone, Debug)]
pub(crate) struct History<T> {
    /// Oldest first, and never empty. With each is how many statements a recording takes for the
    /// step to it: `solve` with a stock is one step, but several statements.
    states: VecDeque<(T, usize)>,
    now: usize,
}

impl<T> History<T> {
    pub(crate) fn new(start: T) -> History<T> {
        History { states: VecDeque::from([(start, 1)]), now: 0 }
    }

    pub(crate) fn now(&self) -> &T {
        &self.states[self.now].0
    }

    /// Changes the present without making a step.
    pub(crate) fn amend(&mut self, state: T) {
        self.states[self.now].0 = state;
    }

    /// Makes a step, and forgets the ones that had been undone.
    pub(crate) fn push(&mut self, state: T, statements: usize) {
        self.states.truncate(self.now + 1);
        if self.now == STEPS_KEPT {
            self.states.pop_front();
        }
        self.states.push_back((state, statements));
        self.now = self.states.len() - 1;
    }

    /// The present and the states before it, latest first.
    pub(crate) fn backwards(&self) -> impl Iterator<Item = &T> {
        self.states.range(..=self.now).rev().map(|(state, _)| state)
    }

    /// How many statements a recording took for the steps that have just been travelled.
    pub(crate) fn statements_travelled(&self, direction: Direction, steps: usize) -> usize {
        let first =
            if direction == Direction::Back { self.now + 1 } else { (self.now + 1).saturating_sub(steps) };
        self.states.iter().skip(first).take(steps).map(|(_, statements)| statements).sum()
    }

    pub(crate) fn steps(&self, direction: Direction) -> usize {
        match direction {
            Direction::Back => self.now,
            Direction::Forward => self.states.len() - 1 - self.now,
        }
    }

    /// Goes as many of the steps as there are.
    pub(crate) fn travel(&mut self, direction: Direction, steps: usize) {
        let steps = steps.min(self.steps(direction));
        self.now = if direction == Direction::Back { self.now - steps } else { self.now + steps };
    }
}
