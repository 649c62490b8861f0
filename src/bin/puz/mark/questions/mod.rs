//! Sets the questions. They are chosen to catch the mistakes that students make.

mod accordion;
pub(super) mod answer;
mod dinosaurs;
pub(super) mod question;
pub(super) mod shrink;

use fastrand::Rng;
use puz::random::PortableRng;
use serde_json::{Value, json};

use crate::mark::questions::answer::Item;
use crate::mark::questions::question::Task;

/// The questions of one task, which every submission gets.
pub(crate) struct Paper {
    pub(super) task: Task,
    pub(super) items: Vec<Item>,
}

impl Paper {
    /// A task's questions do not depend on which other tasks are set.
    pub(crate) fn new(task: Task, count: usize, seed: u64) -> Paper {
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ task as u64);
        let question = |index| match task {
            Task::Moves => accordion::moves(index, &mut random),
            Task::Play => accordion::play(index, &mut random),
            _ => dinosaurs::question(task, index, &mut random),
        };
        let mut items: Vec<Item> = (0..count).map(question).map(Item::new).collect();
        // In the order of making, true and false would take turns.
        random.shuffle_portably(&mut items);
        Paper { task, items }
    }

    /// Each question with its right answer.
    pub(crate) fn listing(&self) -> impl Iterator<Item = Value> {
        self.items.iter().map(|item| {
            let question = item.line.trim_end_matches('\n');
            json!({"task": self.task.name(), "question": question, "answer": item.answer})
        })
    }
}
