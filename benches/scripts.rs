//! Benchmarks the interpreter and the test runner.

use std::ffi::OsStr;
use std::fs;
use std::process::Command;

use tempfile::TempDir;

use crate::measure::{PUZ, median, median_of_rounds, release_binary, report, report_ratio, seconds};

/// Two statements that leave the table as it was, and so can be repeated.
const MOVES: &str = "move b1\nundo\n";
/// The label and the text of two loops that use their variable in every turn.
const LOOPS: [(&str, &str); 2] = [
    ("checks", "deal HK H7 SQ SK; for n in 5..500000; check score < $n; check fails undo $n; end"),
    ("deals", "for n in 1..200000; deal $n cards 18; check score < 19; end"),
];
/// A strategy that always plays the leftmost move, as `leftmost.py` does.
const LEFTMOST: &str = "while playing; let m = first moves; move $m; end";
/// The same function as `fibonacci.py`, which measures calls.
const FIBONACCI: &str = "def run n; if $n < 2; return $n; end; return do run ($n - 1) + do run ($n - 2); end";
/// The same loop as `counting.py`, which measures arithmetic.
const COUNTING: &str =
    "def run n; let total = 0; for i in 1..$n; let total = $total + $i * 3 % 7; end; return $total; end";
/// A move and an undo, each with a check that passes after `deal HK H7 SQ SK`.
pub(crate) const MIXED: &str = "move b1\ncheck score = 3\nundo\ncheck table = HK H7 SQ SK\n";

/// Writes a script that deals four cards and then repeats `repeated` to make `statements` statements.
/// Returns its path.
pub(crate) fn write_script(folder: &TempDir, repeated: &str, statements: usize) -> String {
    let path = folder.path().join(format!("{statements}.puz"));
    let body = repeated.repeat(statements / repeated.lines().count());
    fs::write(&path, format!("deal HK H7 SQ SK\n{body}")).unwrap();
    path.to_str().unwrap().to_owned()
}

/// Times long scripts, loops, a suite of small tests, and start-up.
pub(crate) fn speed() {
    let folder = tempfile::tempdir().unwrap();
    for (label, repeated) in [("moves and undos", MOVES), ("the same with a check after each", MIXED)] {
        let path = write_script(&folder, repeated, 1_000_000);
        let time = |_| seconds(PUZ, &[&path]);
        report(label, format_args!("{:.2} million statements a second", 1.0 / median_of_rounds(time)));
        if let Some(release) = release_binary() {
            report_ratio("  time against the release", |round| time(round) / seconds(&release, &[&path]));
        }
    }

    if let Some(release) = release_binary() {
        for (label, text) in LOOPS {
            report_ratio(&format!("a loop of {label} with $n: speed against the release"), |_| {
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

    let source = folder.path().join("empty.rs");
    let empty = folder.path().join("empty");
    fs::write(&source, "fn main() {}").unwrap();
    seconds("rustc", &["-O", source.to_str().unwrap(), "-o", empty.to_str().unwrap()]);
    let ratio = median((0..501).map(|_| seconds(PUZ, &["-e", "deal 1"]) / seconds(&empty, &[])));
    report("start-up against an empty Rust program", format_args!("{ratio:.2}x"));
}

/// Times a simple strategy over 10,000 deals, in a script and in a survey, against the same in Python.
pub(crate) fn strategy() {
    let python = |mode| {
        seconds("python3", &[concat!(env!("CARGO_MANIFEST_DIR"), "/benches/leftmost.py"), "10000", mode])
    };
    let in_script = format!("for n in 1..10000; deal $n; {LEFTMOST}; end");
    let in_survey = ["survey", "1..10000", "-e", LEFTMOST, "--measure", "score", "--jobs", "1"];
    for (label, arguments) in [("a script", &["-e", &in_script][..]), ("a survey", &in_survey)] {
        let time = |_| seconds(PUZ, arguments);
        report(
            &format!("the leftmost move, in {label}"),
            format_args!("{:.1} µs a deal", median_of_rounds(time) * 100.0),
        );
        report_ratio("  speed against the same loop in Python", |round| python("all") / time(round));
        report_ratio("  and against one that stops at the first move", |round| python("first") / time(round));
    }
}

/// Times the interpreter's own work against CPython's, and the stock strategies against the release's.
pub(crate) fn calls() {
    // Find the real interpreter, because a launcher such as pyenv's would add its own time.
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

    let Some(release) = release_binary() else { return };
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
