//! Layouts and maps, from the bytes of a file.
#![no_main]

use digit_kings::report::svg;
use digit_kings::{Dealer, Layout};
use digit_kings_fuzz::{accepted, assert_sound, decoded};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = decoded(bytes) else { return };
    let Some(layout) = accepted(Layout::parse(&text)).filter(|l| !l.is_record()) else { return };
    let mut rules = layout.rules();
    layout.warnings(&rules);
    layout.is_transitive(&rules);

    let stored = serde_json::to_string(&layout).unwrap();
    assert_eq!(serde_json::from_str::<Layout>(&stored).unwrap(), layout);
    let windows = format!("\u{FEFF}{}", text.replace('\n', "\r\n"));
    assert_eq!(Layout::parse(&windows).unwrap(), layout);

    if layout.is_grid() {
        assert_eq!(Layout::parse(&layout.to_string()).unwrap(), layout);
        rules.set("values", "uniform").unwrap();
    }
    if let Some(dealer) = accepted(Dealer::new(&layout, &rules, &layout.own_order(), 1)) {
        let game = dealer.deal(0).unwrap().game();
        assert!(layout.board().is_none_or(|board| board == game.board()));
        assert_sound(&game);
        svg::layout(&layout, &rules).unwrap();
    }
});
