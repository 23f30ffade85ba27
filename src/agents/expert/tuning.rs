//! The constants of the search. They were tuned in games against `expert` itself.

/// Exploration and first-play urgency are in units of the error that the network expects at a node.
pub(super) struct Tuning {
    /// PUCT's constant, at the root and below it.
    pub(super) exploration: [f32; 2],
    /// First-play urgency: an untried move is valued this far below its node's shares.
    pub(super) first_play_reduction: f32,
    /// The logits are divided by this. Above 1 it evens the priors out.
    pub(super) policy_temperature: f32,
    /// How quickly a move's weight in its node's shares falls with its distance from the best move.
    pub(super) backup_sharpness: f32,
    /// The weight of a node's own evaluation in its shares, in visits.
    pub(super) evaluation_weight: f32,
    /// A position gets the nominal budget if its expected error times the Gini impurity of its
    /// priors is this.
    pub(super) usual_difficulty: f32,
    /// In self-play, the part of the root's priors that is spread evenly over all moves. Such a
    /// search may also end on a losing move, since the network learns from that.
    pub(super) uniform_mix: Option<f32>,
}

/// Narrow and deep, which is strongest.
pub(super) const PLAY: Tuning = Tuning {
    exploration: [3.5, 1.3],
    first_play_reduction: 0.35,
    policy_temperature: 1.0,
    backup_sharpness: 2.0,
    evaluation_weight: 1.3,
    usual_difficulty: 0.065,
    uniform_mix: None,
};

/// Wider, so that the policy learns about moves that it does not yet favour.
pub(super) const SELF_PLAY: Tuning = Tuning {
    exploration: [4.8, 3.6],
    first_play_reduction: 0.3,
    policy_temperature: 1.2,
    backup_sharpness: 4.0,
    evaluation_weight: 1.0,
    usual_difficulty: 0.05,
    uniform_mix: Some(0.15),
};
