//! Settlement: the board grows as the four suits take turns to lay their cards.

use std::collections::{BTreeMap, BTreeSet};
use std::sync::Arc;

use super::tableau::{Tableau, check_jokers};
use super::template::{DealTemplate, Fill, Pile, capital_card, has_own_values};
use super::{Deal, Layout, LayoutKind, Order};
use crate::cards::{Card, Suit, SuitOrder};
use crate::error::{Result, bail};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Contest, Rules};

/// A row and a column of the unbounded table. Their order is reading order.
pub type Spot = (i32, i32);

/// The article's example: b2, c2, c3, b3, b1, c1, d3 and a3, counted from b2.
const WORKED_EXAMPLE: [Spot; 8] =
    [(0, 0), (0, 1), (1, 1), (1, 0), (-1, 0), (-1, 1), (1, 2), (1, -1)];

/// Refuses rules that a settlement of so many cards cannot follow.
pub(super) fn check(cards: usize, rules: &Rules) -> Result<()> {
    if has_own_values(rules) {
        let key = if rules.deck.is_some() { "deck" } else { "values" };
        bail!(
            Setup,
            setting = key,
            "settlement lays playing cards by suit, so {key} cannot be set"
        );
    }
    check_jokers(cards - 52, rules)
}

/// Draws a placement: the shape, each cell's suit and the capitals.
///
/// Where a card goes depends on its suit alone, so it is enough to draw where each capital falls
/// among its suit's cells, and to leave the other cards to the deal.
pub(super) fn draw(cards: usize, rules: &Rules, rng: &mut Rng) -> Result<DealTemplate> {
    let (mut piles, seats) = piles_and_seats(cards, rules, rng);
    let laid = lay(piles.each_ref().map(Vec::len), rules.suit_order.0, rng);
    let (board, mut cells) = board_of(&laid)?;

    let cards = vec![Card::Number(0); cards];
    let mut tableau =
        Tableau { board: Arc::new(board), cards, capitals: Vec::new(), terrain: None };
    for suit in seats {
        let (pile, cells) = (&mut piles[suit as usize], &mut cells[suit as usize]);
        let capital = cells.remove(rng.below(cells.len())) as usize;
        pile.retain(|&card| card != capital_card(suit, rules));
        tableau.cards[capital] = capital_card(suit, rules);
        tableau.capitals.push(tableau.board.cells()[capital]);
    }
    let piles = cells.into_iter().zip(piles).map(|(cells, cards)| Pile::new(cells, cards, rules));
    Ok(DealTemplate::new(tableau.with_head_start(rules)?, Fill::Piles(piles.collect()), rules))
}

/// The unshuffled piles by suit, and by seat the pile that holds its capital.
fn piles_and_seats(cards: usize, rules: &Rules, rng: &mut Rng) -> ([Vec<Card>; 4], Vec<Suit>) {
    let jokers = match cards {
        56 => Suit::ALL.to_vec(),
        _ => vec![Suit::ALL[2 * rng.below(2)], Suit::ALL[2 * rng.below(2) + 1]],
    };
    let piles = Suit::ALL.map(|suit| {
        let joker = jokers.contains(&suit).then_some(Card::Joker(suit.colour()));
        suit.cards().chain(joker).collect::<Vec<_>>()
    });
    let mut seats = if rules.contest == Contest::Weakness { jokers } else { Suit::ALL.to_vec() };
    seats.truncate(rules.seats.unwrap_or(seats.len()));
    (piles, seats)
}

/// The round and the pile of each card, for piles of the given sizes by suit.
fn turns(sizes: [usize; 4], suit_order: [Suit; 4]) -> impl Iterator<Item = (usize, Suit)> {
    let rounds = 0..sizes.into_iter().max().unwrap_or(0);
    let turns = rounds.flat_map(move |round| suit_order.map(|suit| (round, suit)));
    turns.filter(move |&(round, suit)| round < sizes[suit as usize])
}

/// Lays piles of the given sizes, by suit, and returns the cards' places in the order of laying.
fn lay(sizes: [usize; 4], suit_order: [Suit; 4], rng: &mut Rng) -> Vec<(Spot, Suit)> {
    let (mut table, mut laid) = (GrowingBoard::new(), Vec::new());
    for (_, suit) in turns(sizes, suit_order) {
        let best = table.best_spots(suit);
        let spot = best[rng.below(best.len())];
        table.put(spot, suit);
        laid.push((spot, suit));
    }
    laid
}

/// The board that the cards cover, and each suit's cell indices.
fn board_of(laid: &[(Spot, Suit)]) -> Result<(Board, [Vec<u32>; 4])> {
    let top = laid.iter().map(|((row, _), _)| *row).min().unwrap_or(0);
    let left = laid.iter().map(|((_, column), _)| *column).min().unwrap_or(0);
    let cell = |(row, column): Spot| Cell::new((row - top) as usize, (column - left) as usize);
    let suits: BTreeMap<Cell, Suit> = laid.iter().map(|&(spot, suit)| (cell(spot), suit)).collect();
    let width = suits.keys().map(|cell| cell.column() + 1).max().unwrap_or(0);
    let height = suits.keys().map(|cell| cell.row() + 1).max().unwrap_or(0);
    let mut cells = [const { Vec::new() }; 4];
    (0..).zip(suits.values()).for_each(|(index, &suit)| cells[suit as usize].push(index));
    Ok((Board::new(width, height, |cell| suits.contains_key(&cell))?, cells))
}

