//! Gives the newest version of each resubmitted file its original name.
//!
//! Canvas calls a second upload of `Accordion.java` `Accordion-1.java`, and a browser calls a second
//! download `Accordion (1).java`. Neither compiles under that name.

use std::collections::{BTreeMap, HashMap};
use std::path::{Path, PathBuf};
use std::{fs, io};

use super::copier::has_extension;

/// The name under which each renamed file was handed in, by its new path.
pub(crate) type OriginalNames = HashMap<PathBuf, PathBuf>;

/// Among `files`, finds each set of versions of one file, and puts the newest in the original's place.
///
/// Older sources and zips are deleted. Other files keep their own names too, as `deal-1.txt` and
/// `deal-2.txt` may be two files that the program reads.
pub(crate) fn adopt_newest(
    files: impl Iterator<Item = PathBuf>,
    renamed: &mut OriginalNames,
) -> io::Result<()> {
    let mut versions: BTreeMap<PathBuf, BTreeMap<Vec<u64>, PathBuf>> = BTreeMap::new();
    for path in files {
        if let Some((original, version)) = split_version(&path) {
            versions.entry(original).or_default().insert(version, path);
        }
    }

    for (original, mut older) in versions {
        let Some((_, newest)) = older.pop_last() else { continue };
        if original.is_dir() || original.is_symlink() {
            continue;
        }
        if is_source_or_zip(&original) {
            older.values().try_for_each(fs::remove_file)?;
            fs::rename(&newest, &original)?;
        } else {
            let _ = fs::remove_file(&original);
            fs::hard_link(&newest, &original)?;
        }
        renamed.insert(original, newest);
    }
    Ok(())
}

pub(crate) fn is_source_or_zip(path: &Path) -> bool {
    ["java", "py", "zip"].iter().any(|extension| has_extension(path, extension))
}

/// Splits `Card-2.java` into `Card.java` and `[2]`. A file that was itself uploaded under such a name may
/// have several numbers. Returns `None` for a name that has none.
fn split_version(path: &Path) -> Option<(PathBuf, Vec<u64>)> {
    let mut stem = path.file_stem()?.to_str()?;
    let mut version = Vec::new();
    while let Some((rest, number)) = split_last_number(stem) {
        version.insert(0, number);
        stem = rest;
    }
    let extension = path.extension()?.to_str()?;
    (!version.is_empty()).then(|| (path.with_file_name(format!("{stem}.{extension}")), version))
}

fn split_last_number(stem: &str) -> Option<(&str, u64)> {
    let (rest, digits) = match stem.strip_suffix(')') {
        Some(unclosed) => unclosed.rsplit_once('(')?,
        None => stem.rsplit_once('-')?,
    };
    Some((rest.trim_end(), digits.parse().ok()?)).filter(|(rest, _)| !rest.is_empty())
}
