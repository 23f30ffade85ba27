//! Settings as people type them in a rules file or a study, turned into TOML line for line.

use super::{SETTINGS, Setting};
use crate::error::{Result, bail};
use crate::limits;
use crate::text::{Decimal, has_digit_groups, is_like, normalised, refuse_plus, tidy, unquoted};

/// What may stand between a key and its value, besides a space.
const SEPARATORS: [char; 5] = ['=', ':', '\t', ';', ','];
/// Words that begin a title, although a separator may follow. `sep=;` is Excel's own first line.
const TITLE_LABELS: [&str; 7] =
    ["sep", "title", "name", "note", "author", "version", "description"];
/// Words that make a title of a key, as in `Base game`.
const TITLE_NOUNS: [&str; 4] = ["game", "rules", "study", "variant"];

/// The text with its title blanked and its loose settings rewritten. Lines keep their numbers.
///
/// `other_keys` are those that the file has beside the settings.
pub(crate) fn loose_to_toml(text: &str, other_keys: &[&str]) -> Result<String> {
    if text.len() > limits::RULES_BYTES {
        bail!(Limit, "a file of settings is limited to {} MiB", limits::RULES_BYTES >> 20);
    }
    // The keys, and the words that settings take, tell the first setting from the title above it.
    let keys = &[&super::keys(), other_keys].concat();
    let mut choices: Vec<String> = SETTINGS.iter().flat_map(Setting::choices).collect();
    choices.retain(|word| word.starts_with(char::is_alphabetic));
    let text = &*tidy(text);
    let is_valid = is_toml(text);
    let ends_title = |line: &str| {
        line.trim_start().starts_with(['[', '{'])
            || SettingLine::split(line, keys).is_meant(keys, &choices)
    };
    let title_lines = if is_valid { 0 } else { text.lines().position(ends_title).unwrap_or(0) };
    let (mut toml, mut open_lists) = ("\n".repeat(title_lines), 0);
    for (number, line) in (1..).zip(text.lines()).skip(title_lines) {
        let SettingLine { code, key, value, .. } = SettingLine::split(line, keys);
        let opens_list = code.matches('[').count() > code.matches(']').count();
        let rewritten = if code.is_empty() && !is_valid || code.eq_ignore_ascii_case("[rules]") {
            String::new()
        } else if open_lists > 0
            || code.starts_with(['[', ']', '{', '}'])
            || (is_valid || is_toml(line)) && !has_digit_groups(value)
        {
            line.to_owned()
        } else if opens_list && value.starts_with('[') {
            format!("{} = {}", string(key), &line[line.find('[').unwrap_or(0)..])
        } else if value.starts_with(['[', '{']) && is_toml(&format!("key = {value}")) {
            format!("{} = {value}", string(key))
        } else {
            // A number such as `1.000` is quoted too, since TOML would read it as 1.
            format!("{} = {}", string(key), string(unquoted(value)))
        };
        let bare = bare_code(&rewritten).map_err(|error| error.at_line(number))?;
        toml.extend([&rewritten, "\n"]);
        let depth = |bracket| bare.matches(bracket).count();
        open_lists = (open_lists + depth('[')).saturating_sub(depth(']'));
    }
    Ok(toml)
}

/// A line of TOML without its strings and its comment. It refuses what the TOML parser would pass
/// over in silence: a damaged character, and a plus sign.
fn bare_code(line: &str) -> Result<String> {
    let (mut bare, mut open_quote) = (String::new(), None);
    for c in line.chars() {
        match (c, open_quote) {
            (char::REPLACEMENT_CHARACTER, _) => {
                bail!(Syntax, "this line is in another encoding; save the file as UTF-8")
            }
            ('#', None) => break,
            ('"' | '\'', None) => open_quote = Some(c),
            (_, None) => bare.push(c),
            _ => open_quote = open_quote.filter(|&quote| quote != c),
        }
    }
    bare.split([' ', '\t', '=', ',', '[', ']', '}']).try_for_each(refuse_plus)?;
    Ok(bare)
}

/// A line, read as a key and a value.
struct SettingLine<'a> {
    /// The line without its comment and padding.
    code: &'a str,
    key: &'a str,
    /// One of [`SEPARATORS`], or a space.
    separator: char,
    value: &'a str,
}

impl<'a> SettingLine<'a> {
    /// Splits at the first separator, since a value such as `expert:sims=2` has others.
    fn split(line: &'a str, keys: &[&str]) -> Self {
        let code = without_comment(line).trim().trim_matches([',', ';', '\t', ' ']);
        let is_known = |end: &usize| keys.contains(&&*normalised(unquoted(&code[..*end])));
        let (separator, space) = (code.find(SEPARATORS), code.find(' '));
        let end = separator.filter(is_known).or(space.filter(is_known)).or(separator).or(space);
        let (key, rest) = code.split_at(end.unwrap_or(code.len()));
        let separator = rest.chars().next().unwrap_or(' ');
        let value = rest.get(1..).unwrap_or("").trim_start();
        let value = value.strip_prefix('=').unwrap_or(value).trim_start();
        Self { code, key: unquoted(key), separator, value }
    }

    /// Whether the line is meant as a setting rather than a title, even if it is mistyped.
    fn is_meant(&self, keys: &[&str], choices: &[String]) -> bool {
        let (key, value) = (normalised(self.key), unquoted(self.value).to_lowercase());
        let (is_known, words) = (keys.contains(&&*key), value.split_whitespace());
        let has_number = value.starts_with(|c: char| c.is_ascii_digit());
        // The game's name often begins a title, and is one letter from the key `king`.
        if !is_known && (TITLE_LABELS.contains(&&*key) || (key == "kings" && !has_number)) {
            return false;
        }
        let is_lowercase = self.key.starts_with(char::is_lowercase);
        // In `Ring, version 2` the comma is punctuation.
        let is_aside = !is_known && self.code.starts_with(&format!("{}, ", self.key));
        let is_separated = self.separator != ' ' && !is_aside;
        if self.code.contains('=') && !key.is_empty() {
            true
        } else if keys.iter().any(|known| is_like(&key, known)) {
            let is_choice = |word: &str| choices.iter().any(|choice| is_like(word, choice));
            let is_one_word = words.clone().count() == 1 && !TITLE_NOUNS.contains(&&*value);
            is_separated
                || has_number
                || words.clone().any(is_choice)
                || (is_known && (is_lowercase || is_one_word))
                || (is_lowercase && !value.contains(' '))
        } else {
            // `komi: 6.5` and `victory: most points` are no titles, though no key is like theirs.
            let is_one_name = !self.key.contains(|c: char| c.is_ascii_digit() || c == ' ');
            is_separated
                && (choices.contains(&value)
                    || (is_one_name && Decimal::parse(&value).is_some())
                    || (is_lowercase && self.separator == ':'))
        }
    }
}

fn is_toml(text: &str) -> bool {
    toml::de::DeTable::parse(text).is_ok()
}

/// A TOML string, whose escapes are those of JSON.
fn string(text: &str) -> String {
    serde_json::Value::from(text).to_string()
}

fn without_comment(line: &str) -> &str {
    let mut in_string = false;
    let starts_comment = |c| {
        in_string ^= c == '"';
        c == '#' && !in_string
    };
    line.split(starts_comment).next().unwrap_or_default()
}
