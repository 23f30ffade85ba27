//! Positions as arrays and moves as numbers.

use std::fmt::Display;
use std::ops::Range;

use serde::{Deserialize, Serialize};

use crate::error::{Error, Result, bail, error};
use crate::game::{Move, Step, View};
use crate::limits;
use crate::rng::Rng;
use crate::rules::{Cards, Conquest, Sequence};
use crate::setup::Dealer;

/// Turns positions into observations, and moves into actions.
///
/// Seats are counted from the observer, so that one network can play any seat. Nothing in an
/// observation depends on where a face-down card lies. An array for several positions is flat,
/// with one row after another.
///
/// ```
/// use digit_kings::rl::Encoding;
///
/// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 4 7 19@2"]}"#)?.game();
/// let view = game.view(&[]);
/// let encoding = Encoding::of(&view);
/// let (_, values) = encoding.fields().find(|(name, _)| *name == "value").unwrap();
/// assert_eq!(encoding.observations(&[view])?[values], [19, 4, 7, 19]);
/// assert_eq!(encoding.masks(&[view])?, [false, true, false, false, false, false]);
/// assert_eq!(encoding.to_move(&view, 1)?.to_string(), "annex b1");
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Encoding {
    pub(super) cells: usize,
    pub(super) seats: usize,
    /// Whether an attack names a cell rather than a seat.
    pub(super) by_border: bool,
    pub(super) has_treaties: bool,
    pub(super) is_hidden: bool,
    /// Whether the order of the turns differs from round to round.
    #[serde(default)]
    pub(super) rounds_differ: bool,
}

impl Encoding {
    /// The encoding of this game, and of all others with its rules and as many cells and seats.
    #[inline]
    pub fn of(view: &View<'_>) -> Self {
        let rules = view.rules();
        Self {
            cells: view.board().cells().len(),
            seats: view.seats(),
            by_border: rules.conquest == Conquest::Border,
            has_treaties: rules.treaties && view.seats() > 2,
            is_hidden: rules.cards == Cards::Hidden,
            rounds_differ: rules.sequence != Sequence::Cycle,
        }
    }

    /// The encoding of all a dealer's games.
    ///
    /// # Errors
    /// If the games differ in their number of seats, or are over before they begin.
    pub fn of_dealer(dealer: &Dealer) -> Result<Self> {
        if dealer.seats_vary() {
            bail!(Setup, "maps differ in their number of seats; for arrays set players");
        }
        let game = dealer.deal(0)?.game();
        if game.is_over() {
            bail!(Setup, "the game is over, so no move is left");
        }
        let encoding = Self::of(&game.view(&[]));
        encoding.check_rows(1).map(|()| encoding)
    }

    /// The number of cells.
    pub fn cells(&self) -> usize {
        self.cells
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.seats
    }

    /// The length of an observation.
    #[inline]
    pub fn observation_size(&self) -> usize {
        self.observation_fields().map(|(_, size)| size).sum()
    }

    /// The number of actions.
    #[inline]
    pub fn action_count(&self) -> usize {
        self.action_fields().iter().map(|(_, size)| size).sum()
    }

