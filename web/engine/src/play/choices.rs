//! What each legal move would do. All comes from a [`View`], so no face-down card can show.

use digit_kings::report::Narrator;
use digit_kings::strength::Measure;
use digit_kings::{Cell, Move, Rng, Rules, Seat, View};
use serde::Serialize;
use serde_json::{Value, json};

use crate::Result;

/// How full the digits of a total are.
#[derive(Serialize)]
pub struct Fill {
    points: u64,
    /// In the rules' base, with any leading zero that counts. None for a table of strengths.
    digits: Vec<u64>,
    /// As one number, such as `56%`.
    strength: String,
    /// As the rules have it, such as `10/18`.
    fraction: String,
}

impl Fill {
    pub fn of(points: u64, rules: &Rules, narrator: &Narrator<'_>) -> Self {
        let (base, strength) = (u64::from(rules.base), rules.strength_of(points));
        let written = points.checked_ilog(base).unwrap_or(0) + 1;
        let places = match (&rules.strength, strength) {
            (Measure::Actual, Some(strength)) => (strength.denominator() / (base - 1)) as u32,
            (Measure::Absolute | Measure::Leading, _) => written,
            _ => 0,
        };
        Self {
            points,
            digits: (0..places).rev().map(|place| points / base.pow(place) % base).collect(),
            strength: strength.map(|strength| narrator.strength(strength)).unwrap_or_default(),
            fraction: strength.map(|strength| strength.to_string()).unwrap_or_default(),
        }
    }
}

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
    /// Who could then attack the mover. For a face-down card, after any of the unseen ones.
    threats: Vec<Seat>,
    /// The chance that the move loses at once or is open to attack.
    risk: f64,
    words: String,
}

/// A cell's place among the squares of the board, in reading order from 0.
pub fn square(view: &View<'_>, cell: Cell) -> usize {
    cell.row() * view.board().width() + cell.column()
}

pub fn of(view: &View<'_>, narrator: &Narrator<'_>) -> Result<Vec<Choice>> {
    let rules = view.rules();
    let choice = |chosen| {
        let preview = view.preview(chosen)?;
        Ok(Choice {
            chosen,
            kind: match chosen {
                Move::Annex(_) => "annex",
                Move::Attack(_) | Move::AttackCell(_) => "attack",
                Move::Give(..) => "give",
                _ => "pass",
            },
            cell: chosen.cell().map(|cell| cell.to_string()),
            other: preview.other,
            squares: preview.cells.iter().map(|&cell| square(view, cell)).collect(),
            after: preview.points.map(|points| Fill::of(points, rules, narrator)),
            risk: if preview.share == Some(0.0) { 1.0 } else { preview.risk },
            threats: preview.attackers,
            words: narrator.preview(view, chosen),
        })
    };
    view.legal_moves().into_iter().map(choice).collect()
}

/// Why the mover cannot annex a neutral cell of the board.
pub fn refusal(view: &View<'_>, cell: Cell) -> Option<String> {
    view.board().index(cell)?;
    view.sample(&mut Rng::new(0)).play(Move::Annex(cell)).err().map(|error| error.to_string())
}

/// What each value among the face-down cards would make of the mover.
pub fn unseen(view: &View<'_>, narrator: &Narrator<'_>) -> Vec<Value> {
    let (points, rules) = (view.points(view.seat()), view.rules());
    let outcome = |equal: &[u16]| {
        let after = points + u64::from(equal[0]);
        json!({
            "value": equal[0],
            "cards": equal.len(),
            "after": Fill::of(after, rules, narrator),
        })
    };
    view.unseen().chunk_by(|a, b| a == b).map(outcome).collect()
}
