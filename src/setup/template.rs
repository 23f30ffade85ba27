//! One placement: a board with its capitals, and how values come onto the other cells.

use std::sync::Arc;

use super::Terrain;
use super::tableau::{Tableau, check_jokers, seats_by_index};
use crate::cards::{self, Card, Rank, Suit};
use crate::error::{Result, bail};
use crate::game::ValuePool;
use crate::grid::{Board, Cell};
use crate::rng::Rng;
use crate::rules::{Contest, Rules, Values};

/// Uniform values are the twenty from 0 to 19, less the one that capitals have.
const UNIFORM_CHOICES: usize = 19;

/// The most cards that are shuffled without allocating.
pub(super) const STACK_CARDS: usize = 64;

/// What all the deals of one placement have in common.
#[derive(Debug)]
pub(super) struct DealTemplate {
    /// What lies on the cells that `fill` leaves alone.
    pub(super) tableau: Tableau,
    /// The values of `tableau`.
    pub(super) values: Vec<u16>,
    /// The capitals' cell indices, by seat.
    pub(super) capitals: Vec<u32>,
    pub(super) fill: Fill,
}

/// What is dealt anew for each game.
#[derive(Debug)]
pub(super) enum Fill {
    /// Each pile is shuffled onto its own cells, and spare cards stay out. A fixed deal has no piles.
    Piles(Vec<Pile>),
    /// Each of these cells draws one of the nineteen values from `lowest` up.
    Uniform { cells: Vec<u32>, lowest: u16 },
}

/// Cards, and the cells that they are shuffled onto.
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

impl DealTemplate {
    pub(super) fn new(tableau: Tableau, fill: Fill, rules: &Rules) -> Self {
        Self { values: tableau.values(rules), capitals: tableau.capital_indices(), tableau, fill }
    }

    /// Capitals on the given cells, and on the other land whatever the rules deal.
    pub(super) fn dealt(
        board: Arc<Board>,
        terrain: Option<Arc<[Terrain]>>,
        capitals: Vec<Cell>,
        rules: &Rules,
    ) -> Result<Self> {
        let (size, seats) = (board.cells().len(), capitals.len());
        let owners = seats_by_index(&board, &capitals);
        let mut tableau = Tableau { board, cards: vec![Card::Number(0); size], capitals, terrain };
        let free = (0..size).filter(|&index| owners[index].is_none() && !tableau.is_water(index));
        let cells: Vec<u32> = free.map(|index| index as u32).collect();

        let (capital_cards, fill) = if let Some(deck) = &rules.deck {
            if deck.len() != cells.len() {
                let (have, need) = (deck.len(), cells.len());
                bail!(Setup, setting = "deck", "deck has {have} values, but {need} cells need one");
            }
            let capital_card = Card::Number(rules.value(capital_card(Suit::Spades, rules)));
            let cards = deck.iter().map(|&value| Card::Number(value)).collect();
            (vec![capital_card; seats], Fill::Piles(vec![Pile::new(cells, cards, rules)]))
        } else if rules.values == Values::Uniform {
            let (capital_card, lowest) =
                if rules.contest == Contest::Weakness { (0, 1) } else { (19, 0) };
            (vec![Card::Number(capital_card); seats], Fill::Uniform { cells, lowest })
        } else {
            let (capital_cards, rest) = match rules.values {
                Values::Drawn => whole_decks(cells.len() + seats, seats, rules)?,
                _ => playing_cards(size, seats, rules)?,
            };
            (capital_cards, Fill::Piles(vec![Pile::new(cells, rest, rules)]))
        };
        for (index, card) in tableau.capital_indices().into_iter().zip(capital_cards) {
            tableau.cards[index as usize] = card;
        }
        Ok(Self::new(tableau.with_head_start(rules)?, fill, rules))
    }

    /// The values that the template's games can have.
    pub(super) fn pool(&self) -> ValuePool {
        let (highest, most_dealt) = match &self.fill {
            Fill::Uniform { cells, lowest } => {
                let highest = lowest + UNIFORM_CHOICES as u16 - 1;
                (highest, u64::from(highest) * cells.len() as u64)
            }
            Fill::Piles(piles) => match &piles[..] {
                [Pile { cells, values, .. }] if values.len() > cells.len() => {
                    let all = values.iter().copied();
                    (all.clone().fold(0, u16::max), all.map(u64::from).sum())
                }
                _ => return ValuePool::Shuffled,
            },
        };
        let fixed: u64 = self.values.iter().copied().map(u64::from).sum();
        ValuePool::Drawn { highest, total: fixed + most_dealt }
    }

