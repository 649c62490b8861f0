//! Which cases `puz test` runs, and what passes.

use std::process::Stdio;

use crate::sandbox::{FOUR_CARDS, Run, Running, Sandbox, TIMEOUT};

fn test(script: &str, flags: &[&str]) -> Run {
    Sandbox::new().with_file("scripts/a.puz", script).run(&[&["test"], flags].concat())
}

#[test]
fn folders_are_searched_in_order_but_for_helpers() {
    let names = ["b.puz", "a/z.PUZ", "_helper.puz", "_folder/c.puz", "._b.puz", "notes.txt"];
    let sandbox =
        names.iter().fold(Sandbox::new(), |sandbox, name| sandbox.with_file(&format!("t/{name}"), "mvoe"));
    let sandbox = sandbox.with_file("t/b.puz", "test one\ntest two").with_file("t/a/z.PUZ", "");
    let listed = sandbox.run(&["test", "--list", "t", "t/b.puz"]).exits(0).stdout.replace('\\', "/");
    assert_eq!(listed, "t/a/z.PUZ:1: z.PUZ\nt/b.puz:1: one\nt/b.puz:2: two\n");
}

#[test]
fn nothing_passes_by_accident() {
    Sandbox::new().run(&["test", "."]).exits(1).says("no tests");
    Sandbox::new().run(&["test", "missing"]).exits(2);
    test("test one", &["--filter", "two"]).exits(1).says("no case matches");
    test("deal HK H7; check fails b1", &[]).exits(1);
    test("todo soon; deal HK; check solved", &[]).exits(1).shows("and yet it passes");
    test("deal HK; check stuck; todo later; check stuck", &[]).exits(1);
    test("deal HK; check stuck; skip later", &[]).exits(1);
    test("test a; deal HK; check\ntest b\ntest c; deal HK; check solved", &[])
        .exits(0)
        .says("2 cases with no asserting check");
}

#[test]
fn a_file_that_does_not_parse_stops_no_other() {
    let sandbox = Sandbox::new().with_file("a.puz", "mvoe").with_file("b.puz", "deal HK; check solved");
    sandbox.run(&["test", "."]).exits(2).shows("1 passed, 0 failed, 1 file not run").says("a.puz:1:1");
}

#[test]
fn each_case_starts_afresh_with_seed_0() {
    let script = "test a; budget 1; book my.book; deal; check solved\ntest b; objective 80; deal 2; check solvable = yes";
    let sandbox = Sandbox::new().with_file("a.puz", script).with_file("my.book", "");
    let chosen = sandbox.run(&["--seed", "0", "-e", "deal"]).stdout;
    sandbox.run(&["test", "a.puz"]).shows(&chosen).shows("1 passed, 1 failed");
}

#[test]
fn a_failure_shows_the_difference_the_board_and_what_was_printed() {
    let script = format!(
        "{FOUR_CARDS}\ntest good\necho quiet; check playing\ntest bad\necho loud\ncheck moves = b1 c1 d3\nd3\ncheck score = 9"
    );
    let run = test(&script, &["--ascii"]);
    run.exits(1).never_mentions("quiet").shows("expected: b1 [c1] d3\n  actual:   b1 [d1] d3\n");
    run.shows("[HK] [H7] [SQ] [SK]").shows("<SK> [H7] [SQ]").shows("it printed:\n  loud");
}

#[cfg(unix)]
#[test]
fn the_rerun_command_runs_just_that_case() {
    let names = ["win", "win", "win twice", "-it's \"$x\"", "é\u{7}"];
    let script: String =
        names.map(|name| format!("test \"{}\"\nscore\n", name.replace('"', "\"\""))).concat();
    let sandbox = Sandbox::new().with_file("my tests/a.puz", script);
    let report = sandbox.run(&["test", "my tests", "--seed", "7"]).stdout;
    let reruns: Vec<&str> = report.lines().filter_map(|line| line.strip_prefix("rerun: ")).collect();
    assert_eq!(reruns.len(), names.len());
    for (rerun, line) in reruns.into_iter().zip((2..).step_by(2)) {
        sandbox.shell(rerun).shows(&format!("a.puz:{line}:1")).shows("0 passed, 1 failed").shows("--seed 7");
    }
}

#[test]
fn the_report_is_the_same_for_any_number_of_jobs() {
    let case = |number: u32| {
        format!("test {number}\nfor n in 0..{}; deal $n; end\ncheck score > {number}\n", number * 37 % 200)
    };
    let script: String = (1..200).map(case).collect();
    assert_eq!(test(&script, &["--jobs", "1"]), test(&script, &["--jobs", "7"]));
    test(&script, &["--jobs", "7", "--fail-fast"]).exits(1).shows("51 passed, 1 failed");
}

#[test]
fn cases_that_never_ran_are_skipped() {
    test("quit\ntest a; check solved\ntest b; check solved", &[])
        .exits(0)
        .shows("0 passed, 0 failed, 2 skipped");
}

#[cfg(unix)]
#[test]
fn the_rerun_command_runs_in_any_locale() {
    let sandbox = Sandbox::new().with_file("Müller.puz", "score");
    let report = sandbox.shell("LC_ALL=C puz test .").stdout;
    let rerun = report.lines().find_map(|line| line.strip_prefix("rerun: ")).unwrap();
    assert!(rerun.is_ascii());
    sandbox.shell(rerun).shows("0 passed, 1 failed");
}

#[cfg(unix)]
#[test]
fn a_case_that_waits_for_a_named_pipe_is_interrupted_in_every_report() {
    for format in ["human", "tap", "junit", "json"] {
        let sandbox = Sandbox::new().with_file("a.puz", "load fifo");
        sandbox.shell("mkfifo fifo").exits(0);
        let mut command = sandbox.command(&["test", "a.puz", "--format", format]);
        let child = Running::start(command.stdout(Stdio::piped()).stderr(Stdio::null()));
        // Opening the pipe waits until the case has opened it too.
        let (fifo, (sender, opened)) = (sandbox.path("fifo"), std::sync::mpsc::channel());
        std::thread::spawn(move || sender.send(std::fs::File::create(fifo)));
        let _writer = opened.recv_timeout(TIMEOUT).unwrap();
        child.signal("INT");
        child.finish().exits(130).shows("interrupted");
    }
}

#[test]
fn with_no_path_and_no_scripts_folder_it_says_what_to_type() {
    let sandbox = Sandbox::new().with_file("a.puz", "check 1 = 1");
    sandbox.run(&["test"]).exits(2).says("no folder `scripts`").says("`puz test .`");
    sandbox.with_file("scripts/b.puz", "check 1 = 1").run(&["test"]).exits(0).shows("1 passed");
}

#[cfg(unix)]
#[test]
fn a_link_that_leads_nowhere_is_passed_over_if_its_name_is() {
    let sandbox = Sandbox::new().with_file("t/a.puz", "check 1 = 1\n");
    sandbox.shell("ln -s ada@lab.1234 't/.#a.puz' && puz fmt --check t && puz test t").exits(0);
    sandbox.shell("ln -s gone t/_helper.puz && puz test t").exits(0);
    sandbox.shell("ln -s gone t/b.puz && puz test t").exits(2);
}
