//! Arguments that may hold variables, quotes or values in brackets, and their evaluation.
//!
//! `move b1` can be parsed completely, but `move $m` cannot until `m` has a value. An [`Arg`] is either case.
//! A deferred one keeps its words as a [`Phrase`], which is expanded into values each time that it runs.

use super::{Expression, Variable, Variables};
use crate::lang::lexer::is_name;
use crate::lang::vocabulary::{is_unknown_name, looks_like_name};
use crate::lang::{List, MemoryMeter, SizeError, Span, Spanned, SyntaxError, Text, Token, Value};
use crate::text::MAX_LINE_BYTES;

/// An argument of a statement, which is either parsed already or known only at run time.
#[derive(Clone, Debug)]
pub enum Arg<T> {
    /// An argument with no variable, which was parsed with the script.
    Written(Spanned<T>),
    /// Words that hold a variable, quotes or brackets, which become a `T` when the statement runs.
    Deferred(Box<Spanned<Phrase>>),
}

impl<T> Arg<T> {
    pub(crate) fn span(&self) -> Span {
        match self {
            Arg::Written(written) => written.span,
            Arg::Deferred(deferred) => deferred.span,
        }
    }

    /// Returns the argument's words, if it is read at run time.
    pub(crate) fn phrase(&self) -> Option<&Phrase> {
        if let Arg::Deferred(deferred) = self { Some(&deferred.value) } else { None }
    }
}

/// The rest of a statement as one text. If the text holds a variable, its phrase is a single template word.
pub type TextArg = Arg<Box<str>>;

/// A sequence of words, any of which may hold a variable.
#[derive(Clone, Debug)]
pub struct Phrase(pub(crate) Box<[Word]>);

/// One word of a phrase.
#[derive(Clone, Debug)]
pub(crate) struct Word {
    pub(crate) kind: WordKind,
    pub(crate) span: Span,
}

/// The forms that a word of a phrase may take.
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
    /// A value in brackets among a command's arguments, as in `move (first moves)`. The interpreter works
    /// it out before the command begins, and passes it on as one of the [`Computed`] values.
    Computed(Box<Expression>),
}

/// The values of a statement's bracketed arguments, each with the span of its brackets.
pub(crate) type Computed = [Spanned<Value>];

/// A word with no quotes and no `$`. It is text, unless it is more likely a mistyped variable or query.
#[derive(Clone, Debug)]
pub(crate) struct BareWord {
    pub(crate) text: Text,
    /// The variable of the same name. While that variable is set, the word is taken to lack its `$`.
    pub(crate) namesake: Variable,
    /// Whether the language does not know the word, so that it is valid only as a procedure's name.
    pub(crate) is_unknown_name: bool,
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

/// The reason that a deferred argument could not be evaluated.
#[derive(Debug, derive_more::From)]
pub(crate) enum BindError {
    /// This variable has no value.
    #[from(skip)]
    Unset(Variable),
    /// This variable holds an empty list, where at least one item is needed.
    #[from(skip)]
    Empty(Variable),
    /// The variables' values do not make a valid argument.
    Malformed(Box<SyntaxError>),
    /// The result would pass a limit on size.
    TooLarge(SizeError),
}

impl Word {
    pub(crate) fn from_token(token: &Token<'_>) -> Word {
        let kind = match &*token.parts {
            [] if token.is("none") => WordKind::Constant(List::none().into()),
            [] => WordKind::Constant(Value::from_text(Text::from_token(token))),
            [Part::Variable(name)] => WordKind::Variable(name.clone()),
            _ => WordKind::Template(token.parts.clone()),
        };
        Word { kind, span: token.span }
    }

    /// Returns a [`WordKind::Bare`] for a token that looks like a name, and an ordinary word for any other.
    fn from_token_or_bare(token: &Token<'_>) -> Word {
        let name = token.bare().filter(|text| is_name(text) || looks_like_name(text));
        match name {
            Some(name) if !token.is("none") => {
                let bare = BareWord {
                    text: Text::from_token(token),
                    namesake: Variable::new(name, token.span),
                    is_unknown_name: is_unknown_name(name),
                };
                Word { kind: WordKind::Bare(bare), span: token.span }
            }
            _ => Word::from_token(token),
        }
    }

