//! The words of a grid's tables and plots: what tells its rows apart, and how its figures are written.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::percent::Percent;
use crate::report::results::glossary;
use crate::report::svg::plot::Unit;
use crate::report::words::{counted, joined};
use crate::setup::Layout;
use crate::stats::Interval;

/// The settings by which the article's own variations differ. Any other setting chooses a
/// reading of an assumed rule.
pub(super) const STATED_SETTINGS: [&str; 5] = ["contest", "sides", "joker", "placement", "seats"];

/// What may tell rows apart. A variation is its stated settings, and a reading the others.
const FACTORS: [&str; 5] = ["layout", "variation", "reading", "agent", "order"];

/// The factors that vary in a grid.
pub(super) struct Factors<'a> {
    grid: &'a GridResult,
    varying: Vec<&'static str>,
    /// Whether some rows place their capitals at random, so that the others should say they do not.
    has_random_seats: bool,
}

impl<'a> Factors<'a> {
    pub(super) fn of(grid: &'a GridResult) -> Self {
        let has_random_seats = grid.rows.iter().any(is_placed_at_random);
        let mut factors = Self { grid, varying: Vec::new(), has_random_seats };
        factors.varying =
            FACTORS.into_iter().filter(|&factor| factors.levels(factor) > 1).collect();
        factors
    }

    /// Pools the factor with the most levels, so that the labels leave it out. Returns that factor.
    pub(super) fn pool(&mut self) -> Option<&'static str> {
        let widest = self.varying.iter().copied().max_by_key(|&factor| self.levels(factor))?;
        self.varying.retain(|&factor| factor != widest);
        Some(widest)
    }

    /// `layout, order`.
    pub(super) fn heading(&self) -> String {
        self.named().join(", ")
    }

    /// `9x6, by lot`.
    pub(super) fn label(&self, row: &StudyRow) -> String {
        let words = self.named().iter().map(|&factor| self.level(factor, row));
        let words: Vec<String> = words.filter(|word| !word.is_empty()).collect();
        if words.is_empty() { "default rules".to_owned() } else { words.join(", ") }
    }

    /// The rows under each label, in the grid's order.
    pub(super) fn groups(&self) -> Vec<(String, Vec<&'a StudyRow>)> {
        let (mut groups, mut places) = (Vec::<(String, Vec<&StudyRow>)>::new(), BTreeMap::new());
        for row in &self.grid.rows {
            let label = if self.varying.is_empty() { "all".to_owned() } else { self.label(row) };
            let place = *places.entry(label.clone()).or_insert(groups.len());
            groups.extend((place == groups.len()).then(|| (label, Vec::new())));
            groups[place].1.push(row);
        }
        groups
    }

    /// `8x8, greedy, 2,000 games a row`.
    pub(super) fn common(&self) -> String {
        let Some(first) = self.grid.rows.first() else { return "no rows".to_owned() };
        let fixed = FACTORS.into_iter().filter(|factor| !self.named().contains(factor));
        let mut words: Vec<String> = fixed.map(|factor| self.level(factor, first)).collect();
        words.retain(|word| !word.is_empty());
        let sizes: BTreeSet<_> =
            self.grid.rows.iter().map(|row| (placements(row), row.games)).collect();
        let size = |&(placements, games): &(Option<usize>, u64)| match placements {
            Some(count) => {
                format!("{} of {}", counted(count as u64, "placement"), counted(games, "game"))
            }
            None => counted(games, "game"),
        };
        if sizes.len() <= 2 {
            words.push(joined(sizes.iter().map(size), " or ") + " a row");
        }
        words.join(", ")
    }

    /// The factors in a label. A grid of one row is labelled with its layout.
    fn named(&self) -> &[&'static str] {
        if self.varying.is_empty() { &["layout"] } else { &self.varying }
    }

    fn levels(&self, factor: &str) -> usize {
        self.grid.rows.iter().map(|row| self.level(factor, row)).collect::<BTreeSet<_>>().len()
    }

    fn level(&self, factor: &str, row: &StudyRow) -> String {
        let settings = |stated: bool| {
            let kept =
                row.settings.iter().filter(|(key, _)| STATED_SETTINGS.contains(&&**key) == stated);
            let word = |(key, value): &(String, String)| match key.as_str() {
                "placement" => "random placement".to_owned(),
                "sides" | "contest" => value.clone(),
                _ => format!("{key}={value:.30}"),
            };
            kept.map(word).collect::<Vec<_>>()
        };
        match factor {
            "layout" => row.layout.clone(),
            "variation" => {
                let is_grown = || Layout::builtin(&row.layout).is_ok_and(|it| it.board().is_none());
                let is_marked = self.has_random_seats && !is_placed_at_random(row) && !is_grown();
                let is_symmetric = row.fairness().is_some_and(|result| result.symmetric);
                let seats = if is_symmetric { "symmetric seats" } else { "marked seats" };
                let marked = is_marked.then(|| seats.to_owned());
                settings(true).into_iter().chain(marked).collect::<Vec<_>>().join(" ")
            }
            "reading" => settings(false).join(" "),
            // Alone, `random` could be taken for the placement.
            "agent" if self.has_random_seats && row.rival.is_none() => players(row) + " players",
            "agent" => players(row),
            _ => match row.order.as_str() {
                "lot" => "by lot".to_owned(),
                "farthest" => "farthest first".to_owned(),
                "fixed" => "fixed order".to_owned(),
                list => format!("order {list:.30}"),
            },
        }
    }
}

fn is_placed_at_random(row: &StudyRow) -> bool {
    row.settings.iter().any(|(key, _)| key == "placement")
}

pub(super) fn placements(row: &StudyRow) -> Option<usize> {
    Some(row.fairness()?.placements?.count)
}

