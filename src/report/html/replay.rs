//! The page that steps through a game, and the same data for the browser app.
//!
//! A game goes to the page as the changes that each move makes, so that the page needs no rules.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use serde::Serialize;

use super::template::{filters, rendered};
use crate::error::{Result, error};
use crate::game::{Game, Move, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::Narrator;
use crate::report::escape::printable;
use crate::report::svg::{colouring, position};
use crate::report::words::{self, capitalised, counted, joined, listed, seats};
use crate::review::{MoveReview, Review};
use crate::rules::Cards;
use crate::setup::Deal;

pub(super) const STYLE: &str =
    concat!(include_str!("assets/board.css"), include_str!("assets/replay.css"));

/// The JavaScript modules, each after those that it imports. The page has them as one, so no two
/// may declare the same name.
const MODULES: &str = concat!(
    include_str!("assets/squares.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/colours.js"),
    include_str!("assets/faces.js"),
    include_str!("assets/layers.js"),
    include_str!("assets/camera.js"),
    include_str!("assets/gestures.js"),
    include_str!("assets/cursor.js"),
    include_str!("assets/board.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/scores.js"),
    include_str!("assets/review.js"),
    include_str!("assets/address.js"),
    include_str!("assets/player.js"),
    include_str!("assets/replay.js"),
);

#[derive(Template)]
#[template(path = "replay.html", config = "src/report/html/askama.toml")]
struct ReplayPage<'a> {
    title: &'a str,
    about: &'a str,
    /// The agent of the review.
    judge: Option<&'a str>,
    /// The game and the review, as JSON.
    data: String,
    script: String,
}

/// A game as the replay page and the browser app take it, for `assets/replay.js`.
#[derive(Debug, Serialize)]
pub struct ReplayData {
    title: String,
    about: String,
    /// Who won, or who is to move at the record's end.
    ending: String,
    /// The last position, which has every card that is ever face up.
    end: BoardData,
    /// Whether neutral cards lie face down.
    is_hidden: bool,
    /// By seat.
    colours: Vec<String>,
    /// None, one for all sides, or one for each.
    agents: Vec<String>,
    #[serde(flatten)]
    timeline: Timeline,
}

impl ReplayData {
    /// The data of a record.
    ///
    /// # Errors
    /// Only if the engine refuses one of the record's own moves.
    pub fn of(record: &Record) -> Result<Self> {
        let notes = record.notes();
        Ok(Self {
            title: notes
                .layout
                .as_ref()
                .map_or("A game".into(), |name| format!("A game on {name}")),
            about: about(record),
            ending: position::status(record),
            end: BoardData::of(record.deal(), record.position()),
            is_hidden: record.deal().rules().cards == Cards::Hidden,
            colours: colouring::of_game(record).iter().map(ToString::to_string).collect(),
            agents: notes.agents.iter().map(|agent| printable(agent)).collect(),
            timeline: Timeline::of(record)?,
        })
    }
}

/// A move's review, with the squares on which `assets/review.js` marks it and the best move.
#[derive(Debug, Serialize)]
pub struct ReviewedMove<'a> {
    #[serde(flatten)]
    review: &'a MoveReview,
    square: Option<usize>,
    best_square: Option<usize>,
}

impl<'a> ReviewedMove<'a> {
    /// The moves of a review.
    pub fn all(review: &'a Review) -> Vec<Self> {
        let deal = review.record().deal();
        let target = |chosen: Move| match chosen {
            Move::Attack(seat) => Some(square(deal, deal.capitals()[seat.index()])),
            _ => chosen.cell().map(|cell| square(deal, cell)),
        };
        let marked = |review: &'a MoveReview| Self {
            review,
            square: target(review.played),
            best_square: target(review.best),
        };
        review.moves.iter().map(marked).collect()
    }
}

/// A page that steps or plays through a game, with each empire's points and strength over time.
///
/// A card that is still face down at the record's end is nowhere in the page.
///
/// # Errors
/// If the page cannot be rendered, which no record is known to cause.
pub fn replay(record: &Record) -> Result<String> {
    page(record, None)
}

/// The [`replay`] of a reviewed game. It adds a chart of each side's chance, the moves that lost
/// most, and each move's value beside the best.
///
/// # Errors
/// As `replay`.
pub fn review(review: &Review) -> Result<String> {
    page(review.record(), Some(review))
}

fn page(record: &Record, review: Option<&Review>) -> Result<String> {
    #[derive(Serialize)]
    struct Data<'a> {
        game: &'a ReplayData,
        review: Option<Vec<ReviewedMove<'a>>>,
    }
    let game = &ReplayData::of(record)?;
    rendered(&ReplayPage {
        title: &game.title,
        about: &game.about,
        judge: review.map(|review| review.agent.as_str()),
        data: script_data(&Data { game, review: review.map(ReviewedMove::all) })?,
        script: joined(MODULES.lines().filter(|line| !line.starts_with("import ")), "\n"),
    })
}

/// Who played, from which seed, and by which rules.
fn about(record: &Record) -> String {
    let notes = record.notes();
    let agents: BTreeSet<&String> = notes.agents.iter().collect();
    let parts = [
        Some(counted(record.position().seats() as u64, "seat")),
        (!agents.is_empty()).then(|| format!("played by {}", listed(agents))),
        notes.seed.map(|seed| format!("seed {seed}")),
        Some(words::rules(record.deal().rules())),
    ];
    capitalised(&joined(parts.into_iter().flatten(), " · "))
}

