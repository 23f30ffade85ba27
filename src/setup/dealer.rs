//! Dealing any number of games from one seed.

use std::sync::Arc;

use super::deal::Notes;
use super::source::PlacementSource;
use super::template::{DealTemplate, Fill, STACK_CARDS, with_copy};
use super::{Deal, Layout, Order};
use crate::error::{Result, bail};
use crate::game::{Game, Move, Seat};
use crate::rng::{KeyStream, Keys, Rng, fingerprint};
use crate::rules::Rules;

/// The most seats whose order is drawn without allocating.
const STACK_SEATS: usize = 8;

/// Deals the games of a run.
///
/// Game `i` depends only on the seed, the layout's squares, the settings that shape a deal, and
/// `i`. It does not depend on the turn order, or on which other games are dealt.
#[derive(Clone, Debug)]
pub struct Dealer {
    /// The layout's name.
    pub(crate) name: Arc<str>,
    /// If the layout is a record, the notes that its games inherit.
    origin: Option<Notes>,
    source: Arc<PlacementSource>,
    rules: Arc<Rules>,
    order: Order,
    seed: u64,
    stream: u64,
    /// The placement of game 0. Without placements it is that of every game.
    first: Arc<PreparedPlacement>,
    /// If the layout is a record with moves, the deal of every game.
    begun: Option<Deal>,
}

/// A placement that is ready to play.
#[derive(Debug)]
struct PreparedPlacement {
    template: Arc<DealTemplate>,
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
    ///
    /// # Errors
    /// `Setting` for invalid rules, `Setup` if the three do not fit together, `Limit` for too large
    /// a game, and `IllegalMove` if the rules forbid one of a record's moves.
    pub fn new(layout: &Layout, rules: &Rules, order: &Order, seed: u64) -> Result<Self> {
        rules.check()?;
        Self::build(layout, rules, order, seed).map_err(|error| error.context(layout.name()))
    }

    fn build(layout: &Layout, rules: &Rules, order: &Order, seed: u64) -> Result<Self> {
        let source = Arc::new(PlacementSource::new(layout, rules)?);
        let stream = fingerprint(layout.to_string().bytes());
        if source.seats_vary() && matches!(order, Order::List(_)) {
            bail!(Setup, "maps differ in their number of seats; for a listed order set players");
        }
        let template = source.template(rules, Keys::of(seed, stream, 0).placement)?;
        let first = Arc::new(PreparedPlacement::new(template, rules, order, None)?);
        let mut begun = None;
        if let Some(own) = layout.position().filter(|own| !own.history().is_empty()) {
            if *order == Order::Lot || first.turns != own.order() {
                let own = layout.own_order();
                bail!(Setup, "the game has begun in the order {own}, so it cannot take {order}");
            }
            let mut end = first.game.clone();
            for (number, &step) in (1..).zip(own.history()) {
                end.play(step).map_err(|error| error.context(format_args!("move {number}")))?;
            }
            let deal = Deal::new(own.tableau().clone(), first.game.clone(), 0);
            begun = Some(deal.after(own.history(), Some(end)));
        }
        let (rules, order) = (Arc::new(rules.clone()), order.clone());
        let (name, origin) = (layout.name().into(), layout.origin.clone());
        Ok(Self { name, origin, source, rules, order, seed, stream, first, begun })
    }

    /// Game number `game`, counted from 0.
    ///
    /// # Errors
    /// Only where placements vary: as [`Dealer::new`], if this one makes no game.
    pub fn deal(&self, game: u64) -> Result<Deal> {
        self.deal_with(&Keys::of(self.seed, self.stream, game))
    }

    /// The game that has these keys.
    pub(crate) fn deal_with(&self, keys: &Keys) -> Result<Deal> {
        if let Some(begun) = &self.begun {
            return Ok(begun.clone().with_play_key(keys.play));
        }
        let prepared = self.prepared(keys)?;
        let mut start = prepared.game.clone();
        prepared.restart(keys, self.order == Order::Lot, &mut start);
        Ok(Deal::new(prepared.template.deal_cards(keys.deal), start, keys.play))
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
        !matches!(*self.source, PlacementSource::One(_))
    }

