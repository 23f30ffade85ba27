//! The app's designs, from the JSON that a link or the list of designs holds.
#![no_main]

use digit_kings::experiment::Results;
use digit_kings_fuzz::app::{ask, is_quick};
use digit_kings_fuzz::{TAG, json};
use serde_json::json;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let read = |text: &str| ask("design.readDesign", json!({ "text": text }));
    let Some(mut design) = read(&String::from_utf8_lossy(bytes)) else { return };
    assert_eq!(read(&design.to_string()).as_ref(), Some(&design));
    if !is_quick(&design["settings"]) {
        return;
    }

    // What it exports reads back.
    let Some(files) = ask("design.files", json!({ "design": design })) else { return };
    let rules = ask("design.readRules", json!({ "text": files["rulesFile"]["text"] }));
    assert_eq!(rules.as_ref(), Some(&files["setup"]["settings"]));
    if let Some(text) = files["layoutFile"].get("text") {
        let again = ask("design.readLayout", json!({ "text": text })).unwrap();
        let kings = |grid: &serde_json::Value| grid["kings"].as_array().unwrap().len();
        assert_eq!(kings(&again["grid"]), kings(&design["grid"]));
        assert!(!files["picture"]["text"].as_str().unwrap().contains(TAG));
    }
    ask("play.deal", json!({ "setup": files["setup"], "seed": 1 }));

    // Making the maps of Empires, or a skilled agent's games, would take most of the time.
    design["agent"] = "greedy".into();
    let design = json!({ "design": design });
    if design["design"]["generated"] == "empires" || ask("design.start", design.clone()).is_none() {
        return;
    }
    ask("design.report", design.clone()).unwrap();
    let Some(tallies) = ask("design.play", json!({ "from": 0, "to": 1 })) else { return };
    ask("design.add", json!({ "tallies": tallies })).unwrap();
    assert_eq!(ask("design.report", design.clone()).unwrap()["games"], 1);
    Results::parse(ask("design.results", design).unwrap().as_str().unwrap()).unwrap();
});
