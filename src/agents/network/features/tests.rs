//! A window against the large store that it looks on.

use super::{Encoder, Geometry, PositionRows, Totals};
use crate::agents::local_game::{Deck, LocalGame};
use crate::cpu::Cpu;
use crate::game::{Context, Policy, State, Store};
use crate::rng::Rng;
use crate::rules::{Rules, SETTINGS, Scope, Sides};
use crate::setup::{Dealer, Layout, Order};

/// All that a search reads along a line of random moves.
fn line<T: Geometry>(encoder: &Encoder<'_>, state: &mut State<T>, mut rng: Rng) -> Vec<String> {
    let (cx, mut deck, mut seen) = (encoder.cx, Deck::default(), Vec::new());
    deck.fill_from(cx, state);
    for _ in 0..12 {
        let (mut rows, mut steps) = (PositionRows::new(), Vec::new());
        let summary = encoder.position_rows(state, &deck, &mut rows);
        state.each_step(cx, |step| steps.push((step, encoder.move_rows(state, &summary, step))));
        // Attacks and treaties are listed last, and change the most.
        let (step, _) = steps[rng.below(2 * steps.len()).min(steps.len() - 1)];
        if let Some(cell) = encoder.turned_up(step) {
            let card = *rng.pick(&Vec::from_iter(deck.values())).unwrap();
            state.land.revalue(cell, card);
            deck.change(card, -1);
        }
        let outcome = encoder.local.play(cx, state, step);
        seen.push(format!("{rows:?} {summary:?} {steps:?} {outcome:?} {:?}", state.progress));
        if outcome.is_some() {
            break;
        }
    }
    seen
}

#[test]
fn a_window_shows_what_the_whole_store_does() {
    let mut moves = 0;
    for seed in 0..60 {
        let (rng, mut rules) = (&mut Rng::new(seed), Rules::default());
        for setting in SETTINGS.iter().filter(|setting| setting.scope == Scope::Play) {
            if rng.below(3) == 0 {
                rules.set(setting.key, rng.pick(setting.examples).unwrap()).unwrap();
            }
        }
        let players = if rules.sides == Sides::Pairs { 4 } else { 2 + rng.below(14) };
        for (key, value) in [("width", 12), ("height", 9), ("players", players)] {
            rules.set(key, &value.to_string()).unwrap();
        }
        let dealer = Dealer::new(&Layout::builtin("empires").unwrap(), &rules, &Order::Lot, seed);
        let mut game = dealer.unwrap().deal(0).unwrap().game();
        let totals = Totals::new(game.shared.ranks.all());
        while let Some(chosen) = game.policy_move(Policy::Random, rng.word()) {
            let Store::Large(whole) = &game.state else { panic!("108 cells are a large board") };
            if rng.below(12) == 0 {
                let cx = Context { shared: &game.shared, cpu: Cpu::PORTABLE };
                let encoder =
                    Encoder { cx, totals: &totals, local: LocalGame::new(cx, whole, rng) };
                let root = whole.window(encoder.local.seats);
                let mut window = root.clone();
                for key in [rng.word(), rng.word()] {
                    let plain = line(&encoder, &mut State::clone(whole), Rng::new(key));
                    assert_eq!(line(&encoder, &mut window, Rng::new(key)), plain, "{rules:?}");
                    window.clone_from(&root);
                    moves += plain.len();
                }
            }
            game.play(chosen).unwrap();
        }
    }
    assert!(moves > 2000, "{moves}");
}
