//! Records, and records in place of layouts.

use digit_kings::game::Policy;
use digit_kings::record::Ending;
use digit_kings::{Dealer, ErrorKind, Forfeit, Layout, Move, Order, Record, Rng, Rules, Seat};
use serde_json::{Value, json};

use crate::{forms, refused};

const PLAIN: &str = r#"{"format": 1, "rules": {"conquest": "border"}, "order": [2, 1],
 "grid": ["KS@1 4 #", "7 BJ 19@2"], "moves": ["annex b2", "annex b1"]}"#;

fn changed(key: &str, value: Value) -> String {
    let mut record: Value = serde_json::from_str(PLAIN).unwrap();
    record[key] = value;
    record.to_string()
}

/// A whole game of random moves.
fn played(layout: &str, rules: &Rules) -> Record {
    let dealer = Dealer::new(&Layout::builtin(layout).unwrap(), rules, &Order::Lot, 1).unwrap();
    let (mut record, mut rng) = (Record::new(dealer.deal(0).unwrap()), Rng::new(1));
    while let Some(&chosen) = rng.pick(&record.position().legal_moves()) {
        record.push(chosen).unwrap();
    }
    record
}

#[test]
fn a_game_of_any_kind_is_saved_whole() {
    let file = tempfile::NamedTempFile::new().unwrap();
    for (layout, rules) in [("8x8", "border"), ("settlement-54", "pairs"), ("empires", "weakness")]
    {
        let record = played(layout, &Rules::load(rules).unwrap());
        record.save(&file).unwrap();
        let again = Record::load(&file).unwrap();
        assert_eq!(
            (again.moves(), again.game().shares()),
            (record.moves(), record.game().shares())
        );
        for &cell in record.deal().board().cells() {
            let square = |record: &Record| (record.deal().card(cell), record.deal().terrain(cell));
            assert_eq!(square(&again), square(&record));
        }
        assert_eq!(again.deal().terrain(again.deal().capitals()[0]).is_some(), layout == "empires");
        let [pretty, line] = [record.to_json(), record.to_json_line()]
            .map(|json| serde_json::from_str::<Value>(&json).unwrap());
        assert_eq!(pretty, line);
        assert_eq!(line["rules"].as_object().unwrap().len(), Rules::default().settings().len());
        assert!(!record.to_json_line().contains('\n'));
    }
}

#[test]
fn every_form_gives_the_same_record() {
    let clean = Record::parse(PLAIN).unwrap();
    let mut texts = vec![
        PLAIN.to_uppercase(),
        PLAIN.to_lowercase(),
        format!("{{draft}}\n{PLAIN}"),
        changed("grid", json!(["  KS@1\t4.0\t# ", "", "7,0; BJ; 19@2"])),
        changed("grid", json!(["KS@1,4,#", "7, 'BJ', 19@2"])),
        changed("order", json!(["2", 1.0])),
        changed("moves", json!([" Annex  B2 ", "ANNEX b1"])),
        changed("terrain", Value::Null),
        changed("notes", json!("a remark")),
        changed("notes", json!(3)),
        changed("ending", json!({"winner": 1})),
        changed("other", json!({"grid": [[[]]]})),
    ];
    texts.extend(forms::titled(PLAIN));
    for text in texts {
        assert_eq!(Record::parse(&text).unwrap_or_else(|e| panic!("{e}\n{text}")), clean);
        assert_eq!(Layout::parse(&text).unwrap(), Layout::from(&clean));
    }
    let file = tempfile::NamedTempFile::new().unwrap();
    for bytes in forms::encoded(PLAIN) {
        std::fs::write(&file, bytes).unwrap();
        assert_eq!(Record::load(&file).unwrap(), clean);
    }
}

