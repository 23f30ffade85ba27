//! Rows and fields, as a spreadsheet saves them or a person types them.

use super::words::{tidy, unquoted};
use crate::error::{Error, Result, bail, error};
use crate::limits;

/// A field that is not empty, without its quotes and padding.
#[derive(Debug)]
pub(crate) struct Field {
    /// The field's place in the row, from 0.
    pub(crate) index: usize,
    pub(crate) text: String,
}

/// A line that is not blank. A line of separators alone is a row without fields.
#[derive(Debug)]
pub(crate) struct Row {
    pub(crate) line: usize,
    /// The number of fields, empty ones included.
    pub(crate) width: usize,
    pub(crate) fields: Vec<Field>,
}

/// What stands between fields.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Separator {
    /// One byte, so that two in a row enclose an empty field.
    Byte(u8),
    /// Any run of white space.
    Spaces,
    /// Nothing: each character is a field.
    Nothing,
}

impl Separator {
    /// In order of preference: a comma may be a decimal comma, and a space may be padding.
    pub(crate) const USUAL: [Self; 5] =
        [Self::Byte(b'\t'), Self::Byte(b';'), Self::Byte(b','), Self::Byte(b'|'), Self::Spaces];

    /// The first of `choices` that yields the most fields that pass `is_data`.
    pub(crate) fn guess(text: &str, choices: &[Self], is_data: fn(&str) -> bool) -> Self {
        let score = |separator: &Self| {
            let rows = separator.split(sample(text)).unwrap_or_default();
            let split = rows.iter().filter(|row| row.width > 1 || *separator == Self::Nothing);
            let scores = split.map(|row| (row.count(is_data), row.fields.len()));
            // Digits in a title are not data.
            let data = scores.filter(|&(data, all)| 2 * data >= all).map(|(data, _)| data);
            data.sum::<usize>() * separator.weight()
        };
        choices.iter().copied().rev().max_by_key(score).unwrap_or(Self::Spaces)
    }

    /// A finer separator also cuts up good fields, such as `10 / 18`, so its fields count for less.
    fn weight(self) -> usize {
        match self {
            Self::Byte(_) => 12,
            Self::Spaces => 8,
            Self::Nothing => 1,
        }
    }

    /// The rows of `text`.
    pub(crate) fn split(self, text: &str) -> Result<Vec<Row>> {
        let text = tidy(text);
        let mut collector = RowCollector::default();
        let lines = (1..).zip(text.lines());
        match self {
            Self::Byte(byte) => collector.read_csv(&text, byte)?,
            Self::Spaces => {
                for (number, line) in lines {
                    let whole = unquoted(line);
                    let line = if whole.contains('"') { line } else { whole };
                    collector.push(number, line.split_whitespace())?;
                }
            }
            Self::Nothing => {
                for (number, line) in lines {
                    // A spreadsheet pads a row that sits in one column with separators.
                    let line = unquoted(line.trim_matches([',', ';', '\t']));
                    collector.push(number, line.split_inclusive(|_| true))?;
                }
            }
        }
        Ok(collector.rows)
    }
}

impl Row {
    /// The text of the field at `index`, unless it is empty.
    pub(crate) fn get(&self, index: usize) -> Option<&str> {
        self.fields.iter().find(|field| field.index == index).map(|field| field.text.as_str())
    }

    /// How many fields pass `test`.
    pub(crate) fn count(&self, test: impl Fn(&str) -> bool) -> usize {
        self.fields.iter().filter(|field| test(&field.text)).count()
    }

    /// Places an error at the field at `index`.
    pub(crate) fn locate(&self, index: usize, error: Error) -> Error {
        error.at(self.line, index + 1)
    }
}

/// Collects rows, and counts their fields against the limit.
#[derive(Default)]
struct RowCollector {
    rows: Vec<Row>,
    fields: usize,
}

impl RowCollector {
    fn read_csv(&mut self, text: &str, separator: u8) -> Result<()> {
        // The reader allocates for every field, empty ones too, so their number is checked first.
        if text.bytes().filter(|&byte| byte == separator).count() > 4 * limits::FIELDS {
            return Err(too_many_fields());
        }
        let mut builder = csv::ReaderBuilder::new();
        builder.has_headers(false).flexible(true).delimiter(separator);
        let mut reader = builder.from_reader(text.as_bytes());
        let mut record = csv::StringRecord::new();
        while reader
            .read_record(&mut record)
            .map_err(|cause| error!(Syntax, source = cause, "{cause}"))?
        {
            // The reader's position lies before the blank lines that it skipped.
            let Some(position) = record.position() else { bail!(Syntax, "a row has no place") };
            let skipped = text.bytes().skip(position.byte() as usize).take_while(|&b| b == b'\n');
            self.push(position.line() as usize + skipped.count(), record.iter())?;
        }
        Ok(())
    }

    fn push<'a>(&mut self, line: usize, texts: impl Iterator<Item = &'a str>) -> Result<()> {
        let mut row = Row { line, width: 0, fields: Vec::new() };
        for text in texts.map(unquoted) {
            if !text.is_empty() {
                self.count_field(line)?;
                row.fields.push(Field { index: row.width, text: text.to_owned() });
            }
            row.width += 1;
        }
        if row.fields.is_empty() && row.width > 1 {
            self.count_field(line)?;
        }
        if row.width > 1 || !row.fields.is_empty() {
            row.fields.shrink_to_fit();
            self.rows.push(row);
        }
        Ok(())
    }

    fn count_field(&mut self, line: usize) -> Result<()> {
        self.fields += 1;
        if self.fields > limits::FIELDS { Err(too_many_fields().at_line(line)) } else { Ok(()) }
    }
}

/// The start of a text, which is enough to guess its separator.
pub(crate) fn sample(text: &str) -> &str {
    let text = text.trim_start();
    &text[..text.char_indices().nth(1 << 16).map_or(text.len(), |(end, _)| end)]
}

fn too_many_fields() -> Error {
    error!(Limit, "the file has more fields than the limit of {}", limits::FIELDS)
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::text::Decimal;

    fn numbers(text: &str) -> Vec<(usize, String)> {
        let separator = Separator::guess(text, &Separator::USUAL, |f| Decimal::parse(f).is_some());
        let join = |row: &Row| row.fields.iter().map(|f| &*f.text).collect::<Vec<_>>().join("|");
        separator.split(text).unwrap().iter().map(|row| (row.line, join(row))).collect()
    }

    #[test]
    fn a_decimal_comma_is_not_a_separator() {
        for text in ["1;0,5", "1\t0,5", "1  0,5", "1,\"0,5\"", " '1' ; “0,5” "] {
            assert_eq!(numbers(text), [(1, "1|0,5".into())], "{text}");
        }
    }

    #[test]
    fn lines_are_counted_through_blanks_and_quotes() {
        let rows = numbers("\r\n\"two\r\nlines\"\r\n\r\n  \r\n1,2\r\n,\r\n\r\n3,4");
        assert_eq!(rows.iter().map(|row| row.0).collect::<Vec<_>>(), [2, 6, 7, 9]);
    }
}
