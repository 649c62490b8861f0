//! `puz debug` and `puz test --watch`.

use std::fs::{self, File};

use crate::sandbox::{Run, Running, Sandbox, wait_until};

const LIBRARY: &str = "def double n\n  let twice = 2 * $n\n  return $twice\nend\n";
const SCRIPT: &str =
    "load lib\ndeal HK H7 SQ SK\nfor n in 1..3\n  let d = do double $n\nend\ncheck score = 3\nmove c1\n";

fn debugged(typed: &str) -> Run {
    Sandbox::new().with_file("lib.puz", LIBRARY).with_file("a.puz", SCRIPT).pipe(&["debug", "a.puz"], typed)
}

fn places(run: &Run) -> Vec<&str> {
    run.stdout
        .lines()
        .filter_map(|line| Some(line.split_once(": ")?.0).filter(|place| place.contains(".puz:")))
        .collect()
}

#[test]
fn it_steps_into_over_and_out_and_enter_repeats() {
    let run = debugged("over\n\n\nstep\nwhere\nout\nover\nquit\n");
    assert_eq!(
        places(run.exits(0)),
        ["a.puz:1", "a.puz:2", "a.puz:3", "a.puz:4", "lib.puz:2", "lib.puz:2", "a.puz:3", "a.puz:4"]
    );
    assert_eq!(run.shows("in `double`, called from a.puz:4").stdout.matches("4 piles").count(), 1);
}

#[test]
fn a_stop_may_have_a_file_and_a_condition_and_statements_run_in_its_scope() {
    let run = debugged(
        "stop at lib:3 if $n = 2\nstops\ngo\n$twice\nlet twice = 9\ncheck solved\nout\n$d\nunstop\nstops\n",
    );
    run.exits(0)
        .shows("stop at lib.puz:3 if $n = 2\nstop at")
        .shows("stopped at lib.puz:3: return $twice\n4\n")
        .shows("\n9\nno stops\n");
    debugged("stop at 5\nstop at 2x\nunstop 2\nstop at 2 if $typo = 1\ngo\n")
        .says("no statement begins on line 5")
        .says("stop at LINE")
        .says("no stop there")
        .says("`$typo`");
}

#[test]
fn the_words_of_gdb_and_pdb_do_what_its_own_do() {
    let own = debugged("over\nstop at 4\nstops\ngo\nstep\nwhere\nout\nunstop 4\ngo\nquit\n");
    for typed in [
        "next\nbreak 4\ninfo breakpoints\ncontinue\nstep\nbacktrace\nfinish\nclear 4\ncontinue\nquit\n",
        "n\nb 4\nb\nc\ns\nbt\nf\ndelete\nc\nq\n",
        "N\nb a.puz:4\ni b\ncont\ns\nw\nr\ncl\n\tc \nexit\n",
    ] {
        assert_eq!(debugged(typed).prints(&own.stdout).stderr, own.stderr);
    }
}

#[test]
fn steps_may_be_counted_and_end_early_at_a_stop() {
    assert_eq!(places(&debugged("next 3\nstep 2\n")), ["a.puz:1", "a.puz:4", "lib.puz:3"]);
    assert_eq!(places(&debugged("b 3\nn 9\n")), ["a.puz:1", "stopped at a.puz:3"]);
    debugged("step 0\nc 2\n").says("`step 3`").says("by itself");
}

#[test]
fn a_stop_may_name_a_procedure() {
    debugged("break lib:double, $n = 3\nc\np n\n").shows("stopped at lib.puz:2: let twice = 2 * $n\n3\n");
    debugged("break double\nn\nbreak double\nc\n").says("`FILE:double`").shows("stopped at lib.puz:2");
}

#[test]
fn print_shows_values_and_conditions_and_carries_out_no_command() {
    let run = debugged("b 6\nc\np d\nprint $d + d * score\np d > 5\np solved\np restart\np pile d\n");
    run.shows("\n6\n30\nyes\nno\nSK\n").says("`restart` is not a value");
    debugged("b lib:3\nc\np n+twice*3 # sum\np count twice\np -n\np \"n\"\n").shows("\n7\n1\n-1\nn\n");
}

