//! `puz man` and `puz completions`, which are both generated from clap's description of the command line.

use std::io;

use clap::{Arg, Command};
use clap_complete::Shell;
use clap_mangen::Man;

use crate::arguments::Cli;

/// Returns the script that completes puz's command line in `shell`.
pub(super) fn completions(shell: Shell) -> Vec<u8> {
    match shell {
        Shell::Zsh => zsh_completions(),
        _ => generate_completions(shell, Cli::grammar()),
    }
}

fn generate_completions(shell: Shell, mut command: Command) -> Vec<u8> {
    let mut script = Vec::new();
    clap_complete::generate(shell, &mut command, "puz", &mut script);
    script
}

/// Returns the completions for zsh, which would otherwise take a subcommand's name for the first FILE.
///
/// The script is generated as if puz took no files, and is then edited to offer files wherever it offers the
/// subcommands.
fn zsh_completions() -> Vec<u8> {
    let cli = Cli::grammar();
    // A hidden `--files` stands in for the positional argument of that name, and is taken out again below.
    let without_files = Command::new("puz")
        .version(env!("CARGO_PKG_VERSION"))
        .args(cli.get_arguments().filter(|argument| !argument.is_positional()).cloned())
        .arg(Arg::new("files").long("files").hide(true))
        .subcommands(cli.get_subcommands().cloned());
    let generated = generate_completions(Shell::Zsh, without_files);

    let offer_subcommands = "_describe -t commands 'puz commands' commands \"$@\"";
    let offer_both = format!("{offer_subcommands}\n    _files");
    let script = String::from_utf8_lossy(&generated).replace(offer_subcommands, &offer_both);

    let lines = script.lines().filter(|line| !line.contains("--files="));
    lines.flat_map(|line| [line, "\n"]).collect::<String>().into()
}

/// Returns the man page in roff. It is one page, with a section for each subcommand.
pub(super) fn man_page() -> Vec<u8> {
    let mut page = Vec::new();
    // Writing to memory cannot fail.
    let _ = write_page(&mut page);
    page
}

fn write_page(page: &mut Vec<u8>) -> io::Result<()> {
    let man = Man::new(Cli::grammar());
    man.render_title(page)?;
    man.render_name_section(page)?;
    man.render_synopsis_section(page)?;
    man.render_description_section(page)?;
    man.render_options_section(page)?;
    for subcommand in Cli::grammar().get_subcommands() {
        write_subcommand("puz", subcommand, page)?;
    }
    man.render_extra_section(page)?;
    man.render_version_section(page)
}

/// Writes a section for `command`, and then one for each of its own subcommands. `parent` is the words that
/// come before its name, such as `puz book`.
fn write_subcommand(parent: &str, command: &Command, page: &mut Vec<u8>) -> io::Result<()> {
    let name = format!("{parent} {}", command.get_name());
    let man = Man::new(command.clone().bin_name(&name).disable_help_flag(true));
    let mut body = Vec::new();
    man.render_synopsis_section(&mut body)?;
    man.render_description_section(&mut body)?;
    man.render_options_section(&mut body)?;

    // Each of those parts has a heading (`.SH`), which becomes a paragraph break (`.PP`) under one heading.
    page.extend(format!(".SH \"{}\"\n", name.to_uppercase()).bytes());
    for line in String::from_utf8_lossy(&body).lines() {
        let line = if line.starts_with(".SH") { ".PP" } else { line };
        page.extend(line.bytes());
        page.push(b'\n');
    }

    for subcommand in command.get_subcommands() {
        write_subcommand(&name, subcommand, page)?;
    }
    Ok(())
}
