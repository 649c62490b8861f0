//! Stores the variables, procedures and opened files of a page whose session may end at any moment.
//!
//! On the static site, a reload, a Stop and a move in another tab each start a new session. That takes
//! these up again from `definitions.json` and `opened.json`.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::Progress;
use crate::interpreter::State;
use crate::lang::tree::Relation;
use crate::lang::{Kind, List, ListStyle, MemoryMeter, Number, Text, Value, parse_as, tokens};

const DEFINITIONS_FILE_NAME: &str = "definitions.json";
const OPENED_FILE_NAME: &str = "opened.json";
const VERSION: u32 = 1;

/// The contents of `definitions.json`. Its field names are the file's keys.
#[derive(Default, Deserialize, Serialize)]
pub(crate) struct Definitions {
    variables: BTreeMap<String, StoredValue>,
    /// The text of each procedure's `def`, by its name.
    pub(crate) procedures: BTreeMap<String, String>,
}

/// A value with its kind, which its text alone would lose. The names of its variants are the file's keys.
#[derive(Deserialize, Serialize)]
#[serde(rename_all = "lowercase")]
enum StoredValue {
    Unknown,
    /// Text that was written as one word, without quotes.
    Word(String),
    Text(String),
    /// A number, a card or another item that has a kind, as it is printed.
    Item(Kind, String),
    List(Option<Kind>, ListStyle, Vec<StoredValue>),
}

/// The contents of `opened.json`.
#[derive(Default, Deserialize, Serialize)]
struct OpenedFiles {
    /// The name and the text of each file, with the newest first.
    files: Vec<(String, String)>,
}

impl StoredValue {
    fn new(value: &Value) -> StoredValue {
        match (value, value.kind()) {
            (Value::List(list), kind) => {
                StoredValue::List(kind, list.style(), value.items().iter().map(StoredValue::new).collect())
            }
            (Value::Text(text), _) if text.is_bare_word() => StoredValue::Word(value.to_string()),
            (Value::Text(_), _) => StoredValue::Text(value.to_string()),
            (_, Some(kind)) => StoredValue::Item(kind, value.to_string()),
            (_, None) => StoredValue::Unknown,
        }
    }

    /// Returns the value again, or `None` if it is damaged.
    fn to_value(&self, meter: &MemoryMeter) -> Option<Value> {
        Some(match self {
            StoredValue::Unknown => Value::Unknown,
            StoredValue::Word(word) => Text::from_token(&tokens(word, 0).next()?).into(),
            StoredValue::Text(text) => Text::counted(text.clone(), meter).ok()?.into(),
            StoredValue::Item(Kind::Number, text) => Number::parse(text)?.into(),
            StoredValue::Item(kind, text) => match parse_as(text, *kind, Relation::Equal).ok()? {
                list @ Value::List(_) => list.items().first().cloned().unwrap_or(list),
                item => item,
            },
            StoredValue::List(kind, style, items) => {
                let items = items.iter().map(|item| item.to_value(meter)).collect::<Option<_>>()?;
                List::written(*kind, *style, items).into()
            }
        })
    }
}

impl Definitions {
    /// Returns the top level's variables and the procedures of `state`.
    pub(crate) fn new(state: &State) -> Definitions {
        let variables = state.globals.iter().map(|(name, value)| (name.to_string(), StoredValue::new(value)));
        let procedures = state
            .procedures
            .iter()
            .map(|(name, procedure)| (name.to_string(), procedure.text_with_comment()));
        Definitions { variables: variables.collect(), procedures: procedures.collect() }
    }

    /// Returns the name and the value of each variable.
    pub(crate) fn variables(&self, meter: &MemoryMeter) -> Vec<(&str, Value)> {
        self.variables.iter().filter_map(|(name, value)| Some((&**name, value.to_value(meter)?))).collect()
    }
}

impl Progress {
    pub(crate) fn load_definitions(&self) -> Definitions {
        self.files().load(DEFINITIONS_FILE_NAME, VERSION).unwrap_or_default()
    }

    pub(crate) fn save_definitions(&self, definitions: &Definitions) {
        let _lock = self.lock();
        self.files().store(DEFINITIONS_FILE_NAME, definitions, VERSION);
    }

    /// Reads the name and the text of each opened file, with the newest first.
    pub(crate) fn load_opened_files(&self) -> Vec<(String, String)> {
        self.files().load::<OpenedFiles>(OPENED_FILE_NAME, VERSION).unwrap_or_default().files
    }

    pub(crate) fn save_opened_files(&self, files: Vec<(String, String)>) {
        let _lock = self.lock();
        self.files().store(OPENED_FILE_NAME, &OpenedFiles { files }, VERSION);
    }
}
