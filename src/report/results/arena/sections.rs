//! An arena's tables and plots: the agents' ratings, and each pair head to head.

use super::{Pair, pairs, ranked};
use crate::experiment::{AgentResult, ArenaResult};
use crate::report::document::{Figure, Section, Table};
use crate::report::percent::{Percent, percentage_points};
use crate::report::results::withheld;
use crate::report::svg::palette::{self, BLUE, MUTED, VERMILION};
use crate::report::svg::plot::{self, Entry, Intervals, Row, Unit};
use crate::report::words::{counted, distinct, fixed, or_blank};
use crate::stats::{Interval, Standing};

/// The most pairs whose leads are plotted one by one.
const MAX_PLOTTED_PAIRS: usize = 15;

fn share(agent: &AgentResult) -> Interval {
    Interval { value: agent.share, low: agent.low, high: agent.high }
}

fn rating(agent: &AgentResult) -> Interval {
    Interval { value: agent.rating, low: agent.rating_low, high: agent.rating_high }
}

pub(super) fn ratings(result: &ArenaResult) -> Section {
    let (ranked, lineup) = (ranked(result), super::summary::lineup(result));
    let caption = format!("With 95% intervals, from {}: {lineup}.", counted(result.games, "game"));
    let figure = |name, title, about: String, unit, line, of: fn(&AgentResult) -> _| {
        let row = |&(at, it): &(_, &AgentResult)| Row::new(&it.name, of(it), palette::series(at));
        let rows = Vec::from_iter(ranked.iter().map(row));
        Figure::new(name, &caption, move || {
            Ok(Intervals { title, about: &about, unit, rows: &rows, band: None, line }.draw())
        })
    };
    let (par, about_shares) = match distinct(result.agents.iter().map(|agent| agent.par))[..] {
        [par] => (Some(par), format!("Line: par, {}", plot::percent(par))),
        _ => (None, "Par differs by agent: see the table".into()),
    };
    let zero = if result.details.anchor.is_some() { "the anchor" } else { "the mean" };
    let about_ratings = format!("Line: {zero}. A bar that reaches the edge has no bound");
    let figures = [
        figure("ratings", "Ratings", about_ratings, Unit::Plain, Some(0.0), rating),
        figure("shares", "Share of the wins for a side", about_shares, Unit::Percent, par, share),
    ];

    let percent = Percent::for_intervals(result.agents.iter().map(share));
    // Adding zero turns a negative zero into a plain one.
    let whole = |rating: f64| rating.is_finite().then(|| fixed(rating, 0));
    let bounds = |it: &AgentResult| match [it.rating_low.floor(), it.rating_high.ceil()].map(whole)
    {
        _ if result.details.anchor.as_ref() == Some(&it.name) => "anchor".into(),
        [Some(low), Some(high)] => format!("{low} to {high}"),
        [Some(low), None] => format!("at least {low}"),
        [None, Some(high)] => format!("at most {high}"),
        [None, None] => "none".into(),
    };
    // A column that is blank throughout is left out.
    let has_specs = result.agents.iter().any(|agent| agent.spec != agent.name);
    let has_forfeits = result.agents.iter().any(|agent| agent.forfeits.total() > 0);
    let caption = "Ratings, and the mean share of a side in percent, with 95% bounds";
    let table = Table::of(caption, ranked.iter().copied())
        .text("agent", |(_, agent)| &agent.name)
        .text("spec", |(_, agent)| if has_specs { &agent.spec } else { "" })
        .number("rating", |(_, agent)| or_blank(whole(agent.rating.round())))
        .number("bounds", |(_, agent)| bounds(agent))
        .number("share", |(_, agent)| percent.value(agent.share))
        .number("bounds", |(_, agent)| percent.bounds(share(agent)))
        .number("par", |(_, agent)| percent.value(agent.par))
        .number("games", |(index, _)| result.tallies.meetings.games_between(index, index))
        .number("forfeits", |(_, agent)| or_blank(has_forfeits.then(|| agent.forfeits.total())));
    Section::new("Ratings").with(figures).with([table.build()])
}

pub(super) fn head_to_head(result: &ArenaResult) -> Section {
    let once = Vec::from_iter(pairs(result).into_iter().filter(|pair| pair.ranks.is_sorted()));
    let percent = Percent::for_intervals(once.iter().map(|pair| pair.lead));
    let caption = "Head to head: the agent's share less the rival's, in percentage points";
    let table = Table::of(caption, &once)
        .text("agent", |pair| pair.agent)
        .text("rival", |pair| pair.rival)
        .number("lead", |pair| percent.value(pair.lead.value))
        .number("bounds", |pair| percent.bounds(pair.lead))
        .text("standing", |pair| withheld::or_verdict(pair.withheld, pair.standing));
    Section::new("Head to head")
        .with((once.len() <= MAX_PLOTTED_PAIRS).then(|| leads(&once, result.tolerance)))
        .with((result.agents.len() > 2).then(|| matrix(result)))
        .with([table.build()])
}

fn leads(pairs: &[Pair], tolerance: f64) -> Figure {
    let row = |pair: &Pair| {
        let colour = match pair.standing {
            Standing::Ahead => BLUE,
            Standing::Behind => VERMILION,
            Standing::Level | Standing::Undecided => MUTED,
        };
        Row::new(&format!("{} against {}", pair.agent, pair.rival), pair.lead, colour)
    };
    let rows = Vec::from_iter(pairs.iter().map(row));
    Figure::new("leads", "The first agent's share less the second's.", move || {
        let about = &format!("Band: level, within {}", percentage_points(tolerance));
        let (title, unit, band) =
            ("Leads, in percentage points", Unit::Points, -tolerance..tolerance);
        Ok(Intervals { title, about, unit, rows: &rows, band: Some(band), line: Some(0.0) }.draw())
    })
}

fn matrix(result: &ArenaResult) -> Figure {
    let entry = |Pair { ranks: [row, column], lead, standing, .. }| {
        let is_sure = matches!(standing, Standing::Ahead | Standing::Behind);
        Entry { row, column, lead: lead.value, is_sure }
    };
    let names = Vec::from_iter(ranked(result).iter().map(|(_, agent)| agent.name.clone()));
    let entries = Vec::from_iter(pairs(result).into_iter().map(entry));
    let caption = "Blue is surely ahead, orange surely behind, and grey neither.";
    Figure::new("head to head", caption, move || {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let about = "The row's lead over the column, in percentage points";
        Ok(plot::matrix("Each against each", about, &names, &entries))
    })
}
