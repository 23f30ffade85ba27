//! A league plays only what is missing, and gives the result of playing everything at once.

use std::collections::BTreeMap;
use std::fs;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::{Arc, Mutex};

use digit_kings::agents::Spec;
use digit_kings::experiment::{ArenaResult, Results, Runner};
use digit_kings::stats::Confidence;
use digit_kings::{Agent, Arena, Error, ErrorKind, Greedy, Move, Result, Rng, View};
use tempfile::{TempDir, tempdir};

use crate::{ISLAND, assert_refused, layout, rules};

const FIVE: &str = "a=greedy b=random c=greedy d=random e=greedy";

fn league_on(name: &str, settings: &str, agents: &str, folder: &Path) -> Arena {
    let agents = agents.split(' ').flat_map(|agent| Spec::sweep(agent).unwrap());
    Arena::new(layout(name)).rules(rules(settings)).specs(agents).league(folder).games(8)
}

fn league(agents: &str, folder: &TempDir) -> Arena {
    league_on("8x8", "", agents, folder.path())
}

/// A run's JSON, and the games that it had to play.
fn play(arena: Arena) -> (String, u64) {
    let played = Arc::new(Mutex::new(0));
    let count = played.clone();
    let runner = Runner::new().on_progress(move |at| *count.lock().unwrap() = at.done - at.resumed);
    let json = arena.runner(runner).run().unwrap().to_json();
    (json, *played.lock().unwrap())
}

fn at_once(agents: &str, games: u64) -> String {
    league(agents, &tempdir().unwrap()).games(games).threads(1).run().unwrap().to_json()
}

fn contents(folder: &Path) -> BTreeMap<PathBuf, Vec<u8>> {
    let paths = fs::read_dir(folder).unwrap().map(|entry| entry.unwrap().path());
    paths.map(|path| (path.clone(), fs::read(path).unwrap())).collect()
}

#[test]
fn agents_and_games_cost_only_what_is_new() {
    let folder = tempdir().unwrap();
    let step = |agents, games| play(league(agents, &folder).games(games));
    assert_eq!(step("e=greedy d=random", 8).1, 8);
    assert_eq!(
        step("d=random b=random e=greedy", 8),
        (at_once("b=random d=random e=greedy", 8), 16)
    );
    assert_eq!(step("e=greedy c=greedy d=random b=random", 16).1, 16);
    assert_eq!(step("e=greedy c=greedy a=greedy d=random b=random", 16), (at_once(FIVE, 16), 64));
    assert_eq!(step(FIVE, 24), (at_once(FIVE, 24), 40));
    assert_eq!(step(FIVE, 24).1, 0);

    // Fewer games or agents give what they would have given, and lose nothing.
    assert_eq!(step(FIVE, 16), (at_once(FIVE, 16), 0));
    assert_eq!(step(FIVE, 20), (at_once(FIVE, 20), 20));
    assert_eq!(step(FIVE, 4), (at_once(FIVE, 4), 20));
    assert_eq!(step(&FIVE[9..], 24), (at_once(&FIVE[9..], 24), 0));
    assert_eq!(step(FIVE, 24), (at_once(FIVE, 24), 0));
}

#[test]
fn every_kind_of_board_grows_by_pairs_or_subsets() {
    for (name, settings) in [("9x6-duel", ""), ("8x8", "sides=pairs"), ("empires", ISLAND)] {
        let [grown, whole] = [(); 2].map(|()| tempdir().unwrap());
        let run = |agents, folder: &TempDir| {
            play(league_on(name, settings, agents, folder.path()).games(4))
        };
        assert_eq!(run("random greedy", &grown).1, 4);
        let (json, played) = run("random c=greedy greedy", &grown);
        assert_eq!((&json, played), (&run("c=greedy greedy random", &whole).0, 8), "{name}");
        assert_eq!(Results::parse(&json).unwrap().into_arena().unwrap().head_to_head.len(), 3);
    }
}

