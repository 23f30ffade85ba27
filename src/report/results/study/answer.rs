//! The answer to a grid's question: how each factor moves a figure, found by comparing rows that
//! differ in nothing else.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::labels::{Factor, Factors, Metric, verdict};
use crate::experiment::{GridResult, StudyMeasure, StudyRow};
use crate::report::results::{far_out, withheld};
use crate::report::words::{MAX_LISTED, capitalised, census, counted, distinct, joined, listed};
use crate::report::{Finding, Unit};
use crate::stats::{Confidence, Interval, Verdict};

/// The most effects that are spelled out, besides those of the article's variations.
const MAX_EFFECTS: usize = 3;
/// The figures of a game's character that are put into sentences.
const MAIN_ASPECTS: [&str; 3] = ["skill_rate", "last_round", "first_out_round"];

pub(super) fn finding(grid: &GridResult) -> Finding {
    let words = distinct(grid.rows.iter().map(verdict));
    let is_unanimous = |verdict: &Verdict| words == [Some(&*verdict.to_string())];
    let verdict =
        [Verdict::Fair, Verdict::Unfair, Verdict::Inconclusive].into_iter().find(is_unanimous);
    Finding { subject: grid.name.clone(), verdict, text: text(grid, 0) }
}

/// Which rows have no verdict, and then the answer without its first `told` sentences.
pub(super) fn text(grid: &GridResult, told: usize) -> String {
    let all = &grid.rows;
    let withheld = distinct(all.iter().filter_map(|row| row.withheld)).into_iter().map(|reason| {
        let count = all.iter().filter(|row| row.withheld == Some(reason)).count();
        let some = (count < all.len()).then(|| format!(" in {}", counted(count as u64, "row")));
        withheld::sentence(reason, &some.unwrap_or_default())
    });
    joined(withheld.chain(sentences(grid).into_iter().skip(told)), " ")
}

/// The most important sentence comes first. Rows without a verdict are left out.
pub(super) fn sentences(grid: &GridResult) -> Vec<String> {
    let (mut metrics, all) = (Metric::of(grid), &grid.rows);
    let is_measured = |row: &&StudyRow| metrics.iter().any(|it| it.estimate(row).is_some());
    let rows = Vec::from_iter(all.iter().filter(|row| row.withheld.is_none()).filter(is_measured));
    if rows.is_empty() {
        let has_reason = all.iter().any(|row| row.withheld.is_some());
        let too_few = "There are too few games to say anything.";
        return Vec::from_iter((!has_reason).then(|| too_few.into()));
    }
    let results = Vec::from_iter(rows.iter().filter_map(|row| row.fairness()));
    let mut sentences = far_out::sentences(&results, Confidence::default().among(all.len()));

    // The other figures are left to the table and the plots.
    match grid.measure {
        StudyMeasure::Fairness | StudyMeasure::Arena => metrics.truncate(1),
        StudyMeasure::Character => metrics.retain(|it| MAIN_ASPECTS.contains(&&*it.name)),
        _ => {}
    }
    let ranges = joined(metrics.iter().filter_map(|metric| range(&rows, metric)), "; ") + ".";
    // Of the counts of empires, only the last is explained.
    if let Some(last) = metrics.iter().rposition(|metric| metric.name.starts_with("empires")) {
        metrics = vec![metrics.swap_remove(last)];
    }
    let factors = Factors::of(rows.iter().copied());
    let (mut others, mut lesser, mut unsure) = (Vec::new(), Vec::new(), Vec::new());
    for metric in &metrics {
        let effect = |index| Effect::of(&rows, &factors.varying, index, metric);
        let mut effects = Vec::from_iter((0..factors.varying.len()).filter_map(effect));
        effects.sort_by(|a, b| b.cmp_importance(a));
        let most = others.len() + MAX_EFFECTS.div_ceil(metrics.len());
        for effect in effects {
            if !effect.is_sure() && !effect.is_consistent() {
                unsure.push(&effect.factor.noun);
            } else if effect.factor.kind == "variation" {
                // A grid that has one of the article's own variations most likely asks about that.
                sentences.push(effect.sentence());
            } else if others.len() < most {
                others.push(effect.sentence());
            } else {
                lesser.push(&effect.factor.noun);
            }
        }
    }
    sentences.extend(verdicts(&rows, &factors));
    sentences.extend([capitalised(&ranges)].into_iter().chain(others));
    for (start, nouns) in [("Smaller effects come from", lesser), ("No effect is sure for", unsure)]
    {
        let is_told = metrics.len() == 1 && !nouns.is_empty();
        sentences.extend(is_told.then(|| format!("{start} {}.", listed(nouns))));
    }
    let luck = "What an agent repeats on a deal is its habits as well as luck. To measure luck, \
                name a player of like skill under peers.";
    sentences.extend(rows.iter().any(|row| row.figure("repeated").is_some()).then(|| luck.into()));
    sentences
}

/// `the gap is 4.5 to 5.7 percentage points`. Of one row it gives the bounds.
fn range(rows: &[&StudyRow], metric: &Metric) -> Option<String> {
    let all = Vec::from_iter(rows.iter().filter_map(|row| metric.estimate(row)));
    let figures = match (&all[..], metric.unit) {
        ([], _) => return None,
        (&[only], Unit::Percent) => metric.style.with_bounds(only) + " percent",
        (&[only], _) => metric.style.with_bounds(only),
        _ => metric.range(all.iter().map(|at| at.value)),
    };
    let unit = if metric.unit == Unit::Points { " percentage points" } else { "" };
    Some(format!("{} is {figures}{unit}", metric.subject))
}

