//! Results and shards: their reports, and merging them.
#![no_main]

use digit_kings::experiment::Results;
use digit_kings_fuzz::{accepted, assert_reports, decoded, json};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

const PARTNER: &str = include_str!("../../tests/data/formats/fairness-1-shard-2.json");

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(part) = decoded(bytes).and_then(|text| accepted(Results::parse(&text))) else {
        return;
    };
    assert_reports(&part);

    let json = part.to_json();
    let as_only_shard = json.replace(r#""shard": null"#, r#""shard": "1/1""#);
    let as_second = json.replace(r#""1/2""#, r#""2/2""#);
    for files in [&[&*as_only_shard][..], &[&json, &as_second], &[&json, PARTNER]] {
        let parts: Option<Vec<_>> = files.iter().map(|f| accepted(Results::parse(f))).collect();
        if let Some(whole) = parts.and_then(|parts| accepted(Results::merge(parts))) {
            assert_reports(&whole);
        }
    }
});
