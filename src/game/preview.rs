//! What a move would do, and who could attack whom: what a player wants to know before moving.

use super::{Game, Move, Seat, Territory, View, on_state};
use crate::error::Result;
use crate::grid::Cell;
use crate::rng::Rng;
use crate::strength::Strength;

/// What a legal move would do to the mover. Nothing in it depends on where a face-down card lies.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Preview {
    /// The seat that is attacked, or that is given a cell.
    pub other: Option<Seat>,
    /// The cells that change hands, in reading order.
    pub cells: Vec<Cell>,
    /// The mover's points afterwards, unless the move turns up a face-down card.
    pub points: Option<u64>,
    /// The strength of those points.
    pub strength: Option<Strength>,
    /// The rivals that [could then attack](Game::attackers) the mover. For a face-down card, those
    /// that could after at least one of the unseen cards.
    pub attackers: Vec<Seat>,
    /// The chance that some rival could: 0 or 1, or for a face-down card the fraction of the unseen
    /// cards that allow it.
    pub risk: f64,
    /// The share of the mover's side, if the move ends the game and turns up no card.
    pub share: Option<f64>,
}

impl View<'_> {
    /// What a move would do, without making it.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["9 19@1 1 19@2"]}"#)?.game();
    /// let preview = game.view(&[]).preview("annex c1".parse()?)?;
    /// assert_eq!((preview.points, preview.attackers), (Some(20), vec!["2".parse()?]));
    /// assert!(game.view(&[]).preview("annex a1".parse()?)?.attackers.is_empty());
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    ///
    /// # Errors
    /// If the move is illegal, as [`Game::play`].
    pub fn preview(&self, chosen: Move) -> Result<Preview> {
        let (seat, mut game) = (self.seat(), self.sample(&mut Rng::new(0)));
        game.check(chosen)?;
        let (other, cells) = (game.other_party(chosen), game.cells_moved_by(chosen));
        game.play_unchecked(chosen);

        let is_known = chosen.cell().is_none_or(|cell| self.value(cell).is_some());
        let totals: Vec<u64> = match is_known {
            true => vec![game.points(seat)],
            false => {
                self.unseen().iter().map(|&card| self.points(seat) + u64::from(card)).collect()
            }
        };
        let by_total: Vec<_> = totals.iter().map(|&total| game.attackers_at(seat, total)).collect();
        let unsafe_totals = by_total.iter().filter(|attackers| !attackers.is_empty()).count();
        Ok(Preview {
            other,
            cells,
            points: is_known.then(|| game.points(seat)),
            strength: is_known.then(|| game.strength(seat)),
            // Whoever can attack a stronger empire can attack a weaker one.
            attackers: by_total.into_iter().max_by_key(Vec::len).unwrap_or_default(),
            risk: unsafe_totals as f64 / totals.len() as f64,
            share: game.share(seat).filter(|_| is_known),
        })
    }
}

impl Game {
    /// The rivals that could attack a seat if it were their turn, in seat order. There are none
    /// once the game is over.
    ///
    /// ```
    /// let game = digit_kings::Record::parse(r#"{"grid": ["20@1 19@2"]}"#)?.game();
    /// assert_eq!(game.attackers("1".parse()?), ["2".parse()?]);
    /// # Ok::<(), digit_kings::Error>(())
    /// ```
    pub fn attackers(&self, seat: Seat) -> Vec<Seat> {
        self.attackers_at(seat, self.points(seat))
    }

    /// The attackers that a seat would have with so many points.
    fn attackers_at(&self, seat: Seat, points: u64) -> Vec<Seat> {
        if self.is_over() || !self.is_in(seat) {
            return Vec::new();
        }
        on_state!(&self, |state, cx| {
            let (seat, rank) = (seat.index(), cx.ranks.of(points as u32));
            let is_attacker =
                |other| cx.are_rivals(seat, other) && cx.may_attack(state.empire(other).rank, rank);
            state.land.bordering(seat, is_attacker).map(Seat::at).collect()
        })
    }

    /// The seat that a move takes from or gives to.
    pub(crate) fn other_party(&self, chosen: Move) -> Option<Seat> {
        match chosen {
            Move::Attack(seat) | Move::Give(seat, _) => Some(seat),
            Move::AttackCell(cell) => self.owner(cell),
            Move::Annex(_) | Move::Pass => None,
        }
    }

    /// The cells that a legal move passes to another owner.
    pub(crate) fn cells_moved_by(&self, chosen: Move) -> Vec<Cell> {
        let step = self.check(chosen).ok();
        match step.and_then(|step| on_state!(&self, |state, _| state.loser(step))) {
            Some(loser) => self.empire(Seat::at(loser)).iter().collect(),
            None => chosen.cell().into_iter().collect(),
        }
    }
}
