//! The verdict on a layout in words: who is favoured, why, and what a symmetric board proves.

use super::{LayoutResults, is_by_lot, marked, order_phrase, subject};
use crate::experiment::{FairnessResult, FairnessRun, Withheld};
use crate::report::document::Finding;
use crate::report::percent::Percent;
use crate::report::results::advantage::{Advantage, side_names, turn_names};
use crate::report::results::{far_out, withheld};
use crate::report::words::{capitalised, counted, distinct, numbered, with_commas};
use crate::stats::{Confidence, Verdict, is_noise};

pub(super) fn finding(run: &FairnessRun, layout: &LayoutResults) -> Finding {
    let subject = subject(run, layout.first());
    let Some(judged) = layout.judged() else {
        return Finding { subject, verdict: None, text: withheld::sentence(Withheld::NoGames, "") };
    };
    let verdict = judged.withheld.is_none().then_some(judged.verdict);
    Finding { subject, verdict, text: sentences(run, layout, true).join(" ") }
}

/// The finding for a place right below the warning, which has said what has no verdict.
pub(super) fn answer(run: &FairnessRun, layout: &LayoutResults) -> Option<String> {
    Some(sentences(run, layout, false).join(" ")).filter(|text| !text.is_empty())
}

fn sentences(run: &FairnessRun, layout: &LayoutResults, says_withheld: bool) -> Vec<String> {
    let Some(judged) = layout.judged() else { return Vec::new() };
    let mut valid = layout.played();
    valid.retain(|result| result.withheld.is_none());
    let mut sentences = far_out::sentences(&valid, Confidence::default());
    // The games by lot only explain the other orders, unless there are no others.
    let played =
        layout.played().into_iter().filter(|result| is_by_lot(result) == is_by_lot(judged));
    sentences.extend(played.filter_map(|result| match (result.withheld, result.placements) {
        (Some(reason), _) => {
            says_withheld.then(|| withheld::sentence(reason, &format!(" {}", order_phrase(result))))
        }
        (None, Some(_)) => {
            over_placements(result, marked(run, result).filter(|it| it.withheld.is_none()))
        }
        (None, None) => Some(on_one_board(result)),
    }));
    sentences.extend(repeats(judged).into_iter().chain(solved_deals(judged)));
    let is_stuck = judged.withheld == Some(Withheld::NoMoves) && judged.tie_rate == 1.0;
    sentences.extend(is_stuck.then(|| "With no move to make, every game is a tie.".to_owned()));
    let lot = valid.iter().copied().find(|result| is_by_lot(result));
    let is_unfair =
        valid.iter().any(|result| !is_by_lot(result) && result.verdict == Verdict::Unfair);
    match lot {
        _ if fails_self_check(layout) => sentences.push(
            "The board is symmetric by proof, so the sides differ by lot only because this agent \
             prefers a direction, as one does that breaks ties by the order of the moves."
                .to_owned(),
        ),
        _ if is_unfair => sentences.push(cause(judged, lot)),
        Some(lot) => {
            // Where the seats are equal by proof, a note says so once for all layouts.
            if !is_by_lot(judged) && !lot.symmetric {
                let advantage = advantage(lot, ": the board");
                sentences.push(format!("By lot it is {}{advantage}.", lot.verdict));
            }
            sentences.extend(turns_by_lot(lot));
        }
        None => {}
    }
    sentences
}

/// How many games were distinct, if some repeat.
fn repeats(result: &FairnessResult) -> Option<String> {
    let count = withheld::distinct_games(result.distinct_games?, result.games);
    Some(match result.withheld {
        Some(Withheld::FewDistinctGames) => format!(
            "{count} They show this player's habits on one deal, not the chances of others. Judge \
             the layout with fresh deals, or this deal with a player that varies more."
        ),
        _ => count,
    })
}

