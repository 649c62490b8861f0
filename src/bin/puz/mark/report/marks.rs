//! What each submission got right, and the marks that this earns.

use std::fmt;
use std::str::FromStr;

use crate::arguments::ArgumentError;
use crate::mark::build::Findings;
use crate::mark::error::CannotMarkError;
use crate::mark::examiner::Mistake;
use crate::mark::intake::lms::Student;
use crate::mark::questions::QuestionSet;
use crate::mark::questions::answer::TestCase;
use crate::mark::task::Task;

/// The reason why a task was not passed.
pub(crate) struct Failure {
    /// The smallest question that shows the mistake. A lab rule has none.
    pub(crate) case: Option<TestCase>,
    pub(crate) mistake: Mistake,
}

/// How one submission did on one task.
pub(crate) struct TaskResult {
    pub(crate) task: Task,
    pub(crate) passed: usize,
    /// The number of questions asked. A lab rule counts as one, and a task that was not checked has none.
    pub(crate) asked: usize,
    /// The number of questions that were left when the task was given up.
    pub(crate) unasked: usize,
    pub(crate) failure: Option<Failure>,
}

impl TaskResult {
    /// Returns the result of a task whose questions could not be put. A program that does not build has
    /// failed them all.
    pub(crate) fn not_run(set: &QuestionSet, mistake: Mistake) -> TaskResult {
        if matches!(mistake, Mistake::CannotMark(_)) || set.task.is_lab_rule() {
            return TaskResult::of_lab_rule(set.task, Some(mistake));
        }
        let case = set.cases.iter().min_by_key(|case| case.line.len()).cloned();
        TaskResult {
            task: set.task,
            passed: 0,
            asked: set.cases.len(),
            unasked: 0,
            failure: Some(Failure { case, mistake }),
        }
    }

    /// Returns the result of a task that is judged as a whole, with no questions.
    pub(crate) fn of_lab_rule(task: Task, mistake: Option<Mistake>) -> TaskResult {
        TaskResult {
            task,
            passed: mistake.is_none().into(),
            asked: (!matches!(mistake, Some(Mistake::CannotMark(_)))).into(),
            unasked: 0,
            failure: mistake.map(|mistake| Failure { case: None, mistake }),
        }
    }

    /// Returns the reason why the task was not checked, if it was not.
    pub(crate) fn obstacle(&self) -> Option<&CannotMarkError> {
        match &self.failure.as_ref()?.mistake {
            Mistake::CannotMark(error) => Some(error),
            _ => None,
        }
    }
}

/// How one submission did.
pub(crate) struct SubmissionResult {
    /// The submission's path, or its student's name and ID.
    pub(crate) label: String,
    pub(crate) student: Option<Student>,
    pub(crate) findings: Findings,
    pub(crate) tasks: Vec<TaskResult>,
}

impl SubmissionResult {
    /// Returns how many questions were answered rightly, and how many were asked.
    pub(crate) fn totals(&self) -> (usize, usize) {
        let questions = || self.tasks.iter().filter(|result| !result.task.is_lab_rule());
        (questions().map(|result| result.passed).sum(), questions().map(|result| result.asked).sum())
    }

    pub(crate) fn task(&self, task: Task) -> Option<&TaskResult> {
        self.tasks.iter().find(|result| result.task == task)
    }

    /// Returns the tasks' results in the order in which the course sets them.
    pub(crate) fn in_course_order(&self) -> Vec<&TaskResult> {
        let mut tasks: Vec<&TaskResult> = self.tasks.iter().collect();
        tasks.sort_by_key(|result| result.task.course_number());
        tasks
    }
}

/// A number of marks, kept in millionths so that sums are exact.
#[derive(Clone, Copy, Default, PartialEq, Eq, PartialOrd, Ord)]
pub(crate) struct Points(u64);

impl Points {
    const ZERO: Points = Points(0);
    const ONE: Points = Points(1_000_000);

