//! The answer to a grid's question, in the terms of what it measures and factor by factor.

use super::effects::{Effect, Variable, variables};
use super::factors::Factors;
use super::metric::Metric;
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::document::Finding;
use crate::report::results::{far_out, withheld};
use crate::report::words::{MAX_LISTED, capitalised, census, counted, distinct, joined, listed};
use crate::stats::{Confidence, Verdict};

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
        withheld::sentence(
            reason,
            &if count < all.len() {
                format!(" in {}", counted(count as u64, "row"))
            } else {
                String::new()
            },
        )
    });
    let mut sentences: Vec<String> = reasons.collect();
    if rows.is_empty() {
        sentences.extend(
            sentences.is_empty().then(|| "There are too few games to say anything.".into()),
        );
        return sentences;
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
            StudyMeasure::Causes => format!("{range} is due to {}", metric.words),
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
        distinct(words)
            .iter()
            .map(|&word| words.iter().filter(|it| *it == word).count())
            .max()
            .unwrap_or(0)
    };
    let split = |variable: &Variable| -> Vec<(String, Vec<String>)> {
        let at = |level| {
            words
                .iter()
                .zip(&variable.levels)
                .filter(|it| it.1 == level)
                .map(|it| it.0.clone())
                .collect()
        };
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
            (true, false) if metric.name.starts_with("due_to") => {}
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
        others.extend(
            (!smaller.is_empty())
                .then(|| format!("Lesser differences go with {}.", listed(smaller))),
        );
        others.extend(
            (!unsure.is_empty()).then(|| format!("No effect is sure for {}.", listed(unsure))),
        );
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
