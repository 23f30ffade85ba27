//! The report on a study: for each grid its verdict, a plot of each main figure, and its rows.

use super::fairness::shares;
use super::page::{Contents, Figure, Section, Table};
use crate::error::Result;
use crate::experiment::{GridResult, StudyMeasure, StudyResult, StudyRow};
use crate::report::Findings;
use crate::report::figures::{capitalised, counted, listed};
use crate::report::percent::points;
use crate::report::study::{Column, Factor, Factors, Scale};
use crate::report::svg::palette::{BLUE, Colour, MUTED, VERMILION};
use crate::report::svg::plan;
use crate::report::svg::plot::{self, Intervals, Strip, Strips, Unit};

/// The most lines of a plot. A grid with more rows gets a dot for each.
const LINES: usize = 24;
/// The most rows of a grid whose boards or turns are drawn.
const FEW: usize = 8;

pub(super) fn contents(study: &StudyResult) -> Result<Contents> {
    let mut contents = Contents::of(study, study.partial || study.shard.is_some());
    contents.title = format!("Study {}", study.study);
    contents.headline =
        study.title.clone().unwrap_or_else(|| format!("What {} finds", study.study));
    for (grid, finding) in study.grids.iter().zip(study.findings()) {
        let heading = grid.title.clone().unwrap_or_else(|| grid.name.clone());
        let mut section = Section { heading, verdict: finding.verdict, ..Section::default() };
        let scope = format!("The grid {}: {}.", grid.name, Factors::of(grid).common());
        section.paragraphs = [&[finding.text.clone(), scope], &grid.notes[..]].concat();
        if contents.summary.len() < 3 {
            contents.summary.push(format!("{} {}", ended(&section.heading), finding.text));
        }
        let columns = Column::of(grid);
        let plotted = if columns.iter().any(|column| column.is_judged) { 1 } else { 8 };
        for column in columns.iter().take(plotted) {
            section.figures.extend(figure(grid, column)?);
        }
        if grid.rows.len() <= FEW {
            section.figures.extend(turns(grid)?.into_iter().chain(boards(grid)?));
        }
        section.tables.push(table(grid, &columns));
        contents.sections.push(section);
    }
    Ok(contents)
}

fn ended(heading: &str) -> String {
    format!("{heading}{}", if heading.ends_with(['?', '.', '!', ':']) { "" } else { ":" })
}

fn colour(verdict: Option<&str>) -> Colour {
    match verdict {
        Some("unfair" | "behind") => VERMILION,
        Some("inconclusive" | "undecided") => MUTED,
        _ => BLUE,
    }
}

fn figure(grid: &GridResult, column: &Column) -> Result<Option<Figure>> {
    if grid.rows.iter().all(|row| column.estimate(row).is_none()) {
        return Ok(None);
    }
    let (mut factors, mut pooled) = (Factors::of(grid), Vec::new());
    while factors.groups().len() > LINES {
        pooled.extend(factors.pool().map(Factor::noun));
    }
    let tolerances = grid.rows.iter().filter_map(|row| Some(row.fairness()?.tolerance));
    let tolerance = tolerances.reduce(f64::min);
    let band = tolerance.map(|tolerance| 0.0..tolerance);
    let key =
        tolerance.map(|most| format!(" Band: fair, up to {}", points(most))).unwrap_or_default();
    let (unit, title) = match column.scale {
        Scale::Points if grid.measure == StudyMeasure::Fairness => {
            (Unit::Points, "Best seat's lead over the worst, in points".to_owned())
        }
        Scale::Points => (Unit::Points, capitalised(&column.heading())),
        Scale::Percent if grid.measure == StudyMeasure::Causes => {
            (Unit::Percent, format!("Part of a result due to {}", column.words))
        }
        Scale::Percent => (Unit::Percent, capitalised(&column.words)),
        Scale::Plain => (Unit::Plain, capitalised(&column.words)),
    };
    let title = &title;
    let (svg, caption) = if pooled.is_empty() && grid.rows.iter().all(|row| spread(row).is_empty())
    {
        let line = |row: &StudyRow| {
            let colour = colour(column.verdict(row));
            Some(plot::Row::new(&factors.label(row), column.estimate(row)?, colour))
        };
        let rows: Vec<plot::Row> = grid.rows.iter().filter_map(line).collect();
        let about = &format!("With joint bounds.{key}");
        let svg = Intervals { title, about, unit, rows: &rows, band, line: None }.draw()?;
        (svg, "The bounds hold for all rows at once.".to_owned())
    } else {
        let strip = |(label, rows): (String, Vec<&StudyRow>)| match rows[..] {
            [row] if pooled.is_empty() => {
                let estimate = column.estimate(row).map(|at| (at, colour(column.verdict(row))));
                Strip { label, dots: spread(row), estimate }
            }
            _ => {
                let dot = |row: &&StudyRow| {
                    Some((column.estimate(row)?.value, colour(column.verdict(row))))
                };
                Strip { label, dots: rows.iter().filter_map(dot).collect(), estimate: None }
            }
        };
        let strips: Vec<Strip> = factors.groups().into_iter().map(strip).collect();
        let dot = if pooled.is_empty() { "placement".to_owned() } else { listed(&pooled) };
        let about = &format!("A dot is one {dot}.{key}");
        let svg = Strips { title, about, unit, strips: &strips, band }.draw()?;
        let colours =
            if tolerance.is_some() { " Orange is unfair, blue fair, grey open." } else { "" };
        let figures = if pooled.is_empty() {
            "the mean, whose bar gives its joint bounds"
        } else {
            "the least and the most"
        };
        (svg, format!("At the right, {figures}.{colours}"))
    };
    let figure = Figure::new(&format!("{} {}", grid.name, column.name), caption, svg);
    Ok(Some(if factors.groups().len() > FEW { figure.tall() } else { figure }))
}