/// The rows' verdicts: by level if one factor decides them, and otherwise as counts.
fn verdicts(rows: &[&StudyRow], factors: &Factors) -> Option<String> {
    let words = rows.iter().map(|row| verdict(row)).collect::<Option<Vec<&str>>>()?;
    if let [word] = distinct(words.iter().copied())[..] {
        return Some(format!("{} is {word}.", if rows.len() == 1 { "It" } else { "Every row" }));
    }
    for factor in factors.varying.iter().filter(|factor| factor.count() <= 3) {
        let pairs = distinct(factor.levels.iter().zip(&words));
        if pairs.len() == factor.count() {
            let each = pairs.iter().map(|(level, word)| format!("{word} {}", factor.phrase(level)));
            return Some(format!("It is {}.", listed(each)));
        }
    }
    let counts = census(words.iter().map(ToString::to_string));
    let mut text = format!("Of {}, {counts}.", counted(rows.len() as u64, "row"));
    // The rows of the rarer verdict are named, if they are few.
    let named = ["fair", "unfair"].map(|word| {
        let rows = (0..rows.len()).filter(|&row| words[row] == word);
        (capitalised(word), Vec::from_iter(rows.map(|row| factors.label(row))))
    });
    let few = named.iter().filter(|(_, labels)| (1..=MAX_LISTED).contains(&labels.len()));
    if let Some((word, labels)) = few.min_by_key(|(_, labels)| labels.len()) {
        text += &format!(" {word}: {}.", labels.join("; "));
    }
    Some(text)
}

/// Two levels of a factor, compared wherever all else is equal.
struct Effect<'a> {
    factor: &'a Factor,
    metric: &'a Metric,
    /// The level at which the figure is smaller on average, and the other.
    levels: [&'a str; 2],
    /// The figure at those levels.
    pairs: Vec<(Interval, Interval)>,
}

impl<'a> Effect<'a> {
    /// The two levels of `factors[index]` that differ most, preferring those that surely do.
    fn of(
        rows: &[&StudyRow],
        factors: &'a [Factor],
        index: usize,
        metric: &'a Metric,
    ) -> Option<Self> {
        let (factor, mut matched) = (&factors[index], BTreeMap::<_, Vec<_>>::new());
        for (at, row) in rows.iter().enumerate() {
            let mut all_else = Vec::from_iter(factors.iter().map(|factor| &factor.levels[at]));
            let level = all_else.remove(index).as_str();
            matched.entry(all_else).or_default().extend(metric.estimate(row).map(|it| (level, it)));
        }
        let mut by_levels = BTreeMap::<_, Vec<_>>::new();
        for group in matched.values() {
            for (a, b) in group.iter().flat_map(|a| group.iter().map(move |b| (a, b))) {
                by_levels.entry([a.0, b.0]).or_default().push((a.1, b.1));
            }
        }
        let all =
            by_levels.into_iter().map(|(levels, pairs)| Self { factor, metric, levels, pairs });
        let all =
            all.filter(|it| it.levels[0] != it.levels[1] && (it.size() >= 0.0 || it.is_sure()));
        all.max_by(Self::cmp_importance)
    }

    /// A sure effect comes above any other, and a larger one above a smaller.
    fn cmp_importance(&self, other: &Self) -> Ordering {
        self.is_sure().cmp(&other.is_sure()).then(self.size().total_cmp(&other.size()))
    }

    /// The mean difference.
    fn size(&self) -> f64 {
        self.pairs.iter().map(|(a, b)| b.value - a.value).sum::<f64>() / self.pairs.len() as f64
    }

    fn is_sure(&self) -> bool {
        self.pairs.iter().any(|(a, b)| a.high < b.low)
    }

    /// Whether all the pairs agree, as measured.
    fn is_uniform(&self) -> bool {
        self.pairs.iter().all(|(a, b)| a.value < b.value)
    }

    /// Whether the estimates point one way too plainly to pass over, though no bounds are apart:
    /// the two groups do not overlap, or many pairs all agree.
    fn is_consistent(&self) -> bool {
        let most_of_smaller = self.pairs.iter().map(|pair| pair.0.value).fold(f64::MIN, f64::max);
        let are_apart = self.pairs.iter().all(|pair| pair.1.value > most_of_smaller);
        let (count, levels) = (self.pairs.len(), self.factor.count());
        // Two small groups are often apart by chance, so that is told only of the grid's question.
        let least = if self.factor.kind == "variation" { levels } else { 2 * levels };
        are_apart && count >= least || self.is_uniform() && count >= 4 * levels
    }

    /// `The edge is surely larger with joker=50 (51 to 60) than with joker=0 (38 to 45), in all 8 comparisons.`
    fn sentence(&self) -> String {
        let Self { metric: Metric { name, subject, .. }, pairs, .. } = self;
        let (count, is_uniform) = (pairs.len(), self.is_uniform());
        let sure = pairs.iter().filter(|(a, b)| a.high < b.low).count();
        let reversed = pairs.iter().filter(|(a, b)| b.high < a.low).count();
        // Where the comparisons disagree, only the sure ones are described.
        let told = pairs.iter().filter(|(a, b)| is_uniform || a.high < b.low);
        let low = self.metric.range(told.clone().map(|pair| pair.0.value));
        let high = self.metric.range(told.map(|pair| pair.1.value));
        let [less, more] = self.levels.map(|level| self.factor.phrase(level));
        let surely = if sure == count || !is_uniform { "surely " } else { "" };
        let claim = match name.as_str() {
            "gap" => {
                format!("the game is {surely}fairer {less} (a gap of {low}) than {more} ({high})")
            }
            _ => format!("{subject} is {surely}larger {more} ({high}) than {less} ({low})"),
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
}
