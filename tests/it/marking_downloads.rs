//! Marks downloads from Canvas and Moodle, and fills in their gradebooks.
//!
//! Each student hands in a file `lab.txt`, whose text names the bug that tests/class/student.rs is to have.

use std::io::{Cursor, Write};

use zip::write::SimpleFileOptions;

use crate::marking::STUDENT_PROGRAM;
use crate::sandbox::{Run, Sandbox};

/// A bug that costs one of the two marks.
const BUG: &[u8] = b"misses-d3";

/// Returns a zip of some files.
pub(crate) fn zip_of(files: &[(&str, &[u8])]) -> Vec<u8> {
    let mut zip = zip::ZipWriter::new(Cursor::new(Vec::new()));
    for (name, contents) in files {
        zip.start_file(*name, SimpleFileOptions::default()).unwrap();
        zip.write_all(contents).unwrap();
    }
    zip.finish().unwrap().into_inner()
}

fn mark(class: &Sandbox, arguments: &[&str]) -> Run {
    let run = format!("'{}' {{}}/lab.txt", *STUDENT_PROGRAM);
    class.run(
        &[&["mark", "accordion", "--seed", "0", "--force", "--grades", "out.csv", "--run", &run], arguments]
            .concat(),
    )
}

/// Returns a folder that has a download both as `class.zip` and unpacked in `class`.
fn download(files: &[(&str, &[u8])]) -> Sandbox {
    let zipped = Sandbox::new().with_file("class.zip", zip_of(files));
    files.iter().fold(zipped, |class, (name, contents)| class.with_file(&format!("class/{name}"), contents))
}

fn canvas() -> Sandbox {
    download(&[
        ("ada_101_9001_lab.txt", b""),
        ("bo_LATE_102_9002_lab-9.txt", b""),
        ("bo_LATE_102_9003_lab-10.txt", BUG),
        ("cy_103_9004_work.zip", &zip_of(&[("work/lab.txt", BUG), ("__MACOSX/work/._lab.txt", b"")])),
        ("di_104_9005_work.zip", b"not a zip"),
    ])
}

#[test]
fn a_canvas_download_has_a_row_for_each_student_however_it_is_named() {
    let class = canvas();
    let files = [
        "ada_101_9001_lab.txt",
        "bo_LATE_102_9002_lab-9.txt",
        "bo_LATE_102_9003_lab-10.txt",
        "cy_103_9004_work.zip",
        "di_104_9005_work.zip",
    ]
    .map(|name| format!("class/{name}"));
    for paths in [&["class.zip"][..], &["class"], &files.each_ref().map(String::as_str)] {
        mark(&class, paths)
            .exits(1)
            .shows("bo_102 (late)")
            .shows("di_104 needs a look: its zip cannot be read");
        assert_eq!(
            class.read("out.csv"),
            "\u{FEFF}submission,mark,out_of,seed,moves,play,name,id,late\n\
             ada_101,2,2,0,1,1,ada,101,no\n\
             bo_102,1,2,0,0,1,bo,102,yes\n\
             cy_103,1,2,0,0,1,cy,103,no\n\
             di_104,,2,0,,,di,104,no\n"
        );
    }
}

#[test]
fn a_students_own_data_files_are_not_taken_for_a_download() {
    let class = Sandbox::new()
        .with_file("ada/lab.txt", "")
        .with_file("ada/src/x", "")
        .with_file("ada/case_1_1_in.txt", "")
        .with_file("ada/case_2_1_in.txt", "");
    mark(&class, &["ada"]).exits(0).shows("1 of 1");
}

