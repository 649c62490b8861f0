//! `record` writes a test that stands alone, or adds one to a suite.

use crate::sandbox::{FOUR_CARDS, Sandbox, eval};

use puz::{Disk, Engine, Settings};

/// Types each entry at a prompt, with `FILE` standing for t.puz in the sandbox. Returns the messages of
/// the statements that were refused.
fn type_at_prompt(sandbox: &Sandbox, entries: &[&str]) -> String {
    let mut engine = Engine::new(Settings::default(), Disk);
    let mut refusals = String::new();
    for entry in entries {
        let entry = entry.replace("FILE", &format!("\"{}\"", sandbox.path("t.puz").display()));
        let collect = |outcome: &puz::Outcome<'_>| {
            refusals.extend(outcome.error().map(|error| error.message.clone()));
            std::ops::ControlFlow::Continue(())
        };
        engine.submit(&entry, collect).unwrap();
    }
    refusals
}

/// Returns what a prompt records after some entries, without its comment, once that has passed as a test.
fn recorded(entries: &[&str]) -> String {
    let sandbox = Sandbox::new();
    type_at_prompt(&sandbox, &[entries, &["record FILE"]].concat());
    sandbox.run(&["test", "t.puz"]).exits(0).never_mentions("warning");
    sandbox.read("t.puz").lines().skip(1).collect::<Vec<_>>().join("; ")
}

#[test]
fn play_is_recorded_without_advice_slips_or_abandoned_games() {
    assert_eq!(
        recorded(&[
            "move b1",
            "deal 3",
            "move random",
            "help",
            FOUR_CARDS,
            "c1",
            "nudge",
            "show",
            "move (last moves)",
            "c3"
        ]),
        "deal HK H7 SQ SK; move d3; check fails off-table c3; check table = SK H7 SQ; check stuck"
    );
    assert!(recorded(&["deal 3", "score", "deal HK"]).starts_with("deal 3; check score = 52; deal HK;"));
    assert_eq!(
        recorded(&["deal HK H7", "deal SK", "undo", "b1"]),
        "deal HK H7; deal SK; undo; b1; check table = H7; check solved"
    );
}

#[test]
fn a_case_has_just_what_it_needs_of_the_play_before_it() {
    let end = "check table = H7 SK; check stuck";
    assert_eq!(
        recorded(&["objective 1", "deal 9", "test own deal", FOUR_CARDS, "c1", "b1 c1", "check stuck"]),
        "test \"own deal\"; deal HK H7 SQ SK; check fails no-match c1; b1 c1; check stuck; check table = H7 SK"
    );
    assert_eq!(
        recorded(&["deal 9", FOUR_CARDS, "b1", "objective 1", "test on the table", "c1"]),
        format!("test \"on the table\"; deal HK H7 SQ SK; move b1; c1; {end}")
    );
    assert_eq!(
        recorded(&[
            "def two; return 2; end",
            "def other; end",
            "test whole; deal H7 SK; check score = do two"
        ]),
        format!("test \"whole\"; def two;   return 2; end; deal H7 SK; check score = do two; {end}")
    );
    assert!(recorded(&["deal H7 SK", "deal 9", "test back", "undo"]).ends_with(&format!("undo; {end}")));
}

#[test]
fn a_case_is_appended_to_a_suite_and_passes_under_its_setup() {
    let suite = b"\xEF\xBB\xBF# caf\xE9\r\nrules skidoo\r\ndeal 1\r\ntest  first\r\ncheck playing";
    let sandbox = Sandbox::new().with_file("t.puz", suite);
    let entries = ["test second", FOUR_CARDS, "d3", "record FILE"];
    assert_eq!(type_at_prompt(&sandbox, &entries), "");
    let added = "\r\n\r\ntest \"second\"\r\nrules classic\r\ndeal HK H7 SQ SK\r\nd3\r\ncheck table = SK H7 SQ\r\ncheck stuck\r\n";
    let expected = [suite, added.as_bytes()].concat();
    assert_eq!(std::fs::read(sandbox.path("t.puz")).unwrap(), expected);
    sandbox.run(&["test", "t.puz"]).exits(0).shows("2 passed");

    assert!(type_at_prompt(&sandbox, &entries).contains("already has a test called \"second\""));
    assert_eq!(std::fs::read(sandbox.path("t.puz")).unwrap(), expected);
}

#[test]
fn a_file_that_cannot_take_the_case_is_left_alone() {
    for (file, said) in [
        ("deal 1\n", "already"),
        ("move b1\ntest a\n", "`move b1` would not run"),
        ("test a\nmvoe\n", "t.puz"),
    ] {
        let sandbox = Sandbox::new().with_file("t.puz", file);
        let refusals = type_at_prompt(&sandbox, &["test new", FOUR_CARDS, "record FILE"]);
        assert!(refusals.contains(said), "{refusals}");
        assert_eq!(sandbox.read("t.puz"), file);
    }
}

#[test]
fn a_value_without_its_brackets_is_shown_with_them() {
    eval("move first moves").exits(2).says("`move (first moves)`");
    eval("let n = 1; deal $n + 1 cards 9").exits(2).says("`deal ($n + 1) cards 9`");
    eval("check pile first $x = HK; let x = a").exits(2).says("`check pile (first $x) = HK`");
    eval("echo (score)").prints("(score)\n");
    let nested = format!("deal 1; {}a{}", "pile (".repeat(30), ")".repeat(30));
    eval(&nested).exits(1);
}
