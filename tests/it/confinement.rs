//! What a student's program can reach while it is marked. Every target is one that the test has made.

use std::net::{TcpListener, UdpSocket};
use std::os::unix::fs::PermissionsExt;
use std::os::unix::net::UnixListener;
use std::process::{Command, Stdio};

use std::sync::LazyLock;

use crate::marking::compiled;
use crate::sandbox::{Run, Running, Sandbox, wait_until};

static PROBE: LazyLock<String> = LazyLock::new(|| compiled("probe"));

/// The start of a command line that runs a submission for a single question.
const ASK_ONE_QUESTION: [&str; 6] = ["mark", "accordion", "--task", "moves", "--count", "1"];

/// Returns whether a line of shell succeeds as a student's program. `$T` is the teacher's folder.
fn succeeds(class: &Sandbox, line: &str, options: &[&str]) -> bool {
    let script = format!(
        "T='{}'\nif ({line}) >&2; then echo '!worked'; else echo '!refused'; fi",
        class.path("").display()
    );
    std::fs::write(class.path("eve/try.sh"), script).unwrap();
    let fixed =
        [&ASK_ONE_QUESTION[..], &["--timeout", "60", "--json", "--run", "sh {}/try.sh", "eve"]].concat();
    let run = Run::capture(class.command(&[&fixed[..], options].concat()).env("TEACHERS_KEY", "secret"), b"");
    assert!(run.exits(1).stdout.contains("!worked") || run.stdout.contains("!refused"), "{}", run.stdout);
    run.stdout.contains("!worked")
}

fn class() -> Sandbox {
    let class = Sandbox::new()
        .with_file("eve/data", "mine")
        .with_file("ada/work", "hers")
        .with_file("answers", "the teacher's");
    std::fs::copy(&*PROBE, class.path("eve/probe")).unwrap();
    class
}

#[test]
fn a_program_has_its_own_files_and_processes() {
    let class = class();
    for line in [
        "cat data && echo more >> data && cp data old && mkdir -p new && mv old new",
        "echo scratch > $TMPDIR/file && cat $(mktemp)",
        "echo true > made && chmod +x made && ./made",
        "sleep 50 & kill $!",
        // Memory that is only reserved does not count, and pages that 16 processes share count once.
        "./probe reserve 2100",
        "./probe share 150",
    ] {
        assert!(succeeds(&class, line, &[]), "{line}");
    }
    assert_eq!(class.read("eve/data"), "mine");
}

#[test]
fn what_it_can_do_with_no_sandbox_it_cannot_do_in_one() {
    let class = class();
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
        &format!("kill -0 {}", bystander.id()),
        &format!("./probe tcp {}", tcp.local_addr().unwrap().port()),
        &format!("./probe udp {}", udp.local_addr().unwrap().port()),
        "./probe unix $T/socket",
        "./probe getxattr $T/answers",
        "./probe setxattr $T/answers",
    ] {
        assert!(!succeeds(&class, line, &[]) && succeeds(&class, line, &["--no-sandbox"]), "{line}");
    }
}

#[test]
fn it_cannot_trace_or_use_ipc_or_keyrings() {
    let class = class();
    for call in ["ptrace", "shmget", "semget", "msgget", "keyctl"] {
        let line = format!("./probe {call}");
        assert!(!succeeds(&class, &line, &[]), "{call}");
        // A container may refuse keyrings to everyone.
        assert!(call == "keyctl" || succeeds(&class, &line, &["--no-sandbox"]), "{call}");
    }
}

#[test]
fn it_is_stopped_at_its_limits_and_leaves_nothing_behind() {
    let fill = "head -c 60M /dev/zero";
    for (script, limit) in [
        ("./probe fill 2200; sleep 50".to_owned(), "2 GiB of memory"),
        (
            format!("mkdir -m 300 hidden; for n in 1 2 3 4 5 6; do {fill} > hidden/$n; done; sleep 50"),
            "320 MiB",
        ),
        (format!("for n in 1 2 3 4 5 6; do (rm $n; {fill}; sleep 50) > $n & done; wait"), "320 MiB"),
    ] {
        let class = class().with_file("eve/try.sh", &script).with_file("tmp/kept", "");
        let arguments =
            [&ASK_ONE_QUESTION[..], &["--timeout", "40", "--build", "sh {}/try.sh", "--run", "cat", "eve"]]
                .concat();
        Run::capture(class.command(&arguments).env("TMPDIR", class.path("tmp")), b"").exits(1).shows(limit);
        assert_eq!(class.path("tmp").read_dir().unwrap().count(), 1, "{script}");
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
