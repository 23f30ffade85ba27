//! The searches and proofs of a review: which positions get them, in which order, and with what
//! budget. `result.rs` turns their findings into verdicts.

use std::cmp::Reverse;
use std::collections::{BTreeMap, BTreeSet};

use super::{Reviewer, is_open_duel};
use crate::agents::{Appraisal, Solver, Spec};
use crate::error::{Error, ErrorKind, Result, bail};
use crate::game::{Game, Move, Seat};
use crate::record::Record;
use crate::rng::Rng;
use crate::stop;

/// The agent's own favourites that are searched beside the move that was played.
const ALTERNATIVES: usize = 3;
/// The default agent's simulations times the board's cells. The budget must not depend on the
/// number of moves, or a verdict would depend on how long the game went on.
const SIMS_TIMES_CELLS: usize = 200_000;
const LEAST_SIMS: usize = 20;
const FULL_SIMS: usize = 1000;
/// Of more moves than this, evenly spaced ones are searched.
const MAX_MOVES: usize = 10_000;
/// On a board of more cells a search costs more, so `MAX_MOVES` shrinks in proportion.
const USUAL_CELLS: usize = 2048;
/// With up to so many seats in, every agent searches the whole game.
const FEW_SEATS: usize = 4;

/// A review that is under way. It searches people's moves first, then proves the ending, and then
/// searches the other moves.
#[derive(Clone, Debug)]
pub struct Reviewing {
    pub(super) record: Record,
    pub(super) agent: Spec,
    /// The agent for people's moves.
    pub(super) full_agent: Spec,
    pub(super) seed: u64,
    nodes: u64,
    pub(super) turns: Vec<Turn>,
    /// The moves still to search, by index, the next one last: people's, and the others.
    urgent: Vec<usize>,
    others: Vec<usize>,
    total: usize,
    /// The index of the position that is proven next, while the solver goes on.
    to_prove: Option<usize>,
    /// By the index of their move, the positions that have been searched or proven.
    pub(super) findings: BTreeMap<usize, Finding>,
    /// The position of the last search, from which later ones are reached.
    cursor: Game,
}

/// The circumstances of a move.
#[derive(Clone, Copy, Debug)]
pub(super) struct Turn {
    pub seat: Seat,
    /// From 1.
    pub round: u64,
    pub is_person: bool,
    /// Whether the review is to list it.
    pub is_wanted: bool,
    /// Whether the position after it holds nothing that its mover did not know.
    pub hides_nothing: bool,
    has_few_seats: bool,
    /// The rival that conquers the mover before its next turn, if one does.
    conqueror: Option<Seat>,
}

/// What was found in one position.
#[derive(Clone, Debug)]
pub(super) struct Finding {
    /// The value of the move that was played. A proof leaves that to the next position.
    pub played: Option<Appraisal>,
    /// The best of the other moves, or for a proof the best of all.
    pub best: Option<(Move, Appraisal)>,
    pub is_open_duel: bool,
}

impl Reviewing {
    pub(super) fn new(settings: &Reviewer<'_>) -> Result<Self> {
        let (record, seats) = (settings.record, settings.record.position().seats());
        if let Some(seat) = settings.seats.iter().find(|seat| seat.number() > seats) {
            bail!(Setting, "there is no seat {seat} to review: the game has {seats} seats");
        }
        let cells = record.deal().board().cells().len();
        let agent = |sims: usize| match &settings.agent {
            Some(agent) => agent.appraiser().map(|_| agent.clone()),
            None => format!("expert:sims={sims}").parse(),
        };
        let turns = turns(record, &settings.seats);
        let (mut urgent, mut others) =
            plan(&turns, MAX_MOVES * USUAL_CELLS / cells.max(USUAL_CELLS));
        urgent.reverse();
        // Coarse to fine: late positions cost more, and an even sample tells how long all will take.
        others.sort_by_key(|&index| ((index + 1).trailing_zeros(), Reverse(index)));
        let last = turns.len().checked_sub(usize::from(record.position().is_over()));
        Ok(Self {
            record: record.clone(),
            agent: agent((SIMS_TIMES_CELLS / cells).clamp(LEAST_SIMS, FULL_SIMS))?,
            full_agent: agent(FULL_SIMS)?,
            seed: settings.seed,
            nodes: settings.nodes,
            total: urgent.len() + others.len(),
            to_prove: last.filter(|_| settings.nodes > 0),
            turns,
            urgent,
            others,
            findings: BTreeMap::new(),
            cursor: record.deal().game(),
        })
    }

