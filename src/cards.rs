//! Cards and decks.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, bail, error};
use crate::limits;
use crate::text::quoted;

/// A suit. They are listed in the order of the seats that hold their kings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Suit {
    Spades,
    Hearts,
    Clubs,
    Diamonds,
}

/// The colour of a suit or a joker.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Colour {
    Black,
    Red,
}

/// The rank of a playing card.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Rank {
    Ace = 1,
    Two,
    Three,
    Four,
    Five,
    Six,
    Seven,
    Eight,
    Nine,
    Ten,
    Jack,
    Queen,
    King,
}

/// What lies on a cell. It is written `10H`, `KS`, `BJ`, `RJ` or as a number.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
pub enum Card {
    /// One of the 52 ordinary playing cards.
    Suited(Rank, Suit),
    /// A joker.
    Joker(Colour),
    /// A bare value, as on a map or in a designer's deck.
    Number(u16),
}

impl Suit {
    pub(crate) const ALL: [Self; 4] = [Self::Spades, Self::Hearts, Self::Clubs, Self::Diamonds];

    /// Black for spades and clubs, red for hearts and diamonds.
    pub fn colour(self) -> Colour {
        match self {
            Self::Spades | Self::Clubs => Colour::Black,
            Self::Hearts | Self::Diamonds => Colour::Red,
        }
    }

    pub(crate) fn letter(self) -> char {
        ['S', 'H', 'C', 'D'][self as usize]
    }

    pub(crate) fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter() == letter.to_ascii_uppercase())
    }

    /// The suit's thirteen cards.
    pub(crate) fn cards(self) -> impl Iterator<Item = Card> {
        Rank::ALL.into_iter().map(move |rank| Card::Suited(rank, self))
    }
}

impl Rank {
    const ALL: [Self; 13] = {
        use Rank::*;
        [Ace, Two, Three, Four, Five, Six, Seven, Eight, Nine, Ten, Jack, Queen, King]
    };

    fn name(self) -> &'static str {
        ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"][self as usize - 1]
    }
}

/// The 52 cards and two or four jokers, or `None` if no deck has `size` cards.
pub(crate) fn deck(size: usize) -> Option<Vec<Card>> {
    let jokers = Suit::ALL.map(|suit| Card::Joker(suit.colour()));
    let cards = Suit::ALL.into_iter().flat_map(Suit::cards).chain(jokers);
    matches!(size, 54 | 56).then(|| cards.take(size).collect())
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}

impl fmt::Display for Card {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match self {
            Self::Suited(rank, suit) => f.pad(&format!("{rank}{}", suit.letter())),
            Self::Joker(Colour::Black) => f.pad("BJ"),
            Self::Joker(Colour::Red) => f.pad("RJ"),
            Self::Number(value) => value.fmt(f),
        }
    }
}

impl FromStr for Card {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        if !text.is_empty() && text.bytes().all(|byte| byte.is_ascii_digit()) {
            return match text.parse() {
                Ok(value) if value <= limits::VALUE => Ok(Self::Number(value)),
                _ => bail!(Limit, "the value {text} is above the limit of {}", limits::VALUE),
            };
        }
        let card = match text.to_ascii_uppercase().as_str() {
            "BJ" => Some(Self::Joker(Colour::Black)),
            "RJ" => Some(Self::Joker(Colour::Red)),
            upper => Suit::ALL.into_iter().find_map(|suit| {
                let name = upper.strip_suffix(suit.letter())?;
                let rank = Rank::ALL.into_iter().find(|rank| rank.name() == name)?;
                Some(Self::Suited(rank, suit))
            }),
        };
        card.ok_or_else(|| {
            error!(
                Syntax,
                "{} is neither a whole number nor a card such as 10H, KS or BJ",
                quoted(text)
            )
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_in_either_case() {
        for card in deck(56).unwrap().into_iter().chain([Card::Number(0), Card::Number(9999)]) {
            assert_eq!(card.to_string().parse::<Card>().unwrap(), card);
            assert_eq!(card.to_string().to_lowercase().parse::<Card>().unwrap(), card);
        }
        for text in ["", "1S", "11H", "K", "-1", "10000", "KX", "é"] {
            assert!(text.parse::<Card>().is_err(), "{text}");
        }
    }

    #[test]
    fn decks_have_jokers_of_both_colours() {
        for (size, each) in [(54, 1), (56, 2)] {
            for colour in [Colour::Black, Colour::Red] {
                let jokers = deck(size).unwrap().into_iter().filter(|&c| c == Card::Joker(colour));
                assert_eq!(jokers.count(), each);
            }
        }
        assert_eq!(deck(55), None);
    }
}
