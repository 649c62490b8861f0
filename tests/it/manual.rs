//! Checks that the manual, `help` and the editors' syntax file cover every command, error code and flag.

use puz::Code;

use crate::sandbox::{Sandbox, eval};

const LANGUAGE: &str = include_str!("../../docs/reference/language.md");
const COMMAND_LINE: &str = include_str!("../../docs/reference/command-line.md");

/// The subcommands of the binary, after the empty one that stands for plain `puz`.
const SUBCOMMANDS: [&str; 15] = [
    "",
    "serve",
    "run",
    "replay",
    "test",
    "debug",
    "lsp",
    "fmt",
    "survey",
    "mark",
    "book list",
    "book new",
    "book print",
    "completions",
    "man",
];

/// The width of the column of headings in the overview that `help` prints.
const HELP_HEADING_WIDTH: usize = 14;

/// Returns the language's commands as `help` lists them, which is from the table that the parser reads.
fn commands() -> Vec<String> {
    let overview = eval("help").stdout;
    let groups = overview.split("\n\n").nth(1).unwrap().lines();
    let commands: Vec<String> =
        groups.flat_map(|line| line[HELP_HEADING_WIDTH..].split(' ').map(str::to_owned)).collect();
    assert!(commands.len() > 40);
    commands
}

#[test]
fn every_command_and_error_code_has_a_row_in_the_manual() {
    let first_cells: Vec<&str> = LANGUAGE.lines().filter_map(first_cell).collect();
    for word in commands().into_iter().chain(Code::ALL.iter().map(Code::to_string)) {
        let names_word =
            |cell: &&str| cell.contains(&format!("`{word}`")) || cell.contains(&format!("`{word} "));
        assert!(first_cells.iter().any(names_word), "`{word}` is missing from docs/reference/language.md");
    }
}

/// Returns the flags that `puz SUBCOMMAND --help` lists. Each is in its long form if it has one.
fn flags_in_help(subcommand: &str) -> Vec<String> {
    let arguments: Vec<&str> = subcommand.split_whitespace().chain(["--help"]).collect();
    let help = Sandbox::new().run(&arguments).exits(0).stdout.clone();

    // An option's line begins `  -j, --jobs <N>` or `      --list`. Wrapped text is indented further.
    let option_lines = help.lines().filter(|line| line.starts_with("  -") || line.starts_with("      --"));
    let flags = option_lines.filter_map(|line| line.split_whitespace().find(|word| !word.ends_with(',')));
    flags.map(str::to_owned).collect()
}

/// Returns the pieces of `markdown` that stand between backticks.
fn code_spans(markdown: &str) -> impl Iterator<Item = &str> {
    markdown.split('`').skip(1).step_by(2)
}

/// Returns the first cell of a table's row, or `None` if `line` is not a row.
fn first_cell(line: &str) -> Option<&str> {
    line.strip_prefix("| ")?.split(" | ").next()
}

/// Returns the row of docs/reference/command-line.md whose first cell shows how to call `subcommand`. With no
/// subcommand, puz does what `puz run` does, and the two share a row.
fn row_in_manual(subcommand: &str) -> &'static str {
    let call = format!("puz {} ", if subcommand.is_empty() { "run" } else { subcommand });
    let shows_call = |cell: &str| code_spans(cell).any(|span| format!("{span} ").starts_with(&call));
    let row = COMMAND_LINE.lines().find(|line| first_cell(line).is_some_and(shows_call));
    row.unwrap_or_else(|| panic!("`{}` has no row in docs/reference/command-line.md", call.trim_end()))
}

/// Returns the first cells of the table of common options, which name the options.
fn common_options_in_manual() -> Vec<&'static str> {
    let section = COMMAND_LINE.split("\n## ").find(|section| section.starts_with("Common options"));
    section.unwrap().lines().filter_map(first_cell).collect()
}

#[test]
fn every_flag_is_in_the_manual() {
    for subcommand in SUBCOMMANDS {
        let places = common_options_in_manual().into_iter().chain([row_in_manual(subcommand)]);
        let documented: Vec<&str> = places.flat_map(code_spans).flat_map(str::split_whitespace).collect();

        let flags = flags_in_help(subcommand);
        assert!(flags.iter().any(|flag| flag == "--help"), "cannot read `puz {subcommand} --help`");
        for flag in flags {
            assert!(
                documented.contains(&flag.as_str()),
                "`{flag}` is missing from the row for `puz {subcommand}` in docs/reference/command-line.md"
            );
        }
    }
}

#[test]
fn every_example_in_help_runs() {
    for command in commands() {
        let page = eval(&format!("help {command}")).stdout;
        let example = page.split_once("\nExample").unwrap().1.trim();
        assert!(page.starts_with(&command) && example.contains(&command));
        Sandbox::new()
            .with_file("mine.book", "1 starter 001120111102112231424233")
            .run(&["-e", example])
            .exits(0);
    }
}

#[test]
fn the_syntax_file_for_editors_knows_every_command() {
    let syntax: serde_json::Value =
        serde_json::from_str(include_str!("../../editors/vscode/puz.tmLanguage.json")).unwrap();
    let patterns = syntax["patterns"].as_array().unwrap().iter().filter_map(|rule| rule["match"].as_str());
    let known: Vec<&str> = patterns.flat_map(|pattern| pattern.split(['|', '(', ')', ':'])).collect();
    for command in commands() {
        assert!(known.contains(&&*command), "`{command}` is missing from editors/vscode/puz.tmLanguage.json");
    }
}
