//! How a script or a test case ended.

/// How a script or a test case ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// A `skip` ended it before anything had failed.
    Skipped,
    /// It failed after a `todo`, as expected.
    Todo,
    /// Everything ran, and every check passed.
    Passed,
    /// A check failed, a statement was refused, or a `todo` passed.
    Failed,
    /// It, or a file that it loads, does not parse, cannot be read or is over a limit.
    BadInput,
    /// The monitor asked for it to stop.
    Interrupted,
}

impl Verdict {
    /// The exit status that `puz` gives for it.
    pub fn exit_status(self) -> u8 {
        match self {
            Verdict::Skipped | Verdict::Todo | Verdict::Passed => 0,
            Verdict::Failed => 1,
            Verdict::BadInput => 2,
            Verdict::Interrupted => 130,
        }
    }

    /// Whether its exit status is 0.
    pub fn is_success(self) -> bool {
        self.exit_status() == 0
    }

    pub fn or_worse(self, other: Verdict) -> Verdict {
        if other as u8 > self as u8 { other } else { self }
    }
}
