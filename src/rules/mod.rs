//! The settings of a game, and the values of those that are a choice of words.

mod codec;
#[cfg(feature = "files")]
mod file;
mod settings;
mod table;

pub use table::{Rules, SETTINGS, Scope, Setting};

#[cfg(feature = "files")]
pub(crate) use file::loose_to_toml;
pub(crate) use settings::keys;

/// Which of two strengths beats the other.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Contest {
    /// The greater. Capitals hold kings.
    Strength,
    /// The smaller. Capitals hold jokers.
    Weakness,
}

/// What an attack takes.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Conquest {
    /// The rival's whole empire.
    Whole,
    /// One cell on the border, or the whole empire if that cell is its capital.
    Border,
}

/// When a seat may pass.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Passing {
    /// Only when it can neither annex nor attack.
    Forced,
    /// Always.
    Free,
}

/// Who wins or loses together.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sides {
    /// Each seat is a side.
    Solo,
    /// Seats 1 and 3 play seats 2 and 4.
    Pairs,
}

/// What players see of neutral cells.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cards {
    /// Every card lies face up.
    Open,
    /// A card lies face down until it is annexed.
    Hidden,
}

/// Where the capitals of a layout stand.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Placement {
    /// On the seats that the layout marks.
    Marked,
    /// On cells drawn uniformly.
    Random,
}

/// Where the values of a layout's cells come from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Values {
    /// A shuffled deck.
    Deck,
    /// Independent draws from 0 to 18, with capitals of 19; in the weakness game from 1 to 19,
    /// with capitals of 0.
    Uniform,
    /// As few whole decks of 54 cards as fill the layout and supply the capitals. The spare cards
    /// stay in the box.
    Drawn,
}

/// What decides among the sides that are still in when the game ends.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Winner {
    /// The most cells.
    Cells,
    /// The most points.
    Points,
    /// The strength that beats the others. A side has that of its best seat.
    Strength,
}

/// How each round goes through the turn order.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Sequence {
    /// Every round alike: 1234 1234.
    Cycle,
    /// Every second round backwards: 1234 4321.
    Snake,
    /// Each round starts one place later, counting seats that are out: 1234 2341.
    Rotate,
}
