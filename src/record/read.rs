//! Parsing a record, which is checked square by square and move by move.

use std::path::Path;

use serde::{Deserialize, Deserializer, de};

use super::{Ending, FORMAT, Notes, Record};
use crate::cards::Card;
use crate::error::{Error, Forfeit, Result, bail, error};
use crate::game::Seat;
use crate::grid::{Board, Cell};
use crate::limits;
use crate::rules::{Rules, SETTINGS, Scope};
use crate::setup::{Deal, Order, Square, Tableau, Terrain};
use crate::text::{self, Loose, LooseMap, quoted};

/// Settings whose names other programs also use for remarks, as in `"winner": 2`.
const REMARK_KEYS: [&str; 4] = ["winner", "sides", "cards", "strength"];

impl Record {
    /// Reads a record file.
    ///
    /// # Errors
    /// `Read` if it cannot be opened, and otherwise as [`Record::parse`]. They name the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        let path = path.as_ref();
        let text = text::read("the record", path, limits::FILE_BYTES)?;
        Self::read(&text, path.parent()).map_err(|error| error.in_file(path))
    }

    /// Reads a record from its text.
    ///
    /// # Errors
    /// `Syntax`, `Setting` or `Setup` for bad JSON, rules or squares, `IllegalMove` with the move's
    /// number, `Version` or `Limit`. No file is read, so `table:FILE` is an error.
    pub fn parse(text: &str) -> Result<Self> {
        Self::read(text, None)
    }

    /// A strength table that the rules name is looked for in `folder`, if there is one.
    pub(super) fn read(text: &str, folder: Option<&Path>) -> Result<Self> {
        let Some(json) = without_title(text) else {
            bail!(Syntax, r#"this is not a record, which is JSON such as {{"grid": [...]}}"#);
        };
        Self::from_document(text::parse_json(&json)?, folder)
    }

    fn from_document(document: Loose, folder: Option<&Path>) -> Result<Self> {
        let mut keys = document.map()?;
        text::check_format("record", keys.take("format", Loose::whole)?.unwrap_or(1), FORMAT)?;
        let rules = keys.take("rules", |rules| Rules::from_map(rules.map()?, folder))?;
        let Some(grid) = keys.take("grid", |rows| rows.texts(limits::SIDE))? else {
            bail!(Syntax, r#"this is not a record: it has no "grid""#);
        };
        let mut tableau = tableau(&grid)?;
        if let Some(rows) = keys.take("terrain", |rows| rows.texts(limits::SIDE))? {
            tableau.terrain = Some(terrain(&rows, &tableau)?.into());
        }
        let order = keys.take("order", |seats| {
            seats.texts(limits::SEATS)?.iter().map(|seat| seat.trim().parse()).collect()
        })?;
        let moves = keys.take("moves", |moves| moves.texts(limits::MOVES))?;
        let ending = keys.take("ending", |value| ending(value, tableau.capitals.len()))?.flatten();
        let notes = keys.take("notes", notes)?.unwrap_or_default();
        let given =
            [("rules", rules.is_some()), ("order", order.is_some()), ("moves", moves.is_some())];
        let (rules, order) = (rules.unwrap_or_default(), order.map_or(Order::Fixed, Order::List));
        check_other_keys(keys, &given, &rules)?;

        let turns = order.turns(&tableau.board, &tableau.capitals);
        let mut record = Self::new(Deal::on(tableau, &rules, &turns)?);
        for (number, step) in (1..).zip(moves.unwrap_or_default()) {
            let numbered = |error: Error| error.context(format_args!("move {number}"));
            record.push(step.parse().map_err(numbered)?)?;
        }
        ending.into_iter().for_each(|ending| record.set_ending(ending));
        Ok(Self { notes, ..record })
    }
}

impl<'de> Deserialize<'de> for Record {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::from_document(Loose::deserialize(deserializer)?, None).map_err(de::Error::custom)
    }
}

/// The text with the lines above its JSON blanked, or `None` if no line opens an object.
pub(super) fn without_title(text: &str) -> Option<String> {
    let text = text.contains('{').then(|| text::tidy(text))?;
    let mut rest = &*text;
    for skipped in 0.. {
        let (line, next) = rest.split_once('\n').unwrap_or((rest, ""));
        // A title in braces is not an object.
        let inside = line.trim().strip_prefix('{').map(str::trim_start);
        if inside.is_some_and(|text| !text.starts_with(char::is_alphabetic) || text.contains(':')) {
            return Some("\n".repeat(skipped) + rest);
        }
        rest = (!next.is_empty()).then_some(next)?;
    }
    None
}

/// The squares of a record's row. A comma separates them unless it could be a decimal comma.
fn squares(row: &str) -> impl Iterator<Item = &str> + Clone {
    let row = row.trim();
    let commas = !row.contains([' ', '\t', ';']) || row.contains(", ");
    let is_separator = move |c: char| c.is_whitespace() || c == ';' || (commas && c == ',');
    row.split(is_separator).map(text::unquoted).filter(|square| !square.is_empty())
}

