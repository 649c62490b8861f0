//! The survey's file. It holds the first rows of its plan, in order, so it can always be resumed.

use std::fs::{File, TryLockError};
use std::io::{self, Read, Seek, SeekFrom, Write};
use std::path::Path;

use puz::disk::AtomicFile;
use puz::lang::Existing;

use super::columns::{SurveyRow, UNKNOWN};
use super::error::{RowError, SurveyError};
use super::plan::Plan;
use super::reader::SurveyReader;
use super::source::{FileDigests, digest_of};
use crate::system::csv_records;

/// Far longer than any row, or than the block of zeros that a power cut may leave.
const TAIL_BYTES: u64 = 1 << 20;
const ROWS_REVISED_AT_ONCE: usize = 1 << 14;

#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Start {
    Afresh(Existing),
    Resume,
}

pub(super) struct SurveyFile<'a> {
    path: &'a Path,
    file: File,
    /// Where its last whole row ends.
    len: u64,
}

impl<'a> SurveyFile<'a> {
    pub(super) fn open(path: &'a Path, start: Start) -> Result<Self, SurveyError> {
        let opened = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .create_new(start == Start::Afresh(Existing::Refuse))
            .open(path);
        let file = opened.map_err(SurveyError::unwritable(path))?;
        // Where the file system has no locks, the survey goes on without one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(SurveyError::Busy(path.to_owned()));
        }
        if start != Start::Resume {
            file.set_len(0).map_err(SurveyError::unwritable(path))?;
        }
        let len = file.metadata().map_err(SurveyError::unreadable(path))?.len();
        Ok(SurveyFile { path, file, len })
    }

    /// Checks that the file is the start of this very survey, hands over each of its rows, and makes
    /// it ready for the next. Nothing is changed before all of it has been read.
    pub(super) fn take_stock(
        &mut self,
        plan: &Plan,
        mut each: impl FnMut(&SurveyRow),
    ) -> Result<(), SurveyError> {
        let (header, unreadable) = (plan.layout.header(), SurveyError::unreadable(self.path));
        let head = self.bytes(0, header.len() as u64 + 3).map_err(&unreadable)?;
        if head.len() < header.len() && header.starts_with(&head) {
            self.len = 0;
            self.cut_to_whole_rows().map_err(SurveyError::unwritable(self.path))?;
            return self.append(&header);
        }
        let tail = self.bytes(self.len.saturating_sub(TAIL_BYTES), TAIL_BYTES).map_err(&unreadable)?;
        let last_line = tail.rsplit(|byte| matches!(byte, b'\n' | b'\r')).next().unwrap_or_default();
        let is_torn = (last_line.len() as u64) < self.len && is_torn(last_line, plan);
        self.len -= if is_torn { last_line.len() as u64 } else { 0 };

        let mut rows = self.rows()?;
        if !head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&head).starts_with(header.trim_ascii_end()) {
            if let Some(first) = rows.next_row()? {
                plan.expects(0, &first, &rows.layout).map_err(|error| rows.error(error))?;
            }
            let differs = |[found, expected]: [String; 2]| RowError::OtherSurvey { found, expected };
            return Err(rows.error(rows.layout.difference(&plan.layout).map_or(RowError::OtherForm, differs)));
        }
        let mut files = FileDigests::default();
        let now = |name: &str| {
            Some(std::fs::read(plan.folder().join(name)).map_or(String::new(), |bytes| digest_of(&bytes)))
        };
        for index in 0.. {
            let Some(row) = rows.next_row()? else { break };
            plan.expects(index, &row, &rows.layout).map_err(|error| rows.error(error))?;
            files.admit(&row.files, now).map_err(|error| rows.error(error))?;
            each(&row);
        }
        drop(rows);
        self.cut_to_whole_rows().map_err(SurveyError::unwritable(self.path))?;
        self.append(if is_torn || last_line.is_empty() { b"" } else { b"\n" })
    }

    /// Writes the file again, as a whole or not at all, with what `revise` makes of its rows. That
    /// is given the index of its first row.
    pub(super) fn rewrite(
        self,
        plan: &Plan,
        mut revise: impl FnMut(u64, &mut [SurveyRow]) -> Result<(), SurveyError>,
    ) -> Result<Self, SurveyError> {
        let unwritable = SurveyError::unwritable(self.path);
        let (draft, mut rows) =
            (AtomicFile::begin(self.path, Existing::Replace).map_err(&unwritable)?, self.rows()?);
        draft.file().write_all(&csv_records([rows.header()].into_iter())).map_err(&unwritable)?;
        for first in (0..).step_by(ROWS_REVISED_AT_ONCE) {
            let next = std::iter::from_fn(|| rows.next_row().transpose());
            let mut some: Vec<SurveyRow> = next.take(ROWS_REVISED_AT_ONCE).collect::<Result<_, _>>()?;
            if some.is_empty() {
                break;
            }
            revise(first, &mut some)?;
            draft.file().write_all(&plan.layout.lines(&some)).map_err(&unwritable)?;
        }
        drop(rows);
        // Its lock keeps other surveys out, but Windows would keep the draft out too.
        let locked = cfg!(unix).then_some(self.file);
        draft.publish().map_err(&unwritable)?;
        drop(locked);
        let mut again = SurveyFile::open(self.path, Start::Resume)?;
        again.cut_to_whole_rows().map_err(&unwritable).map(|()| again)
    }

    fn rows(&self) -> Result<SurveyReader<'a, io::Take<&File>>, SurveyError> {
        (&self.file).rewind().map_err(SurveyError::unreadable(self.path))?;
        SurveyReader::new(self.path, (&self.file).take(self.len))
    }

    fn bytes(&mut self, start: u64, most: u64) -> io::Result<Vec<u8>> {
        let mut bytes = Vec::new();
        self.file.seek(SeekFrom::Start(start))?;
        (&self.file).take(most).read_to_end(&mut bytes)?;
        Ok(bytes)
    }

    fn cut_to_whole_rows(&mut self) -> io::Result<()> {
        self.file.set_len(self.len)?;
        self.file.seek(SeekFrom::End(0)).map(drop)
    }

    pub(super) fn append(&mut self, lines: &[u8]) -> Result<(), SurveyError> {
        if let Err(error) = self.file.write_all(lines) {
            // If this fails too, the next `--resume` does it.
            let _ = self.cut_to_whole_rows();
            return Err(SurveyError::Write(self.path.to_owned(), error));
        }
        self.len += lines.len() as u64;
        Ok(())
    }

    pub(super) fn sync(&self) -> Result<(), SurveyError> {
        self.file.sync_all().map_err(SurveyError::unwritable(self.path))
    }
}

