//! The values of the settings that are a choice of words.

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
}
