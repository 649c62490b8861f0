//! Plain words and quoted text.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::ops::Deref;
use std::sync::Arc;

use super::memory::{Charge, MemoryMeter, SizeError};
use crate::lang::Token;

/// A piece of text that keeps its spelling. It dereferences to `str`, and its clones share it.
#[derive(Clone)]
pub struct Text(Arc<Shared>);

struct Shared {
    text: Box<str>,
    is_bare_word: bool,
    /// The text's share of the memory limit. Text that is part of a script has none, as the limit on files
    /// already bounds it.
    _charge: Option<Charge>,
}

impl Text {
    /// Returns the text of a word or a quotation in a script.
    pub(crate) fn from_token(token: &Token<'_>) -> Text {
        Text(Arc::new(Shared { text: (*token.text).into(), is_bare_word: !token.is_quoted(), _charge: None }))
    }

    /// Returns text that a script has put together as it runs.
    pub(crate) fn counted(text: String, meter: &MemoryMeter) -> Result<Text, SizeError> {
        let bytes = size_of::<Shared>() + text.len();
        meter.check_room(bytes)?;
        Ok(Text(Arc::new(Shared {
            text: text.into(),
            is_bare_word: false,
            _charge: Some(meter.charge(bytes)),
        })))
    }

    /// Returns whether a script wrote this as one word without quotes, as it would a procedure's name.
    pub(crate) fn is_bare_word(&self) -> bool {
        self.0.is_bare_word
    }
}

impl Deref for Text {
    type Target = str;

    fn deref(&self) -> &str {
        &self.0.text
    }
}

impl PartialEq for Text {
    fn eq(&self, other: &Text) -> bool {
        **self == **other
    }
}

impl Eq for Text {}

impl Hash for Text {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        (**self).hash(hasher);
    }
}

impl fmt::Debug for Text {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}