/// Whether a last line with no end is only the start of a row, and not a whole row or a note.
fn is_torn(line: &[u8], plan: &Plan) -> bool {
    let line = String::from_utf8_lossy(line);
    let cells: Vec<&str> = line.trim_end_matches('\0').split(',').collect();
    let is_number = |cell: &&str| cell.bytes().all(|byte| byte.is_ascii_digit());
    if !cells.iter().take(2).all(is_number) {
        return false;
    }
    if plan.layout.columns().len() != 5 || plan.layout.measures.is_some() {
        return cells.len() <= plan.layout.columns().len() || line.contains('"');
    }
    let is_start_of_move =
        |word: &str| matches!(word.as_bytes(), [] | [b'A'..=b'z'] | [b'A'..=b'z', b'1' | b'3']);
    match cells[..] {
        _ if line.ends_with('\0') => true,
        [] | [_] | [_, _] => true,
        [_, _, verdict] => ["yes", "no", UNKNOWN].iter().any(|word| word.starts_with(verdict)),
        [_, _, "yes" | "no" | UNKNOWN, positions] => is_number(&positions),
        [_, cards, "yes", _, moves] => {
            moves.split(' ').all(is_start_of_move)
                && cards.parse().is_ok_and(|cards: usize| moves.len() + 4 < 3 * cards)
        }
        _ => false,
    }
}
