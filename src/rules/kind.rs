//! The kinds of value that settings take, and how each is read from text.

use serde_json::{Value, json};

use crate::cards::SuitOrder;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::text::{self, quoted};

const FORMULAS: [&str; 3] = ["actual", "absolute", "leading"];

/// The values that a setting takes.
#[derive(Debug)]
pub(super) enum Kind {
    Word(&'static [&'static str]),
    Flag,
    /// A whole number, with its least and its greatest value.
    Whole(usize, usize),
    OneOf(&'static [u64]),
    /// A list of cells' values, with its greatest length.
    List(usize),
    /// A fraction above 0 and up to 1.
    Part,
    Suits,
    /// The name of a strength formula, or `table:FILE`.
    Formula,
    /// The word that stands for `None`, and the kind of any other value.
    Optional(&'static str, &'static Kind),
}

impl Kind {
    /// Reads text into the JSON of the setting's field.
    pub(super) fn read(&self, key: &str, text: &str) -> Result<Value> {
        let is_any = |words: &[&str]| words.iter().any(|word| word.eq_ignore_ascii_case(text));
        Ok(match self {
            Self::Word(words) => json!(words[text::position(key, text, words)?]),
            Self::Flag if is_any(&["true", "yes", "on", "1"]) => json!(true),
            Self::Flag if is_any(&["false", "no", "off", "0"]) => json!(false),
            Self::Flag => Err(text::unknown(&format!("value of {key}"), text, &["true", "false"]))?,
            Self::Whole(..) | Self::OneOf(_) => {
                text::refuse_plus(text).map_err(|error| error.context(key))?;
                let not_whole =
                    |_| error!(Setting, "{key} must be a whole number, not {}", quoted(text));
                let number = text::count(text).map_err(not_whole)?;
                self.check(key, number).map(|()| json!(number))?
            }
            &Self::List(most) => {
                // Where semicolons or tabs separate the values, a comma is a decimal comma.
                let commas = !text.contains([';', '\t']) || text.contains(", ");
                let is_gap = |c: char| c.is_whitespace() || "[];".contains(c) || commas && c == ',';
                let items = text.split(is_gap).map(text::unquoted).filter(|item| !item.is_empty());
                if items.clone().nth(most).is_some() {
                    bail!(Limit, "{key} has more values than the limit of {most}");
                }
                let what = format!("each value of {key}");
                let value = |item| Self::Whole(0, limits::VALUE.into()).read(&what, item);
                items.map(value).collect::<Result<_>>()?
            }
            Self::Part => match text::fraction(text).map_err(|error| error.context(key))? {
                part if part > 0.0 && part <= 1.0 => json!(part),
                part => bail!(
                    Setting,
                    "{key} must be above 0 and at most 1, as in 0.6 or 60%, not {part}"
                ),
            },
            Self::Suits => json!(text.parse::<SuitOrder>()?),
            Self::Formula if is_any(&FORMULAS) => json!(text.to_lowercase()),
            Self::Formula => {
                Err(text::unknown(key, text, &[&FORMULAS[..], &["table:FILE"]].concat()))?
            }
            Self::Optional(unset, _) if is_any(&[unset, "none", "null"]) => Value::Null,
            Self::Optional(_, kind) => kind.read(key, text)?,
        })
    }

    /// Refuses a number that the setting `key` does not take.
    pub(super) fn check(&self, key: &str, number: u64) -> Result<()> {
        match *self {
            Self::Whole(least, most) if !(least as u64..=most as u64).contains(&number) => {
                bail!(Setting, "{key} must be from {least} to {most}, not {number}")
            }
            Self::OneOf(known) if !known.contains(&number) => {
                let nearest = known.iter().min_by_key(|it| it.abs_diff(number)).unwrap_or(&0);
                let known = self.choices().join(" or ");
                bail!(Setting, "{key} must be {known}, not {number}; did you mean {nearest}?")
            }
            Self::Optional(_, kind) => kind.check(key, number),
            _ => Ok(()),
        }
    }

    /// As [`Setting::choices`](super::Setting::choices).
    pub(super) fn choices(&self) -> Vec<String> {
        match self {
            Self::Word(words) => words.iter().map(ToString::to_string).collect(),
            Self::OneOf(numbers) => numbers.iter().map(ToString::to_string).collect(),
            Self::Flag => Self::Word(&["true", "false"]).choices(),
            Self::Formula => Self::Word(&FORMULAS).choices(),
            Self::Optional(unset, kind @ Self::OneOf(_)) => {
                [vec![unset.to_string()], kind.choices()].concat()
            }
            _ => Vec::new(),
        }
    }
}
