//! What marking costs beside the students' own programs, and what a program that misbehaves costs.

use std::fs;
use std::path::Path;

use crate::measure::{PUZ, report_peak, report_ratio, seconds};

const CLASS_SIZE: usize = 100;
const MARK_DIR: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/src/bin/puz/mark");

/// Copies some of the marker's own files into a folder for each student, and returns those folders.
fn class_in(folder: &Path, files: &[&str]) -> Vec<String> {
    let mut students = Vec::new();
    for number in 0..CLASS_SIZE {
        let student = folder.join(number.to_string());
        fs::create_dir(&student).unwrap();
        for file in files.iter().map(Path::new) {
            fs::copy(Path::new(MARK_DIR).join(file), student.join(file.file_name().unwrap())).unwrap();
        }
        students.push(student.to_str().unwrap().to_owned());
    }
    students
}

/// Measures the sandbox on a class of Python programs, and puz's memory while one floods its output.
pub(crate) fn class() {
    let folder = tempfile::tempdir().unwrap();
    let students = class_in(folder.path(), &["self_test/accordion.py"]);
    let marking: Vec<&str> =
        ["mark", "accordion"].into_iter().chain(students.iter().map(String::as_str)).collect();
    let unconfined = [&marking[..], &["--no-sandbox"]].concat();
    report_ratio("100 Python submissions: time against --no-sandbox", |_| {
        seconds(PUZ, &marking) / seconds(PUZ, &unconfined)
    });

    let flooder = folder.path().join("flooder");
    for flood in ["cat /dev/zero", "cat /dev/zero >&2"] {
        fs::write(&flooder, flood).unwrap();
        // Status 1 means that the submission failed, as it should.
        report_peak(
            &format!("marking `{flood}`"),
            &format!("$PUZ mark accordion --run 'sh {{}}' '{}'; [ $? = 1 ]", flooder.display()),
        );
    }
}

/// Compares marking 100 Java submissions, one at a time, with a bare `javac` for each and a bare start of
/// `java` for each of its two tasks. A round takes minutes, so there is only one.
#[cfg(target_os = "linux")]
pub(crate) fn java_class() {
    use crate::measure::report;

    let folder = tempfile::tempdir().unwrap();
    let students = class_in(folder.path(), &["self_test/Accordion.java", "starter/Card.java"]);
    let empty = folder.path().join("Empty.java");
    fs::write(&empty, "class Empty { public static void main(String[] arguments) {} }").unwrap();
    let classes = folder.path().to_str().unwrap();
    seconds("javac", &[empty.to_str().unwrap()]);

    let bare_seconds = |student: &String| {
        let sources = ["Accordion", "Card"].map(|class| format!("{student}/{class}.java"));
        let start = || seconds("java", &["-cp", classes, "Empty"]);
        seconds("javac", &["-d", classes, &sources[0], &sources[1]]) + start() + start()
    };
    let bare: f64 = students.iter().map(bare_seconds).sum();

    // The peak of puz itself is read while it runs, as its children's would otherwise be counted too.
    let start = std::time::Instant::now();
    let mut command = std::process::Command::new(PUZ);
    command.args(["mark", "accordion", "--jobs", "1"]).args(&students).stdout(std::process::Stdio::null());
    let mut puz = command.spawn().unwrap();
    let mut peak_kib = 0;
    while puz.try_wait().unwrap().is_none() {
        let status = procfs::process::Process::new(puz.id() as i32).and_then(|process| process.status());
        peak_kib = status.ok().and_then(|status| status.vmhwm).unwrap_or(peak_kib);
        std::thread::sleep(std::time::Duration::from_millis(50));
    }
    assert!(puz.wait().unwrap().success());

    let marking = start.elapsed().as_secs_f64();
    report(
        "100 Java submissions: time against bare javac and java",
        format_args!("{:.2}x, {marking:.0} s", marking / bare),
    );
    report("  memory of puz itself", format_args!("{:.1} MiB", peak_kib as f64 / 1024.0));
}

#[cfg(not(target_os = "linux"))]
pub(crate) fn java_class() {}