#[test]
fn a_fault_is_named_with_its_place() {
    for (key, value, parts) in [
        ("moves", json!(["annex b2", "annex b2"]), ["move 2: annex b2", "belongs to seat 2"]),
        ("moves", json!(["annex b2", "take b1"]), ["move 2", "is not a move"]),
        ("moves", json!("annex b2"), ["moves: ", "a list"]),
        ("grid", json!(["19@1 4", "1X 19@2"]), ["grid row 2, column 1", "\"1X\""]),
        ("grid", json!(["19@1 4", "19@2"]), ["grid row 2, column 2", "ragged"]),
        ("grid", json!(["19@1 .", "3 19@2"]), ["grid row 1, column 2", "no value"]),
        ("grid", json!(["19@1 4", "3 19@1"]), ["grid row 2, column 2", "marked twice"]),
        ("grid", json!(["19@1 4", "3 19@3"]), ["grid row 2, column 2", "seat 2 is missing"]),
        ("grid", json!(["19 4", "3 19"]), ["two seats", "19@1"]),
        ("grid", Value::Null, ["not a record", "grid"]),
        ("order", json!([1, 1]), ["order", "seat 1 twice"]),
        ("rules", json!({"conqest": "whole"}), ["rules", "did you mean \"conquest\""]),
        ("rules", json!({"sides": "pairs"}), ["pairs", "four seats"]),
        ("terrain", json!(["ff#"]), ["terrain has 1 rows", "grid has 2"]),
        ("terrain", json!(["fw#", "fff"]), ["terrain row 1, column 2", "worth 0"]),
        ("terrain", json!(["ff#", "f?f"]), ["terrain row 2, column 2", "s, f, d and w"]),
        ("ending", json!({"reason": "forfeit", "seat": 3, "cause": "crash"}), ["ending", "seat 3"]),
    ] {
        refused(Record::parse(&changed(key, value)), &parts);
    }
    refused(Record::parse(&format!("Title\n{}", &PLAIN[..90])), &["line 3", "cut short"]);
    refused(Record::parse(r#"{"grid": [], "GRID": []}"#), &["\"grid\" is given twice"]);
    refused(Record::parse("1..2"), &["not a record"]);
}

#[test]
fn numbers_may_be_floats_or_text_and_the_json_may_be_fenced() {
    let clean = Record::parse(&changed("notes", json!({"seed": 7}))).unwrap();
    for [format, seed] in [[json!(1.0), json!(7.0)], [json!("1"), json!("7")]] {
        let text = changed("notes", json!({"seed": seed}));
        let text = text.replace(r#""format":1"#, &format!(r#""format":{format}"#));
        assert_eq!(Record::parse(&format!("```json\n{text}\n```\n")).unwrap(), clean);
    }
    for seed in [json!(7.5), json!(1e19), json!(-1)] {
        refused(Record::parse(&changed("notes", json!({"seed": seed}))), &["a whole number"]);
    }
    refused(Record::parse(&changed("format", json!(2.0))), &["format 2", "newer version"]);
    refused(Record::parse(&format!("{PLAIN}\n{PLAIN}")), &["line 3", "take one line"]);
}

#[test]
fn an_unknown_key_that_seems_meant_to_count_is_refused() {
    refused(Record::parse(&PLAIN.replace("rules", "Rule")), &[r#""rule"; did you mean "rules"?"#]);
    for (key, value) in [("joker", json!(50)), ("winner", json!("points")), ("pass", json!("fre"))]
    {
        refused(Record::parse(&changed(key, value)), &[key, r#"belongs in "rules""#]);
    }
    for key in ["move", "comment", "deal", "shares", "winner", "players", "ace"] {
        assert_eq!(Record::parse(&changed(key, json!(1))).unwrap(), Record::parse(PLAIN).unwrap());
    }
}

#[test]
fn a_newer_format_is_refused_by_name() {
    for text in
        [r#"{"grid": {"new": 1}, "format": 2}"#, &PLAIN.replace("format\": 1", "Format\": 2")]
    {
        assert_eq!(Layout::parse(text).unwrap_err().kind(), ErrorKind::Version);
        refused(Record::parse(text), &["record is in format 2", "newer version"]);
    }
}

#[test]
fn past_a_limit_a_record_is_refused() {
    let long = PLAIN.replace("\"annex b2\"", &["1"; 2_000_000].join(","));
    let deep = PLAIN.replace("\"border\"", &"{\"a\":".repeat(100_000));
    assert_eq!(Record::parse(&long).unwrap_err().kind(), ErrorKind::Limit);
    let nested = |levels| format!(r#"{{"rules": {}1{}}}"#, "[".repeat(levels), "]".repeat(levels));
    refused(Record::parse(&nested(127)), &["nested deeper than the limit of 127"]);
    refused(Record::parse(&nested(126)), &["rules: keys with their values"]);
    refused(Record::parse(&changed("grid", json!(["10000@1 1@2"]))), &["limit of 9999"]);
    refused(Record::parse(&changed("grid", json!(vec!["1"; 1025]))), &["limit of 1024"]);
    refused(Record::parse(&changed("grid", json!(["1 ".repeat(1025)]))), &["limit of 1024"]);
    assert!(Record::parse(&deep).is_err());
}

#[test]
fn a_forfeited_or_unfinished_game_is_saved_with_its_reason_and_goes_on() {
    let forfeit = Ending::forfeit(Seat::new(2).unwrap(), Forfeit::Timeout);
    for ending in [forfeit, Ending::Unfinished] {
        let mut record = Record::parse(PLAIN).unwrap();
        record.set_ending(ending);
        record.notes_mut().seed = Some(u64::MAX);
        let mut again = Record::parse(&record.to_json()).unwrap();
        assert_eq!((again.ending(), again.notes()), (Some(ending), record.notes()));
        let keep = |json: String, word: &str| json.replace(&word.to_uppercase(), word);
        let upper =
            ["true", "false", "null"].into_iter().fold(record.to_json().to_uppercase(), keep);
        assert_eq!(Record::parse(&upper).unwrap().ending(), Some(ending));
        refused(again.push(Move::Pass), &["move 3"]);
        assert_eq!(again, record);
        again.push("annex a2".parse().unwrap()).unwrap();
        assert_eq!(again.ending(), None);
    }
}

#[test]
fn earlier_positions_by_moves_and_by_rounds() {
    let mut record = played("8x8", &Rules::default());
    let all = record.moves().len() as u64;
    assert_eq!([0, 5, 999].map(|moves| record.after_moves(moves).moves_played()), [0, 5, all]);
    assert_eq!([0, 2, 999].map(|rounds| record.after_rounds(rounds).moves_played()), [0, 8, all]);
    record.truncate(5);
    assert_eq!((record.moves().len(), record.position().moves_played()), (5, 5));
}

#[test]
fn a_record_is_a_fixed_deal_in_any_order() {
    let record = Record::parse(&changed("moves", json!([]))).unwrap();
    let layout = Layout::from(&record);
    assert_eq!(layout.usual_orders(), ["2,1".parse().unwrap(), Order::Lot]);
    let mut rules = layout.rules();
    rules.set("king", "30").unwrap();
    let dealer = Dealer::new(&layout, &rules, &Order::Lot, 1).unwrap();
    let deals: Vec<_> = (0..20).map(|game| dealer.deal(game).unwrap()).collect();
    assert!(deals.iter().any(|deal| deal.order() != deals[0].order()));
    for deal in deals {
        assert_eq!(deal.game().points(Seat::new(1).unwrap()), 30);
        assert_eq!(deal.rules().conquest, record.deal().rules().conquest);
        assert_eq!(Layout::from(&Record::new(deal)).to_string(), "KS@1 4 #\n7 BJ 19@2\n");
    }
}

#[test]
fn a_record_with_moves_is_a_fixed_position() {
    let record = Record::parse(PLAIN).unwrap();
    let layout = Layout::from(&record);
    assert_eq!(layout.usual_orders(), [layout.own_order()]);
    let deal =
        Dealer::new(&layout, &layout.rules(), &layout.own_order(), 1).unwrap().deal(9).unwrap();
    let mut game = deal.game();
    assert_eq!((deal.history(), game.moves_played()), (record.moves(), 2));
    assert_eq!(Record::new(deal), record);
    game.playout(Policy::Greedy, &mut Rng::new(1));
    assert!(game.is_over());

    for order in [Order::Lot, Order::Fixed] {
        refused(Dealer::new(&layout, &layout.rules(), &order, 1), &["has begun in the order 2,1"]);
    }
    let passed = r#"{"rules": {"pass": "free"}, "grid": ["19@1 4 19@2"], "moves": ["pass"]}"#;
    let dealer = Dealer::new(&Layout::parse(passed).unwrap(), &Rules::default(), &Order::Fixed, 1);
    refused(dealer, &["move 1: pass is not legal"]);
    let over = Layout::from(&played("8x8", &Rules::default()));
    assert!(over.warnings(&over.rules())[0].contains("the game is over"));
}

#[cfg(all(unix, feature = "cli"))]
#[test]
fn a_save_that_fails_halfway_leaves_the_earlier_file_under_its_name() {
    let folder = tempfile::tempdir().unwrap();
    std::fs::write(folder.path().join("game.json"), PLAIN).unwrap();
    // Files may have one block, as on a disk that is nearly full.
    let script = r#"trap '' XFSZ; ulimit -f 1; exec "$0" play 8x8 --agent greedy --save game.json"#;
    let mut shell = std::process::Command::new("sh");
    shell.args(["-c", script, env!("CARGO_BIN_EXE_kings")]).current_dir(&folder);
    assert!(!shell.output().unwrap().status.success());
    assert_eq!(std::fs::read_to_string(folder.path().join("game.json")).unwrap(), PLAIN);
    assert_eq!(std::fs::read_dir(&folder).unwrap().count(), 1);
}

#[test]
fn a_game_that_goes_on_from_a_record_keeps_its_peeks() {
    let notes = json!({"seed": 7, "peeks": 2, "agents": ["human"]});
    let layout = Layout::parse(&changed("notes", notes)).unwrap();
    let dealer = Dealer::new(&layout, &layout.rules(), &layout.own_order(), 1).unwrap();
    let record = dealer.start(None, 0).unwrap().to_record();
    assert_eq!(json!(record.notes()), json!({"seed": 7, "peeks": 2}));
}
