//! Error rates, measured on known shares. `--nocapture` prints the figures of `docs/statistics.md`.

use digit_kings::Rng;
use digit_kings::stats::{self, Confidence, Halves, Meetings, Standing, Tally, Verdict};

use crate::simulation::{Odds, add_block};

/// The part of `runs` seeded trials that succeed, printed under `name`.
fn rate(name: &str, runs: u32, mut trial: impl FnMut(&mut Rng) -> bool) -> f64 {
    let mut rng = Rng::new(2024);
    let rate = (0..runs).filter(|_| trial(&mut rng)).count() as f64 / f64::from(runs);
    println!("{name}: {:.1}% of {runs}", 100.0 * rate);
    rate
}

/// Fails if a rate is more than two standard errors of its measurement below 95%.
#[track_caller]
fn assert_covers(name: &str, runs: u32, trial: impl FnMut(&mut Rng) -> bool) {
    let rate = rate(name, runs, trial);
    assert!(rate >= 0.95 - 2.0 * (0.95 * 0.05 / f64::from(runs)).sqrt(), "{name}: {rate}");
}

fn usual() -> Confidence {
    Confidence::default()
}

fn cases() -> Vec<(&'static str, Odds)> {
    let unequal = || Odds::new(&[0.4, 0.3, 0.2, 0.1]);
    vec![
        ("two equal", Odds::new(&[1.0; 2])),
        ("two lopsided", Odds::new(&[0.97, 0.03])),
        ("four equal", Odds::new(&[1.0; 4])),
        ("four unequal", unequal()),
        ("four with ties", unequal().with_tie(&[0, 3], 0.2).with_tie(&[1, 2, 3], 0.2)),
        ("nearly all ties", Odds::new(&[1.0, 0.0]).with_tie(&[0, 1], 0.98)),
        ("thirty equal", Odds::new(&[1.0; 30])),
    ]
}

#[test]
fn the_bounds_of_shares_and_gaps_cover_the_truth() {
    for (name, odds) in cases() {
        let (share, gap) = (odds.shares()[0], odds.gap());
        for games in [5, 100, 10_000] {
            assert_covers(&format!("share, {name}, {games}"), 2_000, |rng| {
                odds.play(games, rng).shares(usual())[0].contains(share)
            });
            assert_covers(&format!("gap, {name}, {games}"), 2_000, |rng| {
                odds.play(games, rng).gap(usual()).contains(gap)
            });
        }
    }
}

#[test]
fn the_bounds_cover_games_that_are_split_unequally() {
    // Nearly always a little either side of even, and rarely everything to the first side.
    let share = |rng: &mut Rng| if rng.below(50) == 0 { 1.0 } else { 0.45 + 0.1 * rng.unit() };
    assert_covers("unequal splits", 2_000, |rng| {
        let mut tally = Tally::new(2);
        (0..100).map(|_| share(rng)).for_each(|share| tally.add(&[share, 1.0 - share]).unwrap());
        tally.shares(usual())[0].contains(0.51) && tally.gap(usual()).contains(0.02)
    });
}

#[test]
fn a_gap_at_the_tolerance_is_seldom_misjudged_and_a_fair_game_is_seen() {
    let verdict =
        |odds: &Odds, rng: &mut Rng| Verdict::of(odds.play(100_000, rng).gap(usual()), 0.02);
    let past = [
        ("two", Odds::new(&[0.51005, 0.48995])),
        ("four", Odds::new(&[0.26005, 0.25, 0.25, 0.23995])),
        ("four with ties", Odds::new(&[0.2701, 0.25, 0.25, 0.2299]).with_tie(&[0, 1, 2, 3], 0.5)),
    ];
    for (name, odds) in past {
        assert!((odds.gap() - 0.0201).abs() < 1e-9);
        let name = format!("a gap of 0.0201 called fair, {name}");
        assert!(rate(&name, 2_000, |rng| verdict(&odds, rng) == Verdict::Fair) <= 0.05);
    }
    let within = Odds::new(&[0.26, 0.26, 0.24, 0.24]);
    let name = "a gap of 0.02 called unfair";
    assert!(rate(name, 2_000, |rng| verdict(&within, rng) == Verdict::Unfair) <= 0.05);
    let fair = Odds::new(&[1.0; 4]);
    assert!(rate("no gap called fair", 2_000, |rng| verdict(&fair, rng) == Verdict::Fair) > 0.99);
}

