//! The search of Gumbel AlphaZero (Danihelka and others, "Policy improvement by planning with
//! Gumbel", 2022), which improves on the priors even with a few simulations.
//!
//! [`Halving`] chooses at the root, and [`Tree::select`] below it.

use std::ops::Range;

use super::Encoding;
use crate::agents::{Analysis, Candidate};
use crate::error::{Result, bail};
use crate::game::{Game, Move, Seat, Step, View, on_state};
use crate::rng::Rng;
use crate::rules::Cards;

/// The search of one position. It pauses at each new leaf, so that many can share an evaluation.
#[derive(Debug)]
pub(super) struct GumbelSearch<'a> {
    root: View<'a>,
    rng: &'a mut Rng,
    temperature: f64,
    sims_left: usize,
    tree: Tree,
    halving: Halving,
    /// Where the simulation under way stands. Its face-down cards are a guess, new each time.
    game: Game,
    history: Vec<Move>,
    /// The edges that it took, each with the seat that moved.
    path: Vec<(usize, usize)>,
    /// The card that its last move turned up.
    card: Option<u16>,
    policy: Vec<f32>,
}

impl<'a> GumbelSearch<'a> {
    /// With no simulations nothing is evaluated, which suits a forced move.
    pub(super) fn new(root: View<'a>, rng: &'a mut Rng, sims: usize, temperature: f64) -> Self {
        let mut search = Self {
            root,
            game: root.sample(rng),
            rng,
            temperature,
            sims_left: sims,
            tree: Tree::default(),
            halving: Halving::default(),
            history: root.history().to_vec(),
            path: Vec::new(),
            card: None,
            policy: Vec::new(),
        };
        if sims == 0 {
            root.each_step(|step| search.tree.edges.push(Edge::new(step)));
            search.add_leaf(0.0);
        }
        search
    }

    /// Simulates until a [leaf](GumbelSearch::leaf) needs evaluating. False once the search is done.
    pub(super) fn advance(&mut self) -> bool {
        if self.tree.is_empty() {
            return true;
        }
        while self.sims_left > 0 {
            self.sims_left -= 1;
            self.descend();
            let Some(shares) = self.game.shares() else { return true };
            for &(edge, seat) in &self.path {
                self.tree.edges[edge].back_up(shares[self.game.side(Seat::at(seat))] as f32);
            }
        }
        self.halving.rank(&self.tree);
        false
    }

    /// Plays from the root until the game is over or leaves the tree.
    fn descend(&mut self) {
        self.root.sample_into(&mut self.game, self.rng);
        self.history.truncate(self.root.history().len());
        self.path.clear();
        let is_hidden = self.root.rules().cards == Cards::Hidden;
        let mut edge = self.halving.next_edge(&self.tree);
        loop {
            let step = self.tree.edges[edge].step;
            let chosen = step.to_move(self.root.board());
            self.path.push((edge, self.leaf().seat().index()));
            self.history.push(chosen);
            on_state!(&mut self.game, |state, cx| state.play(cx, step));
            self.card = match chosen {
                Move::Annex(cell) if is_hidden => self.game.value(cell),
                _ => None,
            };
            let Some(node) = self.tree.child(edge, self.card) else { return };
            edge = self.tree.select(node, &mut self.policy);
        }
    }

    pub(super) fn leaf(&self) -> View<'_> {
        self.game.view(&self.history)
    }

    /// Takes the leaf's evaluation, which is row `row` of a batch.
    pub(super) fn expand(&mut self, row: usize, priors: &[f32], values: &[f32]) -> Result<()> {
        let (leaf, edges) = (self.game.view(&[]), &mut self.tree.edges);
        let (encoding, mover, first) = (Encoding::of(&leaf), leaf.seat().index(), edges.len());
        leaf.each_step(|step| edges.push(Edge::new(step)));
        for edge in &mut edges[first..] {
            edge.prior = checked_prior(priors, row, encoding.action(mover, edge.step))?;
        }
        for &(edge, seat) in &self.path {
            edges[edge].back_up(values[encoding.offset(mover, seat)]);
        }
        self.add_leaf(values[0]);
        Ok(())
    }

    fn add_leaf(&mut self, value: f32) {
        let parent_edge = self.path.last().map(|&(edge, _)| edge);
        self.tree.add_node(parent_edge, self.card, value);
        if parent_edge.is_none() {
            self.halving = Halving::new(&self.tree, self.sims_left, self.temperature, self.rng);
        }
    }

    /// The move of a finished search.
    pub(super) fn best(&self) -> Step {
        self.tree.edges[self.halving.ranked().next().unwrap_or_default()].step
    }

    /// The root's improved policy, in the order of the legal moves.
    pub(super) fn policy(&self) -> Vec<f32> {
        let mut policy = Vec::new();
        self.tree.improved_policy(0, &mut policy);
        policy
    }

    pub(super) fn analysis(&self) -> Result<Analysis> {
        let board = self.root.board();
        let candidate = |index: usize| {
            let Edge { step, prior, visits, value, .. } = self.tree.edges[index];
            let is_chance =
                matches!(step, Step::Annex(_)) && self.root.rules().cards == Cards::Hidden;
            Candidate {
                action: step.to_move(board),
                visits: visits.into(),
                value: (visits > 0).then(|| value.clamp(0.0, 1.0).into()),
                prior: Some(prior.into()),
                // A tried move that leads to no node ends the game.
                proven: visits > 0 && !is_chance && self.tree.child(index, None).is_none(),
            }
        };
        Analysis::by_visits(self.halving.ranked().map(candidate))
    }
}

