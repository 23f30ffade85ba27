//! The public form of observations and actions.

use std::ops::Range;

use super::observation::BoardPlanes;
use super::shape::Shape;
use crate::error::{Result, bail};
use crate::game::{Move, Seat, Step, View};
use crate::limits;
use crate::rng::Rng;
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
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Encoding(pub(super) Shape);

/// An encoding as the JSON that Python's pickles hold.
pub fn pickle_encoding(encoding: &Encoding) -> serde_json::Result<String> {
    serde_json::to_string(&encoding.0)
}

/// The inverse of [`pickle_encoding`].
pub fn unpickle_encoding(json: &str) -> serde_json::Result<Encoding> {
    serde_json::from_str(json).map(Encoding)
}

impl Encoding {
    /// The encoding of this game, and of all others with its rules and as many cells and seats.
    pub fn of(view: &View<'_>) -> Self {
        Self(Shape::of(view))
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
        self.0.cells
    }

    /// The number of seats.
    pub fn seats(&self) -> usize {
        self.0.seats
    }

    /// The length of an observation.
    pub fn observation_size(&self) -> usize {
        self.0.observation_size()
    }

    /// The number of actions.
    pub fn action_count(&self) -> usize {
        self.0.action_count()
    }

    /// The name of each part of an observation, and where it lies.
    pub fn fields(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> + use<> {
        ranges(self.0.observation_fields())
    }

    /// Each kind of move, and its actions.
    pub fn actions(&self) -> impl Iterator<Item = (&'static str, Range<usize>)> + use<> {
        ranges(self.0.action_fields().into_iter())
    }

    /// What a seat sees, whether or not it is to move.
    ///
    /// # Errors
    /// If the game has another encoding, or no such seat.
    pub fn observation(&self, view: &View<'_>, seat: Seat) -> Result<Vec<i16>> {
        self.check(&[*view])?;
        if seat.index() >= self.seats() {
            bail!(Setting, "there is no seat {seat}, only 1 to {}", self.seats());
        }
        let (mut planes, mut entries) = (BoardPlanes::default(), Vec::new());
        planes.rebuild(self.0, view);
        planes.write(self.0, view, seat.index(), &mut entries);
        Ok(entries)
    }

    /// For each position, what the seat to move sees.
    ///
    /// # Errors
    /// If a game has another encoding, or the array would be above the limit.
    pub fn observations(&self, views: &[View<'_>]) -> Result<Vec<i16>> {
        self.check(views)?;
        let mut planes = BoardPlanes::default();
        let mut entries = Vec::with_capacity(views.len() * self.observation_size());
        for view in views {
            planes.rebuild(self.0, view);
            planes.write(self.0, view, view.seat().index(), &mut entries);
        }
        Ok(entries)
    }

    /// For each position and action, whether the action is legal.
    ///
    /// # Errors
    /// As [`Encoding::observations`].
    pub fn masks(&self, views: &[View<'_>]) -> Result<Vec<bool>> {
        self.check(views)?;
        let mut masks = vec![false; views.len() * self.action_count()];
        for (view, mask) in views.iter().zip(masks.chunks_mut(self.action_count())) {
            self.0.mark_legal(view, mask);
        }
        Ok(masks)
    }

    /// The move that an action stands for, legal or not.
    ///
    /// # Errors
    /// If the game has another encoding, or there is no such action.
    pub fn to_move(&self, view: &View<'_>, action: usize) -> Result<Move> {
        self.check(&[*view])?;
        let step = self.0.step(view, action).ok_or_else(|| self.0.no_such_action(action))?;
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
        Ok(self.0.action(view.seat().index(), step))
    }

    pub(super) fn check(&self, views: &[View<'_>]) -> Result<()> {
        if views.iter().any(|view| Shape::of(view) != self.0) {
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

/// Lays parts of given lengths end to end.
fn ranges(
    lengths: impl Iterator<Item = (&'static str, usize)>,
) -> impl Iterator<Item = (&'static str, Range<usize>)> {
    lengths.scan(0, |end, (name, length)| {
        *end += length;
        Some((name, *end - length..*end))
    })
}
