//! Benchmarks how time and memory grow with the size of the input.
//!
//! Each ratio compares an input with one a tenth of its size, so linear growth shows as about 10x.

use std::fs;

use tempfile::TempDir;

use crate::measure::{PUZ, report_peak, report_ratio, seconds, seconds_to_exit};
use crate::scripts::{MIXED, write_script};

/// Creates a folder of `files` test files with `cases` cases each. Every case deals two cards and checks
/// that the score is `score`, so the cases pass only if that is 2.
fn write_suite(files: usize, cases: usize, score: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let text: String =
        (0..cases).map(|case| format!("test case{case}\ndeal HK H7\ncheck score = {score}\n")).collect();
    for file in 0..files {
        fs::write(folder.path().join(format!("{file}.puz")), &text).unwrap();
    }
    folder
}

/// Creates a folder with one script, in which `line` makes each line from its index.
fn write_numbered_lines(lines: usize, line: fn(usize) -> String) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("script.puz"), (0..lines).map(line).collect::<String>()).unwrap();
    folder
}

/// Reports how much longer `puz test` takes on the large folder than on the small one.
fn report_tenfold(label: &str, [small, large]: [TempDir; 2], options: &[&str], expected_status: i32) {
    let time = |folder: &TempDir| {
        seconds_to_exit(expected_status, PUZ, &[&["test", folder.path().to_str().unwrap()], options].concat())
    };
    report_ratio(&format!("{label}, against a tenth"), |_| time(&large) / time(&small));
}

/// Reports the growth of long scripts, test suites, lists and variables, and then peak memory.
pub(crate) fn growth() {
    let folder = tempfile::tempdir().unwrap();
    let [short, long] = [100_000, 1_000_000].map(|statements| write_script(&folder, MIXED, statements));
    report_ratio("1,000,000 statements, against a tenth", |_| {
        seconds(PUZ, &[&long]) / seconds(PUZ, &[&short])
    });

    report_tenfold("20,000 failing cases", [2000, 20_000].map(|cases| write_suite(1, cases, 9)), &[], 1);
    report_tenfold("10,000 failing files", [1000, 10_000].map(|files| write_suite(files, 1, 9)), &[], 1);
    report_tenfold(
        "--update of 20,000 cases",
        [2000, 20_000].map(|cases| write_suite(1, cases, 2)),
        &["--update"],
        0,
    );

    let list_of = |items: u32| format!("let l = none; for i in 1..{items}; let l = $l $i; end");
    let list_time = |items| seconds(PUZ, &["-e", &list_of(items)]);
    report_ratio("a list of 1,000,000, less start-up, against a tenth", |_| {
        let start_up = list_time(1);
        (list_time(1_000_000) - start_up) / (list_time(100_000) - start_up)
    });

    let unset = |n| format!("let set{n} = $unset{n}\n");
    report_tenfold(
        "10,000 unset variables",
        [1000, 10_000].map(|lines| write_numbered_lines(lines, unset)),
        &[],
        2,
    );
    let failing = |n| format!("let v{n} = 1; check $v{n} = 2\n");
    report_tenfold(
        "10,000 failing checks of variables",
        [1000, 10_000].map(|lines| write_numbered_lines(lines, failing)),
        &[],
        1,
    );

    report_peak("a list of 1,000,000", &format!("$PUZ -e '{}'", list_of(1_000_000)));
    report_peak("1,000,000 statements", &format!("$PUZ '{long}'"));
    let largest = write_script(&folder, "b1\nundo\n", 16_000_000);
    report_peak("a script of 64 MB", &format!("$PUZ '{largest}'"));
    report_peak("a loop of 6,000,000", "$PUZ -e 'for n in 1..2000000; deal HK H7; b1; check solved; end'");
    report_peak("a pipe of 6,000,000", "yes 'deal HK H7; b1; check solved' | head -n 2000000 | $PUZ");
}
