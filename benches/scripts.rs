//! The interpreter and the test runner.

use std::fs;

use tempfile::TempDir;

use crate::measure::{PUZ, median, report, report_peak, seconds};

const MOVES: &str = "move b1\nundo\n";
const MIXED: &str = "move b1\ncheck score = 3\nundo\ncheck table = HK H7 SQ SK\n";

fn script(folder: &TempDir, repeated: &str, statements: usize) -> String {
    let path = folder.path().join(format!("{statements}.puz"));
    fs::write(&path, format!("deal HK H7 SQ SK\n{}", repeated.repeat(statements / repeated.lines().count())))
        .unwrap();
    path.to_str().unwrap().to_owned()
}

pub(crate) fn speed() {
    let folder = tempfile::tempdir().unwrap();
    for (what, repeated) in [("moves and undos", MOVES), ("the same with a check after each", MIXED)] {
        let path = script(&folder, repeated, 1_000_000);
        report(
            what,
            format_args!(
                "{:.2} million statements a second",
                1.0 / median((0..9).map(|_| seconds(PUZ, &[&path])))
            ),
        );
    }

    let tests = tempfile::tempdir().unwrap();
    for number in 0..1000 {
        fs::write(tests.path().join(format!("{number}.puz")), format!("deal HK H7 SQ SK\n{MIXED}")).unwrap();
    }
    let time = median((0..9).map(|_| seconds(PUZ, &["test", tests.path().to_str().unwrap()])));
    report("1,000 small test files", format_args!("{time:.3} s"));

    let (source, empty) = (folder.path().join("empty.rs"), folder.path().join("empty"));
    fs::write(&source, "fn main() {}").unwrap();
    seconds("rustc", &["-O", source.to_str().unwrap(), "-o", empty.to_str().unwrap()]);
    let ratio = median((0..501).map(|_| seconds(PUZ, &["-e", "deal 1"]) / seconds(&empty, &[])));
    report("start-up against an empty Rust program", format_args!("{ratio:.2}x"));
}

pub(crate) fn growth() {
    let folder = tempfile::tempdir().unwrap();
    let [short, long] = [100_000, 1_000_000].map(|statements| script(&folder, MIXED, statements));
    let ratio = median((0..9).map(|_| seconds(PUZ, &[&long]) / seconds(PUZ, &[&short])));
    report("1,000,000 statements against 100,000", format_args!("{ratio:.1}x"));
    report_peak("100,000 statements", &format!("$PUZ '{short}'"));
    report_peak("1,000,000 statements", &format!("$PUZ '{long}'"));
    report_peak("a loop of 6,000,000", "$PUZ -e 'for n in 1..2000000; deal HK H7; b1; check solved; end'");
    report_peak("a pipe of 6,000,000", "yes 'deal HK H7; b1; check solved' | head -n 2000000 | $PUZ");
}
