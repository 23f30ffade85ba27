//! Settings as people type them: turning them into TOML line for line, and reading its entries.

use toml::de::{DeTable, DeValue};

use super::json::{check_format, syntax_error};
use super::number::{Decimal, count, has_digit_groups, refuse_plus};
use super::words::{is_like, normalised, tidy, unquoted};
use crate::error::{Error, Result, bail, error};

/// What may stand between a key and its value, besides a space.
const SEPARATORS: [char; 5] = ['=', ':', '\t', ';', ','];
/// Words that begin a title, although a separator may follow. `sep=;` is Excel's own first line.
const TITLE_LABELS: [&str; 7] =
    ["sep", "title", "name", "note", "author", "version", "description"];
/// Words that make a title of a key, as in `Base game`.
const TITLE_NOUNS: [&str; 4] = ["game", "rules", "study", "variant"];

/// The text with its title blanked and its loose settings rewritten. Lines keep their numbers.
///
/// The `keys` of the file and the words that are `choices` of its settings tell the first setting
/// from the title above it.
pub(crate) fn to_toml(text: &str, keys: &[&str], choices: &[String]) -> Result<String> {
    let text = &*tidy(text);
    let is_valid = is_toml(text);
    let ends_title = |line: &str| {
        line.trim_start().starts_with(['[', '{'])
            || SettingLine::split(line, keys).is_meant(keys, choices)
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

    /// Whether it is meant as a setting rather than a title, even if it is mistyped.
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

/// A TOML value, with its key as the user wrote it and its byte offset.
#[derive(Clone, Copy)]
pub(crate) struct Entry<'a> {
    pub word: &'a str,
    pub offset: usize,
    pub value: &'a DeValue<'a>,
    /// The text that the offset is in, if a person wrote it.
    source: Option<&'a str>,
}

impl<'a> Entry<'a> {
    pub fn root(value: &'a DeValue<'a>, source: Option<&'a str>) -> Self {
        Self { word: "", offset: 0, value, source }
    }

    /// The version is read first, since a newer one may have keys that this one does not know.
    pub fn check_format(&self, what: &str, newest: u64) -> Result<()> {
        let mut formats = self.children().into_iter().filter(|it| normalised(it.word) == "format");
        formats.try_for_each(|it| it.locate(it.count().and_then(|n| check_format(what, n, newest))))
    }

    /// Gives an error this entry's line and column or else its key, unless it is in another file.
    pub fn locate<T>(&self, outcome: Result<T>) -> Result<T> {
        outcome.map_err(|error| match self.source {
            Some(source) => error.at_offset(source, self.offset),
            None if error.file().is_some() || error.to_string().starts_with(self.word) => error,
            None => error.context(self.word),
        })
    }

    pub fn refuse<T>(&self, cause: &str) -> Result<T> {
        self.locate(Err(error!(Setting, "{cause}")))
    }

    /// The entries of a table, in the file's order. Other values have none.
    pub fn children(&self) -> Vec<Self> {
        let mut children = Vec::new();
        for (key, value) in self.value.as_table().into_iter().flatten() {
            let (word, offset) = (key.get_ref(), key.span().start);
            children.push(Self { word, offset, value: value.get_ref(), ..*self });
        }
        children.sort_by_key(|child| child.offset);
        children
    }

    /// Whether it is a list of numbers, which for a deck or an order is one value.
    pub fn is_numbers(&self) -> bool {
        let is_number = |item: &toml::Spanned<DeValue<'_>>| item.get_ref().is_integer();
        self.value.as_array().is_some_and(|list| !list.is_empty() && list.iter().all(is_number))
    }

    /// The items of a list, or else the value itself.
    pub fn items(&self) -> Result<Vec<Self>> {
        let Some(list) = self.value.as_array() else { return Ok(vec![*self]) };
        if list.is_empty() {
            bail!(Setting, "the list of {} is empty", self.word);
        }
        let items =
            list.iter().map(|it| Self { value: it.get_ref(), offset: it.span().start, ..*self });
        Ok(items.collect())
    }

    /// One value, as a command line would give it.
    pub fn text(&self) -> Result<String> {
        let Self { word, value, .. } = self;
        Ok(match value {
            DeValue::String(text) => text.to_string(),
            DeValue::Integer(number) => number.to_string(),
            DeValue::Float(number) => number.as_str().into(),
            DeValue::Boolean(flag) => flag.to_string(),
            _ if self.is_numbers() => {
                self.items()?.iter().map(Self::text).collect::<Result<Vec<_>>>()?.join(" ")
            }
            _ => bail!(Setting, "{word} takes a single value here, not this {}", value.type_str()),
        })
    }

    pub fn count(&self) -> Result<u64> {
        if self.value.is_array() {
            bail!(Setting, "{} takes a single number, not a list", self.word);
        }
        count(&self.text()?).map_err(|error| error.context(self.word))
    }
}

/// The items of a list that was typed without quotes, such as `8x8, 9x6`.
pub(crate) fn list_items(text: &str) -> Vec<&str> {
    // Where semicolons or tabs separate the items, a comma belongs to an item.
    let separators = if text.contains([';', '\t']) { &[';', '\t'][..] } else { &[','] };
    let items = text.trim().trim_matches(['[', ']']).split(separators).map(unquoted);
    items.filter(|item| !item.is_empty()).collect()
}

pub(crate) fn parse_toml(text: &str) -> Result<DeValue<'_>> {
    let table = DeTable::parse(text).map_err(|cause| toml_error(text, &cause))?;
    Ok(DeValue::Table(table.into_inner()))
}

/// The TOML reader's error, on one line.
pub(crate) fn toml_error(text: &str, cause: &toml::de::Error) -> Error {
    let error = syntax_error(cause.message()).with_source(cause.clone());
    let Some(span) = cause.span() else { return error };
    error.at_offset(text, span.start)
}

fn is_toml(text: &str) -> bool {
    DeTable::parse(text).is_ok()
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
