//! Removing what editors, spreadsheets and copying add to a text.

use std::borrow::Cow;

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
