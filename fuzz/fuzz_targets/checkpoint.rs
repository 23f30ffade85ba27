//! Checkpoints, with a checksum that is made to match, so that all behind it is reached.
#![no_main]

use std::fs;

use digit_kings::experiment::{Results, Runner};
use digit_kings::{Arena, Balance, Fairness, Greedy, Layout, Random, Rules};
use digit_kings_fuzz::{accepted, json, sealed};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = &sealed::with_checksum(bytes).unwrap_or_else(|| bytes.to_vec());
    let folder = tempfile::tempdir().unwrap();
    let (path, games) = (folder.path().join("run.json"), folder.path().join("games.jsonl"));
    fs::write(&path, bytes).unwrap();
    fs::write(&games, include_str!("../../tests/data/formats/arena-games-1.jsonl")).unwrap();
    let runner = Runner::new().threads(1).checkpoint(&path);

    // The runs that wrote the samples.
    let text = String::from_utf8_lossy(bytes);
    let outcome = if text.contains("balance") {
        let layout = Layout::parse(include_str!("../../tests/data/formats/layout-1.txt")).unwrap();
        let mut rules = Rules::default();
        rules.set("values", "uniform").unwrap();
        let search = Balance::new(layout.with_name("layout-1.txt")).rules(rules);
        search.games(20_000).confirm(4_000).runner(runner).run().map(|result| result.to_json())
    } else if text.contains("arena") {
        let arena = Arena::new(Layout::builtin("8x8").unwrap()).games(8).save_games(games);
        let arena = arena.named("a", Greedy).named("b", Random);
        arena.runner(runner).run().map(|result| result.to_json())
    } else {
        let mut rules = Rules::default();
        rules.set("placement", "random").unwrap();
        let run =
            Fairness::new(Layout::builtin("9x6").unwrap()).rules(rules).agent(digit_kings::Greedy);
        run.placements(2).games(200).runner(runner).run().map(|result| result.to_json())
    };
    match accepted(outcome) {
        // Such a result holds exactly the games that were asked for.
        Some(json) => drop(Results::parse(&json).unwrap()),
        None => assert!(&fs::read(&path).unwrap() == bytes, "a refused checkpoint was changed"),
    }
});
