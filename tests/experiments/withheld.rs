//! Results that may carry no verdict, and what forfeits may not change.

use std::collections::BTreeSet;

use digit_kings::agents::Spec;
use digit_kings::experiment::{ArenaResult, OwnGame, Results, Runner, Shard, Withheld};
use digit_kings::setup::Order;
use digit_kings::stats::{Standing, Verdict};
use digit_kings::{
    Agent, Arena, Fairness, Greedy, Layout, Move, Random, Record, Result, Rng, Study, View,
};
use serde_json::Value;

use crate::players::{Faulty, time_out};
use crate::{fairness, layout, rules};

fn grid(text: &str) -> Fairness {
    Fairness::new(Layout::parse(text).unwrap()).agent(Greedy).rules(rules("values=uniform"))
}

#[test]
fn forfeits_withhold_a_verdict_only_if_they_could_have_decided_it() {
    let lopsided = || grid("1.......\n........\n2.3.....\n4.......").order(Order::Lot);
    let dead = lopsided().agent(Faulty(1, time_out)).tolerance(0.1).games(2_000);
    let result = dead.clone().run().unwrap();
    assert_eq!((result.withheld, result.games_to_settle), (Some(Withheld::Forfeits), None));
    assert_eq!([result.verdict, result.turn_verdict], [Verdict::Inconclusive; 2]);
    assert_eq!((result.gap.low, result.gap.high), (0.0, 1.0));
    assert!(dead.until_decided(true).games(1_000_000).run().unwrap().games < 5_000);

    let flaky = lopsided().agent(Faulty(2_000, time_out)).games(600).run().unwrap();
    assert!(flaky.forfeits.total() > 0);
    assert_eq!((flaky.verdict, flaky.withheld), (Verdict::Unfair, None));

    let placed = fairness("8x8", "placement=random").placements(3).games(40);
    let placed = placed.agent(Faulty(1, time_out)).run().unwrap();
    assert!(placed.by_placement.iter().all(|one| one.withheld == Some(Withheld::Forfeits)));
    assert_eq!(serde_json::json!(placed)["placements"]["unfair"], 0.0);
}

#[test]
fn games_that_are_no_contest_carry_no_verdict() {
    let enclosed = "1##2\n####\n4##3";
    let result = grid(enclosed).games(2_000).run().unwrap();
    assert_eq!((result.verdict, result.withheld), (Verdict::Inconclusive, Some(Withheld::NoMoves)));
    let arena = Arena::new(Layout::parse(enclosed).unwrap()).rules(rules("values=uniform"));
    let arena = arena.agent(Greedy).agent(Random).until_decided(true).run().unwrap();
    assert_eq!((arena.withheld, arena.games), (Some(Withheld::NoMoves), 4));

    let islands = grid("1.#.2\n#####\n4.#.3").games(2_000).run().unwrap();
    assert_eq!(
        (islands.verdict, islands.withheld),
        (Verdict::Inconclusive, Some(Withheld::AllTies))
    );
    let close = OwnGame::new("close", 2, |_| [0.501, 0.499]).games(2_000).run().unwrap();
    assert_eq!((close.verdict, close.withheld), (Verdict::Fair, None));
}

#[test]
fn a_run_that_is_stopped_at_once_has_not_been_played() {
    let stopped = || Runner::new().stop_on(std::sync::Arc::new(true.into()));
    let arena = Arena::new(layout("8x8")).agent(Greedy).agent(Random);
    let study = Study::parse("layouts = \"8x8\"\nmeasure = \"course\"").unwrap();
    let reasons = [
        fairness("8x8", "").tolerance(0.99).runner(stopped()).run().unwrap().withheld,
        arena.runner(stopped()).run().unwrap().withheld,
        OwnGame::new("own", 2, |_| [1.0, 0.0]).runner(stopped()).run().unwrap().withheld,
        study.runner(stopped()).run().unwrap().grids[0].rows[0].withheld,
    ];
    assert_eq!(reasons, [Some(Withheld::NoGames); 4]);
}

