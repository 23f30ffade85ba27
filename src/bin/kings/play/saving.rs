//! Saving a game however it stops, and never over another one.

use std::path::{Path, PathBuf};

use digit_kings::report::shell_word;
use digit_kings::text::{self, Outputs};
use digit_kings::{Match, Move, Record, Result};

use crate::files::{warn_if_named_csv, write_keeping};
use crate::messages::{note, say, warn};

pub struct SaveFile {
    /// From `--save`, or from a human's last `save`.
    path: Option<PathBuf>,
    /// The record that the game goes on from, if it does.
    record: Option<PathBuf>,
    /// The flags that seat the same players again.
    flags: String,
    /// The moves of the starting position, which need no saving.
    start: Vec<Move>,
    /// The bytes of this game as it was last read or saved. A file that holds any others is kept.
    saved: Option<Vec<u8>>,
}

impl SaveFile {
    pub fn new(
        path: Option<PathBuf>,
        record: Option<PathBuf>,
        flags: String,
        game: &Match,
    ) -> Result<Self> {
        // If agents take a person's seat, the game as the person left it is worth keeping too.
        let has_same_people = |bytes: &Vec<u8>| {
            let earlier = Record::parse(&String::from_utf8_lossy(bytes)).map(|old| old.people());
            earlier.iter().flatten().all(|seat| game.record().people().contains(seat))
        };
        let saved = record.as_deref().and_then(contents).filter(has_same_people);
        let file = Self { path, record, flags, start: game.moves().to_vec(), saved };
        file.path.iter().try_for_each(|path| file.check(path))?;
        Ok(file)
    }

    /// Checks that `path` can be written, and is no input of the game except its own record.
    pub fn check(&self, path: &Path) -> Result<()> {
        Outputs::default().updating("--save", [path], self.record.as_deref()).check()?;
        warn_if_named_csv("--save", path);
        text::check_writable(path)
    }

    /// Saves to `path`, or else where it saved last, or else to a new file. Returns how to resume.
    pub fn save(&mut self, game: &Match, path: Option<PathBuf>) -> Result<String> {
        let path = path.or_else(|| self.path.clone()).unwrap_or_else(unused_name);
        self.write(game, &path)?;
        let file = self.path.insert(path).to_string_lossy();
        let word = shell_word(&format!("{}{file}", if file.starts_with('-') { "./" } else { "" }));
        Ok(match game.to_move() {
            Some(_) => format!("saved; to go on: kings play {word} {} --save {word}", self.flags),
            None => format!("saved in {file}"),
        })
    }

    /// Brings the file up to date, if there is one. A failure need not end the game.
    pub fn autosave(&mut self, game: &Match) {
        // A stream would get another record at every move.
        if let Some(path) = self.path.clone().filter(|path| !text::is_stream(path)) {
            self.write(game, &path).unwrap_or_else(warn);
        }
    }

    fn write(&mut self, game: &Match, path: &Path) -> Result<()> {
        let json = game.to_record().to_json() + "\n";
        match self.saved.is_some() && contents(path) == self.saved {
            true => text::write(path, &json)?,
            false => write_keeping(path, &json)?,
        }
        self.saved = Some(json.into_bytes());
        Ok(())
    }

    /// Saves if that was asked for, or if a human leaves a game that has begun.
    pub fn finish(&mut self, game: &Match, has_human: bool) -> Result<()> {
        let is_unfinished = game.to_move().is_some();
        if self.path.is_none() && !(has_human && is_unfinished && game.moves() != self.start) {
            return Ok(());
        }
        match self.save(game, None) {
            Ok(message) if has_human || is_unfinished => note(message),
            Ok(_) => {}
            Err(error) => {
                note("the game could not be saved, so here is its record:");
                say(game.to_record().to_json_line());
                return Err(error);
            }
        }
        Ok(())
    }
}

/// The bytes of a file, unless it is missing or a stream.
fn contents(path: &Path) -> Option<Vec<u8>> {
    path.is_file().then(|| std::fs::read(path).ok())?
}

fn unused_name() -> PathBuf {
    let names = (1u64..).map(|number| PathBuf::from(format!("kings-game-{number}.json")));
    names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
