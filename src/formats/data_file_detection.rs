//! Recognises a deck or a book that has been given where a script was expected.

use super::{is_deck, parse_book};
use crate::lang::{Code, Diagnostic, Origin, SyntaxErrors, quoted_if_needed};

/// Replaces the syntax errors of a file that is really a deck or a book with one error that names the
/// command to read it with. The errors of any other text are returned as they are.
pub fn explain_if_data_file(origin: &Origin, text: &str, errors: SyntaxErrors) -> SyntaxErrors {
    let Some(first) = errors.diagnostics().first().filter(|_| origin.path.is_some()) else { return errors };
    let (description, command) = if is_deck(text) {
        ("a deck of cards", "deal from")
    } else if parse_book(origin, text).is_ok() {
        ("a book of objectives", "book")
    } else {
        return errors;
    };
    let help = format!("`{command} {}` reads it", quoted_if_needed(&origin.name));
    let error = Diagnostic::new(Code::Syntax, format_args!("{} is {description}, not a script", origin.name));
    Diagnostic { location: first.location.clone(), ..error.with_help(Some(help)) }.into()
}