    pub(crate) fn to_f64(self) -> f64 {
        self.0 as f64 / Points::ONE.0 as f64
    }
}

impl fmt::Display for Points {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.to_f64().fmt(f)
    }
}

impl std::iter::Sum for Points {
    fn sum<I: Iterator<Item = Points>>(points: I) -> Points {
        Points(points.map(|points| points.0).sum())
    }
}

/// One `--weight TASK=N`.
#[derive(Clone)]
pub(crate) struct Weight {
    pub(crate) task: Task,
    points: Points,
}

impl FromStr for Weight {
    type Err = ArgumentError;

    fn from_str(text: &str) -> Result<Weight, ArgumentError> {
        let (task, number) = text.split_once('=').ok_or(ArgumentError::InvalidWeight)?;
        let task = clap::ValueEnum::from_str(task.trim(), true).map_err(|_| ArgumentError::InvalidWeight)?;
        match number.trim().parse::<f64>() {
            Ok(number @ 0.0..=1e6) => {
                Ok(Weight { task, points: Points((number * Points::ONE.0 as f64).round() as u64) })
            }
            _ => Err(ArgumentError::InvalidWeight),
        }
    }
}

/// The teacher's weights, of which the last for each task holds.
#[derive(Clone, Copy)]
pub(crate) struct Weights<'a>(pub(crate) &'a [Weight]);

impl Weights<'_> {
    /// Returns what a task earns.
    pub(crate) fn of(self, task: Task) -> Points {
        let default = if task.is_lab_rule() { Points::ZERO } else { Points::ONE };
        self.0.iter().rfind(|weight| weight.task == task).map_or(default, |weight| weight.points)
    }

    /// Returns whether a task bears on full marks and the exit status. A lab rule does so only if it has
    /// been given a weight.
    pub(crate) fn counts(self, task: Task) -> bool {
        !task.is_lab_rule() || self.of(task) > Points::ZERO
    }
}

/// The results of all the submissions, with what is needed to turn them into marks.
pub(crate) struct ClassResults<'a> {
    pub(crate) submissions: Vec<SubmissionResult>,
    pub(crate) weights: Weights<'a>,
    /// The seed of the questions.
    pub(crate) seed: u64,
}

impl ClassResults<'_> {
    /// Returns every task that any submission was given.
    pub(crate) fn tasks(&self) -> Vec<Task> {
        let fullest = self.submissions.iter().max_by_key(|result| result.tasks.len());
        fullest.iter().flat_map(|result| &result.tasks).map(|result| result.task).collect()
    }

    /// Returns what a task has earned, or `None` if it was not checked. It earns nothing unless every
    /// answer is right, because a program that always says `false` is right half of the time.
    pub(crate) fn earned(&self, result: &TaskResult) -> Option<Points> {
        match result.failure {
            None => Some(self.weights.of(result.task)),
            Some(_) if result.obstacle().is_some() => None,
            Some(_) => Some(Points::ZERO),
        }
    }

    /// Returns the reason why a submission's mark is blank, if it is.
    pub(crate) fn needs_a_look<'a>(&self, result: &'a SubmissionResult) -> Option<&'a CannotMarkError> {
        result.tasks.iter().filter(|result| self.weights.counts(result.task)).find_map(TaskResult::obstacle)
    }

    /// Returns a submission's mark, or `None` if a task that counts was not checked.
    pub(crate) fn mark(&self, result: &SubmissionResult) -> Option<Points> {
        let counted = result.tasks.iter().filter(|result| self.weights.counts(result.task));
        counted.map(|result| self.earned(result)).sum()
    }

    /// Returns the most that a submission could have earned, which depends on its language.
    pub(crate) fn out_of(&self, result: &SubmissionResult) -> Points {
        result.tasks.iter().map(|result| self.weights.of(result.task)).sum()
    }

    pub(crate) fn has_full_marks(&self, result: &SubmissionResult) -> bool {
        result.tasks.iter().all(|result| result.failure.is_none() || !self.weights.counts(result.task))
    }
}
