//! A person's turn.

use std::path::PathBuf;

use digit_kings::agents::Spec;
use digit_kings::experiment::Match;
use digit_kings::report::{Narrator, Position, Report};
use digit_kings::rules::Cards;
use digit_kings::{Cell, Move, Record, Result, Rng, Seat};

use super::dialogue::Dialogue;
use super::hint::hint;
use super::saving::SaveFile;
use super::welcome::welcome;
use crate::console::Console;
use crate::failure::{CommandResult, bad_argument};

const HELP: &str = "\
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

/// How a turn ended.
pub enum Turn {
    Moved,
    Undone,
    Left,
}

pub struct Human {
    dialogue: Dialogue,
    adviser: Spec,
    /// The seats of all humans.
    seats: Vec<Seat>,
    /// The number of moves that have been shown.
    shown: usize,
    /// For undo: the length of the game before each move that a human made.
    turns: Vec<usize>,
    is_welcomed: bool,
}

impl Human {
    pub fn new(console: &Console, adviser: Spec, game: &Match, seats: Vec<Seat>) -> Self {
        let (dialogue, shown) = (Dialogue::new(console), game.moves().len());
        Self { dialogue, adviser, seats, shown, turns: Vec::new(), is_welcomed: false }
    }

    /// Shows the position, and asks until the human moves, takes a move back or leaves.
    pub fn turn(&mut self, game: &mut Match, saving: &mut SaveFile) -> CommandResult<Turn> {
        if !std::mem::replace(&mut self.is_welcomed, true) {
            self.dialogue.show(&welcome(game.position().rules()))?;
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
                "hint" => self.hint(game)?,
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

    /// Says that a human's seat has been conquered. If no human has a turn left in which to undo
    /// that, asks now.
    pub fn conquered(
        &mut self,
        game: &mut Match,
        seat: Seat,
        by: Seat,
        has_turn_left: bool,
    ) -> CommandResult<Turn> {
        let news = self.news(&game.to_record());
        self.dialogue.show(&format!("\n{news}"))?;
        self.dialogue.tell(format_args!("Seat {by} has conquered your seat {seat}."))?;
        if has_turn_left || self.turns.is_empty() {
            return Ok(Turn::Moved);
        }
        let answer =
            self.dialogue.ask("Type undo to take back your last move, or press Enter: ")?;
        Ok(match answer.unwrap_or_default().to_lowercase().as_str() {
            "undo" if self.undo(game)? => Turn::Undone,
            "quit" | "q" | "exit" => Turn::Left,
            _ => Turn::Moved,
        })
    }

    /// Shows how the game has ended, if it has.
    pub fn show_ending(&mut self, game: &Match) -> CommandResult {
        if game.to_move().is_none() { self.show(game, true) } else { Ok(()) }
    }

    fn show(&mut self, game: &Match, is_whole: bool) -> CommandResult {
        let record = game.to_record();
        let position = Position::new(&record);
        let position = if is_whole { position } else { position.near(game.view().seat()) };
        let news = self.news(&record);
        self.dialogue.show(&format!("\n{news}{}", position.table(self.dialogue.screen)))
    }

    /// A paragraph on the moves that have not been told yet, if there are any.
    fn news(&mut self, record: &Record) -> String {
        let skipped = std::mem::replace(&mut self.shown, record.moves().len());
        let options = textwrap::Options::new(100).subsequent_indent("   ");
        let wrap = |sentence: &str| textwrap::fill(sentence, &options) + "\n";
        let narrator = match self.seats[..] {
            [only] => Narrator::new(record.deal()).name(only, "you"),
            _ => Narrator::new(record.deal()),
        };
        let news = narrator.news(record, skipped, &self.seats).to_string();
        let text: String = news.lines().map(wrap).collect();
        if text.is_empty() { text } else { text + "\n" }
    }

    fn hint(&self, game: &Match) -> CommandResult {
        match hint(&self.adviser, &game.view()) {
            Ok(lines) => lines.iter().try_for_each(|line| self.dialogue.tell(line)),
            Err(error) => self.dialogue.tell(error),
        }
    }

    fn save(&self, game: &Match, saving: &mut SaveFile, file: &str) -> CommandResult {
        let path = (!file.is_empty()).then(|| PathBuf::from(file.trim_matches(['"', '\''])));
        if let Some(Err(error)) = path.as_deref().map(|path| saving.check(path)) {
            return self.dialogue.tell(error);
        }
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
