//! Arenas: balanced schedules, saved games and forfeits.

use std::collections::BTreeMap;

use digit_kings::experiment::{ArenaResult, Match, Results, Runner, Shard, Withheld};
use digit_kings::record::Ending;
use digit_kings::stats::Standing;
use digit_kings::{Agent, Arena, Forfeit, Greedy, Move, Random, Record, Result, Rng, View};
use serde_json::{Value, json};

use crate::players::{Faulty, Loyal, time_out};
use crate::{ISLAND, arena, assert_refused, layout};

/// The result of a run, and the lines that it saved.
fn saved(arena: &Arena) -> (ArenaResult, Vec<String>) {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("games.jsonl");
    let result = arena.clone().save_games(&path).run().unwrap();
    (result, std::fs::read_to_string(path).unwrap().lines().map(Into::into).collect())
}

fn records(lines: &[String]) -> Vec<Record> {
    lines.iter().map(|line| Record::parse(line).unwrap()).collect()
}

#[test]
fn every_agent_has_every_seat_equally_often() {
    let schedules = [
        (arena("8x8", "", 2), 12, vec![6, 6]),
        (arena("8x8", "", 2).lineup(["a", "b", "b", "b"]), 12, vec![3, 9]),
        (arena("8x8", "", 3), 12, vec![4; 3]),
        (arena("8x8", "", 4), 12, vec![3; 4]),
        (arena("8x8", "", 5), 20, vec![4; 5]),
        (arena("8x8", "sides=pairs", 3), 12, vec![4; 3]),
        (arena("9x6-duel", "", 2), 12, vec![6; 2]),
        (arena("empires", &format!("{ISLAND} players=7"), 3), 12, vec![4; 3]),
    ];
    for (run, games, seatings) in schedules {
        let (result, lines) = saved(&run.games(11));
        assert_eq!((result.games, lines.len() as u64), (games, games));
        assert!(result.details.notes.iter().any(|note| note.contains("rounded up from 11")));
        let records = records(&lines);
        for block in records.chunks(json!(result)["block"].as_u64().unwrap() as usize) {
            let deal = |record: &Record| Record::new(record.deal().clone());
            assert!(block.iter().all(|record| deal(record) == deal(&block[0])));
        }
        let sides = records[0].position().sides();
        for (agent, expected) in result.agents.iter().zip(seatings) {
            for side in 0..sides {
                let seated = records.iter().filter(|game| game.notes().agents[side] == agent.name);
                assert_eq!(seated.count(), expected);
            }
            assert!((agent.par - 1.0 / sides as f64).abs() < 1e-8);
        }
    }
}

#[test]
fn two_agents_get_the_same_figures_whichever_is_added_first() {
    let board = || Arena::new(layout("8x8")).games(40);
    let first = board().agent(Greedy).agent(Random).run().unwrap().agents;
    let second = board().agent(Random).agent(Greedy).run().unwrap().agents;
    assert_eq!(json!([first[0], first[1]]), json!([second[1], second[0]]));
}

#[test]
fn an_anchor_has_the_rating_0_and_the_others_are_differences_from_it() {
    let run = Arena::new(layout("9x6-duel")).agent(Greedy).agent(Random).games(300);
    let [centred, pair] = [run.clone(), run.clone().anchor("random")].map(|it| it.run().unwrap());
    let ratings = |result: &ArenaResult, at: usize| {
        let agent = &result.agents[at];
        [agent.rating_low, agent.rating, agent.rating_high]
    };
    assert_eq!(ratings(&pair, 1), [0.0; 3]);
    // Each of two centred ratings is half their difference.
    let halves = ratings(&centred, 0).into_iter().zip(ratings(&pair, 0));
    assert!(halves.into_iter().all(|(half, whole)| (2.0 * half - whole).abs() < 0.01));
    assert_eq!(centred.anchored("random").unwrap().to_json(), pair.to_json());
    assert_eq!(Results::parse(&pair.to_json()).unwrap().to_json(), pair.to_json());

    // An agent that never wins leaves no centred rating an upper bound, but those from the anchor.
    let three = run.clone().named("dead", Faulty(1, time_out)).run().unwrap();
    let [low, _, high] = ratings(&three.anchored("random").unwrap(), 0);
    assert!(three.agents[0].rating_high.is_infinite() && 0.0 < low && high.is_finite());
    assert_refused(run.anchor("nobody").run(), "anchor");
}

#[test]
fn neighbours_are_shuffled_by_deal() {
    let run = arena("8x8", "", 2).lineup(["a", "a", "b", "b"]);
    let opposite = (0..300).map(|deal| run.game(4 * deal).unwrap().1).filter(|at| at[0] == at[2]);
    assert!((70..130).contains(&opposite.count()));
}

