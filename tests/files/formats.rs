//! A sample of each file that users keep. Every later release must read them as this one does, so
//! the samples are never edited: a new format gets a new sample.

use digit_kings::record::Ending;
use digit_kings::rules::{Conquest, Contest};
use digit_kings::setup::Terrain;
use digit_kings::strength::{Strength, Table};
use digit_kings::{Forfeit, Layout, Record, Rules, Seat};

fn sample(name: &str) -> String {
    format!("{}/tests/data/formats/{name}", env!("CARGO_MANIFEST_DIR"))
}

#[test]
fn layout_1() {
    for name in ["layout-1.txt", "layout-1.csv"] {
        assert_eq!(Layout::load(sample(name)).unwrap().to_string(), "1..2\n.##.\n4..3\n");
    }
}

#[test]
fn map_1() {
    let map = Layout::load(sample("map-1.csv")).unwrap();
    assert_eq!(map.to_string(), "s19@2 s4 w0 #\nf7 f12 w0 f3\nd5 d0 d18 d19@1\n");
}

#[test]
fn stored_layouts_1() {
    let json = std::fs::read_to_string(sample("stored-layouts-1.json")).unwrap();
    let layouts: Vec<Layout> = serde_json::from_str(&json).unwrap();
    let texts: Vec<String> = layouts.iter().map(|l| format!("{}: {l}", l.name())).collect();
    let expected = "ring: 1..\n.#.\n..2\nworld: empires\nisle: f19 w0 d19\ngame: 19@1 4 19@2\n\
                    column: 12\n34\n";
    assert_eq!((&*texts.concat(), layouts[3].moves().len()), (expected, 1));
    assert!(!layouts[4].is_grid());
}

#[test]
fn table_1() {
    let rows: Vec<_> = Table::load(sample("table-1.csv")).unwrap().iter().collect();
    let strength = |numerator, denominator| Strength::new(numerator, denominator).unwrap();
    assert_eq!(rows, [(0, strength(0, 1)), (19, strength(5, 9)), (20, strength(1, 8))]);
}

#[test]
fn rules_1() {
    let rules = Rules::load(sample("rules-1.toml")).unwrap();
    assert_eq!((rules.contest, rules.conquest), (Contest::Weakness, Conquest::Border));
    assert_eq!(rules.strength.of(20), Strength::new(1, 8));
    assert_eq!(rules.changes().len(), 22);
}

#[test]
fn record_1() {
    let record = Record::load(sample("record-1.json")).unwrap();
    let (game, [first, second]) = (record.game(), [1, 2].map(|n| Seat::new(n).unwrap()));
    assert_eq!((game.points(first), game.points(second), game.to_move()), (29, 69, Some(second)));
    assert_eq!(record.deal().terrain("c1".parse().unwrap()), Some(Terrain::Water));
    assert_eq!(record.ending(), Some(Ending::forfeit(second, Forfeit::Timeout)));
    assert_eq!((record.notes().game, record.notes().agents.len()), (Some(12), 2));
    let text = std::fs::read_to_string(sample("record-1.json")).unwrap();
    let written = record.to_json();
    let mut written = written.lines().map(|line| line.trim_end_matches(','));
    for line in text.lines() {
        assert!(written.any(|own| own == line.trim_end_matches(',')), "{line} is lost");
    }
}