    /// Returns the value that has been worked out for this word, if it is a value in brackets.
    pub(crate) fn computed<'v>(&self, computed: &'v Computed) -> Option<&'v Value> {
        computed.iter().find(|value| value.span == self.span).map(|value| &value.value)
    }

    /// Returns the value of a word that is not in brackets. A template that holds an `unknown` is
    /// `unknown` too.
    pub(crate) fn value(&self, variables: Variables<'_>, meter: &MemoryMeter) -> Result<Value, BindError> {
        let parts = match &self.kind {
            WordKind::Constant(value) => return Ok(value.clone()),
            WordKind::Bare(bare) => return Ok(bare.text.clone().into()),
            WordKind::Variable(name) => return look_up(name, variables).cloned(),
            WordKind::Template(parts) => parts,
            WordKind::Computed(_) => return Ok(List::none().into()),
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
        Ok(Value::from_text(Text::counted(text, meter)?))
    }

    /// Returns the word with the printed value of each variable in it.
    pub(crate) fn printed(&self, variables: Variables<'_>) -> Result<String, BindError> {
        let mut text = String::new();
        match &self.kind {
            WordKind::Constant(value) => print_onto(&mut text, value)?,
            WordKind::Bare(bare) => text += &bare.text,
            WordKind::Computed(_) => {}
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

    /// Returns the variables that are written in the word with a `$`.
    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        let (whole, parts) = match &self.kind {
            WordKind::Variable(name) => (Some(name), &[][..]),
            WordKind::Template(parts) => (None, &parts[..]),
            WordKind::Constant(_) | WordKind::Bare(_) | WordKind::Computed(_) => (None, &[][..]),
        };
        whole.into_iter().chain(parts.iter().filter_map(Part::as_variable))
    }
}

/// Appends a printed value to `text`, within the limit that keeps a doubling loop from filling the memory.
pub(crate) fn print_onto(text: &mut String, value: &Value) -> Result<(), SizeError> {
    if value.print_within(text, MAX_LINE_BYTES) { Ok(()) } else { Err(SizeError::Text) }
}

/// Returns a variable's value, or [`BindError::Unset`].
pub(crate) fn look_up<'v>(name: &Variable, variables: Variables<'v>) -> Result<&'v Value, BindError> {
    variables.get(name).ok_or_else(|| BindError::Unset(name.clone()))
}

impl Phrase {
    /// Returns the phrase for a place that wants one kind of value, where `a` is a label or a tile
    /// even if a variable has that name.
    pub(crate) fn from_tokens(words: &[Token<'_>]) -> Phrase {
        Phrase(words.iter().map(Word::from_token).collect())
    }

    /// Returns the phrase for a place where any value may stand. Words that look like names become
    /// [`BareWord`]s, which are checked at run time.
    pub(crate) fn with_bare_words(words: &[Token<'_>]) -> Phrase {
        Phrase(words.iter().map(Word::from_token_or_bare).collect())
    }

    pub(crate) fn span(&self) -> Span {
        self.0.iter().map(|word| word.span).reduce(Span::through).unwrap_or_default()
    }

    pub(crate) fn variables(&self) -> impl Iterator<Item = &Variable> {
        self.0.iter().flat_map(Word::variables)
    }

    /// Returns each value in brackets, with its span.
    pub(crate) fn bracketed(&self) -> impl Iterator<Item = (&Expression, Span)> {
        self.0.iter().filter_map(|word| match &word.kind {
            WordKind::Computed(expression) => Some((&**expression, word.span)),
            _ => None,
        })
    }

    /// Returns the items that the words stand for, each with the span of its word.
    pub(crate) fn items(
        &self,
        variables: Variables<'_>,
        computed: &Computed,
        meter: &MemoryMeter,
    ) -> Result<Vec<Spanned<Value>>, BindError> {
        let mut items = Vec::with_capacity(self.0.len());
        for word in &self.0 {
            let value = word.computed(computed).cloned().map_or_else(|| word.value(variables, meter), Ok)?;
            meter.check_room(size_of_val(&items[..]) + size_of_val(value.items()))?;
            match value {
                // An argument is never empty, so a written `none` is left for its rule to refuse.
                Value::List(_) if !value.is_empty() => {
                    items.extend(value.items().iter().map(|item| word.span.wrap(item.clone())))
                }
                scalar => items.push(word.span.wrap(scalar)),
            }
        }
        Ok(items)
    }

    /// Fails if a variable is unset or holds an empty list. `""` is allowed, as it prints as nothing.
    pub(crate) fn require_values(&self, variables: Variables<'_>) -> Result<(), BindError> {
        for name in self.variables() {
            let value = look_up(name, variables)?;
            if value.is_empty() && !matches!(value, Value::Text(_)) {
                return Err(BindError::Empty(name.clone()));
            }
        }
        Ok(())
    }
}
