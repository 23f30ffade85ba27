//! How each factor of a grid moves a figure, found by comparing rows that differ in nothing else.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::factors::{STATED_SETTINGS, agent_name};
use super::metric::Metric;
use crate::experiment::StudyRow;
use crate::report::words::{distinct, or_blank};
use crate::rules::Rules;
use crate::stats::Interval;

/// The layout, the agent, the order or one setting, if it varies among the rows.
pub(super) struct Variable {
    pub noun: String,
    /// Whether it is one of the article's own variations, and so likely what the grid asks about.
    pub is_stated: bool,
    /// Its level in each row, as a phrase: `on 8x8`, `with joker=25`.
    pub levels: Vec<String>,
}

/// Two levels of a variable, compared wherever all else is equal.
pub(super) struct Effect<'a> {
    pub smaller: &'a str,
    pub larger: &'a str,
    /// The figure at the level that is smaller on average, and at the other.
    pub pairs: Vec<(Interval, Interval)>,
}

pub(super) fn variables(rows: &[&StudyRow]) -> Vec<Variable> {
    let variable = |noun: &str, level: &dyn Fn(&StudyRow) -> String| {
        let levels = rows.iter().map(|row| level(row)).collect();
        Variable { noun: noun.to_owned(), is_stated: STATED_SETTINGS.contains(&noun), levels }
    };
    let mut all = vec![
        variable("layout", &|row| format!("on {}", row.layout)),
        variable("agent", &|row| {
            let rival = row.rival.as_ref().map(|rival| format!(" against {}", agent_name(rival)));
            format!("for {}{}", agent_name(&row.agent), or_blank(rival))
        }),
        variable("order", &|row| match row.order.as_str() {
            "lot" => "by lot".to_owned(),
            "farthest" => "with the farthest first".to_owned(),
            order => format!("in {order:.30} order"),
        }),
    ];
    let mut on_marks = rows
        .iter()
        .filter_map(|row| row.fairness())
        .filter(|it| it.placements.is_none())
        .peekable();
    let marks = if on_marks.peek().is_some() && on_marks.all(|it| it.symmetric) {
        "symmetric"
    } else {
        "marked"
    };
    for (key, default) in Rules::default().settings() {
        all.push(variable(key, &|row| match (key, row.settings.iter().find(|own| own.0 == key)) {
            ("placement", None) => format!("with {marks} seats"),
            ("placement", Some(_)) => "with random placement".to_owned(),
            (_, own) => format!("with {key}={:.30}", own.map_or(&default, |own| &own.1)),
        }));
    }
    // Variables that only ever change together, as the values of the court cards do, count as one.
    let mut merged: Vec<(Vec<usize>, Variable)> = Vec::new();
    for new in all.into_iter().filter(|it| it.levels.iter().any(|level| *level != it.levels[0])) {
        let mut first_rows = BTreeMap::new();
        let pattern: Vec<usize> = new
            .levels
            .iter()
            .enumerate()
            .map(|(row, level)| *first_rows.entry(level).or_insert(row))
            .collect();
        match merged.iter_mut().find(|(other, _)| *other == pattern) {
            None => merged.push((pattern, new)),
            Some((_, old)) => {
                old.noun += &format!("/{}", new.noun);
                for (level, more) in old.levels.iter_mut().zip(&new.levels) {
                    *level += &format!(" {}", more.trim_start_matches("with "));
                }
            }
        }
    }
    merged.into_iter().map(|(_, variable)| variable).collect()
}

impl<'a> Effect<'a> {
    /// The two levels of `variables[index]` that differ most, preferring those that surely do.
    pub(super) fn of(
        rows: &[&StudyRow],
        variables: &'a [Variable],
        index: usize,
        metric: &Metric,
    ) -> Option<Self> {
        let mut matched: BTreeMap<Vec<&String>, Vec<(&str, Interval)>> = BTreeMap::new();
        for (row, estimate) in
            rows.iter().enumerate().filter_map(|(at, row)| Some((at, metric.estimate(row)?)))
        {
            let others = variables.iter().enumerate().filter(|(other, _)| *other != index);
            let all_else = others.map(|(_, other)| &other.levels[row]).collect();
            matched.entry(all_else).or_default().push((&variables[index].levels[row], estimate));
        }
        let mut by_levels: BTreeMap<(&str, &str), Vec<_>> = BTreeMap::new();
        for group in matched.values() {
            for (a, b) in group.iter().flat_map(|a| group.iter().map(move |b| (a, b))) {
                by_levels.entry((a.0, b.0)).or_default().push((a.1, b.1));
            }
        }
        let effects =
            by_levels.into_iter().map(|((smaller, larger), pairs)| Self { smaller, larger, pairs });
        let effects =
            effects.filter(|it| it.smaller != it.larger && (it.size() >= 0.0 || it.is_sure()));
        effects.max_by(Self::cmp_importance)
    }

    /// A sure effect comes above any other, and a larger one above a smaller.
    pub(super) fn cmp_importance(&self, other: &Self) -> Ordering {
        self.is_sure().cmp(&other.is_sure()).then(self.size().total_cmp(&other.size()))
    }

    /// The mean difference.
    fn size(&self) -> f64 {
        self.pairs.iter().map(|(a, b)| b.value - a.value).sum::<f64>() / self.pairs.len() as f64
    }

    /// The pairs that agree as measured, that surely agree, and that surely show the reverse.
    pub(super) fn counts(&self) -> [usize; 3] {
        let count = |holds: fn(Interval, Interval) -> bool| {
            self.pairs.iter().filter(|(a, b)| holds(*a, *b)).count()
        };
        [
            count(|a, b| a.value < b.value),
            count(|a, b| a.high < b.low),
            count(|a, b| b.high < a.low),
        ]
    }

    pub(super) fn is_sure(&self) -> bool {
        self.counts()[1] > 0
    }

    /// Whether the estimates point one way too plainly to pass over, though no bounds are apart:
    /// the two groups do not overlap, or many pairs all agree.
    pub(super) fn is_consistent(&self, variable: &Variable) -> bool {
        let most_of_smaller = self.pairs.iter().map(|pair| pair.0.value).fold(f64::MIN, f64::max);
        let are_apart = self.pairs.iter().all(|pair| pair.1.value > most_of_smaller);
        let (count, levels) = (self.pairs.len(), distinct(&variable.levels).len());
        // Two small groups are often apart by chance, so that is told only of the grid's question.
        let least = if variable.is_stated { levels } else { 2 * levels };
        are_apart && count >= least || self.counts()[0] == count && count >= 4 * levels
    }
}
