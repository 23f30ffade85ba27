//! Study files, however they are typed and saved.

use std::fs;

use digit_kings::{Result, Study};

use crate::forms::{encoded, titled};
use crate::refused;

const CLEAN: &str = r#"seed = 3
games = 1000
agents = ["greedy"]
[[grid]]
layouts = ["9x6", "8x8"]
agents = ["random", "greedy"]
orders = ["2,1,4,3"]
joker = [0, 50]
tolerance = 0.03
[[grid]]
measure = "course"
layouts = ["8x8"]
rounds = [2, 4]
"#;

/// All that a study would play, found by playing a game of each row.
fn played(study: Result<Study>) -> String {
    serde_json::to_string(&study.unwrap().max_games(1).threads(1).run().unwrap().grids).unwrap()
}

#[test]
fn every_encoding_and_title_gives_the_clean_study() {
    let (folder, clean) = (tempfile::tempdir().unwrap(), played(Study::parse(CLEAN)));
    let file = folder.path().join("study.toml");
    for bytes in titled(CLEAN).iter().flat_map(|text| encoded(text)) {
        fs::write(&file, &bytes).unwrap();
        assert_eq!(played(Study::load(&file)), clean, "{}", String::from_utf8_lossy(&bytes));
    }
}

#[test]
fn every_spelling_gives_the_clean_study() {
    let clean = played(Study::parse(CLEAN));
    let spellings = [
        CLEAN.to_uppercase(),
        CLEAN.replacen("[[grid]]", "[[Grids]]", 1),
        CLEAN.replace("layouts", "Layout").replace("8x8", "8×8").replace("1000", "\"1k\""),
        CLEAN.replace("1000", "1e3").replace("0.03", "\"3%\"").replace("\"2,1,4,3\"", "2, 1, 4, 3"),
        CLEAN.replace("1000", "1_000").replace("0.03", "0,03").replace("= [0, 50]", "= 0; 50"),
        CLEAN.replace("[\"9x6\", \"8x8\"]", "9x6, 8x8").replace("[2, 4]", "4, 2"),
        CLEAN.replace("[\"random\", \"greedy\"]", "[random, greedy, random]"),
        CLEAN.replace(" = ", ": "),
        CLEAN.replace(" = ", "\t"),
        CLEAN.replace("joker = [0, 50]", "set = { joker = [0, 50] }"),
        CLEAN.replace("joker = [0, 50]", "rules = ['default', 'joker-50']"),
        CLEAN.replace("joker = [0, 50]", "rules = [{}, { Joker = 50 }]"),
    ];
    for toml in spellings {
        assert_eq!(played(Study::parse(&toml).map_err(|e| e.context(&toml))), clean, "{toml}");
    }
}

#[test]
fn a_loose_value_may_have_an_equals_sign() {
    let clean = played(Study::parse("layouts = '8x8'\nagents = 'expert:sims=2'"));
    assert_eq!(played(Study::parse("layouts: 8x8\nagents: expert:sims=2")), clean);
}

#[test]
fn the_files_that_a_study_names_lie_beside_it() {
    let folder = tempfile::tempdir().unwrap();
    let write = |name: &str, text: &str| fs::write(folder.path().join(name), text).unwrap();
    write("ring.txt", "1..\n.#.\n..2");
    write("mine.toml", "deck = [1, 1, 1, 1, 1, 1]");
    write("flat.csv", &(0..=50).map(|points| format!("{points},1\n")).collect::<String>());
    let toml = "layouts = 'ring.txt'\nrules = 'mine.toml'\nstrength = ['actual', 'table:flat.csv']";
    write("study.toml", toml);
    let study = Study::load(folder.path().join("study.toml")).unwrap().max_games(1).run().unwrap();
    let last = study.grids[0].rows.last().unwrap();
    assert_eq!((&*last.layout, &*last.settings[0].1), ("ring.txt", "table:flat.csv"));
    refused(Study::parse(toml), &["line 1", "unknown layout \"ring.txt\""]);
    write("ring.txt", "1..\n.#.\n..1");
    refused(Study::load(folder.path().join("study.toml")), &["ring.txt, line 3", "twice"]);
}

#[test]
fn a_mistake_has_its_place_and_its_nearest_word() {
    let cases = [
        ("games = 5\n[[grid]]\n  layuts = '8x8'", "line 3, column 3", "did you mean \"layouts\""),
        ("treatys = false", "line 1, column 1", "did you mean \"treaties\""),
        ("layouts = ['8x8', '9x9-side']", "line 1, column 19", "did you mean \"9x9-sides\""),
        ("conquest = ['whole',\n 'boarder']", "line 2, column 2", "did you mean \"border\""),
        ("rules = [{ pas = 'free' }]", "line 1, column 12", "did you mean \"pass\""),
        ("rules = 'pears'", "line 1", "did you mean \"pairs\""),
        ("measure = 'cause'", "line 1", "did you mean \"causes\""),
        ("agents = ['greedy', 'mtcs']", "line 1, column 21", "did you mean \"mcts\""),
        ("games = 1\nGames = 2", "line 2", "set twice"),
        ("games = [1, 2]", "line 1", "a single number"),
        ("games = 0", "line 1", "at least 1"),
        ("layouts = []", "line 1", "is empty"),
        ("rounds = [10]", "line 1", "does not apply to the measure fairness"),
        ("[[grid]]\nseed = 2", "line 2", "belongs above the first [[grid]]"),
        ("[[grid]]\nname = 'a'\n[[grid]]\nname = 'A'", "line 3", "two grids are named"),
        ("name = '../up'", "line 1", "cannot name a grid"),
        ("novelty = 1\nformat = 2", "line 2", "format 2, from a newer version"),
        ("title = 'Nothing'", "", "nothing to run"),
    ];
    for (toml, place, cause) in cases {
        refused(Study::parse(toml), &[place, cause]);
    }
}

#[test]
fn a_study_that_is_too_large_is_refused_before_any_game() {
    let values = format!("{:?}", (0..64).collect::<Vec<_>>());
    let huge = ["ace", "jack", "queen", "king"].map(|key| format!("{key} = {values}\n")).concat();
    refused(Study::parse(&huge), &["335544320 combinations; the limit is 10000"]);
    refused(Study::parse(&"[[grid]]\n".repeat(300)), &["line 201", "200 grids"]);
    refused(Study::parse(&"# padding\n".repeat(200_000)), &["limited to 1 MiB"]);
    let placed = Study::parse("placement = 'random'\nplacements = 10000").unwrap();
    refused(placed.run(), &["limited to 100000 placements"]);
}

#[test]
fn a_study_starts_no_program_unless_it_is_allowed_to() {
    let study = Study::parse("layouts = '8x8'\nagents = 'bot=EXEC:no-such-bot'").unwrap();
    refused(study.run(), &["runs a program", "--allow-bots"]);
    refused(study.allow_bots(true).run(), &["no-such-bot"]);
}
