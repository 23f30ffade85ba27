//! Short listings in any format: layouts, strengths, an agent's candidates, and perft.

use serde::Serialize;
use serde_json::json;

use crate::agents::{Analysis, Candidate, Spec};
use crate::error::{Result, error};
use crate::game::{Game, Move, Seat};
use crate::grid::Cell;
use crate::report::csv_writer::{CsvWriter, Field};
use crate::report::document::{Block, Drawing, Table};
use crate::report::text_board::capitals_only;
use crate::report::words::{counted, decimal, joined, listed, or_blank, with_commas};
use crate::report::{Format, Screen, escape, render};
use crate::rules::Rules;
use crate::setup::{Layout, LayoutKind};
use crate::strength::{Measure, Strength};

/// Layouts, each drawn with its number of cells and its symmetries.
///
/// Each comes with its rules, since they can move capitals and break symmetries.
pub fn layouts(layouts: &[(Layout, Rules)], format: Format, screen: Screen) -> String {
    let all: Vec<_> = layouts.iter().map(|(layout, rules)| LayoutInfo::of(layout, rules)).collect();
    let header = "layout,width,height,cells,seats,symmetries,transitive";
    match format {
        Format::Json => escape::json(&json!({"format": 1, "layouts": all})),
        Format::Csv => CsvWriter::of(header, &all, |csv, it| {
            csv.fields(&[&it.name, &it.width, &it.height, &it.cells, &it.seats]);
            csv.row(&[&it.symmetries.join("; "), &it.transitive]);
        }),
        _ => render::blocks(format, all.iter().map(|info| info.describe(screen))),
    }
}

/// A field is `None` if it differs from game to game.
#[derive(Serialize)]
struct LayoutInfo<'a> {
    name: &'a str,
    width: Option<usize>,
    height: Option<usize>,
    cells: usize,
    seats: Option<usize>,
    capitals: Option<Vec<Cell>>,
    symmetries: Vec<String>,
    transitive: bool,
    rows: Vec<String>,
    #[serde(skip)]
    layout: &'a Layout,
}

impl<'a> LayoutInfo<'a> {
    fn of(layout: &'a Layout, rules: &Rules) -> Self {
        let (board, capitals) = (layout.board(), layout.capitals(rules));
        let (width, height, cells) = match (board, layout.kind()) {
            (Some(it), _) => (Some(it.width()), Some(it.height()), it.cells().len()),
            (_, LayoutKind::Settlement { cards }) => (None, None, *cards),
            _ => (Some(rules.width), Some(rules.height), rules.width * rules.height),
        };
        Self {
            name: layout.name(),
            width,
            height,
            cells,
            seats: capitals.as_ref().map(Vec::len),
            capitals,
            symmetries: layout.symmetries(rules).iter().map(ToString::to_string).collect(),
            transitive: layout.is_transitive(rules),
            rows: board.map(|_| layout.rows()).unwrap_or_default(),
            layout,
        }
    }

    fn describe(&self, screen: Screen) -> Block {
        let parts = [
            self.width.zip(self.height).map(|(width, height)| format!("{width} by {height}")),
            Some(counted(self.cells as u64, "cell")),
            self.seats.map(|seats| counted(seats as u64, "seat")),
        ];
        let size = joined(parts.into_iter().flatten(), ", ");
        let shape = match &self.capitals {
            _ if self.layout.is_settlement() => "The board grows anew in each game, suit by suit.",
            _ if self.layout.is_empires() => "Each game has a new map, with its own players.",
            None => "The capitals stand on cells drawn at random.",
            Some(_) if self.symmetries.is_empty() => "No symmetry.",
            Some(_) => &format!("Symmetries: {}.", listed(&self.symmetries)),
        };
        let equal = if self.transitive { " They make all sides equal by lot." } else { "" };
        let title = format!("{}: {size}. {shape}{equal}", self.name);
        let Some(board) = self.layout.board() else { return title.into() };
        let capitals = self.capitals.as_deref().unwrap_or_default();
        Block::Drawing(Drawing { title, lines: capitals_only(board, capitals, screen) })
    }
}

/// The strength of each total of points.
///
/// # Errors
/// If the measure is a table that has no row for a total.
pub fn strengths(rules: &Rules, totals: &[u64], format: Format) -> Result<String> {
    let row = |&points: &u64| match rules.strength_of(points) {
        Some(strength) => Ok((points, strength)),
        None => Err(error!(Setting, "the strength table has no row for {points} points")),
    };
    let rows: Vec<(u64, Strength)> = totals.iter().map(row).collect::<Result<_>>()?;
    Ok(match format {
        Format::Json => {
            let value = |(points, strength): (u64, Strength)| {
                let (numerator, denominator) = (strength.numerator(), strength.denominator());
                json!({"points": points, "numerator": numerator, "denominator": denominator})
            };
            escape::json(
                &json!({"format": 1, "values": Vec::from_iter(rows.into_iter().map(value))}),
            )
        }
        Format::Csv => CsvWriter::of("points,numerator,denominator,strength", rows, |csv, row| {
            // The usual nine decimals would keep few digits of a tiny strength, or none.
            let (value, tiny) = (row.1.to_f64(), format!("{:e}", row.1.to_f64()));
            let value: &dyn Field = if value > 0.0 && value < 1e-6 { &tiny } else { &value };
            csv.row(&[&row.0, &row.1.numerator(), &row.1.denominator(), value]);
        }),
        _ => {
            let table = Table::of("", rows)
                .number("points", |row| row.0)
                .number("strength", |row| row.1)
                .number("decimal", |row| decimal(row.1, 3));
            render::blocks(format, [or_blank(formula(rules)).into(), table.build().into()])
        }
    })
}

