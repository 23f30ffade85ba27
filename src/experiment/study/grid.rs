//! One grid of a study, and the combinations that it stands for.

use std::collections::BTreeSet;
use std::fmt;

use serde::{Deserialize, Serialize};

use crate::agents::Spec;
use crate::rules::Rules;
use crate::setup::{Layout, Order};
use crate::text::word_enums;

word_enums! {
    /// What a grid measures in each of its rows.
    #[derive(Default)]
    pub(crate) enum StudyMeasure {
        #[default]
        Fairness = "fairness",
        /// An agent's lead over a rival.
        Arena = "arena",
        /// How games go: length, ties, changes of lead and the empires that are left.
        Course = "course",
        /// How much of a result is due to placement, turn order, deal and play.
        Causes = "causes",
        /// What kind of game it is: whether skill tells, and how early a game is settled.
        Character = "character",
    }
}

/// An agent of a study.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub(super) enum Player {
    Spec(Spec),
    /// The agent that [`Study::own_agent`](super::Study::own_agent) supplies under this name.
    Own(String),
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Spec(spec) => spec.fmt(f),
            Self::Own(name) => name.fmt(f),
        }
    }
}

/// Rules, with the settings in which they differ from the defaults.
pub(super) type Variant = (Rules, Vec<(String, String)>);

#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Grid {
    pub name: String,
    pub title: Option<String>,
    pub measure: StudyMeasure,
    pub layouts: Vec<(Layout, Vec<Variant>)>,
    pub agents: Vec<Player>,
    /// The opponents in an arena.
    pub rivals: Vec<Player>,
    /// Who replays an agent's deals in `causes`. With none, the agent does, on twice its budget.
    pub peers: Vec<Player>,
    /// With none, the measure chooses.
    pub orders: Vec<Order>,
    pub games: Option<u64>,
    pub placements: Option<usize>,
    /// The games on each placement, in place of `games`.
    pub placement_games: Option<u64>,
    pub tolerance: Option<f64>,
    /// The rounds after which the empires are counted.
    pub rounds: Vec<u64>,
}

/// One combination, which makes a row.
pub(super) struct Case<'a> {
    pub layout: &'a Layout,
    pub rules: &'a Rules,
    pub settings: &'a [(String, String)],
    pub agent: &'a Player,
    /// The agent's rival or its peer.
    pub other: Option<Player>,
    pub order: Order,
}

impl Grid {
    /// The rows for each variant of a layout, counted without making them.
    pub fn rows_on(&self, layout: &Layout) -> usize {
        let others = self.agents.first().map_or(0, |agent| self.others(agent).len());
        (self.agents.len() * others).saturating_mul(self.orders_on(layout).len())
    }

    /// Whether a row is judged placement by placement. Other measures draw one for each game.
    pub fn has_placements(&self, case: &Case<'_>) -> bool {
        self.measure == StudyMeasure::Fairness && case.layout.capitals(case.rules).is_none()
    }

    /// By layout, then by rules, agent, rival or peer, and order.
    pub fn cases(&self) -> Vec<Case<'_>> {
        let mut cases = Vec::new();
        for (layout, variants) in &self.layouts {
            for (rules, settings) in variants {
                for agent in &self.agents {
                    for other in self.others(agent) {
                        for order in self.orders_on(layout) {
                            let other = other.clone();
                            cases.push(Case { layout, rules, settings, agent, other, order });
                        }
                    }
                }
            }
        }
        cases
    }

    /// An agent's rival or peer in each of its rows. No agent is its own peer.
    fn others(&self, agent: &Player) -> Vec<Option<Player>> {
        let differs = |peer: &Player| match (agent, peer) {
            (Player::Spec(agent), Player::Spec(peer)) => agent.spec() != peer.spec(),
            _ => agent.to_string() != peer.to_string(),
        };
        match (self.measure, agent) {
            (StudyMeasure::Arena, _) => self.rivals.iter().cloned().map(Some).collect(),
            (StudyMeasure::Causes, _) if !self.peers.is_empty() => {
                self.peers.iter().map(|peer| Some(peer.clone()).filter(differs)).collect()
            }
            (StudyMeasure::Causes, Player::Spec(spec)) => {
                vec![spec.with_doubled_budget().map(Player::Spec)]
            }
            _ => vec![None],
        }
    }

    fn orders_on(&self, layout: &Layout) -> Vec<Order> {
        match self.measure {
            StudyMeasure::Causes => vec![Order::Lot],
            _ if !self.orders.is_empty() => self.orders.clone(),
            StudyMeasure::Fairness => layout.usual_orders(),
            _ => vec![layout.own_order()],
        }
    }
}

/// The items without duplicates, in their order.
pub(super) fn distinct<T, K: Ord>(mut items: Vec<T>, name: impl Fn(&T) -> K) -> Vec<T> {
    let mut seen = BTreeSet::new();
    items.retain(|item| seen.insert(name(item)));
    items
}
