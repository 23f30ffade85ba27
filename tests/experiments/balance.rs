//! The search for a fairer layout.

use std::sync::atomic::{AtomicBool, AtomicU64, Ordering};
use std::sync::{Arc, Mutex};

use digit_kings::agents::{Perfect, Spec};
use digit_kings::experiment::{BalanceResult, Results, Runner, Withheld};
use digit_kings::stats::Verdict;
use digit_kings::{Agent, Balance, Cell, Fairness, Greedy, Layout, Move, Rng, Rules, View};

use crate::{assert_refused, layout, rules};

fn quick(layout: Layout) -> Balance {
    Balance::new(layout).agent(Greedy).games(60_000).confirm(5_000)
}

fn capitals(layout: &Layout) -> Vec<Cell> {
    layout.capitals(&Rules::default()).unwrap()
}

/// The `games` or the `candidates` of a search.
fn count(result: &BalanceResult, key: &str) -> u64 {
    serde_json::json!(result)[key].as_u64().unwrap()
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
    assert_eq!(result.layout.board(), lopsided().board());
    assert_eq!(serde_json::json!(result)["apart"], 4);
    assert!(closest(&result.layout) >= 4 && count(&result, "games") <= 60_000);
    assert!(result.after.mean_moves >= 0.75 * result.before.mean_moves);
    assert!(closest(&quick(lopsided()).apart(5).run().unwrap().layout) >= 5);
    assert_refused(quick(lopsided()).apart(14).run(), "no layout was found whose capitals are 14");
}

#[test]
fn the_confirmation_is_a_plain_run_of_the_layout_as_it_is_written() {
    let result = quick(layout("9x6")).seed(5).run().unwrap();
    let written = Layout::parse(&result.layout.to_string()).unwrap();
    let plain = Fairness::new(written).agent(Greedy).games(5_000).seed(5).run().unwrap();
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
    assert_eq!((sorted(&result.layout), count(&result, "candidates")), (sorted(&original), 6));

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
    assert!(!tiny.changed && count(&tiny, "candidates") == 1);
}

#[test]
fn what_cannot_be_searched_is_refused() {
    assert_refused(quick(layout("settlement")).run(), "only a grid of cells and seats");
    assert_refused(quick(layout("8x8")).rules(rules("placement=random")).run(), "no seats");
    assert_refused(quick(layout("8x8")).confirm(0).run(), "confirm: games must be at least 1");
    assert_refused(quick(layout("8x8")).games(0).run(), "games must be at least 1");
    assert_refused(quick(layout("8x8")).skilled_games(0).run(), "skilled games: games must be");
    let sharded = Runner::new().shard("1/2".parse().unwrap());
    assert_refused(quick(layout("8x8")).runner(sharded).run(), "a search has no shards");
    let stopped = Runner::new().stop_on(Arc::new(AtomicBool::new(true)));
    assert_refused(quick(layout("8x8")).runner(stopped).run(), "the search was stopped");
}

#[test]
fn by_default_expert_gets_a_budget_of_minutes() {
    let total = |search: Balance| {
        let total = Arc::new(AtomicU64::new(0));
        let (seen, stop) = (total.clone(), Arc::new(AtomicBool::new(true)));
        let runner = Runner::new().on_progress(move |at| seen.store(at.total, Ordering::Relaxed));
        assert_refused(search.runner(runner.stop_on(stop)).run(), "stopped");
        total.load(Ordering::Relaxed)
    };
    assert_eq!(total(Balance::new(layout("9x6"))), 800_000);
    assert_eq!(total(Balance::new(layout("9x6")).agent(Greedy)), 22_000_000);
    let twice = Layout::parse(&format!("1{}2", ".".repeat(110))).unwrap();
    assert_eq!(total(Balance::new(twice).rules(rules("values=uniform"))), 400_000);

    let tiny = Balance::new(Layout::parse("1.2").unwrap()).rules(rules("values=uniform"));
    assert_eq!(tiny.games(1).confirm(10).run().unwrap().after.agent, "expert:version=2,sims=10");
}

#[test]
fn perfect_play_balances_a_duel_and_unsolved_deals_give_no_verdict() {
    // Seat 1 starts with one neighbour, and seat 2 holds the rest of the row.
    let (duel, uniform) = (Layout::parse("1.2....").unwrap(), rules("values=uniform"));
    let search = Balance::new(duel).rules(uniform.clone()).apart(2).confirm(200);
    let result = search.agent(Perfect::new()).run().unwrap();
    assert!(count(&result, "games") <= 3_000 && result.after.gap.value < result.before.gap.value);
    let plain = Fairness::new(result.layout).rules(uniform).agent(Perfect::new()).games(200);
    assert_eq!(
        (plain.run().unwrap().tallies, Some(0)),
        (result.after.tallies, result.after.unsolved)
    );

    let starved: Spec = "perfect:nodes=1".parse().unwrap();
    let too_hard = Balance::new(layout("9x6-duel")).confirm(200).agent(starved);
    let before = too_hard.games(1).run().unwrap().before;
    assert!(before.unsolved > Some(100) && before.withheld == Some(Withheld::Unsolved));
    assert_refused(Balance::new(layout("8x8")).agent(Perfect::new()).run(), "needs two sides");
}

