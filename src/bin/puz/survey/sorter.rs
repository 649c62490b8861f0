//! An external merge sort, which puts any number of items in order in little memory.
//!
//! Items are gathered in batches. Each batch is sorted and appended to a temporary file as JSON, where it
//! forms a sorted *run*, or extends the previous run if it follows on from it. With batches of three:
//!
//! ```text
//! added     3 1 2 | 5 4 6 | 9 0 7
//! runs      1 2 3   4 5 6 | 0 7 9
//! ```
//!
//! Reading then merges the runs, and holds only the next item of each in memory.

use std::cmp::Reverse;
use std::collections::BinaryHeap;
use std::fs::File;
use std::io::{self, BufReader, BufWriter, Read, Seek, SeekFrom, Write};
use std::ops::Range;

use serde::Serialize;
use serde::de::DeserializeOwned;
use serde_json::StreamDeserializer;
use serde_json::de::IoRead;

/// How many items are sorted in memory at once.
const BATCH_LEN: usize = 1 << 12;

/// The size of each run's read buffer, which is small because there may be many runs.
const RUN_BUFFER_BYTES: usize = 2048;

/// A collection of items that is kept in a temporary file, and read back in order.
pub(super) struct Sorter<T> {
    file: File,
    /// The items that have not been written yet.
    batch: Vec<T>,
    /// The byte ranges of the file that are each in order. Items that are added in order make only one.
    runs: Vec<Range<u64>>,
    /// The last item of the last run, which decides whether the next batch can extend that run.
    last_written: Option<T>,
}

impl<T: Ord + Serialize + DeserializeOwned> Sorter<T> {
    pub(super) fn new() -> io::Result<Self> {
        Ok(Sorter { file: tempfile::tempfile()?, batch: Vec::new(), runs: Vec::new(), last_written: None })
    }

    pub(super) fn add(&mut self, item: T) -> io::Result<()> {
        self.batch.push(item);
        if self.batch.len() == BATCH_LEN { self.write_batch() } else { Ok(()) }
    }

    /// Sorts the batch, and moves it to the end of the file.
    fn write_batch(&mut self) -> io::Result<()> {
        self.batch.sort_unstable();

        let start = self.file.stream_position()?;
        let mut writer = BufWriter::new(&self.file);
        for item in &self.batch {
            serde_json::to_writer(&mut writer, item)?;
        }
        writer.flush()?;
        let end = writer.stream_position()?;

        let follows_on = self.last_written.as_ref() <= self.batch.first();
        match self.runs.last_mut() {
            Some(run) if follows_on => run.end = end,
            _ => self.runs.push(start..end),
        }
        self.last_written = self.batch.pop();
        self.batch.clear();
        Ok(())
    }

    /// Returns all the items that have been added, smallest first.
    pub(super) fn sorted(&mut self) -> io::Result<impl Iterator<Item = io::Result<T>>> {
        self.write_batch()?;

        let open_run = |run: &Range<u64>| {
            let bytes = FileRange { file: &self.file, unread: run.clone() };
            StreamDeserializer::new(IoRead::new(BufReader::with_capacity(RUN_BUFFER_BYTES, bytes)))
        };
        let mut runs: Vec<_> = self.runs.iter().map(open_run).collect();

        // The next item of each run, with the index of that run. The smallest is on top.
        let mut heads: BinaryHeap<Reverse<(T, usize)>> = BinaryHeap::new();
        // The runs that have no item in `heads`: at first all, and then the one that was taken from last.
        let mut to_advance: Vec<usize> = (0..runs.len()).collect();

        Ok(std::iter::from_fn(move || {
            for run_index in to_advance.drain(..) {
                match runs[run_index].next() {
                    Some(Ok(item)) => heads.push(Reverse((item, run_index))),
                    Some(Err(error)) => return Some(Err(error.into())),
                    None => {}
                }
            }
            let Reverse((item, run_index)) = heads.pop()?;
            to_advance.push(run_index);
            Some(Ok(item))
        }))
    }
}

/// A reader of one range of a file. It seeks before every read, so that several can share the file.
struct FileRange<'a> {
    file: &'a File,
    unread: Range<u64>,
}

impl Read for FileRange<'_> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        self.file.seek(SeekFrom::Start(self.unread.start))?;
        let len = self.file.take(self.unread.end - self.unread.start).read(buffer)?;
        self.unread.start += len as u64;
        Ok(len)
    }
}
