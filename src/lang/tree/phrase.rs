//! Arguments that hold variables, and what they say once those have values.

use super::{Span, Spanned, Value, Variable, Variables};
use crate::lang::lexer::is_name;
use crate::lang::vocabulary::{is_like_name, is_strange_name};
use crate::lang::{List, MemoryMeter, SizeError, SyntaxError, Text, Token};
use crate::text::MAX_LINE_BYTES;

/// An argument: written out, or known only when it runs.
#[derive(Clone, Debug)]
pub enum Arg<T> {
    Written(Spanned<T>),
    Deferred(Box<Spanned<Phrase>>),
}

impl<T> Arg<T> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Arg::Written(written) => written.span,
            Arg::Deferred(deferred) => deferred.span,
        }
    }
}

/// The rest of a statement as one text. If it holds a variable, its phrase is one word.
pub type TextArg = Arg<Box<str>>;

/// A run of words, any of which may hold a variable.
#[derive(Clone, Debug)]
pub struct Phrase(pub(crate) Box<[Word]>);

/// One word of a phrase.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) kind: WordKind,
    pub(crate) span: Span,
}

#[derive(Clone, Debug)]
pub(crate) enum WordKind {
    /// A number, a word or a quoted text that is written out.
    Constant(Value),
    /// A word that could be a name, in a place where any value may stand.
    Bare(BareWord),
    /// `$name`, which stands for the variable's items.
    Variable(Variable),
    /// `a${x}0W`: text with the printed values of variables in it.
    Template(Box<[Part]>),
}

/// A word with no quotes and no `$`, which is text unless it is more likely to be a slip.
#[derive(Clone, Debug)]
pub(crate) struct BareWord {
    pub(crate) text: Text,
    /// The variable of the same name. While that is set, the word is taken to lack its `$`.
    pub(crate) namesake: Variable,
    /// Whether the language does not know the word, so that only a procedure's name may be spelled so.
    pub(crate) is_strange: bool,
}

/// A piece of a [`WordKind::Template`].
#[derive(Clone, Debug)]
pub(crate) enum Part {
    Text(Box<str>),
    Variable(Variable),
}

impl Part {
    pub(crate) fn as_variable(&self) -> Option<&Variable> {
        if let Part::Variable(name) = self { Some(name) } else { None }
    }
}

/// Why an argument has no value.
#[derive(Debug, derive_more::From)]
pub(crate) enum BindError {
    #[from(skip)]
    Unset(Variable),
    #[from(skip)]
    Empty(Variable),
    Malformed(Box<SyntaxError>),
    TooLarge(SizeError),
}

impl Word {
    fn of(token: &Token<'_>) -> Word {
        let kind = match &*token.parts {
            [] if token.is("none") => WordKind::Constant(List::none().into()),
            [] => WordKind::Constant(Value::of_text(Text::of_token(token))),
            [Part::Variable(name)] => WordKind::Variable(name.clone()),
            _ => WordKind::Template(token.parts.clone()),
        };
        Word { kind, span: token.span }
    }

    /// Returns the word's value. A template that holds an `unknown` is `unknown` too.
    pub(crate) fn value(&self, variables: Variables<'_>, meter: &MemoryMeter) -> Result<Value, BindError> {
        let parts = match &self.kind {
            WordKind::Constant(value) => return Ok(value.clone()),
            WordKind::Bare(bare) => return Ok(bare.text.clone().into()),
            WordKind::Variable(name) => return look_up(name, variables).cloned(),
            WordKind::Template(parts) => parts,
        };
        // A minus sign negates a number, so that `-$n` is right for a negative one too.
        if let [Part::Text(sign), Part::Variable(name)] = &**parts
            && &**sign == "-"
            && let Value::Number(number) = look_up(name, variables)?
        {
            return Ok(Value::Number(-*number));
        }
        let text = self.printed(variables)?;
        if self.variables().any(|name| matches!(variables.get(name), Some(Value::Unknown))) {
            return Ok(Value::Unknown);
        }
        Ok(Value::of_text(Text::counted(text, meter)?))
    }

