//! `puz test`.

mod case;
mod report;
mod suite;
mod update;
mod watch;

use crate::error::CommandError;
use std::num::NonZeroUsize;
use std::ops::ControlFlow;
use std::path::PathBuf;
use std::sync::Arc;
use std::time::Duration;

use puz::interpreter::Verdict;
use puz::{Code, Diagnostic};

use super::CommandContext;
use crate::Console;
use crate::arguments::seconds;
use crate::system::{FileStamps, Helpers, as_saved, find_scripts, is_stdin};
use crate::test::report::{Format, Report, Rerun};
use crate::test::suite::{Options, Suite};

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// Scripts, and folders to search for *.puz (names that begin with _ are left out)
    #[arg(value_name = "PATH", default_value = "scripts")]
    paths: Vec<PathBuf>,
    /// Run only the cases whose name holds this text
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    filter: Option<String>,
    /// Leave out the cases whose name holds this text; may be repeated
    #[arg(long, value_name = "TEXT", allow_hyphen_values = true)]
    exclude: Vec<String>,
    /// Fail a case that runs for longer, and go on
    #[arg(long, value_name = "SECONDS", value_parser = seconds)]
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
    /// Rewrite the value of every failing `=` check outside loops
    #[arg(long)]
    update: bool,

    /// Run again whenever a script, or a file that one read, changes
    #[arg(long, conflicts_with_all = ["update", "list"])]
    watch: bool,
}

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    if !arguments.watch {
        return run_once(arguments, context, None);
    } else if arguments.paths.iter().any(|path| is_stdin(path)) {
        return Err(Diagnostic::new(Code::File, "--watch needs files, as stdin can be read only once").into());
    }
    while !context.interrupt.is_requested() && context.console.flow().is_continue() {
        let stamps = Arc::new(FileStamps::default());
        let book = context.common.book.as_deref().map(|book| as_saved(book, "book"));
        find_scripts(&arguments.paths, Helpers::LeftOut)
            .into_iter()
            .chain(book)
            .for_each(|path| stamps.note_read(&path));
        if let Err(errors) = run_once(arguments, context, Some(stamps.clone())) {
            context.console.command_error(&errors);
        }
        context.console.note("watching for changes; Ctrl-C stops");
        context.interrupt.watched(|| watch::wait_for_change(&stamps, &arguments.paths, &context.interrupt));
        context.console.remark("");
    }
    Ok(Verdict::Interrupted)
}

fn run_once(
    arguments: &Arguments,
    context: &mut CommandContext,
    stamps: Option<Arc<FileStamps>>,
) -> Result<Verdict, CommandError> {
    let options = Options {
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
    let mut worst = Verdict::Passed;
    if suite.select(&options).iter().all(|selected| selected.case.is_err()) {
        worst = Verdict::Failed;
        if suite.paths().len() == 0 {
            console.error("no tests were found: there is no .puz script in the paths given");
        } else if options.filter.is_some() || !options.exclude.is_empty() || options.line.is_some() {
            console.error("no tests were found: no case matches the filter");
        }
    }
    if arguments.list {
        return Ok(worst.or_worse(list(&suite, &options, console)));
    }
    if arguments.update {
        worst = worst.or_worse(interrupt.watched(|| update(&suite, &options, format, console)));
        if worst == Verdict::Interrupted {
            return Ok(worst);
        }
        if !suite.paths().any(is_stdin) {
            suite = Suite::find(&arguments.paths);
        }
    }

    let mut report = Report::begin(format, arguments.quiet, Rerun::new(common, arguments.timeout), console);
    interrupt.watched(|| {
        suite.run(&options, |result| {
            let verdict = result.verdict;
            worst = worst.or_worse(verdict);
            report.add(result);
            if arguments.fail_fast && !verdict.is_success() {
                ControlFlow::Break(())
            } else {
                ControlFlow::Continue(())
            }
        });
    });
    report.finish();
    Ok(worst)
}

fn list(suite: &Suite, options: &Options, console: &mut Console) -> Verdict {
    let mut worst = Verdict::Passed;
    for selected in suite.select(options) {
        match selected.case {
            Ok((_, case)) => {
                console.line(&format!("{}:{}: {}", selected.path.display(), case.line, case.name))
            }
            Err(errors) => {
                console.command_error(errors);
                worst = Verdict::BadInput;
            }
        }
    }
    worst
}

/// Runs every case once in silence, and rewrites the values that they show to be wrong.
fn update(suite: &Suite, options: &Options, format: Format, console: &mut Console) -> Verdict {
    let Some(updates) = suite.find_updates(options) else { return Verdict::Interrupted };
    let here = std::env::current_dir().and_then(|here| here.canonicalize()).unwrap_or_default();
    let mut verdict = Verdict::Passed;
    for file in updates.apply() {
        let updates = file.unwrap_or_else(|error| {
            console.diagnostic(&error);
            verdict = Verdict::Failed;
            Vec::new()
        });
        for update in updates {
            let path = update.path.strip_prefix(&here).unwrap_or(&update.path);
            let said =
                format!("updated {}:{}: {} -> {}", path.display(), update.line, update.old, update.new);
            if format == Format::Human { console.line(&said) } else { console.remark(&said) }
        }
    }
    verdict
}
