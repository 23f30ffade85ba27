//! What a symmetric board proves, and what the games by lot say to that.

use super::groups::{LayoutResults, subject};
use crate::experiment::{FairnessRun, Withheld};
use crate::report::words::{distinct, numbered};

/// Whether the sides are unequal by lot on a symmetric board, which only the agent can cause.
pub(super) fn fails_self_check(layout: &LayoutResults) -> bool {
    layout.orders.iter().any(|result| result.withheld == Some(Withheld::BiasedAgent))
}

pub(super) fn note(run: &FairnessRun, layouts: &[LayoutResults]) -> Option<String> {
    let symmetric = || layouts.iter().filter(|layout| layout.first().symmetric);
    let names = distinct(symmetric().map(|layout| &layout.first().layout));
    let opening = match names[..] {
        [] => return None,
        [only] => format!("{only} is"),
        _ if symmetric().count() == layouts.len() => "These layouts are".to_owned(),
        _ => format!("The {} are", numbered("layout", &names)),
    };
    let failed = symmetric().filter(|layout| fails_self_check(layout));
    let failed: Vec<String> = failed.map(|layout| subject(run, layout.first())).collect();
    let is_checked =
        symmetric().filter_map(LayoutResults::by_lot).any(|lot| lot.withheld.is_none());
    let check = match failed[..] {
        [] if is_checked => "; the run by lot is a self-check, and it passes".to_owned(),
        [] => String::new(),
        _ => format!(
            "; but the run by lot, which is a self-check, FAILS on the {}",
            numbered("layout", &failed)
        ),
    };
    Some(format!(
        "{opening} symmetric, so by lot the sides are equal as a matter of proof, for any agent that \
         prefers no direction{check}."
    ))
}
