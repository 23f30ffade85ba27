//! Luce strengths: a side wins in proportion to the strength of its agent.
//!
//! They are fitted to all games at once by Newton's method, so no order of games or agents matters.

use std::f64::consts::LN_10;

use super::{Confidence, Interval, Matchup, Meetings};

/// The rating of one unit of the natural logarithm of strength (the Elo scale).
const SCALE: f64 = 400.0 / LN_10;
/// The factor by which a margin is stretched at a time.
const STRETCH: f64 = 1.05;
/// No margin is stretched beyond this many units of the logarithm.
const MAX_MARGIN: f64 = 50.0;

type Matrix = Vec<Vec<f64>>;

impl Meetings {
    /// Each agent's rating: 400 times the base-10 logarithm of its Luce strength, with mean zero.
    ///
    /// The prior gives every agent one more game: a drawn duel, spread evenly over its rivals. That
    /// keeps each estimate finite, but not its bounds. If some agents have never lost to the rest,
    /// the games do not say how far ahead they are: their upper bounds are infinite, and so are the
    /// lower bounds of the rest.
    ///
    /// With an `anchor`, each rating and its bounds are those of the difference from that agent.
    ///
    /// # Panics
    /// If the anchor is not one of the agents.
    pub fn ratings(&self, anchor: Option<usize>, confidence: Confidence) -> Vec<Interval> {
        let count = self.agents as f64;
        let mut logs = vec![0.0; self.agents];
        for _ in 0..200 {
            let (gradient, hessian) = derivatives(&logs, self);
            let step = multiply(&inverse(hessian), &gradient);
            let longest = step.iter().fold(0f64, |longest, step| longest.max(step.abs()));
            // Far from the maximum, a full step can overshoot.
            logs.iter_mut().zip(&step).for_each(|(log, step)| *log += step / longest.max(1.0));
            if longest < 1e-9 {
                break;
            }
        }
        let centre = anchor.map_or(logs.iter().sum::<f64>() / count, |anchor| logs[anchor]);
        let z = confidence.for_deals().z(self.deals() as f64);
        let mut bread = inverse(derivatives(&logs, self).1);
        bread.iter_mut().flatten().for_each(|cell| *cell -= 1.0 / count);
        let meat = meat(&logs, self, &bread, z);
        let (beats, fit) = (has_beaten(self), log_likelihood(&logs, self));
        let rating = |agent: usize| {
            if anchor == Some(agent) {
                return Interval::new(0.0, 0.0, 0.0);
            }
            // The covariance of this rating with each strength, and its variance, by the model.
            let less_anchor = |at: usize| bread[agent][at] - anchor.map_or(0.0, |it| bread[it][at]);
            let row = &Vec::from_iter((0..self.agents).map(less_anchor));
            let modelled = row[agent] - anchor.map_or(0.0, |anchor| row[anchor]);
            // The sandwich estimate of the variance: bread, meat, bread.
            let variance = dot(row, &multiply(&meat, row)).max(1e-18);
            // After few losses the likelihood falls far more slowly on one side than the variance
            // suggests. The margin is stretched until it has fallen by what `z` stands for.
            let least = fit - z * z / 2.0 * variance / modelled;
            let is_likely = |shift: f64| {
                let moved = logs.iter().zip(row).map(|(log, part)| log + shift * part / modelled);
                log_likelihood(&moved.collect::<Vec<_>>(), self) > least
            };
            let bound = |sign: f64, is_bounded: bool| {
                let mut margin = if is_bounded { z * variance.sqrt() } else { f64::INFINITY };
                while margin < MAX_MARGIN && is_likely(sign * margin * STRETCH) {
                    margin *= STRETCH;
                }
                logs[agent] + sign * margin
            };
            let rivals = || anchor.map_or(0..self.agents, |anchor| anchor..anchor + 1);
            let low = bound(-1.0, rivals().all(|rival| beats[agent][rival]));
            let high = bound(1.0, rivals().all(|rival| beats[rival][agent]));
            let to_rating = |log: f64| ((log - centre) * SCALE * 1e3).round() / 1e3;
            Interval::new(to_rating(logs[agent]), to_rating(low), to_rating(high))
        };
        (0..self.agents).map(rating).collect()
    }
}

/// For each agent and each rival, whether the agent has won something against that rival, directly
/// or through a chain of others. An agent counts as having beaten itself.
fn has_beaten(meetings: &Meetings) -> Vec<Vec<bool>> {
    let agents = || 0..meetings.agents;
    let mut beats: Vec<Vec<bool>> = agents().map(|a| agents().map(|b| a == b).collect()).collect();
    for (matchup, sums) in &meetings.matchups {
        for (&agent, _) in matchup.agents.iter().zip(&sums.shares).filter(|(_, won)| won.0 > 0) {
            matchup.agents.iter().for_each(|&rival| beats[agent][rival] = true);
        }
    }
    // Warshall's transitive closure.
    for via in agents() {
        let onward = beats[via].clone();
        for row in beats.iter_mut().filter(|row| row[via]) {
            row.iter_mut().zip(&onward).for_each(|(beaten, more)| *beaten |= more);
        }
    }
    beats
}

/// The log-likelihood of the games, without the prior and up to a constant.
fn log_likelihood(logs: &[f64], meetings: &Meetings) -> f64 {
    let strengths: Vec<f64> = logs.iter().map(|&log| libm::exp(log)).collect();
    let mut sum = 0.0;
    for (matchup, sums) in &meetings.matchups {
        let all_sides = |mix: &[u32]| {
            let weights = matchup.agents.iter().zip(mix).map(|(&at, &n)| strengths[at] * n as f64);
            libm::log(weights.sum())
        };
        let mean = matchup.sum(all_sides) / matchup.sum(|_| 1.0);
        for (&agent, won) in matchup.agents.iter().zip(&sums.shares) {
            sum += won.shares() * (logs[agent] - mean);
        }
    }
    sum
}

