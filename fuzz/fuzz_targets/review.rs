//! What the app keeps of a review: the findings, here always of the same record.
#![no_main]

use std::sync::LazyLock;

use digit_kings_fuzz::app::ask;
use digit_kings_fuzz::json;
use serde_json::{Value, json};

const RECORD: &str = r#"{"grid": ["19@1 1 2 19@2", "3 9 5 6", "19@3 7 8 4"],
    "moves": ["annex b1", "annex c1", "annex b3", "annex b2"]}"#;

/// The identity and the findings of a whole review.
static SAVED: LazyLock<Value> = LazyLock::new(|| {
    open(None);
    while ask("review.step", json!({})).unwrap() == true {}
    let report = ask("review.report", json!({})).unwrap();
    serde_json::from_str(report["saved"].as_str().unwrap()).unwrap()
});

fn open(saved: Option<String>) {
    ask("review.open", json!({ "record": RECORD, "saved": saved, "levels": [] })).unwrap();
}

// A sample in a file would be out of date whenever an agent changes.
libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    if serde_json::from_slice::<Value>(&data[..size]).is_ok_and(|it| it.is_object()) {
        return json::mutate(data, size, most, seed);
    }
    let findings = SAVED[1].to_string();
    let size = findings.len().min(most);
    data[..size].copy_from_slice(&findings.as_bytes()[..size]);
    size
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    open(Some(format!("[{},{}]", SAVED[0], String::from_utf8_lossy(bytes))));
    ask("review.report", json!({})).unwrap();
});
