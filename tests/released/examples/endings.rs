//! Measures how often agents keep the exact value of a two-sided ending.

use digit_kings::agents::{Analysis, Solver, Spec};
use digit_kings::{Agent, Dealer, Game, Greedy, Layout, Order, Result, Rng, Rules};

const SEED: u64 = 1;

#[test]
fn main() -> Result<(), Box<dyn std::error::Error>> {
    let mut args = ["2"].into_iter();
    let count = args.next().map_or(Ok(1000), |count| count.parse::<u64>())?;
    let mut agents = args.map(|agent| agent.parse()).collect::<Result<Vec<Spec>>>()?;
    if agents.is_empty() {
        agents.push("mcts".parse()?);
    }
    let dealer = Dealer::new(&Layout::builtin("8x8")?, &Rules::default(), &Order::Fixed, SEED)?;
    let (mut rng, mut endings, mut games) = (Rng::new(SEED), Vec::new(), 0);
    while (endings.len() as u64) < count {
        endings.extend(ending(dealer.deal(games)?.game(), &mut rng)?);
        games += 1;
    }
    for agent in agents {
        let mut kept = 0;
        for (game, solved) in &endings {
            let chosen = agent.analyse(&game.view(&[]), &mut rng)?.chosen();
            let moves = solved.candidates();
            kept += u64::from(
                moves.iter().any(|one| one.action == chosen && one.value == moves[0].value),
            );
        }
        println!("{agent} keeps the value in {kept} of {count} endings, from {games} games");
    }
    Ok(())
}

fn ending(mut game: Game, rng: &mut Rng) -> Result<Option<(Game, Analysis)>> {
    let mut duels = Vec::new();
    while !game.is_over() {
        if game.order().iter().filter(|&&seat| game.is_in(seat)).count() == 2 {
            duels.push(game.clone());
        }
        game.play(Greedy.choose(&game.view(&[]), rng)?)?;
    }
    rng.shuffle(&mut duels);
    Ok(duels.into_iter().find_map(|duel| {
        let solved = Solver::new().solve(&duel.view(&[])).ok()?;
        let moves = solved.candidates();
        (moves.first()?.value != moves.last()?.value).then_some((duel, solved))
    }))
}
