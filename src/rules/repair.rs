//! Turns settings as people type them into TOML, line for line.

use super::settings::keys;
use crate::text;

/// The text with a title blanked and loose settings rewritten. Lines keep their numbers, and what
/// cannot be understood stays for the TOML reader to refuse. `more` are the keys that the file
/// may have besides those of the rules.
pub(crate) fn repaired(text: &str, more: &[&str]) -> String {
    let known = [&keys()[..], &["format"], more].concat();
    let is_valid = is_toml(text);
    let mut lines = Vec::new();
    let mut titles = !is_valid && text.lines().any(|line| setting(line, &known).is_some());
    let mut in_list = false;
    for line in text.lines() {
        let code = without_comment(line).trim();
        let opens_list = code.matches('[').count() > code.matches(']').count();
        let setting = if is_valid || code.is_empty() { None } else { setting(line, &known) };
        titles &= setting.is_none();
        // To TOML `1.000` is a plain 1. As text it is found to be ambiguous.
        let kept = || match line.split_once('=').zip(code.split_once('=')) {
            Some(((key, _), (_, value))) if text::is_grouped(value.trim()) => {
                format!("{key}= {}", string(value.trim()))
            }
            _ => line.to_owned(),
        };
        let is_blank = code.trim_matches([',', ';', '\t', ' ']).is_empty();
        lines.push(match setting {
            _ if code.eq_ignore_ascii_case("[rules]") => String::new(),
            _ if is_valid || in_list || opens_list => kept(),
            Some((key, value)) if !is_toml(line) => format!("{} = {}", string(key), string(value)),
            None if is_blank || (titles && !code.starts_with(['[', '{'])) => String::new(),
            _ => kept(),
        });
        in_list = opens_list || (in_list && !code.contains(']'));
    }
    lines.join("\n")
}

fn is_toml(text: &str) -> bool {
    toml::de::DeTable::parse(text).is_ok()
}

fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The key and value of a line that is meant as a setting, rightly spelled or not.
fn setting<'a>(line: &'a str, known: &[&str]) -> Option<(&'a str, &'a str)> {
    let code = without_comment(line).trim_matches([',', ';', '\t', ' ']);
    let separated = code.split_once('=').or_else(|| code.split_once([':', '\t', ';', ',']));
    let (key, value) = separated.or_else(|| code.split_once(' ')).unwrap_or((code, ""));
    let (key, value) = (text::unquoted(key), value.trim());
    // A title may begin with a word that is like a key, as `Ring, version 2` does.
    let is_aside = !known.contains(&&*key.to_lowercase()) && code.starts_with(&format!("{key}, "));
    let is_prose = (separated.is_none() || is_aside)
        && value.contains(char::is_alphabetic)
        && value.contains(' ');
    // The game's name begins many a title, and is only a letter from a key.
    let is_prose = is_prose
        || (key.eq_ignore_ascii_case("kings") && !value.starts_with(|c: char| c.is_ascii_digit()));
    // Excel's own first line, `sep=;`, is a title.
    if key == "sep" {
        return None;
    }
    let is_assignment = code.contains('=') && !key.is_empty();
    // `rounds: 5` is no title, however far its key is from any.
    let is_value = value.parse::<u64>().is_ok() || value.to_lowercase().parse::<bool>().is_ok();
    let is_word = key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_pair = separated.is_some() && is_word && is_value && !code.contains(", ");
    (is_assignment || is_pair || (is_like_a_key(key, known) && !is_prose))
        .then_some((key, text::unquoted(value)))
}

fn is_like_a_key(word: &str, known: &[&str]) -> bool {
    let word = word.to_lowercase();
    known.iter().any(|key| text::is_like(&word, key))
}

fn without_comment(line: &str) -> &str {
    let mut in_string = false;
    let starts_comment = |c| {
        in_string ^= c == '"';
        c == '#' && !in_string
    };
    line.split(starts_comment).next().unwrap_or_default()
}
