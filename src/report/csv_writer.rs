//! Writes CSV with one row for each observation.

use super::escape;
use crate::experiment::{Shard, Withheld};
use crate::game::{Move, Seat};
use crate::grid::Cell;
use crate::stats::{Interval, Standing, Verdict, rounded};

/// CSV that is being written.
pub(super) struct CsvWriter(csv::Writer<Vec<u8>>);

/// A value for a field. Text is escaped, and numbers are not.
pub(super) trait Field {
    fn text(&self) -> String;
}

const CANNOT_FAIL: &str = "rows are as long as the header, and memory takes any write";

impl CsvWriter {
    /// `header` has commas between its names.
    pub(super) fn new(header: &str) -> Self {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(header.split(',')).expect(CANNOT_FAIL);
        Self(writer)
    }

    /// A whole file, to which `write` adds a row for each item.
    pub(super) fn of<T>(
        header: &str,
        items: impl IntoIterator<Item = T>,
        write: impl Fn(&mut Self, T),
    ) -> String {
        let mut csv = Self::new(header);
        items.into_iter().for_each(|item| write(&mut csv, item));
        csv.finish()
    }

    /// Adds fields to the row that [`CsvWriter::row`] will end.
    pub(super) fn fields(&mut self, fields: &[&dyn Field]) -> &mut Self {
        fields.iter().for_each(|field| self.0.write_field(field.text()).expect(CANNOT_FAIL));
        self
    }

    /// Adds an estimate and its bounds.
    pub(super) fn interval(&mut self, Interval { value, low, high }: Interval) -> &mut Self {
        self.fields(&[&value, &low, &high])
    }

    /// Adds the last fields of a row, and ends it.
    pub(super) fn row(&mut self, fields: &[&dyn Field]) {
        self.fields(fields).0.write_record(None::<&str>).expect(CANNOT_FAIL);
    }

    pub(super) fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().expect(CANNOT_FAIL)).into_owned()
    }
}

macro_rules! field_from_display {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

field_from_display!(bool, u16, u64, usize, Seat, Cell, Move, Verdict, Standing);

impl Field for f64 {
    fn text(&self) -> String {
        rounded(*self).to_string()
    }
}

impl Field for &str {
    fn text(&self) -> String {
        escape::csv_field(self)
    }
}

/// The word that JSON has, such as `no_games`.
impl Field for Withheld {
    fn text(&self) -> String {
        serde_json::json!(self).as_str().unwrap_or_default().to_owned()
    }
}

impl Field for String {
    fn text(&self) -> String {
        escape::csv_field(self)
    }
}

/// The number of the part.
impl Field for Shard {
    fn text(&self) -> String {
        self.part().to_string()
    }
}

impl<T: Field> Field for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}
