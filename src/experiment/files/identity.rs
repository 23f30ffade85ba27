//! Whether two [configurations](crate::experiment::runner::Job::config) are those of one run, so
//! that a checkpoint or a league may go on, and shards may be merged.

use serde::Deserialize;
use serde_json::{Value, json};

use crate::rules::Rules;

/// Describes the first difference between a configuration in a file (`there`) and that of this run.
///
/// A missing key has its default: a rule its own, and anything else null or false.
pub(in crate::experiment) fn difference(there: &Value, here: &Value) -> Option<String> {
    compare("settings", there, here)
}

fn compare(key: &str, there: &Value, here: &Value) -> Option<String> {
    match (key, there, here) {
        _ if there == here => None,
        (_, Value::Null, Value::Bool(false)) | (_, Value::Bool(false), Value::Null) => None,
        ("files", ..) => changed_file(there, here),
        ("first_deal", ..) => Some("its layout has the same name but other squares".into()),
        ("lineup", Value::Null, _) => {
            Some("it names no lineup; for one against three, give that lineup".into())
        }
        ("table", ..) => Some("the strength table has changed".into()),
        ("rules", Value::Object(_), Value::Object(_)) => {
            // Reading rules fills in their defaults. Those of a newer version may not read.
            let complete = |rules: &Value| {
                Rules::deserialize(rules).and_then(serde_json::to_value).unwrap_or(rules.clone())
            };
            compare_entries(&complete(there), &complete(here))
        }
        (_, Value::Object(_), Value::Object(_)) => compare_entries(there, here),
        (_, Value::Array(there), Value::Array(here)) if there.len() != here.len() => {
            Some(format!("the number of {key} is {} there and {} here", there.len(), here.len()))
        }
        (_, Value::Array(there), Value::Array(here)) => {
            there.iter().zip(here).find_map(|(there, here)| compare(key, there, here))
        }
        _ => Some(format!("{key} is {} there and {} here", describe(there), describe(here))),
    }
}

fn compare_entries(there: &Value, here: &Value) -> Option<String> {
    let matters = |key: &&String| match key.as_str() {
        "derived" | "unnamed" => false,
        // A layout is known by its first deal, since one file has many names, such as `./my.txt`.
        "layout" => !here["first_deal"].is_string() || here["first_deal"] != there["first_deal"],
        // A name that the arena made up is no part of who the agent is.
        "name" => here["unnamed"] != true,
        // Two agents without a stored lineup played the first against three of the second.
        "lineup" if there["lineup"].is_null() && here["agents"][2].is_null() => {
            here["lineup"] != json!([0, 1, 1, 1].map(|agent| &here["agents"][agent]["name"]))
        }
        _ => true,
    };
    let keys = here.as_object()?.keys().chain(there.as_object()?.keys());
    let mut keys: Vec<&String> = keys.filter(matters).collect();
    // Any other difference may be the cause of different hashes, and so says more.
    keys.sort_by_key(|&key| (key != "kind", key == "first_deal" || key == "files", key));
    keys.into_iter().find_map(|key| compare(key, &there[key], &here[key]))
}

/// An agent's files are compared as far as they were recorded: earlier versions recorded fewer.
fn changed_file(there: &Value, here: &Value) -> Option<String> {
    let here = here.as_object().filter(|files| !files.is_empty())?;
    let (file, _) = there.as_object()?.iter().find(|&(file, hash)| here.get(file) != Some(hash))?;
    Some(format!(
        "the agent's file {} has other contents (only a .log file may change)",
        describe(&file.as_str().into())
    ))
}

fn describe(value: &Value) -> String {
    match value {
        Value::Null => "not set".into(),
        // `text::quoted` would cut a spec short before the place where it differs.
        Value::String(text) => format!("{:?}", format!("{text:.150}")),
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
        let compare = |new: Value| [difference(&old, &new), difference(&new, &old)];
        let same = json!({"seed": 1, "rules": Rules::default(), "lineup": null, "new": false});
        assert_eq!(compare(same), [None, None]);
        let [rule, _] = compare(json!({"seed": 1, "rules": {"treaties": false}}));
        assert_eq!(rule.unwrap(), "treaties is true there and false here");
        let [_, flag] = compare(json!({"seed": 1, "rules": {}, "new": true}));
        assert_eq!(flag.unwrap(), "new is true there and not set here");
    }
}