#[test]
fn stopping_early_raises_no_more_false_alarms_than_stated() {
    // Whether the gap is ever outside its bounds, at the looks of a run of up to 200,000 games.
    let ever_wrong = |odds: &Odds, anytime, rng: &mut Rng| {
        let mut tally = odds.play(100, rng);
        while tally.games() < 200_000 {
            if !tally.gap(usual().anytime(anytime)).contains(odds.gap()) {
                return true;
            }
            tally.merge(&odds.play(tally.games().div_ceil(8), rng)).unwrap();
        }
        false
    };
    for (name, odds) in [("two", Odds::new(&[0.51, 0.49])), ("four", Odds::new(&[1.0; 4]))] {
        let rate = |anytime| {
            let name = format!("ever wrong, {name}, anytime {anytime}");
            rate(&name, 1_000, |rng| ever_wrong(&odds, anytime, rng))
        };
        assert!(rate(true) <= 0.05);
        assert!(rate(false) > 0.15, "the test must be able to fail");
    }
}

/// Plays on from `tally` as `--until-decided` does, up to 400,000 games.
fn until_decided(odds: &Odds, mut tally: Tally, rng: &mut Rng) -> (Verdict, u64) {
    loop {
        let verdict = Verdict::of(tally.gap(usual().anytime(true)), 0.02);
        if verdict != Verdict::Inconclusive || tally.games() >= 400_000 {
            return (verdict, tally.games());
        }
        tally.merge(&odds.play(tally.games().div_ceil(8), rng)).unwrap();
    }
}

#[test]
fn going_on_until_decided_after_an_inconclusive_run_keeps_the_error_rate() {
    let odds = Odds::new(&[0.51005, 0.48995]);
    let wrong = rate("a gap of 0.0201 called fair, at once or by going on", 1_000, |rng| {
        let tally = odds.play(20_000, rng);
        Verdict::of(tally.gap(usual()), 0.02) == Verdict::Fair
            || until_decided(&odds, tally, rng).0 == Verdict::Fair
    });
    assert!(wrong <= 0.05);
}

#[test]
fn four_equal_sides_are_called_fair_within_30_000_games_on_average() {
    let (odds, mut rng) = (Odds::new(&[1.0; 4]), Rng::new(1));
    let runs = (0..200).map(|_| until_decided(&odds, odds.play(100, &mut rng), &mut rng));
    let games = runs.inspect(|run| assert_eq!(run.0, Verdict::Fair)).map(|run| run.1).sum::<u64>();
    println!("games to call four equal sides fair: {}", games / 200);
    assert!(games / 200 < 30_000);
}

/// A placement of four sides whose gap is `gap`.
fn placement(gap: f64, rng: &mut Rng) -> Odds {
    let mut weights = [1.0 + 3.0 * gap, 1.0 - gap, 1.0 - gap, 1.0 - gap];
    rng.shuffle(&mut weights);
    Odds::new(&weights)
}

#[test]
fn the_mean_gap_of_placements_is_covered() {
    type Draw = fn(f64) -> f64;
    let spreads: [(&str, Draw, f64); 3] = [
        ("all fair", |_| 0.0, 0.0),
        ("even", |u| 0.8 * u, 0.4),
        ("skewed", |u| 0.8 * u * u * u, 0.2),
    ];
    for (name, gap, mean) in spreads {
        for (count, games, runs) in [(6, 100, 1_000), (30, 20, 500), (30, 4_000, 500)] {
            assert_covers(&format!("mean gap, {name}, {count} of {games}"), runs, |rng| {
                let play = |_| placement(gap(rng.unit()), rng).play_halves(games, rng);
                let placements: Vec<Halves> = (0..count).map(play).collect();
                stats::mean_gap(&placements, usual()).contains(mean)
            });
        }
    }
}

#[test]
fn anytime_bounds_on_the_mean_gap_hold_at_every_look_and_narrow() {
    let (mut first, mut last) = (0.0, 0.0);
    assert_covers("mean gap at every look", 300, |rng| {
        let odds: Vec<Odds> = (0..16).map(|_| placement(0.8 * rng.unit(), rng)).collect();
        let mut halves = vec![[Tally::new(4), Tally::new(4)]; 16];
        let gaps = [50, 150, 600, 2_400, 9_600].map(|more| {
            for (odds, halves) in odds.iter().zip(&mut halves) {
                halves.iter_mut().for_each(|half| half.merge(&odds.play(more, rng)).unwrap());
            }
            let placements: Vec<_> =
                halves.iter().map(|two| two.clone().try_into().unwrap()).collect();
            stats::mean_gap(&placements, usual().anytime(true))
        });
        first += gaps[0].high - gaps[0].low;
        last += gaps[4].high - gaps[4].low;
        gaps.iter().all(|gap| gap.contains(0.4))
    });
    assert!(last < 0.7 * first, "{first} {last}");
}

