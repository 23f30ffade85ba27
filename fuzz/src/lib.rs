//! The properties that several targets assert, and a mutator that keeps JSON well formed.

pub mod app;
#[cfg(feature = "libfuzzer")]
pub mod json;
pub mod sealed;

use digit_kings::experiment::Results;
use digit_kings::report::html::{self, Page};
use digit_kings::report::{Findings, Format, Position, Report, Screen, Transcript, svg};
use digit_kings::review::Reviewer;
use digit_kings::{Game, Record, Result};

/// The value, if there is one. A refusal must blame the input, and be short enough to read.
#[track_caller]
pub fn accepted<T>(outcome: Result<T>) -> Option<T> {
    outcome
        .inspect_err(|error| {
            assert!(error.is_bad_input(), "{error:?}");
            assert!(error.to_string().chars().count() < 2_000, "{error}");
        })
        .ok()
}

/// The text of a file with these bytes.
pub fn decoded(bytes: &[u8]) -> Option<String> {
    accepted(digit_kings::text::decode(bytes))
}

/// Every empire has the cells and the points that the board shows, and an ended game has winners.
pub fn assert_sound(game: &Game) {
    let mut held = vec![(0, 0); game.seats()];
    for &cell in game.board().cells() {
        if let Some(owner) = game.owner(cell) {
            let (cells, points) = &mut held[owner.index()];
            (*cells, *points) = (*cells + 1, *points + u64::from(game.value(cell).unwrap()));
        }
    }
    for &seat in game.order() {
        assert_eq!((game.cells(seat), game.points(seat)), held[seat.index()]);
        assert_eq!(game.is_in(seat), game.cells(seat) > 0);
        assert!(!game.is_in(seat) || game.owner(game.capital(seat).unwrap()) == Some(seat));
    }
    let legal = game.legal_moves();
    assert!(legal.is_sorted_by(|a, b| a < b));
    assert_eq!(legal.is_empty(), game.is_over());
    match game.shares() {
        Some(shares) => assert!(game.is_over() && (shares.iter().sum::<f64>() - 1.0).abs() < 1e-9),
        None => assert!(game.is_in(game.to_move().unwrap())),
    }
}

/// A record reads back as itself, in both of its forms.
pub fn assert_reads_back(record: &Record) {
    for json in [record.to_json(), record.to_json_line()] {
        assert_eq!(&Record::parse(&json).unwrap(), record);
    }
}

/// A record can be printed, reviewed, drawn and put on a page.
pub fn assert_shows(record: &Record) {
    assert_prints(&Position::new(record));
    assert_prints(&Transcript::new(record));
    // On its usual budget the solver alone could take minutes here.
    let reviewer = Reviewer::new(record).agent("expert:sims=2".parse().unwrap()).nodes(200);
    assert_prints(&reviewer.run().unwrap());
    assert_no_markup(&svg::position(record));
    assert_no_markup(&html::replay(record).unwrap());
}

/// A result reads back as itself, and can be printed and put on a page.
pub fn assert_reports(results: &Results) {
    let json = results.to_json();
    assert_eq!(Results::parse(&json).unwrap().to_json(), json);
    assert_prints(results);
    results.commands();
    if let Some(page) = accepted(Page::new(results)) {
        assert_no_markup(page.html());
    }
}

/// Nothing in any format can steer a terminal, and JSON is JSON.
fn assert_prints(report: &impl Report) {
    for format in [Format::Table, Format::Markdown, Format::Csv, Format::Json] {
        let text = report.render(format, Screen::default());
        assert!(!text.contains(|c: char| c.is_control() && c != '\n'), "{text:?}");
        if format == Format::Json {
            serde_json::from_str::<serde_json::Value>(&text).unwrap();
        }
    }
}

/// The dictionary and the mutator put this tag into names. No page has one of its own.
pub const TAG: &str = "<blink>";

fn assert_no_markup(page: &str) {
    assert!(!page.contains(TAG));
}
