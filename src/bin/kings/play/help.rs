//! What a person is told about the game: its rules, the commands, and hints.

use digit_kings::agents::{Candidate, Spec};
use digit_kings::rules::{Conquest, Contest, Sides, Winner};
use digit_kings::strength::Measure;
use digit_kings::{Result, Rng, Rules, View};

pub const COMMANDS: &str = "\
Type one of these:
  3            the move with that number in the list
  annex b1     take a neutral cell next to one of yours; b1 alone will do
  attack 2     take the whole empire of a neighbour that you beat (attack b1 with border conquest)
  give b1 2    a treaty: give a cell to a neighbour, if both of you gain
  pass         when it is in the list of moves
  hint         an agent's best moves and your chance with each; it sees only what you see
  undo         take back your last move, and all that followed
  board        show the whole board again
  save [FILE]  save the game now, and after each move from now on
  quit         save and leave
";

/// The most moves whose values are given.
const MAX_MOVES: usize = 3;

/// The adviser's move and, if it searches, the values of its favourites. One line each.
pub fn hint(adviser: &Spec, view: &View<'_>) -> Result<Vec<String>> {
    let analysis = adviser.analyse(view, &mut Rng::new(view.moves_played()))?;
    let among = if view.seats_in() > 4 { " among the seats searched" } else { "" };
    // Among several rivals a proof gives what a side can force if they all gang up on it.
    let is_floor = view.sides() > 2 && view.seats_in() > 2;
    let line = |candidate: &Candidate| {
        let source = match candidate.visits {
            _ if candidate.proven => "proven".to_owned(),
            1 => "from 1 simulation".to_owned(),
            visits => format!("from {visits} simulations"),
        };
        let percent = 100.0 * candidate.value?;
        let bound = if is_floor && candidate.proven { "at least " } else { "" };
        Some(format!("  {}: a chance of {bound}{percent:.0}%{among}, {source}", candidate.action))
    };
    let advice = format!("{} suggests: {}", adviser.name(), analysis.chosen());
    let values = analysis.candidates().iter().filter_map(line).take(MAX_MOVES);
    Ok([advice].into_iter().chain(values).collect())
}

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
    let shows_base = rules.base != 10 && !matches!(rules.strength, Measure::Table(_));
    let base = if shows_base { &format!(" in base {}", rules.base) } else { "" };
    // One more point carries into the next digit, as from 19 to 20.
    let round = 2 * u64::from(rules.base);
    match rules.strength_of(round - 1).zip(rules.strength_of(round)) {
        Some((before, after)) if before > after => {
            format!("{source}{base}, so {} is stronger than {round}", round - 1)
        }
        _ => format!("{source}{base}"),
    }
}
