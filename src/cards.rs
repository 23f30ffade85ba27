//! Cards and decks.

use std::fmt;
use std::str::FromStr;

use crate::error::{Error, bail};
use crate::text::{quoted, stored_as_text};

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

/// The rank of a playing card. It prints as `A`, `2` to `10`, `J`, `Q` or `K`.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct Rank(pub(crate) u8);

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

    fn letter(self) -> char {
        ['S', 'H', 'C', 'D'][self as usize]
    }

    fn from_letter(letter: char) -> Option<Self> {
        Self::ALL.into_iter().find(|suit| suit.letter() == letter.to_ascii_uppercase())
    }

    /// The suit's thirteen cards.
    pub(crate) fn cards(self) -> impl Iterator<Item = Card> {
        (1..=13).map(move |rank| Card::Suited(Rank(rank), self))
    }
}

impl Rank {
    pub(crate) const ACE: Self = Self(1);
    pub(crate) const JACK: Self = Self(11);
    pub(crate) const QUEEN: Self = Self(12);
    pub(crate) const KING: Self = Self(13);
    const NAMES: [&str; 13] = ["A", "2", "3", "4", "5", "6", "7", "8", "9", "10", "J", "Q", "K"];
}

/// The four suits in some order. It is written as their letters, and also read from their names.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) struct SuitOrder(pub(crate) [Suit; 4]);

impl SuitOrder {
    pub(crate) const USUAL: Self = Self([Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs]);
}

impl fmt::Display for SuitOrder {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(&String::from_iter(self.0.map(Suit::letter)).to_lowercase())
    }
}

impl FromStr for SuitOrder {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        let words = text.split(|c: char| !c.is_alphabetic()).filter(|word| !word.is_empty());
        let initials = Vec::from_iter(words.filter_map(|word| word.chars().next()));
        let letters = if initials.len() == 4 { initials } else { text.chars().collect() };
        let suits = Vec::from_iter(letters.iter().filter_map(|&letter| Suit::from_letter(letter)));
        if letters.len() != 4 || !Suit::ALL.iter().all(|suit| suits.contains(suit)) {
            bail!(
                Setting,
                "suit_order must name each suit once, as shdc does, not {}",
                quoted(text)
            );
        }
        Ok(Self(std::array::from_fn(|index| suits[index])))
    }
}

stored_as_text!(SuitOrder);

/// The 52 cards and two or four jokers, or `None` if no deck has `size` cards.
pub(crate) fn deck(size: usize) -> Option<Vec<Card>> {
    let jokers = Suit::ALL.map(|suit| Card::Joker(suit.colour()));
    let cards = Suit::ALL.into_iter().flat_map(Suit::cards).chain(jokers);
    matches!(size, 54 | 56).then(|| cards.take(size).collect())
}

impl fmt::Display for Rank {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(Self::NAMES[usize::from(self.0) - 1])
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

impl Card {
    /// The playing card that is written so, in either case.
    pub(crate) fn named(text: &str) -> Option<Self> {
        match text.to_ascii_uppercase().as_str() {
            "BJ" => Some(Self::Joker(Colour::Black)),
            "RJ" => Some(Self::Joker(Colour::Red)),
            upper => Suit::ALL.into_iter().find_map(|suit| {
                let name = upper.strip_suffix(suit.letter())?;
                let (rank, _) = (1..).zip(Rank::NAMES).find(|(_, known)| *known == name)?;
                Some(Self::Suited(Rank(rank), suit))
            }),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_card_reads_back_in_either_case() {
        for card in deck(56).unwrap() {
            assert_eq!(Card::named(&card.to_string()), Some(card));
            assert_eq!(Card::named(&card.to_string().to_lowercase()), Some(card));
        }
        for text in ["", "1S", "11H", "K", "-1", "10000", "KX", "é"] {
            assert_eq!(Card::named(text), None, "{text}");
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
