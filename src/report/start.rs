//! A game's start.

use super::sheet::Sheet;
use super::table::page;
use super::transcript::heading;
use super::{Position, Report, Screen, safe};
use crate::record::Record;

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

impl Report for Start<'_> {
    fn table(&self, screen: Screen) -> String {
        let start = Record::new(self.record.deal().clone());
        page([heading(self.record), Position::new(&start).reveal(true).overview(screen)])
    }

    fn json(&self) -> String {
        safe::escaped(&self.record.to_json())
    }

    fn csv(&self) -> String {
        let (deal, game) = (self.record.deal(), self.record.deal().game());
        let mut sheet = Sheet::new("cell,row,column,card,value,terrain,seat,turn");
        for &cell in deal.board().cells() {
            let card = deal.card(cell).map(|card| card.to_string());
            let terrain = deal.terrain(cell).map(|terrain| terrain.to_string());
            let seat = game.owner(cell);
            let turn = seat.and_then(|seat| deal.order().iter().position(|&other| other == seat));
            sheet
                .fields(&[&cell, &(cell.row() + 1), &(cell.column() + 1), &card, &game.value(cell)])
                .row(&[&terrain, &seat, &turn.map(|turn| turn + 1)]);
        }
        sheet.finish()
    }
}
