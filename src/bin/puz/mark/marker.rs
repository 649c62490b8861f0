//! Marks one submission: builds it, asks each task's questions, and shrinks what it fails.

use std::time::Duration;

use super::MarkError;
use super::build::sources::Language;
use super::build::{BuildError, Builder, Findings, Program};
use super::error::CannotMarkError;
use super::examiner::{Examiner, Mistake};
use super::intake::Submission;
use super::lab_rules;
use super::process::InterruptedError;
use super::questions::QuestionSet;
use super::questions::answer::TestCase;
use super::questions::shrink::smaller_questions;
use super::report::marks::{Failure, SubmissionResult, TaskResult};
use super::task::Task;

/// How many timeouts make a task's other questions go unasked.
const MAX_TIMEOUTS: usize = 3;
/// How many crashes or floods in a row do the same.
const MAX_CRASHES: usize = 25;
/// What shrinking one failure may spend. An answer costs 1.
const SHRINK_BUDGET: usize = 4000;
/// What a question costs if the program must be started again after it.
const RESTART_COST: usize = 50;

/// A marker of every submission in a class.
pub(super) struct Marker<'a> {
    pub(super) builder: Builder<'a>,
    /// The questions of every task that any submission may be asked.
    pub(super) question_sets: &'a [QuestionSet],
    /// Whether the teacher chose the tasks, so that they hold for every language.
    pub(super) has_chosen_tasks: bool,
    /// The time for each answer.
    pub(super) timeout: Duration,
}

impl Marker<'_> {
    /// Marks a submission. An error means that nobody can be marked, or that marking was interrupted.
    pub(super) fn mark(&self, submission: &Submission) -> Result<SubmissionResult, MarkError> {
        let mut findings = Findings::default();
        let program = match self.builder.build(submission, &mut findings) {
            Ok(program) => Ok(program),
            Err(error) => Err(self.mistake_of(error, Mistake::BuildFailed)?),
        };

        // The student's tests must be compiled before any of the student's code has run.
        let mut sets: Vec<&QuestionSet> =
            self.question_sets.iter().filter(|set| self.applies(set.task, &findings)).collect();
        sets.sort_by_key(|set| !set.task.is_lab_rule());
        let mut tasks = Vec::new();
        for set in sets {
            tasks.push(match &program {
                Ok(program) if set.task.is_lab_rule() => self.check_lab_rule(set.task, program)?,
                Ok(program) => self.examine(set, program)?,
                Err(mistake) => TaskResult::not_run(set, mistake.clone()),
            });
        }
        if self.builder.launcher.is_interrupted() {
            return Err(InterruptedError.into());
        }

        tasks.sort_by_key(|result| result.task as u8);
        Ok(SubmissionResult {
            label: submission.label.clone(),
            student: submission.student.clone(),
            findings,
            tasks,
        })
    }

    /// Returns whether a submission is given a task. One whose language is unknown is given them all.
    fn applies(&self, task: Task, findings: &Findings) -> bool {
        let may_be_java = self.builder.commands.is_none() && findings.language != Some(Language::Python);
        self.has_chosen_tasks || may_be_java || !task.is_java_only_by_default()
    }

    /// Sorts an error into the student's mistake, which `failed` makes, and one that ends all marking.
    pub(super) fn mistake_of(
        &self,
        error: BuildError,
        failed: fn(String) -> Mistake,
    ) -> Result<Mistake, MarkError> {
        match error {
            _ if self.builder.launcher.is_interrupted() => Err(InterruptedError.into()),
            BuildError::Failed(text) => Ok(failed(text)),
            BuildError::CannotMark(error) => Ok(Mistake::CannotMark(error)),
            BuildError::Setup(error) => Err(error.into()),
            BuildError::Interrupted(error) => Err(error.into()),
        }
    }

    pub(super) fn examiner<'a>(&'a self, program: &'a Program) -> Examiner<'a> {
        Examiner::new(self.builder.launcher, &program.command, &program.workspace, self.timeout)
    }

    fn check_lab_rule(&self, task: Task, program: &Program) -> Result<TaskResult, MarkError> {
        let mistake = match (&program.java, &self.builder.junit) {
            (None, _) => Some(Mistake::CannotMark(CannotMarkError::NotJava)),
            (Some(java), _) if task == Task::NoLists => lab_rules::find_list(java).map(Mistake::Fault),
            (Some(_), None) => Some(Mistake::CannotMark(CannotMarkError::NoJUnit)),
            (Some(java), Some(junit)) => match junit.check(java, self.builder.launcher, &program.workspace) {
                Ok(()) => None,
                Err(error) => Some(self.mistake_of(error, Mistake::Fault)?),
            },
        };
        Ok(TaskResult::of_lab_rule(task, mistake))
    }

    /// Asks a task's questions, and shrinks the smallest one that is failed.
    fn examine(&self, set: &QuestionSet, program: &Program) -> Result<TaskResult, InterruptedError> {
        let mut examiner = self.examiner(program);
        let mut smallest: Option<(TestCase, Mistake)> = None;
        let mut passed = 0;
        let mut asked = 0;
        let mut timeouts = 0;
        let mut crashes_in_a_row = 0;
        while asked < set.cases.len() && timeouts < MAX_TIMEOUTS && crashes_in_a_row < MAX_CRASHES {
            let case = &set.cases[asked];
            asked += 1;
            let mistake = examiner.ask(case, &set.cases[asked..])?;
            timeouts += usize::from(mistake == Some(Mistake::Timeout));
            crashes_in_a_row =
                if mistake.as_ref().is_some_and(needs_restart) { crashes_in_a_row + 1 } else { 0 };

            match mistake {
                None => passed += 1,
                Some(mistake @ Mistake::CannotMark(_)) => return Ok(TaskResult::not_run(set, mistake)),
                Some(mistake)
                    if smallest.as_ref().is_none_or(|(other, _)| case.line.len() < other.line.len()) =>
                {
                    smallest = Some((case.clone(), mistake));
                }
                Some(_) => {}
            }
        }

        let failure = smallest.map(|(case, mistake)| shrink(case, mistake, &mut examiner)).transpose()?;
        Ok(TaskResult { task: set.task, passed, asked, unasked: set.cases.len() - asked, failure })
    }
}

fn needs_restart(mistake: &Mistake) -> bool {
    matches!(mistake, Mistake::Crash(..) | Mistake::Flood)
}

/// Replaces a failed question by any smaller one that also fails, until none does or the budget is spent.
fn shrink(
    mut case: TestCase,
    mut mistake: Mistake,
    examiner: &mut Examiner<'_>,
) -> Result<Failure, InterruptedError> {
    examiner.stop_pipelining();
    let mut untried = smaller_questions(&case.question).into_iter();
    let mut spent = 0;
    while spent < SHRINK_BUDGET
        && let Some(smaller) = untried.next().map(TestCase::new)
    {
        let outcome = examiner.ask(&smaller, &[])?;
        spent += match &outcome {
            Some(Mistake::Timeout) => SHRINK_BUDGET / MAX_TIMEOUTS + 1,
            Some(other) if needs_restart(other) => RESTART_COST,
            _ => 1,
        };
        match outcome {
            None | Some(Mistake::CannotMark(_)) => {}
            // Any other mistake tells the student more than a timeout does.
            Some(Mistake::Timeout) if mistake != Mistake::Timeout => {}
            Some(new) => {
                untried = smaller_questions(&smaller.question).into_iter();
                case = smaller;
                mistake = new;
            }
        }
    }
    Ok(Failure { case: Some(case), mistake })
}
