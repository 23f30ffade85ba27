//! What `--explain` counts: the events of each game, as integers that add up exactly.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::explanation::Role;
use crate::game::{Game, Move, Seat, Step, Territory, on_state};
use crate::grid::Cell;
use crate::stats::{UNIT, Wide};

/// How often something happened, and the sum of a number that it comes with.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Count(pub u64, pub Wide);

impl Count {
    pub fn add(&mut self, Self(times, sum): Self) {
        self.0 = self.0.saturating_add(times);
        self.1 += sum;
    }

    fn once(number: u64) -> Self {
        Self(1, number.into())
    }
}

/// The events of the games of one layout or placement.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct Events {
    pub seats: Vec<SeatEvents>,
    /// By side and [`Role`], the games and the side's shares of them in fixed point.
    pub roles: Vec<[Count; 4]>,
    /// The games and their last rounds, in the order of the fields of `Endings`.
    pub endings: [Count; 4],
}

/// Each sum is of rounds.
#[derive(Clone, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
pub(super) struct SeatEvents {
    pub meets_rival: Count,
    pub conquers: BTreeMap<Seat, Count>,
    pub annexes: BTreeMap<Cell, u64>,
}

impl Events {
    pub fn new(game: &Game) -> Self {
        let (seats, none) = (vec![SeatEvents::default(); game.seats()], [Count::default(); 4]);
        Self { seats, roles: vec![none; game.sides()], endings: none }
    }

    pub fn games(&self) -> u64 {
        self.endings.iter().fold(0, |games, count| games.saturating_add(count.0))
    }

    /// Replays the legal `moves` from `game`, and counts what happens. `winners` are sides.
    pub fn count(&mut self, mut game: Game, moves: &[Move], winners: &[usize]) {
        let mut first_meetings = vec![None; game.seats()];
        for seat in 0..game.seats() {
            note_meetings(&game, seat, game.round(), &mut first_meetings);
        }
        let (mut first_conquest, mut round) = (None, game.round());
        for &chosen in moves {
            let (Some(mover), Ok(step)) = (game.to_move(), game.check(chosen)) else { break };
            let own = &mut self.seats[mover.index()];
            round = game.round() + 1;
            if let Move::Annex(cell) = chosen {
                *own.annexes.entry(cell).or_default() += 1;
            }
            if let Some(loser) = on_state!(&game, |state, _| state.loser(step)).map(Seat::at) {
                own.conquers.entry(loser).or_default().add(Count::once(round));
                first_conquest.get_or_insert((game.side(mover), game.side(loser)));
            }
            on_state!(&mut game, |state, cx| state.play(cx, step));
            let grown = if let Step::Give(seat, _) = step { seat.into() } else { mover.index() };
            note_meetings(&game, grown, round, &mut first_meetings);
        }
        for (seat, meeting) in self.seats.iter_mut().zip(first_meetings) {
            seat.meets_rival.add(meeting.map(Count::once).unwrap_or_default());
        }
        for (side, roles) in self.roles.iter_mut().enumerate() {
            let role = match first_conquest {
                Some((conqueror, _)) if conqueror == side => Role::Conqueror,
                Some((_, loser)) if loser == side => Role::Conquered,
                Some(_) => Role::Bystander,
                None => Role::NoConquest,
            };
            let share = if winners.contains(&side) { UNIT / winners.len() as u64 } else { 0 };
            roles[role as usize].add(Count::once(share));
        }
        self.endings[ending(&game)].add(Count::once(round));
    }

    pub fn merge(&mut self, other: &Self) {
        for (own, more) in self.seats.iter_mut().zip(&other.seats) {
            own.meets_rival.add(more.meets_rival);
            for (&loser, &count) in &more.conquers {
                own.conquers.entry(loser).or_default().add(count);
            }
            for (&cell, &times) in &more.annexes {
                let own = own.annexes.entry(cell).or_default();
                *own = own.saturating_add(times);
            }
        }
        let own = self.roles.iter_mut().flatten().chain(&mut self.endings);
        own.zip(other.roles.iter().flatten().chain(&other.endings)).for_each(|(a, &b)| a.add(b));
    }
}

/// Notes the round for `seat` and each rival that it borders, unless they have met a rival before.
fn note_meetings(game: &Game, seat: usize, round: u64, first_meetings: &mut [Option<u64>]) {
    on_state!(&game, |state, cx| {
        for rival in state.land.bordering(seat, |other| cx.are_rivals(seat, other)) {
            first_meetings[seat].get_or_insert(round);
            first_meetings[rival].get_or_insert(round);
        }
    });
}

/// The index in [`Events::endings`].
fn ending(game: &Game) -> usize {
    let mut sides_in = game.order().iter().filter(|&&seat| game.is_in(seat)).map(|&s| game.side(s));
    let first = sides_in.next();
    let all_have_passed =
        on_state!(&game, |state, _| state.progress.passes >= state.progress.seats_in);
    let conditions = [sides_in.all(|side| Some(side) == first), all_have_passed, game.is_over()];
    conditions.iter().position(|&holds| holds).unwrap_or(3)
}