/// How far the solver came, under perfect play.
fn solved_deals(result: &FairnessResult) -> Option<String> {
    let deals = result.tallies.iter().map(|all| all.turns.games()).fold(0, u64::saturating_add);
    Some(match result.unsolved? {
        0 if result.exhaustive && deals == result.games_asked => {
            "The deal is solved, so this is exact.".to_owned()
        }
        0 => "Every deal was solved.".to_owned(),
        unsolved => format!(
            "{} of {} {} not solved, and the bounds allow for any outcome; more nodes would solve more.",
            with_commas(unsolved),
            counted(deals, "deal"),
            if unsolved == 1 { "was" } else { "were" },
        ),
    })
}

/// The word that opens a verdict.
fn opening_word(verdict: Verdict) -> String {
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
            "about {} would settle it if the gap were as measured, but so few games \
             are mostly noise, and it may take far more",
            counted(games, "game")
        ),
        Some(games) => {
            format!("about {} would settle it", counted(games, "game"))
        }
        None => {
            "the gap is too near the tolerance to say how many games would settle it".to_owned()
        }
    }
}

fn on_one_board(result: &FairnessResult) -> String {
    let opening = format!("{} {}", opening_word(result.verdict), order_phrase(result));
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
    let mut text = format!("{} {}: {gap}", opening_word(result.verdict), order_phrase(result));
    if let Some(marked) = marked {
        text += &format!(
            ", against {} on the marked seats ({})",
            percent.bounds(marked.gap),
            counted(marked.games, "game")
        );
    }
    text += &match (result.verdict, all.count_to_settle, result.games_to_settle) {
        (Verdict::Inconclusive, Some(count), Some(games)) => {
            let (count, games) = (counted(count, "placement"), counted(games, "game"));
            format!("; about {count} of {games}, with a new seed, would settle it.")
        }
        (Verdict::Inconclusive, ..) => {
            "; it takes more placements and games, with a new seed.".to_owned()
        }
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
        _ if played.symmetric && lot.is_some() => "The turn order is the cause, not the board.".to_owned(),
        None if played.fair_by_lot => "The turn order is the cause, not the board: by lot it is fair, by proof.".to_owned(),
        None if played.symmetric => "The board is symmetric, so the cause is the turn order, or an agent that prefers a direction.".to_owned(),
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

/// Whether all placements have the same number of sides, which maps of Empires may not.
pub(super) fn has_one_par(result: &FairnessResult) -> bool {
    result.by_placement.iter().all(|one| one.turns.len() == result.turns.len())
}

/// Whether the sides are unequal by lot on a symmetric board, which only the agent can cause.
fn fails_self_check(layout: &LayoutResults) -> bool {
    layout.orders.iter().any(|result| result.withheld == Some(Withheld::BiasedAgent))
}

/// The note on the symmetric layouts of a run, with the result of their self-check.
pub(super) fn symmetry_note(run: &FairnessRun, layouts: &[LayoutResults]) -> Option<String> {
    let symmetric = || layouts.iter().filter(|layout| layout.first().symmetric);
    let names = distinct(symmetric().map(|layout| &layout.first().layout));
    let opening = match names[..] {
        [] => return None,
        [only] => format!("{only} is"),
        _ if symmetric().count() == layouts.len() => "These layouts are".to_owned(),
        _ => format!("The {} are", numbered("layout", &names)),
    };
    let failed = symmetric().filter(|layout| fails_self_check(layout));
    let failed: Vec<String> = failed.map(|layout| subject(run, layout.first())).collect();
    let is_checked =
        symmetric().filter_map(LayoutResults::by_lot).any(|lot| lot.withheld.is_none());
    let check = match failed[..] {
        [] if is_checked => "; the run by lot is a self-check, and it passes".to_owned(),
        [] => String::new(),
        _ => format!(
            "; but the run by lot, which is a self-check, FAILS on the {}",
            numbered("layout", &failed)
        ),
    };
    Some(format!(
        "{opening} symmetric, so by lot the sides are equal as a matter of proof, for any agent that \
         prefers no direction{check}."
    ))
}
