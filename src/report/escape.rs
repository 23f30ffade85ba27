//! Escapes a user's text for a terminal, a shell, a spreadsheet, Markdown and JSON.

use std::fmt::Write;

use serde::Serialize;

/// Whether a terminal would obey a character rather than show it.
fn is_terminal_control(c: char) -> bool {
    // Besides control characters: line separators, and the marks that reverse a line's direction.
    c.is_control() || matches!(c, '\u{2028}'..='\u{202E}' | '\u{2066}'..='\u{2069}')
}

/// Text that is safe to show on one line of a terminal: control characters are spelled out.
///
/// ```
/// assert_eq!(digit_kings::report::printable("a\tb\u{1B}"), r"a\tb\u{1b}");
/// ```
pub fn printable(text: &str) -> String {
    let mut shown = String::with_capacity(text.len());
    for c in text.chars() {
        if is_terminal_control(c) { shown.extend(c.escape_default()) } else { shown.push(c) }
    }
    shown
}

/// Text as one word of a POSIX shell's command, quoted only if it must be.
///
/// ```
/// use digit_kings::report::shell_word;
///
/// assert_eq!(shell_word("mcts:sims=100"), "mcts:sims=100");
/// assert_eq!(shell_word("exec:python3 bot.py"), "'exec:python3 bot.py'");
/// ```
pub fn shell_word(text: &str) -> String {
    let needs_no_quotes = |c: char| c.is_alphanumeric() || "-_./:,=+@%".contains(c);
    if !text.is_empty() && !text.starts_with('=') && text.chars().all(needs_no_quotes) {
        text.to_owned()
    } else if text.contains(is_terminal_control) {
        let byte = |byte: u8| match byte {
            b' '..=b'~' if !b"'\\".contains(&byte) => char::from(byte).to_string(),
            _ => format!("\\{byte:03o}"),
        };
        format!("$'{}'", text.bytes().map(byte).collect::<String>())
    } else {
        format!("'{}'", text.replace('\'', r"'\''"))
    }
}

/// Text as a field of CSV. An apostrophe keeps a spreadsheet from running it as a formula.
///
/// Where the decimal mark is a comma, a spreadsheet starts a new cell at each semicolon.
pub(super) fn csv_field(text: &str) -> String {
    let cell = |part: &str| {
        let start = part.trim_start_matches(|c: char| c.is_whitespace() || c == '"');
        let is_formula = start.starts_with(['=', '+', '-', '@', '＝', '＋', '－', '＠']);
        if is_formula { format!("'{part}") } else { part.to_owned() }
    };
    printable(text).split(';').map(cell).collect::<Vec<_>>().join(";")
}

/// Text that Markdown shows as it is, in a paragraph, a heading or a table's cell.
pub(super) fn markdown(text: &str) -> String {
    let (text, mut escaped) = (printable(text.trim()), String::new());
    for (at, c) in text.char_indices() {
        let (before, after) = (&text[..at], &text[at + c.len_utf8()..]);
        let ends_word = after.is_empty() || after.starts_with(' ');
        let is_markup = match c {
            '\\' | '`' | '*' | '_' | '[' | ']' | '<' | '>' | '|' | '&' | '~' | '#' | '$' | '@' => {
                true
            }
            // The starts of lists, and addresses that would become links.
            '-' | '+' => before.is_empty() && !after.starts_with(|c: char| c.is_ascii_digit()),
            '.' | ')' if ends_word => before.bytes().all(|byte| byte.is_ascii_digit()),
            '.' => before.ends_with("www"),
            ':' => after.starts_with("//"),
            _ => false,
        };
        // An email address becomes a link even if it is escaped, but not if a comment splits it.
        if c == '@' && !before.is_empty() && after.contains('.') {
            escaped += "<!-- -->";
        }
        escaped.extend(is_markup.then_some('\\').into_iter().chain([c]));
    }
    escaped
}

/// A value as indented JSON.
pub(super) fn json(value: &impl Serialize) -> String {
    json_text(&serde_json::to_string_pretty(value).expect("a report's keys are strings"))
}

/// JSON with a final line break, and escapes for the control characters that JSON itself allows.
pub(super) fn json_text(json: &str) -> String {
    let mut safe = String::with_capacity(json.len() + 1);
    for c in json.trim_end().chars() {
        if c != '\n' && is_terminal_control(c) {
            let _ = write!(safe, "\\u{:04x}", u32::from(c));
        } else {
            safe.push(c);
        }
    }
    safe + "\n"
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_formula_stays_text() {
        for name in ["=1+1", "+1", "-1", "@SUM(A1)", " =1", "＝1+1", "＠A1"] {
            assert_eq!(csv_field(name), format!("'{name}"));
        }
        assert_eq!(csv_field("\t=1"), r"\t=1");
        assert_eq!(csv_field("x;=1+1; \"-2;y"), "x;'=1+1;' \"-2;y");
        assert_eq!(csv_field("8x8"), "8x8");
    }

    #[test]
    fn json_keeps_a_name_and_passes_on_no_control_character() {
        let name = "a\u{1B}\u{7F}\u{9B}\u{202E}я";
        assert_eq!(json(&name), "\"a\\u001b\\u007f\\u009b\\u202eя\"\n");
        assert_eq!(serde_json::from_str::<String>(&json(&name)).unwrap(), name);
    }

    #[test]
    fn markdown_escapes_markup_and_leaves_numbers_readable() {
        assert_eq!(markdown("<b>*a*|[x](http://y)"), r"\<b\>\*a\*\|\[x\](http\://y)");
        assert_eq!(["1. a", "- a", "    # a\n"].map(markdown), [r"1\. a", r"\- a", r"\# a"]);
        assert_eq!(markdown("a@b.co"), r"a<!-- -->\@b.co");
        assert_eq!(markdown("-1.5 (2.0 to 3.1)."), "-1.5 (2.0 to 3.1).");
    }

    #[test]
    fn a_word_cannot_become_a_command() {
        assert_eq!(shell_word("$(x); it's"), r"'$(x); it'\''s'");
        assert_eq!(shell_word("a\n'"), r"$'a\012\047'");
        assert_eq!(shell_word(""), "''");
    }
}
