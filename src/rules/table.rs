//! The table of settings. Parsing, storing, help and reports all follow it.
//!
//! To add a setting, add a row at the end with `IfChanged`, and write its rule. The compiler then
//! points to `game/fast/gate.rs`, where each fast path must say whether it handles the setting.

use super::choices::{
    Cards, Conquest, Contest, Passing, Placement, Sequence, Sides, Values, Winner,
};
use super::codec::{Choice, Codec, Flag, Formula, List, OneOf, Optional, Part, Suits, Whole};
use super::row::{Scope, Setting, Stored, settings};
use crate::cards::Suit;
use crate::limits;
use crate::strength::Measure;

settings! {
    /// Every setting of a game. The defaults are the main variant.
    ///
    /// The base rules are a reconstruction: each field says whether Alex Hart's article *states* it
    /// or we *assume* it. Settings are checked together when a game is set up.
    #[derive(Clone, Debug, PartialEq)]
    #[non_exhaustive]
    pub struct Rules {
        /// How points become strength. The measure's name is stated, its formula assumed.
        strength: Measure = Measure::Actual, Play, Always, Formula, ["leading", "absolute"];
        /// Whether the stronger or the weaker empire wins a fight. Both games are stated.
        contest: Contest = Contest::Strength, Play, Always,
            Choice("contest", &[("strength", Contest::Strength), ("weakness", Contest::Weakness)]),
            ["weakness"];
        /// What an attack takes. Assumed.
        conquest: Conquest = Conquest::Whole, Play, Always,
            Choice("conquest", &[("whole", Conquest::Whole), ("border", Conquest::Border)]),
            ["border"];
        /// Whether a cell may be given away when both empires gain. Treaties are stated, their
        /// mechanism assumed.
        treaties: bool = true, Play, Always, Flag, ["false"];
        /// When a seat may pass. Assumed.
        pass: Passing = Passing::Forced, Play, Always,
            Choice("pass", &[("forced", Passing::Forced), ("free", Passing::Free)]), ["free"];
        /// The rounds after which the game ends. Unset, there is no limit, or one of 100 with
        /// border conquest, which need not end by itself. Assumed.
        round_limit: Option<u32> = None, Play, Always,
            Optional("none", Whole(1, u32::MAX)), ["7", "1", "30"];
        /// Who wins or loses together. Stated.
        sides: Sides = Sides::Solo, Play, Always,
            Choice("sides", &[("solo", Sides::Solo), ("pairs", Sides::Pairs)]), ["pairs"];
        /// Whether neutral cards lie face up. Assumed.
        cards: Cards = Cards::Open, Play, Always,
            Choice("cards", &[("open", Cards::Open), ("hidden", Cards::Hidden)]), ["hidden"];
        /// A joker's value: 0, 50, or 25 where there are four. Stated.
        joker: u16 = 0, Play, Always, OneOf(&[0, 25, 50]), ["25", "50"];
        /// An ace's value, up to 63. Assumed.
        ace: u16 = 1, Play, Always, Whole(0, 63), ["2"];
        /// A jack's value, up to 63. Assumed.
        jack: u16 = 11, Play, Always, Whole(0, 63), ["12"];
        /// A queen's value, up to 63. Assumed.
        queen: u16 = 15, Play, Always, Whole(0, 63), ["13"];
        /// A king's value, up to 63. Inferred from the article.
        king: u16 = 19, Play, Always, Whole(0, 63), ["14"];
        /// Where the capitals of a layout stand. Both ways are stated.
        placement: Placement = Placement::Marked, Deal, Always,
            Choice("placement", &[("marked", Placement::Marked), ("random", Placement::Random)]),
            ["random"];
        /// Where the values of a layout's cells come from. Uniform and drawn values are assumed.
        values: Values = Values::Deck, Deal, Always,
            Choice("kind of values", &[
                ("deck", Values::Deck), ("uniform", Values::Uniform), ("drawn", Values::Drawn),
            ]),
            ["uniform", "drawn"];
        /// A designer's own values, one for each cell that is no capital, in place of playing cards.
        deck: Option<Vec<u16>> = None, Deal, Always,
            Optional("cards", List(limits::AREA)), ["3,1,2"];
        /// With 2, a four-seat layout is played with one king each, from its seats 1 and 3. The
        /// variation is stated, the choice of seats assumed.
        seats: Option<usize> = None, Deal, Always, Optional("all", OneOf(&[2])), ["2"];
        /// The order in which the piles lay their cards in settlement. Stated.
        suit_order: [Suit; 4] = [Suit::Spades, Suit::Hearts, Suit::Diamonds, Suit::Clubs],
            Deal, Always, Suits, ["cdhs"];
        /// The columns of an Empires map. The default is stated.
        width: usize = 55, Deal, Always, Whole(1, limits::SIDE), ["20"];
        /// The rows of an Empires map. The default is stated.
        height: usize = 35, Deal, Always, Whole(1, limits::SIDE), ["10"];
        /// The part of an Empires map that is land. Assumed.
        land: f64 = 0.6, Deal, Always, Part, ["0.35"];
        /// The players on an Empires map. Unset, every 19 is a player, as stated.
        players: Option<usize> = None, Deal, Always,
            Optional("all", Whole(2, limits::SEATS)), ["5"];
        /// With 8 in place of 4, cells that share a corner are neighbours in play too. Assumed.
        neighbours: u8 = 4, Play, IfChanged, OneOf(&[4, 8]), ["8"];
        /// Whether an empire may also attack one of equal strength. Assumed.
        equal_attacks: bool = false, Play, IfChanged, Flag, ["true"];
        /// The base, from 2 to 36, whose digits the strength formulas measure. Assumed.
        base: u8 = 10, Play, IfChanged, Whole(2, 36), ["12", "2", "36"];
        /// What decides among the sides that are still in at the end. Assumed.
        winner: Winner = Winner::Cells, Play, IfChanged,
            Choice("winner", &[
                ("cells", Winner::Cells), ("points", Winner::Points), ("strength", Winner::Strength),
            ]),
            ["points", "strength"];
        /// How each round goes through the turn order. For designers; not in the article.
        sequence: Sequence = Sequence::Cycle, Play, IfChanged,
            Choice("sequence", &[
                ("cycle", Sequence::Cycle), ("snake", Sequence::Snake), ("rotate", Sequence::Rotate),
            ]),
            ["snake", "rotate"];
        /// A head start: the value of each seat's capital. The deck is as if the capitals held
        /// their usual cards. For designers; not in the article.
        capitals: Option<Vec<u16>> = None, Deal, IfChanged,
            Optional("cards", List(limits::SEATS)), ["19,19,29,29"];
    }
}
