//! What every command prints, in every format.

use serde_json::{Value, json};

use crate::support::{Folder, Run, assert_fits, words};

const COMMANDS: [(&str, &str); 10] = [
    ("fairness", "fairness --agent greedy 9x6 --games 4000"),
    ("arena", "arena 8x8 --agent greedy --agent random --agent b=greedy --games 120"),
    ("play", "play small.json --agent greedy --agent random"),
    ("deal", "deal 9x6-duel --rules weakness --seed 2"),
    ("replay", "replay small.json"),
    ("think", "think small.json --agent flat:sims=30"),
    ("perft", "perft small.json --depth 3"),
    ("strength", "strength 0 19..20 100 18446744073709551615"),
    ("layouts", "layouts 9x9-shifted settlement empires"),
    (
        "placements",
        "fairness --agent greedy 8x8 --set placement=random --placements 2 --games 300 --order lot",
    ),
];

#[test]
fn every_command_in_every_format() {
    let folder = Folder::new();
    for (name, line) in COMMANDS {
        let [table, json, csv] =
            ["table", "json", "csv"].map(|format| folder.ok(&format!("{line} --format {format}")));
        assert_fits(&table);
        let mut document: Value = serde_json::from_str(&json).unwrap();
        assert_eq!(document["format"], 1, "{line}");
        let rows = csv::Reader::from_reader(csv.as_bytes()).into_records().map(Result::unwrap);
        assert!(rows.count() > 0, "{line}");
        if name != "placements" {
            insta::assert_snapshot!(
                format!("{name}_json"),
                without_version(&mut document).to_string()
            );
        }
        insta::assert_snapshot!(format!("{name}_table"), table);
        insta::assert_snapshot!(format!("{name}_csv"), csv);
        let markdown = folder.ok(&format!("{line} --format markdown"));
        assert!(markdown.contains("| --") || markdown.contains("```text"), "{markdown}");
        if ["fairness", "arena", "replay"].contains(&name) {
            insta::assert_snapshot!(format!("{name}_markdown"), markdown);
        }
        assert_eq!(folder.ok(line), if name == "deal" { json } else { table });
    }
}

fn without_version(document: &mut Value) -> &Value {
    match document {
        Value::Object(map) => {
            map.remove("version");
            map.values_mut().for_each(|value| _ = without_version(value));
        }
        Value::Array(list) => list.iter_mut().for_each(|value| _ = without_version(value)),
        _ => {}
    }
    document
}

#[test]
fn pages_for_people() {
    let folder = Folder::new();
    let small_world = "empires --set width=16 --set height=10 --set players=6";
    folder.write("world.json", folder.ok(&format!("deal {small_world}")));
    folder.write("hidden.json", folder.ok("deal 9x6 --rules hidden"));
    let pages = [
        ("ten_layouts", "fairness --agent greedy --games 20k".to_owned()),
        ("settlement", "fairness --agent greedy settlement --placements 40 --games 200".to_owned()),
        ("one_map", "fairness --agent greedy world.json --games 500".to_owned()),
        ("maps", format!("fairness --agent greedy {small_world} --placements 3 --games 100")),
        ("terrain", "replay world.json".to_owned()),
        ("face_down", "replay hidden.json".to_owned()),
    ];
    for (name, line) in pages {
        let page = folder.ok(&line);
        assert_fits(&page);
        insta::assert_snapshot!(name, page);
    }
}

#[test]
fn large_maps_fit_the_page() {
    let folder = Folder::new();
    let huge = "empires --set width=200 --set height=40 --set players=2000 --set round_limit=2";
    for (world, rows) in [("empires --set players=60", 60), (huge, 20)] {
        folder.write("world.json", folder.ok(&format!("deal {world}")));
        let page = folder.ok("fairness world.json --agent random --games 6");
        let is_seat = |line: &&str| line.starts_with("Seat ") && line.matches(" to ").count() == 2;
        assert_eq!(page.lines().filter(is_seat).count(), rows);
        assert!(page.contains("x par") && page.lines().count() < rows + 30, "{page}");
        assert_fits(&page);
        for line in ["play world.json --agent random", "layouts world.json"] {
            assert_fits(&folder.ok(line));
        }
    }
}

