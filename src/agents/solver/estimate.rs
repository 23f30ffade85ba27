//! First proof numbers for a duel, from a small network. They steer the search and never decide its
//! answer.
//!
//! The network has one hidden layer of integer units over one-hot inputs. It predicts the odds that
//! the mover wins, and the work that a proof of each result takes. It sees strengths only as levels,
//! so it serves any formula. `training.rs` makes its weights.

use super::position::{DuelBoard, Position};
use super::table::Costs;
use crate::grid::Bits;

pub(super) const UNITS: usize = 32;
/// The base-2 logarithms of the mover's odds, of the nodes to prove a win, and to prove a loss.
pub(super) const OUTPUTS: usize = 3;
/// A weight is stored as a signed byte, this many times its value.
pub(super) const SCALE: f32 = 64.0;

/// Strengths are scaled to this many levels.
const LEVELS: usize = 32;
/// Higher card values count as the highest of these.
const VALUES: usize = 20;
/// An empire's outlook is its mean level after each of these gains of points.
const GAINS: [std::ops::Range<usize>; 4] = [1..8, 8..16, 16..26, 26..40];
/// A lead in levels counts up to this either way.
const LEAD: usize = 10;
const EMPIRE_INPUTS: usize = 2 * VALUES + (GAINS.len() + 3) * LEVELS;
const STAGE_INPUTS: usize = 16 + 3 + 2 * EMPIRE_INPUTS + 4 * (2 * LEAD + 1);
/// Each distance up to this has weights of its own.
const STAGES: usize = 4;
pub(super) const INPUTS: usize = STAGES * STAGE_INPUTS;
/// The most inputs that a position sets: one for each frontier cell, and a few more.
pub(super) const MOST_SET: usize = 256;

/// The rows of the inputs, and then those of the outputs.
#[derive(Debug)]
#[repr(align(64))]
pub(super) struct Weights(pub [u8; (INPUTS + OUTPUTS) * UNITS]);

pub(super) static WEIGHTS: Weights = Weights(*include_bytes!("../../../data/proof-costs.bin"));

#[derive(Debug)]
pub(super) struct Estimator {
    weights: &'static Weights,
    /// By points, padded so that any card can be added.
    levels: Vec<u8>,
    outlooks: Vec<[u8; GAINS.len()]>,
}

impl Estimator {
    /// `ranks` has the rank of each total of points.
    pub fn new(ranks: &[u32], weights: &'static Weights) -> Self {
        let count = ranks.iter().max().map_or(1, |&top| top as usize + 1);
        let level = |&rank: &u32| (rank as usize * LEVELS / count) as u8;
        let levels: Vec<u8> = ranks.iter().map(level).chain([0; 64]).collect();
        let mean =
            |levels: &[u8]| levels.iter().map(|&l| usize::from(l)).sum::<usize>() / levels.len();
        let outlook = |points| GAINS.map(|gains| mean(&levels[points..][gains]) as u8);
        Self { weights, outlooks: (0..ranks.len()).map(outlook).collect(), levels }
    }

    /// Writes the inputs that a position sets, and returns their number.
    #[inline(always)]
    pub fn inputs(
        &self,
        board: &DuelBoard,
        position: &Position,
        set: &mut [u16; MOST_SET],
    ) -> usize {
        let Position { mover, waiter, neutral, double_moves, .. } = position;
        let distance = usize::from(position.distance).max(1);
        let (mut group, mut count) = ((distance.min(STAGES) - 1) * STAGE_INPUTS, 0);
        let mut add = |input: usize| {
            set[count % MOST_SET] = input as u16;
            count += 1;
        };
        add(group + usize::from(position.distance).min(15));
        add(group + 16 + usize::from(*double_moves != 0) + usize::from(position.keeps_turn()));
        group += 16 + 3;
        // Each empire's level now, its best after a move, and its best after a move toward the other.
        let mut strengths = [[0; 3]; 2];
        for (strengths, (own, other)) in
            strengths.iter_mut().zip([(mover, waiter), (waiter, mover)])
        {
            let (points, within) = (own.points as usize, &board.within[distance]);
            let levels: &[u8; 64] = self.levels[points..].first_chunk().expect("it is padded");
            let (mut best, mut best_closer) = (0, 0);
            for cell in Bits::of(own.reach & neutral) {
                let value = usize::from(board.values[cell % 64]) % 64;
                let is_closer = within[cell % 64] & other.cells != 0;
                best = levels[value].max(best);
                best_closer = (levels[value] * u8::from(is_closer)).max(best_closer);
                add(group + usize::from(is_closer) * VALUES + value.min(VALUES - 1));
            }
            group += 2 * VALUES;
            *strengths = [levels[0], best, best_closer];
            for level in self.outlooks[points].into_iter().chain(*strengths) {
                add(group + usize::from(level));
                group += LEVELS;
            }
        }
        let [[_, best, closer], [their_level, their_best, their_closer]] = strengths;
        for (own, other) in
            [(best, their_level), (closer, their_best), (best, their_best), (best, their_closer)]
        {
            add(group + (usize::from(own) + LEAD).saturating_sub(other.into()).min(2 * LEAD));
            group += 2 * LEAD + 1;
        }
        count
    }

    #[inline(always)]
    pub fn costs(&self, board: &DuelBoard, position: &Position) -> Costs {
        let mut set = [0; MOST_SET];
        let count = self.inputs(board, position, &mut set);
        let rows = self.weights.0.as_chunks::<UNITS>().0;
        let mut units = [0i16; UNITS];
        for &input in &set[..count] {
            let row = &rows[usize::from(input)];
            for unit in 0..UNITS {
                units[unit] = units[unit].wrapping_add((row[unit] as i8).into());
            }
        }
        let mut outputs = [0.0; OUTPUTS];
        for (output, row) in outputs.iter_mut().zip(&rows[INPUTS..]) {
            let mut sum = 0;
            for unit in 0..UNITS {
                sum += i32::from(units[unit].max(0)) * i32::from(row[unit] as i8);
            }
            *output = sum as f32 / (SCALE * SCALE);
        }
        // A proof costs its work, divided by the chance that there is one.
        let [odds, win, loss] = outputs;
        let odds = (odds * 0.8).clamp(-8.0, 8.0);
        let work = |nodes: f32| exp2(nodes.clamp(0.0, 30.0) * 0.9);
        Costs { win: work(win) * (1.0 + exp2(-odds)), loss: work(loss) * (1.0 + exp2(odds)) }
    }
}

/// A power of two to within 6%, which is the same on every CPU.
#[inline(always)]
pub(super) fn exp2(exponent: f32) -> f32 {
    f32::from_bits(((exponent + 127.0) * (1 << 23) as f32) as i32 as u32)
}
