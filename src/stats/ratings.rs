//! Luce strengths: a side wins in proportion to the strength of its agent.
//!
//! They are fitted to all games at once by Newton's method, so no order of games or agents matters.

use std::f64::consts::LN_10;

use super::{Confidence, Field, Interval, Meetings};

/// Rating points for one unit of the natural logarithm of strength.
const POINTS: f64 = 400.0 / LN_10;

type Matrix = Vec<Vec<f64>>;

pub(super) fn fit(meetings: &Meetings, confidence: Confidence) -> Vec<Interval> {
    let count = meetings.agents as f64;
    let mut logs = vec![0.0; meetings.agents];
    for _ in 0..200 {
        let (gradient, curvature) = slope(&logs, meetings);
        let step = times(&inverse(curvature), &gradient);
        let longest = step.iter().fold(0f64, |longest, step| longest.max(step.abs()));
        // Far from the top, a full step can overshoot.
        logs.iter_mut().zip(&step).for_each(|(log, step)| *log += step / longest.max(1.0));
        if longest < 1e-9 {
            break;
        }
    }
    let centre = logs.iter().sum::<f64>() / count;
    let z = confidence.z(meetings.deals() as f64);
    let mut spread = inverse(slope(&logs, meetings).1);
    spread.iter_mut().flatten().for_each(|cell| *cell -= 1.0 / count);
    let scatter = scatter(&logs, meetings, &spread, z);
    let rating = |(row, log): (&Vec<f64>, &f64)| {
        // The sandwich estimate of the variance.
        let reach = z * dot(row, &times(&scatter, row)).max(0.0).sqrt();
        let points = |log: f64| ((log - centre) * POINTS * 1e3).round() / 1e3;
        Interval::new(points(*log), points(log - reach), points(log + reach))
    };
    spread.iter().zip(&logs).map(rating).collect()
}

/// The log-likelihood's gradient and its second derivatives, negated. The prior is included.
fn slope(logs: &[f64], meetings: &Meetings) -> (Vec<f64>, Matrix) {
    let count = logs.len();
    let (mut gradient, mut curvature) = (vec![0.0; count], vec![vec![0.0; count]; count]);
    let mut add = |field: &Field, deals: f64, won: &dyn Fn(usize) -> f64| {
        let Forecast { due, covariance } = Forecast::new(field, logs);
        for (i, &a) in field.agents.iter().enumerate() {
            gradient[a] += won(i) - deals * due[i];
            for (j, &b) in field.agents.iter().enumerate() {
                curvature[a][b] += deals * covariance[i][j];
            }
        }
    };
    let weight = 1.0 / (count - 1) as f64;
    for agents in (0..count).flat_map(|b| (0..b).map(move |a| vec![a, b])) {
        add(&Field { agents, games: vec![(1, vec![1, 1])] }, weight, &|_| weight / 2.0);
    }
    for (field, sums) in &meetings.fields {
        add(field, sums.deals as f64, &|place| sums.shares[place].shares());
    }
    (gradient, curvature)
}

/// The sum over deals of the products of each deal's gradient.
///
/// As observed it is too small where deals are few or happen to agree. So about z² imagined deals
/// that vary as the model expects are added, wherever single deals sway the fit most.
fn scatter(logs: &[f64], meetings: &Meetings, spread: &Matrix, z: f64) -> Matrix {
    let count = logs.len();
    // The prior's duels are as uncertain as even ones, however lopsided the real games were.
    let doubt = |a, b| if a == b { 0.25 } else { -0.25 / (count - 1) as f64 };
    let mut scatter: Matrix =
        (0..count).map(|a| (0..count).map(|b| doubt(a, b)).collect()).collect();
    for (field, sums) in &meetings.fields {
        let (Forecast { due, covariance }, deals) = (Forecast::new(field, logs), sums.deals as f64);
        let places = || field.agents.iter().copied().enumerate();
        let pairs = || places().flat_map(|(i, a)| places().map(move |(j, b)| (i, j, a, b)));
        let sway: f64 = pairs().map(|(i, j, a, b)| deals * covariance[i][j] * spread[a][b]).sum();
        let imagined = z * z * sway / (field.agents.len() - 1).max(1) as f64;
        for (i, j, a, b) in pairs() {
            let crossed = sums.shares[i].shares() * due[j] + sums.shares[j].shares() * due[i];
            scatter[a][b] += sums.product(i, j) - crossed + deals * due[i] * due[j];
            scatter[a][b] += imagined * covariance[i][j];
        }
    }
    scatter
}

/// What some strengths predict of the agents' winnings in one deal, by their place in its field.
struct Forecast {
    due: Vec<f64>,
    covariance: Matrix,
}

impl Forecast {
    fn new(field: &Field, logs: &[f64]) -> Self {
        let count = field.agents.len();
        let (mut due, mut covariance) = (vec![0.0; count], vec![vec![0.0; count]; count]);
        for (games, mix) in &field.games {
            let pull = |(&agent, &sides): (&usize, &u32)| libm::exp(logs[agent]) * f64::from(sides);
            let pulls: Vec<f64> = field.agents.iter().zip(mix).map(pull).collect();
            let all: f64 = pulls.iter().sum();
            for i in 0..count {
                let wins = f64::from(*games) * pulls[i] / all;
                due[i] += wins;
                for j in (0..count).filter(|&j| j != i) {
                    covariance[i][i] += wins * pulls[j] / all;
                    covariance[i][j] -= wins * pulls[j] / all;
                }
            }
        }
        Self { due, covariance }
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
