//! The opening text of a game with a human in it.

use digit_kings::Rules;
use digit_kings::rules::{Conquest, Contest, Sides, Winner};
use digit_kings::strength::Measure;

/// How the game is played and won under these rules.
pub fn welcome(rules: &Rules) -> String {
    let prey = match (rules.contest, rules.equal_attacks) {
        (Contest::Weakness, false) => "stronger than you",
        (Contest::Weakness, true) => "no weaker than you",
        (_, false) => "weaker than you",
        (_, true) => "no stronger than you",
    };
    let prize = match rules.conquest {
        Conquest::Border => "one of its cells (with its capital, its whole empire)",
        _ => "its whole empire",
    };
    let leader = match (rules.winner, rules.contest) {
        (Winner::Points, _) => "the most points",
        (Winner::Strength, Contest::Weakness) => "the weakest empire",
        (Winner::Strength, _) => "the strongest empire",
        _ => "the most cells",
    };
    let pairs =
        if rules.sides == Sides::Pairs { " Seats 1 and 3 play against 2 and 4." } else { "" };
    let text = format!(
        "Kings, by Alex Hart, under reconstructed rules.{pairs} On your turn, annex a neutral cell \
         next to yours, or attack a neighbouring rival that is {prey} and take {prize}. Rivals can \
         do the same to you. The last side left wins; if the game ends sooner, the side with \
         {leader} does. Your points are the sum of your cells, and your strength {}. Type help for \
         the commands. Another --seed gives another deal.",
        strength(rules)
    );
    textwrap::fill(&text, 80) + "\n"
}

fn strength(rules: &Rules) -> String {
    let source = match rules.strength {
        Measure::Table(_) => "is looked up from them in the rules' table",
        Measure::Absolute => "is the sum of their digits",
        _ => "is how full their digits are",
    };
    let is_formula = !matches!(rules.strength, Measure::Table(_));
    let base = if is_formula && rules.base != 10 {
        format!(" in base {}", rules.base)
    } else {
        String::new()
    };
    // One more point carries into the next digit, as from 19 to 20.
    let round = 2 * u64::from(rules.base);
    match rules.strength_of(round - 1).zip(rules.strength_of(round)) {
        Some((before, after)) if before > after => {
            format!("{source}{base}, so {} is stronger than {round}", round - 1)
        }
        _ => format!("{source}{base}"),
    }
}
