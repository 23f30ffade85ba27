//! All that Play shows of a game. Only `record`, which is never shown, holds face-down cards.

use digit_kings::report::html::board_data;
use digit_kings::report::{Lesson, Narrator, News, how_to_play};
use digit_kings::rules::{Cards, Conquest};
use digit_kings::{Game, Move, Record, Seat};
use serde_json::{Value, json};

use super::choices::{self, Fill, square};
use super::players::{self, Players, movers, seats};
use crate::Result;

/// With more seats than this, the screen lists the viewer's neighbours first.
const FEW_SEATS: usize = 6;
/// The most cells of a duel that the solver's fast path takes.
const SOLVED_CELLS: usize = 64;

pub fn of(record: &Record, warnings: &[String]) -> Result<Value> {
    let (game, players) = (record.position(), Players::of(record));
    let person_to_move = game.to_move().filter(|&seat| players.agent(seat).is_none());
    let last_person = players.last_move_of_a_person(record).map(|(_, seat)| seat);
    // The person from whose side the game is shown.
    let viewer = person_to_move
        .or(last_person.filter(|&seat| game.is_in(seat)))
        .or_else(|| players.people().find(|&seat| game.is_in(seat)));
    let (narrator, people) = (players.narrator(record), Vec::from_iter(players.people()));
    let has_ended = game.is_over() || (viewer.is_none() && !people.is_empty());
    let view = game.view(record.moves());
    let (choices, unseen) = match person_to_move {
        Some(_) => (choices::of(&view, &narrator)?, choices::unseen(&view, &narrator)),
        None => Default::default(),
    };
    // The totals that `how_to_play` compares, such as 19 and 20.
    let example = [1, 0].map(|less| 2 * u64::from(game.rules().base) - less);
    Ok(json!({
        "record": record.to_json() + "\n",
        "warnings": warnings,
        "layout": record.notes().layout,
        "seed": record.notes().seed.map(|seed| seed.to_string()),
        "rules": to_object(game.rules().settings()),
        "changes": to_object(game.rules().changes()),
        "players": players::names(record),
        "you": players.only_person(),
        "viewer": viewer,
        "crowded": game.seats() > FEW_SEATS,
        "board": board_data(record.deal(), game),
        "empires": Value::from_iter(seats(game.seats()).map(|s| empire(game, s, viewer, &narrator))),
        "pairs": pairs(game),
        "order": game.order(),
        "round": game.round() + u64::from(!game.is_over()),
        "moves": record.moves().len(),
        "toMove": game.to_move(),
        "winners": game.winning_seats(),
        "isTie": game.winners().len() > 1,
        "canUndo": last_person.is_some(),
        "choices": choices,
        "unseen": unseen,
        "events": events(record, viewer, &narrator),
        "history": history(record),
        "outcome": has_ended.then(|| narrator.outcome(record, &people)),
        "peeks": record.notes().peeks.unwrap_or(0),
        "isDuel": is_duel(game),
        "howToPlay": how_to_play(game.rules()),
        "example": example.map(|points| Fill::of(points, game.rules(), &narrator)),
        "lesson": Lesson::at(record),
    }))
}

/// The scene after so many moves, with the last of them as its news and with no move to choose.
pub fn past(mut record: Record, moves: usize) -> Result<Value> {
    record.truncate(moves);
    let (mut scene, narrator) = (of(&record, &[])?, Players::of(&record).narrator(&record));
    scene["events"] = json!(narrator.news(&record, moves.saturating_sub(1), &[]));
    scene["choices"] = json!([]);
    Ok(scene)
}

/// Whether the solver can be expected to prove the position while a person waits.
fn is_duel(game: &Game) -> bool {
    let (rules, cells) = (game.rules(), game.board().cells().len());
    let is_plain = rules.cards == Cards::Open && rules.conquest == Conquest::Whole;
    is_plain && game.seats_in() <= 2 && cells <= SOLVED_CELLS
}

/// Each move, with its round, its maker and the seat that it attacks.
fn history(record: &Record) -> Vec<Value> {
    let mut game = record.deal().game();
    let entry = |&chosen: &Move| {
        let target = match chosen {
            Move::Attack(seat) => Some(seat),
            Move::AttackCell(cell) => game.owner(cell),
            _ => None,
        };
        let (round, seat) = (game.round() + 1, game.to_move());
        let square = chosen.cell().map(|cell| square(&game.view(&[]), cell));
        game.play_unchecked(chosen);
        json!({ "move": chosen, "round": round, "seat": seat, "target": target, "square": square })
    };
    record.moves().iter().map(entry).collect()
}

/// The totals of each side, if seats play together.
fn pairs(game: &Game) -> Vec<Value> {
    let total = |side| {
        let members = Vec::from_iter(seats(game.seats()).filter(|&seat| game.side(seat) == side));
        let cells: usize = members.iter().map(|&seat| game.cells(seat)).sum();
        let points: u64 = members.iter().map(|&seat| game.points(seat)).sum();
        json!({ "seats": members, "cells": cells, "points": points })
    };
    (0..game.sides()).filter(|_| game.sides() < game.seats()).map(total).collect()
}

/// The news from the `viewer`'s last move on, or without a viewer that of the last few moves.
fn events(record: &Record, viewer: Option<Seat>, narrator: &Narrator<'_>) -> News {
    let movers = movers(record);
    let skipped = match viewer {
        Some(viewer) => movers.iter().rposition(|&seat| seat == viewer).unwrap_or(0),
        None => movers.len().saturating_sub(record.position().seats().min(FEW_SEATS)),
    };
    narrator.news(record, skipped, viewer.as_slice())
}

fn to_object(settings: Vec<(&'static str, String)>) -> Value {
    settings.into_iter().collect()
}

fn empire(game: &Game, seat: Seat, viewer: Option<Seat>, narrator: &Narrator<'_>) -> Value {
    let viewer = viewer.filter(|&viewer| viewer != seat && !game.is_over());
    let relation = viewer.and_then(|viewer| match () {
        () if game.side(seat) == game.side(viewer) => Some("partner"),
        () if game.attackers(viewer).contains(&seat) => Some("threat"),
        () if game.attackers(seat).contains(&viewer) => Some("prey"),
        () => game.borders(seat, viewer).then_some("neighbour"),
    });
    json!({
        "seat": seat,
        "cells": game.cells(seat),
        "fill": Fill::of(game.points(seat), game.rules(), narrator),
        "capital": game.capital(seat).map(|cell| square(&game.view(&[]), cell)),
        "relation": relation,
    })
}
