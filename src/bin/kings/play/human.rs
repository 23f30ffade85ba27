//! A person at the terminal.

use std::io::{self, BufRead, IsTerminal, Read, Write};
use std::iter;
use std::path::PathBuf;
use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::time::Duration;

use digit_kings::agents::Spec;
use digit_kings::report::{Narrator, Position, Report, Screen, printable};
use digit_kings::rules::Cards;
use digit_kings::{Cell, Match, Move, Record, Result, Seat, review};

use super::help::{COMMANDS, hint, welcome};
use super::saving::SaveFile;
use crate::console::{Console, print};
use crate::failure::{CommandResult, bad_argument};
use crate::interrupt;

/// How a turn ended.
pub enum Turn {
    Moved,
    Undone,
    Left,
}

pub struct Human {
    dialogue: Dialogue,
    /// From `--hint`.
    adviser: Option<Spec>,
    /// The seats of all humans.
    seats: Vec<Seat>,
    /// The number of moves that have been shown.
    shown: usize,
    /// For undo: the length of the game before each move that a human made.
    turns: Vec<usize>,
    is_welcomed: bool,
}

impl Human {
    pub fn new(console: &Console, adviser: Option<Spec>, game: &Match, seats: Vec<Seat>) -> Self {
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
                "help" | "h" | "?" => self.dialogue.show(COMMANDS)?,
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
        let news = self.news(game.record());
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
        let record = game.record();
        let position = Position::new(record);
        let position = if is_whole { position } else { position.near(game.view().seat()) };
        let news = self.news(record);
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
        let adviser = self.adviser.clone().unwrap_or_else(|| review::adviser(&game.view()));
        match hint(&adviser, &game.view()) {
            Ok(lines) => lines.iter().try_for_each(|line| self.dialogue.tell(line)),
            Err(error) => self.dialogue.tell(error),
        }
    }

    fn save(&self, game: &Match, saving: &mut SaveFile, file: &str) -> CommandResult {
        let path = (!file.is_empty()).then(|| PathBuf::from(file.trim_matches(['"', '\''])));
        if let Some(Err(error)) = path.as_deref().map(|path| saving.check(path)) {
            return self.dialogue.tell(error);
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
            let answer = self.dialogue.ask(&format!("{question} [y/N] "))?.unwrap_or_default();
            if !["y", "yes"].contains(&answer.to_lowercase().as_str()) {
                return Ok(false);
            }
        }
        self.turns.pop();
        game.undo(before);
        self.shown = before;
        Ok(true)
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
    view.preview(chosen).map(|_| chosen)
}

/// The bytes of one answer. A longer line is read as several.
const MAX_LINE: u64 = 4096;
const POLL: Duration = Duration::from_millis(50);

/// The next line of standard input, trimmed.
fn read_line() -> Option<String> {
    let mut line = Vec::new();
    io::stdin().lock().take(MAX_LINE).read_until(b'\n', &mut line).ok().filter(|&read| read > 0)?;
    Some(String::from_utf8_lossy(&line).trim_start_matches('\u{FEFF}').trim().to_owned())
}

/// Lines to and from the terminal.
struct Dialogue {
    lines: Receiver<String>,
    /// False with JSON or CSV, which need standard output for themselves.
    on_stdout: bool,
    screen: Screen,
}

impl Dialogue {
    fn new(console: &Console) -> Self {
        let (sender, lines) = mpsc::sync_channel(0);
        // Ctrl-C does not end a read, so the reading has a thread of its own.
        std::thread::spawn(move || iter::from_fn(read_line).try_for_each(|line| sender.send(line)));
        Self { lines, on_stdout: console.is_table(), screen: console.screen }
    }

    /// Shows text whose control characters are already escaped.
    fn show(&self, text: &str) -> CommandResult {
        if self.on_stdout {
            return print(text);
        }
        let _ = anstream::stderr().write_all(text.as_bytes());
        Ok(())
    }

    /// Says one line, which may repeat what was typed.
    fn tell(&self, line: impl ToString) -> CommandResult {
        self.show(&(printable(&line.to_string()) + "\n"))
    }

    /// The answer, or `None` at the end of input and after Ctrl-C.
    fn ask(&self, prompt: &str) -> CommandResult<Option<String>> {
        self.show(prompt)?;
        let answer = loop {
            match self.lines.recv_timeout(POLL) {
                _ if interrupt::is_requested() => break None,
                Ok(line) => break Some(line),
                Err(RecvTimeoutError::Timeout) => {}
                Err(RecvTimeoutError::Disconnected) => break None,
            }
        };
        // A terminal has echoed the answer and its line break, but a file has not.
        if answer.is_none() || !io::stdin().is_terminal() {
            self.tell(answer.as_deref().unwrap_or(""))?;
        }
        Ok(answer)
    }
}
