//! The columns `source` and `files`: digests of all that decides a survey's rows and is in no other.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use puz::lang::tree::{FileAccess, FileName, InputFile};
use puz::lang::{Arg, Measure};
use puz::{Script, Settings, text};
use sha2::{Digest, Sha256};

use super::deals::{Deals, List};
use super::error::RowError;
use crate::system::{as_saved, read_text};

/// What is known of a survey before it runs.
#[derive(Default)]
pub(super) struct SourceDigest {
    digest: Sha256,
    seen: HashSet<PathBuf>,
    searches: bool,
    takes_objectives: bool,
    /// Whether the name of some file is known only when the script runs, so each row must list its own.
    pub(super) names_files_late: bool,
    /// `None` for numbered deals that only their measures are asked of.
    pub(super) cell: Option<String>,
}

/// Line ends and encodings do not count, so that a file is the same on every machine.
fn add_text(digest: &mut Sha256, text: &str) {
    text::lines(text.trim_end()).for_each(|line| digest.update([line.text, "\n"].concat()));
}

/// The letter keeps a spreadsheet from reading it as a number.
fn short(digest: Sha256) -> String {
    digest.finalize()[..6].iter().fold("s".to_owned(), |text, byte| format!("{text}{byte:02x}"))
}

impl SourceDigest {
    /// Only what can change a row goes in, so that a run may be resumed under another budget where that is sound.
    pub(super) fn new(
        deals: &Deals,
        script: Option<&Script>,
        measures: &[Measure],
        settings: &Settings,
    ) -> SourceDigest {
        let searches = measures.iter().any(Measure::depends_on_budget);
        let mut source = SourceDigest {
            digest: Sha256::new_with_prefix(settings.seed.to_le_bytes()),
            searches,
            ..SourceDigest::default()
        };
        match &deals.list {
            List::Numbered(_) if script.is_none() && !searches => return source,
            List::Numbered(_) => {}
            List::Own(deals) => {
                deals.iter().for_each(|(line, table)| source.digest.update(format!("{line}: {table}\n")))
            }
        }
        script.inspect(|script| source.add_script(script));
        if source.searches {
            let limits = settings.limits;
            source.digest.update(format!(
                "puz {}, budget {}, memory {}",
                env!("CARGO_PKG_VERSION"),
                limits.budget,
                limits.memory_mib
            ));
        }
        if let Some(book) = settings.book.as_ref().filter(|_| source.takes_objectives) {
            source.digest.update(book.to_string());
        }
        source.cell = Some(short(source.digest.clone()));
        source
    }

    fn add_script(&mut self, script: &Script) {
        add_text(&mut self.digest, script.text());
        for statement in script.all_statements() {
            statement.kind.for_self_and_tried(&mut |kind| {
                let traits = kind.traits();
                self.searches |= traits.searches;
                self.takes_objectives |= traits.uses_book;
                if let Some(FileAccess::Read(name, kind)) = traits.file {
                    self.add_file(script, name, kind);
                }
            });
        }
    }

    fn add_file(&mut self, script: &Script, name: &FileName, kind: InputFile) {
        let path = match &name.text {
            Arg::Written(written) if !name.has_tilde => {
                as_saved(&script.origin().resolve(&written.value), kind.extension())
            }
            // What is loaded so may do anything.
            _ => return (self.names_files_late, self.searches, self.takes_objectives) = (true, true, true),
        };
        // A file that cannot be read is reported if the script comes to it.
        if let Ok(path) = path.canonicalize()
            && path.is_file()
            && let Ok((origin, text)) = read_text(&path)
            && self.seen.insert(path)
        {
            match (kind == InputFile::Script).then(|| Script::loaded(origin, text.content.clone())) {
                Some(Ok(loaded)) => self.add_script(&loaded),
                _ => add_text(&mut self.digest, &text.content),
            }
        }
    }
}

/// What rows have said of the files that they read, by name.
#[derive(Default)]
pub(super) struct FileDigests(BTreeMap<String, String>);

pub(super) fn digest_of(bytes: &[u8]) -> String {
    let mut digest = Sha256::new();
    add_text(&mut digest, &text::read(bytes).map(|text| text.content).unwrap_or_default());
    short(digest)
}

impl FileDigests {
    pub(super) fn note(&mut self, name: &Path, digest: &str) {
        self.0.insert(name.display().to_string(), digest.to_owned());
    }

    /// Such as `s0123456789ab helper.puz|sba9876543210 deck.txt`.
    pub(super) fn into_cell(self) -> String {
        self.0.iter().map(|(name, digest)| format!("{digest} {name}")).collect::<Vec<_>>().join("|")
    }

    /// Refuses a cell that disagrees with an earlier one, or with what `now` says of a file.
    pub(super) fn admit(&mut self, cell: &str, now: impl Fn(&str) -> Option<String>) -> Result<(), RowError> {
        for (digest, name) in cell.split('|').filter_map(|file| file.split_once(' ')) {
            if self.0.entry(name.to_owned()).or_insert_with(|| now(name).unwrap_or(digest.to_owned()))
                != digest
            {
                return Err(RowError::OtherFile(name.to_owned()));
            }
        }
        Ok(())
    }
}
