//! A command that builds or runs a submission.

use std::ffi::OsString;
use std::path::Path;

/// What stands for the submission's copy in a teacher's command.
const PLACEHOLDER: &str = "{}";

/// A teacher's `--build` or `--run` command, split into words.
#[derive(Clone, Debug)]
pub(crate) struct CommandLine {
    /// The program, and then its arguments.
    words: Vec<String>,
}

impl CommandLine {
    /// Splits a command as a shell would. Returns `None` if it is empty, or if a quote is left open.
    pub(crate) fn parse(text: &str) -> Option<CommandLine> {
        // On Windows a backslash is part of a path.
        let text = if cfg!(windows) { text.replace('\\', "/") } else { text.to_owned() };
        // The placeholder becomes an absolute path.
        let words = shlex::split(&text.replace("./{}", PLACEHOLDER))?;
        (!words.is_empty()).then_some(CommandLine { words })
    }

    /// Returns the program, if it must be installed. One that lies in the submission need not be there yet.
    pub(crate) fn installed_program(&self) -> Option<&str> {
        let program = self.words.first()?;
        let is_in_submission =
            program.contains(PLACEHOLDER) || program.contains('/') && Path::new(program).is_relative();
        (!is_in_submission).then_some(program)
    }

    /// Returns the words that may name a program: the first, and any that a shell may start in turn.
    pub(crate) fn possible_programs(&self) -> impl Iterator<Item = &str> {
        let pieces =
            self.words.iter().skip(1).flat_map(|word| word.split([' ', '\t', '\n', ';', '&', '|', '(', ')']));
        self.installed_program().into_iter().chain(pieces.filter(|piece| !piece.contains('/')))
    }

    pub(crate) fn has_placeholder(&self) -> bool {
        self.words.iter().any(|word| word.contains(PLACEHOLDER))
    }

    /// Returns the words with a submission's path in the place of each `{}`.
    pub(crate) fn words_for(&self, submission: &Path) -> Vec<OsString> {
        let fill_in = |word: &String| {
            word.split(PLACEHOLDER).map(OsString::from).collect::<Vec<_>>().join(submission.as_os_str())
        };
        self.words.iter().map(fill_in).collect()
    }
}