    /// Returns the word with the printed value of each variable in it.
    pub(crate) fn printed(&self, variables: Variables<'_>) -> Result<String, BindError> {
        let mut text = String::new();
        match &self.kind {
            WordKind::Constant(value) => print_onto(&mut text, value)?,
            WordKind::Bare(bare) => text += &bare.text,
            WordKind::Variable(name) => print_onto(&mut text, look_up(name, variables)?)?,
            WordKind::Template(parts) => {
                for part in parts {
                    match part {
                        Part::Text(written) => text += written,
                        Part::Variable(name) => print_onto(&mut text, look_up(name, variables)?)?,
                    }
                }
            }
        }
        if text.len() > MAX_LINE_BYTES { Err(SizeError::Text.into()) } else { Ok(text) }
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        let (whole, parts) = match &self.kind {
            WordKind::Variable(name) => (Some(name), &[][..]),
            WordKind::Template(parts) => (None, &parts[..]),
            WordKind::Constant(_) | WordKind::Bare(_) => (None, &[][..]),
        };
        whole.into_iter().chain(parts.iter().filter_map(Part::as_variable))
    }
}

/// Prints a value onto a text, within the limit that keeps a doubling loop from filling the memory.
pub(crate) fn print_onto(text: &mut String, value: &Value) -> Result<(), SizeError> {
    if value.print_within(text, MAX_LINE_BYTES) { Ok(()) } else { Err(SizeError::Text) }
}

pub(crate) fn look_up<'v>(name: &Variable, variables: Variables<'v>) -> Result<&'v Value, BindError> {
    variables.get(name).ok_or_else(|| BindError::Unset(name.clone()))
}

impl Phrase {
    /// Returns the phrase for a place that wants one kind of value, where `a` is a label or a tile
    /// even if a variable has that name.
    pub(crate) fn of(words: &[Token<'_>]) -> Phrase {
        Phrase(words.iter().map(Word::of).collect())
    }

    /// Returns the phrase for a place where any value may stand, whose bare words are checked when it runs.
    pub(crate) fn of_any_values(words: &[Token<'_>]) -> Phrase {
        let word = |token: &Token<'_>| match token.bare().filter(|text| is_name(text) || is_like_name(text)) {
            Some(name) if !token.is("none") => {
                let namesake = Variable::new(name, token.span);
                let bare =
                    BareWord { text: Text::of_token(token), namesake, is_strange: is_strange_name(name) };
                Word { kind: WordKind::Bare(bare), span: token.span }
            }
            _ => Word::of(token),
        };
        Phrase(words.iter().map(word).collect())
    }

    pub(crate) fn span(&self) -> Span {
        self.0.iter().map(|word| word.span).reduce(Span::to).unwrap_or_default()
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.0.iter().flat_map(Word::variables)
    }

    /// Returns the items that the words stand for, each with the span of its word.
    pub(crate) fn items(
        &self,
        variables: Variables<'_>,
        meter: &MemoryMeter,
    ) -> Result<Vec<Spanned<Value>>, BindError> {
        let mut items = Vec::with_capacity(self.0.len());
        for word in &self.0 {
            let value = word.value(variables, meter)?;
            meter.check_room(size_of_val(&items[..]) + size_of_val(value.items()))?;
            match value {
                // An argument is never empty, so a written `none` is left for its rule to refuse.
                Value::List(_) if !value.is_empty() => {
                    items.extend(value.items().iter().map(|item| word.span.holds(item.clone())))
                }
                scalar => items.push(word.span.holds(scalar)),
            }
        }
        Ok(items)
    }

    /// Refuses a variable that holds an empty list. `""` is let through, as it prints as nothing.
    pub(crate) fn need_values(&self, variables: Variables<'_>) -> Result<(), BindError> {
        for name in self.variables() {
            let value = look_up(name, variables)?;
            if value.is_empty() && !matches!(value, Value::Text(_)) {
                return Err(BindError::Empty(name.clone()));
            }
        }
        Ok(())
    }
}
