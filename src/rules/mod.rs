//! The settings of a game.

mod check;
mod file;
mod repair;
mod settings;
mod stored;

pub(crate) use repair::repaired;
pub(crate) use settings::keys;
pub(crate) use stored::Entries;

use crate::cards::{Card, Rank, Suit};
use crate::strength::Measure;

/// Every setting of a game. The defaults are the main variant.
///
/// The base rules are a reconstruction: each field says whether Alex Hart's article *states* it or
/// we *assume* it. Settings are checked together when a game is set up.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Rules {
    /// How points become strength. The measure's name is stated, its formula assumed.
    pub strength: Measure,
    /// Whether the stronger or the weaker empire wins a fight. Both games are stated.
    pub contest: Contest,
    /// What an attack takes. Assumed.
    pub conquest: Conquest,
    /// Whether a cell may be given away when both empires gain. Treaties are stated, their
    /// mechanism assumed.
    pub treaties: bool,
    /// When a seat may pass. Assumed.
    pub pass: Passing,
    /// The rounds after which the game ends. `None` is no limit, or 100 with border conquest,
    /// which need not end by itself. Assumed.
    pub round_limit: Option<u32>,
    /// Who wins or loses together. Stated.
    pub sides: Sides,
    /// Whether neutral cards lie face up. Assumed.
    pub cards: Cards,
    /// A joker's value: 0, 50, or 25 where there are four. Stated.
    pub joker: u16,
    /// An ace's value, up to 63. Assumed.
    pub ace: u16,
    /// A jack's value, up to 63. Assumed.
    pub jack: u16,
    /// A queen's value, up to 63. Assumed.
    pub queen: u16,
    /// A king's value, up to 63. Inferred from the article.
    pub king: u16,
    /// Where the capitals of a layout stand. Both ways are stated.
    pub placement: Placement,
    /// Where the values of a layout's cells come from. Uniform values are assumed.
    pub values: Values,
    /// A designer's own values, one for each cell that is no capital, in place of playing cards.
    pub deck: Option<Vec<u16>>,
    /// `Some(2)` plays a four-seat layout with one king each, from its seats 1 and 3. The
    /// variation is stated, the choice of seats assumed.
    pub seats: Option<usize>,
    /// The order in which the piles lay their cards in settlement. Stated.
    pub suit_order: [Suit; 4],
    /// The columns of an Empires map. The default is stated.
    pub width: usize,
    /// The rows of an Empires map. The default is stated.
    pub height: usize,
    /// The part of an Empires map that is land. Assumed.
    pub land: f64,
    /// The players on an Empires map. `None` makes every 19 a player, as stated.
    pub players: Option<usize>,
}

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

impl Default for Rules {
    fn default() -> Self {
        Self {
            strength: Measure::Actual,
            contest: Contest::Strength,
            conquest: Conquest::Whole,
            treaties: true,
            pass: Passing::Forced,
            round_limit: None,
            sides: Sides::Solo,
            cards: Cards::Open,
            joker: 0,
            ace: 1,
            jack: 11,
            queen: 15,
            king: 19,
            placement: Placement::Marked,
            values: Values::Deck,
            deck: None,
            seats: None,
            suit_order: [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs],
            width: 55,
            height: 35,
            land: 0.6,
            players: None,
        }
    }
}

impl Rules {
    /// What a card is worth.
    pub fn value(&self, card: Card) -> u16 {
        match card {
            Card::Number(value) => value,
            Card::Joker(_) => self.joker,
            Card::Suited(Rank::Ace, _) => self.ace,
            Card::Suited(Rank::Jack, _) => self.jack,
            Card::Suited(Rank::Queen, _) => self.queen,
            Card::Suited(Rank::King, _) => self.king,
            Card::Suited(rank, _) => rank as u16,
        }
    }

    /// Whether each seat plays for itself, with whole conquest and forced passes. The tuned code
    /// knows no other rules.
    #[inline(always)]
    pub(crate) fn is_plain(&self) -> bool {
        (self.sides, self.conquest, self.pass) == (Sides::Solo, Conquest::Whole, Passing::Forced)
    }

    /// The round limit in force.
    pub(crate) fn last_round(&self) -> Option<u32> {
        self.round_limit.or((self.conquest == Conquest::Border).then_some(100))
    }
}
