//! Fairness for several agents at once.

use digit_kings::experiment::Results;
use digit_kings::report::Findings;
use digit_kings::report::html::Page;

use crate::support::{Folder, assert_fits, assert_says};

const RUN: &str = "fairness 9x6 8x8 --agent random --agent greedy --order fixed";

/// The paragraphs before the description of the run.
fn opening(text: &str) -> &str {
    text.split_once("Fairness when").unwrap().0
}

#[test]
fn the_answer_comes_first_and_claims_no_change_that_few_games_could_feign() {
    let text = Folder::new().ok(&format!("{RUN} --games 200"));
    assert_fits(&text);
    let said = [
        "For random: inconclusive on 9x6 and 8x8.",
        "For greedy: inconclusive on 9x6 and 8x8.",
        "On 9x6 and 8x8 the games do not show whether the favoured seat changes",
    ];
    assert_says(opening(&text), &said, &["changes with skill:", "does not change"]);
    insta::assert_snapshot!(text);
}

#[test]
fn a_change_of_the_favoured_seat_is_claimed_when_the_bounds_are_apart() {
    let folder = Folder::new();
    let run = |rows: &str| {
        folder.write("mine.txt", rows);
        let agents = "--agent random --agent greedy";
        folder.ok(&format!(
            "fairness mine.txt {agents} --set values=uniform --order fixed --games 2k"
        ))
    };
    let said = [
        "mine.txt in fixed order is unfair for every agent",
        "changes with skill: it is seat 1 or seat 4 for random, and seat 3 for greedy",
    ];
    assert_says(opening(&run("1.......\n........\n2.3.....\n4.......\n")), &said, &["not change"]);
    assert_says(opening(&run("21..\n#...\n....\n")), &["not change with skill: it is seat 2"], &[]);
}

#[test]
fn the_page_plots_each_layout_against_skill_and_its_command_names_every_agent() {
    let folder = Folder::new();
    let json = folder.ok(&format!("{RUN} --games 50 --format json"));
    let result = Results::parse(&json).unwrap();
    let page = Page::new(&result).unwrap();
    let plots: Vec<_> = page.pictures().filter(|(name, _)| name.ends_with("skill")).collect();
    assert_eq!(plots.len(), 2);
    assert!(["random", "greedy", "seat 4"].iter().all(|label| plots[0].1.contains(label)));
    let [command] = &result.commands()[..] else { panic!("{:?}", result.commands()) };
    assert!(folder.ok(&format!("{} --format json", &command["kings ".len()..])) == json);
}
