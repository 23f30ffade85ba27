//! A game in the app's list: its `record`, its `laying`, its `setup` and its `undone` steps.
//!
//! The app stores a record as text. Here it may also be an object, whose values can be mutated.
#![no_main]

use digit_kings_fuzz::app::{ask, is_quick};
use digit_kings_fuzz::json;
use serde_json::{Value, json};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Ok(game) = serde_json::from_slice::<Value>(bytes) else { return };
    if is_quick(&game["setup"]["settings"]) {
        ask("play.deal", json!({ "setup": game["setup"], "seed": 1 }));
    }
    let mut record = open(&game);
    for step in game["undone"].as_array().into_iter().flatten().rev() {
        record = match step.is_array() {
            true => ask("play.move", json!({ "record": record, "moves": step })).map(record_of),
            false => open(step),
        };
    }
});

fn record_of(mut scene: Value) -> Value {
    scene["record"].take()
}

/// Shows a stage of a game on each screen, and returns the record that the app would store.
fn open(stage: &Value) -> Option<Value> {
    let laying = &stage["laying"];
    let table = is_quick(&laying["setup"]["settings"]).then(|| ask("play.lay", laying.clone()));
    let text = match &stage["record"] {
        Value::Null => table??["record"].as_str()?.to_owned(),
        Value::String(text) => text.clone(),
        object => object.to_string(),
    };
    let record = record_of(ask("play.show", json!({ "record": text }))?);
    let stored = json!({ "record": record });
    assert_eq!(record_of(ask("play.show", stored.clone()).unwrap()), record);
    ask("play.open", stored.clone());
    ask("play.undo", stored);
    ask("review.open", json!({ "record": record, "levels": [] })).unwrap();
    Some(record)
}
