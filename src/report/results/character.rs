//! The words for a game's character, and its table.

use std::collections::BTreeMap;

use crate::experiment::{Aspect, AspectFigure};
use crate::report::{Percent, Table, Unit};

/// The words that precede an aspect's name in a sentence, that name, and its unit.
pub(super) fn words(aspect: Aspect) -> (&'static str, &'static str, Unit) {
    match aspect {
        Aspect::Skill => ("the rate of", "wins by skill", Unit::Percent),
        Aspect::LastRound => ("the", "last round", Unit::Plain),
        Aspect::Settled => ("the round in which a game is", "settled", Unit::Plain),
        Aspect::FirstOut => ("the round with the", "first out", Unit::Plain),
        Aspect::Comeback => ("the rate of", "comebacks", Unit::Percent),
        Aspect::Drama => ("the", "drama", Unit::Percent),
        Aspect::Kingmaker => ("the rate of", "kingmakers", Unit::Percent),
        Aspect::LeadChanges => ("the number of", "lead changes", Unit::Plain),
        Aspect::Treaties => ("the number of", "treaties", Unit::Plain),
        Aspect::Passes => ("the number of", "passes", Unit::Plain),
    }
}

pub(super) fn table(caption: String, figures: &BTreeMap<Aspect, AspectFigure>) -> Table {
    let written = |(&aspect, figure): (&Aspect, &AspectFigure)| {
        let unit = words(aspect).2;
        Percent::in_unit(unit, [figure.estimate]).margin(figure.estimate) + unit.suffix()
    };
    Table::of(caption, figures)
        .text("figure", |(&aspect, _)| words(aspect).1)
        .number("value", written)
        .text("meaning", |(aspect, _)| aspect.definition())
        .build()
}