#[test]
fn a_zip_that_escapes_or_is_too_large_needs_a_look_and_harms_nobody() {
    let mut huge = zip_of(&[("lab.txt", b"")]);
    // The central directory's entry says that the file unpacks to 1 GiB.
    let entry = huge.windows(4).position(|bytes| bytes == b"PK\x01\x02").unwrap();
    huge[entry + 24..entry + 28].copy_from_slice(&(1u32 << 30).to_le_bytes());
    let class = Sandbox::new()
        .with_file("escapes.zip", zip_of(&[("..\\..\\..\\..\\planted", b"")]))
        .with_file("huge.zip", huge)
        .with_file("fine.zip", zip_of(&[("lab.txt", b"")]));
    mark(&class, &["escapes.zip", "huge.zip", "fine.zip"])
        .exits(1)
        .shows("leads out of its folder")
        .shows("huge.zip needs a look: it has more than 256 MiB")
        .shows("1 of 3 with full marks, and 2 left blank");
}

const GRADEBOOK: &str = "\
Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7),Accordion lab (8),Current Score
,,,,,Manual Posting,,
    Points Possible,,,,,5.00,15.00,(read only)
\"Lovelace, Ada\",101,007,ada,A,4.50,,=90
\"Bo, B\",102,,bo,A,,3.00,
\"Di, D\",104,,di,A,1.00,9.00,
\"Ed, E\",105,,ed,A,EX,2.00,
";

#[test]
fn a_canvas_gradebook_gains_the_marks_and_nothing_else() {
    let filled = GRADEBOOK.replace("4.50,,", "4.50,15,").replace(",3.00,", ",7.5,");
    let saved_by_a_spreadsheet = format!("Marks\r\n\r\n{}", GRADEBOOK.replace('\n', "\r\n,,\r\n"));
    for export in [GRADEBOOK, &saved_by_a_spreadsheet] {
        let class = canvas().with_file("export.csv", export);
        mark(&class, &["--gradebook", "export.csv", "class.zip"])
            .exits(1)
            .shows("no submission from Ed, E (105)")
            .shows("no student in the gradebook for cy_103");
        assert_eq!(class.read("out.csv"), filled);
    }

    let class = canvas().with_file("export.csv", GRADEBOOK.replace("Points Possible", "Puntos posibles"));
    mark(&class, &["--gradebook", "export.csv", "class.zip"]).exits(1);
    assert!(class.read("out.csv").contains("4.50,15,"));
}

#[test]
fn a_gradebook_that_is_in_doubt_is_refused_before_anything_is_written() {
    let unnamed = GRADEBOOK.replace("Accordion lab", "Lab 3");
    let class = canvas()
        .with_file("unnamed.csv", &unnamed)
        .with_file("moodle.csv", "Identifier,Grade\nParticipant 101,\n")
        .with_file("open.csv", GRADEBOOK.replace("Ed, E\"", "Ed"))
        .with_file("other.csv", "name,mark\n");
    for (file, said) in [
        ("unnamed.csv", "--column, as one of: Quiz (7); Lab 3 (8)"),
        ("moodle.csv", "no submission is from a Moodle download"),
        ("open.csv", "never closed"),
        ("other.csv", "neither Canvas's columns"),
    ] {
        mark(&class, &["--gradebook", file, "class.zip"]).exits(2).says(said);
        assert!(!class.path("out.csv").exists());
    }
    mark(&class, &["--gradebook", "unnamed.csv", "--column", "lab 3", "class.zip"]).exits(1);
    assert!(class.read("out.csv").contains("4.50,15,"));
}

#[test]
fn a_moodle_worksheet_is_filled_from_folders_or_flat_files() {
    let worksheet = "\u{FEFF}Identifier;Full name;Grade;Maximum Grade;Feedback comments\n\
                     Participant 7;Zoë Ng;;25,00;\"two\nlines\"\n\
                     Participant 8;Al B;;25,00;\n";
    let class = download(&[
        ("Zoë Ng_7_assignsubmission_file_/lab.txt", BUG),
        ("Al B_8_assignsubmission_file_lab.txt", b""),
    ])
    .with_file("sheet.csv", worksheet);
    for path in ["class.zip", "class"] {
        mark(&class, &["--gradebook", "sheet.csv", path]).exits(1);
        assert_eq!(class.read("out.csv"), worksheet.replace("Ng;;", "Ng;12,5;").replace("B;;", "B;25;"));
    }
}
