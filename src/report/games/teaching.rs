//! Teaching the game: its rules in a few sentences, and a guided first game.

use serde::Serialize;

use crate::game::Move;
use crate::record::Record;
use crate::report::words::or_blank;
use crate::rules::{Cards, Conquest, Contest, Passing, Rules, Sides, Winner};
use crate::strength::Measure;

/// How to play under some rules, as paragraphs of a title and a text.
///
/// ```
/// let paragraphs = digit_kings::report::how_to_play(&digit_kings::Rules::default());
/// assert!(paragraphs[1].1.ends_with("19 is stronger than 20."));
/// ```
pub fn how_to_play(rules: &Rules) -> Vec<(&'static str, String)> {
    let only_if = |applies: bool, text| if applies { text } else { "" };
    let is_pairs = rules.sides == Sides::Pairs;
    let grow = format!(
        "On your turn you make one move, usually to annex a neutral cell next to yours{}. Your \
         points are the sum of your cells.{}",
        only_if(rules.neighbours == 8, ", even at a corner"),
        only_if(rules.cards == Cards::Hidden, " A card is turned up only when it is annexed.")
    );
    let prey = match (rules.contest, rules.equal_attacks) {
        (Contest::Strength, false) => "weaker",
        (Contest::Strength, true) => "no stronger",
        (Contest::Weakness, false) => "stronger",
        (Contest::Weakness, true) => "no weaker",
    };
    let prize = match rules.conquest {
        Conquest::Whole => "its whole empire",
        Conquest::Border => "one of its cells, or with its capital everything",
    };
    let attack = format!(
        "You may attack a neighbouring rival that is {prey} than you and take {prize}. Rivals can \
         do the same to you."
    );
    let treaty = format!(
        "While three or more are in, you may give a cell to {} if you both gain by it.",
        if is_pairs { "your partner" } else { "a neighbour" }
    );
    let leader = match (rules.winner, rules.contest) {
        (Winner::Cells, _) => "the most cells",
        (Winner::Points, _) => "the most points",
        (Winner::Strength, Contest::Strength) => "the strongest empire",
        (Winner::Strength, Contest::Weakness) => "the weakest empire",
    };
    let win = format!(
        "{}The last side left wins. You may pass {}. Once all have passed{}, the side with \
         {leader} wins.",
        only_if(is_pairs, "Seats 1 and 3 play against 2 and 4. "),
        if rules.pass == Passing::Free { "at any time" } else { "if you cannot annex or attack" },
        or_blank(rules.last_round().map(|round| format!(", or after round {round}")))
    );
    let source = "Alex Hart's article states that fuller digits win a fight. The formula, the \
                  moves and the ending are assumed.";
    let mut paragraphs =
        vec![("Grow", grow), ("Mind your digits", strength(rules)), ("Attack", attack)];
    paragraphs.extend(rules.treaties.then_some(("Make a treaty", treaty)));
    paragraphs.extend([("Win", win), ("These rules are a reconstruction", source.to_owned())]);
    paragraphs
}

fn strength(rules: &Rules) -> String {
    let base = or_blank((rules.base != 10).then(|| format!(" in base {}", rules.base)));
    let formula = match rules.strength {
        Measure::Actual => format!(
            "how full the digits of your points are{base}: their sum, out of {} for each",
            rules.base - 1
        ),
        Measure::Leading => {
            format!("how full the digits of your points are{base}, counting the first as full")
        }
        Measure::Absolute => format!("the sum of the digits of your points{base}"),
        Measure::Table(_) | Measure::Function(_) => "in the rules' table, by your points".into(),
    };
    // One more point carries into the next digit, as from 19 to 20.
    let (full, round) = (2 * u64::from(rules.base) - 1, 2 * u64::from(rules.base));
    let drop = rules.strength_of(full).zip(rules.strength_of(round)).filter(|(a, b)| a > b);
    let example = drop.map(|_| format!(" So growing can weaken: {full} is stronger than {round}."));
    format!("Your strength is {formula}.{}", or_blank(example))
}

/// How the players lay the board of a settlement.
pub const HOW_TO_SETTLE: &str = "The four suits take turns to lay a card beside those on the \
    table. It goes where it has the most neighbours of its suit, then of its colour, then in all. \
    Where squares tie, its player chooses. The game begins wherever the capitals fall.";

/// What the teacher says in a position of the guided first game.
#[derive(Clone, Copy, Debug, Serialize)]
#[non_exhaustive]
pub struct Lesson {
    /// The move that it asks for, unless the learner has left the lesson's line.
    #[serde(rename = "move")]
    pub advised: Option<Move>,
    /// What to notice and to do.
    pub words: &'static str,
}

/// The moves of the first game, and what is said before each of the learner's. The rival never has
/// two moves of equal merit, so `greedy` always answers alike.
const LINE: [&str; 7] =
    ["annex b1", "annex d1", "annex b2", "annex c1", "annex a2", "annex e2", "attack 2"];
const WORDS: [&str; 4] = [
    "You are the king of spades. Each turn you annex a card beside your land and add it to your \
     points. Full digits make you strong: 29 is strong, but 20 is weak. Choose the 10.",
    "The 2 is dangerous: you would be weak and touch a stronger rival, who could take all your \
     land. Choose the 9, which is safe.",
    "Now the empires touch, but neither is stronger, so neither can attack. Choose the ace, worth \
     1, to pull ahead.",
    "Your rival had to grow, and 33 points are weak. Choose its land to attack, and win.",
];

impl Lesson {
    /// The record of the first game before its first move, with a person against `greedy`.
    pub const START: &str = r#"{
        "grid": ["KS@1 10D 2C 8S KH@2", "AH 9C # # 4D", "5S 3H 6D 7C QS"],
        "notes": {"layout": "First game", "agents": ["human", "greedy"]}
    }"#;

    /// The lesson at a record's end, or `None` if the record is not of the first game.
    pub fn at(record: &Record) -> Option<Self> {
        record.notes().layout.as_ref().filter(|&name| name == "First game")?;
        let (moves, line) = (record.moves(), LINE.map(|text| text.parse().ok()));
        let is_on_line = moves.iter().zip(line).all(|(&made, taught)| Some(made) == taught);
        Some(match line.get(moves.len()) {
            Some(&advised) if is_on_line => Self { advised, words: WORDS[moves.len() / 2] },
            _ => Self {
                advised: None,
                words: "You have gone your own way. Play on, or undo to return to the lesson.",
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::agents::Greedy;
    use crate::play::Match;

    #[test]
    fn what_the_first_game_says_is_true_whatever_the_seed() {
        for seed in 0..20 {
            let mut game = Match::resume(Record::parse(Lesson::START).unwrap(), seed);
            let [you, rival] = ["1", "2"].map(|seat| seat.parse().unwrap());
            for step in 0..4 {
                let (advised, now) = (Lesson::at(game.record()).unwrap().advised, game.position());
                let risk = |chosen| game.view().preview(chosen).unwrap().risk;
                assert_eq!(risk(advised.unwrap()), 0.0);
                match step {
                    1 => assert_eq!(risk("annex c1".parse().unwrap()), 1.0),
                    2 => {
                        assert!(now.borders(you, rival) && now.strength(you) == now.strength(rival))
                    }
                    3 => assert_eq!(now.points(rival), 33),
                    _ => {}
                }
                game.play(advised.unwrap()).unwrap();
                game.step(&mut Greedy).unwrap();
            }
            assert_eq!(game.position().winning_seats(), [you]);
        }
    }
}
