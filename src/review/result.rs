//! What a review finds: each position's one value, and each move's verdict.

use serde::Serialize;

use super::work::{Finding, PROVEN_LINE, Reviewing};
use crate::agents::Appraisal;
use crate::game::{Game, Move, Seat, on_state};
use crate::record::Record;
use crate::stats::rounded;

/// The [severity](MoveReview::severity) from which a move is a mistake.
const MISTAKE: f64 = 0.2;
/// A loss is measured against at least this chance, since a smaller one is within the search's error.
const LEAST_CHANCE: f64 = 0.1;
/// And against at most this, since for the favourite a loss matters by what it gives the others.
const MOST_CHANCE: f64 = 0.5;
/// The most moves in a line that is not proven.
const ESTIMATED_LINE: usize = 8;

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
    /// By seat, from 0 to 1: the mean of 1 less the [severity](MoveReview::severity), which counts
    /// as at most 1. In a proven duel without ties, that is the share of its moves that kept the win.
    ///
    /// A move counts only if the seat had a choice, and enough of a chance for a mistake. `None` if
    /// no reviewed move does.
    pub accuracy: Vec<Option<f64>>,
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
/// back. A move keeps a value of its own only if it turns up a card, is `local`, or is proven where
/// the next position is not.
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
    /// Whether the severity is 0.2 or more. Between two sides with open cards it must be proven.
    pub mistake: bool,
    /// Whether it would be such a mistake, but the solver could not settle it. The position may have
    /// been lost already, or may still be won.
    pub doubtful: bool,
    /// Whether both values are exact.
    pub proven: bool,
    /// Whether too many seats were in to search them all. The values are then the mover's share
    /// among its nearest rivals, and there are no chances.
    pub local: bool,
    /// Each side's chance before the move, which is that with the best move.
    pub chances_before: Vec<f64>,
    /// Each side's chance with the move that was played.
    pub chances_after: Vec<f64>,
    /// The move that was played, and the best play after it: up to 8 moves, or 32 if they are
    /// proven. It ends with the first that turns up a card.
    pub line: Vec<Move>,
    /// The same for the best move.
    pub best_line: Vec<Move>,
    /// A `local` line skips the turns of distant seats, so this has the mover of each of its moves.
    /// Otherwise it is empty.
    pub line_seats: Vec<Seat>,
    /// The same for `best_line`.
    pub best_line_seats: Vec<Seat>,
}

impl Review {
    /// The mistakes, from the most severe.
    pub fn mistakes(&self) -> Vec<&MoveReview> {
        let mut mistakes: Vec<_> = self.moves.iter().filter(|each| each.mistake).collect();
        mistakes.sort_by(|a, b| b.severity.total_cmp(&a.severity));
        mistakes
    }
}

impl Game {
    /// Skips the turns before a seat's, as a local line does.
    pub(crate) fn skip_to(&mut self, seat: Seat) {
        on_state!(&mut self, |state, _| state.progress.mover = seat.index() as u16);
    }
}

impl Reviewing {
    /// The review of the moves that are done. Until all are, its values may still change.
    pub fn review(&self) -> Review {
        let mut moves = self.verdicts();
        moves.retain(|each| self.turns[each.number - 1].is_wanted);
        let mut scores = vec![Vec::new(); self.record.position().seats()];
        for each in moves.iter().filter(|each| self.turns[each.number - 1].has_choice) {
            let has_chance = each.best_value / LEAST_CHANCE >= MISTAKE;
            scores[each.seat.index()].extend(has_chance.then_some(1.0 - each.severity.min(1.0)));
        }
        let mean = |all: &Vec<f64>| rounded(all.iter().sum::<f64>() / all.len() as f64);
        Review {
            agent: self.agent.spec(),
            person_agent: self.full_agent.spec(),
            reproducible: self.agent.is_reproducible(),
            seed: self.seed,
            accuracy: scores.iter().map(|all| (!all.is_empty()).then(|| mean(all))).collect(),
            moves,
            record: self.record.clone(),
        }
    }

