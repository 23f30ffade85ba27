//! How each kind of setting is read from text, checked and written.

use std::fmt::{self, Display};
use std::path::Path;

use serde::ser::{self, Serialize, Serializer};

use crate::cards::Suit;
use crate::error::{Result, bail, error};
use crate::limits;
use crate::strength::{Measure, Table};
use crate::text::{self, quoted};

/// A setting's value in the type that a file gives it.
#[derive(Debug, PartialEq)]
pub(super) enum Value {
    /// Nothing is set; the word says what that means.
    Unset(&'static str),
    Flag(bool),
    Whole(u64),
    Part(f64),
    Word(String),
    List(Vec<u16>),
    Table(Table),
    Function,
}

/// The text that [`Rules::set`](super::Rules::set) takes.
impl Display for Value {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Unset(word) => word.fmt(f),
            Self::Flag(flag) => flag.fmt(f),
            Self::Whole(number) => number.fmt(f),
            Self::Part(part) => part.fmt(f),
            Self::Word(word) => word.fmt(f),
            Self::List(list) => {
                list.iter().map(u16::to_string).collect::<Vec<_>>().join(",").fmt(f)
            }
            Self::Table(_) => "table".fmt(f),
            Self::Function => "function".fmt(f),
        }
    }
}

impl Serialize for Value {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self::Unset(_) => serializer.serialize_none(),
            Self::Flag(flag) => flag.serialize(serializer),
            Self::Whole(number) => number.serialize(serializer),
            Self::Part(part) => part.serialize(serializer),
            Self::Word(word) => word.serialize(serializer),
            Self::List(list) => list.serialize(serializer),
            Self::Table(table) => serializer.collect_map([("table", TableRows(table))]),
            Self::Function => Err(ser::Error::custom("a strength function cannot be stored")),
        }
    }
}

struct TableRows<'a>(&'a Table);

impl Serialize for TableRows<'_> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let text = |(points, strength)| (format!("{points}"), format!("{strength}"));
        serializer.collect_map(self.0.iter().map(text))
    }
}

/// How one kind of setting, of the type `T`, is read, checked and written.
pub(super) trait Codec<T> {
    /// A file that `text` names is sought in `folder`. Without a folder that is an error.
    fn read(&self, key: &str, text: &str, folder: Option<&Path>) -> Result<T>;

    fn write(&self, value: &T) -> Value;

    /// Every value as text, if they are few.
    fn choices(&self) -> Vec<String> {
        Vec::new()
    }

    /// Refuses a value that is out of range. Fields are public, so reading is not the only way in.
    fn check(&self, _key: &str, _value: &T) -> Result<()> {
        Ok(())
    }
}

/// A choice of words: the setting's name in errors, and each word with its value.
pub(super) struct Choice<T: 'static>(pub &'static str, pub &'static [(&'static str, T)]);

impl<T: Clone + PartialEq> Codec<T> for Choice<T> {
    fn read(&self, _: &str, text: &str, _: Option<&Path>) -> Result<T> {
        text::pick(self.0, text, self.1)
    }

    fn choices(&self) -> Vec<String> {
        self.1.iter().map(|(word, _)| (*word).to_owned()).collect()
    }

    fn write(&self, value: &T) -> Value {
        let word = self.1.iter().find(|(_, known)| known == value).map(|(word, _)| *word);
        Value::Word(word.unwrap_or_default().to_owned())
    }
}

pub(super) struct Flag;

impl Codec<bool> for Flag {
    fn read(&self, key: &str, text: &str, _: Option<&Path>) -> Result<bool> {
        match text.to_lowercase().as_str() {
            "true" | "yes" | "on" | "1" => Ok(true),
            "false" | "no" | "off" | "0" => Ok(false),
            _ => Err(text::unknown(&format!("value of {key}"), text, ["true", "false"])),
        }
    }

    fn write(&self, value: &bool) -> Value {
        Value::Flag(*value)
    }

