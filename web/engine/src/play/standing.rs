//! An empire's strength with the digits behind it, and who borders and threatens it.

use digit_kings::rules::Contest;
use digit_kings::strength::Measure;
use digit_kings::{Game, Rules, Seat};
use serde::Serialize;

use super::players::seats;

/// How full the digits of a total are.
#[derive(Serialize)]
pub struct Fill {
    points: u64,
    /// In the rules' base, with any leading zero that counts. None for a table of strengths.
    digits: Vec<u64>,
    strength: String,
}

impl Fill {
    pub fn of(points: u64, rules: &Rules) -> Self {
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
            strength: strength.map(|strength| strength.to_string()).unwrap_or_default(),
        }
    }
}

/// 1 if the strength of `after` points beats that of `before`, -1 if it is beaten, and else 0.
pub fn gain(before: u64, after: u64, rules: &Rules) -> i8 {
    let rise = rules.strength_of(after).cmp(&rules.strength_of(before)) as i8;
    if rules.contest == Contest::Weakness { -rise } else { rise }
}

pub fn neighbours(game: &Game, seat: Seat) -> Vec<Seat> {
    seats(game.seats()).filter(|&other| other != seat && game.borders(seat, other)).collect()
}