    /// The verdicts on all moves that have a value so far, wanted or not, in the order of play.
    pub(super) fn verdicts(&self) -> Vec<MoveReview> {
        let mut moves = Vec::new();
        // A position's index and value, from the record's end backwards.
        let mut later = self.record.position().shares().map(|shares| {
            (self.turns.len(), Appraisal { shares, is_proven: true, ..Appraisal::default() })
        });
        for (&index, finding) in self.findings.iter().rev() {
            let next = later.take().filter(|(at, _)| *at == index + 1).map(|(_, next)| next);
            let (verdict, position) = self.verdict(index, finding, next).unzip();
            moves.extend(verdict);
            later = position.or_else(|| finding.proof.clone()).map(|position| (index, position));
        }
        moves.reverse();
        moves
    }

    /// The verdict on a move, and the value of the position before it. `next` is the value of the
    /// position after it. `None` if the move has no value yet, or the record ends before it.
    fn verdict(
        &self,
        index: usize,
        finding: &Finding,
        next: Option<Appraisal>,
    ) -> Option<(MoveReview, Appraisal)> {
        let (turn, &played) = (self.turns.get(index)?, self.record.moves().get(index)?);
        let side = self.record.position().side(turn.seat);
        let is_local = finding.played.as_ref().is_some_and(|own| own.is_local);
        let next = next.filter(|next| !is_local && !next.is_local);
        let carried = next.filter(|_| turn.hides_nothing).map(|next| Appraisal {
            value: next.shares[side],
            is_proven: next.is_proven && turn.is_open_duel,
            line: [(side, played)].into_iter().chain(next.line).take(PROVEN_LINE).collect(),
            ..next
        });
        let mut after = carried.or(finding.played.clone())?;
        // The proof of a position also values its best move, and every move if it is lost.
        match &finding.proof {
            _ if after.is_proven => {}
            Some(proof) if proof.line[0].1 == played => after = proof.clone(),
            Some(proof) if proof.value == 0.0 => {
                after = Appraisal { line: vec![(side, played)], ..proof.clone() };
            }
            _ => {}
        }
        let top = finding.proof.as_ref().or(finding.other.as_ref());
        let is_surer = finding.proof.is_some() && !after.is_proven;
        let mut before =
            top.filter(|it| is_surer || it.value > after.value).unwrap_or(&after).clone();
        // A move that is only estimated to be worse may yet be better, unless the best one wins.
        before.is_proven &=
            top.map_or(!turn.has_choice, |top| top.is_proven) || before.value == 1.0;

        let loss = rounded((before.value - after.value).max(0.0));
        let sure_loss = match &finding.played {
            Some(own) if after.is_proven != before.is_proven => loss.min(before.value - own.value),
            _ => loss,
        };
        let severity = rounded(sure_loss.max(0.0) / before.value.clamp(LEAST_CHANCE, MOST_CHANCE));
        let proven = after.is_proven && before.is_proven;
        let is_unsettled = turn.is_open_duel && !proven;
        let ((line, line_seats), (best_line, best_line_seats)) = (listed(&after), listed(&before));
        let verdict = MoveReview {
            number: index + 1,
            round: turn.round,
            seat: turn.seat,
            person: turn.is_person,
            played,
            value: rounded(after.value),
            best: best_line[0],
            best_value: rounded(before.value),
            loss,
            severity,
            mistake: severity >= MISTAKE && !is_unsettled,
            doubtful: severity >= MISTAKE && is_unsettled,
            proven,
            local: is_local,
            chances_before: before.shares.iter().copied().map(rounded).collect(),
            chances_after: after.shares.into_iter().map(rounded).collect(),
            line,
            best_line,
            line_seats,
            best_line_seats,
        };
        Some((verdict, before))
    }
}

/// The moves of a line, and if it is local their movers, each of which is a side of its own.
fn listed(appraisal: &Appraisal) -> (Vec<Move>, Vec<Seat>) {
    let most = if appraisal.is_proven { PROVEN_LINE } else { ESTIMATED_LINE };
    let line = appraisal.line.iter().take(most);
    let seats = line.clone().filter(|_| appraisal.is_local).map(|&(side, _)| Seat::at(side));
    (line.map(|&(_, chosen)| chosen).collect(), seats.collect())
}
