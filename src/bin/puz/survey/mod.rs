//! `puz survey`: measures many Accordion deals on every core, writes a row of CSV for each, and sums them up.
//!
//! This file turns the command line into a survey or a merge, and prints the result. The other parts are:
//!
//! - **What to measure.** A [`plan`] puts the [`deals`] in a fixed order, and has a [`measure`] for each
//!   column. [`source`] takes a digest of the inputs that the rows do not show.
//! - **Measuring.** [`mod@run`] shares the rows out among threads. On each, a [`worker`] runs the script and
//!   the solver, and reads files through a [`read_only_disk`].
//! - **The file.** [`columns`] describes its format, and is the best place to start reading. [`mod@file`]
//!   writes and resumes it. [`reader`] reads it back, with the help of [`header`], [`record`] and [`cells`].
//! - **Merging.** [`merge`] joins the files of a survey that was split up, using a [`sorter`], and
//!   [`coverage`] finds their overlaps and gaps.
//! - **Results.** A [`summary`] has a [`tally`] of each measure, and [`statistics`] gives the intervals.
//!   [`report`] writes them as text or JSON, and [`chart`] as SVG.

mod cells;
mod chart;
mod columns;
mod coverage;
mod deals;
mod error;
mod file;
mod header;
mod measure;
mod merge;
mod plan;
mod read_only_disk;
mod reader;
mod record;
mod report;
mod run;
mod sorter;
mod source;
mod statistics;
mod summary;
mod tally;
mod worker;

use std::num::NonZeroUsize;
use std::ops::RangeInclusive;
use std::path::{Path, PathBuf};

use puz::accordion::{DealSize, Rules};
use puz::disk::{AtomicFile, Disk};
use puz::interpreter::{FileSystem, Verdict};
use puz::lang::{Code, Diagnostic, Origin, Script, parse_rules};

use self::chart::chart_svg;
use self::deals::Deals;
use self::error::SurveyError;
use self::file::OpenMode;
use self::measure::SurveyMeasure;
use self::merge::{MergeWriter, Merger, Moves};
use self::plan::Plan;
use self::read_only_disk::FileCache;
use self::run::{Destination, Survey};
use self::summary::Summary;
use crate::CommandContext;
use crate::arguments::ArgumentError;
use crate::error::CommandError;
use crate::system::{check_output, is_stdin, overwrite_policy, read_script, read_text};
use crate::terminal::progress_bar;

/// The arguments of `puz survey`.
#[derive(clap::Args)]
pub(crate) struct Arguments {
    /// The first and the last deal, such as 1..1000000
    #[arg(value_name = "FROM..TO", value_parser = parse_deal_range)]
    #[arg(required_unless_present_any = ["merge", "deals"])]
    numbers: Option<RangeInclusive<u32>>,
    /// Take the deals of this file instead, one a line
    #[arg(long, value_name = "FILE", conflicts_with = "numbers")]
    deals: Option<PathBuf>,
    /// Take only the first N cards of each deal, or every size from A to B in turn
    #[arg(long, value_name = "N|A..B", value_parser = parse_deal_sizes)]
    cards: Option<RangeInclusive<DealSize>>,
    /// Run these statements on each deal before it is measured
    #[arg(short = 'e', value_name = "STATEMENTS")]
    statements: Vec<String>,
    /// Run this script on each deal before it is measured
    #[arg(long, value_name = "FILE", conflicts_with = "statements")]
    script: Option<PathBuf>,
    /// Tabulate this query, variable, sum or condition instead of `solvable`; may be repeated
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
    #[arg(long, value_name = "WORDS", value_parser = parse_rules_argument)]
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

    /// Combine these output files into one summary, and report overlaps and gaps
    #[arg(long, value_name = "FILE", num_args = 1..)]
    #[arg(conflicts_with_all = [
        "numbers", "deals", "cards", "rules", "statements", "script", "measure", "jobs", "resume",
    ])]
    merge: Vec<PathBuf>,
}

impl Arguments {
    fn open_mode(&self) -> OpenMode {
        if self.resume { OpenMode::Resume } else { OpenMode::Create(overwrite_policy(self.force)) }
    }

    /// Returns whether `--output -` sends the rows to stdout, so that everything else must go to stderr.
    fn streams_rows(&self) -> bool {
        self.output.as_deref().is_some_and(is_stdin)
    }

    /// Returns the file that the rows go to, unless they go to stdout or nowhere.
    fn output_file(&self) -> Option<&Path> {
        self.output.as_deref().filter(|path| !is_stdin(path))
    }
}

