//! The verdict on a layout in words: who is favoured, why, and what a symmetric board proves.

use super::breakdown::Breakdown;
use super::{LayoutResults, is_by_lot, marked, order_phrase, subject};
use crate::experiment::{FairnessResult, FairnessRun, Withheld};
use crate::report::percent::gap_clause;
use crate::report::results::advantage::games_to_settle;
use crate::report::results::{far_out, withheld};
use crate::report::words::{capitalised, counted, distinct, listed, or_blank, with_commas};
use crate::report::{Finding, Percent};
use crate::stats::{Confidence, Verdict};

const BIASED: &str = "The board is symmetric, so the seats differ by lot only because this agent \
    prefers a direction, as one does that breaks ties by the order of the moves.";
const HABITS: &str = "They show this player's habits on one deal, not the chances of others. Judge \
    the layout with fresh deals, or this deal with a player that varies more.";
const TURN_ORDER: &str = "The turn order is the cause: the board is symmetric, so drawing the \
    order at random would give every seat the same chance.";

/// `says_withheld` is false for a text that directly follows the warning on what has no verdict.
pub(super) fn finding(run: &FairnessRun, layout: &LayoutResults, says_withheld: bool) -> Finding {
    let subject = subject(run, layout.first);
    let Some(judged) = layout.judged else {
        let text = or_blank(says_withheld.then(|| withheld::sentence(Withheld::NoGames, "")));
        return Finding { subject, verdict: None, text };
    };
    let valid = Vec::from_iter(layout.played.iter().copied().filter(|it| it.withheld.is_none()));
    let mut sentences = far_out::sentences(&valid, Confidence::default());
    // The games by lot only explain the other orders, unless there are no others.
    for result in layout.played.iter().filter(|result| is_by_lot(result) == is_by_lot(judged)) {
        let when = format!(" {}", order_phrase(result));
        let opening = capitalised(&result.verdict.to_string()) + &when;
        sentences.extend(match result.withheld {
            Some(reason) => says_withheld.then(|| withheld::sentence(reason, &when)),
            None => Some(
                opening + &over_placements(run, result).unwrap_or_else(|| on_one_board(result)),
            ),
        });
    }
    sentences.extend(judged.distinct_games.map(|it| withheld::distinct_games(it, judged.games)));
    sentences.extend(solved_deals(judged));
    match judged.withheld {
        Some(Withheld::FewDistinctGames) => sentences.push(HABITS.into()),
        Some(Withheld::NoMoves) if judged.tie_rate == 1.0 => {
            sentences.push("With no move to make, every game is a tie.".into());
        }
        _ => {}
    }
    let lot = valid.iter().copied().find(|result| is_by_lot(result));
    if fails_self_check(layout) {
        sentences.push(BIASED.into());
    } else if valid.iter().any(|result| !is_by_lot(result) && result.verdict == Verdict::Unfair) {
        sentences.push(cause(judged, lot));
        sentences.extend(lot.filter(|lot| lot.verdict == Verdict::Unfair).and_then(turns_by_lot));
    } else if let Some(lot) = lot {
        // Where the seats are equal by proof, a note says so once for all layouts.
        if !is_by_lot(judged) && !lot.details.symmetric {
            sentences.push(format!("By lot it is {}{}.", lot.verdict, favours(lot, ": the board")));
        }
        sentences.extend(turns_by_lot(lot));
    }
    let verdict = judged.withheld.is_none().then_some(judged.verdict);
    Finding { subject, verdict, text: sentences.join(" ") }
}

/// How far the solver came, under perfect play.
fn solved_deals(result: &FairnessResult) -> Option<String> {
    let deals = result.tallies.iter().map(|all| all.games()).fold(0, u64::saturating_add);
    let is_exact = result.details.exhaustive && deals == result.details.games_asked;
    Some(match result.unsolved? {
        0 if is_exact => "The deal is solved, so this is exact.".to_owned(),
        0 => "Every deal was solved.".to_owned(),
        unsolved => format!(
            "{} of {} {} not solved, and the bounds allow for any outcome; more nodes would solve more.",
            with_commas(unsolved),
            counted(deals, "deal"),
            if unsolved == 1 { "was" } else { "were" },
        ),
    })
}

/// What follows `Unfair in fixed order`.
fn on_one_board(result: &FairnessResult) -> String {
    let sides = result.sides.len();
    match result.verdict {
        Verdict::Fair => format!(": {}.", gap_clause(result.gap, sides)),
        Verdict::Unfair => favours(result, ": it") + ".",
        Verdict::Inconclusive => {
            let advice = games_to_settle(result.games_to_settle, result.games, sides);
            format!(": {advice}{}.", favours(result, ". Even so, it"))
        }
    }
}

