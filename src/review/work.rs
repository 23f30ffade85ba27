//! The searches and proofs of a review, in their order and with their budgets. `result.rs` turns
//! their findings into verdicts.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use super::plan::{Turn, plan, turns};
use super::{Reviewer, is_open_duel};
use crate::agents::{Appraisal, Solver, Spec};
use crate::error::{Error, Result, bail, error};
use crate::game::{Game, Move};
use crate::record::Record;
use crate::rng::Rng;
use crate::stop;

/// The agent's own favourites that are searched beside the move that was played.
const ALTERNATIVES: usize = 3;
/// A board of up to so many cells has the full budget for every move. On a larger one the budget
/// shrinks in proportion. It must not depend on the number of moves, or a verdict would depend on
/// how long the game went on.
const FEW_CELLS: usize = 200;
const LEAST_SIMS: usize = 20;
const FULL_SIMS: usize = 1000;
/// Of more moves than this, evenly spaced ones are searched.
const MAX_MOVES: usize = 10_000;
/// On a board of more cells a search costs more, so `MAX_MOVES` shrinks in proportion.
const USUAL_CELLS: usize = 2048;
/// Each proof that fails after the first halves the solver's budget, up to so many times.
const MAX_HALVINGS: usize = 6;
/// The most moves in a proven line.
pub(super) const PROVEN_LINE: usize = 32;

/// A review that is under way. It searches people's moves first, then proves the ending, then
/// searches the other moves, and last checks those that look like mistakes.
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
    /// The index of the position that is proven next, while the solver goes back from the end.
    to_prove: Option<usize>,
    /// The seeming mistakes still to search again, and those still to prove, the next one last.
    to_confirm: Vec<usize>,
    to_settle: Vec<usize>,
    /// By the index of their move, the positions that have been searched or tried by the solver.
    pub(super) findings: BTreeMap<usize, Finding>,
    /// The position of the last search, from which later ones are reached.
    cursor: Game,
}

/// What was found in one position. Each line begins with the move that is valued.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
pub(super) struct Finding {
    /// The move that was played.
    pub played: Option<Appraisal>,
    /// The best of the other moves.
    pub other: Option<Appraisal>,
    /// The moves of `played` and `other` that have had no search of their own, the next one last.
    unconfirmed: Vec<Move>,
    /// The exact value of the position.
    pub proof: Option<Appraisal>,
    /// Whether the solver has tried the position and run out of nodes.
    is_beyond_solver: bool,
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
        let turns = turns(settings);
        let (mut urgent, mut others) =
            plan(&turns, MAX_MOVES * USUAL_CELLS / cells.max(USUAL_CELLS));
        urgent.reverse();
        // Coarse to fine: late positions cost more, and an even sample tells how long all will take.
        others.sort_by_key(|&index| ((index + 1).trailing_zeros(), Reverse(index)));
        let last = turns.len().checked_sub(usize::from(record.position().is_over()));
        Ok(Self {
            record: record.clone(),
            agent: agent((FULL_SIMS * FEW_CELLS / cells).clamp(LEAST_SIMS, FULL_SIMS))?,
            full_agent: agent(FULL_SIMS)?,
            seed: settings.seed,
            nodes: settings.nodes,
            total: urgent.len() + others.len(),
            to_prove: last.filter(|_| settings.nodes > 0),
            turns,
            urgent,
            others,
            to_confirm: Vec::new(),
            to_settle: Vec::new(),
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
            0 if self.to_prove.is_none() => self.others.len() + self.to_confirm.len(),
            urgent => urgent,
        }
    }

    /// Does one more piece of the work. Returns `false` if nothing was left to do.
    ///
    /// # Errors
    /// If the agent fails or is stopped. The next call then tries the same piece again.
    pub fn step(&mut self) -> Result<bool> {
        let at_move = |index: usize| move |it: Error| it.context(format!("move {}", index + 1));
        let is_small = self.record.deal().board().cells().len() <= FEW_CELLS;
        if let Some(&index) = self.urgent.last() {
            self.search(index, &self.full_agent.clone(), true).map_err(at_move(index))?;
            self.urgent.pop();
        } else if let Some(index) = self.to_prove {
            let is_needed = self.turns.iter().take(index + 1).any(|turn| turn.is_wanted);
            let is_proven = is_needed && self.prove(index)?;
            self.others.retain(|&other| !is_proven || other != index);
            self.to_prove = index.checked_sub(1).filter(|_| is_proven);
        } else if let Some(&index) = self.others.last() {
            self.search(index, &self.agent.clone(), is_small).map_err(at_move(index))?;
            self.others.pop();
        } else if let Some(&index) = self.to_confirm.last() {
            self.confirm(index).map_err(at_move(index))?;
            self.to_confirm.pop();
        } else if let Some(&index) = self.to_settle.last() {
            if self.prove(index)? {
                self.prove(index + 1)?;
            }
            self.to_settle.pop();
        } else {
            return Ok(self.find_seeming_mistakes());
        }
        Ok(true)
    }

