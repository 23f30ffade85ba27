//! The report on an arena: who is ahead, ratings, and head to head.

use super::page::{Contents, Figure, Section, Table};
use crate::error::Result;
use crate::experiment::{AgentResult, ArenaResult, HeadToHead};
use crate::report::Findings;
use crate::report::percent::{Percent, points};
use crate::report::svg::palette::{self, BLUE, MUTED, VERMILION};
use crate::report::svg::plot::{Entry, Intervals, Row, Unit, matrix, percent};
use crate::stats::{Interval, Standing};

/// The most pairs whose leads are plotted one by one.
const PAIRS: usize = 15;

pub(super) fn contents(result: &ArenaResult) -> Result<Contents> {
    let mut contents = Contents::of(result, result.partial || result.shard.is_some());
    contents.title = format!("Arena on {}", result.layout);
    contents.headline = headline(result);
    contents.summary = result.findings().iter().map(ToString::to_string).collect();
    contents.caveats.extend(result.notes.iter().map(|note| format!("Note: {note}.")));
    if result.games > 0 {
        contents.sections = vec![ratings(result)?, head_to_head(result)?];
    }
    Ok(contents)
}

fn name(result: &ArenaResult, agent: usize) -> &str {
    result.agents.get(agent).map_or("", |agent| &agent.name)
}

fn headline(result: &ArenaResult) -> String {
    let (count, pairs) = (result.agents.len(), &result.head_to_head);
    let winner = |pair: &HeadToHead| match pair.standing {
        Standing::Ahead => Some(pair.agent),
        Standing::Behind => Some(pair.rival),
        Standing::Level | Standing::Undecided => None,
    };
    let beats_all = |&agent: &usize| {
        pairs.iter().filter(|pair| winner(pair) == Some(agent)).count() + 1 == count
    };
    match (0..count).find(beats_all) {
        _ if result.games == 0 => "No game has been played".to_owned(),
        Some(best) if count == 2 => {
            format!("{} is ahead of {}", name(result, best), name(result, 1 - best))
        }
        Some(best) => format!("{} is ahead of every other agent", name(result, best)),
        None if result.decided && pairs.iter().all(|pair| winner(pair).is_none()) => {
            "The agents are level".to_owned()
        }
        None if count == 2 => "Neither agent is surely ahead".to_owned(),
        None => "No agent is surely ahead of all the others".to_owned(),
    }
}

fn share(agent: &AgentResult) -> Interval {
    Interval { value: agent.share, low: agent.low, high: agent.high }
}

fn rating(agent: &AgentResult) -> Interval {
    Interval { value: agent.rating, low: agent.rating_low, high: agent.rating_high }
}

fn ratings(result: &ArenaResult) -> Result<Section> {
    let mut ranked: Vec<_> = result.agents.iter().enumerate().collect();
    ranked.sort_by(|a, b| b.1.rating.total_cmp(&a.1.rating));
    let rows = |of: fn(&AgentResult) -> Interval| -> Vec<Row> {
        ranked
            .iter()
            .map(|&(place, agent)| Row::new(&agent.name, of(agent), palette::series(place)))
            .collect()
    };
    let ratings = Intervals {
        title: "Ratings",
        about: "400 more is ten times the odds. Line: the mean",
        unit: Unit::Plain,
        rows: &rows(rating),
        band: None,
        line: Some(0.0),
    };
    let par = ranked.first().map(|(_, agent)| agent.par);
    let par = par.filter(|&par| result.agents.iter().all(|agent| agent.par == par));
    let shares = Intervals {
        title: "Share of the wins, for each side played",
        about: &par.map_or("Par differs by agent: see the table".into(), |par| {
            format!("Line: par, {}", percent(par))
        }),
        unit: Unit::Percent,
        rows: &rows(share),
        band: None,
        line: par,
    };
    let figures = Percent::suiting(result.agents.iter().map(share));
    let row = |&(_, agent): &(usize, &AgentResult)| {
        let whole = |rating: f64| format!("{:.0}", rating + 0.0);
        vec![
            agent.name.clone(),
            whole(agent.rating.round()),
            format!("{} to {}", whole(agent.rating_low.floor()), whole(agent.rating_high.ceil())),
            figures.value(agent.share),
            figures.bounds(share(agent)),
            figures.value(agent.par),
            agent.forfeits.total().to_string(),
            agent.spec.clone(),
        ]
    };
    let headings = [
        "Agent",
        "Rating",
        "95% interval",
        "Share, %",
        "95% interval",
        "Par, %",
        "Forfeits",
        "Kind",
    ];
    Ok(Section {
        heading: "Ratings".to_owned(),
        figures: vec![
            Figure::new("ratings", "With 95% intervals, clustered by deal.", ratings.draw()?),
            Figure::new("shares", "Equal agents would all be at par.", shares.draw()?),
        ],
        tables: vec![Table::new("The agents in figures", &headings, ranked.iter().map(row)).open()],
        ..Section::default()
    })
}

fn head_to_head(result: &ArenaResult) -> Result<Section> {
    let pairs = &result.head_to_head;
    let label = |pair: &HeadToHead| {
        format!("{} against {}", name(result, pair.agent), name(result, pair.rival))
    };
    let mut section = Section { heading: "Head to head".to_owned(), ..Section::default() };
    if pairs.len() <= PAIRS {
        let row = |pair: &HeadToHead| {
            let colour = match pair.standing {
                Standing::Ahead => BLUE,
                Standing::Behind => VERMILION,
                Standing::Level | Standing::Undecided => MUTED,
            };
            Row::new(&label(pair), pair.lead, colour)
        };
        let plot = Intervals {
            title: "Leads",
            about: &format!("In points. Band: level, within {}", points(result.tolerance)),
            unit: Unit::Points,
            rows: &pairs.iter().map(row).collect::<Vec<_>>(),
            band: Some(-result.tolerance..result.tolerance),
            line: Some(0.0),
        };
        let caption =
            "The first agent's share less the second's. The bounds hold for all pairs at once.";
        section.figures.push(Figure::new("leads", caption, plot.draw()?));
    }
    if result.agents.len() > 2 {
        let both_ways = |pair: &HeadToHead| {
            let is_sure = matches!(pair.standing, Standing::Ahead | Standing::Behind);
            let entry = |row, column, lead| Entry { row, column, lead, is_sure };
            [
                entry(pair.agent, pair.rival, pair.lead.value),
                entry(pair.rival, pair.agent, -pair.lead.value),
            ]
        };
        let names: Vec<&str> = result.agents.iter().map(|agent| agent.name.as_str()).collect();
        let entries: Vec<Entry> = pairs.iter().flat_map(both_ways).collect();
        let svg = matrix(
            "Each against each",
            "The row's lead over the column, in points",
            &names,
            &entries,
        )?;
        let caption = "Blue is surely ahead, orange surely behind, and grey neither.";
        section.figures.push(Figure::new("head to head", caption, svg));
    }
    let figures = Percent::suiting(pairs.iter().map(|pair| pair.lead));
    let row = |pair: &HeadToHead| {
        vec![
            label(pair),
            pair.standing.to_string(),
            figures.value(pair.lead.value),
            figures.bounds(pair.lead),
        ]
    };
    let headings = ["Pair", "Standing", "Lead in points", "95% bounds"];
    section.tables.push(Table::new("The leads in figures", &headings, pairs.iter().map(row)));
    Ok(section)
}
