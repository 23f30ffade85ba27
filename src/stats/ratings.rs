//! Luce strengths: a side wins in proportion to the strength of its agent.
//!
//! They are fitted to all games at once by Newton's method, so no order of games or agents matters.

use std::f64::consts::LN_10;

use super::{Confidence, Field, Interval, Meetings};

/// Rating points for one unit of the natural logarithm of strength.
const POINTS: f64 = 400.0 / LN_10;

type Matrix = Vec<Vec<f64>>;

pub(super) fn fit(meetings: &Meetings, confidence: Confidence) -> Vec<Interval> {
    let mut logs = vec![0.0; meetings.agents];
    for _ in 0..200 {
        let slope = Slope::at(&logs, meetings);
        let step = times(&inverse(slope.curvature), &slope.gradient);
        let longest = step.iter().fold(0f64, |longest, step| longest.max(step.abs()));
        // Far from the top, a full step can overshoot.
        logs.iter_mut().zip(&step).for_each(|(log, step)| *log += step / longest.max(1.0));
        if longest < 1e-11 {
            break;
        }
    }
    let centre = logs.iter().sum::<f64>() / logs.len() as f64;
    let deals = meetings.deals().max(1) as f64;
    let z = confidence.z(deals);
    let Slope { curvature, scatter, .. } = Slope::at(&logs, meetings);
    let rating = |(row, log): (&Vec<f64>, &f64)| {
        // The sandwich estimate. It is too small when deals are few or happen to agree, so the
        // model's own variance is added for z² more deals.
        let row: Vec<f64> = row.iter().map(|cell| cell - 1.0 / logs.len() as f64).collect();
        let spread = |matrix| dot(&row, &times(matrix, &row)).max(0.0);
        let reach = z * (spread(&scatter) + spread(&curvature) * z * z / deals).sqrt();
        let points = |log: f64| ((log - centre) * POINTS * 1e3).round() / 1e3;
        Interval::new(points(*log), points(log - reach), points(log + reach))
    };
    inverse(curvature.clone()).iter().zip(&logs).map(rating).collect()
}

/// The log-likelihood around some strengths, the prior included.
struct Slope {
    gradient: Vec<f64>,
    /// The second derivatives, negated.
    curvature: Matrix,
    /// The sum over deals of the products of each deal's gradient.
    scatter: Matrix,
}

impl Slope {
    fn at(logs: &[f64], meetings: &Meetings) -> Self {
        let count = logs.len();
        let zeros = vec![vec![0.0; count]; count];
        let mut slope = Self { gradient: vec![0.0; count], curvature: zeros, scatter: Vec::new() };
        let strengths: Vec<f64> = logs.iter().map(|&log| libm::exp(log)).collect();
        let weight = 1.0 / (count - 1) as f64;
        for (a, b) in (0..count).flat_map(|a| (0..a).map(move |b| (b, a))) {
            let duel = Field { agents: vec![a, b], games: vec![(1, vec![1, 1])] };
            slope.expect(&duel, weight, &strengths);
            slope.gradient[a] += weight / 2.0;
            slope.gradient[b] += weight / 2.0;
        }
        // An imagined duel is as uncertain as an even one, however lopsided the real games were.
        let doubt = |a, b| if a == b { 0.25 } else { -0.25 * weight };
        slope.scatter = (0..count).map(|a| (0..count).map(|b| doubt(a, b)).collect()).collect();
        for (field, sums) in &meetings.fields {
            let deals = sums.deals as f64;
            let due = slope.expect(field, deals, &strengths);
            let won = |place: usize| sums.shares[place].shares();
            for (i, &a) in field.agents.iter().enumerate() {
                slope.gradient[a] += won(i);
                for (j, &b) in field.agents.iter().enumerate() {
                    let crossed = won(i) * due[j] + won(j) * due[i];
                    slope.scatter[a][b] += sums.product(i, j) - crossed + deals * due[i] * due[j];
                }
            }
        }
        slope
    }

    /// Accounts for what the strengths predict of `deals` deals, and returns it for one.
    fn expect(&mut self, field: &Field, deals: f64, strengths: &[f64]) -> Vec<f64> {
        let mut due = vec![0.0; field.agents.len()];
        for (games, mix) in &field.games {
            let pull = |(&agent, &sides): (&usize, &u32)| strengths[agent] * f64::from(sides);
            let pulls: Vec<f64> = field.agents.iter().zip(mix).map(pull).collect();
            let (all, games) = (pulls.iter().sum::<f64>(), f64::from(*games));
            for (i, &a) in field.agents.iter().enumerate() {
                due[i] += games * pulls[i] / all;
                self.gradient[a] -= deals * games * pulls[i] / all;
                for (j, &b) in field.agents.iter().enumerate().filter(|&(j, _)| j != i) {
                    let tension = deals * games * (pulls[i] / all) * (pulls[j] / all);
                    self.curvature[a][a] += tension;
                    self.curvature[a][b] -= tension;
                }
            }
        }
        due
    }
}

/// Inverts a curvature by Gauss-Jordan elimination.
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

fn times(matrix: &Matrix, vector: &[f64]) -> Vec<f64> {
    matrix.iter().map(|row| dot(row, vector)).collect()
}
