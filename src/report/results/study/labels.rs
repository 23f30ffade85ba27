//! The words of a grid's tables and plots: what tells its rows apart, and how its figures are written.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiment::{Aspect, GridResult, StudyMeasure, StudyRow};
use crate::report::results::{character, glossary};
use crate::report::words::{distinct, joined};
use crate::report::{Percent, Unit};
use crate::rules::Rules;
use crate::stats::Interval;

/// The settings by which the article's own variations differ.
const VARIATIONS: [&str; 5] = ["contest", "sides", "joker", "placement", "seats"];

/// The layout, the agent, the order or a setting, with its level in each row.
pub(super) struct Factor {
    pub noun: String,
    /// `layout`, `agent` or `order`; for a setting, `variation` or `reading` (of an assumed rule).
    pub kind: &'static str,
    pub levels: Vec<String>,
    /// The level that labels leave out.
    default: Option<String>,
}

impl Factor {
    /// A level as part of a sentence: `on 8x8`, `with joker=25`.
    pub fn phrase(&self, level: &str) -> String {
        match self.kind {
            "layout" => format!("on {level}"),
            "agent" => format!("for {level}"),
            _ => format!("with {level}"),
        }
    }

    pub fn count(&self) -> usize {
        BTreeSet::from_iter(&self.levels).len()
    }

    fn label(&self, row: usize) -> Option<&String> {
        self.levels.get(row).filter(|&level| Some(level) != self.default.as_ref())
    }

    /// For each row, the first one that has its level.
    fn pattern(&self) -> Vec<usize> {
        let mut first = BTreeMap::new();
        self.levels.iter().zip(0..).map(|(level, row)| *first.entry(level).or_insert(row)).collect()
    }
}

/// The factors of some rows.
pub(super) struct Factors {
    pub varying: Vec<Factor>,
    /// The levels that all the rows share.
    pub common: Vec<String>,
}

impl Factors {
    pub fn of<'a>(rows: impl IntoIterator<Item = &'a StudyRow>) -> Self {
        let rows = Vec::from_iter(rows);
        let factor = |noun: &str, kind, default, level: &dyn Fn(&StudyRow) -> String| Factor {
            noun: noun.into(),
            kind,
            default,
            levels: rows.iter().map(|row| level(row)).collect(),
        };
        let own =
            |row: &StudyRow, key: &str| Some(row.settings.iter().find(|it| it.0 == key)?.1.clone());
        let is_random = |row: &&StudyRow| own(row, "placement").is_some();
        let is_symmetric = |row: &&StudyRow| row.fairness().is_some_and(|it| it.details.symmetric);
        let has_symmetric_seats = rows.iter().all(|row| is_random(row) || is_symmetric(row));
        let mut all = vec![factor("layout", "layout", None, &|row| row.layout.clone())];
        for (key, default) in Rules::default().settings() {
            let level = |value: &str| match (key, value) {
                ("placement", "random") => "random placement".to_owned(),
                ("placement", _) if has_symmetric_seats => "symmetric seats".to_owned(),
                _ => format!("{key}={value:.30}"),
            };
            let kind = if VARIATIONS.contains(&key) { "variation" } else { "reading" };
            let unsaid =
                (key != "placement" || !rows.iter().any(is_random)).then(|| level(&default));
            all.push(factor(key, kind, unsaid, &|row| {
                level(own(row, key).as_ref().unwrap_or(&default))
            }));
        }
        all.push(factor("agent", "agent", None, &players));
        all.push(factor("order", "order", None, &|row| match row.order.as_str() {
            "lot" => "order by lot".to_owned(),
            "farthest" => "farthest first".to_owned(),
            "fixed" => "fixed order".to_owned(),
            list => format!("order {list:.30}"),
        }));
        let (changing, fixed): (Vec<_>, Vec<_>) = all.into_iter().partition(|it| it.count() > 1);
        // Settings that only ever change together, as the values of the court cards do, count as one.
        let mut varying: Vec<Factor> = Vec::new();
        for new in changing {
            let is_tied =
                |old: &&mut Factor| old.kind == new.kind && old.pattern() == new.pattern();
            let Some(old) = varying.iter_mut().find(is_tied) else {
                varying.push(new);
                continue;
            };
            old.noun += &format!("/{}", new.noun);
            let olds = old.levels.iter_mut().chain(&mut old.default);
            olds.zip(new.levels.iter().chain(&new.default))
                .for_each(|(a, b)| *a += &format!(" {b}"));
        }
        Self { varying, common: fixed.iter().filter_map(|it| it.label(0)).cloned().collect() }
    }

    /// `layout, order`.
    pub fn heading(&self) -> String {
        let kinds = distinct(self.varying.iter().map(|factor| factor.kind));
        if kinds.is_empty() { "layout".to_owned() } else { kinds.join(", ") }
    }

    /// `9x6, fixed order`.
    pub fn label(&self, row: usize) -> String {
        let label = joined(self.varying.iter().filter_map(|factor| factor.label(row)), ", ");
        match self.common.first() {
            Some(layout) if self.varying.is_empty() => layout.clone(),
            _ if label.is_empty() => "default rules".to_owned(),
            _ => label,
        }
    }
}

