//! The built-in layouts, symmetries and warnings.

use digit_kings::grid::Board;
use digit_kings::{Cell, Layout, Rules};

use crate::rules;

#[test]
fn the_ten_layouts_of_the_article() {
    let layouts = Layout::symmetric();
    let sizes =
        layouts.iter().map(|l| format!("{}:{}", l.name(), l.board().unwrap().cells().len()));
    assert_eq!(
        sizes.collect::<Vec<_>>().join(" "),
        "9x6:54 8x7:56 8x7-54:54 10x6:56 9x7-54:54 9x7:56 8x8:56 9x9-corners:56 9x9-sides:56 \
         9x9-shifted:56"
    );
    for layout in layouts {
        for settings in ["", "sides=pairs", "seats=2", "contest=weakness"] {
            assert!(layout.is_transitive(&rules(settings)), "{} {settings}", layout.name());
        }
        assert!(!layout.is_transitive(&rules("placement=random")));
    }
}

#[test]
fn every_file_of_the_data_folder_is_built_in_and_draws_no_warning() {
    for entry in std::fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/data/layouts")).unwrap() {
        let path = entry.unwrap().path();
        let builtin = Layout::builtin(path.file_stem().unwrap().to_str().unwrap()).unwrap();
        assert_eq!(Layout::load(&path).unwrap(), builtin);
        assert_eq!(builtin.warnings(&Rules::default()), [""; 0]);
    }
}

#[test]
fn names_are_taken_as_people_type_them() {
    for name in ["8X8", "8×8", " 8x8 ", "8х8"] {
        assert_eq!(Layout::load(name).unwrap().name(), "8x8");
    }
    assert_eq!(Layout::load("9X9_Corners").unwrap().name(), "9x9-corners");
    assert!(Layout::load("setlement").unwrap_err().to_string().contains("mean \"settlement\""));
    assert!(Layout::load("none/8x8.txt").unwrap_err().to_string().contains("cannot be read"));
}

#[test]
fn symmetries_hold_under_the_rules_in_force() {
    let (left_right, top_bottom) = ("left-right mirror", "top-bottom mirror");
    let (diagonal, antidiagonal) = ("diagonal mirror", "antidiagonal mirror");
    let (half, quarter) = ("half turn", "quarter turn");
    let all = vec![left_right, top_bottom, diagonal, antidiagonal, half, quarter];
    let pinwheel = ".1..\n...2\n4...\n..3.";
    for (layout, settings, symmetries, is_transitive) in [
        ("8x8", "", all.clone(), true),
        ("8x8", "sides=pairs", all, true),
        ("8x8", "seats=2", vec![diagonal, antidiagonal, half], true),
        ("9x6", "", vec![left_right, top_bottom, half], true),
        ("9x6-duel", "", vec![half], true),
        (pinwheel, "", vec![half, quarter], true),
        // A quarter turn would part the partners, who here stand side by side.
        (".1..\n...3\n4...\n..2.", "sides=pairs", vec![half], true),
        ("1.2\n...\n#.#\n4.3", "", vec![left_right], false),
        ("1.2\n...\n#.#\n4.3", "sides=pairs", vec![left_right], true),
        ("1.3\n...\n#.#\n4.2", "sides=pairs", vec![left_right], false),
        ("1.2\n...\n#.#\n4.3", "seats=2", vec![], false),
        (".1.\n...\n.2.\n...", "", vec![left_right], false),
        ("19 4 5\n5 4 19", "", vec![half], true),
        ("19 4 5\n6 4 19", "", vec![], false),
        ("19 4 5\n6 4 19", "values=uniform", vec![half], true),
        ("settlement", "", vec![], false),
    ] {
        let (parsed, rules) = (Layout::parse(layout).unwrap(), rules(settings));
        let found = (parsed.symmetries(&rules), parsed.is_transitive(&rules));
        assert_eq!(found, (symmetries, is_transitive), "{layout} {settings}");
    }
}

#[test]
fn a_layout_is_made_from_a_board_and_seats() {
    let board = Board::new(5, 4, |cell| cell.row() > 0 && (1..4).contains(&cell.column())).unwrap();
    let (near, far) = (Cell::new(1, 1), Cell::new(3, 3));
    assert_eq!(Layout::new(&board, &[far, near]).unwrap().to_string(), "2..\n...\n..1\n");
    for seats in [&[near][..], &[near, near], &[near, Cell::new(0, 0)]] {
        assert!(Layout::new(&board, seats).is_err());
    }
}

#[test]
fn a_setting_that_cannot_affect_the_board_draws_a_warning() {
    let record = r#"{"rules": {"placement": "random"}, "grid": ["KS@1 4", "7 KH@2"]}"#;
    for (layout, settings, idle) in [
        ("8x8", "suit_order=hsdc joker=50 placement=random", &["suit_order"][..]),
        ("8x8", "width=9 height=9 land=0.5 players=3", &["width", "height", "land", "players"]),
        ("8x8", "values=uniform joker=50 ace=3", &["joker", "ace"]),
        ("1..\n..2", "values=uniform deck=1,2,3,4 king=9 queen=9", &["queen", "values"]),
        ("settlement", "suit_order=hsdc placement=random", &["placement"]),
        ("empires", "width=9 players=3 king=3 values=uniform", &["king", "values"]),
        ("19 4\n7 19", "placement=random values=uniform", &[]),
        // What would deal a map or a record anew is an error instead.
        ("19 4\n7 19", "placement=random", &[]),
        (record, "placement=random king=9 jack=9 values=uniform", &["jack"]),
    ] {
        let warnings = Layout::parse(layout).unwrap().warnings(&rules(settings));
        let keys = warnings.iter().map(|warning| warning.split(' ').nth(1).unwrap());
        assert_eq!(keys.collect::<Vec<_>>(), idle, "{warnings:?}");
    }
}
