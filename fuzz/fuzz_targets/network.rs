//! The network files of `expert`, with a hash that is made to match, so that any weights are played.
#![no_main]

use digit_kings::agents::Expert;
use digit_kings::{Agent, Dealer, Layout, Order, Rng, Rules};
use digit_kings_fuzz::{accepted, json, sealed};
use serde_json::Value;

const SAMPLE: &str = include_str!("../../tests/data/formats/network-1.json");

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = |mut file: Value| {
        let weights = sealed::stretch(&mut file, "weights", SAMPLE)?;
        file["hash"] = sealed::hash(weights).into();
        Some(file.to_string().into_bytes())
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let whole = serde_json::from_slice(bytes).ok().and_then(whole);
    std::fs::write(&file, whole.as_deref().unwrap_or(bytes)).unwrap();
    let Some(mut agent) = accepted(Expert::new().net(&file)) else { return };

    for rules in ["pairs", "hidden"].map(|name| Rules::load(name).unwrap()) {
        let dealer = Dealer::new(&Layout::builtin("8x8").unwrap(), &rules, &Order::Fixed, 1);
        let mut game = dealer.unwrap().deal(0).unwrap().game();
        while !game.is_over() {
            let analysis = agent.analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
            let mut values = analysis.candidates().iter().filter_map(|candidate| candidate.value);
            assert!(values.all(|value| (0.0..=1.0).contains(&value)));
            game.play(analysis.chosen()).unwrap();
        }
    }
});
