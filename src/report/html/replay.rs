//! The page that steps through a game, and the same data for the browser app.
//!
//! A game goes to the page as the changes that each move makes, so that the page needs no rules.

use std::collections::{BTreeMap, BTreeSet};

use askama::Template;
use serde::Serialize;
use serde_json::{Value, json};

use super::{filters, rendered};
use crate::error::{Result, error};
use crate::game::{Game, Move, Seat};
use crate::grid::Cell;
use crate::record::Record;
use crate::report::games::commentary::{ACCURACY, LineMove, lines};
use crate::report::games::heading;
use crate::report::svg::colouring;
use crate::report::words::{self, joined, listed, seats, square};
use crate::report::{Narrator, printable};
use crate::review::{MoveReview, Review};
use crate::rules::Cards;
use crate::setup::Deal;

/// Of a longer game only the attacks are told in sentences, which are most of a page's size.
const MAX_TOLD: usize = 10_000;

/// The JavaScript modules, each after those that it imports. The page has them as one, so no two
/// may declare the same name.
const MODULES: &str = concat!(
    include_str!("assets/squares.js"),
    include_str!("assets/dom.js"),
    include_str!("assets/colours.js"),
    include_str!("assets/faces.js"),
    include_str!("assets/layers.js"),
    include_str!("assets/camera.js"),
    include_str!("assets/gestures.js"),
    include_str!("assets/cursor.js"),
    include_str!("assets/board.js"),
    include_str!("assets/timeline.js"),
    include_str!("assets/chart.js"),
    include_str!("assets/scores.js"),
    include_str!("assets/verdict.js"),
    include_str!("assets/variation.js"),
    include_str!("assets/review.js"),
    include_str!("assets/address.js"),
    include_str!("assets/player.js"),
    include_str!("assets/replay.js"),
);

#[derive(Template)]
#[template(path = "replay.html", config = "src/report/html/askama.toml")]
struct ReplayPage<'a> {
    title: &'a str,
    about: &'a str,
    /// The agent of the review.
    judge: Option<&'a str>,
    /// The game and the review, as JSON.
    data: String,
    script: String,
}

/// A page that steps or plays through a game, with each empire's points and strength over time.
///
/// A card that is still face down at the record's end is nowhere in the page.
///
/// # Errors
/// If the page cannot be rendered, which no record is known to cause.
pub fn replay(record: &Record) -> Result<String> {
    page(record, None)
}

/// The [`replay`] of a reviewed game. It adds a chart of each side's chance, each seat's accuracy, a
/// verdict on each move, and the lines of each mistake.
///
/// # Errors
/// As `replay`.
pub fn review(review: &Review) -> Result<String> {
    page(&review.record, Some(review))
}

fn page(record: &Record, review: Option<&Review>) -> Result<String> {
    let narrator = Narrator::new(record.deal());
    let game = ReplayData::of(record, &narrator)?;
    rendered(&ReplayPage {
        title: &game.title,
        about: &game.about,
        judge: review.map(|review| review.agent.as_str()),
        data: script_data(&(&game, review.map(|review| review_data(review, &narrator))))?,
        script: joined(MODULES.lines().filter(|line| !line.starts_with("import ")), "\n"),
    })
}

/// JSON that cannot end its `<script>` element, or open a comment in it, whatever its strings hold.
fn script_data(data: &impl Serialize) -> Result<String> {
    let json = serde_json::to_string(data).map_err(|cause| error!(Write, "{cause}"))?;
    Ok(json.replace('<', "\\u003c"))
}

/// A game as the page's script and the browser app take it. `assets/timeline.js` has its type.
///
/// # Errors
/// Only if the engine refuses one of the record's own moves.
pub fn replay_data(record: &Record, narrator: &Narrator<'_>) -> Result<impl Serialize + use<>> {
    ReplayData::of(record, narrator)
}

/// Seats are indices, and squares count in reading order over the whole rectangle.
#[derive(Default, Serialize)]
struct ReplayData {
    title: String,
    about: String,
    /// Who won, or who is to move at the record's end.
    ending: String,
    is_over: bool,
    /// The last position, which has every card that is ever face up.
    end: Value,
    /// Whether neutral cards lie face down.
    is_hidden: bool,
    /// By seat.
    colours: Vec<String>,
    /// None, or one for all, for each side or for each seat. Partners are two seats apart.
    agents: Vec<String>,
    /// The seats that people played.
    people: Vec<usize>,
    seats: Vec<Value>,
    moves: Vec<Turn>,
    /// The moves played when each round was complete.
    rounds: Vec<usize>,
    /// For every total of points that occurs, its strength as text and as a number.
    strengths: BTreeMap<u64, (String, f64)>,
}

/// The mover, its move, the square that changed hands, the empires that changed, and the move in
/// words. The empire that gained comes first, and one that is left with no cells lost all to it.
type Turn = (usize, Move, Option<usize>, Vec<Change>, Option<String>);

/// A seat, with its points and its cells after a move.
type Change = (usize, u64, usize);

