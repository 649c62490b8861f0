//! `save`, `record` and `draw`, and that no write loses anything.

use std::collections::HashSet;
use std::process::Stdio;

use proptest::prelude::*;

use crate::generated::{program, script, seeded_config};
use crate::sandbox::{FOUR_CARDS, Running, Sandbox, wait_until};

const BOOK: &str = "1 master 001120111102112231424233 e01S";

/// Runs the script under `puz test`, alone in another folder and with another seed.
fn test_elsewhere(script: &str) -> crate::sandbox::Run {
    Sandbox::new().with_file("far/away.puz", script).run(&["test", "far", "--seed", "99", "--format", "json"])
}

#[test]
fn a_save_rebuilds_both_games_with_no_book() {
    let sandbox = Sandbox::new().with_file("my.book", BOOK);
    let look = "moves; table; pile a; tiles; goal; check fails tile-fixed remove e; undo; moves";
    let play = format!("book my.book; objective 1; f21E a20W; {FOUR_CARDS}; d3");
    let before = sandbox.run(&["-e", &format!("{play}; save game; {look}")]);
    let elsewhere = Sandbox::new().with_file("game.puz", sandbox.read("game.puz"));
    assert_eq!(&elsewhere.run(&["-e", &format!("load game.puz; {look}")]), before.exits(0));
    assert!(sandbox.read("game.puz").ends_with("check table = SK H7 SQ\ncheck stuck\n"));
}

#[test]
fn a_recording_makes_everything_explicit() {
    let sandbox = Sandbox::new()
        .with_file("my.book", BOOK)
        .with_file("deck", "C2 C3 D9")
        .with_file("part.puz", "b1; b1");
    let typed = "deal from deck\nload part.puz\nload missing\nmvoe\nfor n in 1..2; check score = $n; end\nbook my.book\n\
                 objective\nobjective 2\nisland 0 2\nsolve\ndeal D2\n  D3\n  D2\nrecord it";
    sandbox.pipe(&["--keep-going", "--budget", "77"], typed);
    let expected = "budget 77\ndeal C2 C3 D9\nb1\ncheck fails no-match b1\ncheck score = 1\ncheck score = 2\n\
                    objective 001120111102112231424233 e01S\ncheck island 0 2 = green\nplace a20W b00W c22E d11N f21E\n\
                    deal D2 D3\ncheck fails duplicate-card deal D2 D3 D2\n\
                    check table = D2 D3\ncheck playing\ncheck tiles = a20Wb00Wc22Ed11Ne01Sf21E\n";
    assert_eq!(sandbox.read("it.puz").split_once('\n').unwrap().1, expected);
}

proptest! {
    #![proptest_config(seeded_config(200))]

    #[test]
    fn a_recording_fails_only_the_checks_that_failed(script in prop_oneof![script(), program()]) {
        let sandbox = Sandbox::new();
        let run = sandbox.pipe(&["--json", "--keep-going", "--seed", "3", "--budget", "2000", "-"], format!("{script}\n\nrecord it"));
        let failed = run.stdout.matches("\"check-failed\"").count();
        let replayed = test_elsewhere(&sandbox.read("it.puz"));
        prop_assert_eq!(replayed.stdout.matches("\"check-failed\"").count(), failed);
        prop_assert_eq!(replayed.status, Some(i32::from(failed > 0)));
    }
}

#[test]
fn a_recording_has_at_most_ten_thousand_statements() {
    let record =
        |count: u32| Sandbox::new().run(&["-e", &format!("for n in 1..{count}; budget $n; end; record it")]);
    record(10_000).exits(0);
    record(10_001).exits(1).says("error[too-long]");
}

#[test]
fn only_a_bang_replaces_and_only_the_right_extension_is_written() {
    let sandbox = Sandbox::new().with_file("a.puz", "old").with_file("a.svg", "old");
    for (command, name) in [("save", "a.puz"), ("record", "a.puz"), ("draw", "a.svg")] {
        let refusals = format!(
            "check fails file-exists {command} a; check fails file {command}! a.txt; check fails file {command} no/a"
        );
        sandbox.run(&["-e", &format!("deal 1; {refusals}")]).exits(0);
        sandbox
            .run(&["-e", &format!("deal 1; check fails {command} b; {command}! a")])
            .exits(1)
            .says("it succeeds");
        assert_ne!(sandbox.read(name), "old");
    }
    assert_eq!(sandbox.file_names(), ["a.puz", "a.svg"]);
}

