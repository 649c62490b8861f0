//! Checks that the files which earlier releases wrote can still be read in full.
//!
//! The data files in this folder stand for files that users have, so they must never be regenerated.

use std::path::Path;
use std::process::Command;

/// Runs puz in `folder`, asserts that it succeeds, and returns its stdout.
fn puz_in(folder: &Path, arguments: &[&str]) -> String {
    let output =
        Command::new(env!("CARGO_BIN_EXE_puz")).args(arguments).current_dir(folder).output().unwrap();
    assert!(output.status.success(), "{}", String::from_utf8_lossy(&output.stderr));
    String::from_utf8(output.stdout).unwrap()
}

/// Runs puz among the released files, and returns its stdout.
fn puz(arguments: &[&str]) -> String {
    puz_in(Path::new("tests/released"), arguments)
}

#[test]
fn a_saved_game_opens_with_its_moves_to_undo() {
    let printed = puz(&["-e", "load saved.puz; score; undo 2; score; tiles"]);
    assert_eq!(printed, "50\n52\na20Wb00Wd11Ne01S\n");
}

#[test]
fn a_recording_passes_and_is_still_in_canonical_form() {
    assert!(puz(&["test", "recorded.puz"]).ends_with("1 passed, 0 failed\n"));
    assert_eq!(puz(&["fmt", "--check", "recorded.puz", "saved.puz"]), "");
}

#[test]
fn a_book_opens_whole_and_its_seed_still_makes_it() {
    assert_eq!(puz(&["book", "list", "designed.book"]).lines().count(), 9);
    assert_eq!(puz(&["book", "new", "--count", "8", "--seed", "3"]), include_str!("designed.book"));
}

#[test]
fn a_survey_file_is_merged_and_resumed() {
    let survey = ["survey", "1..60", "--cards", "14"];
    assert_eq!(puz(&["survey", "--merge", "survey.csv"]), puz(&["survey", "1..40", "--cards", "14"]));

    let folder = tempfile::tempdir().unwrap();
    let old = include_str!("survey.csv");
    std::fs::write(folder.path().join("out.csv"), old).unwrap();
    assert_eq!(
        puz_in(folder.path(), &[&survey[..], &["--output", "out.csv", "--resume"]].concat()),
        puz(&survey)
    );
    let resumed = std::fs::read_to_string(folder.path().join("out.csv")).unwrap();
    assert!(resumed.starts_with(old));
    assert_eq!(resumed.lines().count(), 61);
}

#[test]
fn a_survey_file_with_measures_is_merged_and_resumed() {
    let old = include_str!("measured.csv");
    assert_eq!(puz(&["survey", "--merge", "measured.csv", "--output", "-"]), old);

    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("out.csv"), old).unwrap();
    let survey = [
        "survey",
        "1..6",
        "--cards",
        "9",
        "-e",
        "move random",
        "--measure",
        "score",
        "--measure",
        "table",
        "--rules",
        "relaxed",
    ];
    puz_in(folder.path(), &[&survey[..], &["--output", "out.csv", "--resume"]].concat());
    assert_eq!(
        std::fs::read_to_string(folder.path().join("out.csv")).unwrap(),
        puz(&[&survey[..], &["--output", "-"]].concat())
    );
}
