//! A seed becomes any number of starts.

use std::sync::Arc;

use super::deal::replay;
use super::plan::{Fill, Plan, SMALL, with_copy};
use super::source::Source;
use super::{Deal, Layout, Order};
use crate::error::{Result, bail};
use crate::game::{Game, Move, Seat};
use crate::rng::{KeyStream, Keys, Rng, fingerprint};
use crate::rules::Rules;

/// The most seats whose order is drawn without allocating.
const FEW: usize = 8;

/// Deals the games of a run.
///
/// Game `i` depends only on the seed, the layout's squares, the settings that shape a deal, and
/// `i`. It does not depend on the turn order, or on which other games are dealt.
#[derive(Clone, Debug)]
pub struct Dealer {
    source: Arc<Source>,
    rules: Arc<Rules>,
    order: Order,
    seed: u64,
    stream: u64,
    /// The placement of game 0. Without placements it is that of every game.
    first: Arc<Seating>,
    history: Arc<[Move]>,
    /// The position after `history`, if there is any.
    begun: Option<Game>,
}

/// A placement that is ready to play.
#[derive(Debug)]
struct Seating {
    plan: Arc<Plan>,
    /// The turn order; by lot, the list to shuffle.
    turns: Vec<Seat>,
    /// A game on this board whose table of strengths serves every deal.
    game: Game,
}

/// How a dealer deals when all that it does is shuffle one list of values.
///
/// A game's values are `values` after one `Rng::new(keys.deal).shuffle`, laid on `cells`. By lot,
/// its order is `turns` after one `Rng::new(keys.order).shuffle`.
#[derive(Debug)]
pub(crate) struct ShuffledDeck<'a> {
    /// Some game of the run, for its board, rules and table of strengths.
    pub(crate) game: &'a Game,
    pub(crate) values: &'a [u16],
    /// The indices of the cells that are dealt, in reading order.
    pub(crate) cells: &'a [u32],
    /// By cell index, the values of the capitals and of water. The cells that are dealt have 0.
    pub(crate) fixed: &'a [u16],
    /// The capitals' cell indices, by seat.
    pub(crate) capitals: &'a [u32],
    pub(crate) turns: &'a [Seat],
    pub(crate) by_lot: bool,
}

impl Dealer {
    /// Checks that the layout, the rules and the order make a game together.
    ///
    /// For a record, start from [`Layout::rules`] and [`Layout::own_order`].
    pub fn new(layout: &Layout, rules: &Rules, order: &Order, seed: u64) -> Result<Self> {
        rules.check()?;
        Self::checked(layout, rules, order, seed).map_err(|error| error.context(layout.name()))
    }

    fn checked(layout: &Layout, rules: &Rules, order: &Order, seed: u64) -> Result<Self> {
        let (source, stream) = (Arc::new(Source::new(layout, rules)?), layout.stream());
        if source.seats_vary() && matches!(order, Order::List(_)) {
            bail!(Setup, "maps differ in their number of seats; for a listed order set players");
        }
        let plan = source.plan(rules, Keys::of(seed, stream, 0).spare)?;
        let first = Arc::new(Seating::new(plan, rules, order, None)?);
        let (mut history, mut begun) = (Arc::from([]), None);
        if let Some(position) = layout.position().filter(|position| !position.moves.is_empty()) {
            if *order == Order::Lot || first.turns != position.order {
                let own = layout.own_order();
                bail!(Setup, "the game has begun in the order {own}, so it cannot take {order}");
            }
            history = position.moves.clone();
            begun = Some(replay(first.game.clone(), &history)?);
        }
        let (rules, order) = (Arc::new(rules.clone()), order.clone());
        Ok(Self { source, rules, order, seed, stream, first, history, begun })
    }

    /// Game number `game`, counted from 0.
    pub fn deal(&self, game: u64) -> Result<Deal> {
        let keys = Keys::of(self.seed, self.stream, game);
        let seating = self.seating(&keys)?;
        let mut start = seating.game.clone();
        seating.restart(&keys, self.order == Order::Lot, &mut start);
        Deal::new(seating.plan.deal_cards(keys.deal), start, keys.play).after(self.history.clone())
    }

    /// The rules as results store them: a strength function has become a table.
    pub fn rules(&self) -> &Rules {
        self.first.game.rules()
    }

    /// The number of seats; where [they vary](Dealer::seats_vary), in game 0.
    pub fn seats(&self) -> usize {
        self.first.game.seats()
    }

