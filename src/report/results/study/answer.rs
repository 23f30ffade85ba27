//! The answer to a grid's question: how each variable moves a figure, found by comparing rows that
//! differ in nothing else.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::labels::{Factors, Metric, STATED_SETTINGS, players};
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::document::Finding;
use crate::report::results::{far_out, withheld};
use crate::report::words::{MAX_LISTED, capitalised, census, counted, distinct, joined, listed};
use crate::rules::Rules;
use crate::stats::{Confidence, Interval, Verdict};

/// The most effects that are spelled out for a grid's one figure. Several figures get one each.
const MAX_EFFECTS: usize = 3;

pub(super) fn finding(grid: &GridResult) -> Finding {
    let metrics = Metric::of(grid);
    let is_unanimous = |verdict: &Verdict| {
        let agrees = |row| metrics[0].verdict(row) == Some(&verdict.to_string());
        !grid.rows.is_empty() && grid.rows.iter().all(agrees)
    };
    let verdict =
        [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive].into_iter().find(is_unanimous);
    Finding { subject: grid.name.clone(), verdict, text: sentences(grid).join(" ") }
}

/// The most important sentence comes first. Rows without a verdict are left out.
pub(super) fn sentences(grid: &GridResult) -> Vec<String> {
    let (mut metrics, all) = (Metric::of(grid), &grid.rows);
    let rows: Vec<&StudyRow> = all
        .iter()
        .filter(|row| metrics.iter().any(|it| it.estimate(row).is_some()) && row.withheld.is_none())
        .collect();
    let reasons = distinct(all.iter().filter_map(|row| row.withheld)).into_iter().map(|reason| {
        let count = all.iter().filter(|row| row.withheld == Some(reason)).count();
        let some = (count < all.len()).then(|| format!(" in {}", counted(count as u64, "row")));
        withheld::sentence(reason, &some.unwrap_or_default())
    });
    let mut sentences: Vec<String> = reasons.collect();
    if rows.is_empty() {
        let too_few = || vec!["There are too few games to say anything.".into()];
        return if sentences.is_empty() { too_few() } else { sentences };
    }
    let results: Vec<_> = rows.iter().filter_map(|row| row.fairness()).collect();
    sentences.extend(far_out::sentences(&results, Confidence::default().among(all.len())));

    let variables = variables(&rows);
    if metrics[0].is_judged {
        metrics.truncate(1);
    }
    let range = |metric: &Metric| {
        let range = metric.range(&rows)?;
        Some(match grid.measure {
            StudyMeasure::Causes => format!("{range} is {}", metric.words),
            StudyMeasure::Course => format!("{}: {range}", metric.words),
            _ => format!("{} is {range}", metric.subject),
        })
    };
    let ranges = capitalised(&format!("{}.", joined(metrics.iter().filter_map(range), "; ")));
    let overview = verdicts(grid, &rows, &variables, &metrics[0]).into_iter().chain([ranges]);
    // Of the counts of empires, only the last is explained.
    if let Some(last) = metrics.iter().rposition(|metric| metric.name.starts_with("empires_after"))
    {
        metrics = vec![metrics.swap_remove(last)];
    }
    let (mut stated, mut others) = (Vec::new(), Vec::new());
    for metric in &metrics {
        let (of_stated, of_others) = effects(&rows, &variables, metric, metrics.len() == 1);
        stated.extend(of_stated);
        others.extend(of_others);
    }
    match grid.measure {
        StudyMeasure::Causes => sentences.extend(overview.chain(stated)),
        _ => sentences.extend(stated.into_iter().chain(overview)),
    }
    sentences.extend(others);
    let luck = "What an agent repeats on a deal is its habits as well as luck. To measure luck, \
                name a player of like skill under peers.";
    sentences.extend(rows.iter().any(|row| row.figure("repeated").is_some()).then(|| luck.into()));
    sentences
}

