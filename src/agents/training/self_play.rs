//! Self-play: a game between searches becomes samples to learn from.

use crate::agents::local_game::{SEATS, Shares};
use crate::agents::network::features::{Encoder, Geometry, MoveRows, PositionRows};
use crate::agents::network::{Network, softmax};
use crate::agents::options::Budget;
use crate::agents::puct::{Puct, Scratch, Tree, Tuning};
use crate::error::Result;
use crate::game::{State, Step, on_state};
use crate::rng::Rng;
use crate::setup::Deal;
use crate::stop;

const SIMULATIONS: u64 = 12;
/// TD(λ): a position's target is this much of the next one's, and the rest is its own search.
const LAMBDA: f32 = 0.9;
/// The chances of playing any legal move, and one drawn from the policy target, instead of the best.
const RANDOM_MOVE: f64 = 0.04;
const SAMPLED_MOVE: f64 = 0.26;
/// A game on a large map is cut short after this many moves.
const MOVES: usize = 2_000;

/// A position, and what the network should have said about it.
pub(super) struct Sample {
    pub(super) rows: PositionRows,
    pub(super) is_hidden: bool,
    /// The number of seats, and the slots of their sides, in the order of their next turns.
    pub(super) seat_count: usize,
    pub(super) slots: [usize; SEATS],
    pub(super) shares: Shares,
    /// Each legal move with its target probability.
    pub(super) moves: Vec<(MoveRows, f32)>,
}

/// A sample, and what its target needs until the game is over.
struct Turn {
    sample: Sample,
    /// The side of each slot.
    sides: [usize; SEATS],
    /// The network's shares for this position.
    evaluation: Shares,
    /// Its shares for the next one, as a mean over the cards that may be turned up. `None` if the
    /// next position says nothing about this one: another move than the best was played, or the
    /// search did not follow all seats.
    next_evaluation: Option<Shares>,
    /// Positions that the network already judges well are mostly left out, which saves time.
    is_kept: bool,
    step: Step,
}

pub(super) fn play(network: &Network, deal: &Deal) -> Result<Vec<Sample>> {
    let puct = Puct {
        network,
        budget: Budget::Sims(SIMULATIONS),
        tuning: Tuning::SELF_PLAY,
        custom: None,
    };
    let (mut game, mut turns) = (deal.game(), Vec::new());
    let (mut search_rng, mut rng) = (Rng::new(deal.play_key()), Rng::new(!deal.play_key()));
    while !game.is_over() && turns.len() < MOVES {
        stop::check()?;
        // The search reads no face-down card, so it can be given the real game.
        let turn = puct.search(&game, None, &mut search_rng, |encoder, scratch| {
            on_state!(&game, |state, _| take_turn(encoder, scratch, state, &mut rng))
        })?;
        on_state!(&mut game, |state, cx| state.play(cx, turn.step));
        turns.push(turn);
    }

    // Backwards through the game. In place of the next position's target, this uses its evaluation
    // averaged over the cards that might have come, plus its residual: its target minus its actual
    // evaluation. That leaves out the luck of a face-down card, which would drown the signal.
    let mut next_residuals = vec![0.0; game.sides()];
    for Turn { sample, sides, evaluation, next_evaluation, .. } in turns.iter_mut().rev() {
        let mut residuals = vec![0.0; game.sides()];
        for slot in (0..SEATS).filter(|slot| sample.slots[..sample.seat_count].contains(slot)) {
            let share = &mut sample.shares[slot];
            if let Some(next) = next_evaluation {
                *share += LAMBDA * (next[slot] + next_residuals[sides[slot]] - *share);
            }
            residuals[sides[slot]] = *share - evaluation[slot];
        }
        next_residuals = residuals;
    }
    // A stop may have cut the last search short.
    stop::check()?;
    Ok(turns.into_iter().filter(|turn| turn.is_kept).map(|turn| turn.sample).collect())
}

fn take_turn<T: Geometry>(
    encoder: Encoder<'_>,
    Scratch { tree, root_deck, .. }: &Scratch,
    state: &State<T>,
    rng: &mut Rng,
) -> Turn {
    let (edges, best, policy) = (tree.root_edges(), tree.best_edge(), policy_target(tree));
    let chosen = match rng.unit() {
        draw if draw < RANDOM_MOVE => rng.below(edges.len()),
        draw if draw < RANDOM_MOVE + SAMPLED_MOVE => {
            let mut left = rng.unit() as f32;
            let is_drawn = |chance: &f32| {
                left -= chance;
                left <= 0.0
            };
            policy.iter().position(is_drawn).unwrap_or(best)
        }
        _ => best,
    };
    let is_kept = (rng.unit() as f32) < 0.2 + 8.0 * tree.nodes[0].error;
    let mut rows = PositionRows::new();
    let summary = if is_kept {
        encoder.position_rows(state, root_deck, &mut rows)
    } else {
        tree.nodes[0].policy.summary
    };
    let moves =
        edges.iter().filter(|_| is_kept).map(|edge| encoder.move_rows(state, &summary, edge.step));
    let sample = Sample {
        rows,
        is_hidden: encoder.is_hidden(),
        seat_count: summary.count.into(),
        slots: summary.seats.map(|seat| encoder.local.slot(encoder.cx, seat.into())),
        shares: edges[best].shares,
        moves: moves.zip(policy).collect(),
    };
    let sides = std::array::from_fn(|slot| encoder.local.side(encoder.cx, slot));
    let next_evaluation = (chosen == best && !encoder.local.is_partial())
        .then(|| tree.mean_of_children(best, |child| &child.evaluation));
    let (evaluation, step) = (tree.nodes[0].evaluation, edges[chosen].step);
    Turn { sample, sides, evaluation, next_evaluation, is_kept, step }
}

/// The priors, moved towards the moves that did better than the root's mean. With so few
/// simulations that is a better target than the visit counts (Danihelka et al., "Policy improvement
/// by planning with Gumbel", 2022). The root's uniform mix keeps any move's chance from falling to 0.
fn policy_target(tree: &Tree) -> Vec<f32> {
    let (root, edges) = (&tree.nodes[0], tree.root_edges());
    let total: f32 = edges.iter().map(|edge| edge.shares[0] * edge.visits as f32).sum();
    let mean = (root.evaluation[0] + total) / root.visits as f32;
    let temperature = 0.6 * root.error;
    let logits = edges.iter().map(|edge| {
        let trust = edge.visits as f32 / (edge.visits + 1) as f32;
        libm::logf(edge.prior) + trust * (edge.shares[0] - mean) / temperature
    });
    let mut policy: Vec<f32> = logits.collect();
    softmax(&mut policy, |logit| logit);
    policy
}
