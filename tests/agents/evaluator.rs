//! The search with an evaluator of one's own, and its self-play.

use std::sync::{Arc, Mutex};

use digit_kings::rl::{Encoding, Evaluation, Samples, Search, SelfPlay};
use digit_kings::{
    Agent, Dealer, Error, ErrorKind, Fairness, Game, Layout, Move, Result, Rng, View,
};
use serde_json::json;

use crate::{dealer, position};

/// Knows nothing.
fn even(views: &[View<'_>]) -> Result<Evaluation> {
    let (rows, encoding) = (views.len(), Encoding::of(&views[0]));
    let values = vec![1.0 / views[0].sides() as f32; rows * encoding.seats()];
    Ok(Evaluation::new(vec![1.0; rows * encoding.action_count()], values))
}

/// Gives arbitrary numbers, which depend on all that is seen of each position.
fn scrambled(views: &[View<'_>]) -> Result<Evaluation> {
    let (encoding, mut answer) = (Encoding::of(&views[0]), Evaluation::new(vec![], vec![]));
    for view in views {
        assert!(!view.is_over() && Encoding::of(view) == encoding);
        let mix = |mut rng: Rng, entry: i16| Rng::new(rng.word() ^ entry as u64);
        let mut rng = encoding.observations(&[*view])?.into_iter().fold(Rng::new(0), mix);
        answer.priors.extend((0..encoding.action_count()).map(|_| rng.unit() as f32));
        answer.values.extend((0..encoding.seats()).map(|_| rng.unit() as f32));
    }
    Ok(answer)
}

fn chunks(play: SelfPlay) -> Vec<Samples> {
    play.chunks().unwrap().map(Result::unwrap).collect()
}

fn actions(dealer: &Dealer, search: Search, temperature: f64) -> Vec<usize> {
    let play = SelfPlay::new(dealer.clone(), search).games(3).temperature(temperature);
    chunks(play).into_iter().flat_map(|samples| samples.actions).collect()
}

#[test]
fn a_long_search_finds_what_the_solver_proves() {
    let (mut rng, mut with_a_choice) = (Rng::new(1), 0);
    for seats in [2, 3].repeat(40) {
        let game = position(json!({"grid": crate::random_grid(3, 2, seats, 18, &mut rng)}));
        let exact = crate::agent("solver").analyse(&game.view(&[]), &mut rng).unwrap();
        let chosen = Search::new(even).sims(400).choose(&game.view(&[]), &mut rng).unwrap();
        let wins = |each: &&digit_kings::agents::Candidate| each.proven && each.value == Some(1.0);
        let winning: Vec<_> = exact.candidates().iter().filter(wins).map(|c| c.action).collect();
        assert!(winning.is_empty() || winning.contains(&chosen), "{chosen} for {winning:?}");
        with_a_choice += usize::from((1..game.legal_moves().len()).contains(&winning.len()));
    }
    assert!(with_a_choice >= 5, "{with_a_choice}");
}

#[test]
fn each_seat_is_credited_with_its_own_value() {
    // Whoever is to move, a seat's value grows with its points.
    let by_points = |views: &[View<'_>]| {
        let row = |view: &View<'_>| {
            let seat = |offset| digit_kings::Seat::new((view.seat().index() + offset) % 4 + 1);
            [0, 1, 2, 3].map(|offset| view.points(seat(offset).unwrap()) as f32 / 100.0)
        };
        Ok(Evaluation::new(even(views)?.priors, views.iter().flat_map(row).collect()))
    };
    let grid = ["3 19@1 9 0 0 0 19@2 0 0 0 19@3 0 0 0 19@4"];
    let game = position(json!({"grid": grid}));
    let analysis = Search::new(by_points).sims(6).analyse(&game.view(&[]), &mut Rng::new(1));
    let found = |each: &digit_kings::agents::Candidate| {
        (each.action.to_string(), each.visits, (each.value.unwrap() * 100.0).round(), each.prior)
    };
    let found: Vec<_> = analysis.unwrap().candidates().iter().map(found).collect();
    let expected = [("annex c1", 28.0), ("annex a1", 22.0)];
    assert_eq!(found, expected.map(|(name, value)| (name.to_owned(), 3, value, Some(0.5))));
}

#[test]
fn a_move_that_turns_up_a_card_is_worth_the_mean_over_the_cards() {
    // The first seat wins by finding the 10, and loses by finding the 1.
    let game = position(json!({"rules": {"cards": "hidden", "round_limit": 1, "winner": "points"},
        "grid": ["19@1 1 # 10 # 25@2"]}));
    let analysis = Search::new(even).sims(400).analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
    let annex = &analysis.candidates()[0];
    assert!((annex.value.unwrap() - 0.5).abs() < 0.08 && !annex.proven, "{annex:?}");
}

/// The share that `side` expects under best play, by plain expectimax. `grid` has the cards that
/// `moves` have turned up in their places, and the others in any order.
fn expectimax(grid: &[u16; 9], moves: &[Move], side: usize) -> f64 {
    let game = face_down_game(grid, moves);
    let Some(mover) = game.to_move() else { return game.shares().unwrap()[side] };
    let values = game.legal_moves().into_iter().map(|next| value_after(grid, moves, next, side));
    values.reduce(if game.side(mover) == side { f64::max } else { f64::min }).unwrap()
}

fn value_after(grid: &[u16; 9], moves: &[Move], chosen: Move, side: usize) -> f64 {
    let (game, played) = (face_down_game(grid, moves), [moves, &[chosen]].concat());
    let Move::Annex(annexed) = chosen else { return expectimax(grid, &played, side) };
    let cells = game.board().cells();
    let face_down: Vec<_> = (0..9).filter(|&at| game.owner(cells[at]).is_none()).collect();
    let with_card_from = |&at: &usize| {
        let mut grid = *grid;
        grid.swap(at, cells.iter().position(|&cell| cell == annexed).unwrap());
        expectimax(&grid, &played, side)
    };
    face_down.iter().map(with_card_from).sum::<f64>() / face_down.len() as f64
}

fn face_down_game([_, b1, c1, a2, b2, c2, a3, b3, _]: &[u16; 9], moves: &[Move]) -> Game {
    let grid = [format!("19@1 {b1} {c1}"), format!("{a2} {b2} {c2}"), format!("{a3} {b3} 19@2")];
    position(json!({"rules": {"cards": "hidden"}, "grid": grid, "moves": moves}))
}

#[test]
fn a_long_search_converges_to_expectimax_with_face_down_cards() {
    let grid = [19, 4, 9, 9, 9, 1, 10, 9, 19];
    let moves = ["annex b1", "annex c2"].map(|text| text.parse().unwrap());
    let game = face_down_game(&grid, &moves);
    let mut search = Search::new(even).sims(100_000);
    let analysis = search.analyse(&game.view(&[]), &mut Rng::new(1)).unwrap();
    assert_ne!(analysis.chosen().to_string(), "annex a2");
    for candidate in analysis.candidates() {
        let exact = value_after(&grid, &moves, candidate.action, 0);
        assert!((candidate.value.unwrap() - exact).abs() < 0.02, "{candidate:?} for {exact}");
    }
}

#[test]
fn the_policy_improves_on_the_priors_with_few_simulations() {
    let record = json!({"grid": ["0 4 0", "7 19@1 11@2", "0 3 0"]}).to_string();
    let layout = Layout::parse(&record).unwrap();
    let dealer = Dealer::new(&layout, &layout.rules(), &layout.own_order(), 1).unwrap();
    let samples = &chunks(SelfPlay::new(dealer, Search::new(even).sims(4)).games(1))[0];
    // Each of the four moves had one visit, so the visits would have taught nothing.
    let attack = 9;
    assert!(samples.policies[attack] > 0.99);
    assert_eq!((&samples.actions[..], &samples.outcomes[..]), (&[attack][..], &[1.0, 0.0][..]));
}

#[test]
fn a_batch_of_mixed_games_gets_the_moves_of_each_alone() {
    let variations = ["8x8", "8x8", "8x8 cards=hidden", "9x6 conquest=border", "8x8 sides=pairs"];
    let games: Vec<_> =
        (0..).zip(variations).map(|(at, name)| dealer(name).deal(at).unwrap().game()).collect();
    let views: Vec<_> = games.iter().map(|game| game.view(&[])).collect();
    let (mut search, mut rngs) = (Search::new(scrambled).sims(12), [1, 2, 3, 4, 5].map(Rng::new));
    let alone = views.iter().zip(rngs.clone()).map(|(view, mut rng)| search.choose(view, &mut rng));
    let alone = alone.collect::<Result<Vec<_>>>().unwrap();
    assert_eq!(search.choose_batch(&views, &mut rngs).unwrap(), alone);
}

#[test]
fn an_experiment_evaluates_its_games_together() {
    let run = |batch| {
        let most = Arc::new(Mutex::new(0));
        let seen = Arc::clone(&most);
        let search = Search::new(move |views: &[View<'_>]| {
            let mut seen = seen.lock().unwrap();
            *seen = views.len().max(*seen);
            scrambled(views)
        });
        let fairness = Fairness::new(Layout::builtin("8x8").unwrap()).games(8);
        let result = fairness.agent(search.sims(3).with_batch_size(batch)).run().unwrap();
        (serde_json::to_string(&result).unwrap(), *most.lock().unwrap())
    };
    let ((alone, one), (together, many)) = (run(1), run(8));
    assert!(alone == together && one == 1 && many > 1);
}

#[test]
fn self_play_is_pinned_whatever_the_batch() {
    let (dealer, search) = (dealer("8x8 cards=hidden"), Search::new(scrambled).sims(6));
    let played = actions(&dealer, search.clone(), 1.0);
    assert_eq!(played, actions(&dealer, search.clone().with_batch_size(2), 1.0));
    assert_ne!(played, actions(&dealer, search, 0.0));
    assert_eq!((played.len(), played.iter().sum::<usize>()), (149, 4577));
}

#[test]
fn a_large_board_comes_in_chunks_of_bounded_size() {
    let dealer = dealer("empires width=60 height=60 players=40 round_limit=2");
    let all = chunks(SelfPlay::new(dealer, Search::new(even).sims(1)).games(1));
    let bytes = |chunk: &Samples| 2 * chunk.observations.len() + 5 * chunk.masks.len();
    assert!(all.len() > 1 && all.iter().all(|chunk| bytes(chunk) <= 60_000_000));
    assert!(all.iter().map(|chunk| chunk.games.len()).sum::<usize>() > 70);
}

#[test]
fn a_bad_evaluator_ends_self_play_with_its_fault() {
    type Spoil = fn(Evaluation) -> Result<Evaluation>;
    let faults: [(Spoil, &str); 4] = [
        (
            |answer| Ok(Evaluation::new(vec![1.0; 5], answer.values)),
            "gave 5 priors, not 456 for 2 positions",
        ),
        (|answer| Ok(Evaluation::new(answer.priors, vec![f32::NAN; 8])), "values[0, 0] is NaN"),
        (|_| Err(Error::new(ErrorKind::Agent, "no device")), "no device"),
        (|_| panic!("out of memory"), "the evaluator panicked: out of memory"),
    ];
    for (spoil, words) in faults {
        let search = Search::new(move |views: &[View<'_>]| spoil(even(views)?));
        let items: Vec<_> =
            SelfPlay::new(dealer("8x8"), search.with_batch_size(2)).chunks().unwrap().collect();
        assert!(
            matches!(&items[..], [Err(error)] if error.to_string().contains(words)),
            "{items:?}"
        );
    }
}
