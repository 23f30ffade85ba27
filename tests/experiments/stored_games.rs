//! Stored games outlive their agents, and are never mixed with those of another player.

use std::fs;
use std::path::{Path, PathBuf};

use digit_kings::agents::Spec;
use digit_kings::experiment::{OwnGame, Results, Runner, Shard};
use digit_kings::{
    Agent, Arena, Balance, Fairness, Greedy, Layout, Move, Random, Result, Rng, Study, View,
};
use serde_json::Value;
use tempfile::tempdir;

use crate::own_game::dice;
use crate::players::Fuse;
use crate::{arena, assert_refused, fairness, layout, rules};

fn sample(name: &str) -> PathBuf {
    Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats").join(name)
}

fn json(path: impl AsRef<Path>) -> Value {
    serde_json::to_value(Results::load(path).unwrap()).unwrap()
}

/// Removes keys at every depth.
fn without(mut value: Value, keys: &[&str]) -> Value {
    match &mut value {
        Value::Object(map) => {
            map.retain(|key, _| !keys.contains(&key.as_str()));
            map.values_mut().for_each(|inner| *inner = without(inner.take(), keys));
        }
        Value::Array(items) => items.iter_mut().for_each(|it| *it = without(it.take(), keys)),
        _ => {}
    }
    value
}

/// `mcts-1` has the checkpoints and the league of version 0.1.0's `mcts`, each beside the result that
/// it printed. That agent no longer exists.
#[test]
fn the_stored_games_of_a_released_agent_give_the_results_that_it_printed() {
    for (stored, printed) in [
        ("fairness-checkpoint.json", "fairness.json"),
        ("arena-checkpoint.json", "arena.json"),
        ("balance-checkpoint.json", "balance.json"),
        ("league", "league.json"),
    ] {
        let [stored, printed] = [stored, printed]
            .map(|name| without(json(sample("mcts-1").join(name)), &["notes", "version"]));
        assert_eq!(stored, printed);
    }
    let figures = |name: &str| {
        let study = Results::load(sample("mcts-1").join(name)).unwrap().into_study().unwrap();
        let rows = study.grids.iter().flat_map(|grid| &grid.rows);
        format!("{:?}", Vec::from_iter(rows.map(|row| (&row.agent, row.games, &row.figures))))
    };
    assert_eq!(figures("study-checkpoint.json"), figures("study.json"));
}

#[test]
fn a_released_checkpoint_opens_without_its_layout_but_has_no_board() {
    let [stored, printed] = ["ring-checkpoint.json", "ring.json"].map(|name| {
        Results::load(sample("mcts-1").join(name))
            .unwrap()
            .into_fairness()
            .unwrap()
            .results
            .remove(0)
    });
    assert_eq!((&stored.sides, stored.gap, stored.games), (&printed.sides, printed.gap, 40));
    assert_refused(stored.board(None), "not known");
}

#[test]
fn released_checkpoints_of_stopped_runs_open() {
    let run = Results::load(sample("fairness-checkpoint-1.json")).unwrap().into_fairness().unwrap();
    assert_eq!((run.results[0].games, run.results[0].by_placement.len()), (75, 2));
    assert_eq!(json(sample("arena-checkpoint-1.json"))["games"], 4);
    assert_eq!(json(sample("league-1"))["games"], 16);
    assert_eq!(json(sample("study-checkpoint-1.json"))["grids"].as_array().unwrap().len(), 4);
    let search = json(sample("balance-checkpoint-1.json"));
    assert!(search["partial"] == true && search["results"][0]["games"] == 4_000);
    assert_refused(Results::load(sample("training-checkpoint-1.json")), "no games");
    assert_refused(Results::load(sample("league-1/league.json")), "name its folder");
    assert_refused(Results::load(sample("")), "no league.json");
}

