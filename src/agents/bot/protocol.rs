//! What a bot is told, and what it answers.

use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::{Value, json};

use crate::agents::{Analysis, Candidate};
use crate::error::{Error, ErrorKind, Forfeit, Result, error};
use crate::game::{Move, Seat, View};
use crate::grid::Cell;
use crate::rules::Rules;
use crate::text::quoted;

/// It changes only if a key is dropped or changes its meaning. Keys may be added at any time.
const VERSION: u32 = 1;

#[derive(Serialize)]
struct Request<'a> {
    protocol: u32,
    new_game: bool,
    seed: u32,
    timeout_ms: u128,
    /// Only in a new game, since a strength table can be long.
    #[serde(skip_serializing_if = "Option::is_none")]
    rules: Option<&'a Rules>,
    seat: Seat,
    order: &'a [Seat],
    round: u64,
    empires: Vec<SeatInfo>,
    values: Vec<Vec<Option<u16>>>,
    owners: Vec<Vec<Option<usize>>>,
    unseen: Vec<u16>,
    history: &'a [Move],
    legal: &'a [Move],
}

#[derive(Serialize)]
struct SeatInfo {
    seat: Seat,
    side: usize,
    capital: Option<Cell>,
    cells: usize,
    points: u64,
    strength: [u64; 2],
}

#[derive(Deserialize)]
struct AnswerLine {
    #[serde(rename = "move")]
    chosen: String,
    /// Any other value than `true` is ignored, like any unknown key.
    #[serde(default)]
    send_results: Value,
    /// Read only for an analysis.
    #[serde(default)]
    candidates: Value,
}

/// Flattening skips the keys that a [`Candidate`] does not have, as the protocol requires.
#[derive(Deserialize)]
#[serde(expecting = "a candidate")]
struct BotCandidate {
    #[serde(flatten)]
    known: Candidate,
}

pub(super) struct Answer {
    pub(super) chosen: Move,
    pub(super) wants_results: bool,
    candidates: Value,
}

impl Answer {
    /// The move, with the bot's candidates. If those are faulty, a note says why they are left out.
    pub(super) fn into_analysis(self, legal: &[Move]) -> Analysis {
        let analysis = Analysis::new(self.chosen);
        match read_candidates(self.candidates, legal) {
            Ok(candidates) => {
                let visits = candidates.iter().fold(0, |sum, each| each.visits.saturating_add(sum));
                analysis.with_simulations(visits).with_candidates(candidates)
            }
            Err(cause) => analysis.with_note(format!("the bot's candidates are left out: {cause}")),
        }
    }
}

fn read_candidates(list: Value, legal: &[Move]) -> Result<Vec<Candidate>, String> {
    let list: Option<Vec<BotCandidate>> =
        serde_json::from_value(list).map_err(|cause| cause.to_string())?;
    let checked = |BotCandidate { known }| {
        let Candidate { action, value, prior, .. } = known;
        if !legal.contains(&action) {
            return Err(format!("{action} is not a legal move"));
        }
        if value.iter().chain(&prior).any(|share| !(0.0..=1.0).contains(share)) {
            return Err(format!("{action} has a value or a prior that is not from 0 to 1"));
        }
        Ok(known)
    };
    list.into_iter().flatten().map(checked).collect()
}

