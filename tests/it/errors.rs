//! What errors look like.

use insta::assert_snapshot;

use crate::sandbox::{FOUR_CARDS, Sandbox, eval};

fn errors_of(script: &str, status: i32) -> String {
    Sandbox::new()
        .with_file("game.puz", script)
        .run(&["--keep-going", "game.puz"])
        .exits(status)
        .stderr
        .clone()
}

#[test]
fn syntax_errors() {
    let script = "mvoe b1\nmove 1d\ndeal HK H7\nSQ SK\ndeal HK\n  move b1\ncheck score has 3\ncheck fails no-mach b1\n\
                  check fails move 1d\ncount score\necho $n\nfor n in 9..1\ncheck score = ?\ntest inner\ndeal 1 cards 53\nisland 2\nsave \"open";
    assert_snapshot!(errors_of(script, 2));
}

#[test]
fn refusals() {
    let script = format!(
        "score\n{FOUR_CARDS}\nmove b1 b1\npile z\ndeal AS 2S S1\nundo\nobjective 81\nobjective 1\nremove b\nplace a20W f20W\nsave notes.txt"
    );
    assert_snapshot!(errors_of(&script, 1));
}

#[test]
fn failed_checks() {
    let script = format!(
        "{FOUR_CARDS}\ncheck moves = d3 b1 b1\ncheck table = HK SQ SK\ncheck moves has c1\ncheck score < 4\ncheck score != 4\n\
         check moves = \"1d\"\ncheck score = ?\ncheck stuck\ncheck fails b1\ncheck fails off-table c1"
    );
    assert_snapshot!(errors_of(&script, 1));
}

#[test]
fn an_error_shows_the_chain_of_loads_once() {
    let sandbox = Sandbox::new()
        .with_file("a.puz", "load sub/b.puz\nscore")
        .with_file("sub/b.puz", "\nload c.puz")
        .with_file("sub/c.puz", "deal 1\na1\ndeal HK");
    let run = sandbox.run(&["--keep-going", "a.puz"]);
    run.exits(1).prints("52\n").says("c.puz:2:1").says("b.puz:2:1").says("loaded from a.puz:1:1");
    assert_eq!(run.stderr.matches("error[").count(), 1);
}

#[test]
fn a_loaded_file_that_does_not_parse_is_status_2() {
    let sandbox = Sandbox::new().with_file("bad.puz", "echo never\nmvoe").with_file("cases.puz", "test one");
    sandbox.run(&["-e", "load bad.puz"]).exits(2).prints("").says("bad.puz:2:1");
    sandbox.run(&["-e", "load cases.puz"]).exits(2).says("being loaded");
    sandbox.run(&["-e", "check fails syntax load bad.puz"]).exits(0);
}

#[test]
fn a_long_run_of_failures_names_its_values_and_is_summed_up() {
    let run = eval("for n in 1..500; for size in 2..2; deal $n cards $size; check score = 1; end; end");
    run.exits(1).says("with n = 1, size = 2").says("497 more times").says("n = 500, size = 2");
    assert_eq!(run.stderr.matches("error[").count(), 3);
    eval("for n in 52..53; deal 1 cards $n; end").exits(1).says("error[malformed]").says("n = 53");
}

#[test]
fn the_column_counts_characters_however_long_the_line() {
    eval(&format!("echo {}; a1", "é\u{7}".repeat(500))).says(":1:1008\n");
}

#[test]
fn a_blank_or_broken_answer_is_never_right() {
    for check in ["has \"\"", "has \"[]\"", "has \" , \"", "= \"[b1 d1 d3\"", "= \"['b1, d1, d3]\""] {
        eval(&format!("{FOUR_CARDS}; check moves {check}")).exits(1).says("check-failed");
    }
    eval(&format!("{FOUR_CARDS}; check moves = \"b1d1d3\"")).exits(1).says("is not a move");
}

#[test]
fn the_culprit_is_the_word_that_was_refused_and_not_one_like_it() {
    eval("objective 1; place f20W c22E f20W").says(":1:20\n");
    eval("objective 1; place a20Wc22Ea20S").says(":1:28\n");
    eval("objective 1; a20W; remove a a").says(":1:29\n");
}
