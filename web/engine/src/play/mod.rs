//! The requests of Play. The engine keeps nothing between them: a game is its record, whose notes
//! say who plays each seat.

mod choices;
mod laying;
mod players;
mod scene;

use digit_kings::review::adviser;
use digit_kings::{AgentFactory, Cell, Dealer, Match, Move, Record, Rng};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::setup::Setup;
use players::Players;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The game that `kings play --seed` deals.
    Deal { setup: Setup, seed: u64 },
    /// Settlement, card by card.
    Lay(laying::Request),
    /// A saved game as it stands.
    Show { record: String },
    /// A record from elsewhere. If no person plays in it, one takes the seat to move.
    Open { record: String },
    /// Changes who plays: `human` or an agent's spec for each seat.
    Seat { record: String, players: Vec<String> },
    /// A person's move, or moves that were taken back.
    Move { record: String, moves: Vec<Move> },
    /// The agents' moves, up to so many, or until a person is to move or is conquered.
    Advance { record: String, moves: usize },
    /// Takes back the last move of a person, and all after it. The answer has them and the scene.
    Undo { record: String },
    /// Why the mover cannot take a cell, or `null`.
    Refusal { record: String, cell: Cell },
    /// How the agent of reviews rates the legal moves.
    Hint { record: String },
}

/// Every answer but those to `Lay`, `Undo`, `Refusal` and `Hint` is a [`scene`].
pub fn answer(request: Request) -> Result<Value> {
    match request {
        Request::Deal { setup, seed } => {
            let (layout, rules) = (setup.layout()?, setup.rules()?);
            let (warnings, order) = (layout.warnings(&rules), setup.order(&layout));
            let game = Dealer::new(&layout, &rules, &order, seed)?.start(None, 0)?;
            scene::of(&game.to_record(), &warnings)
        }
        Request::Lay(request) => laying::answer(&request),
        Request::Show { record } => change(&record, |_| Ok(())),
        Request::Open { record } => {
            let mut record = Record::parse(&record)?;
            players::seat_a_person(&mut record);
            scene::of(&resume(record).to_record(), &[])
        }
        Request::Seat { record, players } => change(&record, |game| {
            game.notes_mut().agents = players;
            Ok(())
        }),
        Request::Move { record, moves } => change(&record, |game| {
            Ok(moves.into_iter().try_for_each(|chosen| game.play(chosen))?)
        }),
        Request::Advance { record, moves } => change(&record, |game| advance(game, moves)),
        Request::Undo { record } => {
            let mut game = resume(Record::parse(&record)?);
            let last = Players::of(game.record()).last_move_of_a_person(game.record());
            let (kept, _) = last.ok_or("no person has moved")?;
            let moves = game.moves()[kept..].to_vec();
            game.truncate(kept);
            Ok(json!({ "scene": scene::of(&game.to_record(), &[])?, "moves": moves }))
        }
        Request::Refusal { record, cell } => {
            Ok(json!(choices::refusal(&Record::parse(&record)?.game().view(&[]), cell)))
        }
        Request::Hint { record } => {
            let game = resume(Record::parse(&record)?);
            Ok(json!(adviser(&game.view()).analyse(&game.view(), &mut Rng::new(1))?))
        }
    }
}

fn resume(record: Record) -> Match {
    let seed = record.notes().seed.unwrap_or(1);
    Match::resume(record, seed)
}

fn change(record: &str, change: impl FnOnce(&mut Match) -> Result<()>) -> Result<Value> {
    let mut game = resume(Record::parse(record)?);
    change(&mut game)?;
    scene::of(&game.to_record(), &[])
}

fn advance(game: &mut Match, moves: usize) -> Result<()> {
    let players = Players::of(game.record());
    let people_in = |game: &Match| players.people().filter(|&s| game.position().is_in(s)).count();
    let people = people_in(game);
    for _ in 0..moves {
        let Some(agent) = game.to_move().and_then(|seat| players.agent(seat)) else { break };
        game.step(&mut *agent.spawn()?)?;
        if people_in(game) < people {
            break;
        }
    }
    Ok(())
}
