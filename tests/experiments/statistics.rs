//! The edges of the statistics: extreme results, huge counts and many sides.

use digit_kings::Rng;
use digit_kings::stats::{self, Confidence, Interval, Meetings, Tally, Verdict};
use serde_json::json;

use crate::assert_refused;
use crate::simulation::{Odds, add_block};

fn repeated(shares: &[f64], games: u64) -> Tally {
    let mut tally = Tally::new(shares.len());
    (0..games).for_each(|_| tally.add(shares).unwrap());
    tally
}

fn width(interval: Interval) -> f64 {
    assert!(interval.low.is_finite() && interval.high.is_finite());
    assert!(interval.contains(interval.value));
    interval.high - interval.low
}

#[test]
fn all_wins_all_losses_and_all_ties_have_honest_widths() {
    let usual = Confidence::default();
    for games in [1, 10, 1_000] {
        // An outcome of this chance goes unseen in one run of forty.
        let unseen = 1.0 - 0.025f64.powf(1.0 / games as f64);
        let swept = repeated(&[1.0, 0.0], games);
        for share in swept.shares(usual) {
            assert!((0.95 * unseen..1.4 * unseen).contains(&width(share)), "{games}: {share:?}");
        }
        assert!(width(swept.gap(usual)) >= unseen);
        let tied = repeated(&[0.25; 4], games);
        assert!(tied.shares(usual)[0].high >= 0.25 + 0.7 * unseen);
        assert!(tied.gap(usual).value == 0.0 && width(tied.gap(usual)) >= 0.85 * unseen);
    }
    for tally in [Tally::new(4), repeated(&[0.0, 1.0, 0.0, 0.0], 1)] {
        assert_eq!(Verdict::of(tally.gap(usual), 0.02), Verdict::Inconclusive);
        assert!(tally.shares(usual).into_iter().all(|share| width(share) > 0.9));
    }
}

#[test]
fn a_share_has_the_interval_of_the_textbook() {
    // Newcombe's example of 81 in 263, by Wilson's method with continuity correction.
    let tally: Tally = serde_json::from_value(json!({"games": 263, "wins": [81, 182]})).unwrap();
    let share = tally.shares(Confidence::default())[0];
    assert!((share.low - 0.2535).abs() < 1e-4 && (share.high - 0.3682).abs() < 1e-4, "{share:?}");
}

#[test]
fn shares_sum_to_one_with_ties_and_tallies_merge_in_any_order() {
    let third = 1.0 / 3.0;
    let games = [
        [0.5, 0.5, 0.0, 0.0],
        [0.0, third, third, third],
        [1.0, 0.0, 0.0, 0.0],
        [0.1, 0.2, 0.3, 0.4],
    ];
    let (mut direct, mut merged) = (Tally::new(4), Tally::new(4));
    games.iter().for_each(|shares| direct.add(shares).unwrap());
    games.iter().rev().for_each(|shares| merged.merge(&repeated(shares, 1)).unwrap());
    assert_eq!(direct, merged);
    assert_eq!([1, 2, 3].map(|winners| direct.wins(1, winners)), [0, 1, 1]);
    assert_eq!(direct.tie_rate(), 0.75);
    let shares = direct.shares(Confidence::default());
    assert_eq!(shares[0].value, 0.4);
    assert!((shares.iter().map(|share| share.value).sum::<f64>() - 1.0).abs() < 1e-8);
    assert_refused(direct.merge(&Tally::new(3)), "4 and 3 sides");
}

#[test]
fn nothing_overflows_at_a_trillion_games() {
    let mut tally = repeated(&[0.7, 0.3], 1);
    tally.add(&[0.5, 0.5]).unwrap();
    let mut meetings = Meetings::new(2).unwrap();
    meetings.add_deal(&vec![vec![(0, 0.75), (1, 0.25)]; 2]).unwrap();
    for _ in 0..40 {
        tally.merge(&tally.clone()).unwrap();
        meetings.merge(&meetings.clone()).unwrap();
    }
    assert_eq!((tally.games(), meetings.games()), (1 << 41, 1 << 41));
    let gap = tally.gap(Confidence::default());
    assert!(gap.value == 0.2 && width(gap) < 1e-5);
    assert_eq!(meetings.ratings(None, Confidence::default())[0].value, 95.424);
    assert_eq!(serde_json::from_str::<Tally>(&json!(tally).to_string()).unwrap(), tally);
    assert_eq!(serde_json::from_str::<Meetings>(&json!(meetings).to_string()).unwrap(), meetings);
}

