//! How promising each legal move looks before it is searched.

use super::settings::Settings;
use crate::game::{Context, State, Step, Territory};
use crate::rules::Cards;

/// Lists the legal moves in order, with weights that sum to 1.
#[inline(always)]
pub(super) fn weigh<T: Territory>(
    cx: Context,
    state: &State<T>,
    settings: &Settings,
    moves: &mut Vec<(Step, f32)>,
) {
    moves.clear();
    state.each_step(cx, |step| moves.push((step, 1.0)));
    if settings.priors {
        let greedy = state.greedy_step(cx, 0);
        for (step, weight) in moves.iter_mut() {
            let is_blind = cx.rules.cards == Cards::Hidden && matches!(step, Step::Annex(_));
            let after = state.outlook(cx, *step);
            let is_safe = is_blind || cx.ranks.of(after.points) >= after.threat;
            *weight = if *step == greedy {
                8.0
            } else if is_safe {
                1.0
            } else {
                0.05
            };
        }
    }
    let total: f32 = moves.iter().map(|&(_, weight)| weight).sum();
    moves.iter_mut().for_each(|(_, weight)| *weight /= total);
}
