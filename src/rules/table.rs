//! The table of settings. Parsing, storing, help and reports all follow it.
//!
//! To add a setting, add a row at the end, and write its rule. The compiler then points to
//! `game/fast/gate.rs`, where each fast path must say whether it handles the setting.

use serde::ser::{Serialize, SerializeMap, Serializer};
use serde_json::Value;

use super::kind::Kind::{self, Flag, Formula, List, OneOf, Optional, Part, Suits, Whole, Word};
use crate::cards::SuitOrder;
use crate::limits;
use crate::strength::Measure;
use crate::text::word_enums;

word_enums! {
    /// Which of two strengths beats the other.
    pub enum Contest {
        /// The greater. Capitals hold kings.
        Strength = "strength",
        /// The smaller. Capitals hold jokers.
        Weakness = "weakness",
    }

    /// What an attack takes.
    pub enum Conquest {
        /// The rival's whole empire.
        Whole = "whole",
        /// One cell on the border, or the whole empire if that cell is its capital.
        Border = "border",
    }

    /// When a seat may pass.
    pub enum Passing {
        /// Only when it can neither annex nor attack.
        Forced = "forced",
        /// Always.
        Free = "free",
    }

    /// Who wins or loses together.
    pub enum Sides {
        /// Each seat is a side.
        Solo = "solo",
        /// Seats 1 and 3 play seats 2 and 4.
        Pairs = "pairs",
    }

    /// What players see of neutral cells.
    pub enum Cards {
        /// Every card lies face up.
        Open = "open",
        /// A card lies face down until it is annexed.
        Hidden = "hidden",
    }

    /// What decides among the sides that are still in when the game ends.
    pub enum Winner {
        /// The most cells.
        Cells = "cells",
        /// The most points.
        Points = "points",
        /// The strength that beats the others. A side has that of its best seat.
        Strength = "strength",
    }

    /// How each round goes through the turn order.
    pub enum Sequence {
        /// Every round alike: 1234 1234.
        Cycle = "cycle",
        /// Every second round backwards: 1234 4321.
        Snake = "snake",
        /// Each round starts one place later, counting seats that are out: 1234 2341.
        Rotate = "rotate",
    }

    pub(crate) enum Placement {
        Marked = "marked",
        Random = "random",
    }

    pub(crate) enum Values {
        Deck = "deck",
        /// Independent draws from 0 to 19, but for the capitals' value.
        Uniform = "uniform",
        /// From as few decks of 54 cards as fill the layout and supply the capitals.
        Drawn = "drawn",
    }
}

/// What a setting shapes.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Scope {
    /// The moves and the outcome, so it also applies to a record.
    Play,
    /// Only the start of a game, so a record ignores it.
    Deal,
}

/// One row of [`SETTINGS`], for a program that lists the settings.
#[derive(Debug)]
pub struct Setting {
    /// The setting's name in files and on the command line.
    pub key: &'static str,
    /// What the setting means, on one line.
    pub help: &'static str,
    /// Whether the setting shapes play or the deal.
    pub scope: Scope,
    /// Some values other than the default, as text.
    pub examples: &'static [&'static str],
    pub(super) kind: Kind,
    pub(super) get: fn(&Rules) -> Value,
    pub(super) set: fn(&mut Rules, Value) -> serde_json::Result<()>,
}

/// Declares `Rules` and `SETTINGS` from one row for each field:
///
/// `key: Type = default, Scope, kind, [examples];`
macro_rules! settings {
    ($(
        $(#[doc = $help:literal])+
        $visibility:vis $key:ident: $type:ty = $default:expr, $scope:ident, $kind:expr, $examples:expr;
    )+) => {
        /// Every setting of a game. The defaults are the main variant.
        ///
        /// The settings of play are fields. Those that only shape the deal, such as `placement`, are
        /// changed by [`Rules::set`] and listed by [`Rules::settings`].
        ///
        /// The base rules are a reconstruction: each setting says whether Alex Hart's article
        /// *states* it or we *assume* it. Settings are checked together when a game is set up.
        #[derive(Clone, Debug, PartialEq)]
        pub struct Rules {
            $($(#[doc = $help])+ $visibility $key: $type,)+
        }

        impl Default for Rules {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        /// Every setting is spelled out, with the round limit in force and a strength table in full.
        /// A [`Measure::Function`] cannot be stored: records and results turn it into a table first.
        impl Serialize for Rules {
            fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
                let (rules, mut map) = (self.in_force(), serializer.serialize_map(None)?);
                $(map.serialize_entry(stringify!($key), &rules.$key)?;)+
                map.end()
            }
        }

        /// Every setting, in the order in which files and [`Rules::settings`] list them.
        pub const SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($key),
            help: concat!($($help),+).trim_ascii(),
            scope: Scope::$scope,
            examples: &$examples,
            kind: $kind,
            get: |rules| serde_json::json!(rules.$key),
            set: |rules, value| serde_json::from_value(value).map(|value| rules.$key = value),
        },)+];
    };
}

