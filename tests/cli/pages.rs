//! Pictures and pages as files. `tests/pages` opens them in a browser.

use std::fs;
use std::sync::Arc;

use digit_kings::experiment::{Arena, Fairness, OwnGame, Results, Runner};
use digit_kings::report::html::Page;
use digit_kings::{Cell, Greedy, Layout, Random};
use serde_json::{Value, json};

use crate::support::{Folder, words};

/// The words of a picture, in the order in which they are drawn.
fn texts(svg: &str) -> Vec<&str> {
    let after_tags = svg.split("<text").skip(1).filter_map(|rest| rest.split_once('>'));
    after_tags.filter_map(|(_, rest)| Some(rest.split_once('<')?.0.trim())).collect()
}

fn between<'a>(text: &'a str, open: &str, close: &str) -> &'a str {
    text.split_once(open).unwrap().1.split_once(close).unwrap().0
}

#[test]
fn a_position_has_its_cards_and_empires_at_any_round() {
    let folder = Folder::new();
    folder.ok("draw small.json --out end.svg");
    let end = folder.read("end.svg");
    assert_eq!(end, folder.ok("draw small.json"));
    for words in ["Seat 1 to move", "K", "10", "Jkr", "2 cells, 23 points", "strength 5/18"] {
        assert!(texts(&end).contains(&words), "{words}");
    }
    assert!(texts(&folder.ok("draw small.json --round 0")).contains(&"1 cell, 19 points"));
    let late = folder.run("draw small.json --round 9");
    assert_eq!(late.out, end);
    assert!(late.err.contains("the record ends before round 9"), "{}", late.err);
}

#[test]
fn swapping_face_down_cards_changes_no_byte() {
    let folder = Folder::new();
    let drawn = |row: &str, file: &str, flags: &str| {
        let grid = ["KS@1 4H KH@2", row];
        let record = json!({"rules": {"cards": "hidden"}, "grid": grid, "moves": ["annex b1"]});
        folder.write("hidden.json", record.to_string());
        folder.ok(&format!("draw hidden.json --out {file} {flags}"));
        folder.read(file)
    };
    for file in ["hidden.svg", "hidden.html"] {
        assert_eq!(drawn("7D QS 9C", file, ""), drawn("QS 9C 7D", file, ""));
        let open = "--set cards=open";
        assert_ne!(drawn("7D QS 9C", file, open), drawn("QS 9C 7D", file, open));
    }
}

