//! `kings study` and `kings balance`.

use std::fs;

use digit_kings::experiment::Results;
use digit_kings::report::Findings;

use crate::support::{Folder, assert_fits, assert_says, unwrapped};

const STUDY: &str = r#"
title = "<i>Mine</i>"
layouts = "9x6"
agents = "greedy"
games = 300
[[grid]]
layouts = ["=1+1.txt", "<b>.txt", "settlement"]
joker = [0, 25]
placements = 3
[[grid]]
measure = "arena"
[[grid]]
measure = "course"
rounds = [1, 5]
[[grid]]
measure = "causes"
"#;

fn with_study() -> Folder {
    let folder = Folder::new();
    folder.write("mine.toml", STUDY);
    for name in ["=1+1.txt", "<b>.txt"] {
        folder.write(name, include_str!("../../data/layouts/9x6.txt"));
    }
    folder
}

/// Every file under a folder, with its contents.
fn files(folder: &Folder, name: &str) -> Vec<(String, String)> {
    let mut files = Vec::new();
    for inner in ["", "grids/", "pictures/"] {
        for entry in fs::read_dir(folder.path(name).join(inner)).unwrap().map(Result::unwrap) {
            let text = fs::read_to_string(entry.path());
            files
                .extend(text.map(|text| (format!("{inner}{}", entry.file_name().display()), text)));
        }
    }
    files.sort();
    files
}

#[test]
fn a_study_fills_its_folder_and_names_stay_text() {
    let folder = with_study();
    let run = folder.run("study mine.toml");
    assert_eq!(run.status, Some(0), "{}", run.err);
    assert_fits(&run.out);
    assert!(run.err.contains("skipped =1+1.txt: joker = 25 needs"), "{}", run.err);
    assert!(unwrapped(&run.out).contains("rules that are reconstructed"));
    for (format, file) in [("json", "study.json"), ("csv", "study.csv")] {
        let printed =
            folder.ok(&format!("study mine.toml --threads 3 --out again --format {format}"));
        assert_eq!(printed, folder.read(&format!("mine-results/{file}")));
    }
    assert_eq!(files(&folder, "again"), files(&folder, "mine-results"));
    let page = folder.read("again/report.html");
    assert_eq!(folder.ok("report again/study.json"), page);
    assert!(page.contains("kings study mine.toml --seed 1"));
    for (name, text) in files(&folder, "again") {
        if name.ends_with(".csv") {
            let mut reader = csv::Reader::from_reader(text.as_bytes());
            let rows: Vec<_> = reader.records().map(Result::unwrap).collect();
            assert!(!rows.is_empty() && rows.iter().flatten().all(|field| !field.starts_with('=')));
        } else if !name.ends_with(".json") {
            assert!(!text.contains("<b>.txt") && !text.contains("<i>Mine"), "{name}");
        }
    }
    assert!(folder.read("again/grids/fairness.csv").contains("\n'=1+1.txt,0,greedy,,fixed,,300,"));
}

#[test]
fn a_grid_is_answered_factor_by_factor() {
    let folder = Folder::new();
    let grid = "layouts = '8x8'\nplacement = ['marked', 'random']\ntreaties = [true, false]\norders = 'fixed'";
    let study = format!(
        "agents = 'greedy'\n[[grid]]\nname = 'few'\n{grid}\ngames = 400\nplacements = 3\nplacement_games = 60\n\
         [[grid]]\nname = 'many'\n{grid}\ngames = 2000\nplacements = 20\nplacement_games = 200\n\
         [[grid]]\nname = 'far'\nlayouts = 'settlement'\norders = ['farthest', 'lot']\n\
         placements = 100\nplacement_games = 40\n"
    );
    folder.write("factors.toml", study);
    let findings =
        Results::parse(&folder.ok("study factors.toml --format json")).unwrap().findings();
    for (finding, opening) in findings.iter().zip([
        "As measured, the game is fairer with symmetric seats",
        "The game is surely fairer with symmetric seats",
        "Standing far out is itself the advantage",
    ]) {
        assert!(finding.text.starts_with(opening), "{finding}");
    }
    assert_says(
        &findings[0].text,
        &["in both comparisons", "too few games to be sure"],
        &["surely"],
    );
    assert_says(&findings[1].text, &["No effect is sure for treaties"], &[]);
}

