//! The position at a record's end.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde_json::{Value, json};

use super::narrator::{effect, nearby};
use crate::error::Forfeit;
use crate::game::{Seat, View};
use crate::record::{Ending, Record};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Drawing, Table};
use crate::report::escape;
use crate::report::format::Screen;
use crate::report::text_board::TextBoard;
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{self, capitalised, counted, joined, numbered, or_blank, seats};
use crate::rules::{Cards, Contest, Winner};

/// The most empires that a table lists.
const MAX_EMPIRES: usize = 12;

/// The position at a record's end: the board, the empires, and the outcome or the legal moves.
///
/// Face-down cards stay hidden until the game is over. CSV has a row for each seat.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Position<'a> {
    record: &'a Record,
    reveal: bool,
    near: Option<Seat>,
}

impl<'a> Position<'a> {
    /// The position after all of a record's moves.
    pub fn new(record: &'a Record) -> Self {
        Self { record, reveal: false, near: None }
    }

    /// Whether to draw face-down cards face up.
    pub fn reveal(self, reveal: bool) -> Self {
        Self { reveal, ..self }
    }

    /// If the board is too wide for the screen, draws only the part around this seat's empire.
    /// Of many empires, it lists only those near it.
    pub fn near(self, seat: Seat) -> Self {
        Self { near: Some(seat), ..self }
    }

    /// The board, the empires and the status, without the legal moves.
    pub(super) fn overview(&self, screen: Screen) -> [Block; 3] {
        let (deal, game) = (self.record.deal(), self.record.position());
        let hides_neutral_cards =
            game.rules().cards == Cards::Hidden && !self.reveal && !game.is_over();
        let lines = TextBoard { deal, game, hides_neutral_cards }.draw(screen, self.near);
        [
            Block::Drawing(Drawing { lines, ..Drawing::default() }),
            self.empires().into(),
            self.status().into(),
        ]
    }

    /// The empires in turn order, or of many the largest and the mover's neighbours. Around a seat,
    /// only those of many that are near it.
    fn empires(&self) -> Table {
        let (game, agents) = (self.record.position(), &self.record.notes().agents);
        let mut shown = game.order().to_vec();
        if shown.len() > MAX_EMPIRES {
            let (near, most): (BTreeSet<Seat>, _) = match (self.near, game.to_move()) {
                (Some(seat), _) if game.is_in(seat) => (nearby(game, &[seat]).collect(), 0),
                (_, Some(mover)) => (words::seat_and_neighbours(game, mover), MAX_EMPIRES),
                (_, None) => (BTreeSet::new(), MAX_EMPIRES),
            };
            shown.retain(|&seat| game.is_in(seat));
            shown.sort_by_key(|seat| (!near.contains(seat), Reverse(game.cells(*seat))));
            shown.truncate(most.max(near.len()));
        }
        let remarks = |seat: Seat| {
            let team = (game.sides() < game.seats()).then(|| ["black", "red"][game.side(seat) % 2]);
            let out = (!game.is_in(seat)).then_some("out");
            let to_move = (game.to_move() == Some(seat)).then_some("to move");
            joined([team, out, to_move].into_iter().flatten(), ", ")
        };
        let if_in = |seat, figure: &dyn Fn() -> String| {
            if game.is_in(seat) { figure() } else { "-".into() }
        };
        let caption = (game.seats() > MAX_EMPIRES)
            .then(|| format!("Empires still in: {} of {}.", game.seats_in(), game.seats()));
        Table::of(or_blank(caption), shown)
            .number("seat", |seat| seat)
            .number("cells", |seat| if_in(seat, &|| game.cells(seat).to_string()))
            .number("points", |seat| if_in(seat, &|| game.points(seat).to_string()))
            .number("strength", |seat| if_in(seat, &|| words::strength(game.strength(seat))))
            .text("", remarks)
            // There is one agent for all, one a side or one a seat. Partners are two seats apart.
            .text("agent", |seat| or_blank(agents.get(seat.index() % agents.len().max(1))))
            .build()
    }