/// The prior of an action, from row `row` of the priors.
#[inline(always)]
fn checked_prior(priors: &[f32], row: usize, action: usize) -> Result<f32> {
    match priors[action] {
        prior @ 0.0..=f32::MAX => Ok(prior),
        prior => bail!(
            Agent,
            "the evaluator's priors[{row}, {action}] is {prior}, not a finite number of 0 or more; \
             priors are probabilities, not logits"
        ),
    }
}

/// The moves that a search considers, if it has as many simulations. A long one considers more.
const WIDTH: usize = 16;

/// Sequential halving, which shares the simulations out among the root's moves. The likeliest moves
/// each get as many visits. Then the worse half is dropped, and so on.
#[derive(Debug, Default)]
struct Halving {
    /// Each edge of the root with its logit and its noise. Those still in the race come first.
    ranking: Vec<(usize, f32)>,
    in_race: usize,
    sims_per_phase: usize,
    left_in_phase: usize,
}

impl Halving {
    /// Gumbel noise, times `temperature`, makes the moves in the race a sample from the priors.
    fn new(tree: &Tree, sims: usize, temperature: f64, rng: &mut Rng) -> Self {
        let logits = tree.edges_of(0).iter().map(|edge| libm::logf(edge.prior));
        let mut ranking: Vec<_> = logits.enumerate().collect();
        // Ties then go to no particular direction.
        rng.shuffle(&mut ranking);
        if temperature > 0.0 {
            ranking.iter_mut().for_each(|(_, score)| *score += (temperature * gumbel(rng)) as f32);
        }
        let in_race = WIDTH.max(sims / 8).min(sims).min(ranking.len()).max(1);
        let phases = in_race.next_power_of_two().ilog2().max(1) as usize;
        let mut halving =
            Self { ranking, in_race, sims_per_phase: sims / phases, left_in_phase: 0 };
        halving.ranking.sort_by(|a, b| b.1.total_cmp(&a.1));
        halving.start_phase();
        halving
    }

    /// The edge that the next simulation takes.
    fn next_edge(&mut self, tree: &Tree) -> usize {
        if self.left_in_phase == 0 {
            self.rank(tree);
            self.in_race = (self.in_race / 2).max(2).min(self.in_race);
            self.start_phase();
        }
        self.left_in_phase -= 1;
        self.ranking[self.in_race - 1 - self.left_in_phase % self.in_race].0
    }

    /// Orders the moves that are still in the race by what the search has found.
    fn rank(&mut self, tree: &Tree) {
        let values = tree.completed_values(0);
        let score = |&(edge, start): &(usize, f32)| start + values.bonus(&tree.edges[edge]);
        self.ranking[..self.in_race].sort_by(|a, b| score(b).total_cmp(&score(a)));
    }

    /// The root's edges, best first as of the last [ranking](Halving::rank).
    fn ranked(&self) -> impl Iterator<Item = usize> {
        self.ranking.iter().map(|&(edge, _)| edge)
    }

    fn start_phase(&mut self) {
        self.left_in_phase = (self.sims_per_phase / self.in_race).max(1) * self.in_race;
    }
}

fn gumbel(rng: &mut Rng) -> f64 {
    -libm::log(-libm::log(rng.unit().max(f64::MIN_POSITIVE)))
}

/// The least prior. A move that the network rules out can then still be played if it wins.
const MIN_PRIOR: f64 = 1e-9;
/// The paper's `c_visit`: the logits that a whole share is worth before any visit.
const VISIT_OFFSET: f32 = 50.0;
/// What is added to a move's prior for its [least visits](Tree::select), so that a long search also
/// tries the moves that the network rules out.
const DOUBT: f32 = 0.001;

/// A position that has been evaluated, as far as the players see it.
#[derive(Debug)]
struct Node {
    edges: Range<usize>,
    /// The evaluator's value for the seat to move.
    value: f32,
    /// A move that turns up a face-down card has a child for each value that it has found. These
    /// are that value, and the next such child. Other moves have one child.
    card: Option<u16>,
    sibling: Option<u32>,
}

/// A legal move.
#[derive(Debug)]
struct Edge {
    step: Step,
    prior: f32,
    visits: u32,
    /// The weighted mean share of the mover's side over those visits.
    value: f32,
    child: Option<u32>,
}

impl Edge {
    fn new(step: Step) -> Self {
        Self { step, prior: 1.0, visits: 0, value: 0.0, child: None }
    }

