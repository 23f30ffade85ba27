//! The types that may be a [`Report`](super::Report).

use super::bench::Bench;
use super::layouts::Layouts;
use super::perft::Perft;
use super::start::Start;
use super::strengths::Strengths;
use super::thought::Thought;
use super::{Position, Transcript};
use crate::experiment::{
    ArenaResult, BalanceResult, FairnessResult, FairnessRun, OwnGameResult, Results, StudyResult,
};

/// No other crate can name this trait.
pub trait Sealed {}

impl Sealed for ArenaResult {}
impl Sealed for BalanceResult {}
impl Sealed for Bench {}
impl Sealed for FairnessResult {}
impl Sealed for FairnessRun {}
impl Sealed for Layouts {}
impl Sealed for OwnGameResult {}
impl Sealed for Perft {}
impl Sealed for Position<'_> {}
impl Sealed for Results {}
impl Sealed for Start<'_> {}
impl Sealed for Strengths {}
impl Sealed for StudyResult {}
impl Sealed for Thought<'_> {}
impl Sealed for Transcript<'_> {}
