//! What a search varies: a layout and, if allowed, the settings `sequence` and `capitals`.

use super::constraints::Constraints;
use super::shape::Shape;
use super::space::LayoutSpace;
use crate::error::Result;
use crate::rng::{Rng, fingerprint};
use crate::rules::{Rules, Sequence};
use crate::setup::{Dealer, Layout, Order};

const SEQUENCES: [Sequence; 3] = [Sequence::Cycle, Sequence::Snake, Sequence::Rotate];
/// A capital's value stays this close to the original's, which reaches every last digit.
const MAX_HEAD_START: u16 = 10;

#[derive(Clone, PartialEq)]
pub(super) struct Design {
    pub shape: Shape,
    pub rules: Rules,
}

impl Design {
    /// A hash that it shares with its rotations and mirror images.
    pub fn canonical_hash(&self) -> u64 {
        let Shape { cells, capitals } = self.shape.canonical();
        let squares = cells.into_iter().chain(capitals).flat_map(|(row, column)| [row, column]);
        let values = self.rules.capitals.iter().flatten().map(|&value| i32::from(value));
        let numbers = squares.chain([self.rules.sequence as i32]).chain(values);
        fingerprint(numbers.flat_map(i32::to_le_bytes))
    }
}

pub(super) struct DesignSpace {
    pub layouts: LayoutSpace,
    pub original: Design,
    /// The original's value of each capital, if the rules may change.
    values: Option<Vec<u16>>,
}

impl DesignSpace {
    pub fn new(layout: &Layout, rules: &Rules, constraints: &Constraints) -> Result<Self> {
        let layouts = LayoutSpace::new(layout, rules, constraints)?;
        let original = Design { shape: layouts.original.clone(), rules: rules.clone() };
        let values =
            constraints.changes_rules.then(|| capital_values(layout, rules)).transpose()?;
        Ok(Self { layouts, original, values })
    }

    pub fn allows(&self, Design { shape, rules }: &Design) -> bool {
        // A head start can need totals that a strength table lacks.
        let can_be_dealt = || shape.layout().and_then(|layout| capital_values(&layout, rules));
        self.layouts.allows(shape)
            && (rules.capitals == self.original.rules.capitals || can_be_dealt().is_ok())
    }

    pub fn random_start(&self, rng: &mut Rng) -> Design {
        let mut design = Design { shape: self.layouts.random_start(rng), ..self.original.clone() };
        if let Some(values) = &self.values {
            design.rules.sequence = SEQUENCES[rng.below(SEQUENCES.len())];
            while rng.below(3) == 0 {
                self.change_a_capital(&mut design.rules, values, rng);
            }
        }
        design
    }

    /// Changes either the layout or one setting.
    pub fn mutate(&self, parent: &Design, rng: &mut Rng) -> Design {
        let mut design = parent.clone();
        match self.values.as_ref().map(|values| (values, rng.below(8))) {
            Some((_, 0)) => design.rules.sequence = SEQUENCES[rng.below(SEQUENCES.len())],
            Some((values, 1..4)) => self.change_a_capital(&mut design.rules, values, rng),
            _ => design.shape = self.layouts.mutate(&parent.shape, rng),
        }
        design
    }

    fn change_a_capital(&self, rules: &mut Rules, original: &[u16], rng: &mut Rng) {
        let mut values = rules.capitals.clone().unwrap_or_else(|| original.to_vec());
        let seat = rng.below(values.len());
        let change = rng.below(2 * usize::from(MAX_HEAD_START) + 1) as u16;
        values[seat] = (original[seat] + change).saturating_sub(MAX_HEAD_START);
        rules.capitals =
            if values == original { self.original.rules.capitals.clone() } else { Some(values) };
    }
}

fn capital_values(layout: &Layout, rules: &Rules) -> Result<Vec<u16>> {
    let deal = Dealer::new(layout, rules, &Order::Fixed, 1)?.deal(0)?;
    let game = deal.game();
    Ok(deal.capitals().iter().filter_map(|&capital| game.value(capital)).collect())
}
