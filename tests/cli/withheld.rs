//! A result that carries no verdict says so first, and why, in every format.

use std::sync::Arc;

use digit_kings::experiment::{Arena, Fairness, OwnGame, Results, Runner};
use digit_kings::report::html::Page;
use digit_kings::report::{Findings, Report, Screen};
use digit_kings::{Greedy, Layout, Random};

use crate::support::{Folder, assert_says, unwrapped};

/// `reason` is the clause that people read, and `word` the field of the CSV.
#[track_caller]
fn assert_opens_with(result: &Results, reason: &str, word: &str) {
    let page = Page::new(result).unwrap();
    let header = page.html().split_once("<header>").unwrap().1;
    let (text, markdown) = (result.table(Screen::default()), result.markdown());
    let openings = [
        text.split_once("\n\n").unwrap().0,
        markdown.split_once("\n\n").unwrap().0,
        header.split_once("</p>").unwrap().0,
    ];
    for opening in openings {
        assert_says(opening, &["NO VERDICT on", reason], &[]);
    }
    assert_said_once(result);
    assert!(result.heading().starts_with("NO VERDICT"), "{}", result.heading());
    assert!(result.csv().contains(&format!(",{word}")), "{}", result.csv());
}

/// Before the sections, each of which gives its own finding, only the warning says so.
#[track_caller]
fn assert_said_once(result: &Results) {
    let markdown = result.markdown().to_lowercase();
    let opening = markdown.split("\n## ").next().unwrap();
    assert_eq!(opening.matches("no verdict").count(), 1, "{markdown}");
}

fn result(folder: &Folder, command: &str) -> Results {
    Results::parse(&folder.ok(&format!("{command} --format json"))).unwrap()
}

#[cfg(unix)]
#[test]
fn a_bot_that_never_moves_gets_no_verdict() {
    let folder = Folder::new();
    folder.write("dead.toml", "[[grid]]\nlayouts = '8x8'\nagents = 'exec:false'\ngames = 8");
    for command in [
        "fairness 8x8 --agent exec:false --order lot --games 40 --tolerance 90%",
        "study dead.toml --allow-bots",
        "balance 8x8 --agent exec:false --games 100 --confirm 8",
    ] {
        let result = result(&folder, command);
        assert_opens_with(&result, "forfeits could have decided it", "forfeits");
        assert!(result.findings().iter().all(|finding| finding.verdict.is_none()), "{command}");
        assert_says(
            &result.table(Screen::default()),
            &[],
            &["Fair ", "is fair in", "would settle"],
        );
    }
}

#[cfg(unix)]
#[test]
fn a_dead_bot_leaves_the_others_their_verdict() {
    let command =
        "arena 9x6-duel --agent greedy --agent random --agent dead=exec:false --games 600";
    let result = result(&Folder::new(), command);
    assert_opens_with(&result, "greedy against dead; random against dead", "forfeits");
    assert_eq!(result.findings()[0].text, "Ahead of random. No verdict against dead.");
}

#[test]
fn a_game_that_is_always_tied_is_not_called_fair() {
    let folder = Folder::new();
    folder.write("enclosed.txt", "1#2\n###\n4#3\n");
    let enclosed =
        result(&folder, "fairness --agent greedy enclosed.txt --set values=uniform --games 500");
    assert_opens_with(&enclosed, "nobody can move", "no_moves");
    assert_says(&enclosed.table(Screen::default()), &["every game is a tie"], &["Fair ", "passes"]);
    let explained =
        "fairness --agent greedy enclosed.txt --set values=uniform --games 500 --explain";
    let explained = result(&folder, explained).markdown();
    assert_says(&explained, &["the gap is not accounted for, since"], &["surely ahead"]);
    let tied = OwnGame::new("tied", 2, |_| [0.5, 0.5]).games(500).run().unwrap();
    assert_opens_with(&Results::OwnGame(tied.into()), "every game is a tie", "all_ties");
}

#[test]
fn what_has_no_games_is_not_played() {
    let stopped = || Runner::new().stop_on(Arc::new(true.into()));
    let layout = |name| Layout::builtin(name).unwrap();
    let run = Fairness::new(layout("8x8")).layout(layout("9x6")).runner(stopped());
    let run = Results::Fairness(run.run_all().unwrap());
    for output in [&run.table(Screen::default()), &run.markdown(), Page::new(&run).unwrap().html()]
    {
        let said = ["NO VERDICT on 8x8; 9x6: no game was played", "Not played."];
        // The page ends with the CSV, whose `verdict` keeps its three values.
        assert_says(
            output.split("data:application").next().unwrap(),
            &said,
            &["inconclusive", "Inconclusive"],
        );
    }
    let arena = Arena::new(layout("8x8")).agent(Greedy).agent(Random).runner(stopped());
    let text = unwrapped(&arena.run().unwrap().table(Screen::default()));
    assert!(text.starts_with("PARTIAL RESULT: the run was stopped early. NO VERDICT"), "{text}");
}
