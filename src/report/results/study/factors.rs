//! What tells the rows of a grid apart, and what they have in common.

use std::collections::{BTreeMap, BTreeSet};

use crate::experiment::{GridResult, StudyRow};
use crate::report::results::glossary;
use crate::report::words::{counted, joined, listed};
use crate::setup::Layout;

/// The settings by which the article's own variations differ. Any other setting chooses a
/// reading of an assumed rule.
pub(super) const STATED_SETTINGS: [&str; 5] = ["contest", "sides", "joker", "placement", "seats"];

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Factor {
    Layout,
    Variation,
    Reading,
    Agent,
    Order,
}

impl Factor {
    pub(super) fn noun(self) -> &'static str {
        match self {
            Self::Layout => "layout",
            Self::Variation => "variation",
            Self::Reading => "reading",
            Self::Agent => "agent",
            Self::Order => "order",
        }
    }
}

/// The factors that vary in a grid.
pub(super) struct Factors<'a> {
    grid: &'a GridResult,
    varying: Vec<Factor>,
    /// Whether some rows place their capitals at random, so that the others should say they do not.
    has_random_seats: bool,
}

const ALL: [Factor; 5] =
    [Factor::Layout, Factor::Variation, Factor::Reading, Factor::Agent, Factor::Order];

impl<'a> Factors<'a> {
    pub(super) fn of(grid: &'a GridResult) -> Self {
        let has_random_seats = grid.rows.iter().any(is_placed_at_random);
        let mut factors = Self { grid, varying: Vec::new(), has_random_seats };
        factors.varying = ALL.into_iter().filter(|&factor| factors.levels(factor) > 1).collect();
        factors
    }

    /// Pools the factor with the most levels, so that the labels leave it out. Returns that factor.
    pub(super) fn pool(&mut self) -> Option<Factor> {
        let widest = self.varying.iter().copied().max_by_key(|&factor| self.levels(factor))?;
        self.varying.retain(|&factor| factor != widest);
        Some(widest)
    }

    /// `layout, order`.
    pub(super) fn heading(&self) -> String {
        self.named().iter().map(|factor| factor.noun()).collect::<Vec<_>>().join(", ")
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
        let fixed = ALL.into_iter().filter(|factor| !self.named().contains(factor));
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
        words.extend(
            (sizes.len() <= 2).then(|| {
                format!("{} a row", listed(sizes.iter().map(size)).replace(" and ", " or "))
            }),
        );
        words.join(", ")
    }

    /// The factors in a label. A grid of one row is labelled with its layout.
    fn named(&self) -> &[Factor] {
        if self.varying.is_empty() { &[Factor::Layout] } else { &self.varying }
    }

    fn levels(&self, factor: Factor) -> usize {
        self.grid.rows.iter().map(|row| self.level(factor, row)).collect::<BTreeSet<_>>().len()
    }

    fn level(&self, factor: Factor, row: &StudyRow) -> String {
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
            Factor::Layout => row.layout.clone(),
            Factor::Variation => {
                let is_grown = || Layout::builtin(&row.layout).is_ok_and(|it| it.board().is_none());
                let is_marked = self.has_random_seats && !is_placed_at_random(row) && !is_grown();
                let is_symmetric = row.fairness().is_some_and(|result| result.symmetric);
                let seats = if is_symmetric { "symmetric seats" } else { "marked seats" };
                let marked = is_marked.then(|| seats.to_owned());
                settings(true).into_iter().chain(marked).collect::<Vec<_>>().join(" ")
            }
            Factor::Reading => settings(false).join(" "),
            // Alone, `random` could be taken for the placement.
            Factor::Agent if self.has_random_seats && row.rival.is_none() => {
                players(row) + " players"
            }
            Factor::Agent => players(row),
            Factor::Order => match row.order.as_str() {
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
