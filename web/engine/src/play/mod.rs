//! The requests of Play. The engine keeps nothing between them: a game is its record, whose notes
//! say who plays each seat.

mod choices;
mod laying;
mod players;
mod scene;

use digit_kings::agents::Solver;
use digit_kings::review::adviser;
use digit_kings::{AgentFactory, Cell, Dealer, ErrorKind, Match, Move, Record, Rng};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::setup::Setup;
use players::Players;

/// The solver's budget for a deal, which suffices for nearly every duel on `9x6-duel` or `8x8`.
const PROOF_NODES: u64 = 10_000_000;
/// Takes the seat of an agent that gives up, as `perfect` does in a position that it cannot solve.
const STAND_IN: &str = "expert:sims=1000";

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The game that `kings play --seed` deals.
    Deal { setup: Setup, seed: u64 },
    /// Settlement, card by card.
    Lay(laying::Request),
    /// A saved game as it stands.
    Show { record: String },
    /// The position after so many of a game's moves, only to look at.
    Look { record: String, moves: usize },
    /// A record from elsewhere. If no person plays in it, one takes the seat to move.
    Open { record: String },
    /// Changes who plays: `human` or an agent's spec for each seat.
    Seat { record: String, players: Vec<String> },
    /// A person's move, or moves that were taken back.
    Move { record: String, moves: Vec<Move> },
    /// The agents' moves, up to so many, or until a person is to move or is conquered.
    Advance { record: String, moves: usize },
    /// Takes back all but `keep` moves, or else the last move of a person and all after it. The
    /// answer has those moves and the scene.
    Undo { record: String, keep: Option<usize> },
    /// Why the mover cannot annex a cell, or `null`.
    Refusal { record: String, cell: Cell },
    /// How the agent of reviews rates the legal moves, and what its figure means.
    Hint { record: String },
    /// Who wins the game's deal under perfect play, in words.
    Proof { record: String },
}

/// Every answer but those to `Lay`, `Undo`, `Refusal`, `Hint` and `Proof` is a [`scene`].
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
        Request::Look { record, moves } => scene::past(Record::parse(&record)?, moves),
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
        Request::Advance { record, moves } => {
            let mut game = resume(Record::parse(&record)?);
            let warnings = advance(&mut game, moves)?;
            scene::of(&game.to_record(), &warnings)
        }
        Request::Undo { record, keep } => {
            let mut game = resume(Record::parse(&record)?);
            let last = Players::of(game.record()).last_move_of_a_person(game.record());
            let kept = keep.or(last.map(|(before, _)| before)).ok_or("no person has moved")?;
            let moves = game.moves().get(kept..).ok_or("the game has fewer moves")?.to_vec();
            game.undo(kept);
            Ok(json!({ "scene": scene::of(&game.to_record(), &[])?, "moves": moves }))
        }
        Request::Refusal { record, cell } => {
            Ok(json!(choices::refusal(&Record::parse(&record)?.game().view(&[]), cell)))
        }
        Request::Hint { record } => {
            let game = resume(Record::parse(&record)?);
            let (view, narrator) =
                (game.view(), Players::of(game.record()).narrator(game.record()));
            let analysis = adviser(&view).analyse(&view, &mut Rng::new(1))?;
            let (chosen, words) = (analysis.chosen(), narrator.hint(&view, &analysis, "Master"));
            Ok(json!({ "move": chosen, "candidates": analysis.candidates(), "words": words }))
        }
        Request::Proof { record } => {
            let record = Record::parse(&record)?;
            let (start, narrator) = (record.deal().game(), Players::of(&record).narrator(&record));
            let winners = Solver::new().nodes(PROOF_NODES).winners(&start)?;
            Ok(json!(narrator.proof(&start, winners.as_deref())))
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

/// Returns a warning if an agent had to be replaced.
fn advance(game: &mut Match, moves: usize) -> Result<Vec<String>> {
    let players = Players::of(game.record());
    let people_in = |game: &Match| players.people().filter(|&s| game.position().is_in(s)).count();
    let people = people_in(game);
    for _ in 0..moves {
        let Some(seat) = game.to_move() else { break };
        let Some(agent) = players.agent(seat) else { break };
        match game.choose(&mut *agent.spawn()?) {
            Err(error) if matches!(error.kind(), ErrorKind::Forfeit(_)) => {
                game.notes_mut().agents = players::names(game.record());
                STAND_IN.clone_into(&mut game.notes_mut().agents[seat.index()]);
                return Ok(vec![format!(
                    "Seat {seat} could not solve this position, so Master plays on for it."
                )]);
            }
            chosen => game.play(chosen?)?,
        }
        if people_in(game) < people {
            break;
        }
    }
    Ok(Vec::new())
}
