//! A game as text, and back.
//!
//! ```
//! use digit_kings::record::Record;
//!
//! let mut record = Record::parse(r#"{"grid": ["19@1 4 #", "7 0 19@2"], "moves": ["annex b1"]}"#)?;
//! record.push("annex b2".parse()?)?;
//! assert_eq!(Record::parse(&record.to_json())?.moves().len(), 2);
//! # Ok::<(), digit_kings::Error>(())
//! ```

mod layout;
mod read;

use serde::ser::SerializeMap;
use serde::{Deserialize, Serialize, Serializer};

use crate::error::{Forfeit, Result, bail};
use crate::game::{Game, Move, Seat};
use crate::limits;
use crate::setup::Deal;
pub use crate::setup::deal::Notes;

const FORMAT: u64 = 1;

/// One game, or its beginning, complete in itself. Its moves are always legal.
#[derive(Clone, Debug)]
pub struct Record {
    deal: Deal,
    moves: Vec<Move>,
    /// The position after `moves`.
    end: Game,
    ending: Option<Ending>,
    notes: Notes,
}

/// Why a game stopped before the rules ended it.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(tag = "reason", rename_all = "lowercase")]
#[non_exhaustive]
pub enum Ending {
    /// An agent gave it up.
    #[non_exhaustive]
    Forfeit {
        /// The seat that was to move.
        seat: Seat,
        /// What the agent did.
        cause: Forfeit,
    },
    /// The players left it, and it can be continued.
    Unfinished,
}

impl Ending {
    /// The [forfeit](Ending::Forfeit) of a seat.
    pub fn forfeit(seat: Seat, cause: Forfeit) -> Self {
        Self::Forfeit { seat, cause }
    }
}

impl Record {
    /// A record of a deal, with no moves but those of its [history](Deal::history).
    pub fn new(deal: Deal) -> Self {
        let (moves, end) = (deal.history().to_vec(), deal.game());
        Self { deal: deal.after(&[], None), moves, end, ending: None, notes: Notes::default() }
    }

    /// The start, before any move.
    pub fn deal(&self) -> &Deal {
        &self.deal
    }

    /// The moves so far.
    pub fn moves(&self) -> &[Move] {
        &self.moves
    }

    /// A copy of the position at the record's end, to play on.
    pub fn game(&self) -> Game {
        self.end.clone()
    }

    /// The position at the record's end.
    pub fn position(&self) -> &Game {
        &self.end
    }

    /// Plays a move, which takes back any [ending](Record::ending).
    ///
    /// # Errors
    /// `IllegalMove`, with the move's number and the reason, or `Limit`. The record is unchanged.
    pub fn push(&mut self, chosen: Move) -> Result<()> {
        let number = self.moves.len() + 1;
        Self::check_length(number)?;
        self.end.check(chosen).map_err(|error| error.context(format_args!("move {number}")))?;
        self.push_legal(chosen);
        Ok(())
    }

    /// As [`Record::push`], for a move that is known to be legal, and without the limit.
    pub(crate) fn push_legal(&mut self, chosen: Move) {
        self.end.play_unchecked(chosen);
        self.moves.push(chosen);
        (self.ending, self.notes.forfeit) = (None, None);
    }

    /// Refuses more moves than can be read back.
    pub(crate) fn check_length(moves: usize) -> Result<()> {
        if moves > limits::MOVES {
            bail!(Limit, "a record is limited to {} moves", limits::MOVES);
        }
        Ok(())
    }

    /// Takes back all moves after the first `moves`, and with them any ending.
    pub fn truncate(&mut self, moves: usize) {
        if moves < self.moves.len() {
            self.end = self.after_moves(moves);
            self.moves.truncate(moves);
            (self.ending, self.notes.forfeit) = (None, None);
        }
    }

