//! The things that can go wrong without being a student's fault. None of them costs anyone a mark.

use std::io;
use std::path::PathBuf;

use puz::{Code, Diagnostic, GameName};
use zip::result::ZipError;

use super::build::sources::Language;
use super::process::InterruptedError;
use super::questions::question::join;
use super::report::gradebook::GradebookError;
use super::task::Task;

/// Why one submission, or one task of it, cannot be judged. Its mark is left blank.
#[derive(Clone, Debug, PartialEq, thiserror::Error)]
pub(crate) enum CannotMarkError {
    #[error("it could not be copied or started: {0}")]
    Io(String),
    #[error("the temporary folder's disk is full")]
    DiskFull,
    #[error("it moves a file between folders, which puz's sandbox cannot allow before Linux 5.19")]
    RenameForbidden,
    #[error("it has more than 256 MiB, or more than 50,000 files")]
    TooLarge,
    #[error("its zip cannot be read: {0}")]
    Archive(String),
    #[error("its zip has an entry, {0}, that leads out of its folder")]
    EscapingEntry(String),
    #[error("puz cannot open {0}; unpack it, and mark the folder")]
    OtherArchive(String),
    #[error("it has no Java or Python file")]
    NoSource,
    #[error("it has both {} and {}, and only one can be marked", .0.display(), .1.display())]
    Ambiguous(PathBuf, PathBuf),
    #[error("it has no Card.java; name the folder that has one, or supply it with --with Card.java")]
    NoCard,
    /// A driver has given this reason.
    #[error("{0}")]
    Driver(String),
    /// The teacher's driver does not compile with this submission, and this is the compiler's output.
    #[error("the edited driver does not compile with it: {}", .0.lines().next().unwrap_or_default())]
    EditedDriver(String),
    #[error("it is not a Java program that puz has compiled")]
    NotJava,
    #[error("--junit was not given")]
    NoJUnit,
    #[error("its tests need JUnit {0}, which the --junit class path does not have")]
    JUnitVersion(u8),
}

impl CannotMarkError {
    /// Recognises, in the output of a program that has failed, a cause that is the machine's. Programs
    /// run in the C locale, so these are the words that every language passes on.
    pub(crate) fn shown_by(output: &str) -> Option<CannotMarkError> {
        if output.contains("No space left on device") || output.contains("Disk quota exceeded") {
            Some(CannotMarkError::DiskFull)
        } else {
            // Landlock's first version refuses every such move, with this error.
            output.contains("Invalid cross-device link").then_some(CannotMarkError::RenameForbidden)
        }
    }
}

impl From<io::Error> for CannotMarkError {
    fn from(error: io::Error) -> CannotMarkError {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => CannotMarkError::DiskFull,
            _ => CannotMarkError::Io(error.to_string()),
        }
    }
}

impl From<ZipError> for CannotMarkError {
    fn from(error: ZipError) -> CannotMarkError {
        CannotMarkError::Archive(error.to_string())
    }
}

/// Why a language cannot be marked on this machine.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum SetupError {
    #[error("the program `{0}` was not found")]
    NoProgram(String),
    #[error("puz's own correct {} program fails here: {}", .0, one_line(.1))]
    SelfTest(Language, String),
    #[error("neither JUnit 4 nor JUnit 5 runs with the class path of --junit")]
    NoJUnit,
}

/// Why nobody is marked. No file has been written.
#[derive(Debug, thiserror::Error)]
pub(crate) enum MarkError {
    #[error("{} has no task `{}`", .0.name(), .1.name())]
    NoSuchTask(GameName, Task),
    #[error("the task `junit` has a weight, but there is no JUnit to check it with")]
    JUnitNeeded,
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, io::Error),
    #[error("cannot write {}: {}", .0.display(), .1)]
    Write(PathBuf, io::Error),
    #[error("{}", .0.message)]
    Output(#[from] Box<Diagnostic>),
    #[error("{} looks like a student's work, so nothing is written there", .0.display())]
    OutputIsWork(PathBuf),
    #[error("{} has more than 200,000 files", .0.display())]
    DownloadTooLarge(PathBuf),
    #[error("cannot use {} as a gradebook: {}", .0.display(), .1)]
    Gradebook(PathBuf, GradebookError),
    #[error("a handout can have at most {0} questions for each task")]
    HandoutTooLarge(u32),
    #[error(
        "neither --run nor --build has `{{}}` for the submission, so every student would get the same mark"
    )]
    NoPlaceholder,
    #[error("every submission fails in the same way as an empty one, so check --run and --build: {}", one_line(.0))]
    Command(String),
    #[error("the edited driver fails with every submission: {}", one_line(.0))]
    EditedDriver(String),
    #[error("the sandbox is not available on this system: {0}")]
    NoSandbox(String),
    #[error(transparent)]
    Setup(#[from] SetupError),
    #[error(transparent)]
    Interrupted(#[from] InterruptedError),
}

fn one_line(output: &str) -> String {
    output.trim().replace('\n', " / ")
}

impl MarkError {
    /// Returns the error as it is shown, with advice on what to do.
    pub(super) fn into_diagnostic(self) -> Diagnostic {
        let code = match self {
            MarkError::Output(diagnostic) => return *diagnostic,
            MarkError::Read(..) | MarkError::Write(..) | MarkError::Gradebook(..) => Code::File,
            _ => Code::Syntax,
        };
        let help = self.help();
        Diagnostic::new(code, self).with_help(help)
    }

    fn help(&self) -> Option<String> {
        let advice = match self {
            MarkError::NoSuchTask(game, _) => {
                return Some(format!("its tasks are {}", join(Task::all_of(*game).map(Task::name), ", ")));
            }
            MarkError::JUnitNeeded => "name its jars with --junit CLASSPATH",
            MarkError::OutputIsWork(_) => "is a name missing after --grades, --csv or --feedback?",
            MarkError::NoPlaceholder => "`{}` stands for the submission",
            MarkError::Command(_) => {
                "nobody has been marked; a command runs in the submission's copy, so put each file of yours \
                 there with --with FILE, or let it be read by its full path with --allow PATH"
            }
            MarkError::EditedDriver(_) => "nobody has been marked",
            MarkError::NoSandbox(_) => "--no-sandbox runs the programs with your own rights",
            MarkError::Setup(SetupError::NoProgram(_)) => {
                "install it, or mend its name; nobody has been marked"
            }
            MarkError::Setup(SetupError::SelfTest(Language::Java, _)) => {
                "puz needs JDK 8 or later; nobody has been marked"
            }
            MarkError::Setup(SetupError::SelfTest(Language::Python, _)) => {
                "puz needs Python 3.7 or later; nobody has been marked"
            }
            MarkError::Setup(SetupError::NoJUnit) => {
                "JUnit 4 needs its own jar and Hamcrest's; JUnit 5 needs its API, its engine and its launcher, \
                 which junit-platform-console-standalone.jar has together"
            }
            _ => return None,
        };
        Some(advice.to_owned())
    }
}