#[test]
fn the_shares_are_those_of_the_games_replayed_one_by_one() {
    let folder = tempdir().unwrap();
    let arena = league("e=greedy b=random c=greedy a=greedy d=random", &folder);
    let result = arena.run().unwrap();
    let (mut won, mut deals) = (BTreeMap::<String, f64>::new(), BTreeMap::new());
    for game in 0..result.games {
        let record = arena.replay(game).unwrap();
        let winners = record.game().winners();
        for &side in &winners {
            *won.entry(record.notes().agents[side].clone()).or_default() +=
                1.0 / winners.len() as f64;
        }
        let start = record.deal().game();
        let values: Vec<_> = start.board().cells().iter().map(|&cell| start.value(cell)).collect();
        *deals.entry(values).or_insert(0) += 1;
    }
    assert_eq!(deals.into_values().collect::<Vec<_>>(), [4; 10], "no lineups share a deal");
    for agent in &result.agents {
        let share = won.get(&agent.name).unwrap_or(&0.0) / 32.0;
        assert!((agent.share - share).abs() < 1e-6, "{}: {share}", agent.name);
    }
}

#[test]
fn agents_without_names_are_known_by_their_specs() {
    let folder = tempdir().unwrap();
    play(league("flat:sims=2 random", &folder).games(4));
    let (json, played) = play(league("random flat:sims=[1,2]", &folder).games(4));
    assert_eq!((&json, played), (&at_once("flat:sims=2 flat:sims=1 random", 4), 8));
    let result: ArenaResult = serde_json::from_str(&json).unwrap();
    let names: Vec<&str> = result.agents.iter().map(|agent| agent.name.as_str()).collect();
    assert_eq!(names, ["flat-1", "flat-2", "random"]);
    assert_refused(league("greedy greedy", &folder).run(), "each needs a name of its own");
}

#[test]
fn a_given_lineup_is_kept_like_any_other() {
    let folder = tempdir().unwrap();
    let run = |lineup: &str| play(league("a=greedy b=random", &folder).lineup(lineup.split(',')));
    let (json, played) = run("b,a,b,b");
    assert_eq!((played, run("a,b,b,b")), (8, (json, 0)));
    assert_eq!((run("a,b,a,b").1, play(league("a=greedy b=random", &folder)).1), (8, 0));
}

#[test]
fn what_does_not_fit_is_refused_and_changes_nothing() {
    let folder = tempdir().unwrap();
    let (two, new) = ("a=greedy b=random", "a=greedy b=random new=random");
    league(two, &folder).run().unwrap();
    let (before, arena) = (contents(folder.path()), || league(new, &folder));
    for (arena, words) in [
        (league_on("9x6", "", new, folder.path()), "layout is \"8x8\" there and \"9x6\" here"),
        (
            Arena::new(layout("9x6").with_name("8x8")).agent(Greedy).named("b", Greedy),
            "other squares",
        ),
        (arena().rules(rules("treaties=false")), "treaties is true there and false here"),
        (arena().seed(2), "seed is 1 there and 2 here"),
        (arena().order("lot".parse().unwrap()), "order is \"fixed\" there"),
        (league("a=random b=random new=random", &folder), "\"greedy\" there and \"random\" here"),
        (arena().until_decided(true), "cannot play until decided"),
        (arena().save_games(folder.path().join("games")), "cannot save its games"),
        (arena().runner(Runner::new().checkpoint(folder.path().join("c"))), "takes no checkpoint"),
        (arena().runner(Runner::new().shard("1/2".parse().unwrap())), "has no shards"),
        (arena().threads(0), "threads must be"),
        (arena().games(10u64.pow(15)), "limited to"),
    ] {
        assert_refused(arena.league(folder.path()).run(), words);
        assert!(contents(folder.path()) == before, "{words}");
    }
    assert_refused(arena().league(folder.path().join("league.json")).run(), "needs a folder");
    assert_eq!(play(league(two, &folder).tolerance(0.5)).1, 0);
}