    /// Whether a game built for this template has the same board as `other`, and a table of
    /// strengths large enough for it. Both must belong to one run.
    pub(super) fn can_serve(&self, other: &Self) -> bool {
        let has_room = match (self.pool(), other.pool()) {
            (ValuePool::Drawn { total, .. }, ValuePool::Drawn { total: needed, .. }) => {
                needed <= total
            }
            _ => true,
        };
        has_room && Arc::ptr_eq(&self.tableau.board, &other.tableau.board)
    }

    /// Deals one game onto a copy of `self.values`. Piles of up to 64 cards allocate nothing.
    #[inline]
    pub(super) fn deal_values(&self, key: u64, values: &mut [u16]) {
        self.fill.deal(key, values, |pile| &pile.values, |value| value);
    }

    /// The cards of the game whose values [`DealTemplate::deal_values`] gives for the same key.
    pub(super) fn deal_cards(&self, key: u64) -> Tableau {
        let mut tableau = self.tableau.clone();
        self.fill.deal(key, &mut tableau.cards, |pile| &pile.cards, Card::Number);
        tableau
    }
}

impl Fill {
    /// Deals onto `table`, by cell index. Cards and bare values take the same draws, so they agree.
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
                    with_copy::<_, STACK_CARDS, _>(of_pile(pile), |cards| {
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

/// Calls `work` with a copy of `items`, which is on the stack if there are at most `N`.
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

/// Whether the rules deal anything but one deck of playing cards.
pub(super) fn has_own_values(rules: &Rules) -> bool {
    rules.deck.is_some() || rules.values != Values::Deck
}

/// The card on the capital of the seat that has this suit.
pub(super) fn capital_card(suit: Suit, rules: &Rules) -> Card {
    match rules.contest {
        Contest::Strength => Card::Suited(Rank::KING, suit),
        Contest::Weakness => Card::Joker(suit.colour()),
    }
}

/// The deck for a board: the cards of the capitals by seat, and the rest.
fn playing_cards(size: usize, seats: usize, rules: &Rules) -> Result<(Vec<Card>, Vec<Card>)> {
    let Some(mut rest) = cards::deck(size) else {
        bail!(
            Setup,
            "the layout has {size} cells, but a deck has 54 or 56 cards; for another size set \
             values=uniform or values=drawn, or give a deck of {} values",
            size - seats
        );
    };
    check_jokers(size - 52, rules)?;
    let mut take = |suit| {
        let at = rest.iter().position(|&card| card == capital_card(suit, rules))?;
        Some(rest.remove(at))
    };
    let capital_cards: Vec<Card> = Suit::ALL.into_iter().take(seats).map_while(&mut take).collect();
    if capital_cards.len() < seats {
        let (cards, count) = (["kings", "jokers"], capital_cards.len());
        let cards = cards[usize::from(rules.contest == Contest::Weakness)];
        let fewer = if seats == 4 { "seats = 2 or " } else { "" };
        bail!(
            Setup,
            "{seats} seats need {seats} {cards}, and a deck of {size} cards has {count}; set \
             {fewer}values=uniform"
        );
    }
    Ok((capital_cards, rest))
}

/// As [`playing_cards`], from as few decks of 54 as fill `size` cells and supply the capitals.
fn whole_decks(size: usize, seats: usize, rules: &Rules) -> Result<(Vec<Card>, Vec<Card>)> {
    check_jokers(2, rules)?;
    let seats_a_deck = if rules.contest == Contest::Weakness { 2 } else { 4 };
    let (mut capital_cards, mut rest) = (Vec::new(), Vec::new());
    for _ in 0..size.div_ceil(54).max(seats.div_ceil(seats_a_deck)) {
        let wanted = seats_a_deck.min(seats - capital_cards.len());
        let (for_capitals, others) = playing_cards(54, wanted, rules)?;
        capital_cards.extend(for_capitals);
        rest.extend(others);
    }
    Ok((capital_cards, rest))
}

/// The cells that are not water.
pub(super) fn land(board: &Board, terrain: Option<&[Terrain]>) -> Vec<Cell> {
    let is_land = |index: usize| terrain.is_none_or(|terrain| terrain[index] != Terrain::Water);
    (0..).zip(board.cells()).filter(|&(index, _)| is_land(index)).map(|(_, &cell)| cell).collect()
}

/// A uniform sample of `count` cells without replacement, in random order.
pub(super) fn draw_cells(cells: &[Cell], count: usize, rng: &mut Rng) -> Vec<Cell> {
    let mut cells = cells.to_vec();
    (0..count).map(|_| cells.swap_remove(rng.below(cells.len()))).collect()
}
