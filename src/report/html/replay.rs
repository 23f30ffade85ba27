//! The page that steps through a game, and the same data for the browser app.

use std::collections::BTreeSet;

use askama::Template;
use serde::Serialize;

use super::board::{BoardData, square};
use super::template::{filters, rendered};
use super::timeline::Timeline;
use crate::error::{Result, error};
use crate::game::Move;
use crate::record::Record;
use crate::report::escape::printable;
use crate::report::svg::{colouring, position};
use crate::report::words::{self, capitalised, counted, joined, listed};
use crate::review::{MoveReview, Review};
use crate::rules::Cards;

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

/// The input of `assets/replay.js`.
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