/// Runs `puz survey`. Unusable arguments are returned as an error, while a failure during the work is
/// printed here and decides the verdict.
pub(super) fn run(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, CommandError> {
    match check_outputs(arguments) {
        Ok(()) => {}
        // A file that is in the way gives exit status 1, and not the 2 of bad usage.
        Err(error) if error.code == Code::FileExists => {
            context.console.diagnostic(&error);
            return Ok(Verdict::Failed);
        }
        Err(error) => return Err(error.into()),
    }

    let result = if arguments.merge.is_empty() {
        let plan = build_plan(arguments, context)?;
        run_survey(&plan, arguments, context)
    } else {
        run_merge(arguments, context)
    };

    Ok(result.unwrap_or_else(|error| {
        let (diagnostic, verdict) = error.diagnostic_and_verdict();
        context.console.diagnostic(&diagnostic);
        verdict
    }))
}

/// Checks that the output file and the chart can be written, before any time is spent on the survey. Not even
/// `--force` replaces a file that the survey reads.
fn check_outputs(arguments: &Arguments) -> Result<(), Box<Diagnostic>> {
    let inputs = arguments.deals.iter().chain(&arguments.script).chain(&arguments.merge);
    let mut used_paths: Vec<&Path> = inputs.map(PathBuf::as_path).collect();

    if let Some(output) = arguments.output_file() {
        if let Err(mut error) =
            check_output(output, overwrite_policy(arguments.force || arguments.resume), &used_paths)
        {
            if error.code == Code::FileExists && arguments.merge.is_empty() {
                error.help = Some("--resume carries on with it, and --force replaces it".to_owned());
            }
            return Err(error);
        }
        used_paths.push(output);
    }

    let Some(plot) = &arguments.plot else { return Ok(()) };
    if !plot.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg")) {
        let message = format!("a chart is SVG, so name it {}", plot.with_extension("svg").display());
        return Err(Diagnostic::new(Code::File, message).into());
    }
    check_output(plot, overwrite_policy(arguments.force), &used_paths)
}

/// Reads and checks everything that the arguments name.
fn build_plan(arguments: &Arguments, context: &CommandContext) -> Result<Plan, CommandError> {
    let deals = load_deals(arguments)?;
    let script = load_script(arguments)?;
    let measures = parse_measures(&arguments.measure, script.as_ref())?;
    let settings = context.settings(|| 0)?;
    Ok(Plan::new(deals, &arguments.rules, script, measures, arguments.verify, settings))
}

/// Returns the deals of the `--deals` file or of the range, at the sizes of `--cards`.
fn load_deals(arguments: &Arguments) -> Result<Deals, CommandError> {
    let sizes = match &arguments.cards {
        Some(sizes) => (sizes.start().get()..=sizes.end().get()).filter_map(DealSize::new).collect(),
        None => Vec::new(),
    };
    match &arguments.deals {
        Some(path) => {
            let (origin, text) = read_text(path)?;
            Deals::parse(&origin, &text.content, sizes)
        }
        // clap requires the range here, so the default is never used.
        None => Ok(Deals::numbered(arguments.numbers.clone().unwrap_or(1..=1), sizes)),
    }
}

/// Returns the script of `--script` or of `-e`, if either was given.
fn load_script(arguments: &Arguments) -> Result<Option<Script>, CommandError> {
    let script = match &arguments.script {
        Some(path) => read_script(path)?,
        None if arguments.statements.is_empty() => return Ok(None),
        None => Script::new(Origin::named("<command line>"), arguments.statements.join("\n"))?,
    };
    if script.has_cases() {
        let message = "a survey's script cannot have `test` cases, as each would clear the table";
        return Err(Diagnostic::new(Code::Syntax, message).into());
    }
    Ok(Some(script))
}

/// Parses each `--measure` once, however often it is given, and checks that `script` can set its variables.
fn parse_measures(names: &[String], script: Option<&Script>) -> Result<Vec<SurveyMeasure>, CommandError> {
    let mut measures: Vec<SurveyMeasure> = Vec::new();
    for name in names.iter().map(|name| name.trim()) {
        if name.eq_ignore_ascii_case("rules") {
            let message = "`rules` is no measure; --rules adds that column";
            return Err(Diagnostic::new(Code::Syntax, message).into());
        }
        if measures.iter().all(|measure| measure.name() != name) {
            let measure = SurveyMeasure::parse(name)?;
            measure.check_variables(script)?;
            measures.push(measure);
        }
    }
    Ok(measures)
}

