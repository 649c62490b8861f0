//! The result of a whole script or test case.

/// The way in which a script or a test case ended. The variants are in order, from mildest to worst.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A `skip` ended the case before anything had failed.
    Skipped,
    /// The case failed after a `todo`, as expected.
    Todo,
    /// Everything ran, and every check passed.
    Passed,
    /// A check failed, a statement was refused, or a `todo` passed.
    Failed,
    /// The script, or a file that it loads, does not parse, cannot be read or is over a limit.
    BadInput,
    /// The monitor stopped the script.
    Interrupted,
}

impl Verdict {
    /// Returns the exit status that the `puz` command gives for this verdict.
    pub fn exit_status(self) -> u8 {
        match self {
            Verdict::Skipped | Verdict::Todo | Verdict::Passed => 0,
            Verdict::Failed => 1,
            Verdict::BadInput => 2,
            Verdict::Interrupted => 130,
        }
    }

    /// Returns whether the exit status is 0, as it also is for `Skipped` and `Todo`.
    pub fn is_success(self) -> bool {
        self.exit_status() == 0
    }

    /// Returns the worse of two verdicts.
    pub fn or_worse(self, other: Verdict) -> Verdict {
        if other as u8 > self as u8 { other } else { self }
    }
}
