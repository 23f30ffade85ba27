//! Who plays which side in each game of an arena.
//!
//! A deal is played in a *block* of games in which each of its agents has every side equally
//! often. A *cycle* is the fewest blocks in which every lineup comes once.

use crate::error::{Result, bail};
use crate::limits;
use crate::rng::Rng;
use crate::stats::Matchup;

#[derive(Clone, Debug)]
pub(in crate::experiment) enum Schedule {
    /// Each deal takes the next lineup, and rotates it through the sides.
    Rotating(Vec<Vec<usize>>),
    /// This many agents share the sides evenly, and pass them on from game to game. A block then
    /// has the same length on a map with any number of capitals.
    Even(usize),
}

impl Schedule {
    /// The schedule without a lineup, for a number of sides; `None` if that varies from deal to deal.
    pub(super) fn new(agents: usize, sides: Option<usize>, is_map: bool) -> Result<Self> {
        let Some(sides) = sides else { return Ok(Self::Even(agents)) };
        Ok(if agents >= sides {
            Self::Rotating(subsets(agents, sides)?)
        } else if is_map || sides > 4 {
            Self::Even(agents)
        } else if (agents, sides) == (2, 4) {
            Self::Rotating(vec![vec![0, 1, 1, 1]])
        } else {
            let doubling = |agent| (0..agents).chain([agent]).collect();
            Self::Rotating((0..agents).map(doubling).collect())
        })
    }

    /// The default for a league, where no lineup may favour the agent that is named first, and most
    /// should outlast the arrival of another. Each lineup is in ascending order. A pair that is
    /// shorter than the sides shares them evenly.
    pub(super) fn league(agents: usize, sides: Option<usize>, is_map: bool) -> Result<Self> {
        Ok(Self::Rotating(match (Self::new(agents, sides, is_map)?, sides) {
            (Self::Even(_), _) => subsets(agents, 2)?,
            (_, Some(4)) if agents < 4 => {
                subsets(agents, 2)?.iter().map(|pair| pair.repeat(2)).map(sorted).collect()
            }
            (Self::Rotating(lineups), _) => lineups.into_iter().map(sorted).collect(),
        }))
    }

    /// The lineups that take turns; none if the sides are shared evenly.
    pub fn lineups(&self) -> &[Vec<usize>] {
        if let Self::Rotating(lineups) = self { lineups } else { &[] }
    }

    /// The games of a deal.
    pub fn block(&self) -> u64 {
        match self {
            Self::Rotating(lineups) => lineups[0].len() as u64,
            Self::Even(agents) => *agents as u64,
        }
    }

    /// The games of a cycle.
    pub fn cycle(&self) -> u64 {
        match self {
            Self::Rotating(lineups) => self.block() * lineups.len() as u64,
            Self::Even(_) => self.block(),
        }
    }

    /// The agents of a game's lineup in ascending order, and its number among that lineup's games.
    pub(super) fn place(&self, game: u64) -> (Vec<usize>, u64) {
        let (block, cycle) = (self.block(), self.cycle());
        let agents = match self {
            Self::Rotating(lineups) => sorted(lineups[(game % cycle / block) as usize].clone()),
            Self::Even(agents) => (0..*agents).collect(),
        };
        (agents, game / cycle * block + game % block)
    }

    /// The agent of each side in the first game of a deal. `rng` decides who sits next to whom.
    pub(super) fn seating(&self, deal: u64, sides: usize, rng: &mut Rng) -> Result<Vec<usize>> {
        let mut seating: Vec<usize> = match self {
            Self::Rotating(lineups) => lineups[(deal % lineups.len() as u64) as usize].clone(),
            Self::Even(agents) => (0..*agents).cycle().take(sides).collect(),
        };
        if seating.len() != sides {
            bail!(Setting, "the lineup names {} agents for {sides} sides", seating.len());
        }
        rng.shuffle(&mut seating);
        Ok(seating)
    }

    /// The agent of each side, `rotation` games into the block.
    pub(super) fn lineup(&self, seating: &[usize], rotation: usize) -> Vec<usize> {
        let mut lineup = seating.to_vec();
        match self {
            Self::Rotating(_) => lineup.rotate_right(rotation),
            Self::Even(agents) => lineup.iter_mut().for_each(|at| *at = (*at + rotation) % agents),
        }
        lineup
    }

    /// Who meets in a block, from the seating of any of its games.
    pub(super) fn matchup(&self, seating: &[usize]) -> Matchup {
        match self {
            Self::Rotating(_) => Matchup::new(&vec![seating; seating.len()]),
            Self::Even(agents) => Matchup::new(
                &(0..*agents).map(|rotation| self.lineup(seating, rotation)).collect::<Vec<_>>(),
            ),
        }
    }
}

pub(super) fn sorted<T: Ord>(mut lineup: Vec<T>) -> Vec<T> {
    lineup.sort_unstable();
    lineup
}

/// Every choice of `size` of the agents.
fn subsets(agents: usize, size: usize) -> Result<Vec<Vec<usize>>> {
    let mut subsets = vec![Vec::new()];
    for left in (0..size).rev() {
        let extend = |subset: &Vec<usize>| {
            let (subset, next) = (subset.clone(), subset.last().map_or(0, |last| last + 1));
            (next..agents - left).map(move |agent| [&subset[..], &[agent]].concat())
        };
        subsets = subsets.iter().flat_map(extend).take(limits::LINEUPS + 1).collect();
    }
    if subsets.len() > limits::LINEUPS {
        let limit = limits::LINEUPS;
        bail!(Limit, "{agents} agents on {size} sides make more lineups than the limit of {limit}");
    }
    Ok(subsets)
}