/// `subject` and whom it favours, or nothing if that is not sure or would not matter.
fn favours(result: &FairnessResult, subject: &str) -> String {
    let matters =
        result.placements.is_none() && result.verdict != Verdict::Fair && result.gap.low > 0.0;
    let words = matters.then(|| Breakdown::by_seat(result).advantage()).flatten();
    or_blank(words.map(|words| format!("{subject} {words}")))
}

/// As [`on_one_board`], for a result with placements.
fn over_placements(run: &FairnessRun, result: &FairnessResult) -> Option<String> {
    let (all, percent) = (result.placements?, Percent::for_intervals([result.gap]));
    let gap = percent.bounds(result.gap);
    let mut text = format!(": the mean gap of a placement is {gap} percentage points");
    let marked = marked(run, result).filter(|it| it.withheld.is_none());
    if let Some(marked) = marked {
        let (gap, games) = (percent.bounds(marked.gap), counted(marked.games, "game"));
        text += &format!(", against {gap} on the marked seats ({games})");
    }
    if result.verdict == Verdict::Inconclusive {
        let sample = all.count_to_settle.zip(result.games_to_settle).map(|(count, games)| {
            format!("about {} of {}", counted(count, "placement"), counted(games, "game"))
        });
        let sample = sample.unwrap_or("more placements and games".into());
        text += &format!("; settling it takes {sample}, with a new seed");
        // A few placements say little about the mean of all, even if each is plainly unfair.
        let unfair = result.by_placement.iter().filter(|it| it.verdict == Verdict::Unfair).count();
        if unfair > 0 {
            text += &format!(". Unfair placements so far: {unfair} of {}", all.count);
        }
    }
    let is_worse = marked.is_some_and(|marked| marked.gap.high < result.gap.low);
    Some(text + if is_worse { ". Random placement is the less fair." } else { "." })
}

/// Why a layout is unfair as played.
fn cause(played: &FairnessResult, lot: Option<&FairnessResult>) -> String {
    let board = if played.placements.is_some() { "Where the capitals fall" } else { "The board" };
    let sentence = match lot.map(|lot| (lot, lot.verdict)) {
        Some(_) if played.details.symmetric => TURN_ORDER,
        None if played.details.fair_by_lot => TURN_ORDER,
        None if played.details.symmetric => {
            "The board is symmetric, so the cause is the turn order, unless the agent prefers a direction."
        }
        None => "Without games by lot, the board and the turn order cannot be told apart.",
        Some((_, Verdict::Fair)) => "The turn order is the cause: by lot it is fair.",
        Some((_, Verdict::Inconclusive)) => {
            "By lot it is inconclusive, so the board may be a cause."
        }
        Some((lot, Verdict::Unfair)) => {
            &format!("{board} is a cause: by lot it is unfair too{}.", favours(lot, ", and"))
        }
    };
    sentence.to_owned()
}

/// What a place in the turn order is worth, if that is known.
fn turns_by_lot(lot: &FairnessResult) -> Option<String> {
    let effect = match lot.turn_verdict {
        Verdict::Unfair => Breakdown::by_turn(lot).advantage().unwrap_or("matters".into()),
        Verdict::Fair => "matters little".into(),
        Verdict::Inconclusive => return None,
    };
    Some(format!("The draw for turns {effect}."))
}

/// Whether the sides are unequal by lot on a symmetric board, which only the agent can cause.
fn fails_self_check(layout: &LayoutResults) -> bool {
    layout.orders.iter().any(|result| result.withheld == Some(Withheld::BiasedAgent))
}

/// The note on the symmetric layouts of a run, with the result of their self-check.
pub(super) fn symmetry_note(layouts: &[LayoutResults]) -> Option<String> {
    let symmetric = || layouts.iter().filter(|layout| layout.first.details.symmetric);
    let opening = match &distinct(symmetric().map(|layout| &layout.first.layout))[..] {
        [] => return None,
        [only] => format!("{only} is"),
        _ if symmetric().count() == layouts.len() => "These layouts are".to_owned(),
        names => format!("{} are", listed(names)),
    };
    let failed = distinct(symmetric().filter(|it| fails_self_check(it)).map(|it| &it.first.layout));
    let is_checked =
        symmetric().flat_map(|it| &it.played).any(|it| is_by_lot(it) && it.withheld.is_none());
    let check = match failed[..] {
        [] if is_checked => " The games by lot are a self-check of that, and it passes.",
        [] => "",
        _ => &format!(" The games by lot are a self-check, and it FAILS on {}.", listed(failed)),
    };
    Some(format!(
        "{opening} symmetric: every seat has the same position, rotated or mirrored. By lot all seats \
         therefore have the same chance, unless the agent prefers a direction.{check}"
    ))
}