/// A limit on the size of files fails a write as a full disk does.
#[cfg(unix)]
#[test]
fn a_write_that_fails_leaves_the_old_file_whole() {
    let old = "DEAL 1; check score = 1\n";
    let sandbox = Sandbox::new().with_file("a.puz", old).with_file("a.svg", old);
    for command in [
        "-e 'deal 1; save! a'",
        "-e 'deal 1; record! a'",
        "-e 'deal 1; draw! a'",
        "fmt a.puz",
        "test --update a.puz",
    ] {
        sandbox
            .shell(&format!("ulimit -f 0; puz {command}"))
            .exits(1)
            .says("cannot write")
            .says("nothing was changed");
        assert_eq!([sandbox.read("a.puz"), sandbox.read("a.svg")], [old; 2]);
        assert_eq!(sandbox.file_names(), ["a.puz", "a.svg"]);
    }
}

#[cfg(unix)]
#[test]
fn a_read_only_folder_is_reported() {
    use std::os::unix::fs::MetadataExt;
    use std::os::unix::process::CommandExt;

    let sandbox = Sandbox::new().with_file("locked/a.puz", "DEAL 1");
    sandbox.shell("cp \"$0\" puz; chmod 755 .; chmod 666 locked/a.puz; chmod 555 locked").exits(0);
    for arguments in [["-e", "deal 1; save! locked/a"], ["fmt", "locked"]] {
        let mut command = std::process::Command::new(sandbox.path("puz"));
        // Nothing is read-only to root.
        if sandbox.path("locked").metadata().unwrap().uid() == 0 {
            command.uid(65534);
        }
        crate::sandbox::Run::capture(command.args(arguments).current_dir(sandbox.path("")), b"")
            .exits(1)
            .says("ermission denied");
        assert_eq!(sandbox.read("locked/a.puz"), "DEAL 1");
    }
    sandbox.shell("chmod 755 locked").exits(0);
}

#[cfg(unix)]
#[test]
fn a_kill_in_the_middle_of_saving_leaves_a_whole_file() {
    let sandbox = Sandbox::new();
    sandbox.run(&["-e", "deal 1; solve; save! one; deal 2; solve; save! two"]).exits(0);
    let wholes = [sandbox.read("one.puz"), sandbox.read("two.puz")];
    for _ in 0..10 {
        std::fs::write(sandbox.path("a.puz"), &wholes[0]).unwrap();
        let saving = "for n in 1..99999999; deal 2; solve; save! a; deal 1; solve; save! a; end";
        let child = Running::start(sandbox.command(&["-e", saving]).stdout(Stdio::null()));
        // Each look is at a moment at which a kill could have come.
        let mut seen = HashSet::new();
        wait_until(|| {
            let now = sandbox.read("a.puz");
            assert!(wholes.contains(&now), "{now}");
            seen.insert(now);
            seen.len() == 2
        });
        drop(child);
        assert!(wholes.contains(&sandbox.read("a.puz")));
    }
}

#[test]
fn every_recording_without_a_failed_check_passes() {
    for (flags, typed) in [
        (&[][..], "deal 1; solve; undo; budget 100; hint; solvable"),
        (&["--keep-going"], "deal HK H7; todo later; move a1"),
        (&["--memory", "1", "--budget", "300000"], "for n in 1..12; deal $n cards 24; solvable; hint; end"),
    ] {
        let sandbox = Sandbox::new();
        sandbox.run(&[flags, &["-e", &format!("{typed}; record it")]].concat());
        test_elsewhere(&sandbox.read("it.puz")).exits(0).shows("\"passed\":1");
    }
}

#[cfg(unix)]
#[test]
fn a_write_keeps_links() {
    let sandbox = Sandbox::new().with_file("a.puz", "DEAL 1;score");
    sandbox.shell("ln a.puz twin.puz; ln -s later.puz link.puz; puz fmt a.puz; puz -e 'deal 1; save! link'; test -L link.puz").exits(0);
    assert_eq!(sandbox.read("twin.puz"), "deal 1\nscore\n");
    assert!(sandbox.read("later.puz").contains("deal 1"));
}

#[cfg(unix)]
#[test]
#[ignore = "only root can give a file away, or be someone else"]
fn as_root_a_write_keeps_another_owner() {
    use std::os::unix::fs::{MetadataExt, chown};

    let sandbox = Sandbox::new().with_file("owned.puz", "DEAL 1");
    chown(sandbox.path("owned.puz"), Some(1234), Some(65534)).unwrap();
    sandbox.shell("cp \"$0\" puz; chmod 777 .; chmod 664 owned.puz").exits(0);
    let mut other = std::process::Command::new(sandbox.path("puz"));
    std::os::unix::process::CommandExt::gid(
        std::os::unix::process::CommandExt::uid(&mut other, 65534),
        65534,
    );
    crate::sandbox::Run::capture(other.args(["fmt", "owned.puz"]).current_dir(sandbox.path("")), b"")
        .exits(0);
    assert_eq!(
        (sandbox.path("owned.puz").metadata().unwrap().uid(), sandbox.read("owned.puz")),
        (1234, "deal 1\n".into())
    );

    sandbox.shell("mkdir -m 700 shut").exits(0);
    let mut other = std::process::Command::new(sandbox.path("puz"));
    std::os::unix::process::CommandExt::uid(&mut other, 65534);
    crate::sandbox::Run::capture(other.args(["test", "shut"]).current_dir(sandbox.path("")), b"")
        .exits(2)
        .says("ermission denied");
}

