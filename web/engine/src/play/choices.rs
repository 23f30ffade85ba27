//! What each legal move would do. All comes from a [`View`], so no face-down card can show.

use digit_kings::report::Narrator;
use digit_kings::rules::Conquest;
use digit_kings::{Cell, Game, Move, Rng, Seat, View};
use serde::Serialize;
use serde_json::{Value, json};

use super::standing::{Fill, gain, neighbours};
use crate::Result;

#[derive(Serialize)]
pub struct Choice {
    #[serde(rename = "move")]
    chosen: Move,
    kind: &'static str,
    /// The cell that the move names, if it does.
    cell: Option<String>,
    /// The seat that is attacked, or that is given the cell.
    other: Option<Seat>,
    /// The squares that would change hands.
    squares: Vec<usize>,
    /// The mover's strength afterwards, unless that depends on a face-down card.
    after: Option<Fill>,
    gain: i8,
    /// Who could then attack the mover. After a face-down card, every rival that would border it.
    threats: Vec<Seat>,
    words: String,
}

pub fn square(game: &Game, cell: Cell) -> usize {
    cell.row() * game.board().width() + cell.column()
}

/// The squares that a move passes from one owner to another.
pub fn changed_squares(before: &Game, after: &Game) -> Vec<usize> {
    let cells = before.board().cells().iter().filter(|&&c| before.owner(c) != after.owner(c));
    cells.map(|&cell| square(before, cell)).collect()
}

/// The seat that loses or is given something by a move.
pub fn other_party(game: &Game, chosen: Move) -> Option<Seat> {
    match chosen {
        Move::Attack(seat) | Move::Give(seat, _) => Some(seat),
        Move::AttackCell(cell) => game.owner(cell),
        _ => None,
    }
}

pub fn of(view: &View<'_>, narrator: &Narrator<'_>) -> Result<Vec<Choice>> {
    let (seat, before) = (view.seat(), view.sample(&mut Rng::new(0)));
    let choice = |chosen| {
        let (kind, cell) = match chosen {
            Move::Annex(cell) => ("annex", Some(cell)),
            Move::Attack(_) => ("attack", None),
            Move::AttackCell(cell) => ("attack", Some(cell)),
            Move::Give(_, cell) => ("give", Some(cell)),
            _ => ("pass", None),
        };
        let mut after = before.clone();
        after.play(chosen)?;
        let is_known = cell.is_none_or(|cell| view.value(cell).is_some());
        let points = is_known.then(|| after.points(seat));
        let is_rival = |&other: &Seat| view.side(other) != view.side(seat);
        Ok(Choice {
            chosen,
            kind,
            cell: cell.map(|cell| cell.to_string()),
            other: other_party(&before, chosen),
            squares: changed_squares(&before, &after),
            after: points.map(|points| Fill::of(points, view.rules())),
            gain: points.map_or(0, |points| gain(view.points(seat), points, view.rules())),
            threats: match is_known {
                true => after.attackers(seat),
                false => neighbours(&after, seat).into_iter().filter(is_rival).collect(),
            },
            words: narrator.preview(view, chosen),
        })
    };
    view.legal_moves().into_iter().map(choice).collect()
}

/// Why the mover can neither annex nor attack a cell of the board, unless it is the mover's own.
pub fn refusal(view: &View<'_>, cell: Cell) -> Option<String> {
    view.board().index(cell)?;
    let attempt = match view.owner(cell) {
        None => Move::Annex(cell),
        Some(owner) if owner == view.seat() => return None,
        Some(_) if view.rules().conquest == Conquest::Border => Move::AttackCell(cell),
        Some(owner) => Move::Attack(owner),
    };
    view.sample(&mut Rng::new(0)).play(attempt).err().map(|error| error.to_string())
}

/// What each value among the face-down cards would make of the mover.
pub fn unseen(view: &View<'_>) -> Vec<Value> {
    let (points, rules) = (view.points(view.seat()), view.rules());
    let outcome = |equal: &[u16]| {
        let after = points + u64::from(equal[0]);
        json!({
            "value": equal[0],
            "cards": equal.len(),
            "after": Fill::of(after, rules),
            "gain": gain(points, after, rules),
        })
    };
    view.unseen().chunk_by(|a, b| a == b).map(outcome).collect()
}
