//! The errors that stop a survey or a merge.

use std::io;
use std::path::{Path, PathBuf};

use puz::accordion::{DealSize, Rules};
use puz::interpreter::Verdict;
use puz::lang::{Code, Diagnostic, Excerpt};
use puz::text::{ReadError, plural};

use super::columns::Mismatch;

/// The help for rows whose `source` differs, since a digest says nothing of what changed.
const SOURCE_HELP: &str = "the source stands for the deals, the script, its files and the seed, and for the \
                           budget, the memory and puz's version if the script searches";

/// Why a survey or a merge stopped after it had begun.
#[derive(Debug, thiserror::Error)]
pub(super) enum SurveyError {
    /// The output file exists, and neither `--resume` nor `--force` was given.
    #[error("{} is already there; --resume carries on with it", .0.display())]
    Exists(PathBuf),
    /// Another process holds the output file's lock.
    #[error("{} is being written by another survey", .0.display())]
    Locked(PathBuf),
    /// The survey's own file cannot be written. The rows that it has so far can be resumed.
    #[error("cannot write {}: {}; --resume carries on from its last whole row", .0.display(), .1)]
    WriteRows(PathBuf, io::Error),
    /// A chart, a merged file or a merge's temporary file cannot be written.
    #[error("cannot write {}: {}", .0.display(), .1)]
    WriteFile(PathBuf, io::Error),
    /// A survey file cannot be read.
    #[error("cannot read {}: {}", .0.display(), .1)]
    Read(PathBuf, ReadError),
    /// One line of a survey file cannot be used.
    #[error("line {line} of {}: {error}", .path.display())]
    Row { path: PathBuf, line: u64, error: Box<RowError> },
    /// The script chose these rules, but rules apply only from the next deal, and the script made none.
    #[error(
        "the script ends with `rules {0}` and no deal under them, so they would be ignored; give \
         `--rules '{0}'` instead"
    )]
    IgnoredRules(String),
    /// `--verify` has found a bug in the solver.
    #[error(
        "the solver says that deal {deal} of {} is lost, and a plain search wins it; please report this",
        plural(.size.get(), "card")
    )]
    SolverDisproved { deal: u32, size: DealSize },
    /// The script, or a measure, failed on one deal.
    #[error("the survey stopped at deal {deal} of {}", plural(.size.get(), "card"))]
    Script { deal: u32, size: DealSize, diagnostic: Box<Diagnostic> },
}

/// Why a line of a survey file cannot be resumed or merged. [`SurveyError::Row`] adds the file and the line.
#[derive(Debug, thiserror::Error)]
pub(super) enum RowError {
    /// None of the file's first lines is a survey's header.
    #[error("this is not a survey file, which begins `deal,cards,`")]
    NoHeader,
    /// The file is of this survey, but has another delimiter, say, so appended rows would not match it.
    #[error(
        "rows cannot be added to a file that was saved in another form; `--merge FILE --output NEW` makes \
         it plain again"
    )]
    Reformatted,
    /// The row ends before the column of this name.
    #[error("the row has no `{0}`")]
    MissingCell(String),
    /// A cell holds something that its column cannot.
    #[error("`{cell}` is not a value for `{column}`")]
    BadValue { column: String, cell: Excerpt },
    /// A number was saved in a form whose value is uncertain.
    #[error("`{0}` may be rounded, or a fraction; save the column as whole numbers with no separators")]
    AmbiguousNumber(Excerpt),
    /// The row says `yes`, but has the wrong number of moves for a win.
    #[error("the row's moves are not those of a win")]
    NotAWin,
    /// The row's `cards` is not what the plan has at this point.
    #[error("its deals have {found} cards, not {expected}")]
    OtherSize { found: usize, expected: usize },
    /// The row's `deal` is not what the plan has at this point.
    #[error("it has deal {found} where this survey has deal {expected}")]
    OtherDeal { found: u32, expected: u32 },
    /// The file has more rows than the plan. The first of the extra rows is of this deal.
    #[error("it goes on to deal {0}, past the end of this survey")]
    PastTheEnd(u32),
    /// The row has other measures, other rules or another source.
    #[error("it belongs to a different survey: it has {}, not {}", .0.found, .0.expected)]
    OtherSurvey(Mismatch),
    /// The row's `files` cell has another digest for the file of this name.
    #[error("it belongs to a different survey: it was made with another version of {0}")]
    OtherFileVersion(String),
    /// The file's last row may have been cut short.
    #[error("it has no line end, so its last value may not be whole")]
    NoLineEnd,
    /// Two rows of the same deal have different values, and neither is `unknown`.
    #[error("deal {deal} is `{found}` here, but `{known}` in {}", .file.display())]
    Contradiction { deal: u32, found: String, known: String, file: PathBuf },
}