#[test]
fn the_figures_are_those_of_the_saved_games_on_any_threads() {
    for run in [arena("8x8", "", 5), arena("settlement", "", 3), arena("empires", ISLAND, 2)] {
        let run = run.games(60);
        let (result, lines) = saved(&run.clone().threads(1));
        let (again, same_lines) = saved(&run.clone().threads(7));
        assert_eq!((result.to_json(), &lines), (again.to_json(), &same_lines));
        assert_eq!(result.to_json(), run.run().unwrap().to_json());

        let mut shares: BTreeMap<String, Vec<f64>> = BTreeMap::new();
        for (game, record) in records(&lines).iter().enumerate() {
            assert_eq!(*record, run.replay(game as u64).unwrap());
            for (name, share) in record.notes().agents.iter().zip(record.game().shares().unwrap()) {
                shares.entry(name.clone()).or_default().push(share);
            }
        }
        for agent in &result.agents {
            let shares = &shares[&agent.name];
            assert!((agent.share - shares.iter().sum::<f64>() / shares.len() as f64).abs() < 1e-8);
            assert!(agent.time_per_move.is_some());
        }
    }
}

#[test]
fn agents_with_one_name_or_spec_stay_two_rows() {
    let run = Arena::new(layout("8x8")).agent(Greedy).agent(Greedy).named("greedy", Random);
    let result = run.games(600).run().unwrap();
    let rows: Vec<_> = result.agents.iter().map(|row| (&*row.name, &*row.spec)).collect();
    assert_eq!(rows, [("greedy", "greedy"), ("greedy-2", "greedy"), ("greedy-3", "random")]);
    let standings: Vec<_> = result.head_to_head.iter().map(|pair| pair.standing).collect();
    assert_eq!(standings, [Standing::Undecided, Standing::Ahead, Standing::Ahead]);
    assert!(result.agents[2].rating_high < result.agents[0].rating_low);

    let document: Value = serde_json::from_str(&result.to_json()).unwrap();
    let keys = "name spec share low high par rating rating_low rating_high forfeits/timeout \
        forfeits/crash forfeits/illegal";
    assert!(keys.split(' ').all(|key| document.pointer(&format!("/agents/2/{key}")).is_some()));
    assert!(!result.to_json().contains("time_per_move"));
}

#[test]
fn an_agent_has_one_side_and_one_game() {
    let run = Arena::new(layout("8x8")).agent(Loyal::new(true)).agent(Loyal::new(false));
    assert_eq!(run.agent(Loyal::new(true)).games(120).run().unwrap().games, 120);
}

#[test]
fn an_arena_stops_when_agents_are_apart_or_level() {
    let run = arena("8x8", "", 2).until_decided(true).games(100_000);
    let apart = run.clone().threads(1).run().unwrap();
    assert!(apart.decided && apart.games < 400 && !apart.partial);
    assert_eq!(apart.to_json(), run.threads(7).run().unwrap().to_json());

    let twins = Arena::new(layout("9x6-duel")).agent(Random).agent(Random).tolerance(0.15);
    let level = twins.until_decided(true).games(100_000).run().unwrap();
    assert!(level.games < 5_000 && level.head_to_head[0].standing == Standing::Level);
}

#[test]
fn a_forfeit_costs_all_the_agents_sides_and_is_saved() {
    let run = Arena::new(layout("8x8")).agent(Random).agent(Faulty(1, time_out)).games(40);
    let (result, lines) = saved(&run);
    let [steady, faulty] = &result.agents[..] else { panic!() };
    assert_eq!((steady.share, faulty.share), (0.5, 0.0));
    assert_eq!((steady.forfeits.total(), faulty.forfeits.timeout), (0, 40));
    assert!(steady.rating.is_finite() && steady.low < 0.45);
    for (game, record) in records(&lines).iter().enumerate() {
        let seat = record.position().to_move().unwrap();
        assert_eq!(record.ending(), Some(Ending::forfeit(seat, Forfeit::Timeout)));
        assert_eq!(*record, run.replay(game as u64).unwrap());
    }
    assert!(run.until_decided(true).games(1_000).run().unwrap().games < 200);
}

#[test]
fn an_unfinished_game_is_saved_and_goes_on() {
    let (mut game, _) = arena("8x8", "", 2).game(3).unwrap();
    let moves: Vec<_> = (0..6).map(|_| game.step(&mut Random).unwrap().unwrap()).collect();
    game.truncate(4);
    assert_eq!(game.choose(&mut Random).unwrap(), moves[4]);
    let record = Record::parse(&game.to_record().to_json()).unwrap();
    assert_eq!((record.ending(), record.moves()), (Some(Ending::Unfinished), &moves[..4]));
    let mut game = Match::resume(record, 1);
    while game.step(&mut Greedy).unwrap().is_some() {}
    assert!(game.position().is_over() && game.to_record().ending().is_none());
    assert_refused(game.choose(&mut Greedy), "over");
}

