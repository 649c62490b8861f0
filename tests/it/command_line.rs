//! The ways to run a script, and their exit statuses.

use std::io::{BufRead, BufReader, Write};
use std::process::Stdio;

use crate::sandbox::{FOUR_CARDS, Run, Running, Sandbox, eval};

#[test]
fn every_way_in_runs_the_same_script() {
    let script = format!("{FOUR_CARDS}\n  C2\nfor n in 1..2\n echo round $n\nend\nd3; table");
    let sandbox = Sandbox::new().with_file("a.puz", &script);
    for arguments in [&["a.puz"][..], &["run", "a.puz"], &["-"], &[], &["-e", &script]] {
        sandbox.pipe(arguments, &script).exits(0).prints("round 1\nround 2\nSK H7 SQ C2\n");
    }
    sandbox.run(&["-e", FOUR_CARDS, "-e", "score"]).prints("4\n");
    sandbox.pipe(&["-i", "-e", FOUR_CARDS], "score").prints("4\n");
}

#[test]
fn signs_need_no_spaces_and_words_have_any_case() {
    eval("DEAL c2 C3; Check SCORE=2; check score>=2; check score!=1; Table").exits(0).prints("C2 C3\n");
}

#[test]
fn each_file_starts_afresh_and_the_worst_status_wins() {
    let sandbox =
        Sandbox::new().with_file("a.puz", "deal 1").with_file("b.puz", "score").with_file("c.puz", "echo c");
    sandbox.run(&["a.puz", "b.puz", "c.puz"]).exits(1).prints("c\n").says("error[no-game]");
    sandbox.run(&["b.puz", "missing.puz"]).exits(2);
    sandbox.run(&["--no-such-flag"]).exits(2);
    sandbox.run(&["-e", "deal", "test"]).exits(2);
}

#[test]
fn a_failed_check_goes_on_and_a_refusal_stops_unless_told() {
    let script = format!("{FOUR_CARDS}; check solved; echo one\nmove c1\necho two");
    for arguments in [&["-"][..], &[]] {
        Sandbox::new().pipe(arguments, &script).exits(1).prints("one\n");
        Sandbox::new().pipe(&[arguments, &["--keep-going"]].concat(), &script).exits(1).prints("one\ntwo\n");
    }
}

#[test]
fn a_file_is_parsed_whole_and_a_pipe_line_by_line() {
    let script = "echo one\nfor n in 1..2\nmvoe\necho never\nend\necho two\n";
    Sandbox::new().pipe(&["-"], script).exits(2).prints("");
    Sandbox::new().pipe(&[], script).exits(2).prints("one\n").says("<stdin>:3:1");
    Sandbox::new().pipe(&["--keep-going"], script).exits(2).prints("one\ntwo\n");
    Sandbox::new().pipe(&[], "for n in 1..2\necho $n").exits(2).prints("").says("no `end`");
}

#[test]
fn a_refusal_ends_just_its_case() {
    let script = format!("{FOUR_CARDS}\ntest one\nb1; b1; echo never\ntest two\nscore");
    for arguments in [&["-"][..], &[]] {
        Sandbox::new().pipe(arguments, &script).exits(1).prints("4\n");
    }
}

#[test]
fn cards_do_not_continue_a_deal_that_was_refused() {
    Sandbox::new().pipe(&["--keep-going"], "deal C2\ndeal HK HK\n  H7\ntable").exits(1).prints("C2\n");
    Sandbox::new().pipe(&["--keep-going"], "deal C2\ndeal HK XX\n  H7\ntable").exits(2).prints("C2\n");
}

#[test]
fn a_seed_fixes_the_choices_and_each_choice_is_printed() {
    let choose = |seed: &str| {
        Sandbox::new().run(&["--seed", seed, "-e", "deal; table; objective expert; goal"]).stdout
    };
    assert_eq!(choose("5"), choose("5"));
    assert_ne!(choose("5"), choose("6"));
    let printed = choose("5");
    let [deal, table, objective, goal] = printed.lines().collect::<Vec<_>>()[..] else { panic!("{printed}") };
    eval(&format!("{deal}; check table = {table}; {objective}; check goal = {goal}")).exits(0);
}