#[test]
fn a_damaged_file_is_named_and_deleting_it_costs_only_its_own_games() {
    let folder = tempdir().unwrap();
    let whole = play(league(FIVE, &folder)).0;
    let files = contents(folder.path()).into_iter().filter(|(_, bytes)| !bytes.is_empty());
    for (path, bytes) in files.take(2) {
        let altered = String::from_utf8_lossy(&bytes).replace("greedy", "random");
        for damage in [&bytes[..bytes.len() / 2], altered.as_bytes(), b""] {
            fs::write(&path, damage).unwrap();
            let error = league(FIVE, &folder).run().unwrap_err();
            assert_eq!((error.file(), error.kind()), (Some(&*path), ErrorKind::Syntax));
            assert!(error.to_string().contains("if you delete it"), "{error}");
            assert_eq!(fs::read(&path).unwrap(), damage);
        }
        fs::remove_file(&path).unwrap();
        let lost = if path.ends_with("league.json") { 0 } else { 8 };
        assert_eq!(play(league(FIVE, &folder)), (whole.clone(), lost));
    }
    // Even without `league.json`, the lineups are not taken for those of other rules or agents.
    fs::remove_file(folder.path().join("league.json")).unwrap();
    assert_refused(league(FIVE, &folder).rules(rules("joker=50")).run(), "other settings");
    assert_refused(league(&FIVE.replace("a=greedy", "a=random"), &folder).run(), "has changed");
}

/// Plays as `greedy`, after calling a function.
#[derive(Clone)]
struct Hooked(Arc<dyn Fn() -> Result<()> + Send + Sync>);

impl Agent for Hooked {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        (self.0)().and_then(|()| Greedy.choose(view, rng))
    }
}

#[test]
fn a_run_that_stops_or_fails_keeps_its_games() {
    let with =
        |folder: &TempDir, hook| league("b=random c=greedy", folder).named("a", Hooked(hook));
    let whole = play(with(&tempdir().unwrap(), Arc::new(|| Ok(())))).0;
    for fails in [false, true] {
        let (folder, stop) = (tempdir().unwrap(), Arc::new(AtomicBool::new(false)));
        let (moves, flag) = (Mutex::new(0..100), stop.clone());
        let hook = move || match moves.lock().unwrap().next() {
            None if fails => Err(Error::new(ErrorKind::Agent, "it broke")),
            next => {
                flag.store(next.is_none(), Ordering::Relaxed);
                Ok(())
            }
        };
        let outcome =
            with(&folder, Arc::new(hook)).runner(Runner::new().threads(1).stop_on(stop)).run();
        match fails {
            true => assert_refused(outcome, "8x8, lineup a,a,"),
            false => assert!(
                Results::parse(&outcome.unwrap().to_json()).unwrap().into_arena().unwrap().partial
            ),
        }
        let (json, played) = play(with(&folder, Arc::new(|| Ok(()))));
        assert!(json == whole && (1..24).contains(&played), "{played}");
    }
}

#[test]
fn a_folder_serves_one_run_at_a_time() {
    let folder = tempdir().unwrap();
    let second = league("a=greedy b=random", &folder);
    let first = second.clone().runner(
        Runner::new().on_progress(move |_| assert_refused(second.run(), "in use by another run")),
    );
    assert_eq!(first.run().unwrap().games, 8);
}

#[test]
fn the_sample_league_is_read_and_goes_on() {
    let (folder, agents) = (tempdir().unwrap(), "a=greedy b=random");
    let sample = Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data/formats/league-1");
    for (path, bytes) in contents(&sample) {
        fs::write(folder.path().join(path.file_name().unwrap()), bytes).unwrap();
    }
    for (games, new) in [(8, 0), (16, 0), (24, 8)] {
        if games == 16 {
            fs::remove_file(folder.path().join("league.json")).unwrap();
        }
        assert_eq!(play(league(agents, &folder).games(games)), (at_once(agents, games), new));
    }
}

#[test]
fn a_leagues_bounds_allow_for_adding_games_until_it_is_decided() {
    let result = league("a=greedy b=greedy", &tempdir().unwrap()).games(40).run().unwrap();
    let lead = |anytime| result.tallies.meetings.lead(0, 1, Confidence::default().anytime(anytime));
    assert_eq!(Some(result.head_to_head[0].lead), lead(true));
    assert_ne!(lead(true), lead(false));
}