impl ReplayData {
    fn of(record: &Record, narrator: &Narrator<'_>) -> Result<Self> {
        let (deal, notes, mut game) = (record.deal(), record.notes(), record.deal().game());
        let players = (!notes.agents.is_empty())
            .then(|| format!("played by {}", listed(BTreeSet::from_iter(&notes.agents))));
        let mut data = Self {
            title: notes.layout.as_ref().map_or("A game".into(), |it| format!("A game on {it}")),
            about: joined([heading(record)].into_iter().chain(players), " · "),
            ending: words::status(record),
            is_over: record.position().is_over(),
            end: board_data(deal, record.position()),
            is_hidden: deal.rules().cards == Cards::Hidden,
            colours: colouring::of_game(record).iter().map(ToString::to_string).collect(),
            agents: notes.agents.iter().map(|agent| printable(agent)).collect(),
            people: record.people().iter().map(|seat| seat.index()).collect(),
            ..Self::default()
        };
        for (seat, &capital) in seats(&game).zip(deal.capitals()) {
            let (points, capital) = (game.points(seat), square(deal, capital));
            data.note_strength(&game, seat, narrator);
            data.seats.push(json!({"side": game.side(seat), "capital": capital, "points": points}));
        }
        for &step in record.moves() {
            let is_attack = matches!(step, Move::Attack(_) | Move::AttackCell(_));
            let is_told = is_attack || record.moves().len() <= MAX_TOLD;
            let turn = turn(deal, &mut game, step, Some(narrator).filter(|_| is_told))?;
            turn.3
                .iter()
                .for_each(|&(seat, ..)| data.note_strength(&game, Seat::at(seat), narrator));
            data.moves.push(turn);
            data.rounds.resize(game.round() as usize, data.moves.len());
        }
        Ok(data)
    }

    fn note_strength(&mut self, game: &Game, seat: Seat, narrator: &Narrator<'_>) {
        if game.is_in(seat) {
            self.strengths.entry(game.points(seat)).or_insert_with(|| {
                let strength = game.strength(seat);
                let text = Some(narrator.strength(strength)).filter(|text| text.ends_with('%'));
                (
                    text.unwrap_or_else(|| words::strength(strength)),
                    crate::stats::rounded(strength.to_f64()),
                )
            });
        }
    }
}

/// Makes a move, and says what it changed.
fn turn(deal: &Deal, game: &mut Game, step: Move, narrator: Option<&Narrator<'_>>) -> Result<Turn> {
    let mover = game.view(&[]).seat();
    let parties = match step {
        Move::Give(partner, _) => [Some(partner), Some(mover)],
        Move::Pass => [None, None],
        _ => [Some(mover), game.other_party(step)],
    };
    let story = match narrator {
        Some(narrator) => Some(narrator.play(game, step)?),
        None => game.play(step).map(|()| None)?,
    };
    let change = |seat: Seat| (seat.index(), game.points(seat), game.cells(seat));
    let changes = parties.into_iter().flatten().map(change).collect();
    Ok((mover.index(), step, step.cell().map(|cell| square(deal, cell)), changes, story))
}

/// A review for `assets/review.js`, which has its type. Marked moves and people's have their lines.
pub fn review_data(review: &Review, narrator: &Narrator<'_>) -> Value {
    let deal = review.record.deal();
    let mut game = deal.game();
    let shown = |line: Vec<LineMove>| {
        let words = narrator.line(&line);
        let step = |LineMove { mut before, chosen, after }| {
            let target = match chosen {
                Move::Attack(seat) => Some(deal.capitals()[seat.index()]),
                _ => chosen.cell(),
            };
            let turn = after.and_then(|_| turn(deal, &mut before, chosen, Some(narrator)).ok());
            json!({"move": chosen, "square": target.map(|cell| square(deal, cell)), "turn": turn})
        };
        json!({"words": words, "steps": Value::from_iter(line.into_iter().map(step))})
    };
    let judged = |each: &MoveReview| {
        let mut data = json!(each);
        if let Some(fields) = data.as_object_mut() {
            fields.retain(|key, _| !key.contains("line"));
        }
        data["words"] = narrator.verdict(each).into();
        if each.mistake || each.doubtful || each.person {
            let skipped = &review.record.moves()[game.moves_played() as usize..each.number - 1];
            skipped.iter().for_each(|&step| game.play_unchecked(step));
            data["lines"] = json!(lines(&game, each).map(shown));
        }
        data
    };
    let moves = Value::from_iter(review.moves.iter().map(judged));
    json!({"moves": moves, "accuracy": review.accuracy, "about_accuracy": ACCURACY})
}

/// What everybody sees of `game`, which began as `deal`, so no face-down card. `assets/squares.js`
/// has its type.
pub fn board_data(deal: &Deal, game: &Game) -> Value {
    let (width, height, view) = (deal.board().width(), deal.board().height(), game.view(&[]));
    let squares = || (0..width * height).map(|at| Cell::new(at / width, at % width));
    let card = |cell| {
        let card = deal.card(cell)?;
        Some(view.value(cell).map_or_else(|| "?".to_owned(), |_| card.to_string()))
    };
    let letter = |cell| deal.terrain(cell).and_then(|it| it.to_string().chars().next());
    let terrain = || String::from_iter(squares().map(|cell| letter(cell).unwrap_or(' ')));
    let owner = |cell| game.owner(cell).map_or(-1, |seat| seat.index() as isize);
    let capital = |seat| game.capital(seat).map(|cell| square(deal, cell));
    json!({
        "width": width,
        "height": height,
        "cards": Value::from_iter(squares().map(card)),
        "values": Value::from_iter(squares().map(|cell| view.value(cell))),
        "terrain": deal.has_terrain().then(terrain),
        "owners": Value::from_iter(squares().map(owner)),
        "capitals": Value::from_iter(seats(game).map(capital)),
    })
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn script_data_holds_no_markup_and_reads_back() {
        let text = "</script><!--<b>x</b>";
        let data = script_data(&text).unwrap();
        assert!(!data.contains('<'));
        assert_eq!(serde_json::from_str::<String>(&data).unwrap(), text);
    }
}
