//! A fairness run as tidy CSV.

use super::leaning::{label, of_side, of_turn};
use crate::experiment::{FairnessResult, FairnessRun, SideShare, TurnShare};
use crate::report::command::changes;
use crate::report::sheet::Sheet;
use crate::stats::{Interval, Verdict};

const HEADER: &str = "layout,order,agent,rules,seed,placement,games,by,side,share,low,high,\
                      gap,gap_low,gap_high,tolerance,verdict,mean_moves,tie_rate,forfeits,\
                      partial,shard,reproducible";

/// What a whole result and one of its placements have in common.
struct Part<'a> {
    placement: String,
    games: u64,
    sides: (&'a [SideShare], Interval, Verdict),
    turns: (&'a [TurnShare], Interval, Verdict),
    mean_moves: f64,
    tie_rate: f64,
    forfeits: u64,
}

macro_rules! part {
    ($result:expr, $placement:expr, $forfeits:expr) => {
        Part {
            placement: $placement.to_string(),
            games: $result.games,
            sides: (&$result.sides, $result.gap, $result.verdict),
            turns: (&$result.turns, $result.turn_gap, $result.turn_verdict),
            mean_moves: $result.mean_moves,
            tie_rate: $result.tie_rate,
            forfeits: $forfeits.total(),
        }
    };
}

pub(super) fn rows(run: &FairnessRun) -> String {
    let mut sheet = Sheet::new(HEADER);
    for result in &run.results {
        write(&mut sheet, result, &part!(result, "", result.forfeits));
        for (each, tallies) in result.by_placement.iter().zip(&result.tallies) {
            write(&mut sheet, result, &part!(each, each.placement, tallies.forfeits));
        }
    }
    for result in &run.marked {
        write(&mut sheet, result, &part!(result, "marked", result.forfeits));
    }
    sheet.finish()
}

fn write(sheet: &mut Sheet, result: &FairnessResult, part: &Part) {
    let (rules, shard) = (changes(&result.rules), result.shard.map(|shard| shard.part()));
    let mut row = |by: &str, side: String, share: Interval, gap: Interval, verdict: Verdict| {
        sheet
            .fields(&[&result.layout, &result.order, &result.agent, &rules, &result.seed])
            .fields(&[&part.placement, &part.games, &by, &side])
            .interval(share)
            .interval(gap)
            .fields(&[&result.tolerance])
            .fields(&[&verdict.to_string(), &part.mean_moves, &part.tie_rate, &part.forfeits])
            .row(&[&result.partial, &shard, &result.reproducible]);
    };
    let ((sides, gap, verdict), (turns, turn_gap, turn_verdict)) = (part.sides, part.turns);
    sides.iter().for_each(|side| row("seat", label(side), of_side(side), gap, verdict));
    for turn in turns {
        row("turn", turn.turn.to_string(), of_turn(turn), turn_gap, turn_verdict);
    }
}
