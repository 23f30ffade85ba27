//! The requests of Puzzles. A puzzle that is under way is its record.

use digit_kings::agents::Solver;
use digit_kings::experiment::Puzzle;
use digit_kings::review::Reviewer;
use digit_kings::{Game, Match, Move, Record};
use serde::Deserialize;
use serde_json::{Value, json};

use crate::Result;
use crate::review::judge;

/// The solver's budget, which is a hundred times what any puzzle's start needs.
const NODES: u64 = 30_000_000;
/// A win is near if it takes at most so many of the winner's moves, as in an easy puzzle.
const NEAR_MOVES: u64 = 4;

#[derive(Deserialize)]
#[serde(rename_all = "camelCase")]
pub enum Request {
    /// The difficulty of each puzzle, from the easiest.
    List {},
    /// The `record` of the puzzle with an index, with a person against `rival`, and its `task`.
    Start { index: usize, rival: String },
    /// The verdict on the last move.
    Judge { record: String },
    /// The defence's move.
    Defend { record: String },
    /// A winning move.
    Hint { record: String },
}

pub fn answer(request: Request) -> Result<Value> {
    Ok(match request {
        Request::List {} => Puzzle::all().into_iter().map(Puzzle::difficulty).collect(),
        Request::Start { index, rival } => {
            let puzzle = *Puzzle::all().get(index).ok_or("there is no such puzzle")?;
            let mut game = puzzle.start()?;
            let mut agents = vec![rival; 2];
            "human".clone_into(&mut agents[game.view().seat().index()]);
            game.notes_mut().agents = agents;
            json!({ "record": game.to_record().to_json_line(), "task": puzzle.to_string() })
        }
        Request::Judge { record } => {
            let record = Record::parse(&record)?;
            judge(&record, Reviewer::new(&record).nodes(NODES))?
        }
        Request::Defend { record } => {
            json!(Match::from(Record::parse(&record)?).choose(&mut Puzzle::defence())?)
        }
        Request::Hint { record } => json!(hint(&Record::parse(&record)?.game())?),
    })
}

/// The fastest win if that is near, so that hints do not dawdle, and otherwise any.
fn hint(game: &Game) -> Result<Move> {
    let (view, solver) = (game.view(&[]), Solver::new().nodes(NODES));
    for later_moves in 0..NEAR_MOVES {
        for chosen in view.legal_moves() {
            let mut next = game.clone();
            next.play(chosen)?;
            if solver.wins_within(&next, game.side(view.seat()), 2 * later_moves)? == Some(true) {
                return Ok(chosen);
            }
        }
    }
    Ok(solver.best(&view)?.action)
}
