//! Why a move is not legal. This file only explains what `rules` has refused, and decides nothing.

use IllegalMove::*;

use super::{Game, Move, Seat};
use crate::error::{Error, error};
use crate::grid::Cell;
use crate::rules::{Conquest, Sides};

/// Why a move is not legal: the first requirement that it fails.
///
/// [`Game::why_illegal`] gives it. It is also the [`source`](std::error::Error::source) of the
/// error from [`Game::play`], whose message names the cells, seats and strengths.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, serde::Serialize, thiserror::Error)]
#[serde(rename_all = "snake_case")]
#[error("{self:?}")]
#[non_exhaustive]
pub enum IllegalMove {
    /// The game is over.
    GameOver,
    /// These rules have no move of that kind.
    NotInRules,
    /// The square is no cell of the board.
    NoSuchCell,
    /// The game has no such seat.
    NoSuchSeat,
    /// The seat is out.
    SeatIsOut,
    /// The move is aimed at the mover's own seat, or attacks its partner.
    OwnSide,
    /// The cell or the empire does not neighbour the seat that would take it.
    NotAdjacent,
    /// The cell to annex has an owner.
    CellIsOwned,
    /// The cell to attack is neutral.
    CellIsNeutral,
    /// The mover's strength is not enough for the attack.
    TooWeak,
    /// A treaty needs at least three seats to be in.
    TooFewSeats,
    /// In pairs a treaty is made only with the partner.
    NotPartner,
    /// The cell to give is not the mover's.
    NotOwnCell,
    /// The cell to give is the mover's capital.
    CellIsCapital,
    /// One of the two seats would not gain from the treaty.
    NoMutualGain,
    /// A seat may pass only when it can neither annex nor attack.
    MustMove,
}

/// A reason, and its words for this position.
type Refusal = (IllegalMove, String);

/// Refuses the move with a reason and some words, unless a condition holds.
macro_rules! require {
    ($holds:expr, $reason:ident, $($words:tt)+) => {
        if !$holds {
            return Err(($reason, format!($($words)+)));
        }
    };
}

