//! The search for a fairer layout.

use std::sync::atomic::AtomicBool;
use std::sync::{Arc, Mutex};

use digit_kings::experiment::{Results, Runner};
use digit_kings::stats::Verdict;
use digit_kings::{Balance, Cell, Fairness, Layout, Rules};

use crate::{assert_refused, layout, rules};

fn quick(layout: Layout) -> Balance {
    Balance::new(layout).games(60_000).confirm(5_000)
}

fn capitals(layout: &Layout) -> Vec<Cell> {
    layout.capitals(&Rules::default()).unwrap()
}

/// On a board without holes.
fn closest(layout: &Layout) -> usize {
    let steps = |a: &Cell, b: &Cell| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    let all = capitals(layout);
    (0..4)
        .flat_map(|a| (0..a).map(move |b| (a, b)))
        .map(|(a, b)| steps(&all[a], &all[b]))
        .min()
        .unwrap()
}

/// Three capitals crowd one corner.
fn lopsided() -> Layout {
    Layout::parse("12.......\n3........\n.........\n.........\n.........\n........4").unwrap()
}

#[test]
fn a_lopsided_layout_becomes_fairer_and_its_capitals_stand_apart() {
    let result = quick(lopsided()).run().unwrap();
    assert!(result.changed && result.after.gap.high < result.before.gap.low / 2.0);
    assert_eq!((result.layout.board(), result.apart), (lopsided().board(), 4));
    assert!(closest(&result.layout) >= 4 && result.games <= 60_000);
    assert!(result.after.mean_moves >= 0.75 * result.before.mean_moves);
    assert!(closest(&quick(lopsided()).apart(5).run().unwrap().layout) >= 5);
    assert_refused(quick(lopsided()).apart(14).run(), "no layout was found whose capitals are 14");
}

#[test]
fn the_confirmation_is_a_plain_run_of_the_layout_as_it_is_written() {
    let result = quick(layout("9x6")).seed(5).run().unwrap();
    let written = Layout::parse(&result.layout.to_string()).unwrap();
    let plain = Fairness::new(written).games(5_000).seed(5).run().unwrap();
    assert_eq!((plain.order.as_str(), plain.tallies), ("fixed", result.after.tallies));
}

#[test]
fn any_number_of_threads_gives_the_same_bytes_and_the_progress_only_rises() {
    let seen = Arc::new(Mutex::new(Vec::new()));
    let log = seen.clone();
    let runner = Runner::new().threads(7).on_progress(move |at| log.lock().unwrap().push(at));
    let json = quick(layout("8x8")).move_holes(true).runner(runner).run().unwrap().to_json();
    assert_eq!(quick(layout("8x8")).move_holes(true).threads(1).run().unwrap().to_json(), json);
    assert_eq!(Results::parse(&json).unwrap().to_json(), json);
    let seen = seen.lock().unwrap();
    assert!(seen.is_sorted_by_key(|at| at.done) && seen.last().unwrap().done == 70_000);
}

#[test]
fn only_what_may_move_does() {
    let original = layout("9x6");
    let result = quick(original.clone()).move_seats(false).run().unwrap();
    let sorted =
        |layout: &Layout| capitals(layout).into_iter().collect::<std::collections::BTreeSet<_>>();
    // The 24 orders are six, up to the board's mirrors.
    assert_eq!((sorted(&result.layout), result.candidates), (sorted(&original), 6));

    let holed = quick(lopsided()).move_seats(false).move_holes(true).run().unwrap().layout;
    let board = holed.board().unwrap();
    assert!(board.cells().len() == 54 && board.width() <= 10 && board.height() <= 7);
    assert!(holed.board() != original.board());
    let warnings = holed.warnings(&Rules::default());
    assert!(warnings.iter().all(|warning| !warning.contains("can ever reach")), "{holed}");
}

#[test]
fn other_rules_and_numbers_of_seats_are_searched_too() {
    for settings in ["sides=pairs", "seats=2", "contest=weakness"] {
        let result = quick(layout("8x8")).games(5_000).rules(rules(settings)).run().unwrap();
        assert_eq!(result.after.sides.len(), result.before.sides.len(), "{settings}");
    }
    let tiny = quick(Layout::parse("1.2").unwrap()).rules(rules("values=uniform")).run().unwrap();
    assert!(!tiny.changed && tiny.candidates == 1);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    assert_refused(quick(layout("settlement")).run(), "only a grid of cells and seats");
    assert_refused(quick(layout("8x8")).rules(rules("placement=random")).run(), "no seats");
    assert_refused(quick(layout("8x8")).confirm(0).run(), "confirm: games must be at least 1");
    let sharded = Runner::new().shard("1/2".parse().unwrap());
    assert_refused(quick(layout("8x8")).runner(sharded).run(), "no checkpoint and no shards");
    let stopped = Runner::new().stop_on(Arc::new(AtomicBool::new(true)));
    assert_refused(quick(layout("8x8")).runner(stopped).run(), "the search was stopped");
}

#[test]
fn the_balanced_built_ins_are_within_a_point_on_a_seed_that_never_chose_them() {
    for (name, cards) in [("balanced-54", 54), ("balanced-56", 56)] {
        assert_eq!(layout(name).board().unwrap().cells().len(), cards);
        let run = Fairness::new(layout(name)).seed(2024).tolerance(0.01).games(300_000);
        assert_eq!(run.run().unwrap().verdict, Verdict::Fair, "{name}");
    }
}
