//! Finds and reads the files that statements name.

use std::path::{Path, PathBuf};

use super::Context;
use crate::accordion::Table;
use crate::dinosaurs::Book;
use crate::interpreter::errors::{Refusal, Stop};
use crate::interpreter::values;
use crate::lang::tree::FileName;
use crate::lang::{Arg, Origin, Script, parse_book, parse_deck};
use crate::text::{self, ReadError, Text};

pub(super) fn path_of(name: &FileName, context: &Context<'_>) -> Result<PathBuf, Stop> {
    if let Arg::Late(late) = &name.text {
        late.value.need_values(&context.state.variables)?;
    }
    Ok(context.origin.resolve(&values::text(&name.text, &context.state.variables)?))
}

pub(super) fn read(path: &Path, context: &mut Context<'_>) -> Result<Text, ReadError> {
    context.host.open(path).map_err(ReadError::from).and_then(text::read)
}

/// Reads a deck or a book, whose parsers leave the limit on lines to this.
fn read_data(name: &FileName, context: &mut Context<'_>) -> Result<(Origin, Text), Stop> {
    let path = path_of(name, context)?;
    match read(&path, context).and_then(|text| text::check_lines(&text.content).map(|()| text)) {
        Ok(text) => Ok((Origin::file(&path), text)),
        Err(error) => Err(Refusal::Read(path, error).into()),
    }
}

pub(super) fn read_deck(name: &FileName, context: &mut Context<'_>) -> Result<Table, Stop> {
    let (origin, text) = read_data(name, context)?;
    Ok(parse_deck(&origin, &text.content).map_err(Refusal::InFile)?)
}

pub(super) fn read_book(name: &FileName, context: &mut Context<'_>) -> Result<Book, Stop> {
    let (origin, text) = read_data(name, context)?;
    Ok(parse_book(&origin, &text.content).map_err(Refusal::InFile)?)
}

pub(crate) fn read_script(name: &FileName, context: &mut Context<'_>) -> Result<Script, Stop> {
    let path = path_of(name, context)?;
    let text = read(&path, context).map_err(|error| Refusal::Read(path.clone(), error))?;
    Ok(Script::loaded(Origin::file(&path), text.content)
        .map_err(|errors| Refusal::Unparsable(path, errors))?)
}