impl Game {
    /// Why the seat whose turn it is may not make a move, or `None` if it may.
    ///
    /// ```
    /// use digit_kings::game::IllegalMove;
    ///
    /// let game = digit_kings::Record::parse(r#"{"grid": ["19@1 8 19@2"]}"#)?.game();
    /// assert_eq!(game.why_illegal("attack 2".parse()?), Some(IllegalMove::NotAdjacent));
    /// assert_eq!(game.why_illegal("annex b1".parse()?), None);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn why_illegal(&self, chosen: Move) -> Option<IllegalMove> {
        (!self.is_legal(chosen)).then(|| self.explain(chosen).0)
    }

    /// The error for a move that the rules have refused.
    #[cold]
    pub(super) fn refusal(&self, chosen: Move) -> Error {
        let (reason, words) = self.explain(chosen);
        error!(IllegalMove, source = reason, "{chosen} is not legal: {words}")
    }

    fn explain(&self, chosen: Move) -> Refusal {
        let checked = match (self.to_move(), chosen) {
            (None, _) => Err((GameOver, "the game is over".into())),
            (Some(mover), Move::Annex(cell)) => self.check_annex(mover, cell),
            (Some(mover), Move::Attack(seat)) => self.check_attack(mover, seat),
            (Some(mover), Move::AttackCell(cell)) => self.check_cell_attack(mover, cell),
            (Some(mover), Move::Give(seat, cell)) => self.check_treaty(mover, seat, cell),
            (Some(mover), Move::Pass) => Err((
                MustMove,
                format!("seat {mover} may pass only when it can neither annex nor attack"),
            )),
        };
        checked.err().unwrap_or_else(|| (NotInRules, "the rules forbid it".into()))
    }

    fn check_annex(&self, mover: Seat, cell: Cell) -> Result<(), Refusal> {
        if let Some(owner) = self.owner(cell) {
            return Err((CellIsOwned, format!("{cell} belongs to seat {owner}")));
        }
        self.check_touch(cell, mover)
    }

    fn check_attack(&self, mover: Seat, seat: Seat) -> Result<(), Refusal> {
        let is_whole = self.rules().conquest == Conquest::Whole;
        require!(is_whole, NotInRules, "with border conquest an attack names a cell");
        self.check_rival(mover, seat)?;
        let borders = self.borders(mover, seat);
        require!(borders, NotAdjacent, "seat {seat} does not border seat {mover}");
        Err(self.too_weak(mover, seat))
    }

    fn check_cell_attack(&self, mover: Seat, cell: Cell) -> Result<(), Refusal> {
        let is_border = self.rules().conquest == Conquest::Border;
        require!(is_border, NotInRules, "with whole conquest an attack names a seat");
        self.check_touch(cell, mover)?;
        let owner =
            self.owner(cell).ok_or_else(|| (CellIsNeutral, format!("{cell} is neutral")))?;
        self.check_rival(mover, owner)?;
        Err(self.too_weak(mover, owner))
    }

    fn check_treaty(&self, mover: Seat, seat: Seat, cell: Cell) -> Result<(), Refusal> {
        require!(self.rules().treaties, NotInRules, "these rules have no treaties");
        require!(self.seats_in() >= 3, TooFewSeats, "a treaty needs at least three seats to be in");
        self.check_other(mover, seat)?;
        let may_deal = self.rules().sides == Sides::Solo || self.side(seat) == self.side(mover);
        require!(may_deal, NotPartner, "in pairs a treaty is made only with the partner");
        let (owner, capital) = (self.owner(cell), self.capital(mover));
        require!(owner == Some(mover), NotOwnCell, "{cell} does not belong to seat {mover}");
        require!(capital != Some(cell), CellIsCapital, "{cell} is the capital of seat {mover}");
        self.check_touch(cell, seat)?;
        let value = i64::from(self.value(cell).unwrap_or(0));
        let change = |seat: Seat, by: i64| {
            let after = self.rules().strength_of(self.points(seat).saturating_add_signed(by));
            format!("seat {seat} from {} to {}", self.strength(seat), after.unwrap_or(0.into()))
        };
        let (own, theirs) = (change(mover, -value), change(seat, value));
        Err((NoMutualGain, format!("both must gain, and it takes {own} and {theirs}")))
    }

    fn check_other(&self, mover: Seat, seat: Seat) -> Result<(), Refusal> {
        require!(seat.index() < self.seats(), NoSuchSeat, "there is no seat {seat}");
        require!(seat != mover, OwnSide, "seat {seat} is the mover");
        require!(self.is_in(seat), SeatIsOut, "seat {seat} is out");
        Ok(())
    }

    fn check_rival(&self, mover: Seat, seat: Seat) -> Result<(), Refusal> {
        self.check_other(mover, seat)?;
        let is_rival = self.side(seat) != self.side(mover);
        require!(is_rival, OwnSide, "seat {seat} is the mover's partner");
        Ok(())
    }

    fn check_touch(&self, cell: Cell, seat: Seat) -> Result<(), Refusal> {
        require!(self.board().index(cell).is_some(), NoSuchCell, "{cell} is no cell of the board");
        let touches = self.board().neighbours(cell).any(|near| self.owner(near) == Some(seat));
        require!(touches, NotAdjacent, "{cell} neighbours no cell of seat {seat}");
        Ok(())
    }

    fn too_weak(&self, mover: Seat, rival: Seat) -> Refusal {
        let (own, theirs) = (self.strength(mover), self.strength(rival));
        let fails = if self.rules().equal_attacks { "is beaten by" } else { "does not beat" };
        let theirs = format!("that of seat {rival}, {theirs}");
        (TooWeak, format!("the strength of seat {mover}, {own}, {fails} {theirs}"))
    }
}
