//! The columns `source` and `files`, which keep rows that were made in different ways from being mixed.
//!
//! A row shows its deal, size and rules, but not the script, the seed or the `--deals` file that also decided
//! it. `source` is a digest of those inputs, and is the same in every row of a survey. Resuming and merging
//! refuse a row with another digest.
//!
//! The digest is taken before the survey runs, so it cannot cover a file that the script names by a
//! variable. Each row of such a survey has a `files` cell too, with a digest of every file that the row read.

use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};

use puz::lang::Arg;
use puz::lang::tree::{FileAccess, FileName, InputFile};
use puz::{Script, Settings, text};
use sha2::{Digest, Sha256};

use super::deals::{DealList, Deals};
use super::error::RowError;
use super::measure::SurveyMeasure;
use crate::system::{read_text, with_default_extension};

/// How many bytes of a SHA-256 digest are written in a cell.
const DIGEST_BYTES: usize = 6;

/// The digest of a survey's inputs, as far as they are known before it runs.
#[derive(Default)]
pub(super) struct SourceDigest {
    hasher: Sha256,
    /// The files that have been hashed, so that scripts which load each other are each hashed once.
    hashed_files: HashSet<PathBuf>,
    /// Whether a value may depend on how far a search got, and so on the limits and on puz's version.
    depends_on_limits: bool,
    /// Whether the script may take objectives from the book.
    uses_book: bool,
    /// Whether some file's name is known only when the script runs, so that each row must list its files.
    pub(super) has_computed_file_names: bool,
    /// The `source` cell, or `None` if the other columns say it all. They do for numbered deals with no
    /// script, unless a measure depends on the budget.
    pub(super) cell: Option<String>,
}

impl SourceDigest {
    /// Hashes the inputs of a survey.
    ///
    /// Only what can change a decided value goes in. The budget is left out if it merely decides which
    /// values are `unknown`, so that such a survey can be resumed with a larger one.
    pub(super) fn new(
        deals: &Deals,
        script: Option<&Script>,
        measures: &[SurveyMeasure],
        settings: &Settings,
    ) -> SourceDigest {
        let mut source = SourceDigest {
            hasher: Sha256::new_with_prefix(settings.seed.to_le_bytes()),
            depends_on_limits: measures.iter().any(SurveyMeasure::depends_on_budget),
            ..SourceDigest::default()
        };

        match &deals.list {
            DealList::Numbered(_) if script.is_none() && !source.depends_on_limits => return source,
            // The range is left out, so that a survey can be extended, or split into parts.
            DealList::Numbered(_) => {}
            DealList::FromFile(deals) => {
                for (line, table) in deals {
                    source.hasher.update(format!("{line}: {table}\n"));
                }
            }
        }

        if let Some(script) = script {
            source.add_script(script);
        }
        if source.depends_on_limits {
            let version = env!("CARGO_PKG_VERSION");
            let limits = settings.limits;
            source
                .hasher
                .update(format!("puz {version}, budget {}, memory {}", limits.budget, limits.memory_mib));
        }
        if source.uses_book
            && let Some(book) = &settings.book
        {
            source.hasher.update(book.to_string());
        }

        source.cell = Some(short_digest(source.hasher.clone()));
        source
    }

    /// Hashes a script and the files that it reads, and notes what else its statements depend on.
    fn add_script(&mut self, script: &Script) {
        hash_text(&mut self.hasher, script.text());
        for statement in script.all_statements() {
            statement.kind.walk_statements(&mut |kind| {
                let traits = kind.traits();
                self.depends_on_limits |= traits.searches;
                self.uses_book |= traits.uses_book;
                if let Some(FileAccess::Read(name, file_kind)) = traits.file {
                    self.add_file(script, name, file_kind);
                }
            });
        }
    }

    /// Hashes a file that `script` reads, if its name is written out. A loaded script is followed in turn.
    fn add_file(&mut self, script: &Script, name: &FileName, kind: InputFile) {
        let path = match &name.text {
            Arg::Written(written) if !name.has_tilde => {
                with_default_extension(&script.origin().resolve(&written.value), kind.extension())
            }
            _ => {
                // The file cannot be examined now, and it may be a script that does anything.
                self.has_computed_file_names = true;
                self.depends_on_limits = true;
                self.uses_book = true;
                return;
            }
        };

        if kind == InputFile::Script && name.is_built_in() && !path.exists() {
            hash_text(&mut self.hasher, puz::interpreter::STRATEGIES);
        }

        // A file that cannot be read is reported if the script comes to it.
        if let Ok(path) = path.canonicalize()
            && path.is_file()
            && let Ok((origin, text)) = read_text(&path)
            && self.hashed_files.insert(path)
        {
            if kind == InputFile::Script
                && let Ok(loaded) = Script::parse_loaded(origin, text.content.clone())
            {
                self.add_script(&loaded);
            } else {
                hash_text(&mut self.hasher, &text.content);
            }
        }
    }
}

/// The digests of some files, by name. They are either those that one row has read, or all that the rows of
/// a survey have listed so far.
#[derive(Default)]
pub(super) struct FileDigests(BTreeMap<String, String>);

impl FileDigests {
    pub(super) fn insert(&mut self, name: &Path, digest: &str) {
        self.0.insert(name.display().to_string(), digest.to_owned());
    }

    /// Returns the digests as a `files` cell, such as `sba9876543210 deck.txt|s0123456789ab helper.puz`.
    pub(super) fn into_cell(self) -> String {
        self.0.iter().map(|(name, digest)| format!("{digest} {name}")).collect::<Vec<_>>().join("|")
    }

    /// Checks that each file in a `files` cell has the digest that is expected of it.
    ///
    /// The first time that a file is met, `required_digest` is asked what to expect. If it gives `None`, the
    /// cell is believed, and later cells must agree with it.
    pub(super) fn check_cell(
        &mut self,
        cell: &str,
        required_digest: impl Fn(&str) -> Option<String>,
    ) -> Result<(), RowError> {
        for (digest, name) in cell.split('|').filter_map(|file| file.split_once(' ')) {
            let entry = self.0.entry(name.to_owned());
            let expected = entry.or_insert_with(|| required_digest(name).unwrap_or(digest.to_owned()));
            if expected != digest {
                return Err(RowError::OtherFileVersion(name.to_owned()));
            }
        }
        Ok(())
    }
}

/// Returns the digest of a text file's contents, for a `files` cell. The file's encoding does not count.
pub(super) fn file_digest(bytes: &[u8]) -> String {
    let content = text::read(bytes).map(|text| text.content).unwrap_or_default();
    let mut hasher = Sha256::new();
    hash_text(&mut hasher, &content);
    short_digest(hasher)
}

/// Hashes `text` without regard to its kind of line end or to white space at its end, so that a file has the
/// same digest on every machine.
fn hash_text(hasher: &mut Sha256, text: &str) {
    for line in text::lines(text.trim_end()) {
        hasher.update([line.text, "\n"].concat());
    }
}

/// Returns the start of the hash in hexadecimal, such as `s0123456789ab`. The `s` keeps a spreadsheet from
/// reading it as a number.
fn short_digest(hasher: Sha256) -> String {
    hasher.finalize()[..DIGEST_BYTES].iter().fold("s".to_owned(), |text, byte| format!("{text}{byte:02x}"))
}
