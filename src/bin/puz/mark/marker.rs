//! Marks one submission: builds it, asks each task's questions, and shrinks what it fails.

use std::io;
use std::mem::discriminant;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::time::Duration;

use puz::GameName;

use super::MarkError;
use super::sandbox::Sandbox;
use crate::mark::build::command::CommandLine;
use crate::mark::build::recipe::{Language, MAKING_A_CARD, Recipe, main_source};
use crate::mark::build::workspace::Workspace;
use crate::mark::examiner::{Examiner, Interrupted, Mistake};
use crate::mark::process::Program;
use crate::mark::questions::Paper;
use crate::mark::questions::answer::Item;
use crate::mark::questions::shrink::smaller;
use crate::mark::report::marks::{Mark, Marks};

const BUILD_TIME: Duration = Duration::from_secs(120);
const MAX_TIMEOUTS: usize = 3;
/// A task is given up after this many questions in a row that each ended the program.
const MAX_BREAKDOWNS: usize = 25;
/// What shrinking may spend. An answer costs 1, and what needs a restart costs more.
const SHRINKING_EFFORT: usize = 4000;

pub(super) struct Marker<'a> {
    pub(super) game: GameName,
    pub(super) papers: &'a [Paper],
    /// With none, each submission's language decides.
    pub(super) recipe: Option<Recipe>,
    pub(super) sandbox: Sandbox,
    /// Where the workspaces are made.
    pub(super) scratch: &'a Path,
    pub(super) timeout: Duration,
    pub(super) interrupt: &'a AtomicBool,
}

/// A submission that is ready to be asked.
pub(super) struct Built {
    pub(super) workspace: Workspace,
    pub(super) run: CommandLine,
}

