//! Studies, from the bytes of a file to the report of a run that is stopped before its first game.
#![no_main]

use std::sync::Arc;

use digit_kings::Study;
use digit_kings::experiment::{Results, Runner};
use digit_kings_fuzz::{accepted, assert_reports, decoded};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = decoded(bytes) else { return };
    // Drawing placements is work that a study may rightly ask much of.
    let is_light = !["empires", "settle", "random"].iter().any(|w| text.to_lowercase().contains(w));
    if let Some(study) = accepted(Study::parse(&text)).filter(|_| is_light) {
        let stopped = Runner::new().threads(1).stop_on(Arc::new(true.into()));
        if let Some(result) = accepted(study.runner(stopped).run()) {
            assert_reports(&Results::Study(result));
        }
    }
});
