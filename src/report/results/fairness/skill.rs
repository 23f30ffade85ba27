//! A run of several agents: for whom each layout is fair, and whether skill moves the advantage.

use super::comparison::Breakdown;
use super::{LayoutResults, agents, games_phrase, is_by_lot, order_phrase};
use crate::experiment::{FairnessResult, FairnessRun};
use crate::report::document::Figure;
use crate::report::results::advantage::{side_names, side_shares, turn_names, turn_shares};
use crate::report::results::glossary::player;
use crate::report::svg::palette;
use crate::report::svg::plot::{Series, Trend, percent};
use crate::report::words::{self, counted, distinct, joined, listed};
use crate::stats::{Confidence, Interval};

/// The most lines of a plot of shares against skill.
const MAX_SERIES: usize = 8;

/// Each layout's results, with one entry for each agent.
pub(super) fn by_layout<'a, 'r>(
    run: &FairnessRun,
    layouts: &'a [LayoutResults<'r>],
) -> std::slice::Chunks<'a, LayoutResults<'r>> {
    layouts.chunks(agents(run).len().max(1))
}

/// `fair for greedy and random, and unfair for expert`.
fn verdicts_by_agent(layout: &[LayoutResults]) -> String {
    let part = |word: String| {
        let agents = layout.iter().filter(|one| one.verdict_word() == word);
        let agents: Vec<_> = agents.map(|one| player(&one.first().agent)).collect();
        let agents =
            if agents.len() == layout.len() { "every agent".to_owned() } else { listed(agents) };
        format!("{} for {agents}", words::predicate(&word))
    };
    joined(distinct(layout.iter().map(LayoutResults::verdict_word)).into_iter().map(part), ", and ")
}

/// `how` names the turn order, as `in fixed order` does.
pub(super) fn headline(run: &FairnessRun, layouts: &[LayoutResults], how: &str) -> String {
    let overall = |layout: &[LayoutResults]| {
        let words: Vec<String> = layout.iter().map(LayoutResults::verdict_word).collect();
        match &distinct(words.iter().map(String::as_str))[..] {
            [word @ ("fair" | "unfair")] => format!("{word} for every agent"),
            [word] => (*word).to_owned(),
            words if words.contains(&"unfair") => "unfair for some agents".to_owned(),
            _ => "not settled for every agent".to_owned(),
        }
    };
    match &by_layout(run, layouts).collect::<Vec<_>>()[..] {
        [only] => format!("{} {how} is {}", only[0].first().layout, verdicts_by_agent(only)),
        all => format!(
            "Of {} {how}, played by {}, {}",
            counted(all.len() as u64, "layout"),
            listed(agents(run).into_iter().map(|agent| player(agent))),
            words::census(all.iter().copied().map(overall))
        ),
    }
}

/// Which layouts are fair for whom, and on which the favoured seat changes.
pub(super) fn answers(run: &FairnessRun, layouts: &[LayoutResults]) -> Vec<String> {
    let all: Vec<_> = by_layout(run, layouts).collect();
    let for_agent = |agent: &String| {
        let own = || layouts.iter().filter(|one| &one.first().agent == agent);
        let mut verdicts = distinct(own().map(LayoutResults::verdict_word));
        verdicts.sort_by_key(|word| (word != "fair", word != "unfair"));
        let part = |word: &String| {
            let names = own().filter(|one| &one.verdict_word() == word);
            format!("{word} on {}", listed(names.map(|one| &one.first().layout)))
        };
        format!("For {}: {}.", player(agent), joined(verdicts.iter().map(part), "; "))
    };
    let mut answers: Vec<String> =
        agents(run).into_iter().filter(|_| all.len() > 1).map(for_agent).collect();
    let mut unknown = Vec::new();
    for layout in &all {
        let name = &layout[0].first().layout;
        match favourites(layout) {
            Some(sentence) => answers.push(format!("On {name} {sentence}.")),
            None => unknown.push(name),
        }
    }
    let unknown = (!unknown.is_empty()).then(|| listed(unknown));
    answers.extend(unknown.map(|names| {
        format!("On {names} the games do not show whether the favoured seat changes with skill.")
    }));
    answers
}

