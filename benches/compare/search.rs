//! `uct` beside the search of the `treant` crate, on `8x8`.

use digit_kings::agents::Spec;
use digit_kings::game::Policy;
use digit_kings::setup::{Dealer, Layout, Order};
use digit_kings::{Agent, AgentFactory, Game, Greedy, Rng, Rules};

use crate::peers::Treant;
use crate::race::{Work, header, race};

/// Every position of some greedy games that offers a choice.
fn positions(games: u64) -> Vec<Game> {
    let layout = Layout::builtin("8x8").unwrap();
    let dealer = Dealer::new(&layout, &Rules::default(), &Order::Fixed, 1).unwrap();
    let (mut positions, mut rng) = (Vec::new(), Rng::new(1));
    for number in 0..games {
        let mut game = dealer.deal(number).unwrap().game();
        while !game.is_over() {
            positions.extend((game.legal_moves().len() > 1).then(|| game.clone()));
            game.play(Greedy.choose(&game.view(&[]), &mut rng).unwrap()).unwrap();
        }
    }
    positions
}

fn searching(mut agent: impl Agent, sims: u64, positions: &[Game]) -> Work<'_> {
    Box::new(move || {
        for game in positions {
            agent.reset();
            agent.choose(&game.view(&[]), &mut Rng::new(1)).unwrap();
        }
        (sims * positions.len() as u64) as f64
    })
}

/// The playouts alone, with no tree: what a simulation from the root cannot do without.
fn playing_out(sims: u64, positions: &[Game]) -> Work<'_> {
    Box::new(move || {
        let (mut game, mut rng) = (positions[0].clone(), Rng::new(1));
        for start in positions.iter().flat_map(|start| (0..sims).map(move |_| start)) {
            game.clone_from(start);
            game.playout(Policy::Random, &mut rng);
        }
        (sims * positions.len() as u64) as f64
    })
}

pub fn run() {
    header(&["simulations a move", "`uct`, ns", "`treant`, ns", "a playout, ns", "times `treant`"]);
    for (sims, games) in [(1000, 4), (10_000, 1)] {
        let positions = positions(games);
        let uct: Spec = format!("uct:sims={sims}").parse().unwrap();
        let times = race(vec![
            searching(uct.spawn().unwrap(), sims, &positions),
            searching(Treant { sims }, sims, &positions),
            playing_out(sims, &positions),
        ]);
        let [ours, theirs, playout] = [0, 1, 2].map(|work| times[work].median());
        let ratio = times[1].over(&times[0]);
        println!("| {sims} | {ours:.0} | {theirs:.0} | {playout:.0} | {ratio} |");
    }
}
