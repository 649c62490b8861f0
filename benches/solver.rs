//! The Accordion solver.

use std::ops::ControlFlow;
use std::time::Instant;

use puz::accordion::{DealSize, Limits, Move, Solvable, Solver, Table};

use crate::measure::{PUZ, median, quantile, report, report_peak, seconds};

const ROUNDS: u32 = 9;
/// Far from the deals that the solver was tuned on.
const FIRST_DEAL: u32 = 900_000_000;

/// Its first four cards make it too hard for the default budget.
const UNDECIDED: &str = "deal DK C2 HK D2 S8 S4 C5 S9 C4 C6 H6 H8 S6 CQ SQ CJ HJ C9 H5 H7 S5 HQ \
    H4 S3 H9 C7 S7 H3 SJ C3 ST CT C8 HT D1";

/// Milliseconds a deal for the whole process, with its CSV.
fn survey_ms(first: u32, deals: u32, cards: &str, jobs: &str) -> f64 {
    let folder = tempfile::tempdir().unwrap();
    let (range, csv) = (format!("{first}..{}", first + deals - 1), folder.path().join("out.csv"));
    let arguments = ["survey", &range, "--cards", cards, "--jobs", jobs, "--output", csv.to_str().unwrap()];
    seconds(PUZ, &arguments) * 1e3 / f64::from(deals)
}

/// Every round takes new deals, and times each contender in turn, so that the ratios hold on a
/// machine whose speed drifts.
pub(crate) fn survey() {
    let yardstick = std::env::var_os("PUZ_YARDSTICK");
    let round = |round: u32| {
        let first = FIRST_DEAL + round * 100_000;
        let range = [first, first + 2999].map(|deal| deal.to_string());
        let yardstick =
            yardstick.as_ref().map_or(f64::NAN, |program| seconds(program, &[&range[0], &range[1]]) / 3.0);
        let (one, short) = (survey_ms(first, 3000, "52", "1"), survey_ms(first, 10_000, "18", "1"));
        [yardstick, one, short, survey_ms(first, 20_000, "52", "1") / survey_ms(first, 20_000, "52", "2")]
    };
    let rounds: Vec<[f64; 4]> = (0..ROUNDS).map(round).collect();
    let middle = |figure: fn(&[f64; 4]) -> f64| median(rounds.iter().map(figure));
    report("52 cards, one thread", format_args!("{:.3} ms a deal", middle(|round| round[1])));
    report("18 cards, one thread", format_args!("{:.3} ms a deal", middle(|round| round[2])));
    report("two threads against one", format_args!("{:.2}x", middle(|round| round[3])));
    if yardstick.is_some() {
        report("the yardstick", format_args!("{:.3} ms a deal", middle(|round| round[0])));
        report("52 cards against the yardstick", format_args!("{:.1}x", middle(|round| round[0] / round[1])));
        report(
            "18 cards where the yardstick takes 0.45 ms",
            format_args!("{:.3} ms", middle(|round| 0.45 * round[2] / round[0])),
        );
    }
    report_peak("solving a usual deal", "$PUZ -e 'deal 1; solve'");
    report_peak("surveying 100,000 deals", "$PUZ survey 1..100000");
    for memory in [1, 256] {
        report_peak(
            &format!("a whole default budget, --memory {memory}"),
            &format!("$PUZ --memory {memory} -e '{UNDECIDED}; solvable' 2> /dev/null"),
        );
    }
}

pub(crate) fn positions() {
    let (mut random, mut solver) = (fastrand::Rng::with_seed(0), Solver::new());
    let (mut times, mut verdicts) = (Vec::new(), Vec::new());
    for deal in FIRST_DEAL..FIRST_DEAL + 10_000 {
        let mut table = Table::numbered(deal, DealSize::FULL);
        for _ in 0..random.u32(10..=30) {
            let moves: Vec<Move> = table.moves().collect();
            table = random.choice(moves).map_or(table, |mv| table.apply(mv).unwrap());
        }
        let start = Instant::now();
        verdicts.push(
            solver.solvable(&table, Limits::default(), |_| ControlFlow::Continue(())).unwrap().solvable(),
        );
        times.push(start.elapsed().as_secs_f64() * 1e3);
    }
    for verdict in [Solvable::Yes, Solvable::No, Solvable::Unknown] {
        let count = verdicts.iter().filter(|&&each| each == verdict).count();
        report(&format!("after 10 to 30 random moves: {verdict}"), format_args!("{count}"));
    }
    for (what, share) in [("median", 0.5), ("99th percentile", 0.99), ("worst", 1.0)] {
        report(what, format_args!("{:.2} ms", quantile(times.iter().copied(), share)));
    }
}