#[test]
fn shares_pooled_over_placements_are_covered() {
    let sample = |rng: &mut Rng| -> Vec<Tally> {
        (0..30).map(|_| placement(0.8 * rng.unit(), rng).play(1_000, rng)).collect()
    };
    assert_covers("pooled share", 1_000, |rng| {
        stats::pooled_shares(&sample(rng), usual())[0].contains(0.25)
    });
    assert_covers("pooled gap", 1_000, |rng| {
        stats::pooled_gap(&sample(rng), usual()).contains(0.0)
    });
}

#[test]
fn intervals_clustered_by_deal_cover_the_truth() {
    for (deals, luck) in [(3, 1.0), (25, 0.0), (25, 1.0), (150, 0.5)] {
        let play = |rng: &mut Rng| {
            let mut meetings = Meetings::new(2).unwrap();
            (0..deals)
                .for_each(|_| add_block(&mut meetings, &[0, 1, 1, 1], &[3.0, 1.0], luck, rng));
            meetings
        };
        let name = |what| format!("{what}, {deals} deals, luck {luck}");
        assert_covers(&name("agent's share"), 1_000, |rng| {
            play(rng).share(0, usual()).contains(0.5)
        });
        assert_covers(&name("lead"), 1_000, |rng| {
            play(rng).lead(0, 1, usual()).unwrap().contains(1.0 / 3.0)
        });
        assert_covers(&name("rating"), 1_000, |rng| {
            play(rng).ratings(None, usual())[0].contains(200.0 * 3f64.log10())
        });
    }
}

#[test]
fn ratings_cover_the_truth_when_one_agent_hardly_ever_loses() {
    for odds in [20.0, 100.0, 200.0, 2_000.0] {
        assert_covers(&format!("rating at odds of {odds}"), 1_000, |rng| {
            let mut meetings = Meetings::new(2).unwrap();
            (0..10).for_each(|_| add_block(&mut meetings, &[0, 1], &[odds, 1.0], 0.0, rng));
            meetings.ratings(None, usual())[0].contains(200.0 * f64::log10(odds))
        });
    }
}

#[test]
fn equal_agents_are_seldom_told_apart_by_stopping_early() {
    let alarms = rate("equal agents told apart", 500, |rng| {
        let mut meetings = Meetings::new(2).unwrap();
        while meetings.deals() < 1_000 {
            for _ in 0..meetings.deals().div_ceil(8).max(1) {
                add_block(&mut meetings, &[0, 1, 1, 1], &[1.0, 1.0], 0.5, rng);
            }
            let lead = meetings.lead(0, 1, usual().anytime(true)).unwrap();
            if matches!(Standing::of(lead, 0.02), Standing::Ahead | Standing::Behind) {
                return true;
            }
        }
        false
    });
    assert!(alarms <= 0.05);
}

#[test]
fn ratings_recover_known_strengths_on_an_unbalanced_schedule() {
    let ratings = [-300.0, -100.0, 0.0, 150.0, 250.0];
    let strengths = ratings.map(|rating| 10f64.powf(rating / 400.0));
    // The weakest never meet the strongest, and agent 2 mostly has easy games.
    let schedule: [(&[usize], u32); 4] =
        [(&[0, 0, 1, 2], 12), (&[2, 3], 2), (&[2, 3, 3, 4], 1), (&[3, 4, 4], 5)];
    let play = |rounds, anchor, rng: &mut Rng| {
        let mut meetings = Meetings::new(5).unwrap();
        for (lineup, deals) in schedule {
            (0..deals * rounds)
                .for_each(|_| add_block(&mut meetings, lineup, &strengths, 0.3, rng));
        }
        meetings.ratings(anchor, usual())
    };
    let fitted = play(2_000, None, &mut Rng::new(1));
    let worst = fitted.iter().zip(ratings).map(|(fit, true_one)| (fit.value - true_one).abs());
    let worst = worst.fold(0.0, f64::max);
    println!("worst rating error: {worst}");
    assert!(worst < 12.0 && fitted.iter().all(|fit| fit.high - fit.low < 25.0), "{fitted:?}");
    let mut agents = (0..5).cycle();
    assert_covers("unbalanced rating", 4_000, |rng| {
        let agent = agents.next().unwrap();
        play(10, None, rng)[agent].contains(ratings[agent])
    });
    let mut others = (1..5).cycle();
    assert_covers("rating from an anchor", 2_000, |rng| {
        let agent = others.next().unwrap();
        play(10, Some(0), rng)[agent].contains(ratings[agent] - ratings[0])
    });
}