#[test]
fn names_stay_text_in_markdown() {
    let folder = Folder::new();
    folder.write("[a](b)|<i>", "1..2\n....\n4..3\n");
    let line = "arena '[a](b)|<i>' --set values=uniform --agent '*x*|`y`=greedy' --agent random";
    let markdown = folder.ok(&format!("{line} --games 8 --format markdown"));
    let (prose, command) = markdown.split_once("```sh").unwrap();
    assert!(prose.contains(r"\[a\](b)\|\<i\>") && prose.contains(r"| \*x\*\|\`y\` |"), "{prose}");
    assert!(!prose.contains("<i>") && !prose.contains("*x*") && command.contains("'[a](b)|<i>'"));
}

#[test]
fn the_last_line_is_the_answer() {
    let folder = Folder::new();
    let last = |line| folder.ok(line).lines().last().unwrap().to_owned();
    assert_eq!(last("perft small.json --depth 0"), "1");
    assert_eq!(last("perft small.json --depth 100"), "0");
    for line in ["think small.json", "think small.json --agent greedy"] {
        assert_eq!(folder.json(line)["move"], last(line));
    }
    let thought = folder.json("think small.json --agent uct:sims=200");
    let visits =
        thought["candidates"].as_array().unwrap().iter().map(|c| c["visits"].as_u64().unwrap());
    assert_eq!(visits.sum::<u64>(), 200);
}

#[test]
fn numbers_and_names_have_many_spellings() {
    let folder = Folder::new();
    let plain = folder.ok("fairness --agent greedy 8x8 --games 1000 --tolerance 0.05");
    for line in ["8X8 --games 1_000", "8×8 --games 1k", "8x8 --games 1e3"] {
        assert_eq!(folder.ok(&format!("fairness --agent greedy {line} --tolerance 5%")), plain);
    }
}

#[test]
fn settings_go_over_files_and_over_a_records_own_rules() {
    let folder = Folder::new();
    folder.write("mine.toml", "conquest = \"border\"\npass = \"free\"");
    folder.write(
        "game.json",
        folder.ok("deal 8x8 --set pass=forced --rules mine.toml --rules pairs"),
    );
    let rules = |rules: &Value| {
        json!([rules["conquest"], rules["pass"], rules["sides"], rules["treaties"]])
    };
    assert_eq!(
        rules(&folder.json("deal game.json")["rules"]),
        json!(["border", "forced", "pairs", true])
    );
    let run = folder
        .json("fairness --agent greedy game.json 8x8 --set treaties=false --order fixed --games 4");
    assert_eq!(rules(&run["results"][0]["rules"]), json!(["border", "forced", "pairs", false]));
    assert_eq!(rules(&run["results"][1]["rules"]), json!(["whole", "forced", "solo", false]));
    assert_eq!(folder.json("perft game.json --depth 1 --set pass=free")["count"], 3);
}

#[test]
fn colour_only_repeats_the_characters_and_honours_no_color() {
    let folder = Folder::new();
    let with = |variables: &[&str], flags: &str| {
        let mut command = folder.command(&words(&format!("replay small.json {flags}")));
        command.envs(variables.iter().map(|name| (name, "1")));
        Run::of(command, "").out
    };
    let (plain, coloured) = (with(&[], ""), with(&["CLICOLOR_FORCE"], ""));
    assert!(!plain.contains('\u{1B}') && coloured.contains('\u{1B}'));
    assert_eq!(with(&["CLICOLOR_FORCE", "NO_COLOR"], ""), plain);
    assert_eq!(with(&[], "--color always"), coloured);
    let stripped = anstream::adapter::strip_str(&coloured).to_string();
    assert!(stripped.lines().map(str::trim_end).eq(plain.lines()));
}

#[test]
fn completions_know_the_commands_and_flags() {
    for shell in ["bash", "zsh", "fish", "powershell", "elvish"] {
        let script = Folder::new().ok(&format!("completions {shell}"));
        assert!(script.contains("fairness") && script.contains("until-decided"), "{shell}");
    }
}