#[cfg(unix)]
#[test]
fn two_processes_that_keep_at_once_both_get_all_in() {
    let keeps = |range| format!("puz -e 'for n in {range}; objective $n; keep k.book; end'");
    let sandbox = Sandbox::new();
    sandbox.shell(&format!("{} & {}; wait", keeps("1..40"), keeps("41..80"))).exits(0);
    assert_eq!(sandbox.run(&["book", "list", "k.book", "--json"]).exits(0).stdout.lines().count(), 80);
}

#[cfg(target_os = "linux")]
#[test]
fn a_rewrite_changes_nobodys_access_and_keeps_attributes() {
    /// Linux's form of an ACL by which the owner and user 1234 may read, and nobody else.
    fn acl() -> Vec<u8> {
        let entries: [(u16, u16, u32); 5] = [(1, 6, !0), (2, 4, 1234), (4, 0, !0), (16, 4, !0), (32, 0, !0)];
        let entry = |(tag, may, id): (u16, u16, u32)| {
            [&tag.to_le_bytes()[..], &may.to_le_bytes(), &id.to_le_bytes()].concat()
        };
        2_u32.to_le_bytes().into_iter().chain(entries.into_iter().flat_map(entry)).collect()
    }
    let access = |path: &std::path::Path| {
        let names: std::collections::BTreeSet<_> = xattr::list(path).unwrap().collect();
        let values: Vec<_> = names.iter().map(|name| xattr::get(path, name).unwrap()).collect();
        (path.metadata().unwrap().permissions(), names, values)
    };
    for command in [&["fmt", "a.puz"][..], &["test", "--update", "a.puz"], &["-e", "deal 1; save! a"]] {
        // The file has an ACL of its own, or else only its folder has one to hand down.
        for (owner, kind) in [("a.puz", "system.posix_acl_access"), ("", "system.posix_acl_default")] {
            let sandbox = Sandbox::new().with_file("a.puz", "DEAL 1; check score = ?");
            xattr::set(sandbox.path(owner), kind, &acl()).unwrap();
            xattr::set(sandbox.path("a.puz"), "user.note", b"mine").unwrap();
            let before = access(&sandbox.path("a.puz"));
            sandbox.run(command).exits(0);
            assert_ne!(sandbox.read("a.puz"), "DEAL 1; check score = ?");
            assert_eq!(access(&sandbox.path("a.puz")), before);
        }
    }
}

#[test]
fn a_survey_replaces_no_file_unasked_and_says_so_before_it_works() {
    let sandbox = Sandbox::new()
        .with_file("old.svg", "mine")
        .with_file("old.csv", "mine")
        .with_file("deals.csv", "2C 3C");
    for (option, name) in [("--plot", "old.svg"), ("-o", "old.csv")] {
        sandbox.run(&["survey", "0..4000000000", option, name]).exits(1).says("--force").prints("");
        assert_eq!(sandbox.read(name), "mine");
        sandbox.run(&["survey", "1..2", option, name, "--force"]).exits(0);
        assert!(!sandbox.read(name).contains("mine"));
    }
    sandbox.run(&["survey", "--merge", "old.csv", "-o", "deals.csv"]).exits(1).says("--force");
    sandbox.run(&["survey", "--deals", "deals.csv", "-o", "./deals.csv", "--force"]).exits(2);
    sandbox.run(&["survey", "1..2", "-o", "both.svg", "--plot", "both.svg"]).exits(2);
    assert_eq!(sandbox.read("deals.csv"), "2C 3C");
}

#[test]
fn a_measure_stays_text_in_rows_and_charts() {
    let sandbox = Sandbox::new();
    let script = "let t = \"\u{1b}[2J\u{FFFE}\"";
    sandbox
        .run(&["survey", "1..2", "-e", script, "--measure", "$t", "-o", "-", "--plot", "a.svg"])
        .exits(0)
        .shows(r"\u{1b}[2J\u{fffe}")
        .never_mentions("\u{1b}");
    roxmltree::Document::parse(&sandbox.read("a.svg")).unwrap();
}

#[test]
fn no_cases_take_no_time() {
    Sandbox::new().run(&["test", "--format", "junit"]).shows("time=\"0.000\"");
}