/// How many rows have each verdict, split by the variable that best tells the verdicts apart.
fn verdicts(
    grid: &GridResult,
    rows: &[&StudyRow],
    variables: &[Variable],
    metric: &Metric,
) -> Option<String> {
    let words: Vec<String> =
        rows.iter().map(|row| metric.verdict(row).map(String::from)).collect::<Option<_>>()?;
    let majority = |words: &[String]| {
        let count = |word| words.iter().filter(|it| *it == word).count();
        distinct(words).into_iter().map(count).max().unwrap_or(0)
    };
    let split = |variable: &Variable| -> Vec<(String, Vec<String>)> {
        let pairs = || words.iter().zip(&variable.levels);
        let at = |level| pairs().filter(|it| it.1 == level).map(|it| it.0.clone()).collect();
        distinct(&variable.levels).into_iter().map(|level| (level.clone(), at(level))).collect()
    };
    let purity = |split: &[(String, Vec<String>)]| {
        split.iter().map(|(_, words)| majority(words)).sum::<usize>()
    };
    let splits = variables
        .iter()
        .map(split)
        .filter(|split| split.len() <= 3 && purity(split) > majority(&words));
    let of = |words: &[String]| match words {
        [only] => format!("it is {only}"),
        [first, _] if majority(words) == 2 => format!("both rows are {first}"),
        [first, ..] if majority(words) == words.len() => {
            format!("all {} rows are {first}", words.len())
        }
        _ => {
            format!("of {}, {}", counted(words.len() as u64, "row"), census(words.iter().cloned()))
        }
    };
    let best = splits.max_by_key(|split| purity(split));
    let mut text = match &best {
        Some(split) => joined(
            split.iter().map(|(level, words)| capitalised(&format!("{level}, {}.", of(words)))),
            " ",
        ),
        None => capitalised(&format!("{}.", of(&words))),
    };
    // Where the counts leave open which rows are meant, the rarer of the two verdicts is named.
    let factors = Factors::of(grid);
    let labels = |word| -> Vec<_> {
        rows.iter().zip(&words).filter(|it| it.1 == word).map(|it| factors.label(it.0)).collect()
    };
    let is_plain = best.map_or(majority(&words), |split| purity(&split)) == rows.len();
    let named = ["fair", "unfair"].map(|word| (word, labels(word))).into_iter();
    let named = named.filter(|(_, labels)| !is_plain && (1..=MAX_LISTED).contains(&labels.len()));
    if let Some((word, labels)) = named.min_by_key(|(_, labels)| labels.len()) {
        text += &format!(" {}: {}.", capitalised(word), labels.join("; "));
    }
    Some(text)
}

/// The sentences on the article's own variations, and those on other variables, largest first.
fn effects(
    rows: &[&StudyRow],
    variables: &[Variable],
    metric: &Metric,
    is_only: bool,
) -> (Vec<String>, Vec<String>) {
    let effect = |index| Some((&variables[index], Effect::of(rows, variables, index, metric)?));
    let mut effects: Vec<(&Variable, Effect)> = (0..variables.len()).filter_map(effect).collect();
    effects.sort_by(|a, b| b.1.cmp_importance(&a.1));
    let (mut stated, mut others, mut smaller, mut unsure) = (vec![], vec![], vec![], vec![]);
    for (variable, effect) in &effects {
        let is_shown = effect.is_sure() || effect.is_consistent(variable);
        match (variable.is_stated, is_shown) {
            (true, true) => stated.push(comparison(effect, metric)),
            (true, false) if metric.name.starts_with("due_to") || metric.name == "repeated" => {}
            (true, false) => stated
                .push(format!("No effect of {} on {} is sure.", variable.noun, metric.subject)),
            (false, true) if others.len() < if is_only { MAX_EFFECTS } else { 1 } => {
                others.push(comparison(effect, metric))
            }
            (false, true) => smaller.push(&variable.noun),
            (false, false) => unsure.push(&variable.noun),
        }
    }
    if is_only {
        let rest = [("Lesser differences go with", smaller), ("No effect is sure for", unsure)];
        let rest = rest.into_iter().filter(|(_, nouns)| !nouns.is_empty());
        others.extend(rest.map(|(start, nouns)| format!("{start} {}.", listed(nouns))));
    }
    (stated, others)
}

