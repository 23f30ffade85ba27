//! Seeded experiments on all cores: how fair a layout is, and how strong agents are.
//!
//! | to learn | run | and get |
//! |---|---|---|
//! | each seat's chance | [`Fairness`] | [`FairnessResult`], or for several layouts, orders and agents [`FairnessRun`] |
//! | which agent is better | [`Arena`] | [`ArenaResult`] |
//! | how the answers vary with layouts, settings and agents | [`Study`] | [`StudyResult`] |
//! | a fairer layout | [`Balance`] | [`BalanceResult`] |
//! | each side's chance under rules of your own | [`OwnGame`] | [`OwnGameResult`] |
//! | what happened in one game | [`Match`] | a record |
//!
//! A [`Runner`] sets threads, progress, checkpoints and shards. [`Results`] loads and merges files.

mod arena;
mod balance;
mod clock;
mod distinct;
mod entrant;
mod fairness;
mod forfeits;
mod identity;
mod merge;
mod own;
mod referee;
mod results;
mod runner;
mod scenario;
mod settings;
mod shard;
mod stored;
mod study;
mod verdict;
mod window;

pub use crate::play::Match;
pub use arena::{AgentResult, Arena, ArenaResult, ArenaTallies, HeadToHead};
pub use balance::{Balance, BalanceResult, Confirmation, Symmetry, parse_squares};
pub use fairness::{
    Endings, Explanation, Fairness, FairnessResult, FairnessRun, Frequency, GapPart, LiveRun,
    PlacementResult, Placements, Role, SeatExplanation, ShardTallies, SideShare, Tallies,
    TurnShare,
};
pub use forfeits::Forfeits;
pub use own::{OwnGame, OwnGameResult};
pub use results::Results;
pub use runner::{Progress, Runner};
pub use shard::Shard;
pub use study::{GridResult, Study, StudyFigure, StudyMeasure, StudyResult, StudyRow};
pub use verdict::Withheld;
