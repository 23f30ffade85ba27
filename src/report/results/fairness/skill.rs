//! A run of several agents: for whom each layout is fair, and whether skill moves the advantage.
//!
//! A `layout` in this file is a slice of one layout's results, with an entry for each agent.

use super::breakdown::Breakdown;
use super::{LayoutResults, games_phrase, is_by_lot, order_phrase};
use crate::report::Figure;
use crate::report::results::glossary::player;
use crate::report::svg::palette;
use crate::report::svg::plot::{Series, Trend};
use crate::report::words::{self, counted, distinct, grouped_by, joined, listed};

/// The most lines of a plot of shares against skill.
const MAX_SERIES: usize = 8;

/// `how` names the turn order, as `in fixed order` does.
pub(super) fn headline(layouts: &[&[LayoutResults]], how: &str) -> String {
    let players = |all: &[&LayoutResults]| listed(all.iter().map(|one| player(&one.first.agent)));
    let first = Vec::from_iter(layouts[0]);
    if layouts.len() == 1 {
        let part = |alike: Vec<&LayoutResults>| {
            let agents = if alike.len() == first.len() { "every agent" } else { &players(&alike) };
            format!("{} for {agents}", words::predicate(&alike[0].word))
        };
        let parts = grouped_by(&first, |one| &one.word).into_iter().map(part);
        return format!("{} {how} is {}", first[0].first.layout, joined(parts, ", and "));
    }
    let overall = |layout: &&[LayoutResults]| match distinct(layout.iter().map(|it| &*it.word))[..]
    {
        [word @ ("fair" | "unfair")] => format!("{word} for every agent"),
        [word] => word.to_owned(),
        ref words if words.contains(&"unfair") => "unfair for some agents".to_owned(),
        _ => "not settled for every agent".to_owned(),
    };
    let (count, census) = (layouts.len() as u64, words::census(layouts.iter().map(overall)));
    format!("Of {} {how}, played by {}, {census}", counted(count, "layout"), players(&first))
}

/// Which layouts are fair for whom, and on which the favoured seat changes.
pub(super) fn answers(layouts: &[&[LayoutResults]]) -> Vec<String> {
    let for_agent = |mut own: Vec<&LayoutResults>| {
        own.sort_by_key(|one| (one.word != "fair", one.word != "unfair"));
        let parts = grouped_by(&own, |one| &one.word).into_iter().map(|alike| {
            format!("{} on {}", alike[0].word, listed(alike.iter().map(|one| &one.first.layout)))
        });
        format!("For {}: {}.", player(&own[0].first.agent), joined(parts, "; "))
    };
    let all = Vec::from_iter(layouts.iter().copied().flatten().filter(|_| layouts.len() > 1));
    let by_agent = grouped_by(&all, |one| &one.first.agent).into_iter().map(for_agent);
    let unknown = "the games do not show whether the favoured seat changes with skill";
    let changes =
        layouts.iter().map(|it| (&it[0].first.layout, favourites(it).unwrap_or(unknown.into())));
    let changes = Vec::from_iter(changes);
    let changes = grouped_by(&Vec::from_iter(&changes), |(_, words)| words).into_iter();
    let changes = changes.map(|it| format!("On {} {}.", listed(it.iter().map(|it| it.0)), it[0].1));
    by_agent.chain(changes).collect()
}

/// Each agent's shares as played, if it has a verdict and the same order as the others. Over
/// placements, and by lot on a symmetric board, it is only the turns that can differ.
fn comparable<'a>(layout: &[LayoutResults<'a>]) -> Option<Vec<Breakdown<'a>>> {
    let judged = layout.iter().filter_map(|one| one.judged).filter(|it| it.withheld.is_none());
    let first = judged.clone().next()?;
    let by_turn = first.placements.is_some() || first.details.symmetric && is_by_lot(first);
    let alike = judged.filter(|result| result.order == first.order);
    let rows: Vec<_> =
        alike.map(if by_turn { Breakdown::by_turn } else { Breakdown::by_seat }).collect();
    (rows.len() > 1).then_some(rows)
}