#[test]
fn json_answers_each_statement_before_the_next_is_sent() {
    let sandbox = Sandbox::new();
    let mut command = sandbox.command(&["--json", "--keep-going"]);
    let mut child =
        Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()));
    let (mut input, mut answers) =
        (child.stdin.take().unwrap(), BufReader::new(child.stdout.take().unwrap()).lines());
    for (line, (statement, rest)) in (1..).zip([
        (FOUR_CARDS, r#"true,"notes":[]}"#),
        ("moves", r#"true,"value":["b1","d1","d3"],"notes":[]}"#),
        ("score", r#"true,"value":4,"#),
        ("move c1", r#"false,"error":{"code":"no-match","#),
        ("check solved", r#"false,"error":{"code":"check-failed","#),
        ("mvoe", r#"false,"error":{"code":"syntax","#),
        ("b00W", r#"true,"notes":[]}"#),
        ("shape", r#"true,"value":["0011","2011"],"notes":[]}"#),
        ("goal", r#"true,"value":[],"notes":[]}"#),
        ("status", r#"true,"value":"playing","#),
    ]) {
        writeln!(input, "{statement}").unwrap();
        let answer = answers.next().unwrap().unwrap();
        assert!(
            answer.starts_with(&format!(
                r#"{{"file":"<stdin>","line":{line},"statement":"{statement}","ok":{rest}"#
            )),
            "{answer}"
        );
    }
    drop(input);
    assert_eq!(child.wait().unwrap().code(), Some(2));
}

#[test]
fn replay_shows_one_move_at_a_time() {
    let sandbox = Sandbox::new().with_file("a.puz", format!("{FOUR_CARDS}\nsolve\nobjective 1\nsolve"));
    let run = sandbox.run(&["replay", "--delay", "1", "a.puz"]);
    run.exits(0)
        .shows("> solve\n")
        .shows(": 3 piles")
        .shows(": 2 piles")
        .shows("2 of 3: c22E")
        .shows("5 of 6 tiles");
    sandbox
        .pipe(&["replay", "--step", "a.puz"], "\nq\n")
        .exits(0)
        .shows(": 3 piles")
        .never_mentions(": 2 piles");
}

#[test]
fn replay_shows_one_table_for_a_deal_of_several_lines() {
    for (ending, tables) in [("", 1), ("\nb1", 2)] {
        let script = format!("deal C2 C9\n  D4 # more\n  D5 S6{ending}");
        let run = Sandbox::new().with_file("a.puz", script).run(&["replay", "a.puz"]);
        run.exits(0).shows("> deal C2 C9\n       D4\n       D5 S6\n").shows("5 piles");
        assert_eq!(run.stdout.matches(" piles").count(), tables);
    }
}

#[test]
fn replay_takes_the_cases_that_a_filter_picks_with_their_setup() {
    let script = "deal C2 C9 C4\ntest near; b1\ntest wrong; a1\ntest nearer; c1";
    let sandbox = Sandbox::new().with_file("a.puz", script);
    let run = sandbox.run(&["replay", "a.puz", "--filter", "near"]);
    run.exits(0).shows("> b1").shows("> c1").never_mentions("wrong");
    assert_eq!(run.stdout.matches("3 piles").count(), 2);

    sandbox.run(&["replay", "a.puz"]).exits(1);
    sandbox.run(&["replay", "a.puz", "--filter", "far"]).exits(2).says("no case matches");
    sandbox.pipe(&["replay", "a.puz", "--step"], "q\n").exits(0).never_mentions("test");
}

#[test]
fn colour_follows_the_flag_and_the_environment() {
    let colours = |flag: &str, settings: &[(&str, &str)]| {
        let sandbox = Sandbox::new();
        let run = Run::capture(
            sandbox.command(&["--color", flag, "-e", "deal 1; show; a1"]).envs(settings.iter().copied()),
            b"",
        );
        [run.stdout, run.stderr].map(|text| text.contains('\u{1b}'))
    };
    assert_eq!(colours("auto", &[]), [false; 2]);
    assert_eq!(colours("auto", &[("CLICOLOR_FORCE", "1")]), [true; 2]);
    assert_eq!(colours("auto", &[("CLICOLOR_FORCE", "1"), ("NO_COLOR", "1")]), [false; 2]);
    assert_eq!(colours("auto", &[("CLICOLOR", "0")]), [false; 2]);
    assert_eq!(colours("always", &[("NO_COLOR", "1")]), [true; 2]);
    assert_eq!(colours("never", &[("CLICOLOR_FORCE", "1")]), [false; 2]);
}

#[test]
fn ascii_is_asked_for_or_follows_the_locale() {
    let is_ascii = |flags: &[&str], locale: &str| {
        let script = "deal K♥; show; echo café; help dinosaurs; objective 1; show pieces; check table = 7♠; place f20W";
        let sandbox = Sandbox::new();
        let run = Run::capture(sandbox.command(&[flags, &["-e", script]].concat()).env("LANG", locale), b"");
        run.stdout.is_ascii() && run.stderr.is_ascii()
    };
    assert!(
        is_ascii(&["--ascii"], "en_GB.UTF-8") && is_ascii(&["--ascii", "--json"], "") && is_ascii(&[], "C")
    );
    assert!(!is_ascii(&[], "en_GB.utf8") && !is_ascii(&[], ""));
}

#[test]
fn control_characters_never_come_out_raw() {
    let nasty = "\u{1b}[2J\u{9b}\u{7}\u{202e}";
    let script =
        format!("test {nasty}\necho {nasty}; deal 1; play {nasty}; check table = \"{nasty}\"; load {nasty}");
    let sandbox = Sandbox::new()
        .with_file("a.puz", script)
        .with_file("b.puz", format!("{nasty} # {nasty}"))
        .with_file("c.puz", format!("ECHO {nasty}"));
    let ways: [&[&str]; 7] = [
        &["a.puz", "b.puz"],
        &["--json", "a.puz"],
        &["replay", "a.puz"],
        &["test", "."],
        &["test", "--list", "."],
        &["fmt", "--check", "c.puz"],
        &["--seed", nasty],
    ];
    for arguments in ways {
        let run = sandbox.run(arguments);
        ["\u{1b}", "\u{9b}", "\u{7}", "\u{202e}"].iter().fold(&run, |run, raw| run.never_mentions(raw));
    }
}

#[test]
fn completions_and_the_man_page_cover_the_subcommands() {
    Sandbox::new().run(&["completions", "bash"]).exits(0).shows("--fail-fast");
    Sandbox::new()
        .run(&["man"])
        .exits(0)
        .shows(".TH puz")
        .shows("PUZ BOOK NEW")
        .shows("\\-\\-resume")
        .never_mentions("(1)");
    Sandbox::new().run(&["completions", "zsh"]).exits(0).shows("case $line[1] in").never_mentions("$line[2]");
}

#[cfg(unix)]
#[test]
fn a_closed_pipe_is_quiet_and_a_full_disk_is_not() {
    let run = Sandbox::new().shell("puz -e 'for n in 1..999999999999; echo $n; end' | head -1");
    assert_eq!((&*run.stdout, &*run.stderr), ("1\n", ""));
    Sandbox::new().shell("ulimit -f 1; puz book print > page.html").exits(1).says("cannot write to stdout");
}

#[cfg(unix)]
#[test]
fn an_interrupted_script_exits_130_whether_busy_or_waiting() {
    for script in ["echo begun\n", "echo begun\nfor n in 1..999999999999; end\n"] {
        let sandbox = Sandbox::new();
        let mut command = sandbox.command(&["--json"]);
        let mut child =
            Running::start(command.stdin(Stdio::piped()).stdout(Stdio::piped()).stderr(Stdio::null()));
        let mut input = child.stdin.take().unwrap();
        input.write_all(script.as_bytes()).unwrap();
        BufReader::new(child.stdout.as_mut().unwrap()).read_line(&mut String::new()).unwrap();
        child.signal("INT");
        child.finish().exits(130);
    }
}

#[test]
fn a_pipe_runs_the_setup_for_each_case_as_a_file_does() {
    for arguments in [&["-"][..], &[]] {
        Sandbox::new()
            .pipe(arguments, "echo set\ndeal 1\nsave once\ntest a\ntest b\n")
            .exits(1)
            .prints("set\nset\n")
            .says("file-exists");
    }
}

#[test]
fn a_json_pipe_answers_the_statements_of_a_case_that_has_ended() {
    let run = Sandbox::new().pipe(&["--json"], "test x\nskip later\ndeal 1\nscore\ntest y\nscore\nscore\n");
    assert_eq!((run.stdout.lines().count(), run.stdout.matches("\"skipped\":true").count()), (7, 3));
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupt_that_was_inherited_as_ignored_is_ignored() {
    let script =
        "mkfifo in; \"$0\" in & exec 3> in; kill -INT $!; echo 'echo carried on' >&3; exec 3>&-; wait $!";
    Sandbox::new().shell(script).exits(0).prints("carried on\n");
}
