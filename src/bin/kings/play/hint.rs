//! A hint for a person.

use digit_kings::agents::{Candidate, Spec};
use digit_kings::{Result, Rng, View};

/// The most moves whose values are given.
const MAX_MOVES: usize = 3;

/// The adviser's move and, if it searches, the values of its favourites. One line each.
pub fn hint(adviser: &Spec, view: &View<'_>) -> Result<Vec<String>> {
    let analysis = adviser.analyse(view, &mut Rng::new(view.moves_played()))?;
    let is_crowded = view.order().iter().filter(|&&seat| view.is_in(seat)).count() > 4;
    let among = if is_crowded { " among the seats searched" } else { "" };
    // Among several rivals the solver finds what a side can force if they all gang up on it.
    let is_floor = adviser.spec().starts_with("solver") && view.sides() > 2;
    let line = |candidate: &Candidate| {
        let source = match candidate.visits {
            _ if candidate.proven => "proven".to_owned(),
            1 => "from 1 simulation".to_owned(),
            visits => format!("from {visits} simulations"),
        };
        let percent = 100.0 * candidate.value?;
        let bound = if is_floor && candidate.proven { "at least " } else { "" };
        Some(format!("  {}: a chance of {bound}{percent:.0}%{among}, {source}", candidate.action))
    };
    let advice = format!("{} suggests: {}", adviser.name(), analysis.chosen());
    let values = analysis.candidates().iter().filter_map(line).take(MAX_MOVES);
    Ok([advice].into_iter().chain(values).collect())
}