impl RowError {
    /// Returns the error for a row that was played by other rules than it should have been.
    pub(super) fn other_rules(found: Rules, expected: Rules) -> RowError {
        let describe = |rules: Rules| format!("the rules `{}`", rules.brief());
        RowError::OtherSurvey(Mismatch { found: describe(found), expected: describe(expected) })
    }
}

impl SurveyError {
    /// Returns a function for `map_err` that reports a failure to read `path`. A [`ReadError`] that was
    /// wrapped in the I/O error is taken out again.
    pub(super) fn unreadable(path: &Path) -> impl Fn(io::Error) -> SurveyError {
        |error| SurveyError::Read(path.to_owned(), error.downcast().unwrap_or_else(ReadError::from))
    }

    /// Returns a function for `map_err` that reports a failure to write the survey's own file at `path`.
    pub(super) fn unwritable(path: &Path) -> impl Fn(io::Error) -> SurveyError {
        |error| match error.kind() {
            io::ErrorKind::AlreadyExists => SurveyError::Exists(path.to_owned()),
            _ => SurveyError::WriteRows(path.to_owned(), error),
        }
    }

    /// Returns what to show for this error, and the verdict that sets the exit status.
    pub(super) fn diagnostic_and_verdict(&self) -> (Diagnostic, Verdict) {
        let (code, verdict) = match self {
            SurveyError::Exists(_) => (Code::FileExists, Verdict::Failed),
            SurveyError::WriteFile(_, error) if error.kind() == io::ErrorKind::AlreadyExists => {
                (Code::FileExists, Verdict::Failed)
            }
            SurveyError::Locked(_) | SurveyError::WriteRows(..) | SurveyError::WriteFile(..) => {
                (Code::File, Verdict::Failed)
            }
            SurveyError::Read(..) | SurveyError::Row { .. } => (Code::File, Verdict::BadInput),
            SurveyError::IgnoredRules(_) => (Code::Malformed, Verdict::BadInput),
            SurveyError::SolverDisproved { .. } => (Code::CheckFailed, Verdict::Failed),
            // The script's diagnostic is kept, as it points at the statement that failed.
            SurveyError::Script { diagnostic, .. } => {
                let message = format!("{self}: {}", diagnostic.message);
                return (Diagnostic { message, ..(**diagnostic).clone() }, Verdict::Failed);
            }
        };
        let help = self.is_source_mismatch().then(|| SOURCE_HELP.to_owned());
        (Diagnostic::new(code, self).with_help(help), verdict)
    }

    /// Returns whether the script or a measure is at fault, so that the same command cannot get further.
    pub(super) fn is_in_script(&self) -> bool {
        matches!(self, SurveyError::Script { .. } | SurveyError::IgnoredRules(_))
    }

    fn is_source_mismatch(&self) -> bool {
        match self {
            SurveyError::Row { error, .. } if let RowError::OtherSurvey(mismatch) = &**error => {
                mismatch.found.contains("source")
            }
            _ => false,
        }
    }
}
