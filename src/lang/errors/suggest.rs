//! Finds the word that a misspelling was meant to be, for "did you mean".

/// Returns the `known` word that `word` is most likely a misspelling of, if any is near enough.
///
/// One edit is allowed for every three letters, with at least one and at most three, and swapping two
/// adjacent letters is one edit. Failing that, a word of three letters or more may be the start of a known
/// one.
pub(crate) fn closest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    if !(2..=24).contains(&word.len()) {
        return None;
    }
    let word = word.to_lowercase();
    let max_edits = (word.chars().count() / 3).clamp(1, 3);
    let distance = |known: &str| match strsim::osa_distance(&word, &known.to_lowercase()) {
        edits if edits <= max_edits && !is_another_word(&word, known) => Some(edits),
        _ if word.len() >= 3 && known.starts_with(&word) => Some(max_edits + 1),
        _ => None,
    };
    let near = known.into_iter().filter_map(|known| Some((distance(known)?, known)));
    near.min_by_key(|&(distance, _)| distance).map(|(_, known)| known)
}

/// Returns whether `typed` is more likely a different word than a misspelling of `known`.
///
/// One new letter easily makes another short word, as in `rest` and `test`. `quit` and `exit` are never
/// suggested for a word with a new letter, because a wrong guess would end a game.
fn is_another_word(typed: &str, known: &str) -> bool {
    let has_other_letter = typed.chars().any(|letter| !known.to_lowercase().contains(letter));
    let is_doubtful = typed.len() <= 3 || typed.len() <= 5 && typed.get(..1) != known.get(..1);
    has_other_letter && (is_doubtful || ["quit", "exit"].contains(&known))
}
