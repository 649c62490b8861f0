//! The file that a survey writes, and how it is resumed.
//!
//! Rows are appended strictly in the order of the [`Plan`]. So however a survey stops, its file holds the
//! header and the plan's first rows, and perhaps the beginning of one more, which is called a *torn* row:
//!
//! ```text
//! deal,cards,solvable,positions,moves
//! 44,3,no,0,
//! 45,3,yes,3,c1 b1
//! 46,3,n
//! ```
//!
//! Resuming this file checks that deals 44 and 45 are the plan's rows 0 and 1, cuts off `46,3,n`, and goes on
//! from row 2. Three things keep that sound:
//!
//! - Every row is checked against the plan, including its `source` and `files`, before the file is changed.
//! - The file is locked, so that two surveys cannot append to it at once.
//! - Whole rows change only when a complete new copy replaces the file: see [`SurveyFile::rewrite`].

use std::fs::{self, File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::iter;
use std::path::Path;

use puz::disk::AtomicFile;
use puz::lang::Existing;

use super::columns::{SurveyRow, UNKNOWN};
use super::error::{RowError, SurveyError};
use super::plan::Plan;
use super::reader::SurveyReader;
use super::source::{FileDigests, file_digest};
use crate::system::{canonical_path, encode_csv};

/// How much of a file's end is searched for its last line. This is far longer than any row, or than the
/// block of zeros that a power cut may leave.
const TAIL_BYTES: u64 = 1 << 20;

/// How many rows [`SurveyFile::rewrite`] holds in memory at once.
const REWRITE_CHUNK_ROWS: usize = 1 << 14;

const UTF8_BOM: &[u8] = b"\xEF\xBB\xBF";

/// How to treat an output file that is already there.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(super) enum OpenMode {
    /// Start from an empty file, and either refuse or replace an existing one.
    Create(Existing),
    /// Keep the rows of an existing file, or create the file if there is none.
    Resume,
}

/// A survey's output file, which is locked while it is open.
pub(super) struct SurveyFile<'a> {
    path: &'a Path,
    file: File,
    /// The offset at which the last whole row ends, once [`SurveyFile::recover`] has found that.
    valid_len: u64,
    /// Whether there was no file until this one was opened.
    is_new: bool,
}

/// A copy of what a file held before it was replaced. The copy has no name, so not even a kill leaves it
/// behind.
pub(super) struct Backup(File);

/// How a file's last line ends.
#[derive(Clone, Copy, PartialEq, Eq)]
enum LastLine {
    /// The line has its line end.
    Terminated,
    /// The line is whole but has no line end, as an editor may leave it.
    Unterminated,
    /// The line is only the first `len` bytes of a row.
    Torn { len: u64 },
}

impl<'a> SurveyFile<'a> {
    /// Opens and locks the file. Call [`SurveyFile::recover`] or [`SurveyFile::restart`] before appending.
    pub(super) fn open(path: &'a Path, mode: OpenMode) -> Result<Self, SurveyError> {
        let is_new = path.symlink_metadata().is_err();
        let file = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .create_new(mode == OpenMode::Create(Existing::Refuse))
            .open(path)
            .map_err(SurveyError::unwritable(path))?;

        // Where the file system has no locks, the survey goes on without one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(SurveyError::Locked(path.to_owned()));
        }

