//! Variables, conditions and procedures, in every way in.

use std::ops::ControlFlow;

use puz::{Disk, Engine, Settings};

use crate::sandbox::{FOUR_CARDS, Sandbox, eval};

#[test]
fn near_misses_and_misplaced_words_are_syntax_errors_with_their_fix() {
    for (script, said) in [
        ("let n = 1; let n = $n+1", "write `$n + 1`"),
        ("deal 1; if score-1 = 3; end", "write `score - 1`"),
        ("for i in 1..score; end", "`let n = score`"),
        ("let n = n + 1", "written with `$`"),
        ("let n = 1; def f; echo $n; end", "nothing here sets"),
        ("for n in 1..2; end; echo $n", "nothing here sets"),
        ("def f; break; end", "in a loop"),
        ("return", "in a procedure"),
        ("if solved; def f; end; end", "another block"),
        ("if solved; else; else; end", "follows no `if`"),
        ("if score = ?; end", "whole check"),
    ] {
        assert_eq!(eval(script).exits(2).says(said).stderr.matches("error[").count(), 1, "{script}");
    }
    eval("echo $n; let n = 1").exits(1).says("error[unknown-name]");
}

#[test]
fn an_error_shows_the_calls_and_the_values() {
    let run = eval(&format!(
        "def inner m\nlet tries = 2\nmove $m\nend\ndef outer\ndo inner c1\nend\n{FOUR_CARDS}\ndo outer"
    ));
    run.exits(1)
        .says("with m = c1, tries = 2")
        .says("in `inner`, called from <command line>:6:1")
        .says("in `outer`");
    assert_eq!(run.stderr.matches("error[").count(), 1);
}

#[test]
fn a_compound_check_says_which_part_failed() {
    let check = |condition: &str| eval(&format!("{FOUR_CARDS}; check {condition}"));
    check("playing and score = best").exits(1).says("`score` is 4, not 2");
    check("solved or score < 2").exits(1).says("is playing, not solved; `score` is 4, not less than 2");
    check("not moves has b1").exits(1).says("`moves has b1` holds").says("actual:   b1 d1 d3");
    eval("deal 2; budget 1; check not solvable = no").exits(1);
}

#[test]
fn json_has_no_object_for_a_blocks_own_lines_and_tells_all_the_rest() {
    let run = Sandbox::new().pipe(
        &["--json"],
        "let n = 1\nwhile $n < 2\nlet n = $n + 1\nend\ndeal HK\nplay x\ncheck score = $n\n",
    );
    let objects: Vec<serde_json::Value> =
        run.stdout.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
    assert_eq!((objects.len(), &objects[1]["statement"]), (5, &"let n = 1 + 1".into()));
    assert_eq!(objects[3]["notes"][0], "skipped `x`: it is not a move");
    assert_eq!(
        ["column", "expected", "actual"].map(|field| objects[4]["error"][field].as_u64()),
        [15, 2, 1].map(Some)
    );
}

#[test]
fn a_recording_has_values_and_a_failed_check_has_what_it_needs() {
    let sandbox = Sandbox::new();
    let script = "def f m; move $m; end; deal HK H7 H2; let m = first moves; do f $m; let w = long; check $w = long; \
                  check $w = short; check fails do f $m; record it";
    sandbox.run(&["-e", script]).exits(1);
    let expected = "deal HK H7 H2\nmove b1\nlet w = long\ncheck $w = short\ndef f m\n  move $m\nend\nlet m = b1\ncheck fails do f $m\n";
    assert_eq!(sandbox.read("it.puz").split_once('\n').unwrap().1, expected);
}

#[test]
fn update_leaves_alone_what_is_not_a_plain_value() {
    let kept = "deal HK H7\ndef f; check score = 9; end; do f\ncheck score = 9 or solved\nlet n = 9; check score = $n\ncheck score = best + 8\n";
    let sandbox = Sandbox::new().with("a.puz", format!("{kept}if playing; check $n = ?; end"));
    sandbox.run(&["test", "--update", "a.puz"]).exits(1);
    assert_eq!(sandbox.read("a.puz"), format!("{kept}if playing; check $n = 9; end"));
}

#[test]
fn a_case_that_runs_too_long_fails_and_the_rest_run() {
    let sandbox =
        Sandbox::new().with("a.puz", "deal HK\ntest endless; while solved; end\ntest fine; check solved");
    sandbox
        .run(&["test", ".", "--timeout", "0.2", "--jobs", "1"])
        .exits(1)
        .shows("error[timeout]")
        .shows("1 passed, 1 failed");
    sandbox
        .run(&["test", "a.puz", "--exclude", "endless", "--quiet"])
        .exits(0)
        .prints("a.puz: 1 passed, 0 failed\n\n1 passed, 0 failed\n");
}

#[test]
fn the_deepest_nesting_fits_an_ordinary_threads_stack() {
    let body =
        format!("{}check fails too-deep do deep\n{}", "for n in 1..1\n".repeat(15), "end\n".repeat(15));
    let run = move || {
        let mut engine = Engine::new(Settings::default(), Disk);
        engine.submit(&format!("def deep\n{body}end\ndo deep"), |_| ControlFlow::Continue(())).unwrap()
    };
    assert_eq!(std::thread::Builder::new().stack_size(2 << 20).spawn(run).unwrap().join().unwrap(), None);
    eval(&format!("let n = {}1{}", "(".repeat(5000), ")".repeat(5000))).exits(2).says("limit of 32");
    eval(&format!("deal HK; check {}solved and {}1 = 5001", "not ".repeat(5000), "1 + ".repeat(5000)))
        .exits(0);
}

#[test]
fn variables_and_procedures_are_completed() {
    let mut engine = Engine::new(Settings::default(), Disk);
    engine.submit("let line = b1; def greedy; end", |_| ControlFlow::Continue(())).unwrap();
    assert_eq!(engine.complete("move $l").words(), ["$line "]);
    assert_eq!(engine.complete("for level in 1..2\n  draw a-$le").words(), ["a-$level "]);
    assert_eq!(engine.complete("do g").words(), ["greedy "]);
    assert_eq!(engine.complete("if solved a").words(), ["and "]);
}
