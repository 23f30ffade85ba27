//! What a move did, and why, in words.

use std::cmp::Ordering;
use std::collections::BTreeMap;

use super::legal_moves;
use crate::cards::Card;
use crate::error::Result;
use crate::game::{Game, Move, Seat, View};
use crate::grid::Cell;
use crate::report::text_board::face;
use crate::report::words::{capitalised, counted, with_commas};
use crate::rules::Contest;
use crate::setup::Deal;
use crate::strength::Strength;

/// Tells moves in sentences, for the terminal, the pages and the browser app.
///
/// The sentences are plain text, which a page must escape. They name no card that is still face down.
///
/// ```
/// use digit_kings::report::Narrator;
///
/// let record = digit_kings::Record::parse(r#"{"grid": ["19@1 1 19@2"]}"#)?;
/// let (narrator, mut game) = (Narrator::new(record.deal()).name("1".parse()?, "you"), record.game());
/// assert_eq!(
///     narrator.play(&mut game, "annex b1".parse()?)?,
///     "You annexed b1, worth 1, and grew weaker: 19 points (10/18) became 20 (2/18)."
/// );
/// # Ok::<(), digit_kings::Error>(())
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Narrator<'a> {
    deal: &'a Deal,
    names: BTreeMap<Seat, String>,
}

/// An empire before a move.
#[derive(Clone, Copy)]
struct Before {
    seat: Seat,
    cells: usize,
    points: u64,
    strength: Strength,
}

impl Before {
    fn of(game: &Game, seat: Seat) -> Self {
        Self {
            seat,
            cells: game.cells(seat),
            points: game.points(seat),
            strength: game.strength(seat),
        }
    }

    /// `grew weaker: 19 points (10/18) became 20 (2/18)`.
    fn change(self, after: &Game) -> String {
        let (points, strength) = (after.points(self.seat), after.strength(self.seat));
        let verb = match strength.cmp(&self.strength) {
            Ordering::Greater => "grew stronger",
            Ordering::Less => "grew weaker",
            Ordering::Equal => "stayed as strong",
        };
        let before = format!("{} ({})", counted(self.points, "point"), self.strength);
        match points == self.points {
            true => format!("stayed at {before}"),
            false => format!("{verb}: {before} became {} ({strength})", with_commas(points)),
        }
    }
}

impl<'a> Narrator<'a> {
    /// A narrator for the games of a deal. It calls seats `seat 1`, `seat 2` and so on.
    pub fn new(deal: &'a Deal) -> Self {
        Self { deal, names: BTreeMap::new() }
    }

    /// Calls a seat by a name, which may be `you`.
    pub fn name(mut self, seat: Seat, name: impl Into<String>) -> Self {
        self.names.insert(seat, name.into());
        self
    }

    /// Makes a move, and tells what it did to whom, and why it was allowed.
    ///
    /// # Errors
    /// As [`Game::play`].
    pub fn play(&self, game: &mut Game, chosen: Move) -> Result<String> {
        let mover = Before::of(game, game.view(&[]).seat());
        let other = Before::of(game, other_party(game, chosen).unwrap_or(mover.seat));
        let had_choice = chosen == Move::Pass && game.legal_moves().iter().any(is_capture);
        game.play(chosen)?;

        let (who, whom) = (capitalised(&self.called(mover.seat)), self.called(other.seat));
        let (change, card) = (mover.change(game), |cell| self.card(game, cell));
        let attack = || format!("{who} attacked {whom}{}", fight(game, mover, other));
        let spoils = || {
            format!("{}, {}", counted(other.cells as u64, "cell"), counted(other.points, "point"))
        };
        Ok(match chosen {
            Move::Annex(cell) => format!("{who} annexed {}, and {change}.", card(cell)),
            Move::Attack(_) => {
                format!("{}, and took the whole empire ({}). {who} {change}.", attack(), spoils())
            }
            Move::AttackCell(cell) if !game.is_in(other.seat) => format!(
                "{}, and took the capital {cell} and with it the whole empire ({}). {who} {change}.",
                attack(),
                spoils()
            ),
            Move::AttackCell(cell) | Move::Give(_, cell) => {
                let deed = match chosen {
                    Move::Give(..) => format!("{who} gave {}, to {whom} by treaty", card(cell)),
                    _ => format!("{}, and took {}", attack(), card(cell)),
                };
                format!("{deed}. {who} {change}. {} {}.", capitalised(&whom), other.change(game))
            }
            Move::Pass if had_choice => format!("{who} passed."),
            Move::Pass => format!("{who} passed, with nothing to annex or attack."),
        })
    }

    /// What a legal move would do to the mover, as in `weaker; open to attack by seat 2`. For a
    /// face-down card it counts the unseen cards that would help and harm.
    pub fn preview(&self, view: &View<'_>, chosen: Move) -> String {
        legal_moves::remark(*view, chosen)
    }

    fn called(&self, seat: Seat) -> String {
        self.names.get(&seat).cloned().unwrap_or_else(|| format!("seat {seat}"))
    }

    /// `b1, the Q♠ worth 15`, or without playing cards `b1, worth 15`.
    fn card(&self, game: &Game, cell: Cell) -> String {
        let name = match self.deal.card(cell) {
            Some(card @ Card::Suited(..)) => format!("the {} ", face(card)),
            Some(Card::Joker(_)) => "a joker ".to_owned(),
            _ => String::new(),
        };
        format!("{cell}, {name}worth {}", game.value(cell).unwrap_or_default())
    }
}

/// The seat that a move takes from or gives to.
pub(super) fn other_party(game: &Game, chosen: Move) -> Option<Seat> {
    match chosen {
        Move::Attack(seat) | Move::Give(seat, _) => Some(seat),
        Move::AttackCell(cell) => game.owner(cell),
        Move::Annex(_) | Move::Pass => None,
    }
}

fn is_capture(chosen: &Move) -> bool {
    matches!(chosen, Move::Annex(_) | Move::Attack(_) | Move::AttackCell(_))
}

/// Why the attacker won.
fn fight(game: &Game, attacker: Before, defender: Before) -> String {
    let reason = match game.rules().contest {
        _ if attacker.strength == defender.strength => " (the attacker wins a tie)",
        Contest::Weakness => " (the weaker wins)",
        Contest::Strength => "",
    };
    format!(" with strength {} against {}{reason}", attacker.strength, defender.strength)
}
