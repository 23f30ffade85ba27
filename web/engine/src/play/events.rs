//! What has just happened, in the library's words.

use digit_kings::report::Narrator;
use digit_kings::{Record, Seat};
use serde::Serialize;

use super::choices::{changed_squares, other_party};
use super::players::movers;
use crate::Result;

/// With more seats than this, a person is told only what happens nearby.
pub const FEW_SEATS: usize = 6;
/// The most events that are told, and the most moves that are searched for them.
const TOLD: usize = 12;
const SEARCHED: usize = 400;

#[derive(Serialize)]
pub struct Event {
    number: usize,
    seat: Seat,
    text: String,
    squares: Vec<usize>,
}

/// The moves from the `viewer`'s last one on, or without a viewer the last few. Oldest first.
pub fn recent(
    record: &Record,
    viewer: Option<Seat>,
    narrator: &Narrator<'_>,
) -> Result<Vec<Event>> {
    let (movers, end) = (movers(record), record.position());
    let is_crowded = end.seats() > FEW_SEATS;
    let first = match viewer {
        Some(viewer) => movers.iter().rposition(|&seat| seat == viewer).unwrap_or(0),
        None => movers.len().saturating_sub(end.seats().min(FEW_SEATS)),
    };
    let first = first.max(movers.len().saturating_sub(SEARCHED));
    let (mut game, mut events) = (record.after_moves(first), Vec::new());
    for (index, (&chosen, &seat)) in record.moves().iter().zip(&movers).enumerate().skip(first) {
        let before = game.clone();
        let text = narrator.play(&mut game, chosen)?;
        let is_near = |viewer: Seat| {
            let parties = [seat].into_iter().chain(other_party(&before, chosen));
            let touches = |party| before.borders(party, viewer) || game.borders(party, viewer);
            parties.into_iter().any(|party| party == viewer || touches(party))
        };
        if !is_crowded || viewer.is_none_or(is_near) {
            let squares = changed_squares(&before, &game);
            events.push(Event { number: index + 1, seat, text, squares });
        }
    }
    events.drain(..events.len().saturating_sub(TOLD));
    Ok(events)
}
