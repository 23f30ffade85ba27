//! A user's text: cleaning it, matching its words to known ones, and quoting it in a message.

use std::borrow::Cow;

use crate::error::{Error, Result, error};

/// The most characters of a user's text that are quoted, or compared with a known word.
const SHOWN: usize = 40;

/// The text without a byte-order mark or a DOS end-of-file mark, and with `\n` for line ends.
/// Markdown code fences become blank lines, so line numbers do not change.
pub(crate) fn tidy(text: &str) -> Cow<'_, str> {
    let mut text = Cow::from(text.trim_start_matches('\u{FEFF}').trim_end_matches('\u{1A}'));
    if text.contains('\r') {
        // A CSV writer on Windows that translates its own CRLF once more ends lines in CR CR LF.
        text = text.replace("\r\r\n", "\n").replace("\r\n", "\n").replace('\r', "\n").into();
    }
    if text.contains("```") {
        let is_fence = |line: &str| {
            line.trim()
                .strip_prefix("```")
                .is_some_and(|rest| rest.chars().all(char::is_alphabetic))
        };
        let lines = text.split_inclusive('\n').map(|line| if is_fence(line) { "\n" } else { line });
        text = lines.collect::<String>().into();
    }
    text
}

/// The text without surrounding spaces (zero-width ones too) and one pair of quotes of any kind.
pub(crate) fn unquoted(text: &str) -> &str {
    let is_padding =
        |c: char| c.is_whitespace() || matches!(c, '\u{200B}'..='\u{200F}' | '\u{FEFF}');
    let text = text.trim_matches(is_padding);
    [('"', '"'), ('\'', '\''), ('“', '”'), ('‘', '’'), ('«', '»'), ('„', '“')]
        .into_iter()
        .find_map(|(open, close)| text.strip_prefix(open)?.strip_suffix(close))
        .map_or(text, |inner| inner.trim_matches(is_padding))
}

/// A user's text in quotes, cut short and with control characters escaped. If it has bytes that
/// could not be [decoded](super::decode), the advice for that follows.
pub(crate) fn quoted(text: &str) -> String {
    let is_damaged = text.contains(char::REPLACEMENT_CHARACTER);
    let advice = if is_damaged { " (save the file as UTF-8)" } else { "" };
    match text.char_indices().nth(SHOWN) {
        Some((end, _)) => format!("{:?}...{advice}", &text[..end]),
        None => format!("{text:?}{advice}"),
    }
}

/// The known word that `word` is most like, if any is near: `word` is a typo for it or for one of
/// its parts, as `rounds` is for `round_limit`, or begins it. The first wins a tie.
fn nearest<'a>(word: &str, known: &[&'a str]) -> Option<&'a str> {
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
    known.iter().copied().filter(is_near).min_by(|a, b| likeness(b).total_cmp(&likeness(a)))
}

/// Whether `word`, in lower case, is `known` or a typo for it: at most two letters in five differ.
pub(crate) fn is_like(word: &str, known: &str) -> bool {
    let length = word.chars().take(SHOWN).count();
    let most = 2 * length.max(known.len()) / 5;
    length.abs_diff(known.len()) <= most && strsim::osa_distance(word, known) <= most
}

/// The error for a word that is not known, which suggests a near one or lists the choices.
pub(crate) fn unknown(what: &str, word: &str, known: &[&str]) -> Error {
    let mut cause = format!("unknown {what} {}", quoted(word));
    let nearest = nearest(word, known);
    if let Some(nearest) = nearest {
        cause += &format!("; did you mean {}?", quoted(nearest));
    }
    if (2..=8).contains(&known.len()) || (nearest.is_none() && !known.is_empty()) {
        cause += &format!(" (choices: {})", known.join(", "));
    }
    error!(Setting, "{cause}")
}

/// A name in the form in which names are compared: without case or padding, and with `_` for `-`
/// and space.
pub(crate) fn normalised(name: &str) -> String {
    name.trim().to_lowercase().replace(['-', ' '], "_")
}

/// The choice that `word` names, once both are [`normalised`].
pub(crate) fn pick<T: Clone>(what: &str, word: &str, choices: &[(&str, T)]) -> Result<T> {
    let names: Vec<&str> = choices.iter().map(|(name, _)| *name).collect();
    position(what, word, &names).map(|index| choices[index].1.clone())
}

/// As [`pick`], for the index of a name.
pub(crate) fn position(what: &str, word: &str, names: &[&str]) -> Result<usize> {
    let wanted = normalised(word);
    let found = names.iter().position(|name| normalised(name) == wanted);
    found.ok_or_else(|| unknown(what, word.trim(), names))
}

/// Declares enums whose variants are written as words, in text and in JSON alike.
macro_rules! word_enums {
    ($($(#[$meta:meta])* $visibility:vis enum $name:ident {
        $($(#[$about:meta])* $variant:ident = $word:literal,)+
    })+) => {$(
        $(#[$meta])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, serde::Deserialize)]
        #[non_exhaustive]
        $visibility enum $name {
            $($(#[$about])* #[serde(rename = $word)] $variant,)+
        }

        impl $name {
            const WORDS: &[&str] = &[$($word),+];

            /// The variant that `word` names. `what` describes it in the error.
            #[allow(dead_code, reason = "most of the enums are read through serde")]
            pub(crate) fn named(what: &str, word: &str) -> $crate::error::Result<Self> {
                Ok([$(Self::$variant),+][$crate::text::position(what, word, Self::WORDS)?])
            }
        }

        impl std::fmt::Display for $name {
            fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
                f.pad(Self::WORDS[*self as usize])
            }
        }
    )+};
}

pub(crate) use word_enums;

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
