//! Fairness under perfect play: each deal is solved once.

use digit_kings::agents::{Perfect, Solver, Spec};
use digit_kings::experiment::{Results, Runner, Shard, Withheld};
use digit_kings::report::{Findings, Report};
use digit_kings::stats::{Tally, Verdict};
use digit_kings::{Fairness, Layout, Order, Record};

use crate::{assert_refused, fairness, rules};

fn duel() -> Fairness {
    let layout = Layout::parse("1...\n....\n...2").unwrap().with_name("duel");
    Fairness::new(layout).rules(rules("values=uniform")).agent(Perfect::new()).games(60)
}

fn with_nodes(nodes: u64) -> Spec {
    format!("perfect:nodes={nodes}").parse().unwrap()
}

#[test]
fn solving_gives_the_winners_of_playing_the_deals_out() {
    let run = duel().order(Order::Lot);
    let (result, mut played) = (run.run().unwrap(), Tally::new(2));
    for game in 0..60 {
        played.add(&run.replay(None, game).unwrap().game().shares().unwrap()).unwrap();
    }
    assert_eq!((result.tallies[0].sides.whole(), result.unsolved), (played, Some(0)));
    assert!(result.markdown().lines().next().unwrap().contains("under perfect play"));
}

#[test]
fn unsolved_deals_are_counted_and_the_bounds_hold_for_their_true_winners() {
    let truth = duel().run().unwrap();
    let mut partly_solved = 0;
    for nodes in [1, 10, 30, 100, 300, 1_000] {
        let result = duel().agent(with_nodes(nodes)).run().unwrap();
        let unsolved = result.unsolved.unwrap();
        partly_solved += u32::from((1..60).contains(&unsolved));
        assert_eq!(result.games, 60);
        assert!(result.tie_rate <= truth.tie_rate);
        for (side, share) in result.sides.iter().enumerate() {
            let won = result.tallies[0].sides.whole().wins(side, 1);
            assert!(share.low <= won as f64 / 60.0 && share.high >= (won + unsolved) as f64 / 60.0);
            assert!(share.interval().contains(truth.sides[side].share));
        }
    }
    assert!(partly_solved > 0);
    let hopeless = duel().agent(with_nodes(1)).run().unwrap();
    assert_eq!((hopeless.withheld, hopeless.unsolved), (Some(Withheld::Unsolved), Some(60)));
    assert!(hopeless.findings()[0].text.contains("60 of 60 deals were not solved"));
}

#[test]
fn threads_shards_and_checkpoints_give_the_same_bytes() {
    let run = duel().agent(with_nodes(100));
    let whole = run.clone().threads(1).run().unwrap().to_json();
    assert_eq!(run.clone().threads(3).run().unwrap().to_json(), whole);
    let shard = |part| run.clone().runner(Runner::new().shard(Shard::new(part, 2).unwrap()));
    let parts = [2, 1].map(|part| Results::parse(&shard(part).run().unwrap().to_json()).unwrap());
    assert_eq!(Results::merge(parts).unwrap().to_json(), whole);
    let folder = tempfile::tempdir().unwrap();
    let saved = run.runner(Runner::new().checkpoint(folder.path().join("run")));
    saved.clone().games(25).run().unwrap();
    assert_eq!(saved.run().unwrap().to_json(), whole);
}

#[test]
fn a_fixed_deal_is_solved_once_and_the_answer_is_exact() {
    let deal = duel().game(None, 0).unwrap().deal().clone();
    let winners = Solver::new().winners(&deal.game()).unwrap().unwrap();
    let run = Fairness::new(Layout::from(&Record::new(deal))).agent(Perfect::new()).games(500);
    let [fixed, lot] = &run.run_all().unwrap().results[..] else { panic!("two orders") };
    assert_eq!((fixed.games, lot.games, fixed.withheld), (1, 2, None));
    let share = 1.0 / winners.len() as f64;
    let winner = &fixed.sides[winners[0]];
    assert_eq!([winner.low, winner.share, winner.high], [share; 3]);
    assert_eq!(fixed.verdict, if winners.len() == 1 { Verdict::Unfair } else { Verdict::Fair });
    assert_eq!(lot.gap.low, lot.gap.high);

    let unsolved = run.agent(with_nodes(1)).run().unwrap();
    assert_eq!((unsolved.gap.low, unsolved.gap.high), (0.0, 1.0));
    assert_eq!(unsolved.withheld, Some(Withheld::Unsolved));
}

#[test]
fn what_cannot_be_solved_is_refused_before_any_work() {
    let endless = |name, settings| fairness(name, settings).agent(Perfect::new()).games(1 << 30);
    assert_refused(endless("8x8", "").run(), "needs two sides");
    assert_refused(endless("9x6-duel", "cards=hidden").run(), "face up");
    assert_refused(endless("9x6-duel", "").explain(true).run(), "explain needs games");
}
