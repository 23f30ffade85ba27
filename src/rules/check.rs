//! The range of each setting.

use std::fmt::Display;
use std::ops::RangeInclusive;

use super::Rules;
use crate::cards::Suit;
use crate::error::{Result, bail};
use crate::limits;

impl Rules {
    /// Checks that every setting is in its range. Whether they suit a board is the setup's affair.
    pub(crate) fn check(&self) -> Result<()> {
        self.check_each()?;
        let (width, height) = (self.width, self.height);
        if width * height > limits::AREA {
            bail!(Limit, "{width} by {height} is above the limit of {} squares", limits::AREA);
        }
        Ok(())
    }

    /// The checks that concern one setting alone, so that settings may be changed in any order.
    pub(super) fn check_each(&self) -> Result<()> {
        if ![0, 25, 50].contains(&self.joker) {
            let nearest = (self.joker.saturating_add(12) / 25).min(2) * 25;
            bail!(
                Setting,
                "joker must be 0, 25 or 50, not {}; did you mean {nearest}?",
                self.joker
            );
        }
        let ranks =
            [("ace", self.ace), ("jack", self.jack), ("queen", self.queen), ("king", self.king)];
        for (key, value) in ranks {
            within(key, [value], 0..=63)?;
        }
        within("round_limit", self.round_limit, 1..=u32::MAX)?;
        within("each value of deck", self.deck.iter().flatten().copied(), 0..=limits::VALUE)?;
        within("width", [self.width], 1..=limits::SIDE)?;
        within("height", [self.height], 1..=limits::SIDE)?;
        within("players", self.players, 2..=limits::SEATS)?;
        if let Some(seats) = self.seats.filter(|&seats| seats != 2) {
            bail!(Setting, "seats must be 2 (one king each) or all, not {seats}");
        }
        if !Suit::ALL.iter().all(|suit| self.suit_order.contains(suit)) {
            bail!(Setting, "suit_order must name each suit once, as shdc does");
        }
        if !(self.land > 0.0 && self.land <= 1.0) {
            bail!(
                Setting,
                "land must be above 0 and at most 1, as in 0.6 or 60%, not {}",
                self.land
            );
        }
        Ok(())
    }
}

fn within<T: PartialOrd + Display>(
    key: &str,
    values: impl IntoIterator<Item = T>,
    range: RangeInclusive<T>,
) -> Result<()> {
    if let Some(value) = values.into_iter().find(|value| !range.contains(value)) {
        bail!(Setting, "{key} must be from {} to {}, not {value}", range.start(), range.end());
    }
    Ok(())
}