    /// What has been found so far, as text for [`Reviewing::restore`].
    pub fn save(&self) -> String {
        serde_json::json!((self.identity(), &self.findings)).to_string()
    }

    /// Goes on from what a review of the same record with the same settings has saved.
    ///
    /// # Errors
    /// If the text is damaged or from another review. Nothing has changed then.
    pub fn restore(&mut self, saved: &str) -> Result<()> {
        let (identity, findings): (String, BTreeMap<usize, Finding>) = serde_json::from_str(saved)
            .map_err(|cause| error!(Setting, "the saved review is damaged: {cause}"))?;
        if identity != self.identity() || !findings.iter().all(|(&at, found)| self.fits(at, found))
        {
            bail!(Setting, "the saved review is of another game, or has other settings");
        }
        let is_unsearched = |at: &usize| findings.get(at).is_none_or(|it| it.played.is_none());
        self.urgent.retain(is_unsearched);
        self.others.retain(is_unsearched);
        (self.findings, self.to_confirm, self.to_settle) = (findings, Vec::new(), Vec::new());
        Ok(())
    }

    /// All that the findings depend on.
    fn identity(&self) -> String {
        let agents = [self.agent.spec(), self.full_agent.spec()].join(" ");
        let mut text =
            format!("{agents} {} {} {}", self.seed, self.nodes, self.record.to_json_line());
        for (index, turn) in self.turns.iter().enumerate() {
            text.extend(turn.refuted.map(|refuted| format!(" except {index} {refuted}")));
        }
        text
    }

    /// Whether a finding could be that of a position.
    fn fits(&mut self, index: usize, finding: &Finding) -> bool {
        let game = self.seek(index.min(self.turns.len()));
        // Rounding may take a share just past 1.
        let is_share = |share: &f64| (0.0..1.001).contains(share);
        let fits = |it: &Appraisal| {
            it.shares.len() == if it.is_local { 0 } else { game.sides() }
                && it.shares.iter().chain([&it.value]).all(is_share)
                && it.line.iter().all(|&(side, _)| side < game.sides())
                && it.line.first().is_some_and(|&(_, first)| game.is_legal(first))
        };
        let mut all = [&finding.played, &finding.other, &finding.proof].into_iter().flatten();
        let is_local = finding.played.as_ref().is_some_and(|own| own.is_local);
        game.moves_played() == index as u64 && all.all(|it| fits(it) && it.is_local == is_local)
    }

    /// Moves the cursor to the position before a move.
    fn seek(&mut self, index: usize) -> &Game {
        if self.cursor.moves_played() > index as u64 {
            self.cursor = self.record.deal().game();
        }
        for &skipped in &self.record.moves()[self.cursor.moves_played() as usize..index] {
            self.cursor.play_unchecked(skipped);
        }
        &self.cursor
    }

    /// Lists the seeming mistakes that can be searched again, or if there are none those that can be
    /// given to the solver. Either may change the verdict on the move before. Says if any are listed.
    fn find_seeming_mistakes(&mut self) -> bool {
        let finding = |index| self.findings.get(&index);
        let has_failed = |index| finding(index).is_some_and(|it| it.is_beyond_solver);
        let is_open =
            |index| !has_failed(index) && finding(index).is_none_or(|it| it.proof.is_none());
        for each in self.verdicts() {
            let index = each.number - 1;
            let is_rough = finding(index).is_some_and(|it| !it.unconfirmed.is_empty());
            let goes_on = each.number < self.turns.len() || !self.record.position().is_over();
            let can_prove = is_open(index) || !has_failed(index) && goes_on && is_open(index + 1);
            if (each.mistake || each.doubtful) && !each.proven && is_rough {
                self.to_confirm.push(index);
            } else if each.doubtful && can_prove && self.nodes > 0 {
                self.to_settle.push(index);
            }
        }
        self.to_confirm.reverse();
        self.to_settle.retain(|_| self.to_confirm.is_empty());
        self.to_confirm.len() + self.to_settle.len() > 0
    }