/// The deal of `kings deal 8x8 --seed 3`, which every game then has.
fn one_deal() -> Fairness {
    let start = fairness("8x8", "").seed(3).game(None, 0).unwrap();
    Fairness::new(Layout::from(&Record::new(start.deal().clone())))
}

#[test]
fn copies_of_a_few_games_carry_no_verdict() {
    for sims in [10, 11] {
        // Unlike `expert`, this search has no noise.
        let steady: Spec = format!("mcts:sims={sims},evaluator=cells").parse().unwrap();
        let run = one_deal().agent(steady).games(30);
        let result = run.run().unwrap();
        let moves = |game| run.replay(None, game).unwrap().moves().to_vec();
        let distinct = (0..30).map(moves).collect::<BTreeSet<_>>().len() as u64;
        assert_eq!(result.distinct_games, Some(distinct));
        assert_eq!(result.withheld, Some(Withheld::FewDistinctGames));
        assert_eq!((result.verdict, result.gap.low), (Verdict::Inconclusive, 0.0));
    }
    // Ties between moves give `greedy` many games, but most of its games are still copies.
    let many = one_deal().agent(Greedy).games(3_000).run().unwrap();
    assert_eq!(many.distinct_games, Some(1_000));
    assert_eq!(many.withheld, Some(Withheld::FewDistinctGames));

    let fresh = fairness("9x6", "").games(3_000).run().unwrap();
    assert_eq!((fresh.distinct_games, fresh.withheld), (None, None));
}

