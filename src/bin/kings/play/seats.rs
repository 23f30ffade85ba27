//! The player of each seat.

use std::collections::BTreeSet;
use std::fmt;
use std::str::FromStr;

use digit_kings::agents::Spec;
use digit_kings::{Agent, AgentFactory, Error, Game, Result, Seat};

use crate::args::BotArgs;
use crate::failure::bad_argument;

/// The value of `--agent`.
#[derive(Clone)]
pub enum Player {
    /// With the name, as in `Ann=human`.
    Human(String),
    Agent(Spec),
}

impl Player {
    pub fn agent(&self) -> Option<&Spec> {
        if let Self::Agent(spec) = self { Some(spec) } else { None }
    }
}

impl FromStr for Player {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self> {
        let kind = text.split_once('=').map_or(text, |(_, kind)| kind);
        match !text.contains(':') && kind.trim().eq_ignore_ascii_case("human") {
            true => Ok(Self::Human(text.trim().to_owned())),
            false => text.parse().map(Self::Agent),
        }
    }
}

impl fmt::Display for Player {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Human(name) => name.fmt(f),
            Self::Agent(spec) => spec.fmt(f),
        }
    }
}

pub struct Players {
    /// By seat.
    players: Vec<Player>,
    /// For each seat, the seat that holds its agent: as in a run, one agent plays both partners.
    agent_seats: Vec<usize>,
    agents: Vec<Option<Box<dyn Agent>>>,
}

impl Players {
    pub fn new(game: &Game, given: &[Player], humans: &[Seat], bots: &BotArgs) -> Result<Self> {
        let (seats, sides) = (game.seats(), game.sides());
        if ![1, sides, seats].contains(&given.len()) {
            let pairs = if sides < seats { ", one for each of the 2 sides" } else { "" };
            return Err(bad_argument(format_args!(
                "--agent is given {} times; give one for all seats{pairs}, or one for each of the \
                 {seats} seats. To take a seat yourself, use --human SEAT",
                given.len()
            )));
        }
        let timed = |player: &Player| {
            player.agent().map_or(player.clone(), |spec| Player::Agent(bots.with_timeout(spec)))
        };
        let mut players: Vec<Player> = given.iter().map(timed).cycle().take(seats).collect();
        for seat in humans {
            let absent =
                || bad_argument(format_args!("--human {seat}: this game has {seats} seats"));
            *players.get_mut(seat.index()).ok_or_else(absent)? = Player::Human("human".to_owned());
        }
        let holder = |seat: usize| {
            let is_shared = players[seat % sides].to_string() == players[seat].to_string();
            if is_shared { seat % sides } else { seat }
        };
        let agent_seats = (0..seats).map(holder).collect();
        let mut seats = Self { players, agent_seats, agents: Vec::new() };
        seats.respawn().map(|()| seats)
    }

    /// Starts fresh agents, which remember no earlier move.
    pub fn respawn(&mut self) -> Result<()> {
        self.agents.clear();
        for (seat, player) in self.players.iter().enumerate() {
            let spec = player.agent().filter(|_| self.agent_seats[seat] == seat);
            self.agents.push(spec.map(Spec::spawn).transpose()?);
        }
        Ok(())
    }

    /// A seat's agent, unless a human sits there.
    pub fn agent(&mut self, seat: Seat) -> Option<&mut dyn Agent> {
        self.agents[self.agent_seats[seat.index()]].as_deref_mut()
    }

    pub fn has_human(&self) -> bool {
        self.players.iter().any(|player| player.agent().is_none())
    }

    /// The seats of humans that are still in the game.
    pub fn humans_in(&self, game: &Game) -> Vec<Seat> {
        let is_human = |seat: &Seat| self.players[seat.index()].agent().is_none();
        game.order().iter().copied().filter(|seat| is_human(seat) && game.is_in(*seat)).collect()
    }

    pub fn is_reproducible(&self) -> bool {
        self.players.iter().filter_map(Player::agent).all(Spec::is_reproducible)
    }

    /// For a record's notes: one name for all seats, or one for each.
    pub fn names(&self) -> Vec<String> {
        let mut names: Vec<String> = self.players.iter().map(Player::to_string).collect();
        if names.iter().all(|name| *name == names[0]) {
            names.truncate(1);
        }
        names
    }
}

/// The given seats and their partners, in the order of their numbers.
pub fn with_partners(seats: &[Seat], game: &Game) -> Vec<Seat> {
    // A seat that the game lacks is kept, so that it is refused with the others.
    let seated = Vec::from_iter(game.order().iter().filter(|seat| seats.contains(seat)));
    let is_partner =
        |other: &&Seat| seated.iter().any(|&&seat| game.side(seat) == game.side(**other));
    let all = BTreeSet::from_iter(game.order().iter().filter(is_partner).chain(seats).copied());
    all.into_iter().collect()
}