#[test]
fn pairs_that_are_ruled_out_unseen_do_not_matter() {
    // The plain way: the bounds of every pair, from the formula in the docs.
    let odds = Odds::new(&(1..=40).map(f64::from).collect::<Vec<_>>());
    // At this error rate z is 4 with the correction for 780 pairs, and 1.965 without it.
    let usual = Confidence::with_error_rate(6.334_248e-5 * 780.0).unwrap();
    for games in [30, 1_000, 100_000] {
        let tally = odds.play(games, &mut Rng::new(games));
        let largest_bound = |z: f64| {
            let all = games as f64 + z * z;
            let bound = |(a, b)| {
                let (a, b) = (tally.wins(a, 1) as f64, tally.wins(b, 1) as f64);
                let lead = (a - b).abs() / all;
                lead + z * (((a + b + z * z) / all - lead * lead) / all).sqrt() + z.signum() / all
            };
            (0..40).flat_map(|a| (0..a).map(move |b| (a, b))).map(bound).fold(0.0, f64::max)
        };
        let (low, high) = (largest_bound(-4.0), largest_bound(1.965_1));
        let gap = tally.gap(usual);
        assert!(
            (gap.low - low).abs() < 1e-4 && (gap.high - high).abs() < 1e-4,
            "{gap:?} {low} {high}"
        );
    }
}

#[test]
fn twenty_thousand_sides_are_judged() {
    let wins: Vec<u64> = (0..20_000).map(|side| 1_000_000 + side).collect();
    let games: u64 = wins.iter().sum();
    let tally: Tally = serde_json::from_value(json!({"games": games, "wins": wins})).unwrap();
    let gap = tally.gap(Confidence::default());
    assert!(gap.low > 0.0 && Verdict::of(gap, stats::default_tolerance(20_000)) == Verdict::Fair);
}

#[test]
fn the_games_that_would_settle_a_verdict_do() {
    let usual = Confidence::default();
    let scaled = |games: u64| -> Tally {
        let wins = [53, 50, 50, 47].map(|part| part * games / 200);
        serde_json::from_value(json!({"games": wins.iter().sum::<u64>(), "wins": wins})).unwrap()
    };
    let needed = scaled(2_000).games_to_settle(0.02, usual).unwrap();
    assert_eq!(Verdict::of(scaled(needed).gap(usual), 0.02), Verdict::Unfair);
    assert_eq!(Verdict::of(scaled(needed * 9 / 10).gap(usual), 0.02), Verdict::Inconclusive);
    assert_eq!(scaled(2_000).games_to_settle(0.03, usual), None);
    assert!(width(scaled(2_000).gap(usual.among(100))) > width(scaled(2_000).gap(usual)));
    assert_refused(Confidence::with_error_rate(f64::NAN), "error rate");
}

#[test]
fn estimated_ratings_stay_finite_and_depend_on_no_order() {
    let usual = Confidence::default();
    let mut swept = Meetings::new(2).unwrap();
    assert!(swept.ratings(None, usual).into_iter().all(|rating| rating.high == f64::INFINITY));
    assert_eq!(swept.lead(0, 1, usual), None);
    (0..1_000).for_each(|_| swept.add_deal(&[vec![(0, 1.0), (1, 0.0)]]).unwrap());
    let ratings = swept.ratings(None, usual);
    assert!(ratings[0].low > ratings[1].high, "{ratings:?}");
    assert_eq!((ratings[0].high, ratings[1].low), (f64::INFINITY, f64::NEG_INFINITY));
    assert!(ratings.iter().map(|rating| rating.value).sum::<f64>().abs() < 0.01);

    let play = |names: [usize; 3]| {
        let (mut meetings, mut rng) = (Meetings::new(3).unwrap(), Rng::new(1));
        let mut strengths = [0.0; 3];
        names.iter().zip([1.0, 2.0, 5.0]).for_each(|(&name, strength)| strengths[name] = strength);
        (0..100).for_each(|_| add_block(&mut meetings, &names, &strengths, 0.2, &mut rng));
        names.map(|name| meetings.ratings(None, usual)[name])
    };
    assert_eq!(play([0, 1, 2]), play([2, 0, 1]));
}

#[test]
fn a_tally_that_does_not_add_up_is_refused() {
    for damaged in [
        json!({"games": 5, "wins": [1, 3]}),
        json!({"games": 3, "wins": [1, 3]}),
        json!({"games": 1, "wins": [0, 0], "ties": {"2": [2, 0]}}),
        json!({"games": 1, "wins": [0, 0], "ties": {"0": [1, 1]}}),
        json!({"games": 1, "wins": [0, 0, 0], "ties": {"2": [1, 1]}}),
        json!({"games": 1, "wins": [u64::MAX, 2]}),
    ] {
        assert!(serde_json::from_value::<Tally>(damaged.clone()).is_err(), "{damaged}");
    }
}
