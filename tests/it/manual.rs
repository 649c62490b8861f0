//! Checks that the manual, `help` and the editors' syntax file cover every command, error code and flag, and
//! that the manual's links lead somewhere.

use std::fs;
use std::path::{Path, PathBuf};

use puz::Code;

use crate::sandbox::{Sandbox, eval};

const COMMANDS: &str = include_str!("../../docs/reference/commands.md");
const ERRORS: &str = include_str!("../../docs/reference/errors.md");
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

/// Returns whether `word` begins a piece of code in the first cell of some row of `page`.
fn has_row(page: &str, word: &str) -> bool {
    let mut spans = page.lines().filter_map(first_cell).flat_map(code_spans);
    spans.any(|span| span.split(' ').next() == Some(word))
}

#[test]
fn every_command_has_a_row_and_an_example_in_the_manual() {
    let examples = COMMANDS.split("```").skip(1).step_by(2);
    let words: Vec<&str> = examples.flat_map(|text| text.split([' ', '\n', ';', '\'', '('])).collect();
    for command in commands() {
        assert!(has_row(COMMANDS, &command), "`{command}` has no row in docs/reference/commands.md");
        assert!(words.contains(&&*command), "`{command}` has no example in docs/reference/commands.md");
    }
}

#[test]
fn every_error_code_has_a_row_in_the_manual() {
    for code in Code::ALL.iter().map(Code::to_string) {
        assert!(has_row(ERRORS, &code), "`{code}` has no row in docs/reference/errors.md");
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

/// Returns the options that have a row under `heading` in docs/reference/command-line.md.
fn options_in_manual(heading: &str) -> Vec<&'static str> {
    let section = COMMAND_LINE.split("\n## ").find(|section| section.lines().next() == Some(heading));
    let section = section.unwrap_or_else(|| panic!("docs/reference/command-line.md lacks \"{heading}\""));
    section.lines().filter_map(first_cell).flat_map(code_spans).flat_map(str::split_whitespace).collect()
}

#[test]
fn every_flag_has_a_row_in_the_manual() {
    for subcommand in SUBCOMMANDS {
        // With no subcommand, puz does what `puz run` does, and the two share a section.
        let heading = format!("puz {}", if subcommand.is_empty() { "run" } else { subcommand });
        let documented = [options_in_manual("Common options"), options_in_manual(&heading)].concat();

        let flags = flags_in_help(subcommand);
        assert!(flags.iter().any(|flag| flag == "--help"), "cannot read `puz {subcommand} --help`");
        for flag in flags {
            assert!(
                documented.contains(&flag.as_str()),
                "`{flag}` has no row under \"{heading}\" in docs/reference/command-line.md"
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

/// Returns the Markdown pages in `docs`.
fn pages_in_docs() -> impl Iterator<Item = PathBuf> {
    let paths = walkdir::WalkDir::new("docs").into_iter().map(|entry| entry.unwrap().into_path());
    paths.filter(|path| path.extension().is_some_and(|extension| extension == "md"))
}

/// Returns the text of a page without its fenced blocks.
fn prose(page: &Path) -> String {
    fs::read_to_string(page).unwrap().split("\n```").step_by(2).collect()
}

/// Returns the targets of a page's links and pictures, other than addresses on the web.
fn local_links(page: &Path) -> Vec<String> {
    let text = prose(page);
    let in_markdown = text.split("](").skip(1).filter_map(|rest| rest.split(')').next());
    let in_html = text.split("src=\"").skip(1).filter_map(|rest| rest.split('"').next());
    in_markdown.chain(in_html).filter(|target| !target.contains("://")).map(str::to_owned).collect()
}

/// Returns the anchor that GitHub gives to each heading of a page.
fn anchors(page: &Path) -> Vec<String> {
    let text = prose(page);
    let headings = text.lines().filter_map(|line| line.strip_prefix('#')?.split_once(' '));
    let is_dropped = |character: char| !character.is_alphanumeric() && !" -_".contains(character);
    headings.map(|(_, title)| title.to_lowercase().replace(is_dropped, "").replace(' ', "-")).collect()
}

/// Returns whether `link`, as written on `page`, names a file that exists and any anchor that it has.
fn leads_somewhere(page: &Path, link: &str) -> bool {
    let (file, anchor) = link.split_once('#').unwrap_or((link, ""));
    let target = if file.is_empty() { page.to_owned() } else { page.parent().unwrap().join(file) };
    target.exists() && (anchor.is_empty() || anchors(&target).iter().any(|known| known == anchor))
}

#[test]
fn every_link_and_anchor_leads_somewhere() {
    let others = ["README.md", "CHANGELOG.md", "editors/vscode/README.md"].map(PathBuf::from);
    let mut broken = Vec::new();
    for page in pages_in_docs().chain(others) {
        let links = local_links(&page).into_iter().filter(|link| !leads_somewhere(&page, link));
        broken.extend(links.map(|link| format!("{}: {link}", page.display())));
    }
    assert!(broken.is_empty(), "these links are broken:\n{}", broken.join("\n"));
}

#[test]
fn the_index_lists_every_page() {
    let index = Path::new("docs/README.md");
    let listed: Vec<PathBuf> = local_links(index).iter().map(|link| Path::new("docs").join(link)).collect();
    for page in pages_in_docs().filter(|page| page != index) {
        assert!(listed.contains(&page), "docs/README.md does not list {}", page.display());
    }
}
