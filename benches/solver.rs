//! Benchmarks the Accordion solver.

use std::ffi::{OsStr, OsString};
use std::ops::ControlFlow;
use std::time::Instant;

use puz::accordion::{DealSize, Limits, Move, Question, Solvable, Solver, Table};
use puz::random::PortableRng;

use crate::measure::{
    PUZ, median_of_rounds, quantile, release_binary, report, report_peak, report_ratio, seconds,
};

/// The first deal that is measured, which is far from those that the solver was tuned on.
const FIRST_DEAL: u32 = 900_000_000;

/// A search that is too hard for the default budget, and so uses all of it.
const UNDECIDED: &str = "rules left 1 2; deal 1; best";

/// Returns the two ends of a range of `deals` deals, as arguments. Every round gets new deals.
fn first_and_last_deal(round: u32, deals: u32) -> [String; 2] {
    let first = FIRST_DEAL + round * 100_000;
    [first, first + deals - 1].map(|deal| deal.to_string())
}

/// Returns the milliseconds per deal of a whole `survey` process, which includes writing its CSV.
fn survey_ms(program: impl AsRef<OsStr>, round: u32, deals: u32, options: &[&str]) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let range = first_and_last_deal(round, deals).join("..");
    let csv = folder.path().join("out.csv");
    let arguments = [&["survey", &range, "--output", csv.to_str().unwrap()], options].concat();
    seconds(program, &arguments) * 1e3 / f64::from(deals)
}

/// Returns the path of another solver to compare with, if `PUZ_YARDSTICK` gives one. Its arguments are the
/// first and the last deal to solve.
fn yardstick_binary() -> Option<OsString> {
    std::env::var_os("PUZ_YARDSTICK")
}

/// Returns the yardstick's milliseconds per deal.
fn yardstick_ms(program: &OsStr, round: u32) -> f64 {
    let deals = 2000;
    let [first, last] = first_and_last_deal(round, deals);
    seconds(program, &[&first, &last]) * 1e3 / f64::from(deals)
}

/// Times surveys of the classic game at three sizes, and on two threads against one.
pub(crate) fn survey() {
    for (cards, deals) in [("52", 10_000), ("24", 1000), ("18", 10_000)] {
        let options = ["--cards", cards, "--jobs", "1"];
        let time = |round| survey_ms(PUZ, round, deals, &options);
        report(
            &format!("{cards} cards, one thread"),
            format_args!("{:.3} ms a deal", median_of_rounds(time)),
        );
        if let Some(release) = release_binary() {
            report_ratio("  speed against the release", |round| {
                survey_ms(&release, round, deals, &options) / time(round)
            });
        }
        if let Some(yardstick) = yardstick_binary().filter(|_| cards == "52") {
            report_ratio("  speed against the yardstick", |round| {
                yardstick_ms(&yardstick, round) / time(round)
            });
        }
    }

    let time_on = |jobs, round| survey_ms(PUZ, round, 20_000, &["--jobs", jobs]);
    report_ratio("two threads against one", |round| time_on("1", round) / time_on("2", round));
}

/// Times surveys under other rules than the classic ones.
pub(crate) fn rules() {
    for (rules, deals) in [("relaxed", 2000), ("skidoo", 2000), ("bayan", 2000), ("revenge z", 500)] {
        let time = |round| survey_ms(PUZ, round, deals, &["--rules", rules, "--jobs", "1"]);
        report(&format!("{rules}, one thread"), format_args!("{:.3} ms a deal", median_of_rounds(time)));
        if let Some(yardstick) = yardstick_binary() {
            report_ratio("  speed against the yardstick's classic game", |round| {
                yardstick_ms(&yardstick, round) / time(round)
            });
        }
    }
}

/// Reports the peak memory of an easy search, a long survey, and a search that uses its whole budget.
pub(crate) fn memory() {
    report_peak("solving a usual deal", "$PUZ -e 'deal 1; solve'");
    report_peak("surveying 100,000 deals", "$PUZ survey 1..100000");
    for memory in [1, 256] {
        report_peak(
            &format!("a whole default budget, --memory {memory}"),
            &format!("$PUZ --memory {memory} -e '{UNDECIDED}' 2> /dev/null"),
        );
    }
}

/// Times searches from the middle of a game, after some random moves.
pub(crate) fn positions() {
    let mut random = fastrand::Rng::with_seed(0);
    let mut solver = Solver::new();
    let mut times = Vec::new();
    let mut verdicts = Vec::new();
    for deal in FIRST_DEAL..FIRST_DEAL + 10_000 {
        let mut table = Table::numbered(deal, DealSize::FULL);
        for _ in 0..random.u32(10..=30) {
            let moves: Vec<Move> = table.moves().collect();
            table = random.choose(moves).map_or(table, |mv| table.apply(mv).unwrap());
        }

        let start = Instant::now();
        let analysis =
            solver.search(&table, Question::Solvable, Limits::default(), &mut |_| ControlFlow::Continue(()));
        verdicts.push(analysis.unwrap().solvable);
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }

    for verdict in [Solvable::Yes, Solvable::No, Solvable::Unknown] {
        let count = verdicts.iter().filter(|&&each| each == verdict).count();
        report(&format!("after 10 to 30 random moves: {verdict}"), format_args!("{count}"));
    }
    for (label, fraction) in [("median", 0.5), ("99th percentile", 0.99), ("worst", 1.0)] {
        report(label, format_args!("{:.2} ms", quantile(times.iter().copied(), fraction)));
    }
}

/// Times the hard deals in the file that `PUZ_DEALS` names, against an earlier release.
pub(crate) fn hardest() {
    let (Ok(deals), Some(release)) = (std::env::var("PUZ_DEALS"), release_binary()) else {
        return report("hard deals", format_args!("they need PUZ_DEALS and PUZ_RELEASE"));
    };
    let arguments = ["survey", "--deals", &deals, "--jobs", "1"];
    let ours = seconds(PUZ, &arguments);
    let theirs = seconds(release, &arguments);
    report(
        "hard deals, one thread, once",
        format_args!("{ours:.1} s: {:.2}x the release's time", ours / theirs),
    );
}
