//! The layouts that are compiled in.

use super::{Layout, LayoutKind};
use crate::error::Result;
use crate::text;

macro_rules! grids {
    ($($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!("../../data/layouts/", $name, ".txt")))),*]
    };
}

/// The article's four-seat layouts, in the order of its figures.
const SYMMETRIC: &[(&str, &str)] = grids![
    "9x6",
    "8x7",
    "8x7-54",
    "10x6",
    "9x7-54",
    "9x7",
    "8x8",
    "9x9-corners",
    "9x9-sides",
    "9x9-shifted",
];

/// The other files of `data/layouts`.
const OTHERS: &[(&str, &str)] = grids!["9x6-duel", "balanced-54", "balanced-56"];

/// The boards that are made anew for each game.
const GENERATED: &[(&str, LayoutKind)] = &[
    ("settlement", LayoutKind::Settlement { cards: 56 }),
    ("settlement-54", LayoutKind::Settlement { cards: 54 }),
    ("empires", LayoutKind::Empires),
];

impl Layout {
    /// The names of the layouts that are built in.
    pub fn builtin_names() -> impl Iterator<Item = &'static str> {
        let grids = SYMMETRIC.iter().chain(OTHERS).map(|(name, _)| *name);
        grids.chain(GENERATED.iter().map(|(name, _)| *name))
    }

    /// A built-in layout, such as `8x8`, `settlement` or `empires`.
    ///
    /// Letter case does not matter, and `8×8` is `8x8`.
    ///
    /// # Errors
    /// `Setting` for an unknown name.
    pub fn builtin(name: &str) -> Result<Self> {
        // The second and third are the Cyrillic letters that look like an x.
        let plain = name.replace(['×', 'х', 'Х', '*'], "x");
        let names: Vec<_> = Self::builtin_names().map(|name| (name, name)).collect();
        let name = text::pick("layout", &plain, &names)?;
        if let Some((_, kind)) = GENERATED.iter().find(|(known, _)| *known == name) {
            return Ok(Self::of(kind.clone()).with_name(name));
        }
        let grid = SYMMETRIC.iter().chain(OTHERS).find(|(known, _)| *known == name);
        Ok(Self::from_grid_text(grid.map_or("", |(_, text)| text))?.with_name(name))
    }

    /// The article's ten symmetric layouts for four kings.
    pub fn symmetric() -> Vec<Self> {
        SYMMETRIC.iter().filter_map(|(name, _)| Self::builtin(name).ok()).collect()
    }
}
