//! A small playout needs no heap.

use digit_kings::game::Policy;
use digit_kings::setup::{Dealer, Layout, Order};
use digit_kings::{Rng, Rules};

#[test]
fn sampling_and_playing_out_allocate_nothing() {
    let layout = Layout::builtin("8x8").unwrap();
    for name in Rules::builtin_names() {
        let dealer = Dealer::new(&layout, &Rules::load(name).unwrap(), &Order::Lot, 1).unwrap();
        let start = dealer.deal(0).unwrap().game();
        let (mut game, mut rng, mut moves) = (start.clone(), Rng::new(1), 0);
        let counted = allocation_counter::measure(|| {
            for policy in [Policy::Random, Policy::Greedy].into_iter().cycle().take(200) {
                start.view(&[]).sample_into(&mut game, &mut rng);
                game.playout(policy, &mut rng);
                moves += game.moves_played();
            }
        });
        assert!(moves > 2000 && game.is_over());
        assert_eq!(counted.count_total, 0, "{name}");
    }
    assert_eq!(allocation_counter::measure(|| drop(std::hint::black_box(vec![1]))).count_total, 1);
}