impl Marker<'_> {
    /// `None` if it is interrupted.
    pub(super) fn mark(&self, submission: &Path) -> Result<Option<Marks>, MarkError> {
        let built = self.build(self.workspace(submission)?, Some(submission));
        let mark = |paper: &Paper| match &built {
            Ok(built) => self.examine(paper, built).ok(),
            Err(why) => {
                let smallest = paper.items.iter().min_by_key(|item| item.line.len());
                let example = smallest.map(|item| (item.clone(), Mistake::NoBuild(why.clone())));
                Some(Mark { task: paper.task, passed: 0, asked: paper.items.len(), unasked: 0, example })
            }
        };
        let tasks: Option<Vec<Mark>> = self.papers.iter().map(mark).collect();
        Ok(tasks
            .filter(|_| !self.interrupt.load(Ordering::Relaxed))
            .map(|tasks| Marks { submission: submission.to_owned(), tasks }))
    }

    pub(super) fn workspace(&self, submission: &Path) -> Result<Workspace, MarkError> {
        Workspace::blank(self.scratch, submission)
            .map_err(|error| MarkError::Write(self.scratch.to_owned(), error))
    }

    pub(super) fn start(
        &self,
        command: &CommandLine,
        workspace: &Workspace,
        rest: Duration,
    ) -> io::Result<Program> {
        Program::start(self.sandbox.command(&command.words_for(&workspace.copy), workspace), rest)
    }

    /// With no submission, the workspace stays blank.
    fn build(&self, mut workspace: Workspace, submission: Option<&Path>) -> Result<Built, String> {
        let is_built = self.recipe.as_ref().is_none_or(|recipe| recipe.build.is_some());
        submission
            .iter()
            .try_for_each(|submission| workspace.fill(submission, is_built))
            .map_err(|error| format!("it cannot be copied: {error}"))?;
        let recipe = self
            .recipe
            .clone()
            .map_or_else(|| Recipe::by_language(self.game, &mut workspace), Ok)
            .map_err(|error| error.to_string())?;
        if let Some(command) = &recipe.build {
            let build = self.start(command, &workspace, Duration::ZERO).map_err(|error| error.to_string())?;
            build.finish(BUILD_TIME, self.interrupt).map_err(|printed| workspace.tidy(&printed))?;
        }
        Ok(Built { workspace, run: recipe.run })
    }

    /// Refuses commands that fail for every submission just as they do for an empty one.
    pub(super) fn check_commands(&self, submissions: &[PathBuf]) -> Result<(), MarkError> {
        let mut blamed = None;
        for submission in submissions {
            let is_java = || matches!(main_source(submission, self.game), Ok((Language::Java, _)));
            if self.recipe.is_none() && !(self.game == GameName::Accordion && is_java()) {
                return Ok(());
            }
            let Some(failure) = self.first_failure(self.workspace(submission)?, Some(submission)) else {
                return Ok(());
            };
            let (Mistake::NoBuild(said)
            | Mistake::NoStart(said)
            | Mistake::Exception(said)
            | Mistake::Crash(_, said)) = &failure
            else {
                return Ok(());
            };
            blamed = Some(match &self.recipe {
                None if said.contains(MAKING_A_CARD) && said.contains("constructor") => MarkError::OtherCard,
                Some(_)
                    if self.first_failure(self.workspace(submission)?, None).as_ref() == Some(&failure) =>
                {
                    MarkError::Command(format!("{failure}\n{said}"))
                }
                _ => return Ok(()),
            });
        }
        blamed.filter(|_| !self.interrupt.load(Ordering::Relaxed)).map_or(Ok(()), Err)
    }

    fn first_failure(&self, workspace: Workspace, submission: Option<&Path>) -> Option<Mistake> {
        let mistake = match self.build(workspace, submission) {
            Ok(built) => Examiner::new(self, &built).ask(self.papers.first()?.items.first()?, &[]).ok()?,
            Err(why) => Some(Mistake::NoBuild(why)),
        };
        mistake.filter(|mistake| !matches!(mistake, Mistake::Crash(Some(status), _) if status.success()))
    }

    fn examine(&self, paper: &Paper, built: &Built) -> Result<Mark, Interrupted> {
        let mut examiner = Examiner::new(self, built);
        let mut mark =
            Mark { task: paper.task, passed: 0, asked: 0, unasked: paper.items.len(), example: None };
        let (mut timeouts, mut breakdowns) = (0, 0);
        for (index, item) in paper.items.iter().enumerate() {
            let mistake = examiner.ask(item, &paper.items[index + 1..])?;
            timeouts += usize::from(matches!(mistake, Some(Mistake::Timeout)));
            breakdowns = if matches!(mistake, Some(Mistake::Crash(..) | Mistake::Flood | Mistake::NoStart(_)))
            {
                breakdowns + 1
            } else {
                0
            };
            (mark.asked, mark.unasked) = (mark.asked + 1, mark.unasked - 1);
            match mistake {
                None => mark.passed += 1,
                Some(_)
                    if mark
                        .example
                        .as_ref()
                        .is_some_and(|(smallest, _)| smallest.line.len() <= item.line.len()) => {}
                Some(mistake) => mark.example = Some((item.clone(), mistake)),
            }
            if timeouts == MAX_TIMEOUTS || breakdowns == MAX_BREAKDOWNS {
                break;
            }
        }
        mark.example = mark.example.map(|example| shrink(example, &mut examiner)).transpose()?;
        Ok(mark)
    }
}

/// Takes any smaller question that fails too, until none does. A timeout is taken only in place of
/// a timeout, as an answer says more.
fn shrink(
    mut smallest: (Item, Mistake),
    examiner: &mut Examiner<'_>,
) -> Result<(Item, Mistake), Interrupted> {
    examiner.go_in_step();
    let (mut untried, mut effort) = (smaller(&smallest.0.question).into_iter(), 0);
    while let Some(item) = untried.next().filter(|_| effort < SHRINKING_EFFORT).map(Item::new) {
        let mistake = examiner.ask(&item, &[])?;
        effort += match mistake {
            Some(Mistake::Timeout) => SHRINKING_EFFORT / MAX_TIMEOUTS + 1,
            Some(Mistake::Crash(..) | Mistake::Flood | Mistake::NoStart(_)) => 50,
            _ => 1,
        };
        if let Some(mistake) = mistake
            .filter(|new| !matches!(new, Mistake::Timeout) || discriminant(new) == discriminant(&smallest.1))
        {
            untried = smaller(&item.question).into_iter();
            smallest = (item, mistake);
        }
    }
    Ok(smallest)
}
