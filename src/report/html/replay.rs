//! The page that steps through a game.

use askama::Template;
use serde::Serialize;

use super::template::{Picture, filters, rendered};
use super::timeline::Timeline;
use crate::error::{Result, error};
use crate::record::Record;
use crate::report::svg::plot::{Axes, axes};
use crate::report::svg::position;
use crate::report::svg::scene::{INSET, Scene};
use crate::report::words::{self, capitalised, counted, joined, listed};

pub(super) const STYLE: &str = include_str!("assets/replay.css");
pub(super) const SCRIPT: &str = concat!(
    include_str!("assets/timeline.js"),
    include_str!("assets/stage.js"),
    include_str!("assets/scores.js"),
    include_str!("assets/player.js"),
);

/// The most seats that are all listed and plotted.
const MAX_SEATS: usize = 8;
/// The empires that are plotted at first, where there are more.
const FOLLOWED_AT_FIRST: usize = 3;

#[derive(Template)]
#[template(path = "replay.html", config = "src/report/html/askama.toml")]
struct ReplayPage {
    title: String,
    about: String,
    board: String,
    charts: [Picture; 2],
    moves: usize,
    seats: usize,
    is_map: bool,
    has_terrain: bool,
    is_crowded: bool,
    /// A [`ScriptData`] as JSON.
    game: String,
}

/// The input of the page's script.
#[derive(Serialize)]
struct ScriptData {
    #[serde(flatten)]
    timeline: Timeline,
    ending: String,
    pitch: (usize, usize),
    inset: usize,
    colours: Vec<String>,
    charts: [Axes; 2],
    is_crowded: bool,
    followed: Vec<usize>,
}

/// A page that steps or plays through a game, with each empire's points and strength over time.
///
/// A card that is still face down at the record's end is nowhere in the page.
pub fn replay(record: &Record) -> Result<String> {
    let (scene, end) = (Scene::new(record), record.position());
    let timeline = Timeline::of(record, &scene.cells(&record.deal().game(), false))?;
    let (rounds, peaks) = (timeline.rounds() as f64, timeline.peaks());
    let points = axes("Points", "By round", (rounds, peaks.0));
    let strength = axes("Strength", "By round", (rounds, peaks.1));
    let is_crowded = end.seats() > MAX_SEATS;
    let script = ScriptData {
        ending: position::status(record),
        pitch: scene.frame.pitch,
        inset: INSET,
        colours: scene.colours.iter().map(ToString::to_string).collect(),
        charts: [points.1, strength.1],
        is_crowded,
        followed: timeline
            .seats_by_peak_size()
            .into_iter()
            .take(if is_crowded { FOLLOWED_AT_FIRST } else { MAX_SEATS })
            .collect(),
        timeline,
    };
    let chart = |name: &str, caption: &str, svg| Picture {
        name: name.into(),
        caption: caption.into(),
        svg,
        is_tall: false,
    };
    rendered(&ReplayPage {
        title: match &record.notes().layout {
            Some(layout) => format!("A game on {layout}"),
            None => "A game".to_owned(),
        },
        about: about(record),
        board: scene.stage(end),
        charts: [
            chart("points", "The empires that are ticked.", points.0),
            chart("strength", "Growing can weaken an empire.", strength.0),
        ],
        moves: record.moves().len(),
        seats: end.seats(),
        is_map: scene.is_map,
        has_terrain: record.deal().has_terrain(),
        is_crowded,
        game: script_data(&script)?,
    })
}

/// Who played, from which seed, and by which rules.
fn about(record: &Record) -> String {
    let notes = record.notes();
    let mut agents: Vec<&str> = notes.agents.iter().map(String::as_str).collect();
    if agents.len() > MAX_SEATS || agents.iter().all(|&agent| agent == agents[0]) {
        agents.sort_unstable();
        agents.dedup();
    }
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
