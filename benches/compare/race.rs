//! Timing pieces of work in turn, so that a change in the machine's speed hits them all alike.

use std::fmt;
use std::hint::black_box;
use std::time::Instant;

const ROUNDS: usize = 15;

/// Something to time. It returns how many games, moves or simulations it got through.
pub type Work<'a> = Box<dyn FnMut() -> f64 + 'a>;

/// A figure from each round.
#[derive(Clone, Default)]
pub struct Samples(Vec<f64>);

/// Nanoseconds a unit for each piece of work, after a round to warm up.
pub fn race(mut works: Vec<Work<'_>>) -> Vec<Samples> {
    let mut all = vec![Samples::default(); works.len()];
    for round in 0..=ROUNDS {
        for (work, samples) in works.iter_mut().zip(&mut all) {
            let start = Instant::now();
            let units = black_box(work());
            if round > 0 {
                samples.0.push(start.elapsed().as_secs_f64() * 1e9 / units);
            }
        }
    }
    all
}

impl Samples {
    /// These divided by `other`'s of the same round.
    pub fn over(&self, other: &Self) -> Self {
        Self(self.0.iter().zip(&other.0).map(|(above, below)| above / below).collect())
    }

    pub fn median(&self) -> f64 {
        self.quartile(2)
    }

    fn quartile(&self, quarters: usize) -> f64 {
        let mut sorted = self.0.clone();
        sorted.sort_by(f64::total_cmp);
        sorted[((sorted.len() - 1) * quarters + 2) / 4]
    }
}

/// The median, and the quartiles in brackets.
impl fmt::Display for Samples {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{:.2} ({:.2} to {:.2})", self.median(), self.quartile(1), self.quartile(3))
    }
}

/// Starts a Markdown table.
pub fn header(columns: &[&str]) {
    println!("| {} |\n{}|", columns.join(" | "), "|---".repeat(columns.len()));
}

/// Work whose unit is a clock cycle, for machines that count none: each multiplication (three
/// cycles on x86) and addition (one) must wait for the last.
pub fn cycles() -> Work<'static> {
    Box::new(|| {
        let (steps, odd) = (10_000_000u32, black_box(1u64));
        black_box((0..steps).fold(odd, |x, _| x.wrapping_mul(x).wrapping_add(odd)));
        4.0 * f64::from(steps)
    })
}
