//! Tidy CSV.

use super::safe;
use crate::game::{Move, Seat};
use crate::grid::Cell;
use crate::stats::{Interval, rounded};

/// CSV that is being written.
pub(super) struct Sheet(csv::Writer<Vec<u8>>);

/// What can stand in a field. Text is made safe, and numbers are left as they are.
pub(super) trait Field {
    fn text(&self) -> String;
}

const IN_MEMORY: &str = "rows are as long as the header, and memory takes any write";

impl Sheet {
    /// `header` has commas between its names.
    pub(super) fn new(header: &str) -> Self {
        let mut writer = csv::Writer::from_writer(Vec::new());
        writer.write_record(header.split(',')).expect(IN_MEMORY);
        Self(writer)
    }

    /// Adds fields to the row that [`Sheet::row`] will end.
    pub(super) fn fields(&mut self, fields: &[&dyn Field]) -> &mut Self {
        fields.iter().for_each(|field| self.0.write_field(field.text()).expect(IN_MEMORY));
        self
    }

    /// Adds an estimate and its bounds.
    pub(super) fn interval(&mut self, Interval { value, low, high }: Interval) -> &mut Self {
        self.fields(&[&value, &low, &high])
    }

    pub(super) fn row(&mut self, fields: &[&dyn Field]) {
        self.fields(fields).0.write_record(None::<&str>).expect(IN_MEMORY);
    }

    pub(super) fn finish(self) -> String {
        String::from_utf8_lossy(&self.0.into_inner().expect(IN_MEMORY)).into_owned()
    }
}

macro_rules! as_displayed {
    ($($type:ty),*) => {$(
        impl Field for $type {
            fn text(&self) -> String {
                self.to_string()
            }
        }
    )*};
}

as_displayed!(bool, u16, u64, usize, Seat, Cell, Move);

impl Field for f64 {
    fn text(&self) -> String {
        rounded(*self).to_string()
    }
}

impl Field for &str {
    fn text(&self) -> String {
        safe::field(self)
    }
}

impl Field for String {
    fn text(&self) -> String {
        safe::field(self)
    }
}

impl<T: Field> Field for Option<T> {
    fn text(&self) -> String {
        self.as_ref().map(T::text).unwrap_or_default()
    }
}
