//! Reads the names that Canvas and Moodle, the learning management systems, give to downloaded work.
//!
//! ```text
//! Canvas   lovelaceada_LATE_101_9001_Accordion-1.java      name, lateness, user ID, file ID, file
//! Moodle   Ada Lovelace_77_assignsubmission_file/          a folder, with or without a final `_`
//!          Ada Lovelace_77_assignsubmission_file_Card.java or a file that has that prefix
//! ```

use std::path::PathBuf;

use super::copier::safe_path;

/// A learning management system. Each numbers its students in its own way.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, strum::Display)]
pub(crate) enum System {
    Canvas,
    Moodle,
}

/// The student whom a download names.
#[derive(Clone, Debug)]
pub(crate) struct Student {
    pub(crate) system: System,
    /// The ID by which the system's gradebook knows the student.
    pub(crate) id: String,
    pub(crate) name: String,
    /// Whether the work was late. Moodle's download does not say.
    pub(crate) is_late: Option<bool>,
}

/// What the name of one file or folder in a download says.
pub(super) struct Upload {
    pub(super) student: Student,
    /// The student's own name for the file. It is empty for a folder that is the whole submission.
    pub(super) path: PathBuf,
    /// Canvas's number for the upload, or 0.
    pub(super) file_id: u64,
}

pub(super) fn parse_file_name(name: &str) -> Option<Upload> {
    parse_moodle(name).or_else(|| parse_canvas(name))
}

pub(super) fn parse_folder_name(name: &str) -> Option<Upload> {
    parse_moodle(name)
}

/// Parses the path of a file in a zip. A download that was unpacked and zipped again has one more
/// folder at the top.
pub(super) fn parse_entry_name(name: &str) -> Option<Upload> {
    let parse_at_top = |name: &str| match name.split_once('/') {
        None => parse_file_name(name),
        Some((folder, rest)) => {
            let upload = parse_folder_name(folder)?;
            Some(Upload { path: upload.path.join(safe_path(rest)?), ..upload })
        }
    };
    parse_at_top(name).or_else(|| parse_at_top(name.split_once('/')?.1))
}

fn is_number(text: &str) -> bool {
    !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit())
}

fn parse_moodle(name: &str) -> Option<Upload> {
    let (who, what) = name.split_once("_assignsubmission_")?;
    let (full_name, id) = who.rsplit_once('_').filter(|(_, id)| is_number(id))?;
    // The kind of submission, such as `file` or `onlinetext`, comes before the file's name.
    let file = what.split_once('_').map_or("", |(_kind, file)| file);

    let student =
        Student { system: System::Moodle, id: id.to_owned(), name: full_name.to_owned(), is_late: None };
    Some(Upload { student, path: safe_path(file)?, file_id: 0 })
}

fn parse_canvas(name: &str) -> Option<Upload> {
    let words: Vec<&str> = name.split('_').collect();
    let (id_index, file_id, file) = (1..words.len()).find_map(|index| {
        // With anonymous marking, the name is `anon` and the ID has letters in it.
        if !is_number(words[index]) && words[index - 1] != "anon" {
            return None;
        }
        match &words[index + 1..] {
            [file_id, file @ ..] if is_number(file_id) && !file.is_empty() => {
                Some((index, file_id.parse().ok()?, file.join("_")))
            }
            // Work that was typed in or linked to has no file ID.
            [file @ ("text.html" | "link.html")] => Some((index, 0, file.to_string())),
            _ => None,
        }
    })?;

    // A surname comes first, so that word is never the mark of lateness unless it is in capitals.
    let is_late_mark = |index: usize| words[index] == "LATE" || index > 0 && words[index] == "late";
    let name_words: Vec<&str> =
        (0..id_index).filter(|&index| !is_late_mark(index)).map(|index| words[index]).collect();
    let student = Student {
        system: System::Canvas,
        id: words[id_index].to_owned(),
        name: name_words.join("_"),
        is_late: Some(name_words.len() < id_index),
    };
    Some(Upload { student, path: safe_path(&file).filter(|path| path.file_name().is_some())?, file_id })
}

#[cfg(test)]
mod tests {
    use super::*;

    fn parsed(name: &str) -> Option<String> {
        let Upload { student, path, .. } = parse_entry_name(name)?;
        let path = path.to_string_lossy().replace('\\', "/");
        Some(format!("{} | {} | {:?} | {path}", student.name, student.id, student.is_late))
    }

    #[test]
    fn each_form_of_name_gives_its_student_and_file() {
        for (name, expected) in [
            ("ada_101_9001_Card.java", "ada | 101 | Some(false) | Card.java"),
            ("de_la_cruz_LATE_7_8_lab_2_3_x.zip", "de_la_cruz | 7 | Some(true) | lab_2_3_x.zip"),
            ("late_5_6_a.py", "late | 5 | Some(false) | a.py"),
            ("LATE_anon_x7Yk2_44_a.py", "anon | x7Yk2 | Some(true) | a.py"),
            ("ada_101_link.html", "ada | 101 | Some(false) | link.html"),
            ("Zoë Ng_77_assignsubmission_file/src/A.java", "Zoë Ng | 77 | None | src/A.java"),
            ("lab/Zoë Ng_77_assignsubmission_file_/A.java", "Zoë Ng | 77 | None | A.java"),
            ("Zoë Ng_77_assignsubmission_file_my_lab.zip", "Zoë Ng | 77 | None | my_lab.zip"),
        ] {
            assert_eq!(parsed(name).as_deref(), Some(expected));
        }
        for name in ["Accordion.java", "lab_2_final.zip", "a_1_2_..", "Al_1_assignsubmission_file/../x"] {
            assert_eq!(parsed(name), None, "{name}");
        }
    }
}
