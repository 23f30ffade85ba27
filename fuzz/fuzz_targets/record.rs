//! Records, from the bytes of a file.
#![no_main]

use digit_kings::{Dealer, Layout, Record};
use digit_kings_fuzz::{accepted, assert_reads_back, assert_shows, assert_sound, decoded, json};

libfuzzer_sys::fuzz_mutator!(|data: &mut [u8], size: usize, most: usize, seed: u32| {
    json::mutate(data, size, most, seed)
});

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(record) = decoded(bytes).and_then(|text| accepted(Record::parse(&text))) else {
        return;
    };
    assert_sound(record.position());
    assert_reads_back(&record);
    assert_shows(&record);

    // In place of a layout, it deals the very position at which it ends.
    let layout = Layout::from(&record);
    let dealer = Dealer::new(&layout, &layout.rules(), &layout.own_order(), 1).unwrap();
    let again = Record::new(dealer.deal(7).unwrap());
    assert_eq!(again.moves(), record.moves());
    assert_eq!(again.position().legal_moves(), record.position().legal_moves());
});
