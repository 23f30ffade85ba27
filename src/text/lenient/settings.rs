//! Turning settings as people type them into TOML, line for line.

use super::cleanup::{tidy, unquoted};
use super::number::has_digit_groups;
use crate::text::words::is_like;

/// The text with its title blanked and loose settings rewritten. Lines keep their numbers, and what
/// cannot be understood stays for the TOML parser to refuse. `known` are keys of the file, and
/// `is_setting(key, value)` recognises any others.
pub(crate) fn to_toml(
    text: &str,
    known: &[&str],
    is_setting: &dyn Fn(&str, &str) -> bool,
) -> String {
    let text = &*tidy(text);
    let is_valid = is_toml(text);
    let mut lines = Vec::new();
    let mut in_title =
        !is_valid && text.lines().any(|line| setting(line, known, is_setting).is_some());
    let mut in_list = false;
    for line in text.lines() {
        let code = without_comment(line).trim();
        let opens_list = code.matches('[').count() > code.matches(']').count();
        let setting =
            if is_valid || code.is_empty() { None } else { setting(line, known, is_setting) };
        in_title &= setting.is_none();
        // TOML would read `1.000` as 1. Quoted, it reaches the check for ambiguous numbers.
        let unchanged = || match line.split_once('=').zip(code.split_once('=')) {
            Some(((key, _), (_, value))) if has_digit_groups(value.trim()) => {
                format!("{key}= {}", toml_string(value.trim()))
            }
            _ => line.to_owned(),
        };
        let is_blank = code.trim_matches([',', ';', '\t', ' ']).is_empty();
        lines.push(match setting {
            _ if code.eq_ignore_ascii_case("[rules]") => String::new(),
            _ if is_valid || in_list || opens_list => unchanged(),
            Some((key, value)) if !is_toml(line) => {
                format!("{} = {}", toml_string(key), toml_string(value))
            }
            None if is_blank || (in_title && !code.starts_with(['[', '{'])) => String::new(),
            _ => unchanged(),
        });
        in_list = opens_list || (in_list && !code.contains(']'));
    }
    lines.join("\n")
}

/// The items of a list that was typed without quotes, such as `8x8, 9x6`.
pub(crate) fn list_items(text: &str) -> Vec<&str> {
    // Where semicolons or tabs separate the items, a comma belongs to an item.
    let separators = if text.contains([';', '\t']) { &[';', '\t'][..] } else { &[','] };
    let items = text.trim().trim_matches(['[', ']']).split(separators).map(unquoted);
    items.filter(|item| !item.is_empty()).collect()
}

fn is_toml(text: &str) -> bool {
    toml::de::DeTable::parse(text).is_ok()
}

fn toml_string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

/// The key and value of a line that is meant as a setting, even if its key is misspelt.
fn setting<'a>(
    line: &'a str,
    known: &[&str],
    is_setting: &dyn Fn(&str, &str) -> bool,
) -> Option<(&'a str, &'a str)> {
    let code = without_comment(line).trim_matches([',', ';', '\t', ' ']);
    let separated = code.split_once('=').or_else(|| code.split_once([':', '\t', ';', ',']));
    let (key, value) = separated.or_else(|| code.split_once(' ')).unwrap_or((code, ""));
    let (key, value) = (unquoted(key), value.trim());
    // A title may begin with a word that is like a key, as `Ring, version 2` does.
    let is_aside = !known.contains(&&*key.to_lowercase()) && code.starts_with(&format!("{key}, "));
    let is_prose = (separated.is_none() || is_aside)
        && value.contains(char::is_alphabetic)
        && value.contains(' ');
    // The game's name often begins a title, and is one letter from the key `king`.
    let is_prose = is_prose
        || (key.eq_ignore_ascii_case("kings") && !value.starts_with(|c: char| c.is_ascii_digit()));
    // Excel's own first line, `sep=;`, is a title.
    if key == "sep" {
        return None;
    }
    let is_assignment = code.contains('=') && !key.is_empty();
    // `rounds: 5` is not a title, even though its key resembles no known one.
    let is_value = value.parse::<u64>().is_ok() || value.to_lowercase().parse::<bool>().is_ok();
    let is_word = key.chars().all(|c| c.is_ascii_alphabetic() || c == '_');
    let is_pair = separated.is_some() && is_word && is_value && !code.contains(", ");
    let is_like_a_key = known.iter().any(|known| is_like(&key.to_lowercase(), known));
    (is_assignment || is_pair || (is_like_a_key && !is_prose) || is_setting(key, unquoted(value)))
        .then_some((key, unquoted(value)))
}

fn without_comment(line: &str) -> &str {
    let mut in_string = false;
    let starts_comment = |c| {
        in_string ^= c == '"';
        c == '#' && !in_string
    };
    line.split(starts_comment).next().unwrap_or_default()
}
