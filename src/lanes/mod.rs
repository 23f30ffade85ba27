//! Many playouts at once, one in each SIMD lane. This is a copy of the rules in [`crate::game`].
//!
//! Nine moves in ten are annexations. [`batch::LANES`] games go through each turn together, in
//! short loops without branches that the compiler turns into vector code for each instruction set.
//! The loops flag the few games whose move may be of another kind, and [`scalar`] plays those one by
//! one. A lane is dealt a new game at the start of the round after its last one ends.
//!
//! The games are those that `Game::playout_with_key` plays, move for move.

mod batch;
mod deal;
mod greedy;
mod random;
mod scalar;
mod tables;
#[cfg(test)]
mod tests;

use std::ops::Range;

use crate::cpu::{self, Cpu};
use crate::game::Policy;
use crate::grid::Bits;
use crate::rules::Sides;
use crate::setup::Dealer;
use batch::{LaneBatch, LeftOver};
use deal::DeckBatch;
use tables::LaneTables;

/// How a game ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct LaneOutcome {
    pub(crate) game: u64,
    /// The winners as a set of sides.
    pub(crate) sides: u8,
    /// The winners as a set of the sides' places in the turn order.
    pub(crate) turns: u8,
    pub(crate) moves: u32,
}

/// The games of one dealer and one policy.
#[derive(Debug)]
pub(crate) struct Lanes<'a> {
    dealer: &'a Dealer,
    policy: Policy,
    tables: LaneTables<'a>,
}

impl<'a> Lanes<'a> {
    /// With fewer games than this, most lanes would idle.
    pub(crate) const FEWEST_GAMES: u64 = 64;

    /// `None` unless the lanes can play these games: one deck of up to 16 different values on a
    /// small board, under rules that `FastPaths` lets through.
    pub(crate) fn new(dealer: &'a Dealer, policy: Policy) -> Option<Self> {
        let tables = LaneTables::new(&dealer.shuffled_deck()?, policy)?;
        dealer.history().is_empty().then_some(Self { dealer, policy, tables })
    }

    /// Plays a range of games, and reports each as it ends, which is not in their order.
    pub(crate) fn play(&self, games: Range<u64>, report: &mut dyn FnMut(LaneOutcome)) {
        match self.policy {
            Policy::Random => cpu::dispatch_widest(
                #[inline(always)]
                |cpu| self.run::<false>(cpu, games, report),
            ),
            Policy::Greedy => cpu::dispatch_widest(
                #[inline(always)]
                |cpu| self.run::<true>(cpu, games, report),
            ),
        }
    }

    #[inline(always)]
    fn run<const GREEDY: bool>(
        &self,
        cpu: Cpu,
        games: Range<u64>,
        report: &mut dyn FnMut(LaneOutcome),
    ) {
        let (tables, mut batch) = (&self.tables, LaneBatch::EMPTY);
        let (mut decks, mut games) = (DeckBatch::new(self.dealer.keys(games.start)), games);
        let (sequence, mut round) = (tables.shared.rules.sequence, 0);
        while !games.is_empty() || batch.playing() != 0 {
            let rows = std::array::from_fn(|place| {
                sequence.turn_at(place % tables.seats, round, tables.seats)
            });
            for (lane, game) in Bits::of(!batch.playing()).zip(&mut games) {
                batch.deal(tables, lane, game, rows, &mut decks);
            }
            let playing = batch.playing();
            for &row in &rows[..tables.seats] {
                batch.take_turn::<GREEDY>(tables, cpu, row);
            }
            round += 1;
            for lane in Bits::of(playing & !batch.playing()) {
                report(batch.outcome(tables, cpu, lane));
            }
        }
    }
}

impl LaneBatch {
    /// Each loop handles one kind of move, which keeps its branches predictable.
    #[inline(always)]
    fn take_turn<const GREEDY: bool>(&mut self, tables: &LaneTables, cpu: Cpu, row: usize) {
        let (moving, mut ended) = (self.is_in[row & 3], 0);
        let LeftOver { lanes, giving } = match (GREEDY, tables.shared.rules.sides) {
            (true, Sides::Solo) => self.annex_greedily::<false>(tables, cpu, row),
            (true, Sides::Pairs) => self.annex_greedily::<true>(tables, cpu, row),
            (false, Sides::Solo) => self.annex_at_random::<false>(tables, cpu, row),
            (false, Sides::Pairs) => self.annex_at_random::<true>(tables, cpu, row),
        };
        for lane in Bits::of(lanes & !giving) {
            ended |= u64::from(self.play_scalar::<GREEDY>(tables, cpu, lane, row, false)) << lane;
        }
        for lane in Bits::of(lanes & giving) {
            ended |= u64::from(self.play_scalar::<GREEDY>(tables, cpu, lane, row, true)) << lane;
        }
        self.after_pass = self.after_pass & !moving | std::mem::take(&mut self.passing);
        self.is_in.iter_mut().for_each(|lanes| *lanes &= !ended);
    }
}
