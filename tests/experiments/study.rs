//! Studies: their rows are the plain experiments, and they shard and resume to the same bytes.

use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use digit_kings::agents::Perfect;
use digit_kings::experiment::{Results, Runner, Shard, StudyResult, StudyRow, Withheld};
use digit_kings::{Arena, Fairness, Game, Greedy, Layout, Order, Random, Record, Seat, Study};

use crate::{assert_refused, fairness, layout, rules};

const MIXED: &str = r#"
    layouts = "9x6"
    agents = "greedy"
    [[grid]]
    placement = ["marked", "random"]
    placements = 3
    games = 301
    [[grid]]
    measure = "arena"
    games = 202
    [[grid]]
    measure = "course"
    layouts = ["8x8", "empires"]
    width = 16
    height = 12
    rounds = [0, 5]
    games = 41
    [[grid]]
    measure = "causes"
    layouts = ["8x8", "settlement"]
    peers = "random"
    games = 700
    [[grid]]
    measure = "character"
    games = 23
"#;

fn run(toml: &str) -> StudyResult {
    Study::parse(toml).unwrap().run().unwrap()
}

fn value(row: &StudyRow, figure: &str) -> f64 {
    row.figure(figure).unwrap_or_else(|| panic!("no {figure}")).value
}

#[test]
fn a_row_is_the_experiment_that_it_names() {
    let study = Study::parse(MIXED).unwrap().seed(7).run().unwrap();
    let plain = fairness("9x6", "placement=random").placements(3).games(301).order(Order::Lot);
    let row = &study.grid("fairness").unwrap().rows[3];
    assert_eq!(row.fairness().unwrap().to_json(), plain.seed(7).run().unwrap().to_json());
    let plain = Arena::new(layout("9x6")).agent(Greedy).agent(Random).games(202).seed(7);
    let plain = plain.lineup(["greedy", "random", "random", "random"]);
    let (row, plain) = (&study.grid("arena").unwrap().rows[0], plain.run().unwrap());
    assert_eq!(row.figure("edge").unwrap().bounds, Some(plain.head_to_head[0].lead));
}

