//! `puz fmt`.

use std::path::Path;

use similar::{ChangeTag, TextDiff};

use super::arguments::Fmt;
use super::console::Console;
use crate::files::{Helpers, find_scripts, is_stdin, read_text, rewrite};
use crate::interpreter::Verdict;
use crate::lang::{SyntaxErrors, format};
use crate::picture::Ink;

/// After this, a long difference is shown correctly but less tersely.
const DIFF_TIME: std::time::Duration = std::time::Duration::from_secs(2);

pub(super) fn run(arguments: &Fmt, console: &mut Console) -> Verdict {
    let paths = find_scripts(&arguments.paths, Helpers::Included);
    if paths.is_empty() {
        console.warning("no scripts were found");
    }
    paths.iter().fold(Verdict::Passed, |worst, path| {
        worst.or_worse(format_file(path, arguments.check, console).unwrap_or_else(|errors| {
            console.syntax_errors(&errors);
            Verdict::BadInput
        }))
    })
}

fn format_file(path: &Path, only_checks: bool, console: &mut Console) -> Result<Verdict, SyntaxErrors> {
    let (origin, text) = read_text(path)?;
    let formatted = format(&origin, &text.content)?;
    if is_stdin(path) && !only_checks {
        match console.is_terminal {
            true => crate::text::lines(&formatted).for_each(|line| console.line(line.text)),
            false => console.write(&text.encoding.encode(&formatted)),
        }
    } else if formatted != text.content && only_checks {
        show_difference(&origin.name, &text.content, &formatted, console);
        return Ok(Verdict::Failed);
    } else if formatted != text.content
        && let Err(error) = rewrite(path, &formatted, text.encoding)
    {
        console.diagnostic(&error);
        return Ok(Verdict::Failed);
    }
    Ok(Verdict::Passed)
}

fn show_difference(name: &str, old: &str, new: &str, console: &mut Console) {
    let mut line =
        |text: &str, ink: Ink| console.write(format!("{}\n", console.out_style.paint(text, ink)).as_bytes());
    line(&format!("--- {name}"), Ink::Strong);
    line(&format!("+++ {name}"), Ink::Strong);
    for hunk in TextDiff::configure().timeout(DIFF_TIME).diff_lines(old, new).unified_diff().iter_hunks() {
        line(&hunk.header().to_string(), Ink::Accent);
        for change in hunk.iter_changes() {
            let ink = match change.tag() {
                ChangeTag::Equal => Ink::Plain,
                ChangeTag::Delete => Ink::Bad,
                ChangeTag::Insert => Ink::Good,
            };
            line(&format!("{}{}", change.tag(), change.value().trim_end_matches(['\r', '\n'])), ink);
            if change.missing_newline() {
                line("\\ No newline at end of file", Ink::Faint);
            }
        }
    }
}
