//! The figures of a grid that a report shows, and how they are written.

use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::percent::Percent;
use crate::stats::Interval;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Scale {
    /// A difference of shares.
    Points,
    /// A part of the whole.
    Percent,
    /// A count, or the mean of one.
    Plain,
}

/// One figure, down the rows of a grid.
pub(super) struct Metric {
    /// Its key in the result.
    pub name: String,
    pub words: String,
    /// The words as the subject of a sentence.
    pub subject: String,
    pub scale: Scale,
    /// Whether it has verdicts.
    pub is_judged: bool,
    percent: Percent,
}

impl Metric {
    /// The main figures of a grid, the most important first.
    pub(super) fn of(grid: &GridResult) -> Vec<Self> {
        use Scale::{Percent, Plain, Points};
        let metric = |name: &str, words: &str, scale| Self::new(grid, name, words, scale);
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

    fn new(grid: &GridResult, name: &str, words: &str, scale: Scale) -> Self {
        let figures = || grid.rows.iter().filter_map(|row| row.figure(name));
        let percent = Percent::for_intervals(figures().filter_map(|figure| figure.joint));
        let is_judged = figures().any(|figure| figure.verdict.is_some());
        let subject = match (grid.measure, scale) {
            (StudyMeasure::Causes, _) => format!("the part {words}"),
            (StudyMeasure::Course, Scale::Plain) => format!("the number of {words}"),
            (StudyMeasure::Course, _) => format!("the rate of {words}"),
            _ => format!("the {words}"),
        };
        Self { subject, name: name.into(), words: words.into(), scale, is_judged, percent }
    }

    /// The words, with the unit.
    pub(super) fn heading(&self) -> String {
        match self.scale {
            Scale::Points => format!("{}, percentage points", self.words),
            Scale::Percent => format!("{}, %", self.words),
            Scale::Plain => self.words.clone(),
        }
    }

    /// The estimate with its joint bounds.
    pub(super) fn estimate(&self, row: &StudyRow) -> Option<Interval> {
        row.figure(&self.name)?.joint
    }

    pub(super) fn verdict<'r>(&self, row: &'r StudyRow) -> Option<&'r str> {
        row.figure(&self.name).filter(|_| row.withheld.is_none())?.verdict.as_deref()
    }

    /// `5.1 (4.5 to 5.7)`.
    pub(super) fn with_bounds(&self, row: &StudyRow) -> String {
        self.written(row, Percent::with_bounds)
    }

    /// The least and the most of some estimates: `4.5 to 5.7`.
    pub(super) fn values(&self, values: impl Iterator<Item = f64> + Clone) -> String {
        match self.scale {
            Scale::Points => self.percent.range(values),
            Scale::Percent => self.percent.range(values) + "%",
            Scale::Plain => self.percent.range(values.map(|count| count / 100.0)),
        }
    }

    /// The figure in some rows, with its unit; of one row, with its bounds.
    pub(super) fn range(&self, rows: &[&StudyRow]) -> Option<String> {
        let values = rows.iter().filter_map(|row| Some(self.estimate(row)?.value));
        let figures = match (values.clone().next().map(|_| rows)?, self.scale) {
            ([row], Scale::Percent) => self.with_bounds(row) + " percent",
            ([row], _) => self.with_bounds(row),
            _ => self.values(values),
        };
        Some(figures + if self.scale == Scale::Points { " percentage points" } else { "" })
    }

    /// `5.1 ±0.6`.
    pub(super) fn with_margin(&self, row: &StudyRow) -> String {
        self.written(row, Percent::margin)
    }

    fn written(&self, row: &StudyRow, write: impl Fn(Percent, Interval) -> String) -> String {
        // A count is formatted as a percentage, so that its bounds are rounded outwards too.
        let divisor = if self.scale == Scale::Plain { 100.0 } else { 1.0 };
        let scaled = |Interval { value, low, high }| Interval {
            value: value / divisor,
            low: low / divisor,
            high: high / divisor,
        };
        let Some(estimate) = self.estimate(row).map(scaled) else { return "-".to_owned() };
        let is_plain = self.scale == Scale::Plain;
        write(if is_plain { Percent::for_intervals([estimate]) } else { self.percent }, estimate)
    }
}
