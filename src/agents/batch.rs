//! How an agent is asked for many moves at once.

use super::Agent;
use super::agent::check_answer;
use crate::error::{Error, ErrorKind, Result, bail, guarded};
use crate::game::{Game, Move, View};
use crate::rng::Rng;
use crate::stop;

/// A position in which an agent is to move.
pub(crate) struct Turn<'a> {
    pub game: &'a Game,
    pub history: &'a [Move],
    pub play_key: u64,
}

/// As [`decide`](super::decide), for many turns. The answers may end early, after an error that ends
/// the run.
///
/// A failed batch does not say which position was at fault, so each is asked again alone. A forfeit
/// or an error therefore falls on the same game whatever the size of the batch.
pub(crate) fn decide_batch(agent: &mut dyn Agent, turns: &[Turn<'_>]) -> Vec<Result<Move>> {
    let is_fatal = |error: &Error| !matches!(error.kind(), ErrorKind::Forfeit(_));
    let error = match ask(agent, turns) {
        Ok(moves) => {
            return turns
                .iter()
                .zip(moves)
                .map(|(at, chosen)| check_answer(at.game, chosen))
                .collect();
        }
        Err(error) if turns.len() == 1 || stop::is_requested() => return vec![Err(error)],
        Err(error) => error,
    };
    let mut answers = Vec::new();
    for turn in turns.chunks(1) {
        answers.extend(decide_batch(agent, turn));
        if answers.last().is_some_and(|answer| answer.as_ref().is_err_and(is_fatal)) {
            return answers;
        }
    }
    if is_fatal(&error) {
        return vec![Err(error.context(format_args!("in a batch of {}", turns.len())))];
    }
    answers
}

/// One move for each turn, legal or not.
fn ask(agent: &mut dyn Agent, turns: &[Turn<'_>]) -> Result<Vec<Move>> {
    let views: Vec<View<'_>> = turns.iter().map(|turn| turn.game.view(turn.history)).collect();
    let rng = |turn: &Turn<'_>| Rng::for_move(turn.play_key, turn.game.moves_played());
    let mut rngs: Vec<Rng> = turns.iter().map(rng).collect();
    let moves = guarded("the agent", || agent.choose_batch(&views, &mut rngs));
    let moves = stop::check().and(moves)??;
    if moves.len() != turns.len() {
        let (given, asked) = (moves.len(), turns.len());
        bail!(Agent, "choose_batch must give a move for each view, but gave {given} for {asked}");
    }
    Ok(moves)
}
