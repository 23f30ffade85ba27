//! The verdict on a layout in words: who is favoured, and why.

use super::groups::{LayoutResults, is_by_lot, marked, order_phrase};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::document::Finding;
use crate::report::percent::Percent;
use crate::report::results::advantage::{Advantage, side_names, turn_names};
use crate::report::results::shares::of_turn;
use crate::report::words::{capitalised, counted, numbered};
use crate::stats::{Confidence, Verdict, is_noise};

/// A self-check is made on every run, so it should fail by chance far less often than 5%.
const SELF_CHECK_ODDS: usize = 200;

pub(super) fn finding(run: &FairnessRun, layout: &LayoutResults) -> Finding {
    let (lot, mut sentences) = (layout.by_lot(), Vec::new());
    let mut played: Vec<_> = layout.played().into_iter().filter(|r| !is_by_lot(r)).collect();
    let is_unfair = played.iter().any(|result| result.verdict == Verdict::Unfair);
    if played.is_empty() {
        played.extend(lot);
    }
    for result in &played {
        sentences.extend(far_out(result, lot));
        match result.placements {
            Some(_) => sentences.extend(over_placements(result, marked(run, result))),
            None => sentences.push(on_one_board(result)),
        }
    }
    match (played.first(), lot) {
        (None, _) => sentences.push("Not played.".to_owned()),
        (Some(first), lot) if is_unfair => sentences.push(cause(first, lot)),
        (Some(first), Some(lot)) => {
            // Where the seats are equal by proof, the caveats say so once for all layouts.
            if !is_by_lot(first) && !is_equal_by_symmetry(lot, Some(lot)) {
                let verdict = lot.verdict.to_string();
                sentences.push(format!("By lot it is {verdict}{}.", advantage(lot, ": the board")));
            }
            sentences.extend(turns_by_lot(lot));
        }
        (Some(_), None) => {}
    }
    let verdict = played.first().map(|result| result.verdict);
    Finding { subject: layout.first().layout.clone(), verdict, text: sentences.join(" ") }
}

/// The word that opens a verdict.
fn judged(verdict: Verdict) -> String {
    capitalised(&verdict.to_string())
}

/// How a verdict that is inconclusive after `played` games could be settled.
pub(in crate::report::results) fn games_to_settle(
    games: Option<u64>,
    played: u64,
    sides: usize,
) -> String {
    match games {
        Some(games) if is_noise(played, sides) => format!(
            "about {} would settle it if the gap were as measured, but so few games are mostly \
             noise, and it may take far more",
            counted(games, "game")
        ),
        Some(games) => format!("about {} would settle it", counted(games, "game")),
        None => {
            "the gap is too near the tolerance to say how many games would settle it".to_owned()
        }
    }
}

fn on_one_board(result: &FairnessResult) -> String {
    let opening = format!("{} {}", judged(result.verdict), order_phrase(result));
    match result.verdict {
        Verdict::Fair => format!("{opening}."),
        Verdict::Unfair => format!("{opening}{}.", advantage(result, ": it")),
        Verdict::Inconclusive => {
            format!(
                "{opening}: {}{}.",
                games_to_settle(result.games_to_settle, result.games, result.sides.len()),
                advantage(result, ". Even so, it")
            )
        }
    }
}

/// `subject` and whom it favours, or nothing if that is not sure or would not matter.
fn advantage(result: &FairnessResult, subject: &str) -> String {
    let matters =
        result.placements.is_none() && result.verdict != Verdict::Fair && result.gap.low > 0.0;
    let words = Advantage::of_sides(result).words(|sides| side_names(&result.sides, sides));
    words.filter(|_| matters).map(|words| format!("{subject} {words}")).unwrap_or_default()
}

fn over_placements(result: &FairnessResult, marked: Option<&FairnessResult>) -> Option<String> {
    let (all, percent) = (result.placements?, Percent::for_intervals([result.gap]));
    let gap =
        format!("the mean gap of a placement is {} percentage points", percent.bounds(result.gap));
    let mut text = format!("{} {}: {gap}", judged(result.verdict), order_phrase(result));
    if let Some(marked) = marked {
        text += &format!(", against {} on the marked seats", percent.bounds(marked.gap));
    }
    text += &match (result.verdict, all.count_to_settle, result.games_to_settle) {
        (Verdict::Inconclusive, Some(count), Some(games)) => {
            let (count, games) = (counted(count, "placement"), counted(games, "game"));
            format!("; about {count} of {games} would settle it.")
        }
        (Verdict::Inconclusive, ..) => "; it takes more placements and games to settle.".to_owned(),
        _ => ".".to_owned(),
    };
    // A few placements say little about the mean of all, even if each is plainly unfair.
    let unfair = result.by_placement.iter().filter(|each| each.verdict == Verdict::Unfair).count();
    if result.verdict == Verdict::Inconclusive && unfair > 0 {
        let verb = if unfair == 1 { "is" } else { "are" };
        text += &format!(" Of those drawn, {unfair} of {} {verb} unfair.", all.count);
    }
    if marked.is_some_and(|marked| marked.gap.high < result.gap.low) {
        text += " Random placement is the less fair.";
    }
    Some(text)
}