#[test]
fn a_checkpoint_gives_the_bytes_of_its_run_whether_finished_or_stopped() {
    let ring = || Layout::parse("1...\n.##.\n...2").unwrap();
    let study = "layouts = '9x6-duel'\ngames = 8\nagents = 'greedy'\n[[grid]]\nname = 'a'\n\
                 [[grid]]\nmeasure = 'arena'\n[[grid]]\nmeasure = 'course'";
    let runs: [&dyn Fn(Fuse, Runner) -> Result<Results>; 5] = [
        &|agent, runner| {
            let run = fairness("8x8", "placement=random").placements(2).games(6).agent(agent);
            run.runner(runner).run_all().map(Into::into)
        },
        &|agent, runner| {
            let run = Fairness::new(ring()).rules(rules("values=uniform")).explain(true).games(40);
            run.agent(agent).runner(runner).run_all().map(Into::into)
        },
        &|agent, runner| {
            arena("8x8", "", 2).agent(agent).games(48).runner(runner).run().map(Into::into)
        },
        &|_, runner| Study::parse(study)?.runner(runner).run().map(Into::into),
        &|_, runner| {
            let run = OwnGame::new("dice", 2, dice).tolerance(0.3).until_decided(true);
            run.runner(runner).run().map(Into::into)
        },
    ];
    for (index, run) in runs.into_iter().enumerate() {
        let folder = tempdir().unwrap();
        let path = folder.path().join("run.json");
        // A run that explains has its explanation from its first game on.
        for moves in [100, u64::MAX] {
            let fuse = Fuse::new(moves);
            let runner = Runner::new().threads(1).checkpoint(&path).stop_on(fuse.blown.clone());
            let printed = serde_json::to_value(run(fuse, runner).unwrap()).unwrap();
            let keys: &[&str] =
                if index == 1 && moves == 100 { &["explanation", "events"] } else { &[] };
            assert_eq!(without(json(&path), keys), without(printed, keys), "run {index}, {moves}");
        }
    }
    let folder = tempdir().unwrap();
    let search = Balance::new(ring()).rules(rules("values=uniform")).agent(Greedy).games(2_000);
    let runner = Runner::new().checkpoint(folder.path().join("search"));
    let found = search.confirm(100).runner(runner).run().unwrap();
    assert_eq!(Results::load(folder.path().join("search")).unwrap().to_json(), found.to_json());
}

#[test]
fn a_leagues_folder_gives_all_the_games_that_it_holds() {
    let folder = tempdir().unwrap();
    let league = |agents| arena("8x8", "", agents).league(folder.path()).games(8).run().unwrap();
    assert_eq!(league(3).to_json(), Results::load(folder.path()).unwrap().to_json());
    assert_eq!(league(4).games, 8);
    assert_eq!(json(folder.path())["games"], 3 * 8 + 8);
}

#[test]
fn every_result_opens_as_serde_writes_it() {
    fn assert_opens(result: impl serde::Serialize + Into<Results>) {
        let read = Results::parse(&serde_json::to_string(&result).unwrap()).unwrap();
        assert_eq!(read.to_json(), result.into().to_json());
    }
    assert_opens(fairness("8x8", "").games(10).run().unwrap());
    assert_opens(fairness("8x8", "").games(10).run_all().unwrap());
    assert_opens(arena("8x8", "", 2).games(8).run().unwrap());
    assert_opens(OwnGame::new("dice", 2, dice).games(10).run().unwrap());
    assert_opens(Results::load(sample("study-1.json")).unwrap().into_study().unwrap());
    assert_opens(Results::load(sample("balance-1.json")).unwrap().into_balance().unwrap());
}

/// Plays at random. It has a field and no spec, so nothing says which player it is.
#[derive(Clone)]
struct Network(Vec<PathBuf>);

impl Agent for Network {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        Random.choose(view, rng)
    }

    fn files(&self) -> Vec<PathBuf> {
        self.0.clone()
    }
}

#[test]
fn an_unnamed_agent_may_play_but_its_games_are_not_stored() {
    let folder = tempdir().unwrap();
    let path = folder.path().join("stored");
    let alone = fairness("8x8", "").agent(Network(Vec::new())).games(4);
    let duel = || Arena::new(layout("9x6-duel")).agent(Greedy).games(2);
    let unnamed = duel().agent(Network(Vec::new()));
    assert!(alone.run().is_ok() && unnamed.run().is_ok());
    for runner in [Runner::new().checkpoint(&path), Runner::new().shard("1/2".parse().unwrap())] {
        assert_refused(alone.clone().runner(runner.clone()).run(), "give it a name");
        assert_refused(unnamed.clone().runner(runner).run(), "\"Network\" has no name");
    }
    assert_refused(unnamed.league(&path).run(), "give it a name");
    assert_eq!(fs::read_dir(folder.path()).unwrap().count(), 0);

    let named =
        |name| duel().named(name, Network(Vec::new())).runner(Runner::new().checkpoint(&path));
    named("v1").run().unwrap();
    assert_refused(named("v2").run(), "name is \"v1\" there and \"v2\" here");
}

