//! A host for the run that `--update` makes first, which must leave no file for the second to find.

use std::collections::HashMap;
use std::io::{self, Cursor, ErrorKind, Read};
use std::path::{self, Path, PathBuf};
use std::sync::{Mutex, MutexGuard};

use puz::interpreter::Host;
use puz::lang::Existing;

use crate::system::locked;

/// What the cases would have written. They share it, as they would the disk.
#[derive(Default)]
pub(super) struct Unwritten(Mutex<HashMap<PathBuf, Vec<u8>>>);

impl Unwritten {
    fn files(&self) -> MutexGuard<'_, HashMap<PathBuf, Vec<u8>>> {
        locked(&self.0)
    }
}

pub(super) struct DryRun<'a, H>(pub(super) H, pub(super) &'a Unwritten);

impl<H: Host> Host for DryRun<'_, H> {
    fn open(&mut self, path: &Path) -> io::Result<Box<dyn Read>> {
        let unwritten = self.1.files().get(&path::absolute(path)?).cloned();
        unwritten.map_or_else(|| self.0.open(path), |bytes| Ok(Box::new(Cursor::new(bytes))))
    }

    fn write(&mut self, path: &Path, contents: &[u8], existing: Existing) -> io::Result<()> {
        self.check_write(path, existing)?;
        // Nothing reads a picture back.
        let is_picture = path.extension().is_some_and(|extension| extension.eq_ignore_ascii_case("svg"));
        self.1.files().insert(path::absolute(path)?, if is_picture { Vec::new() } else { contents.into() });
        Ok(())
    }

    fn check_write(&mut self, path: &Path, existing: Existing) -> io::Result<()> {
        if existing == Existing::Refuse && self.1.files().contains_key(&path::absolute(path)?) {
            return Err(ErrorKind::AlreadyExists.into());
        }
        self.0.check_write(path, existing)
    }

    fn home(&self) -> Option<PathBuf> {
        self.0.home()
    }

    fn is_interrupted(&self) -> bool {
        self.0.is_interrupted()
    }
}
