//! Time and memory as the work grows.

use std::fs;

use tempfile::TempDir;

use crate::measure::{PUZ, report_peak, report_ratio, seconds, seconds_to_exit};
use crate::scripts::{MIXED, script};

/// A folder of files with this many cases each, which expect this score of a row of two.
fn suite(files: usize, cases: usize, score: u32) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    let text: String =
        (0..cases).map(|case| format!("test case{case}\ndeal HK H7\ncheck score = {score}\n")).collect();
    for file in 0..files {
        fs::write(folder.path().join(format!("{file}.puz")), &text).unwrap();
    }
    folder
}

/// A folder with one script, whose lines are made from their numbers.
fn one_file(lines: usize, line: fn(usize) -> String) -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    fs::write(folder.path().join("script.puz"), (0..lines).map(line).collect::<String>()).unwrap();
    folder
}

fn report_tenfold(what: &str, [small, large]: [TempDir; 2], options: &[&str], status: i32) {
    let time = |folder: &TempDir| {
        seconds_to_exit(status, PUZ, &[&["test", folder.path().to_str().unwrap()], options].concat())
    };
    report_ratio(&format!("{what}, against a tenth"), |_| time(&large) / time(&small));
}

pub(crate) fn growth() {
    let folder = tempfile::tempdir().unwrap();
    let [short, long] = [100_000, 1_000_000].map(|statements| script(&folder, MIXED, statements));
    report_ratio("1,000,000 statements, against a tenth", |_| {
        seconds(PUZ, &[&long]) / seconds(PUZ, &[&short])
    });
    report_tenfold("20,000 failing cases", [2000, 20_000].map(|cases| suite(1, cases, 9)), &[], 1);
    report_tenfold("10,000 failing files", [1000, 10_000].map(|files| suite(files, 1, 9)), &[], 1);
    report_tenfold(
        "--update of 20,000 cases",
        [2000, 20_000].map(|cases| suite(1, cases, 2)),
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
    report_tenfold("10,000 unset variables", [1000, 10_000].map(|lines| one_file(lines, unset)), &[], 2);
    let failing = |n| format!("let v{n} = 1; check $v{n} = 2\n");
    report_tenfold(
        "10,000 failing checks of variables",
        [1000, 10_000].map(|lines| one_file(lines, failing)),
        &[],
        1,
    );

    report_peak("a list of 1,000,000", &format!("$PUZ -e '{}'", list_of(1_000_000)));
    report_peak("1,000,000 statements", &format!("$PUZ '{long}'"));
    let largest = script(&folder, "b1\nundo\n", 16_000_000);
    report_peak("a script of 64 MB", &format!("$PUZ '{largest}'"));
    report_peak("a loop of 6,000,000", "$PUZ -e 'for n in 1..2000000; deal HK H7; b1; check solved; end'");
    report_peak("a pipe of 6,000,000", "yes 'deal HK H7; b1; check solved' | head -n 2000000 | $PUZ");
}
