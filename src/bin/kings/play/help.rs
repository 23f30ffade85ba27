//! What a person is told about the game: its rules, the commands, and hints.

use digit_kings::agents::{Candidate, Spec};
use digit_kings::report::how_to_play;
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
    let paragraphs = how_to_play(rules).into_iter().map(|(title, text)| format!("{title}. {text}"));
    let last = "Type help for the commands. Another --seed gives another deal.".to_owned();
    let wrapping = textwrap::Options::new(80).subsequent_indent("  ");
    paragraphs.chain([last]).map(|text| textwrap::fill(&text, &wrapping) + "\n").collect()
}
