//! A game's start.

use super::position::Position;
use super::transcript::heading;
use crate::record::Record;
use crate::report::csv_writer::CsvWriter;
use crate::report::document::Document;
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::traits::{Report, ToDocument};

/// A record's deal. Its JSON is the record, and CSV has a row for each cell.
#[derive(Clone, Copy, Debug)]
pub struct Start<'a> {
    record: &'a Record,
}

impl<'a> Start<'a> {
    /// The deal of a record, with every card face up.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }
}

impl ToDocument for Start<'_> {
    fn to_document(&self, screen: Screen) -> Document {
        let start = Record::new(self.record.deal().clone());
        let position = Position::new(&start).reveal(true).overview(screen);
        Document::of([heading(self.record)].into_iter().chain(position))
    }
}

impl Report for Start<'_> {
    fn json(&self) -> String {
        escape::json_text(&self.record.to_json())
    }

    fn csv(&self) -> String {
        let (deal, game) = (self.record.deal(), self.record.deal().game());
        let mut csv = CsvWriter::new("cell,row,column,card,value,terrain,seat,turn");
        for &cell in deal.board().cells() {
            let card = deal.card(cell).map(|card| card.to_string());
            let terrain = deal.terrain(cell).map(|terrain| terrain.to_string());
            let seat = game.owner(cell);
            let turn = seat.and_then(|seat| deal.order().iter().position(|&other| other == seat));
            csv.fields(&[&cell, &(cell.row() + 1), &(cell.column() + 1), &card, &game.value(cell)])
                .row(&[&terrain, &seat, &turn.map(|turn| turn + 1)]);
        }
        csv.finish()
    }
}
