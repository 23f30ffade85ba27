//! Saving a game, however it stops.

use std::path::{Path, PathBuf};

use digit_kings::experiment::Match;
use digit_kings::internal::shell_word;
use digit_kings::internal::text::{self, Outputs};
use digit_kings::{Move, Result};

use crate::args::warn_if_named_csv;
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
}

impl SaveFile {
    pub fn new(
        path: Option<PathBuf>,
        record: Option<PathBuf>,
        flags: String,
        game: &Match,
    ) -> Result<Self> {
        let file = Self { path, record, flags, start: game.moves().to_vec() };
        file.path.iter().try_for_each(|path| file.check(path))?;
        Ok(file)
    }

    /// Checks that `path` can be written, and is no input of the game except its own record.
    pub fn check(&self, path: &Path) -> Result<()> {
        Outputs::default().updating("--save", [path], self.record.as_deref()).check()?;
        warn_if_named_csv("--save", path);
        text::check_writable(path)
    }

    /// Whether saving to `path` would replace a file that is not this game's.
    pub fn would_replace(&self, path: &Path) -> bool {
        path.exists() && self.path.as_deref() != Some(path)
    }

    /// Saves to `path`, or else where it saved last, or else to a new file. Returns how to resume.
    pub fn save(&mut self, game: &Match, path: Option<PathBuf>) -> Result<String> {
        let path = path.or_else(|| self.path.clone()).unwrap_or_else(unused_name);
        game.to_record().save(&path)?;
        let file = self.path.insert(path).to_string_lossy();
        let word = shell_word(&format!("{}{file}", if file.starts_with('-') { "./" } else { "" }));
        Ok(match game.to_move() {
            Some(_) => format!("saved; to go on: kings play {word} {} --save {word}", self.flags),
            None => format!("saved in {file}"),
        })
    }

    /// Brings the file up to date, if there is one. A failure need not end the game.
    pub fn autosave(&self, game: &Match) {
        // A stream would get another record at every move.
        let file = self.path.iter().filter(|path| !text::is_stream(path));
        file.filter_map(|path| game.to_record().save(path).err()).for_each(warn);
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

fn unused_name() -> PathBuf {
    let names = (1u64..).map(|number| PathBuf::from(format!("kings-game-{number}.json")));
    names.into_iter().find(|name| name.symlink_metadata().is_err()).unwrap_or_default()
}
