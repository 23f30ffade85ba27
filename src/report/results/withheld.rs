//! The words for a result that carries no verdict. The experiment decides whether it does.

use crate::experiment::Withheld;
use crate::limits;
use crate::report::words::{MAX_LISTED, counted, distinct, joined, with_commas};

/// A warning for each reason, which names all that it applies to.
pub(super) fn warnings(subjects: &[(String, Option<Withheld>)]) -> Vec<String> {
    let warning = |reason: Withheld| {
        let names = subjects.iter().filter(|subject| subject.1 == Some(reason));
        let names = distinct(names.map(|subject| &subject.0));
        let mut list = joined(names.iter().take(MAX_LISTED), "; ");
        if names.len() > MAX_LISTED {
            list += &format!("; and {}", counted((names.len() - MAX_LISTED) as u64, "other"));
        }
        format!("NO VERDICT on {list}: {reason}.")
    };
    distinct(subjects.iter().filter_map(|subject| subject.1)).into_iter().map(warning).collect()
}

/// The sentence on a result whose games repeat.
pub(super) fn distinct_games(distinct: u64, games: u64) -> String {
    let at_least = if distinct >= limits::DISTINCT_GAMES as u64 { "at least " } else { "" };
    let verb = if distinct == 1 { "is" } else { "are" };
    format!("Of {}, {at_least}{} {verb} distinct.", counted(games, "game"), with_commas(distinct))
}

/// A verdict or a standing as a table shows it.
pub(super) fn or_verdict(withheld: Option<Withheld>, verdict: impl ToString) -> String {
    match withheld {
        None => verdict.to_string(),
        Some(Withheld::NoGames) => "not played".to_owned(),
        Some(_) => "no verdict".to_owned(),
    }
}

/// The label of a plot's row, which must not be read against the tolerance if it has no verdict.
pub(super) fn label(label: &str, withheld: Option<Withheld>) -> String {
    format!("{label}{}", if withheld.is_some() { " (no verdict)" } else { "" })
}

/// The sentence that takes the place of a verdict. `when` is empty, or such as ` by lot`.
pub(super) fn sentence(reason: Withheld, when: &str) -> String {
    match reason {
        Withheld::NoGames => format!("Not played{when}."),
        _ => format!("No verdict{when}: {reason}."),
    }
}
