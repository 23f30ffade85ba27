//! Settings from text, from TOML and through serde.

use std::fs;

use digit_kings::Study;
use digit_kings::rules::{Conquest, Rules};
use digit_kings::strength::{Measure, Strength};
use serde_json::json;

use crate::refused;

/// A value for every setting that is not its default.
fn unusual_settings() -> String {
    let rows = digit_kings::rules::SETTINGS.iter();
    rows.map(|row| format!("{}={}", row.key, row.examples[0])).collect::<Vec<_>>().join(" ")
}

fn with(settings: &str) -> digit_kings::Result<Rules> {
    let mut rules = Rules::default();
    for (key, value) in settings.split(' ').filter_map(|setting| setting.split_once('=')) {
        rules.set(key, value)?;
    }
    Ok(rules)
}

fn from_toml(text: &str) -> digit_kings::Result<Rules> {
    let mut rules = Rules::default();
    rules.apply_toml(text).map(|()| rules)
}

fn changes(rules: &Rules) -> String {
    let changes: Vec<_> = rules.changes().iter().map(|(key, to)| format!("{key}={to}")).collect();
    changes.join(" ")
}

#[test]
fn every_setting_survives_text_json_and_toml() {
    let unusual = with(&unusual_settings()).unwrap();
    assert_eq!(changes(&unusual), unusual_settings());
    assert_eq!(unusual.changes().len(), unusual.settings().len());
    for rules in [unusual.clone(), Rules::default()] {
        let json = serde_json::to_string(&rules).unwrap();
        assert_eq!(serde_json::from_str::<Rules>(&json).unwrap(), rules);
        assert_eq!(from_toml(&toml::to_string(&rules).unwrap()).unwrap(), rules);
    }
    let mut reset = unusual;
    for (key, value) in Rules::default().settings() {
        reset.set(key, &value).unwrap();
    }
    assert_eq!(reset, Rules::default());
}

#[test]
fn stored_settings_are_native_and_spell_out_the_round_limit() {
    let stored = json!(with("conquest=border deck=1,2").unwrap());
    let picked = ["round_limit", "treaties", "land", "deck", "players"].map(|key| &stored[key]);
    assert_eq!(json!(picked), json!([100, true, 0.6, [1, 2], null]));
}

#[test]
fn a_table_is_stored_in_full_and_unreduced() {
    let mut rules = Rules::default();
    let rows = [(0, Strength::from(3)), (19, Strength::new(10, 18).unwrap())];
    rules.strength = Measure::Table(rows.into_iter().collect());
    assert_eq!(json!(rules)["strength"], json!({"table": {"0": "3", "19": "10/18"}}));
    assert_eq!(serde_json::from_value::<Rules>(json!(rules)).unwrap(), rules);
    assert_eq!(from_toml(&toml::to_string(&rules).unwrap()).unwrap(), rules);
    assert!(serde_json::from_value::<Rules>(json!({"strength": "table:Cargo.toml"})).is_err());
}

