//! The spread of gaps over placements, and the placements at its two ends.

use super::shares::chances;
use crate::error::Result;
use crate::experiment::{FairnessResult, FairnessRun, PlacementResult};
use crate::report::fairness::{marked, order_words};
use crate::report::figures::counted;
use crate::report::html::page::{Figure, Table};
use crate::report::percent::Percent;
use crate::report::svg::plan;
use crate::report::svg::plot::Histogram;
use crate::setup::{Deal, Dealer, Layout};

fn played(result: &FairnessResult) -> impl Iterator<Item = &PlacementResult> {
    result.by_placement.iter().filter(|placement| placement.games > 0)
}

/// A histogram, beside the gap of the layout's marked seats if the run has that too.
pub(super) fn spread(run: &FairnessRun, result: &FairnessResult) -> Result<Figure> {
    let gaps: Vec<f64> = played(result).map(|placement| placement.gap.value).collect();
    let (when, figures) = (order_words(result), Percent::suiting([result.gap]));
    let marked = marked(result, &run.marked).map(|marked| ("marked seats", marked.gap.value));
    let marks = marked.into_iter().chain([("mean", result.gap.value)]);
    let marks: Vec<_> =
        marks.map(|(name, gap)| (format!("{name}, {}", figures.value(gap)), gap)).collect();
    let plot = Histogram {
        title: &format!("Gaps of {}, {when}", counted(gaps.len() as u64, "placement")),
        about: "Placements by their gap in points. Band: fair",
        gaps: &gaps,
        tolerance: result.tolerance,
        marks: &marks,
    };
    let caption = "Chance alone widens a measured gap, the more so with few games.";
    Ok(Figure::new(&format!("{} spread {}", result.layout, result.order), caption, plot.draw()?))
}

/// The fairest placement and the least fair, each on its board.
pub(super) fn ends(result: &FairnessResult) -> Result<Vec<Figure>> {
    let mut ranked: Vec<&PlacementResult> = played(result).collect();
    ranked.sort_by(|a, b| a.gap.value.total_cmp(&b.gap.value));
    let ends = match ranked[..] {
        [] => vec![],
        [only] => vec![("The one placement", only)],
        [fairest, .., least] => {
            vec![("Fairest placement", fairest), ("Least fair placement", least)]
        }
    };
    let figure = |(name, placement): (&str, &PlacementResult)| {
        let (title, board) =
            (format!("{name}, {}", order_words(result)), result.board(Some(placement))?);
        let chances = chances(&placement.sides, &placement.capitals);
        let svg = plan::chances(&title, &board, terrain(result, placement).as_ref(), &chances);
        let (number, gap) = (placement.placement, placement.gap);
        let figures = Percent::suiting([gap]);
        let (gap, bounds) = (figures.value(gap.value), figures.bounds(gap));
        let caption = format!("Placement {number} has a gap of {gap} points ({bounds}).");
        Ok(Figure::new(&format!("{} {name}", result.layout), caption, svg).tall())
    };
    ends.into_iter().map(figure).collect()
}

/// A result keeps no terrain, but its seed gives the map of Empires again.
fn terrain(result: &FairnessResult, placement: &PlacementResult) -> Option<Deal> {
    let layout = Layout::builtin(&result.layout).ok().filter(Layout::is_empires)?;
    let dealer = Dealer::new(&layout, &result.rules, &layout.own_order(), result.seed).ok()?;
    let deal = dealer.placement(placement.placement).ok()?.deal(0).ok()?;
    (deal.capitals() == placement.capitals).then_some(deal)
}

pub(super) fn table(result: &FairnessResult) -> Table {
    let (when, figures) =
        (order_words(result), Percent::suiting(played(result).map(|each| each.gap)));
    let row = |placement: &PlacementResult| {
        let capitals = match &placement.capitals[..] {
            few @ ([_, _] | [_, _, _] | [_, _, _, _]) => {
                few.iter().map(ToString::to_string).collect::<Vec<_>>().join(" ")
            }
            many => many.len().to_string(),
        };
        let (gap, verdict) = (placement.gap, placement.verdict.to_string());
        vec![
            placement.placement.to_string(),
            capitals,
            figures.value(gap.value),
            figures.bounds(gap),
            verdict,
        ]
    };
    let headings = ["Placement", "Capitals", "Gap in points", "95% bounds", "Verdict"];
    Table::new(&format!("Every placement, {when}"), &headings, played(result).map(row))
}
