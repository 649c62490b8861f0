//! Scripts that are wrong in a way that could pass for right, and what `--update` makes of values.

use crate::sandbox::{Sandbox, eval};

#[test]
fn a_variable_without_its_dollar_is_never_text() {
    for (script, fix) in [
        ("let k = 2; let j = 2; check $j != k", "`$k`"),
        ("let q = 4 5; check count q = 1", "`$q`"),
        ("def id v; return v; end; check do id 1 != 1", "`$v`"),
        ("for i in 1..2; let seen = 0 i; end", "`$i`"),
        ("def id v; return $v; end; let x2 = 1; do id x2", "`$x2`"),
        ("let red = 0; let colour = red", "`$red`"),
    ] {
        eval(script).exits(1).says("error[unknown-name]").says(fix).says("in quotes");
    }
    Sandbox::new().pipe(&[], "let k = 2\nlet j = k\n").exits(1).says("`$k`");
    for script in ["let n = 1; deal n", "let n = 1; deal 1; check score = n", "let n = 1; check n = 1"] {
        eval(script).exits(2).says("did you mean `$n`?");
    }
    eval("def f; return k; end; let k = 1; check do f = \"k\"").exits(0);
}

#[test]
fn a_procedure_without_its_do_is_not_its_value() {
    for check in [
        "let v = size; check $v != 2",
        "let v = size 1; check 2 != $v",
        "check count size = 1",
        "let v = size; check $v != yes",
    ] {
        eval(&format!("def size; return 2; end; {check}")).exits(1).says("write `do size`");
    }
    eval("def size; end; let v = size; check $v = size; let v = \"size\"; check $v != 2").exits(0);
}

#[test]
fn an_unknown_in_a_list_settles_no_check() {
    for check in ["$a = $b", "$a != $b", "not $a has 3", "$a = 1 unknown", "x$u = x$u"] {
        eval(&format!("budget 1; deal 5; let u = best; let a = 1 $u; let b = 1 (wins); check {check}"))
            .exits(1)
            .says("error[");
    }
}

#[test]
fn a_check_that_meets_an_unknown_says_how_to_decide_it() {
    for check in ["best = 1", "not best < 3", "score != best", "(best) = (wins)"] {
        eval(&format!("budget 1; deal 5; check {check}")).exits(1).says("is unknown").says("`budget N`");
    }
    eval("deal 5; let l = none; check score != $l").exits(1).says("error[malformed]");
}

#[test]
fn values_that_print_alike_are_shown_to_differ() {
    eval("let a = \"x\" \"y\"; check $a = \"x y\"").exits(1).says("`$a` is x y, not \"x y\"");
}

#[test]
fn update_writes_only_what_it_can_read_back() {
    let kept = format!(
        "budget 1; deal 5\nlet u = (best) 3; check $u = 1 3\n\
         let l = none; for i in 1..20000; let l = $l $i; end; check $l = 0\n\
         let m = none; for i in 1..200; let m = $m $i; end; check $m = 0 #{}\n",
        "x".repeat(65_000)
    );
    let sandbox = Sandbox::new().with_file("a.puz", format!("{kept}let n = \"n\"; check $n = ?\n"));
    sandbox.run(&["test", "--update", "a.puz"]).exits(1);
    assert_eq!(sandbox.read("a.puz"), format!("{kept}let n = \"n\"; check $n = \"n\"\n"));
}

#[test]
fn a_survey_tries_a_list_with_an_unknown_again() {
    let sandbox = Sandbox::new();
    let survey = ["survey", "1..3", "--measure", "(best) (score)", "-o", "m.csv"];
    sandbox.run(&[&survey[..], &["--budget", "50"]].concat());
    let undecided = sandbox.read("m.csv");
    assert_eq!(undecided.matches(",unknown\n").count(), 3);
    // An earlier release wrote the known items too.
    for file in [undecided.clone(), undecided.replace("unknown", "unknown 52")] {
        std::fs::write(sandbox.path("m.csv"), file).unwrap();
        sandbox.run(&[&survey[..], &["--resume"]].concat()).exits(0);
        assert_eq!(sandbox.read("m.csv").matches(",1 52\n").count(), 3);
    }
}

#[test]
fn variables_last_from_line_to_line_and_from_the_setup_into_each_case() {
    let script =
        "let l = 1\nfor l in 7 8; let k = $l; end\nlet l = $l $k\ntest a\nlet l = $l 2\n$l\ntest b\nvars\n";
    for arguments in [&["-"][..], &[]] {
        Sandbox::new().pipe(arguments, script).exits(0).prints("1 8 2\nk = 8\nl = 1 8\n");
    }
}
