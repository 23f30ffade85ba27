//! Bad input gets its place, its cause and exit status 2. Other failures get status 1.

use crate::support::Folder;

#[test]
fn a_bad_argument_is_named() {
    let cases: &[(&str, &[&str])] = &[
        ("", &["Usage"]),
        ("fairnes", &["fairness"]),
        ("fairness --game 5", &["--games"]),
        ("fairness 8x9", &["8x9", "did you mean"]),
        ("fairness --games many", &["--games", "not a whole number"]),
        ("fairness --games -5", &["--games", "not a whole number"]),
        ("fairness --games 0", &["games", "at least 1"]),
        ("fairness --games 1e19", &["games", "limited"]),
        ("fairness --threads 0", &["threads", "from 1"]),
        ("fairness --tolerance 2", &["tolerance", "2%"]),
        ("fairness --tolerance 1", &["--tolerance", "ambiguous", "1%"]),
        ("fairness --tolerance 100%", &["tolerance", "below 1"]),
        ("arena 8x8 --tolerance 0.5", &["--tolerance", "ambiguous", "0.5%"]),
        ("balance 8x8 --tolerance 1.0", &["--tolerance", "ambiguous"]),
        ("fairness --tolerance nan", &["--tolerance"]),
        ("fairness 8x8 --order 1,2,3", &["leaves out seat 4"]),
        ("fairness --order lots", &["--order", "\"lot\""]),
        ("fairness settlement --placements 0", &["placements", "at least 1"]),
        ("fairness --agent gready", &["--agent", "\"greedy\""]),
        ("fairness --agent mcts:sim=5", &["--agent", "sims"]),
        ("fairness --agent human", &["kings play"]),
        ("fairness --set treaty=false", &["--set treaty=false", "\"treaties\""]),
        ("fairness --set conquest=boarder", &["--set", "\"border\""]),
        ("fairness --set border", &["--set border", "KEY=VALUE"]),
        ("fairness --rules pair", &["--rules", "\"pairs\""]),
        ("fairness --shard 0/2", &["--shard", "from 1"]),
        ("fairness --shard 1/2 --until-decided", &["shard"]),
        ("fairness --format xml", &["--format", "csv"]),
        ("fairness --cpu mmx", &["mmx", "portable"]),
        ("fairness --move-timeout 0", &["--move-timeout", "above 0"]),
        ("arena 8x8 --agent greedy", &["agents"]),
        ("arena 8x8 --agent greedy --agent random --lineup greedy,random", &["lineup", "4 sides"]),
        (
            "arena small.json --agent greedy --agent random --save small.json",
            &["would replace the layout"],
        ),
        ("arena 8x8 --agent greedy --agent random --save x --checkpoint ./x", &["--checkpoint"]),
        ("play 8x8 --agent greedy --agent random", &["--agent", "4 seats"]),
        ("play 8x8 --human 5", &["--human 5", "4 seats"]),
        ("play 8x8 --placement 1", &["8x8", "no placements"]),
        ("play 8x8 --arena --agent human --agent greedy", &["no humans"]),
        ("play small.json --order lot", &["has begun"]),
        ("replay 8x8", &["kings deal 8x8"]),
        ("replay absent.json", &["absent.json"]),
        ("perft small.json", &["--depth"]),
        ("perft small.json --depth 1e10", &["--depth", "too large"]),
        ("strength -1", &["not a whole number"]),
        ("strength 18446744073709551616", &["not a whole number"]),
        ("strength 5..1", &["upwards"]),
        ("strength 0..1e18", &["at most"]),
        ("merge small.json", &["small.json", "not the result"]),
    ];
    let folder = Folder::new();
    cases.iter().for_each(|(line, expected)| folder.fails(line, 2, expected));
}

#[test]
fn a_bad_file_is_named_with_its_place() {
    let cases: &[(&str, &str, &[&str])] = &[
        ("fairness bad", "1..\n.2.\n..1\n", &["bad, line 3", "twice"]),
        ("layouts bad", "", &["bad"]),
        ("deal bad", "1..\n..2\n", &["bad", "cells"]),
        (
            "deal 8x8 --rules bad",
            "treaties = true\nconqest = \"border\"",
            &["bad, line 2", "conquest"],
        ),
        (
            "replay bad",
            r#"{"grid": ["19@1 4 19@2"], "moves": ["annex b1", "annex b1"]}"#,
            &["bad", "move 2"],
        ),
        ("replay bad", "{\"grid\": [\"19@1 4", &["bad", "cut short"]),
        ("replay bad", r#"{"format": 2}"#, &["bad", "newer version"]),
        ("think bad", r#"{"grid": ["19@1 19@2"], "moves": ["pass", "pass"]}"#, &["bad", "over"]),
        ("strength 7 --set strength=table:bad", "0,1\n1,2\n", &["7 points"]),
        ("fairness 8x8 --checkpoint bad", "my notes", &["bad"]),
        ("play bad --set values=uniform --save bad", "1..\n..2\n", &["would replace the layout"]),
    ];
    let folder = Folder::new();
    for (line, contents, expected) in cases {
        folder.write("bad", contents);
        folder.fails(line, 2, expected);
        assert_eq!(folder.read("bad"), *contents, "{line}");
    }
}

/// Each of these would run for days, or wait for a human, if the path were tried only at the end.
#[test]
fn an_unwritable_path_is_found_before_the_work() {
    let folder = Folder::new();
    for line in [
        "fairness --games 1e12 --checkpoint no/file",
        "arena 8x8 --agent greedy --agent random --games 1e12 --checkpoint no/file",
        "arena 8x8 --agent greedy --agent random --games 1e12 --save no/file",
        "play 8x8 --agent human --save no/file",
        "review small.json --agent uct:ms=6000000,memory=8 --nodes 0 --out no/file.html",
    ] {
        folder.fails(line, 1, &["no/file", "cannot be written"]);
    }
}