    /// Visit `n` has the weight `n (n + 1)`, so that the value soon forgets the early visits, in
    /// which the best replies had not been found.
    fn back_up(&mut self, share: f32) {
        self.visits += 1;
        self.value += (share - self.value) * 3.0 / (self.visits + 2) as f32;
    }
}

/// Node 0 is the root, and its edges come first, in the order of the legal moves.
#[derive(Debug, Default)]
struct Tree {
    nodes: Vec<Node>,
    edges: Vec<Edge>,
}

impl Tree {
    fn is_empty(&self) -> bool {
        self.nodes.is_empty()
    }

    fn edges_of(&self, node: usize) -> &[Edge] {
        &self.edges[self.nodes[node].edges.clone()]
    }

    /// The node that an edge leads to if it turns up `card`, unless that is still to be evaluated.
    fn child(&self, edge: usize, card: Option<u16>) -> Option<usize> {
        std::iter::successors(self.edges[edge].child, |&at| self.nodes[at as usize].sibling)
            .map(|at| at as usize)
            .find(|&at| self.nodes[at].card == card)
    }

    /// Makes a node of the edges that have been pushed since the last one, and scales their priors.
    fn add_node(&mut self, parent_edge: Option<usize>, card: Option<u16>, value: f32) {
        let first = self.nodes.last().map_or(0, |node| node.edges.end);
        let edges = &mut self.edges[first..];
        let total: f64 = edges.iter().map(|edge| f64::from(edge.prior)).sum();
        let even = 1.0 / edges.len() as f64;
        for edge in edges {
            let prior = if total > 0.0 { f64::from(edge.prior) / total } else { even };
            edge.prior = prior.max(MIN_PRIOR) as f32;
        }
        let index = self.nodes.len() as u32;
        let sibling = parent_edge.and_then(|edge| self.edges[edge].child.replace(index));
        self.nodes.push(Node { edges: first..self.edges.len(), value, card, sibling });
    }

    /// What a node's visits have shown so far.
    fn completed_values(&self, node: usize) -> CompletedValues {
        let (mut visits, mut most, mut weight, mut sum) = (0, 0, 0.0, 0.0);
        for edge in self.edges_of(node).iter().filter(|edge| edge.visits > 0) {
            (visits, most) = (visits + edge.visits, most.max(edge.visits));
            (weight, sum) = (weight + edge.prior, sum + edge.prior * edge.value);
        }
        let tried = if visits > 0 { visits as f32 * sum / weight } else { 0.0 };
        CompletedValues {
            visits,
            untried: (self.nodes[node].value + tried) / (1 + visits) as f32,
            scale: VISIT_OFFSET + most as f32,
        }
    }

    /// Fills `policy` with the softmax of each edge's logit plus its [bonus](CompletedValues::bonus).
    fn improved_policy(&self, node: usize, policy: &mut Vec<f32>) -> CompletedValues {
        let (edges, values) = (self.edges_of(node), self.completed_values(node));
        let top = edges.iter().map(|edge| values.bonus(edge)).fold(f32::MIN, f32::max);
        // Most edges are untried, and share one exponential.
        let untried = libm::expf(-top);
        let factor = |edge: &Edge| match edge.visits {
            0 => untried,
            _ => libm::expf(values.bonus(edge) - top),
        };
        policy.clear();
        policy.extend(edges.iter().map(|edge| edge.prior * factor(edge)));
        let total: f32 = policy.iter().sum();
        policy.iter_mut().for_each(|chance| *chance /= total);
        values
    }

    /// Below the root: the edge whose share of the visits lags most behind the improved policy.
    ///
    /// That policy alone would never return to a move whose first visits went badly, as when they
    /// turned up an unlucky card. So each edge first gets √(2 × prior × N) of its node's N visits,
    /// like KataGo's forced playouts. That share falls to 0, so the values converge.
    fn select(&self, node: usize, policy: &mut Vec<f32>) -> usize {
        let visits = self.improved_policy(node, policy).visits as f32;
        let is_owed_a_visit = |edge: &Edge| {
            u64::from(edge.visits + 1).pow(2) as f32 <= 2.0 * (edge.prior + DOUBT) * visits
        };
        if let Some(owed) = self.edges_of(node).iter().position(is_owed_a_visit) {
            return self.nodes[node].edges.start + owed;
        }
        let per_visit = 1.0 / (1.0 + visits);
        let (mut best, mut top) = (0, f32::MIN);
        for (at, (edge, chance)) in self.edges_of(node).iter().zip(policy).enumerate() {
            let lag = *chance - edge.visits as f32 * per_visit;
            (best, top) = if lag > top { (at, lag) } else { (best, top) };
        }
        self.nodes[node].edges.start + best
    }
}

/// A node's completed Q-values: an untried edge is given a mix of the evaluator's value and those
/// of the tried edges.
struct CompletedValues {
    visits: u32,
    untried: f32,
    scale: f32,
}

impl CompletedValues {
    /// What the search adds to an edge's logit, the paper's σ(q). It is 0 for an untried edge.
    fn bonus(&self, edge: &Edge) -> f32 {
        if edge.visits > 0 { self.scale * (edge.value - self.untried) } else { 0.0 }
    }
}