#[test]
fn a_short_search_never_returns_a_layout_that_is_surely_worse() {
    let searches = (1..=6).map(|seed| quick(layout("balanced-54")).games(1).seed(seed).run());
    for result in searches.map(Result::unwrap) {
        assert!(result.after.gap.low <= result.before.gap.high, "{}", result.layout);
    }
}

#[test]
fn the_balanced_built_ins_are_within_a_point_on_a_seed_that_never_chose_them() {
    for (name, cards) in [("balanced-54", 54), ("balanced-56", 56)] {
        assert_eq!(layout(name).board().unwrap().cells().len(), cards);
        let run =
            Fairness::new(layout(name)).agent(Greedy).seed(2024).tolerance(0.01).games(300_000);
        assert_eq!(run.run().unwrap().verdict, Verdict::Fair, "{name}");
    }
}

fn rows(layout: &Layout) -> String {
    layout.to_string().lines().collect::<Vec<_>>().join("/")
}

#[test]
fn one_agent_finds_the_layouts_of_the_first_release() {
    let cases = [
        (quick(layout("9x6")), "........3/.2......./........./........./........./1.......4"),
        (
            quick(layout("8x8")).move_holes(true).seed(3),
            "...##.1./3......./......../#......#/#......#/......../.......4/.2.##...",
        ),
    ];
    for (search, released) in cases {
        let result = search.run().unwrap();
        assert_eq!((rows(&result.layout).as_str(), count(&result, "games")), (released, 59_984));
        assert!(result.by_agent.is_empty() && !result.to_json().contains("by_agent"));
    }
}

/// Always makes its first legal move, and counts its games. A search takes it for a skilled agent.
#[derive(Clone, Default)]
struct First(Arc<AtomicU64>);

impl Agent for First {
    fn choose(&mut self, view: &View, _: &mut Rng) -> digit_kings::Result<Move> {
        self.0.fetch_add(u64::from(view.history().is_empty()), Ordering::Relaxed);
        Ok(view.legal_moves()[0])
    }

    fn spec(&self) -> String {
        "first".into()
    }
}

#[test]
fn several_agents_minimise_the_worst_gap_and_each_is_confirmed() {
    let first = First::default();
    let search = quick(layout("9x6")).confirm(2_000).skilled_games(40_000);
    let both = search.clone().add_agent(first.clone()).run().unwrap();
    let played = first.0.load(Ordering::Relaxed);
    assert!((34_000..=44_000).contains(&played), "{played} games are not its own budget");

    let plain = |layout: &Layout| Fairness::new(layout.clone()).agent(Greedy).games(2_000);
    let [greedy, skilled] = &both.by_agent[..] else { panic!("one confirmation for each agent") };
    assert_eq!(greedy.after.tallies, plain(&both.layout).run().unwrap().tallies);
    assert_eq!(
        skilled.after.tallies,
        plain(&both.layout).agent(first.clone()).run().unwrap().tallies
    );
    assert_eq!(both.after.gap.high, greedy.after.gap.high.max(skilled.after.gap.high));
    assert_eq!(Results::parse(&both.to_json()).unwrap().to_json(), both.to_json());

    let for_greedy = search.run().unwrap().layout;
    let neglected = plain(&for_greedy).agent(first).run().unwrap().gap;
    assert!(both.after.gap.high < neglected.low, "{:?} against {neglected:?}", both.after.gap);
}

