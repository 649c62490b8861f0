//! `puz fmt`: rewrites scripts in canonical form, or with `--check` shows how they differ from it.
//!
//! The formatter itself is the library's. This module finds the files, writes them, and prints the diffs.

use std::path::{Path, PathBuf};
use std::time::Duration;

use puz::formats::explain_if_data_file;
use puz::interpreter::Verdict;
use puz::lang::{Code, Diagnostic, format};
use puz::picture::Ink;
use puz::text::DecodedText;
use similar::{ChangeTag, TextDiff};

use crate::error::CommandError;
use crate::system::{Helpers, find_scripts, is_stdin, read_text, rewrite};
use crate::terminal::{Console, Style};

/// How long to look for the shortest diff. After that, a diff is still correct, but may be longer.
const DIFF_TIMEOUT: Duration = Duration::from_secs(2);

/// The arguments of `puz fmt`.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Scripts, and folders to search for *.puz; `-` formats stdin to stdout
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; show the differences, and exit 1 if there are any
    #[arg(long)]
    check: bool,
}

/// Runs `puz fmt`, and returns the worst verdict of any file. An error in one file does not stop the others.
pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let paths = find_scripts(&arguments.paths, Helpers::Included);
    if paths.is_empty() {
        console.warning("no scripts were found");
    }

    let mut worst = Verdict::Passed;
    for path in &paths {
        let verdict = format_file(path, arguments, console).unwrap_or_else(|error| {
            console.command_error(&error);
            Verdict::BadInput
        });
        worst = worst.or_worse(verdict);
    }
    worst
}

/// Formats or checks one script. It is an error if the script cannot be read or does not parse, and a failed
/// verdict if `--check` finds a difference or the file cannot be written.
fn format_file(path: &Path, arguments: &Arguments, console: &mut Console) -> Result<Verdict, CommandError> {
    let (origin, text) = read_text(path)?;
    let formatted = format(&origin, &text.content)
        .map_err(|errors| explain_if_data_file(&origin, &text.content, errors))?;

    if is_stdin(path) && !arguments.check {
        print_formatted(&origin.name, &text, &formatted, console)?;
        return Ok(Verdict::Passed);
    }
    if formatted == text.content {
        return Ok(Verdict::Passed);
    }
    if arguments.check {
        print_diff(&origin.name, &text, &formatted, console);
        return Ok(Verdict::Failed);
    }

    match rewrite(path, &text.content, &formatted) {
        Ok(()) => Ok(Verdict::Passed),
        Err(error) => {
            console.diagnostic(&error);
            Ok(Verdict::Failed)
        }
    }
}

/// Prints the `formatted` form of a script from stdin. A terminal gets lines that are safe to show, and a
/// pipe gets the exact bytes, in the encoding of the `original`.
fn print_formatted(
    name: &str,
    original: &DecodedText,
    formatted: &str,
    console: &mut Console,
) -> Result<(), CommandError> {
    if console.is_terminal {
        for line in puz::text::lines(formatted) {
            console.line(line.text);
        }
    } else {
        let bytes = original
            .encode_replacement(formatted)
            .map_err(|error| Diagnostic::new(Code::File, format_args!("cannot format {name}: {error}")))?;
        console.write(&bytes);
    }
    Ok(())
}

/// Prints a unified diff from `old` to `new`.
///
/// Unless stdout is a terminal, the diff is exact, so that `patch` can apply it: it keeps the file's byte
/// order mark, its carriage returns, and its other characters even under `--ascii`.
fn print_diff(name: &str, old: &DecodedText, new: &str, console: &mut Console) {
    let is_exact = !console.is_terminal;
    let style = Style { ascii: console.out_style.ascii && !is_exact, ..console.out_style };
    let mut print_line = |text: &str, ink: Ink| {
        // Painting would spell out a carriage return, so the text is painted on either side of each.
        let pieces: Vec<String> =
            text.trim_end_matches('\n').split('\r').map(|piece| style.paint(piece, ink)).collect();
        let line = pieces.join(if is_exact { "\r" } else { "" }) + "\n";
        console.write(line.as_bytes());
    };

    // `patch` ends lines only at line feeds. For people, a file that has none is split at carriage returns.
    let splits_at_cr = !is_exact && !old.content.contains('\n');
    let is_line_end = |c: char| c == '\n' || (c == '\r' && splits_at_cr);
    let bom = if is_exact && old.has_utf8_bom() { "\u{FEFF}" } else { "" };
    let old_text = format!("{bom}{}", old.content);
    let new_text = format!("{bom}{new}");
    let old_lines: Vec<&str> = old_text.split_inclusive(is_line_end).collect();
    let new_lines: Vec<&str> = new_text.split_inclusive(is_line_end).collect();

    print_line(&format!("--- {name}"), Ink::Strong);
    print_line(&format!("+++ {name}"), Ink::Strong);
    let diff = TextDiff::configure().timeout(DIFF_TIMEOUT).diff_slices(&old_lines, &new_lines);
    for hunk in diff.unified_diff().iter_hunks() {
        print_line(&hunk.header().to_string(), Ink::Accent);
        for change in hunk.iter_changes() {
            let ink = match change.tag() {
                ChangeTag::Equal => Ink::Plain,
                ChangeTag::Delete => Ink::Bad,
                ChangeTag::Insert => Ink::Good,
            };
            print_line(&format!("{}{}", change.tag(), change.value()), ink);
            if !change.value().ends_with(is_line_end) {
                print_line("\\ No newline at end of file", Ink::Faint);
            }
        }
    }
}
