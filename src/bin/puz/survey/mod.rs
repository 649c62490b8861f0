//! `puz survey`. Measures many deals: on every core, into a file that can always be resumed, and summed up.

mod cells;
mod chart;
mod columns;
mod coverage;
mod deals;
mod error;
mod file;
mod merge;
mod plan;
mod reader;
mod report;
mod run;
mod sorter;
mod source;
mod statistics;
mod summary;
mod worker;

use crate::error::CommandError;
use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use chart::chart;
use deals::Deals;
use error::SurveyError;
use merge::Merger;
use plan::Plan;
use puz::accordion::{DealSize, Rules};
use puz::disk::{AtomicFile, Disk};
use puz::interpreter::{FileSystem, Verdict};
use puz::lang::{Code, Diagnostic, Existing, Measure, Origin, Script, parse_rules};
use run::{Destination, Survey};
use summary::Summary;

use super::CommandContext;
use crate::Console;
use crate::arguments::ArgumentError;
use crate::survey::file::Start;
use crate::system::{check_output, existing, is_stdin, read_script, read_text};
use crate::terminal::progress_bar;

#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The first and the last deal, such as 1..1000000
    #[arg(value_name = "FROM..TO", value_parser = deal_range, required_unless_present_any = ["merge", "deals"])]
    numbers: Option<RangeInclusive<u32>>,
    /// Take the deals of this file instead, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    deals: Option<PathBuf>,
    /// Take only the first N cards of each deal, or every size from A to B in turn
    #[arg(long, value_name = "N|A..B", value_parser = deal_sizes)]
    cards: Option<RangeInclusive<DealSize>>,
    /// Run these statements on each deal before it is measured
    #[arg(short = 'e', value_name = "STATEMENTS")]
    statements: Vec<String>,
    /// Run this script on each deal before it is measured
    #[arg(long, value_name = "FILE", conflicts_with = "statements")]
    script: Option<PathBuf>,
    /// Tabulate this query, variable or sum instead of `solvable`; may be repeated
    #[arg(long, value_name = "VALUE", allow_hyphen_values = true)]
    measure: Vec<String>,
    /// Draw the summary as a chart
    #[arg(long, value_name = "FILE.svg")]
    plot: Option<PathBuf>,
    /// The chart's title
    #[arg(long, value_name = "TEXT", requires = "plot")]
    title: Option<String>,

    /// Decide each loss again by plain search, and add the column `reachable`
    #[arg(long, conflicts_with_all = ["measure", "merge"])]
    verify: bool,

    /// Play by these rules, as after `rules`; repeat it to compare several
    #[arg(long, value_name = "WORDS", value_parser = rules)]
    rules: Vec<Rules>,
    /// Use this many threads [default: one for each core]
    #[arg(short, long, value_name = "N")]
    jobs: Option<NonZeroUsize>,
    /// Write a CSV row for each deal, or with `-` print them; a file that is already there is refused
    #[arg(short, long, value_name = "FILE")]
    output: Option<PathBuf>,
    /// Carry on from where the output file stops
    #[arg(long, requires = "output")]
    resume: bool,
    /// Replace the chart, and the output file unless it is resumed
    #[arg(long)]
    force: bool,

    /// Sum up these survey files instead, naming overlaps and gaps
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = ["numbers", "deals", "cards", "rules", "statements", "script", "measure", "jobs", "resume"])]
    merge: Vec<PathBuf>,
}

impl Arguments {
    fn start(&self) -> Start {
        if self.resume { Start::Resume } else { Start::Afresh(existing(self.force)) }
    }
}

pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    match check_outputs(arguments) {
        Err(error) if error.code == Code::FileExists => {
            context.console.diagnostic(&error);
            return Ok(Verdict::Failed);
        }
        checked => checked.map_err(|error| *error)?,
    }
    let surveyed = match arguments.merge[..] {
        [] => survey(&plan(arguments, context)?, arguments, context),
        _ => merge(arguments, context),
    };
    Ok(surveyed.unwrap_or_else(|error| {
        let (diagnostic, verdict) = error.diagnostic_and_verdict();
        context.console.diagnostic(&diagnostic);
        verdict
    }))
}

fn bad_input(code: Code, message: String) -> CommandError {
    Diagnostic::new(code, message).into()
}

/// Not even `--force` replaces a file that the survey reads.
fn check_outputs(arguments: &Arguments) -> Result<(), Box<Diagnostic>> {
    let mut used: Vec<&Path> = arguments
        .deals
        .iter()
        .chain(&arguments.script)
        .chain(&arguments.merge)
        .map(PathBuf::as_path)
        .collect();
    if let Some(output) = arguments.output.as_deref().filter(|path| !is_stdin(path)) {
        check_output(output, existing(arguments.force || arguments.resume), &used).map_err(|mut error| {
            if error.code == Code::FileExists && arguments.merge.is_empty() {
                error.help = Some("--resume carries on with it, and --force replaces it".to_owned());
            }
            error
        })?;
        used.push(output);
    }
    match &arguments.plot {
        Some(plot) if !plot.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) => {
            let svg = plot.with_extension("svg");
            Err(Diagnostic::new(Code::File, format_args!("a chart is SVG, so name it {}", svg.display()))
                .into())
        }
        Some(plot) => check_output(plot, existing(arguments.force), &used),
        None => Ok(()),
    }
}