settings! {
    /// How points become strength. The measure's name is stated, its formula assumed.
    pub strength: Measure = Measure::Actual, Play, Formula, ["leading", "absolute"];
    /// Whether the stronger or the weaker empire wins a fight. Both games are stated.
    pub contest: Contest = Contest::Strength, Play, Word(Contest::WORDS), ["weakness"];
    /// What an attack takes. Assumed.
    pub conquest: Conquest = Conquest::Whole, Play, Word(Conquest::WORDS), ["border"];
    /// Whether a cell may be given away when both empires gain. Treaties are stated, their
    /// mechanism assumed.
    pub treaties: bool = true, Play, Flag, ["false"];
    /// When a seat may pass. Assumed.
    pub pass: Passing = Passing::Forced, Play, Word(Passing::WORDS), ["free"];
    /// The rounds after which the game ends. Unset, there is no limit, or one of 100 with
    /// border conquest, which need not end by itself. Assumed.
    pub round_limit: Option<u32> = None, Play,
        Optional("none", &Whole(1, u32::MAX as usize)), ["7", "1", "30"];
    /// Who wins or loses together. Stated.
    pub sides: Sides = Sides::Solo, Play, Word(Sides::WORDS), ["pairs"];
    /// Whether neutral cards lie face up. Assumed.
    pub cards: Cards = Cards::Open, Play, Word(Cards::WORDS), ["hidden"];
    /// A joker's value: 0, 50, or 25 where there are four. Stated.
    pub joker: u16 = 0, Play, OneOf(&[0, 25, 50]), ["25", "50"];
    /// An ace's value, up to 63. Assumed.
    pub ace: u16 = 1, Play, Whole(0, 63), ["2"];
    /// A jack's value, up to 63. Assumed.
    pub jack: u16 = 11, Play, Whole(0, 63), ["12"];
    /// A queen's value, up to 63. Assumed.
    pub queen: u16 = 15, Play, Whole(0, 63), ["13"];
    /// A king's value, up to 63. Inferred from the article.
    pub king: u16 = 19, Play, Whole(0, 63), ["14"];
    /// Where the capitals of a layout stand. Both ways are stated.
    pub(crate) placement: Placement = Placement::Marked, Deal, Word(Placement::WORDS), ["random"];
    /// Where the values of a layout's cells come from. Uniform and drawn values are assumed.
    pub(crate) values: Values = Values::Deck, Deal, Word(Values::WORDS), ["uniform", "drawn"];
    /// A designer's own values, one for each cell that is no capital, in place of playing cards.
    pub(crate) deck: Option<Vec<u16>> = None, Deal, Optional("cards", &List(limits::AREA)), ["3,1,2"];
    /// With 2, a four-seat layout is played with one king each, from its seats 1 and 3. The
    /// variation is stated, the choice of seats assumed.
    pub(crate) seats: Option<usize> = None, Deal, Optional("all", &OneOf(&[2])), ["2"];
    /// The order in which the piles lay their cards in settlement. Stated.
    pub(crate) suit_order: SuitOrder = SuitOrder::USUAL, Deal, Suits, ["cdhs"];
    /// The columns of an Empires map. The default is stated.
    pub(crate) width: usize = 55, Deal, Whole(1, limits::SIDE), ["20"];
    /// The rows of an Empires map. The default is stated.
    pub(crate) height: usize = 35, Deal, Whole(1, limits::SIDE), ["10"];
    /// The part of an Empires map that is land. Assumed.
    pub(crate) land: f64 = 0.6, Deal, Part, ["0.35"];
    /// The players on an Empires map. Unset, every 19 is a player, as stated.
    pub(crate) players: Option<usize> = None, Deal, Optional("all", &Whole(2, limits::SEATS)), ["5"];
    /// With 8 in place of 4, cells that share a corner are neighbours in play too. Assumed.
    pub neighbours: u8 = 4, Play, OneOf(&[4, 8]), ["8"];
    /// Whether an empire may also attack one of equal strength. Assumed.
    pub equal_attacks: bool = false, Play, Flag, ["true"];
    /// The base, from 2 to 36, whose digits the strength formulas measure. Assumed.
    pub base: u8 = 10, Play, Whole(2, 36), ["12", "2", "36"];
    /// What decides among the sides that are still in at the end. Assumed.
    pub winner: Winner = Winner::Cells, Play, Word(Winner::WORDS), ["points", "strength"];
    /// How each round goes through the turn order. For designers; not in the article.
    pub sequence: Sequence = Sequence::Cycle, Play, Word(Sequence::WORDS), ["snake", "rotate"];
    /// A head start: the value of each seat's capital. The deck is as if the capitals held
    /// their usual cards. For designers; not in the article.
    pub(crate) capitals: Option<Vec<u16>> = None, Deal,
        Optional("cards", &List(limits::SEATS)), ["19,19,29,29"];
}
