//! One placement: a board with its capitals, and how values come onto the other cells.

use std::sync::Arc;

use super::{Spread, Terrain};
use crate::cards::{self, Card, Rank, Suit};
use crate::error::{Result, bail};
use crate::game::Pool;
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Contest, Rules, Values};

/// Uniform values are the twenty from 0 to 19, less the one that capitals have.
const UNIFORM_CHOICES: usize = 19;

/// The most cards that are shuffled without allocating.
pub(super) const SMALL: usize = 64;

#[derive(Debug)]
pub(super) struct Plan {
    /// What lies on the cells that `fill` leaves alone.
    pub(super) spread: Spread,
    /// The values of `spread`.
    pub(super) values: Vec<u16>,
    /// The capitals' cell indices, by seat.
    pub(super) capitals: Vec<u32>,
    pub(super) fill: Fill,
}

/// What is dealt anew for each game.
#[derive(Debug)]
pub(super) enum Fill {
    /// Each pile is shuffled onto its own cells. A fixed deal has no piles.
    Piles(Vec<Pile>),
    /// Each of these cells draws one of the nineteen values from `lowest` up.
    Uniform { cells: Vec<u32>, lowest: u16 },
}

#[derive(Debug)]
pub(super) struct Pile {
    /// Cell indices, in reading order.
    pub(super) cells: Vec<u32>,
    pub(super) cards: Vec<Card>,
    /// The values of `cards`, so that a run need not look them up.
    pub(super) values: Vec<u16>,
}

impl Pile {
    pub(super) fn new(cells: Vec<u32>, cards: Vec<Card>, rules: &Rules) -> Self {
        Self { cells, values: cards.iter().map(|&card| rules.value(card)).collect(), cards }
    }
}

impl Plan {
    pub(super) fn new(spread: Spread, fill: Fill, rules: &Rules) -> Self {
        let index = |&cell| spread.board.index(cell).map(|index| index as u32);
        let capitals = spread.capitals.iter().filter_map(index).collect();
        Self { values: spread.values(rules), capitals, spread, fill }
    }

    /// Capitals on the given cells, and on the other land whatever the rules deal.
    pub(super) fn dealt(
        board: Arc<Board>,
        terrain: Option<Arc<[Terrain]>>,
        capitals: Vec<Cell>,
        rules: &Rules,
    ) -> Result<Self> {
        let (size, seats) = (board.cells().len(), capitals.len());
        let mut is_free = vec![true; size];
        let indices: Vec<usize> = capitals.iter().filter_map(|&cell| board.index(cell)).collect();
        indices.iter().for_each(|&index| is_free[index] = false);
        let mut spread = Spread { board, cards: vec![Card::Number(0); size], capitals, terrain };
        let free = (0..size).filter(|&index| is_free[index] && !spread.is_water(index));
        let cells: Vec<u32> = free.map(|index| index as u32).collect();

        let (royals, fill) = if let Some(deck) = &rules.deck {
            if deck.len() != cells.len() {
                let (have, need) = (deck.len(), cells.len());
                bail!(Setup, "deck has {have} values, but {need} cells are to be dealt one");
            }
            let royal = Card::Number(rules.value(royal(Suit::Spades, rules)));
            let cards = deck.iter().map(|&value| Card::Number(value)).collect();
            (vec![royal; seats], Fill::Piles(vec![Pile::new(cells, cards, rules)]))
        } else if rules.values == Values::Uniform {
            let (royal, lowest) = if rules.contest == Contest::Weakness { (0, 1) } else { (19, 0) };
            (vec![Card::Number(royal); seats], Fill::Uniform { cells, lowest })
        } else {
            let (royals, rest) = playing_cards(size, seats, rules)?;
            (royals, Fill::Piles(vec![Pile::new(cells, rest, rules)]))
        };
        indices.iter().zip(royals).for_each(|(&index, card)| spread.cards[index] = card);
        Ok(Self::new(spread, fill, rules))
    }

    /// The values that its games can have.
    pub(super) fn pool(&self) -> Pool {
        let Fill::Uniform { cells, lowest } = &self.fill else { return Pool::Shuffled };
        let highest = lowest + UNIFORM_CHOICES as u16 - 1;
        let fixed: u64 = self.values.iter().copied().map(u64::from).sum();
        Pool::Drawn { highest, total: fixed + u64::from(highest) * cells.len() as u64 }
    }

