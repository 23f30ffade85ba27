//! Seeded experiments on all cores: how fair a layout is, and how strong agents are.
//!
//! | to learn | run | and get |
//! |---|---|---|
//! | each seat's chance | [`Fairness`] | [`FairnessResult`], or for several layouts, orders and agents [`FairnessRun`] |
//! | which agent is better | [`Arena`] | [`ArenaResult`] |
//! | how strong one agent is, by a standard | [`Benchmark`] | [`BenchmarkResult`] |
//! | how the answers vary with layouts, settings and agents | [`Study`] | [`StudyResult`] |
//! | a fairer layout, or a rule that makes one fair | [`Balance`] | [`BalanceResult`], or [`Remedies`] |
//! | each side's chance under rules of your own | [`OwnGame`] | [`OwnGameResult`] |
//! | what happened in one game | [`Match`] | a record |
//!
//! A [`Runner`] sets threads, progress, checkpoints and shards. [`Results`] loads and merges files.

mod arena;
#[cfg(feature = "files")]
mod balance;
mod benchmark;
mod character;
mod clock;
mod distinct;
mod entrant;
mod envelope;
mod fairness;
#[cfg(feature = "files")]
mod files;
mod forfeits;
mod options;
mod own_game;
mod referee;
mod runner;
mod scenario;
#[cfg(feature = "files")]
mod study;
mod verdict;

pub use crate::play::Match;
pub use arena::{AgentResult, Arena, ArenaDetails, ArenaResult, ArenaTallies, HeadToHead};
#[cfg(feature = "report")]
pub(crate) use balance::RemedyKind;
#[cfg(feature = "files")]
pub use balance::{Balance, BalanceResult, Confirmation, Remedies, Remedy};
#[cfg(feature = "report")]
pub(crate) use benchmark::Part;
pub use benchmark::{Benchmark, BenchmarkResult, Puzzle};
#[cfg(feature = "report")]
pub(crate) use character::{Aspect, AspectFigure};
pub use fairness::{
    BoardResult, Fairness, FairnessDetails, FairnessResult, FairnessRun, LiveRun, ShardTallies,
    SideShare, Tallies,
};
#[cfg(feature = "report")]
pub(crate) use fairness::{Explanation, Frequency, GapPart, Role};
#[cfg(feature = "files")]
pub use files::Results;
pub use forfeits::Forfeits;
pub use options::{Progress, Runner, Shard};
pub use own_game::{OwnGame, OwnGameResult};
#[cfg(feature = "files")]
pub(crate) use study::StudyMeasure;
#[cfg(feature = "files")]
pub use study::{GridResult, Study, StudyFigure, StudyResult, StudyRow};
pub use verdict::Withheld;
