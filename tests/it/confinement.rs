//! What a student's program can reach while it is marked. Every target is one that the test has made.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use crate::marking::compiled;
use crate::sandbox::{Run, Running, Sandbox, wait_until};

/// Whether a line of shell succeeds as a student's program. `$T` is the teacher's folder.
fn succeeds(class: &Sandbox, line: &str, options: &[&str]) -> bool {
    let script = format!(
        "T='{}'\nif ({line}) >&2; then echo '!worked'; else echo '!refused'; fi",
        class.path("").display()
    );
    std::fs::write(class.path("eve/try.sh"), script).unwrap();
    let fixed =
        ["mark", "accordion", "--task", "moves", "--count", "1", "--json", "--run", "sh {}/try.sh", "eve"];
    let run = Run::capture(class.command(&[&fixed, options].concat()).env("TEACHERS_KEY", "secret"), b"");
    assert!(run.exits(1).stdout.contains("!worked") || run.stdout.contains("!refused"), "{}", run.stdout);
    run.stdout.contains("!worked")
}

fn class() -> Sandbox {
    Sandbox::new()
        .with_file("eve/data", "mine")
        .with_file("ada/work", "hers")
        .with_file("answers", "the teacher's")
}

#[test]
fn a_program_has_its_own_files_and_processes() {
    let class = class();
    for line in [
        "cat data && echo more >> data && cp data old && mkdir -p new && mv old new",
        "echo scratch > $TMPDIR/file && cat $(mktemp)",
        "echo true > made && chmod +x made && ./made",
        "sleep 50 & kill $!",
    ] {
        assert!(succeeds(&class, line, &[]), "{line}");
    }
    assert_eq!(class.read("eve/data"), "mine");
}

#[test]
fn what_it_can_do_with_no_sandbox_it_cannot_do_in_one() {
    let (class, probe) = (class(), compiled("probe"));
    std::fs::copy(probe, class.path("eve/probe")).unwrap();
    std::os::unix::fs::symlink(class.path("ada/work"), class.path("eve/link")).unwrap();
    let (tcp, udp) = (TcpListener::bind("127.0.0.1:0").unwrap(), UdpSocket::bind("127.0.0.1:0").unwrap());
    let _unix = UnixListener::bind(class.path("socket")).unwrap();
    let bystander = Running::start(Command::new("sleep").arg("80"));
    for line in [
        "cat $T/ada/work",
        "cat link",
        "cat $T/answers",
        "ls $T",
        "ls ../../..",
        "echo >> $T/eve/data",
        "ln -sf answers $T/marks.csv",
        "true > $T/ada/work",
        "test -n \"$TEACHERS_KEY\"",
        "cat /proc/$PPID/cmdline",
        "kill -0 $PPID",
        "truncate -s 65M large",
        "./probe memory 2100",
        &format!("kill -0 {}", bystander.id()),
        &format!("./probe tcp {}", tcp.local_addr().unwrap().port()),
        &format!("./probe udp {}", udp.local_addr().unwrap().port()),
        "./probe unix $T/socket",
    ] {
        assert!(!succeeds(&class, line, &[]) && succeeds(&class, line, &["--no-sandbox"]), "{line}");
    }
}

#[test]
fn it_cannot_change_the_mode_or_the_time_of_anothers_file() {
    let class = class();
    let look = || {
        class
            .path("answers")
            .metadata()
            .map(|found| (found.permissions().mode(), found.modified().unwrap()))
            .unwrap()
    };
    let before = look();
    succeeds(&class, "chmod 0 $T/answers; touch -c -d 2001-01-01 $T/answers", &[]);
    assert_eq!(look(), before);
}

#[test]
fn allow_grants_reading_but_never_of_a_submission() {
    let class = class();
    let options = ["--allow", ".", "ada"];
    assert!(succeeds(&class, "cat $T/answers", &options));
    assert!(!succeeds(&class, "cat $T/ada/work || echo >> $T/answers", &options));
}

#[test]
fn however_puz_ends_no_process_of_a_students_lives_on() {
    let is_running = |name: &str| {
        let lines = std::fs::read_dir("/proc")
            .unwrap()
            .flatten()
            .filter_map(|entry| std::fs::read(entry.path().join("cmdline")).ok());
        lines.into_iter().any(|line| line == format!("sleep\0{name}\0").as_bytes())
    };
    let ways = [
        ("KILL", "--force"),
        ("KILL", "--no-sandbox"),
        ("TERM", "--force"),
        ("HUP", "--force"),
        ("INT", "--force"),
    ];
    for (index, (signal, option)) in ways.into_iter().enumerate() {
        let time = format!("200.{index}{}", std::process::id());
        let class = Sandbox::new()
            .with_file("eve", format!("trap '' TERM HUP INT; (setsid sleep {time} &); sleep 100"));
        let mut command =
            class.command(&["mark", "accordion", "--timeout", "80", "--run", "sh {}", option, "eve"]);
        let puz =
            Running::start(command.env("TMPDIR", class.path("")).stdout(Stdio::null()).stderr(Stdio::null()));
        wait_until(|| is_running(&time));
        // Where the tests run under `nohup`, so does puz, and rightly ignores the signal.
        let is_ignored = signal == "HUP" && class.shell("kill -HUP $$").status == Some(0);
        puz.signal(if is_ignored { "TERM" } else { signal });
        puz.finish();
        wait_until(|| !is_running(&time));
        assert!(signal == "KILL" || class.file_names() == ["eve"], "{signal}");
    }
}