#[test]
fn a_study_of_one_grid_opens_with_its_answer_and_states_its_tolerance() {
    let folder = Folder::new();
    folder.write("one.toml", "[[grid]]\nlayouts = '9x6'\nagents = 'greedy'\ngames = 50");
    let text = folder.ok("study one.toml");
    assert!(text.split("\n\n").nth(1).unwrap().starts_with("Every row is inconclusive."), "{text}");
    assert_says(&text, &["fair if surely at most 2 percentage points"], &[]);
}

#[test]
fn shards_and_a_checkpoint_give_the_files_of_the_whole() {
    let folder = with_study();
    let table = folder.ok("study mine.toml --out whole");
    folder.ok("study mine.toml --out parts --shard 1/2");
    folder.ok("study mine.toml --out parts --shard 2/2");
    assert_eq!(fs::read_dir(folder.path("parts")).unwrap().count(), 2);
    let merged = folder.ok("merge parts/shard-2-of-2.json parts/shard-1-of-2.json --out merged");
    assert_eq!((merged, files(&folder, "merged")), (table, files(&folder, "whole")));
    folder.ok("study mine.toml --out first --checkpoint state.json --max-games 100");
    let run = folder.run("study mine.toml --out resumed --checkpoint state.json");
    assert!(run.err.contains("going on after"), "{}", run.err);
    assert_eq!(files(&folder, "resumed"), files(&folder, "whole"));
}

