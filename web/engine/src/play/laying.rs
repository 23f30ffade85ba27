//! Settlement, laid card by card.

use digit_kings::Record;
use digit_kings::cards::Card;
use digit_kings::report::HOW_TO_SETTLE;
use digit_kings::rules::Cards;
use digit_kings::setup::{Laying, Spot};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::setup::Setup;

#[derive(Deserialize)]
pub struct Request {
    setup: Setup,
    seed: u64,
    players: Vec<String>,
    /// Where the cards so far have gone.
    laid: Vec<Spot>,
    /// So many further cards go on a best square drawn by lot.
    #[serde(default)]
    draw: usize,
}

pub fn answer(request: &Request) -> Result<Value> {
    let (layout, rules) = (request.setup.layout()?, request.setup.rules()?);
    let mut laying = Laying::new(&layout, &rules, request.seed)?;
    request.laid.iter().try_for_each(|&spot| laying.lay(spot))?;
    for _ in 0..request.draw {
        let Some(spot) = laying.drawn_spot() else { break };
        laying.lay(spot)?;
    }

    let spots = laying.spots();
    // The table shows an empty square beyond the cards on every side.
    let span = |of: fn(&Spot) -> i32| {
        let (least, most) = (spots.iter().map(of).min(), spots.iter().map(of).max());
        (least.unwrap_or(0) - 1, (most.unwrap_or(0) - least.unwrap_or(0) + 3) as usize)
    };
    let ((top, height), (left, width)) = (span(|spot| spot.0), span(|spot| spot.1));
    let square = |(row, column): Spot| (row - top) as usize * width + (column - left) as usize;
    let is_open = rules.cards == Cards::Open;
    let face = |card: Card| if is_open { card.to_string() } else { "?".to_owned() };
    let (mut cards, mut values) = (vec![None; width * height], vec![None; width * height]);
    let mut turns = Vec::new();
    for (index, &(card, suit)) in laying.turns().iter().enumerate().take(spots.len() + 1) {
        let square = spots.get(index).map(|&spot| square(spot));
        if let Some(square) = square {
            cards[square] = Some(face(card));
            values[square] = is_open.then(|| rules.value(card));
        }
        let (seat, suit) = (laying.seat(suit), format!("{suit:?}").to_lowercase());
        turns.push(json!({ "card": face(card), "suit": suit, "seat": seat, "square": square }));
    }
    let best = laying.best_spots();
    best.iter().for_each(|&spot| cards[square(spot)] = Some(String::new()));

    let record = match best.is_empty() {
        true => Some(record(request, Record::new(laying.deal(&request.setup.order(&layout))?))),
        false => None,
    };
    Ok(json!({
        "laid": spots,
        "cards": laying.turns().len(),
        "turns": turns,
        "best": best.iter().map(|&s| json!({ "spot": s, "square": square(s) })).collect::<Vec<_>>(),
        "board": { "width": width, "height": height, "cards": cards, "values": values },
        "example": laying.worked_example(),
        "rule": HOW_TO_SETTLE,
        "record": record,
    }))
}

/// The notes name no seed, since the people's choices made the board and no seed deals it again.
fn record(request: &Request, mut record: Record) -> String {
    let notes = record.notes_mut();
    notes.layout = Some("settlement, laid by hand".to_owned());
    notes.agents.clone_from(&request.players);
    record.to_json()
}
