//! Reads the names that a compiled Java class refers to.
//!
//! They are all in the constant pool at the start of the file, which section 4.4 of the Java Virtual
//! Machine Specification describes. Its entries refer to each other by index. A call of `play`, for
//! example, is a `Methodref` that points to a `NameAndType`, which points to the text `play`.

use std::collections::HashSet;

/// An entry of the constant pool, with the parts that matter here.
enum Constant<'a> {
    Text(&'a [u8]),
    /// A string literal, with the index of its text.
    Literal(usize),
    /// A method that is called, with the index of its `NameAndType`.
    Method(usize),
    /// The index of a member's name.
    NameAndType(usize),
    Other,
}

/// The constant pool of one class.
pub(super) struct ConstantPool<'a>(Vec<Constant<'a>>);

impl<'a> ConstantPool<'a> {
    /// Parses the pool of a class file, as far as it is well formed.
    pub(super) fn parse(class_file: &'a [u8]) -> ConstantPool<'a> {
        // Indexes start at 1. The number of entries follows a magic number and a version.
        let mut constants = vec![Constant::Other];
        let count = index_at(class_file, 8).unwrap_or(0);
        let mut rest = class_file.get(10..).unwrap_or_default();
        while constants.len() < count
            && let Some((constant, len)) = parse_constant(rest)
        {
            // A `long` or a `double` takes up two indexes.
            let takes_two = matches!(rest[0], 5 | 6);
            constants.push(constant);
            constants.extend(takes_two.then_some(Constant::Other));
            rest = rest.get(len..).unwrap_or_default();
        }
        ConstantPool(constants)
    }

    /// Returns each class of Java or JUnit, as in `java/util/List`, that is named outside a string literal.
    pub(super) fn class_names(&self) -> impl Iterator<Item = &'a str> {
        let literals: HashSet<usize> = (self.0.iter())
            .filter_map(|constant| if let Constant::Literal(text) = constant { Some(*text) } else { None })
            .collect();
        let texts = (0..self.0.len())
            .filter(move |index| !literals.contains(index))
            .filter_map(|index| self.text(index));
        // A text is a bare name, or a descriptor such as `(I[Ljava/util/List;)V`.
        let parts = texts.flat_map(|text| text.split([';', '<']));
        parts.filter_map(|part| {
            ["java/", "org/", "junit/"].iter().find_map(|root| Some(&part[part.find(root)?..]))
        })
    }

    /// Returns whether the class calls a method of this name.
    pub(super) fn calls(&self, method: &str) -> bool {
        self.0.iter().any(|constant| {
            let Constant::Method(member) = constant else { return false };
            matches!(self.0.get(*member), Some(Constant::NameAndType(name)) if self.text(*name) == Some(method))
        })
    }

    fn text(&self, index: usize) -> Option<&'a str> {
        match self.0.get(index)? {
            Constant::Text(bytes) => str::from_utf8(bytes).ok(),
            _ => None,
        }
    }
}

/// Returns the constant at the start of `bytes`, and its length. Its first byte says what kind it is.
fn parse_constant(bytes: &[u8]) -> Option<(Constant<'_>, usize)> {
    Some(match bytes.first()? {
        1 => {
            let end = 3 + index_at(bytes, 1)?;
            (Constant::Text(bytes.get(3..end)?), end)
        }
        8 => (Constant::Literal(index_at(bytes, 1)?), 3),
        10 | 11 => (Constant::Method(index_at(bytes, 3)?), 5),
        12 => (Constant::NameAndType(index_at(bytes, 1)?), 5),
        7 | 16 | 19 | 20 => (Constant::Other, 3),
        15 => (Constant::Other, 4),
        3 | 4 | 9 | 17 | 18 => (Constant::Other, 5),
        5 | 6 => (Constant::Other, 9),
        _ => return None,
    })
}

fn index_at(bytes: &[u8], offset: usize) -> Option<usize> {
    Some(u16::from_be_bytes(*bytes.get(offset..)?.first_chunk()?).into())
}