    /// The number of sides; where [they vary](Dealer::seats_vary), in game 0.
    pub fn sides(&self) -> usize {
        self.first.game.sides()
    }

    /// Whether games differ in their number of seats, as Empires maps do unless `players` is set.
    pub fn seats_vary(&self) -> bool {
        self.source.seats_vary()
    }

    /// Whether games differ in their board or their capitals: with random placement, in
    /// settlement, and in Empires.
    pub fn has_placements(&self) -> bool {
        !matches!(*self.source, Source::One(_))
    }

    /// A dealer whose games all have the placement of this one's game `index`, with deals of their
    /// own. Without placements it is this dealer again.
    ///
    /// A placement is the capitals; in settlement also the shape and each cell's suit, and in
    /// Empires also the terrain.
    pub fn placement(&self, index: u64) -> Result<Self> {
        if !self.has_placements() {
            return Ok(self.clone());
        }
        let first = self.seating(&Keys::of(self.seed, self.stream, index))?;
        let source = Arc::new(Source::One(first.plan.clone()));
        let stream = fingerprint([self.stream, index].into_iter().flat_map(u64::to_le_bytes));
        Ok(Self { source, stream, first, ..self.clone() })
    }

    /// The keys of the games from `first_game` on.
    pub(crate) fn keys(&self, first_game: u64) -> KeyStream {
        KeyStream::new(self.seed, self.stream, first_game)
    }

    /// The moves that every game begins with.
    pub(crate) fn history(&self) -> &[Move] {
        &self.history
    }

    /// Turns `game`, which must come from this very dealer, into the game that has these keys.
    ///
    /// On one placement of up to 64 cells it allocates nothing.
    #[inline]
    pub(crate) fn redeal(&self, keys: &Keys, game: &mut Game) -> Result<()> {
        let by_lot = self.order == Order::Lot;
        if let Some(begun) = &self.begun {
            game.clone_from(begun);
        } else if self.has_placements() {
            let seating = self.seating(keys)?;
            game.clone_from(&seating.game);
            seating.restart(keys, by_lot, game);
        } else {
            self.first.restart(keys, by_lot, game);
        }
        Ok(())
    }

    /// The way of dealing, if it is one shuffle onto one board.
    pub(crate) fn shuffled_deck(&self) -> Option<ShuffledDeck<'_>> {
        let Seating { plan, turns, game } = &*self.first;
        let Fill::Piles(piles) = &plan.fill else { return None };
        let [pile] = &piles[..] else { return None };
        (!self.has_placements()).then_some(ShuffledDeck {
            game,
            values: &pile.values,
            cells: &pile.cells,
            fixed: &plan.values,
            capitals: &plan.capitals,
            turns,
            by_lot: self.order == Order::Lot,
        })
    }

    fn seating(&self, keys: &Keys) -> Result<Arc<Seating>> {
        if !self.has_placements() {
            return Ok(self.first.clone());
        }
        let plan = self.source.plan(&self.rules, keys.spare)?;
        Seating::new(plan, &self.rules, &self.order, Some(&self.first)).map(Arc::new)
    }
}

impl Seating {
    /// An `earlier` placement of the run lends its table of strengths, if that will do.
    fn new(plan: Arc<Plan>, rules: &Rules, order: &Order, earlier: Option<&Self>) -> Result<Self> {
        let (board, capitals) = (plan.spread.board.clone(), &plan.spread.capitals);
        let turns = order.turns(&board, capitals);
        let mut values = plan.values.clone();
        plan.deal_values(0, &mut values);
        let game = match earlier.filter(|earlier| earlier.plan.covers(&plan)) {
            Some(earlier) => {
                let mut game = earlier.game.clone();
                game.restart(&values, &plan.capitals, &turns);
                game
            }
            None => Game::with_pool(board, rules, &values, capitals, &turns, plan.pool())?,
        };
        Ok(Self { plan, turns, game })
    }

    #[inline]
    fn restart(&self, keys: &Keys, by_lot: bool, game: &mut Game) {
        with_copy::<_, SMALL, _>(&self.plan.values, |values| {
            self.plan.deal_values(keys.deal, values);
            with_copy::<_, FEW, _>(&self.turns, |turns| {
                if by_lot {
                    Rng::new(keys.order).shuffle(turns);
                }
                game.restart(values, &self.plan.capitals, turns);
            });
        });
    }
}
