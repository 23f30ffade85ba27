//! Matching a user's word to a known one, and quoting it in a message.

use crate::error::{Error, Result, error};

/// The most characters of a user's text that are quoted, or compared with a known word.
const SHOWN: usize = 40;

/// A user's text in quotes, cut short and with control characters escaped.
pub(crate) fn quoted(text: &str) -> String {
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...", &text[..end]),
        None => format!("{text:?}"),
    }
}

/// The known word that `word` is most like, if any is near: `word` is a typo for it or for one of
/// its parts, as `rounds` is for `round_limit`, or begins it. The first wins a tie.
fn nearest<'a>(word: &str, known: impl IntoIterator<Item = &'a str>) -> Option<&'a str> {
    let word: String = word.chars().take(SHOWN).flat_map(char::to_lowercase).collect();
    let likeness = |known: &str| {
        strsim::jaro_winkler(&word, known) + strsim::normalized_damerau_levenshtein(&word, known)
    };
    let is_near = |known: &&str| {
        let mut parts = known.split(['_', '-']).filter(|part| part.len() > 3);
        is_like(&word, known)
            || parts.any(|part| is_like(&word, part))
            || (word.len() >= 3 && known.starts_with(&word))
    };
    known.into_iter().filter(is_near).min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// Whether `word`, in lower case, is `known` or a typo for it: at most two letters in five differ.
pub(crate) fn is_like(word: &str, known: &str) -> bool {
    let length = word.chars().take(SHOWN).count();
    let most = 2 * length.max(known.len()) / 5;
    length.abs_diff(known.len()) <= most && strsim::osa_distance(word, known) <= most
}

/// The error for a word that is not known, which suggests a near one or lists the choices.
pub(crate) fn unknown<'a>(
    what: &str,
    word: &str,
    known: impl IntoIterator<Item = &'a str>,
) -> Error {
    let known: Vec<&str> = known.into_iter().collect();
    let mut cause = format!("unknown {what} {}", quoted(word));
    let nearest = nearest(word, known.iter().copied());
    if let Some(nearest) = nearest {
        cause += &format!("; did you mean {}?", quoted(nearest));
    }
    if (2..=8).contains(&known.len()) || (nearest.is_none() && !known.is_empty()) {
        cause += &format!(" (choices: {})", known.join(", "));
    }
    error!(Setting, "{cause}")
}

/// The choice that `word` names, whatever its case and its padding, with `-`, `_` and space alike.
pub(crate) fn pick<T: Clone>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let plain = |word: &str| word.trim().to_lowercase().replace(['-', ' '], "_");
    let wanted = plain(word);
    match choices.iter().find(|(name, _)| plain(name) == wanted) {
        Some((_, choice)) => Ok(choice.clone()),
        None => Err(unknown(what, word.trim(), choices.iter().map(|(name, _)| *name))),
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_slip_names_the_nearest_word() {
        let choices = [("whole", 1), ("border", 2)];
        assert_eq!(pick("conquest", " Border ", &choices).unwrap(), 2);
        assert_eq!(
            pick("conquest", "boarder", &choices).unwrap_err().to_string(),
            r#"unknown conquest "boarder"; did you mean "border"? (choices: whole, border)"#
        );
    }

    #[test]
    fn quoted_text_is_short_and_cannot_steer_a_terminal() {
        assert_eq!(quoted("a\u{1B}[2J\n"), r#""a\u{1b}[2J\n""#);
        assert_eq!(quoted(&"я".repeat(1000)).chars().count(), SHOWN + 5);
    }
}
