//! The legal moves, and what each does to the mover.

use std::cmp::Ordering;

use crate::game::{Game, Move, Seat, View};
use crate::report::document::Table;
use crate::report::words::{self, numbered};
use crate::rng::Rng;

/// The mover's empire after a move.
#[derive(Clone, Default)]
struct Effect {
    points: String,
    strength: String,
    remark: String,
}

/// The legal moves, numbered from 1, with the mover's points and strength after each.
///
/// It is made from a [`View`], so it cannot give away a face-down card.
pub(super) fn table(view: View<'_>) -> Table {
    if view.is_over() {
        return Table::default();
    }
    // Any sample will do, since no move that is tried on it turns up a card.
    let (game, face_down) = (view.sample(&mut Rng::new(0)), face_down_effect(view));
    let row = |chosen| match chosen {
        Move::Annex(cell) if view.value(cell).is_none() => (chosen, face_down.clone()),
        _ => (chosen, known_effect(view, game.clone(), chosen)),
    };
    let rows: Vec<(Move, Effect)> = view.legal_moves().into_iter().map(row).collect();
    Table::of("", (1u32..).zip(&rows))
        .number("no.", |(number, _)| number)
        .text("move", |(_, (chosen, _))| chosen)
        .number("points", |(_, (_, effect))| &effect.points)
        .number("strength", |(_, (_, effect))| &effect.strength)
        .text("effect", |(_, (_, effect))| &effect.remark)
        .build()
}

/// What one legal move would do to the mover.
pub(super) fn remark(view: View<'_>, chosen: Move) -> String {
    match chosen {
        Move::Annex(cell) if view.value(cell).is_none() => face_down_effect(view).remark,
        _ => known_effect(view, view.sample(&mut Rng::new(0)), chosen).remark,
    }
}

fn known_effect(view: View<'_>, mut game: Game, chosen: Move) -> Effect {
    let seat = view.seat();
    if game.play(chosen).is_err() {
        return Effect::default();
    }
    let change = match game.strength(seat).cmp(&view.strength(seat)) {
        Ordering::Greater => "stronger",
        Ordering::Less => "weaker",
        Ordering::Equal => "no change",
    };
    let share = game.shares().map(|all| all[game.side(seat)]);
    let remark = match (share, &threats(&game, seat)[..]) {
        (Some(1.0), _) => format!("{change}; wins the game"),
        (Some(0.0), _) => format!("{change}; loses the game"),
        (Some(_), _) => format!("{change}; ends the game in a tie"),
        (None, []) => change.to_owned(),
        (None, rivals) => format!("{change}; open to attack by {}", numbered("seat", rivals)),
    };
    let (points, strength) = (game.points(seat).to_string(), words::strength(game.strength(seat)));
    Effect { points, strength, remark }
}

/// The effect of annexing any face-down card.
fn face_down_effect(view: View<'_>) -> Effect {
    let (points, now) = (view.points(view.seat()), view.strength(view.seat()));
    let unseen = view.unseen();
    let after = |&value: &u16| view.rules().strength_of(points + u64::from(value));
    let count = |change| unseen.iter().filter_map(after).filter(|s| s.cmp(&now) == change).count();
    let (stronger, weaker) = (count(Ordering::Greater), count(Ordering::Less));
    let remark =
        format!("of {} unseen, {stronger} make it stronger and {weaker} weaker", unseen.len());
    Effect { points: "?".into(), strength: "?".into(), remark }
}

/// The rivals that border a seat and may attack it.
fn threats(game: &Game, seat: Seat) -> Vec<Seat> {
    let is_threat =
        |&other: &Seat| game.side(other) != game.side(seat) && game.is_strong_enough(other, seat);
    words::seat_and_neighbours(game, seat).into_iter().filter(is_threat).collect()
}
