//! `puz test --update`.

use crate::files_in::as_saved;
use crate::sandbox::Sandbox;

#[test]
fn only_the_values_change_in_any_encoding() {
    let script = |[score, moves, table]: [&str; 3]| {
        as_saved(&format!(
            "# café\ndeal  HK H7\n\tSQ\nCHECK score={score};check moves = {moves}  # é\ncheck table = {table}\ncheck pile a = kh\n"
        ))
    };
    for (old, new) in script(["?", "\"junk\"", "kh,  7h"]).into_iter().zip(script(["3", "b1", "HK H7 SQ"])) {
        let sandbox = Sandbox::new().with_file("a.puz", old);
        sandbox.run(&["test", "--update", "a.puz"]).exits(0).shows("updated a.puz:4: ? -> 3");
        assert_eq!(std::fs::read(sandbox.path("a.puz")).unwrap(), new);
    }
}

#[test]
fn what_must_not_be_guessed_is_left_failing() {
    for (script, status) in [
        ("deal 1; for n in 1..1; check score = 1; end", 1),
        ("deal 2; budget 1; check solvable = ?", 1),
        ("deal 1; check score < 1; check moves has a1", 1),
        ("test a; deal HK; load _one.puz\ntest b; deal HK H7; load _one.puz", 1),
        ("deal 1; for n in 1..1; load _one.puz; end", 1),
        ("deal 1; todo some day; check score = 1", 0),
    ] {
        let sandbox = Sandbox::new().with_file("a.puz", script).with_file("_one.puz", "check score = 1");
        sandbox.run(&["test", "--update", "."]).exits(status).never_mentions("updated");
        assert_eq!([sandbox.read("a.puz"), sandbox.read("_one.puz")], [script, "check score = 1"]);
    }
}

#[test]
fn setup_lines_and_loaded_files_are_updated_once() {
    let sandbox = Sandbox::new()
        .with_file("a.puz", "deal HK; check score = ?\ntest a; load _b.puz\ntest b; load ./_b.puz")
        .with_file("_b.puz", "check table = ?");
    assert_eq!(sandbox.run(&["test", "--update", "."]).exits(0).stdout.matches("updated").count(), 2);
    assert_eq!(sandbox.read("_b.puz"), "check table = HK");
}

#[cfg(unix)]
#[test]
fn permissions_and_links_are_kept() {
    let sandbox = Sandbox::new().with_file("real.puz", "deal HK; check score = ?");
    let run = sandbox.shell("chmod 751 real.puz; ln -s real.puz link.puz; puz test --update link.puz && test -L link.puz && ls -l real.puz");
    run.exits(0).shows("-rwxr-x--x");
    assert_eq!(sandbox.read("real.puz"), "deal HK; check score = 1");
}

#[test]
fn a_case_that_is_filtered_out_keeps_the_value_that_it_needs() {
    let script = "test a; deal HK; load _one.puz\ntest b; deal HK H7; load _one.puz; check table = ?";
    let sandbox = Sandbox::new().with_file("a.puz", script).with_file("_one.puz", "check score = 1");
    sandbox.run(&["test", "--update", "--filter", "b", "."]).exits(1);
    assert_eq!(
        [sandbox.read("_one.puz"), sandbox.read("a.puz")],
        ["check score = 1", &script.replace('?', "HK H7")]
    );
}

#[test]
fn the_first_run_leaves_no_file_for_the_second_to_stumble_on() {
    let sandbox =
        Sandbox::new().with_file("a.puz", "deal HK H7; save out; deal 1; load out; check score = ?");
    sandbox.run(&["test", "--update", "a.puz"]).exits(0).shows("? -> 2");
    assert_eq!(sandbox.file_names(), ["a.puz", "out.puz"]);
}

#[test]
fn a_loaded_file_outside_the_paths_given_is_left_alone() {
    let sandbox = Sandbox::new()
        .with_file("t/two.puz", "deal HK H7; load ../lib/size; check table = ?")
        .with_file("u/one.puz", "deal HK; load ../lib/size")
        .with_file("lib/size.puz", "check score = 1");
    for path in ["t/two.puz", "t"] {
        sandbox.run(&["test", "--update", path]).exits(1).says("size.puz is left alone");
        assert_eq!(sandbox.read("lib/size.puz"), "check score = 1");
    }
    assert!(sandbox.read("t/two.puz").ends_with("table = HK H7"));
    sandbox.run(&["test", "u"]).exits(0);
}