pub(super) fn placements(row: &StudyRow) -> Option<usize> {
    Some(row.fairness()?.placements?.count)
}

/// `greedy`, `greedy against random` in an arena, or `a and b` for an agent and its peer.
fn players(row: &StudyRow) -> String {
    let link = if row.arena().is_some() { " against " } else { " and " };
    let names = joined([&row.agent].into_iter().chain(&row.rival).map(|it| agent_name(it)), link);
    // Alone, `random` could be taken for the placement.
    if names == "random" { names + " players" } else { names }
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
    /// How its figures are written.
    pub style: Percent,
}

impl Metric {
    /// The main figures of a grid, the most important first.
    pub fn of(grid: &GridResult) -> Vec<Self> {
        use StudyMeasure::{Arena, Causes, Character, Course, Fairness};
        let metric = |name: &str| {
            let (article, words, unit) = match (grid.measure, name) {
                (Fairness | Arena, "gap" | "edge") => ("the", name.into(), Unit::Points),
                (Fairness, "turn_gap") => ("the", "gap by turn".into(), Unit::Points),
                (Arena, "share") => ("the", name.into(), Unit::Percent),
                (Causes, "repeated") => ("the part", "repeated by one agent".into(), Unit::Percent),
                (Causes, _) => ("the part", name.replace('_', " "), Unit::Percent),
                (Course, "tie_rate") => ("the rate of", "ties".into(), Unit::Percent),
                (Course, "moves" | "lead_changes") => {
                    ("the number of", name.replace('_', " "), Unit::Plain)
                }
                (Course, _) if name.starts_with("empires") => {
                    ("the number of", name.replace('_', " ") + " rounds", Unit::Plain)
                }
                (Character, _) => {
                    let (article, words, unit) = character::words(Aspect::named("", name).ok()?);
                    (article, words.into(), unit)
                }
                _ => return None,
            };
            let joint = grid.rows.iter().filter_map(|row| row.figure(name)?.joint);
            let (subject, style) = (format!("{article} {words}"), Percent::in_unit(unit, joint));
            Some(Self { name: name.into(), words, subject, unit, style })
        };
        let figures = grid.rows.iter().flat_map(|row| &row.figures).filter(|it| it.joint.is_some());
        let mut names = distinct(figures.map(|figure| figure.name.as_str()));
        names.sort_by_key(|name| !name.starts_with("empires"));
        names.into_iter().filter_map(metric).collect()
    }

    /// The words, with the unit.
    pub fn heading(&self) -> String {
        match self.unit {
            Unit::Points => format!("{}, percentage points", self.words),
            Unit::Percent => format!("{}, %", self.words),
            Unit::Plain => self.words.clone(),
        }
    }

    /// The estimate with its joint bounds.
    pub fn estimate(&self, row: &StudyRow) -> Option<Interval> {
        row.figure(&self.name)?.joint
    }

    /// The least and the most of some estimates: `4.5 to 5.7`.
    pub fn range(&self, values: impl Iterator<Item = f64> + Clone) -> String {
        self.style.range(values) + self.unit.suffix()
    }
}

/// The verdict on a row's gap or edge.
pub(super) fn verdict(row: &StudyRow) -> Option<&str> {
    row.figures.first().filter(|_| row.withheld.is_none())?.verdict.as_deref()
}