#[test]
fn random_on_one_deal_is_evidence_however_few_games_are_possible() {
    let tiny = Layout::parse(r#"{"grid": ["19@1 9 1 19@2"]}"#).unwrap();
    let tiny = Fairness::new(tiny).agent(Random).games(2_000).run().unwrap();
    assert!(tiny.distinct_games.is_some_and(|count| count < 20));
    assert_eq!((tiny.verdict, tiny.withheld), (Verdict::Unfair, None));
    let large = one_deal().agent(Random).games(2_000).run().unwrap();
    assert_eq!((large.distinct_games, large.withheld), (None, None));
}

#[test]
fn distinct_games_are_the_same_on_any_threads_in_shards_and_resumed() {
    for run in [one_deal().agent(Greedy), one_deal().agent(Random)] {
        let run = run.games(2_500);
        let whole = run.clone().threads(1).run().unwrap().to_json();
        assert_eq!(run.clone().threads(5).run().unwrap().to_json(), whole);
        let shard = |part| run.clone().runner(Runner::new().shard(Shard::new(part, 2).unwrap()));
        let parts = [2, 1].map(|part| Results::parse(&shard(part).run().unwrap().to_json()));
        assert_eq!(Results::merge(parts.map(Result::unwrap)).unwrap().to_json(), whole);
        let folder = tempfile::tempdir().unwrap();
        let saved = run.runner(Runner::new().checkpoint(folder.path().join("run")));
        saved.clone().games(700).run().unwrap();
        assert_eq!(saved.run().unwrap().to_json(), whole);
    }
}

/// Always takes its first legal move, and so heads for the top left.
#[derive(Clone)]
struct FirstMove;

impl Agent for FirstMove {
    fn choose(&mut self, view: &View<'_>, _: &mut Rng) -> Result<Move> {
        Ok(view.legal_moves()[0])
    }
}

#[test]
fn an_agent_that_prefers_a_direction_fails_the_self_check_in_every_order() {
    let run = fairness("8x8", "").agent(FirstMove).games(400);
    let whole = run.run_all().unwrap();
    for result in &whole.results {
        assert!(result.gap.low > result.tolerance);
        assert_eq!(result.withheld, Some(Withheld::BiasedAgent), "{}", result.order);
        assert_eq!(result.verdict, Verdict::Inconclusive);
    }
    let shard = |part| run.clone().runner(Runner::new().shard(Shard::new(part, 2).unwrap()));
    let parts =
        [1, 2].map(|part| Results::parse(&shard(part).run_all().unwrap().to_json()).unwrap());
    assert_eq!(Results::merge(parts).unwrap().to_json(), whole.to_json());
}

#[test]
fn a_stored_verdict_that_forfeits_decided_is_withdrawn_on_reading() {
    let result = fairness("8x8", "").agent(Faulty(1, time_out)).games(200).run().unwrap();
    let mut stored: Value = serde_json::from_str(&result.to_json()).unwrap();
    stored["results"][0]["verdict"] = "unfair".into();
    let reason = stored["results"][0].as_object_mut().unwrap().remove("withheld");
    assert_eq!(reason.unwrap(), "forfeits");
    assert_eq!(Results::parse(&stored.to_string()).unwrap().to_json(), result.to_json());
}

/// `greedy`, two of `random`, and a fourth agent.
fn arena_with(fourth: impl Agent + Clone + Sync + 'static) -> Arena {
    let arena = Arena::new(layout("8x8")).agent(Greedy).agent(Random).agent(Random);
    arena.named("fourth", fourth).games(2_000)
}

/// The leads and the rating differences among the first three agents.
fn among_others(result: &ArenaResult) -> Vec<(f64, f64)> {
    let rating = |agent: usize| result.agents[agent].rating;
    let pairs = result.head_to_head.iter().filter(|pair| pair.rival < 3);
    pairs.map(|pair| (pair.lead.value, rating(pair.agent) - rating(pair.rival))).collect()
}

#[test]
fn a_dead_or_flaky_agent_leaves_the_leads_and_ratings_of_the_others_alone() {
    let steady = arena_with(Random).run().unwrap();
    // The dead agent's stand-in plays the very moves of `random`. The flaky one plays others like
    // them, so the figures may differ by chance: these limits are about three standard errors.
    for (moves_per_forfeit, leads, ratings) in [(1, 0.0, 1.0), (12, 0.06, 90.0)] {
        let result = arena_with(Faulty(moves_per_forfeit, time_out)).run().unwrap();
        assert!(result.agents[3].forfeits.total() > 600);
        assert!(result.agents[3].share < 0.7 * steady.agents[3].share);
        for (found, truth) in among_others(&result).into_iter().zip(among_others(&steady)) {
            assert!((found.0 - truth.0).abs() <= leads, "{found:?} {truth:?}");
            assert!((found.1 - truth.1).abs() <= ratings, "{found:?} {truth:?}");
        }
        let (of_others, of_faulty) = (&result.head_to_head[0], &result.head_to_head[5]);
        assert_eq!((of_others.standing, of_others.withheld), (Standing::Ahead, None));
        assert_eq!(of_faulty.withheld, Some(Withheld::Forfeits));
        assert_eq!(Results::parse(&result.to_json()).unwrap().to_json(), result.to_json());
    }
}

#[test]
fn a_dead_agent_does_not_end_an_arena_before_the_others_are_told_apart() {
    let arena = Arena::new(layout("8x8")).agent(Greedy).agent(Random).agent(Faulty(1, time_out));
    let result = arena.until_decided(true).games(20_000).run().unwrap();
    assert!(result.head_to_head[0].standing == Standing::Ahead && result.games < 5_000);

    // Tallies from before there were stand-ins cannot say that.
    let mut stored: Value = serde_json::from_str(&result.to_json()).unwrap();
    stored["tallies"]["events"].as_object_mut().unwrap().remove("isolated_forfeits").unwrap();
    stored["head_to_head"]
        .as_array_mut()
        .unwrap()
        .iter_mut()
        .for_each(|pair| pair["withheld"] = Value::Null);
    stored["withheld"] = Value::Null;
    let old = Results::parse(&stored.to_string()).unwrap().into_arena().unwrap();
    assert_eq!(old.head_to_head[0].withheld, Some(Withheld::Forfeits));
}