/// Why a layout is unfair as played.
fn cause(played: &FairnessResult, lot: Option<&FairnessResult>) -> String {
    let board = if played.placements.is_some() { "Where the capitals fall" } else { "The board" };
    match lot {
        _ if is_equal_by_symmetry(played, lot) => {
            "The turn order is the cause, not the board.".to_owned()
        }
        None => {
            "Without games by lot, the board and the turn order cannot be told apart.".to_owned()
        }
        Some(lot) => match lot.verdict {
            Verdict::Fair => "The turn order is the cause: by lot it is fair.".to_owned(),
            Verdict::Inconclusive => {
                "By lot it is inconclusive, so the board may or may not be a cause.".to_owned()
            }
            Verdict::Unfair => {
                let turns = turns_by_lot(lot).map(|turns| format!(" {turns}")).unwrap_or_default();
                format!(
                    "{board} is a cause: by lot it is unfair too{}.{turns}",
                    advantage(lot, ", and")
                )
            }
        },
    }
}

/// What a place in the turn order is worth, if that is known.
fn turns_by_lot(lot: &FairnessResult) -> Option<String> {
    match (lot.turn_verdict, Advantage::of_turns(lot).words(turn_names)) {
        (Verdict::Unfair, Some(words)) => Some(format!("The draw for turns {words}.")),
        (Verdict::Unfair, None) => Some("The draw for turns matters.".to_owned()),
        (Verdict::Fair, _) => Some("The draw for turns matters little.".to_owned()),
        (Verdict::Inconclusive, _) => None,
    }
}

/// Whether moving first makes up for standing far out, as settlement intends.
fn far_out(result: &FairnessResult, lot: Option<&FairnessResult>) -> Option<String> {
    let first = of_turn(result.turns.first().filter(|_| result.order == "farthest")?);
    let (par, percent) = (1.0 / result.turns.len() as f64, Percent::for_intervals([first]));
    let answer = match result.turn_verdict {
        Verdict::Fair => "On average, moving first makes up for standing far out",
        _ if first.low > par => "Moving first more than makes up for standing far out",
        _ if first.high < par => "Moving first does not make up for standing far out",
        _ => "Whether moving first makes up for standing far out is not settled",
    };
    let (share, par) = (percent.bounds(first), percent.value(par));
    let by_itself = match lot.and_then(|lot| lot.turns.first()).map(of_turn) {
        Some(drawn) if first.low > drawn.high => {
            " The first by lot takes less, so standing far out helps."
        }
        Some(drawn) if first.high < drawn.low => {
            " The first by lot takes more, so standing far out hurts."
        }
        _ => "",
    };
    has_one_par(result)
        .then(|| format!("{answer}: the farthest takes {share}%, where par is {par}%.{by_itself}"))
}

/// Whether all placements have the same number of sides, which maps of Empires may not.
pub(super) fn has_one_par(result: &FairnessResult) -> bool {
    result.by_placement.iter().all(|one| one.turns.len() == result.turns.len())
}

/// Whether symmetry makes the sides equal by lot, and the run does not say otherwise.
fn is_equal_by_symmetry(result: &FairnessResult, lot: Option<&FairnessResult>) -> bool {
    let strict = Confidence::default().among(SELF_CHECK_ODDS);
    result.symmetric && lot.is_none_or(|lot| lot.gap_at(strict).low == 0.0)
}

/// What symmetry proves, and what the run by lot says to that.
pub(super) fn symmetry_note(layouts: &[LayoutResults]) -> Option<String> {
    let symmetric: Vec<_> = layouts.iter().filter(|layout| layout.first().symmetric).collect();
    let names = |of: fn(&LayoutResults) -> bool| -> Vec<&str> {
        symmetric.iter().filter(|layout| of(layout)).map(|it| it.first().layout.as_str()).collect()
    };
    let subject = match symmetric.len() {
        0 => return None,
        1 => format!("{} is", symmetric[0].first().layout),
        all if all == layouts.len() => "These layouts are".to_owned(),
        _ => format!("The {} are", numbered("layout", &names(|_| true))),
    };
    let check = match &names(|layout| !is_equal_by_symmetry(layout.first(), layout.by_lot()))[..] {
        [] if names(|layout| layout.by_lot().is_some()).is_empty() => String::new(),
        [] => "; the run by lot is a self-check, and it passes".to_owned(),
        failed => format!(
            " for any agent that prefers no direction; but the run by lot, which is a self-check, \
             FAILS on the {}, so this agent probably does",
            numbered("layout", failed)
        ),
    };
    Some(format!("{subject} symmetric, so by lot the sides are equal as a matter of proof{check}."))
}
