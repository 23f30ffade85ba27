//! From searches that answer yes or no, to the values of positions and moves.

use std::collections::BTreeSet;
use std::sync::Arc;

use super::duel::Duel;
use super::estimate::WEIGHTS;
use super::general::General;
use super::search::{GameTree, ProofSearch, Question};
use crate::agents::Candidate;
use crate::game::{Game, Move, Shared};
use crate::stop;

/// The nodes for finding the move that puts off a loss longest.
const RESISTANCE_NODES: u64 = 50_000;

/// Solves positions of one board under one set of rules, and remembers what it has found.
#[derive(Debug)]
pub(super) struct Prover {
    pub search: ProofSearch,
    pub shared: Arc<Shared>,
    /// The numbers of winners in the ties that any search has met.
    ties: BTreeSet<usize>,
    duel: Option<Duel>,
}

impl Prover {
    pub fn new(game: &Game, nodes: u64, megabytes: u64) -> Self {
        let search =
            ProofSearch::new(nodes, usize::try_from(megabytes << 20).unwrap_or(usize::MAX));
        let shared = Arc::clone(&game.shared);
        Self { search, shared, ties: BTreeSet::new(), duel: None }
    }

    /// The share that a side can force, unless the budget runs out.
    pub fn share(&mut self, game: &Game, side: usize) -> Option<f64> {
        let mut question = Question::sole_win(side);
        // A "no" rests only on endings that the search has met, so no other tie needs asking about.
        while !self.answer(game, question)? {
            match self.ties.range(question.most_winners + 1..).next() {
                Some(&winners) => question.most_winners = winners,
                None => return Some(0.0),
            }
        }
        Some(1.0 / question.most_winners as f64)
    }

    /// Values the moves for a side until `is_enough` accepts one, all have a value or the budget runs
    /// out. The moves take turns with growing slices of the budget, so the easy ones come first.
    pub fn value_moves(
        &mut self,
        game: &Game,
        side: usize,
        moves: &mut [Candidate],
        is_enough: impl Fn(&Candidate) -> bool,
    ) {
        let (budget, mut slice) = (self.search.budget, 1u64);
        loop {
            for candidate in moves.iter_mut().filter(|candidate| !candidate.proven) {
                let before = self.search.nodes;
                self.search.budget = budget.min(before.saturating_add(slice));
                if let value @ Some(_) = self.share(&after(game, candidate.action), side) {
                    (candidate.value, candidate.proven) = (value, true);
                }
                candidate.visits += self.search.nodes - before;
            }
            self.search.budget = budget;
            let is_done = moves.iter().all(|candidate| candidate.proven)
                || moves.iter().any(|candidate| candidate.proven && is_enough(candidate));
            // A line that outgrows the memory fails without spending its slice.
            if is_done || self.search.nodes >= budget || slice >= budget || stop::is_requested() {
                return;
            }
            slice *= 4;
        }
    }

    /// Every move, led by a best one with its value, unless the budget runs out.
    pub fn best_first(&mut self, game: &Game) -> Option<Vec<Candidate>> {
        let value = Some(self.share(game, mover(game))?);
        let mut moves = unvalued_moves(game);
        self.value_moves(game, mover(game), &mut moves, |candidate| candidate.value == value);
        moves.sort_by_key(|each| (each.value != value, !after(game, each.action).is_over()));
        (moves.first()?.value == value).then_some(moves)
    }

    /// The next move of the proof that `side` gets `share` of a duel, unless the budget runs out.
    /// The winner takes the simplest way, and the loser the one that was hardest to refute.
    pub fn next_in_proof(&mut self, game: &Game, side: usize, share: f64) -> Option<Move> {
        let (seat, question) = (game.to_move()?, Question::sole_win(side));
        let is_lost = share == f64::from(mover(game) != side);
        let mut moves = unvalued_moves(game);
        if !is_lost {
            self.value_moves(game, side, &mut moves, |each| each.value == Some(share));
            moves.retain(|each| each.value == Some(share));
        }
        let length = |&chosen: &Move| {
            let next = after(game, chosen);
            (
                !next.is_over(),
                self.work(&next, question),
                next.attackers(seat).is_empty() == is_lost,
            )
        };
        let moves = moves.into_iter().map(|each| each.action);
        if is_lost { moves.max_by_key(length) } else { moves.min_by_key(length) }
    }

    /// In a game that the mover loses to `winner`, the move that puts off the end longest. Where
    /// that is too far to see, it is the move that took most work to refute.
    pub fn most_stubborn(&mut self, game: &Game, winner: usize) -> Option<Move> {
        let lost = Question::sole_win(mover(game));
        let mut moves: Vec<_> = (game.legal_moves().into_iter())
            .map(|chosen| (chosen, after(game, chosen)))
            .map(|(chosen, next)| (chosen, self.work(&next, lost), next))
            .collect();
        self.search.budget = self.search.nodes + RESISTANCE_NODES;
        for deadline in game.moves_played() + 1.. {
            let question = Question { deadline, ..Question::sole_win(winner) };
            let mut survivors = moves.clone();
            survivors.retain(|(.., next)| self.answer(next, question) != Some(true));
            let is_last = survivors.len() <= 1 || self.search.nodes >= self.search.budget;
            if !survivors.is_empty() {
                moves = survivors;
            }
            if is_last || stop::is_requested() {
                break;
            }
        }
        moves.into_iter().max_by_key(|&(_, work, _)| work).map(|(chosen, ..)| chosen)
    }

    /// The nodes that a question about a position has taken so far.
    fn work(&mut self, game: &Game, question: Question) -> u64 {
        let key = match Duel::pose(&mut self.duel, &WEIGHTS, game, question) {
            Some((duel, position)) => duel.key(&position),
            None => General::new(game, question, &mut self.ties).key(game),
        };
        self.search.table.work(key) as u64
    }

    /// `None` if the budget runs out.
    pub fn answer(&mut self, game: &Game, question: Question) -> Option<bool> {
        if let answer @ Some(_) = question.answer(game, &mut self.ties) {
            return answer;
        }
        let mover_wins = match Duel::pose(&mut self.duel, &WEIGHTS, game, question) {
            Some((duel, root)) => {
                let wins = duel.mover_wins(&mut self.search, root);
                self.ties.extend(duel.met_tie.then_some(2));
                wins
            }
            None => {
                self.search.wins(&mut General::new(game, question, &mut self.ties), game.clone())
            }
        };
        mover_wins.map(|wins| wins == question.is_askers_turn(game))
    }
}

/// The legal moves, as candidates without a value.
pub(super) fn unvalued_moves(game: &Game) -> Vec<Candidate> {
    game.legal_moves().into_iter().map(Candidate::new).collect()
}

/// The side whose turn it is, in a game that is not over.
pub(super) fn mover(game: &Game) -> usize {
    game.to_move().map_or(0, |seat| game.side(seat))
}

pub(super) fn after(game: &Game, legal: Move) -> Game {
    let mut next = game.clone();
    next.play_unchecked(legal);
    next
}
