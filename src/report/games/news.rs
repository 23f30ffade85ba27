//! What a person at the terminal is told between two turns.

use std::collections::BTreeSet;

use super::narrator::{Narrator, other_party};
use crate::game::{Game, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::words::{counted, seats};

/// With more seats than this, only what happens nearby is told.
const MAX_SEATS: usize = 4;
/// An empire is nearby if it has a cell within this many steps of one's own.
const NEARBY_STEPS: usize = 3;
/// The most moves that are told. Of more, the last ones are.
const MAX_TOLD: usize = 20;

/// A sentence for each move after the first `skipped`, for the people in the seats `humans`.
///
/// On a crowded map it tells only the moves by or against their empires and those nearby, and
/// counts the rest.
pub fn news(record: &Record, skipped: usize, humans: &[Seat]) -> Vec<String> {
    let (mut game, end) = (record.after_moves(skipped), record.position());
    let narrator = match humans {
        [only] => Narrator::new(record.deal()).name(*only, "you"),
        _ => Narrator::new(record.deal()),
    };
    let followed: BTreeSet<Seat> = match seats_in(&game) > MAX_SEATS {
        true => nearby(&game, humans).chain(nearby(end, humans)).collect(),
        false => seats(&game).collect(),
    };
    let (mut told, mut untold, mut fallen) = (Vec::new(), 0, 0);
    for &chosen in record.moves().iter().skip(skipped) {
        let (mover, other) = (game.to_move(), other_party(&game, chosen));
        let Ok(sentence) = narrator.play(&mut game, chosen) else { break };
        if mover.iter().chain(&other).any(|seat| followed.contains(seat)) {
            told.push(format!("{}. {sentence}", game.moves_played()));
        } else {
            untold += 1;
            fallen += u64::from(other.is_some_and(|seat| !game.is_in(seat)));
        }
    }
    if let earlier @ 1.. = told.len().saturating_sub(MAX_TOLD) {
        told.splice(..earlier, [format!("After {}:", counted(earlier as u64, "earlier move"))]);
    }
    let falls = if fallen > 0 {
        format!(", and {} fell", counted(fallen, "empire"))
    } else {
        String::new()
    };
    told.extend((untold > 0).then(|| format!("Farther away: {}{falls}.", counted(untold, "move"))));
    told
}

fn seats_in(game: &Game) -> usize {
    seats(game).filter(|&seat| game.is_in(seat)).count()
}

/// The owners of the cells near those of some seats, themselves included.
pub(super) fn nearby(game: &Game, own: &[Seat]) -> impl Iterator<Item = Seat> {
    let is_own = |&cell: &Cell| game.owner(cell).is_some_and(|seat| own.contains(&seat));
    let mut cells: BTreeSet<Cell> = game.board().cells().iter().copied().filter(is_own).collect();
    for _ in 0..NEARBY_STEPS {
        let around: Vec<Cell> =
            cells.iter().flat_map(|&cell| game.board().neighbours(cell)).collect();
        cells.extend(around);
    }
    cells.into_iter().filter_map(|cell| game.owner(cell))
}