    /// Tries once to prove the position before the move with this index. Says whether it is proven.
    fn prove(&mut self, index: usize) -> Result<bool> {
        let tried =
            self.findings.get(&index).filter(|it| it.proof.is_some() || it.is_beyond_solver);
        if let Some(finding) = tried {
            return Ok(finding.proof.is_some());
        }
        if self.seek(index).is_over() || !is_open_duel(&self.cursor.view(&[])) {
            return Ok(false);
        }
        let side = self.cursor.side(self.cursor.view(&[]).seat());
        let proof = match self.findings.get(&(index + 1)).and_then(|next| next.proof.as_ref()) {
            // No move is better than one that keeps a win.
            Some(next) if next.shares[side] == 1.0 => {
                let line = vec![(side, self.record.moves()[index])];
                Some(Appraisal { value: 1.0, line, ..next.clone() })
            }
            _ => {
                let failures = self.findings.values().filter(|it| it.is_beyond_solver).count();
                let nodes = self.nodes >> failures.saturating_sub(1).min(MAX_HALVINGS);
                Solver::new().nodes(nodes).prove(&self.cursor, PROVEN_LINE)?
            }
        };
        let finding = self.findings.entry(index).or_default();
        (finding.is_beyond_solver, finding.proof) = (proof.is_none(), proof);
        Ok(!finding.is_beyond_solver)
    }

    /// Values the move that was played and the best other one. Unless the search `is_thorough`, one
    /// search of the position may stand in for their own.
    fn search(&mut self, index: usize, agent: &Spec, is_thorough: bool) -> Result<()> {
        self.seek(index);
        let (view, played) = (self.cursor.view(&[]), self.record.moves()[index]);
        let Turn { has_choice, refuted, .. } = self.turns[index];
        let mut tried = match has_choice && !is_thorough {
            true => agent.appraiser()?.survey(&view, &mut self.rng(index))?,
            false => Vec::new(),
        };
        stop::check()?;
        tried.retain(|it| Some(it.line[0].1) != refuted);
        tried.iter_mut().try_for_each(|appraisal| self.refute(index, appraisal))?;
        // A few visits overrate a move, which matters unless its value will be carried back.
        let place = tried.iter().position(|it| it.line[0].1 == played);
        let is_carried = self.turns[index].takes_next_value() && index + 1 < self.turns.len();
        let own = place.map(|at| tried.remove(at)).filter(|_| is_carried || place == Some(0));
        let mut other = tried.into_iter().min_by_key(|it| it.value == 0.0);
        let unconfirmed = other.iter().chain(&own).map(|it| it.line[0].1).collect();
        // A local value is final, so a move that is good enough to be the only one tried is the best.
        let is_unrivalled = own.as_ref().is_some_and(|own| own.is_local && own.value > 0.0);
        if has_choice && other.is_none() && !is_unrivalled {
            let analysis = agent.analyse(&view, &mut self.rng(index))?;
            let favourites = analysis.candidates().iter().take(ALTERNATIVES).map(|it| it.action);
            for chosen in favourites.filter(|&it| it != played && Some(it) != refuted) {
                let appraisal = self.appraise(index, agent, chosen)?;
                other = other.filter(|top| top.value >= appraisal.value).or(Some(appraisal));
            }
        }
        let played = Some(own.map_or_else(|| self.appraise(index, agent, played), Ok)?);
        let finding = self.findings.entry(index).or_default();
        (finding.played, finding.other, finding.unconfirmed) = (played, other, unconfirmed);
        Ok(())
    }

    /// Gives one of the two moves of a seeming mistake a search of its own.
    fn confirm(&mut self, index: usize) -> Result<()> {
        self.seek(index);
        let mut finding = self.findings[&index].clone();
        let Some(chosen) = finding.unconfirmed.pop() else { return Ok(()) };
        let is_played = chosen == self.record.moves()[index];
        *(if is_played { &mut finding.played } else { &mut finding.other }) =
            Some(self.appraise(index, &self.agent, chosen)?);
        self.findings.insert(index, finding);
        Ok(())
    }

    /// Searches one move of the cursor's position. The agent gets only a view of it.
    fn appraise(&self, index: usize, agent: &Spec, chosen: Move) -> Result<Appraisal> {
        let (view, step) = (self.cursor.view(&[]), self.cursor.check(chosen)?);
        let mut appraisal = agent.appraiser()?.appraise(&view, step, &mut self.rng(index))?;
        stop::check()?;
        if appraisal.line.is_empty() {
            appraisal.line.push((view.side(view.seat()), chosen));
        }
        self.refute(index, &mut appraisal).map(|()| appraisal)
    }

    /// A local value cannot be carried back from the next position, which is another
    /// neighbourhood's. But a conquest that followed refutes each move that allowed it.
    fn refute(&self, index: usize, appraisal: &mut Appraisal) -> Result<()> {
        if let Some((rival, attack)) = self.turns[index].conquest.filter(|_| appraisal.is_local) {
            let first = appraisal.line[0];
            let preview = self.cursor.view(&[]).preview(first.1)?;
            if preview.points.is_some() && preview.attackers.contains(&rival) {
                (appraisal.value, appraisal.line) = (0.0, vec![first, (rival.index(), attack)]);
            }
        }
        Ok(())
    }

    /// All searches of a position have the same random numbers.
    fn rng(&self, index: usize) -> Rng {
        Rng::for_move(Rng::new(self.seed).word(), index as u64 + 1)
    }
}
