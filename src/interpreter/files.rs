//! Reads and writes the files that statements name.

use std::io::ErrorKind;
use std::path::Path;

use super::Interpreter;
use super::refusal::Refusal;
use super::scope::Scope;
use crate::lang::{Document, Existing, Origin};
use crate::text::{self, ReadError};

impl Interpreter<'_> {
    pub(super) fn read(&mut self, name: &str, scope: &Scope<'_>) -> Result<(Origin, String), Refusal> {
        let path = scope.script.origin.resolve(name);
        match self.host.open(&path).map_err(ReadError::from).and_then(text::read) {
            Ok(text) => Ok((Origin::file(&path), text.content)),
            Err(error) => Err(Refusal::Read(path, error)),
        }
    }

    /// Reads a deck or a book, whose parsers leave the limit on lines to this.
    pub(super) fn read_data(&mut self, name: &str, scope: &Scope<'_>) -> Result<(Origin, String), Refusal> {
        let (origin, text) = self.read(name, scope)?;
        text::check_lines(&text).map_err(|error| Refusal::Read(scope.script.origin.resolve(name), error))?;
        Ok((origin, text))
    }

    pub(super) fn write(
        &mut self,
        document: Document,
        existing: Existing,
        name: &str,
        scope: &Scope<'_>,
    ) -> Result<(), Refusal> {
        let extension = if document == Document::Drawing { "svg" } else { "puz" };
        let mut path = scope.script.origin.resolve(name);
        if name.ends_with(std::path::is_separator) || Path::new(name).file_name().is_none() {
            return Err(Refusal::Write(path, ErrorKind::IsADirectory.into()));
        }
        match path.extension() {
            Some(given) if given.eq_ignore_ascii_case(extension) => {}
            Some(_) => return Err(Refusal::WrongExtension(path, extension)),
            None => path.as_mut_os_string().push(format!(".{extension}")),
        }
        let contents = self.compose(document)?;
        let written = match self.is_rehearsing {
            true => self.host.check_write(&path, existing),
            false => self.host.write(&path, contents.as_bytes(), existing),
        };
        written.map_err(|error| match error.kind() {
            ErrorKind::AlreadyExists => Refusal::FileExists(path),
            _ => Refusal::Write(path, error),
        })
    }
}
