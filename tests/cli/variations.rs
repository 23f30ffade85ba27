//! Every variation works with every command.

use crate::support::{Folder, assert_fits};

const WORLD: &str = "empires --set width=12 --set height=8 --set players=5";

/// A layout with its flags, and a setting that its records and results must spell out.
const VARIATIONS: &[(&str, &str, &str)] = &[
    ("8x8 --set placement=random", "placement", "\"random\""),
    ("settlement", "suit_order", "\"shdc\""),
    ("settlement-54 --set suit_order=hsdc", "suit_order", "\"hsdc\""),
    ("8x8 --rules hidden", "cards", "\"hidden\""),
    ("8x8 --rules weakness", "contest", "\"weakness\""),
    ("9x6-duel --rules weakness", "contest", "\"weakness\""),
    ("8x8 --rules pairs", "sides", "\"pairs\""),
    ("9x7 --rules two-kings-each", "sides", "\"pairs\""),
    ("8x8 --rules one-king-each", "seats", "2"),
    ("8x8 --rules joker-25", "joker", "25"),
    ("9x6 --rules joker-50", "joker", "50"),
    ("8x8 --rules border --set round_limit=20", "conquest", "\"border\""),
    ("8x8 --set pass=free --set treaties=false --order 3,1,2,4", "pass", "\"free\""),
    ("settlement --rules weakness --rules pairs --rules hidden", "sides", "\"pairs\""),
    ("own.txt --set deck=1,2,3,4,5,6", "deck", "[1,2,3,4,5,6]"),
    ("own.txt --set values=uniform --set strength=leading", "strength", "\"leading\""),
    ("own.txt --set values=drawn --set neighbours=8 --set capitals=9,29", "capitals", "[9,29]"),
    (
        "9x6 --set sequence=snake --set winner=points --set equal_attacks=true --set base=12",
        "base",
        "12",
    ),
    ("map.csv", "strength", "\"actual\""),
    ("small.json --set strength=absolute", "strength", "\"absolute\""),
    (WORLD, "players", "5"),
    ("empires --set width=20 --set height=12 --rules hidden --rules weakness", "width", "20"),
];

#[test]
fn every_variation_with_every_command() {
    let folder = Folder::new();
    folder.write("own.txt", "1..\n.#.\n..2\n");
    folder.write("map.csv", "19,3,0,7\n5,12,8,19\n19,1,4,6\n");
    for &(variation, key, value) in VARIATIONS {
        let has_setting =
            |rules: &serde_json::Value| assert_eq!(rules[key].to_string(), value, "{variation}");
        let fairness = format!("fairness {variation} --agent mcts:sims=4 --games 2 --placements 2");
        has_setting(&folder.json(&fairness)["results"][0]["rules"]);
        assert_fits(
            &folder.ok(&format!("fairness --agent greedy {variation} --games 20 --placements 3")),
        );
        let arena = format!("arena {variation} --agent uct:sims=4 --agent flat:sims=4 --games 4");
        has_setting(&folder.json(&arena)["rules"]);

        let played = folder.json(&format!("play {variation} --agent random --save game.json"));
        has_setting(&played["rules"]);
        let replayed = folder.json("replay game.json");
        assert!(replayed["over"] == true && replayed["shares"] == played["shares"], "{variation}");
        assert_fits(&folder.ok("replay game.json --moves"));

        folder.write("deal.json", folder.ok(&format!("deal {variation}")));
        let legal = folder.json("replay deal.json")["legal"].as_array().unwrap().clone();
        assert_eq!(folder.json("perft deal.json --depth 1")["count"], legal.len(), "{variation}");
        assert!(
            legal.contains(&folder.json("think deal.json --agent mcts:sims=20")["move"]),
            "{variation}"
        );
        assert_eq!(
            folder.json("fairness --agent greedy deal.json --games 4")["results"][0]["games"],
            4
        );

        let by_hand =
            folder.typing(&format!("play {variation} --human 1 --hint greedy"), "hint\n1\nquit\n");
        assert!(
            by_hand.status == Some(0) && by_hand.out.contains("suggests"),
            "{variation}: {by_hand:?}"
        );
        assert_fits(&by_hand.out);
        assert_fits(
            &folder.ok(&format!("layouts {}", variation.split(" --order").next().unwrap())),
        );
    }
}

#[test]
fn a_combination_that_makes_no_sense_is_refused_with_the_reason() {
    let folder = Folder::new();
    for command in ["fairness", "play", "deal", "arena --agent greedy --agent random"] {
        folder.fails(&format!("{command} 9x6 --rules joker-25"), 2, &["9x6", "joker"]);
        folder.fails(&format!("{command} 9x6-duel --rules pairs"), 2, &["9x6-duel", "pairs"]);
        folder.fails(&format!("{command} 9x6 --rules weakness"), 2, &["9x6", "joker"]);
    }
}

#[test]
fn the_ten_layouts_skip_those_that_the_settings_rule_out() {
    let run = Folder::new().run("fairness --agent greedy --rules weakness --games 10 --format csv");
    assert_eq!(run.status, Some(0));
    assert_eq!(run.err.matches("note: skipped").count(), 3, "{}", run.err);
    assert!(run.out.contains("\n8x8,") && !run.out.contains("\n9x6,"));
}

#[test]
fn a_setting_without_effect_draws_one_warning() {
    let folder = Folder::new();
    for command in [
        "fairness --agent greedy --games 4",
        "play",
        "deal",
        "layouts",
        "arena --agent greedy --agent random --games 4",
    ] {
        let run = folder.run(&format!("{command} 8x8 --set suit_order=hsdc"));
        assert_eq!(run.status, Some(0));
        assert_eq!(
            run.err.matches("8x8: suit_order has no effect").count(),
            1,
            "{command}: {}",
            run.err
        );
    }
}

#[test]
fn showing_a_finished_game_under_other_settings_warns_only_of_those() {
    let folder = Folder::new();
    folder.ok("play 8x8 --rules hidden --save game.json");
    assert_eq!(folder.run("replay game.json --set cards=open").err, "");
    assert!(folder.run("replay game.json --set width=9").err.contains("width has no effect"));
}

#[test]
fn an_explanation_is_told_and_drawn() {
    let folder = Folder::new();
    // Seat 1 takes the 0 and is then conquered, in every game.
    folder.write("duel.json", r#"{"grid": ["1@1 0 19@2"]}"#);
    let table = folder.ok(
        "fairness --agent random duel.json --order fixed --games 200 --explain --report why.html",
    );
    assert_fits(&table);
    let told = crate::support::unwrapped(&table);
    let reason = "seat 2 wins more often than seat 1: it more often makes the first conquest.";
    let arithmetic = "how often it makes the first conquest 100.0% 0.0%";
    assert!(told.find(reason).unwrap() < told.find(arithmetic).unwrap(), "{told}");
    assert!(told.contains("the character of the game") && told.contains("comebacks"), "{told}");
    assert!(told.contains("100.0% end with one side left (on average in round 1.0)"), "{told}");
    let page = folder.read("why.html");
    assert!(page.contains("Who usually takes each cell") && page.contains("Who conquers whom"));
    assert!(page.contains("--explain") && page.contains(reason) && page.contains("comebacks"));
}