    fn choices(&self) -> Vec<String> {
        vec!["true".to_owned(), "false".to_owned()]
    }
}

/// A whole number, with its least and its greatest value.
pub(super) struct Whole<T>(pub T, pub T);

impl<T: Copy + Ord + Display + TryFrom<u64> + TryInto<u64>> Codec<T> for Whole<T> {
    fn read(&self, key: &str, text: &str, _: Option<&Path>) -> Result<T> {
        let (number, Self(least, most)) = (whole::<u64>(key, text)?, self);
        T::try_from(number)
            .map_err(|_| error!(Setting, "{key} must be from {least} to {most}, not {number}"))
    }

    fn write(&self, value: &T) -> Value {
        Value::Whole((*value).try_into().unwrap_or(u64::MAX))
    }

    fn check(&self, key: &str, value: &T) -> Result<()> {
        if !(self.0..=self.1).contains(value) {
            bail!(Setting, "{key} must be from {} to {}, not {value}", self.0, self.1);
        }
        Ok(())
    }
}

/// One of a few whole numbers.
pub(super) struct OneOf(pub &'static [usize]);

impl<T: Copy + TryFrom<u64> + Into<usize>> Codec<T> for OneOf {
    fn read(&self, key: &str, text: &str, _: Option<&Path>) -> Result<T> {
        whole(key, text)
    }

    fn write(&self, value: &T) -> Value {
        Value::Whole((*value).into() as u64)
    }

    fn choices(&self) -> Vec<String> {
        self.0.iter().map(usize::to_string).collect()
    }

    fn check(&self, key: &str, value: &T) -> Result<()> {
        let value: usize = (*value).into();
        let nearest = self.0.iter().min_by_key(|known| known.abs_diff(value));
        let Some(nearest) = nearest.filter(|&&nearest| nearest != value) else { return Ok(()) };
        let known = self.0.iter().map(usize::to_string).collect::<Vec<_>>().join(" or ");
        let known = known.replacen(" or", ",", self.0.len().saturating_sub(2));
        bail!(Setting, "{key} must be {known}, not {value}; did you mean {nearest}?")
    }
}

/// The word that stands for `None`, and the codec of any other value.
pub(super) struct Optional<C>(pub &'static str, pub C);

impl<T, C: Codec<T>> Codec<Option<T>> for Optional<C> {
    fn read(&self, key: &str, text: &str, folder: Option<&Path>) -> Result<Option<T>> {
        let is_unset = [self.0, "none", "null"].iter().any(|word| word.eq_ignore_ascii_case(text));
        if is_unset { Ok(None) } else { self.1.read(key, text, folder).map(Some) }
    }

    fn write(&self, value: &Option<T>) -> Value {
        value.as_ref().map_or(Value::Unset(self.0), |value| self.1.write(value))
    }

    fn choices(&self) -> Vec<String> {
        let others = self.1.choices();
        if others.is_empty() { others } else { [vec![self.0.to_owned()], others].concat() }
    }

    fn check(&self, key: &str, value: &Option<T>) -> Result<()> {
        value.iter().try_for_each(|value| self.1.check(key, value))
    }
}

/// A list of cells' values, with its greatest length.
pub(super) struct List(pub usize);

impl Codec<Vec<u16>> for List {
    fn read(&self, key: &str, list: &str, _: Option<&Path>) -> Result<Vec<u16>> {
        // Where semicolons or tabs separate the values, a comma is a decimal comma.
        let commas = !list.contains([';', '\t']) || list.contains(", ");
        let is_gap = |c: char| c.is_whitespace() || "[];".contains(c) || (commas && c == ',');
        let values = list.split(is_gap).map(text::unquoted).filter(|value| !value.is_empty());
        if values.clone().nth(self.0).is_some() {
            bail!(Limit, "{key} has more values than the limit of {}", self.0);
        }
        let what = format!("a value of {key}");
        values.map(|value| whole(&what, value)).collect()
    }

    fn write(&self, values: &Vec<u16>) -> Value {
        Value::List(values.clone())
    }

    fn check(&self, key: &str, values: &Vec<u16>) -> Result<()> {
        let what = format!("each value of {key}");
        values.iter().try_for_each(|value| Whole(0, limits::VALUE).check(&what, value))
    }
}

/// A fraction above 0 and up to 1.
pub(super) struct Part;

impl Codec<f64> for Part {
    fn read(&self, key: &str, text: &str, _: Option<&Path>) -> Result<f64> {
        text::fraction(text).map_err(|error| error.context(key))
    }

    fn write(&self, part: &f64) -> Value {
        Value::Part(*part)
    }

    fn check(&self, key: &str, part: &f64) -> Result<()> {
        if !(*part > 0.0 && *part <= 1.0) {
            bail!(Setting, "{key} must be above 0 and at most 1, as in 0.6 or 60%, not {part}");
        }
        Ok(())
    }
}

/// An order of the four suits, by their letters or names.
pub(super) struct Suits;

impl Codec<[Suit; 4]> for Suits {
    fn read(&self, key: &str, text: &str, _: Option<&Path>) -> Result<[Suit; 4]> {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let letters: String = match words.clone().count() {
            4 => words.filter_map(|word| word.chars().next()).collect(),
            _ => text.to_owned(),
        };
        let suits: Option<Vec<Suit>> = letters.chars().map(Suit::from_letter).collect();
        suits.and_then(|suits| suits.try_into().ok()).ok_or_else(|| {
            error!(Setting, "{key} must be an order of the letters shdc, not {}", quoted(text))
        })
    }

    fn write(&self, suits: &[Suit; 4]) -> Value {
        Value::Word(suits.iter().map(|suit| suit.letter().to_ascii_lowercase()).collect())
    }

    fn check(&self, key: &str, suits: &[Suit; 4]) -> Result<()> {
        if !Suit::ALL.iter().all(|suit| suits.contains(suit)) {
            bail!(Setting, "{key} must name each suit once, as shdc does");
        }
        Ok(())
    }
}

/// The name of a strength formula, or `table:FILE`.
pub(super) struct Formula;

const FORMULAS: Choice<Measure> = Choice(
    "strength",
    &[("actual", Measure::Actual), ("absolute", Measure::Absolute), ("leading", Measure::Leading)],
);

impl Codec<Measure> for Formula {
    fn read(&self, key: &str, text: &str, folder: Option<&Path>) -> Result<Measure> {
        let file =
            text.split_once(':').filter(|(kind, _)| kind.trim().eq_ignore_ascii_case("table"));
        let Some((_, file)) = file else {
            let names = FORMULAS.1.iter().map(|(name, _)| *name).chain(["table:FILE"]);
            return FORMULAS.read(key, text, None).map_err(|_| text::unknown(key, text, names));
        };
        let Some(folder) = folder else {
            bail!(Setting, "{key} names a file, but here the table itself must be given");
        };
        let file = Path::new(text::unquoted(file));
        if file.as_os_str().is_empty() {
            bail!(Setting, "{key} needs the name of a file after table:");
        }
        let beside = folder.join(file);
        let file = if !beside.exists() && file.exists() { file } else { &beside };
        Table::load(file).map(Measure::Table)
    }

    fn write(&self, measure: &Measure) -> Value {
        match measure {
            Measure::Table(table) => Value::Table(table.clone()),
            Measure::Function(_) => Value::Function,
            formula => FORMULAS.write(formula),
        }
    }

    fn choices(&self) -> Vec<String> {
        FORMULAS.choices()
    }
}

fn whole<T: TryFrom<u64>>(what: &str, text: &str) -> Result<T> {
    text::refuse_plus(text).map_err(|error| error.context(what))?;
    let number = text::count(text)
        .map_err(|_| error!(Setting, "{what} must be a whole number, not {}", quoted(text)))?;
    T::try_from(number).map_err(|_| error!(Setting, "{number} is too large for {what}"))
}
