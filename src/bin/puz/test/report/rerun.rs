//! The command that runs one case again.

use std::ffi::{OsStr, OsString};
use std::path::Path;

use crate::CommonOptions;
use crate::test::case::CaseResult;
use crate::test::report::Style;

pub(crate) struct Rerun {
    /// The options that could change the outcome.
    options: Vec<OsString>,
    timeout: Vec<OsString>,
}

impl Rerun {
    pub(crate) fn new(common: &CommonOptions, timeout: Option<std::time::Duration>) -> Rerun {
        let valued = [
            ("--seed", common.seed.map(|seed| seed.to_string().into())),
            ("--book", common.book.clone().map(OsString::from)),
            ("--budget", common.budget.map(|budget| budget.to_string().into())),
            ("--memory", common.memory.map(|memory| memory.to_string().into())),
        ];
        let given = valued.into_iter().filter_map(|(flag, value)| Some([flag.into(), value?])).flatten();
        let timeout = timeout
            .iter()
            .flat_map(|timeout| ["--timeout".into(), timeout.as_secs_f64().to_string().into()])
            .collect();
        Rerun { timeout, options: given.chain(common.keep_going.then(|| "--keep-going".into())).collect() }
    }

    pub(super) fn command(&self, result: &CaseResult, style: Style) -> String {
        self.line("test", &self.timeout, result, style)
    }

    pub(super) fn in_debugger(&self, result: &CaseResult, style: Style) -> String {
        self.line("debug", &[], result, style)
    }

    fn line(&self, subcommand: &str, own_options: &[OsString], result: &CaseResult, style: Style) -> String {
        let file = Path::new(if result.file.starts_with('-') { "./" } else { "" }).join(&result.path);
        let line = result.line.to_string();
        let mut words: Vec<&OsStr> = vec!["puz".as_ref(), subcommand.as_ref(), file.as_os_str()];
        // Any other name is easier to give by its line.
        let is_plain = result.name.bytes().all(|byte| matches!(byte, b' '..=b'~'));
        if is_plain {
            words.extend(["--filter", result.name.as_str()].map(OsStr::new));
        }
        if !is_plain || !result.is_picked_by_name {
            words.extend(["--line", &line].map(OsStr::new));
        }
        words.extend(own_options.iter().chain(&self.options).map(OsString::as_os_str));
        words.into_iter().map(|word| for_the_shell(word, style)).collect::<Vec<_>>().join(" ")
    }
}

/// A word that cannot be shown as it is comes from `printf`, which every shell has.
fn for_the_shell(word: &OsStr, style: Style) -> String {
    let shown = word.to_str().filter(|word| !word.contains(|c| style.must_escape(c)));
    if let Some(quoted) = shown.and_then(|word| shlex::try_quote(word).ok()) {
        return quoted.into_owned();
    }
    let escaped = |&byte: &u8| match byte {
        b'.' | b'/' | b'_' | b'0'..=b'9' | b'a'..=b'z' | b'A'..=b'Z' => char::from(byte).to_string(),
        _ => format!("\\{byte:03o}"),
    };
    format!("\"$(printf '{}')\"", word.as_encoded_bytes().iter().map(escaped).collect::<String>())
}
