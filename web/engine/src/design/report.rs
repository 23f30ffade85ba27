//! A run's figures and words, ready to be shown.

use digit_kings::experiment::{FairnessResult, FairnessRun};
use digit_kings::report::Findings;
use digit_kings::report::Percent;
use digit_kings::stats::Interval;
use serde_json::{Value, json};

use super::stored::Design;

pub fn report(design: &Design, run: FairnessRun) -> Value {
    let finding = run.findings().remove(0);
    let first = &run.results[0];
    let percent = Percent::for_intervals([first.gap]).for_sides(first.sides.len());
    json!({
        "games": first.games,
        "gamesAsked": first.details.games_asked,
        "placements": Some(first.by_placement.len()).filter(|&count| count > 0),
        "verdict": finding.verdict,
        "finding": finding.text,
        "reason": first.reason(),
        "caveats": run.caveats(),
        "command": run.commands().join("\n"),
        "gap": estimate(first.gap, percent),
        "orders": run.results.iter().map(|result| chances(design, result, percent)).collect::<Value>(),
    })
}

/// Each side's chance. Where the kings fall anywhere, seats differ only by when they move.
fn chances(design: &Design, result: &FairnessResult, percent: Percent) -> Value {
    let by_turn = result.turns.iter().zip(1..).map(|(turn, number)| {
        let chance = estimate(turn.interval(), percent);
        json!({"turn": number, "squares": [], "chance": chance})
    });
    let by_side = result.sides.iter().map(|side| {
        let capitals = side.seats.iter().map(|seat| result.capitals[seat.index()]);
        let squares: Vec<_> =
            capitals.filter_map(|cell| Some(design.grid.as_ref()?.square_of(cell))).collect();
        json!({"squares": squares, "chance": estimate(side.interval(), percent)})
    });
    let sides: Value =
        if result.by_placement.is_empty() { by_side.collect() } else { by_turn.collect() };
    json!({"order": result.order, "sides": sides})
}

/// The words are in percent, with the bounds rounded outwards.
fn estimate(interval: Interval, percent: Percent) -> Value {
    let Interval { value, low, high, .. } = interval;
    let (text, bounds) = (percent.value(value), percent.bounds(interval));
    json!({"value": value, "low": low, "high": high, "text": text, "bounds": bounds})
}
