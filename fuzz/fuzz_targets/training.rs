//! Checkpoints of `kings train`, with a hash that is made to match, so that training goes on from them.
#![no_main]

use digit_kings::agents::Expert;
use digit_kings::agents::training::{Start, Trainer};
use digit_kings::{Dealer, Layout, Order, Rules};
use digit_kings_fuzz::{accepted, json, sealed};
use serde_json::Value;

const SAMPLE: &str = include_str!("../../tests/data/formats/training-checkpoint-1.json");
const LAYOUT: &str = include_str!("../../tests/data/formats/layout-1.txt");
const GAMES: u64 = 256;

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let whole = |mut file: Value| {
        let mut hashed = sealed::stretch(&mut file, "state", SAMPLE)?;
        hashed.extend(file["games_done"].as_u64()?.to_le_bytes());
        file["hash"] = sealed::hash(hashed).into();
        Some(file.to_string().into_bytes())
    };
    let file = tempfile::NamedTempFile::new().unwrap();
    let whole = serde_json::from_slice(bytes).ok().and_then(whole);
    std::fs::write(&file, whole.as_deref().unwrap_or(bytes)).unwrap();

    // The run that wrote the sample.
    let mut rules = Rules::default();
    rules.set("values", "uniform").unwrap();
    let dealer = Dealer::new(&Layout::parse(LAYOUT).unwrap(), &rules, &Order::Lot, 1).unwrap();
    let mut trainer = Trainer::new(vec![dealer], GAMES, 1, Start::BuiltIn).unwrap();
    if accepted(trainer.resume(file.path())).is_none() {
        return assert_eq!(trainer.games_done(), 0, "a refused checkpoint had an effect");
    }
    if trainer.games_done() < GAMES {
        trainer.train_batch(&Default::default(), || ()).unwrap();
    }
    // Whatever training then writes reads back.
    std::fs::write(&file, trainer.checkpoint().unwrap()).unwrap();
    trainer.resume(file.path()).unwrap();
    std::fs::write(&file, trainer.network_json()).unwrap();
    Expert::new().net(&file).unwrap();
});
