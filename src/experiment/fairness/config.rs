//! What a fairness job plays and how it is judged, as plain data.

use serde::{Deserialize, Serialize};

use super::{FairnessResult, PlacementResult, SideShare};
use crate::experiment::Withheld;
use crate::experiment::entrant::FileHashes;
use crate::game::Seat;
use crate::grid::Cell;
use crate::rules::Rules;

/// The [configuration](crate::experiment::runner::Job::config) of one layout in one order. The
/// fields are those of its result.
#[derive(Clone, Serialize, Deserialize)]
#[serde(tag = "kind", rename = "fairness")]
pub(in crate::experiment) struct FairnessConfig {
    pub layout: String,
    pub seed: u64,
    pub order: String,
    pub agent: String,
    #[serde(default)]
    pub files: FileHashes,
    pub rules: Rules,
    /// Their number, where the capitals have no fixed cells.
    pub placements: Option<usize>,
    pub tolerance: f64,
    pub until_decided: bool,
    /// Whether the events of each game are counted too.
    #[serde(default)]
    pub explain: bool,
    pub first_deal: String,
    #[serde(default)]
    pub derived: FairnessDetails,
}

/// What a fairness result shows beside its identity.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct FairnessDetails {
    pub from_record: bool,
    /// Whether nobody can do anything but pass.
    pub no_moves: bool,
    /// Whether the deals are solved, not played.
    pub solves: bool,
    /// Whether the games asked for are every possible start, each once.
    pub is_exhaustive: bool,
    pub reproducible: bool,
    pub notes: Vec<String>,
    pub symmetric: bool,
    pub fair_by_lot: bool,
    pub own_order: bool,
    pub seats_are_suits: bool,
    pub anytime: bool,
    pub bias_by_lot: f64,
    pub games_asked: u64,
    pub grid: Vec<String>,
    /// One for each placement. A fixed layout has one.
    pub seatings: Vec<Seating>,
}

/// Where the sides of one placement are.
#[derive(Clone, Default, Serialize, Deserialize)]
pub(in crate::experiment) struct Seating {
    /// The board's rows, unless they are those of the first placement.
    pub grid: Option<Vec<String>>,
    pub capitals: Vec<Cell>,
    /// The seats of each side.
    pub sides: Vec<Vec<Seat>>,
}

impl FairnessResult {
    pub(in crate::experiment) fn config(&self) -> FairnessConfig {
        let seating =
            |grid: &Option<Vec<String>>, capitals: &[Cell], sides: &[SideShare]| Seating {
                grid: grid.clone(),
                capitals: capitals.to_vec(),
                sides: sides.iter().map(|side| side.seats.clone()).collect(),
            };
        let of_placement = |one: &PlacementResult| seating(&one.grid, &one.capitals, &one.sides);
        FairnessConfig {
            layout: self.layout.clone(),
            seed: self.seed,
            order: self.order.clone(),
            agent: self.agent.clone(),
            files: self.files.clone(),
            rules: self.rules.clone(),
            placements: self.placements.map(|placements| placements.count),
            tolerance: self.tolerance,
            until_decided: self.until_decided,
            explain: self.explanation.is_some(),
            first_deal: self.first_deal.clone(),
            derived: FairnessDetails {
                from_record: self.from_record,
                no_moves: self.withheld == Some(Withheld::NoMoves),
                solves: self.unsolved.is_some(),
                is_exhaustive: self.exhaustive,
                reproducible: self.reproducible,
                notes: self.notes.clone(),
                symmetric: self.symmetric,
                fair_by_lot: self.fair_by_lot,
                own_order: self.own_order,
                seats_are_suits: self.seats_are_suits,
                anytime: self.anytime,
                bias_by_lot: self.known_bias(),
                games_asked: self.games_asked,
                grid: self.grid.clone(),
                seatings: match self.placements {
                    Some(_) => self.by_placement.iter().map(of_placement).collect(),
                    None => vec![seating(&None, &self.capitals, &self.sides)],
                },
            },
        }
    }

    /// The bias by lot. A file of an earlier version does not have it, so there a verdict that was
    /// withheld for a bias stays withheld.
    pub(super) fn known_bias(&self) -> f64 {
        self.bias_by_lot.unwrap_or(f64::from(self.withheld == Some(Withheld::BiasedAgent)))
    }
}
