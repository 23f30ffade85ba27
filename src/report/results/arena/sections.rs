//! An arena's tables and plots: the agents' ratings, and each pair head to head.

use super::ranking::{ranked, ranked_pairs};
use super::summary::{lineup, name};
use crate::experiment::{AgentResult, ArenaResult, HeadToHead};
use crate::report::document::{Figure, Section, Table};
use crate::report::percent::{Percent, percentage_points};
use crate::report::results::withheld;
use crate::report::svg::palette::{self, BLUE, MUTED, VERMILION};
use crate::report::svg::plot::{self, Entry, Intervals, Row, Unit};
use crate::report::words::counted;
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
    let ranked = ranked(result);
    let (games, lineup) = (counted(result.games, "game"), lineup(result));
    let caption = format!("With 95% intervals, from {games} in all, in which {lineup}.");
    let figure =
        |name, title: &'static str, about: String, unit, line, of: fn(&AgentResult) -> _| {
            let row = |&(index, agent): &(usize, &AgentResult)| {
                Row::new(&agent.name, of(agent), palette::series(index))
            };
            let rows: Vec<Row> = ranked.iter().map(row).collect();
            Figure::new(name, &caption, move || {
                Ok(Intervals { title, about: &about, unit, rows: &rows, band: None, line }.draw())
            })
        };
    let par = result.agents.first().map(|agent| agent.par);
    let par = par.filter(|&par| result.agents.iter().all(|agent| agent.par == par));
    let about_shares = par.map_or("Par differs by agent: see the table".into(), |par| {
        format!("Line: par, {}", plot::percent(par))
    });
    let is_bounded = |agent: &AgentResult| (agent.rating_high - agent.rating_low).is_finite();
    let zero = result.anchor.as_deref().unwrap_or("the mean");
    let about_ratings = match result.agents.iter().all(is_bounded) {
        true => format!("400 more is ten times the odds. Line: {zero}"),
        false => format!("Line: {zero}. A bar that reaches the edge has no bound"),
    };
    let figures = [
        figure("ratings", "Ratings", about_ratings, Unit::Plain, Some(0.0), rating),
        figure(
            "shares",
            "Share of the wins, for each side played",
            about_shares,
            Unit::Percent,
            par,
            share,
        ),
    ];

    let percent = Percent::for_intervals(result.agents.iter().map(share));
    // Adding zero turns a negative zero into a plain one.
    let whole = |rating: f64| format!("{:.0}", rating + 0.0);
    let bounds = |low: f64, high: f64| match (low.is_finite(), high.is_finite()) {
        (true, true) => format!("{} to {}", whole(low), whole(high)),
        (true, false) => format!("at least {}", whole(low)),
        (false, true) => format!("at most {}", whole(high)),
        (false, false) => "none".into(),
    };
    let caption =
        format!("Ratings, and the mean share of a side in percent, with 95% bounds, when {lineup}");
    // A column that is blank throughout is left out.
    let has_specs = result.agents.iter().any(|agent| agent.spec != agent.name);
    let has_forfeits = result.agents.iter().any(|agent| agent.forfeits.total() > 0);
    let table = Table::of(caption, ranked.iter().copied())
        .text("agent", |(_, agent)| &agent.name)
        .text("spec", |(_, agent)| if has_specs { &agent.spec } else { "" })
        .number("rating", |(_, agent)| whole(agent.rating.round()))
        .number("bounds", |(_, agent)| bounds(agent.rating_low.floor(), agent.rating_high.ceil()))
        .number("share", |(_, agent)| percent.value(agent.share))
        .number("bounds", |(_, agent)| percent.bounds(share(agent)))
        .number("par", |(_, agent)| percent.value(agent.par))
        .number("games", |(index, _)| result.tallies.meetings.games_between(index, index))
        .number("forfeits", |(_, agent)| match has_forfeits {
            true => agent.forfeits.total().to_string(),
            false => String::new(),
        });
    Section::new("Ratings").with(figures).with([table.build()])
}

pub(super) fn head_to_head(result: &ArenaResult) -> Section {
    let pairs = &ranked_pairs(result, false);
    let percent = Percent::for_intervals(pairs.iter().map(|pair| pair.lead));
    let table =
        Table::of("Head to head: the agent's share less the rival's, in percentage points", pairs)
            .text("agent", |pair| name(result, pair.agent))
            .text("rival", |pair| name(result, pair.rival))
            .number("lead", |pair| percent.value(pair.lead.value))
            .number("bounds", |pair| percent.bounds(pair.lead))
            .text("standing", |pair| withheld::or_verdict(pair.withheld, pair.standing));
    Section::new("Head to head")
        .with((pairs.len() <= MAX_PLOTTED_PAIRS).then(|| leads(result, pairs)))
        .with((result.agents.len() > 2).then(|| matrix(result)))
        .with([table.build()])
}

fn leads(result: &ArenaResult, pairs: &[HeadToHead]) -> Figure {
    let row = |pair: &HeadToHead| {
        let colour = match pair.standing {
            Standing::Ahead => BLUE,
            Standing::Behind => VERMILION,
            Standing::Level | Standing::Undecided => MUTED,
        };
        let label = format!("{} against {}", name(result, pair.agent), name(result, pair.rival));
        Row::new(&label, pair.lead, colour)
    };
    let (rows, tolerance) = (Vec::from_iter(pairs.iter().map(row)), result.tolerance);
    let caption =
        "The first agent's share less the second's. The bounds hold for all pairs at once.";
    Figure::new("leads", caption, move || {
        let about = &format!("Band: level, within {}", percentage_points(tolerance));
        let (title, band) = ("Leads, in percentage points", Some(-tolerance..tolerance));
        Ok(Intervals { title, about, unit: Unit::Points, rows: &rows, band, line: Some(0.0) }
            .draw())
    })
}

fn matrix(result: &ArenaResult) -> Figure {
    let both_ways = |&HeadToHead { agent, rival, lead, standing, .. }: &HeadToHead| {
        let is_sure = matches!(standing, Standing::Ahead | Standing::Behind);
        let entry = |row, column, lead| Entry { row, column, lead, is_sure };
        [entry(agent, rival, lead.value), entry(rival, agent, -lead.value)]
    };
    let names: Vec<String> = result.agents.iter().map(|agent| agent.name.clone()).collect();
    let entries: Vec<Entry> = result.head_to_head.iter().flat_map(both_ways).collect();
    let caption = "Blue is surely ahead, orange surely behind, and grey neither.";
    Figure::new("head to head", caption, move || {
        let names: Vec<&str> = names.iter().map(String::as_str).collect();
        let about = "The row's lead over the column, in percentage points";
        Ok(plot::matrix("Each against each", about, &names, &entries))
    })
}