/// The log-likelihood's gradient and its negated Hessian. The prior is included.
fn derivatives(logs: &[f64], meetings: &Meetings) -> (Vec<f64>, Matrix) {
    let count = logs.len();
    let (mut gradient, mut hessian) = (vec![0.0; count], vec![vec![0.0; count]; count]);
    let mut add = |matchup: &Matchup, deals: f64, won: &dyn Fn(usize) -> f64| {
        let Prediction { expected, covariance } = Prediction::new(matchup, logs);
        for (i, &a) in matchup.agents.iter().enumerate() {
            gradient[a] += won(i) - deals * expected[i];
            for (j, &b) in matchup.agents.iter().enumerate() {
                hessian[a][b] += deals * covariance[i][j];
            }
        }
    };
    let weight = 1.0 / (count - 1) as f64;
    for agents in (0..count).flat_map(|b| (0..b).map(move |a| vec![a, b])) {
        add(&Matchup { agents, games: vec![(1, vec![1, 1])] }, weight, &|_| weight / 2.0);
    }
    for (matchup, sums) in &meetings.matchups {
        // Games that went to nobody are left out. In Luce's model that leaves the others' odds alone.
        let claimed: f64 = sums.shares.iter().map(|shares| shares.shares()).sum();
        add(matchup, claimed / matchup.sum(|_| 1.0), &|index| sums.shares[index].shares());
    }
    (gradient, hessian)
}

/// The meat of the sandwich: the sum over deals of the outer product of each deal's gradient.
///
/// As observed it is too small where deals are few or happen to agree. So about z² pseudo-deals
/// that vary as the model expects are added, in proportion to each matchup's leverage.
fn meat(logs: &[f64], meetings: &Meetings, bread: &Matrix, z: f64) -> Matrix {
    let count = logs.len();
    // The prior's duels are as uncertain as even ones, however lopsided the real games were.
    let prior_variance = |a, b| if a == b { 0.25 } else { -0.25 / (count - 1) as f64 };
    let mut meat: Matrix =
        (0..count).map(|a| (0..count).map(|b| prior_variance(a, b)).collect()).collect();
    for (matchup, sums) in &meetings.matchups {
        let (Prediction { expected, covariance }, deals) =
            (Prediction::new(matchup, logs), sums.deals as f64);
        let indices = || matchup.agents.iter().copied().enumerate();
        let pairs = || indices().flat_map(|(i, a)| indices().map(move |(j, b)| (i, j, a, b)));
        let leverage: f64 =
            pairs().map(|(i, j, a, b)| deals * covariance[i][j] * bread[a][b]).sum();
        let pseudo_deals = z * z * leverage / (matchup.agents.len() - 1).max(1) as f64;
        // A deal's gradient is what each agent won, less its probability times what all won.
        let with_all: Vec<f64> =
            indices().map(|(i, _)| indices().map(|(j, _)| sums.product(i, j)).sum()).collect();
        let (all_squared, games) = (with_all.iter().sum::<f64>(), matchup.sum(|_| 1.0));
        for (i, j, a, b) in pairs() {
            let (p, q) = (expected[i] / games, expected[j] / games);
            meat[a][b] +=
                sums.product(i, j) - with_all[i] * q - with_all[j] * p + all_squared * p * q;
            meat[a][b] += pseudo_deals * covariance[i][j];
        }
    }
    meat
}

/// What some strengths predict of the agents' winnings in one deal, by their index in its matchup.
struct Prediction {
    expected: Vec<f64>,
    covariance: Matrix,
}

impl Prediction {
    fn new(matchup: &Matchup, logs: &[f64]) -> Self {
        let count = matchup.agents.len();
        let (mut expected, mut covariance) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for (games, mix) in &matchup.games {
            let weight =
                |(&agent, &sides): (&usize, &u32)| libm::exp(logs[agent]) * f64::from(sides);
            let weights: Vec<f64> = matchup.agents.iter().zip(mix).map(weight).collect();
            let all: f64 = weights.iter().sum();
            for i in 0..count {
                let wins = f64::from(*games) * weights[i] / all;
                expected[i] += wins;
                for j in (0..count).filter(|&j| j != i) {
                    covariance[i][i] += wins * weights[j] / all;
                    covariance[i][j] -= wins * weights[j] / all;
                }
            }
        }
        Self { expected, covariance }
    }
}

/// Inverts the Hessian by Gauss-Jordan elimination.
///
/// Raising all strengths together changes nothing, so that direction is first given a curvature
/// of 1. The matrix is then positive definite, and needs no pivoting.
fn inverse(mut matrix: Matrix) -> Matrix {
    let count = matrix.len();
    matrix.iter_mut().flatten().for_each(|cell| *cell += 1.0 / count as f64);
    for pivot in 0..count {
        let mut row = std::mem::take(&mut matrix[pivot]);
        let scale = std::mem::replace(&mut row[pivot], 1.0).max(1e-12);
        row.iter_mut().for_each(|cell| *cell /= scale);
        for other in matrix.iter_mut().filter(|other| !other.is_empty()) {
            let factor = std::mem::take(&mut other[pivot]);
            other.iter_mut().zip(&row).for_each(|(cell, above)| *cell -= factor * above);
        }
        matrix[pivot] = row;
    }
    matrix
}

fn dot(a: &[f64], b: &[f64]) -> f64 {
    a.iter().zip(b).map(|(a, b)| a * b).sum()
}

fn multiply(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}
