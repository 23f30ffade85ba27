//! The solved positions. `examples/make_suite.rs` writes their file, whose head explains it.

use std::sync::LazyLock;

use crate::error::Result;
use crate::game::Move;
use crate::rules::Rules;
use crate::setup::{Dealer, Layout, Order};

/// Raise it with any change that could move an agent's figures: to the suite, the defence, the
/// pool or the seeds.
pub(super) const BENCHMARK_VERSION: u64 = 1;
/// The seed of all the benchmark's deals.
const SEED: u64 = 25;

/// Deals the benchmark's games for two seats or four.
pub(super) fn dealer(seats: usize) -> Result<Dealer> {
    let mut rules = Rules::default();
    if seats == 2 {
        rules.set("seats", "2")?;
    }
    Dealer::new(&Layout::builtin("8x8")?, &rules, &Order::Fixed, SEED)
}

/// In the order of their deals.
pub(super) static SUITE: LazyLock<Vec<SolvedPosition>> = LazyLock::new(|| {
    let lines = include_str!("../../../data/suite-1.txt").lines();
    let deals = lines.filter(|line| !line.starts_with('#')).map(positions_of_deal);
    deals.flat_map(|positions| positions.expect("a test reads the suite")).collect()
});

/// A position of the duel that the mover wins, but only by a few of its moves.
#[derive(Debug)]
pub(super) struct SolvedPosition {
    pub deal: u64,
    /// The moves that lead to it.
    pub moves: Vec<Move>,
    pub winning: Vec<Move>,
    /// The mover's own moves in its fastest forced win, or 9 if they are more.
    pub win_in: u64,
}

impl SolvedPosition {
    /// The grades of difficulty, and then the stages.
    pub const GROUPS: [&str; 6] = ["easy", "medium", "hard", "opening", "middle", "ending"];

    /// Its difficulty and its stage.
    pub fn groups(&self) -> [&'static str; 2] {
        let difficulty = [4, 7].partition_point(|&most| most < self.win_in);
        let stage = [12, 18].partition_point(|&most| most < self.moves.len());
        [Self::GROUPS[difficulty], Self::GROUPS[3 + stage]]
    }
}

fn positions_of_deal(line: &str) -> Option<Vec<SolvedPosition>> {
    let annex = |cell: &str| cell.parse().ok().map(Move::Annex);
    let mut words = line.split(' ');
    let (deal, mut moves, mut positions) = (words.next()?.parse().ok()?, Vec::new(), Vec::new());
    for word in words {
        match word.split_once('#') {
            None => moves.push(annex(word)?),
            Some((cells, win_in)) => positions.push(SolvedPosition {
                deal,
                moves: moves.clone(),
                winning: cells.split(',').map(annex).collect::<Option<_>>()?,
                win_in: win_in.parse().ok()?,
            }),
        }
    }
    Some(positions)
}