/// Carries out `plan` behind a progress bar, and shows the summary even if Ctrl-C stops it early.
fn run_survey(
    plan: &Plan,
    arguments: &Arguments,
    context: &mut CommandContext,
) -> Result<Verdict, SurveyError> {
    let CommandContext { console, interrupt, .. } = context;
    let mut write_to_stdout = |lines: &[u8]| {
        console.write(lines);
        console.break_if_closed()
    };
    let destination = match arguments.output_file() {
        Some(path) => Destination::File { path, mode: arguments.open_mode() },
        None if arguments.streams_rows() => Destination::Stream(&mut write_to_stdout),
        None => Destination::Nowhere,
    };

    let bar = progress_bar(plan.row_count(), "[{bar:30}] {human_pos}/{human_len} deals, {eta} left");
    let survey = Survey {
        plan,
        jobs: arguments.jobs,
        interrupt: &interrupt.is_requested,
        file_cache: FileCache::default(),
        on_progress: &|rows_done| bar.set_position(rows_done),
    };
    let summary = interrupt.catch_during(|| survey.run(destination));
    bar.finish_and_clear();
    let summary = summary?;
    show_summary(&summary, arguments, context)?;

    if !context.interrupt.is_requested() {
        return Ok(Verdict::Passed);
    }
    if arguments.output_file().is_some() && summary.row_count() > 0 {
        context.console.note("the same command with --resume carries on from here");
    }
    Ok(Verdict::Interrupted)
}

/// Merges the files of `--merge`, and shows their summary, overlaps and gaps.
fn run_merge(arguments: &Arguments, context: &mut CommandContext) -> Result<Verdict, SurveyError> {
    let moves = if arguments.output.is_some() { Moves::Keep } else { Moves::Discard };
    let mut merger = Merger::read(&arguments.merge, moves)?;
    for error in &merger.torn_rows {
        context.console.warning(&format!("{error}; this last row is cut short, and is left out"));
    }

    let (summary, coverage) = match &arguments.output {
        Some(path) if is_stdin(path) => {
            merger.summarise(Some(MergeWriter::new(path, &mut context.console)))?
        }
        Some(path) => {
            // Two rows may yet contradict each other, so the file appears only once it is complete.
            let unwritable = |error| SurveyError::WriteFile(path.clone(), error);
            let draft = AtomicFile::create(path, overwrite_policy(arguments.force)).map_err(unwritable)?;
            let merged = merger.summarise(Some(MergeWriter::new(path, &mut draft.file())))?;
            draft.commit().map_err(unwritable)?;
            merged
        }
        None => merger.summarise(None)?,
    };

    show_summary(&summary, arguments, context)?;
    print_text(&coverage.lines(&summary), arguments, context);
    Ok(Verdict::Passed)
}

/// Prints `summary` as text or as JSON, and writes its chart if `--plot` asks for one.
fn show_summary(
    summary: &Summary,
    arguments: &Arguments,
    context: &mut CommandContext,
) -> Result<(), SurveyError> {
    if !context.common.json {
        print_text(&summary.lines(), arguments, context);
    } else if arguments.streams_rows() {
        context.console.write_err(&format!("{}\n", summary.json()));
    } else {
        context.console.json(&summary.json());
    }
    if let Some(caveat) = summary.caveat() {
        context.console.note(caveat);
    }

    // The chart of a stopped survey would stand in the way of its `--resume`.
    if let Some(path) = &arguments.plot
        && !context.interrupt.is_requested()
    {
        let svg = chart_svg(summary, arguments.title.as_deref());
        Disk.write(path, svg.as_bytes(), overwrite_policy(arguments.force))
            .map_err(|error| SurveyError::WriteFile(path.clone(), error))?;
    }
    Ok(())
}

/// Prints lines that are meant for people. They go to stderr if stdout is taken by JSON or by the rows.
fn print_text(lines: &[String], arguments: &Arguments, context: &mut CommandContext) {
    let is_stdout_taken = context.common.json || arguments.streams_rows();
    for line in lines {
        if is_stdout_taken {
            context.console.remark(line);
        } else {
            context.console.line(line);
        }
    }
}

fn parse_deal_range(text: &str) -> Result<RangeInclusive<u32>, ArgumentError> {
    parse_range(text, |number| number.parse().map_err(|_| ArgumentError::InvalidRange))
}

fn parse_deal_sizes(text: &str) -> Result<RangeInclusive<DealSize>, ArgumentError> {
    parse_range(text, |size| size.parse().ok().and_then(DealSize::new).ok_or(ArgumentError::InvalidCardCount))
}

/// Parses `FROM..TO`, which includes both ends, or a single value, which is a range of one.
fn parse_range<T: PartialOrd>(
    text: &str,
    parse_end: impl Fn(&str) -> Result<T, ArgumentError>,
) -> Result<RangeInclusive<T>, ArgumentError> {
    let (from, to) = text.split_once("..").unwrap_or((text, text));
    let range = parse_end(from)?..=parse_end(to)?;
    if range.is_empty() { Err(ArgumentError::BackwardsRange) } else { Ok(range) }
}

fn parse_rules_argument(text: &str) -> Result<Rules, ArgumentError> {
    parse_rules(text).map_err(ArgumentError::InvalidRules)
}
