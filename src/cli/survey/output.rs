//! The survey's file. It only ever grows, in deal order, so that it can always be resumed.

use std::fs::{File, TryLockError};
use std::io::{self, ErrorKind, Read, Seek, SeekFrom, Write};
use std::ops::RangeInclusive;
use std::path::Path;

use super::rows::{HEADER, RowError, Rows};
use super::{SurveyError, Tally};
use crate::accordion::DealSize;

/// Far longer than any row, or than the block of zeros that a power cut may leave.
const TAIL_BYTES: u64 = 1 << 20;

pub(super) struct Output<'a> {
    path: &'a Path,
    file: File,
    /// Where its last whole row ends.
    len: u64,
}

impl<'a> Output<'a> {
    /// Opens the file for the next row, and gives the tally of the rows that it has.
    pub(super) fn open(
        path: &'a Path,
        resume: bool,
        deals: &RangeInclusive<u32>,
        size: DealSize,
    ) -> Result<(Self, Tally), SurveyError> {
        let opened = File::options()
            .read(true)
            .write(true)
            .create(true)
            .truncate(false)
            .create_new(!resume)
            .open(path);
        let file = opened.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => SurveyError::Exists(path.to_owned()),
            _ => SurveyError::Write(path.to_owned(), error),
        })?;
        // Where the file system has no locks, the survey goes on without one.
        if matches!(file.try_lock(), Err(TryLockError::WouldBlock)) {
            return Err(SurveyError::Busy(path.to_owned()));
        }
        let mut output = Output { path, file, len: 0 };
        let tally = output.take_stock(deals, size)?;
        output.cut_to_whole_rows().map_err(|error| output.unwritable(error))?;
        if output.len == 0 {
            output.append(HEADER)?;
        }
        Ok((output, tally))
    }

    /// Checks that the file is the start of this very survey, and finds its last whole row.
    fn take_stock(&mut self, deals: &RangeInclusive<u32>, size: DealSize) -> Result<Tally, SurveyError> {
        let (mut tally, unreadable) = (Tally::default(), SurveyError::unreadable(self.path));
        let len = self.file.metadata().map_err(&unreadable)?.len();
        let head = self.bytes(0, len.min(HEADER.len() as u64 + 3)).map_err(&unreadable)?;
        if head.len() < HEADER.len() && HEADER.as_bytes().starts_with(&head) {
            return Ok(tally);
        }
        // Rows in this form could not be added to a file that has been saved in another.
        if !head.strip_prefix(b"\xEF\xBB\xBF").unwrap_or(&head).starts_with(HEADER.trim_end().as_bytes()) {
            return Err(SurveyError::Row { path: self.path.to_owned(), line: 1, error: RowError::NoHeader });
        }
        let tail_start = len.saturating_sub(TAIL_BYTES);
        let tail = self.bytes(tail_start, TAIL_BYTES).map_err(&unreadable)?;
        self.len = tail
            .iter()
            .rposition(|byte| matches!(byte, b'\n' | b'\r'))
            .map_or(len, |end| tail_start + end as u64 + 1);

        self.file.rewind().map_err(&unreadable)?;
        let (mut rows, mut expected) = (Rows::new(self.path, (&self.file).take(self.len))?, deals.clone());
        while let Some(row) = rows.next_row()? {
            match expected.next() {
                _ if row.size != size => {
                    return Err(
                        rows.error(RowError::OtherSize { found: row.size.get(), expected: size.get() })
                    );
                }
                Some(deal) if deal == row.deal => tally.count(row.verdict),
                Some(expected) => return Err(rows.error(RowError::OutOfStep { found: row.deal, expected })),
                None => return Err(rows.error(RowError::PastTheEnd(row.deal))),
            }
        }
        Ok(tally)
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

    pub(super) fn append(&mut self, rows: &str) -> Result<(), SurveyError> {
        if let Err(error) = self.file.write_all(rows.as_bytes()) {
            // If this fails too, the next `--resume` does it.
            let _ = self.cut_to_whole_rows();
            return Err(self.unwritable(error));
        }
        self.len += rows.len() as u64;
        Ok(())
    }

    pub(super) fn sync(&self) -> Result<(), SurveyError> {
        self.file.sync_all().map_err(|error| self.unwritable(error))
    }

    fn unwritable(&self, error: io::Error) -> SurveyError {
        SurveyError::Write(self.path.to_owned(), error)
    }
}
