//! Catches a mistake in the teacher's own commands or driver, before it gives the whole class a 0.
//!
//! puz has no correct program that is sure to suit them, so it tries the submissions. The first that
//! gets as far as an answer clears the teacher, and that is usually the first of all.

use super::MarkError;
use super::build::sources::Language;
use super::build::{BuildError, Commands, Findings, Program};
use super::error::CannotMarkError;
use super::examiner::Mistake;
use super::intake::Submission;
use super::marker::Marker;

impl Marker<'_> {
    /// Returns an error if the teacher's commands, or an edited driver, fail for every submission.
    pub(super) fn preflight(&self, submissions: &[Submission]) -> Result<(), MarkError> {
        if let Some(commands) = &self.builder.commands {
            return self.check_commands(commands, submissions);
        }
        for language in [Language::Java, Language::Python] {
            if self.builder.edited_driver(language).is_some() {
                self.check_edited_driver(language, submissions)?;
            }
        }
        Ok(())
    }

    /// Refuses commands that fail for every submission just as they do for an empty one.
    fn check_commands(&self, commands: &Commands, submissions: &[Submission]) -> Result<(), MarkError> {
        let mut blame = Ok(());
        for submission in submissions {
            let mistake =
                match self.first_mistake(self.builder.build(submission, &mut Findings::default()))? {
                    Some(Mistake::CannotMark(_)) => continue,
                    Some(Mistake::Crash(Some(status), _)) if status.success() => return Ok(()),
                    Some(
                        mistake @ (Mistake::BuildFailed(_)
                        | Mistake::Exception(_)
                        | Mistake::Fault(_)
                        | Mistake::Crash(..)),
                    ) => mistake,
                    _ => return Ok(()),
                };
            if self.first_mistake(self.builder.build_blank(submission, commands))?.as_ref() != Some(&mistake)
            {
                return Ok(());
            }
            blame = Err(MarkError::Command(format!("{mistake}\n{}", mistake.detail())));
        }
        blame
    }

    /// Refuses a driver that fails to compile, or crashes, with every submission that itself builds.
    fn check_edited_driver(&self, language: Language, submissions: &[Submission]) -> Result<(), MarkError> {
        let mut blame = Ok(());
        for submission in submissions {
            let mut findings = Findings::default();
            let program = self.builder.build(submission, &mut findings);
            if findings.language != Some(language) {
                continue;
            }
            match self.first_mistake(program)? {
                Some(
                    Mistake::CannotMark(CannotMarkError::EditedDriver(output)) | Mistake::Crash(_, output),
                ) => {
                    blame = Err(MarkError::EditedDriver(output));
                }
                // A driver gives the place of an exception only if it is in the student's code.
                Some(Mistake::Exception(line)) if !line.contains(", at ") => {
                    blame = Err(MarkError::EditedDriver(line))
                }
                Some(Mistake::BuildFailed(_) | Mistake::CannotMark(_)) => {}
                _ => return Ok(()),
            }
        }
        blame
    }

    /// Returns the mistake of a build, or else of the program's answer to one question.
    fn first_mistake(&self, program: Result<Program, BuildError>) -> Result<Option<Mistake>, MarkError> {
        match (program, self.question_sets.iter().find_map(|set| set.cases.first())) {
            (Ok(program), Some(case)) => Ok(self.examiner(&program).ask(case, &[])?),
            (Ok(_), None) => Ok(None),
            (Err(error), _) => self.mistake_of(error, Mistake::BuildFailed).map(Some),
        }
    }
}