/// `greedy`, `greedy against random` in an arena, or `a and b` for an agent and its peer.
pub(super) fn players(row: &StudyRow) -> String {
    let link = if row.arena().is_some() { " against " } else { " and " };
    joined([&row.agent].into_iter().chain(&row.rival).map(|agent| agent_name(agent)), link)
}

/// The name that an agent was given, or else its spec.
pub(super) fn agent_name(agent: &str) -> &str {
    let head = agent.split(':').next().unwrap_or_default();
    head.split_once('=').map_or_else(|| glossary::player(agent), |(name, _)| name)
}

/// One figure, down the rows of a grid.
pub(super) struct Metric {
    /// Its key in the result.
    pub name: String,
    pub words: String,
    /// The words as the subject of a sentence.
    pub subject: String,
    pub unit: Unit,
    /// Whether it has verdicts.
    pub is_judged: bool,
    percent: Percent,
}

impl Metric {
    /// The main figures of a grid, the most important first.
    pub(super) fn of(grid: &GridResult) -> Vec<Self> {
        use Unit::{Percent, Plain, Points};
        let metric = |name: &str, words: &str, unit| Self::new(grid, name, words, unit);
        match grid.measure {
            StudyMeasure::Fairness => {
                vec![metric("gap", "gap", Points), metric("turn_gap", "gap by turn", Points)]
            }
            StudyMeasure::Arena => {
                vec![metric("edge", "edge", Points), metric("share", "share", Percent)]
            }
            StudyMeasure::Causes => {
                let causes = ["placement", "order", "deal", "play"].map(|cause| {
                    metric(&format!("due_to_{cause}"), &format!("due to {cause}"), Percent)
                });
                let mut all = Vec::from(causes);
                all.push(metric("repeated", "repeated by one agent", Percent));
                let is_measured =
                    |it: &Self| grid.rows.iter().any(|row| it.estimate(row).is_some());
                all.retain(|it| it.name == "due_to_placement" || is_measured(it));
                all
            }
            StudyMeasure::Course => {
                let figures = grid.rows.iter().take(1).flat_map(|row| &row.figures);
                let census = figures.filter_map(|figure| {
                    let round: u64 = figure.name.strip_prefix("empires_after_")?.parse().ok()?;
                    Some(metric(&figure.name, &format!("empires after {round} rounds"), Plain))
                });
                let usual = [
                    metric("moves", "moves", Plain),
                    metric("lead_changes", "lead changes", Plain),
                    metric("tie_rate", "ties", Percent),
                ];
                census.chain(usual).collect()
            }
        }
    }

    fn new(grid: &GridResult, name: &str, words: &str, unit: Unit) -> Self {
        let figures = || grid.rows.iter().filter_map(|row| row.figure(name));
        let percent = Percent::for_intervals(figures().filter_map(|figure| figure.joint));
        let is_judged = figures().any(|figure| figure.verdict.is_some());
        let subject = match (grid.measure, unit) {
            (StudyMeasure::Causes, _) => format!("the part {words}"),
            (StudyMeasure::Course, Unit::Plain) => format!("the number of {words}"),
            (StudyMeasure::Course, _) => format!("the rate of {words}"),
            _ => format!("the {words}"),
        };
        Self { subject, name: name.into(), words: words.into(), unit, is_judged, percent }
    }

    /// The words, with the unit.
    pub(super) fn heading(&self) -> String {
        match self.unit {
            Unit::Points => format!("{}, percentage points", self.words),
            Unit::Percent => format!("{}, %", self.words),
            Unit::Plain => self.words.clone(),
        }
    }

    /// The estimate with its joint bounds.
    pub(super) fn estimate(&self, row: &StudyRow) -> Option<Interval> {
        row.figure(&self.name)?.joint
    }

    pub(super) fn verdict<'r>(&self, row: &'r StudyRow) -> Option<&'r str> {
        row.figure(&self.name).filter(|_| row.withheld.is_none())?.verdict.as_deref()
    }

    /// The least and the most of some estimates: `4.5 to 5.7`.
    pub(super) fn values(&self, values: impl Iterator<Item = f64> + Clone) -> String {
        match self.unit {
            Unit::Points => self.percent.range(values),
            Unit::Percent => self.percent.range(values) + "%",
            Unit::Plain => self.percent.range(values.map(|count| count / 100.0)),
        }
    }

    /// The figure in some rows, with its unit; of one row, with its bounds.
    pub(super) fn range(&self, rows: &[&StudyRow]) -> Option<String> {
        let values = rows.iter().filter_map(|row| Some(self.estimate(row)?.value));
        let figures = match (values.clone().next().map(|_| rows)?, self.unit) {
            ([row], Unit::Percent) => self.written(row, Percent::with_bounds) + " percent",
            ([row], _) => self.written(row, Percent::with_bounds),
            _ => self.values(values),
        };
        Some(figures + if self.unit == Unit::Points { " percentage points" } else { "" })
    }

    /// The estimate in a form such as [`Percent::with_bounds`].
    pub(super) fn written(
        &self,
        row: &StudyRow,
        write: impl Fn(Percent, Interval) -> String,
    ) -> String {
        // A count is formatted as a percentage, so that its bounds are rounded outwards too.
        let divisor = if self.unit == Unit::Plain { 100.0 } else { 1.0 };
        let scaled = |Interval { value, low, high }| Interval {
            value: value / divisor,
            low: low / divisor,
            high: high / divisor,
        };
        let Some(estimate) = self.estimate(row).map(scaled) else { return "-".to_owned() };
        let is_plain = self.unit == Unit::Plain;
        write(if is_plain { Percent::for_intervals([estimate]) } else { self.percent }, estimate)
    }
}