    /// The number of moves that the review searches or proves in all.
    pub fn total(&self) -> usize {
        self.total
    }

    /// The number of steps from here on that are searches with one budget, from which the time
    /// that is left can be estimated. It is 0 before a proof, whose time nothing foretells.
    pub fn searches_ahead(&self) -> usize {
        match self.urgent.len() {
            0 if self.to_prove.is_none() => self.others.len(),
            urgent => urgent,
        }
    }

    /// Searches or proves one more position. Returns `false` if nothing was left to do.
    ///
    /// # Errors
    /// If the agent fails. The error gives the move's number.
    pub fn step(&mut self) -> Result<bool> {
        if let Some(index) = self.urgent.pop() {
            self.search(index, &self.full_agent.clone())?;
        } else if let Some(index) = self.to_prove.take() {
            self.prove(index)?;
        } else if let Some(index) = self.others.pop() {
            self.search(index, &self.agent.clone())?;
        } else {
            return Ok(false);
        }
        Ok(true)
    }

    /// Proves the position before the move with this index, and if it can, goes on to the one
    /// before. The proven positions are thus an unbroken run up to the record's end.
    fn prove(&mut self, index: usize) -> Result<()> {
        let game = self.record.after_moves(index);
        let view = game.view(&[]);
        let first_wanted = self.turns.iter().position(|turn| turn.is_wanted);
        if !is_open_duel(&view) || first_wanted.is_none_or(|first| index < first) {
            return Ok(());
        }
        let side = view.side(view.seat());
        let next = self.findings.get(&(index + 1)).and_then(|next| next.best.as_ref());
        let (best, value) = match next {
            // No move is better than one that keeps a win.
            Some((_, next)) if next.shares[side] == 1.0 => (self.record.moves()[index], 1.0),
            _ => match Solver::new().nodes(self.nodes).best(&view) {
                Ok(best) => (best.action, best.value.unwrap_or(0.0)),
                Err(error) if error.kind() == ErrorKind::Limit => return Ok(()),
                Err(error) => return Err(error),
            },
        };
        let mut shares = vec![0.0; view.sides()];
        for &seat in view.order().iter().filter(|&&seat| view.is_in(seat)) {
            shares[view.side(seat)] = if view.side(seat) == side { value } else { 1.0 - value };
        }
        let best = Some((best, Appraisal { value, shares, is_local: false, is_proven: true }));
        self.findings.insert(index, Finding { played: None, best, is_open_duel: true });
        self.others.retain(|&other| other != index);
        self.to_prove = index.checked_sub(1);
        Ok(())
    }

    fn search(&mut self, index: usize, agent: &Spec) -> Result<()> {
        if self.cursor.moves_played() > index as u64 {
            self.cursor = self.record.deal().game();
        }
        for &skipped in &self.record.moves()[self.cursor.moves_played() as usize..index] {
            self.cursor.play_unchecked(skipped);
        }
        let at_move = |cause: Error| cause.context(format_args!("move {}", index + 1));
        self.findings.insert(index, self.judge(index, agent).map_err(at_move)?);
        Ok(())
    }