#[test]
fn no_run_destroys_the_games_of_another() {
    let folder = Folder::new();
    let study = include_str!("../data/faults/two-grids.toml");
    let study = format!("agents = 'greedy'\n{study}");
    folder.write("s.toml", &study);
    folder.ok("study s.toml --max-games 10 --out o");
    folder.ok("study s.toml --out o");
    let full = files(&folder, "o");
    assert!(!folder.path("o/earlier-1").exists(), "the full run has all the trial's games");

    let run = folder.run("study s.toml --only a --max-games 10 --out o");
    assert_says(&run.err, &["fuller results in o stay", "o/trial-1/report.html"], &[]);
    folder.ok("study s.toml --only a --out o");
    folder.write("s.toml", study.replace("100", "20").replace("8x8", "9x6"));
    folder.ok("study s.toml --out o");
    assert_eq!(files(&folder, "o"), full);
    assert!(
        folder.read("o/trial-2/study.csv").contains("9x6") && !folder.path("o/trial-3").exists()
    );

    folder.write("s.toml", &study);
    assert_says(&folder.run("study s.toml --seed 2 --out o").err, &["results to o/earlier-1"], &[]);
    assert_eq!(files(&folder, "o/earlier-1"), full);
    assert!(folder.read("o/study.json").contains(r#""seed": 2"#));

    folder.ok("study s.toml --shard 1/2 --out parts");
    let shard = folder.read("parts/shard-1-of-2.json");
    folder.ok("study s.toml --shard 1/2 --max-games 10 --out parts");
    assert_eq!(folder.read("parts/shard-1-of-2.json"), shard);
}

#[test]
fn a_mistake_is_found_before_any_game_and_leaves_nothing() {
    let folder = with_study();
    folder.write("typo.toml", "[[grid]]\nagnets = 'greedy'");
    folder.fails("study typo.toml", 2, &["typo.toml, line 2, column 1", "\"agents\""]);
    folder.fails("study mine.toml --only aren", 2, &["did you mean \"arena\""]);
    assert!(!folder.path("typo-results").exists() && !folder.path("mine-results").exists());
    folder.fails("study article --out small.json/below", 1, &["folder cannot be made"]);
    folder.fails("study article --out o --checkpoint o/study.json", 2, &["--checkpoint"]);
    folder.fails("balance 9x6 --games 1e12 --out no/fair.txt", 1, &["folder does not exist"]);
    folder.fails("balance =1+1.txt --out =1+1.txt", 2, &["would replace the layout"]);
    folder.fails("balance 8x8 --games 0", 2, &["games must be at least 1"]);
    folder.fails("balance 8x8 --skilled-games 0", 2, &["games must be at least 1"]);
    folder.fails("balance empires", 2, &["only a grid"]);
}

#[test]
fn balance_for_several_agents_writes_rules_and_warns_unless_one_looks_ahead() {
    let folder = Folder::new();
    let search = "balance 8x8 --games 8k --confirm 300 --agent random --agent greedy";
    assert!(unwrapped(&folder.ok(search)).contains("only with agents that do not look ahead"));

    let search = format!(
        "{search} --agent uct:sims=2 --skilled-games 1k --lock d4:e5 --symmetry half-turn \
         --out-rules fair.toml"
    );
    let saving = format!("{search} --checkpoint search.json");
    let table = folder.ok(&format!("{saving} --out fair.txt --report fair.html"));
    assert_fits(&table);
    assert!(!unwrapped(&table).contains("only with agents") && table.contains("after for uct"));
    let found = folder.json(&saving);
    for (index, agent) in ["random", "greedy", "uct:sims=2"].into_iter().enumerate() {
        let check = "fairness fair.txt --rules fair.toml --order fixed --games 300";
        let again = folder.json(&format!("{check} --agent {agent}"));
        assert_eq!(found["by_agent"][index]["after"]["tallies"], again["results"][0]["tallies"]);
    }
    let page = folder.read("fair.html");
    let command = page.split("<code>kings ").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(folder.json(command), found);
    assert_eq!(folder.ok(&format!("{saving} --format csv")).lines().count(), 1 + 3 * 2 * 4);

    folder.fails(&format!("{saving} --seed 2"), 2, &["search.json", "seed is 1 there and 2 here"]);
    folder.fails("balance 9x6 --out a --out-rules a", 2, &["--out"]);
    folder.fails("balance 9x6 --rules fair.toml --out-rules fair.toml", 2, &["--out-rules"]);
    folder.fails("balance 9x6 --symmetry halfturn", 2, &["half-turn"]);
}

#[test]
fn balance_writes_the_layout_that_it_confirmed() {
    let (folder, search) =
        (Folder::new(), "balance 9x6 --agent greedy --games 20k --confirm 3k --seed 4");
    let table = folder.ok(&format!("{search} --out fair.txt --report fair.html"));
    assert_fits(&table);
    assert!(unwrapped(&table).contains("games that the search never saw"));
    let found = folder.json(search);
    let again = folder.json("fairness --agent greedy fair.txt --order fixed --games 3k --seed 4");
    assert_eq!(found["after"]["gap"], again["results"][0]["gap"]);
    folder.write("found.json", found.to_string());
    let page = folder.ok("report found.json");
    assert_eq!(page, folder.read("fair.html"));
    let command = page.split("<code>kings ").nth(1).unwrap().split('<').next().unwrap();
    assert_eq!(folder.json(command), found);
    assert_eq!(folder.ok(&format!("{search} --format csv")).lines().count(), 1 + 2 * 4);

    let full = folder.read("fair.txt");
    folder.ok("balance 8x8 --agent greedy --games 1k --confirm 10 --out fair.txt");
    assert_eq!(folder.read("fair.1.txt"), full);
}

#[test]
fn rules_that_are_written_as_csv_are_csv_and_read_back() {
    let folder = Folder::new();
    folder.write("ring.txt", "1..2\n.##.\n4..3\n");
    let search = "balance ring.txt --agent greedy --set deck=1,2,3,4,5,6 --games 600 --confirm 20 --out-rules";
    let found = folder.json(&format!("{search} found.csv"));
    let text = folder.read("found.csv");
    let rows: Vec<_> = csv::Reader::from_reader(text.as_bytes()).into_records().collect();
    assert!(rows.iter().any(|row| *row.as_ref().unwrap() == vec!["deck", "1,2,3,4,5,6"]), "{text}");
    let again = folder.json("fairness --agent greedy ring.txt --rules found.csv --games 10");
    assert_eq!(again["results"][0]["rules"], found["after"]["rules"]);

    folder.write("table.csv", (0..200).map(|n| format!("{n},{n}\n")).collect::<String>());
    folder.fails(&format!("{search} x.csv --set strength=table:table.csv"), 2, &["FILE.toml"]);
}