    /// Who played a seat, if the [notes](Notes::agents) say.
    pub fn agent(&self, seat: Seat) -> Option<&str> {
        // There is one agent for all, one a side or one a seat. Partners are two seats apart.
        let agents = &self.notes.agents;
        Some(&agents[seat.index().checked_rem(agents.len())?])
    }

    /// The position after this many moves, or at the end if there are fewer.
    pub fn after_moves(&self, moves: usize) -> Game {
        self.replay_until(|game| game.moves_played() >= moves as u64)
    }

    /// The position after this many complete rounds, or at the end if there are fewer.
    pub fn after_rounds(&self, rounds: u64) -> Game {
        self.replay_until(|game| game.round() >= rounds)
    }

    fn replay_until(&self, should_stop: impl Fn(&Game) -> bool) -> Game {
        let mut game = self.deal.game();
        for &chosen in &self.moves {
            if should_stop(&game) {
                break;
            }
            game.play_unchecked(chosen);
        }
        game
    }

    /// Why the game stopped early, if that is noted.
    pub fn ending(&self) -> Option<Ending> {
        self.ending
    }

    /// Notes why the game stops here. A game that is over needs no reason, and gets none.
    pub fn set_ending(&mut self, ending: Ending) {
        self.ending = (!self.end.is_over()).then_some(ending);
        self.notes.forfeit.take_if(|_| ending == Ending::Unfinished);
    }

    /// Where the game comes from.
    pub fn notes(&self) -> &Notes {
        &self.notes
    }

    /// The notes, to change them.
    pub fn notes_mut(&mut self) -> &mut Notes {
        &mut self.notes
    }

    /// The record as JSON for a person to read, with a line for each setting, row and move.
    ///
    /// Every setting is spelled out, a strength table too, so that it outlives a change of defaults.
    pub fn to_json(&self) -> String {
        let pretty = serde_json::to_string_pretty(self).expect(ALWAYS_JSON);
        let (mut json, mut in_numbers) = (String::with_capacity(pretty.len()), false);
        // A list of numbers, such as the turn order, reads better on one line.
        for line in pretty.lines() {
            let is_number = line.trim_start().starts_with(|c: char| c.is_ascii_digit());
            let gap = match (in_numbers, is_number) {
                (false, false) if !json.is_empty() => "\n",
                (true, true) => " ",
                _ => "",
            };
            json.extend([gap, if in_numbers || is_number { line.trim_start() } else { line }]);
            in_numbers = is_number;
        }
        json
    }

    /// The same JSON on one line.
    pub fn to_json_line(&self) -> String {
        serde_json::to_string(self).expect(ALWAYS_JSON)
    }

    /// Writes [the JSON](Record::to_json) to a file. Whatever happens, the file holds its old
    /// contents or the new.
    ///
    /// # Errors
    /// `Write`, which names the file.
    #[cfg(feature = "files")]
    pub fn save(&self, path: impl AsRef<std::path::Path>) -> Result<()> {
        crate::text::write(path, self.to_json() + "\n")
    }
}

const ALWAYS_JSON: &str = "keys are strings, and a strength function is stored as a table";

impl Serialize for Record {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let tableau = self.deal.tableau();
        let mut map = serializer.serialize_map(None)?;
        map.serialize_entry("format", &FORMAT)?;
        if self.notes != Notes::default() {
            map.serialize_entry("notes", &self.notes)?;
        }
        map.serialize_entry("rules", self.end.rules())?;
        map.serialize_entry("order", self.deal.order())?;
        map.serialize_entry("grid", &tableau.rows(" ", false))?;
        if let Some(rows) = tableau.terrain_rows() {
            map.serialize_entry("terrain", &rows)?;
        }
        map.serialize_entry("moves", &self.moves)?;
        if let Some(ending) = &self.ending {
            map.serialize_entry("ending", ending)?;
        }
        map.end()
    }
}

/// Records are equal when they are written the same.
impl PartialEq for Record {
    fn eq(&self, other: &Self) -> bool {
        self.to_json_line() == other.to_json_line()
    }
}
