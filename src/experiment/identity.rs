//! What makes two runs the same run, so that a checkpoint may be resumed and shards merged.

use serde::{Deserialize, Serialize};
use serde_json::{Map, Value};

use crate::grid::Cell;
use crate::rng::hex_fingerprint;
use crate::rules::Rules;
use crate::setup::Deal;
use crate::text;

/// The fields of a result that say what was played and how it is judged, in their stored order.
#[rustfmt::skip]
const KEYS: [&str; 12] = [
    "layout", "seed", "order", "agent", "rules", "agents", "lineup", "placements", "rounds",
    "tolerance", "until_decided", "first_deal",
];

/// Everything that a job's games and figures depend on.
#[derive(Serialize)]
pub(super) struct Identity {
    pub settings: Map<String, Value>,
    /// The games asked for. Shards must agree on it, but a checkpoint can be extended.
    pub games: Value,
}

impl Identity {
    /// Takes those [`KEYS`] that a result has. The object `own` names the kind of experiment, and
    /// adds or replaces entries. A new entry must be null or false in runs that do not use it.
    pub fn of(result: &impl Serialize, own: Value) -> Self {
        let fields = serde_json::to_value(result).unwrap_or_default();
        let mut settings = own.as_object().cloned().unwrap_or_default();
        for key in KEYS {
            let value = settings.shift_remove(key).or_else(|| fields.get(key).cloned());
            settings.extend(value.map(|value| (key.to_owned(), value)));
        }
        Self { settings, games: fields["games_asked"].clone() }
    }
}

/// Tells apart layouts that have one name, such as a file before and after an edit.
pub(super) fn deal_fingerprint(deal: &Deal) -> String {
    let game = deal.game();
    let square = |&cell: &Cell| {
        let owner = game.owner(cell).map_or(0, |seat| seat.number());
        [cell.row(), cell.column(), game.value(cell).unwrap_or(0).into(), owner]
    };
    let squares = game.board().cells().iter().flat_map(square);
    let numbers = squares.chain(game.order().iter().map(|seat| seat.number()));
    let words = numbers.map(|number| number as u64).chain([game.moves_played(), deal.play_key()]);
    hex_fingerprint(words.flat_map(u64::to_le_bytes))
}

/// Describes the first difference between the value of `key` in a file (`there`) and in this run.
///
/// A missing key has its default: a rule its own, and anything else null or false.
pub(super) fn difference(key: &str, there: &Value, here: &Value) -> Option<String> {
    let compare_entries = |there: &Value, here: &Value| {
        // A layout is known by its first deal, since one file has many names, such as `./my.txt`.
        let is_same_layout =
            here["first_deal"].is_string() && here["first_deal"] == there["first_deal"];
        let keys = here.as_object()?.keys().chain(there.as_object()?.keys());
        let mut keys = keys.filter(|key| !(is_same_layout && *key == "layout"));
        keys.find_map(|key| difference(key, &there[key], &here[key]))
    };
    match (there, here) {
        _ if there == here => None,
        (Value::Null, Value::Bool(false)) | (Value::Bool(false), Value::Null) => None,
        (Value::Object(_), Value::Object(_)) if key == "rules" => {
            let complete = |rules| Rules::deserialize(rules).and_then(serde_json::to_value).ok();
            // Reading rules fills in their defaults. Those of a newer version may not read.
            compare_entries(
                complete(there).as_ref().unwrap_or(there),
                complete(here).as_ref().unwrap_or(here),
            )
        }
        (Value::Object(_), Value::Object(_)) if key != "table" => compare_entries(there, here),
        (Value::Array(there), Value::Array(here)) if there.len() != here.len() => {
            Some(format!("the number of {key} is {} there and {} here", there.len(), here.len()))
        }
        (Value::Array(there), Value::Array(here)) => {
            there.iter().zip(here).find_map(|(there, here)| difference(key, there, here))
        }
        _ if key == "first_deal" => Some("its layout has the same name but other squares".into()),
        _ => Some(format!("{key} is {} there and {} here", describe(there), describe(here))),
    }
}

fn describe(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        Value::String(text) => text::quoted(text),
        Value::Array(_) => "a list".into(),
        Value::Object(_) => "a table".into(),
        plain => plain.to_string(),
    }
}

#[cfg(test)]
mod tests {
    use serde_json::json;

    use super::*;

    #[test]
    fn a_missing_key_matches_its_default_and_nothing_else() {
        let old = json!({"seed": 1, "rules": {"joker": 0}});
        let compare = |new: Value| [(&old, &new), (&new, &old)].map(|(a, b)| difference("", a, b));
        let same = json!({"seed": 1, "rules": Rules::default(), "lineup": null, "new": false});
        assert_eq!(compare(same), [None, None]);
        let [rule, _] = compare(json!({"seed": 1, "rules": {"treaties": false}}));
        assert_eq!(rule.unwrap(), "treaties is true there and false here");
        let [_, flag] = compare(json!({"seed": 1, "rules": {}, "new": true}));
        assert_eq!(flag.unwrap(), "new is true there and not set here");
    }
}
