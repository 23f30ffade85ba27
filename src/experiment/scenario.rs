//! Where a job's games come from.

use crate::error::Result;
use crate::grid::Cell;
use crate::rng::hex_fingerprint;
use crate::rules::Rules;
use crate::setup::{Deal, Dealer, Layout, Order};

/// A layout under some rules in one turn order: its dealer, and what results say about it.
#[derive(Clone)]
pub(super) struct Scenario {
    pub dealer: Dealer,
    pub layout: String,
    pub from_record: bool,
    pub order: String,
    /// What a reader of the result should know.
    pub notes: Vec<String>,
    pub seed: u64,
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
        Self { dealer: self.dealer.with_seed(seed), seed, lineup: Some(lineup), ..self.clone() }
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

/// Tells apart layouts that have one name, such as a file before and after an edit.
pub(super) fn deal_fingerprint(deal: &Deal) -> String {
    let game = deal.game();
    let square = |&cell: &Cell| {
        let owner = game.owner(cell).map_or(0, |seat| seat.number());
        [cell.row(), cell.column(), game.value(cell).unwrap_or(0).into(), owner]
    };
    let squares = game.board().cells().iter().flat_map(square);
    let numbers = squares.chain(game.order().iter().map(|seat| seat.number()));
    let words = numbers.map(|number| number as u64).chain([game.moves_played(), deal.play_key()]);
    hex_fingerprint(words.flat_map(u64::to_le_bytes))
}
