//! Reads from a Java source just enough to decide where it goes and whether it is needed.
//!
//! It looks at words and braces, outside comments and literals, so it also copes with a file that does
//! not compile.

use std::collections::HashSet;

/// The names that a Java source declares and uses.
#[derive(Default)]
pub(crate) struct JavaOutline {
    /// The package, or an empty string for the default package.
    pub(crate) package: String,
    /// The name of the public top-level type, after which the file must be named.
    pub(crate) public_type: Option<String>,
    pub(crate) top_level_types: Vec<String>,
    /// The types that are declared at any depth.
    pub(crate) types: HashSet<String>,
    /// The methods that are declared, and not just called.
    pub(crate) methods: HashSet<String>,
    /// Every identifier and keyword.
    pub(crate) words: HashSet<String>,
}

impl JavaOutline {
    pub(crate) fn of(source: &str) -> JavaOutline {
        let mut outline = JavaOutline::default();
        let mut depth = 0;
        let mut is_public = false;
        let mut is_in_package_line = false;
        // The three tokens before this one, with the nearest last.
        let mut before = ["", "", ""];
        for token in tokens(source) {
            match (before, token) {
                (_, "{") => depth += 1,
                (_, "}") => depth -= 1,
                (_, ";") => is_in_package_line = false,
                (_, "package") => is_in_package_line = true,
                (_, "public") if depth == 0 => is_public = true,
                _ if is_in_package_line && (is_word(token) || token == ".") => outline.package += token,
                ([_, dot, "class" | "interface" | "enum" | "record"], name)
                    if dot != "." && is_word(name) =>
                {
                    outline.types.insert(name.to_owned());
                    if depth == 0 {
                        outline.top_level_types.push(name.to_owned());
                        if std::mem::take(&mut is_public) {
                            outline.public_type = Some(name.to_owned());
                        }
                    }
                }
                ([arrow, returned, name], "(") if is_word(name) && ends_a_type(arrow, returned) => {
                    outline.methods.insert(name.to_owned());
                }
                _ => {}
            }
            if is_word(token) && !outline.words.contains(token) {
                outline.words.insert(token.to_owned());
            }
            before = [before[1], before[2], token];
        }
        outline
    }

    /// Returns whether the source uses JUnit.
    pub(crate) fn is_test(&self) -> bool {
        self.words.contains("junit") && (self.words.contains("org") || self.words.contains("framework"))
    }
}

/// Returns whether `token`, which follows `previous`, can be the end of a method's return type.
fn ends_a_type(previous: &str, token: &str) -> bool {
    match token {
        "return" | "new" | "else" | "throw" | "assert" => false,
        ">" => previous != "-",
        _ => token == "]" || is_word(token),
    }
}

fn is_word_character(c: char) -> bool {
    c.is_alphanumeric() || c == '_' || c == '$'
}

fn is_word(token: &str) -> bool {
    token.starts_with(is_word_character)
}

/// Splits a source into words and single punctuation marks, without its comments and literals.
fn tokens(source: &str) -> impl Iterator<Item = &str> {
    let mut rest = source;
    std::iter::from_fn(move || {
        loop {
            rest = rest.trim_start();
            let first = rest.chars().next()?;
            if let Some(comment) = rest.strip_prefix("//") {
                rest = comment.trim_start_matches(|c| c != '\n' && c != '\r');
            } else if let Some((opening, closing)) =
                SKIPPED.iter().find(|(opening, _)| rest.starts_with(opening))
            {
                rest = skip_past(&rest[opening.len()..], closing);
            } else {
                let word_len = rest.find(|c| !is_word_character(c)).unwrap_or(rest.len());
                let token;
                (token, rest) = rest.split_at(word_len.max(first.len_utf8()));
                return Some(token);
            }
        }
    })
}

/// How a block comment and each kind of literal begin and end.
const SKIPPED: [(&str, &str); 4] = [("/*", "*/"), ("\"\"\"", "\"\"\""), ("\"", "\""), ("'", "'")];

/// Returns what follows the end of a comment or literal. One that is left open ends with its line, if
/// it could not have gone on.
fn skip_past<'a>(text: &'a str, closing: &str) -> &'a str {
    let mut characters = text.char_indices();
    while let Some((index, c)) = characters.next() {
        if let Some(rest) = text[index..].strip_prefix(closing) {
            return rest;
        } else if c == '\n' && closing.len() == 1 {
            return &text[index..];
        } else if c == '\\' && closing != "*/" {
            characters.next();
        }
    }
    ""
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn comments_literals_and_calls_declare_nothing() {
        let outline = JavaOutline::of(
            r#"/* package old; */ package a . b; // class Fake
            class Helper { char quote = '"'; String text = "\" class Other {"; enum Inner {} }
            public final class Lab { Card[] play() { return findValidMoves(Lab.class, () -> deal()); } }"#,
        );
        assert_eq!(outline.package, "a.b");
        assert_eq!(outline.public_type.as_deref(), Some("Lab"));
        assert_eq!(outline.top_level_types, ["Helper", "Lab"]);
        assert_eq!(outline.types.len(), 3);
        assert_eq!(outline.methods, HashSet::from(["play".to_owned()]));
    }
}
