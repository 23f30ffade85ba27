//! A game of one's own, and what the runner does for any game.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use digit_kings::Rng;
use digit_kings::experiment::{OwnGame, Runner};
use digit_kings::stats::Verdict;

use crate::assert_refused;

/// The higher die wins, and equal dice tie.
pub fn dice(rng: &mut Rng) -> [f64; 2] {
    let first = (f64::from(rng.below(6).cmp(&rng.below(6)) as i8) + 1.0) / 2.0;
    [first, 1.0 - first]
}

#[test]
fn it_gets_the_same_verdicts_on_any_threads() {
    let run = |threads| OwnGame::new("dice", 2, dice).threads(threads).run().unwrap();
    let fair = run(1);
    assert!(fair.verdict == Verdict::Fair && (fair.tally.tie_rate() - 1.0 / 6.0).abs() < 0.005);
    assert_eq!(fair.to_json(), run(7).to_json());

    let split = |rng: &mut Rng| vec![0.4, 0.6].into_iter().cycle().skip(rng.below(4) / 3).take(2);
    let uneven = OwnGame::new("split", 2, |rng| split(rng).collect::<Vec<_>>()).run().unwrap();
    assert!(uneven.verdict == Verdict::Unfair && uneven.gap.contains(0.1));
}

#[test]
fn a_sequential_test_stops_on_all_wins_and_on_all_ties() {
    let ties =
        ([0.5, 0.5], Verdict::Inconclusive, Some(digit_kings::experiment::Withheld::AllTies));
    for (shares, verdict, withheld) in [([1.0, 0.0], Verdict::Unfair, None), ties] {
        let run = OwnGame::new("fixed", 2, move |_| shares).until_decided(true);
        let result = run.games(1_000_000_000_000).run().unwrap();
        assert!(
            (result.verdict, result.withheld) == (verdict, withheld) && result.games < 1_500,
            "{result:?}"
        );
    }
}

#[test]
fn a_failure_past_the_decision_is_never_met() {
    let last = OwnGame::new("", 2, dice).generator(100);
    let sweep = move |rng: &mut Rng| if *rng == last { [2.0, 0.0] } else { [1.0, 0.0] };
    let run = OwnGame::new("sweep", 2, sweep).threads(7).until_decided(true);
    assert_eq!(run.run().unwrap().games, 100);
    assert_refused(run.until_decided(false).run(), "game 100, seed 1: ");
}

#[test]
fn invalid_shares_and_panics_are_errors() {
    let run = |shares: &'static [f64]| OwnGame::new("bad", 2, move |_| shares).run();
    assert_refused(run(&[1.0]), "game 0, seed 1: there are 1 shares for 2 sides");
    assert_refused(run(&[0.5, 0.4]), "must sum to 1, not 0.9");
    assert_refused(run(&[1.5, -0.5]), "from 0 to 1");
    assert_refused(run(&[f64::NAN, 1.0]), "NaN");
    assert_refused(OwnGame::new("bad", 2, |_| -> [f64; 2] { panic!("oh") }).run(), "panicked: oh");
    assert_refused(OwnGame::new("bad", 1, |_| [1.0]).run(), "from 2 to");
}

#[test]
fn progress_is_reported_on_the_calling_thread_and_can_stop_the_run() {
    let (seen, caller) = (Arc::new(Mutex::new(Vec::new())), std::thread::current().id());
    let (log, stop) = (seen.clone(), Arc::new(AtomicBool::new(false)));
    let runner = Runner::new().stop_on(stop.clone()).on_progress(move |progress| {
        assert_eq!(std::thread::current().id(), caller);
        stop.fetch_or(progress.done > 1_000, Ordering::Relaxed);
        log.lock().unwrap().push(progress);
    });
    let result = OwnGame::new("dice", 2, dice).games(1 << 40).runner(runner).run().unwrap();
    let seen = seen.lock().unwrap();
    assert!(seen.is_sorted_by_key(|at| at.done) && seen.iter().all(|at| at.total == 1 << 40));
    assert!(result.partial && result.games <= seen.last().unwrap().done);
    let unbroken = OwnGame::new("dice", 2, dice).games(result.games.max(1)).run().unwrap();
    assert!(result.games == 0 || result.tally == unbroken.tally);
}

#[test]
fn a_few_slow_games_are_spread_over_the_threads() {
    // Each game waits for the other three, so the run ends only if all four are played at once.
    let begun = AtomicU64::new(0);
    let waiting = |rng: &mut Rng| {
        begun.fetch_add(1, Ordering::SeqCst);
        let mut naps = (0..20_000).map(|_| std::thread::sleep(std::time::Duration::from_millis(1)));
        assert!(naps.any(|()| begun.load(Ordering::SeqCst) == 4));
        dice(rng)
    };
    assert_eq!(OwnGame::new("slow", 2, waiting).games(4).threads(4).run().unwrap().games, 4);
}