#[test]
fn a_reviews_page_has_the_figures_that_are_printed_and_replaces_no_input() {
    let folder = Folder::new();
    let printed = folder.json("review small.json --agent mcts:sims=10 --out review.html");
    let page = folder.read("review.html");
    let data: Value = between(&page, r#"type="application/json">"#, "</script>").parse().unwrap();
    let figures = |review: &Value| {
        let mut moves = review["moves"].clone();
        for shown in moves.as_array_mut().unwrap() {
            shown.as_object_mut().unwrap().retain(|key, _| !key.contains("line") && key != "words");
        }
        (moves, review["accuracy"].clone())
    };
    assert_eq!(figures(&data[1]), figures(&printed));
    folder.write("game.html", folder.read("small.json"));
    folder.fails("review game.html --out game.html", 2, &["would replace the record"]);
    folder.fails("review small.json --out review.svg", 2, &["review.svg", "must end in .html"]);
}

#[test]
fn the_twelfth_seat_differs_in_colour_from_its_neighbours() {
    let folder = Folder::new();
    let record =
        json!({"grid": ["19@1 19@12 19@2 19@3 19@4 19@5 19@6 19@7 19@8 19@9 19@10 19@11"]});
    folder.write("row.json", record.to_string());
    let svg = folder.ok("draw row.json");
    let empires = between(&svg, r#"class="empires""#, "</g>").split("<path").skip(1);
    let fills: Vec<&str> = empires.map(|path| between(path, r#"fill=""#, "\"")).collect();
    assert!(fills[11] != fills[0] && fills[11] != fills[1], "{fills:?}");
}

#[test]
fn every_kind_of_layout_is_drawn() {
    let folder = Folder::new();
    assert!(texts(&folder.ok("draw 9x6-duel")).contains(&"54 cells, 2 seats"));
    assert!(folder.ok("draw 8x8 --set placement=random").contains("placed at random"));
    assert!(texts(&folder.ok("draw settlement")).contains(&"Q"));
    assert!(texts(&folder.ok("draw empires")).contains(&"forest"));
}

#[test]
fn the_largest_map_takes_under_25_bytes_a_square() {
    let svg = Folder::new().ok("draw empires --set width=256 --set height=256");
    assert!(texts(&svg).len() > 30_000, "each land cell has its number");
    assert!(svg.len() < 25 * 256 * 256, "{}", svg.len());
}

#[test]
fn a_page_is_the_same_from_a_run_from_its_file_and_from_its_own_command() {
    let folder = Folder::new();
    folder.write("it's <b>.txt", "1..2\n....\n4..3\n");
    for run in [
        "fairness 8x8 9x6 --games 200 --seed 7 --agent greedy",
        r#"fairness "it's <b>.txt" --set values=uniform --games 100 --order 2,1,3,4 --agent greedy"#,
        "fairness 8x8 --set placement=random --placements 3 --games 50 --shard 2/2 --agent greedy",
        "fairness settlement --placements 2 --games 20 --agent greedy",
        "fairness small.json --games 20 --agent greedy",
        "arena 8x8 --agent '<b>x</b>=greedy' --agent random --agent c=random --games 24",
    ] {
        folder.write("run.json", folder.ok(&format!("{run} --format json --report run.html")));
        let page = folder.read("run.html");
        assert_eq!(folder.ok("report run.json"), page, "{run}");
        assert!(!page.contains("<b>"), "{run}");
        assert!(between(&page, "<header>", "</header>").contains("reconstructed"), "{run}");

        let entities = [("&#39;", "'"), ("&#60;", "<"), ("&#62;", ">")];
        let command = between(&page, "<code>kings ", "</code>").to_owned();
        let command = entities.iter().fold(command, |text, (from, to)| text.replace(from, to));
        assert_eq!(words(&command)[..2], words(run)[..2]);
        folder.ok(&format!("{command} --threads 1 --report again.html"));
        assert_eq!(folder.read("again.html"), page, "{command}");
    }
}

#[test]
fn the_heat_map_has_each_capitals_share_and_marks_all_other_cells() {
    let folder = Folder::new();
    let run = folder.json(
        "fairness --agent greedy 8x8 --set placement=random --placements 1 --games 301 --order lot",
    );
    folder.write("run.json", run.to_string());
    assert_eq!(folder.ok("report run.json --pictures new/plots"), "");
    let mut files =
        fs::read_dir(folder.path("new/plots")).unwrap().map(|file| file.unwrap().path());
    let heat = files.find(|file| file.to_string_lossy().ends_with("8x8-cells.svg")).unwrap();
    let heat = fs::read_to_string(heat).unwrap();

    let placement = &run["results"][0]["by_placement"][0];
    let mut expected: Vec<(Cell, String)> = (0..4)
        .map(|seat| {
            let share = placement["sides"][seat]["share"].as_f64().unwrap();
            let capital = placement["capitals"][seat].as_str().unwrap();
            (capital.parse().unwrap(), format!("{:.0}", share * 100.0))
        })
        .collect();
    expected.sort();
    let squares = heat.split_once(r#"class="squares""#).unwrap().1;
    assert_eq!(texts(squares)[..4], expected.iter().map(|cell| &cell.1).collect::<Vec<_>>());
    // The key has one more.
    assert_eq!(heat.matches("no-data").count(), 52 + 1);
}

#[test]
fn a_run_that_was_stopped_at_once_has_a_page_that_says_so() {
    let stopped = || Runner::new().stop_on(Arc::new(true.into()));
    let layout = |name| Layout::builtin(name).unwrap();
    let fairness = Fairness::new(layout("8x8")).layout(layout("settlement")).runner(stopped());
    let arena = Arena::new(layout("8x8")).agent(Greedy).agent(Random).runner(stopped());
    let results = [
        Results::Fairness(fairness.run_all().unwrap()),
        Results::Arena(arena.run().unwrap().into()),
    ];
    for result in results {
        let page = Page::new(&result).unwrap();
        assert!(between(page.html(), r#"<p class="warning">"#, "</p>").contains("PARTIAL"));
        assert_eq!(page.pictures().count(), 0);
    }
}

#[test]
fn a_game_of_ones_own_has_a_page() {
    let game = OwnGame::new("first wins", 2, |_| [1.0, 0.0]);
    let page = Page::new(&Results::OwnGame(game.games(500).run().unwrap().into())).unwrap();
    assert!(between(page.html(), "<h1>", "</h1>").ends_with("is unfair"));
    assert!(page.pictures().any(|(_, svg)| texts(svg).contains(&"100.0%")));
}

#[test]
fn a_mistake_is_refused_and_no_file_is_lost() {
    let folder = Folder::new();
    let record = folder.read("small.json");
    folder.write("game.html", &record);
    folder.fails("draw small.json --out game.png", 2, &["game.png", ".svg", ".html"]);
    folder.fails("draw game.html --out ./game.html", 2, &["would replace the record"]);
    folder.fails("draw 8x8 --out 8x8.html", 2, &["is a layout, not a record"]);
    folder.fails("draw small.json --format csv", 2, &["--format"]);
    folder.fails("draw small.json --out no/game.svg", 1, &["its folder does not exist"]);
    folder.fails(
        "report small.json --out game.html",
        2,
        &["small.json", "not the result of a run"],
    );
    // These runs would take days, so the page's name is checked before them.
    folder.fails(
        "fairness --agent greedy --games 1e12 --report small.json",
        2,
        &["must end in .html"],
    );
    folder.fails(
        "fairness --agent greedy --games 1e12 --report no/r.html",
        1,
        &["its folder does not exist"],
    );
    let arena = "arena 8x8 --agent greedy --agent random --games 1e12";
    folder.fails(&format!("{arena} --checkpoint r.html --report r.html"), 2, &["would replace"]);
    assert_eq!([folder.read("small.json"), folder.read("game.html")], [record.as_str(); 2]);
}