    /// Who has won, or who is to move.
    pub(super) fn status(&self) -> String {
        let game = self.record.position();
        let moves = counted(game.moves_played(), "move");
        let Some(mover) = game.to_move() else {
            let (sides, winners) = (game.winners(), game.winning_seats());
            let (verb, each) = match (sides.len(), winners.len()) {
                (1, 1) => ("wins", ""),
                (1, _) => ("win", ""),
                _ => ("tie", " a side"),
            };
            let per_side = |count: &dyn Fn(Seat) -> u64, noun| {
                let all: u64 = winners.iter().map(|&seat| count(seat)).sum();
                format!("with {}{each}", counted(all / sides.len().max(1) as u64, noun))
            };
            let how = match game.rules().winner {
                Winner::Cells => per_side(&|seat| game.cells(seat) as u64, "cell"),
                Winner::Points => per_side(&|seat| game.points(seat), "point"),
                Winner::Strength => "by strength".to_owned(),
            };
            let winners = capitalised(&numbered("seat", &winners));
            return format!("{winners} {verb} {how}, after {moves}.");
        };
        if let Some(Ending::Forfeit { seat, cause }) = self.record.ending() {
            let cause = match cause {
                Forfeit::Timeout => "missed its deadline",
                Forfeit::Crash => "crashed",
                Forfeit::Illegal => "gave no legal move",
            };
            return format!("Seat {seat} forfeited after {moves}: its agent {cause}.");
        }
        let contest = match game.rules().contest {
            Contest::Strength => "",
            Contest::Weakness => " The weaker empire wins a fight.",
        };
        format!("Round {}, after {moves}: seat {mover} is to move.{contest}", game.round() + 1)
    }

    pub(super) fn json_value(&self) -> Value {
        let game = self.record.position();
        json!({
            "format": 1,
            "over": game.is_over(),
            "to_move": game.to_move(),
            "legal": game.legal_moves(),
            "points": seats(game).map(|seat| game.points(seat)).collect::<Vec<_>>(),
            "cells": seats(game).map(|seat| game.cells(seat)).collect::<Vec<_>>(),
            "shares": game.shares(),
        })
    }
}

/// The legal moves, numbered from 1, with the mover's points and strength after each.
fn legal_moves(view: View<'_>) -> Table {
    if view.is_over() {
        return Table::default();
    }
    let preview = |chosen| Some((chosen, view.preview(chosen).ok()?));
    let rows: Vec<_> = view.legal_moves().into_iter().filter_map(preview).collect();
    let or_unknown = |text: Option<String>| text.unwrap_or_else(|| "?".to_owned());
    Table::of("", (1u32..).zip(&rows))
        .number("no.", |(number, _)| number)
        .text("move", |(_, (chosen, _))| chosen)
        .number("points", |(_, (_, seen))| or_unknown(seen.points.map(|sum| sum.to_string())))
        .number("strength", |(_, (_, seen))| or_unknown(seen.strength.map(words::strength)))
        .text("effect", |(_, (_, seen))| effect(&view, seen))
        .build()
}

impl ToDocument for Position<'_> {
    fn to_document(&self, screen: Screen) -> Document {
        let moves = legal_moves(self.record.position().view(self.record.moves()));
        Document::of(self.overview(screen).into_iter().chain([moves.into()]))
    }
}

impl Report for Position<'_> {
    fn json(&self) -> String {
        let mut document = self.json_value();
        if let Some(ending) = self.record.ending() {
            document["ending"] = json!(ending);
        }
        escape::json(&document)
    }

    fn csv(&self) -> String {
        let (game, shares) = (self.record.position(), self.record.position().shares());
        let mut csv =
            CsvWriter::new("seat,side,capital,cells,points,numerator,denominator,to_move,share");
        for seat in seats(game) {
            let (side, strength) = (game.side(seat), game.is_in(seat).then(|| game.strength(seat)));
            csv.fields(&[
                &seat,
                &(side + 1),
                &game.capital(seat),
                &game.cells(seat),
                &game.points(seat),
            ])
            .fields(&[&strength.map(|s| s.numerator()), &strength.map(|s| s.denominator())])
            .row(&[&(game.to_move() == Some(seat)), &shares.as_ref().map(|all| all[side])]);
        }
        csv.finish()
    }
}