/// `The edge is surely larger with joker=50 (51 to 60) than with joker=0 (38 to 45), in all 8 comparisons.`
fn comparison(effect: &Effect, metric: &Metric) -> String {
    let (count, [agreeing, sure, reversed]) = (effect.pairs.len(), effect.counts());
    // Where the comparisons disagree, only the sure ones are described.
    let is_uniform = agreeing == count;
    let pairs = effect.pairs.iter().filter(|(a, b)| is_uniform || a.high < b.low);
    let smaller = metric.values(pairs.clone().map(|pair| pair.0.value));
    let larger = metric.values(pairs.map(|pair| pair.1.value));
    let surely = if sure == count || !is_uniform { "surely " } else { "" };
    let claim = match metric.name.as_str() {
        "gap" => format!(
            "the game is {surely}fairer {} (a gap of {smaller}) than {} ({larger})",
            effect.smaller, effect.larger
        ),
        _ => format!(
            "{} is {surely}larger {} ({larger}) than {} ({smaller})",
            metric.subject, effect.larger, effect.smaller
        ),
    };
    let all = match count {
        1 => String::new(),
        2 => ", in both comparisons".to_owned(),
        _ => format!(", in all {count} comparisons"),
    };
    capitalised(&match sure {
        _ if reversed > 0 => {
            format!("in {sure} of {count} comparisons {claim}, and in {reversed} the reverse.")
        }
        _ if !is_uniform => format!("in {sure} of {count} comparisons {claim}."),
        0 => format!("as measured, {claim}{all}, though each has too few games to be sure."),
        _ if sure == count => format!("{claim}{all}."),
        _ => format!("{claim}{all}, of which the bounds confirm {sure}."),
    })
}

/// The layout, the agent, the order or one setting, if it varies among the rows.
struct Variable {
    noun: String,
    /// Whether it is one of the article's own variations, and so likely what the grid asks about.
    is_stated: bool,
    /// Its level in each row, as a phrase: `on 8x8`, `with joker=25`.
    levels: Vec<String>,
}

/// Two levels of a variable, compared wherever all else is equal.
struct Effect<'a> {
    smaller: &'a str,
    larger: &'a str,
    /// The figure at the level that is smaller on average, and at the other.
    pairs: Vec<(Interval, Interval)>,
}

fn variables(rows: &[&StudyRow]) -> Vec<Variable> {
    let variable = |noun: &str, level: &dyn Fn(&StudyRow) -> String| {
        let levels = rows.iter().map(|row| level(row)).collect();
        Variable { noun: noun.to_owned(), is_stated: STATED_SETTINGS.contains(&noun), levels }
    };
    let mut all = vec![
        variable("layout", &|row| format!("on {}", row.layout)),
        variable("agent", &|row| format!("for {}", players(row))),
        variable("order", &|row| match row.order.as_str() {
            "lot" => "by lot".to_owned(),
            "farthest" => "with the farthest first".to_owned(),
            order => format!("in {order:.30} order"),
        }),
    ];
    let results = rows.iter().filter_map(|row| row.fairness());
    let on_marks = distinct(results.filter(|it| it.placements.is_none()).map(|it| it.symmetric));
    let marks = if on_marks == [true] { "symmetric" } else { "marked" };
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
        let first_row = |(row, level)| *first_rows.entry(level).or_insert(row);
        let pattern: Vec<usize> = new.levels.iter().enumerate().map(first_row).collect();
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
    fn of(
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
    fn cmp_importance(&self, other: &Self) -> Ordering {
        self.is_sure().cmp(&other.is_sure()).then(self.size().total_cmp(&other.size()))
    }

    /// The mean difference.
    fn size(&self) -> f64 {
        self.pairs.iter().map(|(a, b)| b.value - a.value).sum::<f64>() / self.pairs.len() as f64
    }

    /// The pairs that agree as measured, that surely agree, and that surely show the reverse.
    fn counts(&self) -> [usize; 3] {
        let count = |holds: fn(Interval, Interval) -> bool| {
            self.pairs.iter().filter(|(a, b)| holds(*a, *b)).count()
        };
        [
            count(|a, b| a.value < b.value),
            count(|a, b| a.high < b.low),
            count(|a, b| b.high < a.low),
        ]
    }

    fn is_sure(&self) -> bool {
        self.counts()[1] > 0
    }

    /// Whether the estimates point one way too plainly to pass over, though no bounds are apart:
    /// the two groups do not overlap, or many pairs all agree.
    fn is_consistent(&self, variable: &Variable) -> bool {
        let most_of_smaller = self.pairs.iter().map(|pair| pair.0.value).fold(f64::MIN, f64::max);
        let are_apart = self.pairs.iter().all(|pair| pair.1.value > most_of_smaller);
        let (count, levels) = (self.pairs.len(), distinct(&variable.levels).len());
        // Two small groups are often apart by chance, so that is told only of the grid's question.
        let least = if variable.is_stated { levels } else { 2 * levels };
        are_apart && count >= least || self.counts()[0] == count && count >= 4 * levels
    }
}
