//! The reports of a record: its deal, its moves, and the position at its end.

use std::cmp::Reverse;
use std::collections::BTreeSet;

use serde::Serialize;
use serde_json::json;

use super::narrator::{effect, nearby};
use crate::game::{Move, Seat, View};
use crate::record::{Ending, Record};
use crate::report::csv_writer::CsvWriter;
use crate::report::document::{Block, Document, Drawing, Table};
use crate::report::text_board::{TextBoard, face};
use crate::report::traits::{Report, ToDocument};
use crate::report::words::{self, counted, joined, or_blank, seats};
use crate::report::{Format, Screen, escape, render};
use crate::rules::{Cards, Contest};
use crate::strength::Strength;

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
    fn overview(&self, screen: Screen) -> [Block; 3] {
        let (deal, game) = (self.record.deal(), self.record.position());
        let hides_neutral_cards =
            game.rules().cards == Cards::Hidden && !self.reveal && !game.is_over();
        let lines = TextBoard { deal, game, hides_neutral_cards }.draw(screen, self.near);
        let board = Block::Drawing(Drawing { title: String::new(), lines });
        [board, self.empires().into(), status(self.record).into()]
    }

    /// The empires in turn order. Of many it has those near the viewer, or else those near the mover
    /// and the largest.
    fn empires(&self) -> Table {
        let game = self.record.position();
        let mut shown = game.order().to_vec();
        if shown.len() > MAX_EMPIRES {
            let viewer = self.near.filter(|&seat| game.is_in(seat));
            let near: BTreeSet<Seat> = nearby(game, viewer.or(game.to_move()).as_slice()).collect();
            shown.retain(|&seat| game.is_in(seat));
            shown.sort_by_key(|seat| (!near.contains(seat), Reverse(game.cells(*seat))));
            shown.truncate(near.len().max(if viewer.is_some() { 0 } else { MAX_EMPIRES }));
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
            .text("agent", |seat| or_blank(self.record.agent(seat)))
            .build()
    }
}

/// Who has won, or who is to move, and when.
pub(super) fn status(record: &Record) -> String {
    let (game, status) = (record.position(), words::status(record));
    let moves = counted(game.moves_played(), "move");
    if game.is_over() || matches!(record.ending(), Some(Ending::Forfeit { .. })) {
        return format!("{status}, after {moves}.");
    }
    let contest = match game.rules().contest {
        Contest::Strength => "",
        Contest::Weakness => " The weaker empire wins a fight.",
    };
    format!("{status} in round {}, after {moves}.{contest}", game.round() + 1)
}

/// The JSON of a position, after the keys of `head`.
fn json_after(head: impl Serialize, record: &Record) -> String {
    #[derive(Serialize)]
    struct Json<H> {
        #[serde(flatten)]
        head: H,
        over: bool,
        to_move: Option<Seat>,
        legal: Vec<Move>,
        points: Vec<u64>,
        cells: Vec<usize>,
        shares: Option<Vec<f64>>,
    }
    let game = record.position();
    escape::json(&Json {
        head,
        over: game.is_over(),
        to_move: game.to_move(),
        legal: game.legal_moves(),
        points: seats(game).map(|seat| game.points(seat)).collect(),
        cells: seats(game).map(|seat| game.cells(seat)).collect(),
        shares: game.shares(),
    })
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
        let mut head = json!({"format": 1});
        self.record.ending().into_iter().for_each(|ending| head["ending"] = json!(ending));
        json_after(head, self.record)
    }

    fn csv(&self) -> String {
        let (game, shares) = (self.record.position(), self.record.position().shares());
        let header = "seat,side,capital,cells,points,numerator,denominator,to_move,share";
        CsvWriter::of(header, seats(game), |csv, seat| {
            let (side, strength) = (game.side(seat), game.is_in(seat).then(|| game.strength(seat)));
            csv.fields(&[&seat, &(side + 1), &game.capital(seat)])
                .fields(&[&game.cells(seat), &game.points(seat)])
                .fields(&[&strength.map(|s| s.numerator()), &strength.map(|s| s.denominator())])
                .row(&[&(game.to_move() == Some(seat)), &shares.as_ref().map(|all| all[side])]);
        })
    }
}

/// A table of a longer game lists only its last moves.
const MAX_MOVES: usize = 200;
const LAST_MOVES: usize = 20;