    /// A dealer whose games all have the placement of this one's game `index`, with deals of their
    /// own. Without placements it is this dealer again.
    ///
    /// A placement is the capitals; in settlement also the shape and each cell's suit, and in
    /// Empires also the terrain.
    ///
    /// # Errors
    /// As [`Dealer::deal`].
    pub fn placement(&self, index: u64) -> Result<Self> {
        if !self.has_placements() {
            return Ok(self.clone());
        }
        let first = self.prepared(&Keys::of(self.seed, self.stream, index))?;
        let source = Arc::new(PlacementSource::One(first.template.clone()));
        let stream = fingerprint([self.stream, index].into_iter().flat_map(u64::to_le_bytes));
        Ok(Self { source, stream, first, ..self.clone() })
    }

    /// A dealer of the games of another seed, which shares this one's tables.
    pub(crate) fn with_seed(&self, seed: u64) -> Self {
        Self { seed, ..self.clone() }
    }

    /// What a record notes about the origin of one of these games.
    pub(crate) fn origin(&self, placement: Option<u64>, game: u64) -> Notes {
        let (layout, seed, game) = (Some(self.name.to_string()), Some(self.seed), Some(game));
        self.origin.clone().unwrap_or(Notes { layout, seed, placement, game, ..Notes::default() })
    }

    /// The number of cells in game 0.
    pub(crate) fn cells(&self) -> usize {
        self.first.game.board().cells().len()
    }

    /// The keys of the games from `first_game` on.
    pub(crate) fn keys(&self, first_game: u64) -> KeyStream {
        KeyStream::new(self.seed, self.stream, first_game)
    }

    /// The moves that every game begins with.
    pub(crate) fn history(&self) -> &[Move] {
        self.begun.as_ref().map_or(&[], Deal::history)
    }

    /// Turns `game`, which must come from this dealer, into the game that has these keys.
    ///
    /// On one placement of up to 64 cells it allocates nothing.
    #[inline]
    pub(crate) fn redeal(&self, keys: &Keys, game: &mut Game) -> Result<()> {
        let by_lot = self.order == Order::Lot;
        if let Some(begun) = &self.begun {
            game.clone_from(begun.position());
        } else if self.has_placements() {
            let prepared = self.prepared(keys)?;
            game.clone_from(&prepared.game);
            prepared.restart(keys, by_lot, game);
        } else {
            self.first.restart(keys, by_lot, game);
        }
        Ok(())
    }

    /// The deck, if every deal is just one shuffle onto one board, with no card to spare.
    pub(crate) fn shuffled_deck(&self) -> Option<ShuffledDeck<'_>> {
        let PreparedPlacement { template, turns, game } = &*self.first;
        let Fill::Piles(piles) = &template.fill else { return None };
        let [pile] = &piles[..] else { return None };
        (!self.has_placements() && pile.values.len() == pile.cells.len()).then_some(ShuffledDeck {
            game,
            values: &pile.values,
            cells: &pile.cells,
            fixed: &template.values,
            capitals: &template.capitals,
            turns,
            by_lot: self.order == Order::Lot,
        })
    }

    /// The placement of the game with these keys.
    fn prepared(&self, keys: &Keys) -> Result<Arc<PreparedPlacement>> {
        if !self.has_placements() {
            return Ok(self.first.clone());
        }
        let template = self.source.template(&self.rules, keys.placement)?;
        PreparedPlacement::new(template, &self.rules, &self.order, Some(&self.first)).map(Arc::new)
    }
}

impl PreparedPlacement {
    /// Reuses the table of strengths of an `earlier` placement of the run, if it is large enough.
    fn new(
        template: Arc<DealTemplate>,
        rules: &Rules,
        order: &Order,
        earlier: Option<&Self>,
    ) -> Result<Self> {
        let (board, capitals) = (template.tableau.board.clone(), &template.capitals);
        let turns = order.turns(&board, &template.tableau.capitals);
        let mut values = template.values.clone();
        template.deal_values(0, &mut values);
        let game = match earlier.filter(|earlier| earlier.template.can_serve(&template)) {
            Some(earlier) => {
                let mut game = earlier.game.clone();
                game.restart(&values, capitals, &turns);
                game
            }
            None => Game::new(board, rules, &values, capitals, &turns, template.pool())?,
        };
        Ok(Self { template, turns, game })
    }

