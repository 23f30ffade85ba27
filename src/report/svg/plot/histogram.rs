//! A histogram of gaps.

use super::canvas::{AXIS_HEIGHT, Canvas, RIGHT, label};
use super::scale::{Scale, Unit, round_up};
use crate::report::svg::palette::{BAND, BLUE, INK};

const MAX_BINS: f64 = 25.0;
const HEIGHT: f64 = 196.0;

/// A histogram of gaps, with the tolerance as a shaded band.
#[derive(Clone, Debug)]
pub(crate) struct Histogram<'a> {
    pub title: &'a str,
    /// A subtitle of up to 60 characters that explains the axes and the band.
    pub about: &'a str,
    /// Fractions from 0 to 1.
    pub gaps: &'a [f64],
    /// The band reaches from 0 to here.
    pub tolerance: f64,
    /// Labelled vertical lines, such as the mean.
    pub marks: &'a [(String, f64)],
}

impl Histogram<'_> {
    pub(crate) fn draw(&self) -> String {
        let marks = self.marks.iter().map(|&(_, gap)| gap);
        let max = self.gaps.iter().copied().chain(marks).fold(self.tolerance, f64::max);
        let (width, counts) = bins(self.gaps, max.clamp(0.0, 1.0));
        let x = Scale::covering([0.0, width * counts.len() as f64], 44.0..RIGHT - 16.0);
        // Each mark's label gets a line of its own above the bars.
        let tallest = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
        let y = Scale::covering([0.0, tallest], HEIGHT..20.0 * self.marks.len() as f64);

        let mut canvas = Canvas::default();
        canvas.rect(x.at(0.0)..x.at(self.tolerance), 0.0..HEIGHT, BAND);
        canvas.y_axis(&y, x.pixels.clone(), 1.0);
        canvas.x_axis(&x, HEIGHT..HEIGHT, Unit::Points, 0.0);
        for (bin, &count) in counts.iter().enumerate().filter(|&(_, &count)| count > 0) {
            let [left, right] = [0.06, 0.94].map(|edge| x.at((bin as f64 + edge) * width));
            canvas.rect(left..right, y.at(count as f64)..HEIGHT, BLUE);
        }
        for (index, (name, gap)) in self.marks.iter().enumerate() {
            let (at, top) = (x.at(*gap), 20.0 * index as f64);
            canvas.line((at, top), (at, HEIGHT), INK, 2);
            canvas.text(if at > 0.6 * RIGHT {
                label(name, at - 5.0, top + 8.0).right()
            } else {
                label(name, at + 5.0, top + 8.0).left()
            });
        }
        canvas.finish(self.title, self.about, HEIGHT + AXIS_HEIGHT)
    }
}

/// A round bin width for the range from 0 to `max`, and the number of gaps in each bin.
fn bins(gaps: &[f64], max: f64) -> (f64, Vec<usize>) {
    let width = round_up((max / MAX_BINS).max(1e-5));
    let mut counts = vec![0; ((max / width).ceil() as usize).max(1)];
    let last = counts.len() - 1;
    gaps.iter().for_each(|gap| counts[((gap / width) as usize).min(last)] += 1);
    (width, counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_gap_is_in_a_bin_and_the_largest_in_the_last() {
        let (width, counts) = bins(&[0.0, 0.04, 0.07, 1.0], 1.0);
        assert_eq!((width, counts.len()), (0.05, 20));
        assert_eq!([counts[0], counts[1], counts[19], counts.iter().sum()], [2, 1, 1, 4]);
    }
}
