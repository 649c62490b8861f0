//! `puz test`: runs scripts as tests, and reports on each of their cases.
//!
//! A [`suite`] finds the scripts, selects their cases and runs them in parallel. Each [`case`] gives a
//! result, which goes to the [`report`]. With `--update`, a silent run comes first, from which [`update`]
//! rewrites the expected values. With `--watch`, the tests run again whenever [`watch`] sees a file change.

mod case;
mod report;
mod suite;
mod update;
mod watch;

use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::time::Duration;

use puz::interpreter::Verdict;
use puz::{Code, Diagnostic};

use self::report::{Format, Report, RerunOptions};
use self::suite::{Suite, SuiteOptions};
use crate::CommandContext;
use crate::arguments::parse_seconds;
use crate::error::CommandError;
use crate::system::{FileStamps, Helpers, find_scripts, is_stdin, with_default_extension};
use crate::terminal::Console;

/// The folder that is searched when no path is given.
const DEFAULT_FOLDER: &str = "scripts";

/// The arguments of `puz test`.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Scripts, and folders to search for *.puz (names that begin with _ are left out)
    #[arg(value_name = "PATH", default_value = DEFAULT_FOLDER)]
    paths: Vec<PathBuf>,
    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Leave out the cases whose name holds this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    exclude: Vec<String>,
    /// Fail a case that runs for longer, and go on
    #[arg(long, value_name = "SECONDS", value_parser = parse_seconds)]
    timeout: Option<Duration>,
    /// Show only the failures, and each file's totals
    #[arg(short, long)]
    quiet: bool,
    /// Run only the cases that begin on this line
    #[arg(long, value_name = "N")]
    line: Option<u32>,
    /// Run this many cases at once [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Stop at the first case that fails
    #[arg(long)]
    fail_fast: bool,
    /// List the cases without running them
    #[arg(long, conflicts_with = "update")]
    list: bool,
    /// The form of the report on stdout
    #[arg(long, value_enum, default_value_t)]
    format: Format,
    /// Replace the expected value of each failing `=` check with the actual one, outside loops
    #[arg(long)]
    update: bool,

    /// Run again whenever a script, or a file that one read, changes
    #[arg(long, conflicts_with_all = ["update", "list"])]
    watch: bool,
}

/// Runs `puz test`, and returns the worst verdict of any case.
pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    // A report for programs is still written, with the missing folder as its one error.
    if arguments.format == Format::Human && !context.common.json {
        require_default_folder(&arguments.paths)?;
    }
    if arguments.watch { run_on_every_change(arguments, context) } else { run_once(arguments, context, None) }
}

/// Fails with advice on what to type if `paths` is only the default folder, and that is not there.
fn require_default_folder(paths: &[PathBuf]) -> Result<(), CommandError> {
    let default = Path::new(DEFAULT_FOLDER);
    if paths != [default] || with_default_extension(default, "puz").exists() {
        return Ok(());
    }
    let message = format!("there is no folder `{DEFAULT_FOLDER}` here, which is where tests are looked for");
    let help = "`puz test .` runs every script under this folder, and `puz test FILE` runs one".to_owned();
    Err(Diagnostic::new(Code::File, message).with_help(Some(help)).into())
}

/// Runs the tests, and runs them again after each change to their files, until Ctrl-C or until stdout closes.
fn run_on_every_change(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    if arguments.paths.iter().any(|path| is_stdin(path)) {
        return Err(Diagnostic::new(Code::File, "--watch needs files, as stdin can be read only once").into());
    }

    while !context.interrupt.is_requested() && context.console.break_if_closed().is_continue() {
        // The files are stamped before they are read, so that an edit during the run causes another.
        let stamps = Arc::new(FileStamps::default());
        let book = context.common.book.as_deref().map(|book| with_default_extension(book, "book"));
        for path in find_scripts(&arguments.paths, Helpers::Excluded).into_iter().chain(book) {
            stamps.note_read(&path);
        }

        if let Err(error) = run_once(arguments, context, Some(stamps.clone())) {
            context.console.command_error(&error);
        }

        context.console.note("watching for changes; Ctrl-C stops");
        context
            .interrupt
            .catch_during(|| watch::wait_for_change(&stamps, &arguments.paths, &context.interrupt));
        context.console.remark("");
    }
    Ok(Verdict::Interrupted)
}

