//! What the squares of an Empires map look like.

use std::fmt;

/// The picture on a square of a map. It changes nothing in play, but water is always worth 0.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Hash)]
#[non_exhaustive]
#[allow(missing_docs, reason = "the names say it all")]
pub enum Terrain {
    Snow,
    Forest,
    Desert,
    Water,
}

impl Terrain {
    const ALL: [Self; 4] = [Self::Snow, Self::Forest, Self::Desert, Self::Water];

    fn name(self) -> &'static str {
        ["snow", "forest", "desert", "water"][self as usize]
    }

    /// The letter that stands for it in maps and records.
    pub(crate) fn letter(self) -> char {
        ['s', 'f', 'd', 'w'][self as usize]
    }

    /// The terrain of a name or a letter, in either case. `~` is water.
    pub(crate) fn named(word: &str) -> Option<Self> {
        let is = |name: &str| word.eq_ignore_ascii_case(name);
        let water = (is("~") || is("sea")).then_some(Self::Water);
        water.or_else(|| Self::ALL.into_iter().find(|t| is(t.name()) || is(&t.name()[..1])))
    }
}

impl fmt::Display for Terrain {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.pad(self.name())
    }
}