#[test]
fn locked_squares_stay_and_a_required_symmetry_holds() {
    let river = "1...#...2/....#..../........./........./....#..../4...#...3";
    let river = Layout::parse(&river.replace('/', "\n")).unwrap();
    let search = quick(river.clone()).games(20_000).rules(rules("values=uniform")).move_holes(true);
    // Locks in two opposite corners keep the trimmed answer in the original's coordinates, unless
    // it grows.
    let locked = ["e1", "e2", "e3", "e4", "e5", "e6", "a1", "i6"].map(|at| at.parse().unwrap());
    let square = |layout: &Layout, cell: &Cell| {
        (layout.board().unwrap().cells().contains(cell), capitals(layout).contains(cell))
    };
    for seed in 1..=3 {
        let found = search.clone().seed(seed).lock("e1:e6,a1,i6").unwrap().run().unwrap().layout;
        let is_kept = |(down, right): (usize, usize)| {
            let moved = |at: &Cell| Cell::new(at.row() + down, at.column() + right);
            locked.iter().all(|at| square(&found, &moved(at)) == square(&river, at))
        };
        assert!([(0, 0), (0, 1), (1, 0), (1, 1)].into_iter().any(is_kept), "{found}");
    }

    let search = quick(layout("8x8")).games(20_000).move_holes(true);
    type Image = fn(usize, usize) -> (usize, usize);
    let images: [(&str, Image); 5] = [
        ("left-right", |row, column| (row, 7 - column)),
        ("top-bottom", |row, column| (7 - row, column)),
        ("both", |row, column| (7 - row, column)),
        ("half-turn", |row, column| (7 - row, 7 - column)),
        ("quarter-turn", |row, column| (column, 7 - row)),
    ];
    for (name, image) in images {
        let result = search.clone().symmetry(name).unwrap().run().unwrap();
        assert!(count(&result, "candidates") > 20 && serde_json::json!(result)["symmetry"] == name);
        for cell in result.layout.board().unwrap().cells() {
            let (row, column) = image(cell.row(), cell.column());
            let found = &result.layout;
            assert_eq!(square(found, cell), square(found, &Cell::new(row, column)), "{found}");
        }
    }
}

#[test]
fn impossible_constraints_are_refused() {
    let search = || quick(layout("9x6"));
    assert_refused(search().lock("j1").unwrap().run(), "cannot lock j1");
    assert_refused(
        search().symmetry("quarter-turn").unwrap().run(),
        "the board lacks the symmetry",
    );
    let kept = quick(lopsided()).move_seats(false).symmetry("left-right").unwrap();
    assert_refused(kept.run(), "the capitals lack the symmetry left-right");
    assert_refused(search().agent(Greedy).add_agent(Greedy).run(), "is given twice");
    assert_refused((0..9).fold(search(), |all, _| all.add_agent(Greedy)).run(), "limited to 8");
    assert_refused(search().lock("a1:zz999"), "limited to 262144");
}

#[test]
fn changed_rules_are_written_as_a_file_that_gives_the_confirmed_games() {
    // With two seats that cannot move, only the rules can make up for the better place.
    let uneven = Layout::parse("1..2....\n........").unwrap();
    let base = rules("values=uniform treaties=false");
    let search = quick(uneven).rules(base.clone()).move_seats(false).games(20_000);
    let (fixed, varied) = (search.run().unwrap(), search.vary_rules(true).run().unwrap());
    assert!(fixed.after.rules == base && varied.after.rules != base && varied.changed);
    assert!(varied.after.gap.high < fixed.after.gap.low);

    let mut written = Rules::default();
    written.apply_toml(&varied.after.rules.file_contents("found.toml").unwrap()).unwrap();
    let plain =
        Fairness::new(varied.layout).agent(Greedy).rules(written).games(5_000).run().unwrap();
    assert_eq!(plain.tallies, varied.after.tallies);
}

#[test]
fn a_search_that_is_stopped_again_and_again_resumes_to_the_same_bytes() {
    let folder = tempfile::tempdir().unwrap();
    let (path, first) = (folder.path().join("search.json"), First::default());
    let search = quick(layout("9x6")).games(20_000).confirm(3_000).skilled_games(4_000);
    let search = search.add_agent(first.clone());
    let whole = search.run().unwrap().to_json();

    // The stops fall in the first confirmation, the generations, the final and the last one.
    for stop_at in [0, 9_000, 17_000, 25_000, 30_000] {
        let flag = Arc::new(AtomicBool::new(false));
        let runner = Runner::new().checkpoint(&path).stop_on(flag.clone());
        let runner =
            runner.on_progress(move |at| flag.store(at.done >= stop_at, Ordering::Relaxed));
        assert_refused(search.clone().runner(runner).run(), "the search was stopped");
    }
    let resumed = search.clone().runner(Runner::new().checkpoint(&path));
    first.0.store(0, Ordering::Relaxed);
    assert_eq!(resumed.run().unwrap().to_json(), whole);
    assert!(first.0.swap(0, Ordering::Relaxed) <= 3_000, "only the last step was left");
    assert_eq!((resumed.run().unwrap().to_json(), first.0.load(Ordering::Relaxed)), (whole, 0));

    let saved = std::fs::read(&path).unwrap();
    assert_refused(resumed.clone().games(30_000).run(), "games is 20000 there and 30000 here");
    assert_refused(resumed.symmetry("both").unwrap().run(), "symmetry is not set there");
    let other = Fairness::new(layout("9x6")).agent(Greedy).runner(Runner::new().checkpoint(&path));
    assert_refused(other.run(), "other settings");
    assert_eq!(std::fs::read(&path).unwrap(), saved);
}
