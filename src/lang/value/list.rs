//! The one kind of list, and appending to it.

use std::fmt;
use std::hash::{Hash, Hasher};
use std::sync::Arc;

use super::memory::{Charge, MemoryMeter, SizeError};
use super::{Kind, Value};

const MAX_ITEMS: usize = 1_000_000;

/// A flat list of scalars, none of which is `unknown`. Its clones share the items, until one of them
/// is appended to.
#[derive(Clone)]
pub struct List(Arc<Shared>);

struct Shared {
    items: Vec<Value>,
    /// The kind that all items have. The empty answer of a query keeps the query's kind.
    kind: Option<Kind>,
    style: ListStyle,
    /// The list's share of the memory limit. A list that is written in a script has none, as the limit on
    /// files already bounds it.
    charge: Option<Charge>,
}

/// How a list prints and compares, beyond what its items decide.
#[derive(Clone, Copy, Debug, PartialEq, Eq, serde::Deserialize, serde::Serialize)]
#[serde(rename_all = "lowercase")]
pub(crate) enum ListStyle {
    /// Printed with spaces.
    Spaced,
    /// Printed with no spaces, as `tiles` and `goal` are.
    Joined,
    /// Printed with spaces, and compared in order whatever its items are, as `played` is.
    Sequence,
}

impl List {
    /// Returns the list that is written `none`.
    pub(crate) fn none() -> List {
        List::written(None, ListStyle::Spaced, Vec::new())
    }

    /// Returns a list that is written out in a script. Each item must be of `kind`.
    pub(crate) fn written(kind: Option<Kind>, style: ListStyle, items: Vec<Value>) -> List {
        List(Arc::new(Shared { items, kind, style, charge: None }))
    }

    /// Returns a query's answer. Each item must be of `kind`.
    pub(crate) fn counted(
        kind: Kind,
        style: ListStyle,
        items: Vec<Value>,
        meter: &MemoryMeter,
    ) -> Result<List, SizeError> {
        let bytes = items.capacity() * size_of::<Value>();
        meter.check_room(bytes)?;
        Ok(List(Arc::new(Shared { items, kind: Some(kind), style, charge: Some(meter.charge(bytes)) })))
    }

    pub(super) fn items(&self) -> &[Value] {
        &self.0.items
    }

    pub(super) fn kind(&self) -> Option<Kind> {
        self.0.kind
    }

    pub(crate) fn style(&self) -> ListStyle {
        self.0.style
    }

    /// Returns whether items can be added without copying the ones that it has.
    fn can_grow_in_place(&self) -> bool {
        Arc::strong_count(&self.0) == 1 && self.0.charge.is_some()
    }
}

impl Value {
    /// Fails if [`Value::append`] would pass a limit. It is a step of its own so that a refused `let`
    /// leaves its variable alone.
    pub(crate) fn check_append(&self, tail: &Value, meter: &MemoryMeter) -> Result<(), SizeError> {
        if self.items().len() + tail.items().len() > MAX_ITEMS {
            return Err(SizeError::List);
        }
        let is_in_place = matches!(self, Value::List(list) if list.can_grow_in_place());
        let copied_bytes = if is_in_place { 0 } else { size_of_val(self.items()) };
        meter.check_room(copied_bytes + size_of_val(tail.items()))
    }

    /// Adds the items of `tail` after this value's own. That takes amortised constant time for each,
    /// unless the list is shared and must first be copied. If either is `unknown`, so is the result.
    pub(crate) fn append(&mut self, tail: &Value, meter: &MemoryMeter) {
        if matches!(self, Value::Unknown) || matches!(tail, Value::Unknown) {
            *self = Value::Unknown;
            return;
        }
        if let ([], [only]) | ([only], []) = (self.items(), tail.items()) {
            *self = only.clone();
            return;
        }

        let kind = match (self.is_empty(), tail.is_empty()) {
            (true, false) => tail.kind(),
            (_, true) => self.kind(),
            (false, false) => self.kind().filter(|&kind| tail.kind() == Some(kind)),
        };
        let is_sequence =
            |value: &Value| matches!(value, Value::List(list) if list.style() == ListStyle::Sequence);
        let style =
            if is_sequence(self) || is_sequence(tail) { ListStyle::Sequence } else { ListStyle::Spaced };

        if let Value::List(List(shared)) = self
            && let Some(shared) = Arc::get_mut(shared)
            && let Some(charge) = &mut shared.charge
        {
            charge.add(size_of_val(tail.items()));
            shared.items.extend_from_slice(tail.items());
            shared.kind = kind;
            shared.style = style;
        } else {
            let items = [self.items(), tail.items()].concat();
            let charge = Some(meter.charge(size_of_val(&items[..])));
            *self = Value::List(List(Arc::new(Shared { items, kind, style, charge })));
        }
    }
}

impl PartialEq for List {
    fn eq(&self, other: &List) -> bool {
        self.items() == other.items()
    }
}

impl Eq for List {}

impl Hash for List {
    fn hash<H: Hasher>(&self, hasher: &mut H) {
        self.items().hash(hasher);
    }
}

impl fmt::Debug for List {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.items().fmt(f)
    }
}
