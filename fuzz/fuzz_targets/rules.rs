//! Rules files and strength tables, from the bytes of a file.
#![no_main]

use digit_kings::game::Policy;
use digit_kings::strength::{Measure, Table};
use digit_kings::{Dealer, Layout, Order, Rng, Rules};
use digit_kings_fuzz::{accepted, assert_sound, decoded};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    let Some(text) = decoded(bytes) else { return };
    let mut rules = Rules::default();
    match accepted(rules.apply_toml(&text)) {
        Some(()) => check_rules(&rules),
        None => assert_eq!(rules, Rules::default()),
    }
    if let Some(table) = accepted(Table::parse(&text)) {
        let rows: String = table.iter().map(|(points, to)| format!("{points},{to}\n")).collect();
        assert_eq!(Table::parse(&format!("points,strength\n{rows}")).unwrap(), table);
        let mut rules = Rules::default();
        rules.strength = Measure::Table(table);
        check_rules(&rules);
    }
});

fn check_rules(rules: &Rules) {
    let json = serde_json::to_string(rules).unwrap();
    assert_eq!(serde_json::from_str::<Rules>(&json).unwrap().settings(), rules.settings());

    let is_quick = rules.round_limit.is_none_or(|rounds| rounds <= 200);
    let stored = serde_json::json!(rules);
    let side = |key: &str| stored[key].as_u64().unwrap();
    let world = (side("width") * side("height") < 400).then_some("empires");
    for name in ["8x8", "settlement-54", "1@1 0 1\n0 1 1@2"].into_iter().chain(world) {
        let layout = Layout::parse(name).unwrap();
        layout.warnings(rules);
        let dealer = accepted(Dealer::new(&layout, rules, &Order::Lot, 1));
        if let Some(deal) = dealer.and_then(|dealer| accepted(dealer.deal(1))) {
            let mut game = deal.game();
            if is_quick {
                game.playout(Policy::Greedy, &mut Rng::new(1));
            }
            assert_sound(&game);
        }
    }
}
