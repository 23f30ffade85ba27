//! What a review finds: each position's one value, and each move's verdict.

use serde::Serialize;

use super::work::{Finding, Reviewing};
use crate::agents::Appraisal;
use crate::game::{Move, Seat};
use crate::record::Record;
use crate::stats::rounded;

/// The [severity](MoveReview::severity) from which a move is a mistake.
const MISTAKE: f64 = 0.2;
/// A loss is measured against at least this chance, since a smaller one is within the search's error.
const LEAST_CHANCE: f64 = 0.1;
/// And against at most this, since for the favourite a loss matters by what it gives the others.
const MOST_CHANCE: f64 = 0.5;

/// The review of a game.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Review {
    /// The spec of the agent that judged the moves.
    pub agent: String,
    /// The same for people's moves, which on a large board get a larger budget.
    pub(crate) person_agent: String,
    /// Whether the same seed gives the same figures. It does unless the agent has a time budget.
    pub(crate) reproducible: bool,
    pub(crate) seed: u64,
    /// The moves that were reviewed, in the order of play.
    pub moves: Vec<MoveReview>,
    #[serde(skip)]
    pub(crate) record: Record,
}

/// A move beside the best one that was found.
///
/// A value or a chance is the share of the win that a side expects, from 0 to 1, if all play well
/// from there. It is judged by what the mover saw, so the luck of a face-down card is no part of it.
///
/// A move's value is that of the position to which it leads, so what later searches find is carried
/// back. Only a move that turns up a card, or is `local`, keeps the value of its own search.
#[derive(Clone, Debug, PartialEq, Serialize)]
#[non_exhaustive]
pub struct MoveReview {
    /// Its number in the game, from 1.
    pub number: usize,
    pub(crate) round: u64,
    /// The mover.
    pub seat: Seat,
    /// Whether the mover was [a person](Record::people).
    pub person: bool,
    /// The move that was played.
    #[serde(rename = "move")]
    pub played: Move,
    /// Its value for the mover's side.
    pub value: f64,
    /// The move with the highest value. Of equals it is the one that was played.
    pub best: Move,
    /// The value of that.
    pub best_value: f64,
    /// `best_value` less `value`.
    pub loss: f64,
    /// The loss as a fraction of the chance that the mover had, which is `best_value` taken as at
    /// least 0.1 and at most 0.5.
    ///
    /// Between two sides, a proven loss beside an estimate for the best move may mean that the
    /// position was lost already. The estimates for both moves are compared then.
    pub severity: f64,
    /// Whether the severity is 0.2 or more.
    pub mistake: bool,
    /// Whether both values are exact.
    pub proven: bool,
    /// Whether too many seats were in to search them all. The values are then the mover's share
    /// among its nearest rivals, and there are no chances.
    pub local: bool,
    /// Each side's chance before the move, which is that with the best move.
    pub chances_before: Vec<f64>,
    /// Each side's chance with the move that was played.
    pub chances_after: Vec<f64>,
}

impl Review {
    /// The mistakes, from the most severe.
    pub fn mistakes(&self) -> Vec<&MoveReview> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|each| each.mistake).collect();
        mistakes.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        mistakes
    }
}

impl Reviewing {
    /// The review of the moves that are done. Until all are, its values may still change.
    pub fn review(&self) -> Review {
        let (end, mut moves) = (self.record.position(), Vec::new());
        // A position's index and value, from the record's end backwards.
        let mut later = end.shares().map(|shares| {
            (self.turns.len(), Appraisal { value: 0.0, shares, is_local: false, is_proven: true })
        });
        for (&index, finding) in self.findings.iter().rev() {
            let next = later.take().filter(|(at, _)| *at == index + 1).map(|(_, next)| next);
            later = match self.verdict(index, finding, next) {
                Some((verdict, position)) => {
                    moves.extend(self.turns[index].is_wanted.then_some(verdict));
                    Some((index, position))
                }
                None => finding.best.clone().map(|(_, position)| (index, position)),
            };
        }
        moves.reverse();
        Review {
            agent: self.agent.spec(),
            person_agent: self.full_agent.spec(),
            reproducible: self.agent.is_reproducible(),
            seed: self.seed,
            moves,
            record: self.record.clone(),
        }
    }

    /// The verdict on a move, and the value of the position before it. `next` is the value of the
    /// position after it. `None` for the position at the record's end, where no move was played.
    fn verdict(
        &self,
        index: usize,
        finding: &Finding,
        next: Option<Appraisal>,
    ) -> Option<(MoveReview, Appraisal)> {
        let (turn, &played) = (self.turns.get(index)?, self.record.moves().get(index)?);
        let is_local = finding.played.as_ref().is_some_and(|own| own.is_local);
        let carried = next.filter(|_| turn.hides_nothing && !is_local).map(|next| Appraisal {
            value: next.shares[self.record.position().side(turn.seat)],
            is_proven: next.is_proven && finding.is_open_duel,
            ..next
        });
        let after = carried.or(finding.played.clone())?;
        let (best, mut before) = match &finding.best {
            Some((other, top)) if top.value > after.value => (*other, top.clone()),
            _ => (played, after.clone()),
        };
        // A move that is only estimated to be worse may yet be better, unless the best one wins.
        let is_doubtful = finding.best.as_ref().is_some_and(|(_, top)| !top.is_proven);
        before.is_proven &= !is_doubtful || before.value == 1.0;

        let loss = rounded(before.value - after.value);
        let sure_loss = match &finding.played {
            Some(own) if after.is_proven != before.is_proven => loss.min(before.value - own.value),
            _ => loss,
        };
        let severity = rounded(sure_loss.max(0.0) / before.value.clamp(LEAST_CHANCE, MOST_CHANCE));
        let verdict = MoveReview {
            number: index + 1,
            round: turn.round,
            seat: turn.seat,
            person: turn.is_person,
            played,
            value: rounded(after.value),
            best,
            best_value: rounded(before.value),
            loss,
            severity,
            mistake: severity >= MISTAKE,
            proven: after.is_proven && before.is_proven,
            local: is_local,
            chances_before: before.shares.iter().copied().map(rounded).collect(),
            chances_after: after.shares.into_iter().map(rounded).collect(),
        };
        Some((verdict, before))
    }
}
