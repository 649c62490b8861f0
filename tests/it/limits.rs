//! The language's limits.

use crate::sandbox::{Sandbox, eval};

#[test]
fn a_line_has_at_most_64_kib() {
    for (len, status) in [(65_536, 0), (65_537, 2)] {
        let line = format!("HK #{}\n", "x".repeat(len - 4));
        let sandbox = Sandbox::new().with_file("deck", &line);
        sandbox.run(&["-e", "deal from deck"]).exits(status);
        for arguments in [&["-"][..], &[]] {
            assert!(sandbox.pipe(arguments, line.replace("HK", "  ")).exits(status).stderr.len() < 1000);
        }
    }
}

#[test]
fn a_file_has_at_most_64_mib() {
    let sandbox = Sandbox::new();
    std::fs::File::create(sandbox.path("big")).unwrap().set_len((64 << 20) + 1).unwrap();
    for arguments in [&["big"][..], &["-e", "load big"], &["-e", "book big"], &["-e", "deal from big"]] {
        sandbox.run(arguments).exits(2).says("64 MiB");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn endless_input_is_refused_within_a_cap_on_memory() {
    for command in [
        "puz /dev/zero",
        "puz < /dev/zero",
        "yes table | puz -",
        "puz -e 'deal from /dev/zero'",
        "yes 'for n in 1..2' | puz",
    ] {
        Sandbox::new().shell(&format!("ulimit -v 200000; {command}")).exits(2).says("limit");
    }
}

#[cfg(target_os = "linux")]
#[test]
fn a_long_loop_or_pipe_keeps_its_memory() {
    let capped = |command: &str| Sandbox::new().shell(&format!("ulimit -d 32000; {command}"));
    capped("puz -e 'for n in 1..150000; deal HK H7; b1; end; score'").exits(0).prints("1\n");
    capped("yes 'deal HK H7; b1; check solved' | head -n 150000 | puz").exits(0);
}

fn nested_loops(depth: usize, inside: &str) -> String {
    format!("{}{inside}\n{}", "for n in 1..1\n".repeat(depth), "end\n".repeat(depth))
}

#[test]
fn loops_nest_16_deep() {
    eval(&nested_loops(16, "echo $n")).exits(0).prints("1\n");
    for depth in [17, 100_000] {
        let run = Sandbox::new().pipe(&["-"], nested_loops(depth, ""));
        assert_eq!(run.exits(2).says("limit of 16").stderr.matches("error[").count(), 1);
    }
}

#[test]
fn loads_nest_32_deep_even_through_the_deepest_loops() {
    let sandbox = Sandbox::new()
        .with_file("a.puz", format!("echo in\n{}", nested_loops(16, "load a.puz")))
        .with_file("b.puz", "load a.puz");
    sandbox.run(&["a.puz"]).exits(1).prints(&"in\n".repeat(33)).says("error[too-deep]");
    sandbox.run(&["test", "--jobs", "2", "."]).exits(1).shows("2 failed");
}

#[test]
fn a_pipe_past_its_limit_refuses_a_test_that_a_file_runs() {
    let script = |lines: usize| {
        format!("{}test a\ndeal HK; check solved\ntest b\ncheck fails score\n", "budget 5\n".repeat(lines))
    };
    Sandbox::new().pipe(&[], script(10_000)).exits(0);
    Sandbox::new().pipe(&[], script(10_001)).exits(1).says("error[too-long]").says("10,000 lines");
    Sandbox::new().pipe(&["-"], script(10_001)).exits(0);
}

#[test]
fn no_statement_nests() {
    for word in ["count ", "check fails ", "( "] {
        Sandbox::new().pipe(&["-"], format!("check {}", word.repeat(5000))).exits(2);
    }
}

#[test]
fn a_file_of_errors_reports_twenty_and_a_count() {
    let run = Sandbox::new().pipe(&["-"], "mvoe\n".repeat(1000));
    assert_eq!(run.exits(2).says("980 more errors").stderr.matches("error[syntax]").count(), 20);
}

#[test]
fn all_values_together_have_a_limit_and_give_their_room_back() {
    let list = "let a = 7; for n in 1..19; let a = $a $a; end\n";
    let lets = |count, value: &str| (0..count).map(|n| format!("let v{n} = {value}\n")).collect::<String>();
    let run = |script: String| Sandbox::new().pipe(&["-"], format!("{list}{script}"));
    run(lets(9, "$a 1")).exits(1).says("error[too-long]").says("64 MiB");
    run(lets(3000, "$a")).exits(0);
    run(format!("def f a\n{}end\nfor n in 1..5; do f $a; end", lets(5, "$a 1"))).exits(0);
    run("def f a; return $a 1 (do f $a); end; do f $a".to_owned()).exits(1).says("64 MiB");
    run(format!("def f\ndo f\n{}end\ndo f", lets(5000, "1"))).exits(1).says("64 MiB");
}

#[test]
fn a_list_has_at_most_a_million_items() {
    let script =
        "let l = 0; for n in 1..6; let l = $l $l $l $l $l $l $l $l $l $l; end; count $l; let l = $l 1";
    eval(script).exits(1).prints("1000000\n").says("limit of 1,000,000 items");
}
