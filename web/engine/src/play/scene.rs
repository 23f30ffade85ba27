//! All that Play shows of a game. Only `record`, which is never shown, holds face-down cards.

use digit_kings::report::html::board_data;
use digit_kings::report::{Narrator, News};
use digit_kings::{Game, Record, Seat};
use serde_json::{Value, json};

use super::choices::{self, Fill, square};
use super::players::{self, Players, movers, seats};
use crate::Result;

/// With more seats than this, the screen lists the viewer's neighbours first.
const FEW_SEATS: usize = 6;

pub fn of(record: &Record, warnings: &[String]) -> Result<Value> {
    let (game, players) = (record.position(), Players::of(record));
    let person_to_move = game.to_move().filter(|&seat| players.agent(seat).is_none());
    let last_person = players.last_move_of_a_person(record).map(|(_, seat)| seat);
    // The person from whose side the game is shown.
    let viewer = person_to_move
        .or(last_person.filter(|&seat| game.is_in(seat)))
        .or_else(|| players.people().find(|&seat| game.is_in(seat)));
    let you = players.only_person();
    let narrator = you.into_iter().fold(Narrator::new(record.deal()), |n, you| n.name(you, "you"));
    let view = game.view(record.moves());
    let (choices, unseen) = match person_to_move {
        Some(_) => (choices::of(&view, &narrator)?, choices::unseen(&view)),
        None => Default::default(),
    };
    Ok(json!({
        "record": record.to_json() + "\n",
        "warnings": warnings,
        "layout": record.notes().layout,
        "seed": record.notes().seed.map(|seed| seed.to_string()),
        "rules": to_object(game.rules().settings()),
        "changes": to_object(game.rules().changes()),
        "players": players::names(record),
        "you": you,
        "viewer": viewer,
        "crowded": game.seats() > FEW_SEATS,
        "board": board_data(record.deal(), game),
        "empires": seats(game.seats()).map(|seat| empire(game, seat, viewer)).collect::<Vec<_>>(),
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
    }))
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

fn empire(game: &Game, seat: Seat, viewer: Option<Seat>) -> Value {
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
        "fill": Fill::of(game.points(seat), game.rules()),
        "capital": game.capital(seat).map(|cell| square(&game.view(&[]), cell)),
        "relation": relation,
    })
}
