//! Either file of a league, with a checksum that is made to match.
#![no_main]

use std::fs;
use std::path::Path;

use digit_kings::experiment::Results;
use digit_kings::{Arena, Greedy, Layout, Random};
use digit_kings_fuzz::{accepted, json, sealed};

const SAMPLE: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/../tests/data/formats/league-1");

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let bytes = &sealed::with_checksum(bytes).unwrap_or_else(|| bytes.to_vec());
    let folder = tempfile::tempdir().unwrap();
    let is_lineup = String::from_utf8_lossy(bytes).contains("stages");
    let mut replaced = None;
    for name in fs::read_dir(SAMPLE).unwrap().map(|entry| entry.unwrap().file_name()) {
        let path = folder.path().join(&name);
        fs::copy(Path::new(SAMPLE).join(&name), &path).unwrap();
        if (name != "league.json") == is_lineup {
            fs::write(replaced.insert(path), bytes).unwrap();
        }
    }

    // The league that wrote the sample, with more games.
    let arena = Arena::new(Layout::builtin("8x8").unwrap()).named("a", Greedy).named("b", Random);
    match accepted(arena.games(20).threads(1).league(folder.path()).run()) {
        // Such a result holds exactly the games that were asked for.
        Some(result) => drop(Results::parse(&result.to_json()).unwrap()),
        None => {
            assert!(&fs::read(replaced.unwrap()).unwrap() == bytes, "a refused file was changed")
        }
    }
});