    /// The name of each part of an observation, and where it lies.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> + use<> {
        ranges(self.observation_fields())
    }

    /// Each kind of move, and its actions.
    pub fn actions(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> + use<> {
        ranges(self.action_fields().into_iter())
    }

    /// For each position and action, whether the action is legal.
    ///
    /// # Errors
    /// As [`Encoding::observations`].
    pub fn masks(&self, views: &[View<'_>]) -> Result<Vec<bool>> {
        self.check(views)?;
        let mut masks = vec![false; views.len() * self.action_count()];
        for (view, mask) in views.iter().zip(masks.chunks_mut(self.action_count())) {
            self.mark_legal(view, mask);
        }
        Ok(masks)
    }

    /// The move that an action stands for, legal or not.
    ///
    /// # Errors
    /// If the game has another encoding, or there is no such action.
    pub fn to_move(&self, view: &View<'_>, action: usize) -> Result<Move> {
        self.check(&[*view])?;
        let step = self.step(view, action).ok_or_else(|| self.no_such_action(action))?;
        Ok(step.to_move(view.board()))
    }

    /// The action of a legal move.
    ///
    /// # Errors
    /// If the game has another encoding, or the move is illegal.
    pub fn to_action(&self, view: &View<'_>, chosen: Move) -> Result<usize> {
        self.check(&[*view])?;
        let step = match Step::of(chosen, view.board()) {
            Some(step) if view.is_legal(chosen) => step,
            // Only a whole position can say why a move is illegal.
            _ => view.sample(&mut Rng::new(0)).check(chosen)?,
        };
        Ok(self.action(view.seat().index(), step))
    }

    pub(super) fn check(&self, views: &[View<'_>]) -> Result<()> {
        if views.iter().any(|view| Self::of(view) != *self) {
            bail!(
                Setup,
                "this game differs from the encoding's in its cells, its seats or its rules"
            );
        }
        self.check_rows(views.len())
    }

    /// The positions that are evaluated or handed out at once, which bounds the memory.
    pub(super) fn rows_per_chunk(&self) -> usize {
        let floats = self.action_count() + self.seats();
        // An observation, a mask, a policy, an outcome, an action and a game's number.
        let bytes = 2 * self.observation_size() + self.action_count() + 4 * floats + 4 + 8;
        (limits::CHUNK_BYTES / bytes).max(1)
    }

    /// Checks that the observations and masks of so many positions are within the limit.
    pub(super) fn check_rows(&self, rows: usize) -> Result<()> {
        let (each, limit) = (self.observation_size() + self.action_count(), limits::ARRAY_ENTRIES);
        if each.saturating_mul(rows) > limit {
            bail!(
                Limit,
                "{rows} games of {each} entries each are above the limit of {limit} in all"
            );
        }
        Ok(())
    }
}

// Moves as numbers. Other seats are counted from the mover, so one policy can play any seat.
impl Encoding {
    /// Each kind of move and how many actions it has, in their order.
    #[inline]
    fn action_fields(self) -> [(&'static str, usize); 4] {
        let others = self.seats - 1;
        [
            ("annex", self.cells),
            ("attack", if self.by_border { self.cells } else { others }),
            ("give", if self.has_treaties { others * self.cells } else { 0 }),
            ("pass", 1),
        ]
    }

    /// The action of a legal step.
    #[inline(always)]
    pub(super) fn action(self, mover: usize, step: Step) -> usize {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let other = |seat: usize| self.offset(mover, seat) - 1;
        match step {
            Step::Annex(cell) => cell as usize,
            Step::Attack(seat) => annexes + other(seat as usize),
            Step::AttackCell(cell) => annexes + cell as usize,
            Step::Give(seat, cell) => {
                annexes + attacks + other(seat.into()) * self.cells + cell as usize
            }
            Step::Pass => annexes + attacks + gifts,
        }
    }

    /// The step of an action, legal or not, unless there is no such action.
    #[inline(always)]
    pub(super) fn step(self, view: &View<'_>, action: usize) -> Option<Step> {
        let [(_, annexes), (_, attacks), (_, gifts), _] = self.action_fields();
        let other = |place| self.seat_after(view.seat().index(), place + 1);
        let Some(action) = action.checked_sub(annexes) else {
            return Some(Step::Annex(action as u32));
        };
        Some(match action.checked_sub(attacks) {
            None if self.by_border => Step::AttackCell(action as u32),
            None => Step::Attack(other(action) as u32),
            Some(at) if at < gifts => {
                Step::Give(other(at / self.cells) as u16, (at % self.cells) as u32)
            }
            Some(at) => return (at == gifts).then_some(Step::Pass),
        })
    }

    /// Sets the flag of each legal action.
    #[inline(always)]
    pub(super) fn mark_legal(self, view: &View<'_>, mask: &mut [bool]) {
        let mover = view.seat().index();
        view.each_step(
            #[inline(always)]
            move |step| mask[self.action(mover, step)] = true,
        );
    }

    pub(super) fn no_such_action(self, action: impl Display) -> Error {
        error!(Setting, "there is no action {action}, only 0 to {}", self.action_count() - 1)
    }

    /// `(seat + offset) % seats` without a division. `offset` is less than `seats`.
    #[inline]
    pub(super) fn seat_after(self, seat: usize, offset: usize) -> usize {
        let index = seat + offset;
        if index < self.seats { index } else { index - self.seats }
    }

    /// The inverse of `seat_after`: how far `other` is after `seat`.
    #[inline]
    pub(super) fn offset(self, seat: usize, other: usize) -> usize {
        other + if other < seat { self.seats } else { 0 } - seat
    }
}

/// Lays parts of given lengths end to end.
fn ranges(
    lengths: impl Iterator<Item = (&'static str, usize)>,
) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    lengths.scan(0, |end, (name, length)| {
        *end += length;
        Some((name, *end - length..*end))
    })
}