/// The line that asks for a move.
pub(super) fn request(
    view: &View<'_>,
    legal: &[Move],
    seed: u32,
    new_game: bool,
    timeout: Duration,
) -> Result<Vec<u8>> {
    let empire = |seat| SeatInfo {
        seat,
        side: view.side(seat) + 1,
        capital: view.capital(seat),
        cells: view.cells(seat),
        points: view.points(seat),
        strength: [view.strength(seat).numerator(), view.strength(seat).denominator()],
    };
    let owner = |cell| view.board().index(cell).map(|_| view.owner(cell).map_or(0, Seat::number));
    let request = Request {
        protocol: VERSION,
        new_game,
        seed,
        timeout_ms: timeout.as_millis(),
        rules: new_game.then(|| view.rules()),
        seat: view.seat(),
        order: view.order(),
        round: view.round(),
        empires: (0..view.seats()).map(Seat::at).map(empire).collect(),
        values: rows(view, |cell| view.value(cell)),
        owners: rows(view, owner),
        unseen: view.unseen(),
        history: view.history(),
        legal,
    };
    let mut line = serde_json::to_vec(&request)
        .map_err(|cause| error!(Agent, "cannot put the position into JSON: {cause}"))?;
    line.push(b'\n');
    Ok(line)
}

fn rows<T>(view: &View<'_>, square: impl Fn(Cell) -> T) -> Vec<Vec<T>> {
    let row =
        |row| (0..view.board().width()).map(|column| square(Cell::new(row, column))).collect();
    (0..view.board().height()).map(row).collect()
}

/// The line that tells the bot in `seat` how its game has ended.
pub(super) fn result(end: &View<'_>, seat: Seat, forfeit: Option<(Seat, Forfeit)>) -> Vec<u8> {
    let result = json!({
        "side": end.side(seat) + 1,
        "shares": end.shares().filter(|_| forfeit.is_none()),
        "forfeit": forfeit.map(|(seat, cause)| json!({"seat": seat, "cause": cause})),
        "history": end.history(),
    });
    format!("{}\n", json!({"protocol": VERSION, "result": result})).into_bytes()
}

/// Reads a bot's line, whose move must be one of `legal`.
pub(super) fn answer(line: &[u8], legal: &[Move]) -> Result<Answer> {
    let line = String::from_utf8_lossy(line);
    // Some Windows runtimes begin their output with a byte-order mark.
    let line = line.trim_start_matches('\u{FEFF}').trim();
    let parsed = serde_json::from_str(line).ok().filter(|_| line.starts_with('{'));
    let Some(AnswerLine { chosen: text, send_results, candidates }) = parsed else {
        let form = r#"{"move": "annex b1"}"#;
        return Err(forfeit(Forfeit::Illegal, format!("wrote {}, not {form}", quoted(line))));
    };
    let chosen = text.parse().ok().filter(|chosen| legal.contains(chosen)).ok_or_else(|| {
        forfeit(Forfeit::Illegal, format!("chose {}, which is not a legal move", quoted(&text)))
    })?;
    Ok(Answer { chosen, wants_results: send_results == true, candidates })
}

pub(super) fn forfeit(cause: Forfeit, what_it_did: String) -> Error {
    Error::new(ErrorKind::Forfeit(cause), format_args!("the bot forfeits: it {what_it_did}"))
}

#[cfg(test)]
mod tests {
    use serde_json::Map;

    use super::*;
    use crate::record::Record;

    /// Every later release must ask with at least these keys, and take this answer.
    #[test]
    fn protocol_1() {
        let sample = include_str!("../../../tests/data/formats/bot-1.jsonl");
        let (asked, answered) = sample.split_once('\n').unwrap();
        let record = r#"{"rules": {"cards": "hidden"}, "grid": ["19@1 4 #", "7 0 19@2"],
                         "moves": ["annex b1"]}"#;
        let record = Record::parse(record).unwrap();
        let view = record.position().view(record.moves());
        let line = request(&view, &view.legal_moves(), 2433363436, true, Duration::from_secs(5));
        let mut now: Value = serde_json::from_slice(&line.unwrap()).unwrap();
        now["rules"].as_object_mut().unwrap().retain(|key, _| key == "cards");
        for (key, then) in serde_json::from_str::<Map<String, Value>>(asked).unwrap() {
            assert_eq!(now[&key], then, "{key}");
        }
        let chosen = answer(answered.as_bytes(), &view.legal_moves()).unwrap().chosen;
        assert_eq!(chosen.to_string(), "annex b2");
    }
}