#[test]
fn a_grid_is_every_combination_and_the_impossible_ones_are_skipped_with_a_note() {
    let study = run(r#"
        layouts = ["9x6", "8x8"]
        rules = ["default", "pairs", { conquest = "border", round_limit = 9 }]
        joker = [0, 25]
        agents = ["random", "greedy"]
        orders = ["fixed", "2,1,4,3", "1,2"]
        games = 2
    "#);
    let grid = &study.grids[0];
    assert_eq!(grid.rows.len(), (3 + 3 * 2) * 2 * 2);
    let last = grid.rows.last().unwrap().fairness().unwrap();
    assert_eq!((&*last.layout, &*last.agent, &*last.order), ("8x8", "greedy", "2,1,4,3"));
    assert_eq!(last.rules, rules("conquest=border round_limit=9 joker=25"));
    assert!(grid.notes.iter().any(|note| note.starts_with("skipped 9x6: joker = 25 needs")));
    assert!(grid.notes.iter().any(|note| note.contains("leaves out seat 3")));
    let none = Study::parse("layouts = '9x6'\njoker = 25").unwrap().run();
    assert_refused(none, "no combination makes a game: grid fairness: 9x6: joker = 25");
}

#[test]
fn joint_bounds_widen_with_the_rows_of_their_grid_and_decide_the_verdict() {
    let gap = |layouts: &str| {
        let study = run(&format!(
            "agents = 'greedy'\nlayouts = '{layouts}'\norders = 'fixed'\ngames = 6000"
        ));
        study.grids[0].rows[0].figure("gap").unwrap().clone()
    };
    let (alone, among_ten) = (gap("9x6"), gap("symmetric"));
    assert_eq!((alone.joint, among_ten.bounds), (alone.bounds, alone.bounds));
    let (narrow, wide) = (alone.joint.unwrap(), among_ten.joint.unwrap());
    assert!(wide.low < narrow.low && narrow.high < wide.high);
    assert_eq!(among_ten.verdict.unwrap() == "unfair", wide.low > 0.02);
}

#[test]
fn a_grid_does_not_depend_on_the_others_and_games_can_be_capped() {
    let (whole, study) = (run(MIXED), Study::parse(MIXED).unwrap());
    let alone = study.clone().only("Course").run().unwrap();
    assert_eq!(
        (alone.grids.len(), &alone.grids[0].rows[1].figures),
        (1, &whole.grids[2].rows[1].figures)
    );
    let capped = study.clone().max_games(100).run().unwrap();
    assert_eq!(
        capped.grids.iter().map(|grid| grid.rows[0].games).collect::<Vec<_>>(),
        [100, 100, 41, 128, 23]
    );
    assert_refused(study.only("couse").run(), r#"did you mean "course"?"#);
}

/// The cells of each seat after each round of a record, and at its end.
fn rounds_of(record: &Record) -> Vec<Vec<usize>> {
    let cells = |game: &Game| (1..=4).map(|seat| game.cells(Seat::new(seat).unwrap())).collect();
    let (mut game, mut rounds) = (record.deal().game(), Vec::new());
    for &chosen in record.moves() {
        game.play(chosen).unwrap();
        if game.round() as usize > rounds.len() || game.is_over() {
            rounds.push(cells(&game));
        }
    }
    rounds
}

#[test]
fn the_course_is_that_of_the_recorded_games() {
    let study = run("measure: course\nlayouts: 8x8\nagents: greedy\nrounds: 6, 900\ngames: 200");
    let (row, plain) =
        (&study.grids[0].rows[0], Fairness::new(layout("8x8")).agent(Greedy).games(200));
    let (mut changes, mut left, mut at_the_end) = (0, 0, 0);
    for game in 0..200 {
        let rounds = rounds_of(&plain.replay(None, game).unwrap());
        let leader =
            |cells: &Vec<usize>| (0..4).find(|&a| (0..4).all(|b| a == b || cells[a] > cells[b]));
        let leaders: Vec<usize> = rounds.iter().filter_map(leader).collect();
        changes += leaders.windows(2).filter(|pair| pair[0] != pair[1]).count();
        let empires =
            |round: usize| rounds[round.min(rounds.len()) - 1].iter().filter(|&&n| n > 0).count();
        (left, at_the_end) = (left + empires(6), at_the_end + empires(900));
    }
    assert!(changes > 0 && left > at_the_end);
    let found =
        ["lead_changes", "empires_after_6", "empires_after_900"].map(|name| value(row, name));
    assert_eq!(found, [changes, left, at_the_end].map(|sum| sum as f64 / 200.0));
    let plain = plain.run().unwrap();
    assert_eq!((value(row, "moves"), value(row, "tie_rate")), (plain.mean_moves, plain.tie_rate));
}

#[test]
fn the_causes_agree_with_the_shares_that_fairness_measures() {
    let grids = "layouts = '9x6'\nagents = 'greedy'\nplacement = 'random'\n\
                 [[grid]]\nmeasure = 'causes'\ngames = '32k'\n\
                 [[grid]]\norders = 'lot'\nplacements = 300\ngames = 500";
    let study = run(grids);
    let (causes, plain) = (&study.grids[0].rows[0], study.grids[1].rows[0].fairness().unwrap());
    let shares = plain.by_placement.iter().flat_map(|placement| &placement.sides);
    let foretold = shares.map(|side| (side.share - 0.25).powi(2)).sum::<f64>() / 300.0 / 0.75;
    let placement = causes.figure("due_to_placement").unwrap().joint.unwrap();
    assert!(
        foretold > 0.05 && (placement.value - foretold).abs() < 0.03,
        "{placement:?} {foretold}"
    );
}

#[test]
fn no_part_is_due_to_a_cause_that_cannot_matter() {
    let folder = tempfile::tempdir().unwrap();
    // Whoever moves first takes the one neutral card, and with it the game.
    std::fs::write(folder.path().join("race.json"), r#"{"grid": ["19@1 0 19@2"]}"#).unwrap();
    let file = folder.path().join("study.toml");
    let toml = "measure = 'causes'\nlayouts = ['race.json', '8x8']\ngames = '32k'\n\
                agents = 'greedy'\npeers = 'random'";
    std::fs::write(&file, toml).unwrap();
    let study = Study::load(file).unwrap().run().unwrap();
    let [race, symmetric] = &study.grids[0].rows[..] else { panic!("two rows") };
    assert_eq!((value(race, "due_to_deal"), value(race, "due_to_play")), (0.0, 0.0));
    assert_eq!((race.withheld, symmetric.withheld), (Some(Withheld::FewDistinctGames), None));
    assert_eq!(value(race, "distinct_games"), 4.0, "two players, in two orders");
    assert!(race.figure("due_to_order").unwrap().joint.unwrap().contains(1.0));
    assert!(symmetric.figure("due_to_placement").unwrap().joint.unwrap().contains(0.0));
    let parts = ["placement", "order", "deal", "play"].map(|part| format!("due_to_{part}"));
    let sum: f64 = parts.iter().map(|part| value(symmetric, part)).sum();
    assert!((sum - 1.0).abs() < 0.02, "{sum}");
}

#[test]
fn a_deal_that_decides_for_every_player_is_all_luck() {
    let folder = tempfile::tempdir().unwrap();
    // Each seat has one move, so no player matters: the cards that they find name the winner.
    std::fs::write(folder.path().join("forced.txt"), "1.#.2").unwrap();
    let file = folder.path().join("study.toml");
    let toml = "measure = 'causes'\nlayouts = 'forced.txt'\nvalues = 'uniform'\nwinner = 'points'\n\
                agents = 'greedy'\npeers = 'random'\ngames = 6400";
    std::fs::write(&file, toml).unwrap();
    let study = Study::load(file).unwrap().run().unwrap();
    let row = &study.grids[0].rows[0];
    let deal = row.figure("due_to_deal").unwrap().joint.unwrap();
    assert!(deal.low > 0.85 && deal.contains(1.0) && value(row, "due_to_play") == 0.0, "{deal:?}");
}

#[test]
fn what_an_agent_repeats_on_a_deal_is_not_called_luck() {
    let study = run("measure = 'causes'\nlayouts = '8x8'\ngames = 320\n\
                     agents = 'mcts:sims=8,evaluator=cells'\n[[grid]]\n[[grid]]\n\
                     peers = 'me=mcts:sims=8,evaluator=cells'\n[[grid]]\nagents = 'greedy'");
    let [doubled, itself, greedy] = [0, 1, 2].map(|grid| &study.grids[grid].rows[0]);
    assert_eq!(doubled.rival.as_deref(), Some("mcts:version=3,sims=16,evaluator=cells"));
    assert!(value(doubled, "due_to_deal") < value(itself, "repeated") - 0.2, "{doubled:?}");
    for alone in [itself, greedy] {
        assert!(alone.rival.is_none() && alone.figure("due_to_deal").is_none());
    }
}

#[test]
fn perfect_solves_the_deals_of_a_row_and_counts_those_that_it_cannot() {
    let duel = [Layout::parse("1..\n...\n..2").unwrap()];
    let study = |measure: &str, agents: &[&str], layouts: serde_json::Value| {
        let keys = serde_json::json!({
            "measure": measure, "layouts": layouts, "agents": agents, "values": "uniform", "games": 40
        });
        Study::from_keys(&keys, &duel).unwrap().run()
    };
    let own = || serde_json::json!({"own": duel[0].name()});
    let result = study("fairness", &["perfect", "perfect:nodes=1"], own()).unwrap();
    let rows = &result.grids[0].rows;
    let (solved, starved) = (&rows[0], rows.last().unwrap());
    let plain = Fairness::new(duel[0].clone()).rules(rules("values=uniform")).games(40);
    let plain = plain.agent(Perfect::new()).order(Order::Fixed).run().unwrap();
    assert_eq!(solved.fairness().unwrap().tallies, plain.tallies);
    assert!(value(solved, "unsolved") == 0.0 && solved.figure("moves").is_none());
    assert!(value(starved, "unsolved") > 20.0 && starved.withheld == Some(Withheld::Unsolved));

    assert_refused(study("fairness", &["perfect"], "8x8".into()), "needs two sides");
    assert_refused(study("causes", &["perfect"], own()), "perfect only solves deals");
}

#[test]
fn the_default_agent_is_expert_and_the_built_in_studies_name_theirs() {
    let agent = |study: Study| study.max_games(1).run().unwrap().grids[0].rows[0].agent.clone();
    assert_eq!(agent(Study::parse("layouts = '8x8'").unwrap()), "expert:version=2,sims=10");
    assert_eq!(agent(Study::load("article").unwrap().only("each-pairs")), "greedy");
}

#[test]
fn a_study_from_keys_takes_ones_own_objects_and_travels_as_json() {
    let ring = [Layout::parse("1..\n.#.\n..2").unwrap().with_name("8x8")];
    let keys = serde_json::json!({
        "layouts": {"own": "8x8"}, "values": "uniform", "games": 20, "seed": u64::MAX,
        "grid": [{"agents": [{"own": "mine"}, "greedy"], "rules": [{"treaties": false}]}],
    });
    let study = Study::from_keys(&keys, &ring).unwrap();
    assert_refused(study.run(), r#"the agent "mine" is missing"#);
    let sent: Study = serde_json::from_str(&serde_json::to_string(&study).unwrap()).unwrap();
    let [here, there] = [study, sent].map(|it| it.own_agent("mine", Greedy).run().unwrap());
    assert_eq!(here.to_json(), there.to_json());
    let [mine, _, greedy, _] = &here.grids[0].rows[..] else { panic!("four rows") };
    assert_eq!((&*mine.agent, &mine.figures), ("mine", &greedy.figures));
    assert_eq!(mine.fairness().unwrap().sides.len(), 2);
    assert_eq!(serde_json::json!(here)["seed"], u64::MAX);
    let typo = serde_json::json!({"grid": [{"agents": ["greedy", "gredy"]}]});
    let error = Study::from_keys(&typo, &[]).unwrap_err().to_string();
    assert!(error.starts_with("agents: unknown agent"), "{error}");
}

#[test]
fn threads_and_shards_give_the_bytes_of_the_whole() {
    let (study, whole) = (Study::parse(MIXED).unwrap(), run(MIXED).to_json());
    assert_eq!(study.clone().threads(7).run().unwrap().to_json(), whole);
    let shard = |study: &Study, part, parts| {
        let runner = Runner::new().threads(1).shard(Shard::new(part, parts).unwrap());
        Results::parse(&study.clone().runner(runner).run().unwrap().to_json()).unwrap()
    };
    for parts in [1, 3, 50] {
        let shards = (1..=parts).rev().map(|part| shard(&study, part, parts));
        assert_eq!(Results::merge(shards).unwrap().to_json(), whole, "{parts}");
    }
    let first = || shard(&study, 1, 2);
    assert_refused(Results::merge([first()]), "shard 2/2 is missing");
    let other = Study::parse(&MIXED.replace("[0, 5]", "[0, 6]")).unwrap();
    assert_refused(Results::merge([first(), shard(&other, 2, 2)]), "rounds is 5 there and 6 here");
    let fewer = study.clone().only("arena");
    assert_refused(Results::merge([first(), shard(&fewer, 2, 2)]), "from another run");
}

#[test]
fn a_stopped_study_resumes_and_a_finished_one_extends() {
    let folder = tempfile::tempdir().unwrap();
    let saved = || Runner::new().checkpoint(folder.path().join("checkpoint.json"));
    let study = Study::parse(MIXED).unwrap();
    let stop = Arc::new(AtomicBool::new(true));
    let stopped = study.clone().runner(saved().stop_on(stop)).run().unwrap();
    assert!(stopped.partial && stopped.grids[3].rows[1].figures.is_empty());
    Results::parse(&stopped.to_json()).unwrap();
    for games in [3, 33, 150] {
        assert!(!study.clone().max_games(games).runner(saved()).run().unwrap().partial);
    }
    assert_eq!(study.clone().runner(saved()).run().unwrap().to_json(), run(MIXED).to_json());
    assert_refused(study.seed(2).runner(saved()).run(), "seed is 1 there and 2 here");
}

#[test]
fn a_result_that_has_lost_games_is_refused() {
    let mut json: serde_json::Value = serde_json::from_str(&run(MIXED).to_json()).unwrap();
    json["grids"][2]["rows"][0]["detail"]["survey"]["counts"]["moments"]["count"] = 40.into();
    assert_refused(Results::parse(&json.to_string()), "hold 40 games instead of 41");
}

#[test]
fn the_built_in_studies_ask_the_same_questions_and_skip_nothing() {
    let [quick, full] = ["article-quick", "Article"].map(|name| Study::load(name).unwrap());
    assert!(quick.grids().eq(full.grids()));
    assert_refused(Study::load("artcle"), r#"did you mean "article"?"#);
    let cheap = quick.grids().filter(|grid| !grid.contains("empires"));
    let result = cheap.fold(quick.clone(), Study::only).max_games(1).run().unwrap();
    for grid in &result.grids {
        assert!(!grid.rows.is_empty() && grid.notes.iter().all(|note| !note.contains("skipped")));
    }
}
