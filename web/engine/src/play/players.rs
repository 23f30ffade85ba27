//! Who plays each seat, as a record's notes say.

use digit_kings::agents::Spec;
use digit_kings::report::Narrator;
use digit_kings::{Record, Seat};

const PERSON: &str = "human";
/// For a seat that the notes leave out, or give to a bot or to an agent that needs a clock.
const USUAL_AGENT: &str = "expert";

/// By seat, an agent, or `None` for a person.
pub struct Players(Vec<Option<Spec>>);

/// The seats from 1 to `count`.
pub fn seats(count: usize) -> impl Iterator<Item = Seat> {
    (1..=count).filter_map(Seat::new)
}

/// By seat, `human` or the spec of an agent that can play in a browser.
pub fn names(record: &Record) -> Vec<String> {
    let people = record.people();
    let can_play = |name: &&str| name.parse::<Spec>().is_ok_and(|spec| spec.is_reproducible());
    let name = |seat| match record.agent(seat).filter(can_play) {
        _ if people.contains(&seat) => PERSON,
        agent => agent.unwrap_or(USUAL_AGENT),
    };
    seats(record.position().seats()).map(name).map(str::to_owned).collect()
}

/// Makes the notes of an unfinished game say who will play on, with a person among them.
pub fn seat_a_person(record: &mut Record) {
    let Some(mover) = record.position().to_move() else { return };
    let mut names = names(record);
    if !names.iter().any(|name| name == PERSON) {
        names[mover.index()] = PERSON.to_owned();
    }
    record.notes_mut().agents = names;
}

impl Players {
    pub fn of(record: &Record) -> Self {
        // No agent is called `human`.
        Self(names(record).iter().map(|name| name.parse().ok()).collect())
    }

    pub fn agent(&self, seat: Seat) -> Option<&Spec> {
        self.0[seat.index()].as_ref()
    }

    pub fn people(&self) -> impl Iterator<Item = Seat> {
        seats(self.0.len()).filter(|&seat| self.agent(seat).is_none())
    }

    /// The person who is called "you", if only one plays.
    pub fn only_person(&self) -> Option<Seat> {
        self.people().next().filter(|_| self.people().count() == 1)
    }

    /// It calls the only person "you", and gives each strength as one number.
    pub fn narrator<'a>(&self, record: &'a Record) -> Narrator<'a> {
        let narrator = Narrator::new(record.deal()).in_percent();
        self.only_person().into_iter().fold(narrator, |narrator, you| narrator.name(you, "you"))
    }

    /// The number of moves before it, and who made it.
    pub fn last_move_of_a_person(&self, record: &Record) -> Option<(usize, Seat)> {
        let movers = movers(record).into_iter().enumerate();
        movers.rev().find(|&(_, seat)| self.agent(seat).is_none())
    }
}

/// Who made each move.
pub fn movers(record: &Record) -> Vec<Seat> {
    let mut game = record.deal().game();
    let mover = |&chosen| game.to_move().filter(|_| game.play(chosen).is_ok());
    record.moves().iter().map_while(mover).collect()
}
