//! The code that the fuzz targets share. [`run`] exercises the interpreter, and [`read_and_format`] the
//! reading, completing and formatting of text. Neither touches a real file.

use std::cell::Cell;
use std::io::{self, Cursor, Read};
use std::ops::ControlFlow;
use std::path::Path;

use puz::interpreter::NoFiles;
use puz::text::LineReader;
use puz::{Engine, Existing, FileSystem, Interpreter, Outcome, Script, Settings};

/// The positions that each search may visit, which is small so that every input runs quickly.
const SEARCH_BUDGET: u64 = 2000;
/// How many times the interpreter may ask whether to stop before it is told to. This ends loops and
/// loads that would run for ever.
const MAX_POLLS: u32 = 300;

/// A file system in memory, in which every path holds the same bytes: the last ones written.
struct SingleFileSystem {
    bytes: Vec<u8>,
}

impl FileSystem for SingleFileSystem {
    fn open(&mut self, _: &Path) -> io::Result<Box<dyn Read>> {
        Ok(Box::new(Cursor::new(self.bytes.clone())))
    }

    fn write(&mut self, path: &Path, contents: &[u8], _: Existing) -> io::Result<()> {
        if path.extension().is_some_and(|extension| extension == "puz") {
            Script::parse(path, String::from_utf8_lossy(contents)).expect("what puz writes, it can read");
        }
        self.bytes = contents.to_vec();
        Ok(())
    }

    fn check_write(&mut self, _: &Path, _: Existing) -> io::Result<()> {
        Ok(())
    }
}

/// Runs `script`, if it parses, with `file_contents` in every file that it opens.
///
/// # Panics
///
/// Panics if the script makes puz write a `.puz` file that does not parse.
pub fn run(script: &str, file_contents: &[u8]) {
    let Ok(script) = Script::parse("fuzz.puz", script) else { return };

    let mut settings = Settings::default();
    settings.keep_going = true;
    settings.limits.budget = SEARCH_BUDGET;

    let polls_left = Cell::new(MAX_POLLS);
    let must_stop = || {
        let left = polls_left.get();
        polls_left.set(left.saturating_sub(1));
        left == 0
    };

    let files = SingleFileSystem { bytes: file_contents.to_vec() };
    Interpreter::new(settings, files).with_monitor(must_stop).run(&script, |outcome| {
        render(outcome);
        ControlFlow::Continue(())
    });
}

/// Turns every part of `outcome` into text and discards it, so that the printing code is fuzzed too.
fn render(outcome: &Outcome<'_>) {
    let _ = outcome.statement();
    let _ = outcome.output().map(ToString::to_string);
    for note in outcome.notes() {
        let _ = note.to_string();
    }
    let _ = outcome.own_failure().map(|failure| failure.draw(Default::default()));
}

/// Reads `bytes` line by line as a pipe is read, completing each line. Then reads them whole as a file
/// is read, and formats them.
///
/// # Panics
///
/// Panics if writing the text back would change the bytes, or if formatting twice differs from
/// formatting once.
pub fn read_and_format(bytes: &[u8]) {
    let mut lines = LineReader::new(bytes);
    let engine = Engine::new(Settings::default(), NoFiles);
    while let Ok(Some(line)) = lines.next_line() {
        engine.complete(&line);
    }

    let Ok(text) = puz::text::read(bytes) else { return };
    if let Ok(rewritten) = text.encode_replacement(&text.content) {
        assert_eq!(rewritten, bytes);
    }

    let format = |text: &str| puz::lang::format(&Default::default(), text);
    if let Ok(once) = format(&text.content) {
        assert_eq!(format(&once).as_ref(), Ok(&once));
    }
}