        let valid_len = file.metadata().map_err(SurveyError::unreadable(path))?.len();
        Ok(SurveyFile { path, file, valid_len, is_new })
    }

    /// Replaces the file's contents with `header`, and returns a copy of the old ones if there were any.
    pub(super) fn restart(&mut self, header: &[u8]) -> Result<Option<Backup>, SurveyError> {
        let unwritable = |error| SurveyError::WriteFile(self.path.to_owned(), error);
        let backup = (self.valid_len > 0).then(|| self.back_up()).transpose().map_err(unwritable)?;

        self.valid_len = 0;
        self.truncate_to_valid().map_err(SurveyError::unwritable(self.path))?;
        self.append(header)?;
        Ok(backup)
    }

    /// Copies the whole file to one beside it, or to the temporary folder if no file can be made there.
    fn back_up(&self) -> io::Result<Backup> {
        let beside = tempfile::tempfile_in(canonical_path(self.path).with_file_name(""));
        let mut copy = beside.or_else(|_| tempfile::tempfile())?;
        (&self.file).rewind()?;
        io::copy(&mut &self.file, &mut copy)?;
        Ok(Backup(copy))
    }

    /// Puts back the contents that [`SurveyFile::restart`] replaced.
    pub(super) fn restore(&mut self, Backup(mut copy): Backup) -> Result<(), SurveyError> {
        let path = self.path;
        let mut copy_back = || {
            self.valid_len = 0;
            self.truncate_to_valid()?;
            copy.rewind()?;
            self.valid_len = io::copy(&mut copy, &mut self.file)?;
            self.file.sync_all()
        };
        copy_back().map_err(|error| SurveyError::WriteFile(path.to_owned(), error))
    }

    /// Removes the file if opening it created it, so that it is not in the way of the next attempt.
    pub(super) fn remove_if_new(self) {
        if self.is_new && self.valid_len == 0 {
            // An empty file that stays does no harm, as it can be resumed.
            let _ = fs::remove_file(self.path);
        }
    }

    /// Checks that the file holds the first rows of `plan`, passes each of them to `on_row`, and makes the
    /// file ready for the next row. Nothing is changed until the whole file has passed.
    pub(super) fn recover(&mut self, plan: &Plan, on_row: impl FnMut(&SurveyRow)) -> Result<(), SurveyError> {
        let header = plan.columns.header_csv();
        let head_len = (UTF8_BOM.len() + header.len()) as u64;
        let head = self.read_at(0, head_len).map_err(SurveyError::unreadable(self.path))?;

        // The file is empty, or the survey was stopped while it wrote the header.
        if head.len() < header.len() && header.starts_with(&head) {
            self.valid_len = 0;
            self.truncate_to_valid().map_err(SurveyError::unwritable(self.path))?;
            return self.append(&header);
        }

        let last_line = self.last_line(plan).map_err(SurveyError::unreadable(self.path))?;
        if let LastLine::Torn { len } = last_line {
            self.valid_len -= len;
        }

        // The header may go on with columns that people have added, so its line end is not compared.
        if !head.strip_prefix(UTF8_BOM).unwrap_or(&head).starts_with(header.trim_ascii_end()) {
            return self.reject_header(plan);
        }
        self.check_rows(plan, on_row)?;

        self.truncate_to_valid().map_err(SurveyError::unwritable(self.path))?;
        if last_line == LastLine::Unterminated {
            self.append(b"\n")?;
        }
        Ok(())
    }

    /// Looks at the end of the file to see whether the last line is whole.
    fn last_line(&mut self, plan: &Plan) -> io::Result<LastLine> {
        let tail = self.read_at(self.valid_len.saturating_sub(TAIL_BYTES), TAIL_BYTES)?;
        let line = tail.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        let len = line.len() as u64;
        let is_only_line = len >= self.valid_len;

        Ok(if line.is_empty() {
            LastLine::Terminated
        } else if !is_only_line && is_torn(line, plan) {
            LastLine::Torn { len }
        } else {
            LastLine::Unterminated
        })
    }

    /// Fails with the most helpful error for a file that does not begin with the header of `plan`. The file
    /// is either of another survey, or of this one but saved in a form that puz's rows would not match.
    fn reject_header(&self, plan: &Plan) -> Result<(), SurveyError> {
        let mut reader = self.reader()?;
        if let Some(first) = reader.next_row()? {
            plan.check_row(0, &first, reader.columns()).map_err(|error| reader.locate(error))?;
        }
        let mismatch = reader.columns().mismatch(&plan.columns);
        Err(reader.locate(mismatch.map_or(RowError::Reformatted, RowError::OtherSurvey)))
    }

    /// Checks each whole row against `plan`, and the files that it lists against those now on disk.
    fn check_rows(&self, plan: &Plan, mut on_row: impl FnMut(&SurveyRow)) -> Result<(), SurveyError> {
        let mut reader = self.reader()?;
        let mut digests = FileDigests::default();
        // A file that can no longer be read has an empty digest, which matches no row's.
        let digest_on_disk = |name: &str| match fs::read(plan.script_folder().join(name)) {
            Ok(bytes) => Some(file_digest(&bytes)),
            Err(_) => Some(String::new()),
        };

        for row_index in 0.. {
            let Some(row) = reader.next_row()? else { break };
            plan.check_row(row_index, &row, reader.columns()).map_err(|error| reader.locate(error))?;
            digests.check_cell(&row.files, digest_on_disk).map_err(|error| reader.locate(error))?;
            on_row(&row);
        }
        Ok(())
    }

    /// Lets `revise` change the file's rows, and returns the new file, ready for appending.
    ///
    /// `revise` is given the rows a chunk at a time, after the index of the chunk's first row. They go to a
    /// temporary file, which replaces this one only when it is complete, so a kill loses no row.
    pub(super) fn rewrite(
        self,
        plan: &Plan,
        mut revise: impl FnMut(u64, &mut [SurveyRow]) -> Result<(), SurveyError>,
    ) -> Result<Self, SurveyError> {
        let unwritable = SurveyError::unwritable(self.path);
        let draft = AtomicFile::create(self.path, Existing::Replace).map_err(&unwritable)?;
        let mut reader = self.reader()?;

        // The file's own header is kept, as it may name columns that people have added.
        draft.file().write_all(&encode_csv(iter::once(reader.header_cells()))).map_err(&unwritable)?;
        for first_index in (0..).step_by(REWRITE_CHUNK_ROWS) {
            let rows = iter::from_fn(|| reader.next_row().transpose());
            let mut chunk: Vec<SurveyRow> = rows.take(REWRITE_CHUNK_ROWS).collect::<Result<_, _>>()?;
            if chunk.is_empty() {
                break;
            }
            revise(first_index, &mut chunk)?;
            draft.file().write_all(&plan.columns.rows_csv(&chunk)).map_err(&unwritable)?;
        }
        drop(reader);

        // The old file's lock keeps other surveys out until the draft is in place. Windows would keep the
        // draft out too, so there the old file is closed first.
        let old_file = cfg!(unix).then_some(self.file);
        draft.commit().map_err(&unwritable)?;
        drop(old_file);

        let mut new_file = SurveyFile::open(self.path, OpenMode::Resume)?;
        new_file.truncate_to_valid().map_err(&unwritable)?;
        Ok(new_file)
    }

    /// Returns a reader of the whole rows, from the first.
    fn reader(&self) -> Result<SurveyReader<'a, io::Take<&File>>, SurveyError> {
        (&self.file).rewind().map_err(SurveyError::unreadable(self.path))?;
        SurveyReader::new(self.path, (&self.file).take(self.valid_len))
    }

    /// Reads up to `max_len` bytes from the offset `start`.
    fn read_at(&mut self, start: u64, max_len: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(max_len).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    /// Cuts off whatever follows the last whole row, and moves there for the next write.
    fn truncate_to_valid(&mut self) -> io::Result<()> {
        self.file.set_len(self.valid_len)?;
        self.file.seek(SeekFrom::End(0))?;
        Ok(())
    }

    /// Appends whole lines. If that fails, as on a full disk, any part that was written is taken back.
    pub(super) fn append(&mut self, lines: &[u8]) -> Result<(), SurveyError> {
        if let Err(error) = self.file.write_all(lines) {
            // If this fails too, the next `--resume` cuts off the torn row.
            let _ = self.truncate_to_valid();
            return Err(SurveyError::WriteRows(self.path.to_owned(), error));
        }
        self.valid_len += lines.len() as u64;
        Ok(())
    }

    /// Waits until the rows have reached the disk.
    pub(super) fn sync(&self) -> Result<(), SurveyError> {
        self.file.sync_all().map_err(SurveyError::unwritable(self.path))
    }
}

