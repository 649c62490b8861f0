//! What each submission got right, and what that earns.

use std::fmt;
use std::path::PathBuf;
use std::str::FromStr;

use crate::arguments::ArgumentError;
use crate::mark::examiner::Mistake;
use crate::mark::questions::answer::Item;
use crate::mark::questions::question::Task;

pub(in crate::mark) struct Marks {
    pub(in crate::mark) submission: PathBuf,
    pub(in crate::mark) tasks: Vec<Mark>,
}

pub(in crate::mark) struct Mark {
    pub(in crate::mark) task: Task,
    pub(in crate::mark) passed: usize,
    /// A submission that does not build has failed them all.
    pub(in crate::mark) asked: usize,
    /// Those that were left when the task was given up.
    pub(in crate::mark) unasked: usize,
    /// The smallest failing question.
    pub(in crate::mark) example: Option<(Item, Mistake)>,
}

impl Mark {
    pub(in crate::mark) fn is_full(&self) -> bool {
        self.example.is_none()
    }
}

impl Marks {
    pub(in crate::mark) fn is_full(&self) -> bool {
        self.tasks.iter().all(Mark::is_full)
    }

    pub(in crate::mark) fn name(&self) -> String {
        self.submission.display().to_string()
    }

    /// The questions passed, and those asked.
    pub(in crate::mark) fn total(&self) -> (usize, usize) {
        self.tasks.iter().fold((0, 0), |(passed, asked), mark| (passed + mark.passed, asked + mark.asked))
    }
}

/// In millionths, so that they add up exactly.
#[derive(Clone, Copy, Default)]
pub(in crate::mark) struct Points(u64);

impl Points {
    const ONE: Points = Points(1_000_000);

    pub(in crate::mark) fn number(self) -> f64 {
        self.0 as f64 / Points::ONE.0 as f64
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.number().fmt(f)
    }
}

/// `TASK=N`
#[derive(Clone)]
pub(in crate::mark) struct Weight(pub(in crate::mark) Task, Points);

impl FromStr for Weight {
    type Err = ArgumentError;

    fn from_str(text: &str) -> Result<Weight, ArgumentError> {
        let (task, number) = text.split_once('=').ok_or(ArgumentError::InvalidWeight)?;
        let task = clap::ValueEnum::from_str(task.trim(), true).map_err(|_| ArgumentError::InvalidWeight)?;
        let number = number
            .trim()
            .parse::<f64>()
            .ok()
            .filter(|number| (0.0..=1e6).contains(number))
            .ok_or(ArgumentError::InvalidWeight)?;
        Ok(Weight(task, Points((number * Points::ONE.0 as f64).round() as u64)))
    }
}

/// The marks of all the submissions, with what is needed to read them.
pub(in crate::mark) struct Class<'a> {
    pub(in crate::mark) marks: Vec<Marks>,
    pub(in crate::mark) weights: &'a [Weight],
    pub(in crate::mark) seed: u64,
}

impl Class<'_> {
    pub(in crate::mark) fn tasks(&self) -> impl Iterator<Item = Task> {
        self.marks.iter().take(1).flat_map(|marks| &marks.tasks).map(|mark| mark.task)
    }

    pub(in crate::mark) fn weight(&self, task: Task) -> Points {
        self.weights.iter().rfind(|weight| weight.0 == task).map_or(Points::ONE, |weight| weight.1)
    }

    /// Nothing unless every answer is right, as a program that always says `false` is right half of the time.
    pub(in crate::mark) fn earned(&self, mark: &Mark) -> Points {
        if mark.is_full() { self.weight(mark.task) } else { Points::default() }
    }

    pub(in crate::mark) fn mark(&self, marks: &Marks) -> Points {
        Points(marks.tasks.iter().map(|mark| self.earned(mark).0).sum())
    }

    pub(in crate::mark) fn out_of(&self) -> Points {
        Points(self.tasks().map(|task| self.weight(task).0).sum())
    }
}