/// Refuses an unknown key that seems meant to change the game: a slip for a key that is not
/// `given`, or a setting outside `"rules"`.
fn check_other_keys(keys: LooseMap, given: &[(&str, bool)], rules: &Rules) -> Result<()> {
    for (key, value) in keys.0 {
        let key = key.trim().to_lowercase();
        let missing =
            given.iter().find(|(known, is_given)| !is_given && text::is_like(&key, known));
        if let Some((known, _)) = missing {
            bail!(Syntax, "unknown key {}; did you mean \"{known}\"?", quoted(&key));
        }
        if SETTINGS.iter().any(|setting| setting.key == key && setting.scope == Scope::Play) {
            let mut changed = rules.clone();
            let is_harmless = match changed.enter(&key, value, None, &mut Vec::new()) {
                Ok(()) => changed.settings() == rules.settings(),
                Err(_) => REMARK_KEYS.contains(&&*key),
            };
            if !is_harmless {
                bail!(Syntax, "the setting \"{key}\" belongs in \"rules\"");
            }
        }
    }
    Ok(())
}

/// The ending of a game with this many seats. Without a reason it is another program's remark.
fn ending(value: Loose, seats: usize) -> Result<Option<Ending>> {
    let mut keys = value.map().unwrap_or_default();
    let Some(reason) = keys.take("reason", Loose::text)? else { return Ok(None) };
    if !text::pick("reason", &reason, &[("forfeit", true), ("unfinished", false)])? {
        return Ok(Some(Ending::Unfinished));
    }
    let (number, cause) = (keys.take("seat", Loose::whole)?, keys.take("cause", Loose::text)?);
    let Some((number, cause)) = number.zip(cause) else {
        bail!(Syntax, "a forfeit has a seat and a cause");
    };
    let Some(seat) = Seat::new(number as usize).filter(|_| number <= seats as u64) else {
        bail!(Setup, "there is no seat {number}");
    };
    use Forfeit::{Crash, Illegal, Timeout};
    let causes = [("timeout", Timeout), ("crash", Crash), ("illegal", Illegal)];
    Ok(Some(Ending::Forfeit { seat, cause: text::pick("cause", &cause, &causes)? }))
}

/// Reads `notes`. Anything but an object is another program's remark, and is ignored.
fn notes(value: Loose) -> Result<Notes> {
    let mut keys = value.map().unwrap_or_default();
    Ok(Notes {
        layout: keys.take("layout", Loose::text)?,
        seed: keys.take("seed", Loose::whole)?,
        placement: keys.take("placement", Loose::whole)?,
        game: keys.take("game", Loose::whole)?,
        agents: keys.take("agents", |agents| agents.texts(limits::SEATS))?.unwrap_or_default(),
        forfeit: keys.take("forfeit", Loose::text)?,
        peeks: keys.take("peeks", Loose::whole)?,
    })
}

/// Places an error in the `grid` or the `terrain`.
fn locate(key: &str, cell: Cell, error: Error) -> Error {
    error.context(format_args!("{key} row {}, column {}", cell.row() + 1, cell.column() + 1))
}

/// Reads the rows of `grid`. Unlike a map's, its empty margins stay, since the moves name cells.
fn tableau(grid: &[String]) -> Result<Tableau> {
    let rows: Vec<&String> = grid.iter().filter(|row| !row.trim().is_empty()).collect();
    let (width, height) = (rows.first().map_or(0, |row| squares(row).count()), rows.len());
    Board::check_size(width, height)?;
    let mut cells = Vec::new();
    for (row, text) in rows.into_iter().enumerate() {
        let count = squares(text).count();
        if count != width {
            let cause = format!("this row has {count} squares and the first has {width}");
            let error = error!(Syntax, "the rows are ragged: {cause}");
            return Err(locate("grid", Cell::new(row, count.min(width)), error));
        }
        for (column, text) in squares(text).enumerate() {
            let cell = Cell::new(row, column);
            let square = text.parse().map_err(|error| locate("grid", cell, error))?;
            cells.extend((square != Square::Hole).then_some((cell, square)));
        }
    }
    let tableau = Tableau::new((width, height), &cells, |cell, error| locate("grid", cell, error))?;
    if tableau.capitals.len() < 2 {
        bail!(Setup, "a game needs at least two seats; mark each capital with @, as in 19@1");
    }
    Ok(tableau)
}

/// Reads the rows of `terrain` into a terrain for each cell.
fn terrain(rows: &[String], tableau: &Tableau) -> Result<Vec<Terrain>> {
    let board = &tableau.board;
    let (width, height) = (board.width(), board.height());
    let letters =
        |row: &String| row.chars().filter(|c| !c.is_whitespace()).take(width + 1).collect();
    let rows: Vec<Vec<char>> =
        rows.iter().map(letters).filter(|row: &Vec<_>| !row.is_empty()).collect();
    if rows.len() != height {
        bail!(Syntax, "the terrain has {} rows and the grid has {height}", rows.len());
    }
    if let Some(row) = rows.iter().position(|row| row.len() != width) {
        bail!(Syntax, "terrain row {} does not have a letter for each of {width} squares", row + 1);
    }
    let of_cell = |(&cell, &card): (&Cell, &Card)| {
        let letter = rows[cell.row()][cell.column()].to_string();
        let error = match Terrain::spelled(&letter) {
            Some(Terrain::Water) if card != Card::Number(0) => {
                error!(Setup, "water is always worth 0, not {card}")
            }
            Some(terrain) => return Ok(terrain),
            None => error!(Syntax, "{} is none of the letters s, f, d and w", quoted(&letter)),
        };
        Err(locate("terrain", cell, error))
    };
    board.cells().iter().zip(&tableau.cards).map(of_cell).collect()
}
