//! The legal moves, and what each does to the mover.

use std::cmp::Ordering;
use std::fmt;

use super::figures::{self, numbered};
use super::table::Table;
use crate::game::{Game, Move, Seat, View};
use crate::rng::Rng;

/// The legal moves, numbered from 1, with the mover's points and strength after each.
///
/// It is made from a [`View`], so it cannot give away a face-down card.
#[derive(Clone, Copy, Debug)]
pub(super) struct Choices<'a> {
    view: View<'a>,
}

impl<'a> Choices<'a> {
    /// The choices of the seat that is to move.
    pub(super) fn new(view: View<'a>) -> Self {
        Self { view }
    }

    /// Points, strength and a remark, after a move whose result is certain.
    fn effect(&self, mut game: Game, chosen: Move) -> [String; 3] {
        let seat = self.view.seat();
        if game.play(chosen).is_err() {
            return Default::default();
        }
        let change = match game.strength(seat).cmp(&self.view.strength(seat)) {
            Ordering::Greater => "stronger",
            Ordering::Less => "weaker",
            Ordering::Equal => "no change",
        };
        let outlook =
            match (game.shares().map(|all| all[game.side(seat)]), &threats(&game, seat)[..]) {
                (Some(1.0), _) => "; wins the game".to_owned(),
                (Some(0.0), _) => "; loses the game".to_owned(),
                (Some(_), _) => "; ends the game in a tie".to_owned(),
                (None, []) => String::new(),
                (None, rivals) => format!("; open to attack by {}", numbered("seat", rivals)),
            };
        let strength = figures::strength(game.strength(seat));
        [game.points(seat).to_string(), strength, format!("{change}{outlook}")]
    }

    /// The same for annexing any face-down card.
    fn gamble(&self) -> [String; 3] {
        let (view, unseen) = (self.view, self.view.unseen());
        let (points, now) = (view.points(view.seat()), view.strength(view.seat()));
        let after = |&value: &u16| view.rules().strength.of(points + u64::from(value));
        let count =
            |change| unseen.iter().filter_map(after).filter(|s| s.cmp(&now) == change).count();
        let (stronger, weaker) = (count(Ordering::Greater), count(Ordering::Less));
        let odds =
            format!("of {} unseen, {stronger} make it stronger and {weaker} weaker", unseen.len());
        ["?".to_owned(), "?".to_owned(), odds]
    }
}

/// The rivals that border a seat and beat it.
fn threats(game: &Game, seat: Seat) -> Vec<Seat> {
    let is_threat = |&other: &Seat| game.side(other) != game.side(seat) && game.beats(other, seat);
    figures::around(game, seat).into_iter().filter(is_threat).collect()
}

/// A table, which is empty once the game is over.
impl fmt::Display for Choices<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.view.is_over() {
            return Ok(());
        }
        // Any sample will do: no move that is tried on it turns up a card.
        let (game, gamble) = (self.view.sample(&mut Rng::new(0)), self.gamble());
        let mut table = Table::new([">no.", "move", ">points", ">strength", "effect"]);
        for (number, chosen) in (1u32..).zip(self.view.legal_moves()) {
            let effect = match chosen {
                Move::Annex(cell) if self.view.value(cell).is_none() => gamble.clone(),
                _ => self.effect(game.clone(), chosen),
            };
            table.row([number.to_string(), chosen.to_string()].into_iter().chain(effect));
        }
        writeln!(f, "{}", table.finish())
    }
}
