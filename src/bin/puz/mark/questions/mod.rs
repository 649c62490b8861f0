//! The questions that are put to a student's program, and their right answers.
//!
//! [`accordion`] and [`dinosaurs`] generate [`Question`]s that catch the mistakes that students make.
//! [`answer`] works out each right answer and judges a program's line against it, and [`shrink`] offers
//! smaller versions of a question that was failed.

mod accordion;
pub(super) mod answer;
mod dinosaurs;
pub(super) mod question;
pub(super) mod shrink;

use answer::TestCase;
use fastrand::Rng;
use puz::dinosaurs::{Level, Orientation};
use puz::random::PortableRng;
use question::Question;

use super::task::Task;

/// The questions of one task, which every submission gets.
pub(crate) struct QuestionSet {
    pub(super) task: Task,
    pub(super) cases: Vec<TestCase>,
}

impl QuestionSet {
    /// Generates `count` questions, or all four for a task that has only four, or none for a lab rule.
    /// They depend on the seed and the task, and not on which other tasks are set.
    pub(super) fn new(task: Task, count: usize, seed: u64) -> QuestionSet {
        let mut random = Rng::with_seed(Rng::with_seed(seed).u64(..) ^ task as u64);
        let indexes = 0..count;
        let questions: Vec<Question> = match task {
            Task::NoLists | Task::Junit => Vec::new(),
            Task::ToChar => Orientation::ALL.map(Question::ToChar).into(),
            Task::NewObjective => Level::ALL.map(Question::NewObjective).into(),
            Task::Moves => indexes.map(|index| accordion::moves_question(index, &mut random)).collect(),
            Task::Play => indexes.map(|index| accordion::play_question(index, &mut random)).collect(),
            _ => indexes.map(|index| dinosaurs::question(task, index, &mut random)).collect(),
        };

        let mut cases: Vec<TestCase> = questions.into_iter().map(TestCase::new).collect();
        // In the order in which they were generated, `true` and `false` would take turns.
        random.shuffle_portably(&mut cases);
        QuestionSet { task, cases }
    }
}
