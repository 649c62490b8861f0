//! The teacher's slips, none of which costs a student a mark.

use std::io;
use std::path::PathBuf;

use puz::{Code, Diagnostic, GameName};

use crate::mark::questions::question::Task;

#[derive(Debug, thiserror::Error)]
pub(super) enum MarkError {
    #[error("{} has no task `{}`", .0.name(), .1.name())]
    NoSuchTask(GameName, Task),
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{}", .0.message)]
    Output(#[from] Box<Diagnostic>),
    #[error("{} looks like a student's work, so nothing is written there", .0.display())]
    OutputIsWork(PathBuf),
    #[error("the commands have no `{{}}`, so every submission would get the same mark")]
    SameForAll,
    #[error("the program `{0}` was not found")]
    NoProgram(String),
    #[error("every submission fails just as an empty one does, so the command is at fault: {}", .0.trim().replace('\n', " / "))]
    Command(String),
    #[error("no submission's `Card` can be made from text such as HK")]
    OtherCard,
    #[error("no sandbox can be had here: {0}")]
    NoSandbox(String),
}

impl MarkError {
    pub(super) fn diagnostic(self) -> Diagnostic {
        let help = match &self {
            MarkError::Output(diagnostic) => return (**diagnostic).clone(),
            MarkError::NoSuchTask(game, _) => {
                format!(
                    "its tasks are {}",
                    Task::of(*game).iter().map(|task| task.name()).collect::<Vec<_>>().join(", ")
                )
            }
            MarkError::Read(..) | MarkError::Write(..) => return Diagnostic::new(Code::File, self),
            MarkError::OutputIsWork(_) => "is a name missing after --grades, --csv or --feedback?".to_owned(),
            MarkError::SameForAll => "`{}` stands for the submission".to_owned(),
            MarkError::NoProgram(_) => "install it, or mend its name; nobody has been marked".to_owned(),
            MarkError::Command(..) => {
                "nobody has been marked; if it needs to read more files, --allow grants them".to_owned()
            }
            MarkError::OtherCard => {
                "--driver java prints a driver that you can change, and says how to use it".to_owned()
            }
            MarkError::NoSandbox(_) => "--no-sandbox runs the programs with your own rights".to_owned(),
        };
        Diagnostic::new(Code::Syntax, self).with_help(Some(help))
    }
}