    /// Searches the cursor's position. The agent gets only a view of it.
    fn judge(&self, index: usize, agent: &Spec) -> Result<Finding> {
        let (view, played) = (self.cursor.view(&[]), self.record.moves()[index]);
        let rng = || Rng::for_move(Rng::new(self.seed).word(), index as u64 + 1);
        let appraise = |chosen: Move| -> Result<Appraisal> {
            let step = self.cursor.check(chosen)?;
            let mut appraisal = agent.appraiser()?.appraise(&view, step, &mut rng())?;
            // A local value cannot be carried back from the next position, which is another
            // neighbourhood's. But a conquest that followed refutes each move that allowed it.
            if let Some(rival) = self.turns[index].conqueror.filter(|_| appraisal.is_local) {
                let preview = view.preview(chosen)?;
                if preview.points.is_some() && preview.attackers.contains(&rival) {
                    appraisal.value = 0.0;
                }
            }
            stop::check().map(|()| appraisal)
        };
        let mut best: Option<(Move, Appraisal)> = None;
        if view.legal_moves().len() > 1 {
            let analysis = agent.analyse(&view, &mut rng())?;
            let favourites = analysis.candidates().iter().take(ALTERNATIVES);
            for other in favourites.map(|each| each.action).filter(|&other| other != played) {
                let appraisal = appraise(other)?;
                if best.as_ref().is_none_or(|(_, top)| appraisal.value > top.value) {
                    best = Some((other, appraisal));
                }
            }
        }
        Ok(Finding { played: Some(appraise(played)?), best, is_open_duel: is_open_duel(&view) })
    }
}

/// The circumstances of each move of a record. Without `seats` all moves are wanted.
fn turns(record: &Record, seats: &[Seat]) -> Vec<Turn> {
    let (mut game, people) = (record.deal().game(), BTreeSet::from_iter(record.people()));
    let (mut turns, mut last_turns) = (Vec::<Turn>::new(), BTreeMap::<Seat, usize>::new());
    for &chosen in record.moves() {
        let (view, other) = (game.view(&[]), game.other_party(chosen));
        let seat = view.seat();
        last_turns.insert(seat, turns.len());
        turns.push(Turn {
            seat,
            round: view.round() + 1,
            is_person: people.contains(&seat),
            is_wanted: seats.is_empty() || seats.contains(&seat),
            hides_nothing: chosen.cell().is_none_or(|cell| view.value(cell).is_some()),
            has_few_seats: view.seats_in() <= FEW_SEATS,
            conqueror: None,
        });
        game.play_unchecked(chosen);
        let conquered = other.filter(|&other| !game.is_in(other));
        if let Some(&last) = conquered.and_then(|other| last_turns.get(&other)) {
            turns[last].conqueror = Some(seat);
        }
    }
    turns
}

/// The indices of the moves to search: those that get the full budget, and the others.
///
/// A move that is not wanted is searched if its value is carried back to one that is. If that
/// makes more than `most`, evenly spaced ones of the wanted moves are taken instead.
fn plan(turns: &[Turn], most: usize) -> (Vec<usize>, Vec<usize>) {
    let takes_next_value = |index: usize| turns[index].has_few_seats && turns[index].hides_nothing;
    let mut needed: Vec<usize> = Vec::new();
    for (index, turn) in turns.iter().enumerate() {
        let is_carried = needed.last().is_some_and(|&at| at + 1 == index && takes_next_value(at));
        needed.extend((turn.is_wanted || is_carried).then_some(index));
    }
    if needed.len() > most {
        needed.retain(|&index| turns[index].is_wanted);
    }
    let follows_person = |index: usize| {
        index.checked_sub(1).is_some_and(|last| turns[last].is_person && takes_next_value(last))
    };
    let spaced = |indices: Vec<usize>| {
        let (all, kept) = (indices.len() as u64, indices.len().min(most) as u64);
        (1..=kept).map(|step| indices[(step * all / kept - 1) as usize]).collect()
    };
    let (full, others) = needed.iter().partition(|&&at| turns[at].is_person || follows_person(at));
    (spaced(full), spaced(others))
}