fn plan(arguments: &Arguments, context: &CommandContext) -> Result<Plan, CommandError> {
    let sizes = arguments
        .cards
        .iter()
        .flat_map(|sizes| sizes.start().get()..=sizes.end().get())
        .filter_map(DealSize::new)
        .collect();
    let deals = match (&arguments.deals, &arguments.numbers) {
        (Some(path), _) => {
            read_text(path).and_then(|(origin, text)| Deals::parse(&origin, &text.content, sizes))?
        }
        (None, numbers) => Deals::numbered(numbers.clone().unwrap_or(1..=1), sizes),
    };
    let script = match (&arguments.script, &arguments.statements[..]) {
        (Some(path), _) => Some(read_script(path)?),
        (None, []) => None,
        (None, statements) => Some(Script::new(Origin::named("<command line>"), statements.join("\n"))?),
    };
    if script.as_ref().is_some_and(Script::has_cases) {
        return Err(bad_input(
            Code::Syntax,
            "a survey's script cannot have `test` cases, as each would clear the table".to_owned(),
        ));
    }
    let mut measures: Vec<Measure> = Vec::new();
    for name in arguments.measure.iter().map(|name| name.trim()) {
        if name.eq_ignore_ascii_case("rules") {
            return Err(bad_input(
                Code::Syntax,
                "`rules` is no measure; --rules adds that column".to_owned(),
            ));
        } else if measures.iter().all(|measure| measure.name() != name) {
            let measure = Measure::parse(name)?;
            measure.check_variables(script.as_ref())?;
            measures.push(measure);
        }
    }
    Ok(Plan::new(deals, &arguments.rules, script, measures, arguments.verify, context.settings(|| 0)?))
}

fn is_streamed(arguments: &Arguments) -> bool {
    arguments.output.as_deref().is_some_and(is_stdin)
}

fn survey(plan: &Plan, arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, SurveyError> {
    let CommandContext { console, interrupt, .. } = context;
    let mut stream = |lines: &[u8]| {
        console.write(lines);
        console.flow()
    };
    let destination = match &arguments.output {
        Some(_) if is_streamed(arguments) => Destination::Stream(&mut stream),
        Some(path) => Destination::File { path, start: arguments.start() },
        None => Destination::Nowhere,
    };
    let bar = progress_bar(plan.rows(), "[{bar:30}] {human_pos}/{human_len} deals, {eta} left");
    let survey = Survey {
        plan,
        jobs: arguments.jobs,
        interrupt: &interrupt.is_requested,
        first_reads: Default::default(),
        progress: &|done| bar.set_position(done),
    };
    let summary = interrupt.watched(|| survey.run(destination));
    bar.finish_and_clear();
    show(&summary?, arguments, context)?;
    if !context.interrupt.is_requested() {
        return Ok(Verdict::Passed);
    }
    if arguments.output.is_some() && !is_streamed(arguments) {
        context.console.note("the same command with --resume carries on from here");
    }
    Ok(Verdict::Interrupted)
}

fn say(lines: &[String], is_on_stderr: bool, console: &mut Console) {
    lines.iter().for_each(|line| if is_on_stderr { console.remark(line) } else { console.line(line) });
}

fn show(summary: &Summary, arguments: &Arguments, context: &mut CommandContext) -> Result<(), SurveyError> {
    let console = &mut context.console;
    match (context.common.json, is_streamed(arguments)) {
        (true, false) => console.json(&summary.json()),
        (true, true) => console.write_err(&format!("{}\n", summary.json())),
        (false, is_on_stderr) => say(&summary.lines(), is_on_stderr, console),
    }
    summary.caveat().into_iter().for_each(|caveat| console.note(caveat));
    // The chart of a stopped survey would stand in the way of its `--resume`.
    match arguments.plot.as_ref().filter(|_| !context.interrupt.is_requested()) {
        Some(path) => {
            write(path, chart(summary, arguments.title.as_deref()).as_bytes(), existing(arguments.force))
        }
        None => Ok(()),
    }
}

fn write(path: &Path, contents: &[u8], existing: Existing) -> Result<(), SurveyError> {
    Disk.write(path, contents, existing).map_err(|error| SurveyError::Result(path.to_owned(), error))
}

fn merge(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, SurveyError> {
    let mut merger = Merger::read(&arguments.merge, arguments.output.is_some())?;
    for error in &merger.torn {
        context.console.warning(&format!("{error}; this last row is cut short, and is left out"));
    }
    let (summary, coverage) = match &arguments.output {
        Some(path) if is_stdin(path) => merger.sum_up(Some((path, &mut context.console)))?,
        Some(path) => {
            let unwritable = |error| SurveyError::Result(path.clone(), error);
            let draft = AtomicFile::begin(path, existing(arguments.force)).map_err(unwritable)?;
            let merged = merger.sum_up(Some((path, &mut draft.file())))?;
            draft.publish().map_err(unwritable).map(|()| merged)?
        }
        None => merger.sum_up(None)?,
    };
    show(&summary, arguments, context)?;
    say(&coverage.lines(&summary), context.common.json || is_streamed(arguments), &mut context.console);
    Ok(Verdict::Passed)
}

fn deal_range(text: &str) -> Result<RangeInclusive<u32>, ArgumentError> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let [from, to] = [from, to].map(|number| number.parse::<u32>().map_err(|_| ArgumentError::Range));
    Some(from?..=to?).filter(|range| !range.is_empty()).ok_or(ArgumentError::Backwards)
}

fn rules(text: &str) -> Result<Rules, ArgumentError> {
    parse_rules(text).map_err(ArgumentError::Rules)
}

fn deal_sizes(text: &str) -> Result<RangeInclusive<DealSize>, ArgumentError> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let [from, to] =
        [from, to].map(|size| size.parse().ok().and_then(DealSize::new).ok_or(ArgumentError::Cards));
    Some(from?..=to?).filter(|range| !range.is_empty()).ok_or(ArgumentError::Backwards)
}
