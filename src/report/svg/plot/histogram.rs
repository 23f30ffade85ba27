//! The spread of many gaps.

use plotters::prelude::*;
use plotters::style::text_anchor::HPos;

use super::{Unit, aligned, fine, lettering, line, plot, rgb, span};
use crate::error::Result;
use crate::report::svg::palette::{BAND, BLUE, INK, MUTED, RULE, WASH};

/// The most bars.
const BARS: f64 = 25.0;

/// How many gaps fall into each range, against the tolerance.
#[derive(Clone, Debug)]
pub(crate) struct Histogram<'a> {
    pub title: &'a str,
    /// What the axes and the band are, in up to 60 characters.
    pub about: &'a str,
    /// Fractions from 0 to 1.
    pub gaps: &'a [f64],
    /// The band reaches from 0 to here.
    pub tolerance: f64,
    /// Upright lines with their names, such as the mean.
    pub marks: &'a [(String, f64)],
}

impl Histogram<'_> {
    pub(crate) fn draw(&self) -> Result<String> {
        let marks = self.marks.iter().map(|&(_, at)| at);
        let most = self.gaps.iter().copied().chain(marks).fold(self.tolerance, f64::max);
        let (width, counts) = bins(self.gaps, most.clamp(0.0, 1.0));
        let across = span([0.0, width * counts.len() as f64]);
        // Each mark's name gets a line of its own above the bars.
        let tallest = counts.iter().copied().max().unwrap_or(0).max(1) as f64;
        let top = tallest * (1.05 + 0.14 * self.marks.len() as f64);

        let drawn = plot(self.title, self.about, 230, |area| {
            let mut chart = ChartBuilder::on(area)
                .margin_top(fine(4))
                .margin_right(fine(16))
                .x_label_area_size(fine(30))
                .y_label_area_size(fine(44))
                .build_cartesian_2d(across.clone(), 0.0..top)?;
            let band = [(0.0, 0.0), (self.tolerance.clamp(0.0, across.end), top)];
            chart.draw_series([Rectangle::new(band, rgb(BAND).filled())])?;
            let whole =
                |&count: &f64| if count.fract() == 0.0 { count.to_string() } else { String::new() };
            chart
                .configure_mesh()
                .disable_x_mesh()
                .max_light_lines(0)
                .x_labels(7)
                .y_labels(5)
                .x_label_formatter(&|&tick| Unit::Points.tick(tick))
                .y_label_formatter(&whole)
                .label_style(lettering(MUTED))
                .bold_line_style(line(WASH, 1))
                .axis_style(line(RULE, 1))
                .set_all_tick_mark_size(fine(4))
                .draw()?;
            let filled = counts.iter().enumerate().filter(|&(_, &count)| count > 0);
            chart.draw_series(filled.map(|(bin, &count)| {
                let (from, to) = ((bin as f64 + 0.06) * width, (bin as f64 + 0.94) * width);
                Rectangle::new([(from, 0.0), (to, count as f64)], rgb(BLUE).filled())
            }))?;
            for (place, (name, at)) in self.marks.iter().enumerate() {
                let at = at.clamp(0.0, across.end);
                let level = top - tallest * 0.14 * place as f64;
                let (side, step) =
                    if at > across.end * 0.6 { (HPos::Right, -5) } else { (HPos::Left, 5) };
                let name =
                    Text::new(name.clone(), (step * super::FINE, fine(8)), aligned(INK, side));
                let canvas = chart.plotting_area();
                canvas.draw(&PathElement::new([(at, 0.0), (at, level)], line(INK, 2)))?;
                canvas.draw(&(EmptyElement::at((at, level)) + name))?;
            }
            Ok(())
        });
        Ok(drawn?.0)
    }
}

/// A round width for the bars that reach to `most`, and the gaps in each.
fn bins(gaps: &[f64], most: f64) -> (f64, Vec<usize>) {
    let round = [1e-5, 1e-4, 1e-3, 1e-2].into_iter().flat_map(|ten| [ten, 2.0 * ten, 5.0 * ten]);
    let width = round.into_iter().find(|width| width * BARS >= most).unwrap_or(0.05);
    let mut counts = vec![0; ((most / width).ceil() as usize).max(1)];
    let last = counts.len() - 1;
    gaps.iter().for_each(|gap| counts[((gap / width) as usize).min(last)] += 1);
    (width, counts)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_gap_is_in_a_bar_and_the_largest_in_the_last() {
        let (width, counts) = bins(&[0.0, 0.04, 0.07, 1.0], 1.0);
        assert_eq!((width, counts.len()), (0.05, 20));
        assert_eq!([counts[0], counts[1], counts[19], counts.iter().sum()], [2, 1, 1, 4]);
    }
}