#[test]
fn a_changed_file_is_refused_by_checkpoints_shards_and_leagues() {
    let folder = tempdir().unwrap();
    let [weights, state, league] = ["w.pt", "state", "league"].map(|name| folder.path().join(name));
    let duel = Arena::new(layout("9x6-duel")).agent(Greedy).games(4);
    let duel = duel.named("mine", Network(vec![weights.clone()]));
    let shard = |part| Runner::new().shard(Shard::new(part, 2).unwrap());
    let stored =
        [duel.clone().runner(Runner::new().checkpoint(state)), duel.clone().league(league)];
    fs::write(&weights, "one").unwrap();
    let first = duel.clone().runner(shard(1)).run().unwrap();
    stored.iter().chain(&stored).for_each(|run| drop(run.run().unwrap()));

    fs::write(&weights, "two").unwrap();
    stored.iter().for_each(|run| assert_refused(run.run(), "w.pt\" has other contents"));
    let second = duel.runner(shard(2)).run().unwrap();
    assert_refused(Results::merge([first, second].map(Results::from)), "other contents");
}

#[test]
fn a_checkpoint_resumes_under_other_names_and_opens_after_its_agent_has_changed() {
    let folder = tempdir().unwrap();
    let run = |agents: [&str; 2], runner: Runner| {
        let agents = agents.map(|spec| spec.parse::<Spec>().unwrap());
        Arena::new(layout("9x6-duel")).specs(agents).games(2).runner(runner).run()
    };
    let (unnamed, path) = (["expert:sims=2", "expert:sims=1"], folder.path().join("state"));
    let runner = || Runner::new().checkpoint(&path);
    run(["expert=expert:sims=2", "expert-2=expert:sims=1"], runner()).unwrap();
    let result = run(unnamed, runner().on_progress(|at| assert_eq!(at.resumed, 2))).unwrap();
    assert_eq!([&result.agents[0].name, &result.agents[1].name], ["expert-2", "expert-1"]);

    fs::copy(sample("arena-names-checkpoint-1.json"), &path).unwrap();
    assert_refused(run(unnamed, runner()), "expert:version=1,sims=2");
    let released = Results::load(&path).unwrap().into_arena().unwrap();
    assert_eq!((released.games, &*released.agents[0].spec), (2, "expert:version=1,sims=2"));
}

/// Changes its own weights as it plays, as an editor might.
#[derive(Clone)]
struct Edited(PathBuf);

impl Agent for Edited {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        fs::write(&self.0, "two").unwrap();
        Random.choose(view, rng)
    }

    fn files(&self) -> Vec<PathBuf> {
        vec![self.0.clone()]
    }
}

#[test]
fn no_agent_is_started_from_a_file_that_has_changed_during_a_stored_run() {
    let folder = tempdir().unwrap();
    let [weights, league] = ["w.pt", "league"].map(|name| folder.path().join(name));
    fs::write(&weights, "one").unwrap();
    let file = fs::File::options().write(true).open(&weights).unwrap();
    file.set_modified(std::time::UNIX_EPOCH).unwrap();
    let duel = Arena::new(layout("9x6-duel")).agent(Greedy).named("mine", Edited(weights));
    let duel = duel.games(4).threads(1);
    assert_refused(duel.clone().league(league).run(), "game 1: the agent's file");
    assert!(duel.run().is_ok());
}

/// `new-in-0.2` has the kinds of file that 0.1.0 lacked, each beside the result that was printed.
#[test]
fn the_stored_games_of_the_second_release_give_the_results_that_it_printed() {
    for (stored, printed) in [
        ("perfect-checkpoint.json", "perfect.json"),
        ("rate-checkpoint.json", "rate.json"),
        ("remedies-checkpoint.json", "remedies.json"),
        ("league", "league.json"),
    ] {
        let path = |name| sample("new-in-0.2").join(name);
        let written: Value = serde_json::from_slice(&fs::read(path(printed)).unwrap()).unwrap();
        for read in [stored, printed].map(|name| json(path(name))) {
            let [read, written] =
                [read, written.clone()].map(|it| without(it, &["notes", "version"]));
            assert_eq!(read, written, "{stored}");
        }
    }
}
