//! `puz survey`.

use std::ops::RangeInclusive;

use serde_json::json;

use super::console::Console;
use super::terminal_host::progress_bar;
use super::{Context, arguments};
use crate::files::is_stdin;
use crate::interpreter::Verdict;
use crate::lang::{Diagnostic, SyntaxErrors};
use crate::survey::{Destination, Merged, Plan, Summary, Survey, SurveyError, merge, wilson};
use crate::text::plural;

/// How many overlaps, and how many gaps, are named.
const MOST_NAMED: usize = 20;

pub(super) fn run(arguments: &arguments::Survey, context: &mut Context) -> Result<Verdict, SyntaxErrors> {
    let surveyed = match &arguments.deals {
        Some(deals) => survey(
            &Plan::new(deals.clone(), arguments.cards, arguments.rules, context.limits()),
            arguments,
            context,
        ),
        None => merge(&arguments.merge, false).map(|merged| show_merged(&merged, context)),
    };
    Ok(surveyed.unwrap_or_else(|error| {
        let (code, verdict) = error.code_and_verdict();
        context.console.diagnostic(&Diagnostic::new(code, error));
        verdict
    }))
}

fn survey(plan: &Plan, arguments: &arguments::Survey, context: &mut Context) -> Result<Verdict, SurveyError> {
    let Context { console, interrupt, common } = context;
    let is_streamed = arguments.output.as_deref().is_some_and(is_stdin);
    let mut stream = |lines: &[u8]| {
        console.write(lines);
        console.flow()
    };
    let destination = match &arguments.output {
        Some(_) if is_streamed => Destination::Stream(&mut stream),
        Some(path) => Destination::File { path, resume: arguments.resume },
        None => Destination::Nowhere,
    };
    let bar = progress_bar(plan.rows(), "[{bar:30}] {human_pos}/{human_len} deals, {eta} left");
    let survey = Survey {
        plan,
        jobs: arguments.jobs,
        interrupt: &interrupt.is_requested,
        progress: &|done| bar.set_position(done),
    };
    let summary = interrupt.watched(|| survey.run(destination));
    bar.finish_and_clear();
    show(&summary?, common.json, is_streamed, console);
    if !interrupt.is_requested() {
        return Ok(Verdict::Passed);
    }
    if arguments.output.is_some() && !is_streamed {
        console.note("the same command with --resume carries on from here");
    }
    Ok(Verdict::Interrupted)
}

fn show(summary: &Summary, is_json: bool, is_on_stderr: bool, console: &mut Console) {
    let mut lines = Vec::new();
    let mut sizes = Vec::new();
    for (size, sample) in &summary.sizes {
        let [won, lost, unknown] =
            ["yes", "no", "unknown"].map(|word| sample.counts[0].get(word).copied().unwrap_or(0));
        let (low, high) = wilson(won, sample.deals);
        let [rate, low, high] = [won as f64 / sample.deals as f64, low, high].map(|share| 100.0 * share);
        let (deals, cards) = (plural(sample.deals, "deal"), plural(size.get(), "card"));
        lines.push(format!("{deals} of {cards}, from {} to {}", sample.first, sample.last));
        lines.extend([format!("won      {won}"), format!("lost     {lost}"), format!("unknown  {unknown}")]);
        lines.push(format!("win rate {rate:.4}% (95% Wilson interval {low:.4}% to {high:.4}%)"));
        sizes.push(json!({"cards": size.get(), "deals": sample.deals, "measures": {"solvable": {"counts": sample.counts[0]}}}));
    }
    if is_json {
        lines = vec![json!({"sizes": sizes}).to_string()];
    }
    lines.iter().for_each(|line| if is_on_stderr { console.remark(line) } else { console.line(line) });
}

fn show_merged(merged: &Merged<'_>, context: &mut Context) -> Verdict {
    let console = &mut context.console;
    for error in &merged.torn {
        console.warning(&format!("{error}; this last row is cut short, and is left out"));
    }
    show(&merged.summary, context.common.json, false, console);
    let deals = |deals: &RangeInclusive<u32>| match (deals.start(), deals.end()) {
        (first, last) if first == last => format!("deal {first} is"),
        (first, last) => format!("deals {first}..{last} are"),
    };
    let overlaps = merged.overlaps.iter().map(|overlap| {
        format!(
            "overlap: {} in {} and again in {}",
            deals(&overlap.deals),
            overlap.files[0].display(),
            overlap.files[1].display()
        )
    });
    let gaps = merged.gaps.iter().map(|(_, gap)| format!("gap: {} in no file", deals(gap)));
    for findings in [overlaps.collect::<Vec<_>>(), gaps.collect()] {
        findings.iter().take(MOST_NAMED).for_each(|finding| console.line(finding));
        if findings.len() > MOST_NAMED {
            console.line(&format!("... and {} more like these", findings.len() - MOST_NAMED));
        }
    }
    Verdict::Passed
}