#[test]
fn a_bang_runs_the_languages_own_next() {
    let sandbox = Sandbox::new().with_file("a.puz", "deal 7 cards 3\nshow");
    let debugged = |typed| sandbox.pipe(&["debug", "a.puz"], typed);
    debugged("next\n!next\n").shows("a.puz:2").shows("deal 8");
    debugged("next\nnext\n").shows("the script has ended").never_mentions("deal 8");
}

#[test]
fn list_marks_the_line_and_goes_on_from_where_it_stopped() {
    let script: String = (1..=30).map(|line| format!("echo {line}\n")).collect();
    let listed = |typed: &str| {
        let run = Sandbox::new().with_file("a.puz", &script).pipe(&["debug", "a.puz"], typed);
        let numbers = run.stdout.lines().filter(|line| line.starts_with(' '));
        (numbers.map(|line| line[..4].trim().parse().unwrap()).collect::<Vec<u32>>(), run.stdout.clone())
    };
    let (numbers, shown) = listed("n 9\nlist\n\nl\nl\n");
    assert_eq!(numbers, Vec::from_iter(5..=30));
    assert!(
        shown.contains("   9    echo 9\n  10 -> echo 10\n") && shown.contains("no more lines"),
        "{shown}"
    );
    assert_eq!(listed("l 2, 3\nl 30\n").0, [2, 3, 25, 26, 27, 28, 29, 30]);
}

#[test]
fn it_stops_at_a_failed_check_and_at_a_refusal() {
    let run = debugged("go\n$d\ngo\nmoves\ngo\n");
    run.exits(1).shows(
        "failed at a.puz:6: check score = 3\n6\nfailed at a.puz:7: move c1\nb1 d1 d3\nthe script has failed",
    );
}

#[cfg(unix)]
#[test]
fn a_failure_names_the_line_that_debugs_it() {
    let sandbox = Sandbox::new().with_file("a.puz", "test one\ncheck 1 = 1\ntest \"two more\"\ncheck 1 = 2");
    let report = sandbox.run(&["test", "a.puz", "--timeout", "9"]).stdout;
    let line = report.lines().find_map(|line| line.strip_prefix("debug: ")).unwrap();
    sandbox.shell(&format!("echo go | {line}")).exits(1).shows("a.puz:3: test").shows("failed at a.puz:4");
}

#[cfg(unix)]
#[test]
fn at_a_terminal_ctrl_c_pauses_a_loop_or_a_search_and_tab_completes() {
    for endless in ["while yes; end", "rules left 1 2; deal 1; budget 999999999999; best"] {
        let sandbox = Sandbox::new().with_file("a.puz", format!("let most = 42; echo running\n{endless}"));
        let mut terminal = crate::terminal::Terminal::open(sandbox.command(&["debug", "a.puz"]));
        terminal
            .wait_for_cursor_line("debug> ")
            .send_keys("go\r")
            .wait_for_text("\nrunning")
            .send_keys("\x03")
            .wait_for_text("interrupted at a.puz:2")
            .wait_for_cursor_line("debug> ");
        terminal
            .send_keys("$mo\t")
            .wait_for_cursor_line("debug> $most ")
            .send_keys("\r")
            .wait_for_text("\n42\n")
            .wait_for_cursor_line("debug> ")
            .send_keys("quit\r")
            .exits(0);
    }
}

#[test]
fn watching_runs_again_for_a_change_but_not_for_the_tests_own_files() {
    let sandbox = Sandbox::new()
        .with_file("t/a.puz", "deal from ../deck; save! out; load out; check score = 2")
        .with_file("deck", "HK H7");
    let log = File::create(sandbox.path("log")).unwrap();
    let _puz = Running::start(
        sandbox.command(&["test", "t", "--watch"]).stdout(log.try_clone().unwrap()).stderr(log),
    );
    let runs = || sandbox.read("log").matches("watching for changes").count();
    wait_until(|| runs() == 1);
    std::thread::sleep(std::time::Duration::from_millis(500));
    assert_eq!(runs(), 1);

    fs::write(sandbox.path("deck.new"), "HK H7 H2").unwrap();
    fs::rename(sandbox.path("deck.new"), sandbox.path("deck")).unwrap();
    wait_until(|| runs() == 2 && sandbox.read("log").contains("is 3, not 2"));
    fs::write(sandbox.path("t/new.puz"), "check 1 = 1").unwrap();
    wait_until(|| sandbox.read("log").contains("ok    t/new.puz"));
}
