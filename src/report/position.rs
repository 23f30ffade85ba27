//! The position at a record's end.

use std::cmp::Reverse;

use serde_json::{Value, json};

use super::board::Picture;
use super::choices::Choices;
use super::figures::{self, capitalised, counted, numbered, seats};
use super::sheet::Sheet;
use super::table::{Table, page, paragraph};
use super::{Report, Screen, safe};
use crate::error::Forfeit;
use crate::game::Seat;
use crate::record::{Ending, Record};
use crate::rules::{Cards, Contest};

/// The most empires that a table lists.
const LISTED: usize = 12;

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

    /// If the board is too wide for the screen, draws only the part round this seat's empire.
    pub fn near(self, seat: Seat) -> Self {
        Self { near: Some(seat), ..self }
    }

    /// The table without its list of moves.
    pub(super) fn overview(&self, screen: Screen) -> String {
        let game = self.record.position();
        let hides = game.rules().cards == Cards::Hidden && !self.reveal && !game.is_over();
        let board = Picture { deal: self.record.deal(), game, hides }.draw(screen, self.near);
        page([board, self.empires(), paragraph(&self.state())])
    }

    /// The empires in turn order, or of many the largest and the mover's neighbours.
    fn empires(&self) -> String {
        let (game, agents) = (self.record.position(), &self.record.notes().agents);
        let mut shown = game.order().to_vec();
        if shown.len() > LISTED {
            let near = game.to_move().map(|mover| figures::around(game, mover)).unwrap_or_default();
            shown.retain(|&seat| game.is_in(seat));
            shown.sort_by_key(|seat| (!near.contains(seat), Reverse(game.cells(*seat))));
            shown.truncate(LISTED.max(near.len()));
        }
        let has_partners = game.sides() < game.seats();
        let mut headings = vec![">seat", ">cells", ">points", ">strength", ""];
        headings.extend((!agents.is_empty()).then_some("agent"));
        let mut table = Table::new(headings);
        for &seat in &shown {
            let mut remarks = Vec::new();
            if has_partners {
                remarks.push(["black", "red"][game.side(seat) % 2]);
            }
            remarks.extend((!game.is_in(seat)).then_some("out"));
            remarks.extend((game.to_move() == Some(seat)).then_some("to move"));
            let figures = match game.is_in(seat) {
                true => [
                    game.cells(seat).to_string(),
                    game.points(seat).to_string(),
                    figures::strength(game.strength(seat)),
                ],
                false => ["-"; 3].map(String::from),
            };
            // One agent for all, one a side or one a seat: partners are two seats apart.
            let agent = agents.get(seat.index() % agents.len().max(1)).cloned();
            table.row(
                [seat.to_string()]
                    .into_iter()
                    .chain(figures)
                    .chain([remarks.join(", ")])
                    .chain(agent),
            );
        }
        let left = seats(game).filter(|&seat| game.is_in(seat)).count();
        match game.seats() {
            0..=LISTED => table.finish(),
            all => format!("{}\nEmpires still in: {left} of {all}.", table.finish()),
        }
    }

    /// Who has won, or who is to move.
    fn state(&self) -> String {
        let game = self.record.position();
        let moves = counted(game.moves_played(), "move");
        let Some(mover) = game.to_move() else {
            let sides = game.winners();
            let winners: Vec<Seat> =
                seats(game).filter(|&s| sides.contains(&game.side(s))).collect();
            let cells: usize = winners.iter().map(|&seat| game.cells(seat)).sum();
            let (verb, each) = match (sides.len(), winners.len()) {
                (1, 1) => ("wins", ""),
                (1, _) => ("win", ""),
                _ => ("tie", " a side"),
            };
            let cells = counted((cells / sides.len().max(1)) as u64, "cell");
            let winners = capitalised(&numbered("seat", &winners));
            return format!("{winners} {verb} with {cells}{each}, after {moves}.");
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

    pub(super) fn document(&self) -> Value {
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

impl Report for Position<'_> {
    fn table(&self, screen: Screen) -> String {
        let choices = Choices::new(self.record.position().view(self.record.moves()));
        page([self.overview(screen), choices.to_string()])
    }

    fn json(&self) -> String {
        let mut document = self.document();
        if let Some(ending) = self.record.ending() {
            document["ending"] = json!(ending);
        }
        safe::json(&document)
    }

    fn csv(&self) -> String {
        let (game, shares) = (self.record.position(), self.record.position().shares());
        let mut sheet =
            Sheet::new("seat,side,capital,cells,points,numerator,denominator,to_move,share");
        for seat in seats(game) {
            let (side, strength) = (game.side(seat), game.is_in(seat).then(|| game.strength(seat)));
            sheet
                .fields(&[
                    &seat,
                    &(side + 1),
                    &game.capital(seat),
                    &game.cells(seat),
                    &game.points(seat),
                ])
                .fields(&[&strength.map(|s| s.numerator()), &strength.map(|s| s.denominator())])
                .row(&[&(game.to_move() == Some(seat)), &shares.as_ref().map(|all| all[side])]);
        }
        sheet.finish()
    }
}
