//! The engine of the browser app, asked as its screens ask it.

use serde_json::{Value, json};

/// The answer to a request such as `play.show`, unless it is refused, in words short enough to read.
#[track_caller]
pub fn ask(request: &str, fields: Value) -> Option<Value> {
    let (module, name) = request.split_once('.').unwrap();
    let reply = engine::reply(json!({ module: { name: fields } }).to_string().as_bytes());
    let mut reply: Value = serde_json::from_str(&reply).unwrap();
    if let Some(error) = reply["error"].as_str() {
        assert!(!error.starts_with(&format!("unknown variant `{name}`")), "no request {request}");
        assert!(error.chars().count() < 2_000, "{error}");
        return None;
    }
    Some(reply["answer"].take())
}

/// Whether games under these settings are short enough to play on every input.
pub fn is_quick(settings: &Value) -> bool {
    let is_within = |key: &str, most: u64| {
        let number = settings[key].as_str().and_then(|text| digit_kings::text::count(text).ok());
        number.is_none_or(|number| number <= most)
    };
    is_within("round_limit", 200) && is_within("width", 60) && is_within("height", 60)
}
