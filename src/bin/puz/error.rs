//! The error that ends a subcommand before it can do its work.

use puz::{Diagnostic, SyntaxErrors};

/// Why a subcommand cannot use its input. `main` prints it, and exits with status 2.
#[derive(Clone, Debug, thiserror::Error)]
pub(crate) enum CommandError {
    /// A script does not parse.
    #[error(transparent)]
    Syntax(#[from] SyntaxErrors),
    /// Any other single cause, such as a file that cannot be read or options that conflict.
    #[error(transparent)]
    Input(#[from] Box<Diagnostic>),
}

impl CommandError {
    /// Returns the diagnostics to show, of which there is at least one.
    pub(crate) fn diagnostics(&self) -> &[Diagnostic] {
        match self {
            CommandError::Syntax(errors) => errors.diagnostics(),
            CommandError::Input(diagnostic) => std::slice::from_ref(diagnostic),
        }
    }
}

impl From<Diagnostic> for CommandError {
    fn from(diagnostic: Diagnostic) -> CommandError {
        CommandError::Input(Box::new(diagnostic))
    }
}
