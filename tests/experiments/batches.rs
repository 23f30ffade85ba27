//! A batched agent plays the very games that it plays one at a time.

use std::sync::Arc;
use std::sync::atomic::AtomicUsize;
use std::sync::atomic::Ordering::Relaxed;

use digit_kings::experiment::{Results, Runner, Shard};
use digit_kings::{
    Agent, AgentFactory, Arena, Error, ErrorKind, Greedy, Move, Random, Result, Rng, View,
};

use crate::players::{Faulty, Fuse, Loyal, time_out};
use crate::{ISLAND, assert_refused, fairness, layout, rules};

/// Plays as another agent does, in batches, and notes the largest.
#[derive(Clone)]
struct Batched<A> {
    agent: A,
    size: usize,
    largest: Arc<AtomicUsize>,
}

fn batched<A>(agent: A, size: usize) -> Batched<A> {
    Batched { agent, size, largest: Arc::default() }
}

impl<A: Agent> Agent for Batched<A> {
    fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
        self.agent.choose(view, rng)
    }

    fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
        let shape = |view: &View<'_>| (view.board().cells().len(), view.seats());
        assert!(views.iter().all(|view| shape(view) == shape(&views[0])));
        assert!(views.iter().all(|view| view.history().len() as u64 == view.moves_played()));
        self.largest.fetch_max(views.len(), Relaxed);
        self.agent.choose_batch(views, rngs)
    }

    fn batch_size(&self) -> usize {
        self.size
    }

    fn spec(&self) -> String {
        self.agent.spec()
    }
}

/// Batch sizes and numbers of threads.
const WAYS: [(usize, usize); 3] = [(2, 1), (7, 3), (usize::MAX, 1)];

#[test]
fn fairness_is_that_of_the_engines_own_playouts() {
    for run in [
        fairness("8x8", "cards=hidden").games(40),
        fairness("8x8", "placement=random sides=pairs").placements(7).games(4).explain(true),
        fairness("empires", ISLAND).placements(3).games(3),
    ] {
        let expected = run.clone().agent(Random).run_all().unwrap().to_json();
        for (size, threads) in WAYS {
            let run = run.clone().agent(batched(Random, size)).threads(threads);
            assert_eq!(run.run_all().unwrap().to_json(), expected);
        }
    }
}

#[test]
fn batches_are_full_even_across_placements() {
    let agent = batched(Random, 16);
    let run = fairness("8x8", "placement=random").placements(20).games(2).threads(1);
    run.agent(agent.clone()).run().unwrap();
    assert_eq!(agent.largest.load(Relaxed), 16);
}

#[test]
fn an_arena_has_the_same_result_forfeits_and_saved_games() {
    let folder = tempfile::tempdir().unwrap();
    let file = folder.path().join("games.jsonl");
    for (name, settings, games) in [("8x8", "", 36), ("empires", ISLAND, 6)] {
        let run = |size, threads| {
            let arena = Arena::new(layout(name)).rules(rules(settings)).games(games);
            let arena = arena.agent(batched(Faulty(60, time_out), size)).agent(Loyal::new(true));
            let arena = arena.agent(batched(Greedy, size)).threads(threads).save_games(&file);
            (arena.run().unwrap().to_json(), std::fs::read_to_string(&file).unwrap())
        };
        let expected = run(1, 1);
        assert!(expected.1.contains("too slow") && expected.1.contains("played_on"));
        WAYS.into_iter().for_each(|(size, threads)| assert_eq!(run(size, threads), expected));
    }
}

#[test]
fn a_run_fails_at_the_same_game_and_move() {
    let faults: [fn() -> _; 3] =
        [|| "annex z9".parse(), || Err(Error::new(ErrorKind::Agent, "lost")), || panic!("no idea")];
    for fault in faults {
        let message = |size, threads| {
            let run = fairness("8x8", "placement=random").placements(3).threads(threads).games(30);
            run.agent(batched(Faulty(300, fault), size)).run().unwrap_err().to_string()
        };
        let expected = message(1, 1);
        WAYS.into_iter().for_each(|(size, threads)| assert_eq!(message(size, threads), expected));
    }
}

#[test]
fn a_fault_that_only_a_batch_shows_is_an_error() {
    #[derive(Clone)]
    struct FirstOnly;
    impl Agent for FirstOnly {
        fn choose(&mut self, view: &View<'_>, rng: &mut Rng) -> Result<Move> {
            Random.choose(view, rng)
        }

        fn choose_batch(&mut self, views: &[View<'_>], rngs: &mut [Rng]) -> Result<Vec<Move>> {
            Ok(vec![self.choose(&views[0], &mut rngs[0])?])
        }

        fn batch_size(&self) -> usize {
            8
        }
    }
    assert_refused(
        fairness("8x8", "").agent(FirstOnly).threads(1).run(),
        "game 0: move 1, seat 1: in a batch of 8: choose_batch must give a move for each view, but gave 1 for 8",
    );
}

#[test]
fn shards_and_a_stopped_run_give_the_same_bytes() {
    let arena = |agent: Batched<Fuse>, runner: Runner| {
        let arena = Arena::new(layout("8x8")).agent(agent).agent(Random).games(48);
        arena.runner(runner.threads(1)).run().unwrap()
    };
    let lasting = |size| batched(Fuse::new(u64::MAX), size);
    let expected = arena(lasting(1), Runner::new()).to_json();
    let part = |part| {
        Results::Arena(arena(lasting(5), Runner::new().shard(Shard::new(part, 3).unwrap())).into())
    };
    assert_eq!(Results::merge([1, 2, 3].map(part)).unwrap().to_json(), expected);

    let folder = tempfile::tempdir().unwrap();
    let (runner, fuse) = (Runner::new().checkpoint(folder.path().join("run.json")), Fuse::new(400));
    let stopped = arena(batched(fuse.clone(), 5), runner.clone().stop_on(fuse.blown));
    assert!(stopped.partial && stopped.games > 0);
    assert_eq!(arena(lasting(9), runner).to_json(), expected);
}

#[test]
fn few_unbatched_rivals_exist_at_once() {
    struct Counting(Arc<AtomicUsize>);
    impl AgentFactory for Counting {
        fn spawn(&self) -> Result<Box<dyn Agent>> {
            self.0.fetch_add(1, Relaxed);
            Ok(Box::new(Loyal::new(true)))
        }
    }
    let (made, agent) = (Arc::<AtomicUsize>::default(), batched(Random, 1_000));
    let arena = Arena::new(layout("8x8")).agent(agent.clone()).agent(Counting(made.clone()));
    arena.games(120).threads(1).run().unwrap();
    assert!(made.load(Relaxed) <= 36 && agent.largest.load(Relaxed) >= 10);
}
