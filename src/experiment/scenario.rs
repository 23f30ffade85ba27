//! Where a job's games come from.

use crate::error::Result;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};

/// A layout under some rules in one turn order: its dealer, and what results say about it.
pub(super) struct Scenario {
    pub dealer: Dealer,
    pub layout: String,
    pub from_record: bool,
    pub order: String,
    /// What a reader of the result should know.
    pub notes: Vec<String>,
    seed: u64,
    /// In a league, the agents that play.
    lineup: Option<String>,
}

impl Scenario {
    pub fn new(layout: &Layout, rules: &Rules, order: &Order, seed: u64) -> Result<Self> {
        Ok(Self {
            dealer: Dealer::new(layout, rules, order, seed)?,
            layout: layout.name().into(),
            from_record: layout.is_record(),
            order: order.to_string(),
            notes: layout.warnings(rules),
            seed,
            lineup: None,
        })
    }

    /// The scenario of one lineup of a league, which has a seed of its own.
    pub fn of_lineup(&self, lineup: String, seed: u64) -> Self {
        Self {
            dealer: self.dealer.with_seed(seed),
            layout: self.layout.clone(),
            from_record: self.from_record,
            order: self.order.clone(),
            notes: Vec::new(),
            seed,
            lineup: Some(lineup),
        }
    }

    pub fn note_unless_reproducible(&mut self, reproducible: bool) {
        let note = "an agent depends on the clock or on another program, so the same seed may give \
                    other figures";
        self.notes.extend((!reproducible).then(|| note.into()));
    }

    /// The context of an error in `game`, such as "game 7": all that it takes to replay it.
    pub fn locate(&self, game: impl std::fmt::Display) -> String {
        let lineup =
            self.lineup.as_ref().map_or(String::new(), |names| format!(", lineup {names}"));
        format!("{}{lineup}, order {}, seed {}, {game}", self.layout, self.order, self.seed)
    }
}
