//! A table, built column by column.

/// The first column names the rows.
#[derive(Debug, Default)]
pub(in crate::report) struct Table {
    /// It may be empty.
    pub caption: String,
    /// Whether only a page shows the table, and only after a click.
    pub is_detail: bool,
    pub columns: Vec<Column>,
}

#[derive(Clone, Debug)]
pub(in crate::report) struct Column {
    pub heading: String,
    /// Numbers are aligned to the right, and never wrapped.
    pub is_numeric: bool,
    pub cells: Vec<String>,
}

/// A table with a row for each item.
pub(in crate::report) struct TableBuilder<T> {
    items: Vec<T>,
    table: Table,
}

impl Table {
    /// Starts a table with a row for each item. Columns without any text are left out.
    pub fn of<T>(
        caption: impl Into<String>,
        items: impl IntoIterator<Item = T>,
    ) -> TableBuilder<T> {
        let table = Self { caption: caption.into(), ..Self::default() };
        TableBuilder { items: items.into_iter().collect(), table }
    }

    pub fn rows(&self) -> usize {
        self.columns.first().map_or(0, |column| column.cells.len())
    }

    pub fn detail(self, is_detail: bool) -> Self {
        Self { is_detail, ..self }
    }
}

impl<T: Copy> TableBuilder<T> {
    pub fn text<S: ToString>(self, heading: &str, cell: impl Fn(T) -> S) -> Self {
        self.column(heading, false, cell)
    }

    pub fn number<S: ToString>(self, heading: &str, cell: impl Fn(T) -> S) -> Self {
        self.column(heading, true, cell)
    }

    fn column<S: ToString>(
        mut self,
        heading: &str,
        is_numeric: bool,
        cell: impl Fn(T) -> S,
    ) -> Self {
        let cells: Vec<String> = self.items.iter().map(|&item| cell(item).to_string()).collect();
        if cells.iter().any(|cell| !cell.is_empty()) {
            self.table.columns.push(Column { heading: heading.to_owned(), is_numeric, cells });
        }
        self
    }

    pub fn build(self) -> Table {
        self.table
    }
}