/// A game move by move, and the position at its end.
///
/// Its JSON is the record with the keys of a [`Position`] added, so it loads as a record. CSV has
/// a row for each move.
#[derive(Clone, Copy, Debug)]
pub struct Transcript<'a> {
    record: &'a Record,
}

/// A move, with the mover's empire after it.
struct PlayedMove {
    number: u64,
    round: u64,
    seat: Seat,
    chosen: Move,
    cells: usize,
    points: u64,
    strength: Strength,
}

impl<'a> Transcript<'a> {
    /// The transcript of a record.
    pub fn new(record: &'a Record) -> Self {
        Self { record }
    }

    fn table_of_moves(&self) -> Table {
        let all = self.record.moves().len();
        let first = if all > MAX_MOVES { all - LAST_MOVES } else { 0 };
        let caption = format!("The last {LAST_MOVES} of {}:", counted(all as u64, "move"));
        let card = |chosen: Move| self.record.deal().card(chosen.cell()?).map(face);
        Table::of(if first > 0 { &caption } else { "" }, &self.played(first))
            .number("no.", |played| played.number)
            .number("round", |played| played.round)
            .number("seat", |played| played.seat)
            .text("move", |played| played.chosen)
            .text("card", |played| or_blank(card(played.chosen)))
            .number("cells", |played| played.cells)
            .number("points", |played| played.points)
            .number("strength", |played| words::strength(played.strength))
            .build()
    }

    fn played(&self, skipped: usize) -> Vec<PlayedMove> {
        let mut game = self.record.after_moves(skipped);
        let play = |&chosen: &Move| {
            let (round, seat) = (game.round() + 1, game.to_move()?);
            game.play(chosen).ok()?;
            let (number, strength) = (game.moves_played(), game.strength(seat));
            let (cells, points) = (game.cells(seat), game.points(seat));
            Some(PlayedMove { number, round, seat, chosen, cells, points, strength })
        };
        self.record.moves().iter().skip(skipped).filter_map(play).collect()
    }
}

impl ToDocument for Transcript<'_> {
    fn to_document(&self, screen: Screen) -> Document {
        let end = Position::new(self.record).overview(screen);
        let start = [(heading(self.record) + ".").into(), self.table_of_moves().into()];
        Document::of(start.into_iter().chain(end))
    }
}

impl Report for Transcript<'_> {
    fn json(&self) -> String {
        json_after(self.record, self.record)
    }

    fn csv(&self) -> String {
        let header = "number,round,seat,move,cells,points,numerator,denominator";
        CsvWriter::of(header, self.played(0), |csv, it| {
            csv.fields(&[&it.number, &it.round, &it.seat, &it.chosen, &it.cells, &it.points])
                .row(&[&it.strength.numerator(), &it.strength.denominator()]);
        })
    }
}

/// Which game this is, and under which rules, without a full stop.
pub(crate) fn heading(record: &Record) -> String {
    let notes = record.notes();
    let parts = [
        notes.layout.clone(),
        notes.seed.map(|seed| format!("seed {seed}")),
        notes.placement.map(|placement| format!("placement {placement}")),
        notes.game.map(|game| format!("game {game}")),
    ];
    let parts = joined(parts.into_iter().flatten(), ", ");
    let game = if parts.is_empty() { "A game".to_owned() } else { parts };
    format!("{game}, under {}", words::rules(record.deal().rules()))
}

/// A record's deal, with every card face up. Its JSON is the record, and CSV has a row for each cell.
pub fn deal(record: &Record, format: Format, screen: Screen) -> String {
    let (deal, start) = (record.deal(), Record::new(record.deal().clone()));
    let (game, header) = (start.position(), "cell,row,column,card,value,terrain,seat,turn");
    match format {
        Format::Json => escape::json_text(&record.to_json()),
        Format::Csv => CsvWriter::of(header, deal.board().cells(), |csv, &cell| {
            let card = deal.card(cell).map(|card| card.to_string());
            let terrain = deal.terrain(cell).map(|terrain| terrain.to_string());
            let seat = game.owner(cell);
            let turn = seat.and_then(|seat| deal.order().iter().position(|&other| other == seat));
            csv.fields(&[&cell, &(cell.row() + 1), &(cell.column() + 1), &card, &game.value(cell)])
                .row(&[&terrain, &seat, &turn.map(|turn| turn + 1)]);
        }),
        _ => {
            let position = Position::new(&start).reveal(true).overview(screen);
            render::blocks(format, [(heading(record) + ".").into()].into_iter().chain(position))
        }
    }
}