/// Each agent's result as played, if it has a verdict and the same order as the others.
fn comparable<'a>(layout: &[LayoutResults<'a>]) -> Vec<&'a FairnessResult> {
    let results: Vec<_> = layout
        .iter()
        .filter_map(LayoutResults::judged)
        .filter(|it| it.withheld.is_none())
        .collect();
    results.iter().copied().filter(|result| result.order == results[0].order).collect()
}

/// Over placements, and by lot on a symmetric board, it is only the turns that can differ.
fn compares_turns(result: &FairnessResult) -> bool {
    result.placements.is_some() || result.symmetric && is_by_lot(result)
}

/// The sides whose bounds allow that they are the best.
fn possibly_best(shares: &[Interval]) -> Vec<usize> {
    let highest_low = shares.iter().map(|share| share.low).fold(0.0, f64::max);
    (0..shares.len()).filter(|&side| shares[side].high >= highest_low).collect()
}

/// Whether the favoured seat changes, if that is sure. The bounds hold for all sides and agents at
/// once, and it changes only if no side could be the best for every agent.
fn favourites(layout: &[LayoutResults]) -> Option<String> {
    let results = comparable(layout);
    let [first, _, ..] = results[..] else { return None };
    let confidence = Confidence::default().among(results.len()).among(first.sides.len());
    let shares = if compares_turns(first) { turn_shares } else { side_shares };
    let best: Vec<_> =
        results.iter().map(|result| possibly_best(&shares(result, confidence))).collect();
    let name = |side: &usize| {
        if compares_turns(first) {
            turn_names(&[*side])
        } else {
            side_names(&first.sides, &[*side])
        }
    };
    let is_shared = |side: &usize| best.iter().all(|sides| sides.contains(side));
    if best.iter().any(Vec::is_empty) {
        None
    } else if !best[0].iter().any(is_shared) {
        let part = |(result, sides): (&&FairnessResult, &Vec<usize>)| match sides.len() {
            ..=3 if sides.len() < first.sides.len() => {
                format!("{} for {}", joined(sides.iter().map(name), " or "), player(&result.agent))
            }
            _ => format!("unknown for {}", player(&result.agent)),
        };
        Some(format!(
            "the favoured seat changes with skill: it is {}",
            joined(results.iter().zip(&best).map(part), ", and ")
        ))
    } else {
        let is_same = results.len() == layout.len() && best.iter().all(|sides| sides.len() == 1);
        is_same.then(|| {
            format!("the favoured seat does not change with skill: it is {}", name(&best[0][0]))
        })
    }
}

/// One layout's shares against the agents, in the order in which they were given.
pub(super) fn plot(layout: &[LayoutResults]) -> Option<Figure> {
    let results = comparable(layout);
    let [first, _, ..] = results[..] else { return None };
    let breakdown = if compares_turns(first) { Breakdown::by_turn } else { Breakdown::by_seat };
    let rows: Vec<Breakdown> = results.iter().map(|result| breakdown(result)).collect();
    let (count, mut sides) = (rows[0].shares.len(), Vec::from_iter(0..rows[0].shares.len()));
    let games =
        joined(results.iter().map(|it| format!("{} for {}", games_phrase([*it]), it.agent)), ", ");
    let mut caption = format!("With 95% intervals, from {games}.");
    if count > MAX_SERIES {
        sides.sort_by(|&a, &b| rows[0].shares[b].value.total_cmp(&rows[0].shares[a].value));
        sides.drain(MAX_SERIES / 2..count - MAX_SERIES / 2);
        caption += &format!(" Only the best and the worst of {count} for {}.", first.agent);
    }
    let series = |(index, side): (usize, usize)| {
        let points = rows.iter().map(|row| row.shares.get(side).copied()).collect::<Option<_>>()?;
        Some(Series {
            label: rows[0].headings[side].clone(),
            colour: palette::series(index),
            points,
        })
    };
    let series: Vec<Series> = sides.into_iter().enumerate().filter_map(series).collect();
    let steps: Vec<String> = results.iter().map(|result| result.agent.clone()).collect();
    let (title, line) =
        (format!("{} by skill, {}", first.layout, order_phrase(first)), 1.0 / count.max(1) as f64);
    let about = format!("Share of the wins in percent. Line: par, {}", percent(line));
    Some(Figure::new(format!("{} skill", first.layout), caption, move || {
        Ok(Trend { title: &title, about: &about, steps: &steps, series: &series, line }.draw())
    }))
}
