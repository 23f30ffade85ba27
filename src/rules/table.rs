//! The table of settings. Parsing, storing, help and reports all follow it.
//!
//! To add a setting, add a row at the end, and write its rule. The compiler then
//! points to `game/fast/gate.rs`, where each fast path must say whether it handles the setting.

use std::path::Path;

use super::codec::{
    Choice, Codec, Flag, Formula, List, OneOf, Optional, Part, Suits, Value, Whole,
};
use super::{Cards, Conquest, Contest, Passing, Placement, Sequence, Sides, Values, Winner};
use crate::cards::Suit;
use crate::error::Result;
use crate::limits;
use crate::strength::Measure;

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
    /// Its name in files and on the command line, and the name of its field.
    pub key: &'static str,
    /// The documentation of its field, on one line.
    pub help: &'static str,
    /// Whether it shapes play or the deal.
    pub scope: Scope,
    /// Some values other than the default, as text.
    pub examples: &'static [&'static str],
    /// Every value as text, if they are few enough to choose from a list, and otherwise none.
    pub choices: fn() -> Vec<String>,
    /// Sets the field from text. A file that the text names is sought in the folder, if any.
    pub(super) read: fn(&mut Rules, &str, Option<&Path>) -> Result<()>,
    pub(super) write: fn(&Rules) -> Value,
    pub(super) check: fn(&Rules) -> Result<()>,
}

