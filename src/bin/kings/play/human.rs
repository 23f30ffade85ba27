//! A person's turn.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::experiment::Match;
use digit_kings::internal::moves_after;
use digit_kings::report::{Position, Report};
use digit_kings::rules::{Cards, Rules, Winner};
use digit_kings::{Cell, Move, Result, Rng};

use super::dialogue::Dialogue;
use super::saving::SaveFile;
use crate::console::Console;
use crate::failure::{CommandResult, bad_argument};

fn welcome(rules: &Rules) -> String {
    let best = match rules.winner {
        Winner::Points => "most points",
        Winner::Strength => "best strength",
        _ => "most cells",
    };
    let round = 2 * u32::from(rules.base);
    format!(
        "Kings, by Alex Hart, under reconstructed rules. The side with the {best} at the end wins.\n\
         Your points are the sum of your cells, and your strength is how full their digits are, so {} is\n\
         stronger than {round}. Type help for the commands. Another --seed gives another deal.\n",
        round - 1
    )
}

const HELP: &str = "\
Type one of these:
  3            the move with that number in the list
  annex b1     take a neutral cell next to one of yours; b1 alone will do
  attack 2     take the whole empire of a neighbour that you beat (attack b1 with border conquest)
  give b1 2    a treaty: give a cell to a neighbour, if both of you gain
  pass         when you can neither annex nor attack
  hint         ask an agent, which sees only what you see
  undo         take back your last move, and all that followed
  board        show the whole board again
  save [FILE]  save the game now, and after each move from now on
  quit         save and leave
";

/// How a turn ended.
pub enum Turn {
    Moved,
    Undone,
    Left,
}

pub struct Human {
    dialogue: Dialogue,
    adviser: Spec,
    /// The number of moves that have been shown.
    shown: usize,
    /// For undo: the length of the game before each move that a human made.
    turns: Vec<usize>,
    is_welcomed: bool,
}

impl Human {
    pub fn new(console: &Console, adviser: Spec, game: &Match) -> Self {
        let (dialogue, shown) = (Dialogue::new(console), game.moves().len());
        Self { dialogue, adviser, shown, turns: Vec::new(), is_welcomed: false }
    }

    /// Shows the position, and asks until the human moves, takes a move back or leaves.
    pub fn turn(&mut self, game: &mut Match, saving: &mut SaveFile) -> CommandResult<Turn> {
        if !std::mem::replace(&mut self.is_welcomed, true) {
            self.dialogue.show(&welcome(game.view().rules()))?;
        }
        saving.autosave(game);
        self.show(game, false)?;
        loop {
            let Some(line) = self.dialogue.ask(&format!("seat {}> ", game.view().seat()))? else {
                return Ok(Turn::Left);
            };
            let (word, rest) = line.split_once(char::is_whitespace).unwrap_or((&line, ""));
            match word.to_lowercase().as_str() {
                "" => {}
                "help" | "h" | "?" => self.dialogue.show(HELP)?,
                "board" | "moves" => self.show(game, true)?,
                "hint" => {
                    self.dialogue.tell(self.hint(game).unwrap_or_else(|error| error.to_string()))?
                }
                "save" => self.save(game, saving, rest.trim())?,
                "undo" if self.undo(game)? => return Ok(Turn::Undone),
                "undo" => {}
                "quit" | "q" | "exit" => return Ok(Turn::Left),
                _ => match read_move(&line, game) {
                    Ok(chosen) => {
                        self.turns.push(game.moves().len());
                        game.play(chosen)?;
                        return Ok(Turn::Moved);
                    }
                    Err(error) => {
                        self.dialogue.tell(error)?;
                        self.dialogue.tell("Try again, or type help.")?;
                    }
                },
            }
        }
    }

    /// Shows how the game has ended, if it has.
    pub fn show_ending(&mut self, game: &Match) -> CommandResult {
        if game.to_move().is_none() { self.show(game, true) } else { Ok(()) }
    }

    fn show(&mut self, game: &Match, is_whole: bool) -> CommandResult {
        let record = game.to_record();
        let moves = moves_after(&record, self.shown);
        self.shown = record.moves().len();
        let position = Position::new(&record);
        let position = if is_whole { position } else { position.near(game.view().seat()) };
        let gap = if moves.is_empty() { "" } else { "\n" };
        self.dialogue.show(&format!("\n{moves}{gap}{}", position.table(self.dialogue.screen)))
    }

    fn hint(&self, game: &Match) -> Result<String> {
        let analysis =
            self.adviser.analyse(&game.view(), &mut Rng::new(game.moves().len() as u64))?;
        Ok(format!("{} suggests: {}", self.adviser.name(), analysis.chosen()))
    }

    fn save(&self, game: &Match, saving: &mut SaveFile, file: &str) -> CommandResult {
        let path = (!file.is_empty()).then(|| PathBuf::from(file.trim_matches(['"', '\''])));
        if path.as_ref().is_some_and(|path| saving.would_replace(path))
            && !self.confirm("That file exists. Replace it?")?
        {
            return Ok(());
        }
        match saving.save(game, path) {
            Ok(message) => self.dialogue.tell(message)?,
            Err(error) => return self.dialogue.tell(error),
        }
        if game.view().rules().cards == Cards::Hidden {
            self.dialogue.tell("The file lists the face-down cards, so do not look into it.")?;
        }
        Ok(())
    }

    /// Whether a move was taken back.
    fn undo(&mut self, game: &mut Match) -> CommandResult<bool> {
        let Some(&before) = self.turns.last() else {
            return self.dialogue.tell("You have made no move to take back.").map(|()| false);
        };
        let reveals_card = |chosen: &Move| matches!(chosen, Move::Annex(_));
        if game.view().rules().cards == Cards::Hidden
            && game.moves()[before..].iter().any(reveals_card)
        {
            let question = "Cards would lie face down again, but you would know them. Undo anyway?";
            if !self.confirm(question)? {
                return Ok(false);
            }
        }
        self.turns.pop();
        game.truncate(before);
        self.shown = before;
        Ok(true)
    }

    fn confirm(&self, question: &str) -> CommandResult<bool> {
        let answer = self.dialogue.ask(&format!("{question} [y/N] "))?.unwrap_or_default();
        Ok(["y", "yes"].contains(&answer.to_lowercase().as_str()))
    }
}

/// A legal move, from its number in the list, its text, or just its cell.
fn read_move(line: &str, game: &Match) -> Result<Move> {
    let (legal, view) = (game.view().legal_moves(), game.view());
    if let Ok(number) = line.parse::<usize>() {
        let listed = number.checked_sub(1).and_then(|index| legal.get(index).copied());
        return listed
            .ok_or_else(|| bad_argument(format_args!("the moves go from 1 to {}", legal.len())));
    }
    let chosen = match line.parse::<Cell>() {
        Ok(cell) if legal.contains(&Move::AttackCell(cell)) => Move::AttackCell(cell),
        Ok(cell) => Move::Annex(cell),
        Err(_) => line.parse()?,
    };
    // The move is tried on a sampled position, so that its error cannot reveal a face-down card.
    view.sample(&mut Rng::new(0)).play(chosen).map(|()| chosen)
}
