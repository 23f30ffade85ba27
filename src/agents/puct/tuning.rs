//! The constants that shape a search.

use crate::agents::options::DEFAULT_MEGABYTES;

/// Noise below this on each logit sends ties in no particular direction.
pub(super) const TIE_BREAKING_NOISE: f32 = 0.01;

/// Exploration and first-play urgency are in units of the error that the evaluator expects at a node.
#[derive(Clone, Copy)]
pub(crate) struct Tuning {
    /// PUCT's constant, at the root and below it.
    pub exploration: [f32; 2],
    /// First-play urgency: an untried move is valued this far below its node's shares.
    pub first_play_reduction: f32,
    /// The logits are divided by this. Above 1 it evens the priors out.
    pub policy_temperature: f32,
    /// Each logit of the root gets random noise below this, which makes the moves hard to predict.
    pub root_noise: f32,
    /// How quickly a move's weight in its node's shares falls with its distance from the best move,
    /// for the side that searches and for its rivals.
    pub backup_sharpness: [f32; 2],
    /// The weight of a node's own evaluation in its shares, in visits.
    pub evaluation_weight: f32,
    pub effort: Effort,
    /// Whether a position that a [race](super::race) decides counts as the end of the game.
    pub races: bool,
    /// In self-play, the part of the root's priors that is spread evenly over all moves. Such a
    /// search may also end on a losing move, since the network learns from that.
    pub uniform_mix: Option<f32>,
    /// The size of the tree at which the search stops.
    pub megabytes: u64,
}

/// How many of the nominal simulations a position gets.
#[derive(Clone, Copy)]
pub(crate) enum Effort {
    Fixed,
    /// More where the network is unsure of the value and the move.
    #[cfg(feature = "learning")]
    ByPriors,
    /// More for as long as the search is unsure of them, or finds the position worse than it looked.
    ByProgress,
}

impl Tuning {
    /// Narrow and deep. The numbers were tuned by games on `8x8` at equal cost.
    pub(crate) const PLAY: Self = Self {
        exploration: [3.4, 1.55],
        first_play_reduction: 0.28,
        policy_temperature: 0.85,
        root_noise: 1.0,
        backup_sharpness: [2.7, 3.5],
        evaluation_weight: 1.4,
        effort: Effort::ByProgress,
        races: true,
        uniform_mix: None,
        megabytes: DEFAULT_MEGABYTES,
    };

    /// For another evaluator than the network, which is then the only judge of every position.
    pub(crate) const CUSTOM: Self =
        Self { root_noise: TIE_BREAKING_NOISE, effort: Effort::Fixed, races: false, ..Self::PLAY };

    /// Against modelled rivals, whose moves count as often as they are made. The network expects
    /// better rivals, so its priors and its confidence count for less.
    pub(crate) const EXPLOIT: Self = Self {
        exploration: [8.0, 8.0],
        first_play_reduction: 0.35,
        policy_temperature: 2.0,
        backup_sharpness: [8.0, 0.0],
        evaluation_weight: 0.3,
        ..Self::CUSTOM
    };

    /// Wider than in play, so that the policy learns about moves that it does not yet favour. A
    /// change here changes what training gives.
    #[cfg(feature = "learning")]
    pub(crate) const SELF_PLAY: Self = Self {
        exploration: [4.8, 3.6],
        first_play_reduction: 0.3,
        policy_temperature: 1.2,
        backup_sharpness: [4.0; 2],
        evaluation_weight: 1.0,
        effort: Effort::ByPriors,
        uniform_mix: Some(0.15),
        ..Self::CUSTOM
    };
}
