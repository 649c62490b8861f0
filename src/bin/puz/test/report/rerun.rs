//! Writes the shell commands that run one case again, such as
//! `puz test opening.puz --filter 'first move' --seed 7`.

use std::ffi::{OsStr, OsString};
use std::path::Path;
use std::time::Duration;

use crate::arguments::CommonOptions;
use crate::terminal::Style;
use crate::test::case::CaseResult;

/// The options of this run that could change a case's result, as words of a command line.
pub(crate) struct RerunOptions {
    /// The words that both `puz test` and `puz debug` take.
    common: Vec<OsString>,
    /// The words that only `puz test` takes.
    test_only: Vec<OsString>,
}

impl RerunOptions {
    pub(crate) fn new(options: &CommonOptions, timeout: Option<Duration>) -> RerunOptions {
        let flags_with_values: [(&str, Option<OsString>); 4] = [
            ("--seed", options.seed.map(|seed| seed.to_string().into())),
            ("--book", options.book.clone().map(OsString::from)),
            ("--budget", options.budget.map(|budget| budget.to_string().into())),
            ("--memory", options.memory.map(|memory| memory.to_string().into())),
        ];
        let mut common = Vec::new();
        for (flag, value) in flags_with_values {
            if let Some(value) = value {
                common.extend([flag.into(), value]);
            }
        }
        if options.keep_going {
            common.push("--keep-going".into());
        }

        let test_only = match timeout {
            Some(timeout) => vec!["--timeout".into(), timeout.as_secs_f64().to_string().into()],
            None => Vec::new(),
        };
        RerunOptions { common, test_only }
    }

    /// Returns the command that tests only the case of `result`.
    pub(super) fn test_command(&self, result: &CaseResult, style: Style) -> String {
        self.command("test", &self.test_only, result, style)
    }

    /// Returns the command that opens the case of `result` in the debugger.
    pub(super) fn debug_command(&self, result: &CaseResult, style: Style) -> String {
        self.command("debug", &[], result, style)
    }

    fn command(
        &self,
        subcommand: &str,
        own_options: &[OsString],
        result: &CaseResult,
        style: Style,
    ) -> String {
        // A path that begins with `-` would be taken for an option.
        let prefix = if result.file.starts_with('-') { "./" } else { "" };
        let path = Path::new(prefix).join(&result.path);
        let line = result.line.to_string();
        let mut words: Vec<&OsStr> = vec!["puz".as_ref(), subcommand.as_ref(), path.as_os_str()];

        // A name is better than a line, which edits move, but only printable ASCII is easy to give.
        let is_name_printable = result.name.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_name_printable {
            words.extend(["--filter", result.name.as_str()].map(OsStr::new));
        }
        if !is_name_printable || !result.has_unique_name {
            words.extend(["--line", &line].map(OsStr::new));
        }

        words.extend(own_options.iter().chain(&self.common).map(OsString::as_os_str));
        words.into_iter().map(|word| shell_quote(word, style)).collect::<Vec<_>>().join(" ")
    }
}

/// Quotes `word` for a POSIX shell. A word that cannot be shown as it is comes from `printf`, which every
/// shell has: with `--ascii`, `é.puz` becomes `"$(printf '\303\251.puz')"`.
fn shell_quote(word: &OsStr, style: Style) -> String {
    if let Some(text) = word.to_str()
        && !text.contains(|c| style.must_escape(c))
        && let Ok(quoted) = shlex::try_quote(text)
    {
        return quoted.into_owned();
    }

    let escape = |&byte: &u8| match byte {
        b'.' | b'/' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", word.as_encoded_bytes().iter().map(escape).collect::<String>())
}
