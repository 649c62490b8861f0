//! The speed of the interpreter and the test runner.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::measure::{PUZ, median, median_of_rounds, release, report, report_ratio, seconds};

const MOVES: &str = "move b1\nundo\n";
const LOOPS: [(&str, &str); 2] = [
    ("checks", "deal HK H7 SQ SK; for n in 5..500000; check score < $n; check fails undo $n; end"),
    ("deals", "for n in 1..200000; deal $n cards 18; check score < 19; end"),
];
const LEFTMOST: &str = "while playing; let m = first moves; move $m; end";
const FIBONACCI: &str = "def run n; if $n < 2; return $n; end; return do run ($n - 1) + do run ($n - 2); end";
const COUNTING: &str =
    "def run n; let total = 0; for i in 1..$n; let total = $total + $i * 3 % 7; end; return $total; end";
pub(crate) const MIXED: &str = "move b1\ncheck score = 3\nundo\ncheck table = HK H7 SQ SK\n";

pub(crate) fn script(folder: &TempDir, repeated: &str, statements: usize) -> String {
    let path = folder.path().join(format!("{statements}.puz"));
    fs::write(&path, format!("deal HK H7 SQ SK\n{}", repeated.repeat(statements / repeated.lines().count())))
        .unwrap();
    path.to_str().unwrap().to_owned()
}

pub(crate) fn speed() {
    let folder = tempfile::tempdir().unwrap();
    for (what, repeated) in [("moves and undos", MOVES), ("the same with a check after each", MIXED)] {
        let path = script(&folder, repeated, 1_000_000);
        let time = |_| seconds(PUZ, &[&path]);
        report(what, format_args!("{:.2} million statements a second", 1.0 / median_of_rounds(time)));
        if let Some(release) = release() {
            report_ratio("  time against the release", |round| time(round) / seconds(&release, &[&path]));
        }
    }
    if let Some(release) = release() {
        for (what, text) in LOOPS {
            report_ratio(&format!("a loop of {what} with $n: speed against the release"), |_| {
                seconds(&release, &["-e", text]) / seconds(PUZ, &["-e", text])
            });
        }
    }

    let tests = tempfile::tempdir().unwrap();
    for number in 0..1000 {
        fs::write(tests.path().join(format!("{number}.puz")), format!("deal HK H7 SQ SK\n{MIXED}")).unwrap();
    }
    let time = median_of_rounds(|_| seconds(PUZ, &["test", tests.path().to_str().unwrap()]));
    report("1,000 small test files", format_args!("{time:.3} s"));

    let (source, empty) = (folder.path().join("empty.rs"), folder.path().join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    seconds("rustc", &["-O", source.to_str().unwrap(), "-o", empty.to_str().unwrap()]);
    let ratio = median((0..501).map(|_| seconds(PUZ, &["-e", "deal 1"]) / seconds(&empty, &[])));
    report("start-up against an empty Rust program", format_args!("{ratio:.2}x"));
}

pub(crate) fn strategy() {
    let python = |finds| {
        seconds("python3", &[concat!(env!("CARGO_MANIFEST_DIR"), "/benches/leftmost.py"), "10000", finds])
    };
    let in_script = format!("for n in 1..10000; deal $n; {LEFTMOST}; end");
    let in_survey = ["survey", "1..10000", "-e", LEFTMOST, "--measure", "score", "--jobs", "1"];
    for (what, arguments) in [("a script", &["-e", &in_script][..]), ("a survey", &in_survey)] {
        let time = |_| seconds(PUZ, arguments);
        report(
            &format!("the leftmost move, in {what}"),
            format_args!("{:.1} µs a deal", median_of_rounds(time) * 100.0),
        );
        report_ratio("  speed against the same loop in Python", |round| python("all") / time(round));
        report_ratio("  and against one that stops at the first move", |round| python("first") / time(round));
    }
}

/// Times the interpreter's own work against CPython's, and the stock strategies against the release's.
pub(crate) fn calls() {
    // A launcher, such as pyenv's, would add its own time.
    let found = Command::new("python3").args(["-c", "import sys; print(sys.executable)"]).output().unwrap();
    let python = String::from_utf8(found.stdout).unwrap();
    for (name, large, script) in [("fibonacci", "30", FIBONACCI), ("counting", "5000000", COUNTING)] {
        let source = format!("{}/benches/{name}.py", env!("CARGO_MANIFEST_DIR"));
        let in_python = |n| seconds(python.trim(), &[&source, n]);
        let in_puz = |n| seconds(PUZ, &["-e", script, "-e", &format!("do run {n}")]);
        report_ratio(&format!("{name} to {large}, less start-up: time against Python's"), |_| {
            (in_puz(large) - in_puz("1")) / (in_python(large) - in_python("1"))
        });
    }

    let Some(release) = release() else { return };
    let load = concat!("load \"", env!("CARGO_MANIFEST_DIR"), "/scripts/_strategies.puz\"");
    for (strategy, deals) in [("greedy", 500), ("sweepers", 50)] {
        let time = |program: &OsStr, deals| {
            seconds(program, &["-e", load, "-e", &format!("do wins-of {strategy} {deals} 52")])
        };
        let net_time = |program: &OsStr| time(program, deals) - time(program, 0);
        report_ratio(&format!("{strategy}, less start-up: speed against the release"), |_| {
            net_time(&release) / net_time(PUZ.as_ref())
        });
    }
}