/// The cards that have been laid so far.
#[derive(Debug)]
struct GrowingBoard {
    taken: BTreeSet<Spot>,
    /// Each empty spot that neighbours a card, with its neighbours counted by suit.
    candidates: BTreeMap<Spot, [u8; 4]>,
}

impl GrowingBoard {
    /// The first card goes anywhere, so one candidate is enough.
    fn new() -> Self {
        Self { taken: BTreeSet::new(), candidates: BTreeMap::from([((0, 0), [0; 4])]) }
    }

    /// The spots with the most neighbours of the suit, then of its colour, then in all.
    fn best_spots(&self, suit: Suit) -> Vec<Spot> {
        let score = |near: &[u8; 4]| {
            let (own, partner) = (near[suit as usize], near[(suit as usize + 2) % 4]);
            (own, own + partner, near.iter().sum::<u8>())
        };
        let best = self.candidates.values().map(score).max();
        let spots = self.candidates.iter().filter(|(_, near)| Some(score(near)) == best);
        spots.map(|(&spot, _)| spot).collect()
    }

    fn put(&mut self, (row, column): Spot, suit: Suit) {
        self.candidates.remove(&(row, column));
        self.taken.insert((row, column));
        for next in [(row - 1, column), (row, column - 1), (row, column + 1), (row + 1, column)] {
            if !self.taken.contains(&next) {
                self.candidates.entry(next).or_default()[suit as usize] += 1;
            }
        }
    }
}

/// A settlement that is laid a card at a time, for players who choose among the best squares
/// themselves. Its first card goes on row 0 and column 0.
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
        check(cards, rules)?;
        let mut rng = Rng::new(seed);
        let (mut piles, seats) = piles_and_seats(cards, rules, &mut rng);
        piles.iter_mut().for_each(|pile| rng.shuffle(pile));
        let turns = turns(piles.each_ref().map(Vec::len), rules.suit_order.0);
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
        (self.rules.suit_order == SuitOrder::USUAL).then_some(WORKED_EXAMPLE)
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
        let (board, _) = board_of(&suits)?;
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
        Ok(Deal::on(tableau, &self.rules, &turns)?.with_play_key(rng.word()))
    }
}

#[cfg(test)]
mod tests {
    use proptest::prelude::*;

    use super::*;
    use crate::cards::deck;
    use crate::rng::Rng;

    #[test]
    fn the_worked_example_of_the_article() {
        let cells = ["b2", "c2", "c3", "b3", "b1", "c1", "d3", "a3"];
        let suits = SuitOrder::USUAL.0.into_iter().cycle();
        let (mut table, mut counts) = (GrowingBoard::new(), Vec::new());
        for ((cell, suit), noted) in cells.into_iter().zip(suits).zip(WORKED_EXAMPLE) {
            let cell: Cell = cell.parse().unwrap();
            let spot = (cell.row() as i32 - 1, cell.column() as i32 - 1);
            let best = table.best_spots(suit);
            assert!(spot == noted && best.contains(&spot), "{cell}");
            counts.push(best.len());
            table.put(spot, suit);
        }
        assert_eq!(counts, [1, 4, 3, 1, 2, 1, 2, 2]);
    }

    /// A spot's neighbours of the suit, of its colour and in all, counted from nothing.
    fn score(before: &[(Spot, Suit)], (row, column): Spot, suit: Suit) -> [usize; 3] {
        let near = before.iter().filter(|((r, c), _)| (r - row).abs() + (c - column).abs() == 1);
        let own = near.clone().filter(|(_, other)| *other == suit);
        let colour = near.clone().filter(|(_, other)| other.colour() == suit.colour());
        [own.count(), colour.count(), near.count()]
    }

    proptest! {
        #![proptest_config(ProptestConfig {
            cases: 64,
            rng_seed: prop::test_runner::RngSeed::Fixed(1),
            ..ProptestConfig::default()
        })]

        #[test]
        fn each_card_goes_on_a_best_square(
            seed: u64,
            sizes in prop::array::uniform4(13..=14usize),
            order in Just(Suit::ALL).prop_shuffle(),
        ) {
            let laid = lay(sizes, order, &mut Rng::new(seed));
            let last = order.into_iter().filter(|&suit| sizes[suit as usize] == 14);
            let turns = order.into_iter().cycle().take(52).chain(last);
            prop_assert!(laid.iter().map(|&(_, suit)| suit).eq(turns));
            for (count, &(spot, suit)) in laid.iter().enumerate().skip(1) {
                let before = &laid[..count];
                let is_empty = |spot: &Spot| before.iter().all(|(taken, _)| taken != spot);
                let around = |&((r, c), _): &(Spot, Suit)| [(r - 1, c), (r + 1, c), (r, c - 1), (r, c + 1)];
                let empty = before.iter().flat_map(around).filter(is_empty);
                let best = empty.map(|other| score(before, other, suit)).max();
                prop_assert!(is_empty(&spot));
                prop_assert_eq!(Some(score(before, spot, suit)), best);
            }
        }
    }

    #[test]
    fn ties_are_drawn_uniformly() {
        let mut counts = BTreeMap::new();
        for seed in 0..4000 {
            let laid = lay([1, 1, 0, 0], Suit::ALL, &mut Rng::new(seed));
            *counts.entry(laid[1].0).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 4);
        assert!(counts.values().all(|count| (880..1120).contains(count)), "{counts:?}");
    }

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
                let cell = Cell::new((spot.0 - top) as usize, (spot.1 - left) as usize);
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