#[test]
fn a_bad_arena_is_refused_with_the_reason() {
    assert_refused(arena("8x8", "", 1).run(), "from 2 to 64 agents");
    assert_refused(arena("8x8", "", 40).run(), "more lineups than the limit");
    assert_refused(arena("8x8", "", 2).lineup(["a", "b"]).run(), "2 agents for 4 sides");
    assert_refused(arena("8x8", "", 2).lineup(["a", "b", "b", "x"]).run(), "\"x\"");
    assert_refused(arena("8x8", "", 2).lineup(["a"; 4]).run(), "leaves out the agent \"b\"");
    assert_refused(arena("empires", ISLAND, 2).lineup(["a", "b"]).run(), "set players");
    assert_refused(
        arena("8x8", "", 2).save_games("no/such/games.jsonl").run(),
        "cannot be written",
    );
}

#[test]
fn after_only_wins_a_rating_has_no_upper_bound_and_the_losers_has_no_lower() {
    let run = Arena::new(layout("9x6-duel")).agent(Greedy).agent(Faulty(1, time_out)).games(20);
    let json = run.run().unwrap().to_json();
    let result = Results::parse(&json).unwrap().into_arena().unwrap();
    let [winner, loser] = &result.agents[..] else { panic!() };
    assert_eq!((winner.rating_high, loser.rating_low), (f64::INFINITY, f64::NEG_INFINITY));
    assert!(0.0 < winner.rating_low && winner.rating_low == -loser.rating_high);
    assert!(json.contains("\"rating_high\": null") && json == result.to_json());
}

#[test]
fn unnamed_agents_of_one_kind_are_told_apart_by_their_options() {
    for (agents, names) in [
        ("expert:sims=40 expert", ["expert-40", "expert-10"]),
        ("uct:sims=2 uct:sims=2,c=2", ["uct", "uct-c2"]),
        ("expert expert", ["expert", "expert#2"]),
        ("expert:sims=40 greedy", ["expert", "greedy"]),
    ] {
        let specs = agents.split(' ').map(|spec| spec.parse().unwrap());
        let stopped = Runner::new().stop_on(std::sync::Arc::new(true.into()));
        let result = Arena::new(layout("8x8")).specs(specs).runner(stopped).run().unwrap();
        assert_eq!([&result.agents[0].name, &result.agents[1].name], names);
    }
}

#[test]
fn saved_games_are_kept_unless_the_new_file_has_them_all() {
    let folder = tempfile::tempdir().unwrap();
    let [path, kept] = ["games.jsonl", "games.1.jsonl"].map(|name| folder.path().join(name));
    let save =
        |games| arena("8x8", "", 2).games(games).save_games(&path).run().unwrap().earlier_games;
    let lines = |path| std::fs::read_to_string(path).unwrap().lines().count();
    assert_eq!([save(8), save(8), save(40)], [None, None, None]);
    assert_eq!(save(4).as_ref(), Some(&kept));
    assert_eq!((lines(&path), lines(&kept)), (4, 40));
    assert_eq!(std::fs::read_dir(folder.path()).unwrap().count(), 2);
}

#[test]
fn copies_of_a_few_games_rank_no_agents() {
    let start = Arena::new(layout("9x6-duel")).agent(Greedy).agent(Random).game(0).unwrap().0;
    let one_deal = Arena::new((&Record::new(start.deal().clone())).into());
    let run = one_deal.named("a", First).named("b", Last).named("c", Random).games(120);
    let (result, lines) = saved(&run);
    let games =
        records(&lines).into_iter().map(|it| (it.notes().agents.clone(), it.moves().to_vec()));
    let distinct = games.collect::<std::collections::BTreeSet<_>>().len() as u64;
    assert!(result.distinct_games == Some(distinct) && distinct <= 82);
    let withheld: Vec<_> = result.head_to_head.iter().map(|pair| pair.withheld).collect();
    assert_eq!(withheld, [Some(Withheld::FewDistinctGames), None, None]);
    assert!(
        result.head_to_head[0].lead.contains(0.0) && result.agents[0].rating_high.is_infinite()
    );

    let shard = |part| run.clone().runner(Runner::new().shard(Shard::new(part, 2).unwrap())).run();
    let merged = Results::merge([2, 1].map(|part| shard(part).unwrap().into())).unwrap();
    assert_eq!(merged.to_json(), result.to_json());
    let folder = tempfile::tempdir().unwrap();
    let league = run.league(folder.path()).games(40).run().unwrap();
    assert!(league.head_to_head.iter().map(|pair| pair.withheld).eq(withheld));
    assert_eq!(arena("8x8", "", 2).games(40).run().unwrap().distinct_games, None);
}

/// Always takes its first legal move.
#[derive(Clone)]
struct First;

impl Agent for First {
    fn choose(&mut self, view: &View<'_>, _: &mut Rng) -> Result<Move> {
        Ok(view.legal_moves()[0])
    }
}

/// Always takes its last.
#[derive(Clone)]
struct Last;

impl Agent for Last {
    fn choose(&mut self, view: &View<'_>, _: &mut Rng) -> Result<Move> {
        Ok(view.legal_moves().pop().unwrap())
    }
}