/// The gap of each of a row's placements.
fn spread(row: &StudyRow) -> Vec<(f64, Colour)> {
    let placements = row.fairness().into_iter().flat_map(|result| &result.by_placement);
    let played = placements.filter(|one| one.games > 0);
    played.map(|one| (one.gap.value, colour(Some(&one.verdict.to_string())))).collect()
}

/// In settlement the seats are only suits, so it is the turns that are compared.
fn turns(grid: &GridResult) -> Result<Vec<Figure>> {
    let (factors, mut figures) = (Factors::of(grid), Vec::new());
    for row in grid.rows.iter().filter(|row| row.fairness().is_some_and(|it| it.seats_are_suits)) {
        let share = |turn| {
            let share = row.figure(&format!("turn_{turn}"))?.joint?;
            Some(plot::Row::new(&format!("Turn {turn}"), share, BLUE))
        };
        let (rows, label) = ((1..).map_while(share).collect::<Vec<_>>(), factors.label(row));
        let (about, line) =
            ("Chance by turn, with joint bounds. Line: par", 1.0 / rows.len().max(1) as f64);
        let plot = Intervals {
            title: &capitalised(&label),
            about,
            unit: Unit::Percent,
            rows: &rows,
            band: None,
            line: Some(line),
        };
        let name = format!("{} turns {label}", grid.name);
        figures.extend(
            (!rows.is_empty())
                .then(|| plot.draw())
                .transpose()?
                .map(|svg| Figure::new(&name, "", svg)),
        );
    }
    Ok(figures)
}

/// Each row's board with its seats' chances; of many placements, the one with the median gap.
fn boards(grid: &GridResult) -> Result<Vec<Figure>> {
    let (factors, mut figures) = (Factors::of(grid), Vec::new());
    for (row, result) in grid.rows.iter().filter_map(|row| Some((row, row.fairness()?))) {
        if result.games == 0 || result.seats_are_suits {
            continue;
        }
        let mut ranked: Vec<_> = result.by_placement.iter().collect();
        ranked.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
        let median = ranked.get(ranked.len() / 2).copied();
        let chances = match median {
            Some(one) => shares::chances(&one.sides, &one.capitals),
            None => shares::chances(&result.sides, &result.capitals),
        };
        let (label, games) = (factors.label(row), counted(result.games, "game"));
        let svg = plan::chances(&capitalised(&label), &result.board(median)?, None, &chances);
        let which =
            if median.is_some() { "The placement with the median gap, from" } else { "From" };
        let name = format!("{} board {label}", grid.name);
        figures.push(Figure::new(&name, format!("{which} {games}."), svg));
    }
    Ok(figures)
}

fn table(grid: &GridResult, columns: &[Column]) -> Table {
    let factors = Factors::of(grid);
    let judged = columns.first().filter(|chief| chief.is_judged);
    let headings = [factors.heading()].into_iter().chain(columns.iter().map(Column::heading));
    let headings = headings.chain(judged.map(|_| "verdict".to_owned()));
    let line = |row: &StudyRow| {
        let figures = columns.iter().map(|column| column.with_bounds(row));
        let verdict = judged.map(|chief| chief.verdict(row).unwrap_or_default().to_owned());
        [factors.label(row)].into_iter().chain(figures).chain(verdict).collect()
    };
    Table {
        caption: format!("The rows of {}, with joint bounds", grid.name),
        is_open: grid.rows.len() <= FEW,
        headings: headings.map(|heading| capitalised(&heading)).collect(),
        rows: grid.rows.iter().map(line).collect(),
    }
}
