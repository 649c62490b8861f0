//! Reads the examples out of a page of the manual.
//!
//! - A `puz` block is a script that must pass by itself.
//! - A `console` block is commands after `$ `, continued after `> `, each with what it prints. A line of
//!   `...` stands for any lines. A line that begins with one of puz's prompts is typed at that prompt, and a
//!   block that begins with such a line continues the session of the block before it.
//! - A block whose fence has `file=NAME` after its language is a file that later commands use.
//! - A comment that opens with the line `<!-- set-up` is shell code that the reader does not see.
//! - A comment that opens with `<!-- needs` says that the page's commands need more than Rust.

// Only Unix runs the steps.
#![cfg_attr(not(unix), expect(dead_code))]

/// The examples of one page.
#[derive(Default)]
pub(crate) struct Page {
    pub(crate) scripts: Vec<Script>,
    /// What to do, in order, in one folder.
    pub(crate) steps: Vec<Step>,
    /// Whether the steps need Java or Python.
    pub(crate) needs_other_tools: bool,
}

/// A script that must pass by itself.
pub(crate) struct Script {
    /// The line number of the opening fence.
    pub(crate) line: usize,
    pub(crate) text: String,
}

/// One thing to do in a page's folder.
pub(crate) enum Step {
    /// A file to write.
    File { name: String, text: String },
    /// Shell code that must succeed, whatever it prints.
    SetUp(String),
    /// A command to run.
    Command(Exchange),
}

/// A shell command, and what the page shows after it.
pub(crate) struct Exchange {
    /// The line number of the command.
    pub(crate) line: usize,
    pub(crate) command: String,
    pub(crate) expected: Vec<String>,
}

impl Page {
    /// Finds the examples in `markdown`.
    pub(crate) fn parse(markdown: &str) -> Page {
        let mut page = Page::default();
        let mut lines = (1..).zip(markdown.lines());
        while let Some((number, line)) = lines.next() {
            if let Some(info) = line.strip_prefix("```") {
                page.add_block(number, info, &take_until(&mut lines, "```"));
            } else if line == "<!-- set-up" {
                page.steps.push(Step::SetUp(take_until(&mut lines, "-->")));
            } else if line.starts_with("<!-- needs") {
                page.needs_other_tools = true;
            }
        }
        page
    }

    /// Adds the block whose opening fence is on line `fence`, and is followed by `info`.
    fn add_block(&mut self, fence: usize, info: &str, text: &str) {
        if let Some((_, name)) = info.split_once(" file=") {
            self.steps.push(Step::File { name: name.to_owned(), text: text.to_owned() });
        } else if info == "puz" {
            self.scripts.push(Script { line: fence, text: text.to_owned() });
        } else if info == "console" {
            for (number, line) in (fence + 1..).zip(text.lines()) {
                self.add_console_line(number, line);
            }
        }
    }

    /// Adds a line of a `console` block: a new command, more of the last one, or some of what that prints.
    fn add_console_line(&mut self, number: usize, line: &str) {
        if let Some(command) = line.strip_prefix("$ ") {
            let exchange = Exchange { line: number, command: command.to_owned(), expected: Vec::new() };
            return self.steps.push(Step::Command(exchange));
        }

        let Some(Step::Command(exchange)) = self.steps.last_mut() else {
            panic!("line {number} follows no command: {line}")
        };
        match line.strip_prefix("> ") {
            Some(more) if exchange.expected.is_empty() => exchange.command.extend(["\n", more]),
            _ => exchange.expected.push(line.to_owned()),
        }
    }
}

/// Returns the text up to the line `end`, and consumes that line too.
fn take_until<'a>(lines: &mut impl Iterator<Item = (usize, &'a str)>, end: &str) -> String {
    lines.take_while(|(_, line)| *line != end).flat_map(|(_, line)| [line, "\n"]).collect()
}