/// JSON that cannot end its `<script>` element, or open a comment in it, whatever its strings hold.
fn script_data(data: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(data).map_err(|cause| error!(Write, "{cause}"))?;
    Ok(json.replace('<', "\\u003c"))
}

/// Of a longer game only the attacks are told in sentences, which are most of a page's size.
const MAX_TOLD: usize = 10_000;

/// What the engine reports of a game. Seats are indices, and squares count in reading order over
/// the whole rectangle. `assets/timeline.js` reads it.
#[derive(Debug, Default, Serialize)]
struct Timeline {
    seats: Vec<SeatStart>,
    moves: Vec<Turn>,
    /// The moves played when each round was complete.
    rounds: Vec<usize>,
    /// For every total of points that occurs, its strength as text and as a number.
    strengths: BTreeMap<u64, (String, f64)>,
}

#[derive(Debug, Serialize)]
struct SeatStart {
    side: usize,
    capital: usize,
    points: u64,
}

/// The mover, its move, the square that changed hands, the empires that changed, and the move in
/// words. The empire that gained comes first, and one that is left with no cells lost all to it.
#[derive(Debug, Serialize)]
struct Turn(usize, Move, Option<usize>, Vec<Change>, Option<String>);

/// A seat, with its points and its cells after a move.
#[derive(Debug, Serialize)]
struct Change(usize, u64, usize);

impl Timeline {
    fn of(record: &Record) -> Result<Self> {
        let (deal, mut game) = (record.deal(), record.deal().game());
        let (mut timeline, narrator) = (Self::default(), Narrator::new(deal));
        for (seat, &capital) in seats(&game).zip(deal.capitals()) {
            let Change(_, points, _) = timeline.change(&game, seat);
            let (side, capital) = (game.side(seat), square(deal, capital));
            timeline.seats.push(SeatStart { side, capital, points });
        }
        for &step in record.moves() {
            let Some(mover) = game.to_move() else { break };
            let (cell, gainer, loser) = match step {
                Move::Annex(cell) | Move::AttackCell(cell) => {
                    (Some(cell), Some(mover), game.owner(cell))
                }
                Move::Attack(rival) => (None, Some(mover), Some(rival)),
                Move::Give(partner, cell) => (Some(cell), Some(partner), Some(mover)),
                Move::Pass => (None, None, None),
            };
            let is_attack = matches!(step, Move::Attack(_) | Move::AttackCell(_));
            let story = match is_attack || record.moves().len() <= MAX_TOLD {
                true => Some(narrator.play(&mut game, step)?),
                false => game.play(step).map(|()| None)?,
            };
            let changes = gainer.into_iter().chain(loser).map(|seat| timeline.change(&game, seat));
            let cell = cell.map(|cell| square(deal, cell));
            let turn = Turn(mover.index(), step, cell, changes.collect(), story);
            timeline.moves.push(turn);
            timeline.rounds.resize(game.round() as usize, timeline.moves.len());
        }
        Ok(timeline)
    }

    fn change(&mut self, game: &Game, seat: Seat) -> Change {
        if game.is_in(seat) {
            self.strengths.entry(game.points(seat)).or_insert_with(|| {
                let strength = game.strength(seat);
                (words::strength(strength), crate::stats::rounded(strength.to_f64()))
            });
        }
        Change(seat.index(), game.points(seat), game.cells(seat))
    }
}

/// A position as the page and the app draw it, for `assets/squares.js`. It holds no face-down card.
#[derive(Debug, Serialize)]
pub struct BoardData {
    width: usize,
    height: usize,
    cards: Vec<Option<String>>,
    values: Vec<Option<u16>>,
    terrain: Option<String>,
    owners: Vec<isize>,
    capitals: Vec<Option<usize>>,
}

impl BoardData {
    /// What everybody sees of `game`, which began as `deal`.
    pub fn of(deal: &Deal, game: &Game) -> Self {
        let (width, height, view) = (deal.board().width(), deal.board().height(), game.view(&[]));
        let squares = || (0..width * height).map(|at| Cell::new(at / width, at % width));
        let card = |cell| {
            let card = deal.card(cell)?;
            Some(view.value(cell).map_or_else(|| "?".to_owned(), |_| card.to_string()))
        };
        let letter = |cell| deal.terrain(cell)?.to_string().chars().next();
        let owner = |cell| game.owner(cell).map_or(-1, |seat| seat.index() as isize);
        let capital = |seat| game.capital(seat).map(|cell| square(deal, cell));
        Self {
            width,
            height,
            cards: squares().map(card).collect(),
            values: squares().map(|cell| view.value(cell)).collect(),
            terrain: deal
                .has_terrain()
                .then(|| squares().map(|cell| letter(cell).unwrap_or(' ')).collect()),
            owners: squares().map(owner).collect(),
            capitals: seats(game).map(capital).collect(),
        }
    }
}

/// A cell's place in reading order over the whole rectangle.
fn square(deal: &Deal, cell: Cell) -> usize {
    cell.row() * deal.board().width() + cell.column()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn script_data_holds_no_markup_and_reads_back() {
        let text = "</script><!--<b>x</b>";
        let data = script_data(&text).unwrap();
        assert!(!data.contains('<'));
        assert_eq!(serde_json::from_str::<String>(&data).unwrap(), text);
    }
}
