//! One grid of squares, saved in the many ways that people and their programs save it.

use encoding_rs::{WINDOWS_1251, WINDOWS_1252};

pub type Grid = Vec<Vec<String>>;

pub fn grid(rows: &[&str]) -> Grid {
    rows.iter().map(|row| row.split(' ').map(str::to_owned).collect()).collect()
}

pub const SEPARATORS: [&str; 8] = [" ", "   ", "\t", ",", ", ", ";", " ; ", "|"];

pub fn joined(grid: &Grid, separator: &str) -> String {
    grid.iter().map(|row| row.join(separator) + "\n").collect()
}

fn mapped(grid: &Grid, change: impl Fn(&str) -> String) -> Grid {
    grid.iter().map(|row| row.iter().map(|square| change(square)).collect()).collect()
}

/// The ways to write the squares themselves with this separator.
fn spellings(grid: &Grid, separator: &str) -> Vec<Grid> {
    let decimal = |mark: &str| {
        let is_number = |square: &str| square.parse::<u16>().is_ok();
        mapped(grid, |s| if is_number(s) { format!("{s}{mark}0") } else { s.to_owned() })
    };
    let mut all =
        vec![grid.clone(), mapped(grid, str::to_lowercase), mapped(grid, str::to_uppercase)];
    all.extend([mapped(grid, |s| format!("\"{s}\"")), mapped(grid, |s| format!("{s:>5}"))]);
    all.push(decimal("."));
    if !separator.contains(',') {
        all.push(decimal(","));
    }
    if !separator.trim_matches(' ').is_empty() {
        all.push(mapped(grid, |s| s.replace('#', "")));
    }
    all
}

/// The ways to label and pad the grid, as spreadsheets and data frames do.
fn frames(grid: &Grid, separator: &str) -> Vec<Grid> {
    let width = grid[0].len();
    let names = |name: &dyn Fn(usize) -> String| (0..width).map(name).collect::<Vec<_>>();
    let letters = names(&|at| char::from(b'A' + at as u8).to_string());
    let under = |header: &[String], rows: &Grid| [vec![header.to_vec()], rows.clone()].concat();
    let numbered = |first: usize| -> Grid {
        (first..).zip(grid).map(|(n, row)| [vec![n.to_string()], row.clone()].concat()).collect()
    };
    let cornered = |corner: &str, header: &[String]| [&[corner.to_owned()], header].concat();
    let mut all = vec![
        grid.clone(),
        under(&letters, grid),
        under(&names(&|at| format!("Column{}", at + 1)), grid),
        under(&cornered("", &letters), &numbered(1)),
        under(&names(&|at| format!("V{}", at + 1)), &numbered(1)),
        under(&cornered("", &names(&|at| at.to_string())), &numbered(0)),
    ];
    if !separator.trim_matches(' ').is_empty() {
        let padded = |row: &Vec<String>| [&[String::new()], &row[..], &[String::new()]].concat();
        all.push(under(&vec![String::new(); width + 2], &grid.iter().map(padded).collect()));
    }
    all
}

/// What may stand above a grid, and between its rows.
pub fn titled(text: &str) -> Vec<String> {
    let titles = [
        "",
        "\n \n",
        "sep=;\n",
        "Ring, version 2\n\n",
        "# 4 seats, 56 cards\n# 8x8\n",
        "Карта 2\n",
    ];
    let mut all: Vec<String> = titles.iter().map(|title| format!("{title}{text}")).collect();
    all.push(text.replace('\n', "\n\n"));
    all
}

/// Every text that should read as `grid` does.
pub fn texts(grid: &Grid) -> Vec<String> {
    let mut all = Vec::new();
    for separator in SEPARATORS {
        for grid in spellings(grid, separator).iter().flat_map(|grid| frames(grid, separator)) {
            all.extend(titled(&joined(&grid, separator)));
        }
    }
    all
}

/// A text with a title, as the bytes of each encoding and each kind of line end.
pub fn encoded(text: &str) -> Vec<Vec<u8>> {
    let mut all = Vec::new();
    for end in ["\n", "\r\n", "\r"] {
        let [russian, french] = ["Моя раскладка", "Donne à côté"]
            .map(|title| format!("{title}\n{text}").replace('\n', end));
        all.push(WINDOWS_1251.encode(&russian).0.into_owned());
        all.push(WINDOWS_1252.encode(&french).0.into_owned());
        let marked = format!("\u{FEFF}{russian}");
        all.push(marked.encode_utf16().flat_map(u16::to_le_bytes).collect());
        all.push(marked.encode_utf16().flat_map(u16::to_be_bytes).collect());
        all.extend([marked.into_bytes(), russian.into_bytes()]);
    }
    all
}