/// Returns whether a last line with no line end may be only the start of a row.
///
/// A torn row is deleted and measured again, so this must not accept anything that a person wrote, such as
/// a remark under the table or a note at the end of a row.
fn is_torn(line: &[u8], plan: &Plan) -> bool {
    let line = String::from_utf8_lossy(line);
    // A power cut may leave zeros in place of the last bytes that were written.
    let cells: Vec<&str> = line.trim_end_matches('\0').split(',').collect();

    // Every row begins with the numbers `deal` and `cards`.
    if !cells.iter().take(2).all(|cell| is_all_digits(cell)) {
        return false;
    }

    let column_count = plan.columns.names().len();
    let ends_with_moves = plan.columns.is_plain() && column_count == 5;
    if ends_with_moves {
        line.ends_with('\0') || is_start_of_plain_row(&cells)
    } else {
        // Any value might have gone on, so only an extra cell shows that the row is whole. Where there are
        // quotes, counting commas does not count the cells.
        cells.len() <= column_count || line.contains('"')
    }
}

/// Returns whether `cells` are an unfinished row of `deal,cards,solvable,positions,moves`.
///
/// For example, `7,4,ye` and `7,4,yes,9,b1 b` are unfinished, but `7,4,no,9,` and `7,4,yes,9,b1 b1 b1` are
/// whole.
fn is_start_of_plain_row(cells: &[&str]) -> bool {
    let is_start_of_move =
        |word: &str| matches!(word.as_bytes(), [] | [b'A'..=b'z'] | [b'A'..=b'z', b'1' | b'3']);

    match *cells {
        [] | [_] | [_, _] => true,
        [_, _, solvable] => ["yes", "no", UNKNOWN].iter().any(|word| word.starts_with(solvable)),
        [_, _, "yes" | "no" | UNKNOWN, positions] => is_all_digits(positions),
        [_, cards, "yes", _, moves] => {
            // A win has `cards - 1` moves of two bytes with spaces between, which is `3 * cards - 4` bytes.
            moves.split(' ').all(is_start_of_move)
                && cards.parse().is_ok_and(|cards: usize| moves.len() + 4 < 3 * cards)
        }
        _ => false,
    }
}

/// Returns whether `cell` could be the start of a number, as an empty cell could.
fn is_all_digits(cell: &str) -> bool {
    cell.bytes().all(|byte| byte.is_ascii_digit())
}