/// Declares a struct, its `Default` and the array `SETTINGS` from one row a field:
///
/// `key: Type = default, Scope, codec, [examples];`
macro_rules! settings {
    ($(#[$attribute:meta])* pub struct $rules:ident {$(
        $(#[doc = $help:literal])+
        $key:ident: $type:ty = $default:expr, $scope:ident, $codec:expr, $examples:expr;
    )+}) => {
        $(#[$attribute])*
        pub struct $rules {
            $($(#[doc = $help])+ pub $key: $type,)+
        }

        impl Default for $rules {
            fn default() -> Self {
                Self { $($key: $default,)+ }
            }
        }

        /// Every setting, in the order in which files and [`Rules::settings`] list them.
        pub const SETTINGS: &[Setting] = &[$(Setting {
            key: stringify!($key),
            help: concat!($($help),+).trim_ascii(),
            scope: Scope::$scope,
            examples: &$examples,
            choices: || Codec::<$type>::choices(&$codec),
            read: |rules, text, folder| {
                $codec.read(stringify!($key), text, folder).map(|value| rules.$key = value)
            },
            write: |rules| $codec.write(&rules.$key),
            check: |rules| $codec.check(stringify!($key), &rules.$key),
        },)+];
    };
}

settings! {
    /// Every setting of a game. The defaults are the main variant.
    ///
    /// The base rules are a reconstruction: each field says whether Alex Hart's article *states* it
    /// or we *assume* it. Settings are checked together when a game is set up.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Rules {
        /// How points become strength. The measure's name is stated, its formula assumed.
        strength: Measure = Measure::Actual, Play, Formula, ["leading", "absolute"];
        /// Whether the stronger or the weaker empire wins a fight. Both games are stated.
        contest: Contest = Contest::Strength, Play,
            Choice("contest", &[("strength", Contest::Strength), ("weakness", Contest::Weakness)]),
            ["weakness"];
        /// What an attack takes. Assumed.
        conquest: Conquest = Conquest::Whole, Play,
            Choice("conquest", &[("whole", Conquest::Whole), ("border", Conquest::Border)]),
            ["border"];
        /// Whether a cell may be given away when both empires gain. Treaties are stated, their
        /// mechanism assumed.
        treaties: bool = true, Play, Flag, ["false"];
        /// When a seat may pass. Assumed.
        pass: Passing = Passing::Forced, Play,
            Choice("pass", &[("forced", Passing::Forced), ("free", Passing::Free)]), ["free"];
        /// The rounds after which the game ends. Unset, there is no limit, or one of 100 with
        /// border conquest, which need not end by itself. Assumed.
        round_limit: Option<u32> = None, Play,
            Optional("none", Whole(1, u32::MAX)), ["7", "1", "30"];
        /// Who wins or loses together. Stated.
        sides: Sides = Sides::Solo, Play,
            Choice("sides", &[("solo", Sides::Solo), ("pairs", Sides::Pairs)]), ["pairs"];
        /// Whether neutral cards lie face up. Assumed.
        cards: Cards = Cards::Open, Play,
            Choice("cards", &[("open", Cards::Open), ("hidden", Cards::Hidden)]), ["hidden"];
        /// A joker's value: 0, 50, or 25 where there are four. Stated.
        joker: u16 = 0, Play, OneOf(&[0, 25, 50]), ["25", "50"];
        /// An ace's value, up to 63. Assumed.
        ace: u16 = 1, Play, Whole(0, 63), ["2"];
        /// A jack's value, up to 63. Assumed.
        jack: u16 = 11, Play, Whole(0, 63), ["12"];
        /// A queen's value, up to 63. Assumed.
        queen: u16 = 15, Play, Whole(0, 63), ["13"];
        /// A king's value, up to 63. Inferred from the article.
        king: u16 = 19, Play, Whole(0, 63), ["14"];
        /// Where the capitals of a layout stand. Both ways are stated.
        placement: Placement = Placement::Marked, Deal,
            Choice("placement", &[("marked", Placement::Marked), ("random", Placement::Random)]),
            ["random"];
        /// Where the values of a layout's cells come from. Uniform and drawn values are assumed.
        values: Values = Values::Deck, Deal,
            Choice("kind of values", &[
                ("deck", Values::Deck), ("uniform", Values::Uniform), ("drawn", Values::Drawn),
            ]),
            ["uniform", "drawn"];
        /// A designer's own values, one for each cell that is no capital, in place of playing cards.
        deck: Option<Vec<u16>> = None, Deal,
            Optional("cards", List(limits::AREA)), ["3,1,2"];
        /// With 2, a four-seat layout is played with one king each, from its seats 1 and 3. The
        /// variation is stated, the choice of seats assumed.
        seats: Option<usize> = None, Deal, Optional("all", OneOf(&[2])), ["2"];
        /// The order in which the piles lay their cards in settlement. Stated.
        suit_order: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs],
            Deal, Suits, ["cdhs"];
        /// The columns of an Empires map. The default is stated.
        width: usize = 55, Deal, Whole(1, limits::SIDE), ["20"];
        /// The rows of an Empires map. The default is stated.
        height: usize = 35, Deal, Whole(1, limits::SIDE), ["10"];
        /// The part of an Empires map that is land. Assumed.
        land: f64 = 0.6, Deal, Part, ["0.35"];
        /// The players on an Empires map. Unset, every 19 is a player, as stated.
        players: Option<usize> = None, Deal,
            Optional("all", Whole(2, limits::SEATS)), ["5"];
        /// With 8 in place of 4, cells that share a corner are neighbours in play too. Assumed.
        neighbours: u8 = 4, Play, OneOf(&[4, 8]), ["8"];
        /// Whether an empire may also attack one of equal strength. Assumed.
        equal_attacks: bool = false, Play, Flag, ["true"];
        /// The base, from 2 to 36, whose digits the strength formulas measure. Assumed.
        base: u8 = 10, Play, Whole(2, 36), ["12", "2", "36"];
        /// What decides among the sides that are still in at the end. Assumed.
        winner: Winner = Winner::Cells, Play,
            Choice("winner", &[
                ("cells", Winner::Cells), ("points", Winner::Points), ("strength", Winner::Strength),
            ]),
            ["points", "strength"];
        /// How each round goes through the turn order. For designers; not in the article.
        sequence: Sequence = Sequence::Cycle, Play,
            Choice("sequence", &[
                ("cycle", Sequence::Cycle), ("snake", Sequence::Snake), ("rotate", Sequence::Rotate),
            ]),
            ["snake", "rotate"];
        /// A head start: the value of each seat's capital. The deck is as if the capitals held
        /// their usual cards. For designers; not in the article.
        capitals: Option<Vec<u16>> = None, Deal,
            Optional("cards", List(limits::SEATS)), ["19,19,29,29"];
    }
}