/// Lists, updates or runs the tests once. Every file that a case reads or writes is noted in `stamps`.
fn run_once(
    arguments: &Arguments,
    context: &mut CommandContext,
    stamps: Option<Arc<FileStamps>>,
) -> Result<Verdict, CommandError> {
    let options = SuiteOptions {
        settings: context.settings(|| 0)?,
        filter: arguments.filter.clone(),
        exclude: arguments.exclude.clone(),
        timeout: arguments.timeout,
        line: arguments.line,
        jobs: arguments.jobs,
        interrupt: context.interrupt.is_requested.clone(),
        stamps,
    };
    let CommandContext { common, console, interrupt } = context;
    let format = if common.json { Format::Json } else { arguments.format };

    let mut suite = Suite::find(&arguments.paths);
    let mut worst = require_cases(&suite, &options, console);
    if arguments.list {
        return Ok(worst.or_worse(list_cases(&suite, &options, console)));
    }

    if arguments.update {
        let update = || update_checks(&suite, &options, &arguments.paths, format, console);
        worst = worst.or_worse(interrupt.catch_during(update));
        if worst == Verdict::Interrupted {
            return Ok(worst);
        }
        // The scripts are read again with their new values, unless one of them was stdin.
        if !suite.paths().any(is_stdin) {
            suite = Suite::find(&arguments.paths);
        }
    }

    let rerun = RerunOptions::new(common, arguments.timeout);
    let mut report = Report::begin(format, arguments.quiet, rerun, console);
    interrupt.catch_during(|| {
        suite.run(&options, |result| {
            let must_stop = arguments.fail_fast && !result.verdict.is_success();
            worst = worst.or_worse(result.verdict);
            report.add(result);
            if must_stop { ControlFlow::Break(()) } else { ControlFlow::Continue(()) }
        });
    });
    report.finish();
    Ok(worst)
}

/// Fails if there is no case to run, so that a mistyped path or filter cannot pass for a success.
fn require_cases(suite: &Suite, options: &SuiteOptions, console: &mut Console) -> Verdict {
    if suite.select(options).iter().any(|selected| selected.case.is_ok()) {
        return Verdict::Passed;
    }

    // If neither of these is the cause, the files cannot be run, and their own errors say why.
    if suite.paths().len() == 0 {
        console.error("no tests were found: there is no .puz script in the paths given");
    } else if options.has_filter() {
        console.error("no tests were found: no case matches the filter");
    }
    Verdict::Failed
}

/// Prints the place and the name of each selected case, for `--list`.
fn list_cases(suite: &Suite, options: &SuiteOptions, console: &mut Console) -> Verdict {
    let mut verdict = Verdict::Passed;
    for selected in suite.select(options) {
        match selected.case {
            Ok((_, case)) => {
                console.line(&format!("{}:{}: {}", selected.path.display(), case.line, case.name));
            }
            Err(error) => {
                console.command_error(error);
                verdict = Verdict::BadInput;
            }
        }
    }
    verdict
}

/// Runs the cases once in silence, and rewrites and lists the values that they show to be wrong. Only
/// files that are among `paths`, or under them, are rewritten.
fn update_checks(
    suite: &Suite,
    options: &SuiteOptions,
    paths: &[PathBuf],
    format: Format,
    console: &mut Console,
) -> Verdict {
    let Some(mut updates) = suite.find_updates(options) else { return Verdict::Interrupted };
    let current_dir = std::env::current_dir().and_then(|dir| dir.canonicalize()).unwrap_or_default();
    let shown = |path: &Path| path.strip_prefix(&current_dir).unwrap_or(path).display().to_string();

    for path in updates.drop_outside(paths) {
        console.note(&format!(
            "{} is left alone, as other scripts may load it; to update it, give a folder that holds it \
             and them",
            shown(&path)
        ));
    }

    let mut verdict = Verdict::Passed;
    for file_result in updates.apply() {
        let applied = match file_result {
            Ok(applied) => applied,
            Err(error) => {
                console.diagnostic(&error);
                verdict = Verdict::Failed;
                continue;
            }
        };
        for update in applied {
            let message =
                format!("updated {}:{}: {} -> {}", shown(&update.path), update.line, update.old, update.new);
            // A report for programs must have stdout to itself.
            if format == Format::Human { console.line(&message) } else { console.remark(&message) }
        }
    }
    verdict
}
