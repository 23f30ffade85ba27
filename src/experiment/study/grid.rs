//! One grid of a study, and the combinations that it stands for.

use std::fmt;
use std::path::PathBuf;
use std::sync::Arc;

use serde::{Deserialize, Serialize};

use super::player::{Player, StudyObjects};
use crate::error::Result;
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use crate::strength;

/// What a grid measures in each of its rows.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[non_exhaustive]
pub enum StudyMeasure {
    /// Each seat's chance and the gap, as [`Fairness`](crate::Fairness) finds them.
    #[default]
    Fairness,
    /// The edge of skill: an agent's lead over a rival in the [`Arena`](crate::Arena).
    Arena,
    /// How games go: length, ties, changes of lead and the empires that are left.
    Course,
    /// How much of a result is due to placement, turn order, deal and play.
    Causes,
}

impl StudyMeasure {
    pub(super) const NAMED: [(&str, Self); 4] = [
        ("fairness", Self::Fairness),
        ("arena", Self::Arena),
        ("course", Self::Course),
        ("causes", Self::Causes),
    ];
}

impl fmt::Display for StudyMeasure {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let named = Self::NAMED.iter().find(|(_, measure)| measure == self);
        f.pad(named.map_or("", |(name, _)| name))
    }
}

/// One step from a layout's own rules towards those of a row.
#[derive(Clone, Debug)]
pub(super) enum Change {
    /// A rules file or a built-in name.
    File(PathBuf),
    /// A setting and its value.
    Set(&'static str, String),
}

/// The alternatives of `rules`, or of one setting. A row takes one from every axis.
#[derive(Clone, Debug)]
pub(super) struct Axis {
    pub key: &'static str,
    pub choices: Vec<Vec<Change>>,
}

/// One choice from every axis: the rules, and their settings that are not the defaults.
pub(super) type Variant = (Rules, Vec<(String, String)>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Grid {
    pub name: String,
    pub title: Option<String>,
    pub measure: StudyMeasure,
    pub layouts: Vec<Layout>,
    /// `rules` first, so that a setting overrides a file.
    #[serde(skip)]
    pub axes: Vec<Axis>,
    /// In a packed study, what the axes come to on each layout, with their files read.
    pub packed: Option<Vec<Vec<Variant>>>,
    pub agents: Vec<Player>,
    pub rivals: Vec<Player>,
    /// With none, the measure chooses.
    pub orders: Vec<Order>,
    pub games: Option<u64>,
    pub placements: Option<usize>,
    /// The games on each placement, in place of `games`.
    pub placement_games: Option<u64>,
    pub tolerance: Option<f64>,
    /// The rounds after which the empires are counted.
    pub rounds: Vec<u64>,
    /// Where the files that it names are looked for.
    #[serde(skip)]
    pub folder: Option<PathBuf>,
    /// What its placeholders stand for.
    #[serde(skip)]
    pub objects: Arc<StudyObjects>,
}

/// One combination.
pub(super) struct Case<'a> {
    pub layout: &'a Layout,
    pub rules: Rules,
    /// The settings that are not the defaults.
    pub settings: Vec<(String, String)>,
    pub agent: &'a Player,
    pub rival: Option<&'a Player>,
    pub order: Order,
}

impl Grid {
    /// The number of combinations, found without making them.
    pub(super) fn size(&self) -> usize {
        let orders = self.layouts.iter().map(|layout| self.orders_on(layout).len()).sum();
        let axes = self.axes.iter().map(|axis| axis.choices.len());
        let axes = axes.chain(self.packed.iter().flatten().map(Vec::len).max());
        axes.chain([self.agents.len(), self.rivals().len()]).fold(orders, usize::saturating_mul)
    }

    /// Whether a row is judged placement by placement. Other measures draw one for each game.
    pub(super) fn has_placements(&self, case: &Case<'_>) -> bool {
        self.measure == StudyMeasure::Fairness && case.layout.capitals(&case.rules).is_none()
    }

    /// By layout, then by rules, agent, rival and order.
    pub(super) fn cases(&self) -> Result<Vec<Case<'_>>> {
        let mut cases = Vec::new();
        for (layout, variants) in self.layouts.iter().zip(self.variants_by_layout()?) {
            for (rules, settings) in variants {
                for agent in &self.agents {
                    for rival in self.rivals() {
                        cases.extend(self.orders_on(layout).into_iter().map(|order| {
                            let (rules, settings) = (rules.clone(), settings.clone());
                            Case { layout, rules, settings, agent, rival, order }
                        }));
                    }
                }
            }
        }
        Ok(cases)
    }

    /// For each layout, the different rules that the axes give.
    pub(super) fn variants_by_layout(&self) -> Result<Vec<Vec<Variant>>> {
        let all = self.variants();
        let on = |layout: &Layout| {
            let mut variants: Vec<Variant> = Vec::new();
            for changes in &all {
                let rules = self.changed(layout.rules(), changes)?;
                // A setting may undo what sets two rules files apart.
                if variants.iter().all(|(seen, _)| *seen != rules) {
                    let settings = settings(&rules, changes);
                    variants.push((rules, settings));
                }
            }
            Ok(variants)
        };
        self.packed.clone().map_or_else(|| self.layouts.iter().map(on).collect(), Ok)
    }

    pub(super) fn changed(&self, mut rules: Rules, changes: &[&Change]) -> Result<Rules> {
        for change in changes {
            match change {
                Change::File(file) => rules.apply(file)?,
                Change::Set(key, value) => rules.assign(key, value, self.folder.as_deref())?,
            }
        }
        Ok(rules)
    }

    /// Every way to take one choice from each axis. The last axis varies fastest.
    fn variants(&self) -> Vec<Vec<&Change>> {
        let mut variants = vec![Vec::new()];
        for axis in &self.axes {
            let mut longer = Vec::new();
            for variant in &variants {
                let with = |choice| variant.iter().copied().chain(choice).collect();
                longer.extend(axis.choices.iter().map(with));
            }
            variants = longer;
        }
        variants
    }

    fn rivals(&self) -> Vec<Option<&Player>> {
        match self.measure {
            StudyMeasure::Arena => self.rivals.iter().map(Some).collect(),
            _ => vec![None],
        }
    }

    fn orders_on(&self, layout: &Layout) -> Vec<Order> {
        match self.measure {
            StudyMeasure::Causes => vec![Order::Lot],
            _ if !self.orders.is_empty() => self.orders.clone(),
            StudyMeasure::Fairness => layout.usual_orders(),
            StudyMeasure::Arena | StudyMeasure::Course => vec![layout.own_order()],
        }
    }
}

/// The changes from the defaults. A strength table is called by the file that brought it.
fn settings(rules: &Rules, changes: &[&Change]) -> Vec<(String, String)> {
    let source = changes.iter().rev().find_map(|change| match change {
        Change::Set("strength", value) => Some(value.clone()),
        Change::File(file) => Some(format!("table of {}", file.file_name()?.display())),
        Change::Set(..) => None,
    });
    let named = |(key, value): (&str, String)| match (key, &rules.strength) {
        ("strength", strength::Measure::Table(_)) => (key.into(), source.clone().unwrap_or(value)),
        _ => (key.into(), value),
    };
    rules.changes().into_iter().map(named).collect()
}
