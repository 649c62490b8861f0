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
        ("if solved; else; else; end", "already has an `else`"),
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
    let script = "def f m; move $m; end; deal HK H7 H2; let m = first moves; do f $m; let w = master; check $w = master; \
                  check $w = starter; check fails do f $m; record it";
    sandbox.run(&["-e", script]).exits(1);
    let expected = "def f m\n  move $m\nend\ndeal HK H7 H2\nmove b1\nlet w = master\ncheck $w = starter\ndef f m\n  move $m\nend\nlet m = b1\ncheck fails do f $m\ncheck table = H7 H2\ncheck playing\n";
    assert_eq!(sandbox.read("it.puz").split_once('\n').unwrap().1, expected);
}

#[test]
fn update_leaves_alone_what_is_not_a_plain_value() {
    let kept = "deal HK H7\ndef f; check score = 9; end; do f\ncheck score = 9 or solved\nlet n = 9; check score = $n\ncheck score = best + 8\n";
    let sandbox = Sandbox::new().with_file("a.puz", format!("{kept}if playing; check $n = ?; end"));
    sandbox.run(&["test", "--update", "a.puz"]).exits(1);
    assert_eq!(sandbox.read("a.puz"), format!("{kept}if playing; check $n = 9; end"));
}

#[test]
fn a_case_that_runs_too_long_fails_and_the_rest_run() {
    let sandbox = Sandbox::new()
        .with_file("a.puz", "deal HK\ntest endless; while solved; end\ntest fine; check solved");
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

const DOUBLE: &str = "# Twice a number.\ndef double n\n  return 2 * $n\nend\n";

#[test]
fn any_value_alone_is_printed() {
    let script =
        format!("{DOUBLE}deal HK H7; let x = b1 \"a b\"; score - 1; $x; 1 + 2; (3); do double 4; \"hi\"");
    eval(&script).exits(0).prints("1\nb1 a b\n3\n3\n8\nhi\n");
    Sandbox::new().run(&["--json", "-e", &script]).shows(r#""statement":"do double 4","ok":true,"value":8"#);
}

#[test]
fn vars_and_help_tell_of_what_is_defined() {
    let typed = format!("{DOUBLE}let n = \"Ada\"\nvars\nhelp double\n");
    Sandbox::new().pipe(&[], typed).prints("n = \"Ada\"\ndef double n\ndef double n\nTwice a number.\n");
    eval(&format!("{DOUBLE}help duoble")).exits(1).says("did you mean `double`?");
}

#[test]
fn a_misspelt_name_is_told_its_likely_meaning() {
    eval("deal 7; let a = scroe").exits(1).says("did you mean `score`?").says("\"scroe\"");
    eval("let total = 1; let a = total").exits(1).says("did you mean `$total`?");
    eval(&format!("{DOUBLE}deal 7; do double score")).exits(1).says("error[unknown-name]").says("`(score)`");
}

#[test]
fn suggestions_do_not_mislead() {
    for (typed, said, misleading) in [
        ("edit", "load FILE", "exit"),
        ("quiz", "`help`", "quit"),
        ("rest", "restart", "`test`"),
        ("def f a; end; f 1", "`do f 1`", "f1"),
        ("def f a; end; check f 1 = 2", "`do f`", "f1"),
        ("print 3", "echo 3", "show"),
    ] {
        eval(typed).exits(2).says(said).never_mentions(misleading);
    }
    Sandbox::new().with_file("a.puz", "def f a; end").pipe(&[], "load a\nf 1").says("`do f 1`");
}

#[test]
fn update_fills_in_what_a_call_gives() {
    let values = [
        "3 -1",
        "\"Ada L\" \"or\" H",
        "none",
        "\"none\"",
        "moves",
        "suit HK",
        "\"rank\" HK",
        "rules",
        "hint",
    ];
    let cases: String = values.iter().map(|value| format!("check do same ({value}) = ?\n")).collect();
    let sandbox =
        Sandbox::new().with_file("a.puz", format!("def same v; return $v; end; deal HK H7\n{cases}"));
    sandbox.run(&["test", "--update", "a.puz"]).exits(0);
    assert!(sandbox.read("a.puz").contains("(3 -1) = 3 -1\n"));
    sandbox.run(&["test", "a.puz"]).exits(0);
}

#[test]
fn a_recording_keeps_definitions_and_does_nothing_twice() {
    let sandbox = Sandbox::new();
    let typed = format!(
        "{DOUBLE}def jump; d3; return score; end\ndeal HK H7 SQ SK\ndo double 4\ncheck do jump = 3\ntable\nrecord it"
    );
    sandbox.pipe(&[], typed).exits(0);
    let recording = sandbox.read("it.puz");
    assert!(
        recording.contains("def double n\n")
            && recording.ends_with("check do double 4 = 8\nd3\ncheck table = SK H7 SQ\ncheck stuck\n"),
        "{recording}"
    );
    sandbox.run(&["test", "it.puz"]).exits(0);
}

#[test]
fn calls_and_queries_nest_only_so_far() {
    eval("def f n; return 1 + (2 * (do f (max (do f $n) 1))); end; do f 1").exits(1).says("error[too-deep]");
    eval(&format!("{} table", "first ".repeat(5000))).exits(2).says("limit of 32");
    eval(&format!("let a = {}1{}", "(1 ".repeat(31), " 1)".repeat(31))).exits(0);
}

#[test]
fn a_call_may_be_measured() {
    let script = "def twice; return 2 * score; end";
    Sandbox::new()
        .run(&["survey", "1..3", "--cards", "4", "-e", script, "--measure", "do twice + 1"])
        .shows("mean 9.0");
}

#[test]
fn check_fails_hides_neither_a_misspelt_name_nor_a_failed_check() {
    let define = "def sweep; deal 1; move a1; end; def judge; deal 1; check score = 1; move a1; end\n\
                  def slip; do swep; end";
    let run = |statements: &str| eval(&format!("{define}\n{statements}"));
    for misspelt in
        ["check fails do swep", "check not fails do swep", "check fails do slip", "if fails do slip; end"]
    {
        let run = run(misspelt);
        assert_eq!(run.exits(1).says("did you mean `sweep`?").stderr.matches("error[").count(), 1);
    }
    run("check fails unknown-name do slip; check fails do sweep").exits(0);
    for condition in ["fails do judge", "fails off-table do judge", "not fails do judge"] {
        let run = run(&format!("check {condition}; check fails no-game score; echo on"));
        run.exits(1).says("`score` is 52, not 1").says("in `judge`").prints("on\n");
    }
}
