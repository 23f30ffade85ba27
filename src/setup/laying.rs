//! Settlement a card at a time, for players who choose among the best squares themselves.

use std::sync::Arc;

use super::settlement::{self, GrowingBoard, Spot, WORKED_EXAMPLE};
use super::template::capital_card;
use super::{Deal, Layout, LayoutKind, Order, Tableau};
use crate::cards::{Card, Suit};
use crate::error::{Result, bail};
use crate::game::{Game, Seat};
use crate::rng::Rng;
use crate::rules::Rules;

/// A settlement that is being laid. Its first card goes on row 0 and column 0.
#[derive(Debug)]
pub struct Laying {
    rules: Rules,
    /// Every card with the suit of its pile, in the order of laying.
    turns: Vec<(Card, Suit)>,
    /// By seat, the pile that holds its capital.
    seats: Vec<Suit>,
    spots: Vec<Spot>,
    table: GrowingBoard,
    /// The key for [`Laying::drawn_spot`].
    lot: u64,
}

impl Laying {
    /// Shuffles the piles.
    ///
    /// # Errors
    /// `Setup` if the layout is not settlement, or the rules do not fit it.
    pub fn new(layout: &Layout, rules: &Rules, seed: u64) -> Result<Self> {
        let &LayoutKind::Settlement { cards } = layout.kind() else {
            bail!(Setup, "only settlement is laid card by card");
        };
        rules.check()?;
        settlement::check(cards, rules)?;
        let mut rng = Rng::new(seed);
        let (mut piles, seats) = settlement::piles_and_seats(cards, rules, &mut rng);
        piles.iter_mut().for_each(|pile| rng.shuffle(pile));
        let turns = settlement::turns(piles.each_ref().map(Vec::len), rules.suit_order);
        let turns = turns.map(|(round, suit)| (piles[suit as usize][round], suit)).collect();
        let (rules, spots, table) = (rules.clone(), Vec::new(), GrowingBoard::new());
        Ok(Self { rules, turns, seats, spots, table, lot: rng.word() })
    }

    /// Every card with the suit of its pile, in the order of laying.
    pub fn turns(&self) -> &[(Card, Suit)] {
        &self.turns
    }

    /// Where the cards so far have gone.
    pub fn spots(&self) -> &[Spot] {
        &self.spots
    }

    /// The seat whose capital is in a pile, if any.
    pub fn seat(&self, pile: Suit) -> Option<Seat> {
        self.seats.iter().position(|&suit| suit == pile).map(Seat::at)
    }

    /// Where the next card may go. There is none once all are laid.
    pub fn best_spots(&self) -> Vec<Spot> {
        let next = self.turns.get(self.spots.len());
        next.map_or_else(Vec::new, |&(_, suit)| self.table.best_spots(suit))
    }

    /// One of the best spots, by lot.
    pub fn drawn_spot(&self) -> Option<Spot> {
        Rng::new(self.lot.wrapping_add(self.spots.len() as u64)).pick(&self.best_spots()).copied()
    }

    /// The first eight spots of the article's example, if the piles take turns as they do there.
    pub fn worked_example(&self) -> Option<[Spot; 8]> {
        (self.rules.suit_order == Rules::default().suit_order).then_some(WORKED_EXAMPLE)
    }

    /// Lays the next card.
    ///
    /// # Errors
    /// `IllegalMove` if the spot is not one of the best.
    pub fn lay(&mut self, spot: Spot) -> Result<()> {
        let count = self.spots.len();
        if !self.best_spots().contains(&spot) {
            bail!(IllegalMove, "card {} is not laid on one of its best squares", count + 1);
        }
        self.table.put(spot, self.turns[count].1);
        self.spots.push(spot);
        Ok(())
    }

    /// The start of the game.
    ///
    /// # Errors
    /// `Setup` if cards are left to lay, or the rules or the order do not fit the seats.
    pub fn deal(&self, order: &Order) -> Result<Deal> {
        if self.spots.len() < self.turns.len() {
            bail!(Setup, "only {} of {} cards are laid", self.spots.len(), self.turns.len());
        }
        let mut laid: Vec<_> = self.spots.iter().copied().zip(self.turns.clone()).collect();
        laid.sort_unstable();
        let suits: Vec<_> = laid.iter().map(|&(spot, (_, suit))| (spot, suit)).collect();
        let (board, _) = settlement::board_of(&suits)?;
        let capital = |&suit: &Suit| {
            let wanted = (capital_card(suit, &self.rules), suit);
            laid.iter().position(|&(_, turn)| turn == wanted).map(|index| board.cells()[index])
        };
        let capitals = self.seats.iter().filter_map(capital).collect();
        let cards = laid.iter().map(|&(_, (card, _))| card).collect();
        let tableau = Tableau { board: Arc::new(board), cards, capitals, terrain: None }
            .with_head_start(&self.rules)?;

        let (mut rng, mut turns) =
            (Rng::new(!self.lot), order.turns(&tableau.board, &tableau.capitals));
        if *order == Order::Lot {
            rng.shuffle(&mut turns);
        }
        let (board, values) = (tableau.board.clone(), tableau.values(&self.rules));
        let start = Game::new(board, &self.rules, &values, &tableau.capitals, &turns)?;
        Ok(Deal::new(tableau, start, rng.word()))
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::cards::deck;

    fn laying(layout: &str, settings: &str, seed: u64) -> Laying {
        let mut rules = Rules::default();
        rules.apply_toml(settings).unwrap();
        Laying::new(&Layout::builtin(layout).unwrap(), &rules, seed).unwrap()
    }

    #[test]
    fn only_a_best_square_takes_a_card() {
        let mut laying = laying("settlement", "", 1);
        laying.worked_example().unwrap().into_iter().for_each(|spot| laying.lay(spot).unwrap());
        for spot in [(0, 0), (2, 0), (i32::MAX, 0)] {
            assert!(laying.lay(spot).is_err(), "{spot:?}");
        }
        assert_eq!(laying.spots().len(), 8);
        assert!(laying.deal(&Order::Fixed).is_err());
    }

    #[test]
    fn the_deal_has_every_card_where_it_was_laid_and_each_capital_from_its_pile() {
        for (layout, settings, cards, seats) in [
            ("settlement", "", 56, 4),
            ("settlement", "contest = 'weakness'\nsuit_order = 'cdhs'", 56, 4),
            ("settlement", "seats = 2", 56, 2),
            ("settlement-54", "", 54, 4),
            ("settlement-54", "contest = 'weakness'", 54, 2),
        ] {
            let mut laying = laying(layout, settings, cards as u64 + seats as u64);
            while let Some(spot) = laying.drawn_spot() {
                laying.lay(spot).unwrap();
            }
            let deal = laying.deal(&Order::Farthest).unwrap();
            let top = laying.spots().iter().map(|spot| spot.0).min().unwrap();
            let left = laying.spots().iter().map(|spot| spot.1).min().unwrap();
            for (spot, &(card, suit)) in laying.spots().iter().zip(laying.turns()) {
                let cell =
                    crate::grid::Cell::new((spot.0 - top) as usize, (spot.1 - left) as usize);
                let seat = laying.seat(suit).filter(|_| card == capital_card(suit, deal.rules()));
                assert_eq!((deal.card(cell), deal.game().owner(cell)), (Some(card), seat));
            }
            let (mut laid, mut whole) = (deal.tableau().cards.clone(), deck(cards).unwrap());
            laid.sort_unstable();
            whole.sort_unstable();
            assert_eq!((laid, deal.capitals().len()), (whole, seats));
        }
    }
}