#[test]
fn a_slip_names_the_nearest_key_or_value() {
    for (setting, hint) in [
        ("treaty=false", r#"mean "treaties""#),
        ("rounds=5", r#"mean "round_limit""#),
        ("jokers=50", r#"mean "joker""#),
        ("strength=absolut", r#"mean "absolute""#),
        ("treaties=flase", r#"mean "false""#),
        ("joker=20", "mean 25"),
        ("king=64", "from 0 to 63"),
        ("round_limit=0", "from 1"),
        ("land=60", "60%"),
        ("suit_order=shdd", "each suit once"),
        ("deck=1,x", r#""x""#),
    ] {
        refused(with(setting), &[hint]);
    }
}

#[test]
fn a_refused_change_changes_nothing() {
    let mut rules = Rules::default();
    refused(rules.set("joker", "20"), &["joker"]);
    refused(rules.apply_toml("ace = 3\n  jokr = 50"), &["line 2, column 3", r#""joker""#]);
    assert_eq!(rules, Rules::default());
}

#[test]
fn loosely_typed_files_mean_what_clean_ones_do() {
    let clean = with("conquest=border treaties=false land=0.5 deck=1,2,3").unwrap();
    for text in [
        "\u{FEFF}conquest = 'border'\r\ntreaties = false\r\nland = 0.5\r\ndeck = [1, 2, 3]",
        "My house rules, 2024\n\nConquest = Border # why not\nTREATIES = FALSE\nland = 0,5\n\
         deck = [\n  1, 2,\n  3,\n]",
        "format = 1\n[Rules]\nconquest = “border”\ntreaties = \"no\"\nland = 50%\ndeck = 1 2 3",
        "sep=;\nsetting;value\nconquest;border\n;\ntreaties;false\nland;0,5\ndeck;1;2;3",
        "Kings, my way\n```toml\nconquest = 'border'\ntreaties = false\nland = 0.5\ndeck = [1, 2, 3]\n```",
        "conquest: border\ntreaties\tfalse\nland 0.5\n\"deck\",\"1,2,3\"",
    ] {
        assert_eq!(from_toml(text).unwrap(), clean, "{text}");
    }
}

#[test]
fn a_title_that_resembles_a_key_stays_a_title() {
    for title in [
        "Base game",
        "Case study",
        "Winter",
        "Capitals",
        "King of the hill",
        "name: mine",
        "House rules: 2024",
    ] {
        assert_eq!(changes(&from_toml(&format!("{title}\njoker;50")).unwrap()), "joker=50");
    }
    assert_eq!(changes(&from_toml("sequence snake\nbase;12").unwrap()), "base=12 sequence=snake");
    refused(from_toml("sequence snak\njoker;50"), &["line 1", r#""snake""#]);
    refused(from_toml("neighbors 8\njoker;50"), &["line 1", r#""neighbours""#]);
}

#[test]
fn a_misspelt_setting_is_never_taken_for_a_title() {
    refused(from_toml("conqest border\njoker = 50"), &["line 1", r#""conquest""#]);
    refused(from_toml("rounds: 5\njoker: 50"), &["line 1", r#""round_limit""#]);
    refused(from_toml("border;true\njoker;50"), &["line 1", "unknown setting"]);
    refused(from_toml("joker = 50\nround_limit = 1.000"), &["line 2", "1.000"]);
    refused(from_toml("kings 13\njoker = 50"), &["line 1", r#""king""#]);
    refused(from_toml("joker = 50\nand then some words"), &["line 2"]);
    refused(from_toml("1..2\n4..3"), &["line 1"]);
    refused(from_toml("joker = 50\nJoker = 0"), &["line 2", "twice"]);
    refused(from_toml("novelty = 1\nformat = 2"), &["format 2", "newer"]);
}

#[test]
fn a_mistyped_setting_is_refused_on_the_first_line_as_on_any_other() {
    let file = "tests/data/faults/first-line.toml";
    refused(Rules::load(file), &["line 1", r#"unknown winner "most points""#]);
    for line in [
        "Winner: Most Points",
        "winner most points",
        "Winner most points",
        "sequence;back and forth",
        "Base twelve",
        "neighbours, eight",
        "capitals 19 19 x",
        "equal attacks: sure",
        "Conquest partial",
        "victory: most points",
        "Komi: 6.5",
        "Джокер;50",
        "<b>winner</b>,points",
        "treaties",
    ] {
        let first = from_toml(&format!("{line}\njoker: 25")).expect_err(line).to_string();
        let second = from_toml(&format!("joker: 25\n{line}")).expect_err(line).to_string();
        assert_eq!(first.replacen("line 1", "line 2", 1), second);
    }
}

#[test]
fn a_value_that_is_not_understood_is_quoted() {
    let file = "tests/data/faults/russian-true.csv";
    refused(Rules::load(file), &["line 1", r#"equal_attacks "ИСТИНА""#, "true, false"]);
    refused(
        from_toml("Title \u{FFFD}\njoker = 50 # \u{FFFD}\npass = \u{FFFD}"),
        &["line 3", "UTF-8"],
    );
}

#[test]
fn a_loose_value_may_hold_any_separator() {
    let clean = format!("{:?}", Study::parse("layouts = '8x8'\nagents = 'expert:sims=2'").unwrap());
    for line in [": expert:sims=2", "\texpert:sims=2", " expert:sims=2", ": ['expert:sims=2']"] {
        let loose = Study::parse(&format!("layouts: 8x8\nagents{line}")).unwrap();
        assert_eq!(format!("{loose:?}"), clean);
    }
    assert_eq!(changes(&from_toml("deck: [1, 2,\n 3]\nking 9").unwrap()), "king=9 deck=1,2,3");
}

#[test]
fn a_plus_sign_is_never_dropped() {
    refused(with("capitals=+0,+0,+10,+10"), &["capitals", r#""+0" is ambiguous"#]);
    for text in ["capitals = [0, +10]", "capitals = [\n0,\n+10]", "capitals;0;+10", "king = +10"] {
        refused(from_toml(text), &[r#""+10" is ambiguous"#]);
    }
    assert!(Study::parse("title = \"Anna's +10\"\ngames = 1e+3 # +1").is_ok());
}

#[test]
fn in_a_study_a_comma_may_part_a_list_or_group_digits_but_is_never_guessed() {
    refused(Study::parse("round_limit = 50,100"), &["line 1", "write 50100 or [50, 100]"]);
    for plain in ["round_limit = 50, 100", "round_limit = 1,000", "joker = 0,50"] {
        assert!(Study::parse(plain).is_ok(), "{plain}");
    }
}

#[test]
fn each_variation_has_a_name() {
    let named = Rules::builtin_names().map(|name| changes(&Rules::load(name).unwrap()));
    assert_eq!(
        named.collect::<Vec<_>>().join("|"),
        "contest=weakness|sides=pairs|sides=pairs|seats=2||joker=25|joker=50|cards=hidden|\
         conquest=border"
    );
    assert_eq!(Rules::builtin_names().count(), fs::read_dir("data/rules").unwrap().count());
    assert_eq!(Rules::load("BORDER").unwrap().conquest, Conquest::Border);
    refused(Rules::load("pair"), &[r#"mean "pairs""#]);
    refused(Rules::load("house.toml"), &["house.toml: cannot be read"]);
}

#[test]
fn a_table_is_found_beside_its_rules_file() {
    let folder = tempfile::tempdir().unwrap();
    let (rules, table) = (folder.path().join("house.toml"), folder.path().join("fill.csv"));
    fs::write(&rules, "strength = \"table:fill.csv\"").unwrap();
    fs::write(&table, "19,1/2").unwrap();
    assert_eq!(Rules::load(&rules).unwrap().strength.of(19), Strength::new(1, 2));
    fs::write(&table, "19,1/2\n20,x").unwrap();
    refused(Rules::load(&rules), &["fill.csv, line 2, column 2"]);
}

#[test]
fn a_word_that_is_near_none_gets_the_choices_and_no_suggestion() {
    let agent = |spec: &str| spec.parse::<digit_kings::agents::Spec>().unwrap_err();
    for (error, choice) in [
        (with("komi=1").unwrap_err(), "treaties"),
        (with("victor=1").unwrap_err(), "round_limit"),
        (with("conquest=partial").unwrap_err(), "border"),
        (agent("stockfish"), "greedy"),
        (agent("mcts:temperature=1"), "sims"),
        (digit_kings::Layout::load("hexagon").unwrap_err(), "9x9-sides"),
        (Rules::load("tournament").unwrap_err(), "weakness"),
        (Study::parse("komi = 1").unwrap_err(), "layouts"),
    ] {
        let message = error.to_string();
        assert!(message.contains(choice) && !message.contains("did you mean"), "{message}");
    }
}
