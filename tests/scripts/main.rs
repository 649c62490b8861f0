//! Makes a named test of each script in `scripts/`, and of each example in the manual.
//!
//! In the manual, a `puz` block is a script that must pass. A `console` block is commands after
//! `$ `, continued after `> `, with what they print; there, a line of `...` stands for any lines.
//! One page's `console` blocks run in order, in one folder that holds a copy of `scripts/`.

use std::path::{Path, PathBuf};
use std::process::Command;
use std::{env, fs};

use libtest_mimic::{Arguments, Failed, Trial};

const PUZ: &str = env!("CARGO_BIN_EXE_puz");

/// A fenced block of a Markdown page.
struct CodeBlock {
    /// The line number of the opening fence.
    line: usize,
    text: String,
}

fn main() {
    let mut trials = script_trials();

    let docs = walkdir::WalkDir::new("docs").into_iter().map(|entry| entry.unwrap().into_path());
    for page in
        docs.filter(|path| path.extension().is_some_and(|it| it == "md")).chain([PathBuf::from("README.md")])
    {
        trials.extend(page_trials(&page));
    }
    libtest_mimic::run(&Arguments::from_args(), trials).exit();
}

/// Returns a test for each file in `scripts/`. A name that begins with `_` marks a file that other
/// scripts load, which is not a test itself.
fn script_trials() -> Vec<Trial> {
    let mut trials = Vec::new();
    for entry in walkdir::WalkDir::new("scripts").sort_by_file_name() {
        let path = entry.unwrap().into_path();
        if path.is_file() && !path.file_name().unwrap().to_string_lossy().starts_with('_') {
            trials.push(Trial::test(path.display().to_string(), move || run_puz_test(&path)));
        }
    }
    trials
}

/// Returns a test for each `puz` block of a page, and one for all of its `console` blocks together.
fn page_trials(page: &Path) -> Vec<Trial> {
    let markdown = fs::read_to_string(page).unwrap();
    let mut trials = Vec::new();
    for CodeBlock { line, text } in code_blocks(&markdown, "puz") {
        trials.push(Trial::test(format!("{}:{line}", page.display()), move || {
            let folder = tempfile::tempdir()?;
            fs::write(folder.path().join("example.puz"), text)?;
            run_puz_test(folder.path())
        }));
    }

    let blocks = code_blocks(&markdown, "console");
    if cfg!(unix) && !blocks.is_empty() {
        trials.push(Trial::test(format!("{} commands", page.display()), move || run_console_blocks(&blocks)));
    }
    trials
}

/// Runs `puz test` on `path`, which must pass and print nothing to stderr.
fn run_puz_test(path: &Path) -> Result<(), Failed> {
    let output = Command::new(PUZ).arg("test").arg(path).output()?;
    if output.status.success() && output.stderr.is_empty() {
        return Ok(());
    }
    Err(String::from_utf8_lossy(&[output.stdout, output.stderr].concat()).into())
}

/// Returns the fenced blocks that are marked as `language`.
fn code_blocks(markdown: &str, language: &str) -> Vec<CodeBlock> {
    let mut lines = (1..).zip(markdown.lines());
    let mut blocks = Vec::new();
    while let Some((number, _)) = lines.find(|(_, line)| line.strip_prefix("```") == Some(language)) {
        let inside = lines.by_ref().take_while(|(_, line)| *line != "```");
        blocks.push(CodeBlock { line: number, text: inside.flat_map(|(_, line)| [line, "\n"]).collect() });
    }
    blocks
}

/// Runs the commands of `blocks` in order, and checks that each prints what the block shows after it.
fn run_console_blocks(blocks: &[CodeBlock]) -> Result<(), Failed> {
    let folder = tempfile::tempdir()?;
    Command::new("cp").args(["-R", "scripts"]).arg(folder.path()).status()?;

    for CodeBlock { line, text } in blocks {
        for exchange in format!("\n{text}").split("\n$ ").skip(1) {
            let mut lines = exchange.lines().peekable();
            let mut command = lines.next().unwrap_or_default().to_owned();
            while let Some(continuation) = lines.next_if(|line| line.starts_with("> ")) {
                command.extend(["\n", &continuation[2..]]);
            }
            let expected: Vec<&str> = lines.collect();

            let printed = run_in_bash(&command, folder.path())?;
            if !output_matches(&expected, &printed.lines().collect::<Vec<_>>()) {
                return Err(format!("in the block at line {line}, `{command}` printed:\n{printed}").into());
            }
        }
    }
    Ok(())
}

/// Runs `command` in `folder`, and returns its stdout and stderr together. The only environment variable
/// is a `PATH` on which the binary under test comes first.
fn run_in_bash(command: &str, folder: &Path) -> Result<String, Failed> {
    let search_path = format!("{}:{}", Path::new(PUZ).parent().unwrap().display(), env::var("PATH")?);
    let mut shell = Command::new("bash");
    shell.arg("-c").arg(format!("exec 2>&1\n{command}")).current_dir(folder);
    shell.env_clear().env("PATH", search_path);
    Ok(String::from_utf8(shell.output()?.stdout)?)
}

/// Returns whether the printed lines are the expected ones, where `...` stands for any number of lines.
fn output_matches(expected: &[&str], printed: &[&str]) -> bool {
    match (expected, printed) {
        (["...", rest @ ..], _) => {
            (0..=printed.len()).any(|skipped| output_matches(rest, &printed[skipped..]))
        }
        ([wanted, expected @ ..], [line, printed @ ..]) => {
            wanted == line && output_matches(expected, printed)
        }
        _ => expected.is_empty() && printed.is_empty(),
    }
}
