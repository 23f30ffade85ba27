//! Why a move is not legal, in words. It only explains what `rules` has refused, and decides nothing.

use super::{Game, Move, Seat};
use crate::error::{Error, error};
use crate::grid::Cell;
use crate::rules::{Conquest, Sides};

/// The reason of the first requirement that fails.
type Check = Result<(), String>;

macro_rules! require {
    ($holds:expr, $($reason:tt)+) => {
        if !$holds {
            return Err(format!($($reason)+));
        }
    };
}

impl Game {
    /// The error for a move that the rules have refused.
    #[cold]
    pub(super) fn refusal(&self, chosen: Move) -> Error {
        let reason = match (self.to_move(), chosen) {
            (None, _) => Err("the game is over".to_owned()),
            (Some(mover), Move::Annex(cell)) => self.check_annex(mover, cell),
            (Some(mover), Move::Attack(seat)) => self.check_attack(mover, seat),
            (Some(mover), Move::AttackCell(cell)) => self.check_cell_attack(mover, cell),
            (Some(mover), Move::Give(seat, cell)) => self.check_treaty(mover, seat, cell),
            (Some(mover), Move::Pass) => {
                Err(format!("seat {mover} may pass only when it can neither annex nor attack"))
            }
        };
        let reason = reason.err().unwrap_or_else(|| "the rules forbid it".to_owned());
        error!(IllegalMove, "{chosen} is not legal: {reason}")
    }

    fn check_annex(&self, mover: Seat, cell: Cell) -> Check {
        if let Some(owner) = self.owner(cell) {
            return Err(format!("{cell} belongs to seat {owner}"));
        }
        self.check_touch(cell, mover)
    }

    fn check_attack(&self, mover: Seat, seat: Seat) -> Check {
        let is_whole = self.rules().conquest == Conquest::Whole;
        require!(is_whole, "with border conquest an attack names a cell");
        self.check_rival(mover, seat)?;
        let mut theirs = self.board().cells().iter().filter(|&&at| self.owner(at) == Some(seat));
        let borders = theirs.any(|&cell| self.touches(cell, mover));
        require!(borders, "seat {seat} does not border seat {mover}");
        Err(self.too_weak_message(mover, seat))
    }

    fn check_cell_attack(&self, mover: Seat, cell: Cell) -> Check {
        let is_border = self.rules().conquest == Conquest::Border;
        require!(is_border, "with whole conquest an attack names a seat");
        self.check_touch(cell, mover)?;
        let owner = self.owner(cell).ok_or_else(|| format!("{cell} is neutral"))?;
        self.check_rival(mover, owner)?;
        Err(self.too_weak_message(mover, owner))
    }

    fn check_treaty(&self, mover: Seat, seat: Seat, cell: Cell) -> Check {
        require!(self.rules().treaties, "these rules have no treaties");
        let seats_in = self.order().iter().filter(|&&seat| self.is_in(seat)).count();
        require!(seats_in >= 3, "a treaty needs at least three seats to be in");
        self.check_other(mover, seat)?;
        let is_partner = self.rules().sides == Sides::Solo || self.side(seat) == self.side(mover);
        require!(is_partner, "in pairs a treaty is made only with the partner");
        require!(self.owner(cell) == Some(mover), "{cell} does not belong to seat {mover}");
        require!(self.capital(mover) != Some(cell), "{cell} is the capital of seat {mover}");
        self.check_touch(cell, seat)?;
        let value = i64::from(self.value(cell).unwrap_or(0));
        let change = |seat: Seat, by: i64| {
            let after = self.rules().strength_of(self.points(seat).saturating_add_signed(by));
            format!("seat {seat} from {} to {}", self.strength(seat), after.unwrap_or(0.into()))
        };
        Err(format!(
            "both must gain, and it takes {} and {}",
            change(mover, -value),
            change(seat, value)
        ))
    }

    fn check_other(&self, mover: Seat, seat: Seat) -> Check {
        require!(seat.index() < self.seats(), "there is no seat {seat}");
        require!(seat != mover, "seat {seat} is the mover");
        require!(self.is_in(seat), "seat {seat} is out");
        Ok(())
    }

    fn check_rival(&self, mover: Seat, seat: Seat) -> Check {
        self.check_other(mover, seat)?;
        require!(self.side(seat) != self.side(mover), "seat {seat} is the mover's partner");
        Ok(())
    }

    fn check_touch(&self, cell: Cell, seat: Seat) -> Check {
        require!(self.board().index(cell).is_some(), "{cell} is no cell of the board");
        require!(self.touches(cell, seat), "{cell} neighbours no cell of seat {seat}");
        Ok(())
    }

    fn touches(&self, cell: Cell, seat: Seat) -> bool {
        self.board().neighbours(cell).any(|near| self.owner(near) == Some(seat))
    }

    fn too_weak_message(&self, mover: Seat, rival: Seat) -> String {
        let (own, theirs) = (self.strength(mover), self.strength(rival));
        let fails = if self.rules().equal_attacks { "is beaten by" } else { "does not beat" };
        format!("the strength of seat {mover}, {own}, {fails} that of seat {rival}, {theirs}")
    }
}