fn formula(rules: &Rules) -> Option<String> {
    let full = rules.base.saturating_sub(1);
    let base = if full == 9 { String::new() } else { format!(" in base {}", rules.base) };
    let (name, formula) = match rules.strength {
        Measure::Actual => {
            ("Actual", format!("digit sum / ({full} * digits), counting at least two digits"))
        }
        Measure::Absolute => ("Absolute", "the digit sum".to_owned()),
        Measure::Leading => {
            ("Leading", format!("digit sum / (leading digit + {full} * other digits)"))
        }
        Measure::Table(_) | Measure::Function(_) => return None,
    };
    Some(format!("{name} fill{base}: {formula}. The formula is assumed."))
}

/// What `agent` found for `seat`. `played` is the move that the game went on with, if it did.
///
/// The table's last line is the agent's move, and CSV has a row for each candidate.
pub fn thought(
    agent: &Spec,
    seat: Seat,
    analysis: &Analysis,
    played: Option<Move>,
    format: Format,
) -> String {
    let (chosen, candidates, note) = (analysis.chosen(), analysis.candidates(), analysis.note());
    match format {
        Format::Json => {
            let mut json = json!({
                "format": 1,
                "agent": agent.spec(),
                "reproducible": agent.is_reproducible(),
                "seat": seat,
                "simulations": analysis.simulations(),
                "candidates": candidates,
                "move": chosen,
            });
            played.into_iter().for_each(|played| json["played"] = json!(played));
            note.into_iter().for_each(|note| json["note"] = json!(note));
            escape::json(&json)
        }
        Format::Csv => {
            let mut csv = CsvWriter::new("move,chosen,visits,value,prior,proven");
            for Candidate { action, visits, value, prior, proven } in candidates {
                csv.row(&[action, &(*action == chosen), visits, value, prior, proven]);
            }
            if candidates.is_empty() {
                csv.row(&[&chosen, &true, &"", &"", &"", &""]);
            }
            csv.finish()
        }
        _ => {
            let varies = " (the same seed may give another move)";
            let varies = if agent.is_reproducible() { "" } else { varies };
            let meaning = match candidates {
                [] => ", which lists no candidates:",
                _ => ". A value is the share that its side expects, from 0 to 1.",
            };
            let note = or_blank(note.map(|note| format!(" Note: {note}.")));
            let caption = format!("{agent} for seat {seat}{varies}{meaning}{note}");
            let decimal = |value: Option<f64>| value.map_or("-".into(), |it| format!("{it:.3}"));
            let table = Table::of(&caption, candidates)
                .text("candidate", |row| row.action)
                .number("visits", |row| with_commas(row.visits))
                .number("value", |row| decimal(row.value))
                .number("prior", |row| decimal(row.prior))
                .text("", |row| if row.proven { "proven" } else { "" })
                .text("", |row| if Some(row.action) == played { "the game's move" } else { "" });
            let first = if candidates.is_empty() { caption.into() } else { table.build().into() };
            render::blocks(format, [first, chosen.to_string().into()])
        }
    }
}

/// [`Game::perft`], divided by first move, which shows where two programs' rules differ.
///
/// The table's last line is the total. CSV has a row for each first move, and then one without a
/// move for the total.
pub fn perft(game: &Game, depth: u32, format: Format) -> String {
    let count = |first: Move| {
        let (mut game, rest) = (game.clone(), depth.checked_sub(1)?);
        game.play(first).ok().map(|()| (first, game.perft(rest)))
    };
    let rows: Vec<(Move, u64)> = game.legal_moves().into_iter().filter_map(count).collect();
    let total: u64 = if depth == 0 { 1 } else { rows.iter().map(|row| row.1).sum() };
    match format {
        Format::Json => {
            let moves =
                Vec::from_iter(rows.iter().map(|row| json!({"move": row.0, "count": row.1})));
            escape::json(&json!({"format": 1, "depth": depth, "moves": moves, "count": total}))
        }
        Format::Csv => {
            let rows = rows.iter().map(|row| (Some(row.0), row.1)).chain([(None, total)]);
            CsvWriter::of("depth,move,count", rows, |csv, (first, count)| {
                csv.row(&[&u64::from(depth), &first, &count]);
            })
        }
        _ => {
            let table = Table::of("", rows).text("first move", |row| row.0);
            let table = table.number("sequences", |row| row.1).build();
            render::blocks(format, [table.into(), total.to_string().into()])
        }
    }
}
