//! The circumstances of each move in a record, and which moves a review searches.

use std::collections::{BTreeMap, BTreeSet};

use super::{Reviewer, is_open_duel};
use crate::agents::SEARCHED_SEATS;
use crate::game::{Move, Seat};

/// The circumstances of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub seat: Seat,
    /// From 1.
    pub round: u64,
    pub is_person: bool,
    /// Whether the review is to list it.
    pub is_wanted: bool,
    /// Whether another move was legal.
    pub has_choice: bool,
    /// Whether the position after it holds nothing that its mover did not know.
    pub hides_nothing: bool,
    pub is_open_duel: bool,
    /// Whether so few seats are in that a search follows them all.
    has_few_seats: bool,
    /// Another move that is known to be bad.
    pub refuted: Option<Move>,
    /// The rival that conquers the mover before its next turn, if one does, and by which move.
    pub conquest: Option<(Seat, Move)>,
}

impl Turn {
    /// Whether the move's value is that of the next position.
    pub fn takes_next_value(&self) -> bool {
        self.has_few_seats && self.hides_nothing
    }
}

pub(super) fn turns(
    Reviewer { record, seats, first_move, refuted, .. }: &Reviewer<'_>,
) -> Vec<Turn> {
    let (mut game, people) = (record.deal().game(), BTreeSet::from_iter(record.people()));
    let (mut turns, mut last_turns) = (Vec::<Turn>::new(), BTreeMap::<Seat, usize>::new());
    for (index, &chosen) in record.moves().iter().enumerate() {
        let (view, other) = (game.view(&[]), game.other_party(chosen));
        let seat = view.seat();
        last_turns.insert(seat, index);
        turns.push(Turn {
            seat,
            round: view.round() + 1,
            is_person: people.contains(&seat),
            is_wanted: index + 1 >= *first_move && (seats.is_empty() || seats.contains(&seat)),
            has_choice: view.legal_moves().len() > 1,
            hides_nothing: chosen.cell().is_none_or(|cell| view.value(cell).is_some()),
            is_open_duel: is_open_duel(&view),
            has_few_seats: view.seats_in() <= SEARCHED_SEATS,
            refuted: refuted.filter(|&it| index + 1 == *first_move && it != chosen),
            conquest: None,
        });
        game.play_unchecked(chosen);
        let conquered = other.filter(|&other| !game.is_in(other));
        if let Some(&last) = conquered.and_then(|other| last_turns.get(&other)) {
            turns[last].conquest = Some((seat, chosen));
        }
    }
    turns
}

/// The indices of the moves to search: those that get the full budget, and the others.
///
/// A move that is not wanted is searched if its value is carried back to one that is. If that
/// makes more than `most`, evenly spaced ones of the wanted moves are taken instead.
pub(super) fn plan(turns: &[Turn], most: usize) -> (Vec<usize>, Vec<usize>) {
    let takes_next_value = |index: usize| turns[index].takes_next_value();
    let mut needed: Vec<usize> = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        let is_carried = needed.last().is_some_and(|&at| at + 1 == index && takes_next_value(at));
        needed.extend((turn.is_wanted || is_carried).then_some(index));
    }
    if needed.len() > most {
        needed.retain(|&index| turns[index].is_wanted);
    }
    let follows_person = |index: usize| {
        index.checked_sub(1).is_some_and(|last| turns[last].is_person && takes_next_value(last))
    };
    let spaced = |indices: Vec<usize>| {
        let (all, kept) = (indices.len() as u64, indices.len().min(most) as u64);
        (1..=kept).map(|step| indices[(step * all / kept - 1) as usize]).collect()
    };
    let (full, others) = needed.iter().partition(|&&at| turns[at].is_person || follows_person(at));
    (spaced(full), spaced(others))
}