    /// Whether a game that is made for this plan can also restart as any game of `other`, which
    /// must be of the same run.
    pub(super) fn covers(&self, other: &Self) -> bool {
        let has_room = match (self.pool(), other.pool()) {
            (Pool::Drawn { total, .. }, Pool::Drawn { total: needed, .. }) => needed <= total,
            _ => true,
        };
        has_room && Arc::ptr_eq(&self.spread.board, &other.spread.board)
    }

    /// Deals one game onto a copy of `self.values`. Piles of up to 64 cards allocate nothing.
    #[inline]
    pub(super) fn deal_values(&self, key: u64, values: &mut [u16]) {
        self.fill.deal(key, values, |pile| &pile.values, |value| value);
    }

    /// The cards of the game whose values [`Plan::deal_values`] gives for the same key.
    pub(super) fn deal_cards(&self, key: u64) -> Spread {
        let mut spread = self.spread.clone();
        self.fill.deal(key, &mut spread.cards, |pile| &pile.cards, Card::Number);
        spread
    }
}

impl Fill {
    #[inline]
    fn deal<T: Copy>(
        &self,
        key: u64,
        table: &mut [T],
        of_pile: impl Fn(&Pile) -> &Vec<T>,
        of_value: impl Fn(u16) -> T,
    ) {
        let mut rng = Rng::new(key);
        match self {
            Self::Piles(piles) => {
                for pile in piles {
                    with_copy::<_, SMALL, _>(of_pile(pile), |cards| {
                        rng.shuffle(cards);
                        for (&cell, &card) in pile.cells.iter().zip(&*cards) {
                            table[cell as usize] = card;
                        }
                    });
                }
            }
            Self::Uniform { cells, lowest } => {
                for &cell in cells {
                    table[cell as usize] = of_value(lowest + rng.below(UNIFORM_CHOICES) as u16);
                }
            }
        }
    }
}

/// Lends `work` a copy of `items`, which is on the stack if there are at most `N`.
#[inline]
pub(super) fn with_copy<T: Copy, const N: usize, R>(
    items: &[T],
    work: impl FnOnce(&mut [T]) -> R,
) -> R {
    let (mut stack, mut heap);
    let copy = match items.first() {
        Some(&first) if items.len() <= N => {
            stack = [first; N];
            stack[..items.len()].copy_from_slice(items);
            &mut stack[..items.len()]
        }
        _ => {
            heap = items.to_vec();
            &mut heap[..]
        }
    };
    work(copy)
}

/// Whether the rules deal plain numbers in place of playing cards.
pub(super) fn has_own_values(rules: &Rules) -> bool {
    rules.deck.is_some() || rules.values == Values::Uniform
}

/// The card on the capital of the seat that has this suit.
pub(super) fn royal(suit: Suit, rules: &Rules) -> Card {
    match rules.contest {
        Contest::Strength => Card::Suited(Rank::King, suit),
        Contest::Weakness => Card::Joker(suit.colour()),
    }
}

pub(super) fn check_jokers(jokers: usize, rules: &Rules) -> Result<()> {
    if rules.joker == 25 && jokers == 2 {
        bail!(Setup, "joker = 25 needs the four jokers of 56 cards, and 54 cards have two");
    }
    Ok(())
}

/// The deck for a board: the cards of the capitals by seat, and the rest.
fn playing_cards(size: usize, seats: usize, rules: &Rules) -> Result<(Vec<Card>, Vec<Card>)> {
    let Some(mut rest) = cards::deck(size) else {
        bail!(
            Setup,
            "the layout has {size} cells, but a deck has 54 or 56 cards; for another size set \
             values = uniform, or give a deck of {} values",
            size - seats
        );
    };
    check_jokers(size - 52, rules)?;
    let mut take = |suit| {
        let at = rest.iter().position(|&card| card == royal(suit, rules))?;
        Some(rest.remove(at))
    };
    let royals: Vec<Card> = Suit::ALL.into_iter().take(seats).map_while(&mut take).collect();
    if royals.len() < seats {
        let (cards, count) = (["kings", "jokers"], royals.len());
        let cards = cards[usize::from(rules.contest == Contest::Weakness)];
        let fewer = if seats == 4 { "seats = 2 or " } else { "" };
        bail!(
            Setup,
            "{seats} seats need {seats} {cards}, and a deck of {size} cards has {count}; set \
             {fewer}values = uniform"
        );
    }
    Ok((royals, rest))
}