    /// Deals the values and the turn order of these keys into `game`, which is on this board.
    #[inline]
    fn restart(&self, keys: &Keys, by_lot: bool, game: &mut Game) {
        with_copy::<_, STACK_CARDS, _>(&self.template.values, |values| {
            self.template.deal_values(keys.deal, values);
            with_copy::<_, STACK_SEATS, _>(&self.turns, |turns| {
                if by_lot {
                    Rng::new(keys.order).shuffle(turns);
                }
                game.restart(values, &self.template.capitals, turns);
            });
        });
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::game::Policy;

    fn dealer(layout: &str, settings: &str, order: Order) -> Dealer {
        let mut rules = Rules::default();
        rules.apply_toml(settings).unwrap();
        Dealer::new(&Layout::parse(layout).unwrap(), &rules, &order, 3).unwrap()
    }

    fn values(game: &Game) -> Vec<u16> {
        game.board().cells().iter().filter_map(|&cell| game.value(cell)).collect()
    }

    #[test]
    fn dealing_into_an_old_game_gives_the_game_of_the_deal() {
        let record = r#"{"grid": ["19@1 4 3", "7 0 19@2"], "moves": ["annex b1"]}"#;
        for dealer in [
            dealer("8x8", "", Order::Lot),
            dealer("9x6", "values = 'uniform'\nplacement = 'random'", Order::Farthest),
            dealer("settlement-54", "", Order::Lot),
            dealer("settlement", "", Order::Farthest).placement(2).unwrap(),
            dealer("empires", "width = 8\nheight = 8\nland = 1", Order::Lot),
            dealer("empires", "width = 30\nheight = 20", Order::Lot).placement(1).unwrap(),
            dealer(record, "", Order::Fixed),
        ] {
            let mut game = dealer.deal(0).unwrap().game();
            for (number, keys) in (5..40).zip(dealer.keys(5)) {
                let deal = dealer.deal(number).unwrap();
                let mut fresh = deal.game();
                dealer.redeal(&keys, &mut game).unwrap();
                assert_eq!((values(&game), game.order()), (values(&fresh), fresh.order()));
                game.playout_with_key(Policy::Random, keys.play);
                fresh.playout_with_key(Policy::Random, deal.play_key());
                let end = |game: &Game| (game.moves_played(), game.winners());
                assert_eq!(end(&game), end(&fresh));
            }
        }
    }

    #[test]
    fn the_shuffled_deck_describes_the_same_deals() {
        let scattered = dealer("9x7", "placement = 'random'", Order::Lot);
        assert!(scattered.shuffled_deck().is_none());
        assert!(dealer("8x8", "values = 'uniform'", Order::Lot).shuffled_deck().is_none());
        for dealer in [dealer("8x8", "", Order::Lot), scattered.placement(3).unwrap()] {
            let deck = dealer.shuffled_deck().unwrap();
            assert!(deck.by_lot && deck.capitals.iter().all(|&at| deck.fixed[at as usize] == 19));
            for (number, keys) in (0..20).zip(dealer.keys(0)) {
                let (mut pile, mut turns) = (deck.values.to_vec(), deck.turns.to_vec());
                Rng::new(keys.deal).shuffle(&mut pile);
                Rng::new(keys.order).shuffle(&mut turns);
                let mut table = deck.fixed.to_vec();
                deck.cells.iter().zip(pile).for_each(|(&at, value)| table[at as usize] = value);
                let game = dealer.deal(number).unwrap().game();
                assert_eq!((values(&game), game.order()), (table, &turns[..]));
                assert_eq!(game.board(), deck.game.board());
            }
        }
    }
}