/// Whether the favoured seat changes, if that is sure. The bounds hold for all sides and agents at
/// once, and it changes only if no side could be the best for every agent.
fn favourites(layout: &[LayoutResults]) -> Option<String> {
    let rows = comparable(layout)?;
    let possibly_best = |row: &Breakdown| {
        let shares = row.joint_shares(rows.len());
        let highest_low = shares.iter().map(|share| share.low).fold(0.0, f64::max);
        let best = Vec::from_iter((0..shares.len()).filter(|&at| shares[at].high >= highest_low));
        (!best.is_empty()).then_some(best)
    };
    let best: Vec<Vec<usize>> = rows.iter().map(possibly_best).collect::<Option<_>>()?;
    let name = |side: &usize| rows[0].names(&[*side]);
    if best[0].iter().any(|side| best.iter().all(|sides| sides.contains(side))) {
        let is_same = rows.len() == layout.len() && best.iter().all(|sides| sides.len() == 1);
        let seat = is_same.then(|| name(&best[0][0]))?;
        return Some(format!("the favoured seat does not change with skill: it is {seat}"));
    }
    let parts = rows.iter().zip(&best).map(|(row, sides)| {
        let is_known = sides.len() <= 3 && sides.len() < row.shares.len();
        let seats = if is_known { &joined(sides.iter().map(name), " or ") } else { "unknown" };
        format!("{seats} for {}", player(&row.result.agent))
    });
    Some(format!("the favoured seat changes with skill: it is {}", joined(parts, ", and ")))
}

/// Each layout's shares against the agents, in the order in which they were given. Layouts with
/// as many sides have the same scale.
pub(super) fn plots<'a>(layouts: impl Iterator<Item = &'a [LayoutResults<'a>]>) -> Vec<Figure> {
    let all = Vec::from_iter(layouts.filter_map(comparable));
    let on_common_scale = |rows: &Vec<Breakdown>| {
        let alike = all.iter().filter(|other| other[0].shares.len() == rows[0].shares.len());
        let shares = alike.flatten().flat_map(|row| row.shares);
        plot(rows, &Vec::from_iter(shares.flat_map(|share| [share.low, share.high])))
    };
    all.iter().map(on_common_scale).collect()
}

/// `covered` has the shares that the axis must reach.
fn plot(rows: &[Breakdown], covered: &[f64]) -> Figure {
    let (Breakdown { result: first, shares, .. }, headings) = (rows[0], rows[0].headings());
    let (count, mut sides) = (shares.len(), Vec::from_iter(0..shares.len()));
    let games = games_phrase(rows.iter().map(|row| row.result));
    let mut caption = format!("With 95% intervals, from {games} for each agent.");
    if count > MAX_SERIES {
        sides.sort_by(|&a, &b| shares[b].share.total_cmp(&shares[a].share));
        sides.drain(MAX_SERIES / 2..count - MAX_SERIES / 2);
        caption += &format!(" Only the best and the worst of {count} for {}.", first.agent);
    }
    let series = |(index, side): (usize, usize)| {
        let points = rows.iter().map(|row| Some(row.shares.get(side)?.interval()));
        let (label, colour) = (headings[side].clone(), palette::series(index));
        Some(Series { label, colour, points: points.collect::<Option<_>>()? })
    };
    let series = &Vec::from_iter(sides.into_iter().enumerate().filter_map(series));
    let steps = &Vec::from_iter(rows.iter().map(|row| row.result.agent.clone()));
    let title = &format!("{} by skill, {}", first.layout, order_phrase(first));
    let plot = Trend { title, steps, series, par: 1.0 / count.max(1) as f64, covered };
    Figure::plot(format!("{} skill", first.layout), caption, plot.draw())
}
