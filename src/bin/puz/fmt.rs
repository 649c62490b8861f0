//! `puz fmt`.

use crate::error::CommandError;
use std::path::{Path, PathBuf};

use puz::formats::explain_if_data_file;
use puz::interpreter::Verdict;
use puz::lang::{Code, Diagnostic, format};
use puz::picture::Ink;
use puz::text::DecodedText;
use similar::{ChangeTag, TextDiff};

use crate::Console;
use crate::system::{Helpers, find_scripts, is_stdin, read_text, rewrite};
use crate::terminal::Style;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Scripts, and folders to search for *.puz; `-` formats stdin to stdout
    #[arg(value_name = "PATH", required = true)]
    paths: Vec<PathBuf>,
    /// Change nothing; show the differences, and exit 1 if there are any
    #[arg(long)]
    check: bool,
}

/// After this, a long difference is shown correctly but less tersely.
const DIFF_TIME: std::time::Duration = std::time::Duration::from_secs(2);

pub(super) fn run(arguments: &Arguments, console: &mut Console) -> Verdict {
    let paths = find_scripts(&arguments.paths, Helpers::Included);
    if paths.is_empty() {
        console.warning("no scripts were found");
    }
    paths.iter().fold(Verdict::Passed, |worst, path| {
        worst.or_worse(format_file(path, arguments.check, console).unwrap_or_else(|errors| {
            console.command_error(&errors);
            Verdict::BadInput
        }))
    })
}

fn format_file(path: &Path, only_checks: bool, console: &mut Console) -> Result<Verdict, CommandError> {
    let (origin, text) = read_text(path)?;
    let formatted = format(&origin, &text.content)
        .map_err(|errors| explain_if_data_file(&origin, &text.content, errors))?;
    if is_stdin(path) && !only_checks {
        match console.is_terminal {
            true => puz::text::lines(&formatted).for_each(|line| console.line(line.text)),
            false => console.write(&text.rewritten(&formatted).map_err(|error| {
                Diagnostic::new(Code::File, format_args!("cannot format {}: {error}", origin.name))
            })?),
        }
    } else if formatted != text.content && only_checks {
        show_difference(&origin.name, &text, &formatted, console);
        return Ok(Verdict::Failed);
    } else if formatted != text.content
        && let Err(error) = rewrite(path, &text.content, &formatted)
    {
        console.diagnostic(&error);
        return Ok(Verdict::Failed);
    }
    Ok(Verdict::Passed)
}

/// Off a terminal, `patch` can apply it: its lines keep the file's own line ends.
fn show_difference(name: &str, old: &DecodedText, new: &str, console: &mut Console) {
    let is_exact = !console.is_terminal;
    let style = Style { ascii: console.out_style.ascii && !is_exact, ..console.out_style };
    let mark = if is_exact && old.has_utf8_bom() { "\u{FEFF}" } else { "" };
    let painted = |text: &str, ink: Ink| {
        let pieces: Vec<String> =
            text.trim_end_matches('\n').split('\r').map(|piece| style.paint(piece, ink)).collect();
        pieces.join(if is_exact { "\r" } else { "" }) + "\n"
    };
    console.write(
        [format!("--- {name}"), format!("+++ {name}")]
            .map(|line| painted(&line, Ink::Strong))
            .concat()
            .as_bytes(),
    );
    let texts = [&*old.content, new].map(|text| format!("{mark}{text}"));
    let ends_line = |c| c == '\n' || (c == '\r' && !is_exact && !old.content.contains('\n'));
    let [old, new] = texts.each_ref().map(|text| text.split_inclusive(ends_line).collect::<Vec<_>>());
    for hunk in TextDiff::configure().timeout(DIFF_TIME).diff_slices(&old, &new).unified_diff().iter_hunks() {
        console.write(painted(&hunk.header().to_string(), Ink::Accent).as_bytes());
        for change in hunk.iter_changes() {
            let ink = match change.tag() {
                ChangeTag::Equal => Ink::Plain,
                ChangeTag::Delete => Ink::Bad,
                ChangeTag::Insert => Ink::Good,
            };
            console.write(painted(&format!("{}{}", change.tag(), change.value()), ink).as_bytes());
            if !change.value().ends_with(ends_line) {
                console.write(painted("\\ No newline at end of file", Ink::Faint).as_bytes());
            }
        }
    }
}
